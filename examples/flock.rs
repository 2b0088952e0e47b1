//! Eighty boids start in all directions, and form a flock. It draws them before and after.

use glam::{Vec2, vec2};
use steermath::{Error, Flock, Grid, Motor, Wrap, batch};

const SIZE: Vec2 = vec2(38.0, 14.0);
const BOIDS: usize = 80;
const SPEED: f32 = 4.0;
const DT: f32 = 1.0 / 60.0;

fn main() -> Result<(), Error> {
    // A boid that leaves on one side comes back on the other.
    let world = Wrap::from_min_max(Vec2::ZERO, SIZE)?;
    // The radius and the weight of separation, alignment and cohesion.
    let flock = Flock::new((1.0, 4.0), (3.0, 1.0), (4.0, 0.25))?;
    let motor = Motor::new(SPEED, 20.0, 0.2)?;

    // Irrational steps scatter the boids without a random number generator.
    let scatter = |index| (vec2(0.754_877, 0.569_840) * index as f32).fract() * SIZE;
    let mut positions: Vec<Vec2> = (0..BOIDS).map(scatter).collect();
    let mut velocities: Vec<Vec2> =
        (0..BOIDS).map(|index| Vec2::from_angle(2.4 * index as f32) * SPEED).collect();
    draw(&positions, &velocities);

    // steermath never allocates, so the program lends it these buffers.
    let mut storage = vec![0; Grid::<2>::storage_needed(BOIDS)];
    let mut desired = vec![Vec2::ZERO; BOIDS];
    for _ in 0..1800 {
        let crowd = batch::Crowd::new(&positions, &mut storage).with_wrap(world);
        crowd.flock(&flock, &velocities, SPEED, &mut desired)?;
        batch::drive(&motor, &mut velocities, &desired, DT)?;
        batch::advance(Some(world), &mut positions, &velocities, DT)?;
    }
    draw(&positions, &velocities);
    Ok(())
}

/// Draws each boid as an arrow, and prints how well their headings agree.
fn draw(positions: &[Vec2], velocities: &[Vec2]) {
    const ARROWS: [char; 8] = ['→', '↗', '↑', '↖', '←', '↙', '↓', '↘'];
    let mut picture = [[' '; 2 * SIZE.x as usize + 1]; SIZE.y as usize + 1];
    for (position, velocity) in positions.iter().zip(velocities) {
        let octant = (velocity.to_angle() / std::f32::consts::FRAC_PI_4).round().rem_euclid(8.0);
        picture[position.y as usize][(2.0 * position.x) as usize] = ARROWS[octant as usize];
    }
    for row in picture.iter().rev() {
        println!("{}", String::from_iter(row));
    }
    let headings: Vec2 = velocities.iter().map(|velocity| velocity.normalize_or_zero()).sum();
    println!("the headings agree to {:.0}%", 100.0 * headings.length() / BOIDS as f32);
}
