//! Obstacles that overlap. The tangent of one leads into the next, so they are passed as one.

use super::obstacle::{Obstacle, TOUCHING};
use super::shadow::{Edge, Shadow};
use crate::math::angle::complementary_sine;
use crate::math::{Polar, VecN, max, min, sanitize, sqrt};

/// With no way past, it looks half as far and goes half as fast, this many times, before it stops.
const SECOND_LOOKS: usize = 3;

/// Whether a course leads into an obstacle that overlaps another, or round one toward such another.
#[inline(always)]
pub(super) fn blocks<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>> + Clone,
    course: VecN<N>,
) -> bool {
    obstacles.clone().filter(|obstacle| obstacle.meets(course)).any(|obstacle| {
        let enters = obstacle.is_entered_by(course);
        obstacles.clone().any(|other| {
            (enters || obstacle.has_beside(&other, course)) && obstacle.overlaps(&other)
        })
    })
}

/// The velocity past all the obstacles, and out of those that the agent is in. It turns in the
/// plane of the wish and the direction `bent`.
#[inline(never)]
pub(super) fn round_all<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>> + Clone,
    wish: Polar<N>,
    bent: VecN<N>,
    exit_speed: f32,
) -> VecN<N> {
    let view = View { ahead: wish.direction, aside: wish.direction.perpendicular_toward(bent) };
    let onward = view.way_past(obstacles.clone());
    let Some((outward, urgency)) = way_out(obstacles, bent) else {
        return (onward * wish.length).saturated();
    };
    let exit_speed = max(exit_speed, wish.length * urgency);
    let fastest = max(exit_speed, wish.length);
    let both = (onward * (0.5 * wish.length) + outward * (0.5 * exit_speed)).polar();
    (both.direction * max(exit_speed, min(fastest, 2.0 * both.length))).saturated()
}

/// The direction out of the obstacles that the agent is in, if it is in any, and how urgent it is.
#[inline(always)]
fn way_out<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>>,
    fallback: VecN<N>,
) -> Option<(VecN<N>, f32)> {
    let (mut sum, mut total, mut urgency, mut strongest) = (VecN::ZERO, 0.0, 0.0, fallback);
    for obstacle in obstacles.filter(|obstacle| obstacle.gap() < 0.0) {
        let (outward, weight) = (-obstacle.offset.direction, obstacle.urgency());
        (sum, total) = (sum + outward * weight, total + weight);
        if weight > urgency && !outward.is_zero() {
            (urgency, strongest) = (weight, outward);
        }
    }
    // Between two centres the pushes cancel. What is lost goes to the side.
    let net = sum.polar();
    let side = strongest.perpendicular_toward(net.direction);
    let lost = sanitize::limit(0.5 * total - net.length);
    (total > 0.0).then(|| ((sum + side * lost).polar().direction, urgency))
}

/// The half plane before an agent. A direction in it is a slope: aside over ahead.
struct View<const N: usize> {
    ahead: VecN<N>,
    aside: VecN<N>,
}

impl<const N: usize> View<N> {
    /// The free direction with the least detour, times the share of the speed to take it at.
    #[inline(always)]
    fn way_past(&self, obstacles: impl Iterator<Item = Obstacle<N>> + Clone) -> VecN<N> {
        let farthest = obstacles.clone().fold(0.0, |most, it| max(most, it.offset.length));
        let mut share = 1.0;
        for _ in 0..=SECOND_LOOKS {
            let near = obstacles.clone().filter(|obstacle| obstacle.gap() <= farthest * share);
            let shadow = Shadow::ahead(near.filter_map(|obstacle| self.shadow(&obstacle)));
            if let Some(slope) = shadow.way_round() {
                // The wish, projected on that direction.
                return (self.ahead + self.aside * slope) * (share / (1.0 + slope * slope));
            }
            if shadow.is_all_ahead() {
                // It faces a flat wall, which a nearer look would only creep up to.
                break;
            }
            share *= 0.5;
        }
        VecN::ZERO
    }

    /// The directions that an obstacle hides. From inside, those are all that lead deeper.
    fn shadow(&self, obstacle: &Obstacle<N>) -> Option<Shadow> {
        let Polar { direction, length } = obstacle.offset;
        let (x, y) = (direction.dot(self.ahead), direction.dot(self.aside));
        let off_plane = self.aside.reject(self.ahead.reject(direction));

        let sine = min(1.0, obstacle.radius / length * TOUCHING);
        let in_plane = sine * sine - off_plane.dot(off_plane);
        let (cos, sin) = (complementary_sine(sine), sqrt(sanitize::limit(in_plane)));
        let (low, high) =
            ([x * cos + y * sin, y * cos - x * sin], [x * cos - y * sin, y * cos + x * sin]);

        let edge = |[ahead, aside]: [f32; 2], side: f32| Edge {
            slope: if ahead > 0.0 { aside / ahead } else { side * f32::INFINITY },
            reach: if y * side >= 0.0 { length } else { 0.0 },
        };
        (sin > 0.0 && (x > 0.0 || low[0] > 0.0 || high[0] > 0.0))
            .then(|| Shadow { low: edge(low, -1.0), high: edge(high, 1.0) })
    }
}
