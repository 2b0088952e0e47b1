//! Every agent must arrive in time. Each limit is 25% above the time of a reference design.

use scenes::crossings::*;
use steermath::Vector;

use super::run::{MIXED, PLAIN, SLUGGISH, Variant};

/// The seconds until the last arrival: in the worst of 11 plain runs, in a sluggish run, and in a
/// run with mixed speeds.
type Times = [f32; 3];

const QUICK: [(Crossing<2>, Times); 7] = [
    (PAIR, [5.1, 5.5, 19.8]),
    (CIRCLE_8, [7.3, 8.2, 19.8]),
    (CIRCLE_50, [20.3, 24.3, 58.1]),
    (CORRIDOR, [30.1, 47.9, 84.3]),
    (TWO_WAY_DOOR, [51.4, 58.6, 99.2]),
    (SIZES, [18.2, 18.1, 51.6]),
    (PARKED, [19.6, 24.5, 85.0]),
];
const LONG: [(Crossing<2>, Times); 6] = [
    (CIRCLE_250, [82.4, 90.6, 270.0]),
    (BLOCKS, [78.9, 92.3, 212.0]),
    (WIDE_DOOR, [86.4, 127.0, 189.0]),
    (DOOR, [101.0, 130.0, 205.0]),
    (DOOR_WITH_GOAL, [121.0, 188.0, 214.0]),
    (SHUFFLE, [31.1, 29.3, 60.0]),
];
const FLYING: [(Crossing<3>, Times); 2] = [(AXES, [6.0, 6.5, 20.8]), (SPHERE, [15.6, 17.3, 47.9])];

/// The same scene far away, at other headings, in other units and at other rates.
const ELSEWHERE: [Variant; 7] = [
    Variant { out: 1000.0, ..PLAIN },
    Variant { heading: 0.7, ..PLAIN },
    Variant { heading: 2.214, ..PLAIN },
    Variant { unit: 100.0, ..PLAIN },
    Variant { unit: 0.001, heading: 4.0, ..PLAIN },
    Variant { dt: 1.0 / 120.0, ..PLAIN },
    Variant { dt: 0.1, ..PLAIN },
];

fn assert_in_time<const N: usize>(crossing: &Crossing<N>, variant: Variant, time: f32) -> f32
where
    [f32; N]: Vector<N>,
{
    let (name, limit) = (crossing.name, 1.25 * time);
    let arrival = variant.last_arrival(crossing, limit);
    arrival.unwrap_or_else(|| panic!("{name} takes over {limit} s with {variant:?}"))
}

fn assert_every_variant<const N: usize>(
    &(crossing, [plain, sluggish, mixed]): &(Crossing<N>, Times),
) where
    [f32; N]: Vector<N>,
{
    let time = |variant| assert_in_time(&crossing, variant, plain);
    let worst = (0..11).map(|seed| time(Variant { seed, ..PLAIN })).fold(0.0, f32::max);
    let elsewhere = ELSEWHERE.map(time).into_iter().fold(0.0, f32::max);
    let [sluggish, mixed] = [(SLUGGISH, sluggish), (MIXED, mixed)]
        .map(|(variant, time)| assert_in_time(&crossing, variant, time));
    println!("| {} | {worst:.1} | {elsewhere:.1} | {sluggish:.1} | {mixed:.1} |", crossing.name);
}

#[test]
fn rings_corridors_and_doors_clear() {
    for (crossing, [plain, ..]) in QUICK {
        assert_in_time(&crossing, PLAIN, plain);
    }
}

#[test]
fn they_clear_with_weak_brakes_and_mixed_speeds() {
    for (crossing, [_, sluggish, mixed]) in [QUICK[0], QUICK[1], QUICK[4], QUICK[5]] {
        assert_in_time(&crossing, SLUGGISH, sluggish);
        assert_in_time(&crossing, MIXED, mixed);
    }
}

#[test]
fn they_clear_in_any_place_heading_unit_and_rate() {
    for (crossing, [plain, ..]) in [QUICK[0], QUICK[1], QUICK[5]] {
        ELSEWHERE.into_iter().for_each(|variant| _ = assert_in_time(&crossing, variant, plain));
    }
}

#[test]
fn flying_agents_clear_too() {
    for (crossing, [plain, sluggish, _]) in FLYING {
        assert_in_time(&crossing, PLAIN, plain);
        assert_in_time(&crossing, SLUGGISH, sluggish);
    }
}

#[test]
#[ignore = "takes minutes; .ci/full runs it"]
fn every_crossing_clears_in_every_variant() {
    QUICK.iter().chain(&LONG).for_each(assert_every_variant);
    FLYING.iter().for_each(assert_every_variant);
}
