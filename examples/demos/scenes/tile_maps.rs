//! Generated tile maps of any size. Each tile is computed from its place, so they need no storage.

use super::random::Random;

#[derive(Clone, Copy, Debug)]
pub enum TileMap {
    /// Rooms of 7 by 7 tiles. Most walls have a door that is one tile wide.
    Rooms,
    /// Corridors that are two tiles wide, with one route between any two places.
    Maze,
    /// Open ground between irregular rocks, with a few closed pockets.
    Caves,
}

impl TileMap {
    pub const ALL: [Self; 3] = [Self::Rooms, Self::Maze, Self::Caves];

    pub fn is_solid(self, column: usize, row: usize) -> bool {
        match self {
            Self::Rooms => {
                let mut random = random_at(column / 8, row / 8);
                // A door at 7 or 8 is beyond the end of its wall, which leaves the wall closed.
                let doors = [random.below(9), random.below(9)];
                match (column % 8, row % 8) {
                    (7, 7) => true,
                    (7, along) => along != doors[0],
                    (along, 7) => along != doors[1],
                    _ => false,
                }
            }
            Self::Maze => {
                // Each block opens toward its left neighbor or toward its lower one.
                let (x, y) = (column / 3, row / 3);
                let opens_left = y == 0 || x > 0 && random_at(x, y).below(2) == 0;
                match (column % 3, row % 3) {
                    (0, 0) => true,
                    (0, _) => x == 0 || !opens_left,
                    (_, 0) => opens_left,
                    _ => false,
                }
            }
            Self::Caves => noise(column, row, 9) + 0.5 * noise(column + 99, row, 3) > 0.88,
        }
    }
}

fn random_at(x: usize, y: usize) -> Random {
    Random::new((x as u64) << 32 | y as u64)
}

/// Returns value noise from 0 to 1, which interpolates random heights that are `period` apart.
fn noise(column: usize, row: usize, period: usize) -> f32 {
    let height = |x, y| random_at(column / period + x, row / period + y).between(0.0, 1.0);
    let mix = |a: f32, b: f32, at: usize| a + (b - a) * (at % period) as f32 / period as f32;
    mix(mix(height(0, 0), height(1, 0), column), mix(height(0, 1), height(1, 1), column), row)
}
