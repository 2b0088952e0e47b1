//! A limit on how far a heading turns in one step.

use core::f32::consts::PI;

use crate::error::{Error, require};
use crate::math::angle::cos_sin;
use crate::math::{Axis, FastResult, Lanes, VecN, Vector, direction_kernel, sanitize};

/// The largest angle by which a heading may turn in one step.
///
/// An agent that is steered only by a turn limit can orbit a nearby goal without reaching it. For a
/// vehicle, see [`wheels`](crate::wheels).
///
/// # Examples
/// ```
/// use steermath::{TurnLimit, checked, distance};
///
/// const TURN: TurnLimit = checked!(TurnLimit::new(30_f32.to_radians()));
/// assert!(distance(TURN.turn([1.0, 0.0], [0.0, 5.0]), [0.866, 0.5]) < 1e-3);
/// ```
#[doc(alias = "rotate_towards", alias = "turn_rate")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TurnLimit {
    max_angle: f32,
    /// The cosine and sine of `max_angle`, or of π if `max_angle` is larger.
    cos_sin: [f32; 2],
}

impl TurnLimit {
    /// Creates a limit of `max_angle` radians per step. With [`over`](Self::over), the value is a
    /// rate in radians per unit of time instead.
    ///
    /// An angle of π or more per step allows any turn, so convert degrees with `to_radians`.
    ///
    /// # Errors
    /// Returns an error if `max_angle` is negative or NaN.
    pub const fn new(max_angle: f32) -> Result<Self, Error> {
        require!(max_angle >= 0.0, "TurnLimit: `max_angle` must be at least 0, in radians");
        Ok(Self::unchecked(max_angle))
    }

    const fn unchecked(max_angle: f32) -> Self {
        Self { max_angle, cos_sin: if max_angle < PI { cos_sin(max_angle) } else { [-1.0, 0.0] } }
    }

    /// Treats this limit as a rate in radians per unit of time, and returns the limit for a step of
    /// `dt`: `max_angle * dt`.
    ///
    /// A `dt` that is not positive and finite allows no turn.
    ///
    /// # Examples
    /// ```
    /// use steermath::{TurnLimit, checked, heading};
    ///
    /// const YAW_RATE: TurnLimit = checked!(TurnLimit::new(4.0));
    /// let mut facing = [1.0, 0.0];
    /// for dt in [0.01, 0.2, 0.04] {
    ///     facing = YAW_RATE.over(dt).turn(facing, [0.0, 1.0]);
    /// }
    /// assert!((heading(facing) - 1.0).abs() < 1e-5);
    /// ```
    #[must_use]
    pub const fn over(self, dt: f32) -> Self {
        Self::unchecked(sanitize::limit(self.max_angle * sanitize::speed(dt)))
    }

    /// Returns the limit, in radians.
    #[must_use]
    pub const fn max_angle(&self) -> f32 {
        self.max_angle
    }

    /// Turns `heading` toward `wanted` by at most the limit, and returns the new heading as a unit
    /// vector. It turns in the direction of the smaller angle.
    ///
    /// Both vectors may have any length. If they are exactly opposite, the heading turns to a fixed
    /// side. In 2D that is from +x toward +y, and in 3D it may be up or down.
    ///
    /// If `wanted` is zero or non-finite, the heading keeps its direction. A zero `heading` takes
    /// the direction of `wanted` at once, and a non-finite `heading` gives zero.
    #[inline]
    #[must_use]
    pub fn turn<V: Vector<N>, const N: usize>(&self, heading: V, wanted: V) -> V {
        sanitize::or_zero(|| {
            let facing = sanitize::vector(heading)?.polar().direction;
            let desired = sanitize::direction(wanted);
            Some(self.turned(facing, desired, || Some(facing.perpendicular_toward(desired))))
        })
    }

    /// Turns the heading of a ground agent, as [`turn`](Self::turn) does.
    ///
    /// It ignores the `up` components, and the result stays horizontal even when the two directions
    /// are opposite. Where the ground is a line, as in 2D with y up, the heading reverses at once.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Axis, TurnLimit, checked, distance};
    ///
    /// const TURN: TurnLimit = checked!(TurnLimit::new(30_f32.to_radians()));
    /// let facing = TURN.turn_on_ground([1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], Axis::Y);
    /// assert!(facing[1] == 0.0 && distance(facing, [0.866, 0.0, -0.5]) < 1e-3);
    /// ```
    #[inline]
    #[must_use]
    pub fn turn_on_ground<V: Vector<N>, const N: usize>(
        &self,
        heading: V,
        wanted: V,
        up: Axis,
    ) -> V {
        let horizontal = |vector: VecN<N>| vector.flattened(Some(up)).polar().direction;
        sanitize::or_zero(|| {
            let facing = horizontal(sanitize::vector(heading)?);
            let desired = horizontal(VecN::of(wanted).finite_or_zero());
            let side = || {
                Some(horizontal(facing.perpendicular_toward(desired)))
                    .filter(|side| !side.is_zero())
            };
            Some(self.turned(facing, desired, side))
        })
    }

    /// Computes [`Self::turn`] on lanes.
    #[inline(always)]
    pub(crate) fn kernel<const N: usize, L: Lanes>(
        &self,
        heading: VecN<N, L>,
        desired: VecN<N, L>,
    ) -> FastResult<VecN<N, L>, L> {
        let FastResult { value: facing, valid: heading_valid } = direction_kernel(heading);
        let FastResult { value: desired, valid: desired_valid } = direction_kernel(desired);
        let either_zero = facing.is_zero() | desired.is_zero();
        let within_limit = facing.is_within(self.cos_sin, desired);
        let side = facing.perpendicular_toward_kernel(desired);
        let (cos, sin) = (facing.0[0].splat(self.cos_sin[0]), facing.0[0].splat(self.cos_sin[1]));
        let turned = VecN::select(within_limit, desired, facing * cos + side.value * sin);
        // If either direction is zero, their sum is the other one.
        FastResult {
            value: VecN::select(either_zero, facing + desired, turned),
            valid: heading_valid & desired_valid & (either_zero | within_limit | side.valid),
        }
    }

    /// Turns `facing` toward `desired` by at most the limit. Each must be a unit vector or zero.
    ///
    /// `side` returns the unit vector perpendicular to `facing` that the turn moves toward. If it
    /// returns `None`, there is no plane to turn in, and the result is `desired`.
    #[inline(always)]
    fn turned<const N: usize>(
        &self,
        facing: VecN<N>,
        desired: VecN<N>,
        side: impl FnOnce() -> Option<VecN<N>>,
    ) -> VecN<N> {
        if facing.is_zero() || desired.is_zero() {
            return facing + desired;
        }
        if facing.is_within(self.cos_sin, desired) {
            return desired;
        }
        let [cos, sin] = self.cos_sin;
        side().map_or(desired, |side| facing * cos + side * sin)
    }
}
