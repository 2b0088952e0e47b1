//! Closed loops of agents that avoid each other, with a clearance of 1 and a horizon of 2.

use core::f32::consts::TAU;

use steermath::*;

use crate::support::trial::Trial;

/// Agents nearer than this touch.
const TOUCH: f32 = 0.7;

/// A start, a goal and a desired speed. An agent with zero speed stands still and avoids nothing.
type Route = ([f32; 2], [f32; 2], f32);

#[derive(Debug)]
struct Meeting {
    nearest: f32,
    arrived: bool,
    /// The most times that any agent's acceleration reversed from one frame to the next.
    reversals: usize,
}

/// Runs the agents. With `to_the_goal`, the horizon is limited to the time needed to reach the
/// goal.
fn meeting<const N: usize>(
    trial: Trial<N>,
    routes: &[Route],
    seconds: f32,
    to_the_goal: bool,
) -> Meeting
where
    [f32; N]: Vector<N>,
{
    let (unit, max_speed) = (trial.unit, trial.motor.max_speed());
    let mut bodies: Vec<_> = routes.iter().map(|it| (trial.place(it.0), [0.0; N])).collect();
    let (mut changes, mut reversals) = (vec![[0.0; N]; bodies.len()], vec![0; bodies.len()]);
    let mut nearest = f32::INFINITY;
    for _ in 0..trial.frames(seconds) {
        let before = bodies.clone();
        for (i, &(_, goal, speed)) in routes.iter().enumerate().filter(|it| it.1.2 > 0.0) {
            let (at, velocity) = before[i];
            let desired = truncate(trial.arrive(at, trial.place(goal)), speed * unit);
            let others = before.iter().copied();
            let time_to_goal = distance(at, trial.place(goal)) / length(desired);
            let horizon = if to_the_goal { time_to_goal.min(2.0) } else { 2.0 };
            let desired = avoid_agents_velocity(at, desired, others, unit, horizon, max_speed);
            bodies[i] = trial.step(before[i], desired);

            let change = scale(offset(velocity, bodies[i].1), 1.0 / unit);
            let along: f32 = change.iter().zip(changes[i]).map(|(a, b)| a * b).sum();
            reversals[i] += usize::from(along < -1e-2);
            changes[i] = change;
            let others = before.iter().enumerate().filter(|it| it.0 != i);
            nearest = others.map(|(_, other)| trial.apart(at, other.0)).fold(nearest, f32::min);
        }
    }
    let arrived =
        bodies.iter().zip(routes).all(|(&it, to)| trial.has_arrived(it, trial.place(to.1)));
    Meeting { nearest, arrived, reversals: reversals.into_iter().max().unwrap() }
}

fn meetings(routes: &[Route], seconds: f32) -> impl Iterator<Item = (Meeting, String)> {
    let flat =
        Trial::<2>::all().map(move |it| (meeting(it, routes, seconds, false), format!("{it:?}")));
    flat.chain(
        Trial::<3>::all().map(move |it| (meeting(it, routes, seconds, false), format!("{it:?}"))),
    )
}

fn standing(at: [f32; 2]) -> Route {
    (at, at, 0.0)
}

fn across(angle: f32) -> Route {
    let start = scale(from_heading(angle), 8.0);
    (start, scale(start, -1.0), 4.0)
}

const WEST: [f32; 2] = [-8.0, 0.0];
const EAST: [f32; 2] = [8.0, 0.0];

#[track_caller]
fn assert_all_pass(routes: &[Route], seconds: f32) {
    for (meeting, trial) in meetings(routes, seconds) {
        assert!(meeting.nearest > TOUCH && meeting.arrived, "{meeting:?} of {routes:?}, {trial}");
    }
}

/// The faster agent has the farther goal, and it would arrive too late if it stayed behind.
#[test]
fn an_agent_overtakes_one_that_is_barely_slower_or_far_slower() {
    for aside in [0.05, 0.0, -0.05] {
        assert_all_pass(&[([-3.0, aside], [64.0, aside], 1.1), ([0.0; 2], [60.0, 0.0], 1.0)], 66.0);
        assert_all_pass(&[([-3.0, aside], [40.0, aside], 4.0), ([0.0; 2], [30.0, 0.0], 2.0)], 20.0);
    }
}

#[test]
fn an_agent_goes_around_a_row_that_stands_too_close_to_pass_through() {
    let rows: [&[f32]; 4] =
        [&[0.5, -0.5], &[0.6, -0.7], &[1.0, 0.0, -1.0], &[1.5, 0.5, -0.5, -1.5]];
    for (row, speed) in rows.into_iter().flat_map(|row| [(row, 0.5), (row, 4.0)]) {
        let mut routes: Vec<_> = row.iter().map(|&y| standing([0.0, y])).collect();
        routes.push((WEST, EAST, speed));
        assert_all_pass(&routes, 10.0 + 24.0 / speed);
    }
}

#[test]
fn a_head_on_pair_passes_without_oscillating() {
    for aside in [0.0, 0.01, 0.1, -0.1, 0.5, -0.9] {
        let routes = [(WEST, EAST, 4.0), ([8.0, aside], [-8.0, aside], 4.0)];
        for (it, trial) in meetings(&routes, 12.0) {
            assert!(
                it.nearest > 0.9 && it.arrived && it.reversals <= 10,
                "{it:?}, {aside}, {trial}"
            );
        }
    }
}

#[test]
fn a_mirrored_pair_parts_at_any_angle() {
    for angle in (1..=16).map(|step| step as f32 * TAU / 64.0) {
        assert_all_pass(&[across(angle), across(-angle)], 20.0);
    }
}

#[test]
fn a_circle_of_up_to_six_crosses_its_center() {
    for count in 3..=6 {
        let routes: Vec<_> = (0..count).map(|i| across(i as f32 * TAU / count as f32)).collect();
        assert_all_pass(&routes, 15.0);
    }
}

#[test]
fn an_agent_gets_past_three_whose_gaps_are_barely_too_narrow() {
    for gap in [1.7, 1.8, 1.9, 1.98] {
        let row = [-gap, 0.0, gap].map(|y| standing([0.0, y]));
        assert_all_pass(&[&row[..], &[(WEST, EAST, 4.0)]].concat(), 20.0);
    }
}

#[test]
fn with_its_horizon_held_to_its_goal_an_agent_takes_a_free_place_among_others() {
    for (gap, aside) in [(1.1, 0.0), (1.2, 0.5), (1.3, -1.0)] {
        let others = [[0.0, gap], [gap, 0.0], [0.0, -gap]].map(standing);
        let routes = [&others[..], &[([-8.0, aside], [0.0; 2], 4.0)]].concat();
        for (flat, deep) in Trial::<2>::all().zip(Trial::<3>::all()) {
            for it in [meeting(flat, &routes, 120.0, true), meeting(deep, &routes, 120.0, true)] {
                assert!(it.nearest > 0.9 && it.arrived, "{it:?} at {gap}, {flat:?}");
            }
        }
    }
}
