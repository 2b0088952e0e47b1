//! Compares crowd steps with the same sums over kiddo and flat_spatial. The times include
//! rebuilding the index.

#[path = "../../support/mod.rs"]
mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use support::crowd::{Crowd, Index, RADIUS};

impl<const N: usize> Index<N> for ImmutableKdTree<f32, N> {
    fn build(positions: &[[f32; N]]) -> Self {
        Self::new_from_slice(positions).unwrap()
    }

    fn near(&self, all: &[[f32; N]], point: [f32; N], mut visit: impl FnMut(usize, [f32; N])) {
        let query = self.query(&point).within::<SquaredEuclidean<f32>>(RADIUS * RADIUS);
        query.unsorted().visit(|found| visit(found.item as usize, all[found.item as usize]));
    }
}

type FlatGrid = flat_spatial::Grid<u32, [f32; 2]>;

impl Index<2> for FlatGrid {
    /// Cells of twice the radius are faster here than cells of one radius.
    fn build(positions: &[[f32; 2]]) -> Self {
        let mut grid = Self::new(2 * RADIUS as i32);
        for (index, &position) in (0..).zip(positions) {
            grid.insert(position, index);
        }
        grid
    }

    fn near(&self, _: &[[f32; 2]], point: [f32; 2], mut visit: impl FnMut(usize, [f32; 2])) {
        for (handle, at) in self.query_around(point, RADIUS) {
            visit(*self.get(handle).unwrap().1 as usize, at);
        }
    }
}

fn flat(criterion: &mut Criterion) {
    type Tree = ImmutableKdTree<f32, 2>;
    for agents in [1_000, 10_000, 100_000] {
        let mut crowd = Crowd::<2>::new(agents);
        let mut group = criterion.benchmark_group(format!("bubbles_2d/{agents}"));
        crowd.time(&mut group, "kiddo", false, Crowd::peer_bubbles::<Tree>);
        crowd.time(&mut group, "flat_spatial", false, Crowd::peer_bubbles::<FlatGrid>);
        crowd.time(&mut group, "steermath", false, crowd.ours(false));
        group.finish();

        let mut group = criterion.benchmark_group(format!("flock_2d/{agents}"));
        crowd.time(&mut group, "kiddo", true, Crowd::peer_flock::<Tree>);
        crowd.time(&mut group, "flat_spatial", true, Crowd::peer_flock::<FlatGrid>);
        crowd.time(&mut group, "steermath", true, crowd.ours(true));
        crowd.positions[0] = [1e6, 1e6];
        crowd.time(&mut group, "steermath_outlier", true, crowd.ours(true));
    }
    for agents in [4, 8, 16, 32, 250_000, 1_000_000] {
        let crowd = Crowd::<2>::new(agents);
        let mut group = criterion.benchmark_group(format!("flock_2d/{agents}"));
        if agents < 1000 {
            crowd.time(&mut group, "all_pairs", true, Crowd::all_pairs);
        }
        crowd.time(&mut group, "steermath", true, crowd.ours(true));
    }
}

fn deep(criterion: &mut Criterion) {
    let crowd = Crowd::<3>::new(10_000);
    let mut group = criterion.benchmark_group("flock_3d/10000");
    crowd.time(&mut group, "kiddo", true, Crowd::peer_flock::<ImmutableKdTree<f32, 3>>);
    crowd.time(&mut group, "steermath", true, crowd.ours(true));
}

criterion_group!(name = benches; config = support::harness(); targets = flat, deep);
criterion_main!(benches);
