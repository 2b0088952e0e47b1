//! Terrain from walls and fences.

use super::cell::offset_of;
use super::draw::{Canvas, affected_cells};
use super::graph::x_crossings;
use super::layout::{Layout, Region};
use super::terrain::Terrain;
use crate::error::{Error, require};
use crate::math::{Polar, VecN, Vector, min, saturate};
use crate::walls::wall::{Capsule, SKIN_FRACTION};
use crate::walls::{Wall, Walls};

impl<S: AsRef<[u32]> + AsMut<[u32]>> Terrain<S> {
    /// Replaces the obstacles with walls and fences. Costs and crowding are kept.
    ///
    /// Choose cells no wider than the body, and keep doors at least 0.6 cells wider than it. The
    /// [guide](crate::guide::limits#flow-fields) gives the reasons. Routes stay on the grid,
    /// but its edge is not a wall. In 3D, every wall is treated as [upright](Walls::upright) along
    /// the layout's up axis.
    ///
    /// The time grows with the number of cells plus the area that the walls cover, with or without
    /// an index.
    pub fn set_walls<V: Vector<N>, const N: usize>(&mut self, walls: &Walls<'_, V>) {
        self.is_tiled = false;
        let all = self.layout().all_cells();
        self.map_cells(&all, |_, data| data.with_solid(false));
        self.draw_walls(walls, all);
    }

    /// Updates the region around one wall that was added or removed, such as a door, after
    /// [`set_walls`](Self::set_walls). The result is the same as from setting all walls, in a time
    /// that depends only on the region if the walls have an [index](crate::walls::WallIndex).
    ///
    /// `walls` is the whole level as it is now. The region is the bounding box of `changed`, so a
    /// [`Wall::line`] between two opposite corners updates any rectangle. For a wall that moved,
    /// call this with both its old and its new shape.
    ///
    /// # Errors
    /// Returns an error, and changes nothing, if the obstacles were last set by
    /// [`set_tiles`](Self::set_tiles).
    ///
    /// # Examples
    /// ```
    /// use steermath::flow::{Layout, Terrain};
    /// use steermath::walls::{Wall, Walls};
    ///
    /// let layout = Layout::new([-10.0, -10.0], 0.5, 40, 40)?;
    /// let mut terrain = Terrain::new(layout, 0.4, vec![0; Terrain::storage_needed(layout)])?;
    /// let level = [Wall::line([0.0, -10.0], [0.0, -1.0]), Wall::line([0.0, 1.0], [0.0, 10.0])];
    /// terrain.set_walls(&Walls::new(&level));
    ///
    /// let door = Wall::line([0.0, -1.0], [0.0, 1.0]);
    /// terrain.update_walls(&Walls::new(&level).with_changing(&[door]), &door)?; // It closes.
    /// terrain.update_walls(&Walls::new(&level), &door)?; // It opens again.
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn update_walls<V: Vector<N>, const N: usize>(
        &mut self,
        walls: &Walls<'_, V>,
        changed: &Wall<V>,
    ) -> Result<(), Error> {
        require!(!self.is_tiled, "Terrain: `update_walls` needs obstacles from `set_walls`");
        let layout = self.layout();
        let to_grid =
            |corner: VecN<N>| layout.to_grid_unlimited(corner.on_ground(layout.up_in::<N>()));
        if let Some([low, high]) = Capsule::of(changed).map(|wall| wall.aabb()) {
            self.draw_walls(
                walls,
                affected_cells(&layout, self.radius(), [to_grid(low), to_grid(high)]),
            );
        }
        Ok(())
    }

    fn draw_walls<V: Vector<N>, const N: usize>(&mut self, walls: &Walls<'_, V>, region: Region) {
        let (layout, radius, [low, high]) = (self.layout(), self.radius(), region.corners());
        let walls = walls.on_plane(layout.up_in::<N>());
        let mut canvas = self.canvas(region);
        let center = layout.to_world((low + high) * 0.5);
        let range = ((high - low).polar().length * 0.5 + canvas.range() + 1.0) * layout.cell_size();
        walls.for_each_footprint(center, saturate(range), &mut |wall| {
            draw_wall(&layout, &mut canvas, wall);
        });
        canvas.finish();
        if walls.has_fences() {
            let allows = walls.fence_test(layout.to_world(layout.size() * 0.5), radius);
            clear_forbidden(&layout, &mut canvas, &|point| allows(layout.to_ground(point)));
        }
    }
}

/// Draws a wall that is given in ground coordinates.
fn draw_wall(layout: &Layout, canvas: &mut Canvas<'_>, wall: &Capsule<2>) {
    let (center, cell_size) = (layout.size() * 0.5, layout.cell_size());
    let ground_center = layout.to_ground(center);
    // No part of a wall's segment matters beyond this distance from the center of the grid.
    let range = (center.0[0] + center.0[1] + canvas.range()) * cell_size
        + wall.radius * (1.0 + 2.0 * SKIN_FRACTION);
    let to_grid = |ground: VecN<2>| layout.to_grid_unlimited(ground).saturated();
    let is_near = |end: VecN<2>| (end - ground_center).max_abs() <= range;
    let (mut from, mut to) = (wall.from, wall.to);
    if wall.is_ring() || !(is_near(from) && is_near(to)) {
        let offset = wall.offset_from(ground_center);
        if offset.length > range + 2.0 * SKIN_FRACTION * wall.ring_radius {
            return;
        } else if wall.is_ring() {
            return canvas.draw_ring(to_grid(from), wall.ring_radius / cell_size);
        }
        // A distant end would have too much rounding error, so it is moved along the wall.
        let nearest = (ground_center + offset.direction * offset.length).saturated();
        let along = Polar::between(from, to).direction;
        let shortened = |end: VecN<2>, direction: VecN<2>| {
            let length = min(Polar::between(nearest, end).length, range);
            if is_near(end) { end } else { (nearest + direction * length).saturated() }
        };
        (from, to) = (shortened(from, -along), shortened(to, along));
    }
    canvas.draw_capsule(to_grid(from), to_grid(to), wall.radius / cell_size);
}

/// Removes the cells that are on the forbidden side of a fence.
///
/// The fences have been drawn, so linked cells are on the same side. One test therefore serves a
/// whole run of them.
fn clear_forbidden(layout: &Layout, canvas: &mut Canvas<'_>, allows: &dyn Fn(VecN<2>) -> bool) {
    let first_column = canvas.region().columns.start;
    let (mut previous, mut is_allowed) = (0, false);
    canvas.map_points(|column, row, data| {
        let points = data.points();
        let is_linked = column > first_column && x_crossings(previous, points) != 0;
        if points != 0 && !is_linked {
            is_allowed =
                allows(layout.cell(column, row).corner + offset_of(points.trailing_zeros()));
        }
        previous = points;
        if is_allowed { points } else { 0 }
    });
}
