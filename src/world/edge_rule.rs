//! The edge rule for one axis, as [`Bounds::slide`](crate::Bounds::slide) specifies it.
//!
//! The rule must hold whether the caller computes `position + velocity * dt` with two roundings or
//! as a fused multiply-add. Three tests of increasing cost decide it: [`is_clear`], [`step_kernel`]
//! and [`step_cold`].

use crate::math::{FastResult, Lanes, fused_sum};

/// The lower and upper bounds on one axis.
#[derive(Clone, Copy)]
pub(crate) struct Edges<L> {
    pub(crate) min: L,
    pub(crate) max: L,
}

/// An agent's position and velocity on one axis.
#[derive(Clone, Copy)]
pub(crate) struct Motion<L> {
    pub(crate) position: L,
    pub(crate) velocity: L,
}

/// The fraction of its own length by which a step must end short of the edge for the kernel to
/// accept it.
///
/// A fused step differs from a rounded one by at most 6e-8 of its length, so this value leaves a
/// safety margin.
const CLEARANCE: f32 = 1e-6;

/// Moves one axis by a time step. If the rule blocks the step, the position is unchanged and the
/// velocity becomes zero.
#[inline(always)]
pub(crate) fn step(edges: Edges<f32>, motion: Motion<f32>, dt: f32) -> Motion<f32> {
    match step_kernel(edges, motion, dt).if_valid() {
        Some(next) => next,
        None => step_cold(edges, motion, dt),
    }
}

/// Returns true only if the rule allows the step. False means that the step is undecided.
///
/// This test passes most steps, and is far cheaper than the full rule.
#[inline(always)]
pub(crate) fn is_clear<L: Lanes>(edges: Edges<L>, motion: Motion<L>, dt: L) -> L::Mask {
    motion.position.step_is_clear(motion.velocity, dt, [edges.min, edges.max])
}

/// Applies the rule on lanes, without computing the fused sum.
///
/// A lane is not valid if its step ends short of the edge by less than [`CLEARANCE`] of its length,
/// or if a NaN, an overflow or an underflow leaves the comparison undecided.
#[inline(always)]
pub(crate) fn step_kernel<L: Lanes>(
    edges: Edges<L>,
    motion: Motion<L>,
    dt: L,
) -> FastResult<Motion<L>, L> {
    let step = motion.velocity * dt;
    let end = motion.position + step;
    let clear = is_clear(edges, motion, dt);
    if L::exits_early(clear) {
        // Adding a zero step could change the sign of a position that is zero.
        let position = L::select(motion.velocity.is_zero(), motion.position, end);
        return FastResult { value: Motion { position, ..motion }, valid: clear };
    }
    let edge = L::select(step.has_sign_bit(), edges.min, edges.max);
    // Both distances are multiplied by the step, so that they are positive in the direction of
    // travel. `end - position` is about equal to the step, but is non-finite if `end` is.
    let distance_to_edge = (edge - end) * step;
    let clearance = (end - motion.position) * (step * step.splat(CLEARANCE));

    let inside = clearance.less_than(distance_to_edge);
    let crosses = distance_to_edge.less_than(distance_to_edge.splat(0.0));
    let value = Motion {
        position: L::select(inside, end, motion.position),
        velocity: motion.velocity.masked(!crosses),
    };
    FastResult { value, valid: inside | crosses | motion.velocity.is_zero() }
}

/// Applies the rule exactly as specified, by computing both sums. The velocity must not be zero.
#[cold]
#[inline(never)]
fn step_cold(edges: Edges<f32>, motion: Motion<f32>, dt: f32) -> Motion<f32> {
    let step = motion.velocity * dt;
    let is_allowed = |end: f32| {
        // The sign bit gives the direction of travel even if the product underflows to zero.
        let beyond = if step.is_sign_negative() { end < edges.min } else { end > edges.max };
        end.is_finite() && (dt == 0.0 || !beyond)
    };
    if is_allowed(motion.position + step)
        && is_allowed(fused_sum(motion.position, motion.velocity, dt))
    {
        Motion { position: motion.position + step, ..motion }
    } else {
        Motion { velocity: 0.0, ..motion }
    }
}
