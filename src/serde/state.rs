//! The mirrors of an agent's running state. It must load with every bit that was saved.

use serde::{Deserialize, Serialize};

use super::seed::Seed;
use super::{number, stored_as};
use crate::behavior::wander;
use crate::math::Axis;
use crate::sense::timer;

type Number = number::Number<true>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wander<Heading> {
    seed: Seed,
    spread: Number,
    up: Option<Axis>,
    heading: Heading,
}

macro_rules! stored_wander {
    ($($n:literal),*) => {
        $(stored_as!(
            wander::Wander<$n>,
            Wander<[Number; $n]>,
            |it| Wander {
                seed: Seed(it.random),
                spread: Number::new(it.spread()),
                up: it.up,
                heading: it.heading.map(Number::new),
            },
            |it| Self::restored(
                it.seed.0,
                it.spread.get("spread")?,
                it.up,
                Number::get_all(it.heading, "heading")?,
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
    |it| {
        let [wait, carry] = it.to_bits().map(f32::from_bits).map(Number::new);
        DecisionTimer { wait, carry }
    },
    |it| Self::from_bits([it.wait.get("wait")?, it.carry.get("carry")?].map(f32::to_bits))?
);
