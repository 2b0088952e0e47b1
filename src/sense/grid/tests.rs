//! No result shows how many candidates the grid looks at, so that is held here.

use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::Grid;
use super::build::{Locate, Normalize};
use super::table::Table;
use crate::math::{VecN, Vector};
use crate::simd::InstructionSet;
use crate::world::wrap::{Space, Wrap};

/// The mean for an agent.
fn candidates<const N: usize>(positions: &[[f32; N]], radius: f32, wrap: Option<Wrap<N>>) -> usize
where
    [f32; N]: Vector<N>,
{
    let mut storage = vec![0; Grid::<N>::storage_needed(positions.len())];
    let grid = Grid::new(positions, radius, wrap, &mut storage).unwrap();
    let (table, columns) = (&grid.table, grid.columns());
    let met_by = |&at: &[f32; N]| {
        let at = table.stored(VecN(at)).unwrap();
        let runs = table.views([at; 2]).flat_map(|view| view.runs([table.slot(at); 2]));
        runs.map(|slots| columns.places_in(slots).len()).sum::<usize>()
    };
    positions.iter().map(met_by).sum::<usize>() / positions.len()
}

/// Agents spread evenly through a box.
fn spread<const N: usize>(agents: usize, sides: [f32; N]) -> Vec<[f32; N]> {
    let steps = [0xd1b5_4a33_u32, 0xabc9_8389, 0x8cb9_2ba7];
    let share = |agent: u32, axis: usize| agent.wrapping_mul(steps[axis]) as f32 / 4.3e9;
    (0..agents as u32).map(|agent| core::array::from_fn(|a| share(agent, a) * sides[a])).collect()
}

fn centered<const N: usize>(sides: [f32; N]) -> Option<Wrap<N>> {
    Some(Wrap::new(sides.map(|side| -side / 2.0), sides.map(|side| side / 2.0)).unwrap())
}

/// About one agent to a cell. A wrapped world is `world` cubes wide.
fn in_cube<const N: usize>(cells_across: usize, radius: f32, world: Option<f32>) -> usize
where
    [f32; N]: Vector<N>,
{
    let side = cells_across as f32 * radius;
    let wrap = world.and_then(|cubes| centered([cubes * side; N]));
    candidates(&spread(cells_across.pow(N as u32), [side; N]), radius, wrap)
}

#[test]
fn an_agent_meets_only_a_few_times_what_its_cells_hold() {
    // A slot holds up to two agents, and a world folded into the table may leave half of it unused.
    for (radius, world, times) in [
        (0.1, None, 3),
        (30.0, None, 3),
        (0.1, Some(1.0), 3),
        (30.0, Some(1.0), 3),
        (30.0, Some(100.0), 4),
    ] {
        let met = [in_cube::<2>(50, radius, world), in_cube::<3>(14, radius, world)];
        assert!(met[0] <= times * 9 && met[1] <= times * 27, "{met:?} at {radius} in {world:?}");
    }
}

#[test]
fn flat_thin_and_regular_crowds_meet_few_candidates() {
    const AGENTS: usize = 10_000;
    let mut met = Vec::new();
    for axis in 0..3 {
        let mut sides = [100.0; 3];
        sides[axis] = 0.0;
        let mut positions = spread(AGENTS, sides);
        positions[7] = [1e6; 3];
        met.push(candidates(&positions, 1.0, None));
        met.push(candidates(&positions, 1.0, centered([100.0; 3])));
    }
    for road in [[2500.0, 4.0], [4.0, 2500.0]] {
        for wrap in [None, centered([2500.0; 2]), centered(road), centered([2500.0, 2e9])] {
            met.push(candidates(&spread(AGENTS, road), 1.0, wrap));
        }
    }
    met.push(candidates(&spread(AGENTS, [100.0; 2]), 1.0, centered([100.0, 2e9])));
    for spacing in [2.0, 16.0, 64.0, 100.0, 256.0, 1024.0] {
        let lattice = (0..128 * 128).map(|agent| [agent / 128, agent % 128]);
        let lattice: Vec<_> = lattice.map(|at| at.map(|step| step as f32 * spacing)).collect();
        met.push(candidates(&lattice, 1.0, None));
        met.push(candidates(&lattice, 1.0, centered([128.0 * spacing; 2])));
    }
    // The most are on a road as narrow as its world, where half the agents look across a seam.
    assert!(met.iter().all(|&met| met <= 5 * 9), "{met:?}");
}

#[test]
fn the_rows_around_a_cell_stay_apart_in_every_table() {
    for slots in (7..=24).map(|bits| 1 << bits) {
        for (deep, rows) in [([true, true, false], 3), ([true; 3], 9)] {
            let table = Table::new(1.0, Space::new::<3>(None), deep, slots);
            let mut starts: Vec<u32> = table.rows().iter().map(|&row| table.on_ring(row)).collect();
            starts.sort_unstable();
            starts.dedup();
            assert_eq!(starts.len(), rows, "{slots}");
            // A row is three slots long, and a block adds to that.
            assert!(table.least_row_gap() >= 6, "{slots}: {}", table.least_row_gap());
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
        let table = &Table::new(1.0, Space::new::<3>(None), [true; 3], 1024);
        for set in InstructionSet::all() {
            let (mut slots, mut facings) = (vec![0; vectors.len()], columns.clone());
            let positions = columns.each_ref().map(Vec::as_slice);
            set.run::<3, _>(Locate { table, positions, slots: &mut slots });
            set.run::<3, _>(Normalize(facings.each_mut().map(Vec::as_mut_slice)));
            for (agent, &vector) in vectors.iter().enumerate() {
                let slot = VecN(vector).finite().map_or(1024, |at| table.slot(at));
                let facing = VecN(vector).finite_or_zero().polar().direction.0.map(f32::to_bits);
                prop_assert_eq!(slots[agent], slot, "{:?} on {:?}", vector, set);
                prop_assert_eq!(facings.each_ref().map(|column| column[agent]), facing);
            }
        }
    }
}
