//! The glam version of `nearest`, which the desktop and firmware benchmarks share.

use glam::Vec2;

#[inline]
pub fn glam_nearest(
    position: Vec2,
    actors: impl Iterator<Item = Vec2>,
    range: f32,
) -> Option<usize> {
    let (mut winner, mut best) = (None, range * range);
    for (index, actor) in actors.enumerate() {
        let square = position.distance_squared(actor);
        if square < best {
            (winner, best) = (Some(index), square);
        }
    }
    winner
}
