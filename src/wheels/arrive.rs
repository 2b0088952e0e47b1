use super::limits::Wheels;
use super::pose::Pose;
use crate::math::{Polar, VecN, Vector, max, min, sanitize};

/// How many turn times of travel a body adds to its circle before it turns back. A turn eases off as
/// its angle closes, so the real course is wider than the circle.
const RUN_UP: f32 = 5.0;
/// The same for a body that can slow to a crawl, which gives its turn time to close.
const SHORT_RUN_UP: f32 = 1.5;

impl Wheels {
    /// The desired velocity that brings this body to `target`, where plain
    /// [`arrive_velocity`](crate::arrive_velocity) would orbit a near one for ever.
    ///
    /// - It heads for the target as arrive does, but no faster than the speed whose tightest arc still
    ///   meets it: `max_yaw_rate * d² / 2y`, for a target `d` away and `y` to the side.
    /// - If the target is behind and too near to turn to, it first goes straight on to make room.
    /// - It is zero within `tolerance`. Make that at least 1% of the tightest circle's radius, and
    ///   more than your position's noise. A body with a min speed passes through and comes round
    ///   again, so give it at least `min_speed * dt`.
    ///
    /// The heading on arrival is whatever comes. It is zero with a bad pose or target, and unless `dt`
    /// is positive and finite. A NaN or negative tolerance counts as zero.
    ///
    /// # Examples
    /// ```
    /// use steermath::Motor;
    /// use steermath::wheels::{Pose, Wheels};
    ///
    /// let car = Wheels::new(Motor::new(2.0, 6.0, 0.1)?, 1.0)?.with_turning_radius(5.0)?;
    /// let pose = Pose { position: [0.0, 0.0], heading: 0.0 };
    /// // This target is inside its left turning circle, so it drives on.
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
            let (ahead, speed) = (pose.ahead(), self.motor().approach_speed(length, dt));
            let (cos, sin) = (direction.dot(ahead), direction.dot(ahead.perpendicular()).abs());
            if cos <= 0.0 && self.is_too_near((VecN([cos, sin]) * length).saturated(), speed, dt) {
                return Some((ahead * speed).saturated());
            }
            Some(direction * min(speed, self.max_yaw_rate() * (length / (2.0 * sin))))
        })
    }

    /// Whether a target, as seen from the body and mirrored to its left, leaves no room to turn.
    fn is_too_near(&self, target: VecN<2>, speed: f32, dt: f32) -> bool {
        let circle = self.circle_at(self.min_speed());
        let turn_times = if self.min_speed() > 0.0 { RUN_UP } else { SHORT_RUN_UP };
        let run_up = turn_times * (self.turn_time(dt) * max(speed, self.min_speed()));
        circle > 0.0 && Polar::between(VecN([0.0, circle]), target).length < circle + run_up
    }
}
