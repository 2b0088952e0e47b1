//! The nearest spot where a body fits among all its fences.

use core::f32::consts::PI;

use super::context::View;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, max, min, power_of_two};
use crate::walls::fence::Fence;
use crate::walls::swept_aabb::Probe;
use crate::walls::wall::Capsule;

/// Spots along a wall are tried at distances that double this many times, up to its length.
const DOUBLINGS: i32 = 10;

/// The best spot so far.
struct Search {
    home: Option<VecN<2>>,
    distance: f32,
}

impl<V: Vector<N>, const N: usize> View<'_, V, N> {
    /// Whether the whole body, with its centre here, is on the right side of every fence.
    pub(in crate::walls) fn fits_at(&self, point: VecN<2>) -> bool {
        let probe = Probe::at_rest(point, self.radius + self.body.skin(), None);
        let is_clear = |wall: Capsule<2>| {
            probe.entry(&wall).is_none()
                || wall.offset_from(point).length - wall.radius >= self.radius
        };
        self.walls
            .fences
            .iter()
            .all(|fence| fence.capsules().all(is_clear) && !fence.shuts_out(point))
    }

    /// Of some spots beside the fences' walls, the nearest where the body fits. The nearest edge alone
    /// will not do: another fence may forbid its far side, or leave no room there.
    pub(in crate::walls) fn home(&self) -> Option<VecN<2>> {
        let mut search = Search { home: None, distance: f32::INFINITY };
        // The nearest walls go first, which spares most of the others a test.
        for fence in self.walls.fences {
            self.try_beside(&fence.nearest_wall(self.ground())?.0, &mut search);
        }
        for wall in self.walls.fences.iter().flat_map(Fence::capsules) {
            self.try_beside(&wall, &mut search);
        }
        search.home
    }

    fn try_beside(&self, wall: &Capsule<2>, search: &mut Search) {
        let (start, standoff) = (self.ground(), wall.radius + self.radius + 2.0 * self.body.skin());
        let nearest = wall.offset_from(start);
        for doubling in -1..=DOUBLINGS {
            let share = if doubling < 0 { 0.0 } else { power_of_two(doubling - DOUBLINGS) };
            let mut any_nearer = false;
            for share in [share, -share].into_iter().take(if share == 0.0 { 1 } else { 2 }) {
                let (foot, aside) = along(wall, start, &nearest, share);
                for spot in [foot + aside * standoff, foot - aside * standoff] {
                    let Some(spot) = spot.finite() else { continue };
                    let distance = Polar::between(start, spot).length;
                    any_nearer |= distance < search.distance;
                    if distance < search.distance && self.fits_at(spot) {
                        *search = Search { home: Some(spot), distance };
                    }
                }
            }
            if !any_nearer {
                break;
            }
        }
    }
}

/// A point of a wall's axis and a direction off it, a share of the wall away from its nearest point.
fn along(wall: &Capsule<2>, start: VecN<2>, nearest: &Polar<2>, share: f32) -> (VecN<2>, VecN<2>) {
    let foot = start + nearest.direction * nearest.length;
    let axis = Polar::between(wall.from, wall.to);
    if share == 0.0 && nearest.length > 0.0 {
        (foot, nearest.direction)
    } else if axis.length > 0.0 {
        let run = (foot - wall.from).dot(axis.direction) + share * axis.length;
        (
            wall.from + axis.direction * min(max(run, 0.0), axis.length),
            axis.direction.perpendicular(),
        )
    } else {
        let inward = if nearest.length > 0.0 { nearest.direction } else { VecN([1.0, 0.0]) };
        let [cos, sin] = cos_sin(share * PI / 2.0);
        (wall.from, inward * cos + inward.perpendicular() * sin)
    }
}
