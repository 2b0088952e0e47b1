//! `Vehicle::follow`, on paths that are free and on paths that are blocked.

use scenes::Point;
use scenes::random::Random;
use steermath::walls::{Fence, Wall};
use steermath::wheels::Pose;
use steermath::{Path, distance};

use crate::support::contact::point_to_segment;
use crate::support::oracle::wide;
use crate::support::sweep;
use crate::wheels::robot::*;

/// The turning radius, the reverse speed and the look-ahead of each kind of vehicle.
const KINDS: [[f32; 3]; 3] = [[0.0, 0.0, 0.6], [1.0, 0.5, 1.3], [1.0, 0.0, 1.3]];

fn robot([turning_radius, reverse, _]: [f32; 3], start: Pose<Point>) -> Robot {
    Robot::new(start, 0.3, wheels([1.5, 1.5, 0.15], [1.5, turning_radius, 0.0]))
        .with_reverse(reverse)
}

/// Follows a path until the robot has rested for a second, or for `seconds`. Returns its track.
fn follow(robot: &mut Robot, path: &mut Path<Point>, level: &Level, seconds: f32) -> Vec<Point> {
    let (mut track, mut ticks_at_rest) = (Vec::new(), 0);
    robot.run_until(
        level,
        seconds,
        |vehicle, walls, dt| vehicle.follow(path, 0.1, walls, &[], dt),
        |it| {
            track.push(it.position());
            ticks_at_rest = if it.is_at_rest() { ticks_at_rest + 1 } else { 0 };
            ticks_at_rest > 20
        },
    );
    assert!(robot.nearest > 0.0, "{robot:?}");
    track
}

fn nearest(track: &[Point], point: Point) -> f32 {
    track.iter().map(|&at| distance(at, point)).fold(f32::INFINITY, f32::min)
}

/// Returns the same route with a point at every `spacing`.
fn subdivided(route: &[Point], spacing: f32) -> Vec<Point> {
    let leg = |ends: &[Point]| {
        let (from, to, count) = (ends[0], ends[1], (distance(ends[0], ends[1]) / spacing).ceil());
        (0..count as usize).map(move |step| {
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / count)
        })
    };
    route.windows(2).flat_map(leg).chain(route.last().copied()).collect()
}

#[test]
fn a_free_path_is_followed_closely_to_its_end() {
    let route = [[0.0, 0.0], [10.0, 0.0], [10.0, 6.0], [3.0, 8.0], [0.0, 0.0]];
    for (kind, spacing) in KINDS.into_iter().flat_map(|kind| [(kind, 99.0), (kind, 0.05)]) {
        let (points, mut robot) = (subdivided(&route, spacing), robot(kind, Pose::default()));
        let track =
            follow(&mut robot, &mut Path::new(&points, kind[2]).unwrap(), &Level::default(), 60.0);
        let error = |&at: &Point| {
            route
                .windows(2)
                .map(|leg| point_to_segment(wide(at), [wide(leg[0]), wide(leg[1])]))
                .fold(f64::INFINITY, f64::min)
        };
        let worst = track.iter().map(error).fold(0.0, f64::max) as f32;
        assert!(
            robot.has_parked_at([0.0; 2], 0.1) && robot.traveled > 28.0 && worst < 0.5 * kind[2],
            "{worst} {robot:?}"
        );
    }
}

#[test]
fn every_kind_gets_past_every_obstacle_and_rejoins_its_path() {
    const POND: [Point; 4] = [[9.0, -2.0], [12.0, -1.0], [12.0, 2.0], [8.5, 1.5]];
    let pond = Level { walls: Vec::new(), fences: vec![Fence::polygon(&POND).unwrap().keep_out()] };
    let obstacles = [
        ("post", Level::of([Wall::circle([10.0, 0.0], 0.1)])),
        ("post at the side", Level::of([Wall::circle([10.0, 0.35], 0.1)])),
        ("rock", Level::of([Wall::circle([10.0, 0.2], 2.0)])),
        ("wall across", Level::of([Wall::line([10.0, -3.0], [10.0, 3.0])])),
        ("wall along", Level::of([Wall::line([7.0, 0.0], [13.0, 0.1])])),
        ("closed box", Level::of(outline(&POND))),
        ("cup", Level::of(&outline(&POND)[..3])),
        ("pond", pond),
        ("rock on the corner", Level::of([Wall::circle([24.0, 0.0], 1.5)])),
    ];
    let route = [[0.0, 0.0], [24.0, 0.0], [24.0, 14.0]];
    for (name, level) in &obstacles {
        for (kind, spacing, is_strict) in
            KINDS.into_iter().flat_map(|it| [(it, 99.0, false), (it, 0.1, false), (it, 2.0, true)])
        {
            let (points, mut robot) = (subdivided(&route, spacing), robot(kind, Pose::default()));
            let path = Path::new(&points, kind[2]).unwrap();
            let track =
                follow(&mut robot, &mut if is_strict { path.strict() } else { path }, level, 90.0);
            let errors = [[4.0, 0.0], [19.0, 0.0], [24.0, 9.0]].map(|point| nearest(&track, point));
            let has_rejoined = errors.iter().all(|&error| error < 0.2);
            assert!(
                robot.has_parked_at(route[2], 0.1) && has_rejoined,
                "{name}, {spacing}: {errors:?} {robot:?}"
            );
        }
    }
}

#[test]
fn a_mower_goes_on_from_a_waypoint_outside_its_fence() {
    let level = Level::fenced(&[[0.0, 0.0], [10.0, 0.0], [10.0, 8.0], [0.0, 8.0]]);
    for (x, is_strict) in [9.8, 10.1, 13.0, 500.0].into_iter().flat_map(|x| [(x, false), (x, true)])
    {
        let rows = [[1.0, 1.0], [x, 1.0], [x, 1.5], [1.0, 1.5], [1.0, 2.0], [9.0, 2.0]];
        let mut mower =
            Robot::new(pose(1.0, 1.0, 0.0), 0.25, wheels([0.6, 0.8, 0.15], [1.2, 0.0, 0.0]));
        let path = Path::new(&rows, 0.4).unwrap();
        let track =
            follow(&mut mower, &mut if is_strict { path.strict() } else { path }, &level, 70.0);
        let errors = [[9.3, 1.0], [9.0, 1.5], [2.0, 1.5]].map(|point| nearest(&track, point));
        assert!(
            mower.has_parked_at([9.0, 2.0], 0.1) && errors.iter().all(|&it| it < 0.15),
            "{x}: {errors:?} {mower:?}"
        );
    }
}

#[test]
fn a_vehicle_waits_where_the_rest_is_blocked_and_goes_on_when_it_clears() {
    const YARD: [Point; 4] = rectangle(10.0, 10.0);
    let route = [[0.0, 0.0], [14.0, 0.0], [14.0, 5.0]];
    let room = Level::of(outline(&[[10.0, -2.0], [17.0, -2.0], [17.0, 7.0], [10.0, 7.0]]));
    for (kind, level) in
        KINDS.into_iter().flat_map(|kind| [(kind, Level::fenced(&YARD)), (kind, room.clone())])
    {
        let (mut robot, mut path) =
            (robot(kind, Pose::default()), Path::new(&route, kind[2]).unwrap());
        follow(&mut robot, &mut path, &level, 60.0);
        assert!(robot.has_parked_at([10.0, 0.0], 2.0), "{robot:?}");
        let track = follow(&mut robot, &mut path, &Level::default(), 60.0);
        assert!(
            robot.has_parked_at(route[2], 0.1) && nearest(&track, route[1]) < kind[2],
            "{robot:?}"
        );
    }
}

#[test]
fn a_patrol_passes_obstacles_on_every_lap() {
    let route = rectangle(8.0, 8.0);
    let level = Level::of([Wall::circle(route[0], 1.0), Wall::line([0.0, 6.5], [0.0, 9.5])]);
    let boat = Robot::new(pose(-3.0, -8.0, 0.0), 0.3, wheels([1.5, 1.5, 0.15], [1.5, 0.0, 1.0]));
    for mut robot in KINDS.map(|kind| robot(kind, pose(-3.0, -8.0, 0.0))).into_iter().chain([boat])
    {
        let track =
            follow(&mut robot, &mut Path::new(&route, 1.3).unwrap().closed(), &level, 300.0);
        let passes = |point| {
            track
                .windows(2)
                .filter(|it| distance(it[0], point) > 1.0 && distance(it[1], point) <= 1.0)
                .count()
        };
        let counts = [[0.0, -8.0], [8.0, 0.0], [-8.0, 0.0]].map(passes);
        assert!(counts.iter().all(|&count| count >= 4), "{counts:?} {robot:?}");
    }
}

#[test]
fn an_obstacle_that_appears_for_a_moment_skips_no_waypoint() {
    let route = [[0.0, 0.0], [8.0, 0.0], [8.0, 3.0], [0.0, 3.0]];
    let (mut robot, mut path) =
        (robot(KINDS[0], Pose::default()), Path::new(&route, 0.6).unwrap().strict());
    follow(&mut robot, &mut path, &Level::default(), 4.0);
    let x = robot.position()[0] + 0.8;
    follow(
        &mut robot,
        &mut path,
        &Level::of([Wall::line([x, 0.0], [9.0, 0.0]), Wall::line([8.0, 0.0], [8.0, 2.5])]),
        0.05,
    );
    let track = follow(&mut robot, &mut path, &Level::default(), 60.0);
    assert!(robot.has_parked_at(route[3], 0.1) && nearest(&track, route[1]) < 0.6);
}

#[test]
fn a_new_path_ends_the_detour_of_the_old_one() {
    let level = Level::of([Wall::circle([5.0, 0.0], 2.0)]);
    let (old, new) = ([[0.0, 0.0], [10.0, 0.0]], [[2.0, 0.0], [2.0, -6.0]]);
    let mut robot = robot(KINDS[0], Pose::default());
    follow(&mut robot, &mut Path::new(&old, 0.6).unwrap(), &level, 3.0);
    let track = follow(&mut robot, &mut Path::new(&new, 0.6).unwrap(), &level, 30.0);
    assert!(robot.has_parked_at(new[1], 0.1) && track.iter().all(|at| at[0] < 4.0));
}

#[test]
fn random_vehicles_follow_random_paths_through_clutter() {
    let count = sweep(30, 500);
    for (name, is_car, reverses) in [
        ("differential drives", false, false),
        ("cars with reverse", true, true),
        ("cars without reverse", true, false),
    ] {
        let failed = (0..count).filter(|&seed| {
            let mut random = Random::new(seed);
            let level = Level::cluttered(&mut random);
            let mut robot = random_robot(&mut random, &level, is_car, reverses);
            let end = level.free_pose(&mut random, 8.0, 2.0).position;
            let route = [robot.position(), random.point(-9.0, 9.0), random.point(-9.0, 9.0), end];
            let look_ahead = (1.3 * robot.wheels.turning_radius()).max(2.0 * robot.machine.radius);
            follow(&mut robot, &mut Path::new(&route, look_ahead).unwrap(), &level, 240.0);
            !robot.has_parked_at(end, 0.1)
        });
        let failed: Vec<_> = failed.collect();
        println!("{name} along paths: {} of {count} finish", count as usize - failed.len());
        assert!(failed.len() <= 1 + count as usize / 100);
    }
}
