//! The routes of a field: against Dijkstra's algorithm, in a closed loop, and on any input.

use std::f64::consts::SQRT_2;

use steermath::flow::Layout;
use steermath::traffic::Agent;
use steermath::walls::{Wall, Walls};
use steermath::{Motor, Vector, distance, length};

use super::{layout, place, point, tile_map, tiles};
use crate::flow::dijkstra::costs_to_go;
use crate::flow::level::{Level, built, field_for, open_terrain, trip};
use crate::support::input_stream::InputStream;

/// A route at any angle is no longer than one along the axes, and at least 1/√2 of it.
fn costs_agree_with_dijkstra<const N: usize>(input: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let layout = layout(input);
    let (is_solid, size) = (tile_map(input, &layout), (layout.columns(), layout.rows()));
    let highest_cost = [1, 4, 256][input.pick(3)];
    let costs: Vec<u8> = tiles(&layout).map(|_| input.pick(highest_cost) as u8).collect();
    let mut terrain = open_terrain(layout, input.between(0.0, 0.49) * layout.cell_size());
    terrain.set_costs(|x, y| costs[y * size.0 + x]);
    terrain.set_tiles(&is_solid);
    let goals: Vec<_> =
        (0..=input.pick(4)).map(|_| (input.pick(size.0), input.pick(size.1))).collect();
    let centers: Vec<[f32; N]> = goals.iter().map(|&(x, y)| layout.center(x, y)).collect();
    let field = built(&terrain, &centers);

    let cost = |x, y| (!is_solid(x, y)).then(|| f64::from(costs[y * size.0 + x].max(1)));
    for ((x, y), expected) in tiles(&layout).zip(costs_to_go(size, cost, &goals, false)) {
        let center: [f32; N] = layout.center(x, y);
        assert_eq!(field.is_reachable(&terrain, center), expected.is_finite(), "at {x}, {y}");
        if expected.is_finite() {
            let actual = f64::from(field.distance(&terrain, center).unwrap() / layout.cell_size());
            let range = expected / SQRT_2 - 0.02..=expected * 1.03 + 0.02;
            assert!(range.contains(&actual), "{actual} is not in {range:?} at {x}, {y}");
        }
    }
}

/// Where no goal can be reached, the route ends in the tile that is nearest to one.
fn agents_stop_at_the_goal_or_as_near_as_they_can<const N: usize>(input: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let layout = layout(input);
    let (is_solid, cell) = (tile_map(input, &layout), layout.cell_size());
    let radius = [0.4, 0.5, input.between(0.0, 0.49), input.between(0.0, 1.5)][input.pick(4)];
    let mut level = Level::<[f32; N]>::of_tiles(layout, radius * cell, &is_solid);
    let mud = ([1, 2, 30, 255][input.pick(4)], tile_map(input, &layout));
    level.terrain.set_costs(|column, row| if mud.1(column, row) { mud.0 } else { 1 });
    let (start, goal) = (place(input, &layout, 0.0), place(input, &layout, 0.5));
    let gap = |[x, y]: [f32; 2], (column, row): (usize, usize), inset: f32| {
        let along = |at: f32, tile: usize| ((at - tile as f32 - 0.5).abs() - 0.5 + inset).max(0.0);
        along(x, column).hypot(along(y, row))
    };
    let size = (layout.columns(), layout.rows());
    let to_edge =
        start[0].min(start[1]).min(size.0 as f32 - start[0]).min(size.1 as f32 - start[1]);
    let solid = tiles(&layout).filter(|&(x, y)| is_solid(x, y));
    if solid.map(|tile| gap(start, tile, 0.0)).fold(to_edge, f32::min) < radius + 0.002 {
        return;
    }
    let [speed, acceleration, response] =
        [[2.0, 8.0, 0.1], [8.0, f32::INFINITY, 0.0], [0.7, f32::INFINITY, 0.0], [6.0, 4.0, 0.2]]
            [input.pick(4)];
    let motor = Motor::new(speed * cell, acceleration * cell, response).unwrap();
    let (from, to) = (point(&layout, start), point(&layout, goal));
    let field = built(&level.terrain, &[to]);
    if radius >= 0.49 && !built(&level.terrain, &[from]).is_reachable(&level.terrain, from) {
        // The start is in a pocket that holds no sample point, where the body leans on a wall.
        return assert!(!field.is_reachable(&level.terrain, from));
    }
    let end = trip((&field, &level.terrain), &level.index.walls(), (&motor, 0.1), from).end;
    let miss = distance(end, to) / cell;
    if field.is_reachable(&level.terrain, from) {
        assert!(miss < 0.01, "from {start:?} it stopped {miss} from {goal:?}");
    } else if radius < 0.49 {
        let own = [(start[0] as usize, start[1] as usize)];
        let routes = costs_to_go(size, |x, y| (!is_solid(x, y)).then_some(1.0), &own, false);
        let connected = tiles(&layout).zip(routes).filter(|(_, cost)| cost.is_finite());
        let best = connected.map(|(tile, _)| gap(goal, tile, 0.5)).fold(f32::MAX, f32::min);
        assert!(
            miss < best + 0.01,
            "it stopped {miss} from {goal:?}, and a tile is {best} from it"
        );
    }
}

/// The field does not depend on the budgets or on the order of the goals. Whatever the input, and
/// even if the terrain changes during the build, results are finite and within the motor's speed.
fn results_are_deterministic_and_bounded<const N: usize>(input: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let layout = layout(input);
    let anywhere = |input: &mut InputStream| match input.pick(3) {
        0 => input.vector::<N>(),
        _ => point(&layout, place(input, &layout, 1.0)),
    };
    let radius =
        [input.setting(), input.between(0.0, 0.8) * layout.cell_size()][input.pick(4).min(1)];
    let mut terrain = open_terrain(layout, radius);
    let level = [(); 2].map(|()| Wall::line(anywhere(input), anywhere(input)));
    terrain.set_walls(&Walls::new(&level));
    let mut agent = Agent::new(anywhere(input), input.size(), input.motor());
    agent.velocity = input.vector();
    terrain.update_crowding(&[agent; 3]);

    let mut goals: Vec<_> = (0..input.pick(6)).map(|_| anywhere(input)).collect();
    let whole = built(&terrain, &goals);
    goals.reverse();
    let (mut stepwise, budget) = (field_for(layout, &goals), 1 + input.pick(9));
    assert!((0..100_000).any(|_| stepwise.build(&terrain, budget)));

    let (mut stale, mut changed) = (field_for(layout, &goals), terrain.clone());
    stale.build(&terrain, input.pick(60));
    changed.set_tiles(tile_map(input, &layout));
    assert!(stale.build(&changed, 100_000));

    let (motor, dt) = (input.motor(), [input.size(), 0.02][input.pick(2)]);
    for position in [(); 6].map(|()| anywhere(input)) {
        assert_eq!(whole.distance(&terrain, position), stepwise.distance(&terrain, position));
        for (field, terrain) in [(&whole, &terrain), (&whole, &changed), (&stale, &changed)] {
            let velocity = field.velocity(terrain, position, &motor, dt);
            assert!(velocity.iter().all(|it| it.is_finite()), "{velocity:?}");
            assert!(length(velocity) <= motor.max_speed() * 1.000_01 + 1e-44, "{velocity:?}");
            match field.distance(terrain, position) {
                Some(distance) => assert!((0.0..f32::INFINITY).contains(&distance), "{distance}"),
                None => assert!(velocity == [0.0; N] && !field.is_reachable(terrain, position)),
            }
        }
    }
}

/// A power of four scales every length and every square root exactly.
fn the_unit_of_length_changes_nothing<const N: usize>(input: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (radius, thickness) = (input.between(0.0, 0.7), input.between(0.0, 0.5));
    let (speed, acceleration) = (input.between(1.0, 20.0), input.between(1.0, 40.0));
    let places = [(); 16].map(|()| [(); 2].map(|()| input.between(-2.0, 8.0)));
    let results = |unit: f32| {
        let layout = Layout::new([unit, -2.0 * unit], unit, 6, 6).unwrap();
        let [a, b, c, d, goal, starts @ ..] = places.map(|it| point::<N>(&layout, it));
        let level = [Wall::line(a, b), Wall { from: c, to: d, radius: thickness * unit }];
        let mut terrain = open_terrain(layout, radius * unit);
        terrain.set_walls(&Walls::new(&level));
        let motor = Motor::new(speed * unit, acceleration * unit, 0.1).unwrap();
        terrain.update_crowding(&[Agent::new(a, unit, motor)]);
        let field = built(&terrain, &[goal]);
        starts.map(|start| {
            let velocity = field.velocity(&terrain, start, &motor, 0.05).map(|it| it / unit);
            let distance = field.distance(&terrain, start).map(|it| it / unit);
            (velocity, distance, field.is_reachable(&terrain, start))
        })
    };
    assert_eq!(results(1.0), results([1.0 / 1024.0, 0.25, 4096.0][input.pick(3)]));
}

crate::properties! {
    the_unit_of_length_changes_nothing,
    costs_agree_with_dijkstra,
    agents_stop_at_the_goal_or_as_near_as_they_can,
    results_are_deterministic_and_bounded,
}
