//! The neighbor query of `Crowd::bubbles`.

use core::ops::Range;

use super::bubble_pass::BubblePass;
use super::candidates::{Pair, PairBuffer, PairSum};
use super::query::{NeighborQuery, QueryJob};
use super::result_tile::{CrowdOp, ResultTile, VectorLookup};
use crate::batch::per_agent::Values;
use crate::behavior::bubble::BubbleSums;
use crate::behavior::coincident::separation_direction;
use crate::behavior::seek::{seek_velocity_kernel, seek_velocity_with};
use crate::body::health::Health;
use crate::math::{Exact, Lanes, VecN, sanitize};
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::sense::grid::kinds::KindSet;
use crate::simd::{self, Backend, compile_here};

/// Adds the bubbles of one pass to each agent's sum from the earlier passes, which the grid holds
/// in place of the facings. The last pass turns the sum into a desired velocity.
#[derive(Clone, Copy)]
pub(super) struct BubbleQuery<'a> {
    /// The square matrix of radii, in row-major order.
    radii: &'a [f32],
    kind_count: usize,
    pass: BubblePass,
    /// The health of each agent. It is empty if all agents have full health.
    healths: &'a [Health],
    pulls: Option<VectorLookup<'a>>,
    speed: Values<'a>,
}

impl<'a> BubbleQuery<'a> {
    pub(super) fn new<const KINDS: usize>(
        radii: &'a [[f32; KINDS]; KINDS],
        pass: BubblePass,
        healths: Option<&'a [Health]>,
        pulls: Option<VectorLookup<'a>>,
        speed: Values<'a>,
    ) -> Self {
        let (radii, healths) = (radii.as_flattened(), healths.unwrap_or_default());
        Self { radii, kind_count: KINDS, pass, healths, pulls, speed }
    }

    #[inline(always)]
    fn health(&self, columns: &Columns, sorted_index: usize) -> Health {
        self.healths.get(columns.original_index(sorted_index)).copied().unwrap_or(Health::FULL)
    }

    /// Returns the radius that each agent of a block sees around the kind `kind_for(lane)`, scaled
    /// by its health level. It is zero if the radius belongs to another pass.
    #[inline(always)]
    fn radii<B: Backend, const N: usize>(
        &self,
        block: &Block<B, N>,
        levels: B::Lanes,
        kind_for: impl Fn(usize) -> usize,
    ) -> B::Lanes {
        let radii = block.backend.gather(|lane| {
            let row = block.columns.kind(block.sorted_index(lane));
            self.radii.get(row * self.kind_count + kind_for(lane)).copied().unwrap_or(0.0)
        });
        (radii * levels).masked(self.pass.includes(radii))
    }

    /// Returns the kinds around which any agent in `sorted_range` sees a bubble in this pass.
    #[inline(never)]
    fn kinds_seen(&self, columns: &Columns, sorted_range: Range<usize>) -> KindSet {
        let (mut seen, mut previous) = (KindSet::default(), None);
        for own_kind in sorted_range.map(|sorted_index| columns.kind(sorted_index)) {
            if previous.replace(own_kind) != Some(own_kind) {
                let row = self.radii.iter().skip(own_kind * self.kind_count).take(self.kind_count);
                let radii = row.zip(0..=u8::MAX).filter(|&(&radius, _)| self.pass.includes(radius));
                radii.for_each(|(_, kind)| seen.insert(kind));
            }
        }
        seen
    }
}

compile_here!(QueryJob<'_, BubbleQuery<'_>>);

impl CrowdOp for BubbleQuery<'_> {
    fn fill_tile<const N: usize>(&self, columns: &Columns, tile: &mut ResultTile) {
        simd::run::<N>(QueryJob { query: *self, columns, tile });
    }
}

/// The number of kinds whose radii are looked up once per block. The radii of higher kinds are
/// looked up for every pair.
const CACHED_KINDS: usize = 16;

/// The running sums of a block, with what is needed to find the radius for each pair.
#[derive(Clone, Copy)]
struct Accumulator<'a, const N: usize, L> {
    sums: BubbleSums<N, L>,
    /// The radius that each lane sees around each of the first [`CACHED_KINDS`] kinds.
    radii: &'a [L],
    health_levels: &'a L,
    bubbles: &'a BubbleQuery<'a>,
}

impl<B: Backend, const N: usize> PairSum<B, N> for Accumulator<'_, N, B::Lanes> {
    #[inline(always)]
    fn add(&mut self, block: &Block<B, N>, pair: &Pair<N, B::Lanes>, other: usize) {
        let kind = block.columns.kind(other);
        let radius = match self.radii.get(kind) {
            Some(&radius) => radius,
            None => self.bubbles.radii(block, *self.health_levels, |_| kind),
        };
        self.sums.add(pair.offset, pair.distance, radius);
    }
}

impl NeighborQuery for BubbleQuery<'_> {
    #[inline(always)]
    fn compute_block<B: Backend, const N: usize>(
        self,
        block: &Block<B, N>,
        buffer: &mut PairBuffer<B, N>,
        tile: &mut ResultTile,
    ) {
        let (backend, columns, zero) = (block.backend, block.columns, block.backend.splat(0.0));
        let levels = backend.gather(|lane| self.health(columns, block.sorted_index(lane)).level());
        let mut radii = [zero; CACHED_KINDS];
        for (kind, radii) in radii.iter_mut().enumerate().take(self.kind_count) {
            *radii = self.radii(block, levels, |_| kind);
        }
        let mut accumulator = Accumulator {
            sums: BubbleSums::new(zero),
            radii: &radii,
            health_levels: &levels,
            bubbles: &self,
        };
        let kinds =
            self.pass.skips_kinds.then(|| self.kinds_seen(columns, block.sorted_range.clone()));
        if !kinds.as_ref().is_some_and(KindSet::is_empty) {
            buffer.accumulate(block, self.pass.reach, kinds.as_ref(), &mut accumulator);
        }

        let mut pulls = [VecN::ZERO; 8];
        if let Some(pull_of) = self.pulls.filter(|_| self.pass.is_last()) {
            for (lane, pull) in pulls.iter_mut().enumerate().take(block.sorted_range.len()) {
                *pull = pull_of(block.original_index(lane))
                    .map_or(VecN::ZERO, |pull| pull.resized().finite_or_zero());
            }
        }
        let escape = block.facing() + accumulator.sums.escape;
        let mut sum = escape + backend.gather_vectors(|lane| pulls[lane % 8]);
        // Every agent is its own coincident candidate, so its own bubble is subtracted.
        let own_radius = self.radii(block, levels, |lane| columns.kind(block.sorted_index(lane)));
        let depth = accumulator.sums.coincident_depth - own_radius;
        if !B::Lanes::all(!zero.less_than(depth)) {
            let push =
                backend.gather_vectors(|lane| separation_direction(block.original_index(lane)));
            sum = VecN::select(zero.less_than(depth), sum + push * depth, sum);
        }
        if !self.pass.is_last() {
            return tile.store(backend, block.sorted_range.start, sum);
        }

        let speed = backend.gather(|lane| {
            let speed = self.speed.get(block.original_index(lane)).map_or(0.0, sanitize::speed);
            self.health(columns, block.sorted_index(lane)).scale(speed)
        });
        let velocity = match seek_velocity_kernel::<Exact, N, _>(sum, speed).if_valid() {
            Some(velocity) => velocity,
            None => backend.gather_vectors(|lane| velocity_along(sum.lane(lane), speed.lane(lane))),
        };
        tile.store(backend, block.sorted_range.start, velocity);
    }
}

/// Returns a velocity of length `speed` along `sum`, for a block in which the kernel is not valid.
#[cold]
#[inline(never)]
fn velocity_along<const N: usize>(sum: VecN<N>, speed: f32) -> VecN<N> {
    seek_velocity_with::<Exact, N>(VecN::ZERO, sum, speed)
}
