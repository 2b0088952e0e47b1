//! `Crowd::escape` for many predators, in three steps.
//!
//! 1. Each predator looks up the agents that may notice it in a grid of agents, and marks them.
//! 2. The flocking pass gives each unmarked agent its heading.
//! 3. Each marked agent looks up the predators that it sees in a grid of predators.
//!
//! In the last step, half of the storage holds each agent's running sum. The other half has room
//! for one predator per two agents, so more predators are added in several batches.

use core::cell::Cell;

use super::predator_jobs::{Action, MarkAgents, ThreatStep};
use super::result_tile::vector_lookup;
use crate::behavior::escape::{Alert, Escape};
use crate::math::{VecN, Vector, max, min};
use crate::sense::grid::{Grid, RADIUS_RANGE};
use crate::simd;
use crate::threads::{Executor, Threads};
use crate::world::wrap::Wrap;

/// With at most this many predators or agents, it is faster to test all pairs. The rounding of
/// results depends on this value.
pub(super) const MAX_FOR_ALL_PAIRS: usize = 64;

/// The most spare slots per predator. In a sparse table, few cells share a slot.
const SPARE_SLOTS: usize = 64;

/// Returns a search radius that is slightly above `reach`, so that rounding cannot hide a predator.
fn search_radius(reach: f32) -> f32 {
    max(RADIUS_RANGE[0], reach * 1.001)
}

/// The inputs of `Crowd::escape` that do not concern flocking.
pub(super) struct PredatorSearch<'a, V, const N: usize> {
    pub(super) escape: &'a Escape,
    pub(super) positions: &'a [V],
    pub(super) headings: &'a [V],
    pub(super) predators: &'a [V],
    pub(super) wrap: Option<Wrap<N>>,
    pub(super) threads: Threads<'a>,
}

impl<V: Vector<N> + Send + Sync, const N: usize> PredatorSearch<'_, V, N> {
    /// Returns the distance within which a predator marks agents. It is `None` if all agents should
    /// be marked, because the first step would cost as much as it saves in the last.
    pub(super) fn mark_radius(&self) -> Option<f32> {
        let (outer, range) = (self.escape.switch().outer(), self.escape.vision().range());
        let pays = outer < range || self.predators.len() < self.positions.len() / 8;
        pays.then(|| search_radius(min(outer, range)))
    }

    /// Marks the agents that have a predator within `radius`, by making them wary. The grid's
    /// radius must be no smaller, unless it is the largest that a grid can have.
    pub(super) fn mark(&self, agents: &Grid<N>, radius: f32, alerts: &mut [Alert]) {
        let (agents, predators) = (&agents.columns(), &vector_lookup(self.predators));
        simd::run::<N>(MarkAgents { agents, predators, radius, alerts });
    }

    /// Replaces the desired velocity of each marked agent in `out` with its heading, and its mark
    /// with its alert. `storage` must be long enough for a grid of the agents.
    #[inline(never)]
    pub(super) fn flee(&self, storage: &mut [u32], out: &mut [V], alerts: &mut [Alert]) {
        let Self { escape, positions, headings, predators, wrap, threads } = *self;
        let agents = positions.len();
        // The results must not depend on how much storage is left over.
        let mut storage = storage.get_mut(..Grid::<N>::storage_needed(agents)).unwrap_or_default();
        let mut column = |length, value: f32| {
            let column = storage.split_off_mut(..length).unwrap_or_default();
            column.fill(value.to_bits());
            column
        };
        let [x, y, z] = [agents, agents, (N - 2) * agents].map(|length| column(length, 0.0));
        let nearest = column(agents, f32::INFINITY);

        let mut run = |action: Action, out: &mut [V]| {
            let outputs = (([&mut *x, &mut *y, &mut *z], &mut *nearest), (out, &mut *alerts));
            threads.for_each_part(action, agents, outputs, |action, range, outputs| {
                let ((away, nearest), (out, alerts)) = outputs;
                let out = Cell::from_mut(out).as_slice_of_cells();
                let part = |vectors| <[V]>::get(vectors, range.clone()).unwrap_or_default();
                simd::run::<N>(ThreatStep {
                    action,
                    escape,
                    positions: &vector_lookup(part(positions)),
                    headings: &vector_lookup(part(headings)),
                    flocking: &|row| Some(VecN::of(out.get(row)?.get()).resized()),
                    write: &|row, heading| {
                        out.get(row).inspect(|cell| cell.set(heading.resized::<N>().out()));
                    },
                    away,
                    nearest,
                    alerts,
                });
            });
        };

        let radius = search_radius(escape.vision().range());
        for batch in predators.chunks((agents / 2).max(1)) {
            let spare = batch.len().saturating_mul(SPARE_SLOTS);
            let length = Grid::<N>::storage_needed(batch.len()).saturating_add(spare);
            let (length, grid_radius) = (length.min(storage.len()), min(radius, RADIUS_RANGE[1]));
            let storage = storage.get_mut(..length).unwrap_or_default();
            let grid = Grid::fill(batch, V::into, grid_radius, wrap, storage, threads);
            run(Action::Add { predators: &grid.columns(), radius }, &mut []);
        }
        run(Action::Finish, out);
    }
}
