//! The intersection of any number of half-planes, approximated conservatively in fixed memory.

use super::{HalfPlane, Lanes, VecN, max, min, positive_part, vectorized};

/// A discarded half-plane is *tight* if its bound is under this fraction of the first radius.
const TIGHT_FRACTION: f32 = 0.125;

/// The points within `radius` of the origin that satisfy a set of half-planes.
///
/// Only the `H` most restrictive half-planes, those with the smallest bounds, are stored. The
/// radius shrinks to make up for the others, and [`Self::cut`] applies it. So a point of the region
/// satisfies every half-plane that was added, provided that the origin satisfies it.
pub(crate) struct FeasibleRegion<const N: usize, const H: usize, L = f32> {
    /// Each lane has its own half-planes first, and then [unbounded](HalfPlane::unbounded) ones.
    planes: [HalfPlane<N, L>; H],
    /// The largest number of half-planes in any lane.
    count: usize,
    /// The maximum distance from the origin. For a region of velocities, it is the speed limit.
    pub(crate) radius: L,
    /// The bound under which a half-plane is tight.
    tight_limit: L,
    /// The least bound of the tight half-planes that were discarded, and the box around their
    /// normals. They would shrink the radius to nothing, even if all of them are on one side.
    tight_bound: L,
    tight_normals: [VecN<N, L>; 2],
}

impl<const N: usize, const H: usize, L: Lanes> FeasibleRegion<N, H, L> {
    #[inline(always)]
    pub(crate) fn new(radius: L) -> Self {
        let ones = VecN([radius.splat(1.0); N]);
        Self {
            planes: [HalfPlane::unbounded(radius); H],
            count: 0,
            radius,
            tight_limit: radius * TIGHT_FRACTION,
            tight_bound: radius.splat(f32::INFINITY),
            tight_normals: [ones, -ones],
        }
    }

    /// Returns the radius within which every point satisfies the discarded half-planes.
    #[inline(always)]
    pub(crate) fn inner_radius(&self) -> L {
        min(self.radius, positive_part(self.tight_bound))
    }

    /// Shortens a finite vector so that it satisfies the discarded half-planes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn cut(&self, point: VecN<N, L>) -> VecN<N, L> {
        let point = point.truncated(self.radius);
        if L::all(self.tight_bound.is_above(f32::MAX)) {
            return point;
        }
        let ([low, high], mut farthest) = (self.tight_normals, self.radius.splat(0.0));
        for axis in 0..N {
            farthest = farthest + max(low.0[axis] * point.0[axis], high.0[axis] * point.0[axis]);
        }
        VecN::select(
            farthest.at_most(self.tight_bound),
            point,
            point.truncated(positive_part(self.tight_bound)),
        )
    }

    /// Returns the stored half-planes.
    #[inline(always)]
    pub(crate) fn planes(&self) -> &[HalfPlane<N, L>] {
        self.planes.get(..self.count).unwrap_or_default()
    }

    /// Returns the region in one lane.
    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> FeasibleRegion<N, H> {
        let mut region = FeasibleRegion::new(self.radius.lane(lane));
        region.tight_bound = self.tight_bound.lane(lane);
        region.tight_normals = [self.tight_normals[0].lane(lane), self.tight_normals[1].lane(lane)];
        for (copy, plane) in region.planes.iter_mut().zip(self.planes()) {
            *copy = HalfPlane { normal: plane.normal.lane(lane), bound: plane.bound.lane(lane) };
            region.count += usize::from(copy.bound != f32::INFINITY);
        }
        region
    }

    /// Adds a constraint in some lanes. It is dropped if every point within the radius already
    /// satisfies it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add(&mut self, plane: HalfPlane<N, L>, lanes: L::Mask) {
        let mut pending = lanes & !self.radius.at_most(plane.bound);
        if L::WIDTH > 1 {
            for kept in self.planes.iter_mut().take(self.count) {
                let is_free = kept.bound.equals(kept.bound.splat(f32::INFINITY));
                kept.assign(pending & is_free, plane);
                pending = pending & !is_free;
            }
        }
        match self.planes.get_mut(self.count) {
            // The element is written in any case, because a branch here would be unpredictable.
            Some(unused) => {
                unused.assign(pending, plane);
                self.count += usize::from(L::any(pending));
            }
            None if L::any(pending) => self.replace_loosest(plane, pending),
            None => {}
        }
    }

    /// Discards the half-plane with the largest bound, among the stored ones and the new one. Unless
    /// it is tight, the radius is then limited to that bound, so that the region implies it.
    #[inline(never)]
    fn replace_loosest(&mut self, mut loosest: HalfPlane<N, L>, lanes: L::Mask) {
        vectorized!(self.radius, {
            for kept in &mut self.planes {
                let (swaps, old) = (lanes & loosest.bound.less_than(kept.bound), *kept);
                kept.assign(swaps, loosest);
                loosest.assign(swaps, old);
            }
            let is_tight = lanes & loosest.bound.less_than(self.tight_limit);
            self.radius.assign(lanes & !is_tight, min(self.radius, positive_part(loosest.bound)));
            self.tight_bound.assign(is_tight, min(self.tight_bound, loosest.bound));
            let [low, high] = &mut self.tight_normals;
            for axis in 0..N {
                low.0[axis].assign(is_tight, min(low.0[axis], loosest.normal.0[axis]));
                high.0[axis].assign(is_tight, max(high.0[axis], loosest.normal.0[axis]));
            }
        })
    }
}
