mod entry;
pub(crate) mod table;

use core::ops::Range;

use crate::error::{Error, require};
use crate::math::{Lanes, VecN, Vector, sanitize};
use crate::world::wrap::Wrap;
pub(crate) use entry::Entry;
use table::{Around, Table};

/// Indices up to here are exact as `f32`, which is how lanes hold them. A 16-bit `usize` is too small.
const MOST_AGENTS: u64 = 1 << 24;

/// Agents sorted into cells, so that finding neighbours takes linear time at bounded density.
///
/// Build one each frame, in storage that you lend: a `static` array or a `Vec`. It needs no world
/// size, misses no neighbour and caps none. [`batch::flock`](crate::batch::flock),
/// [`batch::bubbles`](crate::batch::bubbles) and [`batch::nearest`](crate::batch::nearest) run on it.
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
    pub(crate) table: Table<N>,
    radius: f32,
    /// The highest kind.
    pub(crate) last_kind: u8,
    records: &'a mut [[[u32; N]; 2]],
    /// Index and kind.
    tags: &'a mut [[u32; 2]],
    /// Where each slot's agents start. After the last slot come the agents with bad positions.
    starts: &'a [u32],
}

impl<'a, const N: usize> Grid<'a, N> {
    /// How many words of storage a grid of `agents` needs: at most 7 an agent in 2D and 9 in 3D,
    /// plus 130.
    #[must_use]
    pub const fn storage_needed(agents: usize) -> usize {
        agents.saturating_mul(2 * N + 2).saturating_add(Table::<N>::slots_for(agents) + 2)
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
        let agents = positions.len();
        require!(radius.within(1e-9, 1e9), "Grid: `radius` must be from 1e-9 to 1e9");
        require!(
            agents as u64 <= MOST_AGENTS,
            "Grid: `positions` must hold at most 16,777,216 agents"
        );
        let needed = Self::storage_needed(agents);
        let parts = storage.get_mut(..needed).and_then(|storage| {
            let (records, rest) = storage.split_at_mut_checked(2 * N * agents)?;
            let (tags, starts) = rest.split_at_mut_checked(2 * agents)?;
            Some((records.as_chunks_mut().0.as_chunks_mut().0, tags.as_chunks_mut().0, starts))
        });
        let (records, tags, starts) = parts.ok_or(Error::short_storage(needed))?;

        let slots = Table::<N>::slots_for(agents) as u32;
        let table = Table::new(radius, wrap, slots);
        for (tag, &position) in tags.iter_mut().zip(positions) {
            *tag = [0, table.stored(position).map_or(slots, |at| table.slot(at))];
        }
        counting_sort(tags, starts);
        for (record, [index, kind]) in records.iter_mut().zip(&mut *tags) {
            let position =
                positions.get(*index as usize).and_then(|&position| table.stored(position));
            *record = [position.unwrap_or(VecN::ZERO).0.map(f32::to_bits), [0; N]];
            *kind = 0;
        }
        Ok(Self { table, radius, last_kind: 0, records, tags, starts })
    }

    /// Adds the agents' velocities or headings, which flocking needs. Without them, or where one is
    /// bad, an agent stands still.
    ///
    /// # Errors
    /// If `velocities` is not as long as the positions.
    pub fn with_headings<V: Vector<N>>(self, velocities: &[V]) -> Result<Self, Error> {
        require!(
            velocities.len() == self.agents(),
            "Grid: `velocities` must be as long as `positions`"
        );
        for ([_, facing], &[index, _]) in self.records.iter_mut().zip(&*self.tags) {
            if let Some(&velocity) = velocities.get(index as usize) {
                *facing = sanitize::direction(velocity).0.map(f32::to_bits);
            }
        }
        Ok(self)
    }

    /// Adds the agents' kinds, such as hunter and prey, for bubbles and nearest. Without them, all
    /// are of kind 0.
    ///
    /// # Errors
    /// If `kinds` is not as long as the positions.
    pub fn with_kinds(self, kinds: &[u8]) -> Result<Self, Error> {
        require!(kinds.len() == self.agents(), "Grid: `kinds` must be as long as `positions`");
        for [index, kind] in &mut *self.tags {
            *kind = kinds.get(*index as usize).map_or(0, |&kind| kind.into());
        }
        Ok(Self { last_kind: kinds.iter().copied().max().unwrap_or(0), ..self })
    }

    /// The indices of the agents strictly within the grid's radius of a point, each once, in no set
    /// order. An agent at the point is among them. A bad point has none.
    pub fn neighbors<V: Vector<N>>(&self, point: V) -> impl Iterator<Item = usize> {
        self.table.stored(point).into_iter().flat_map(move |point| {
            let slot = self.table.slot(point);
            let near = move |entry: &Entry<N>| {
                let offset = self.table.shortest(entry.position() - point);
                offset.dot(offset) < self.radius * self.radius
            };
            let Around { runs, count, .. } = self.table.around(slot, slot);
            let entries = runs.into_iter().take(count).flat_map(|slots| self.in_slots(slots));
            entries.filter(near).map(|entry| entry.index())
        })
    }

    /// Copies results from the grid's sorted order back to the order of the input.
    ///
    /// # Errors
    /// Unless both slices are as long as the positions. Nothing is written.
    pub fn restore<T: Copy>(&self, sorted: &[T], out: &mut [T]) -> Result<(), Error> {
        require!(sorted.len() == self.agents(), "Grid: `sorted` must be as long as `positions`");
        require!(out.len() == self.agents(), "Grid: `out` must be as long as `positions`");
        for (&result, &[index, _]) in sorted.iter().zip(&*self.tags) {
            if let Some(out) = out.get_mut(index as usize) {
                *out = result;
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        self.radius
    }

    #[inline]
    pub(crate) fn agents(&self) -> usize {
        self.tags.len()
    }

    /// How many have good positions. They come first.
    #[inline]
    pub(crate) fn placed(&self) -> usize {
        self.start_of(self.starts.len().saturating_sub(2) as u32)
    }

    #[inline(always)]
    pub(crate) fn start_of(&self, slot: u32) -> usize {
        self.starts.get(slot as usize).map_or(0, |&start| start as usize)
    }

    /// The agent at a place in the sorted order.
    #[inline(always)]
    pub(crate) fn entry(&self, place: usize) -> Option<Entry<N>> {
        Some(Entry::new((self.records.get(place)?, self.tags.get(place)?)))
    }

    #[inline(always)]
    pub(crate) fn in_slots(&self, slots: Range<u32>) -> impl Iterator<Item = Entry<N>> {
        let places = self.start_of(slots.start)..self.start_of(slots.end);
        let records = self.records.get(places.clone()).unwrap_or_default();
        records.iter().zip(self.tags.get(places).unwrap_or_default()).map(Entry::new)
    }
}

/// From each agent's slot in `tags[agent][1]`, puts the agents in slot order in `tags[place][0]`.
/// Within a slot they keep their order.
fn counting_sort(tags: &mut [[u32; 2]], starts: &mut [u32]) {
    starts.fill(0);
    for &[_, slot] in &*tags {
        if let Some(count) = starts.get_mut(slot as usize) {
            *count += 1;
        }
    }
    let mut end = 0;
    for count in &mut *starts {
        end += *count;
        *count = end;
    }
    // Filling each slot from its end leaves `starts` at the beginnings.
    for agent in (0..tags.len()).rev() {
        let Some(start) = starts.get_mut(tags[agent][1] as usize) else { continue };
        *start -= 1;
        if let Some([index, _]) = tags.get_mut(*start as usize) {
            *index = agent as u32;
        }
    }
}

#[cfg(feature = "defmt")]
impl<const N: usize> defmt::Format for Grid<'_, N> {
    fn format(&self, formatter: defmt::Formatter) {
        defmt::write!(formatter, "Grid {{ agents: {}, radius: {} }}", self.agents(), self.radius);
    }
}

#[cfg(test)]
mod tests;
