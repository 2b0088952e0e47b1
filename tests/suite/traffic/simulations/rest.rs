//! Groups gather at their goals, report arrival and come to rest.

use scenes::chase::{Chase, room_of};
use scenes::crossings::{DT, GATHER, SWAP, TRAFFIC, drive_horde, horde};
use scenes::orders::{self, RADIUS};
use scenes::{Point, rooms};
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Fence, Wall, Walls};
use steermath::{batch, direction, distance, length, offset};

use super::run::{PLAIN, Run, SLUGGISH, Variant};
use super::scene::Task::{Block, Follow, HeadFor, Idle};
use super::scene::{MOTOR, Scene, View};
use crate::support::contact::{assert_no_contact, assert_no_wall_touched};
use crate::support::sweep;

const ORIGIN: Point = [0.0; 2];

/// Returns the radius of a perfect packing of agents with this radius and its usual margin.
fn packed_radius(count: usize, radius: f32) -> f32 {
    2.4 * radius * (count as f32 * 0.866 / core::f32::consts::PI).sqrt()
}

/// Returns views at 30 Hz and 10 Hz and, in a full sweep, at 120 Hz.
fn rates() -> impl Iterator<Item = View> {
    [30.0, 10.0, 120.0].map(|rate| View { rate, ..View::PLAIN }).into_iter().take(sweep(2, 3))
}

fn shrink(scene: &mut Scene) {
    scene.run.traffic = orders::TRAFFIC;
    scene.run.agents.iter_mut().for_each(|agent| agent.radius = RADIUS);
}

/// Asserts that there is an agent within `range` of `center` in each of four directions.
#[track_caller]
fn assert_surrounded(agents: &[Agent<Point>], center: Point, range: f32) {
    for [x, y] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
        let mut near = agents.iter().filter(|agent| distance(agent.position, center) < range);
        let is_there = |[a, b]: Point| a * x + b * y > 0.6;
        assert!(
            near.any(|it| is_there(direction(offset(center, it.position)))),
            "none at {x}, {y}"
        );
    }
}

#[test]
fn two_agents_with_one_goal_stop_on_it_and_beside_it() {
    for view in View::all() {
        let mut scene = Scene::new(view);
        scene.add([-5.0, 0.0], HeadFor(ORIGIN));
        scene.add([5.0, 1.0], HeadFor(ORIGIN));
        scene.assert_rest(14.0);
        assert!(scene.positions().any(|it| length(it) < 0.25) && scene.spread(ORIGIN) < 1.5);
    }
}

#[test]
fn three_hundred_pack_around_a_point_and_none_reports_arrival_far_from_it() {
    for view in rates() {
        let mut scene = Scene::new(view);
        scene.add_block(-10.0, [20, 15], HeadFor(ORIGIN));
        shrink(&mut scene);
        let packed = packed_radius(300, RADIUS);
        scene.run_until(50.0, |scene| {
            let arrived = || scene.run.agents.iter().filter(|agent| agent.has_arrived());
            assert!(arrived().all(|agent| length(agent.position) < 1.7 * packed));
            arrived().count() == 300
        });
        scene.assert_rest(50.0 - scene.seconds);
        assert!(scene.spread(ORIGIN) < 1.45 * packed, "{}", scene.spread(ORIGIN) / packed);
    }
}

#[test]
fn three_hundred_get_through_a_door_to_a_point_just_beyond_it() {
    let runs = rates().flat_map(|view| [(view, Follow), (view, HeadFor([4.0, 0.0]))]);
    for (view, task) in runs.take(sweep(1, 6)) {
        let mut scene = Scene::new(view);
        scene.opening(3.0, 0.4);
        scene.add_block(-6.0, [20, 15], task);
        shrink(&mut scene);
        scene.build_field(&[[4.0, 0.0]], 1);
        scene.assert_rest(200.0);
        let inside = scene.positions().filter(|&[x, _]| x > 0.0).count();
        assert!(inside >= 295, "{inside} with {view:?}, {task:?}");
    }
}

#[test]
fn groups_come_to_rest_in_other_units_and_with_weak_brakes() {
    let elsewhere = Variant { seed: 1, heading: 1.0, unit: 30.0, dt: 0.1, ..PLAIN };
    for (crossing, variant) in
        [(GATHER, PLAIN), (GATHER, SLUGGISH), (GATHER, elsewhere), (SWAP, PLAIN)]
    {
        let (mut run, errands) = variant.start(&crossing);
        for _ in run.steps_in(60.0) {
            variant.set_desired(&mut run, &errands);
            run.step();
        }
        for agent in &run.agents {
            let to_goal = distance(agent.position, agent.goal.unwrap()) / variant.unit;
            assert!(agent.has_arrived() && to_goal < 9.0, "{agent:?} with {variant:?}");
            assert!(length(agent.velocity) < 0.001 * variant.unit, "{agent:?} with {variant:?}");
        }
    }
}

#[test]
fn two_groups_with_nearby_goals_share_the_ground() {
    for apart in [2.0, 6.0, 4.0, 9.0].into_iter().take(sweep(2, 4)) {
        let mut scene = Scene::new(View::PLAIN);
        scene.add_block(-8.0, [7, 9], HeadFor([apart / 2.0, 0.0]));
        scene.add_block(30.0, [7, 9], HeadFor([-apart / 2.0, 0.0]));
        scene.assert_rest(240.0);
        assert!(scene.spread(ORIGIN) < apart / 2.0 + 1.6 * packed_radius(126, 0.5));
    }
}

#[test]
fn agents_with_goals_of_their_own_take_their_exact_places() {
    for shuffle in [5, 7, 11, 13] {
        let mut scene = Scene::new(View::PLAIN);
        scene.add_block(-8.0, [6, 6], Idle);
        let slot = |index: u16| {
            [index * shuffle % 36 / 6, index * shuffle % 6].map(|it| 1.3 * f32::from(it))
        };
        scene.tasks = (0..36).map(|index| HeadFor(slot(index))).collect();
        scene.assert_rest(90.0);
        assert!(scene.positions().zip(0..).all(|(it, index)| distance(it, slot(index)) < 0.01));
    }
}

#[test]
fn a_group_rests_on_costly_ground_and_among_several_goals() {
    let row = [-4.5, -3.0, -1.5, 0.0, 1.5, 3.0, 4.5].map(|y| [0.0, y]);
    for (goals, cost) in [(&[ORIGIN][..], 6), (&row, 1)] {
        let mut scene = Scene::new(View::PLAIN);
        scene.add_block(-8.0, [11, 9], Follow);
        scene.build_field(goals, cost);
        scene.assert_rest(35.0);
        assert!(scene.spread(ORIGIN) < 11.0);
    }
}

#[test]
fn a_group_arrives_at_a_closed_door_and_sets_off_when_it_opens() {
    let mut scene = Scene::new(View::PLAIN);
    scene.opening(2.0, 0.4);
    scene.wall(&[[0.0, -1.0], [0.0, 1.0]]);
    scene.add_block(-6.0, [4, 5], Follow);
    scene.build_field(&[[25.0, 0.0]], 1);
    scene.assert_rest(30.0);
    assert!(scene.spread(ORIGIN) < 7.0);
    scene.run.walls.pop();
    scene.build_field(&[[25.0, 0.0]], 1);
    scene.step();
    assert!(!scene.run.agents.iter().any(Agent::has_arrived));
    scene.assert_rest(50.0);
    assert!(scene.spread([25.0, 0.0]) < 5.0);
}

#[test]
fn a_group_arrives_beside_a_goal_that_is_inside_an_obstacle() {
    let square = [[-2.0, -2.0], [-2.0, 2.0], [2.0, 2.0], [2.0, -2.0], [-2.0, -2.0]];
    for is_round in [false, true] {
        let mut scene = Scene::new(View::PLAIN);
        if is_round {
            scene.run.walls.push(Wall::circle([0.5, 0.0], 3.0));
        } else {
            scene.wall(&square);
        }
        scene.add_block(-8.0, [4, 5], HeadFor(ORIGIN));
        scene.assert_rest(40.0);
        assert!(scene.spread(ORIGIN) < 7.5);
    }
}

#[test]
fn an_agent_stays_on_its_side_of_a_pillar_whose_middle_is_its_goal() {
    let mut scene = Scene::new(View::PLAIN);
    scene.run.walls.push(Wall::circle(ORIGIN, 8.0));
    scene.add([-15.0, 0.0], HeadFor([0.3, 0.1]));
    scene.assert_rest(8.0);
    assert!(scene.spread([-8.5, 0.0]) < 0.3);
}

#[test]
fn a_group_arrives_beside_a_goal_between_immovable_agents() {
    let mut scene = Scene::new(View::PLAIN);
    [[0.0, 0.6], [0.0, -0.6]].into_iter().for_each(|position| scene.add(position, Block));
    scene.add_block(-10.0, [4, 3], HeadFor(ORIGIN));
    scene.assert_rest(30.0);
    assert!(scene.spread(ORIGIN) < 5.0);
}

#[test]
fn an_agent_arrives_in_the_corner_of_a_fence_that_is_nearest_to_its_goal() {
    let fences = [Fence::polygon(&[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]).unwrap()];
    let (walls, mut agent) =
        (Walls::new(&[]).with_fences(&fences), Agent::new([2.0, 1.0], 0.5, MOTOR));
    for _ in 0..450 {
        agent.head_for([30.0, 12.0], &walls, DT);
        agent = TRAFFIC.step(&agent, [], &walls, DT);
        assert!(!agent.has_arrived() || distance(agent.position, [8.5, 8.5]) < 0.8, "{agent:?}");
    }
    assert!(agent.has_arrived() && length(agent.velocity) < 0.001, "{agent:?}");
}

#[test]
fn nobody_reports_arrival_behind_a_long_wall() {
    let mut scene = Scene::new(View::PLAIN);
    scene.wall(&[[-2.0, -50.0], [-2.0, 50.0]]);
    scene.add_block(-5.0, [3, 4], HeadFor(ORIGIN));
    // This group rests against the other side of the wall.
    scene.add_block(8.0, [5, 5], HeadFor(ORIGIN));
    scene.run_for(45.0);
    let arrivals = scene.run.agents.iter().map(Agent::has_arrived);
    assert!(arrivals.eq((0..37).map(|index| index >= 12)));
}

#[test]
fn a_horde_follows_a_moving_player_and_then_surrounds_it() {
    for view in rates() {
        let mut scene = Scene::new(view);
        scene.add_block(-8.0, [7, 9], Idle);
        let sizes = [0.25, 0.5, 0.7].into_iter().cycle();
        scene.run.agents.iter_mut().zip(sizes).for_each(|(agent, radius)| agent.radius = radius);
        scene.add(ORIGIN, Idle);
        (scene.run.agents[63], scene.run.undisturbed) =
            (Agent::scripted(ORIGIN, [1.0, 0.0], 0.5), false);
        for _ in scene.run.steps_in(20.0) {
            scene.step();
            let player = scene.position(63);
            scene.tasks[..63].fill(HeadFor(player));
        }
        scene.run.agents[63].velocity = ORIGIN;
        scene.assert_rest(40.0);
        assert!(scene.spread(scene.position(63)) < 1.6 * packed_radius(64, 0.52));
        assert_surrounded(&scene.run.agents, scene.position(63), 2.2);
    }
}

#[test]
fn a_horde_follows_the_player_through_the_rooms() {
    let mut scene = Chase::new().unwrap();
    for _ in 0..(70.0 / rooms::DT) as usize {
        let before = scene.agents;
        scene.step(None).unwrap();
        assert_no_contact(&before, &scene.agents);
        assert_no_wall_touched(&before, &scene.agents, &rooms::LEVEL);
    }
    let [player, horde @ ..] = &scene.agents;
    for agent in horde {
        assert!(room_of(agent.position) == 2 && agent.has_arrived(), "{agent:?}");
        assert!(length(agent.velocity) < 0.001, "{agent:?}");
    }
    assert_surrounded(horde, player.position, 2.0);
}

#[test]
fn a_loop_of_single_steps_brings_a_group_to_rest_as_the_batch_does() {
    let start = Vec::from_iter(horde([4, 5]));
    let (walls, mut storage) = (Walls::new(&[]), [0; Traffic::storage_needed(20)]);
    let [mut looped, mut batched] = [start.clone(), start];
    for _ in 0..900 {
        looped.iter_mut().chain(&mut batched).for_each(|it| it.head_for([12.0, 0.0], &walls, DT));
        looped = looped.iter().map(|agent| TRAFFIC.step(agent, &looped, &walls, DT)).collect();
        batch::traffic(&TRAFFIC, &mut batched, &walls, DT, &mut storage).unwrap();
    }
    for agent in looped.iter().chain(&batched) {
        assert!(agent.has_arrived() && length(agent.velocity) < 0.001, "{agent:?}");
        assert!(distance(agent.position, [12.0, 0.0]) < 4.5, "{agent:?}");
    }
}

#[test]
#[ignore = "takes minutes; .ci/full runs it"]
fn a_pressed_horde_keeps_moving() {
    for is_group in [false, true] {
        let mut run = Run::new(horde([60, 50]));
        for step in run.steps_in(120.0) {
            drive_horde(&mut run.agents, step as f32 * DT, is_group);
            run.step();
            let speed = run.agents.iter().map(|it| length(it.velocity)).sum::<f32>() / 3000.0;
            assert!(step < 30 || speed > 0.25, "{is_group}: it slows to {speed} at step {step}");
        }
    }
}

/// Far from the origin a wall's skin is wide, and an agent that it pushes out could tremble.
#[test]
fn a_cluster_that_presses_on_walls_stands_still_far_from_the_origin() {
    let cases = [(1000.0, 30.0, 0.6), (170.0, 120.0, 0.0), (1000.0, 30.0, 0.0), (170.0, 30.0, 0.6)];
    for (out, rate, heading) in cases.into_iter().take(sweep(2, 4)) {
        let mut scene = Scene::new(View { rate, heading, mirror: 1.0 });
        let (left, right, low, high) = (out, out + 25.0, out, out + 5.0);
        scene.wall(&[[left, low], [right, low], [right, high], [left, high], [left, low]]);
        for index in 0..30_u8 {
            let [column, row] = [index / 3, index % 3].map(f32::from);
            let start = [left + 8.0 + 1.5 * column, low + 1.0 + 1.5 * row];
            scene.add(start, HeadFor([left + 2.0, low + 2.0]));
        }
        scene.run_for(60.0);
        let settled = scene.run.agents.clone();
        for _ in scene.run.steps_in(3.0) {
            scene.step();
            for (agent, before) in scene.run.agents.iter().zip(&settled) {
                assert!(agent.has_arrived() && agent.position == before.position, "{agent:?}");
                // At 120 Hz, a few keep a velocity that is too small to change their position.
                assert!(rate > 30.0 || agent.velocity == ORIGIN, "{agent:?}");
            }
        }
    }
}

#[test]
fn an_agent_with_a_weak_motor_sets_off_along_a_wall_that_it_has_pressed_on() {
    let level = [Wall::line([960.07196, 997.60144], [1039.928, 1002.39856])];
    let (walls, dt, [x, y]) = (Walls::new(&level), 1.0 / 144.0, steermath::from_heading(0.06));
    let motor = steermath::Motor::new(2.0, 0.5, 0.1).unwrap();
    let mut agent = Agent::new([1000.0 - 0.7 * y, 1000.0 + 0.7 * x], 0.4, motor);
    let mut walk = |desired, seconds: usize| {
        agent.desired = desired;
        (0..144 * seconds).for_each(|_| agent = orders::TRAFFIC.step(&agent, [], &walls, dt));
        agent.position
    };
    let pressed = walk([y, -x], 4);
    let moved = distance(pressed, walk([x + 0.5 * y, y - 0.5 * x], 23));
    assert!(moved > 0.2, "{moved}");
}
