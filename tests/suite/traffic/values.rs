//! Single steps of traffic, compared with known values.

use steermath::traffic::{Agent, Control, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Axis, Motor, batch, checked};

use crate::support::assert_blames;
use crate::support::{EAST, LOST, ZERO, assert_close};

type Agent2d = Agent<[f32; 2]>;

const INF: f32 = f32::INFINITY;
const RULES: Traffic = checked!(Traffic::new(0.25, 3.0));
const NO_SIDESTEP: Traffic = checked!(Traffic::new(0.25, 0.0));
/// This motor reaches any velocity at once, so a result shows what local avoidance chose.
const INSTANT: Motor = checked!(Motor::new(2.0, INF, 0.0));
const DT: f32 = 0.125;

fn idle(position: [f32; 2]) -> Agent2d {
    Agent::new(position, 0.5, INSTANT)
}

fn moving(position: [f32; 2], velocity: [f32; 2]) -> Agent2d {
    let mut agent = idle(position);
    (agent.velocity, agent.desired) = (velocity, velocity);
    agent
}

fn with(mut agent: Agent2d, change: impl FnOnce(&mut Agent2d)) -> Agent2d {
    change(&mut agent);
    agent
}

/// Returns the next velocity of `agent`, and asserts that the batch call agrees.
#[track_caller]
fn velocity(rules: &Traffic, agent: Agent2d, others: &[Agent2d]) -> [f32; 2] {
    let (mut all, walls) = ([&[agent], others].concat(), Walls::new(&[]));
    let mut storage = vec![0; Traffic::storage_needed(all.len())];
    batch::traffic(rules, &mut all, &walls, DT, &mut storage).unwrap();
    let velocity = rules.step(&agent, others, &walls, DT).velocity;
    assert_close(all[0].velocity, velocity);
    velocity
}

#[test]
fn invalid_rules_name_the_argument() {
    for invalid in [-1.0, f32::NAN, INF] {
        assert_blames(Traffic::new(invalid, 3.0), "margin");
        assert_blames(Traffic::new(0.2, invalid), "look_ahead");
    }
    assert_blames(Traffic::new(0.0, 3.0), "margin");
}

#[test]
fn short_storage_tells_its_size_and_moves_nobody() {
    let start = [moving(ZERO, EAST), Agent::scripted([5.0, 0.0], EAST, 0.5)];
    let (mut agents, needed, walls) = (start, Traffic::storage_needed(2), Walls::new(&[]));
    let result = batch::traffic(&RULES, &mut agents, &walls, DT, &mut vec![0; needed - 1]);
    assert_eq!((result.unwrap_err().storage_needed(), agents), (Some(needed), start));
    assert_blames(result, "storage");
    for count in (0..3000).chain([1 << 20]) {
        assert!(Traffic::storage_needed(count) <= 61 * count + 470);
    }
    assert_eq!(Traffic::storage_needed(usize::MAX), usize::MAX);
}

#[test]
#[ignore = "needs 2 GB of memory; .ci/full runs it"]
fn too_many_agents_are_refused_before_the_storage() {
    let mut agents = vec![idle(ZERO); (1 << 24) + 1];
    let result = batch::traffic(&RULES, &mut agents, &Walls::new(&[]), DT, &mut []);
    assert_eq!(result.unwrap_err().storage_needed(), None);
    assert_blames(result, "agents");
}

#[test]
fn an_agent_turns_right_for_one_that_comes_head_on() {
    // They close head-on at a speed of 2, with half of the look-ahead left, so the sidestep is 2 ×
    // ½.
    let (agent, other) = (moving(ZERO, EAST), moving([2.5, 0.0], [-1.0, 0.0]));
    assert_close(velocity(&RULES, agent, &[other]), [1.0, -1.0]);
    assert_close(velocity(&RULES, other, &[agent]), [-1.0, 1.0]);
    assert_eq!(velocity(&NO_SIDESTEP, agent, &[other]), EAST);
    assert_eq!(velocity(&RULES, agent, &[moving([4.0, 0.0], [-1.0, 0.0])]), EAST);
    assert_eq!(velocity(&RULES, agent, &[moving([2.5, 0.0], [2.0, 0.0])]), EAST);
}

#[test]
fn a_flying_agent_turns_away_from_the_side_that_the_other_is_on() {
    let mut flying_agent = Agent::new([0.0; 3], 0.5, INSTANT);
    (flying_agent.velocity, flying_agent.desired) = ([1.0, 0.0, 0.0], [1.0, 0.0, 0.0]);
    for [y, z] in [[0.6, 0.6], [-0.6, -0.6]] {
        let other = Agent::new([2.0, y, z], 0.5, INSTANT);
        let [_, across, up] = RULES.step(&flying_agent, [&other], &Walls::new(&[]), DT).velocity;
        assert!(across * y + up * z < -0.05, "{across} {up}");
    }
}

#[test]
fn the_turn_is_doubled_for_a_kinematic_body_and_fades_when_held_up() {
    let (agent, ahead) = (moving(ZERO, EAST), [2.5, 0.0]);
    assert_close(velocity(&RULES, agent, &[idle(ahead)]), [1.0, -0.5]);
    assert_close(velocity(&RULES, agent, &[Agent::scripted(ahead, [-0.5, 0.0], 0.5)]), [1.0, -1.5]);
    // The sidestep is full from a sixth of the desired speed.
    let held_up = with(agent, |it| it.velocity = [0.125, 0.0]);
    assert_close(velocity(&RULES, held_up, &[idle(ahead)]), [1.0, -0.375]);
}

#[test]
fn an_agent_aims_along_the_tangent_of_an_immovable_one() {
    // The tangent is 30° to the right, and the agent is within a third of its look-ahead.
    let (agent, tangent) = (moving(ZERO, [2.0, 0.0]), [3_f32.sqrt(), -1.0]);
    let immovable = with(idle([2.5, 0.0]), |it| it.motor = INSTANT.with_max_speed(0.0));
    assert_close(velocity(&checked!(Traffic::new(0.25, 4.0)), agent, &[immovable]), tangent);
    let stops_short = with(agent, |it| it.goal = Some([1.0, 0.0]));
    assert_ne!(velocity(&checked!(Traffic::new(0.25, 4.0)), stops_short, &[immovable]), tangent);
}

#[test]
fn an_agent_does_not_go_around_its_own_group_or_its_target() {
    let (ahead, toward) = ([2.5, 0.0], |agent, goal| with(agent, |it| it.goal = Some(goal)));
    let agent = toward(moving(ZERO, EAST), ahead);
    assert_eq!(velocity(&RULES, agent, &[toward(idle(ahead), [3.4, 0.0])]), EAST);
    assert_close(velocity(&RULES, agent, &[toward(idle(ahead), [3.6, 0.0])]), [1.0, -0.5]);
    assert_eq!(velocity(&RULES, agent, &[Agent::scripted(ahead, ZERO, 0.5)]), EAST);
    // It still makes way for a target that approaches.
    assert_close(velocity(&RULES, agent, &[Agent::scripted(ahead, [-0.5, 0.0], 0.5)]), [1.0, -0.5]);
}

#[test]
fn the_agent_behind_slows_to_follow() {
    // The gap beyond the margin is 0.125, which may close at a rate of 2, so the target speed is
    // 0.75. The agent goes 2/3 of the way there, and the damper takes another 9/32. Both changes are
    // divided by 35/32.
    let (behind, ahead) = (moving(ZERO, [2.0, 0.0]), moving([1.375, 0.0], [0.5, 0.0]));
    let (damper, divisor) = (9.0 / 32.0, 35.0 / 32.0);
    let slowed = 2.0 - (1.25 * 2.0 / 3.0 + damper) / divisor;
    assert_close(velocity(&NO_SIDESTEP, behind, &[ahead]), [slowed, 0.0]);
    assert_close(velocity(&NO_SIDESTEP, ahead, &[behind]), [0.5 + damper / divisor, 0.0]);
}

#[test]
fn the_agent_with_right_of_way_creeps_into_the_margin() {
    // At the margin, an agent makes 3/7 of a change of velocity in one step.
    let with_desired = |position, desired| with(idle(position), |it| it.desired = desired);
    let (eastward, westward) =
        (with_desired(ZERO, [2.0, 0.0]), with_desired([1.25, 0.0], [-2.0, 0.0]));
    // Against an idle agent it has full right of way, and aims for its full speed.
    assert_close(velocity(&NO_SIDESTEP, eastward, &[idle([1.25, 0.0])]), [2.0 * 3.0 / 7.0, 0.0]);
    // In a head-on meeting the right of way is split nine to one, which allows 0.8 of 0.7 of the speed.
    assert_close(velocity(&NO_SIDESTEP, eastward, &[westward]), [0.8 * 0.7 * 2.0 * 3.0 / 7.0, 0.0]);
    assert_close(velocity(&NO_SIDESTEP, westward, &[eastward]), ZERO);
}

#[test]
fn an_agent_slides_along_a_wall_and_keeps_room_to_stop() {
    let near = |[x, y]: [f32; 2], [a, b]: [f32; 2]| assert!((x - a).hypot(y - b) < 1e-3, "{x} {y}");
    let level =
        [Wall::line([-9.0, 0.625], [9.0, 0.625]), Wall::line([0.5625, -9.0], [0.5625, 9.0])];
    let step = |agent, walls| RULES.step(&agent, [], &Walls::new(walls), DT).velocity;
    let agent = moving(ZERO, [1.0, 1.5]);
    near(step(agent, &level[..1]), [1.0, 1.0]);
    near(step(agent, &level), [0.5, 1.0]);
    // From a speed of 2, this step and the stop after it take as long as two steps at full speed.
    let heavy = with(moving(ZERO, [1.0, 0.5]), |it| {
        (it.motor, it.desired) = (checked!(Motor::new(2.0, 8.0, 0.0)), [1.0, 1.25]);
    });
    near(step(heavy, &level[..1]), [1.0, 0.5]);
}

#[test]
fn an_agent_goes_no_deeper_into_a_scripted_body() {
    let weak = checked!(Motor::new(6.0, 1.0, 0.1));
    let knocked_back = with(idle([-0.9, 0.0]), |it| (it.velocity, it.motor) = ([6.0, 0.0], weak));
    assert_eq!(velocity(&RULES, knocked_back, &[Agent::scripted(ZERO, ZERO, 0.5)]), ZERO);
}

#[test]
fn an_agent_can_leave_more_touching_neighbors_than_it_keeps_half_planes_for() {
    let behind = (0..12).map(|index| {
        idle(steermath::scale(steermath::from_heading(0.05 * index as f32 + 2.8), 1.00001))
    });
    let [x, y] = velocity(
        &NO_SIDESTEP,
        with(idle(ZERO), |it| (it.control, it.desired) = (Control::Direct, EAST)),
        &Vec::from_iter(behind),
    );
    assert_close([x, y], EAST);
}

#[test]
fn two_idle_agents_each_make_half_of_the_room() {
    // Half of the margin is lost. The spring's stiffness is 0.35, or twice 0.6 for an agent that
    // must do all of the work.
    let speed = |stiffness: f32| stiffness * 8.0 / 21.0;
    assert_close(velocity(&RULES, idle(ZERO), &[idle([1.125, 0.0])]), [-speed(0.35), 0.0]);
    let post = Agent::scripted([1.125, 0.0], ZERO, 0.5);
    assert_close(velocity(&RULES, idle(ZERO), &[post]), [-speed(1.2), 0.0]);
}

#[test]
fn added_velocity_takes_no_more_than_half_of_the_gap() {
    let weak = checked!(Motor::new(2.0, 1.0, 0.1));
    let knocked_back = with(idle(ZERO), |it| (it.velocity, it.motor) = ([50.0, 0.0], weak));
    let [speed, _] = velocity(&NO_SIDESTEP, knocked_back, &[idle([2.0, 0.0])]);
    assert!((0.49..0.5).contains(&(speed * DT)), "{speed}");
    // With no neighbor, the knock-back only decays at the motor's acceleration.
    assert_close(velocity(&RULES, knocked_back, &[]), [49.875, 0.0]);
}

#[test]
fn two_who_touch_stand_still_if_no_speed_could_part_them_in_time() {
    let giant = |x| with(moving([x, 0.0], [0.0, 2.0]), |it| it.radius = 1e30);
    let next = NO_SIDESTEP.step(&giant(0.0), [&giant(2e30)], &Walls::new(&[]), 1e-20);
    assert_eq!(next.velocity, ZERO);
}

#[test]
fn non_finite_data_gives_the_documented_result() {
    let (agent, stationary) = (moving(ZERO, EAST), idle([2.5, 0.0]));
    let among = |other| velocity(&RULES, agent, &[other]);
    assert_eq!(among(with(stationary, |it| it.velocity = LOST)), among(stationary));
    assert_eq!(among(with(stationary, |it| it.desired = [INF, 0.0])), among(stationary));
    for radius in [f32::NAN, -1.0] {
        let sized = |radius| with(stationary, |it| it.radius = radius);
        assert_eq!(among(sized(radius)), among(sized(0.0)));
    }
    for ghost in [with(agent, |it| it.position = LOST), with(agent, |it| it.radius = INF)] {
        assert_eq!((among(ghost), velocity(&RULES, ghost, &[stationary])), (EAST, ZERO));
    }
    assert_eq!(velocity(&RULES, with(agent, |it| it.desired = LOST), &[]), ZERO);
}

#[test]
fn nothing_moves_in_an_invalid_time_step() {
    let start = [moving(ZERO, EAST), Agent::scripted([1.0, 0.0], EAST, 0.5)];
    for dt in [0.0, -1.0, f32::NAN, INF] {
        let (mut agents, walls) = (start, Walls::new(&[]));
        batch::traffic(&RULES, &mut agents, &walls, dt, &mut [0; Traffic::storage_needed(2)])
            .unwrap();
        assert_eq!(agents, start);
        assert_eq!(RULES.step(&start[0], &start, &walls, dt), start[0]);
    }
}

#[test]
fn a_scripted_body_slides_along_walls_and_through_agents() {
    let level = [Wall::line([-9.0, 1.0], [9.0, 1.0])];
    let player = with(Agent::scripted(ZERO, [8.0, 8.0], 0.5), |it| it.desired = [-9.0, 0.0]);
    let (walls, others) = (Walls::new(&level), [idle([1.1, 0.0])]);
    let next = RULES.step(&player, &others, &walls, DT);
    assert_eq!((next.position, next.velocity), walls.step(ZERO, [8.0, 8.0], 0.5, DT));
}

#[test]
fn a_ground_agent_keeps_falling_and_is_a_column_to_a_flying_agent() {
    let mut ground_agent = Agent::new([0.0, 9.0, 0.0], 0.5, INSTANT.on_ground(Axis::Y));
    (ground_agent.velocity, ground_agent.desired) = ([0.0, -8.0, 0.0], [0.0, 5.0, 0.0]);
    let (flying_agent, walls) = (Agent::new([1.125, -70.0, 0.0], 0.5, INSTANT), Walls::new(&[]));
    let (next, speed) = (RULES.step(&ground_agent, [&flying_agent], &walls, DT), 2.0 / 15.0);
    assert_close(next.position, [-speed * DT, 8.0, 0.0]);
    assert_close(next.velocity, [-speed, -8.0, 0.0]);
    assert_close(
        RULES.step(&flying_agent, [&ground_agent], &walls, DT).velocity,
        [speed, 0.0, 0.0],
    );
}

#[test]
fn a_fast_flying_agent_between_two_ground_agents_stops_short_only_inside_the_skin() {
    // It needs about 200 to stop, so the skin is 0.0008.
    let motor = checked!(Motor::new(20.0, 1.0, 0.1));
    let mut flying_agent = Agent::new([0.0; 3], 0.5, motor);
    (flying_agent.velocity, flying_agent.desired) = ([0.0, 19.9, 0.01], [0.0, 19.9, 0.01]);
    let speed_between = |gap: f32| {
        let columns = [-1.0, 1.0]
            .map(|side| Agent::new([side * (1.0 + gap), 0.0, 0.0], 0.5, motor.on_ground(Axis::Y)));
        RULES.step(&flying_agent, &columns, &Walls::new(&[]), DT).velocity[1]
    };
    assert!(speed_between(0.0002) >= 19.9 - 1.001 * DT);
    assert_eq!(speed_between(0.00005), 0.0);
}

#[test]
fn it_takes_the_callers_vectors() {
    let mut agents = [0.0, 1.125].map(|x| Agent::new(glam::Vec2::new(x, 0.0), 0.5, INSTANT));
    batch::traffic(&RULES, &mut agents, &Walls::new(&[]), DT, &mut [0; Traffic::storage_needed(2)])
        .unwrap();
    assert_close(agents.map(|agent| agent.velocity.x), [-2.0 / 15.0, 2.0 / 15.0]);
}
