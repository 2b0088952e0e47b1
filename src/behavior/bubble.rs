//! Repulsion from danger bubbles. A bubble is a circle or sphere that pushes an agent outward in
//! proportion to how deep the agent is inside it.

use super::coincident::COINCIDENT_DISTANCE;
use crate::math::{Lanes, VecN, Vector, VectorSum, sanitize, saturate};

/// Returns the vector that leads out of a danger bubble, which is a circle or sphere of repulsion.
/// It points directly away from the center, and has the length `radius - distance`.
///
/// The result is zero outside the bubble, at its center, and if the position or center is
/// non-finite. A radius of `+inf` gives a length of `f32::MAX`.
///
/// # Examples
/// ```
/// assert_eq!(steermath::escape_vector([3.0, 4.0], [0.0, 0.0], 15.0), [6.0, 8.0]);
/// assert_eq!(steermath::escape_vector([3.0, 4.0], [0.0, 0.0], 5.0), [0.0, 0.0]);
/// ```
#[inline]
#[must_use]
pub fn escape_vector<V: Vector<N>, const N: usize>(position: V, center: V, radius: f32) -> V {
    sanitize::or_zero(|| {
        let outward = sanitize::offset(center, position).filter(|offset| offset.length < radius)?;
        Some(outward.direction * saturate(radius - outward.length))
    })
}

/// Returns the desired velocity out of all danger bubbles:
/// `direction(pull + Σ escape_vector) * speed`.
///
/// Each bubble is `(center, radius)`. The radius can differ for each pair of agents, so prey may
/// keep a wider bubble around a hunter than around an obstacle. `pull` is an attraction in units of
/// length, like an [`escape_vector`]. Pass zero for prey, and for a hunter pass a vector toward its
/// [`nearest`](crate::nearest) prey.
///
/// The agent moves at full speed, or stops if the sum is zero. A non-finite `pull` is skipped, as
/// is a bubble with a non-finite center or a NaN radius, and one that is centered on the agent,
/// such as its own. A non-finite position or speed gives zero. The model comes from the
/// [pack-hunting essay](crate#sources).
///
/// # Examples
/// ```
/// let bubbles = [([-2.0, 0.0], 5.0), ([0.0, -1.0], 5.0)];
/// assert_eq!(steermath::bubble_velocity([0.0, 0.0], bubbles, [0.0, 0.0], 10.0), [6.0, 8.0]);
/// ```
#[inline]
#[must_use]
pub fn bubble_velocity<V: Vector<N>, const N: usize>(
    position: V,
    bubbles: impl IntoIterator<Item = (V, f32)>,
    pull: V,
    speed: f32,
) -> V {
    sanitize::or_zero(|| {
        sanitize::vector(position)?;
        let mut sum = VectorSum::ZERO;
        sum.add(VecN::of(pull), 1.0);
        for (center, radius) in bubbles {
            sum.add(VecN::of(escape_vector(position, center, radius)), 1.0);
        }
        Some(sum.polar().direction * sanitize::speed(speed))
    })
}

/// Accumulates escape vectors for the crowd calls, with one agent in each SIMD lane.
///
/// It needs no overflow handling, because the grid only accepts radii that can be squared.
#[derive(Clone, Copy)]
pub(crate) struct BubbleSums<const N: usize, L> {
    /// The sum of the escape vectors.
    pub(crate) escape: VecN<N, L>,
    /// The sum of the radii of the bubbles that are centered on the agent, including its own.
    pub(crate) coincident_depth: L,
}

impl<const N: usize, L: Lanes> BubbleSums<N, L> {
    #[inline(always)]
    pub(crate) fn new(zero: L) -> Self {
        Self { escape: VecN([zero; N]), coincident_depth: zero }
    }

    /// Adds one bubble. `distance` is the length of `to_center`.
    #[inline(always)]
    pub(crate) fn add(&mut self, to_center: VecN<N, L>, distance: L, radius: L) {
        let distinct = distance.splat(COINCIDENT_DISTANCE).less_than(distance);
        self.coincident_depth = self.coincident_depth + radius.masked(!distinct);
        let escape = to_center * (distance.splat(1.0) - radius / distance);
        self.escape = self.escape + escape.masked(distinct & distance.less_than(radius));
    }
}
