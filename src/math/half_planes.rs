//! The point nearest a target among those that obey some half-planes.

use super::{VecN, max, min, sqrt};

/// Unit vectors whose angle has a sine under this count as parallel.
const PARALLEL: f32 = 1e-6;

/// The points with `normal · point <= bound`. The normal is a unit vector.
#[derive(Clone, Copy)]
pub(crate) struct HalfPlane<const N: usize> {
    pub(crate) normal: VecN<N>,
    pub(crate) bound: f32,
}

impl<const N: usize> HalfPlane<N> {
    pub(crate) const UNSET: Self = Self { normal: VecN::ZERO, bound: 0.0 };

    /// Negative for a point that breaks it.
    #[inline]
    pub(crate) fn slack(&self, point: VecN<N>) -> f32 {
        self.bound - self.normal.dot(point)
    }

    /// The point on this plane that is nearest `target`, obeys `earlier`, and is no longer than `ball`.
    ///
    /// If the best point for `earlier` breaks this plane, that is the best point for them all.
    /// Rounding now and then gives `None` although there is one, so callers need a safe fallback.
    pub(crate) fn nearest_on(
        &self,
        target: VecN<N>,
        earlier: &[Self],
        ball: Option<f32>,
    ) -> Option<VecN<N>> {
        let (foot, disc) = (self.normal * self.bound, section(ball, self.bound)?);
        if N == 2 {
            let along = cross(self.normal, VecN([0.0, 0.0, 1.0]));
            return nearest_on_line(foot, along, disc, target, earlier);
        }
        let aside = target.perpendicular_part(self.normal);
        let mut best = foot + disc.map_or(aside, |radius| aside.truncated(radius));
        for (count, other) in earlier.iter().enumerate() {
            if other.slack(best) >= 0.0 {
                continue;
            }
            let rise = other.normal.perpendicular_part(self.normal).polar();
            let slack = other.slack(foot);
            if rise.length > PARALLEL {
                let on_both = foot + rise.direction * (slack / rise.length);
                let along = cross(self.normal, rise.direction.resized());
                let chord = section(disc, slack / rise.length)?;
                best = nearest_on_line(on_both, along, chord, target, earlier.get(..count)?)?;
            } else if slack < -PARALLEL * self.bound.abs() {
                return None;
            }
        }
        Some(best)
    }
}

/// The point nearest `target` that obeys `planes` and is no longer than `ball`, if one is found.
pub(crate) fn nearest_within<const N: usize>(
    planes: &[HalfPlane<N>],
    ball: f32,
    target: VecN<N>,
) -> Option<VecN<N>> {
    let mut best = target.truncated(ball);
    for (count, plane) in planes.iter().enumerate() {
        if plane.slack(best) < 0.0 {
            best = plane.nearest_on(target, planes.get(..count)?, Some(ball))?.finite()?;
        }
    }
    Some(best)
}

/// The radius that is left of a ball, cut at `offset` from its centre. `None` if the cut misses it.
#[inline]
fn section(ball: Option<f32>, offset: f32) -> Option<Option<f32>> {
    let Some(radius) = ball else { return Some(None) };
    (offset.abs() <= radius).then(|| Some(sqrt(radius - offset) * sqrt(radius + offset)))
}

/// The answer keeps the form `base + along t`: taking the normal part off a huge target would cancel.
fn nearest_on_line<const N: usize>(
    base: VecN<N>,
    along: VecN<N>,
    half_length: Option<f32>,
    target: VecN<N>,
    planes: &[HalfPlane<N>],
) -> Option<VecN<N>> {
    let mut high = half_length.unwrap_or(f32::MAX);
    let mut low = -high;
    for plane in planes {
        let (rate, slack) = (plane.normal.dot(along), plane.slack(base));
        if rate > PARALLEL {
            high = min(high, slack / rate);
        } else if rate < -PARALLEL {
            low = max(low, slack / rate);
        } else if slack < -PARALLEL * base.max_abs() {
            return None;
        }
    }
    if low - high > 1e-5 * (low.abs() + high.abs()) {
        return None;
    }
    (base + along * min(max(target.dot(along), low), high)).finite()
}

#[inline]
pub(crate) fn cross<const N: usize>(left: VecN<N>, right: VecN<3>) -> VecN<N> {
    let ([a, b, c], [x, y, z]) = (left.resized().0, right.0);
    VecN([b * z - c * y, c * x - a * z, a * y - b * x]).resized()
}

impl<const N: usize> VecN<N> {
    /// The part at right angles to a unit vector. The second pass removes what rounding left.
    #[inline]
    pub(crate) fn perpendicular_part(self, unit: Self) -> Self {
        unit.reject(unit.reject(self))
    }

    #[inline]
    pub(crate) fn max_abs(self) -> f32 {
        self.0.iter().fold(0.0, |largest, component| max(largest, component.abs()))
    }
}

#[cfg(test)]
mod tests {
    use super::{HalfPlane, VecN, nearest_within};

    #[test]
    fn the_edge_of_two_planes_ends_at_the_ball() {
        let slant = HalfPlane { normal: VecN([0.6, 0.8, 0.0]), bound: 1.8 };
        let planes = [slant, HalfPlane { normal: VecN([1.0, 0.0, 0.0]), bound: 1.0 }];
        // They meet over (1, 1.5), which leaves a height of 3 in a ball of 3.5.
        let found = nearest_within(&planes, 3.5, VecN([90.0, 50.0, 40.0])).unwrap();
        assert!((found - VecN([1.0, 1.5, 3.0])).max_abs() < 1e-5, "{:?}", found.0);
    }
}
