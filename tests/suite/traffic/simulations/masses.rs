//! Light agents make way for heavy ones, and cannot herd them.

use scenes::Point;
use steermath::{distance, length};

use super::scene::Task::{self, HeadFor, Idle, Walk};
use super::scene::{Scene, View};

const ORIGIN: Point = [0.0; 2];

/// Returns a scene whose first agent is a tank, with a radius of 1 and this mass.
fn with_tank(view: View, mass: f32, position: Point, task: Task) -> Scene {
    let mut scene = Scene::new(view);
    scene.add(position, task);
    (scene.run.agents[0].radius, scene.run.agents[0].mass) = (1.0, mass);
    scene
}

#[test]
fn a_tank_drives_a_column_back_along_a_corridor() {
    let tasks =
        [[Walk([-2.0, 0.0]), Walk([2.0, 0.0])], [HeadFor([-60.0, 0.0]), HeadFor([60.0, 0.0])]];
    for (view, [west, east]) in View::all().flat_map(|view| tasks.map(|tasks| (view, tasks))) {
        let mut scene = with_tank(view, 2.0, [10.0, 0.0], west);
        scene.wall_pair(&[[-90.0, 1.4], [90.0, 1.4]]);
        scene.add_block(0.0, [5, 2], east);
        let mut farthest = f32::INFINITY;
        scene.run_until(50.0, |scene| {
            let [x, _] = scene.position(0);
            farthest = farthest.min(x);
            assert!(x < farthest + 0.01, "the tank was pushed back to {x}");
            x < -10.0
        });
    }
}

#[test]
fn a_tank_goes_straight_through_agents_that_hold_their_places() {
    let mut scene = with_tank(View::PLAIN, 16.0, [-15.0, 0.1], HeadFor([15.0, 0.1]));
    scene.add_block(6.75, [10, 10], Idle);
    (1..=100).for_each(|index| scene.tasks[index] = HeadFor(scene.position(index)));
    scene.run_until(22.0, |scene| {
        assert!(scene.position(0)[1].abs() < 2.0);
        scene.run.agents[0].has_arrived()
    });
    scene.assert_rest(40.0);
}

#[test]
fn only_the_lighter_of_two_agents_steps_aside() {
    for (mass, is_straight) in [(2.0, true), (1.9, false)] {
        let mut scene = with_tank(View::PLAIN, mass, [-8.0, 0.0], Walk([2.0, 0.0]));
        scene.add([8.0, 0.0], Walk([-2.0, 0.0]));
        scene.assert_all_pass(9.0);
        assert_eq!(scene.position(0)[1].abs() < 0.001, is_straight, "{:?}", scene.position(0));
    }
}

#[test]
fn a_horde_does_not_move_a_parked_tank_wherever_it_gathers() {
    for (task, goal) in [
        (Idle, ORIGIN),
        (HeadFor(ORIGIN), ORIGIN),
        (HeadFor(ORIGIN), [2.5, 0.0]),
        (Idle, [9.0, 0.0]),
    ] {
        let mut scene = with_tank(View::PLAIN, 16.0, ORIGIN, task);
        scene.add_block(-8.0, [7, 7], HeadFor(goal));
        scene.assert_rest(45.0);
        assert!(length(scene.position(0)) < 0.01, "{task:?}, {goal:?}: {:?}", scene.position(0));
        assert!(scene.positions().skip(1).all(|position| distance(position, goal) < 7.5));
    }
}

#[test]
fn a_group_of_mixed_masses_passes_a_door_and_rests() {
    let mut scene = Scene::new(View::PLAIN);
    scene.opening(3.0, 0.5);
    scene.add_block(-6.0, [8, 8], Task::Follow);
    scene.build_field(&[[9.0, 0.0]], 1);
    scene.run.agents.iter_mut().step_by(5).for_each(|agent| agent.mass = 16.0);
    scene.assert_rest(70.0);
    assert!(scene.spread([9.0, 0.0]) < 7.5);
}
