//! A car drives around a pond, and parks in a bay. It draws its track.
//!
//! Dots show where it drove forward, and `r` where it reversed.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};
use steermath::walls::{Fence, Wall, Walls};
use steermath::wheels::{Pose, Twist, Vehicle, Wheels};
use steermath::{Error, Motor};

const YARD: [[f32; 2]; 4] = [[0.2, 0.2], [18.8, 0.2], [18.8, 7.8], [0.2, 7.8]];
const DOCK: Pose<Vec2> = Pose { position: vec2(15.6, 6.7), heading: FRAC_PI_2 };
/// The time between commands, in seconds. Lengths are in meters, and angles in radians.
const DT: f32 = 0.05;

fn main() -> Result<(), Error> {
    let fences = [Fence::polygon(&YARD)?, Fence::circle([8.0, 4.0], 1.3)?.keep_out()];
    let bay = [14.6, 16.6].map(|x| Wall::line(vec2(x, 6.1), vec2(x, 7.8)));
    let walls = Walls::new(&bay).with_fences(&fences);

    // The car starts with its nose to the fence, so it must reverse first.
    let mut pose = Pose { position: vec2(1.2, 2.0), heading: 3.0 };
    let wheels = Wheels::new(Motor::new(1.5, 1.5, 0.15)?, 1.5)?.with_turning_radius(1.5)?;
    let mut car = Vehicle::new(pose, 0.35, wheels).with_reverse(0.5);

    let mut twist = Twist::default();
    let mut picture = [[' '; 76]; 16];
    for _ in 0..1200 {
        // A real car would measure its pose and its twist, and send the command to its motors.
        car.update(pose, twist);
        twist = car.dock(DOCK, 0.02, 0.03, &walls, &[], DT);
        pose = pose.advance(twist, DT);
        plot(&mut picture, pose.position, if twist.speed < 0.0 { 'r' } else { '.' });
    }

    for wall in fences.iter().flat_map(Fence::walls).chain(bay) {
        for step in 0..100 {
            let rim = Vec2::from_angle(step as f32) * wall.radius;
            plot(&mut picture, wall.from.lerp(wall.to, step as f32 / 99.0) + rim, '#');
        }
    }
    plot(&mut picture, pose.position, '@');
    for row in picture.iter().rev() {
        println!("{}", String::from_iter(row));
    }
    let (miss, turn) = (pose.position.distance(DOCK.position), pose.heading - DOCK.heading);
    println!("parked {:.0} mm and {:.1}° from the dock", 1000.0 * miss, turn.abs().to_degrees());
    Ok(())
}

/// One meter is two characters tall and four wide.
fn plot(picture: &mut [[char; 76]], point: Vec2, mark: char) {
    let row = picture.get_mut((2.0 * point.y) as usize);
    if let Some(cell) = row.and_then(|row| row.get_mut((4.0 * point.x) as usize)) {
        *cell = mark;
    }
}
