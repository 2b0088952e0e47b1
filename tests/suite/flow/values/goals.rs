//! Directions, speeds and distances, for one goal and for many.

use scenes::random::Random;
use steermath::flow::Layout;
use steermath::*;

use super::SQUARE;
use crate::flow::level::{built, field_for, open_terrain};
use crate::support::{DT, MOTOR, ZERO, assert_close};

#[test]
fn on_open_ground_the_field_points_smoothly_at_the_goal() {
    let terrain = open_terrain(Layout::new([-100.0; 2], 1.0, 200, 200).unwrap(), 0.4);
    for goal in [[0.5, 0.5], [0.2, 0.9], ZERO] {
        let field = built(&terrain, &[goal]);
        for (range, max_degrees) in [(3.0, 15.0), (10.0, 8.0), (30.0, 4.0), (90.0, 2.5)] {
            let mut previous: Option<[f32; 2]> = None;
            for step in 0..3600 {
                let position =
                    advance(goal, from_heading((step as f32 / 10.0).to_radians()), range);
                let velocity = field.velocity(&terrain, position, &MOTOR, DT);
                let error = distance(velocity, seek_velocity(position, goal, 4.0)) / 4.0;
                assert!(error < f32::to_radians(max_degrees), "{error} at {position:?}");
                assert!(previous.is_none_or(|it| distance(it, velocity) < 0.05), "at {position:?}");
                previous = Some(velocity);
                let excess = field.distance(&terrain, position).unwrap() - range;
                assert!((-0.1..1.0 + 0.02 * range).contains(&excess), "{excess} at {position:?}");
            }
        }
    }
}

#[test]
fn the_last_stretch_is_that_of_arrive_whatever_the_ground_costs() {
    let (mut terrain, goal) = (open_terrain(SQUARE, 0.4), [10.3, 10.5]);
    let heavy = Motor::new(6.0, 2.0, 0.2).unwrap();
    for cost in [1, 3, 200] {
        terrain.set_costs(|_, _| cost);
        let field = built(&terrain, &[goal]);
        for position in [[2.5, 10.5], [9.5, 10.5], [10.9, 10.1], [11.2, 11.4], goal] {
            let expected = arrive_velocity(position, goal, &heavy, DT);
            assert_close(field.velocity(&terrain, position, &heavy, DT), expected);
        }
        let per_unit = field.distance(&terrain, [2.7, 10.5]).unwrap() / 7.6;
        assert!((per_unit / f32::from(cost) - 1.0).abs() < 1e-4, "{per_unit}");
    }
}

#[test]
fn high_cost_does_not_slow_an_agent() {
    let mut terrain = open_terrain(SQUARE, 0.4);
    terrain.set_costs(|column, _| if column == 14 { 255 } else { 1 });
    let field = built(&terrain, &[[10.5, 10.5]]);
    assert_close(field.velocity(&terrain, [14.5, 10.5], &MOTOR, DT), [-4.0, 0.0]);
}

#[test]
fn the_distance_falls_steadily_across_mud() {
    let mut terrain = open_terrain(SQUARE, 0.4);
    terrain.set_costs(|column, _| if column == 5 { 200 } else { 1 });
    let field = built(&terrain, &[[15.5, 10.5]]);
    let distances = (10..155).map(|x| field.distance(&terrain, [x as f32 / 10.0, 10.5]).unwrap());
    assert!(distances.is_sorted_by(|before, after| (0.0..20.1).contains(&(before - after))));
}

#[test]
fn a_goal_at_any_distance_leads_to_the_nearest_edge() {
    let terrain = open_terrain(SQUARE, 0.4);
    for x in [25.0, 1e4, 1e8, f32::MAX] {
        assert_eq!(
            built(&terrain, &[[x, 10.0]]).distance(&terrain, [19.75, 10.0]),
            Some(0.0),
            "{x}"
        );
    }
}

#[test]
fn an_agent_off_the_grid_heads_for_its_edge() {
    let terrain = open_terrain(SQUARE, 0.4);
    let field = built(&terrain, &[[10.5, 10.5]]);
    for (position, velocity) in [([-30.0, 10.5], [4.0, 0.0]), ([10.5, 50.0], [0.0, -4.0])] {
        assert_close(field.velocity(&terrain, position, &MOTOR, DT), velocity);
        let expected = distance(position, [10.5, 10.5]);
        assert_close([field.distance(&terrain, position).unwrap()], [expected]);
        assert!(field.is_reachable(&terrain, position));
    }
    assert!(field.velocity(&terrain, [f32::MAX, 0.0], &MOTOR, DT)[0] < -3.99);
}

#[test]
fn a_goal_on_the_edge_of_open_ground_is_reachable_and_one_beyond_is_not() {
    let terrain = open_terrain(SQUARE, 0.4);
    for (goal, expected) in
        [(ZERO, true), ([20.0, 20.0], true), ([20.1, 5.0], false), ([5.0, -0.1], false)]
    {
        assert_eq!(
            built(&terrain, &[goal]).is_reachable(&terrain, [9.0, 9.0]),
            expected,
            "{goal:?}"
        );
    }
}

/// Every open tile is a closed room, so each must find the nearest of the goals, which are in rock.
#[test]
fn each_cut_off_region_leads_toward_its_own_nearest_goal() {
    let (mut terrain, mut random) = (open_terrain(SQUARE, 0.1), Random::new(1));
    terrain.set_tiles(|column, row| column % 2 == 0 || row % 2 == 0);
    let in_rock = |&[x, _]: &[f32; 2]| (x as usize).is_multiple_of(2);
    let goals: Vec<[f32; 2]> = (0..120).map(|_| random.point(0.0, 20.0)).filter(in_rock).collect();
    let field = built(&terrain, &goals);
    for room in 0..100 {
        let center: [f32; 2] = SQUARE.center(room % 10 * 2 + 1, room / 10 * 2 + 1);
        let goal = goals[nearest(center, goals.iter().copied(), 99.0).unwrap()];
        let expected = offset(center, goal).map(|it| (it * 4.0).round().clamp(-1.0, 1.0) / 4.0);
        let velocity = field.velocity(&terrain, center, &MOTOR, DT);
        assert_close(velocity, arrive_velocity(ZERO, expected, &MOTOR, DT));
        assert!(!field.is_reachable(&terrain, center));
    }
}

#[test]
fn a_build_takes_about_one_unit_of_budget_per_cell() {
    let terrain = open_terrain(Layout::new(ZERO, 1.0, 100, 100).unwrap(), 0.4);
    let mut field = field_for(terrain.layout(), &[[30.5, 60.5]]);
    assert!(!field.build(&terrain, 0));
    let calls = (1..).find(|_| field.build(&terrain, 100)).unwrap();
    assert!((100..=110).contains(&calls), "{calls}");
    assert!(field.build(&terrain, 0));
}

/// The costs pass the range in which the queue's buckets keep their width.
#[test]
fn the_longest_and_most_expensive_corridor_has_no_local_minimum() {
    let layout = Layout::new(ZERO, 1.0, 16_384, 1).unwrap();
    let mut terrain = open_terrain(layout, 0.3);
    terrain.set_costs(|column, _| if column < 16_000 { 255 } else { 1 });
    let field = built(&terrain, &[[0.5, 0.5]]);
    for column in 9..16_384 {
        assert_eq!(field.velocity(&terrain, [column as f32 + 0.5, 0.5], &MOTOR, DT), [-4.0, 0.0]);
    }
    assert_close([field.distance(&terrain, [16_383.5, 0.5]).unwrap() / 1e3], [4080.129]);
}
