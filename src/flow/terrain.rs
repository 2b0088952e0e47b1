//! The public terrain type. `tiles.rs` and `walls.rs` add its obstacles.

use super::cell::{CROWDING_STEP, CellData};
use super::draw::Canvas;
use super::graph::Graph;
use super::layout::{Cell, Layout, Region};
use crate::error::{Error, require};
use crate::math::{VecN, Vector};

/// The places where a body of one radius fits, and the cost of crossing each cell. Any number of
/// [fields](super::FlowField) can share one terrain.
///
/// Its obstacles come either from [tiles](Self::set_tiles) or from [walls](Self::set_walls). A gap
/// must be wider than the body by a few [skin widths](crate::walls#the-skin), so an exact fit is
/// closed. For a tile map with other obstacles on it, pass its [outline](Layout::tile_walls) and
/// those obstacles together as walls.
///
/// After any change, restart each field with [`set_goals`](super::FlowField::set_goals).
///
/// It can own or borrow its storage: `S` is a `Vec`, an array or a slice of `u32`.
///
/// # Examples
/// ```
/// use steermath::flow::{Layout, Terrain};
///
/// let layout = Layout::new([0.0, 0.0], 1.0, 64, 64)?;
/// let mut terrain = Terrain::new(layout, 0.4, vec![0; Terrain::storage_needed(layout)])?;
/// terrain.set_tiles(|column, row| column == 30 && row != 10);
/// // Row 10 is a road, and the other ground costs three times as much.
/// terrain.set_costs(|_, row| if row == 10 { 1 } else { 3 });
/// # Ok::<(), steermath::Error>(())
/// ```
#[doc(alias = "cost_field", alias = "costmap", alias = "occupancy_grid")]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Terrain<S> {
    layout: Layout,
    radius: f32,
    /// Whether the obstacles came from tiles, which makes everything outside the grid solid.
    pub(super) is_tiled: bool,
    storage: S,
}

// This is implemented for one concrete type, so that a call needs no type arguments.
impl Terrain<()> {
    /// Returns how many `u32` elements of storage a terrain needs, which is one per cell.
    #[must_use]
    pub const fn storage_needed(layout: Layout) -> usize {
        layout.cell_count()
    }
}

impl<S: AsRef<[u32]>> Terrain<S> {
    /// Returns the grid that the terrain covers.
    #[must_use]
    pub const fn layout(&self) -> Layout {
        self.layout
    }

    /// Returns the radius of the body.
    #[must_use]
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// Returns the cost that [crowding](Self::update_crowding) adds to a cell, which is from 0 to
    /// 31.75. It is 0 off the grid.
    #[must_use]
    pub fn crowding(&self, column: usize, row: usize) -> f32 {
        if column >= self.layout.columns() || row >= self.layout.rows() {
            return 0.0;
        }
        self.graph().data(self.layout.cell(column, row).index).crowding() as f32 * CROWDING_STEP
    }

    /// Returns the cost, with its crowding, of the cell that is nearest to `position`.
    pub(crate) fn cost_near<V: Vector<N>, const N: usize>(&self, position: V) -> f32 {
        let point = self.layout.to_grid(self.layout.project(position).unwrap_or(VecN::ZERO));
        self.graph().data(self.layout.nearest_cell(point).index).total_cost()
    }

    #[inline]
    pub(super) fn graph(&self) -> Graph<'_> {
        let cells = self.storage.as_ref().get(..self.layout.cell_count()).unwrap_or_default();
        Graph { layout: &self.layout, cells }
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Terrain<S> {
    /// Creates open ground of cost 1, for a body of this radius.
    ///
    /// # Errors
    /// Returns an error, and writes nothing, if `radius` is negative or non-finite, or if `storage`
    /// is shorter than [`storage_needed`](Terrain::storage_needed). In the second case,
    /// [`Error::storage_needed`] gives the required length.
    pub fn new(layout: Layout, radius: f32, mut storage: S) -> Result<Self, Error> {
        require!(
            radius >= 0.0 && radius.is_finite(),
            "Terrain: `radius` must be finite and at least 0"
        );
        let needed = Terrain::storage_needed(layout);
        let cells = storage.as_mut().get_mut(..needed).ok_or(Error::storage_too_short(
            "Terrain: `storage` must be at least `Terrain::storage_needed` elements long",
            needed,
        ))?;
        cells.fill(CellData::BLOCKED.0);
        let mut terrain = Self { layout, radius, is_tiled: false, storage };
        // A drawing starts with every point free, and this one has no obstacles.
        terrain.canvas(layout.all_cells()).finish();
        Ok(terrain)
    }

    /// Sets the cost of a unit of distance in each cell, given its column and row. Costs are from 1
    /// to 255, and 0 is treated as 1.
    ///
    /// Routes avoid a high cost, such as that of mud. To make agents prefer roads, give the other
    /// ground a cost of 2 or 3. A cost does not slow an agent down: use
    /// [`Motor::with_max_speed`](crate::Motor::with_max_speed) for that.
    pub fn set_costs(&mut self, cost: impl Fn(usize, usize) -> u8) {
        let all = self.layout.all_cells();
        self.map_cells(&all, |cell, data| data.with_cost(cost(cell.column(), cell.row())));
    }

    /// Sets the [crowding](Self::crowding) of each cell, given its column and row. Use it to
    /// restore a saved game, or pass `|_, _| 0.0` to clear the crowding.
    ///
    /// Values are rounded down to a multiple of 0.25, and clamped to the range from 0 to 31.75. NaN
    /// is treated as 0.
    pub fn set_crowding(&mut self, crowding: impl Fn(usize, usize) -> f32) {
        let all = self.layout.all_cells();
        self.map_cells(&all, |cell, data| {
            data.with_crowding((crowding(cell.column(), cell.row()) / CROWDING_STEP) as u32)
        });
    }

    /// Replaces the data of each cell in a region.
    #[inline]
    pub(crate) fn map_cells(&mut self, region: &Region, new: impl Fn(Cell, CellData) -> CellData) {
        let storage = self.storage.as_mut();
        region.cells(&self.layout).for_each(|cell| {
            if let Some(data) = storage.get_mut(cell.index) {
                *data = new(cell, CellData(*data)).0;
            }
        });
    }

    /// Starts to draw the obstacles of a region again.
    pub(super) fn canvas(&mut self, region: Region) -> Canvas<'_> {
        Canvas::new(&self.layout, self.radius, self.storage.as_mut(), region)
    }
}
