//! Runs the example mower on the host. The firmware runs it with one seed.

use scenes::lawn::Lawn;
use scenes::mower::{DOCK, DT, FENCES, Mower, RADIUS, Reading, SENSORS, Sensors};
use steermath::distance;

use super::garden::depth;
use crate::support::sweep;

#[test]
fn the_mower_waits_for_a_first_fix_in_its_garden() {
    let (reading, mut mower) = (Lawn::new(1, SENSORS).sense(), Mower::new(SENSORS).unwrap());
    assert!((0..100).all(|_| mower.tick(Reading { fix: Some([0, 0]), ..reading }) == [0.0; 2]));
    assert_ne!(mower.tick(reading), [0.0; 2]);
}

/// Mows the lawn with several seeds. Returns the least fraction that a run cuts, and the most tufts
/// that one leaves away from the fences.
fn mow(sensors: Sensors, seeds: u64) -> (f32, usize) {
    let (mut nearest, mut least_cut, mut longest, mut most_missed) = (f32::INFINITY, 1.0_f32, 0, 0);
    for seed in 0..seeds {
        let (mut lawn, mut mower) = (Lawn::new(seed, sensors), Mower::new(sensors).unwrap());
        while !mower.is_done() {
            let command = mower.tick(lawn.sense());
            lawn.act(command);
            nearest = nearest.min(depth(lawn.pose.position, &FENCES));
            assert!(lawn.ticks < 16_000, "seed {seed} is stuck at {:?}", lawn.pose);
        }
        let is_docked = distance(lawn.pose.position, DOCK.position) < 0.08 + sensors.position_error
            && (lawn.pose.heading - DOCK.heading).abs() < 0.1 + sensors.heading_error;
        assert!(is_docked, "seed {seed} ends at {:?}", lawn.pose);
        let missed = lawn.tufts().filter(|&(at, is_cut)| !is_cut && depth(at, &FENCES) > 0.45);
        most_missed = most_missed.max(missed.count());
        (least_cut, longest) = (least_cut.min(lawn.fraction_cut()), longest.max(lawn.ticks));
    }
    let seconds = longest as f32 * DT;
    println!(
        "mower: at least {least_cut:.3} cut, in at most {seconds:.0} s, {nearest:.2} from a fence"
    );
    assert!(nearest > RADIUS);
    (least_cut, most_missed)
}

#[test]
fn the_mower_finishes_its_lawn_and_docks_and_never_touches_the_fence() {
    let (cut, missed) = mow(SENSORS, sweep(10, 40));
    assert!(cut > 0.88 && missed <= 10, "it leaves {missed} tufts in the open");
}

#[test]
fn the_mower_works_with_a_slow_receiver_and_a_large_declination() {
    // The estimate drifts further between fixes, so the mower leaves a wider strip at the fence.
    let sensors =
        Sensors { ticks_per_fix: 20, declination: -0.35, position_error: 0.12, ..SENSORS };
    assert!(mow(sensors, sweep(3, 40)).0 > 0.8);
}
