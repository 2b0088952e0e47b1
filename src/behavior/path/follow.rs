//! The per-frame calls of a path.

use super::Path;
use super::pace::Pace;
use crate::body::motor::Motor;
use crate::math::{Polar, Vector, min, sanitize};

impl<V> Path<'_, V> {
    /// The same path, resumed at the segment that is nearest to `position`, or the first of several
    /// that are as near. It reads every point.
    ///
    /// A motor on the ground ignores height. A bad position changes nothing.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Motor, Path, checked};
    ///
    /// let legs = checked!(Motor::new(3.0, 10.0, 0.1));
    /// let patrol = Path::new(&[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]], 1.0)?.closed();
    /// assert_eq!(patrol.joined_at_nearest([4.0, 7.0], &legs).segment(), 2);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "closest", alias = "rejoin")]
    #[must_use]
    pub fn joined_at_nearest<const N: usize>(self, position: V, motor: &Motor) -> Self
    where
        V: Vector<N>,
    {
        let nearest = sanitize::vector(position).and_then(|position| {
            // Where a path doubles back, rounding must not choose the later pass.
            self.route(motor).nearest_segment(motor.horizontal(position), 1e-3 * self.look_ahead)
        });
        Self { segment: nearest.unwrap_or(self.segment), ..self }
    }

    /// The desired velocity along the path: the motor's max speed, less what it takes to brake for
    /// corners and to [arrive](crate::arrive_velocity) at the end.
    ///
    /// With look-ahead `L`, a turn by the angle `θ` has the radius `R = L / (2 sin(θ/2))`, and bends
    /// that are less than `L` apart add up. It is taken at `min(√(a R / 2), R / (dt + 3τ))`, where
    /// `a` is the motor's acceleration and `τ` its response time; a slight bend before a long
    /// segment may be faster. It reads at most 256 points for this, and strides over close ones.
    ///
    /// A segment is done once its end is within the look-ahead, or level with the agent. So unless
    /// the path is [`strict`](Self::strict), it never turns back for a point that it missed. Bad
    /// points are skipped, and a motor on the ground ignores height. No points, a bad position, or
    /// a `dt` that is not positive and finite give zero, and no progress.
    pub fn velocity<const N: usize>(&mut self, position: V, motor: &Motor, dt: f32) -> V
    where
        V: Vector<N>,
    {
        sanitize::or_zero(|| {
            let (position, dt) =
                (motor.horizontal(sanitize::vector(position)?), sanitize::time_step(dt)?);
            let leg = self.advance(position, motor)?;
            let to_aim = Polar::between(position, leg.aim);
            let pace = Pace { motor, dt, look_ahead: leg.look_ahead };
            let speed = motor.approach_speed(pace.room(position, to_aim, &leg), dt);
            let without_leaping = if self.strict { leg.look_ahead / dt } else { speed };
            Some(to_aim.direction * min(speed, without_leaping))
        })
    }

    /// The length of the way from `position` to the end, along the path. It reads every point that
    /// is left.
    ///
    /// It is `+inf` for a closed path, and zero for an empty one. A motor on the ground ignores
    /// height. A bad position, or only bad points, give NaN.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Motor, Path, checked};
    ///
    /// let legs = checked!(Motor::new(3.0, 10.0, 0.1));
    /// let round_trip = Path::new(&[[0.0, 0.0], [8.0, 0.0], [0.0, 0.0]], 1.0)?;
    /// assert_eq!(round_trip.remaining([2.0, 0.0], &legs), 14.0);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "distance_to_go", alias = "length")]
    #[must_use]
    pub fn remaining<const N: usize>(&self, position: V, motor: &Motor) -> f32
    where
        V: Vector<N>,
    {
        self.way_left(position, motor, f32::INFINITY).unwrap_or(f32::NAN)
    }

    /// Whether the agent is at the end of the path, and slow enough to stop there:
    /// `remaining + stopping distance < tolerance`.
    ///
    /// Unlike [`has_arrived`](crate::has_arrived) on the last point, it is false at the start of a
    /// round trip that goes beyond the look-ahead. A closed path is never finished, and bad data
    /// never looks finished.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Motor, Path, checked};
    ///
    /// let (legs, home, at_rest) = (checked!(Motor::new(3.0, 10.0, 0.1)), [0.0, 0.0], [0.0, 0.0]);
    /// let points = [home, [8.0, 0.0], home];
    /// let round_trip = Path::new(&points, 1.0)?;
    /// assert!(!round_trip.is_finished(home, at_rest, 0.1, &legs));
    /// assert!(round_trip.with_segment(1).is_finished(home, at_rest, 0.1, &legs));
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
        let state = self.way_left(position, motor, tolerance).zip(sanitize::vector(velocity));
        !self.closed && state.is_some_and(|(left, it)| motor.stops_within(tolerance, left, it))
    }
}
