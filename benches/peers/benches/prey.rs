//! Compares the prey frame with hand-written SIMD, and with the lower bound that the throughput of
//! square roots and divisions sets.

#[path = "../../support/mod.rs"]
mod support;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use support::prey_frame::{self, Settings, glam_flee, glam_slide};
use ultraviolet::{Vec2, Vec2x8, f32x8};
use wide::{CmpGt, CmpLt};

#[inline(always)]
fn slide_axis(position: f32x8, velocity: f32x8, dt: f32, [min, max]: [f32; 2]) -> f32x8 {
    let next = position + velocity * dt;
    let leaves = (next.cmp_gt(f32x8::splat(max)) & velocity.cmp_gt(f32x8::ZERO))
        | (next.cmp_lt(f32x8::splat(min)) & velocity.cmp_lt(f32x8::ZERO));
    leaves.blend(f32x8::ZERO, velocity)
}

/// One fused pass over the same array of vectors that the other contenders get.
#[inline(never)]
fn ultraviolet_frame(settings: &Settings, positions: &[Vec2], velocities: &mut [Vec2]) {
    let threat = Vec2x8::splat(settings.threat.into());
    let (min, max) = (settings.field.min(), settings.field.max());
    let (blocks, tail) = positions.as_chunks::<8>();
    let (out_blocks, out_tail) = velocities.as_chunks_mut::<8>();
    for (block, out) in blocks.iter().zip(out_blocks) {
        let position = Vec2x8::from(*block);
        let away = position - threat;
        let square = away.mag_sq();
        let noticed = square.cmp_gt(f32x8::ZERO)
            & square.cmp_lt(f32x8::splat(settings.radius * settings.radius));
        let velocity = away * noticed.blend(settings.speed / square.sqrt(), f32x8::ZERO);
        *out = Vec2x8::new(
            slide_axis(position.x, velocity.x, settings.dt, [min[0], max[0]]),
            slide_axis(position.y, velocity.y, settings.dt, [min[1], max[1]]),
        )
        .into();
    }
    for (position, out) in tail.iter().zip(out_tail) {
        let position = glam::Vec2::new(position.x, position.y);
        *out = glam_slide(settings, position, glam_flee(settings, position)).to_array().into();
    }
}

fn prey(criterion: &mut Criterion) {
    prey_frame::compare(criterion, |workload, group| {
        workload.time(group, "ultraviolet", ultraviolet_frame);
    });
}

/// One eight-wide root and one division for each prey, and nothing else.
#[inline(always)]
fn root_and_divide<S: Simd>(simd: S, squares: &[[f32; 8]], out: &mut [[f32; 8]]) {
    for (&square, out) in squares.iter().zip(out) {
        let root = fearless_simd::f32x8::load_array(simd, square).sqrt();
        *out = (fearless_simd::f32x8::splat(simd, 6.0) / root).to_array();
    }
}

fn floor(criterion: &mut Criterion) {
    let (squares, mut out) = ([[2.5; 8]; 125], [[0.0; 8]; 125]);
    criterion.benchmark_group("floor/1000").bench_function("root_and_divide", |bencher| {
        bencher.iter(|| {
            let (squares, out) = black_box((&squares[..], &mut out[..]));
            dispatch!(Level::new(), simd => root_and_divide(simd, squares, out));
        });
    });
}

criterion_group!(name = benches; config = support::harness(); targets = prey, floor);
criterion_main!(benches);
