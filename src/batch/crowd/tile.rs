//! Crowd results pass through a tile of plain words, so that what computes them is not generic.

use core::ops::Range;

use crate::behavior::escape::Alert;
use crate::math::{Lanes, VecN, Vector};
use crate::sense::grid::columns::Columns;
use crate::simd::{Backend, Mask, SMALL_STACK};

const AGENTS: usize = if SMALL_STACK { 8 } else { 512 };
/// A block is stored whole, even at the last agent.
const WORDS: usize = AGENTS + 7;

/// The caller's vector at an index, for code that is not generic.
pub(super) type Lookup<'a> = &'a dyn Fn(usize) -> Option<VecN<3>>;

pub(super) fn lookup<V: Vector<N>, const N: usize>(
    vectors: &[V],
) -> impl Fn(usize) -> Option<VecN<3>> {
    |index| Some(VecN::of(*vectors.get(index)?).resized())
}

/// What a crowd call works out.
pub(super) trait Results {
    fn fill<const N: usize>(&self, columns: &Columns, tile: &mut Tile);

    /// Calls `put` for each of `places`, in order. An agent with a bad position gets zero.
    #[inline(always)]
    fn each<const N: usize>(
        &self,
        columns: &Columns,
        places: Range<usize>,
        mut put: impl FnMut(usize, Answer<N>),
    ) {
        let end = columns.placed().min(places.end).max(places.start);
        let mut tile = Tile { places: 0..0, vectors: [[0; WORDS]; 3], marks: [0; WORDS] };
        for start in (places.start..end).step_by(AGENTS) {
            tile.places = start..end.min(start + AGENTS);
            self.fill::<N>(columns, &mut tile);
            tile.places.clone().for_each(|place| put(place, tile.answer(place)));
        }
        (end..places.end).for_each(|place| put(place, Answer([0; 4])));
    }
}

/// The answers for some agents with good positions, in columns.
pub(super) struct Tile {
    pub(super) places: Range<usize>,
    vectors: [[u32; WORDS]; 3],
    /// Zero, a mark, or an alert.
    pub(super) marks: [u32; WORDS],
}

impl Tile {
    /// The lanes after the block's agents are overwritten too.
    #[inline(always)]
    pub(super) fn store<B: Backend, const N: usize>(
        &mut self,
        backend: B,
        place: usize,
        vector: VecN<N, B::Lanes>,
    ) {
        for (lanes, column) in vector.0.into_iter().zip(&mut self.vectors) {
            backend.store_column(lanes, column, place - self.places.start);
        }
    }

    /// The vectors of a block, and which are marked.
    #[inline(always)]
    pub(super) fn load<B: Backend, const N: usize>(
        &self,
        backend: B,
        place: usize,
    ) -> (VecN<N, B::Lanes>, Mask<B>) {
        let (row, zero) = (place - self.places.start, backend.splat(0.0));
        let vector = backend.load_columns(self.columns(), row).unwrap_or(VecN([zero; N]));
        (vector, backend.load_column(&self.marks, row).unwrap_or(zero).has_sign_bit())
    }

    #[inline(always)]
    pub(super) fn mark<B: Backend>(&mut self, backend: B, place: usize, lanes: Mask<B>) {
        let row = place - self.places.start;
        if let Some(marks) = backend.load_column(&self.marks, row) {
            backend.store_column(
                marks.or_bits(backend.splat(-0.0).masked(lanes)),
                &mut self.marks,
                row,
            );
        }
    }

    pub(super) fn set<const N: usize>(&mut self, place: usize, vector: VecN<N>, alert: Alert) {
        let row = (place - self.places.start) % AGENTS;
        for (component, column) in vector.0.into_iter().zip(&mut self.vectors) {
            column[row] = component.to_bits();
        }
        self.marks[row] = alert as u32;
    }

    #[inline(always)]
    pub(super) fn answer<const N: usize>(&self, place: usize) -> Answer<N> {
        let ([x, y, z], row) = (&self.vectors, (place - self.places.start) % AGENTS);
        Answer([x[row], y[row], z[row], self.marks[row]])
    }

    #[inline(always)]
    fn columns(&self) -> [&[u32]; 3] {
        let [x, y, z] = &self.vectors;
        [x, y, z]
    }
}

/// The bits of a vector, then of an alert.
#[derive(Clone, Copy)]
pub(super) struct Answer<const N: usize>(pub(super) [u32; 4]);

impl<const N: usize> Answer<N> {
    #[inline(always)]
    pub(super) fn new(vector: VecN<N>, alert: Alert) -> Self {
        let VecN([x, y, z]) = vector.resized();
        Self([x.to_bits(), y.to_bits(), z.to_bits(), alert as u32])
    }

    #[inline(always)]
    pub(super) fn floats(self) -> VecN<N> {
        let [x, y, z, _] = self.0;
        VecN([f32::from_bits(x), f32::from_bits(y), f32::from_bits(z)]).resized()
    }

    #[inline(always)]
    pub(super) fn is_marked(self) -> bool {
        self.0[3] != 0
    }

    #[inline(always)]
    pub(super) fn alert(self) -> Alert {
        match self.0[3] {
            0 => Alert::Unaware,
            1 => Alert::Wary,
            _ => Alert::Threatened,
        }
    }
}
