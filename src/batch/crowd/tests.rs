//! Checks that crowd calls are bit-identical on every instruction set of this machine, and for any
//! division into parts.

use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::bubble_pass::BubblePass;
use super::bubbles::BubbleQuery;
use super::escape::{EscapeOp, PredatorPass, Predators};
use super::flock::FlockQuery;
use super::nearest::NearestQuery;
use super::query::{NeighborQuery, QueryJob};
use super::result_tile::{CrowdOp, ResultTile, vector_lookup};
use crate::batch::per_agent::Values;
use crate::behavior::escape::{Alert, Escape};
use crate::behavior::flock::Flock;
use crate::combine::switch::Switch;
use crate::math::Vector;
use crate::sense::grid::Grid;
use crate::sense::grid::columns::Columns;
use crate::sense::vision::Vision;
use crate::simd::InstructionSet;
use crate::threads::SingleThread;
use crate::world::wrap::Wrap;

/// Runs a query on a given instruction set, optionally followed by the predator pass.
struct QueryOnSet<'a, Q>(InstructionSet, Q, Option<EscapeOp<'a>>);

impl<Q: NeighborQuery> CrowdOp for QueryOnSet<'_, Q> {
    fn fill_tile<const N: usize>(&self, columns: &Columns, tile: &mut ResultTile) {
        let Self(set, query, escape_op) = *self;
        set.run::<N, _>(QueryJob { query, columns, tile });
        if let Some(op) = escape_op {
            set.run::<N, _>(PredatorPass { op, columns, tile });
        }
    }
}

fn assert_bit_identical<const N: usize>(
    query: impl NeighborQuery,
    escape_op: Option<EscapeOp>,
    grid: &Grid<N>,
    chunk: usize,
) {
    let run = |set: InstructionSet, chunk: usize| {
        let mut sorted = Vec::new();
        for start in (0..grid.agents()).step_by(chunk) {
            let sorted_range = start..grid.agents().min(start + chunk);
            QueryOnSet(set, query, escape_op).for_each_result::<N>(
                &grid.columns(),
                sorted_range,
                |_, result| {
                    sorted.push(result.0);
                },
            );
        }
        sorted
    };
    let scalar = run(InstructionSet::Scalar, usize::MAX);
    assert_eq!(scalar.len(), grid.agents());
    for set in InstructionSet::all() {
        assert!(run(set, chunk) == scalar, "{set:?} in chunks of {chunk}");
        assert!(run(set, usize::MAX) == scalar, "{set:?}");
    }
}

fn assert_every_query<const N: usize>(numbers: &[f32], size: f32, wrapped: bool, chunk: usize)
where
    [f32; N]: Vector<N>,
{
    let headings: &[[f32; N]] = numbers.as_chunks().0;
    let positions: Vec<[f32; N]> =
        headings.iter().rev().map(|vector| vector.map(|x| x * size)).collect();
    let kinds: Vec<u8> = (0..positions.len()).map(|index| index as u8 % 2).collect();
    let wrap = wrapped.then(|| Wrap::new([-size; N], [size; N]).unwrap());
    let mut storage = vec![0; Grid::<N>::storage_needed(positions.len())];
    let grid = Grid::new(&positions, 1.0, wrap, &mut storage).unwrap();
    let grid = grid.with_kinds(&kinds, SingleThread).grouped_by_kind(&positions, SingleThread);
    let grid = &grid.with_facings(headings, SingleThread);

    let vision = Vision::new(9.0, 1.5).unwrap();
    let flock = &Flock::new((0.5, 3.0), (0.9, 1.0), (1.0, 0.5)).unwrap().with_vision(vision);
    let escape = &Escape::new(Switch::new(1.0, 2.0).unwrap(), vision);
    let (predators, pulls) = (&vector_lookup(&positions[..3]), &vector_lookup(headings));
    let flocking = |speed| FlockQuery { flock, speed: Values::Uniform(speed) };
    assert_bit_identical(flocking(2.0), None, grid, chunk);
    let marks =
        Vec::from_iter(kinds.iter().map(|&kind| [Alert::Unaware, Alert::Wary][kind as usize]));
    for predators in [Predators::All(predators), Predators::Marked(&marks)] {
        let op = EscapeOp { flock, escape, predators };
        assert_bit_identical(flocking(1.0), Some(op), grid, chunk);
    }
    let radii = &[[0.7, 0.0], [1.0, 0.3]];
    for (next_reach, skips_kinds) in [(0.0, false), (0.8, true)] {
        let pass = BubblePass { reach: 1.0, next_reach, skips_kinds, is_idle: false };
        let query = BubbleQuery::new(radii, pass, None, Some(pulls), Values::Uniform(2.0));
        assert_bit_identical(query, None, grid, chunk);
    }
    assert_bit_identical(NearestQuery { kind: Some(1), range: 1.0 }, None, grid, chunk);
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn every_instruction_set_and_split_is_bit_identical(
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
