//! Trips across tile maps.

use scenes::random::Random;
use scenes::tile_maps::TileMap;
use steermath::flow::Layout;
use steermath::walls::Walls;
use steermath::{Axis, advance, direction, distance, from_heading};

use super::{BODIES, DT, MOTOR};
use crate::flow::dijkstra::costs_to_go;
use crate::flow::level::{Level, built, open_terrain, trip};
use crate::support::sweep;
use crate::support::trial::Trial;

fn square(side: usize) -> Layout {
    Layout::new([0.0; 2], 1.0, side, side).unwrap()
}

#[test]
fn every_trip_stops_on_its_goal_by_a_route_no_longer_than_the_8_way_optimum() {
    for (map, (body, max_ratio)) in TileMap::ALL
        .into_iter()
        .flat_map(|map| BODIES.into_iter().zip([1.0, 1.15, 1.0]).map(move |body| (map, body)))
    {
        let (layout, mut random) = (square(64), Random::new(1));
        let level = Level::<[f32; 2]>::of_tiles(layout, 0.4, |x, y| map.is_solid(x, y));
        let mut ratios = Vec::new();
        while ratios.len() < sweep(12, 300) {
            let [start, goal] = [(); 2].map(|()| (random.below(64), random.below(64)));
            let costs =
                costs_to_go((64, 64), |x, y| (!map.is_solid(x, y)).then_some(1.0), &[goal], true);
            let optimum = costs[start.1 * 64 + start.0] as f32;
            let [start, goal] = [start, goal].map(|(x, y)| layout.center(x, y));
            let field = built(&level.terrain, &[goal]);
            assert_eq!(field.is_reachable(&level.terrain, start), optimum.is_finite());
            if optimum.is_finite() && optimum > 0.0 {
                let trip = trip((&field, &level.terrain), &level.index.walls(), body, start);
                assert!(
                    distance(trip.end, goal) < 0.01,
                    "{map:?} from {start:?} to {goal:?}: {trip:?}"
                );
                ratios.push(trip.length / optimum);
            }
        }
        let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
        println!("{map:?}, {body:?}: {} trips, at {mean:.3} of the 8-way optimum", ratios.len());
        assert!(mean <= max_ratio, "{map:?}, {body:?}: {mean}");
    }
}

#[test]
fn agents_neither_weave_nor_scrape_along_walls() {
    let is_solid = |x, y| TileMap::Caves.is_solid(x, y);
    let (level, goal) = (Level::of_tiles(square(64), 0.4, is_solid), [30.5, 4.5]);
    let (field, mut random) = (built(&level.terrain, &[goal]), Random::new(1));
    let starts = (0..80).map(|_| square(64).center(random.below(64), random.below(64)));
    let (mut steps, mut contacts, mut turned) = (0, 0, 0.0);
    for mut position in starts.filter(|&start| field.is_reachable(&level.terrain, start)) {
        let mut velocity = [0.0; 2];
        while distance(position, goal) > 1.0 && steps < 1_000_000 {
            let driven =
                MOTOR.drive(velocity, field.velocity(&level.terrain, position, &MOTOR, DT), DT);
            if velocity != [0.0; 2] {
                turned += distance(direction(velocity), direction(driven));
            }
            (position, velocity) = level.index.walls().step(position, driven, 0.4, DT);
            (steps, contacts) = (steps + 1, contacts + usize::from(velocity != driven));
        }
    }
    let radians_per_cell = turned / (steps as f32 * DT * MOTOR.max_speed());
    assert!(
        (10_000..1_000_000).contains(&steps) && contacts < steps / 1000,
        "{contacts} of {steps}"
    );
    assert!(radians_per_cell < 0.04, "{radians_per_cell}");
}

/// The maps are symmetric, so on each axis of symmetry two routes are exactly equal.
#[test]
fn an_agent_between_two_equal_routes_takes_one_of_them() {
    let maps: [fn(usize, usize) -> bool; 4] = [
        |x, y| x % 2 == 1 && y % 2 == 1,
        |x, y| (1..8).contains(&x) && (1..8).contains(&y),
        |x, y| (x, y) == (4, 4),
        |x, y| x.abs_diff(4) + y.abs_diff(4) <= 2,
    ];
    for (is_solid, body) in maps.into_iter().flat_map(|map| BODIES.map(|body| (map, body))) {
        let level = Level::<[f32; 2]>::of_tiles(square(9), 0.4, is_solid);
        for goal in [[0.5, 0.5], [4.5, 0.5], [8.5, 0.5], [8.5, 8.5], [0.5, 4.0]] {
            let field = built(&level.terrain, &[goal]);
            for (x, y) in (0..81).map(|it| (it % 9, it / 9)).filter(|&(x, y)| !is_solid(x, y)) {
                let start = square(9).center(x, y);
                let trip = trip((&field, &level.terrain), &level.index.walls(), body, start);
                let allowed = 1.5 * field.distance(&level.terrain, start).unwrap() + 1.0;
                assert!(
                    distance(trip.end, goal) < 0.01 && trip.length < allowed,
                    "{start:?}: {trip:?}"
                );
            }
        }
    }
}

#[test]
fn a_body_that_barely_fits_gets_through_a_corridor_with_turns() {
    for (width, body) in (1..=3).flat_map(|width| BODIES.map(|body| (width, body))) {
        let band = |at: usize, start: usize| (start..start + width).contains(&at);
        let is_open = |x, y| {
            x <= 8 && band(y, 2) || band(x, 8) && (2..14).contains(&y) || x >= 8 && band(y, 13)
        };
        let is_solid = |x, y| (5..15).contains(&x) && !is_open(x, y);
        let level = Level::of_tiles(square(20), width as f32 / 2.0 - 0.0002, is_solid);
        for (start, goal) in [([2.0, 17.0], [18.0, 3.0]), ([18.0, 3.0], [2.0, 17.0])] {
            let field = built(&level.terrain, &[goal]);
            let trip = trip((&field, &level.terrain), &level.index.walls(), body, start);
            assert!(distance(trip.end, goal) < 0.01, "{width}, {body:?}: {trip:?}");
        }
    }
}

#[test]
fn a_ground_agent_in_3d_arrives_at_any_rate_and_scale() {
    for trial in Trial::<3>::upright().map(|it| it.on_ground(Axis::Y)) {
        let (unit, is_solid) = (trial.unit, |x, y| TileMap::Maze.is_solid(x, y));
        let layout = Layout::new([-9.0 * unit, 0.0], unit, 12, 12).unwrap().on_ground(Axis::Y);
        let level = Level::of_tiles(layout, 0.7 * unit, is_solid);
        let field = built(&level.terrain, &[[2.0, -50.0, 11.0].map(|it| it * unit)]);
        let (walls, start) =
            (level.index.walls().upright(Axis::Y), [-7.0, 3.0, 11.0].map(|it| it * unit));
        let trip = trip((&field, &level.terrain), &walls, (&trial.motor, trial.dt), start);
        assert!(
            trial.apart(trip.end, [2.0, 3.0, 11.0].map(|it| it * unit)) < 0.01,
            "{trial:?}: {trip:?}"
        );
    }
}

#[test]
fn routes_on_open_ground_are_straight_at_any_angle() {
    let (terrain, goal) = (open_terrain(square(64), 0.4), [32.2, 31.9]);
    let field = built(&terrain, &[goal]);
    for degrees in (0..360).step_by(sweep(7, 1)) {
        let start = advance(goal, from_heading((degrees as f32).to_radians()), 30.0);
        let trip = trip((&field, &terrain), &Walls::new(&[]), (&MOTOR, DT), start);
        assert!(trip.length < 30.3 && trip.seconds < 19.0, "{degrees}: {trip:?}");
    }
}

#[test]
fn agents_go_around_mud_and_take_a_road_if_it_pays() {
    let (start, goal) = ([2.5, 10.5], [27.5, 10.5]);
    let length = |cost: &dyn Fn(usize, usize) -> u8| {
        let mut terrain = open_terrain(square(30), 0.4);
        terrain.set_costs(cost);
        let trip =
            trip((&built(&terrain, &[goal]), &terrain), &Walls::new(&[]), (&MOTOR, DT), start);
        assert!(distance(trip.end, goal) < 0.01, "{trip:?}");
        trip.length
    };
    let puddle = |cost| move |x, y| if (14..16).contains(&x) && y < 20 { cost } else { 1 };
    assert!(length(&puddle(2)) < 25.1 && (31.0..34.0).contains(&length(&puddle(20))));
    let road = |row| move |_, y| if y == row { 1 } else { 3 };
    assert!(length(&road(28)) < 25.1 && (29.0..33.0).contains(&length(&road(14))));
}
