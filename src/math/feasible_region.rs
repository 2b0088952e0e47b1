//! The intersection of any number of half-planes, approximated conservatively in fixed memory.

use super::{HalfPlane, max, min};

/// The points within `radius` of the origin that satisfy a set of half-planes.
///
/// Only the `H` most restrictive half-planes, those with the smallest bounds, are stored. The
/// radius shrinks to make up for the others. So a point of the region satisfies every half-plane
/// that was added, provided that the origin satisfies it.
pub(crate) struct FeasibleRegion<const N: usize, const H: usize> {
    planes: [HalfPlane<N>; H],
    count: usize,
    /// The maximum distance from the origin. For a region of velocities, it is the speed limit.
    pub(crate) radius: f32,
}

impl<const N: usize, const H: usize> FeasibleRegion<N, H> {
    #[inline]
    pub(crate) fn new(radius: f32) -> Self {
        Self { planes: [HalfPlane::UNSET; H], count: 0, radius }
    }

    /// Returns the stored half-planes.
    #[inline]
    pub(crate) fn planes(&self) -> &[HalfPlane<N>] {
        self.planes.get(..self.count).unwrap_or_default()
    }

    /// Adds a constraint. It is dropped if every point within the radius already satisfies it.
    #[inline]
    pub(crate) fn add(&mut self, plane: HalfPlane<N>) {
        let redundant = plane.bound >= self.radius;
        match self.planes.get_mut(self.count) {
            // A redundant half-plane is written too, but not counted, because a branch here would
            // be unpredictable.
            Some(slot) => {
                *slot = plane;
                self.count += usize::from(!redundant);
            }
            None if redundant => {}
            None => self.replace_loosest(plane),
        }
    }

    /// Discards the half-plane with the largest bound, among the stored ones and the new one. The
    /// radius is then limited to that bound (or to zero, if the bound is negative), so that the
    /// region implies the discarded constraint.
    fn replace_loosest(&mut self, mut loosest: HalfPlane<N>) {
        for kept in &mut self.planes {
            if kept.bound > loosest.bound {
                core::mem::swap(kept, &mut loosest);
            }
        }
        self.radius = min(self.radius, max(0.0, loosest.bound));
    }
}
