//! Batch against scalar, on every instruction set of this machine.

use std::vec::Vec;

use proptest::prelude::*;

use super::advance::Advance;
use super::body::Drive;
use super::capped::Capped;
use super::chain::Chain;
use super::edge::EdgeRule;
use super::rule::{At, Head, Rule};
use super::velocity::{FleeVelocity, SeekVelocity};
use super::walk::Walk;
use crate::batch::per_agent::Values::{Each, Same};
use crate::body::motor::Motor;
use crate::body::turn::TurnLimit;
use crate::math::{Axis, VecN, Vector};
use crate::simd::{Backend, InstructionSet, MOST_LANES};
use crate::world::bounds::Bounds;
use crate::world::wrap::{Space, Wrap};

/// More than one group of a staged rule.
const LONGEST: usize = 150;

fn bits<V: Vector<N>, const N: usize>(vectors: &[V]) -> Vec<[u32; N]> {
    vectors.iter().map(|&vector| vector.into().map(f32::to_bits)).collect()
}

/// Mostly values that keep a block on the fast path, with some that do not.
fn number() -> impl Strategy<Value = f32> {
    prop_oneof![
        320 => -12.0_f32..12.0,
        60 => prop::sample::select(&[0.0, -0.0, 10.0, -10.0, 9.0, 4.0][..]),
        1 => any::<u32>().prop_map(f32::from_bits),
        1 => prop::sample::select(&[f32::NAN, f32::INFINITY, f32::MAX, 1e-40][..]),
    ]
}

/// The written slices after a walk.
fn walked<V: Vector<N>, const W: usize, const N: usize>(
    set: InstructionSet,
    rule: impl Rule<W>,
    given: &[&[V]],
    old: [&[V]; W],
) -> [Vec<V>; W] {
    let mut new = old.map(<[V]>::to_vec);
    set.run(Walk { rule, given, written: new.each_mut().map(Vec::as_mut_slice), first_agent: 0 });
    new
}

/// The laws hold [`Rule::one`] to the public scalar calls.
#[track_caller]
fn assert_same<V: Vector<N>, const W: usize, const N: usize>(
    rule: impl Rule<W>,
    given: &[&[V]],
    written: [&[V]; W],
) {
    let one = |index| rule.one(At { given, written, index, agent: index }).unwrap();
    let scalar: Vec<[V; W]> = (0..written[0].len()).map(one).collect();
    for set in InstructionSet::all() {
        for (slice, new) in walked(set, rule, given, written).iter().enumerate() {
            let expected: Vec<V> = scalar.iter().map(|vectors| vectors[slice]).collect();
            assert_eq!(bits(new), bits(&expected), "{set:?}, {} agents", new.len());
        }
    }
}

fn assert_every_rule<V: Vector<N>, const N: usize>(numbers: &[f32], point: VecN<3>, same: f32) {
    let vectors: Vec<V> = numbers.as_chunks().0.iter().map(|&array| V::from(array)).collect();
    let sizes: Vec<f32> = numbers.iter().map(|&x| if x < -11.9 { x } else { x.abs() }).collect();
    // Each axis has edges of its own, so that a mix-up shows.
    let bounds = Bounds::new([-10.0, -4.0, f32::NEG_INFINITY], [10.0, 9.0, 4.0]).unwrap();
    let roomy = Bounds::new([-13.0, -13.5, -14.0], [12.5, 14.0, f32::INFINITY]).unwrap();
    let wrap = Wrap::new([-12.5, -13.0, -14.0], [13.0, 12.5, 14.0]).ok();
    let motor = Motor::new(9.0, 40.0, 0.1).unwrap();
    let motors = [motor, motor.on_ground(Axis::Y), Motor::new(f32::INFINITY, 1e3, 0.0).unwrap()];
    for agents in (0..=35).chain([63, 64, 65, 128, LONGEST]) {
        let (a, b) = (&vectors[..agents], &vectors[LONGEST..][..agents]);
        let (speed, radius) = (Each(&sizes[..agents]), Each(&sizes[LONGEST..][..agents]));
        assert_same(Capped { max_speed: speed, flees: false }, &[a, b], [a]);
        assert_same(Capped { max_speed: Same(same), flees: true }, &[a, b], [a]);
        assert_same(SeekVelocity { target: point, speed }, &[a], [b]);
        let flee = FleeVelocity { threat: point, notice_radius: radius, speed: Same(same) };
        assert_same(flee, &[a], [b]);
        for limit in [None, Some(same), Some(0.0)] {
            assert_same(Chain::new(limit), &[a, b, a][..agents % 4], [b]);
        }
        for angle in [0.0, 0.5, 2.5, 4.0] {
            assert_same(TurnLimit::new(angle).unwrap(), &[a], [b]);
        }
        for dt in [same, -0.25, 0.1, 0.0] {
            for bounds in [bounds, roomy] {
                assert_same(EdgeRule { bounds, dt }, &[a], [b]);
                assert_same(EdgeRule { bounds, dt }, &[], [a, b]);
            }
            motors.iter().for_each(|motor| assert_same(Drive::new(motor, dt), &[a], [b]));
            for wrap in [None, wrap] {
                assert_same(Advance { space: Space::new(wrap), dt }, &[a], [b]);
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(40))]

    #[test]
    fn batch_equals_scalar_at_every_length(
        numbers in prop::collection::vec(number(), 6 * LONGEST),
        [x, y, z, same] in prop::array::uniform(number()),
    ) {
        assert_every_rule::<[f32; 2], 2>(&numbers, VecN([x, y, z]), same.abs());
        assert_every_rule::<glam::Vec3A, 3>(&numbers, VecN([x, y, z]), same.abs());
    }
}

/// A rule that fails if an agent goes to the scalar call.
#[derive(Clone, Copy)]
struct OnlyBlocks<R>(R);

impl<R: Rule<W>, const W: usize> Rule<W> for OnlyBlocks<R> {
    const UPDATES: bool = R::UPDATES;

    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, W>,
        _: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; W]> {
        self.0.block(backend, at, self.0.head(backend, at)?)
    }

    fn one<V: Vector<N>, const N: usize>(self, at: At<V, W>) -> Option<[V; W]> {
        panic!("agent {} left the fast path of {}", at.index, core::any::type_name::<R>())
    }
}

/// For a crowd of copies of one agent, with some after the last whole block.
fn assert_fast<const W: usize>(rule: impl Rule<W>, given: &[[f32; 2]], old: [[f32; 2]; W]) {
    let copies = |vector| std::vec![vector; MOST_LANES + 3];
    let (given, old) = (Vec::from_iter(given.iter().copied().map(copies)), old.map(copies));
    let given: Vec<&[[f32; 2]]> = given.iter().map(Vec::as_slice).collect();
    for set in InstructionSet::all() {
        walked(set, OnlyBlocks(rule), &given, old.each_ref().map(Vec::as_slice));
    }
}

#[test]
fn resting_agents_and_those_on_a_wall_stay_on_the_fast_path() {
    let (bounds, dt) = (Bounds::new([0.0, -10.0, 0.0], [10.0; 3]).unwrap(), 1.0 / 60.0);
    let (zero, corner, motor) = ([0.0; 2], [0.0, 10.0], Motor::new(5.0, 20.0, 0.1).unwrap());
    let wrap = Wrap::new([-20.0; 2], [20.0; 2]).ok();
    for velocity in [zero, [-0.0, -0.0], [-6.0, 6.0], [6.0, -6.0]] {
        assert_fast(Capped { max_speed: Same(5.0), flees: false }, &[velocity, zero], [zero]);
        assert_fast(EdgeRule { bounds, dt }, &[corner], [velocity]);
        assert_fast(EdgeRule { bounds, dt }, &[], [corner, velocity]);
        assert_fast(Advance { space: Space::new(wrap), dt }, &[velocity], [zero]);
        assert_fast(Advance { space: Space::new::<2>(None), dt }, &[velocity], [corner]);
        for limit in [None, Some(0.0), Some(5.0)] {
            assert_fast(Chain::new(limit), &[velocity, zero], [zero]);
        }
        for (wanted, now) in [(velocity, zero), (zero, velocity), (velocity, velocity)] {
            assert_fast(TurnLimit::new(0.1).unwrap(), &[wanted], [now]);
            for motor in [motor, motor.on_ground(Axis::Y), motor.with_max_speed(0.0)] {
                assert_fast(Drive::new(&motor, dt), &[wanted], [now]);
            }
        }
    }
    // The last of a decay toward rest.
    assert_fast(Drive::new(&motor, dt), &[zero], [[1e-18, 1e-18]]);
    for speed in [Same(0.0), Same(6.0)] {
        let flee = FleeVelocity { threat: VecN::ZERO, notice_radius: Same(3.0), speed };
        assert_fast(flee, &[zero], [zero]);
        assert_fast(SeekVelocity { target: VecN([0.3, 0.4, 0.0]), speed }, &[zero], [zero]);
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_best_instruction_set_is_chosen() {
    let best = if std::is_x86_feature_detected!("avx512vbmi2") {
        "AVX-512"
    } else if std::is_x86_feature_detected!("avx2") {
        "AVX2"
    } else {
        "SSE2"
    };
    assert_eq!(
        crate::batch::instruction_set(),
        if cfg!(feature = "simd") { best } else { "scalar" }
    );
    let tested = std::format!("{:?}", InstructionSet::all());
    for set in [" Sse2(", "SixteenOnSse2"] {
        assert_eq!(tested.contains(set), cfg!(feature = "simd"), "{tested}");
    }
}
