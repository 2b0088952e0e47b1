//! Parties come to rest at their goals, and hordes follow theirs.

use scenes::Point;
use scenes::chase::{Chase, room_of};
use scenes::crossings::*;
use scenes::rooms;
use steermath::traffic::Agent;
use steermath::{distance, length};

use super::run::{PLAIN, Run, SLUGGISH, Variant};
use crate::support::contact::{assert_no_contact, assert_no_wall_touched};

fn mean(agents: &[Agent<Point>], of: impl Fn(&Agent<Point>) -> f32) -> f32 {
    agents.iter().map(of).sum::<f32>() / agents.len() as f32
}

/// Asserts that the agents come to rest near their goals. The mean speed is taken over the last 5
/// s.
fn assert_rest(crossing: &Crossing<2>, variant: Variant, seconds: f32, change: fn(&mut Run<2>)) {
    let (mut run, errands) = variant.start(crossing);
    change(&mut run);
    let speeds = Vec::from_iter(run.steps_in(seconds).map(|_| {
        variant.set_desired(&mut run, &errands);
        run.step();
        mean(&run.agents, |agent| length(agent.velocity)) / variant.unit
    }));
    let last = &speeds[speeds.len() - run.steps_in(5.0).len()..];
    let speed = last.iter().sum::<f32>() / last.len() as f32;
    assert!(speed < 0.001, "{} moves at {speed} with {variant:?}", crossing.name);
    for (agent, errand) in run.agents.iter().zip(errands) {
        let Errand::Reach(goal) = errand else { unreachable!() };
        assert!(distance(variant.to_scene(agent.position), goal) < 14.0, "{agent:?} fell short");
    }
}

#[test]
fn a_party_comes_to_rest() {
    let elsewhere = Variant { seed: 1, heading: 1.0, unit: 30.0, dt: 0.1, ..PLAIN };
    for variant in [PLAIN, SLUGGISH, elsewhere] {
        assert_rest(&GATHER, variant, 40.0, |_| {});
    }
    assert_rest(&PARTIES, PLAIN, 60.0, |_| {});
}

#[test]
fn a_party_of_three_sizes_comes_to_rest_around_its_scripted_body() {
    assert_rest(&GATHER, PLAIN, 40.0, |run| {
        run.agents[0] = Agent::scripted([0.0; 2], [0.0; 2], 0.5);
        run.agents[0].party = 1;
        let sizes = [0.25, 0.5, 0.8].into_iter().cycle();
        run.agents.iter_mut().zip(sizes).for_each(|(agent, radius)| agent.radius = radius);
    });
}

#[test]
fn a_horde_follows_the_player_through_the_rooms() {
    let mut scene = Chase::new().unwrap();
    for _ in 0..(80.0 / rooms::DT) as usize {
        let before = scene.agents;
        scene.step(None).unwrap();
        assert_no_contact(&before, &scene.agents);
        assert_no_wall_touched(&before, &scene.agents, &rooms::LEVEL);
    }
    assert!(scene.agents.iter().all(|agent| room_of(agent.position) == 2));
    assert!(mean(&scene.agents, |agent| length(agent.velocity)) < 0.001);
}

#[test]
#[ignore = "takes minutes; .ci/full runs it"]
fn a_pressed_horde_keeps_moving() {
    for party in [0, 1] {
        let mut run = Run::new(horde([60, 50], party));
        for step in run.steps_in(120.0) {
            let errand = horde_errand(step as f32 * DT);
            run.agents
                .iter_mut()
                .for_each(|agent| agent.desired = errand.desired_velocity(agent.position));
            run.step();
            let speed = mean(&run.agents, |agent| length(agent.velocity));
            assert!(step < 30 || speed > 0.25, "party {party} slows to {speed} at step {step}");
        }
    }
}
