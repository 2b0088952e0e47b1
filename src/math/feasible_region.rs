//! Any number of half-planes, honoured in fixed memory.

use super::{HalfPlane, max, min};

/// A ball about the origin, and the `H` planes that cut deepest into it. Whatever lies within those
/// also obeys every other plane that was added, provided that the origin does.
pub(crate) struct FeasibleRegion<const N: usize, const H: usize> {
    planes: [HalfPlane<N>; H],
    count: usize,
    pub(crate) radius: f32,
}

impl<const N: usize, const H: usize> FeasibleRegion<N, H> {
    #[inline]
    pub(crate) fn new(radius: f32) -> Self {
        Self { planes: [HalfPlane::UNSET; H], count: 0, radius }
    }

    #[inline]
    pub(crate) fn planes(&self) -> &[HalfPlane<N>] {
        self.planes.get(..self.count).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn add(&mut self, plane: HalfPlane<N>) {
        let misses = plane.bound >= self.radius;
        match self.planes.get_mut(self.count) {
            // It is written either way, as a branch could not be predicted.
            Some(free) => (*free, self.count) = (plane, self.count + usize::from(!misses)),
            None if misses => {}
            None => self.replace_loosest(plane),
        }
    }

    /// The loosest plane leaves, and the ball shrinks until it implies that plane.
    fn replace_loosest(&mut self, mut loosest: HalfPlane<N>) {
        for kept in &mut self.planes {
            if kept.bound > loosest.bound {
                core::mem::swap(kept, &mut loosest);
            }
        }
        self.radius = min(self.radius, max(0.0, loosest.bound));
    }
}
