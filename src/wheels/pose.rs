//! A vehicle's pose, and its integration along an arc.

use super::twist::Twist;
use crate::math::angle::{cos_sin, wrapped};
use crate::math::{VecN, Vector, sanitize, saturate};

/// The position and heading of a vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pose<V> {
    /// The point that the vehicle turns about, which is the middle of the axle that does not steer.
    pub position: V,
    /// The direction that the vehicle faces, in radians from +x toward +y.
    pub heading: f32,
}

impl<V: Vector<2>> Pose<V> {
    /// Returns the pose after following `twist` for `dt`, along the exact arc. Use it to move a
    /// game's vehicle, or as a robot's odometry. The speed may be negative.
    ///
    /// ```text
    /// h = yaw_rate * dt / 2
    /// position += from_heading(heading + h) * speed * dt * sin(h) / h
    /// heading  += 2 h, wrapped into -π..=π
    /// ```
    ///
    /// The pose is unchanged if it or the twist is non-finite, or if `dt` is not positive and
    /// finite.
    ///
    /// # Examples
    /// ```
    /// use core::f32::consts::FRAC_PI_2;
    /// use steermath::wheels::{Pose, Twist};
    ///
    /// // A quarter of a circle of radius 2, in one step.
    /// let start = Pose { position: [0.0, 0.0], heading: 0.0 };
    /// let end = start.advance(Twist { speed: 2.0, yaw_rate: 1.0 }, FRAC_PI_2);
    /// assert!(steermath::distance(end.position, [2.0, 2.0]) < 1e-6 && end.heading == FRAC_PI_2);
    /// ```
    #[doc(alias = "odometry", alias = "integrate", alias = "dead_reckoning")]
    #[must_use]
    pub fn advance(self, twist: Twist, dt: f32) -> Self {
        let Some((start, dt)) = self.finite().zip(sanitize::time_step(dt)) else { return self };
        if !twist.is_finite() {
            return self;
        }
        let Pose { position, heading } = start.along_arc(twist, dt);
        Self { position: position.out(), heading }
    }

    /// Converts the pose to the crate's own vector type, or returns `None` if it is non-finite.
    pub(super) fn finite(self) -> Option<FinitePose> {
        let position = sanitize::vector(self.position)?;
        self.heading.is_finite().then_some(Pose { position, heading: self.heading })
    }
}

/// A pose that is known to be finite.
pub(super) type FinitePose = Pose<VecN<2>>;

impl FinitePose {
    /// Runs [`Pose::advance`] on input that is already checked.
    pub(super) fn along_arc(self, twist: Twist, dt: f32) -> Self {
        let (start, turn) = (wrapped(self.heading), saturate(twist.yaw_rate * dt));
        let half_turn = 0.5 * turn;
        let chord_per_arc = if half_turn == 0.0 { 1.0 } else { cos_sin(half_turn)[1] / half_turn };
        let chord = saturate(twist.speed * (dt * chord_per_arc));
        let position = self.position + VecN(cos_sin(start + wrapped(half_turn))) * chord;
        Self { position: position.saturated(), heading: wrapped(start + wrapped(turn)) }
    }

    /// Returns the unit vector along the heading.
    pub(super) fn forward(self) -> VecN<2> {
        VecN(cos_sin(self.heading))
    }
}
