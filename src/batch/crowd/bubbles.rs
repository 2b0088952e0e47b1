use super::candidates::{Buffers, Pair, PairSum};
use super::sweep::{Query, Sweep};
use super::tile::{Lookup, Results, Tile};
use crate::batch::per_agent::Values;
use crate::behavior::bubble::BubbleSums;
use crate::behavior::coincident::separation_direction;
use crate::behavior::seek::{seek_velocity_kernel, seek_velocity_with};
use crate::body::health::Health;
use crate::math::{Exact, Lanes, VecN, max, sanitize};
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, compile_here};

/// Negative and NaN radii count as zero.
pub(super) fn widest(radii: &[f32]) -> f32 {
    radii.iter().copied().fold(0.0, max)
}

#[derive(Clone, Copy)]
pub(super) struct Bubbles<'a> {
    /// Row after row.
    radii: &'a [f32],
    kinds: usize,
    reach: f32,
    healths: &'a [Health],
    pulls: Option<Lookup<'a>>,
    speed: Values<'a>,
}

impl<'a> Bubbles<'a> {
    pub(super) fn new<const KINDS: usize>(
        radii: &'a [[f32; KINDS]; KINDS],
        healths: Option<&'a [Health]>,
        pulls: Option<Lookup<'a>>,
        speed: Values<'a>,
    ) -> Self {
        let (radii, healths) = (radii.as_flattened(), healths.unwrap_or_default());
        Self { radii, kinds: KINDS, reach: widest(radii), healths, pulls, speed }
    }

    #[inline(always)]
    fn scaled(&self, columns: &Columns, place: usize, intrinsic: f32) -> f32 {
        self.healths.get(columns.index(place)).unwrap_or(&Health::FULL).scale(intrinsic)
    }

    /// The bubble that the agent at a place sees around a kind.
    #[inline(always)]
    fn radius(&self, columns: &Columns, place: usize, kind: usize) -> f32 {
        let radius = self.radii.get(columns.kind(place) * self.kinds + kind);
        radius.map_or(0.0, |&radius| self.scaled(columns, place, radius))
    }
}

compile_here!(Sweep<'_, Bubbles<'_>>);

impl Results for Bubbles<'_> {
    fn fill<const N: usize>(&self, columns: &Columns, tile: &mut Tile) {
        simd::run::<N>(Sweep { query: *self, columns, tile });
    }
}

/// For this many kinds, a block looks its radii up once. For the others it does so at each pair.
const KEPT_KINDS: usize = 16;

#[derive(Clone, Copy)]
struct Sums<'a, const N: usize, L> {
    sums: BubbleSums<N, L>,
    radii: &'a [L],
    bubbles: &'a Bubbles<'a>,
}

impl<B: Backend, const N: usize> PairSum<B, N> for Sums<'_, N, B::Lanes> {
    #[inline(always)]
    fn add(&mut self, block: &Block<B, N>, pair: &Pair<N, B::Lanes>, other: usize) {
        let (columns, kind) = (block.columns, block.columns.kind(other));
        let radius = match self.radii.get(kind) {
            Some(&radius) => radius,
            None => {
                block.backend.gather(|lane| self.bubbles.radius(columns, block.place(lane), kind))
            }
        };
        self.sums.add(pair.offset, pair.distance, radius);
    }
}

impl Query for Bubbles<'_> {
    #[inline(always)]
    fn block<B: Backend, const N: usize>(
        self,
        block: &Block<B, N>,
        buffers: &mut Buffers<B, N>,
        tile: &mut Tile,
    ) {
        let (backend, columns, zero) = (block.backend, block.columns, block.backend.splat(0.0));
        let mut radii = [zero; KEPT_KINDS];
        for (kind, radii) in radii.iter_mut().enumerate().take(self.kinds) {
            *radii = backend.gather(|lane| self.radius(columns, block.place(lane), kind));
        }
        let mut fed = Sums { sums: BubbleSums::new(zero), radii: &radii, bubbles: &self };
        buffers.feed(block, self.reach, &mut fed);

        let mut pulls = [VecN::ZERO; 8];
        if let Some(lookup) = self.pulls {
            for (lane, pull) in pulls.iter_mut().enumerate().take(block.places.len()) {
                *pull = lookup(block.index(lane))
                    .map_or(VecN::ZERO, |pull| pull.resized().finite_or_zero());
            }
        }
        let mut sum = fed.sums.escape + backend.gather_vectors(|lane| pulls[lane % 8]);
        // An agent meets itself among those stacked on it.
        let own = |place| self.radius(columns, place, columns.kind(place));
        let depth = fed.sums.coincident_depth - backend.gather(|lane| own(block.place(lane)));
        if !B::Lanes::all(!zero.less_than(depth)) {
            let push = backend.gather_vectors(|lane| separation_direction(block.index(lane)));
            sum = VecN::select(zero.less_than(depth), sum + push * depth, sum);
        }

        let speed = backend.gather(|lane| {
            let speed = self.speed.get(block.index(lane)).map_or(0.0, sanitize::speed);
            self.scaled(columns, block.place(lane), speed)
        });
        let velocity = match seek_velocity_kernel::<Exact, N, _>(sum, speed).if_valid() {
            Some(velocity) => velocity,
            None => backend.gather_vectors(|lane| {
                toward(B::extract_vector(&sum, lane), B::extract(&speed, lane))
            }),
        };
        tile.store(backend, block.places.start, velocity);
    }
}

#[cold]
#[inline(never)]
fn toward<const N: usize>(sum: VecN<N>, speed: f32) -> VecN<N> {
    seek_velocity_with::<Exact, N>(VecN::ZERO, sum, speed)
}
