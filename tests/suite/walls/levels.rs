//! Levels and bodies that the tests of walls share.

use glam::{Vec2, vec2};
use steermath::walls::{Clearance, Wall, Walls, avoid_walls_velocity};
use steermath::{Motor, checked};

use crate::support::trial::Trial;

pub const PERSON: Clearance = checked!(Clearance::new(0.5, 0.2, 6.0));
pub const NIMBLE: Motor = checked!(Motor::new(4.0, 14.0, 0.08));

/// Returns the walls along the edges of a polygon.
pub fn enclosure(corners: &[Vec2]) -> Vec<Wall<Vec2>> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(&from, &to)| Wall::line(from, to)).collect()
}

pub fn rectangle(width: f32, depth: f32) -> Vec<Vec2> {
    let signs = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    signs.map(|sign| sign * vec2(width, depth) / 2.0).into()
}

pub fn ring(radius: f32) -> Vec<Vec2> {
    polygon(32, radius)
}

pub fn polygon(corners: u16, radius: f32) -> Vec<Vec2> {
    let turn = std::f32::consts::TAU / f32::from(corners);
    (0..corners).map(|corner| Vec2::from_angle(f32::from(corner) * turn) * radius).collect()
}

/// Returns where a body of radius 0.5 ends that arrives at `goal`, avoids walls and steps among
/// them. The points are in the scene's coordinates.
pub fn trip_end(
    trial: &Trial<2>,
    walls: &Walls<[f32; 2]>,
    [start, goal]: [[f32; 2]; 2],
    seconds: f32,
) -> Vec2 {
    let Trial { motor, dt, unit, .. } = *trial;
    let body = Clearance::new(0.5 * unit, 0.2 * unit, 6.0 * unit).unwrap();
    let (mut position, mut velocity, goal) = (trial.place(start), [0.0; 2], trial.place(goal));
    for _ in 0..trial.frames(seconds) {
        let desired = trial.arrive(position, goal);
        let desired = avoid_walls_velocity(position, velocity, desired, walls, &body, &motor, dt);
        (position, velocity) =
            walls.step(position, motor.drive(velocity, desired, dt), body.radius(), dt);
    }
    trial.seen(position).truncate()
}

/// Returns the distance from a point to the surface of the nearest wall.
pub fn gap(point: Vec2, level: &[Wall<Vec2>]) -> f32 {
    let to_wall = |wall: &Wall<Vec2>| {
        let along = wall.to - wall.from;
        let fraction =
            (point - wall.from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        point.distance(wall.from + along * fraction.clamp(0.0, 1.0)) - wall.radius
    };
    level.iter().map(to_wall).fold(f32::INFINITY, f32::min)
}
