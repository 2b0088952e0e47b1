use super::drive::Aim;
use super::driver::Driver;
use super::limits::Wheels;
use super::pose::Pose;
use super::twist::Twist;
use crate::math::{VecN, Vector};
use crate::walls::query::free_space::FreeSpace;
use crate::walls::set::Walls;
use crate::walls::steer::avoid::avoid_walls_velocity;
use crate::walls::steer::clearance::Clearance;

impl Wheels {
    /// [`drive`](Self::drive), but round walls and inside fences.
    ///
    /// `last` is the last command. It tells which way a machine that lags is still turning.
    ///
    /// It bends the wish by [`avoid_walls_velocity`], so do not call that first. A body that is still
    /// turning does not go where it wishes, so then it checks the real course:
    ///
    /// 1. A car or a boat keeps a whole circle free to turn in, and takes it before it is lost.
    /// 2. It slows for what lies along its heading, and a car for what it is turning to.
    /// 3. It takes no step after which it could not stop in a straight line.
    ///
    /// A body with no min speed, which starts at rest and obeys its commands at a steady `dt`, is never
    /// moved through or into a wall. A body with a min speed has only its circle, so start it where it has
    /// one. Lag up to the motor's response time is allowed for, but
    /// [not guaranteed](crate::guide::wheels#how-well-it-drives).
    ///
    /// Cars and boats keep out of lanes narrower than `2 (circle + radius + margin)`, where the circle
    /// is the larger of the turning radius and `speed / max_yaw_rate`. They prowl to and fro before a
    /// goal that they cannot reach. The body is a disc about the pose's position.
    ///
    /// A bad position brakes in a straight line, and a bad last yaw rate counts as zero. Other bad data
    /// is treated as by `drive`, except that with no wish a body outside a fence still heads back in, and
    /// a boat still turns from walls.
    ///
    /// # Examples
    /// ```
    /// use steermath::walls::{Clearance, Fence, Walls};
    /// use steermath::wheels::{Pose, Twist, Wheels};
    /// use steermath::{Motor, length};
    ///
    /// let lake = [Fence::circle([0.0, 0.0], 10.0)?];
    /// let (walls, clearance) = (Walls::new(&[]).with_fences(&lake), Clearance::new(0.5, 0.2, 6.0)?);
    /// let boat = Wheels::new(Motor::new(2.0, 1.0, 0.2)?, 1.0)?.with_min_speed(1.0)?;
    /// let (mut pose, mut twist) = (Pose::<[f32; 2]>::default(), Twist::default());
    /// // It cannot stop, and is told to go east for five minutes.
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
            let ahead = pose.ahead();
            let velocity = (ahead * speed).saturated().out();
            let wish =
                avoid_walls_velocity(position, velocity, desired, walls, clearance, motor, dt);
            let sight = FreeSpace::new(walls, pose.position, clearance.radius())?;
            let driver =
                Driver { wheels: self, sight, clearance, pose, last: Twist { speed, ..last }, dt };
            let aim = driver.keeping_a_circle(self.aim(ahead, VecN::of(wish), dt));
            if self.min_speed() > 0.0 {
                return Some(aim);
            }
            let aim = driver.slowed_for_what_is_ahead(driver.slowed_for_what_it_turns_to(aim));
            [aim, Aim { speed: 0.0, ..aim }].into_iter().find(|&aim| driver.can_stop_after(aim))
        })
    }
}
