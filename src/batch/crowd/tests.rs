//! Crowd steps give the same bits on every instruction set of this machine, and for any split.

use std::vec::Vec;
use std::{format, vec};

use proptest::prelude::*;

use super::bubbles::Bubbles;
use super::flock::{Escaping, Flocking};
use super::nearest::Nearest;
use super::{Engine, Step, Sweep};
use crate::*;

fn assert_same<S: Step<N, Output: core::fmt::Debug>, const N: usize>(
    step: &S,
    grid: &Grid<N>,
    chunk: usize,
) {
    let run = |engine: Engine, chunk: usize| {
        let mut sorted = vec![step.lost(); grid.agents()];
        for (part, out) in sorted.chunks_mut(chunk).enumerate() {
            engine.run(Sweep { step, grid, start: part * chunk, out });
        }
        // Debug output tells all floats apart, zeros of both signs too.
        format!("{sorted:?}")
    };
    let plain = run(Engine::all()[0], usize::MAX);
    for engine in Engine::all() {
        assert!(run(engine, chunk) == plain, "{engine:?} in chunks of {chunk}");
        assert!(run(engine, usize::MAX) == plain, "{engine:?}");
    }
}

fn assert_every_step<const N: usize>(numbers: &[f32], size: f32, wrapped: bool, chunk: usize)
where
    [f32; N]: Vector<N>,
{
    let headings: &[[f32; N]] = numbers.as_chunks().0;
    let positions: Vec<[f32; N]> = headings.iter().rev().map(|at| at.map(|x| x * size)).collect();
    let kinds: Vec<u8> = (0..positions.len()).map(|index| index as u8 % 2).collect();
    let wrap = wrapped.then(|| Wrap::new([-size; N], [size; N]).unwrap());
    let mut storage = vec![0; Grid::<N>::storage_needed(positions.len())];
    let grid = Grid::new(&positions, 1.0, wrap, &mut storage).unwrap();
    let grid = &grid.with_headings(headings).unwrap().with_kinds(&kinds).unwrap();

    let eyes = checked!(Vision::new(9.0, 1.5));
    let flock = &checked!(Flock::new((0.5, 3.0), (0.9, 1.0), (1.0, 0.5))).with_vision(eyes);
    let escape = &Escape::new(checked!(Switch::new(1.0, 2.0)), eyes);
    assert_same(&Flocking { flock, speed: 2.0, zero: [0.0; N] }, grid, chunk);
    assert_same(&Escaping { flock, escape, predators: &positions[..3] }, grid, chunk);
    let radii = &[[0.7, 0.0], [1.0, 0.3]];
    assert_same(&Bubbles { radii, healths: &[], pulls: headings, speed: 2.0 }, grid, chunk);
    assert_same(&Nearest { kind: Some(1), range: 1.0 }, grid, chunk);
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn every_instruction_set_and_split_gives_the_same_bits(
        numbers in prop::collection::vec(
            prop_oneof![60 => -1.0_f32..1.0, 30 => Just(0.5), 1 => Just(f32::NAN), 1 => Just(1e37)],
            9..1200,
        ),
        size in prop_oneof![0.4_f32..3.0, 3.0_f32..20.0],
        wrapped: bool,
        chunk in 1_usize..40,
    ) {
        assert_every_step::<2>(&numbers, size, wrapped, chunk);
        assert_every_step::<3>(&numbers, size, wrapped, chunk);
    }
}
