use super::candidates::{Buffers, Pair, PairSum};
use super::sweep::{Query, Sweep};
use super::tile::{Results, Tile};
use crate::batch::per_agent::Values;
use crate::behavior::coincident::separation_direction;
use crate::behavior::flock::Flock;
use crate::behavior::flock_pairs::FlockSums;
use crate::math::{Lanes, sanitize};
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, compile_here};

#[derive(Clone, Copy)]
pub(super) struct Flocking<'a> {
    pub(super) flock: &'a Flock,
    pub(super) speed: Values<'a>,
}

compile_here!(Sweep<'_, Flocking<'_>>);

impl Results for Flocking<'_> {
    fn fill<const N: usize>(&self, columns: &Columns, tile: &mut Tile) {
        simd::run::<N>(Sweep { query: *self, columns, tile });
    }
}

impl Query for Flocking<'_> {
    #[inline(always)]
    fn block<B: Backend, const N: usize>(
        self,
        block: &Block<B, N>,
        buffers: &mut Buffers<B, N>,
        tile: &mut Tile,
    ) {
        let backend = block.backend;
        let mut sums = FlockSums::new(self.flock, block.facing());
        buffers.feed(block, self.flock.reach(), &mut sums);
        if !B::Lanes::all(!sums.has_coincident_neighbor()) {
            sums.separate_coincident(
                backend.gather_vectors(|lane| separation_direction(block.index(lane))),
            );
        }
        let speed = match self.speed {
            Values::Same(speed) => backend.splat(sanitize::speed(speed)),
            each => backend.gather(|lane| each.get(block.index(lane)).map_or(0.0, sanitize::speed)),
        };
        tile.store(backend, block.places.start, sums.desired(self.flock) * speed);
    }
}

impl<B: Backend, const N: usize> PairSum<B, N> for FlockSums<N, B::Lanes> {
    #[inline(always)]
    fn add(&mut self, block: &Block<B, N>, pair: &Pair<N, B::Lanes>, other: usize) {
        let facing = block.backend.splat_row(block.columns.facings, other);
        self.add(pair.offset, pair.distance, facing);
    }
}
