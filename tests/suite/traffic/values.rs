//! Single steps of traffic, worked by hand.

use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Axis, Motor, batch, checked};

use crate::support::assert_blames;
use crate::support::{EAST, LOST, ZERO, assert_close};

type Walker = Agent<[f32; 2]>;

const INF: f32 = f32::INFINITY;
const RULES: Traffic = checked!(Traffic::new(0.25, 3.0));
const NO_SIDESTEP: Traffic = checked!(Traffic::new(0.25, 0.0));
/// It takes any velocity at once, so an answer shows what the manners asked for.
const INSTANT: Motor = checked!(Motor::new(2.0, INF, 0.0));
const DT: f32 = 0.125;

fn idler(position: [f32; 2]) -> Walker {
    Agent::new(position, 0.5, INSTANT)
}

fn moving(position: [f32; 2], velocity: [f32; 2]) -> Walker {
    let mut agent = idler(position);
    (agent.velocity, agent.desired) = (velocity, velocity);
    agent
}

fn with(mut agent: Walker, change: impl FnOnce(&mut Walker)) -> Walker {
    change(&mut agent);
    agent
}

/// The next velocity of `agent`, which a batch must agree with.
#[track_caller]
fn velocity(rules: &Traffic, agent: Walker, others: &[Walker]) -> [f32; 2] {
    let (mut all, walls) = ([&[agent], others].concat(), Walls::new(&[]));
    let mut storage = vec![0; Traffic::storage_needed(all.len())];
    batch::traffic(rules, &mut all, &walls, DT, &mut storage).unwrap();
    let (_, velocity) = rules.step(&agent, others, &walls, DT);
    assert_close(all[0].velocity, velocity);
    velocity
}

#[test]
fn bad_rules_name_the_argument() {
    for bad in [-1.0, f32::NAN, INF] {
        assert_blames(Traffic::new(bad, 3.0), "margin");
        assert_blames(Traffic::new(0.2, bad), "look_ahead");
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
        assert!(Traffic::storage_needed(count) <= 31 * count + 138);
    }
    assert_eq!(Traffic::storage_needed(usize::MAX), usize::MAX);
}

#[test]
fn a_walker_turns_right_for_one_who_comes_head_on() {
    // They close at 2, dead centre, with half of the look-ahead left: a turn of 2 × ½.
    let (walker, other) = (moving(ZERO, EAST), moving([2.5, 0.0], [-1.0, 0.0]));
    assert_close(velocity(&RULES, walker, &[other]), [1.0, -1.0]);
    assert_close(velocity(&RULES, other, &[walker]), [-1.0, 1.0]);
    assert_eq!(velocity(&NO_SIDESTEP, walker, &[other]), EAST);
    assert_eq!(velocity(&RULES, walker, &[moving([4.0, 0.0], [-1.0, 0.0])]), EAST);
    assert_eq!(velocity(&RULES, walker, &[moving([2.5, 0.0], [2.0, 0.0])]), EAST);
}

#[test]
fn a_flyer_turns_away_from_the_side_that_the_other_is_on() {
    let mut flyer = Agent::new([0.0; 3], 0.5, INSTANT);
    (flyer.velocity, flyer.desired) = ([1.0, 0.0, 0.0], [1.0, 0.0, 0.0]);
    for [y, z] in [[0.6, 0.6], [-0.6, -0.6]] {
        let other = Agent::new([2.0, y, z], 0.5, INSTANT);
        let (_, [_, across, up]) = RULES.step(&flyer, [&other], &Walls::new(&[]), DT);
        assert!(across * y + up * z < -0.05, "{across} {up}");
    }
}

#[test]
fn the_turn_is_doubled_for_a_fixed_body_and_fades_when_held_up() {
    let (walker, ahead) = (moving(ZERO, EAST), [2.5, 0.0]);
    assert_close(velocity(&RULES, walker, &[idler(ahead)]), [1.0, -0.5]);
    assert_close(velocity(&RULES, walker, &[Agent::scripted(ahead, ZERO, 0.5)]), [1.0, -1.0]);
    let held_up = with(walker, |it| it.velocity = [0.125, 0.0]);
    assert_close(velocity(&RULES, held_up, &[idler(ahead)]), [1.0, -0.25]);
}

#[test]
fn a_party_does_not_go_round_its_own() {
    let join = |agent| with(agent, |it| it.party = 7);
    let (walker, ahead) = (join(moving(ZERO, EAST)), [2.5, 0.0]);
    assert_eq!(velocity(&RULES, walker, &[join(idler(ahead))]), EAST);
    assert_eq!(velocity(&RULES, walker, &[join(Agent::scripted(ahead, ZERO, 0.5))]), EAST);
    // But it makes way for a leader who comes at it, and goes round a mate who cannot move.
    let leader = join(Agent::scripted(ahead, [-0.5, 0.0], 0.5));
    assert_close(velocity(&RULES, walker, &[leader]), [1.0, -0.5]);
    let rooted = with(join(idler(ahead)), |it| it.motor = INSTANT.with_max_speed(0.0));
    assert_close(velocity(&RULES, walker, &[rooted]), [1.0, -1.0]);
}

#[test]
fn who_is_behind_slows_to_follow() {
    // It closes the 0.125 beyond the margin at a rate of pace / (2 margin) = 4.
    let (behind, ahead) = (moving(ZERO, [2.0, 0.0]), moving([1.375, 0.0], [0.5, 0.0]));
    assert_close(velocity(&NO_SIDESTEP, behind, &[ahead]), EAST);
    assert_eq!(velocity(&NO_SIDESTEP, ahead, &[behind]), [0.5, 0.0]);
}

#[test]
fn who_has_the_right_of_way_creeps_into_the_margin() {
    let wishing = |position, desired| with(idler(position), |it| it.desired = desired);
    let (eastward, westward) = (wishing(ZERO, EAST), wishing([1.25, 0.0], [-1.0, 0.0]));
    // Against an idler it has all of it, and creeps at a quarter of its pace.
    assert_close(velocity(&NO_SIDESTEP, eastward, &[idler([1.25, 0.0])]), [0.5, 0.0]);
    // Head on, the tie is broken nine to one.
    assert_close(velocity(&NO_SIDESTEP, eastward, &[westward]), [0.4, 0.0]);
    assert_close(velocity(&NO_SIDESTEP, westward, &[eastward]), ZERO);
}

#[test]
fn a_walker_slides_along_a_wall_and_keeps_room_to_stop() {
    let near = |[x, y]: [f32; 2], [a, b]: [f32; 2]| assert!((x - a).hypot(y - b) < 1e-3, "{x} {y}");
    let level =
        [Wall::line([-9.0, 0.625], [9.0, 0.625]), Wall::line([0.5625, -9.0], [0.5625, 9.0])];
    let step = |agent, walls| RULES.step(&agent, [], &Walls::new(walls), DT).1;
    let walker = moving(ZERO, [1.0, 1.5]);
    near(step(walker, &level[..1]), [1.0, 1.0]);
    near(step(walker, &level), [0.5, 1.0]);
    // From a speed of 2, this step and the stop after it take as long as two steps at full speed.
    let heavy = with(moving(ZERO, [1.0, 0.5]), |it| {
        (it.motor, it.desired) = (checked!(Motor::new(2.0, 8.0, 0.0)), [1.0, 1.25]);
    });
    near(step(heavy, &level[..1]), [1.0, 0.5]);
}

#[test]
fn an_agent_goes_no_deeper_into_a_scripted_body() {
    let weak = checked!(Motor::new(6.0, 1.0, 0.1));
    let flung = with(idler([-0.9, 0.0]), |it| (it.velocity, it.motor) = ([6.0, 0.0], weak));
    assert_eq!(velocity(&RULES, flung, &[Agent::scripted(ZERO, ZERO, 0.5)]), ZERO);
}

#[test]
fn two_idlers_share_the_making_of_room() {
    // Half of the margin is gone, each owes half of that, and the pace is 2.
    assert_close(velocity(&RULES, idler(ZERO), &[idler([1.125, 0.0])]), [-0.5, 0.0]);
    let post = Agent::scripted([1.125, 0.0], ZERO, 0.5);
    assert_close(velocity(&RULES, idler(ZERO), &[post]), [-1.0, 0.0]);
}

#[test]
fn a_knock_back_takes_no_more_than_half_of_the_gap() {
    let weak = checked!(Motor::new(2.0, 1.0, 0.1));
    let flung = with(idler(ZERO), |it| (it.velocity, it.motor) = ([50.0, 0.0], weak));
    let [speed, _] = velocity(&NO_SIDESTEP, flung, &[idler([2.0, 0.0])]);
    assert!((0.49..0.5).contains(&(speed * DT)), "{speed}");
    // With nobody there it only fades.
    assert_close(velocity(&RULES, flung, &[]), [49.875, 0.0]);
}

#[test]
fn two_who_touch_stand_still_if_no_speed_could_part_them_in_time() {
    let giant = |x| with(moving([x, 0.0], [0.0, 2.0]), |it| it.radius = 1e30);
    let (_, velocity) = NO_SIDESTEP.step(&giant(0.0), [&giant(2e30)], &Walls::new(&[]), 1e-20);
    assert_eq!(velocity, ZERO);
}

#[test]
fn bad_data_gives_the_documented_result() {
    let (walker, stander) = (moving(ZERO, EAST), idler([2.5, 0.0]));
    let among = |other| velocity(&RULES, walker, &[other]);
    assert_eq!(among(with(stander, |it| it.velocity = LOST)), among(stander));
    assert_eq!(among(with(stander, |it| it.desired = [INF, 0.0])), among(stander));
    for radius in [f32::NAN, -1.0] {
        let sized = |radius| with(stander, |it| it.radius = radius);
        assert_eq!(among(sized(radius)), among(sized(0.0)));
    }
    for ghost in [with(walker, |it| it.position = LOST), with(walker, |it| it.radius = INF)] {
        assert_eq!((among(ghost), velocity(&RULES, ghost, &[stander])), (EAST, ZERO));
    }
    assert_eq!(velocity(&RULES, with(walker, |it| it.desired = LOST), &[]), ZERO);
}

#[test]
fn nothing_moves_in_a_bad_time_step() {
    let start = [moving(ZERO, EAST), Agent::scripted([1.0, 0.0], EAST, 0.5)];
    for dt in [0.0, -1.0, f32::NAN, INF] {
        let (mut agents, walls) = (start, Walls::new(&[]));
        batch::traffic(&RULES, &mut agents, &walls, dt, &mut [0; 200]).unwrap();
        assert_eq!(agents, start);
        assert_eq!(RULES.step(&start[0], &start, &walls, dt), (ZERO, EAST));
    }
}

#[test]
fn a_scripted_body_slides_along_walls_and_through_agents() {
    let level = [Wall::line([-9.0, 1.0], [9.0, 1.0])];
    let player = with(Agent::scripted(ZERO, [8.0, 8.0], 0.5), |it| it.desired = [-9.0, 0.0]);
    let (walls, others) = (Walls::new(&level), [idler([1.1, 0.0])]);
    assert_eq!(RULES.step(&player, &others, &walls, DT), walls.step(ZERO, [8.0, 8.0], 0.5, DT));
}

#[test]
fn a_walker_keeps_its_fall_and_is_a_column_to_a_flyer() {
    let mut walker = Agent::new([0.0, 9.0, 0.0], 0.5, INSTANT.on_ground(Axis::Y));
    (walker.velocity, walker.desired) = ([0.0, -8.0, 0.0], [0.0, 5.0, 0.0]);
    let (flyer, walls) = (Agent::new([1.125, -70.0, 0.0], 0.5, INSTANT), Walls::new(&[]));
    let (position, velocity) = RULES.step(&walker, [&flyer], &walls, DT);
    assert_eq!((position, velocity), ([-0.0625, 8.0, 0.0], [-0.5, -8.0, 0.0]));
    assert_eq!(RULES.step(&flyer, [&walker], &walls, DT).1, [0.5, 0.0, 0.0]);
}

#[test]
fn it_takes_the_callers_vectors() {
    let mut agents = [0.0, 1.125].map(|x| Agent::new(glam::Vec2::new(x, 0.0), 0.5, INSTANT));
    batch::traffic(&RULES, &mut agents, &Walls::new(&[]), DT, &mut [0; 200]).unwrap();
    assert_eq!(agents.map(|agent| agent.velocity.x), [-0.5, 0.5]);
}
