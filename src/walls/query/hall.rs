//! Halls that barely fit the body.
//!
//! Each wall pushes a body out to one skin width, and stops a move that would come closer than half
//! of one. Between parallel walls with less room than that, the body could not move at all.

use super::context::{Candidate, QueryContext};
use crate::math::{Polar, VecN, Vector, max, power_of_two};

/// The two sides of a hall may differ from parallel by this angle.
const MAX_ANGLE: f32 = power_of_two(-10);
/// A body may be off the middle of a hall by this fraction of its radius. That can be many skin
/// widths, because the skin shrinks as the body nears the origin.
const MAX_OFFSET: f32 = power_of_two(-10);
/// The search for the two sides considers this many of the nearest walls. That is enough for a seam
/// on each side and one in the hall's end.
const MAX_SIDES: usize = 6;

/// A wall beside the body.
#[derive(Clone, Copy)]
struct Side<const N: usize> {
    gap: f32,
    id: usize,
    normal: VecN<N>,
}

/// Two parallel walls on opposite sides of the body.
#[derive(Clone, Copy)]
pub(in crate::walls) struct Hall<const N: usize> {
    /// The unit vector toward one of the walls.
    pub(in crate::walls) normal: VecN<N>,
    /// The gap to each wall when the body is in the middle.
    pub(in crate::walls) gap: f32,
    /// The larger skin width of the two walls.
    skin: f32,
}

impl<V: Vector<N>, const N: usize> QueryContext<'_, V, N> {
    /// Returns the narrowest hall whose walls each touch the body or are within `max_gap` of it.
    /// Walls that the body clearly overlaps do not count.
    pub(in crate::walls) fn hall(&self, max_gap: f32) -> Option<Hall<N>> {
        let mut sides = [Side { gap: f32::INFINITY, id: 0, normal: VecN::ZERO }; MAX_SIDES];
        let mut skin = self.ball.skin_width();
        let tolerance = max(MAX_OFFSET * self.radius, 2.0 * skin);
        let max_gap = max(max_gap, tolerance);
        let mut aabb = self.aabb_at(self.center, max_gap);
        self.for_each_candidate(&mut aabb, &mut |Candidate { id, wall, .. }, _| {
            let Polar { direction: normal, length } = wall.offset_from(self.center);
            let mut side = Side { gap: length - wall.radius - self.radius, id: *id, normal };
            if (-tolerance..max_gap).contains(&side.gap) {
                skin = max(skin, self.ball.skin_width_at(wall));
                // This is an insertion sort, so the order of the candidates does not matter.
                for kept in &mut sides {
                    if (side.gap, side.id) < (kept.gap, kept.id) {
                        core::mem::swap(&mut side, kept);
                    }
                }
            }
        });
        let mut found = sides.iter().take_while(|side| side.gap < max_gap);
        while let Some(one) = found.next() {
            let is_opposite = |other: &&Side<N>| (one.normal + other.normal).max_abs() < MAX_ANGLE;
            if let Some(other) = found.clone().find(is_opposite) {
                return Some(Hall { normal: one.normal, gap: (one.gap + other.gap) / 2.0, skin });
            }
        }
        None
    }

    /// If the body is in a hall with no room for a skin on both sides, returns the context of a
    /// slightly smaller body with half the skin. That body has an eighth of a skin width to spare
    /// on each side, so that rounding cannot put it in contact with both.
    pub(super) fn squeezed(&self) -> Option<Self> {
        let Hall { gap, skin, .. } = self.hall(0.0)?;
        self.shrunk(0.625 * skin - max(gap, 0.0), skin).filter(|_| gap < skin)
    }

    /// Works like [`Self::squeezed`], but leaves more to spare. It is for steering, which would
    /// stop before a wall that a step only grazes.
    pub(in crate::walls) fn loosely_in(&self, &Hall { gap, skin, .. }: &Hall<N>) -> Option<Self> {
        let spare = max(MAX_OFFSET / 2.0 * self.radius, 1.5 * skin);
        self.shrunk(spare, skin).filter(|_| gap < spare)
    }

    fn shrunk(&self, by: f32, skin: f32) -> Option<Self> {
        // A smaller body would not be sure to keep its center on its own side of the walls.
        (self.radius > 4.0 * skin).then(|| Self { ball: self.ball.with_half_skin(-by), ..*self })
    }
}
