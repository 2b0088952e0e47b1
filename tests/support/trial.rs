//! Runs one scene with different motors, rates, units of length and headings.

use glam::{Quat, Vec3};
use steermath::*;

/// These motors have the same max speed. One is nimble, one has no lag, and one is sluggish.
const MOTORS: [[f32; 3]; 3] = [[4.0, 14.0, 0.08], [4.0, f32::INFINITY, 0.0], [4.0, 6.0, 0.25]];
const RATES: [f32; 3] = [20.0, 60.0, 240.0];
/// A unit of length and a heading. The first keeps a scene's symmetry exact.
const PLACINGS: [(f32, f32); 3] = [(1.0, 0.0), (1e-3, 0.7), (3e3, -2.3)];

/// One variant of a scene. The scene is written and checked in its own units and its own plane.
#[derive(Clone, Copy, Debug)]
pub struct Trial<const N: usize> {
    pub motor: Motor,
    pub dt: f32,
    pub unit: f32,
    angle: f32,
}

impl<const N: usize> Trial<N>
where
    [f32; N]: Vector<N>,
{
    /// Three motors at three rates, in three placings.
    pub fn all() -> impl Iterator<Item = Self> {
        MOTORS.into_iter().flat_map(Self::with_motor)
    }

    /// The same trials without rotation, for a scene that has axis-aligned bounds.
    pub fn upright() -> impl Iterator<Item = Self> {
        Self::all().map(Self::unturned)
    }

    /// A max speed, acceleration and response time at three rates, in three placings.
    pub fn with_motor([speed, acceleration, response]: [f32; 3]) -> impl Iterator<Item = Self> {
        RATES.into_iter().flat_map(move |rate| {
            PLACINGS.map(|(unit, angle)| {
                let motor = Motor::new(speed * unit, acceleration * unit, response).unwrap();
                Self { motor, dt: 1.0 / rate, unit, angle }
            })
        })
    }

    pub fn on_ground(self, up: Axis) -> Self {
        Self { motor: self.motor.on_ground(up), ..self }
    }

    pub fn unturned(self) -> Self {
        Self { angle: 0.0, ..self }
    }

    /// Converts a point or a velocity from scene coordinates to world coordinates.
    pub fn place(&self, [x, y]: [f32; 2]) -> [f32; N] {
        let placed = self.turn() * Vec3::new(x, y, 0.0) * self.unit;
        core::array::from_fn(|axis| placed[axis])
    }

    /// The reverse of `place`, with z for the height above the scene's plane.
    pub fn seen(&self, placed: [f32; N]) -> Vec3 {
        let wide = core::array::from_fn(|axis| placed.get(axis).copied().unwrap_or(0.0));
        self.turn().inverse() * Vec3::from_array(wide) / self.unit
    }

    fn turn(&self) -> Quat {
        Quat::from_axis_angle(if N == 2 { Vec3::Z } else { Vec3::new(0.48, 0.6, 0.64) }, self.angle)
    }

    /// The box from one corner to another, as high in 3D as it is deep.
    pub fn bounds(&self, min: [f32; 2], max: [f32; 2]) -> Bounds<N> {
        let corner = |at: [f32; 2]| core::array::from_fn(|axis| at[axis.min(1)] * self.unit);
        Bounds::new(corner(min), corner(max)).unwrap()
    }

    /// A distance, in the scene's units.
    pub fn apart(&self, a: [f32; N], b: [f32; N]) -> f32 {
        distance(a, b) / self.unit
    }

    pub fn frames(&self, seconds: f32) -> usize {
        (seconds / self.dt).round() as usize
    }

    /// The position and velocity after one frame of driving toward a desired velocity.
    pub fn step(&self, (position, velocity): Body<N>, desired: [f32; N]) -> Body<N> {
        let velocity = self.motor.drive(velocity, desired, self.dt);
        (advance(position, velocity, self.dt), velocity)
    }

    /// Each frame of an agent that starts at rest, and steers by its position and velocity.
    pub fn run(
        &self,
        start: [f32; N],
        seconds: f32,
        mut behavior: impl FnMut([f32; N], [f32; N]) -> [f32; N],
    ) -> Vec<Body<N>> {
        let next = |&body: &Body<N>| Some(self.step(body, behavior(body.0, body.1)));
        core::iter::successors(Some((start, [0.0; N])), next).take(self.frames(seconds)).collect()
    }

    pub fn arrive(&self, position: [f32; N], goal: [f32; N]) -> [f32; N] {
        arrive_velocity(position, goal, &self.motor, self.dt)
    }

    pub fn has_arrived(&self, (position, velocity): Body<N>, goal: [f32; N]) -> bool {
        has_arrived(position, velocity, goal, 0.05 * self.unit, &self.motor)
    }
}

/// A position and a velocity.
pub type Body<const N: usize> = ([f32; N], [f32; N]);
