//! No result shows how many candidates the grid looks at, so that is held here.

use std::vec::Vec;

use super::Grid;
use crate::{Vector, Wrap};

/// The mean for agents spread evenly through a cube, about one to a cell.
fn candidates<const N: usize>(cells_across: usize, radius: f32, wrapped: bool) -> usize
where
    [f32; N]: Vector<N>,
{
    let (agents, side) = (cells_across.pow(N as u32), cells_across as f32 * radius);
    let steps = [0xd1b5_4a33_u32, 0xabc9_8389, 0x8cb9_2ba7];
    let place = |i: u32| core::array::from_fn(|axis| i.wrapping_mul(steps[axis]) as f32 / 4.3e9);
    let positions: Vec<[f32; N]> = (0..agents as u32).map(|i| place(i).map(|x| x * side)).collect();
    let wrap = wrapped.then(|| Wrap::new([0.0; N], [side; N]).unwrap());
    let mut storage = std::vec![0; Grid::<N>::storage_needed(agents)];
    let grid = Grid::new(&positions, radius, wrap, &mut storage).unwrap();
    let around = |&at: &[f32; N]| {
        let slot = grid.table.slot(grid.table.stored(at).unwrap());
        let reach = grid.table.reach(slot, slot);
        reach.runs.into_iter().take(reach.count).flat_map(|slots| grid.in_slots(slots)).count()
    };
    positions.iter().map(around).sum::<usize>() / agents
}

#[test]
fn an_agent_meets_at_most_three_times_what_its_cells_hold() {
    for (radius, wrapped) in [(0.1, false), (0.1, true), (30.0, false), (30.0, true)] {
        let met = [candidates::<2>(50, radius, wrapped), candidates::<3>(14, radius, wrapped)];
        assert!(met[0] <= 3 * 9 && met[1] <= 3 * 27, "{met:?} at {radius}, wrapped: {wrapped}");
    }
}
