//! A uniform grid for neighbor searches, stored as a spatial hash.
//!
//! Space is divided into *cells* that are slightly wider than the search radius, so an agent's
//! neighbors are in its own cell or an adjacent one. Each cell maps to a *slot*, which is a bucket
//! of a fixed-size hash table (`spatial_hash.rs`). A counting sort orders the agents by slot
//! (`build.rs`), so the agents of consecutive slots are contiguous in memory (`columns.rs`).
//!
//! An agent's *sorted index* is its index in that order, and its *original index* is its index in
//! the caller's slices. A search visits the slots around an agent, in each periodic image of a
//! wrapped world (`periodic_image.rs`). The agents in those slots are the *candidates*, and a
//! distance test selects the neighbors among them.

pub(crate) mod block;
mod build;
pub(crate) mod columns;
pub(crate) mod kinds;
pub(crate) mod periodic_image;
pub(crate) mod spatial_hash;

use crate::error::{Error, require};
use crate::math::{Lanes, VecN, Vector};
use crate::threads::{Executor, SingleThread};
use crate::world::wrap::{Space, Wrap};
use columns::{Columns, ColumnsMut, INDEX_BITS, index_of};
use spatial_hash::{SpatialHash, thick_axes};

/// The largest number of agents. SIMD code holds indices as `f32`, which is exact up to this value.
/// The type is `u64` because a 16-bit `usize` is too small.
pub(crate) const MAX_AGENTS: u64 = 1 << INDEX_BITS;

/// The smallest and the largest search radius. In this range, both a radius and a thousandth of it
/// can be squared without overflow or underflow.
pub(crate) const RADIUS_RANGE: [f32; 2] = [1e-9, 1e9];

/// A spatial index that sorts agents into cells. Finding the neighbors of all agents takes linear
/// time if the density is bounded.
///
/// Build a grid in each frame, in storage that you provide, such as a `static` array or a `Vec`.
/// The grid needs no world size, never misses a neighbor, and does not limit the number of
/// neighbors. Use it for your own neighbor queries. For flocks, bubbles and nearest neighbors,
/// [`batch::Crowd`](crate::batch::Crowd) builds one for you.
///
/// # Examples
/// ```
/// use steermath::Grid;
///
/// let positions = [[0.0, 0.0], [9.0, 9.0], [1.0, 1.0]];
/// let mut storage = [0; Grid::<2>::storage_needed(3)];
/// let grid = Grid::new(&positions, 2.0, None, &mut storage)?;
/// assert!(grid.neighbors([2.0, 2.0]).eq([2]));
/// # Ok::<(), steermath::Error>(())
/// ```
#[doc(alias = "spatial_hash", alias = "broad_phase")]
#[derive(Debug)]
pub struct Grid<'a, const N: usize> {
    hash: SpatialHash,
    agents: usize,
    has_facings: bool,
    storage: &'a mut [u32],
}

impl<'a, const N: usize> Grid<'a, N> {
    /// Returns the number of `u32` elements of storage that a grid of `agents` agents needs.
    ///
    /// This is at most 7 per agent in 2D and 9 per agent in 3D, plus 130.
    #[must_use]
    pub const fn storage_needed(agents: usize) -> usize {
        agents.saturating_mul(2 * N + 2).saturating_add(SpatialHash::slot_count_for(agents) + 2)
    }

    /// Builds a grid for finding neighbors within `radius`. The world is unbounded unless `wrap` is
    /// given.
    ///
    /// An agent with a non-finite position is never reported as a neighbor.
    ///
    /// # Errors
    /// Returns an error and writes nothing if `radius` is outside `1e-9..=1e9`, there are more than
    /// 2²⁴ agents, or `storage` is too short. In the last case, [`Error::storage_needed`] gives the
    /// required length.
    pub fn new<V: Vector<N>>(
        positions: &[V],
        radius: f32,
        wrap: Option<Wrap<N>>,
        storage: &'a mut [u32],
    ) -> Result<Self, Error> {
        Self::build(positions, V::into, radius, wrap, storage, SingleThread)
    }

    /// Works like [`Self::new`], but runs on `threads` and accepts any position type. `to_array`
    /// returns the coordinates of a position.
    pub(crate) fn build<'v, V: Copy>(
        positions: &'v [V],
        to_array: impl Fn(V) -> [f32; N] + Copy + Sync,
        radius: f32,
        wrap: Option<Wrap<N>>,
        storage: &'a mut [u32],
        threads: impl Executor<&'v [V]>,
    ) -> Result<Self, Error> {
        let agents = positions.len();
        require!(
            radius.within(RADIUS_RANGE[0], RADIUS_RANGE[1]),
            "Grid: `radius` must be from 1e-9 to 1e9"
        );
        require!(
            agents as u64 <= MAX_AGENTS,
            "Grid: `positions` must hold at most 16,777,216 agents"
        );
        let needed = Self::storage_needed(agents);
        let storage = storage.get_mut(..needed).ok_or(Error::storage_too_short(
            "Grid: `storage` must be at least `Grid::storage_needed` elements long",
            needed,
        ))?;
        Ok(Self::fill(positions, to_array, radius, wrap, storage, threads))
    }

    /// Works like [`Self::build`] for arguments that are known to be valid. Storage beyond
    /// [`Self::storage_needed`] goes to a larger table, in which fewer cells share a slot.
    pub(crate) fn fill<'v, V: Copy>(
        positions: &'v [V],
        to_array: impl Fn(V) -> [f32; N] + Copy + Sync,
        radius: f32,
        wrap: Option<Wrap<N>>,
        storage: &'a mut [u32],
        threads: impl Executor<&'v [V]>,
    ) -> Self {
        let agents = positions.len();
        let fixed_length = agents * (2 * N + 2) + 2;
        let room = (storage.len().saturating_sub(fixed_length) as u64).min(MAX_AGENTS);
        let slot_count = SpatialHash::slot_count_for(room as usize);
        let storage = storage.get_mut(..fixed_length + slot_count).unwrap_or_default();

        let thick = thick_axes(positions, to_array, radius);
        let hash = SpatialHash::new(radius, Space::new(wrap), thick, slot_count as u32);
        let columns = ColumnsMut::new(storage, agents, N);
        build::sort_agents(&hash, positions, to_array, columns, threads);
        Self { hash, agents, has_facings: false, storage }
    }

    /// Stores each agent's *facing*, which is its unit direction of travel. The facing is zero for
    /// a zero or non-finite velocity.
    pub(crate) fn with_facings<'v, V: Vector<N>>(
        self,
        velocities: &'v [V],
        threads: impl Executor<&'v [V]>,
    ) -> Self {
        build::store_facings(velocities, ColumnsMut::new(self.storage, self.agents, N), threads);
        Self { has_facings: true, ..self }
    }

    /// Stores each agent's kind. Without this, all agents are of kind 0.
    pub(crate) fn with_kinds<'k>(self, kinds: &'k [u8], threads: impl Executor<&'k [u8]>) -> Self {
        build::store_kinds(kinds, ColumnsMut::new(self.storage, self.agents, N).tags, threads);
        self
    }

    /// Sorts the agents of each slot by kind. `positions` must be those of the grid, and it must
    /// not have facings yet.
    pub(crate) fn grouped_by_kind<'v, V: Vector<N>>(
        self,
        positions: &'v [V],
        threads: impl Executor<&'v [V]>,
    ) -> Self {
        let (columns, space) = (ColumnsMut::new(self.storage, self.agents, N), self.hash.space);
        kinds::sort_slots(columns.tags, columns.starts, columns.sorted_indices);
        let sorted = (columns.positions, columns.tags);
        build::store_sorted(positions, V::into, sorted, threads, |mut columns| {
            space.fold_columns(&mut columns);
        });
        self
    }

    /// Stores one vector per agent, unchanged, in place of the facings.
    pub(crate) fn with_vectors<'v, V: Vector<N>>(
        self,
        vectors: &'v [V],
        threads: impl Executor<&'v [V]>,
    ) -> Self {
        let ColumnsMut { facings, tags, .. } = ColumnsMut::new(self.storage, self.agents, N);
        build::store_sorted(vectors, V::into, (facings, tags), threads, |_| {});
        Self { has_facings: true, ..self }
    }

    /// Returns the indices of the agents that are strictly within the grid's radius of `point`.
    ///
    /// Each index appears once, and the order is unspecified. An agent exactly at `point` is
    /// included. A non-finite point has no neighbors.
    pub fn neighbors<V: Vector<N>>(&self, point: V) -> impl Iterator<Item = usize> {
        let (columns, radius_squared) = (self.columns(), self.radius() * self.radius());
        self.hash.fold(VecN::of(point)).into_iter().flat_map(move |point| {
            let slot = columns.hash.slot(point);
            columns.hash.images([point; 2]).flat_map(move |image| {
                let is_neighbor = move |&sorted_index: &usize| {
                    let position = columns.position(sorted_index);
                    let offset = image.offset(point, position);
                    offset.dot(offset) < radius_squared && image.contains(position)
                };
                let candidates = image
                    .slot_ranges([slot; 2])
                    .flat_map(move |slots| columns.sorted_range_of(slots));
                candidates
                    .filter(is_neighbor)
                    .map(move |sorted_index| columns.original_index(sorted_index))
            })
        })
    }

    /// Copies `items`, which are in the order of the positions, to `sorted` in the grid's order.
    ///
    /// In the grid's order, neighbors are close together in memory. A large crowd runs faster if
    /// you occasionally sort all of its slices this way and continue with the sorted copies. This
    /// grid still refers to the old order, so build a new one from the sorted positions.
    ///
    /// # Errors
    /// Returns an error and writes nothing unless both slices are as long as the positions.
    ///
    /// # Examples
    /// ```
    /// let (positions, names) = ([[5.0, 0.0], [0.0, 0.0], [5.5, 0.0]], ['a', 'b', 'c']);
    /// let mut storage = [0; steermath::Grid::<2>::storage_needed(3)];
    /// let grid = steermath::Grid::new(&positions, 2.0, None, &mut storage)?;
    ///
    /// let mut sorted = [' '; 3];
    /// grid.sort(&names, &mut sorted)?;
    /// // The neighbors 'a' and 'c' are now next to each other.
    /// assert!(sorted == ['b', 'a', 'c'] || sorted == ['a', 'c', 'b']);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "permute", alias = "reorder")]
    pub fn sort<T: Copy>(&self, items: &[T], sorted: &mut [T]) -> Result<(), Error> {
        require!(items.len() == self.agents(), "Grid: `items` must be as long as `positions`");
        require!(sorted.len() == self.agents(), "Grid: `sorted` must be as long as `positions`");
        for (output, &tag) in sorted.iter_mut().zip(self.columns().tags) {
            if let Some(&item) = items.get(index_of(tag)) {
                *output = item;
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        self.hash.radius
    }

    #[inline]
    pub(crate) fn agents(&self) -> usize {
        self.agents
    }

    #[inline]
    pub(crate) fn columns(&self) -> Columns<'_> {
        Columns::new::<N>(&self.hash, self.storage, self.agents, self.has_facings)
    }

    /// Consumes the grid and returns its storage as two slices. The first is scratch space with at
    /// least four elements per agent. The second maps each original index to its sorted index.
    pub(crate) fn into_scratch(self) -> (&'a mut [[u32; 4]], &'a [u32]) {
        let (agents, mut storage) = (self.agents, self.storage);
        let scratch = storage.split_off_mut(..(2 * N + 1) * agents).unwrap_or_default();
        (scratch.as_chunks_mut().0, storage)
    }
}

#[cfg(feature = "defmt")]
impl<const N: usize> defmt::Format for Grid<'_, N> {
    fn format(&self, formatter: defmt::Formatter) {
        defmt::write!(formatter, "Grid {{ agents: {}, radius: {} }}", self.agents(), self.radius());
    }
}

#[cfg(test)]
mod tests;
