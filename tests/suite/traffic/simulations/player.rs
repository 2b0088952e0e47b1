//! A direct agent follows the stick, is blocked by others, and shoves only the light ones.

use scenes::Point;
use scenes::arena::{self, Arena};
use scenes::random::Random;
use steermath::traffic::{Agent, Control, Traffic};
use steermath::walls::Walls;
use steermath::{Error, Motor, advance, batch, checked, distance, length, scale};

use super::scene::Task::{self, HeadFor, Idle, Walk};
use super::scene::{Scene, View};
use crate::support::contact::{assert_no_contact, assert_no_wall_touched};

const MOTOR: Motor = checked!(Motor::new(4.0, 30.0, 0.05));
const ORIGIN: Point = [0.0; 2];
const RUN_EAST: Task = Walk([4.0, 0.0]);

/// Returns a scene whose first agent is a player at the origin.
fn with_player(view: View, mass: f32, task: Task) -> Scene {
    let mut scene = Scene::new(view);
    scene.add(ORIGIN, task);
    let player = &mut scene.run.agents[0];
    (player.control, player.motor, player.mass) = (Control::Direct, MOTOR, mass);
    scene
}

#[test]
fn a_player_follows_the_stick_exactly_past_agents_that_it_does_not_touch() {
    for rate in [30.0, 120.0] {
        let mut scene = with_player(View { rate, ..View::PLAIN }, 1.0, RUN_EAST);
        [[3.0, 1.1], [6.0, -1.1], [-1.1, 0.0]].into_iter().for_each(|at| scene.add(at, Idle));
        let (mut position, mut velocity) = (ORIGIN, ORIGIN);
        for _ in scene.run.steps_in(3.0) {
            scene.step();
            velocity = MOTOR.drive(velocity, [4.0, 0.0], scene.run.dt);
            position = advance(position, velocity, scene.run.dt);
            assert_eq!(scene.position(0), position);
        }
    }
}

#[test]
fn a_player_slides_around_an_agent_and_along_a_wall() {
    for view in View::all() {
        let mut scene = with_player(view, 1.9, RUN_EAST);
        scene.add([4.0, 0.3], Idle);
        scene.wall(&[[7.0, -3.0], [12.0, 2.0]]);
        scene.run_until(6.0, |scene| scene.position(0)[0] > 13.0);
        assert!(distance(scene.position(1), [4.0, 0.3]) < 0.001 && scene.position(0)[1] > 2.0);
    }
}

#[test]
fn a_player_shoves_only_those_of_half_its_mass_or_less() {
    for view in View::all() {
        for (mass, shoves) in [(1.9, false), (2.0, true)] {
            let mut scene = with_player(view, mass, RUN_EAST);
            scene.wall_pair(&[[-5.0, 0.6], [60.0, 0.6]]);
            scene.add([4.0, 0.0], Idle);
            scene.run_for(10.0);
            let [x, _] = scene.position(1);
            assert!(if shoves { x > 7.0 } else { (x - 4.0).abs() < 0.001 }, "{view:?}: {x}");
            assert!(scene.position(0)[0] > 2.99);
        }
    }
}

#[test]
fn a_knock_back_ends_while_the_player_pushes_on_and_shoves_no_heavy_agent() {
    for rate in [30.0, 60.0, 120.0] {
        let mut scene = with_player(View { rate, ..View::PLAIN }, 2.0, RUN_EAST);
        scene.wall_pair(&[[-5.0, 0.6], [60.0, 0.6]]);
        [1.2, 2.4].into_iter().for_each(|x| scene.add([x, 0.0], Idle));
        (scene.run.agents[2].mass, scene.run.undisturbed) = (4.0, false);
        scene.run.agents[1].knock_back([6.0, 0.0]);
        scene.run_for(10.0);
        assert!(scene.position(2)[0] < 2.7 && !scene.run.agents.iter().any(Agent::is_knocked_back));
    }
}

#[test]
fn a_player_that_starts_inside_a_turret_can_leave_but_not_pass_through() {
    let mut scene = with_player(View::PLAIN, 1.0, RUN_EAST);
    scene.add([0.9, 0.0], Task::Block);
    scene.run_for(2.0);
    assert_eq!(scene.position(0), ORIGIN);
    scene.tasks[0] = Walk([-4.0, 0.0]);
    scene.run_until(1.0, |scene| scene.position(0)[0] < -3.0);
}

#[test]
fn chasers_surround_a_player_without_moving_it_and_only_a_heavy_one_breaks_out() {
    for (mass, breaks_out) in [(0.1, false), (1.0, false), (4.0, true)] {
        let mut scene = with_player(View::PLAIN, mass, Idle);
        scene.add_block(-8.0, [7, 9], HeadFor(ORIGIN));
        scene.assert_rest(30.0);
        assert!(length(scene.position(0)) < 0.001 && scene.spread(ORIGIN) < 7.5);
        scene.tasks[0] = RUN_EAST;
        for _ in scene.run.steps_in(10.0) {
            let chase = HeadFor(scene.position(0));
            scene.tasks[1..].fill(chase);
            scene.step();
        }
        let gone = length(scene.position(0));
        assert!(if breaks_out { gone > 15.0 } else { gone < 1.0 }, "{mass}: {gone}");
    }
}

#[test]
fn a_stream_passes_a_player_in_a_corridor_without_moving_it() {
    for view in View::all() {
        let mut scene = with_player(view, 1.0, Idle);
        scene.wall_pair(&[[-30.0, 1.8], [60.0, 1.8]]);
        scene.add_block(-5.0, [6, 2], HeadFor([30.0, 0.0]));
        scene.run_until(20.0, |scene| scene.positions().skip(1).all(|[x, _]| x > 2.0));
        assert!(length(scene.position(0)) < 0.001);
    }
}

#[test]
fn a_player_that_is_sent_to_a_point_reports_arrival() {
    let mut scene = with_player(View::PLAIN, 1.0, HeadFor([6.0, 2.0]));
    scene.assert_rest(4.0);
    assert!(distance(scene.position(0), [6.0, 2.0]) < 0.01);
}

#[test]
fn a_player_in_a_head_on_deadlock_never_backs_away() {
    for goal in [20.0, -20.0] {
        let mut scene = with_player(View::PLAIN, 1.0, HeadFor([goal, 0.0]));
        scene.wall_pair(&[[-30.0, 0.6], [30.0, 0.6]]);
        scene.add([goal / 4.0, 0.0], HeadFor([-goal, 0.0]));
        scene.run_for(5.0);
        let blocked = [scene.position(0), scene.position(1)];
        scene.run_for(30.0);
        assert!(
            blocked.iter().zip(scene.positions()).all(|(&then, now)| distance(then, now) < 0.01)
        );
    }
}

#[test]
fn a_minute_of_fighting_in_the_arena_has_no_contact_and_ends_at_rest() {
    let (mut arena, mut random, mut stick) = (Arena::default(), Random::new(1), ORIGIN);
    let (mut most_thrown, mut walked) = (0, 0.0);
    for frame in 0..6000 {
        if frame % 120 == 0 {
            stick = scale(random.direction(), f32::from(frame < 3600));
        }
        if frame % 600 == 599 && frame < 3600 {
            arena.explode(arena.agents[0].position);
        }
        let before = arena.agents;
        arena.step(stick).unwrap();
        assert_no_contact(&before, &arena.agents);
        assert_no_wall_touched(&before, &arena.agents, &arena::LEVEL);
        most_thrown =
            most_thrown.max(arena.agents.iter().filter(|it| it.is_knocked_back()).count());
        walked += distance(before[0].position, arena.agents[0].position);
    }
    assert!(most_thrown > 30 && walked > 30.0, "{most_thrown} were thrown; it walked {walked}");
    let is_resting = |agent: &Agent<Point>| agent.has_arrived() && length(agent.velocity) < 0.02;
    assert!(arena.agents[1..].iter().all(is_resting));
}

/// The manual gives this range for an attack.
#[test]
fn a_horde_keeps_closing_to_within_three_margins_as_its_members_die() -> Result<(), Error> {
    let (traffic, motor) = (Traffic::for_radius(0.4)?, Motor::new(2.0, 8.0, 0.1)?);
    let (walls, range) = (Walls::new(&[]), 0.8 + 3.0 * traffic.margin());
    for (rate, mass, count) in [(30, 2.0, 60), (60, 2.0, 30), (60, 1.0, 30), (120, 9.0, 20)] {
        let (dt, mut agents) = (1.0 / rate as f32, vec![Agent::new(ORIGIN, 0.4, MOTOR)]);
        (agents[0].control, agents[0].mass) = (Control::Direct, mass);
        let start = |index| [(index % 5 - 12) as f32, (index / 5 - 4) as f32];
        agents.extend((0..count).map(|index| Agent::new(start(index), 0.4, motor)));
        let mut storage = vec![0; Traffic::storage_needed(agents.len())];
        // The horde comes to rest before the first kill, and has time to do so after each one.
        for seconds in (0..count).map(|kills| if kills == 0 { 30 } else { 8 }) {
            for _ in 0..seconds * rate {
                agents[1..].iter_mut().for_each(|enemy| enemy.head_for(ORIGIN, &walls, dt));
                batch::traffic(&traffic, &mut agents, &walls, dt, &mut storage)?;
            }
            let in_range = (1..agents.len()).find(|&index| length(agents[index].position) < range);
            assert!(in_range.is_some(), "{} stay out of range at {rate} Hz", agents.len() - 1);
            agents.swap_remove(in_range.unwrap());
        }
    }
    Ok(())
}
