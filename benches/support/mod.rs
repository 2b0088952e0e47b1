//! Workloads and glam loops, shared with the `peers` package.
#![allow(dead_code, reason = "each benchmark uses only some of it")]

pub mod crowd;
pub mod glam_nearest;
pub mod hand_grid;
pub mod prey_frame;
pub mod tile_grid;
pub mod traffic;
pub mod whole_frame;

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};

pub type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// Short runs, which `benches/ratios` repeats in turn. Options can lengthen them.
pub fn harness() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(40))
        .measurement_time(Duration::from_millis(120))
        .sample_size(30)
        .nresamples(1001)
}

pub fn convert<V: From<[f32; N]>, const N: usize>(arrays: &[[f32; N]]) -> Vec<V> {
    arrays.iter().map(|&array| array.into()).collect()
}

/// A peer that computes something else would make its ratio meaningless.
pub fn assert_agree<V: Copy + Into<[f32; N]>, const N: usize>(theirs: &[V], ours: &[[f32; N]]) {
    assert_eq!(theirs.len(), ours.len());
    for (&theirs, ours) in theirs.iter().zip(ours) {
        let theirs: [f32; N] = theirs.into();
        let close = theirs.iter().zip(ours).all(|(a, b)| (a - b).abs() < 1e-3);
        assert!(close, "the peer gives {theirs:?}, and steermath {ours:?}");
    }
}
