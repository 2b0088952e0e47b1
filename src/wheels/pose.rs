use super::twist::Twist;
use crate::math::angle::{cos_sin, wrapped};
use crate::math::{VecN, Vector, sanitize, saturate};

/// Where a body is, and which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pose<V> {
    /// The point that it turns about: the middle of the axle that does not steer.
    pub position: V,
    /// In radians, from +x toward +y.
    pub heading: f32,
}

impl<V: Vector<2>> Pose<V> {
    /// The pose after keeping to `twist` for `dt`, along the exact arc. It moves a game's vehicle, and
    /// is a robot's odometry, for which the speed may be negative.
    ///
    /// ```text
    /// h = yaw_rate * dt / 2
    /// position += from_heading(heading + h) * speed * dt * sin(h) / h
    /// heading  += 2 h, wrapped into -π..=π
    /// ```
    ///
    /// The pose is unchanged if it or the twist is bad, and unless `dt` is positive and finite.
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

    pub(super) fn finite(self) -> Option<FinitePose> {
        let position = sanitize::vector(self.position)?;
        self.heading.is_finite().then_some(Pose { position, heading: self.heading })
    }
}

/// A pose that is known to be finite.
pub(super) type FinitePose = Pose<VecN<2>>;

impl FinitePose {
    pub(super) fn along_arc(self, twist: Twist, dt: f32) -> Self {
        let (start, turn) = (wrapped(self.heading), saturate(twist.yaw_rate * dt));
        let half = 0.5 * turn;
        let shortening = if half == 0.0 { 1.0 } else { cos_sin(half)[1] / half };
        let chord = saturate(twist.speed * (dt * shortening));
        let position = self.position + VecN(cos_sin(start + wrapped(half))) * chord;
        Self { position: position.saturated(), heading: wrapped(start + wrapped(turn)) }
    }

    pub(super) fn ahead(self) -> VecN<2> {
        VecN(cos_sin(self.heading))
    }
}
