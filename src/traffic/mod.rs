//! Local collision avoidance for crowds among walls, with no heap allocation.
//!
//! ```
//! use steermath::traffic::{Agent, Traffic};
//! use steermath::walls::{Wall, Walls};
//! use steermath::{Motor, batch, distance, length};
//!
//! let (traffic, motor) = (Traffic::for_radius(0.5)?, Motor::new(2.0, 8.0, 0.1)?);
//! let level = [Wall::circle([-5.0, 0.0], 1.0)];
//! let (walls, goal, dt) = (Walls::new(&level), [0.0, 0.0], 1.0 / 60.0);
//!
//! // Four agents pass a pillar, gather around one goal, and stop.
//! let mut agents = [-3.0, -1.0, 1.0, 3.0].map(|y| Agent::new([-10.0, y], 0.5, motor));
//! let mut storage = [0; Traffic::storage_needed(4)];
//! for _ in 0..1200 {
//!     for agent in &mut agents {
//!         agent.head_for(goal, &walls, dt);
//!     }
//!     batch::traffic(&traffic, &mut agents, &walls, dt, &mut storage)?;
//! }
//! for agent in agents {
//!     assert!(agent.has_arrived() && length(agent.velocity) < 0.001);
//!     assert!(distance(agent.position, goal) < 2.0);
//! }
//! # Ok::<(), steermath::Error>(())
//! ```
//!
//! In each frame, tell each [`Agent`] where to go with [`head_for`](Agent::head_for) or
//! [`follow`](Agent::follow), or set its desired velocity yourself. Then call [`batch::traffic`] to
//! move all agents, or [`Traffic::step`] to move one. Either call replaces both
//! [`Motor::drive`](crate::Motor::drive) and the position update.
//!
//! A step has two layers. *Local avoidance* is a set of heuristics that keep a crowd moving and
//! bring it to rest, and it guarantees nothing. The *collision constraints* then keep agents that
//! are apart from overlapping, whatever velocity local avoidance asks for. Kinematic
//! ([scripted](Agent::scripted)) agents are exempt. The [guide](crate::guide::guarantees#crowds)
//! states the guarantee, its conditions and its limits.
//!
//! For an action game, give the player [`Control::Direct`], set each agent's
//! [`mass`](Agent::mass), and call [`Agent::knock_back`].
//!
//! [`batch::traffic`]: crate::batch::traffic

mod aabb;
mod agent;
mod agent_state;
mod arrival;
mod backlog;
pub(crate) mod batch;
mod constraints;
mod control;
mod crowding;
mod goal;
mod head_on;
mod impulses;
mod knock_back;
mod limits;
mod local_avoidance;
mod near_walls;
mod obstacles;
mod pair;
mod progress;
mod right_of_way;
mod scales;
mod segments;
mod settings;
mod sidestep;
mod solver;
mod spacing;
mod step;
mod step_state;
mod wall_search;

pub use agent::Agent;
pub use agent_state::AgentState;
pub use control::Control;
pub use settings::Traffic;
