//! Obstacles that overlap. The tangent of one leads into the next, so they are passed as one.

use super::obstacle::{Obstacle, TOUCHING};
use crate::math::angle::other_leg;
use crate::math::{Polar, VecN, larger, sanitize, smaller, sqrt};

/// A course that is this near a tangent, in radians, is on it.
const GRAZING: f32 = 1e-4;

/// With no way past, it looks half as far and goes half as fast, this many times, before it stops.
const SECOND_LOOKS: usize = 3;

/// Whether a course leads into an obstacle that overlaps another.
#[inline(always)]
pub(super) fn blocks<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>> + Clone,
    course: VecN<N>,
) -> bool {
    obstacles.clone().any(|obstacle| {
        let turn = obstacle.way_past(course).map_or(VecN::ZERO, |way| way - course);
        turn.dot(turn) > GRAZING * GRAZING
            && obstacles.clone().any(|other| obstacle.overlaps(&other))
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
    let view = View { ahead: wish.direction, aside: wish.direction.side_toward(bent) };
    let onward = view.way_past(obstacles.clone());
    let Some((outward, urgency)) = way_out(obstacles, bent) else {
        return (onward * wish.length).saturated();
    };
    let exit_speed = larger(exit_speed, wish.length * urgency);
    let fastest = larger(exit_speed, wish.length);
    let both = (onward * (0.5 * wish.length) + outward * (0.5 * exit_speed)).polar();
    (both.direction * larger(exit_speed, smaller(fastest, 2.0 * both.length))).saturated()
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
    let side = strongest.side_toward(net.direction);
    let lost = sanitize::limit(0.5 * total - net.length);
    (total > 0.0).then(|| ((sum + side * lost).polar().direction, urgency))
}

/// The half plane before an agent. A direction in it is a slope: aside over ahead.
struct View<const N: usize> {
    ahead: VecN<N>,
    aside: VecN<N>,
}

impl<const N: usize> View<N> {
    /// The nearest free direction, times the share of the speed to take it at.
    #[inline(always)]
    fn way_past(&self, obstacles: impl Iterator<Item = Obstacle<N>> + Clone) -> VecN<N> {
        let farthest = obstacles.clone().fold(0.0, |gap, obstacle| larger(gap, obstacle.gap()));
        let mut share = 1.0;
        for _ in 0..=SECOND_LOOKS {
            let near = obstacles.clone().filter(|obstacle| obstacle.gap() <= farthest * share);
            let slope = Shadow::ahead(near.filter_map(|obstacle| self.shadow(&obstacle))).edge();
            if slope.is_finite() {
                // The wish, projected on that direction.
                return (self.ahead + self.aside * slope) * (share / (1.0 + slope * slope));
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

        let sine = smaller(1.0, obstacle.radius / length * TOUCHING);
        let in_plane = sine * sine - off_plane.dot(off_plane);
        let (cos, sin) = (other_leg(sine), sqrt(sanitize::limit(in_plane)));
        let (low, high) =
            ([x * cos + y * sin, y * cos - x * sin], [x * cos - y * sin, y * cos + x * sin]);

        let slope = |[x, y]: [f32; 2], behind: f32| if x > 0.0 { y / x } else { behind };
        (sin > 0.0 && (x > 0.0 || low[0] > 0.0 || high[0] > 0.0)).then(|| Shadow {
            low: slope(low, f32::NEG_INFINITY),
            high: slope(high, f32::INFINITY),
        })
    }
}

/// A range of slopes. An end is infinite if it lies past a right angle.
#[derive(Clone, Copy, PartialEq)]
struct Shadow {
    low: f32,
    high: f32,
}

impl Shadow {
    /// The unbroken shadow that covers straight ahead.
    #[inline(always)]
    fn ahead(shadows: impl Iterator<Item = Self> + Clone) -> Self {
        let mut whole = Self { low: 0.0, high: 0.0 };
        loop {
            // A run of neighbours joins at once, so a wall in order takes few passes either way.
            let (before, mut run) = (whole, whole);
            for shadow in shadows.clone() {
                run = run.joined(shadow).unwrap_or(shadow);
                whole = whole.joined(run).unwrap_or(whole);
            }
            if whole == before {
                return whole;
            }
        }
    }

    fn joined(self, other: Self) -> Option<Self> {
        (self.low <= other.high && other.low <= self.high).then(|| Self {
            low: smaller(self.low, other.low),
            high: larger(self.high, other.high),
        })
    }

    /// The end that is the smaller turn. Rounding does not break a tie.
    fn edge(self) -> f32 {
        if -self.low * TOUCHING < self.high { self.low } else { self.high }
    }
}
