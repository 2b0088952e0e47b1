//! Tile maps: their outline, and the terrain that it gives.

use core::ops::Range;

use super::draw::{Canvas, affected_cells};
use super::layout::{Layout, Region};
use super::terrain::Terrain;
use crate::error::{Error, require};
use crate::math::{VecN, Vector};
use crate::walls::Wall;

impl Layout {
    /// Returns the outline of a tile map as thin walls, each as long as possible. Move agents among
    /// these walls when their terrain comes from [`Terrain::set_tiles`].
    ///
    /// Each cell is a tile, and `is_solid` takes its column and row. Everything outside the grid is
    /// solid, and `is_solid` is never asked about it.
    ///
    /// # Examples
    /// ```
    /// use steermath::flow::Layout;
    /// use steermath::walls::Wall;
    ///
    /// let layout = Layout::new([0.0, 0.0], 2.0, 3, 3)?;
    /// let walls: Vec<Wall<[f32; 2]>> = layout.tile_walls(|x, y| (x, y) == (1, 1)).collect();
    /// // There are four around the map, and four around its one solid tile.
    /// assert_eq!(walls.len(), 8);
    /// assert_eq!(walls[0], Wall::line([0.0, 0.0], [6.0, 0.0]));
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn tile_walls<V: Vector<N>, const N: usize>(
        &self,
        is_solid: impl Fn(usize, usize) -> bool,
    ) -> impl Iterator<Item = Wall<V>> {
        let mut outline = Outline::new(self, self.all_cells());
        core::iter::from_fn(move || {
            let [from, to] = outline.next(&is_solid)?;
            Some(Wall::line(self.to_world(from), self.to_world(to)))
        })
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Terrain<S> {
    /// Replaces the obstacles with solid tiles, one to a cell. Costs and crowding are kept.
    ///
    /// `is_solid` takes a column and a row. Everything outside the grid is solid.
    /// [`Layout::tile_walls`] gives the walls that match.
    pub fn set_tiles(&mut self, is_solid: impl Fn(usize, usize) -> bool) {
        self.is_tiled = true;
        self.change_tiles(&self.layout().all_cells(), is_solid);
    }

    /// Changes a rectangle of tiles, such as a door, after [`set_tiles`](Self::set_tiles). The
    /// result is the same as from setting all tiles, in a time that depends only on the rectangle.
    ///
    /// `is_solid` is asked only about the given columns and rows. Those off the grid are skipped.
    /// The walls from [`Layout::tile_walls`] do not change with it, so make them again.
    ///
    /// # Errors
    /// Returns an error, and changes nothing, unless the obstacles were last set by `set_tiles`.
    ///
    /// # Examples
    /// ```
    /// # use steermath::flow::{Layout, Terrain};
    /// # let layout = Layout::new([0.0, 0.0], 1.0, 64, 64)?;
    /// # let mut terrain = Terrain::new(layout, 0.4, vec![0; Terrain::storage_needed(layout)])?;
    /// terrain.set_tiles(|column, _| column == 30);
    /// // This opens a door that is two tiles wide.
    /// terrain.update_tiles(30..31, 10..12, |_, _| false)?;
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn update_tiles(
        &mut self,
        columns: Range<usize>,
        rows: Range<usize>,
        is_solid: impl Fn(usize, usize) -> bool,
    ) -> Result<(), Error> {
        require!(self.is_tiled, "Terrain: `update_tiles` needs obstacles from `set_tiles`");
        let layout = self.layout();
        let changed = Region {
            columns: columns.start..columns.end.min(layout.columns()),
            rows: rows.start..rows.end.min(layout.rows()),
        };
        if !(changed.columns.is_empty() || changed.rows.is_empty()) {
            self.change_tiles(&changed, is_solid);
        }
        Ok(())
    }

    fn change_tiles(&mut self, changed: &Region, is_solid: impl Fn(usize, usize) -> bool) {
        self.map_cells(changed, |cell, data| data.with_solid(is_solid(cell.column(), cell.row())));
        let layout = self.layout();
        let affected = affected_cells(&layout, self.radius(), changed.corners());
        draw_tiles(&layout, &mut self.canvas(affected));
    }
}

fn draw_tiles(layout: &Layout, canvas: &mut Canvas<'_>) {
    let nearby = layout.cells_near(canvas.region().corners(), canvas.range());
    let mut outline = Outline::new(layout, nearby);
    while let Some([from, to]) = outline.next(&|column, row| canvas.is_solid(column, row)) {
        canvas.draw_capsule(from, to, 0.0);
    }
    canvas.finish();
}

/// A walk along the grid lines of a region, first the horizontal ones and then the vertical ones.
struct Outline {
    /// The size of the grid and the ranges of the region, along the current line and across it.
    size: [usize; 2],
    ranges: [Range<usize>; 2],
    is_vertical: bool,
    line: usize,
    /// The next tile along the line.
    tile: usize,
}

impl Outline {
    fn new(layout: &Layout, Region { columns, rows }: Region) -> Self {
        let (size, line, tile) = ([layout.columns(), layout.rows()], rows.start, columns.start);
        Self { size, ranges: [columns, rows], is_vertical: false, line, tile }
    }

    /// Returns the ends of the next run of edges between solid and open tiles.
    #[inline]
    fn next(&mut self, is_solid: &impl Fn(usize, usize) -> bool) -> Option<[VecN<2>; 2]> {
        loop {
            let ([tiles, lines], [length, width]) = (self.ranges.clone(), self.size);
            let (line, is_vertical) = (self.line, self.is_vertical);
            let place = |tile, line| if is_vertical { (line, tile) } else { (tile, line) };
            let solid = |tile: usize, line: usize| {
                let (column, row) = place(tile, line);
                line >= width || is_solid(column, row)
            };
            let is_edge = |&tile: &usize| solid(tile, line.wrapping_sub(1)) != solid(tile, line);
            if let Some(start) = (self.tile..tiles.end).find(is_edge) {
                self.tile = (start + 1..tiles.end).find(|it| !is_edge(it)).unwrap_or(tiles.end);
                let point = |(column, row)| VecN([column as f32, row as f32]);
                return Some([point(place(start, line)), point(place(self.tile, line))]);
            } else if line < lines.end {
                (self.line, self.tile) = (line + 1, tiles.start);
            } else if is_vertical {
                return None;
            } else {
                (self.line, self.tile, self.is_vertical) = (tiles.start, lines.start, true);
                (self.size, self.ranges) = ([width, length], [lines, tiles]);
            }
        }
    }
}
