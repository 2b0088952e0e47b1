//! The boxes in which agents are found, and in which they search.

use super::record::Contents;
use crate::behavior::coincident::COINCIDENT_DISTANCE;
use crate::math::{Lanes, max, min};
use crate::traffic::aabb::Aabb;
use crate::traffic::constraints::SKIN;
use crate::traffic::step_state::StepState;

/// Returns the box around the places where an agent can matter to others.
#[inline(always)]
pub(super) fn swept_box<const N: usize>(
    Contents { state, reach, .. }: &Contents<N, f32>,
) -> Aabb<N> {
    if !state.max_deviation.is_finite() {
        return box_around(state, *reach);
    }
    let mut aabb = box_around(state, state.max_deviation + 1e-4 * state.stop_range);
    for (axis, offset) in state.stop_offset().0.into_iter().enumerate() {
        aabb.low.0[axis % N] += min(offset, 0.0);
        aabb.high.0[axis % N] += max(offset, 0.0);
    }
    aabb
}

/// Returns the box that holds everything within `gap` of an agent's surface.
#[inline(always)]
pub(super) fn box_around<const N: usize, L: Lanes>(state: &StepState<N, L>, gap: L) -> Aabb<N, L> {
    let half_extent = (state.radius + gap) * 1.002 + allowance(state);
    Aabb::around(state.position, half_extent).extruded(state.up, state.is_ground)
}

/// Returns what a search adds to its range for skins and rounding, besides a small fraction of it.
#[inline(always)]
pub(super) fn allowance<const N: usize, L: Lanes>(state: &StepState<N, L>) -> L {
    state.position.max_abs() * (2.0 * SKIN) + COINCIDENT_DISTANCE
}
