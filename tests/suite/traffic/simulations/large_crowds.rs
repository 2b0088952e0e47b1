//! What a batch step does to stay fast: it searches a tree, skips agents at rest, holds back a pile,
//! and solves ground agents in 2D. None of that may change what the crowd does.

use scenes::Point;
use scenes::crossings::{DT, TRAFFIC, horde, least_gap};
use scenes::random::Random;
use steermath::traffic::Agent;
use steermath::walls::{Wall, Walls};
use steermath::{Axis, Motor, distance, length, scale};

use super::run::Run;
use super::scene::{MOTOR, Scene, Task, View};
use crate::support::oracle::bits;

/// Returns a crowd that goes one way, with giants beside it, cars through it and a distant agent.
fn mixed_crowd() -> Run<2> {
    let (mut run, mut random) = (Run::new(horde([30, 25])), Random::new(1));
    for (index, agent) in run.agents.iter_mut().enumerate() {
        (agent.motor, agent.desired) = (MOTOR, [1.5, random.between(-0.5, 0.5)]);
        agent.mass = if index % 50 == 0 { 4.0 } else { 1.0 };
        agent.goal = (index < 200).then_some([500.0, 0.0]);
    }
    for lane in 0..6 {
        let y = 7.0 * lane as f32 - 18.0;
        run.agents.push(Agent::new([31.0, 2.0 * y], 6.0, MOTOR));
        let mut car = Agent::new([-100.0, y], 1.0, Motor::new(30.0, 5.0, 0.1).unwrap());
        (car.velocity, car.desired) = ([25.0, 0.0], [30.0, 0.0]);
        run.agents.push(car);
    }
    run.agents.push(Agent::new([3e6, -7e5], 0.5, MOTOR));
    run.agents.push(Agent::scripted([0.0, -22.0], [0.0, 1.0], 0.5));
    run.walls = vec![Wall::line([-9.0, 19.0], [9.0, 19.0]), Wall::circle([23.0, 3.0], 0.3)];
    run.undisturbed = false;
    run
}

#[test]
fn a_batch_finds_every_neighbor_that_single_steps_find() {
    let mut run = mixed_crowd();
    for _ in 0..8 {
        (0..14).for_each(|_| run.step());
        let before = run.agents.clone();
        run.step();
        for (old, new) in before.iter().zip(&run.agents) {
            let expected = TRAFFIC.step(old, &before, &Walls::new(&run.walls), DT).velocity;
            assert!(distance(new.velocity, expected) < 1e-3, "{expected:?} for {old:?}: {new:?}");
        }
    }
    assert!(run.agents[0].position[0] > horde([30, 25]).next().unwrap().position[0] + 1.0);
}

#[test]
fn ground_agents_in_3d_move_exactly_as_in_2d() {
    type Lift = fn(Point, f32) -> [f32; 3];
    let lifts: [(Axis, Lift); 3] = [
        (Axis::X, |[a, b], height| [height, a, b]),
        (Axis::Y, |[a, b], height| [b, height, a]),
        (Axis::Z, |[a, b], height| [a, b, height]),
    ];
    for (up, lift) in lifts {
        let mut flat = Run::new(horde([8, 6]));
        for (index, agent) in flat.agents.iter_mut().enumerate() {
            agent.desired = scale([1.0, 0.1], if index < 24 { 2.0 } else { -2.0 });
            agent.motor = MOTOR.with_max_speed(if index % 13 == 0 { 0.0 } else { 2.0 });
        }
        let mut lifted = Run::new(flat.agents.iter().map(|flat| {
            let mut agent = Agent::new(lift(flat.position, 7.0), 0.5, flat.motor.on_ground(up));
            agent.desired = lift(flat.desired, 0.0);
            agent
        }));
        for _ in 0..150 {
            let before = lifted.agents.clone();
            flat.step();
            lifted.step();
            for ((flat, old), new) in flat.agents.iter().zip(&before).zip(&lifted.agents) {
                assert_eq!(bits(new.position), bits(lift(flat.position, 7.0)), "{up:?}");
                let single = TRAFFIC.step(old, &before, &Walls::new(&[]), DT);
                assert!(distance(single.velocity, new.velocity) < 1e-3, "{up:?}: {old:?}");
            }
        }
    }
}

#[test]
fn a_fast_car_passes_a_row_of_parked_ones_without_braking() {
    let mut car = Agent::new([-50.0, 0.0], 1.0, Motor::new(30.0, 5.0, 0.1).unwrap());
    (car.velocity, car.desired) = ([30.0, 0.0], [30.0, 0.0]);
    let parked = (0..60).map(|index| Agent::new([3.0 * index as f32, 5.5], 1.0, MOTOR));
    let mut run = Run::new([car].into_iter().chain(parked));
    for _ in run.steps_in(8.0) {
        run.step();
        assert_eq!(run.agents[0].velocity, [30.0, 0.0]);
    }
}

/// Returns 49 agents that have been at rest around the origin for several seconds.
fn resting_cluster() -> Scene {
    let mut scene = Scene::new(View::PLAIN);
    scene.add_block(-8.0, [7, 7], Task::HeadFor([0.0; 2]));
    scene.assert_rest(45.0);
    scene.run_for(20.0);
    assert!(scene.run.agents.iter().all(|agent| agent.velocity == [0.0; 2]));
    scene
}

/// Returns the index of the agent that is farthest along x.
fn outermost(scene: &Scene) -> usize {
    let x = |index: &usize| scene.position(*index)[0];
    (0..scene.tasks.len()).max_by(|a, b| x(a).total_cmp(&x(b))).unwrap()
}

#[test]
fn an_agent_at_rest_reacts_in_the_very_next_step() {
    let changes: [fn(&mut Scene, usize); 5] = [
        |scene, index| scene.tasks[index] = Task::HeadFor([30.0, 0.0]),
        |scene, index| scene.run.agents[index].knock_back([3.0, 0.0]),
        |scene, index| scene.run.agents[index].radius = 0.6,
        |scene, index| scene.run.agents[index].position[0] += 30.0,
        |scene, index| {
            let [x, y] = scene.position(index);
            scene.add([x + 0.5, y + 0.2], Task::Idle);
        },
    ];
    let resting = resting_cluster();
    for (number, change) in changes.into_iter().enumerate() {
        let mut scene = Scene::new(View::PLAIN);
        (scene.run.agents, scene.tasks) = (resting.run.agents.clone(), resting.tasks.clone());
        let index = outermost(&scene);
        scene.run.undisturbed = false;
        change(&mut scene, index);
        scene.step();
        assert!(length(scene.run.agents[index].velocity) > 1e-3, "change {number}");
    }
}

#[test]
fn idle_agents_at_rest_make_way_as_early_as_others() {
    let mut run = Run::new(horde([12, 12]));
    run.steps_in(3.0).for_each(|_| run.step());
    run.agents.push(Agent::scripted([-13.0, 0.3], [1.0, 0.0], 0.5));
    run.undisturbed = false;
    for _ in run.steps_in(9.0) {
        let before = run.agents.clone();
        run.step();
        for (old, new) in before.iter().zip(&run.agents).take(144) {
            let expected = TRAFFIC.step(old, &before, &Walls::new(&[]), DT).velocity;
            assert!(distance(new.velocity, expected) < 1e-3, "{old:?}");
        }
    }
    let moves =
        horde([12, 12]).zip(&run.agents).map(|(old, new)| distance(old.position, new.position));
    assert!(moves.fold(0.0, f32::max) > 0.4);
}

#[test]
fn a_cluster_at_rest_closes_up_after_its_middle_is_removed() {
    let mut scene = resting_cluster();
    scene.run.agents.retain(|agent| length(agent.position) > 3.5);
    scene.tasks.truncate(scene.run.agents.len());
    scene.run_until(15.0, |scene| scene.positions().any(|position| length(position) < 1.0));
}

#[test]
fn a_very_slow_desired_velocity_is_not_taken_for_rest() {
    let mut run = Run::new([Agent::new([0.0; 2], 0.5, MOTOR)]);
    run.agents[0].desired = [1e-5, 0.0];
    run.steps_in(10.0).for_each(|_| run.step());
    assert!((run.agents[0].position[0] - 1e-4).abs() < 2e-6);
}

fn pile(count: usize, radius: f32, motor: Motor) -> Vec<Agent<Point>> {
    vec![Agent::new([0.0; 2], radius, motor); count]
}

/// Returns how many agents one step moves.
fn count_moved(run: &mut Run<2>) -> usize {
    let before = run.agents.clone();
    run.undisturbed = false;
    run.step();
    before.iter().zip(&run.agents).filter(|(old, new)| old.position != new.position).count()
}

#[test]
fn large_piles_leave_a_group_at_a_time_in_any_order() {
    let mut run = Run::new(pile(1200, 0.5, MOTOR));
    assert_eq!(count_moved(&mut run), 512);
    assert_eq!(count_moved(&mut run), 512, "the next group waits for the first");

    let mut run = Run::new(pile(1200, 0.5, MOTOR));
    for (index, agent) in run.agents.iter_mut().enumerate() {
        (agent.position[1], agent.radius) = (1.5 * (index % 2) as f32, [0.5, 0.4, 0.3][index % 3]);
    }
    assert_eq!(count_moved(&mut run), 2 * 512);
}

#[test]
fn an_agent_that_waits_in_a_pile_stays_solid() {
    // The walker already overlaps the large agents, but not the small ones.
    let mut walker = Agent::new([0.55, 0.0], 0.25, MOTOR);
    (walker.velocity, walker.desired) = ([-2.0, 0.0], [-2.0, 0.0]);
    let frozen = MOTOR.with_max_speed(0.0);
    for small in [0.25, 0.26, 0.27, 0.28] {
        let mut run =
            Run::new([pile(520, 1.0, frozen), pile(3, small, frozen), vec![walker]].concat());
        count_moved(&mut run);
        assert!(run.agents[523].position[0] > 0.25 + small);
    }
}

#[test]
fn agents_that_cannot_move_do_not_hold_up_a_pile() {
    let mut run =
        Run::new([pile(2000, 0.5, MOTOR.with_max_speed(0.0)), pile(3, 0.5, MOTOR)].concat());
    assert_eq!(count_moved(&mut run), 3);
}

#[test]
fn an_agent_that_waits_in_a_pile_keeps_its_knock_back() {
    let mut agents = pile(600, 0.5, MOTOR);
    agents.iter_mut().for_each(|agent| agent.knock_back([15.0, 0.0]));
    let mut run = Run::new(agents);
    assert_eq!(count_moved(&mut run), 512);
    assert!(run.agents.iter().all(|agent| agent.is_knocked_back() && agent.velocity[0] > 10.0));
    run.steps_in(0.5).for_each(|_| run.step());
    assert!(run.agents.iter().all(|agent| agent.position[0] > 1.0));
}

#[test]
fn a_pile_inside_an_idle_crowd_comes_apart() {
    let crowd = horde([8, 8]).map(|agent| Agent::new(scale(agent.position, 0.8), 0.5, MOTOR));
    let mut run = Run::new(crowd.filter(|agent| length(agent.position) > 1.5));
    run.agents.extend([Agent::new([0.0; 2], 0.5, MOTOR); 60]);
    run.undisturbed = false;
    run.steps_in(30.0).for_each(|_| run.step());
    assert!(least_gap(&run.agents) > 0.0);
}
