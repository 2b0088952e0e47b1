//! Steering in 2D for vehicles that cannot move sideways, such as mowers, cars, boats and missiles.
//!
//! Such a vehicle is commanded with a *twist*, the robotics term for a velocity command. A
//! [`Twist`] holds a forward speed and a yaw rate, which is how fast the heading turns. [`Wheels`]
//! holds the vehicle's limits.
//!
//! - [`Vehicle`] avoids walls, fences and other vehicles, and guarantees that even when the machine
//!   lags. It can also reverse, follow a path and dock. Start there.
//! - [`Wheels::drive`] keeps no state and sees no obstacles. It takes the place of
//!   [`Motor::drive`](crate::Motor::drive) in an open world, and never reverses:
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
//! Angles are in radians from +x toward +y, and that direction of turn is called *left*. If x is
//! north and y is east, or if y points down the screen, this left is the driver's right.
//!
//! For formations, [`slot_velocity`] keeps any follower in a *slot*, which is a fixed offset from a
//! [`Leader`].

mod arrive;
mod drive;
pub(crate) mod limits;
mod planner;
mod pose;
mod safety;
mod slot;
mod twist;
mod vehicle;
pub(crate) mod vehicle_state;

pub use limits::Wheels;
pub use pose::Pose;
pub use slot::{Leader, slot_velocity};
pub use twist::Twist;
pub use vehicle::Vehicle;
pub use vehicle_state::VehicleState;
