//! The mirrors through which an agent's running state is stored. Loaded state must be bit-identical
//! to the saved state.

use serde::{Deserialize, Serialize};

use super::seed::Seed;
use super::variant::UpAxis;
use super::{number, stored_as};
use crate::behavior::path::state;
use crate::behavior::wander;
use crate::sense::timer;
use crate::traffic as agent;
use crate::wheels::vehicle_state;

/// A number that keeps every bit in text formats.
type Number = number::Number<true>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wander<Heading> {
    seed: Seed,
    spread: Number,
    up: UpAxis,
    heading: Heading,
}

/// Implements the serde traits for `Wander` in each of the listed dimensions.
macro_rules! stored_wander {
    ($($n:literal),*) => {
        $(stored_as!(
            wander::Wander<$n>,
            Wander<[Number; $n]>,
            |value| Wander {
                seed: Seed(value.random),
                spread: Number::new(value.spread()),
                up: UpAxis(value.up),
                heading: value.heading.map(Number::new),
            },
            |mirror| Self::from_state(
                mirror.seed.0,
                mirror.spread.get("spread")?,
                mirror.up.0,
                Number::get_all(mirror.heading, "heading")?,
            )?
        );)*
    };
}

stored_wander!(2, 3);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DecisionTimer {
    wait: Number,
    carry: Number,
}

stored_as!(
    timer::DecisionTimer,
    DecisionTimer,
    |value| {
        let [wait, carry] = value.to_bits().map(f32::from_bits).map(Number::new);
        DecisionTimer { wait, carry }
    },
    |mirror| Self::from_bits(
        [mirror.wait.get("wait")?, mirror.carry.get("carry")?].map(f32::to_bits)
    )?
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PathState {
    bits: [u32; 20],
}

stored_as!(state::PathState, PathState, |value| PathState { bits: value.to_bits() }, |mirror| {
    Self::from_bits(mirror.bits)?
});

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AgentState {
    bits: [u32; 16],
}

stored_as!(agent::AgentState, AgentState, |value| AgentState { bits: value.to_bits() }, |it| {
    Self::from_bits(it.bits)?
});

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct VehicleState {
    bits: [u32; 32],
}

stored_as!(
    vehicle_state::VehicleState,
    VehicleState,
    |value| VehicleState { bits: value.to_bits() },
    |mirror| Self::from_bits(mirror.bits)?
);
