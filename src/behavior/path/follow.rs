//! The methods of [`Path`] that take the agent's position, most of which are called every frame.

use super::Path;
use super::corner_speed::CornerSpeedLimit;
use super::drift::Course;
use super::progress::ActiveSegment;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, min, sanitize};

impl<V> Path<'_, V> {
    /// Returns the same path, resumed at the segment that is nearest to `position`. If several
    /// segments are equally near, it chooses the first. It reads every point.
    ///
    /// Height is ignored if the motor is [on the ground](Motor::on_ground). A non-finite position
    /// leaves the path unchanged.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Motor, Path, checked};
    ///
    /// let motor = checked!(Motor::new(3.0, 10.0, 0.1));
    /// let patrol = Path::new(&[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]], 1.0)?.closed();
    /// assert_eq!(patrol.joined_at_nearest([4.0, 7.0], &motor).segment(), 2);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "closest", alias = "rejoin")]
    #[must_use]
    pub fn joined_at_nearest<const N: usize>(self, position: V, motor: &Motor) -> Self
    where
        V: Vector<N>,
    {
        let nearest = sanitize::vector(position).and_then(|position| {
            // Where a path doubles back, the margin stops rounding from choosing the later pass.
            let margin = 1e-3 * self.look_ahead;
            self.polyline(motor).nearest_segment(motor.horizontal(position), margin)
        });
        Self { segment: nearest.unwrap_or(self.segment), ..self }
    }

    /// Advances past completed segments, and returns the desired velocity along the path. The speed
    /// is the motor's max speed, reduced to brake for corners and to
    /// [arrive](crate::arrive_velocity) at the end.
    ///
    /// With the look-ahead `L`, a turn by the angle `θ` has the radius `R = L / (2 sin(θ/2))`, and
    /// turns that are less than `L` apart add up. The agent takes the turn at the speed
    /// `min(√(a R / 2), R / (dt + 3τ))`, where `a` is the motor's acceleration and `τ` is its
    /// response time. It may take a slight turn faster if a long segment follows. The search for
    /// corners reads at most 256 points, and skips closely spaced ones.
    ///
    /// A segment is complete once its end is within the look-ahead, or once the agent is nearly
    /// level with its end: within `L / 2` and a quarter of the segment, measured along the segment.
    /// So unless the path is [`strict`](Self::strict), the agent never turns back for a point that
    /// it missed.
    ///
    /// If a current or a wind stalls the agent where it brakes, the path estimates that drift from
    /// the positions that it is given, and cancels it from then on. So call this once per frame,
    /// and keep the `Path` or its [`state`](Self::state). See
    /// [paths in a current](crate::guide::behaviors#paths-in-a-current).
    ///
    /// Non-finite points are skipped, and height is ignored if the motor is
    /// [on the ground](Motor::on_ground). The result is zero and the path does not advance if no
    /// finite point remains, the position is non-finite, or `dt` is not positive and finite.
    pub fn velocity<const N: usize>(&mut self, position: V, motor: &Motor, dt: f32) -> V
    where
        V: Vector<N>,
    {
        sanitize::or_zero(|| {
            let position = motor.horizontal(sanitize::vector(position)?);
            let dt = sanitize::time_step(dt)?;
            let segment = self.advance(position, motor)?;
            let course = self.course(position, &segment, motor, dt);
            Some(self.drift.desired_velocity(&course, motor, dt))
        })
    }

    /// Returns the motion over the ground that the path asks for on `segment`.
    #[inline(always)]
    pub(super) fn course<const N: usize>(
        &self,
        position: VecN<N>,
        segment: &ActiveSegment<'_, V, N>,
        motor: &Motor,
        dt: f32,
    ) -> Course<N>
    where
        V: Vector<N>,
    {
        let to_target = Polar::between(position, segment.target);
        let corners = CornerSpeedLimit { motor, dt, look_ahead: segment.look_ahead };
        let stop_distance = corners.equivalent_stop_distance(position, to_target, segment);
        let speed = motor.approach_speed(stop_distance, dt);
        // On a strict path, a step longer than the look-ahead could jump over a point.
        let step_limit = if self.strict { segment.look_ahead / dt } else { speed };
        Course {
            position,
            to_target,
            speed: min(speed, step_limit),
            is_step_limited: step_limit < speed,
            look_ahead: segment.look_ahead,
        }
    }

    /// Returns the distance along the path from `position` to the end. It reads every remaining
    /// point.
    ///
    /// The result is `+inf` for a closed path, and zero for an empty open path. It is NaN if the
    /// position is non-finite, or if an open path has only non-finite points left. Height is
    /// ignored if the motor is [on the ground](Motor::on_ground).
    ///
    /// # Examples
    /// ```
    /// use steermath::{Motor, Path, checked};
    ///
    /// let motor = checked!(Motor::new(3.0, 10.0, 0.1));
    /// let round_trip = Path::new(&[[0.0, 0.0], [8.0, 0.0], [0.0, 0.0]], 1.0)?;
    /// assert_eq!(round_trip.remaining([2.0, 0.0], &motor), 14.0);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "distance_to_go", alias = "length")]
    #[must_use]
    pub fn remaining<const N: usize>(&self, position: V, motor: &Motor) -> f32
    where
        V: Vector<N>,
    {
        self.remaining_up_to(position, motor, f32::INFINITY).unwrap_or(f32::NAN)
    }

    /// Returns whether the agent is at the end of the path and slow enough to stop there:
    /// `remaining + stopping distance < tolerance`. While the path cancels a drift, `velocity` may
    /// be relative to either the ground or the water.
    ///
    /// Unlike [`has_arrived`](crate::has_arrived) with the last point as its target, it is `false`
    /// at the start of a round trip that goes beyond the look-ahead. It is always `false` for a
    /// closed path, and if the position, the velocity or all remaining points are non-finite.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Motor, Path, checked};
    ///
    /// let motor = checked!(Motor::new(3.0, 10.0, 0.1));
    /// let (start, at_rest) = ([0.0, 0.0], [0.0, 0.0]);
    /// let points = [start, [8.0, 0.0], start];
    /// let round_trip = Path::new(&points, 1.0)?;
    /// assert!(!round_trip.is_finished(start, at_rest, 0.1, &motor));
    /// assert!(round_trip.with_segment(1).is_finished(start, at_rest, 0.1, &motor));
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "is_done")]
    #[must_use]
    pub fn is_finished<const N: usize>(
        &self,
        position: V,
        velocity: V,
        tolerance: f32,
        motor: &Motor,
    ) -> bool
    where
        V: Vector<N>,
    {
        let state =
            self.remaining_up_to(position, motor, tolerance).zip(sanitize::vector(velocity));
        !self.closed
            && state.is_some_and(|(remaining, velocity)| {
                let stops = |velocity| motor.stops_within(tolerance, remaining, velocity);
                stops(velocity)
                    || self.drift.estimate().is_some_and(|it| stops((velocity + it).saturated()))
            })
    }
}
