//! Compares the block loop with the scalar functions, on every instruction set of this machine.

use std::vec::Vec;

use proptest::prelude::*;

use super::advance::Advance;
use super::block_loop::BlockLoop;
use super::body::Drive;
use super::capped::Capped;
use super::chain::Chain;
use super::edge::EdgeRule;
use super::op::{Cursor, Intermediate, SliceOp};
use super::velocity::{FleeVelocity, SeekVelocity};
use crate::batch::per_agent::Values::{Slice, Uniform};
use crate::body::motor::Motor;
use crate::body::turn::TurnLimit;
use crate::math::{Axis, VecN, Vector};
use crate::simd::{Backend, InstructionSet, MAX_LANES};
use crate::world::bounds::Bounds;
use crate::world::wrap::{Space, Wrap};

/// The largest number of agents tested. It spans more than one group of blocks.
const MAX_AGENTS: usize = 150;

fn bits<V: Vector<N>, const N: usize>(vectors: &[V]) -> Vec<[u32; N]> {
    vectors.iter().map(|&vector| vector.into().map(f32::to_bits)).collect()
}

/// Generates mostly values that keep a block on the fast path, and a few that do not.
fn number() -> impl Strategy<Value = f32> {
    prop_oneof![
        320 => -12.0_f32..12.0,
        60 => prop::sample::select(&[0.0, -0.0, 10.0, -10.0, 9.0, 4.0][..]),
        1 => any::<u32>().prop_map(f32::from_bits),
        1 => prop::sample::select(&[f32::NAN, f32::INFINITY, f32::MAX, 1e-40][..]),
    ]
}

/// Runs an operation on copies of the `old` outputs, and returns the copies.
fn run_on_copies<V: Vector<N>, const OUTPUTS: usize, const N: usize>(
    set: InstructionSet,
    op: impl SliceOp<OUTPUTS>,
    inputs: &[&[V]],
    old: [&[V]; OUTPUTS],
) -> [Vec<V>; OUTPUTS] {
    let mut new = old.map(<[V]>::to_vec);
    set.run(BlockLoop {
        op,
        inputs,
        outputs: new.each_mut().map(Vec::as_mut_slice),
        index_offset: 0,
    });
    new
}

/// Asserts that the block loop is bit-identical to [`SliceOp::compute_scalar`]. The property tests
/// compare that method with the public scalar functions.
#[track_caller]
fn assert_matches_scalar<V: Vector<N>, const OUTPUTS: usize, const N: usize>(
    op: impl SliceOp<OUTPUTS>,
    inputs: &[&[V]],
    outputs: [&[V]; OUTPUTS],
) {
    let scalar_result = |index| {
        op.compute_scalar(Cursor { inputs, outputs, index, original_index: index }).unwrap()
    };
    let scalar: Vec<[V; OUTPUTS]> = (0..outputs[0].len()).map(scalar_result).collect();
    for set in InstructionSet::all() {
        for (slice, new) in run_on_copies(set, op, inputs, outputs).iter().enumerate() {
            let expected: Vec<V> = scalar.iter().map(|vectors| vectors[slice]).collect();
            assert_eq!(bits(new), bits(&expected), "{set:?}, {} agents", new.len());
        }
    }
}

fn assert_every_op<V: Vector<N>, const N: usize>(numbers: &[f32], point: VecN<3>, uniform: f32) {
    let vectors: Vec<V> = numbers.as_chunks().0.iter().map(|&array| V::from(array)).collect();
    let sizes: Vec<f32> = numbers.iter().map(|&x| if x < -11.9 { x } else { x.abs() }).collect();
    // Each axis has different bounds, so that the test detects swapped axes.
    let bounds = Bounds::new([-10.0, -4.0, f32::NEG_INFINITY], [10.0, 9.0, 4.0]).unwrap();
    let wide_bounds = Bounds::new([-13.0, -13.5, -14.0], [12.5, 14.0, f32::INFINITY]).unwrap();
    let wrap = Wrap::new([-12.5, -13.0, -14.0], [13.0, 12.5, 14.0]).ok();
    let motor = Motor::new(9.0, 40.0, 0.1).unwrap();
    let motors = [motor, motor.on_ground(Axis::Y), Motor::new(f32::INFINITY, 1e3, 0.0).unwrap()];
    for agents in (0..=35).chain([63, 64, 65, 128, MAX_AGENTS]) {
        let (a, b) = (&vectors[..agents], &vectors[MAX_AGENTS..][..agents]);
        let (speed, radius) = (Slice(&sizes[..agents]), Slice(&sizes[MAX_AGENTS..][..agents]));
        assert_matches_scalar(Capped { max_speed: speed, is_flee: false }, &[a, b], [a]);
        assert_matches_scalar(Capped { max_speed: Uniform(uniform), is_flee: true }, &[a, b], [a]);
        assert_matches_scalar(SeekVelocity { target: point, speed }, &[a], [b]);
        let flee = FleeVelocity { threat: point, notice_radius: radius, speed: Uniform(uniform) };
        assert_matches_scalar(flee, &[a], [b]);
        for limit in [None, Some(uniform), Some(0.0)] {
            assert_matches_scalar(Chain::new(limit), &[a, b, a][..agents % 4], [b]);
        }
        for angle in [0.0, 0.5, 2.5, 4.0] {
            assert_matches_scalar(TurnLimit::new(angle).unwrap(), &[a], [b]);
        }
        for dt in [uniform, -0.25, 0.1, 0.0] {
            for bounds in [bounds, wide_bounds] {
                assert_matches_scalar(EdgeRule { bounds, dt }, &[a], [b]);
                assert_matches_scalar(EdgeRule { bounds, dt }, &[], [a, b]);
            }
            motors.iter().for_each(|motor| assert_matches_scalar(Drive::new(motor, dt), &[a], [b]));
            for wrap in [None, wrap] {
                assert_matches_scalar(Advance { space: Space::new(wrap), dt }, &[a], [b]);
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(40))]

    #[test]
    fn batch_equals_scalar_at_every_length(
        numbers in prop::collection::vec(number(), 6 * MAX_AGENTS),
        [x, y, z, uniform] in prop::array::uniform(number()),
    ) {
        assert_every_op::<[f32; 2], 2>(&numbers, VecN([x, y, z]), uniform.abs());
        assert_every_op::<glam::Vec3A, 3>(&numbers, VecN([x, y, z]), uniform.abs());
    }
}

/// Wraps an operation, and panics if any agent takes the scalar path.
#[derive(Clone, Copy)]
struct FastPathOnly<Op>(Op);

impl<Op: SliceOp<OUTPUTS>, const OUTPUTS: usize> SliceOp<OUTPUTS> for FastPathOnly<Op> {
    const IN_PLACE: bool = Op::IN_PLACE;

    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, OUTPUTS>,
        _: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; OUTPUTS]> {
        self.0.compute_block(backend, cursor, self.0.first_stage(backend, cursor)?)
    }

    fn compute_scalar<V: Vector<N>, const N: usize>(
        self,
        cursor: Cursor<V, OUTPUTS>,
    ) -> Option<[V; OUTPUTS]> {
        panic!("agent {} left the fast path of {}", cursor.index, core::any::type_name::<Op>())
    }
}

/// Asserts that copies of one agent stay on the fast path, including those in the tail block.
fn assert_fast_path<const OUTPUTS: usize>(
    op: impl SliceOp<OUTPUTS>,
    inputs: &[[f32; 2]],
    old: [[f32; 2]; OUTPUTS],
) {
    let copies = |vector| std::vec![vector; MAX_LANES + 3];
    let (inputs, old) = (Vec::from_iter(inputs.iter().copied().map(copies)), old.map(copies));
    let inputs: Vec<&[[f32; 2]]> = inputs.iter().map(Vec::as_slice).collect();
    for set in InstructionSet::all() {
        run_on_copies(set, FastPathOnly(op), &inputs, old.each_ref().map(Vec::as_slice));
    }
}

#[test]
fn resting_agents_and_those_on_a_wall_stay_on_the_fast_path() {
    let (bounds, dt) = (Bounds::new([0.0, -10.0, 0.0], [10.0; 3]).unwrap(), 1.0 / 60.0);
    let (zero, corner, motor) = ([0.0; 2], [0.0, 10.0], Motor::new(5.0, 20.0, 0.1).unwrap());
    let wrap = Wrap::new([-20.0; 2], [20.0; 2]).ok();
    for velocity in [zero, [-0.0, -0.0], [-6.0, 6.0], [6.0, -6.0]] {
        assert_fast_path(
            Capped { max_speed: Uniform(5.0), is_flee: false },
            &[velocity, zero],
            [zero],
        );
        assert_fast_path(EdgeRule { bounds, dt }, &[corner], [velocity]);
        assert_fast_path(EdgeRule { bounds, dt }, &[], [corner, velocity]);
        assert_fast_path(Advance { space: Space::new(wrap), dt }, &[velocity], [zero]);
        assert_fast_path(Advance { space: Space::new::<2>(None), dt }, &[velocity], [corner]);
        for limit in [None, Some(0.0), Some(5.0)] {
            assert_fast_path(Chain::new(limit), &[velocity, zero], [zero]);
        }
        for (desired, current) in [(velocity, zero), (zero, velocity), (velocity, velocity)] {
            assert_fast_path(TurnLimit::new(0.1).unwrap(), &[desired], [current]);
            for motor in [motor, motor.on_ground(Axis::Y), motor.with_max_speed(0.0)] {
                assert_fast_path(Drive::new(&motor, dt), &[desired], [current]);
            }
        }
    }
    // This tiny velocity occurs at the end of a decay toward rest.
    assert_fast_path(Drive::new(&motor, dt), &[zero], [[1e-18, 1e-18]]);
    for speed in [Uniform(0.0), Uniform(6.0)] {
        let flee = FleeVelocity { threat: VecN::ZERO, notice_radius: Uniform(3.0), speed };
        assert_fast_path(flee, &[zero], [zero]);
        assert_fast_path(SeekVelocity { target: VecN([0.3, 0.4, 0.0]), speed }, &[zero], [zero]);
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
