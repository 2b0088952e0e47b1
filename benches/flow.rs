//! Times flow fields on generated maps: a build against Dijkstra's algorithm, the terrain, lookups,
//! and the growth of each with the size of the job.

mod support;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use scenes::Point;
use scenes::random::Random;
use scenes::tile_maps::TileMap;
use steermath::flow::FlowField;
use steermath::traffic::Agent;
use steermath::walls::{Wall, WallIndex, Walls};
use steermath::{Motor, checked};
use support::tile_grid::TileGrid;

const MOTOR: Motor = checked!(Motor::new(2.0, 8.0, 0.1));
/// This motor needs 16 cells to stop, so each lookup reads far ahead.
const HEAVY: Motor = checked!(Motor::new(8.0, 2.0, 0.3));

/// Each entry of the heap packs a cost and a node into one integer, which compares fastest.
fn dijkstra(grid: &TileGrid, costs: &mut [u32], heap: &mut BinaryHeap<Reverse<u64>>) {
    let goal = grid.node_at(grid.goal);
    costs.fill(u32::MAX);
    costs[goal] = 0;
    heap.push(Reverse(goal as u64));
    while let Some(Reverse(entry)) = heap.pop() {
        let (cost, node) = ((entry >> 32) as u32, entry as u32 as usize);
        if cost == costs[node] {
            grid.steps(node).for_each(|(next, step)| {
                if cost + step < costs[next] {
                    costs[next] = cost + step;
                    heap.push(Reverse(u64::from(cost + step) << 32 | next as u64));
                }
            });
        }
    }
}

fn maps(criterion: &mut Criterion) {
    for map in TileMap::ALL {
        let mut grid = TileGrid::new(map, 256);
        let (mut costs, mut heap) = (vec![0; grid.node_count()], BinaryHeap::new());
        dijkstra(&grid, &mut costs, &mut heap);
        grid.assert_agrees(|node| Some(costs[node]).filter(|&cost| cost != u32::MAX));
        let mut group = criterion.benchmark_group(format!("flow/build_{map:?}"));
        group.bench_function("dijkstra", |it| it.iter(|| dijkstra(&grid, &mut costs, &mut heap)));
        group.bench_function("steermath", |it| it.iter(|| grid.build()));
        group.finish();

        let solid: Vec<bool> = (0..256 * 256).map(|it| map.is_solid(it % 256, it / 256)).collect();
        let (is_solid, mut terrain) = (|x, y| solid[y * 256 + x], grid.terrain.clone());
        let outline: Vec<Wall<Point>> = terrain.layout().tile_walls(is_solid).collect();
        let mut group = criterion.benchmark_group(format!("flow/terrain_{map:?}"));
        group.bench_function("a_build", |it| it.iter(|| grid.build()));
        group.bench_function("steermath_set_tiles", |it| it.iter(|| terrain.set_tiles(is_solid)));
        group.bench_function("steermath_set_walls", |it| {
            it.iter(|| terrain.set_walls(&Walls::new(&outline)))
        });
        group.finish();

        let places = grid.places(10_000);
        let mut group = criterion.benchmark_group(format!("flow/10000_lookups_{map:?}"));
        for (name, motor) in [("steermath", MOTOR), ("steermath_heavy", HEAVY)] {
            let look_up = |&place: &Point| {
                black_box(grid.field.velocity(&grid.terrain, place, black_box(&motor), 1.0 / 30.0));
            };
            group.bench_function(name, |it| it.iter(|| places.iter().for_each(look_up)));
        }
    }
}

/// Times each call on a map of 256 by 256 tiles, and on one with ten times as many.
fn growth(criterion: &mut Criterion) {
    type Call = Box<dyn FnMut()>;
    type Setup = fn(TileGrid) -> Call;
    fn walls(grid: &TileGrid) -> Vec<Wall<Point>> {
        grid.terrain.layout().tile_walls(|x, y| TileMap::Caves.is_solid(x, y)).collect()
    }
    let cases: [(&str, Setup); 5] = [
        ("build", |mut grid| Box::new(move || _ = grid.build())),
        ("build_for_many_goals", |grid| {
            let (layout, mut random) = (grid.terrain.layout(), Random::new(1));
            let count = grid.node_count() / 64;
            let goals: Vec<Point> =
                (0..count).map(|_| random.point(0.0, layout.rows() as f32)).collect();
            let mut field =
                FlowField::new(layout, vec![0; FlowField::storage_needed(layout, count)]).unwrap();
            Box::new(move || _ = (field.set_goals(&goals), field.build(&grid.terrain, usize::MAX)))
        }),
        ("set_walls", |mut grid| {
            let walls = walls(&grid);
            Box::new(move || grid.terrain.set_walls(&Walls::new(&walls)))
        }),
        ("update_walls", |mut grid| {
            let (walls, door) = (walls(&grid), [Wall::line([99.0, 99.0], [101.0, 99.0])]);
            let storage = vec![0; WallIndex::storage_needed(walls.len())];
            let index = WallIndex::new(walls, storage).unwrap();
            grid.terrain.set_walls(&index.walls());
            Box::new(move || {
                grid.terrain.update_walls(&index.walls().with_changing(&door), &door[0]).unwrap()
            })
        }),
        ("update_crowding", |mut grid| {
            let places = grid.places(grid.node_count() / 64);
            let agents: Vec<_> = places.into_iter().map(|it| Agent::new(it, 0.4, MOTOR)).collect();
            Box::new(move || grid.terrain.update_crowding(&agents))
        }),
    ];
    for (name, setup) in cases {
        let mut group = criterion.benchmark_group(format!("flow_growth/{name}"));
        for (name, side) in [("a_tenth", 256), ("steermath", 810)] {
            let mut call = setup(TileGrid::new(TileMap::Caves, side));
            group.sample_size(10).bench_function(name, |it| it.iter(&mut call));
        }
    }
}

criterion_group!(name = benches; config = support::harness(); targets = maps, growth);
criterion_main!(benches);
