//! Avoidance of clusters, which are groups of obstacles that touch or overlap. The tangent of one
//! such obstacle leads into the next, so the agent steers around the cluster as a whole.

use super::blocked_cone::{BlockedCone, Tangent};
use super::obstacle::{Obstacle, TOLERANCE_FACTOR};
use crate::math::angle::complementary_sine;
use crate::math::{Polar, VecN, max, min, sanitize, sqrt};

/// If no direction is free, the search is retried at half the range and half the speed. The agent
/// stops after this many retries.
const MAX_RETRIES: usize = 3;

/// Returns whether a cluster blocks `heading`. It does if `heading` enters an obstacle that
/// overlaps another, or grazes an obstacle on the side where it overlaps another.
#[inline(always)]
pub(super) fn blocks<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>> + Clone,
    heading: VecN<N>,
) -> bool {
    obstacles.clone().filter(|obstacle| obstacle.is_touched_by(heading)).any(|obstacle| {
        let enters = obstacle.is_entered_by(heading);
        obstacles.clone().any(|other| {
            (enters || obstacle.has_on_passing_side(&other, heading)) && obstacle.overlaps(&other)
        })
    })
}

/// Returns the velocity that passes all the obstacles, and leaves any that contain the agent.
///
/// The agent turns in the plane of `desired` and `tangent`, which is the direction that avoiding
/// the obstacles one at a time gave.
#[inline(never)]
pub(super) fn steer_around_all<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>> + Clone,
    desired: Polar<N>,
    tangent: VecN<N>,
    exit_speed: f32,
) -> VecN<N> {
    let plane = TurningPlane {
        forward: desired.direction,
        lateral: desired.direction.perpendicular_toward(tangent),
    };
    let detour = plane.detour(obstacles.clone());
    let Some((outward, outward_fraction)) = exit_direction(obstacles, tangent) else {
        return (detour * desired.length).saturated();
    };
    let min_speed = max(exit_speed, desired.length * outward_fraction);
    let max_speed = max(min_speed, desired.length);
    // The detour and exit velocities are added at half scale, so that their sum cannot overflow.
    let half_sum = (detour * (0.5 * desired.length) + outward * (0.5 * min_speed)).polar();
    (half_sum.direction * max(min_speed, min(max_speed, 2.0 * half_sum.length))).saturated()
}

/// Returns the direction out of the obstacles that contain the agent, and their largest
/// [`Obstacle::outward_fraction`]. Returns `None` if the agent is outside all of them.
///
/// An obstacle that is centered on the agent has no outward direction, and is left out of that
/// maximum. If all are, the agent leaves perpendicular to `fallback`.
#[inline(always)]
fn exit_direction<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>>,
    fallback: VecN<N>,
) -> Option<(VecN<N>, f32)> {
    let (mut sum, mut total_weight) = (VecN::ZERO, 0.0);
    let (mut strongest, mut max_weight) = (fallback, 0.0);
    for obstacle in obstacles.filter(|obstacle| obstacle.gap() < 0.0) {
        let (outward, weight) = (-obstacle.offset.direction, obstacle.outward_fraction());
        (sum, total_weight) = (sum + outward * weight, total_weight + weight);
        if weight > max_weight && !outward.is_zero() {
            (strongest, max_weight) = (outward, weight);
        }
    }
    // Between two centers, the outward directions cancel. If the sum is shorter than half of the
    // total weight, the shortfall is added perpendicular to the strongest direction.
    let net = sum.polar();
    let side = strongest.perpendicular_toward(net.direction);
    let shortfall = sanitize::limit(0.5 * total_weight - net.length);
    (total_weight > 0.0).then(|| ((sum + side * shortfall).polar().direction, max_weight))
}

/// The plane in which an agent turns, given by two perpendicular unit vectors. A direction in its
/// forward half is stored as a slope: the lateral component divided by the forward component.
struct TurningPlane<const N: usize> {
    forward: VecN<N>,
    lateral: VecN<N>,
}

impl<const N: usize> TurningPlane<N> {
    /// Returns the free direction with the shortest detour, scaled by the fraction of the desired
    /// speed at which to follow it. Returns zero if no direction is free.
    #[inline(always)]
    fn detour(&self, obstacles: impl Iterator<Item = Obstacle<N>> + Clone) -> VecN<N> {
        let range =
            obstacles.clone().fold(0.0, |range, obstacle| max(range, obstacle.offset.length));
        let mut fraction = 1.0;
        for _ in 0..=MAX_RETRIES {
            let near = obstacles.clone().filter(|obstacle| obstacle.gap() <= range * fraction);
            let cone =
                BlockedCone::merge_ahead(near.filter_map(|obstacle| self.blocked_cone(&obstacle)));
            if let Some(slope) = cone.detour_slope() {
                // This is `forward` projected onto the tangent, and scaled by `fraction`.
                return (self.forward + self.lateral * slope) * (fraction / (1.0 + slope * slope));
            }
            if cone.is_entirely_ahead() {
                // The agent faces a flat wall. With a shorter range it would only creep up to it.
                break;
            }
            fraction *= 0.5;
        }
        VecN::ZERO
    }

    /// Returns the directions in this plane that an obstacle blocks, or `None` if it blocks none in
    /// the forward half. From inside an obstacle, all directions that lead deeper are blocked.
    fn blocked_cone(&self, obstacle: &Obstacle<N>) -> Option<BlockedCone> {
        let Polar { direction, length } = obstacle.offset;
        let (x, y) = (direction.dot(self.forward), direction.dot(self.lateral));
        let off_plane = self.lateral.reject(self.forward.reject(direction));

        // The tangents are `(x, y)` rotated each way by the half angle of the cone. In 3D, the
        // plane cuts a narrower cone out of a sphere whose center is off the plane.
        let sine = min(1.0, obstacle.radius / length * TOLERANCE_FACTOR);
        let in_plane_square = sine * sine - off_plane.dot(off_plane);
        let (cos, sin) = (complementary_sine(sine), sqrt(sanitize::limit(in_plane_square)));
        let low = [x * cos + y * sin, y * cos - x * sin];
        let high = [x * cos - y * sin, y * cos + x * sin];

        let tangent = |[forward, lateral]: [f32; 2], side: f32| Tangent {
            slope: if forward > 0.0 { lateral / forward } else { side * f32::INFINITY },
            distance: if y * side >= 0.0 { length } else { 0.0 },
        };
        (sin > 0.0 && (x > 0.0 || low[0] > 0.0 || high[0] > 0.0))
            .then(|| BlockedCone { low: tangent(low, -1.0), high: tangent(high, 1.0) })
    }
}
