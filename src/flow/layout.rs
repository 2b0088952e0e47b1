//! The position of a grid in the world, and conversions between world and grid coordinates.
//!
//! In *grid coordinates* a cell is one unit wide, and the grid's lowest corner is zero. *Ground
//! coordinates* are the two horizontal coordinates of the world.

use core::ops::Range;

use crate::error::{Error, require};
use crate::math::{Axis, VecN, Vector, max, min, sanitize};

/// A more distant point is moved to this many cells away, so that squared distances stay finite.
const MAX_CELLS_AWAY: f32 = 1e9;

/// The position and size of a grid of square cells.
///
/// Columns count along x and rows along y, both from 0 at the origin. A layout is for 2D, or for
/// the [ground](Self::on_ground) of a 3D world.
///
/// # Examples
/// ```
/// use steermath::checked;
/// use steermath::flow::Layout;
///
/// const LAWN: Layout = checked!(Layout::new([-9.0, -7.0], 0.25, 72, 56));
/// assert_eq!(LAWN.center::<[f32; 2], 2>(0, 1), [-8.875, -6.625]);
/// assert_eq!(LAWN.cell_at([0.1, -6.9]), Some((36, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Layout {
    origin: [f32; 2],
    cell_size: f32,
    columns: u16,
    rows: u16,
    up: Axis,
}

impl Layout {
    /// Creates a grid whose lowest corner is `origin`.
    ///
    /// # Errors
    /// Returns an error unless `cell_size` is from 1e-9 to 1e9, `columns` and `rows` are each from
    /// 1 to 16,384, and both coordinates of `origin` are within 65,536 cells of zero.
    pub const fn new(
        origin: [f32; 2],
        cell_size: f32,
        columns: usize,
        rows: usize,
    ) -> Result<Self, Error> {
        require!(
            cell_size >= 1e-9 && cell_size <= 1e9,
            "Layout: `cell_size` must be from 1e-9 to 1e9"
        );
        require!(
            origin[0].abs() <= 65_536.0 * cell_size && origin[1].abs() <= 65_536.0 * cell_size,
            "Layout: `origin` must be within 65,536 cells of zero"
        );
        require!(matches!(columns, 1..=16_384), "Layout: `columns` must be from 1 to 16,384");
        require!(matches!(rows, 1..=16_384), "Layout: `rows` must be from 1 to 16,384");
        require!(
            columns.checked_mul(rows).is_some(),
            "Layout: `columns` times `rows` must fit in a `usize`"
        );
        Ok(Self { origin, cell_size, columns: columns as u16, rows: rows as u16, up: Axis::Z })
    }

    /// Returns this grid on the ground of a 3D world. Use the same axis as for
    /// [`Motor::on_ground`](crate::Motor::on_ground).
    ///
    /// The grid's coordinates are the two that are not `up`, in order: x and z if Y is up. Heights
    /// are ignored, and results have a height of 0. The default is Z, and 2D vectors are
    /// unaffected.
    #[must_use]
    pub const fn on_ground(self, up: Axis) -> Self {
        Self { up, ..self }
    }

    /// Returns the lowest corner of the grid.
    #[must_use]
    pub const fn origin(&self) -> [f32; 2] {
        self.origin
    }

    /// Returns the width of a cell.
    #[must_use]
    pub const fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// Returns the number of cells along the first coordinate.
    #[must_use]
    pub const fn columns(&self) -> usize {
        self.columns as usize
    }

    /// Returns the number of cells along the second coordinate.
    #[must_use]
    pub const fn rows(&self) -> usize {
        self.rows as usize
    }

    /// Returns the axis that points up in 3D.
    #[must_use]
    pub const fn up(&self) -> Axis {
        self.up
    }

    /// Returns the center of a cell in the world. The cell may lie beyond the grid.
    #[must_use]
    pub fn center<V: Vector<N>, const N: usize>(&self, column: usize, row: usize) -> V {
        self.to_world(VecN([column as f32 + 0.5, row as f32 + 0.5]))
    }

    /// Returns the column and row of the cell that contains a position, or `None` if the position
    /// is off the grid or non-finite.
    #[must_use]
    pub fn cell_at<V: Vector<N>, const N: usize>(&self, position: V) -> Option<(usize, usize)> {
        let point = self.to_grid(self.project(position)?);
        let cell = self.nearest_cell(point);
        self.contains(point).then_some((cell.column(), cell.row()))
    }

    pub(super) const fn cell_count(&self) -> usize {
        self.columns().wrapping_mul(self.rows())
    }

    /// Returns the far corner of the grid, in grid coordinates.
    #[inline]
    pub(super) fn size(&self) -> VecN<2> {
        VecN([self.columns.into(), self.rows.into()])
    }

    /// Returns the up axis that applies to vectors of `N` dimensions.
    #[inline]
    pub(super) fn up_in<const N: usize>(&self) -> Option<Axis> {
        (N == 3).then_some(self.up)
    }

    /// Returns the ground coordinates of a vector, or `None` if it is non-finite.
    #[inline]
    pub(crate) fn project<V: Vector<N>, const N: usize>(&self, vector: V) -> Option<VecN<2>> {
        Some(sanitize::vector(vector)?.on_ground(self.up_in::<N>()))
    }

    /// Returns the vector at height 0 with these ground coordinates.
    #[inline]
    pub(super) fn lift<V: Vector<N>, const N: usize>(&self, ground: VecN<2>) -> V {
        VecN::from_ground(ground, self.up_in::<N>()).out()
    }

    /// Moves a very distant point closer, without changing its direction from the world's origin.
    #[inline]
    pub(super) fn limit_distance(&self, ground: VecN<2>) -> VecN<2> {
        #[cold]
        fn shortened(ground: VecN<2>, limit: f32) -> VecN<2> {
            ground / ground.max_abs() * limit
        }
        let limit = MAX_CELLS_AWAY * self.cell_size;
        if ground.max_abs() > limit { shortened(ground, limit) } else { ground }
    }

    #[inline]
    pub(crate) fn to_grid(self, ground: VecN<2>) -> VecN<2> {
        self.to_grid_unlimited(self.limit_distance(ground))
    }

    /// Converts to grid coordinates without moving a distant point, which would turn a wall that
    /// ends there.
    #[inline]
    pub(super) fn to_grid_unlimited(self, ground: VecN<2>) -> VecN<2> {
        (ground - VecN(self.origin)) / self.cell_size
    }

    #[inline]
    pub(super) fn to_ground(self, point: VecN<2>) -> VecN<2> {
        VecN(self.origin) + point * self.cell_size
    }

    #[inline]
    pub(super) fn to_world<V: Vector<N>, const N: usize>(self, point: VecN<2>) -> V {
        self.lift(self.to_ground(point))
    }

    /// Returns whether a point in grid coordinates is on the grid or on its edge.
    #[inline]
    pub(super) fn contains(&self, point: VecN<2>) -> bool {
        self.clamp(point, 0.0) == point
    }

    /// Returns the nearest point that is at least `inset` inside the grid.
    #[inline]
    pub(super) fn clamp(&self, VecN([x, y]): VecN<2>, inset: f32) -> VecN<2> {
        let VecN([width, height]) = self.size();
        VecN([max(inset, min(x, width - inset)), max(inset, min(y, height - inset))])
    }

    /// Returns the cell that contains a point in grid coordinates, or the nearest cell.
    #[inline]
    pub(super) fn nearest_cell(&self, point: VecN<2>) -> Cell {
        let VecN([x, y]) = self.clamp(point, 0.5);
        self.cell(usize::from(x as u16), usize::from(y as u16))
    }

    #[inline]
    pub(super) fn cell(&self, column: usize, row: usize) -> Cell {
        let index = row.wrapping_mul(self.columns()).wrapping_add(column);
        Cell { index, corner: VecN([f32::from(column as u16), f32::from(row as u16)]) }
    }

    pub(super) fn cell_of_index(&self, index: usize) -> Cell {
        let columns = self.columns().max(1);
        self.cell(index % columns, index / columns)
    }

    /// Returns the cells that come within `distance` of the box from `low` to `high` on both axes.
    pub(crate) fn cells_near(&self, [low, high]: [VecN<2>; 2], distance: f32) -> Region {
        // The casts saturate, and turn a negative number into 0.
        let span = |low: f32, high: f32, count: u16| {
            usize::from(((low - distance) as u16).min(count))
                ..usize::from(((high + distance + 1.0) as u16).min(count))
        };
        let (VecN([left, bottom]), VecN([right, top])) = (low, high);
        Region { columns: span(left, right, self.columns), rows: span(bottom, top, self.rows) }
    }

    pub(crate) fn all_cells(&self) -> Region {
        Region { columns: 0..self.columns(), rows: 0..self.rows() }
    }
}

/// A cell of the grid.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    /// Its place in storage, where cells are in rows.
    pub(crate) index: usize,
    /// Its lowest corner, in grid coordinates.
    pub(super) corner: VecN<2>,
}

impl Cell {
    #[inline]
    pub(crate) fn center(self) -> VecN<2> {
        self.corner + VecN([0.5; 2])
    }

    #[inline]
    pub(super) fn column(self) -> usize {
        usize::from(self.corner.0[0] as u16)
    }

    #[inline]
    pub(super) fn row(self) -> usize {
        usize::from(self.corner.0[1] as u16)
    }
}

/// A rectangle of cells, all of which are on the grid.
#[derive(Clone)]
pub(crate) struct Region {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
}

impl Region {
    /// Returns the cells row by row.
    #[inline]
    pub(crate) fn cells(&self, layout: &Layout) -> impl Iterator<Item = Cell> {
        let Self { columns, rows } = self.clone();
        rows.flat_map(move |row| columns.clone().map(move |column| layout.cell(column, row)))
    }

    /// Returns the lowest and highest corners, in grid coordinates.
    pub(super) fn corners(&self) -> [VecN<2>; 2] {
        let Self { columns, rows } = self;
        [
            VecN([columns.start as f32, rows.start as f32]),
            VecN([columns.end as f32, rows.end as f32]),
        ]
    }
}
