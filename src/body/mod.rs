//! The physical limits of an agent: its speed, acceleration, turn rate and health.

mod braking;
pub(crate) mod health;
pub(crate) mod motor;
pub(crate) mod turn;
