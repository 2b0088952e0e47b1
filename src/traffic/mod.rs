//! Crowds that never touch and keep moving, among walls, with no heap.
//!
//! ```
//! use steermath::traffic::{Agent, Traffic};
//! use steermath::walls::Walls;
//! use steermath::{Motor, arrive_velocity, batch, checked, distance};
//!
//! const TRAFFIC: Traffic = checked!(Traffic::new(0.2, 3.0));
//! const LEGS: Motor = checked!(Motor::new(2.0, 8.0, 0.1));
//! let (walls, dt) = (Walls::new(&[]), 1.0 / 60.0);
//!
//! // Four agents cross to the other side, all through one point.
//! let goals = [[5.0, 0.0], [0.0, 5.0], [-5.0, 0.0], [0.0, -5.0]];
//! let mut agents = goals.map(|[x, y]| Agent::new([-x, -y], 0.5, LEGS));
//! let mut storage = [0; Traffic::storage_needed(4)];
//! for _ in 0..600 {
//!     for (agent, goal) in agents.iter_mut().zip(goals) {
//!         agent.desired = arrive_velocity(agent.position, goal, &LEGS, dt);
//!     }
//!     batch::traffic(&TRAFFIC, &mut agents, &walls, dt, &mut storage)?;
//!     assert!(distance(agents[0].position, agents[1].position) >= 1.0);
//! }
//! assert!(distance(agents[0].position, goals[0]) < 0.01);
//! # Ok::<(), steermath::Error>(())
//! ```
//!
//! Each [`Agent`] says what it wishes. [`batch::traffic`] then moves them all,
//! or [`Traffic::step`] moves one. Either takes the place of [`Motor::drive`](crate::Motor::drive)
//! and of the move.
//!
//! There are two layers. The *manners* make a crowd flow, and promise nothing. The *guard* makes
//! contact impossible, whatever it is asked for. The [guide](crate::guide::traffic) has the
//! guarantee, its conditions and its limits.
//!
//! [`batch::traffic`]: crate::batch::traffic

mod agent;
pub(crate) mod batch;
mod constraints;
mod right_of_way;
mod segments;
mod settings;
mod sidestep;
mod solver;
mod state;
mod step;

pub use agent::Agent;
pub use settings::Traffic;
