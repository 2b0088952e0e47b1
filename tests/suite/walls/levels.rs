//! Levels and bodies that the tests of walls share.

use glam::{Vec2, vec2};
use steermath::walls::{Clearance, Wall};
use steermath::{Motor, checked};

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
    let turn = std::f32::consts::TAU / 32.0;
    (0..32u8).map(|corner| Vec2::from_angle(f32::from(corner) * turn) * radius).collect()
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
