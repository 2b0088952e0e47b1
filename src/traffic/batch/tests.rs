//! Checks that traffic is bit-identical on every instruction set of this machine, and for any
//! division into parts.

use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::{Scene, solve_all};
use crate::body::motor::Motor;
use crate::math::{Axis, Vector};
use crate::simd::InstructionSet;
use crate::threads::Threads;
use crate::traffic::agent::Agent;
use crate::traffic::control::Control;
use crate::traffic::settings::Traffic;
use crate::walls::set::Walls;
use crate::walls::wall::Wall;

fn agent<const N: usize>(numbers: &[f32; 10], size: f32, on_ground: bool) -> Agent<[f32; N]>
where
    [f32; N]: Vector<N>,
{
    let vector = |first: usize, size| core::array::from_fn(|axis| numbers[first + axis] * size);
    let kind = numbers[9].to_bits() as usize % 97;
    let motor = Motor::new(2.0, [0.0, 3.0, 9.0, f32::INFINITY, 9.0][kind % 5], 0.1).unwrap();
    let motor = if on_ground && kind.is_multiple_of(3) { motor.on_ground(Axis::Y) } else { motor };
    let mut agent = Agent::new(vector(0, size), if kind == 1 { 9.0 } else { 0.3 }, motor);
    (agent.velocity, agent.desired) = (vector(3, 2.0), vector(6, 2.0));
    agent.mass = if numbers[1] > 0.5 { [1.0, 2.0, 0.1][kind % 3] } else { 1.0 };
    match kind % 11 {
        0 => agent.control = Control::Kinematic,
        1 => agent.control = Control::Direct,
        2 => agent.knock_back(vector(5, 20.0)),
        _ => {}
    }
    // The goal depends on the position, so that some blocks contain only one group.
    agent.goal = [None, Some([0.0; N]), Some([9.0; N])][(numbers[0] + 1.5) as usize % 3];
    agent
}

fn assert_bit_identical<const N: usize>(numbers: &[f32], size: f32, on_ground: bool, parts: usize)
where
    [f32; N]: Vector<N>,
{
    let agents = &Vec::from_iter(
        numbers.as_chunks().0.iter().map(|chunk| agent::<N>(chunk, size, on_ground)),
    );
    let level = [Wall::line([-9.0; N], [9.0; N])];
    let (traffic, walls) = (&Traffic::new(0.2, 2.0).unwrap(), &Walls::new(&level));
    let run = |set: InstructionSet, parts: usize| {
        let mut storage = vec![0; Traffic::storage_needed(agents.len())];
        let threads = Threads { parts, join: &|a, b| _ = (a(), b()) };
        let scene = Scene { traffic, agents, walls, dt: 0.05 };
        let solved = solve_all(scene, &mut storage, threads, |job, is_flat| {
            if is_flat { set.run::<2, _>(job) } else { set.run::<N, _>(job) }
        });
        solved.unwrap().outcomes.to_vec()
    };
    let scalar = run(InstructionSet::Scalar, 1);
    for set in InstructionSet::all() {
        assert!(run(set, 1) == scalar, "{set:?}");
        assert!(run(set, parts) == scalar, "{set:?} in {parts} parts");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn every_instruction_set_and_split_is_bit_identical(
        numbers in prop::collection::vec(
            prop_oneof![200 => -1.0_f32..1.0, 30 => Just(0.5), 1 => Just(f32::NAN), 1 => Just(1e37)],
            10..2500,
        ),
        size in prop_oneof![0.4_f32..3.0, 3.0_f32..20.0],
        on_ground: bool,
        parts in 2_usize..40,
    ) {
        assert_bit_identical::<2>(&numbers, size, on_ground, parts);
        assert_bit_identical::<3>(&numbers, size, on_ground, parts);
    }
}
