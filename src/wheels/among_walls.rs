//! Drives a vehicle among walls and fences.

use super::drive::DesiredTwist;
use super::limits::Wheels;
use super::pose::Pose;
use super::trajectory_check::TrajectoryCheck;
use super::twist::Twist;
use crate::math::{VecN, Vector};
use crate::walls::query::free_space::FreeSpace;
use crate::walls::set::Walls;
use crate::walls::steer::avoid::avoid_walls_velocity;
use crate::walls::steer::clearance::Clearance;

impl Wheels {
    /// Returns the next command like [`drive`](Self::drive), but steers around walls and stays
    /// inside fences.
    ///
    /// `last` is the last command. It tells which way a lagging vehicle is still turning.
    ///
    /// This calls [`avoid_walls_velocity`] itself, so do not call that first. A turning vehicle
    /// does not move along its desired velocity, so the real trajectory is then checked:
    ///
    /// 1. A car or boat keeps one full turning circle clear of walls. It turns at full lock when
    ///    the circles on both sides are about to be blocked.
    /// 2. The vehicle slows for walls along its heading, and a car also for those it turns toward.
    /// 3. The vehicle takes no step after which it could not stop in a straight line.
    ///
    /// A vehicle with no min speed, which starts at rest and obeys its commands at a steady `dt`,
    /// is never moved through or into a wall. A vehicle with a min speed relies on its turning
    /// circle alone, so start it where one is clear. Lag up to the motor's response time is allowed
    /// for, but [not guaranteed](crate::guide::wheels#how-well-it-drives).
    ///
    /// Cars and boats keep out of lanes narrower than `2 (circle + radius + margin)`, where
    /// `circle` is the larger of the turning radius and `speed / max_yaw_rate`. They drive back and
    /// forth in front of a goal that they cannot reach. The vehicle is treated as a disk around the
    /// pose's position.
    ///
    /// With a non-finite position the vehicle brakes in a straight line, and a non-finite last yaw
    /// rate is treated as zero. Other non-finite input is treated as in `drive`, except that even
    /// with no desired velocity, a vehicle outside a fence heads back in and a boat turns away from
    /// walls.
    ///
    /// # Examples
    /// ```
    /// use steermath::walls::{Clearance, Fence, Walls};
    /// use steermath::wheels::{Pose, Twist, Wheels};
    /// use steermath::{Motor, length};
    ///
    /// let lake = [Fence::circle([0.0, 0.0], 10.0)?];
    /// let walls = Walls::new(&[]).with_fences(&lake);
    /// let clearance = Clearance::new(0.5, 0.2, 6.0)?;
    /// let boat = Wheels::new(Motor::new(2.0, 1.0, 0.2)?, 1.0)?.with_min_speed(1.0)?;
    /// let (mut pose, mut twist) = (Pose::<[f32; 2]>::default(), Twist::default());
    /// // The boat cannot stop, and is told to go east for five minutes.
    /// for _ in 0..6000 {
    ///     twist = boat.drive_among_walls(pose, twist, [2.0, 0.0], &walls, &clearance, 0.05);
    ///     pose = pose.advance(twist, 0.05);
    ///     assert!(length(pose.position) < 9.5);
    /// }
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "geofence")]
    #[must_use]
    pub fn drive_among_walls<V: Vector<2>>(
        &self,
        pose: Pose<V>,
        last: Twist,
        desired: V,
        walls: &Walls<'_, V>,
        clearance: &Clearance,
        dt: f32,
    ) -> Twist {
        self.command(last.speed, dt, |speed, dt| {
            let (position, pose, motor) = (pose.position, pose.finite()?, &self.motor());
            let forward = pose.forward();
            let velocity = (forward * speed).saturated().out();
            let steered =
                avoid_walls_velocity(position, velocity, desired, walls, clearance, motor, dt);
            let free_space = FreeSpace::new(walls, pose.position, clearance.radius())?;
            let last = Twist { speed, ..last };
            let check = TrajectoryCheck { wheels: self, free_space, clearance, pose, last, dt };
            let twist =
                check.keep_turning_circle_clear(self.desired_twist(forward, VecN::of(steered), dt));
            if self.min_speed() > 0.0 {
                return Some(twist);
            }
            let twist = check.slow_for_walls_ahead(check.slow_for_walls_after_turn(twist));
            [twist, DesiredTwist { speed: 0.0, ..twist }]
                .into_iter()
                .find(|&twist| check.can_stop_after(twist))
        })
    }
}
