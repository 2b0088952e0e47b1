//! The edge rule for one axis. [`Bounds::slide`](crate::Bounds::slide) states it.

use crate::math::{FastResult, Lanes, fused_sum};

/// The two edges of an axis.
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

/// A fused step differs from a rounded one by at most 6e-8 of its length. This leaves slack.
const CLEARANCE: f32 = 1e-6;

/// The axis after a step: moved, or dropped and left where it was.
#[inline(always)]
pub(crate) fn step(edges: Edges<f32>, now: Motion<f32>, dt: f32) -> Motion<f32> {
    match step_kernel(edges, now, dt).if_valid() {
        Some(next) => next,
        None => step_cold(edges, now, dt),
    }
}

/// If true, the axis is kept. It is so for most steps, and far cheaper than the rule.
#[inline(always)]
pub(crate) fn is_clear<L: Lanes>(edges: Edges<L>, now: Motion<L>, dt: L) -> L::Mask {
    now.position.step_is_clear(now.velocity, dt, [edges.min, edges.max])
}

/// Decides without a fused sum, unless the step ends within a millionth of its length of the edge.
#[inline(always)]
pub(crate) fn step_kernel<L: Lanes>(
    edges: Edges<L>,
    now: Motion<L>,
    dt: L,
) -> FastResult<Motion<L>, L> {
    let step = now.velocity * dt;
    let end = now.position + step;
    let clear = is_clear(edges, now, dt);
    if L::shortcut(clear) {
        // Adding a zero step could change the sign of a zero.
        let position = L::select(now.velocity.is_zero(), now.position, end);
        return FastResult { value: Motion { position, ..now }, valid: clear };
    }
    let edge = L::select(step.has_sign_bit(), edges.min, edges.max);
    // Both are multiplied by the step, which makes them positive ahead, whichever way that is.
    // `end - position` is about the step again, but NaN or infinite if the end is not finite.
    let room = (edge - end) * step;
    let clearance = (end - now.position) * (step * step.splat(CLEARANCE));

    let inside = clearance.less_than(room);
    let crosses = room.less_than(room.splat(0.0));
    let value = Motion {
        position: L::select(inside, end, now.position),
        velocity: now.velocity.masked(!crosses),
    };
    FastResult { value, valid: inside | crosses | now.velocity.is_zero() }
}

/// The rule as it is stated, for a velocity that is not zero.
#[cold]
#[inline(never)]
fn step_cold(edges: Edges<f32>, now: Motion<f32>, dt: f32) -> Motion<f32> {
    let step = now.velocity * dt;
    let inside = |end: f32| {
        // The sign bit is right even if the product underflows.
        let beyond = if step.is_sign_negative() { end < edges.min } else { end > edges.max };
        end.is_finite() && (dt == 0.0 || !beyond)
    };
    if inside(now.position + step) && inside(fused_sum(now.position, now.velocity, dt)) {
        Motion { position: now.position + step, ..now }
    } else {
        Motion { velocity: 0.0, ..now }
    }
}
