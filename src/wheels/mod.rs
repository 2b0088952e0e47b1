//! Steering in 2D for vehicles that cannot move sideways, such as mowers, cars, boats and missiles.
//!
//! [`Wheels::drive`] takes the place of [`Motor::drive`](crate::Motor::drive). It turns any desired
//! velocity into a *twist*, the robotics term for a velocity command. A [`Twist`] holds a forward
//! speed and a yaw rate, which is how fast the heading turns.
//!
//! ```
//! use steermath::wheels::{Pose, Twist, Wheels};
//! use steermath::{Motor, distance};
//!
//! // A car with a turning radius of 5, and a goal inside its turning circle.
//! let car = Wheels::new(Motor::new(8.0, 6.0, 0.2)?, 1.0)?.with_turning_radius(5.0)?;
//! let (goal, dt) = ([0.0, 3.0], 1.0 / 60.0);
//! let (mut pose, mut twist) = (Pose { position: [0.0, 0.0], heading: 0.0 }, Twist::default());
//! for _ in 0..1200 {
//!     let desired = car.arrive_velocity(pose, goal, 0.1, dt);
//!     twist = car.drive(pose.heading, twist.speed, desired, dt);
//!     pose = pose.advance(twist, dt);
//! }
//! assert!(distance(pose.position, goal) <= 0.1 && twist.speed == 0.0);
//! # Ok::<(), steermath::Error>(())
//! ```
//!
//! **Vehicles never reverse.** If a goal is too close to turn to, a car drives on and loops back to
//! it. A car that has stopped with its nose against a wall stays there.
//!
//! Angles are in radians from +x toward +y, and that direction of turn is called *left*. If x is
//! north and y is east, or if y points down the screen, this left is the driver's right.
//!
//! For formations, [`slot_velocity`] keeps any follower in a *slot*, which is a fixed offset from a
//! [`Leader`].

mod among_walls;
mod arrive;
mod drive;
pub(crate) mod limits;
mod pose;
mod slot;
mod trajectory_check;
mod twist;

pub use limits::Wheels;
pub use pose::Pose;
pub use slot::{Leader, slot_velocity};
pub use twist::Twist;
