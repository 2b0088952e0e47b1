use core::f32::consts::PI;

use crate::error::{Error, require};
use crate::math::angle::cos_sin;
use crate::math::{Axis, FastResult, Lanes, VecN, Vector, direction_kernel, sanitize};

/// The most that a heading may turn in one step.
///
/// A body that is steered by this alone can orbit a near goal. For a vehicle, see [`wheels`](crate::wheels).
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
    cos_sin: [f32; 2],
}

impl TurnLimit {
    /// A limit in radians a step, or a rate for [`over`](Self::over). A step of π or more has no
    /// limit, so convert degrees with `to_radians`.
    ///
    /// # Errors
    /// If `max_angle` is negative or NaN.
    pub const fn new(max_angle: f32) -> Result<Self, Error> {
        require!(max_angle >= 0.0, "TurnLimit: `max_angle` must be at least 0, in radians");
        Ok(Self::unchecked(max_angle))
    }

    const fn unchecked(max_angle: f32) -> Self {
        Self { max_angle, cos_sin: if max_angle < PI { cos_sin(max_angle) } else { [-1.0, 0.0] } }
    }

    /// This limit as a rate, in radians a unit of time, over a step of `dt`: `max_angle * dt`.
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

    /// The limit, in radians.
    #[must_use]
    pub const fn max_angle(&self) -> f32 {
        self.max_angle
    }

    /// The unit heading after turning toward `wanted`, the short way and by at most the limit.
    ///
    /// Both may have any length. An exact reversal turns to a fixed side: in 2D from +x toward +y,
    /// and in 3D perhaps up or down. A zero or bad `wanted` keeps the heading. A zero heading takes
    /// `wanted` at once, and a bad one gives zero.
    #[inline]
    #[must_use]
    pub fn turn<V: Vector<N>, const N: usize>(&self, heading: V, wanted: V) -> V {
        sanitize::or_zero(|| {
            let facing = sanitize::vector(heading)?.polar().direction;
            let wanted = sanitize::direction(wanted);
            Some(self.turned(facing, wanted, || Some(facing.perpendicular_toward(wanted))))
        })
    }

    /// The same [turn](Self::turn) for a walker: it ignores height, and stays level even in an
    /// about-turn. Where the ground is a line, as in 2D with y up, it turns about at once.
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
        let level = |vector: VecN<N>| vector.flattened(Some(up)).polar().direction;
        sanitize::or_zero(|| {
            let facing = level(sanitize::vector(heading)?);
            let wanted = level(VecN::of(wanted).finite_or_zero());
            let side =
                || Some(level(facing.perpendicular_toward(wanted))).filter(|side| !side.is_zero());
            Some(self.turned(facing, wanted, side))
        })
    }

    /// [`Self::turn`] on lanes.
    #[inline(always)]
    pub(crate) fn kernel<const N: usize, L: Lanes>(
        &self,
        heading: VecN<N, L>,
        wanted: VecN<N, L>,
    ) -> FastResult<VecN<N, L>, L> {
        let FastResult { value: facing, valid: good_heading } = direction_kernel(heading);
        let FastResult { value: wanted, valid: good_wish } = direction_kernel(wanted);
        let aimless = facing.is_zero() | wanted.is_zero();
        let within = facing.is_within(self.cos_sin, wanted);
        let side = facing.perpendicular_toward_kernel(wanted);
        let (cos, sin) = (facing.0[0].splat(self.cos_sin[0]), facing.0[0].splat(self.cos_sin[1]));
        let turned = VecN::select(within, wanted, facing * cos + side.value * sin);
        FastResult {
            value: VecN::select(aimless, facing + wanted, turned),
            valid: good_heading & good_wish & (aimless | within | side.valid),
        }
    }

    /// Each direction is a unit vector or zero. With no side to turn through, it takes `wanted`.
    #[inline(always)]
    fn turned<const N: usize>(
        &self,
        facing: VecN<N>,
        wanted: VecN<N>,
        side: impl FnOnce() -> Option<VecN<N>>,
    ) -> VecN<N> {
        if facing.is_zero() || wanted.is_zero() {
            return facing + wanted;
        }
        if facing.is_within(self.cos_sin, wanted) {
            return wanted;
        }
        let [cos, sin] = self.cos_sin;
        side().map_or(wanted, |side| facing * cos + side * sin)
    }
}
