//! Tests of the grid's internals. The number of candidates affects only speed, so no test of the
//! results would notice if it grew.

use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::Grid;
use super::build::{FindSlots, Normalize};
use super::spatial_hash::SpatialHash;
use crate::math::{VecN, Vector};
use crate::simd::InstructionSet;
use crate::world::wrap::{Space, Wrap};

/// Returns the mean number of candidates per agent.
fn mean_candidates<const N: usize>(
    positions: &[[f32; N]],
    radius: f32,
    wrap: Option<Wrap<N>>,
) -> usize
where
    [f32; N]: Vector<N>,
{
    let mut storage = vec![0; Grid::<N>::storage_needed(positions.len())];
    let grid = Grid::new(positions, radius, wrap, &mut storage).unwrap();
    let (hash, columns) = (&grid.hash, grid.columns());
    let candidates_of = |&position: &[f32; N]| {
        let position = hash.fold(VecN(position)).unwrap();
        let slot_ranges = hash
            .images([position; 2])
            .flat_map(|image| image.slot_ranges([hash.slot(position); 2]));
        slot_ranges.map(|slots| columns.sorted_range_of(slots).len()).sum::<usize>()
    };
    positions.iter().map(candidates_of).sum::<usize>() / positions.len()
}

/// Returns positions that are spread evenly through a box.
fn spread<const N: usize>(agents: usize, sides: [f32; N]) -> Vec<[f32; N]> {
    let steps = [0xd1b5_4a33_u32, 0xabc9_8389, 0x8cb9_2ba7];
    let fraction = |agent: u32, axis: usize| agent.wrapping_mul(steps[axis]) as f32 / 4.3e9;
    (0..agents as u32)
        .map(|agent| core::array::from_fn(|a| fraction(agent, a) * sides[a]))
        .collect()
}

fn centered<const N: usize>(sides: [f32; N]) -> Option<Wrap<N>> {
    Some(Wrap::new(sides.map(|side| -side / 2.0), sides.map(|side| side / 2.0)).unwrap())
}

/// Returns the mean number of candidates in a cube with about one agent per cell. If `world` is
/// given, the world wraps and is that many cubes wide.
fn in_cube<const N: usize>(cells_across: usize, radius: f32, world: Option<f32>) -> usize
where
    [f32; N]: Vector<N>,
{
    let side = cells_across as f32 * radius;
    let wrap = world.and_then(|cubes| centered([cubes * side; N]));
    mean_candidates(&spread(cells_across.pow(N as u32), [side; N]), radius, wrap)
}

#[test]
fn candidates_are_a_small_multiple_of_the_agents_in_adjacent_cells() {
    // A slot holds up to two agents on average, and a wrapped world may leave half of the table
    // unused.
    for (radius, world, factor) in [
        (0.1, None, 3),
        (30.0, None, 3),
        (0.1, Some(1.0), 3),
        (30.0, Some(1.0), 3),
        (30.0, Some(100.0), 4),
    ] {
        let counts = [in_cube::<2>(50, radius, world), in_cube::<3>(14, radius, world)];
        assert!(
            counts[0] <= factor * 9 && counts[1] <= factor * 27,
            "{counts:?} at {radius} in {world:?}"
        );
    }
}

#[test]
fn flat_thin_and_regular_crowds_have_few_candidates() {
    const AGENTS: usize = 10_000;
    let mut counts = Vec::new();
    for axis in 0..3 {
        let mut sides = [100.0; 3];
        sides[axis] = 0.0;
        let mut positions = spread(AGENTS, sides);
        positions[7] = [1e6; 3];
        counts.push(mean_candidates(&positions, 1.0, None));
        counts.push(mean_candidates(&positions, 1.0, centered([100.0; 3])));
    }
    for road in [[2500.0, 4.0], [4.0, 2500.0]] {
        for wrap in [None, centered([2500.0; 2]), centered(road), centered([2500.0, 2e9])] {
            counts.push(mean_candidates(&spread(AGENTS, road), 1.0, wrap));
        }
    }
    counts.push(mean_candidates(&spread(AGENTS, [100.0; 2]), 1.0, centered([100.0, 2e9])));
    for spacing in [2.0, 16.0, 64.0, 100.0, 256.0, 1024.0] {
        let lattice = (0..128 * 128).map(|agent| [agent / 128, agent % 128]);
        let lattice: Vec<_> =
            lattice.map(|position| position.map(|step| step as f32 * spacing)).collect();
        counts.push(mean_candidates(&lattice, 1.0, None));
        counts.push(mean_candidates(&lattice, 1.0, centered([128.0 * spacing; 2])));
    }
    // The count is highest on a road that is as narrow as its world, where half of the agents
    // search across a seam.
    assert!(counts.iter().all(|&count| count <= 5 * 9), "{counts:?}");
}

#[test]
fn the_rows_around_a_cell_stay_apart_in_every_table() {
    for slots in (7..=24).map(|bits| 1 << bits) {
        for (thick, row_count) in [([true, true, false], 3), ([true; 3], 9)] {
            let hash = SpatialHash::new(1.0, Space::new::<3>(None), thick, slots);
            let mut starts: Vec<u32> =
                hash.row_offsets().iter().map(|&row| hash.wrap_slot(row)).collect();
            starts.sort_unstable();
            starts.dedup();
            assert_eq!(starts.len(), row_count, "{slots}");
            // A search covers three slots of each row, and a block widens that range.
            assert!(hash.min_row_gap() >= 6, "{slots}: {}", hash.min_row_gap());
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn lanes_give_the_slots_and_facings_of_the_scalar_calls(
        numbers in prop::collection::vec(
            prop_oneof![
                200 => -40.0_f32..40.0,
                20 => (-40..40).prop_map(|cell| cell as f32 * 1.001),
                20 => -5e6_f32..5e6,
                10 => Just(0.0),
                1 => any::<u32>().prop_map(f32::from_bits),
                1 => Just(f32::NAN),
            ],
            0..200,
        ),
    ) {
        let vectors: &[[f32; 3]] = numbers.as_chunks().0;
        let columns = [0, 1, 2].map(|axis| Vec::from_iter(vectors.iter().map(|v| v[axis].to_bits())));
        let hash = &SpatialHash::new(1.0, Space::new::<3>(None), [true; 3], 1024);
        for set in InstructionSet::all() {
            let (mut slots, mut facings) = (vec![0; vectors.len()], columns.clone());
            let positions = columns.each_ref().map(Vec::as_slice);
            set.run::<3, _>(FindSlots { hash, positions, slots: &mut slots });
            set.run::<3, _>(Normalize(facings.each_mut().map(Vec::as_mut_slice)));
            for (agent, &vector) in vectors.iter().enumerate() {
                let slot = VecN(vector).finite().map_or(1024, |position| hash.slot(position));
                let facing = VecN(vector).finite_or_zero().polar().direction.0.map(f32::to_bits);
                prop_assert_eq!(slots[agent], slot, "{:?} on {:?}", vector, set);
                prop_assert_eq!(facings.each_ref().map(|column| column[agent]), facing);
            }
        }
    }
}
