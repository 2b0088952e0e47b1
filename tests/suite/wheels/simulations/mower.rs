//! Runs the example mower on the host. The firmware runs it with one seed.

use scenes::lawn::Lawn;
use scenes::mower::{DT, FENCES, Mower, RADIUS, Reading};

use super::garden::depth;

#[test]
fn the_mower_waits_for_a_first_fix_in_its_garden() {
    let (reading, mut mower) = (Lawn::new(1).sense(), Mower::default());
    assert!((0..100).all(|_| mower.tick(Reading { fix: Some([0, 0]), ..reading }) == [0.0; 2]));
    assert_ne!(mower.tick(reading), [0.0; 2]);
}

#[test]
fn the_mower_finishes_its_lawn_and_never_touches_the_fence() {
    let (mut nearest, mut least_cut, mut longest) = (f32::INFINITY, 1.0_f32, 0);
    for seed in 0..40 {
        let (mut lawn, mut mower) = (Lawn::new(seed), Mower::default());
        while !mower.is_done() {
            let command = mower.tick(lawn.sense());
            lawn.act(command);
            nearest = nearest.min(depth(lawn.pose.position, &FENCES));
            assert!(lawn.ticks < 16_000, "seed {seed} is stuck at {:?}", lawn.pose);
        }
        let missed = lawn.tufts().filter(|&(_, is_cut)| !is_cut);
        let in_the_open = missed.filter(|&(at, _)| depth(at, &FENCES) > 0.45).count();
        assert!(in_the_open <= 10, "seed {seed} leaves {in_the_open} tufts in the open");
        (least_cut, longest) = (least_cut.min(lawn.fraction_cut()), longest.max(lawn.ticks));
    }
    let seconds = longest as f32 * DT;
    println!(
        "mower: at least {least_cut:.3} cut, in at most {seconds:.0} s, {nearest:.2} from a fence"
    );
    assert!(nearest > RADIUS && least_cut > 0.88);
}
