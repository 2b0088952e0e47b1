use super::coincident::COINCIDENT_DISTANCE;
use crate::math::{Lanes, VecN, Vector, VectorSum, sanitize, saturate};

/// The way out of a danger bubble: straight from its centre, with length `radius - distance`.
///
/// It is zero outside the bubble, on its centre, and with a bad position or centre. A radius of
/// `+inf` gives a length of `f32::MAX`.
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

/// The desired velocity out of all danger bubbles: `direction(pull + Σ escape_vector) * speed`.
///
/// A bubble is `(center, radius)`. The radius belongs to the pair, so prey may see a wider bubble
/// around a hunter than around an obstacle. `pull` is a length, like the [`escape_vector`]s: zero
/// for prey, and for a hunter a vector toward its [`nearest`](crate::nearest) prey.
///
/// The agent runs at full speed, or stands if the sum is zero. A bad pull, bad bubbles and the
/// agent's own are skipped. A bad position or speed gives zero. The model is that of the
/// [pack-hunting essay](crate::guide::pack_hunting).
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

/// The sum of escape vectors on lanes, for crowds. The grid keeps radii to sizes that can be squared.
#[derive(Clone, Copy)]
pub(crate) struct BubbleSums<const N: usize, L> {
    pub(crate) escape: VecN<N, L>,
    /// The radii of the bubbles whose centre the agent is on.
    pub(crate) coincident_depth: L,
}

impl<const N: usize, L: Lanes> BubbleSums<N, L> {
    #[inline(always)]
    pub(crate) fn new(zero: L) -> Self {
        Self { escape: VecN([zero; N]), coincident_depth: zero }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, to_center: VecN<N, L>, distance: L, radius: L) {
        let apart = distance.splat(COINCIDENT_DISTANCE).less_than(distance);
        self.coincident_depth = self.coincident_depth + radius.masked(!apart);
        let escape = to_center * (distance.splat(1.0) - radius / distance);
        self.escape = self.escape + escape.masked(apart & distance.less_than(radius));
    }
}
