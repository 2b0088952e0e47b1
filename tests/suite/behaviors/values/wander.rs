use glam::{Vec2, Vec3};
use steermath::*;

use crate::support::DT;

fn bits_after_ten_steps<const N: usize>(mut wander: Wander<N>) -> [u32; N]
where
    [f32; N]: Vector<N>,
{
    [(); 10].map(|()| wander.velocity::<[f32; N]>(1.0, 0.25))[9].map(f32::to_bits)
}

/// Replays and lockstep games depend on these bit patterns, which are those of release 0.1.0.
#[test]
fn a_seed_gives_its_walk_in_2d_in_3d_and_on_the_ground() {
    const FLYING: Wander<3> = checked!(Wander::new(7, 1.5));
    assert_eq!(bits_after_ten_steps(checked!(Wander::new(7, 1.5))), [0x3e3b_beb4, 0x3f7b_a915]);
    assert_eq!(bits_after_ten_steps(FLYING), [0x3f09_dfb1, 0xbf54_8520, 0x3e13_9fce]);
    assert_eq!(bits_after_ten_steps(FLYING.on_ground(Axis::Y)), [0x3f6a_33a8, 0, 0x3ece_bddf]);
}

#[test]
fn wander_repeats_from_its_seed_and_keeps_to_the_ground() {
    let walk = |seed| {
        let mut wander = Wander::new(seed, 1.0).unwrap().on_ground(Axis::Y);
        [(); 20].map(|()| wander.velocity::<[f32; 3]>(2.0, DT))
    };
    assert!(walk(1) == walk(1) && walk(1) != walk(2));
    assert!(walk(1).iter().all(|&v| v[1] == 0.0 && (length(v) - 2.0).abs() < 1e-6));
}

#[test]
fn wander_spreads_alike_at_any_frame_rate_and_in_any_direction() {
    for (rate, start) in [(30, Vec2::X), (240, Vec2::X), (30, Vec2::new(-0.6, 0.8))] {
        let turn = |seed| {
            let mut wander = Wander::new(seed, 0.4).unwrap().with_heading(start);
            start
                .angle_to((0..2 * rate).fold(start, |_, _| wander.velocity(1.0, 1.0 / rate as f32)))
        };
        let (sum, squares) = (0..4000).map(turn).fold((0.0, 0.0), |(s, q), a| (s + a, q + a * a));
        let (mean, spread) = (sum / 4000.0, (squares / 4000.0 / 2.0).sqrt());
        assert!(mean.abs() < 0.03 && (spread - 0.4).abs() < 0.016, "{mean}, {spread} at {rate} Hz");
    }
}

#[test]
fn wander_spreads_as_much_in_3d() {
    for up in [None, Some(Axis::Y)] {
        let square = |seed| {
            let wander = Wander::new(seed, 0.2).unwrap().with_heading(Vec3::X);
            let mut wander = up.map_or(wander, |up| wander.on_ground(up));
            (0..60).fold(Vec3::X, |_, _| wander.velocity(1.0, DT)).angle_between(Vec3::X).powi(2)
        };
        let spread = ((0..4000).map(square).sum::<f32>() / 4000.0).sqrt();
        assert!((spread - 0.2).abs() < 0.008, "{spread} with {up:?}");
    }
}
