//! The point nearest a target among those that obey some half-planes.

use super::{VecN, larger, smaller};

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

    fn slack(&self, point: VecN<N>) -> f32 {
        self.bound - self.normal.dot(point)
    }

    /// The point on this plane that is nearest `target` and obeys `earlier`.
    ///
    /// If the best point for `earlier` breaks this plane, that is the best point for them all.
    /// Rounding now and then gives `None` although there is one, so callers need a safe fallback.
    pub(crate) fn nearest_on(&self, target: VecN<N>, earlier: &[Self]) -> Option<VecN<N>> {
        let foot = self.normal * self.bound;
        if N == 2 {
            let along = cross(self.normal, VecN([0.0, 0.0, 1.0]));
            return nearest_on_line(foot, along, target, earlier);
        }
        let mut best = foot + target.across(self.normal);
        for (count, other) in earlier.iter().enumerate() {
            if other.slack(best) >= 0.0 {
                continue;
            }
            let rise = other.normal.across(self.normal).polar();
            let slack = other.slack(foot);
            if rise.length > PARALLEL {
                let on_both = foot + rise.direction * (slack / rise.length);
                let along = cross(self.normal, rise.direction.resized());
                best = nearest_on_line(on_both, along, target, earlier.get(..count)?)?;
            } else if slack < -PARALLEL * self.bound.abs() {
                return None;
            }
        }
        Some(best)
    }
}

/// The answer keeps the form `base + along t`: taking the normal part off a huge target would cancel.
fn nearest_on_line<const N: usize>(
    base: VecN<N>,
    along: VecN<N>,
    target: VecN<N>,
    planes: &[HalfPlane<N>],
) -> Option<VecN<N>> {
    let (mut low, mut high) = (-f32::MAX, f32::MAX);
    for plane in planes {
        let (rate, slack) = (plane.normal.dot(along), plane.slack(base));
        if rate > PARALLEL {
            high = smaller(high, slack / rate);
        } else if rate < -PARALLEL {
            low = larger(low, slack / rate);
        } else if slack < -PARALLEL * base.largest_size() {
            return None;
        }
    }
    if low - high > 1e-5 * (low.abs() + high.abs()) {
        return None;
    }
    (base + along * smaller(larger(target.dot(along), low), high)).good()
}

fn cross<const N: usize>(left: VecN<N>, right: VecN<3>) -> VecN<N> {
    let ([a, b, c], [x, y, z]) = (left.resized().0, right.0);
    VecN([b * z - c * y, c * x - a * z, a * y - b * x]).resized()
}

impl<const N: usize> VecN<N> {
    /// The part at right angles to a unit vector. The second pass removes what rounding left.
    #[inline]
    pub(crate) fn across(self, unit: Self) -> Self {
        unit.reject(unit.reject(self))
    }

    #[inline]
    pub(crate) fn largest_size(self) -> f32 {
        self.0.iter().fold(0.0, |largest, component| larger(largest, component.abs()))
    }
}
