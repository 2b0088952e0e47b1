//! Overlapping spawns, scripted (kinematic) agents, very large agents and ground agents.

use scenes::Point;
use scenes::crossings::*;
use scenes::random::Random;
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Axis, Motor, chain, distance, length, seek_velocity};

use super::run::{PLAIN, Run, SLUGGISH};

#[test]
fn an_overlapping_spawn_comes_apart() {
    let mut random = Random::new(1);
    let in_a_square = Vec::from_iter((0..100).map(|_| random.point(0.0, 2.0)));
    for (starts, seconds) in
        [(vec![[3.0; 2]; 2], 1.0), (vec![[3.0; 2]; 100], 9.0), (in_a_square, 11.0)]
    {
        let mut run = Run::new(starts.iter().map(|&start: &Point| Agent::new(start, 0.5, MOTOR)));
        run.steps_in(seconds).for_each(|_| run.step());
        assert!(least_gap(&run.agents) > 0.0, "{} still overlap", starts.len());
    }
}

#[test]
fn an_overlapping_spawn_comes_out_of_a_corner() {
    for (count, start) in [(2, 0.5001), (3, 0.5001), (8, 0.6), (20, 1.5), (50, 2.0)] {
        for [x, y] in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]] {
            let mut run = Run::new(vec![Agent::new([x * start, y * start], 0.5, MOTOR); count]);
            run.walls =
                vec![Wall::line([0.0; 2], [20.0 * x, 0.0]), Wall::line([0.0; 2], [0.0, 20.0 * y])];
            run.steps_in(2.0 + count as f32).for_each(|_| run.step());
            assert!(least_gap(&run.agents) > 0.0, "{count} still overlap by the corner {x}, {y}");
        }
    }
}

/// Sends a body through agents that hold their positions, 2 apart. Returns its least gap to any of
/// them, and the run.
fn walk_through(body: Agent<Point>, desired: Point, motor: Motor, seconds: f32) -> (f32, Run<2>) {
    let starts = Vec::from_iter(GATHER.roles().map(|(agent, _)| agent.position));
    let mut run = Run::new(starts.iter().map(|&start| Agent::new(start, 0.5, motor)).chain([body]));
    (run.undisturbed, run.agents[100].desired) = (false, desired);
    let mut least = f32::INFINITY;
    for _ in run.steps_in(seconds) {
        for (agent, &start) in run.agents.iter_mut().zip(&starts) {
            agent.desired = Errand::Reach(start).desired_velocity(agent.position);
        }
        run.step();
        let gap =
            |it: &Agent<_>| distance(it.position, run.agents[100].position) - body.radius - 0.5;
        least = run.agents[..100].iter().map(gap).fold(least, f32::min);
    }
    (least, run)
}

#[test]
fn a_crowd_parts_for_a_scripted_body_and_closes_again() {
    for lane in [0.0, 0.7, 1.0] {
        let player = Agent::scripted([-15.0, lane], [1.0, 0.0], 0.5);
        let (gap, run) = walk_through(player, [0.0; 2], MOTOR, 40.0);
        assert!(gap > 0.0, "it overlaps by {gap} in lane {lane}");
        let mut starts = GATHER.roles().zip(&run.agents);
        assert!(starts.all(|((start, _), agent)| distance(start.position, agent.position) < 0.01));
    }
}

#[test]
fn a_crowd_keeps_apart_when_a_scripted_body_plows_through_it() {
    let (truck, weak) =
        (Agent::scripted([-30.0, 0.3], [12.0, 0.0], 3.0), Motor::new(2.0, 4.0, 0.1));
    let (gap, run) = walk_through(truck, [0.0; 2], weak.unwrap(), 5.0);
    assert!(gap < 0.0 && run.agents[100].position[0] > 29.0);
}

#[test]
fn a_giant_gets_through_a_crowd() {
    let giant = Agent::new([-20.0, 0.0], 8.0, Motor::new(2.0, 1.0, 0.3).unwrap());
    let (gap, run) = walk_through(giant, [2.0, 0.0], MOTOR, 60.0);
    assert!(gap > 0.0 && run.agents[100].position[0] > 20.0, "{:?}", run.agents[100]);
}

#[test]
fn ground_agents_at_any_heights_move_as_in_2d() {
    let (mut flat, errands) = SLUGGISH.start(&SINGLE_FILE);
    let lifted = |[x, y]: Point, height: f32| [x, y, height];
    let mut run = Run::new(flat.agents.iter().zip(0_u8..).map(|(it, number)| {
        let start = lifted(it.position, 7.0 * f32::from(number));
        let mut ground_agent = Agent::new(start, it.radius, it.motor.on_ground(Axis::Z));
        ground_agent.velocity[2] = -3.0;
        ground_agent
    }));
    run.walls =
        flat.walls.iter().map(|it| Wall::line(lifted(it.from, 2.0), lifted(it.to, -5.0))).collect();
    // Rounding differs and a crowd is chaotic, so each step starts from the state of the 2D crowd.
    for _ in flat.steps_in(20.0) {
        SLUGGISH.set_desired(&mut flat, &errands);
        for (ground_agent, agent) in run.agents.iter_mut().zip(&flat.agents) {
            ground_agent.position = lifted(agent.position, ground_agent.position[2]);
            (ground_agent.velocity, ground_agent.desired) =
                (lifted(agent.velocity, -3.0), lifted(agent.desired, 1.0));
        }
        _ = (flat.step(), run.step());
        for (ground_agent, agent) in run.agents.iter().zip(&flat.agents) {
            let error = distance(ground_agent.velocity, lifted(agent.velocity, -3.0));
            assert!(error < 1e-3, "{ground_agent:?} is not {agent:?}");
        }
    }
    assert!((run.agents[0].position[2] + 60.0).abs() < 0.01);
}

#[test]
fn agents_that_step_in_place_get_through_and_end_each_frame_apart() {
    for variant in [PLAIN, SLUGGISH] {
        let (mut run, errands) = variant.start(&SINGLE_FILE);
        for _ in run.steps_in(70.0) {
            variant.set_desired(&mut run, &errands);
            let Run { traffic, agents, walls, dt, .. } = &mut run;
            for index in 0..agents.len() {
                agents[index] = traffic.step(&agents[index], &*agents, &Walls::new(walls), *dt);
            }
            assert!(least_gap(agents) >= 0.0);
        }
        assert!(run.agents.iter().zip(errands).all(|(it, errand)| errand.is_done(it.position)));
    }
}

/// The agents' braking paths are long, nearly parallel, and one skin width apart.
#[test]
fn racers_that_squeeze_side_by_side_never_stop_short() {
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let ([x, y], brakes) = (random.direction(), random.between(0.2, 4.0));
        let mut run = Run::new([-2.0, -1.0, 0.0, 1.0, 2.0].map(|lane| {
            let motor = Motor::new(random.between(6.0, 10.0), brakes, 0.1).unwrap();
            Agent::new([-y * lane, x * lane], 0.3, motor)
        }));
        run.traffic = Traffic::new(1e-4, 0.0).unwrap();
        for _ in run.steps_in(10.0) {
            let goal = chain([run.agents[2].position, [30.0 * x, 30.0 * y]], None);
            run.agents
                .iter_mut()
                .for_each(|it| it.desired = seek_velocity(it.position, goal, 10.0));
            run.step();
        }
        assert!(run.agents.iter().all(|it| length(it.position) > 4.0), "{:?}", run.agents);
    }
}
