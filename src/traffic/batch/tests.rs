//! Traffic gives the same bits on every instruction set of this machine, and for any split.

use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::{Scene, decide};
use crate::body::motor::Motor;
use crate::math::{Axis, Vector};
use crate::simd::InstructionSet;
use crate::threads::Threads;
use crate::traffic::agent::Agent;
use crate::traffic::settings::Traffic;
use crate::walls::set::Walls;

fn agent<const N: usize>(numbers: &[f32; 10], size: f32, walk: bool) -> Agent<[f32; N]>
where
    [f32; N]: Vector<N>,
{
    let vector = |first: usize, size| core::array::from_fn(|axis| numbers[first + axis] * size);
    let kind = numbers[9].to_bits() as usize % 97;
    let motor = Motor::new(2.0, [0.0, 3.0, 9.0, f32::INFINITY, 9.0][kind % 5], 0.1).unwrap();
    let motor = if walk && kind.is_multiple_of(3) { motor.on_ground(Axis::Y) } else { motor };
    let mut agent = Agent::new(vector(0, size), if kind == 1 { 9.0 } else { 0.3 }, motor);
    (agent.velocity, agent.desired) = (vector(3, 2.0), vector(6, 2.0));
    // Parties keep together, so that some blocks are all of one.
    agent.party = (numbers[0] + 1.5) as u8;
    agent
}

fn assert_same<const N: usize>(numbers: &[f32], size: f32, walk: bool, parts: usize)
where
    [f32; N]: Vector<N>,
{
    let agents = &Vec::from_iter(numbers.as_chunks().0.iter().map(|it| agent::<N>(it, size, walk)));
    let (traffic, walls) = (&Traffic::new(0.2, 2.0).unwrap(), &Walls::new(&[]));
    let run = |set: InstructionSet, parts: usize| {
        let mut storage = vec![0; Traffic::storage_needed(agents.len())];
        let threads = Threads { parts, join: &|a, b| _ = (a(), b()) };
        let scene = Scene { traffic, agents, walls, dt: 0.05 };
        let decisions = decide(scene, &mut storage, threads, |job| set.run::<N, _>(job));
        decisions.unwrap().velocities.to_vec()
    };
    let plain = run(InstructionSet::Scalar, 1);
    for set in InstructionSet::all() {
        assert!(run(set, 1) == plain, "{set:?}");
        assert!(run(set, parts) == plain, "{set:?} in {parts} parts");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn every_instruction_set_and_split_gives_the_same_bits(
        numbers in prop::collection::vec(
            prop_oneof![200 => -1.0_f32..1.0, 30 => Just(0.5), 1 => Just(f32::NAN), 1 => Just(1e37)],
            10..2500,
        ),
        size in prop_oneof![0.4_f32..3.0, 3.0_f32..20.0],
        walk: bool,
        parts in 2_usize..40,
    ) {
        assert_same::<2>(&numbers, size, walk, parts);
        assert_same::<3>(&numbers, size, walk, parts);
    }
}
