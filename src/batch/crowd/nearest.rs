use super::candidates::{Buffers, Sight};
use super::sweep::{Query, Sweep, sorted_results};
use super::tile::{Results, Tile};
use crate::error::{Error, require};
use crate::math::{Lanes, VecN, sanitize};
use crate::sense::grid::Grid;
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, compile_here};

/// [`nearest`](crate::nearest) for the agents of a grid: the input index of the nearest *other*
/// agent strictly within `range`, of one [kind](Grid::with_kinds) or of any. The lowest index wins
/// a tie, and distances below 1e-18 may tie. `start` and `out` are as in [`flock`](super::flock).
///
/// # Errors
/// If `range` is over the grid's radius, or `out` runs past the last agent. Nothing is written.
///
/// # Examples
/// ```
/// use steermath::{Grid, batch};
///
/// let (mut sorted, mut nearest) = ([None; 3], [None; 3]);
/// let mut storage = vec![0; Grid::<2>::storage_needed(3)];
/// let grid = Grid::new(&[[0.0, 0.0], [9.0, 0.0], [1.0, 0.0]], 5.0, None, &mut storage)?;
///
/// batch::nearest(&grid, None, 5.0, 0, &mut sorted)?;
/// grid.restore(&sorted, &mut nearest)?;
/// assert_eq!(nearest, [Some(2), None, Some(0)]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn nearest<const N: usize>(
    grid: &Grid<N>,
    kind: Option<u8>,
    range: f32,
    start: usize,
    out: &mut [Option<usize>],
) -> Result<(), Error> {
    let range = sanitize::limit(range);
    require!(range <= grid.radius(), "`range` must be at most the grid's radius");
    let index = |count: VecN<N>| (count.0[0] as usize).checked_sub(1);
    sorted_results(grid, &Nearest { kind, range }, start, out, |answer| index(answer.floats()))
}

/// Its answer is one more than the index, so that zero is none.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub(super) kind: Option<u8>,
    pub(super) range: f32,
}

compile_here!(Sweep<'_, Nearest>);

impl Results for Nearest {
    fn fill<const N: usize>(&self, columns: &Columns, tile: &mut Tile) {
        simd::run::<N>(Sweep { query: *self, columns, tile });
    }
}

impl Query for Nearest {
    #[inline(always)]
    fn block<B: Backend, const N: usize>(
        self,
        block: &Block<B, N>,
        _: &mut Buffers<B, N>,
        tile: &mut Tile,
    ) {
        let (backend, columns) = (block.backend, block.columns);
        let own = backend.gather(|lane| block.index(lane) as f32);
        // Nobody wins a tie against index -1, which keeps the range strict.
        let (mut least, mut winner) = (backend.splat(self.range * self.range), backend.splat(-1.0));
        for view in block.views() {
            let sight = Sight::new(block, view);
            for slots in view.runs(block.slots) {
                for (other, position) in columns.positions_in(columns.places_in(slots)) {
                    if self.kind.is_some_and(|kind| usize::from(kind) != columns.kind(other)) {
                        continue;
                    }
                    let index = backend.splat(columns.index(other) as f32);
                    let Some(offset) = sight.offset_to(position) else { continue };
                    let square = offset.dot(offset);
                    let nearer =
                        square.less_than(least) | (square.equals(least) & index.less_than(winner));
                    let wins = nearer & !index.equals(own);
                    least = B::Lanes::select(wins, square, least);
                    winner = B::Lanes::select(wins, index, winner);
                }
            }
        }
        tile.store(backend, block.places.start, VecN([winner + backend.splat(1.0)]));
    }
}
