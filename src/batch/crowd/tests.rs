//! Crowd calls give the same bits on every instruction set of this machine, and for any split.

use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::bubbles::Bubbles;
use super::escape::{Alarm, Escaping};
use super::flock::Flocking;
use super::nearest::Nearest;
use super::sweep::{Query, Sweep};
use super::tile::{Results, Tile, lookup};
use crate::batch::per_agent::Values;
use crate::behavior::escape::Escape;
use crate::behavior::flock::Flock;
use crate::combine::switch::Switch;
use crate::math::Vector;
use crate::sense::grid::Grid;
use crate::sense::grid::columns::Columns;
use crate::sense::vision::Vision;
use crate::simd::InstructionSet;
use crate::threads::SingleThread;
use crate::world::wrap::Wrap;

/// A query on one instruction set, and perhaps the alarm after it.
struct On<'a, Q>(InstructionSet, Q, Option<Escaping<'a>>);

impl<Q: Query> Results for On<'_, Q> {
    fn fill<const N: usize>(&self, columns: &Columns, tile: &mut Tile) {
        let Self(set, query, alarm) = *self;
        set.run::<N, _>(Sweep { query, columns, tile });
        if let Some(escaping) = alarm {
            set.run::<N, _>(Alarm { escaping, columns, tile });
        }
    }
}

fn assert_same<const N: usize>(
    query: impl Query,
    alarm: Option<Escaping>,
    grid: &Grid<N>,
    chunk: usize,
) {
    let run = |set: InstructionSet, chunk: usize| {
        let mut sorted = Vec::new();
        for start in (0..grid.agents()).step_by(chunk) {
            let places = start..grid.agents().min(start + chunk);
            On(set, query, alarm).each::<N>(&grid.columns(), places, |_, answer| {
                sorted.push(answer.0);
            });
        }
        sorted
    };
    let plain = run(InstructionSet::Scalar, usize::MAX);
    assert_eq!(plain.len(), grid.agents());
    for set in InstructionSet::all() {
        assert!(run(set, chunk) == plain, "{set:?} in chunks of {chunk}");
        assert!(run(set, usize::MAX) == plain, "{set:?}");
    }
}

fn assert_every_query<const N: usize>(numbers: &[f32], size: f32, wrapped: bool, chunk: usize)
where
    [f32; N]: Vector<N>,
{
    let headings: &[[f32; N]] = numbers.as_chunks().0;
    let positions: Vec<[f32; N]> = headings.iter().rev().map(|at| at.map(|x| x * size)).collect();
    let kinds: Vec<u8> = (0..positions.len()).map(|index| index as u8 % 2).collect();
    let wrap = wrapped.then(|| Wrap::new([-size; N], [size; N]).unwrap());
    let mut storage = vec![0; Grid::<N>::storage_needed(positions.len())];
    let grid = Grid::new(&positions, 1.0, wrap, &mut storage).unwrap();
    let grid = &grid.with_facings(headings, SingleThread).with_kinds(&kinds, SingleThread);

    let eyes = Vision::new(9.0, 1.5).unwrap();
    let flock = &Flock::new((0.5, 3.0), (0.9, 1.0), (1.0, 0.5)).unwrap().with_vision(eyes);
    let escape = &Escape::new(Switch::new(1.0, 2.0).unwrap(), eyes);
    let (predators, pulls) = (&lookup(&positions[..3]), &lookup(headings));
    let flocking = |speed| Flocking { flock, speed: Values::Same(speed) };
    assert_same(flocking(2.0), None, grid, chunk);
    assert_same(flocking(1.0), Some(Escaping { flock, escape, predators }), grid, chunk);
    let radii = &[[0.7, 0.0], [1.0, 0.3]];
    assert_same(Bubbles::new(radii, None, Some(pulls), Values::Same(2.0)), None, grid, chunk);
    assert_same(Nearest { kind: Some(1), range: 1.0 }, None, grid, chunk);
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn every_instruction_set_and_split_gives_the_same_bits(
        numbers in prop::collection::vec(
            prop_oneof![60 => -1.0_f32..1.0, 30 => Just(0.5), 1 => Just(f32::NAN), 1 => Just(1e37)],
            9..1500,
        ),
        size in prop_oneof![0.4_f32..3.0, 3.0_f32..20.0],
        wrapped: bool,
        chunk in 1_usize..40,
    ) {
        assert_every_query::<2>(&numbers, size, wrapped, chunk);
        assert_every_query::<3>(&numbers, size, wrapped, chunk);
    }
}
