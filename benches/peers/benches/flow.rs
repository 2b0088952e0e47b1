//! Compares the build of a flow field with the `pathfinding` crate's search of a whole map.

#[path = "../../support/mod.rs"]
mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use pathfinding::prelude::dijkstra_all;
use scenes::tile_maps::TileMap;
use support::tile_grid::TileGrid;

fn builds(criterion: &mut Criterion) {
    for map in TileMap::ALL {
        let mut grid = TileGrid::new(map, 256);
        let goal = grid.node_at(grid.goal) as u32;
        let steps = |&node: &u32| grid.steps(node as usize).map(|(next, cost)| (next as u32, cost));
        let found = dijkstra_all(&goal, steps);
        // The result leaves out the node that the search starts from.
        grid.assert_agrees(|node| {
            found.get(&(node as u32)).map(|&(_, cost)| cost).or((node as u32 == goal).then_some(0))
        });
        let mut group = criterion.benchmark_group(format!("flow/build_{map:?}"));
        group.sample_size(10);
        group.bench_function("pathfinding", |it| it.iter(|| dijkstra_all(&goal, steps)));
        group.bench_function("steermath", |it| it.iter(|| grid.build()));
    }
}

criterion_group!(name = benches; config = support::harness(); targets = builds);
criterion_main!(benches);
