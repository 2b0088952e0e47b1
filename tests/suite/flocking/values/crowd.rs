//! Tests of `batch::Crowd`, which returns its results in the caller's order.

use steermath::batch::Crowd;
use steermath::*;

use crate::support::ZERO;
use crate::support::assert_blames;

const FLOCK: Flock = checked!(Flock::new((1.0, 2.0), (2.0, 1.0), (3.0, 0.5)));

#[test]
fn an_invalid_call_names_the_argument_and_writes_nothing() {
    let (storage, two) = (&mut [7; Grid::<2>::storage_needed(2)], &[ZERO; 2]);
    let (out, alerts) = (&mut [[7.0; 2]; 2], &mut [Alert::Wary; 2]);
    let wide = checked!(Flock::new((1.0, 1.0), (2e9, 1.0), (1.0, 1.0)));
    let escape = Escape::new(checked!(Switch::new(1.0, 2.0)), FLOCK.vision());
    let (radii, kinds, nearest) = (&[[1.0; 2]; 2], &[0, 1], &mut [Some(7); 2]);
    macro_rules! blames {
        ($($name:literal: $(.$call:ident $arguments:tt)+;)*) => {
            $(assert_blames(Crowd::new(two, storage)$(.$call $arguments)+, $name);)*
        };
    }
    blames! {
        "flock": .flock(&wide, two, 1.0, out);
        "velocities": .flock(&FLOCK, &[ZERO], 1.0, out);
        "speed": .flock(&FLOCK, two, &[1.0], out);
        "out": .flock(&FLOCK, two, 1.0, &mut out[1..]);
        "healths": .with_healths(&[Health::FULL; 2]).flock(&FLOCK, two, 1.0, out);
        "pulls": .with_pulls(two).escape(&FLOCK, &escape, two, &[], out, alerts);
        "flock": .escape(&wide, &escape, two, &[], out, alerts);
        "headings": .escape(&FLOCK, &escape, &[ZERO], &[], out, alerts);
        "alerts": .escape(&FLOCK, &escape, two, &[], out, &mut alerts[1..]);
        "out": .escape(&FLOCK, &escape, two, &[], &mut out[1..], alerts);
        "radii": .bubbles(&[[f32::INFINITY; 2]; 2], kinds, 1.0, out);
        "radii": .bubbles(&[[1.0]], kinds, 1.0, out);
        "kinds": .bubbles(radii, &[0], 1.0, out);
        "speed": .bubbles(radii, kinds, &[1.0; 3], out);
        "healths": .with_healths(&[]).bubbles(radii, kinds, 1.0, out);
        "pulls": .with_pulls(&[]).bubbles(radii, kinds, 1.0, out);
        "out": .bubbles(radii, kinds, 1.0, &mut out[1..]);
        "range": .nearest(f32::INFINITY, nearest);
        "out": .nearest(1.0, &mut nearest[1..]);
        "pulls": .with_pulls(two).nearest(1.0, nearest);
        "kinds": .nearest_of_kind(0, &[0], 1.0, nearest);
    }
    let error = Crowd::new(two, &mut storage[1..]).flock(&FLOCK, two, 1.0, out).unwrap_err();
    assert_eq!(error.storage_needed(), Some(storage.len()));
    assert_eq!((*out, *alerts, *nearest), ([[7.0; 2]; 2], [Alert::Wary; 2], [Some(7); 2]));
    assert!(storage.iter().all(|&word| word == 7));
}

#[test]
fn bubbles_of_no_size_leave_the_pull() {
    let (mut storage, mut out) = ([0; Grid::<2>::storage_needed(2)], [ZERO; 2]);
    let crowd = Crowd::new(&[ZERO; 2], &mut storage).with_pulls(&[[0.0, 9.0], [-1.0, 0.0]]);
    crowd.bubbles(&[[0.0]], &[0; 2], 2.0, &mut out).unwrap();
    assert_eq!(out, [[0.0, 2.0], [-2.0, 0.0]]);
}

#[test]
fn each_of_forty_kinds_sees_its_own_bubbles() {
    let radii: [[f32; 40]; 40] = core::array::from_fn(|a| {
        core::array::from_fn(|b| 1.0 + ((a * 7 + b * 3) % 11) as f32 / 4.0)
    });
    let positions = Vec::from_iter((0..80).map(|i| [(i * 37 % 80) as f32 / 9.0, (i % 7) as f32]));
    let kinds = Vec::from_iter((0..80).map(|i| i % 40));
    let (mut storage, mut out) = (vec![0; Grid::<2>::storage_needed(80)], [ZERO; 80]);
    Crowd::new(&positions, &mut storage).bubbles(&radii, &kinds, 1.0, &mut out).unwrap();
    for ((&at, &kind), actual) in positions.iter().zip(&kinds).zip(out) {
        let seen = kinds.iter().map(|&other| radii[usize::from(kind)][usize::from(other)]);
        let expected = bubble_velocity(at, positions.iter().copied().zip(seen), ZERO, 1.0);
        assert!(distance(actual, expected) < 1e-4 && length(actual) > 0.99, "{actual:?} at {at:?}");
    }
}

#[test]
fn nearest_answers_in_the_order_of_the_positions() {
    let positions = [9.0, 0.0, 1.0, f32::NAN, -1.0].map(|x| [x, 0.0]);
    let (mut storage, mut out) = ([0; Grid::<2>::storage_needed(5)], [Some(7); 5]);
    // Agent 1 has two neighbors at one distance, and the lower index wins.
    Crowd::new(&positions, &mut storage).nearest(5.0, &mut out).unwrap();
    assert_eq!(out, [None, Some(2), Some(1), None, Some(1)]);

    let crowd = Crowd::new(&positions, &mut storage);
    crowd.nearest_of_kind(1, &[1, 0, 0, 1, 1], 8.5, &mut out).unwrap();
    assert_eq!(out, [None, Some(4), Some(4), None, None]);

    // The range is strict, and a negative or NaN one is zero.
    for range in [1.0, 0.0, -3.0, f32::NAN] {
        Crowd::new(&positions, &mut storage).nearest(range, &mut out).unwrap();
        assert_eq!(out, [None; 5], "within {range}");
    }
}
