//! A heavy ship seeks three buoys in turn, and then stops at its berth. It draws its track.
//!
//! Seek always asks for full speed, so the ship swings wide after each buoy. Arrive brakes in time.

use glam::{Vec2, vec2};
use steermath::{Error, Motor, arrive_velocity, has_arrived, seek_velocity};

const BUOYS: [Vec2; 3] = [vec2(10.5, 11.5), vec2(18.5, 4.5), vec2(28.5, 10.5)];
const BERTH: Vec2 = vec2(34.5, 2.5);
const DT: f32 = 1.0 / 60.0;

fn main() -> Result<(), Error> {
    // The maximum speed, the maximum acceleration and the response time.
    let motor = Motor::new(5.0, 6.0, 0.2)?;
    let (mut position, mut velocity) = (vec2(1.5, 1.5), Vec2::ZERO);
    let mut picture = [[' '; 76]; 16];
    let (mut buoys_passed, mut time) = (0, 0.0);

    while !has_arrived(position, velocity, BERTH, 0.05, &motor) && time < 60.0 {
        let buoy = BUOYS.get(buoys_passed).copied();
        let desired = match buoy {
            Some(buoy) => seek_velocity(position, buoy, motor.max_speed()),
            None => arrive_velocity(position, BERTH, &motor, DT),
        };
        velocity = motor.drive(velocity, desired, DT);
        position += velocity * DT;
        time += DT;

        if buoy.is_some_and(|buoy| position.distance(buoy) < 0.5) {
            buoys_passed += 1;
        }
        plot(&mut picture, position, '.');
    }

    for buoy in BUOYS {
        plot(&mut picture, buoy, 'O');
    }
    plot(&mut picture, position, '@');
    for row in picture.iter().rev() {
        println!("{}", String::from_iter(row));
    }
    let miss = position.distance(BERTH);
    println!("passed {buoys_passed} buoys, and stopped {miss:.2} from the berth after {time:.1} s");
    Ok(())
}

/// One unit is two characters wide, because characters are about twice as tall as they are wide.
fn plot(picture: &mut [[char; 76]], point: Vec2, mark: char) {
    let row = picture.get_mut(point.y as usize);
    if let Some(cell) = row.and_then(|row| row.get_mut((2.0 * point.x) as usize)) {
        *cell = mark;
    }
}
