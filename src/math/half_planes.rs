//! Finds the point nearest to a target among the points that satisfy a set of half-planes. The
//! solver adds one constraint at a time, like the incremental linear program of ORCA.

use super::{Lanes, VecN, max, min, vectorized};

/// Two unit vectors are treated as parallel if the sine of the angle between them is below this.
const PARALLEL_SINE: f32 = 1e-6;
/// Rounding may make the ends of an interval cross. It counts as empty only if they cross by more
/// than this fraction of their magnitudes.
const INTERVAL_TOLERANCE: f32 = 1e-5;

/// The linear constraint `normal · point <= bound`. In 3D it is a half-space.
///
/// Its *boundary* is the line or plane on which the two sides are equal.
#[derive(Clone, Copy)]
pub(crate) struct HalfPlane<const N: usize, L = f32> {
    /// A unit vector that points toward the forbidden side.
    pub(crate) normal: VecN<N, L>,
    /// The signed distance from the origin to the boundary. It is negative if the origin is on the
    /// forbidden side.
    pub(crate) bound: L,
}

/// A point in each lane, and a mask of the lanes in which one was found.
pub(crate) type Found<const N: usize, L> = (VecN<N, L>, <L as Lanes>::Mask);

impl<const N: usize> HalfPlane<N> {
    /// A placeholder for the unused elements of an array.
    pub(crate) const UNSET: Self = Self { normal: VecN::ZERO, bound: 0.0 };

    /// Returns the point on this boundary that is nearest to `target` and satisfies `earlier`.
    ///
    /// If the best point for `earlier` alone violates this half-plane, the result is the best point
    /// for all the constraints together.
    ///
    /// Returns `None` if there is no such point. Rounding occasionally gives `None` although a
    /// point exists, so callers need a safe fallback.
    pub(crate) fn nearest_on(&self, target: VecN<N>, earlier: &[Self]) -> Option<VecN<N>> {
        let (point, is_found) = self.nearest_on_within(target, earlier, None);
        is_found.then_some(point)
    }
}

impl<const N: usize, L: Lanes> HalfPlane<N, L> {
    /// Returns a constraint that every point satisfies.
    #[inline(always)]
    pub(crate) fn unbounded(witness: L) -> Self {
        Self { normal: VecN::zero(witness), bound: witness.splat(f32::INFINITY) }
    }

    #[inline(always)]
    pub(crate) fn assign(&mut self, mask: L::Mask, plane: Self) {
        self.normal.assign(mask, plane.normal);
        self.bound.assign(mask, plane.bound);
    }

    /// Returns the signed distance from `point` to the boundary. It is negative if the point
    /// violates the constraint.
    #[inline(always)]
    pub(crate) fn slack(&self, point: VecN<N, L>) -> L {
        self.bound - self.normal.dot(point)
    }

    /// Works like [`HalfPlane::nearest_on`], among the points within `max_length` of the origin if
    /// that is given.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn nearest_on_within(
        &self,
        target: VecN<N, L>,
        earlier: &[Self],
        max_length: Option<L>,
    ) -> Found<N, L> {
        // `foot` is the point of the boundary nearest to the origin. The length limit confines the
        // result to a disc around it, which in 2D is a line segment.
        let foot = self.normal * self.bound;
        let (disc_radius, mut is_found) = cross_section_radius(max_length, self.bound);
        if N == 2 {
            let direction = cross(self.normal, VecN::splat(self.bound, VecN([0.0, 0.0, 1.0])));
            let (point, exists) = nearest_on_line(foot, direction, disc_radius, target, earlier);
            return (point, is_found & exists);
        }
        let mut tangential = target.perpendicular_part(self.normal);
        if let Some(radius) = disc_radius {
            tangential = tangential.truncated(radius);
        }
        let mut best = foot + tangential;
        for (index, other) in earlier.iter().enumerate() {
            let is_violated = is_found & !other.slack(best).reaches(0.0);
            if !L::any(is_violated) {
                continue;
            }
            // The best point violates `other`, so it moves to the line where the two boundaries
            // intersect. Parallel boundaries have no such line.
            let projected_normal = other.normal.perpendicular_part(self.normal).polar();
            let (slack, has_line) =
                (other.slack(foot), projected_normal.length.is_above(PARALLEL_SINE));
            let offset = slack / projected_normal.length;
            let base = foot + projected_normal.direction * offset;
            let direction = cross(self.normal, projected_normal.direction.resized());
            let (half_chord, is_in_disc) = cross_section_radius(disc_radius, offset);
            let before = earlier.get(..index).unwrap_or_default();
            let (point, exists) = nearest_on_line(base, direction, half_chord, target, before);
            let fails = has_line & !(is_in_disc & exists)
                | !has_line & slack.less_than(self.bound.abs() * -PARALLEL_SINE);
            best = VecN::select(is_violated & has_line, point, best);
            is_found = is_found & !(is_violated & fails);
        }
        (best, is_found)
    }
}

/// Returns the point nearest to `target` that satisfies all `planes` and is within `max_length` of
/// the origin. It finds none if there is no such point, or if rounding or overflow prevents that.
#[inline(never)]
pub(crate) fn nearest_within<const N: usize, L: Lanes>(
    planes: &[HalfPlane<N, L>],
    max_length: L,
    target: VecN<N, L>,
) -> Found<N, L> {
    vectorized!(max_length, {
        let (mut best, mut is_found) = (target.truncated(max_length), max_length.splat_mask(true));
        for (index, plane) in planes.iter().enumerate() {
            let is_violated = is_found & plane.slack(best).is_below(0.0);
            if L::any(is_violated) {
                let earlier = planes.get(..index).unwrap_or_default();
                let (point, exists) = plane.nearest_on_within(target, earlier, Some(max_length));
                best = VecN::select(is_violated, point, best);
                is_found = is_found & (!is_violated | exists & point.is_finite());
            }
        }
        (best, is_found)
    })
}

/// Returns the radius of the cross-section of a ball at `offset` from its center, and whether the
/// offset is inside the ball. A radius of `None` means an unlimited ball.
#[cfg_attr(not(debug_assertions), inline(always))]
fn cross_section_radius<L: Lanes>(ball_radius: Option<L>, offset: L) -> (Option<L>, L::Mask) {
    let Some(radius) = ball_radius else { return (None, offset.splat_mask(true)) };
    (Some((radius - offset).sqrt() * (radius + offset).sqrt()), offset.abs().at_most(radius))
}

/// Returns the finite point `base + direction * t` nearest to `target` that satisfies `planes`, with
/// `|t| <= half_length` if that is given.
///
/// `direction` is a unit vector perpendicular to `base`. The result is built from `base` and `t`,
/// because subtracting the normal component from a huge target would lose precision to
/// cancellation.
#[cfg_attr(not(debug_assertions), inline(always))]
fn nearest_on_line<const N: usize, L: Lanes>(
    base: VecN<N, L>,
    direction: VecN<N, L>,
    half_length: Option<L>,
    target: VecN<N, L>,
    planes: &[HalfPlane<N, L>],
) -> Found<N, L> {
    let tolerance = base.max_abs() * -PARALLEL_SINE;
    let mut t_max = half_length.unwrap_or(tolerance.splat(f32::MAX));
    let (mut t_min, mut is_empty) = (-t_max, tolerance.splat_mask(false));
    for plane in planes {
        let (slope, slack) = (plane.normal.dot(direction), plane.slack(base));
        let (rises, falls) = (slope.is_above(PARALLEL_SINE), slope.is_below(-PARALLEL_SINE));
        t_max = L::select(rises, min(t_max, slack / slope), t_max);
        t_min = L::select(falls, max(t_min, slack / slope), t_min);
        is_empty = is_empty | !(rises | falls) & slack.less_than(tolerance);
    }
    let ends_cross = ((t_min.abs() + t_max.abs()) * INTERVAL_TOLERANCE).less_than(t_min - t_max);
    let point = base + direction * min(max(target.dot(direction), t_min), t_max);
    (point, !(is_empty | ends_cross) & point.is_finite())
}

/// Returns the cross product `left × right`. In 2D, `left` is given a z of zero, and the z of the
/// result is dropped.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn cross<const N: usize, L: Lanes>(left: VecN<N, L>, right: VecN<3, L>) -> VecN<N, L> {
    let ([a, b, c], [x, y, z]) = (left.resized().0, right.0);
    VecN([b * z - c * y, c * x - a * z, a * y - b * x]).resized()
}

impl<const N: usize, L: Lanes> VecN<N, L> {
    /// Returns the component of this vector that is perpendicular to the unit vector `unit`. The
    /// second rejection removes the parallel component that rounding left after the first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn perpendicular_part(self, unit: Self) -> Self {
        unit.reject(unit.reject(self))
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
        let (found, is_found) = nearest_within(&planes, 3.5, VecN([90.0, 50.0, 40.0]));
        assert!(is_found && (found - VecN([1.0, 1.5, 3.0])).max_abs() < 1e-5, "{:?}", found.0);
    }
}
