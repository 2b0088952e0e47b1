use super::candidates::{Buffers, Sight};
use super::output::Encoding;
use super::sweep::{Query, Sweep};
use super::tile::{Results, Tile};
use crate::math::{Lanes, VecN};
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, compile_here};

/// Its answer is one more than the index, so that zero is none.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub(super) kind: Option<u8>,
    pub(super) range: f32,
}

/// Stores an optional agent index in the first component of a result, as the index plus one.
pub(super) struct AsIndex;

impl<const N: usize> Encoding<Option<usize>, N> for AsIndex {
    #[inline(always)]
    fn encode(index: Option<usize>) -> VecN<N> {
        VecN([index.map_or(0.0, |index| index as f32 + 1.0)]).resized()
    }

    #[inline(always)]
    fn decode(vector: VecN<N>) -> Option<usize> {
        (vector.0[0] as usize).checked_sub(1)
    }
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
