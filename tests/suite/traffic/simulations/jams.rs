//! Narrow passages where a crowd could jam permanently, at many headings.

use scenes::crossings::*;
use steermath::walls::Wall;

use super::run::{MIXED, PLAIN, SLUGGISH, Variant};

const BARELY_WIDE: Crossing<2> = Crossing { name: "door 1.2", walls: &door(1.2), ..SINGLE_FILE };
const ALMOST_TWO: Crossing<2> = Crossing { name: "door 1.8", walls: &door(1.8), ..SINGLE_FILE };
const NARROW: Crossing<2> = Crossing {
    name: "narrow corridor",
    count: 48,
    walls: &[Wall::line([-300.0, 2.9], [300.0, 2.9]), Wall::line([-300.0, -2.9], [300.0, -2.9])],
    ..CORRIDOR
};

/// Consecutive agents start on opposite sides, so this order gives each side every speed.
const BOTH_MIXED: Variant = Variant { speeds: &[2.0, 2.0, 0.5, 0.5, 1.0, 1.0, 1.5, 1.5], ..PLAIN };
const GAME: Variant =
    Variant { speeds: &[2.0, 0.5, 1.0], acceleration: 6.0, dt: 1.0 / 60.0, ..PLAIN };

fn jams(crossing: &Crossing<2>, variant: Variant, runs: u64) -> usize {
    let turned = |seed| Variant { seed, heading: 0.4 * seed as f32, ..variant };
    (1..=runs).filter(|&seed| turned(seed).last_arrival(crossing, 300.0).is_none()).count()
}

#[test]
fn two_files_do_not_wait_for_each_other_at_the_door_posts() {
    assert_eq!(jams(&BARELY_WIDE, PLAIN, 2) + jams(&SINGLE_FILE, BOTH_MIXED, 2), 0);
}

#[test]
fn a_slow_agent_gets_past_those_who_hold_their_places() {
    for seed in [8, 9] {
        let variant = Variant { seed, heading: 0.4 * seed as f32, ..MIXED };
        assert!(variant.last_arrival(&PARKED, 150.0).is_some(), "{variant:?}");
    }
}

#[test]
#[ignore = "takes minutes; .ci/full runs it"]
fn under_one_run_in_a_hundred_jams() {
    let mut total = 0;
    for crossing in [BARELY_WIDE, SINGLE_FILE, ALMOST_TWO, TWO_WAY_DOOR, NARROW, PARKED] {
        let counts = [PLAIN, SLUGGISH, MIXED, BOTH_MIXED, GAME].map(|it| jams(&crossing, it, 20));
        println!("{}: {counts:?} of 20 each jam", crossing.name);
        total += counts.iter().sum::<usize>();
    }
    assert!(total < 6, "{total} of 600 runs jam");
}
