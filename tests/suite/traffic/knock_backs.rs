//! Single steps with knock-backs, masses and controls, compared with known values.

use steermath::traffic::{Agent, AgentState, Control, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Axis, Motor, batch, checked};

use crate::support::{EAST, LOST, ZERO, assert_close};

type Agent2d = Agent<[f32; 2]>;

const INF: f32 = f32::INFINITY;
const TRAFFIC: Traffic = checked!(Traffic::new(0.25, 3.0));
const MOTOR: Motor = checked!(Motor::new(2.0, 8.0, 0.1));
const DT: f32 = 0.125;

fn puck(x: f32, speed: f32, mass: f32) -> Agent2d {
    let mut puck = Agent::new([x, 0.0], 0.5, checked!(Motor::new(2.0, 0.0, 0.0)));
    (puck.velocity, puck.mass) = ([speed, 0.0], mass);
    puck
}

fn knocked(motor: Motor, speed: f32) -> Agent2d {
    let mut agent = Agent::new(ZERO, 0.5, motor);
    agent.knock_back([speed, 0.0]);
    agent
}

/// Returns the agents after a batch step, and asserts that single steps agree.
#[track_caller]
fn step<const COUNT: usize>(start: [Agent2d; COUNT], level: &[Wall<[f32; 2]>]) -> [Agent2d; COUNT] {
    let (mut agents, walls) = (start, Walls::new(level));
    batch::traffic(&TRAFFIC, &mut agents, &walls, DT, &mut [0; Traffic::storage_needed(4)])
        .unwrap();
    // Only a batch step fills element 11 of the state, to skip the agent while it is at rest.
    let comparable = |mut agent: Agent2d| {
        let mut bits = agent.state.to_bits();
        bits[11] = 0;
        agent.state = AgentState::from_bits(bits).unwrap();
        agent
    };
    let agents = agents.map(comparable);
    assert_eq!(agents, start.map(|it| comparable(TRAFFIC.step(&it, &start, &walls, DT))));
    agents
}

#[test]
fn a_new_agent_is_steered_and_has_a_mass_of_1() {
    let agent = Agent::new(ZERO, 0.5, MOTOR);
    assert_eq!((agent.control, agent.mass), (Control::default(), 1.0));
    assert_eq!((agent.control, agent.is_knocked_back()), (Control::Steered, false));
    assert_eq!(Agent::scripted(ZERO, EAST, 0.5).control, Control::Kinematic);
}

#[test]
fn knock_backs_add_up() {
    let mut agent = knocked(MOTOR, 10.0);
    agent.knock_back([1.0, 2.0]);
    assert_eq!((agent.velocity, agent.is_knocked_back()), ([11.0, 2.0], true));
    agent.velocity = LOST;
    agent.knock_back(EAST);
    assert_eq!(agent.velocity, EAST);
}

#[test]
fn a_knock_back_does_nothing_with_bad_data_or_to_a_kinematic_agent() {
    let (steered, kinematic) = (puck(0.0, f32::MAX, 1.0), Agent::scripted(ZERO, EAST, 0.5));
    let changes = [LOST, [0.0, INF], [f32::MAX, 0.0], ZERO];
    for (before, change) in changes.map(|it| (steered, it)).into_iter().chain([(kinematic, EAST)]) {
        let mut after = before;
        after.knock_back(change);
        assert_eq!(after, before);
    }
}

#[test]
fn an_upward_knock_back_makes_a_ground_agent_jump() {
    let mut agent = Agent::new([0.0; 3], 0.5, MOTOR.on_ground(Axis::Y));
    agent.knock_back([0.0, 9.0, 0.0]);
    assert!(!agent.is_knocked_back());
    agent.knock_back([9.0, 0.0, 0.0]);
    let next = TRAFFIC.step(&agent, [], &Walls::new(&[]), DT);
    assert_eq!((next.position, next.velocity), ([1.0, 1.125, 0.0], [8.0, 9.0, 0.0]));
    assert!(next.is_knocked_back());
}

#[test]
fn a_knock_back_survives_a_new_goal_a_pause_and_a_save_but_not_turning_kinematic() {
    let (mut agent, walls) = (knocked(MOTOR, 10.0), Walls::new(&[]));
    agent.set_goal([9.0, 9.0]);
    agent = TRAFFIC.step(&agent, [], &walls, 0.0);
    agent.state = AgentState::from_bits(agent.state.to_bits()).unwrap();
    assert!(agent.is_knocked_back());
    agent.control = Control::Kinematic;
    assert!(!agent.is_knocked_back());
    agent = TRAFFIC.step(&agent, [], &walls, DT);
    agent.control = Control::Steered;
    assert!(!agent.is_knocked_back());
}

#[test]
fn a_knock_back_ends_at_the_documented_speed() {
    // Two margins are 0.5, so an acceleration of 4 stops an agent from 2, and a lag of 0.5 from 1.
    for (max_speed, acceleration, lag, desired, end) in [
        (1.5, 4.0, 0.0, 0.0, 1.5),
        (9.0, 4.0, 0.0, 0.0, 2.0),
        (INF, 4.0, 0.0, 0.0, 2.0),
        (0.0, 4.0, 0.0, 0.0, 2.0),
        (9.0, 4.0, 0.5, 0.0, 1.0),
        (9.0, 4.0, 0.1, 5.0, 5.0),
    ] {
        let mut agent = knocked(Motor::new(max_speed, acceleration, lag).unwrap(), 12.0);
        agent.desired = [desired, 0.0];
        let ended = (0..9000).any(|_| {
            agent = TRAFFIC.step(&agent, [], &Walls::new(&[]), 0.001);
            !agent.is_knocked_back()
        });
        assert!(ended && (agent.velocity[0] - end).abs() < 0.006, "{agent:?}");
    }
}

#[test]
fn an_impact_is_shared_by_mass() {
    // Each puts in 0.4 of its mass, which is the other's radius over their distance.
    for (masses, speeds) in [
        ([1.0, 1.0], [8.0, 2.0]),
        ([3.0, 1.0], [9.0, 3.0]),
        ([1.0, INF], [6.0, 0.0]),
        ([INF, INF], [8.0, 2.0]),
        ([0.0, -1.0], [8.0, 2.0]),
        ([-1.0, 1.0], [6.0, 0.0]),
        ([3.0, f32::NAN], [9.0, 3.0]),
    ] {
        let start = [puck(0.0, 10.0, masses[0]), puck(1.25, 0.0, masses[1])];
        let next = start.map(|agent| TRAFFIC.step(&agent, &start, &Walls::new(&[]), DT));
        assert_close(next.map(|agent| agent.velocity[0]), speeds);
        assert!((0.12..0.125).contains(&next[0].position[0]), "{:?}", next[0]);
    }
}

#[test]
fn an_impact_begins_gently_one_step_ahead() {
    // At a gap of 1, a sixteenth of each mass takes part.
    for (speed, passed) in [(32.0, 1.0), (7.9, 0.0)] {
        let next = step([puck(0.0, speed, 1.0), puck(2.0, 0.0, 1.0)], &[]);
        assert_close(next.map(|agent| agent.velocity[0]), [speed - passed, passed]);
    }
}

#[test]
fn a_light_agent_makes_all_of_the_room_as_it_does_for_a_kinematic_one() {
    let [light, mut heavy] = [0.0, 1.125].map(|x| Agent::new([x, 0.0], 0.5, MOTOR));
    heavy.mass = 2.0;
    let [expected, _] = step([light, Agent::scripted(heavy.position, ZERO, 0.5)], &[]);
    assert_eq!(step([light, heavy], &[]), [expected, heavy]);
    assert!(expected.velocity[0] < -0.1);
}

#[test]
fn a_kinematic_agent_has_an_infinite_mass() {
    let [bat, ball] = step([Agent::scripted(ZERO, [10.0, 0.0], 0.5), puck(1.25, 0.0, 1e6)], &[]);
    assert_close([bat.velocity[0], ball.velocity[0]], [10.0, 4.0]);
}

#[test]
fn a_near_miss_passes_no_momentum() {
    let mut bystander = puck(0.0, 0.0, 1.0);
    bystander.position = [1.0, 1.01];
    let [passing, bystander] = step([puck(0.0, 16.0, 1.0), bystander], &[]);
    assert_eq!((passing.velocity, bystander.velocity), ([16.0, 0.0], ZERO));
}

#[test]
fn a_puck_that_overlaps_another_goes_no_deeper_and_pushes_it() {
    let [behind, ahead] = step([puck(0.0, 16.0, 1.0), puck(0.5, 0.0, 1.0)], &[]);
    assert_close(behind.position, ZERO);
    assert_close([behind.velocity[0], ahead.velocity[0]], [12.0, 4.0]);
}

#[test]
fn a_wall_absorbs_a_knock_back_and_shields_an_agent_behind_it() {
    let level = [Wall::line([0.625, -9.0], [0.625, 9.0])];
    let mut thrown = knocked(MOTOR, 10.0);
    thrown.knock_back([0.0, 1.0]);
    let [thrown, shielded] = step([thrown, puck(1.25, 0.0, 1.0)], &level);
    assert!(thrown.velocity[0] < 1.0 && thrown.velocity[1] > 0.8, "{thrown:?}");
    assert_eq!((thrown.is_knocked_back(), shielded.velocity), (false, ZERO));
}

#[test]
fn a_knocked_back_agent_is_not_dodged() {
    let [_, target] = step([knocked(MOTOR, 8.0), Agent::new([3.5, 0.2], 0.5, MOTOR)], &[]);
    assert_eq!(target.velocity, ZERO);
}

#[test]
fn a_kinematic_agent_is_stopped_by_the_walls_of_the_ground_agents() {
    let level = [Wall::line([2.0, 0.0, -5.0], [2.0, 0.0, 5.0])];
    let (walls, kinematic) =
        (Walls::new(&level), Agent::scripted([0.0, 1.0, 0.0], [1.0, 0.0, 0.0], 0.5));
    for (motor, end) in [(MOTOR.on_ground(Axis::Y), 1.5), (MOTOR, 5.0)] {
        let mut agents = [kinematic, Agent::new([0.0, 1.0, 3.0], 0.5, motor)];
        let single = TRAFFIC.step(&kinematic, &agents, &walls, 5.0);
        batch::traffic(&TRAFFIC, &mut agents, &walls, 5.0, &mut [0; Traffic::storage_needed(4)])
            .unwrap();
        assert!(agents[0] == single && (single.position[0] - end).abs() < 0.001, "{single:?}");
        assert_eq!(single.motor, kinematic.motor);
    }
}
