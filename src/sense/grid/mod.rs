pub(crate) mod block;
mod build;
pub(crate) mod columns;
pub(crate) mod table;
pub(crate) mod view;

use crate::error::{Error, require};
use crate::math::{Lanes, VecN, Vector};
use crate::threads::{Executor, SingleThread};
use crate::world::wrap::{Space, Wrap};
use columns::{Columns, INDEX_BITS, Parts, index_of};
use table::{Table, deep_axes};

/// Indices up to here are exact as `f32`, which is how lanes hold them. A 16-bit `usize` is too small.
const MOST_AGENTS: u64 = 1 << INDEX_BITS;

/// The radii whose squares, and those of their thousandths, are in range.
pub(crate) const RADII: [f32; 2] = [1e-9, 1e9];

/// Agents sorted into cells, so that finding neighbours takes linear time at bounded density.
///
/// Build one each frame, in storage that you lend: a `static` array or a `Vec`. It needs no world
/// size, misses no neighbour and caps none. Use it for your own neighbor queries. For flocks,
/// bubbles and nearest neighbors, [`batch::Crowd`](crate::batch::Crowd) builds one for you.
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
    table: Table,
    agents: usize,
    has_facings: bool,
    words: &'a mut [u32],
}

impl<'a, const N: usize> Grid<'a, N> {
    /// How many words of storage a grid of `agents` needs: at most 7 an agent in 2D and 9 in 3D,
    /// plus 130.
    #[must_use]
    pub const fn storage_needed(agents: usize) -> usize {
        agents.saturating_mul(2 * N + 2).saturating_add(Table::slots_for(agents) + 2)
    }

    /// Sorts agents into cells that suit queries up to `radius`, in an open world or a wrapped one.
    ///
    /// An agent with a bad position is nobody's neighbour, and crowd calls give it zero.
    ///
    /// # Errors
    /// If `radius` is outside `1e-9..=1e9`, there are over 2²⁴ agents, or `storage` is too short;
    /// then [`Error::storage_needed`] tells how much it takes. Nothing is written.
    pub fn new<V: Vector<N>>(
        positions: &[V],
        radius: f32,
        wrap: Option<Wrap<N>>,
        storage: &'a mut [u32],
    ) -> Result<Self, Error> {
        Self::build(positions, V::into, radius, wrap, storage, SingleThread)
    }

    /// `read` gives the coordinates of a position.
    pub(crate) fn build<'v, V: Copy>(
        positions: &'v [V],
        read: impl Fn(V) -> [f32; N] + Copy + Sync,
        radius: f32,
        wrap: Option<Wrap<N>>,
        storage: &'a mut [u32],
        threads: impl Executor<&'v [V]>,
    ) -> Result<Self, Error> {
        let agents = positions.len();
        require!(radius.within(RADII[0], RADII[1]), "Grid: `radius` must be from 1e-9 to 1e9");
        require!(
            agents as u64 <= MOST_AGENTS,
            "Grid: `positions` must hold at most 16,777,216 agents"
        );
        let needed = Self::storage_needed(agents);
        let words = storage.get_mut(..needed).ok_or(Error::short_storage(
            "Grid: `storage` must be at least `Grid::storage_needed` words long",
            needed,
        ))?;

        let slots = Table::slots_for(agents) as u32;
        let table = Table::new(radius, Space::new(wrap), deep_axes(positions, read, radius), slots);
        build::place(&table, positions, read, Parts::of(words, agents, N), threads);
        Ok(Self { table, agents, has_facings: false, words })
    }

    /// Stores each agent's direction of travel. It is zero for a non-finite velocity.
    pub(crate) fn with_facings<'v, V: Vector<N>>(
        self,
        velocities: &'v [V],
        threads: impl Executor<&'v [V]>,
    ) -> Self {
        build::face(velocities, Parts::of(self.words, self.agents, N), threads);
        Self { has_facings: true, ..self }
    }

    /// Stores each agent's kind. Without this, all agents are of kind 0.
    pub(crate) fn with_kinds<'k>(self, kinds: &'k [u8], threads: impl Executor<&'k [u8]>) -> Self {
        build::tag(kinds, Parts::of(self.words, self.agents, N).tags, threads);
        self
    }

    /// The indices of the agents strictly within the grid's radius of a point, each once, in no set
    /// order. An agent at the point is among them. A bad point has none.
    pub fn neighbors<V: Vector<N>>(&self, point: V) -> impl Iterator<Item = usize> {
        let (columns, limit) = (self.columns(), self.radius() * self.radius());
        self.table.stored(VecN::of(point)).into_iter().flat_map(move |point| {
            let slot = columns.table.slot(point);
            columns.table.views([point; 2]).flat_map(move |view| {
                let near = move |&place: &usize| {
                    let position = columns.position(place);
                    let offset = view.offset(point, position);
                    offset.dot(offset) < limit && view.shows(position)
                };
                let places = view.runs([slot; 2]).flat_map(move |slots| columns.places_in(slots));
                places.filter(near).map(move |place| columns.index(place))
            })
        })
    }

    /// Copies items from the order of the input to the grid's sorted order.
    ///
    /// In that order neighbours lie near each other in memory. A large crowd runs faster if you
    /// put all of its slices through this now and then, and go on with the sorted ones. This grid
    /// still takes slices in the old order, so build a new one from the sorted positions.
    ///
    /// # Errors
    /// Unless both slices are as long as the positions. Nothing is written.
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
        for (slot, &tag) in sorted.iter_mut().zip(self.columns().tags) {
            if let Some(&item) = items.get(index_of(tag)) {
                *slot = item;
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        self.table.radius
    }

    #[inline]
    pub(crate) fn agents(&self) -> usize {
        self.agents
    }

    #[inline]
    pub(crate) fn columns(&self) -> Columns<'_> {
        Columns::of::<N>(&self.table, self.words, self.agents, self.has_facings)
    }

    /// Gives up the grid for four spare words an agent, and the place of each agent by index.
    pub(crate) fn into_scratch(self) -> (&'a mut [[u32; 4]], &'a [u32]) {
        let (agents, mut words) = (self.agents, self.words);
        let spare = words.split_off_mut(..(2 * N + 1) * agents).unwrap_or_default();
        (spare.as_chunks_mut().0, words)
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
