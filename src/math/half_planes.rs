//! Finds the point nearest to a target among the points that satisfy a set of half-planes. The
//! solver adds one constraint at a time, like the incremental linear program of ORCA.

use super::{VecN, max, min, sqrt};

/// Two unit vectors are treated as parallel if the sine of the angle between them is below this.
const PARALLEL_SINE: f32 = 1e-6;
/// Rounding may make the ends of an interval cross. It counts as empty only if they cross by more
/// than this fraction of their magnitudes.
const INTERVAL_TOLERANCE: f32 = 1e-5;

/// The linear constraint `normal · point <= bound`. In 3D it is a half-space.
///
/// Its *boundary* is the line or plane on which the two sides are equal.
#[derive(Clone, Copy)]
pub(crate) struct HalfPlane<const N: usize> {
    /// A unit vector that points toward the forbidden side.
    pub(crate) normal: VecN<N>,
    /// The signed distance from the origin to the boundary. It is negative if the origin is on the
    /// forbidden side.
    pub(crate) bound: f32,
}

impl<const N: usize> HalfPlane<N> {
    /// A placeholder for the unused elements of an array.
    pub(crate) const UNSET: Self = Self { normal: VecN::ZERO, bound: 0.0 };

    /// Returns the signed distance from `point` to the boundary. It is negative if the point
    /// violates the constraint.
    #[inline]
    pub(crate) fn slack(&self, point: VecN<N>) -> f32 {
        self.bound - self.normal.dot(point)
    }

    /// Returns the point on this boundary that is nearest to `target`, satisfies `earlier`, and is
    /// within `max_length` of the origin if that is given.
    ///
    /// If the best point for `earlier` alone violates this half-plane, the result is the best point
    /// for all the constraints together.
    ///
    /// Returns `None` if there is no such point. Rounding occasionally gives `None` although a
    /// point exists, so callers need a safe fallback.
    pub(crate) fn nearest_on(
        &self,
        target: VecN<N>,
        earlier: &[Self],
        max_length: Option<f32>,
    ) -> Option<VecN<N>> {
        // `foot` is the point of the boundary nearest to the origin. The length limit confines the
        // result to a disc around it, which in 2D is a line segment.
        let foot = self.normal * self.bound;
        let disc_radius = cross_section_radius(max_length, self.bound)?;
        if N == 2 {
            let direction = cross(self.normal, VecN([0.0, 0.0, 1.0]));
            return nearest_on_line(foot, direction, disc_radius, target, earlier);
        }
        let tangential = target.perpendicular_part(self.normal);
        let mut best = foot + disc_radius.map_or(tangential, |radius| tangential.truncated(radius));
        for (index, other) in earlier.iter().enumerate() {
            if other.slack(best) >= 0.0 {
                continue;
            }
            // The best point violates `other`, so it moves to the line where the two boundaries
            // intersect. Parallel boundaries have no such line.
            let projected_normal = other.normal.perpendicular_part(self.normal).polar();
            let slack = other.slack(foot);
            if projected_normal.length > PARALLEL_SINE {
                let offset = slack / projected_normal.length;
                let base = foot + projected_normal.direction * offset;
                let direction = cross(self.normal, projected_normal.direction.resized());
                let half_chord = cross_section_radius(disc_radius, offset)?;
                best = nearest_on_line(base, direction, half_chord, target, earlier.get(..index)?)?;
            } else if slack < -PARALLEL_SINE * self.bound.abs() {
                return None;
            }
        }
        Some(best)
    }
}

/// Returns the point nearest to `target` that satisfies all `planes` and is within `max_length` of
/// the origin. Returns `None` if there is no such point, or if rounding or overflow prevents
/// finding it.
pub(crate) fn nearest_within<const N: usize>(
    planes: &[HalfPlane<N>],
    max_length: f32,
    target: VecN<N>,
) -> Option<VecN<N>> {
    let mut best = target.truncated(max_length);
    for (index, plane) in planes.iter().enumerate() {
        if plane.slack(best) < 0.0 {
            best = plane.nearest_on(target, planes.get(..index)?, Some(max_length))?.finite()?;
        }
    }
    Some(best)
}

/// Returns the radius of the cross-section of a ball, at `offset` from its center.
///
/// A `ball_radius` of `None` means an unlimited ball, and gives `Some(None)`. The result is `None`
/// if the offset is outside the ball.
#[inline]
fn cross_section_radius(ball_radius: Option<f32>, offset: f32) -> Option<Option<f32>> {
    let Some(radius) = ball_radius else { return Some(None) };
    (offset.abs() <= radius).then(|| Some(sqrt(radius - offset) * sqrt(radius + offset)))
}

/// Returns the point `base + direction * t` nearest to `target` that satisfies `planes`, with
/// `|t| <= half_length` if that is given. Returns `None` if there is no such finite point.
///
/// `direction` is a unit vector perpendicular to `base`. The result is built from `base` and `t`,
/// because subtracting the normal component from a huge target would lose precision to
/// cancellation.
fn nearest_on_line<const N: usize>(
    base: VecN<N>,
    direction: VecN<N>,
    half_length: Option<f32>,
    target: VecN<N>,
    planes: &[HalfPlane<N>],
) -> Option<VecN<N>> {
    let mut t_max = half_length.unwrap_or(f32::MAX);
    let mut t_min = -t_max;
    for plane in planes {
        let (slope, slack) = (plane.normal.dot(direction), plane.slack(base));
        if slope > PARALLEL_SINE {
            t_max = min(t_max, slack / slope);
        } else if slope < -PARALLEL_SINE {
            t_min = max(t_min, slack / slope);
        } else if slack < -PARALLEL_SINE * base.max_abs() {
            return None;
        }
    }
    if t_min - t_max > INTERVAL_TOLERANCE * (t_min.abs() + t_max.abs()) {
        return None;
    }
    (base + direction * min(max(target.dot(direction), t_min), t_max)).finite()
}

/// Returns the cross product `left × right`. In 2D, `left` is given a z of zero, and the z of the
/// result is dropped.
#[inline]
pub(crate) fn cross<const N: usize>(left: VecN<N>, right: VecN<3>) -> VecN<N> {
    let ([a, b, c], [x, y, z]) = (left.resized().0, right.0);
    VecN([b * z - c * y, c * x - a * z, a * y - b * x]).resized()
}

impl<const N: usize> VecN<N> {
    /// Returns the component of this vector that is perpendicular to the unit vector `unit`. The
    /// second rejection removes the parallel component that rounding left after the first.
    #[inline]
    pub(crate) fn perpendicular_part(self, unit: Self) -> Self {
        unit.reject(unit.reject(self))
    }

    /// Returns the largest absolute value of any component.
    #[inline]
    pub(crate) fn max_abs(self) -> f32 {
        self.0.iter().fold(0.0, |largest, component| max(largest, component.abs()))
    }
}

#[cfg(test)]
mod tests {
    use super::{HalfPlane, VecN, nearest_within};

    #[test]
    fn the_intersection_of_two_planes_ends_at_the_length_limit() {
        let slanted = HalfPlane { normal: VecN([0.6, 0.8, 0.0]), bound: 1.8 };
        let planes = [slanted, HalfPlane { normal: VecN([1.0, 0.0, 0.0]), bound: 1.0 }];
        // The boundaries intersect in the line x = 1, y = 1.5, which leaves a ball of radius 3.5 at
        // z = 3.
        let found = nearest_within(&planes, 3.5, VecN([90.0, 50.0, 40.0])).unwrap();
        assert!((found - VecN([1.0, 1.5, 3.0])).max_abs() < 1e-5, "{:?}", found.0);
    }
}
