//! Knock-backs that travel through crowds, and bodies with no acceleration.

use core::array::from_fn;

use glam::DVec3;
use scenes::Point;
use scenes::random::Random;
use steermath::traffic::{Agent, Control, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Axis, Motor, Vector, batch, direction, distance, length, offset, scale};

use super::run::Run;
use super::scene::Task::{Block, HeadFor, Idle};
use super::scene::{MOTOR, Scene, View};
use crate::support::contact::{assert_no_contact, wide_gap};
use crate::support::oracle::wide;
use crate::support::sweep;

/// Returns how far each agent has moved by the time that all have stopped, at 30, 60 and 120 Hz.
fn throws(start: &[Agent<Point>]) -> [Vec<f32>; 3] {
    [30.0, 60.0, 120.0].map(|rate| {
        let mut run = Run::new(start.iter().copied());
        (run.undisturbed, run.dt) = (false, 1.0 / rate);
        run.steps_in(4.0).for_each(|_| run.step());
        assert!(run.agents.iter().all(|it| !it.is_knocked_back() && length(it.velocity) < 0.2));
        run.agents.iter().zip(start).map(|(end, it)| distance(end.position, it.position)).collect()
    })
}

fn mean(numbers: &[f32]) -> f32 {
    numbers.iter().sum::<f32>() / numbers.len() as f32
}

#[track_caller]
fn assert_all_near(throws: [f32; 3], expected: f32, tolerance: f32) {
    println!("{throws:.2?}");
    assert!(throws.iter().all(|it| (it / expected - 1.0).abs() < tolerance), "{throws:?}");
}

/// Returns agents in a row with this gap, of which the first is knocked toward the others.
fn row(count: u8, gap: f32, speed: f32) -> Vec<Agent<Point>> {
    let at = |index| Agent::new([f32::from(index) * (1.0 + gap), 0.0], 0.5, MOTOR);
    let mut agents = Vec::from_iter((0..count).map(at));
    agents[0].knock_back([speed, 0.0]);
    agents
}

/// Returns how far a lone agent slides from this speed.
fn slide(speed: f32) -> f32 {
    speed * speed / (2.0 * MOTOR.max_acceleration())
}

#[test]
fn a_lone_agent_slides_its_stopping_distance() {
    assert_all_near(throws(&row(1, 0.0, 10.0)).map(|it| it[0]), slide(10.0), 0.03);
}

#[test]
fn two_agents_slide_on_together_at_every_rate() {
    for (mass, radius, speed) in
        [(1.0, 0.5, 10.0), (8.0, 0.5, 10.0), (1.0, 0.5, 20.0), (1.0, 0.1, 20.0)]
    {
        let mut start = row(2, 0.2, speed);
        (start[0].mass, start[0].radius) = (mass, radius);
        let shared_speed = speed * mass / (mass + 1.0);
        assert_all_near(throws(&start).map(|it| it[1]), slide(shared_speed), 0.11);
    }
}

#[test]
fn a_knock_back_reaches_the_end_of_a_row() {
    assert_all_near(throws(&row(4, 0.25, 15.0)).map(|it| it[3]), 1.03, 0.05);
}

#[test]
fn a_blast_in_a_crowd_throws_as_far_at_every_rate_and_dies_out() {
    let mut random = Random::new(1);
    let mut start = Vec::from_iter((0..400).map(|index| {
        let cell = [index / 20, index % 20].map(|it| it as f32 - 9.5);
        Agent::new(cell.map(|it| 1.25 * it + random.between(-0.02, 0.02)), 0.5, MOTOR)
    }));
    start.sort_by(|a, b| length(a.position).total_cmp(&length(b.position)));
    start[..32].iter_mut().for_each(|it| it.knock_back(scale(direction(it.position), 15.0)));
    let throws = throws(&start);
    assert_all_near(throws.each_ref().map(|it| mean(&it[..32])), 2.6, 0.1);
    assert_all_near(throws.each_ref().map(|it| mean(&it[32..128])), 1.0, 0.1);
}

#[test]
fn a_wall_absorbs_a_knock_back_through_a_row() {
    for view in View::all() {
        let mut scene = Scene::new(view);
        scene.wall_pair(&[[-9.0, 0.6], [4.5, 0.6], [4.5, 0.0]]);
        (0..4_u8).for_each(|index| scene.add([1.25 * f32::from(index), 0.0], Idle));
        let [first, second, ..] = &mut scene.run.agents[..] else { unreachable!() };
        first.knock_back(scale(offset(first.position, second.position), 40.0));
        scene.run.undisturbed = false;
        scene.run_until(2.5, |scene| !scene.run.agents.iter().any(Agent::is_knocked_back));
        // The row has closed up. Nobody bounces, and it opens only until the margins are back.
        assert!(scene.position(0)[0] > 0.8, "{view:?}: {:?}", scene.position(0));
        scene.assert_rest(8.0);
        assert!((0.3..0.6).contains(&scene.position(0)[0]), "{view:?}: {:?}", scene.position(0));
    }
}

#[test]
fn a_heavy_agent_soon_stops_behind_a_row_that_a_wall_or_a_turret_holds() {
    let puck = Motor::new(2.0, 0.0, 0.0).unwrap();
    for (rate, motor, has_turret) in
        [(30.0, MOTOR, false), (120.0, MOTOR, true), (30.0, puck, true), (60.0, puck, false)]
    {
        let mut scene = Scene::new(View { rate, ..View::PLAIN });
        let end = if has_turret { 20.0 } else { 4.4 };
        scene.wall_pair(&[[-9.0, 0.55], [end, 0.55], [end, 0.0]]);
        (0..4_u8).for_each(|index| scene.add([1.25 * f32::from(index), 0.0], Idle));
        if has_turret {
            scene.add([5.0, 0.0], Block);
            scene.run.agents[4].mass = f32::INFINITY;
        }
        let heavy = &mut scene.run.agents[0];
        (heavy.mass, heavy.motor, scene.run.undisturbed) = (100.0, motor, false);
        heavy.knock_back([15.0, 0.0]);
        scene.run_until(1.5, |scene| !scene.run.agents.iter().any(Agent::is_knocked_back));
    }
}

#[test]
fn a_kinematic_agent_carries_a_puck_ahead_of_it() {
    let puck = Agent::new([3.0, 0.0], 0.5, Motor::new(2.0, 0.0, 0.0).unwrap());
    let mut run = Run::new([Agent::scripted([0.0; 2], [2.0, 0.0], 0.5), puck]);
    run.undisturbed = false;
    run.steps_in(5.0).for_each(|_| run.step());
    let [bat, puck] = [run.agents[0], run.agents[1]];
    assert!(
        puck.position[0] > bat.position[0] + 0.9 && distance(puck.velocity, bat.velocity) < 0.01
    );
}

/// Returns the change of momentum and the gain of energy, as fractions, when tightly packed pucks of
/// this radius rush at a light one of radius 0.5.
fn implode(radius: f32, is_one_sided: bool) -> [f64; 2] {
    let motor = Motor::new(2.0, 0.0, 0.0).unwrap();
    let mut agents = vec![Agent::new([0.0; 2], 0.5, motor)];
    (agents[0].mass, agents[0].velocity) = (0.1, [-12.0, 0.0]);
    for index in 0..625 {
        let [column, row] = [index / 25, index % 25].map(|it| 2.02 * radius * (it as f32 - 12.0));
        let mut agent = Agent::new([column + 0.5 * row, 0.866 * row], radius, motor);
        agent.velocity = scale(direction(agent.position), -30.0);
        if length(agent.position) > 0.5 + radius && !(is_one_sided && agent.position[0] > 0.0) {
            agents.push(agent);
        }
    }
    let mut run = Run::new(agents);
    run.undisturbed = false;
    let totals = |run: &Run<2>| {
        let each = run.agents.iter().map(|it| (f64::from(it.mass), wide(it.velocity)));
        each.fold((DVec3::ZERO, 0.0), |sum, (mass, v)| (sum.0 + mass * v, sum.1 + mass * v.dot(v)))
    };
    let (before, (), after) = (totals(&run), run.step(), totals(&run));
    // The total could hide a gain. The closing speed is 42, so a hard bounce would give about 70.
    assert!(length(run.agents[0].velocity) < 100.0, "it shot away: {:?}", run.agents[0]);
    [before.0.distance(after.0) / (30.0 * run.agents.len() as f64), after.1 / before.1 - 1.0]
}

#[test]
fn an_implosion_conserves_momentum_and_even_a_swarm_adds_no_energy() {
    for is_one_sided in [false, true] {
        for radius in [0.5, 0.25] {
            let [momentum, energy] = implode(radius, is_one_sided);
            assert!(momentum < 1e-6 && energy < 0.0, "{momentum}, {energy}");
        }
        assert!(implode(0.03, is_one_sided)[1] < 0.0);
    }
}

#[test]
fn a_group_that_is_blown_apart_gathers_and_rests_again() {
    let mut scene = Scene::new(View::PLAIN);
    scene.add_block(3.0, [6, 6], HeadFor([0.0; 2]));
    scene.assert_rest(30.0);
    scene.run.undisturbed = false;
    scene.run.agents.iter_mut().for_each(|it| it.knock_back(scale(direction(it.position), 15.0)));
    scene.run_for(2.0);
    assert!(scene.spread([0.0; 2]) > 12.0 && !scene.run.agents.iter().any(Agent::has_arrived));
    scene.assert_rest(40.0);
    assert!(scene.spread([0.0; 2]) < 5.5);
}

#[test]
fn an_agent_with_no_acceleration_stays_solid() {
    for (mass, is_moved) in [(1.0, true), (f32::INFINITY, false)] {
        let mut puck = Agent::new([0.0; 2], 0.5, Motor::new(2.0, 0.0, 0.1).unwrap());
        let mut turret = Agent::new([3.0, 0.0], 0.5, MOTOR.with_max_speed(0.0));
        (puck.velocity, turret.mass) = ([2.0, 0.0], mass);
        let mut run = Run::new([puck, turret]);
        run.undisturbed = false;
        run.steps_in(8.0).for_each(|_| run.step());
        let [puck, turret] = [run.agents[0], run.agents[1]];
        assert!((1.0..1.01).contains(&(turret.position[0] - puck.position[0])), "{puck:?}");
        assert!(length(puck.velocity) < 0.001 && (turret.position[0] > 3.0) == is_moved);
    }
}

/// The robot stays just over its limit until it slows, as a speed sensor with an error reports.
#[test]
fn a_robot_that_measures_too_much_speed_keeps_its_stopping_distance() {
    let motor = Motor::new(2.0, 0.5, 0.1).unwrap();
    let mut run = Run::new([0.0, 12.0].map(|x| Agent::new([x, 0.0], 0.5, motor)));
    (run.agents[0].desired, run.agents[1].motor) = ([2.0, 0.0], motor.with_max_speed(0.0));
    run.walls = [-0.6, 0.6].map(|y| Wall::line([-9.0, y], [20.0, y])).into();
    run.agents[0].velocity = [2.0, 0.0];
    for _ in run.steps_in(20.0) {
        if run.agents[0].position[0] < 5.0 {
            run.agents[0].velocity = [2.1, 0.0];
        }
        run.step();
        assert!(!run.agents.iter().any(Agent::is_knocked_back));
    }
    assert!(run.agents[0].position[0] > 10.5 && run.agents[1].position == [12.0, 0.0]);
}

/// The half width of the square room of [`random_run`]. In 3D it has no floor and no ceiling.
const ROOM: f32 = 6.0;

fn random_agent<const N: usize>(random: &mut Random, up: Option<Axis>) -> Agent<[f32; N]>
where
    [f32; N]: Vector<N>,
{
    let speed = [0.0, 0.5, 2.0, 2.0, 8.0, f32::INFINITY][random.below(6)];
    let acceleration = [0.0, 0.5, 8.0, 8.0, 60.0, f32::INFINITY][random.below(6)];
    let motor = Motor::new(speed, acceleration, random.between(-0.1, 0.3).max(0.0)).unwrap();
    let motor = up.filter(|_| random.below(4) > 0).map_or(motor, |up| motor.on_ground(up));
    let radius = random.between(0.1, 1.0);
    let position =
        from_fn(|axis| random.between(-1.0, 1.0) * if axis < 2 { ROOM - 1.01 } else { 1.5 });
    let mut agent = Agent::new(position, radius, motor);
    agent.mass = 100_f32.powf(random.between(-1.0, 1.0));
    agent.control = if random.below(6) == 0 { Control::Direct } else { Control::Steered };
    agent
}

/// Sets off blasts among random agents, and checks every step for contact and escape. Returns whether
/// a knock-back was passed on.
fn random_run<const N: usize>(seed: u64) -> bool
where
    [f32; N]: Vector<N>,
{
    let mut random = Random::new(seed);
    let up = (N == 3 && random.below(2) == 0).then_some(Axis::Z);
    let mut agents: Vec<Agent<[f32; N]>> = Vec::new();
    for _ in 0..60 {
        let agent = random_agent(&mut random, up);
        if agents.iter().all(|other| wide_gap(&agent, other) > 0.001) {
            agents.push(agent);
        }
    }
    let corner = |index: usize| {
        from_fn(|axis| {
            [[-ROOM, -ROOM, ROOM, ROOM], [-ROOM, ROOM, ROOM, -ROOM], [0.0; 4]][axis][index % 4]
        })
    };
    let level = [0, 1, 2, 3].map(|index| Wall::line(corner(index), corner(index + 1)));
    let (walls, traffic) = (Walls::new(&level).upright(Axis::Z), Traffic::for_radius(0.5).unwrap());
    let mut storage = vec![0; Traffic::storage_needed(agents.len())];
    let (longest_frame, mut is_passed_on) = ([0.02, 0.1, 0.5][random.below(3)], false);
    for frame in 0..60 {
        let (dt, center) = (random.between(0.004, longest_frame), random.point(-4.0, 4.0));
        let strength = 300_f32.powf(random.between(0.3, 1.1)).min(300.0);
        for agent in &mut agents {
            agent.head_for([0.0; N], &walls, dt);
            if frame % 12 == 3 && distance(center, agent.position) < 4.0 {
                agent.knock_back(scale(direction(offset(center, agent.position)), strength));
            }
        }
        let before = agents.clone();
        if seed.is_multiple_of(4) {
            agents = before.iter().map(|agent| traffic.step(agent, &before, &walls, dt)).collect();
        } else {
            batch::traffic(&traffic, &mut agents, &walls, dt, &mut storage).unwrap();
        }
        assert_no_contact(&before, &agents);
        for (before, after) in before.iter().zip(&agents) {
            let extent =
                |axis: usize| f64::from(after.position[axis].abs()) + f64::from(after.radius);
            assert!(extent(0).max(extent(1)) <= ROOM.into(), "seed {seed}: {after:?} escaped");
            is_passed_on |= after.is_knocked_back() && !before.is_knocked_back();
        }
    }
    is_passed_on
}

#[test]
fn random_blasts_cause_no_contact_and_no_escape() {
    let runs = sweep(100, 2000);
    let passed_on =
        [random_run::<2>, random_run::<3>].map(|run| (0..runs).filter(|&seed| run(seed)).count());
    println!("of {runs} runs each in 2D and 3D, a knock-back was passed on in {passed_on:?}");
    assert!(passed_on.iter().all(|&count| count as u64 > runs * 9 / 10));
}
