//! A guard patrols among walls until it sees a thief, and then runs to catch the thief.
//!
//! It draws the patrol with dots and the chase with stars.

use glam::{Vec2, vec2};
use steermath::walls::{Clearance, Wall, Walls, avoid_walls_velocity};
use steermath::{Error, Motor, Path, Vision, arrive_velocity};

const ROUTE: [Vec2; 4] = [vec2(2.5, 3.5), vec2(34.5, 3.5), vec2(34.5, 14.5), vec2(2.5, 14.5)];
const THIEF: Vec2 = vec2(13.5, 9.5);
const DT: f32 = 1.0 / 60.0;

fn main() -> Result<(), Error> {
    let level = [
        // This pillar and the next wall block the route, so the guard must steer around them.
        Wall::circle(vec2(12.0, 3.0), 1.5),
        Wall::line(vec2(24.2, 0.0), vec2(24.2, 4.9)),
        // The thief hides behind these.
        Wall::line(vec2(8.2, 7.5), vec2(19.2, 7.5)),
        Wall::line(vec2(19.2, 7.5), vec2(19.2, 12.5)),
        Wall::line(vec2(8.2, 7.5), vec2(8.2, 12.5)),
    ];
    let walls = Walls::new(&level);
    // The guard's radius, the gap that it keeps from walls, and its longest detour.
    let clearance = Clearance::new(0.5, 0.3, 6.0)?;
    let (walking, running) = (Motor::new(2.0, 6.0, 0.3)?, Motor::new(5.0, 14.0, 0.1)?);
    let vision = Vision::from_field_of_view(12.0, 120_f32.to_radians())?;

    let mut path = Path::new(&ROUTE, 3.0)?.closed();
    let (mut position, mut velocity, mut time) = (ROUTE[0], Vec2::ZERO, 0.0);
    let mut has_seen_thief = false;
    let mut picture = [[' '; 76]; 16];
    while position.distance(THIEF) > 1.0 && time < 120.0 {
        // A cast with a radius of zero is a line of sight.
        has_seen_thief |=
            vision.sees(velocity, THIEF - position) && walls.cast(position, THIEF, 0.0).is_none();
        let (motor, desired) = if has_seen_thief {
            (running, arrive_velocity(position, THIEF, &running, DT))
        } else {
            (walking, path.velocity(position, &walking, DT))
        };
        let desired =
            avoid_walls_velocity(position, velocity, desired, &walls, &clearance, &motor, DT);
        velocity = motor.drive(velocity, desired, DT);
        (position, velocity) = walls.step(position, velocity, clearance.radius(), DT);
        time += DT;
        plot(&mut picture, position, if has_seen_thief { '*' } else { '.' });
    }

    for wall in level {
        for step in 0..100 {
            let rim = Vec2::from_angle(step as f32) * wall.radius;
            plot(&mut picture, wall.from.lerp(wall.to, step as f32 / 99.0) + rim, '#');
        }
    }
    plot(&mut picture, position, 'G');
    plot(&mut picture, THIEF, 'T');
    for row in picture.iter().rev() {
        println!("{}", String::from_iter(row));
    }
    let outcome = if position.distance(THIEF) <= 1.0 { "caught the thief" } else { "gave up" };
    println!("the guard {outcome} after {time:.0} s");
    Ok(())
}

/// One unit is two characters wide, because characters are about twice as tall as they are wide.
fn plot(picture: &mut [[char; 76]], point: Vec2, mark: char) {
    let row = picture.get_mut(point.y as usize);
    if let Some(cell) = row.and_then(|row| row.get_mut((2.0 * point.x) as usize)) {
        *cell = mark;
    }
}
