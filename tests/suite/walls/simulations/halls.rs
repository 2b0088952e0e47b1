//! A body in a hall of its own width slides along it and leaves.

use steermath::batch;
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, Walls};

use crate::support::trial::Trial;
use crate::walls::levels::trip_end;

/// Runs a test in halls from x = -1 to 4, which are closed at the back and fit a body of radius 0.5
/// exactly or by up to a few skin widths.
fn in_each_hall(test: impl Fn(&Trial<2>, &Walls<[f32; 2]>, &str)) {
    for trial in Trial::<2>::all() {
        for (half_width, tiles) in [(0.5, 5_u8), (0.5, 1), (0.500_004, 10), (0.500_02, 5)] {
            let wall = |from, to| Wall::line(trial.place(from), trial.place(to));
            let x = |tile: u8| f32::from(tile) * 5.0 / f32::from(tiles) - 1.0;
            let sides =
                |tile| [-half_width, half_width].map(|y| wall([x(tile), y], [x(tile + 1), y]));
            let back = wall([-1.0, -0.5], [-1.0, 0.5]);
            let level: Vec<_> = (0..tiles).flat_map(sides).chain([back]).collect();
            test(&trial, &Walls::new(&level), &format!("{half_width} by {tiles}, {trial:?}"));
        }
    }
}

#[test]
fn steps_slide_to_the_back_and_out_again_at_full_speed() {
    in_each_hall(|trial, walls, case| {
        for aside in [0.0, 0.2, -3.0] {
            let push = |start, forward: f32, seconds| {
                let velocity = trial.place([forward, aside]);
                let step = |at, _| walls.step(at, velocity, 0.5 * trial.unit, trial.dt).0;
                (0..trial.frames(seconds)).fold(start, step)
            };
            let back = push(trial.place([0.5, 0.0]), -1.0, 2.0);
            let mouth = push(back, 1.0, 4.4);
            let [back, mouth, out] = [back, mouth, push(mouth, 1.0, 2.0)].map(|it| trial.seen(it));
            assert!((back.x + 0.5).abs() < 1e-3 && back.y.abs() < 1e-4, "{back} in {case}");
            assert!((mouth.x - 3.9).abs() < 0.01 && mouth.y.abs() < 1e-4, "{mouth} in {case}");
            assert!(out.x > 5.5, "{out} in {case}");
        }
    });
}

#[test]
fn a_trip_leaves_for_its_goal() {
    in_each_hall(|trial, walls, case| {
        for goal in [[15.0, 0.0], [12.0, 4.0], [2.5, 0.0]] {
            let end = trip_end(trial, walls, [[0.5, 0.0], goal], 10.0);
            assert!(end.distance(goal.into()) < 0.05, "{end} for {goal:?} in {case}");
        }
    });
}

#[test]
fn an_agent_in_traffic_leaves() {
    in_each_hall(|trial, walls, case| {
        let traffic = Traffic::new(0.2 * trial.unit, 3.0 * trial.unit).unwrap();
        for aside in [0.0, 0.4] {
            let mut agents = [Agent::new(trial.place([0.5, 0.0]), 0.5 * trial.unit, trial.motor)];
            agents[0].desired = trial.place([2.0, aside]);
            let mut storage = [0; Traffic::storage_needed(1)];
            for _ in 0..trial.frames(3.0) {
                batch::traffic(&traffic, &mut agents, walls, trial.dt, &mut storage).unwrap();
                let at = trial.seen(agents[0].position);
                assert!(at.x > 4.0 || at.y.abs() < 1e-4, "{at} in {case}");
            }
            assert!(trial.seen(agents[0].position).x > 5.5, "{:?} in {case}", agents[0]);
        }
    });
}

#[test]
fn a_body_that_overlaps_both_sides_of_a_hall_slides_out() {
    let level = [-0.45, 0.4].map(|y| Wall::line([-1.0, y], [4.0, y]));
    let step = |at, _| Walls::new(&level).step(at, [1.0, 0.2], 0.5, 0.02).0;
    let [x, y] = (0..150).fold([0.5, 0.0], step);
    assert!((x - 3.5).abs() < 0.01 && y == 0.0, "{x} {y}");
}
