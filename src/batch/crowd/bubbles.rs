//! The neighbor query of `Crowd::bubbles`.

use super::candidates::{Pair, PairBuffer, PairSum};
use super::query::{NeighborQuery, QueryJob};
use super::result_tile::{CrowdOp, ResultTile, VectorLookup};
use crate::batch::per_agent::Values;
use crate::behavior::bubble::BubbleSums;
use crate::behavior::coincident::separation_direction;
use crate::behavior::seek::{seek_velocity_kernel, seek_velocity_with};
use crate::body::health::Health;
use crate::math::{Exact, Lanes, VecN, max, sanitize};
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, compile_here};

/// Returns the largest radius. Negative and NaN radii are treated as zero.
pub(super) fn largest_radius(radii: &[f32]) -> f32 {
    radii.iter().copied().fold(0.0, max)
}

/// Computes each agent's desired velocity out of the bubbles around its neighbors.
#[derive(Clone, Copy)]
pub(super) struct BubbleQuery<'a> {
    /// The square matrix of radii, in row-major order.
    radii: &'a [f32],
    kind_count: usize,
    /// The largest radius.
    reach: f32,
    /// The health of each agent. It is empty if all agents have full health.
    healths: &'a [Health],
    pulls: Option<VectorLookup<'a>>,
    speed: Values<'a>,
}

impl<'a> BubbleQuery<'a> {
    pub(super) fn new<const KINDS: usize>(
        radii: &'a [[f32; KINDS]; KINDS],
        healths: Option<&'a [Health]>,
        pulls: Option<VectorLookup<'a>>,
        speed: Values<'a>,
    ) -> Self {
        let (radii, healths) = (radii.as_flattened(), healths.unwrap_or_default());
        Self { radii, kind_count: KINDS, reach: largest_radius(radii), healths, pulls, speed }
    }

    /// Scales a speed or a radius by the health of the agent at `sorted_index`.
    #[inline(always)]
    fn scale_by_health(&self, columns: &Columns, sorted_index: usize, value: f32) -> f32 {
        self.healths.get(columns.original_index(sorted_index)).unwrap_or(&Health::FULL).scale(value)
    }

    /// Returns the radius of the bubble that the agent at `sorted_index` sees around an agent of
    /// `kind`.
    #[inline(always)]
    fn radius(&self, columns: &Columns, sorted_index: usize, kind: usize) -> f32 {
        let radius = self.radii.get(columns.kind(sorted_index) * self.kind_count + kind);
        radius.map_or(0.0, |&radius| self.scale_by_health(columns, sorted_index, radius))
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
    bubbles: &'a BubbleQuery<'a>,
}

impl<B: Backend, const N: usize> PairSum<B, N> for Accumulator<'_, N, B::Lanes> {
    #[inline(always)]
    fn add(&mut self, block: &Block<B, N>, pair: &Pair<N, B::Lanes>, other: usize) {
        let (columns, kind) = (block.columns, block.columns.kind(other));
        let radius = match self.radii.get(kind) {
            Some(&radius) => radius,
            None => block
                .backend
                .gather(|lane| self.bubbles.radius(columns, block.sorted_index(lane), kind)),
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
        let mut radii = [zero; CACHED_KINDS];
        for (kind, radii) in radii.iter_mut().enumerate().take(self.kind_count) {
            *radii = backend.gather(|lane| self.radius(columns, block.sorted_index(lane), kind));
        }
        let mut accumulator =
            Accumulator { sums: BubbleSums::new(zero), radii: &radii, bubbles: &self };
        buffer.accumulate(block, self.reach, &mut accumulator);

        let mut pulls = [VecN::ZERO; 8];
        if let Some(pull_of) = self.pulls {
            for (lane, pull) in pulls.iter_mut().enumerate().take(block.sorted_range.len()) {
                *pull = pull_of(block.original_index(lane))
                    .map_or(VecN::ZERO, |pull| pull.resized().finite_or_zero());
            }
        }
        let mut sum = accumulator.sums.escape + backend.gather_vectors(|lane| pulls[lane % 8]);
        // Every agent is its own coincident candidate, so its own bubble is subtracted.
        let own_radius =
            |sorted_index| self.radius(columns, sorted_index, columns.kind(sorted_index));
        let depth = accumulator.sums.coincident_depth
            - backend.gather(|lane| own_radius(block.sorted_index(lane)));
        if !B::Lanes::all(!zero.less_than(depth)) {
            let push =
                backend.gather_vectors(|lane| separation_direction(block.original_index(lane)));
            sum = VecN::select(zero.less_than(depth), sum + push * depth, sum);
        }

        let speed = backend.gather(|lane| {
            let speed = self.speed.get(block.original_index(lane)).map_or(0.0, sanitize::speed);
            self.scale_by_health(columns, block.sorted_index(lane), speed)
        });
        let velocity = match seek_velocity_kernel::<Exact, N, _>(sum, speed).if_valid() {
            Some(velocity) => velocity,
            None => backend.gather_vectors(|lane| {
                velocity_along(B::extract_vector(&sum, lane), B::extract(&speed, lane))
            }),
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
