//! The arrive behavior for a vehicle with a limited turn.

use super::limits::Wheels;
use super::pose::Pose;
use crate::math::{Polar, VecN, Vector, max, min, sanitize};

/// The extra distance that a vehicle adds to its turning radius before it turns back, in multiples
/// of the distance that it covers in [`Wheels::turn_time`]. A turn eases off as the heading error
/// shrinks, so the real path is wider than the turning circle.
const TURN_MARGIN: f32 = 5.0;
/// The same margin for a vehicle with no min speed. It can slow down, which gives it more time to
/// finish the turn.
const TURN_MARGIN_IF_STOPPABLE: f32 = 1.5;

impl Wheels {
    /// Returns the desired velocity that brings this vehicle to `target`. With the plain
    /// [`arrive_velocity`](crate::arrive_velocity), a vehicle can orbit a nearby target forever.
    ///
    /// - The vehicle heads for the target as in plain arrive, but slowly enough for its tightest
    ///   arc to reach the target. That speed is `max_yaw_rate * d² / 2y`, for a target at distance
    ///   `d` and `y` to the side.
    /// - If the target is behind and too close to turn to, the vehicle first drives straight on.
    /// - The result is zero within `tolerance` of the target. Make that at least 1% of the tightest
    ///   turning radius, and more than the noise in your position. A vehicle with a min speed
    ///   passes through and loops back, so give it at least `min_speed * dt`.
    ///
    /// The heading on arrival is not controlled. The result is zero if the pose or the target is
    /// non-finite, or if `dt` is not positive and finite. A NaN or negative tolerance is treated as
    /// zero.
    ///
    /// # Examples
    /// ```
    /// use steermath::Motor;
    /// use steermath::wheels::{Pose, Wheels};
    ///
    /// let car = Wheels::new(Motor::new(2.0, 6.0, 0.1)?, 1.0)?.with_turning_radius(5.0)?;
    /// let pose = Pose { position: [0.0, 0.0], heading: 0.0 };
    /// // This target is inside the left turning circle, so the car drives on.
    /// assert_eq!(car.arrive_velocity(pose, [-1.0, 4.0], 0.1, 0.02), [2.0, 0.0]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[must_use]
    pub fn arrive_velocity<V: Vector<2>>(
        &self,
        pose: Pose<V>,
        target: V,
        tolerance: f32,
        dt: f32,
    ) -> V {
        sanitize::or_zero(|| {
            let (pose, dt) = (pose.finite()?, sanitize::time_step(dt)?);
            let Polar { direction, length } =
                Polar::between(pose.position, sanitize::vector(target)?);
            if length <= sanitize::limit(tolerance) {
                return None;
            }
            let forward = pose.forward();
            let speed = self.motor().approach_speed(length, dt);
            let (cos, sin) = (direction.dot(forward), direction.dot(forward.perpendicular()).abs());
            if cos <= 0.0 && self.is_too_close((VecN([cos, sin]) * length).saturated(), speed, dt) {
                return Some((forward * speed).saturated());
            }
            Some(direction * min(speed, self.max_yaw_rate() * (length / (2.0 * sin))))
        })
    }

    /// Returns whether a target is inside the tightest turning circle, enlarged by the turn margin.
    /// `target` is in the vehicle's frame, and mirrored onto its left side.
    fn is_too_close(&self, target: VecN<2>, speed: f32, dt: f32) -> bool {
        let radius = self.turning_radius_at(self.min_speed());
        let margin = self.turn_margin(speed, dt);
        radius > 0.0 && Polar::between(VecN([0.0, radius]), target).length < radius + margin
    }

    /// Returns how far outside its turning circle a target must be for the vehicle to hit it.
    pub(super) fn turn_margin(&self, speed: f32, dt: f32) -> f32 {
        let turn_times =
            if self.min_speed() > 0.0 { TURN_MARGIN } else { TURN_MARGIN_IF_STOPPABLE };
        turn_times * (self.turn_time(dt) * max(speed, self.min_speed()))
    }
}
