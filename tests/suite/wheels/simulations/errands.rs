//! Robots that drive to one random goal after another, alone among obstacles or together in a room.

use scenes::Point;
use scenes::random::Random;
use steermath::distance;
use steermath::walls::{Fence, Wall, Walls};
use steermath::wheels::{Vehicle, Wheels};

use crate::support::sweep;
use crate::wheels::robot::*;

const TOLERANCE: f32 = 0.2;

#[test]
fn robots_in_clutter_keep_reaching_goals() {
    let count = sweep(30, 500);
    for (name, is_car, reverses) in [
        ("differential drives", false, false),
        ("cars with reverse", true, true),
        ("cars without reverse", true, false),
    ] {
        let (mut goals, mut missed, mut stuck) = (0, 0, Vec::new());
        for seed in 0..count {
            let mut random = Random::new(seed);
            let level = Level::cluttered(&mut random);
            let (mut robot, mut time) = (random_robot(&mut random, &level, is_car, reverses), 0.0);
            while time < 120.0 {
                let (goal, before) =
                    (level.free_pose(&mut random, 8.0, 1.0).position, robot.traveled);
                let seconds = robot.drive_to(goal, TOLERANCE, &level, 60.0);
                (goals, missed) =
                    (goals + u32::from(seconds.is_some()), missed + u32::from(seconds.is_none()));
                time += seconds.unwrap_or(60.0);
                if seconds.is_none() && robot.traveled - before < 0.5 {
                    stuck.push(seed);
                    break;
                }
            }
            assert!(robot.nearest > 0.0, "{seed} touches");
        }
        println!("{count} {name}: {goals} goals reached, {missed} missed, stuck: {stuck:?}");
        assert!(
            goals > 10 * count as u32 && 50 * missed < goals && 200 * stuck.len() <= count as usize
        );
    }
}

/// Runs a fleet for three minutes in a room of 16 by 16. Returns the number of errands that it
/// finishes, the time of the longest, and the least gap between two robots.
fn share_a_room(
    count: usize,
    body: Wheels,
    reverse: f32,
    seed: u64,
    sees_others: bool,
) -> (u32, f32, f64) {
    let level = Level::of(outline(&rectangle(8.0, 8.0)));
    let place = |index: usize| {
        pose((index % 5) as f32 * 2.5 - 5.0, (index / 5) as f32 * 2.5 - 5.0, index as f32)
    };
    let mut fleet: Vec<_> = (0..count)
        .map(|index| Robot::new(place(index), 0.35, body).with_reverse(reverse))
        .collect();
    // Each robot has its own list of goals, which is the same with and without avoidance.
    let mut lists: Vec<_> =
        (0..count).map(|index| Random::new(100 * seed + index as u64)).collect();
    let mut errands: Vec<(Point, f32)> =
        lists.iter_mut().map(|list| (list.point(-7.0, 7.0), 0.0)).collect();
    let (mut finished, mut longest, mut nearest) = (0, 0.0_f32, f64::INFINITY);
    for _ in 0..3600 {
        let gap = tick_fleet(&mut fleet, &level, |index, robot, others| {
            let (goal, seconds) = &mut errands[index];
            *seconds += robot.dt;
            longest = longest.max(*seconds);
            if distance(robot.position(), *goal) <= TOLERANCE {
                (*goal, *seconds, finished) = (lists[index].point(-7.0, 7.0), 0.0, finished + 1);
            }
            let others = if sees_others { others } else { &[] };
            robot.vehicle.drive_to(*goal, TOLERANCE, &level.walls(), others, robot.dt)
        });
        nearest = nearest.min(gap);
    }
    assert!(fleet.iter().all(|robot| robot.nearest > 0.0));
    (finished, longest, nearest)
}

#[test]
fn robots_in_one_room_never_touch_and_finish_their_errands() {
    let (robot, car) =
        (wheels([1.5, 1.0, 0.2], [2.0, 0.0, 0.0]), wheels([1.5, 1.5, 0.15], [1.5, 1.0, 0.0]));
    let scenes = [
        ("robots", 10, robot, 0.0, 0.9),
        ("cars with reverse", 10, car, 0.5, 0.8),
        ("cars without reverse", 10, car, 0.0, 0.5),
        ("boats", 5, wheels([1.5, 1.5, 0.15], [1.5, 0.5, 0.5]), 0.0, 0.5),
        ("robots", 24, robot, 0.0, 0.7),
    ];
    for (name, count, body, reverse, least_ratio) in scenes.into_iter().take(sweep(2, 5)) {
        let [(finished, longest, nearest), (unhindered, _, overlap)] =
            [true, false].map(|sees_others| {
                let runs = (0..sweep(2, 10))
                    .map(|seed| share_a_room(count, body, reverse, seed, sees_others));
                runs.reduce(|a, b| (a.0 + b.0, a.1.max(b.1), a.2.min(b.2))).unwrap()
            });
        let ratio = finished as f32 / unhindered as f32;
        println!(
            "{count} {name}: {finished} of {unhindered} errands ({ratio:.3}), longest {longest:.0} s, nearest {nearest:.3}"
        );
        assert!(nearest > 0.0 && overlap < 0.0 && ratio >= least_ratio);
    }
}

#[test]
fn robots_with_biased_sensors_keep_reaching_goals() {
    let (count, mut reached) = (sweep(20, 500), 0);
    for seed in 0..count {
        let mut random = Random::new(seed);
        let level = Level::cluttered(&mut random);
        let noise = Noise { position: 0.1, heading: 0.05, speed: 0.02, yaw_rate: 0.02 };
        let mut robot =
            random_robot(&mut random, &level, seed % 2 == 0, true).with_declared_noise(noise);
        robot.has_bias = true;
        for _ in 0..5 {
            let goal = level.free_pose(&mut random, 8.0, 1.0).position;
            let call = |vehicle: &mut Vehicle<Point>, walls: &Walls<Point>, dt| {
                vehicle.drive_to(goal, 0.3, walls, &[], dt)
            };
            reached += u64::from(
                robot.run_until(&level, 90.0, call, |it| it.has_parked_at(goal, 0.4)).is_some(),
            );
        }
        assert!(robot.nearest > 0.0, "{seed} touches");
    }
    println!("biased sensors: {reached} of {} goals", 5 * count);
    assert!(100 * reached >= 98 * 5 * count);
}

#[test]
fn every_kind_stops_beside_a_goal_where_it_cannot_stand() {
    const YARD: [Point; 4] = rectangle(12.0, 12.0);
    let mut level = Level::fenced(&YARD);
    level.walls = outline(&rectangle(1.5, 1.5).map(|[x, y]| [x + 6.0, y - 6.0]));
    level.walls.extend([Wall::circle([6.0, 6.0], 1.5), Wall::line([-6.0, 3.0], [-6.0, 8.0])]);
    level.fences.push(Fence::circle([-6.0, -6.0], 1.5).unwrap().keep_out());
    // Each goal comes with its distance from the free space.
    let goals = [
        ([6.0, -6.0], 2.2),
        ([6.0, 6.0], 1.5),
        ([6.5, 6.3], 2.0),
        ([-6.0, 5.0], 0.0),
        ([-6.0, -6.5], 2.0),
        ([15.0, 1.0], 3.0),
        ([-14.0, 14.0], 3.0),
        ([0.0, 11.9], 0.0),
        ([2.0, 11.6], 0.0),
        ([2.0, 11.5], 0.0),
    ];
    for (turning_radius, reverse) in [(0.0, 0.0), (1.0, 0.5), (1.0, 0.0)] {
        for (goal, depth) in goals {
            for heading in [0.0, 2.0, 4.0] {
                let body = wheels([1.5, 1.5, 0.15], [1.5, turning_radius, 0.0]);
                let mut robot =
                    Robot::new(pose(0.0, 0.0, heading), 0.35, body).with_reverse(reverse);
                robot.drive_to(goal, 0.05, &level, 60.0);
                let room =
                    if turning_radius > reverse + 0.5 { 3.0 } else { 0.8 + 0.25 * turning_radius };
                assert!(
                    robot.has_parked_at(goal, depth + room) && robot.nearest > 0.0,
                    "{goal:?}: {robot:?}"
                );
                assert!(
                    robot.drive_to([0.0; 2], 0.1, &level, 60.0).is_some(),
                    "from {goal:?}: {robot:?}"
                );
            }
        }
    }
}
