use super::drive::Aim;
use super::limits::Wheels;
use super::pose::{GoodPose, Pose};
use super::twist::Twist;
use crate::math::{Polar, VecN, Vector, larger, saturate, smaller};
use crate::walls::avoid::avoid_walls_velocity;
use crate::walls::clearance::Clearance;
use crate::walls::set::Walls;
use crate::walls::sight::Sight;

impl Wheels {
    /// [`drive`](Self::drive), but round walls and inside fences.
    ///
    /// It bends the wish by [`avoid_walls_velocity`], so do not call that first. A body that is still
    /// turning does not go where it wishes, so then it checks the real course:
    ///
    /// 1. A car or a boat keeps a whole circle free to turn in, and takes it before it is lost.
    /// 2. It slows for what lies along its heading.
    /// 3. It takes no step after which it could not stop in a straight line.
    ///
    /// A body with no min speed, which starts at rest and obeys its commands at a steady `dt`, is never
    /// moved through or into a wall. For one that lags, the motor's response time allows for it. A body
    /// with a min speed has only its circle, so start it where it has one.
    ///
    /// Cars and boats keep out of lanes narrower than `2 (circle + radius + margin)`, where the circle
    /// is the larger of the turning radius and `speed / max_yaw_rate`. They prowl to and fro before a
    /// goal that they cannot reach. The body is a disc about the pose's position.
    ///
    /// A bad position brakes in a straight line. Other bad data is treated as by `drive`, except that
    /// with no wish a body outside a fence still heads back in, and a boat still turns from walls.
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
    ///     twist = boat.drive_among_walls(pose, twist.speed, [2.0, 0.0], &walls, &clearance, 0.05);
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
        speed: f32,
        desired: V,
        walls: &Walls<'_, V>,
        clearance: &Clearance,
        dt: f32,
    ) -> Twist {
        self.command(speed, dt, |speed, dt| {
            let (position, pose, motor) = (pose.position, pose.good()?, &self.motor());
            let ahead = pose.ahead();
            let velocity = (ahead * speed).saturated().out();
            let wish =
                avoid_walls_velocity(position, velocity, desired, walls, clearance, motor, dt);
            let sight = Sight::new(walls, pose.position, clearance.radius())?;
            let driver = Driver { wheels: self, sight, clearance, pose, speed, dt };
            let aim = driver.keeping_a_circle(self.aim(ahead, VecN::of(wish), dt));
            if self.min_speed() > 0.0 {
                return Some(aim);
            }
            let aim = driver.slowed_for_what_is_ahead(aim);
            [aim, Aim { speed: 0.0, ..aim }].into_iter().find(|&aim| driver.can_stop_after(aim))
        })
    }
}

struct Driver<'a, V> {
    wheels: &'a Wheels,
    sight: Sight<'a, V>,
    clearance: &'a Clearance,
    pose: GoodPose,
    speed: f32,
    dt: f32,
}

impl<V: Vector<2>> Driver<'_, V> {
    fn keeping_a_circle(&self, aim: Aim) -> Aim {
        let wheels = self.wheels;
        if wheels.circle_at(wheels.min_speed()) == 0.0 {
            return aim;
        }
        let twist = wheels.toward(aim, self.speed, self.dt);
        let circle = wheels.circle_at(larger(self.speed, twist.speed));
        let needed = saturate(circle + self.clearance.radius() + self.clearance.margin());
        let room = |pose: GoodPose, side: f32| {
            let center = pose.position + pose.ahead().fixed_side() * (side * circle);
            self.sight.room_about(center.saturated(), needed)
        };
        let soon = self.pose.along_arc(twist, wheels.turn_time(self.dt));
        if room(soon, 1.0) >= needed || room(soon, -1.0) >= needed {
            return aim;
        }
        // A machine that lags runs on before a new turn bites, so the side is chosen from there.
        let delay = saturate(self.dt + wheels.motor().response_time());
        let start = self.pose.along_arc(Twist { yaw_rate: 0.0, ..twist }, delay);
        let side = if room(start, 1.0) >= room(start, -1.0) { 1.0 } else { -1.0 };
        Aim { speed: smaller(aim.speed, wheels.cornering_speed()), yaw_rate: side * f32::INFINITY }
    }

    fn slowed_for_what_is_ahead(&self, aim: Aim) -> Aim {
        let motor = self.wheels.motor();
        let length = motor.approach_distance(aim.speed, self.dt);
        match self.sight.run(&Polar { direction: self.pose.ahead(), length }) {
            Some(run) if run > 0.0 => {
                Aim { speed: smaller(aim.speed, motor.approach_speed(run, self.dt)), ..aim }
            }
            Some(_) => Aim { speed: 0.0, ..aim },
            None => aim,
        }
    }

    fn can_stop_after(&self, aim: Aim) -> bool {
        let twist = self.wheels.toward(aim, self.speed, self.dt);
        if twist.speed == 0.0 {
            return true;
        }
        let next = self.pose.along_arc(twist, self.dt);
        let time = saturate(self.dt + self.wheels.motor().coasting_time(twist.speed));
        let stop = Polar { direction: next.ahead(), length: saturate(twist.speed * time) };
        self.sight.run(&Polar::between(self.pose.position, next.position)).is_none()
            && self.sight.moved_to(next.position).is_some_and(|there| there.run(&stop).is_none())
    }
}
