//! A generated tile map, with a flow field on it and the graph that a path finder would search.

use scenes::Point;
use scenes::random::Random;
use scenes::tile_maps::TileMap;
use steermath::flow::{FlowField, Layout, Terrain};

/// The cost of a step along an axis. Searches are faster with integer costs.
pub const STEP: u32 = 1000;
const DIAGONAL_STEP: u32 = 1414;

pub struct TileGrid {
    pub terrain: Terrain<Vec<u32>>,
    pub field: FlowField<Vec<u32>>,
    pub goal: Point,
    /// The tiles row by row, inside a solid border that saves a search its bounds tests.
    is_open: Vec<bool>,
    stride: usize,
}

impl TileGrid {
    pub fn new(map: TileMap, side: usize) -> Self {
        let (layout, stride) = (Layout::new([0.0; 2], 1.0, side, side).unwrap(), side + 2);
        let mut terrain =
            Terrain::new(layout, 0.4, vec![0; Terrain::storage_needed(layout)]).unwrap();
        terrain.set_tiles(|column, row| map.is_solid(column, row));
        let field = FlowField::new(layout, vec![0; FlowField::storage_needed(layout, 1)]).unwrap();
        let is_open = |x: usize, y: usize| x < side && y < side && !map.is_solid(x, y);
        let tile =
            |it: usize| is_open((it % stride).wrapping_sub(1), (it / stride).wrapping_sub(1));
        let column = (side / 2..).find(|&column| is_open(column, side / 2 + 1)).unwrap();
        let (goal, is_open) =
            (layout.center(column, side / 2 + 1), (0..stride * stride).map(tile).collect());
        let mut grid = Self { terrain, field, goal, is_open, stride };
        grid.build();
        grid
    }

    pub fn build(&mut self) -> bool {
        self.field.set_goals(&[self.goal]).unwrap();
        self.field.build(&self.terrain, usize::MAX)
    }

    pub fn node_count(&self) -> usize {
        self.is_open.len()
    }

    pub fn node_at(&self, [x, y]: Point) -> usize {
        (y as usize + 1) * self.stride + x as usize + 1
    }

    /// Returns up to eight neighbors, each with its cost. A diagonal step may not cut a corner.
    #[inline]
    pub fn steps(&self, node: usize) -> impl Iterator<Item = (usize, u32)> + use<> {
        let (open, below, above) = (&self.is_open, node - self.stride, node + self.stride);
        let (left, right, down, up) = (open[node - 1], open[node + 1], open[below], open[above]);
        [
            (left, node - 1, STEP),
            (right, node + 1, STEP),
            (down, below, STEP),
            (up, above, STEP),
            (left && down && open[below - 1], below - 1, DIAGONAL_STEP),
            (right && down && open[below + 1], below + 1, DIAGONAL_STEP),
            (left && up && open[above - 1], above - 1, DIAGONAL_STEP),
            (right && up && open[above + 1], above + 1, DIAGONAL_STEP),
        ]
        .into_iter()
        .filter_map(|(is_open, node, cost)| is_open.then_some((node, cost)))
    }

    /// Returns random places where the body fits.
    pub fn places(&self, count: usize) -> Vec<Point> {
        let mut random = Random::new(1);
        let places = std::iter::repeat_with(|| random.point(0.4, self.stride as f32 - 2.4));
        let corners = [[-0.4, -0.4], [0.4, -0.4], [-0.4, 0.4], [0.4, 0.4]];
        let fits = |&[x, y]: &Point| {
            corners.iter().all(|[u, v]| self.is_open[self.node_at([x + u, y + v])])
        };
        places.filter(fits).take(count).collect()
    }

    /// A peer that searches less of the map would make its ratio meaningless.
    pub fn assert_agrees(&self, cost_of_node: impl Fn(usize) -> Option<u32>) {
        let mut reached = 0;
        for place in self.places(1000) {
            let theirs = cost_of_node(self.node_at(place)).map(|it| it as f32 / STEP as f32);
            assert_eq!(self.field.is_reachable(&self.terrain, place), theirs.is_some());
            if let Some((theirs, ours)) = theirs.zip(self.field.distance(&self.terrain, place)) {
                assert!((ours - theirs).abs() < 0.12 * theirs + 1.5, "{ours} against {theirs}");
                reached += 1;
            }
        }
        assert!(reached > 500);
    }
}
