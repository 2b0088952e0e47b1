//! A few vehicles that want the same place: a goal, a door, or each other's positions.

use scenes::Point;
use scenes::random::Random;
use steermath::Path;
use steermath::walls::Wall;

use crate::support::sweep;
use crate::wheels::robot::*;

/// Sends a fleet to its goals for up to two minutes. Returns whether all of it comes to rest, and
/// how many are then at their goals.
fn settle(fleet: &mut [Robot], goals: &[Point], level: &Level) -> (bool, usize) {
    let mut ticks_at_rest = 0;
    let is_at_rest = (0..2400).any(|_| {
        let gap = tick_fleet(fleet, level, |index, robot, others| {
            robot.vehicle.drive_to(goals[index], 0.1, &level.walls(), others, robot.dt)
        });
        assert!(gap > 0.0);
        ticks_at_rest = if fleet.iter().all(Robot::is_at_rest) { ticks_at_rest + 1 } else { 0 };
        ticks_at_rest > 40
    });
    (
        is_at_rest,
        fleet.iter().zip(goals).filter(|&(robot, &goal)| robot.has_parked_at(goal, 0.1)).count(),
    )
}

/// Returns four robots on the left of a room, or on both sides of it.
fn four_robots(
    random: &mut Random,
    [turning_radius, reverse]: [f32; 2],
    is_split: bool,
) -> [Robot; 4] {
    [0.0, 1.0, 2.0, 3.0].map(|index: f32| {
        let x =
            random.between(-7.0, -3.0) * if is_split && index % 2.0 == 1.0 { -1.0 } else { 1.0 };
        let start =
            pose(x, 2.0 * index - 3.0 + random.between(-0.5, 0.5), random.between(-3.2, 3.2));
        Robot::new(start, 0.35, wheels([1.5, 1.5, 0.15], [1.5, turning_radius, 0.0]))
            .with_reverse(reverse)
    })
}

#[test]
fn robots_with_one_goal_all_come_to_rest() {
    let (level, count) = (Level::of(outline(&rectangle(10.0, 7.0))), sweep(6, 200));
    for kind in [[0.0, 0.0], [1.0, 0.5]] {
        let rests = |&seed: &u64| {
            settle(&mut four_robots(&mut Random::new(seed), kind, false), &[[9.5, 1.0]; 4], &level)
                == (true, 1)
        };
        let resting = (0..count).filter(rests).count() as u64;
        println!("one goal, {kind:?}: {resting} of {count} fleets rest");
        assert!(100 * resting >= 98 * count);
    }
}

#[test]
fn robots_take_turns_at_a_door() {
    let jambs = [1.0, -1.0].map(|side| Wall::line([0.0, 0.6 * side], [0.0, 7.0 * side]));
    let (level, count) =
        (Level::of([outline(&rectangle(10.0, 7.0)), jambs.to_vec()].concat()), sweep(50, 200));
    for (kind, is_split) in
        [[0.0, 0.0], [1.0, 0.5]].into_iter().flat_map(|kind| [(kind, false), (kind, true)])
    {
        let arrives = |&seed: &u64| {
            let mut fleet = four_robots(&mut Random::new(seed), kind, is_split);
            let goals = fleet.each_ref().map(|robot| [-robot.position()[0], robot.position()[1]]);
            settle(&mut fleet, &goals, &level) == (true, 4)
        };
        let arrived = (0..count).filter(arrives).count() as u64;
        println!("door, {kind:?}, both ways {is_split}: {arrived} of {count} fleets arrive");
        assert!(100 * arrived >= 98 * count);
    }
}

#[test]
fn one_robot_backs_out_of_an_aisle_for_another() {
    let level = Level::of([0.55, -0.55].map(|y| Wall::line([-3.0, y], [3.0, y])));
    for (turning_radius, reverse) in [(0.0, 0.0), (1.0, 0.5)] {
        let body = wheels([1.5, 1.5, 0.15], [1.5, turning_radius, 0.0]);
        let mut fleet = [pose(-6.0, 0.0, 0.0), pose(6.0, 0.0, 3.1)]
            .map(|at| Robot::new(at, 0.35, body).with_reverse(reverse));
        assert_eq!(settle(&mut fleet, &[[7.0, 0.0], [-7.0, 0.0]], &level), (true, 2), "{fleet:?}");
    }
}

#[test]
fn two_robots_that_face_each_other_swap_places() {
    let (body, level) = (wheels([1.5, 1.0, 0.2], [2.0, 0.0, 0.0]), Level::default());
    let goals = [[3.0, 0.0], [-3.0, 0.0]];
    let mut fleet = [pose(-3.0, 0.0, 0.0), pose(3.0, 0.0, std::f32::consts::PI)]
        .map(|at| Robot::new(at, 0.35, body));
    for _ in 0..300 {
        let gap = tick_fleet(&mut fleet, &level, |index, robot, others| {
            robot.vehicle.drive_to(goals[index], 0.1, &level.walls(), others, robot.dt)
        });
        assert!(gap > 0.0);
    }
    assert!(fleet.iter().zip(goals).all(|(robot, goal)| robot.has_parked_at(goal, 0.1)));
}

#[test]
fn two_robots_that_stand_side_by_side_swap_places() {
    let (body, level) = (wheels([1.5, 1.0, 0.2], [2.0, 0.0, 0.0]), Level::default());
    let goals = [[0.9, 0.0], [0.0, 0.0]];
    let mut fleet = [pose(0.0, 0.0, 1.0), pose(0.9, 0.0, 1.0)].map(|at| Robot::new(at, 0.35, body));
    for _ in 0..1200 {
        tick_fleet(&mut fleet, &level, |index, robot, others| {
            robot.vehicle.drive_to(goals[index], 0.05, &level.walls(), others, robot.dt)
        });
    }
    assert!(
        fleet.iter().zip(goals).all(|(robot, goal)| robot.has_parked_at(goal, 0.05)),
        "{fleet:?}"
    );
}

#[test]
fn every_kind_waits_beside_a_vehicle_on_its_goal_and_then_takes_its_place() {
    let (goal, level) = (pose(6.0, 0.0, 0.0), Level::default());
    let route = [[0.0, 0.0], goal.position];
    for ((turning_radius, reverse), call) in [(0.0, 0.0), (1.0, 0.5), (1.0, 0.0)]
        .into_iter()
        .flat_map(|kind| [0, 1, 2].map(|call| (kind, call)))
    {
        let body = |turning_radius| wheels([1.5, 1.5, 0.15], [1.5, turning_radius, 0.0]);
        let robot =
            Robot::new(pose(0.0, 0.0, 0.0), 0.35, body(turning_radius)).with_reverse(reverse);
        let (mut fleet, mut path) =
            ([robot, Robot::new(goal, 0.35, body(0.0))], Path::new(&route, 1.3).unwrap());
        for (other_goal, range) in [(goal.position, 3.0), ([20.0, 9.0], 0.05)] {
            for _ in 0..1200 {
                tick_fleet(&mut fleet, &level, |index, robot, others| {
                    let (vehicle, walls) = (&mut robot.vehicle, &level.walls());
                    match (index, call) {
                        (1, _) => vehicle.drive_to(other_goal, 0.05, walls, others, 0.05),
                        (_, 0) => vehicle.drive_to(goal.position, 0.05, walls, others, 0.05),
                        (_, 1) => vehicle.follow(&mut path, 0.05, walls, others, 0.05),
                        _ => vehicle.dock(goal, 0.05, 0.05, walls, others, 0.05),
                    }
                });
            }
            assert!(fleet[0].has_parked_at(goal.position, range), "call {call}: {:?}", fleet[0]);
        }
    }
}
