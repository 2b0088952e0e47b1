//! The public face of the safety filter and the planner.

use core::f32::consts::PI;
use core::marker::PhantomData;

use super::limits::Wheels;
use super::planner::context::Planner;
use super::planner::dock::Dock;
use super::planner::maneuver::Maneuver;
use super::pose::Pose;
use super::safety::body::{Body, BodyState, Tracking};
use super::safety::surroundings::Surroundings;
use super::twist::Twist;
use super::vehicle_state::VehicleState;
use crate::behavior::path::Path;
use crate::math::{Vector, min, sanitize};
use crate::walls::query::free_space::FreeSpace;
use crate::walls::set::Walls;

/// A round vehicle that knows its measured motion, and gives commands that do not collide with
/// walls, fences or other vehicles.
///
/// On every tick, call [`update`](Self::update), and then one of these for the command:
///
/// | you have | call |
/// |---|---|
/// | a command from a joystick or your own planner | [`guard`](Self::guard) |
/// | a desired velocity | [`drive`](Self::drive) |
/// | a point | [`drive_to`](Self::drive_to) |
/// | a path | [`follow`](Self::follow) |
/// | a point and a heading | [`dock`](Self::dock) |
///
/// The last four plan a command and pass it through `guard`, which states what is guaranteed. The
/// planner is local, so arrival is not guaranteed. In a maze, give it a path or the velocity of a
/// [flow field](crate::flow).
///
/// `others` holds the vehicles to avoid. It may be a copy of the whole fleet, made after all of
/// this tick's updates: an entry at exactly this vehicle's position is skipped.
///
/// Every command is finite and within the limits of the [`Wheels`]. The vehicle brakes if its last
/// update, or the command, desired velocity or goal, is non-finite. A boat cannot brake, so it
/// slows down, and circles if it is lost. If `dt` is not positive and finite, the result is zero,
/// or a boat's circling twist, and nothing changes. A NaN or negative setting or tolerance is
/// treated as zero.
///
/// # Examples
/// ```
/// use steermath::walls::{Wall, Walls};
/// use steermath::wheels::{Pose, Twist, Vehicle, Wheels};
/// use steermath::{Motor, distance};
///
/// let level = [Wall::circle([3.0, 0.0], 1.0)];
/// let (walls, goal, dt) = (Walls::new(&level), [6.0, 0.0], 0.05);
/// let (mut pose, mut twist) = (Pose { position: [0.0, 0.0], heading: 0.0 }, Twist::default());
/// let mut robot = Vehicle::new(pose, 0.3, Wheels::new(Motor::new(1.5, 1.0, 0.2)?, 2.0)?);
/// for _ in 0..300 {
///     // A machine passes its measured twist. A game passes its last command.
///     robot.update(pose, twist);
///     twist = robot.drive_to(goal, 0.05, &walls, &[], dt);
///     pose = pose.advance(twist, dt);
///     assert!(distance(pose.position, [3.0, 0.0]) > 1.3);
/// }
/// assert!(distance(pose.position, goal) <= 0.05 && twist == Twist::default());
/// # Ok::<(), steermath::Error>(())
/// ```
#[doc(alias = "robot", alias = "local_planner")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vehicle<V> {
    body: Body,
    maneuver: Maneuver,
    vector: PhantomData<V>,
}

impl<V: Vector<2>> Vehicle<V> {
    /// Creates a vehicle at rest that does not reverse. It is a disk of `radius` around the pose's
    /// position. With a non-finite pose, other vehicles ignore it until its first finite update.
    #[must_use]
    pub fn new(pose: Pose<V>, radius: f32, wheels: Wheels) -> Self {
        let body = Body {
            wheels,
            radius: sanitize::limit(radius),
            reverse_speed: 0.0,
            position_error: 0.0,
            heading_error: 0.0,
            state: BodyState::never_located(),
        };
        let mut vehicle = Self { body, maneuver: Maneuver::default(), vector: PhantomData };
        vehicle.update(pose, Twist::default());
        vehicle
    }

    /// Returns the vehicle with a reverse gear of up to `max_speed`, and at most the motor's max
    /// speed. A car then makes multi-point turns. A vehicle with a min speed never reverses.
    #[must_use]
    pub fn with_reverse(mut self, max_speed: f32) -> Self {
        self.body.reverse_speed =
            min(sanitize::limit(max_speed), self.body.wheels.motor().max_speed());
        self
    }

    /// Returns the vehicle with a bound on the error of its measured position. It keeps that much
    /// farther from everything, and at least twice the error.
    #[must_use]
    pub fn with_position_error(mut self, distance: f32) -> Self {
        self.body.position_error = sanitize::limit(distance);
        self
    }

    /// Returns the vehicle with a bound on the error of its measured heading, in radians.
    ///
    /// Noise in the measured twist needs no setting, unless a servo steers the vehicle. Then add
    /// `(yaw rate error + speed error / turning radius) × response time`.
    #[must_use]
    pub fn with_heading_error(mut self, angle: f32) -> Self {
        self.body.heading_error = min(sanitize::limit(angle), PI);
        self
    }

    /// Returns the vehicle with the same settings, resumed from an earlier [`state`](Self::state).
    ///
    /// The state includes the last command, so the vehicle must be moving as it was then. After a
    /// real machine restarts, create a new vehicle instead.
    #[must_use]
    pub fn with_state(self, VehicleState { body, maneuver }: VehicleState) -> Self {
        Self { body: Body { state: body, ..self.body }, maneuver, ..self }
    }

    /// Returns all that the vehicle keeps between ticks.
    #[must_use]
    pub fn state(&self) -> VehicleState {
        VehicleState { body: self.body.state, maneuver: self.maneuver }
    }

    /// Takes this tick's measurements. Call it before each command.
    ///
    /// `measured` is how the vehicle really moves, from its encoders or a gyro. A game vehicle that
    /// obeys at once passes its last command.
    ///
    /// If any number is non-finite, the vehicle is *lost* until the next finite update. It brakes,
    /// or circles if it is a boat, and other vehicles keep out of the space that it needs for that.
    pub fn update(&mut self, pose: Pose<V>, measured: Twist) {
        self.body.update(pose.finite().zip(measured.is_finite().then_some(measured)));
    }

    /// Returns `command`, cut to the vehicle's limits and made safe.
    ///
    /// The vehicle slows down, or brakes in a straight line, unless it could still stop after the
    /// command. A boat turns into a circle unless it could still do so after the command. Nothing
    /// here steers around an obstacle.
    ///
    /// # The guarantee
    ///
    /// A vehicle that starts clear and at rest never touches a wall, a fence or another vehicle. A
    /// boat is safe from the first tick on which it has room to slow down and circle. That is its
    /// turning circle, widened by the distance that it covers while it slows and in one response
    /// time and one tick. This assumes that:
    ///
    /// - The speed and the yaw rate, or a car's steering angle, each follow their command with a
    ///   first-order lag, after a dead time of at most one tick. The lag and the dead time together
    ///   are **at most the motor's response time**. The motor may saturate at its max acceleration.
    /// - The wheels do not skid, and no current or slope moves the vehicle.
    /// - The errors of the measured pose are within the declared
    ///   [position](Self::with_position_error) and [heading](Self::with_heading_error) errors.
    /// - Each command is held for its `dt`. It may be held for less if the measured twist is exact.
    /// - The walls stand still.
    /// - All vehicles get their commands from this type on the same tick, and each has those near
    ///   it in its `others`.
    ///
    /// A vehicle that overlaps something may only move away from it. A fence does not hold a
    /// vehicle whose center is on its forbidden side, so that the vehicle can turn and come back.
    /// The exception is a keep-out circle, which acts as a solid wall.
    ///
    /// # Examples
    /// ```
    /// use steermath::Motor;
    /// use steermath::walls::{Wall, Walls};
    /// use steermath::wheels::{Pose, Twist, Vehicle, Wheels};
    ///
    /// let level = [Wall::line([1.1, -9.0], [1.1, 9.0])];
    /// let pose = Pose { position: [0.0, 0.0], heading: 0.0 };
    /// let mut robot = Vehicle::new(pose, 0.5, Wheels::new(Motor::new(2.0, 2.0, 0.25)?, 2.0)?);
    /// robot.update(pose, Twist { speed: 1.0, yaw_rate: 0.0 });
    /// // The joystick asks for full speed, but the wall is near.
    /// let safe = robot.guard(Twist { speed: 2.0, yaw_rate: 0.0 }, &Walls::new(&level), &[], 0.1);
    /// assert!((safe.speed - 0.975).abs() < 1e-6);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "geofence", alias = "safety_filter", alias = "teleop")]
    #[must_use]
    pub fn guard(
        &mut self,
        command: Twist,
        walls: &Walls<'_, V>,
        others: &[Self],
        dt: f32,
    ) -> Twist {
        self.command(walls, others, dt, &mut |_| command)
    }

    /// Returns a safe command toward a desired velocity, around walls and other vehicles.
    ///
    /// A car that can [reverse](Self::with_reverse) makes a multi-point turn where it must. One
    /// that cannot keeps room to turn, so it stays out of corners and short dead ends.
    ///
    /// A car or a boat may circle a point that `desired` keeps pointing at. To stop there, switch
    /// to [`drive_to`](Self::drive_to) within a few turning radii of it.
    ///
    /// On the forbidden side of a fence, the vehicle first drives back in, even if `desired` is
    /// zero. So do [`drive_to`](Self::drive_to), [`follow`](Self::follow) and [`dock`](Self::dock).
    #[must_use]
    pub fn drive(&mut self, desired: V, walls: &Walls<'_, V>, others: &[Self], dt: f32) -> Twist {
        self.command(walls, others, dt, &mut |planner| {
            sanitize::vector(desired).map_or(Twist::default(), |desired| planner.drive(desired))
        })
    }

    /// Returns a safe command toward `goal`, and brakes within `tolerance` of it. Make the
    /// tolerance larger than the noise in your position.
    ///
    /// If the vehicle cannot stand at the goal, it stops beside it. That goal may overlap a wall or
    /// a parked vehicle, or lie beyond a fence or in a closed box. A boat passes through its goal
    /// and loops back.
    #[doc(alias = "arrive", alias = "go_to")]
    #[must_use]
    pub fn drive_to(
        &mut self,
        goal: V,
        tolerance: f32,
        walls: &Walls<'_, V>,
        others: &[Self],
        dt: f32,
    ) -> Twist {
        let tolerance = sanitize::limit(tolerance);
        self.command(walls, others, dt, &mut |planner| {
            sanitize::vector(goal)
                .map_or(Twist::default(), |goal| planner.drive_to(goal, tolerance))
        })
    }

    /// Returns a safe command along a path, and parks within `tolerance` of its end. Give the path
    /// a look-ahead of 1.3 turning radii, or of about the vehicle's width if it turns in place.
    ///
    /// Where a wall, a fence or a parked vehicle blocks the path, the vehicle goes around and
    /// rejoins it at the first point where it has room. It skips the points between, even of a
    /// [strict](Path::strict) path. If all the rest is blocked, it waits beside the obstacle. If
    /// the obstacle goes away, it returns to the path at once.
    ///
    /// The vehicle brakes if the path has no finite point left.
    #[doc(alias = "follow_path", alias = "pure_pursuit")]
    #[must_use]
    pub fn follow(
        &mut self,
        path: &mut Path<'_, V>,
        tolerance: f32,
        walls: &Walls<'_, V>,
        others: &[Self],
        dt: f32,
    ) -> Twist {
        let tolerance = sanitize::limit(tolerance);
        self.command(walls, others, dt, &mut |planner| planner.follow(path, tolerance))
    }

    /// Returns a safe command that brings the vehicle to rest at `goal`, within a distance and an
    /// angle in radians. The command is zero from then on, while both tolerances hold.
    ///
    /// A differential drive goes to the position and pivots. A car drives in forward along the
    /// goal's heading, and tries again if it misses. It needs two turning radii of free space
    /// behind the goal, or six if it cannot reverse. A boat cannot stop, so it keeps making passes.
    ///
    /// The vehicle keeps its position error and 5% of its radius away from walls. If that leaves no
    /// place within the distance tolerance, or another vehicle is parked there, it waits nearby. So
    /// to touch a charger, leave it out of `walls`.
    #[doc(alias = "park")]
    #[must_use]
    pub fn dock(
        &mut self,
        goal: Pose<V>,
        distance_tolerance: f32,
        angle_tolerance: f32,
        walls: &Walls<'_, V>,
        others: &[Self],
        dt: f32,
    ) -> Twist {
        let (distance, angle) =
            (sanitize::limit(distance_tolerance), sanitize::limit(angle_tolerance));
        self.command(walls, others, dt, &mut |planner| {
            goal.finite()
                .map_or(Twist::default(), |pose| planner.dock(Dock { pose, distance, angle }))
        })
    }

    /// Checks the input, filters the twist that `plan` asks for, and records the result.
    fn command(
        &mut self,
        walls: &Walls<'_, V>,
        others: &[Self],
        dt: f32,
        plan: &mut dyn FnMut(&mut Planner<'_, V>) -> Twist,
    ) -> Twist {
        let body = &self.body;
        let side = body.state.latest.map_or(0.0, |command| command.side);
        let Some(dt) = sanitize::time_step(dt) else { return body.resting_twist(side) };
        let is_located = body.state.tracking == Tracking::Located;
        let command = match FreeSpace::new(walls, body.position(), body.outer_radius())
            .filter(|_| is_located)
        {
            Some(space) => {
                let fleet = &|index| others.get(index).map(|other: &Self| &other.body);
                let surroundings = Surroundings { body, space, fleet, dt };
                let mut planner = Planner::new(&surroundings, self.maneuver);
                let requested = plan(&mut planner);
                let command = surroundings.filter(requested);
                (self.maneuver, self.body.state.signals) = (planner.maneuver(), planner.signals);
                command
            }
            None => body.backup(side, dt),
        };
        self.body.record(command);
        command.twist
    }
}
