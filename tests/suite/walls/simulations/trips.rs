//! Runs a [`Trial`] among walls, without `Walls::step` to prevent contact.

use glam::{Vec2, Vec3};
use steermath::Vector;
use steermath::walls::{Clearance, Wall, Walls, avoid_walls_velocity};

use crate::support::trial::{Body, Trial};

/// A motor that needs more than five units to stop.
pub const HEAVY: [f32; 3] = [8.0, 6.0, 0.2];

/// The usual trials, and those with the heavy motor.
pub fn trials<const N: usize>() -> impl Iterator<Item = Trial<N>>
where
    [f32; N]: Vector<N>,
{
    Trial::all().chain(Trial::with_motor(HEAVY))
}

/// Converts walls from scene coordinates to world coordinates.
pub fn placed<const N: usize>(trial: &Trial<N>, level: &[Wall<Vec2>]) -> Vec<Wall<[f32; N]>>
where
    [f32; N]: Vector<N>,
{
    let place = |wall: &Wall<Vec2>| Wall {
        from: trial.place(wall.from.into()),
        to: trial.place(wall.to.into()),
        radius: wall.radius * trial.unit,
    };
    level.iter().map(place).collect()
}

/// The positions of a body of radius 0.5 in scene coordinates. The run ends after `seconds`, or as
/// soon as `is_done` accepts a position. The body may not move into a wall.
#[track_caller]
pub fn track<const N: usize>(
    trial: &Trial<N>,
    walls: &Walls<[f32; N]>,
    (start, seconds): ([f32; 2], f32),
    mut behavior: impl FnMut([f32; N]) -> [f32; N],
    is_done: impl Fn(Vec3) -> bool,
) -> Vec<Vec3>
where
    [f32; N]: Vector<N>,
{
    let Trial { motor, dt, unit, .. } = *trial;
    let clearance = Clearance::new(0.5 * unit, 0.2 * unit, 6.0 * unit).unwrap();
    let mut body: Body<N> = (trial.place(start), [0.0; N]);
    let mut track = vec![trial.seen(body.0)];
    while track.len() < trial.frames(seconds) && !is_done(track[track.len() - 1]) {
        let (position, velocity) = body;
        let desired = behavior(position);
        body = trial.step(
            body,
            avoid_walls_velocity(position, velocity, desired, walls, &clearance, &motor, dt),
        );
        let is_clear = walls.cast(position, body.0, 0.499 * unit).is_none();
        assert!(is_clear, "in a wall at {} in {trial:?}", trial.seen(body.0));
        track.push(trial.seen(body.0));
    }
    track
}

/// The track of a body that must reach `goal` with arrive within 30 s.
#[track_caller]
pub fn trip<const N: usize>(
    trial: &Trial<N>,
    walls: &Walls<[f32; N]>,
    start: [f32; 2],
    goal: [f32; 2],
) -> Vec<Vec3>
where
    [f32; N]: Vector<N>,
{
    let is_there = |at: Vec3| at.distance(Vec3::new(goal[0], goal[1], 0.0)) < 0.05;
    let track =
        track(trial, walls, (start, 30.0), |at| trial.arrive(at, trial.place(goal)), is_there);
    let end = track[track.len() - 1];
    assert!(is_there(end), "{start:?} to {goal:?} ends at {end} in {trial:?}");
    track
}

pub fn track_length(track: &[Vec3]) -> f32 {
    track.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}
