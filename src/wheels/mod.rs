//! Bodies that cannot move sideways: mowers, cars, boats and missiles. It is all 2D.
//!
//! [`Wheels`] take the place of [`Motor::drive`](crate::Motor::drive). Any wish goes in, and a
//! [`Twist`] comes out: a speed ahead and a yaw rate.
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
//!     let wish = car.arrive_velocity(pose, goal, 0.1, dt);
//!     twist = car.drive(pose.heading, twist.speed, wish, dt);
//!     pose = pose.advance(twist, dt);
//! }
//! assert!(distance(pose.position, goal) <= 0.1 && twist.speed == 0.0);
//! # Ok::<(), steermath::Error>(())
//! ```
//!
//! **Nothing reverses.** A car drives on and comes round to a goal that it cannot turn to, and one
//! that stands with its nose to a wall stays there.
//!
//! Angles are radians, from +x toward +y, and that way is called *left*. If x is north and y is
//! east, or y points down a screen, this left is the driver's right.
//!
//! A [`Leader`] has slots beside it, which [`slot_velocity`] keeps any follower in.

mod among_walls;
mod arrive;
mod drive;
mod driver;
pub(crate) mod limits;
mod pose;
mod slot;
mod twist;

pub use limits::Wheels;
pub use pose::Pose;
pub use slot::{Leader, slot_velocity};
pub use twist::Twist;
