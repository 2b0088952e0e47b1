//! The calls that give an agent a goal, and the state that refers to it.

use scenes::crossings::{DT, TRAFFIC};
use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::{Agent, AgentState, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Axis, Motor, Vector, arrive_velocity, checked, distance};

use crate::support::{LOST, ZERO, assert_blames};

const MOTOR: Motor = checked!(Motor::new(2.0, 8.0, 0.1));

fn stepped<const N: usize>(agent: Agent<[f32; N]>, steps: usize) -> Agent<[f32; N]>
where
    [f32; N]: Vector<N>,
{
    (0..steps).fold(agent, |agent, _| TRAFFIC.step(&agent, [], &Walls::new(&[]), DT))
}

fn arrived() -> Agent<[f32; 2]> {
    let mut agent = Agent::new(ZERO, 0.5, MOTOR);
    agent.set_goal(ZERO);
    assert!(!agent.has_arrived());
    let agent = stepped(agent, 15);
    assert!(agent.has_arrived());
    agent
}

#[test]
fn settings_for_a_radius() {
    assert_eq!(Traffic::for_radius(0.5), Traffic::new(0.2, 3.0));
    for invalid in [0.0, -1.0, 1e-45, f32::MAX, f32::INFINITY, f32::NAN] {
        assert_blames(Traffic::for_radius(invalid), "radius");
    }
}

#[test]
fn a_new_goal_clears_the_arrival_whether_it_is_set_or_assigned() {
    for goal in [[0.6, 0.0], [50.0, 0.0], LOST] {
        let (mut set, mut assigned) = (arrived(), arrived());
        set.set_goal(goal);
        assigned.goal = Some(goal);
        assert!(!set.has_arrived() && !assigned.has_arrived());
        assert_eq!(stepped(set, 1).state, stepped(assigned, 1).state);
    }
    let mut agent = arrived();
    agent.goal = None;
    assert!(!agent.has_arrived() && !stepped(agent, 30).has_arrived());
}

#[test]
fn a_goal_that_barely_moves_keeps_the_arrival_until_the_moves_add_up() {
    let mut agent = stepped(arrived(), 200);
    agent.set_goal([0.4, 0.0]);
    assert!(agent.has_arrived());
    [0.8, 1.2, 1.6, 2.0].into_iter().for_each(|x| agent.set_goal([x, 0.0]));
    assert!(!agent.has_arrived());
}

#[test]
fn an_agent_that_stands_far_from_its_goal_has_not_arrived() {
    let mut agent = Agent::new(ZERO, 0.5, MOTOR);
    agent.set_goal([5.0, 0.0]);
    assert!(!stepped(agent, 900).has_arrived());
    let mut teleported = arrived();
    teleported.position = [30.0, 0.0];
    assert!(!stepped(teleported, 1).has_arrived());
}

#[test]
fn an_agent_that_is_knocked_off_its_goal_has_not_arrived() {
    let mut agent = stepped(arrived(), 200);
    agent.velocity = [8.0, 0.0];
    let agent = stepped(agent, 7);
    assert!(agent.position[0] < 1.7 && !agent.has_arrived(), "{agent:?}");
}

#[test]
fn a_goal_may_sway_without_any_effect() {
    let mut agent = stepped(arrived(), 30);
    let before = agent.state;
    (0..1000).for_each(|step| agent.set_goal([[0.1, -0.1][step % 2], 0.0]));
    assert_eq!(agent.state, before);
}

#[test]
fn an_agent_that_is_held_still_keeps_its_arrival() {
    let mut agent = arrived();
    agent.motor = MOTOR.with_max_speed(0.0);
    assert!(stepped(agent, 90).has_arrived());
}

#[test]
fn a_ground_agent_ignores_the_height_of_its_goal() {
    let mut agent = Agent::new([0.0; 3], 0.5, MOTOR.on_ground(Axis::Y));
    agent.set_goal([0.0, 7.0, 0.0]);
    agent = stepped(agent, 15);
    agent.set_goal([0.0, -3.0, 0.0]);
    assert!(agent.has_arrived());
}

#[test]
fn head_for_arrives_in_the_open_and_stops_for_invalid_input() {
    let (mut agent, walls) = (Agent::new(ZERO, 0.5, MOTOR), Walls::new(&[]));
    for (goal, radius) in [([9.0, 2.0], 0.5), ([0.1, 0.0], 0.5), ([9.0, 2.0], 0.0)] {
        agent.radius = radius;
        agent.head_for(goal, &walls, DT);
        assert!(distance(agent.desired, arrive_velocity(ZERO, goal, &MOTOR, DT)) < 1e-6);
        assert_eq!(agent.goal, Some(goal));
    }
    for (goal, dt) in [(LOST, DT), ([9.0, 2.0], 0.0), ([9.0, 2.0], f32::NAN)] {
        agent.head_for(goal, &walls, dt);
        assert_eq!(agent.desired, ZERO);
    }
}

#[test]
fn head_for_goes_around_a_short_wall_and_a_pillar_with_any_motor() {
    for wall in [Wall::line([0.0, -2.0], [0.0, 3.0]), Wall::circle(ZERO, 2.0)] {
        for motor in [MOTOR, checked!(Motor::new(2.0, f32::INFINITY, 0.0))] {
            let (level, mut agent) = ([wall], Agent::new([-8.0, 0.0], 0.5, motor));
            for _ in 0..360 {
                agent.head_for([8.0, 0.0], &Walls::new(&level), DT);
                agent = TRAFFIC.step(&agent, [], &Walls::new(&level), DT);
                assert!(agent.position[1] < 2.9, "it took the longer way: {agent:?}");
            }
            assert!(
                agent.has_arrived() && distance(agent.position, [8.0, 0.0]) < 0.01,
                "{agent:?}"
            );
        }
    }
}

#[test]
fn follow_takes_the_nearest_goal_and_waits_for_a_field_that_is_not_built() {
    let layout = Layout::new(ZERO, 1.0, 20, 5).unwrap();
    let terrain = Terrain::new(layout, 0.4, vec![0; Terrain::storage_needed(layout)]).unwrap();
    let mut field = FlowField::new(layout, vec![0; FlowField::storage_needed(layout, 2)]).unwrap();
    field.set_goals(&[[2.5, 2.5], [17.5, 2.5]]).unwrap();
    let mut agent = arrived();
    agent.position = [12.0, 2.5];
    agent.follow(&field, &terrain, DT);
    assert_eq!((agent.goal, agent.desired, agent.has_arrived()), (None, ZERO, false));
    field.build(&terrain, usize::MAX);
    agent.follow(&field, &terrain, DT);
    assert_eq!((agent.goal, agent.desired), (Some([17.5, 2.5]), [2.0, 0.0]));

    // The field's route is forgotten once the agent no longer follows it.
    (agent.position, agent.desired) = ([17.5, 2.5], ZERO);
    assert!(stepped(agent, 20).has_arrived());
}

#[test]
fn bits_that_no_state_has_are_refused() {
    let bits = arrived().state.to_bits();
    assert_eq!(AgentState::from_bits(bits), Ok(arrived().state));
    assert_eq!(AgentState::default().to_bits(), [0; 16]);
    for index in 0..bits.len() {
        let mut damaged = bits;
        damaged[index] = f32::NAN.to_bits() | 256;
        assert_blames(AgentState::from_bits(damaged), "bits");
    }
}
