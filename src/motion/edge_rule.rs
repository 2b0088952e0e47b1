//! The edge rule for one axis. [`Bounds::slide`](crate::Bounds::slide) states it.

use crate::math::{Lanes, Vouched, fused_sum};

/// The two edges of an axis. They are finite: an open side ends where `f32` does.
#[derive(Clone, Copy)]
pub(crate) struct Edges<L> {
    pub(crate) min: L,
    pub(crate) max: L,
}

/// One axis of an agent.
#[derive(Clone, Copy)]
pub(crate) struct Motion<L> {
    pub(crate) position: L,
    pub(crate) velocity: L,
}

/// The axis after a step: moved, or dropped and left where it was.
#[inline(always)]
pub(crate) fn step(edges: Edges<f32>, now: Motion<f32>, dt: f32) -> Motion<f32> {
    match step_kernel(edges, now, dt).if_sure() {
        Some(next) => next,
        None => advance(now, dt, is_safe(edges, now, dt)),
    }
}

/// Decides without a fused sum. The exact product lies below the float after the rounded one, and
/// rounding keeps order. So a step that is inside even with that longer float is inside either
/// way, and only a step within one float of crossing is left unsure.
#[inline(always)]
pub(crate) fn step_kernel<L: Lanes>(
    edges: Edges<L>,
    now: Motion<L>,
    dt: L,
) -> Vouched<Motion<L>, L> {
    let step = now.velocity * dt;
    // Mirrored so that the step is positive. The sign bit is right even if the product underflows.
    let backward = step.has_sign_bit();
    let start = L::select(backward, -now.position, now.position);
    let edge = L::select(backward, -edges.min, edges.max);
    let end = start + step.abs();

    let crosses = edge.below(end);
    let inside = (start + step.abs().next_outward()).at_most(edge) & end.is_finite();
    let resting = now.velocity.is_zero();
    let value = Motion {
        position: L::select(inside, now.position + step, now.position),
        velocity: now.velocity.only(inside | resting),
    };
    Vouched { value, sure: inside | resting | crosses }
}

#[inline(always)]
fn advance(now: Motion<f32>, dt: f32, safe: bool) -> Motion<f32> {
    if safe {
        Motion { position: now.position + now.velocity * dt, ..now }
    } else {
        Motion { velocity: 0.0, ..now }
    }
}

/// The rule as it is stated, for a step that is not zero.
#[cold]
#[inline(never)]
fn is_safe(edges: Edges<f32>, now: Motion<f32>, dt: f32) -> bool {
    let step = now.velocity * dt;
    let inside = |end: f32| {
        let beyond = if step.is_sign_negative() { end < edges.min } else { end > edges.max };
        end.is_finite() && !beyond
    };
    inside(now.position + step) && inside(fused_sum(now.position, now.velocity, dt))
}
