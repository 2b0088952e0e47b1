//! Local collision avoidance for crowds among walls, with no heap allocation.
//!
//! ```
//! use steermath::traffic::{Agent, Traffic};
//! use steermath::walls::Walls;
//! use steermath::{Motor, arrive_velocity, batch, checked, distance};
//!
//! const TRAFFIC: Traffic = checked!(Traffic::new(0.2, 3.0));
//! const MOTOR: Motor = checked!(Motor::new(2.0, 8.0, 0.1));
//! let (walls, dt) = (Walls::new(&[]), 1.0 / 60.0);
//!
//! // Four agents cross to the opposite side, and all of their paths meet at the origin.
//! let goals = [[5.0, 0.0], [0.0, 5.0], [-5.0, 0.0], [0.0, -5.0]];
//! let mut agents = goals.map(|[x, y]| Agent::new([-x, -y], 0.5, MOTOR));
//! let mut storage = [0; Traffic::storage_needed(4)];
//! for _ in 0..600 {
//!     for (agent, goal) in agents.iter_mut().zip(goals) {
//!         agent.desired = arrive_velocity(agent.position, goal, &MOTOR, dt);
//!     }
//!     batch::traffic(&TRAFFIC, &mut agents, &walls, dt, &mut storage)?;
//!     assert!(distance(agents[0].position, agents[1].position) >= 1.0);
//! }
//! assert!(distance(agents[0].position, goals[0]) < 0.01);
//! # Ok::<(), steermath::Error>(())
//! ```
//!
//! Set the desired velocity of each [`Agent`]. Then call [`batch::traffic`] to move all agents, or
//! [`Traffic::step`] to move one. Either call replaces both [`Motor::drive`](crate::Motor::drive)
//! and the position update.
//!
//! A step has two layers. The *right-of-way rules* are heuristics that keep a crowd moving, and
//! they guarantee nothing. The *collision constraints* then keep agents that are apart from
//! overlapping, whatever velocity the rules ask for. Kinematic ([scripted](Agent::scripted)) agents
//! are exempt. The [guide](crate::guide::traffic) states the guarantee, its conditions and its
//! limits.
//!
//! [`batch::traffic`]: crate::batch::traffic

mod agent;
pub(crate) mod batch;
mod constraints;
mod crowding;
mod right_of_way;
mod segments;
mod settings;
mod sidestep;
mod solver;
mod state;
mod step;

pub use agent::Agent;
pub use settings::Traffic;
