//! The least turn, to one side, that clears a wall and all that is joined to it.

use core::f32::consts::PI;

use super::clearance::Clearance;
use crate::math::angle::{complementary_sine, cos_sin};
use crate::math::{Polar, VecN, Vector, max, min, sanitize};
use crate::walls::query::context::{Met, Near, View};
use crate::walls::wall::Capsule;

/// How many joined walls it follows before it gives up on a side.
const LINKS: usize = 16;
/// A linked wall must add this much, in radians or in radii, so that rounding makes no loop.
const GAIN: f32 = 0.001;
/// Within this sine of dead ahead, a wall is on both sides. So a body that is sent beyond it comes to
/// rest, and does not pace round a rock in front of it.
const HEAD_ON: f32 = 0.25;

/// The half of the ground that is on one side of a wish.
pub(super) struct Side<'a, V, const N: usize> {
    pub(super) view: &'a View<'a, V, N>,
    pub(super) clearance: &'a Clearance,
    /// The direction of the wish.
    pub(super) ahead: VecN<N>,
    /// The unit vector at right angles to it, toward this side.
    pub(super) aside: VecN<N>,
}

/// How far a wall sticks out to a side.
#[derive(Clone, Copy)]
struct Obstacle<const N: usize> {
    number: usize,
    radius: f32,
    /// The end to get round: the one that forces the turn, or else the one furthest to the side. By
    /// the side alone, the near corner of a room would pass for a way out.
    end: VecN<N>,
    /// The sideways distance from the body to beyond the wall.
    width: f32,
    /// The angle from the wish that passes it with the margin.
    turn: f32,
}

impl<V: Vector<N>, const N: usize> Side<'_, V, N> {
    /// The angle of the way round, if it has an end within the detour.
    pub(super) fn turn_round(&self, met: &Met<N>) -> Option<f32> {
        let blocked_at = self.view.center + self.ahead * met.contact.distance;
        let mut last = self.obstacle(met.number, &met.wall, 0.0);
        for _ in 0..LINKS {
            let detour = (last.end - blocked_at).finite()?.polar().length - last.radius;
            if !(..=PI).contains(&last.turn) || detour > self.clearance.detour() {
                return None;
            }
            let Some(next) = self.widest_link(&last) else { return Some(last.turn) };
            let (turn, width) = (max(last.turn, next.turn), max(last.width, next.width));
            last = Obstacle { turn, width, ..next };
        }
        None
    }

    /// The direction of the wish, turned toward this side.
    pub(super) fn turned(&self, angle: f32) -> VecN<N> {
        let [cos, sin] = cos_sin(angle);
        self.ahead * cos + self.aside * sin
    }

    /// Of the walls that leave no room past `last`, the one that sticks out most beyond it.
    fn widest_link(&self, last: &Obstacle<N>) -> Option<Obstacle<N>> {
        let (view, radius) = (self.view, self.clearance.radius());
        let mut widest: Option<Obstacle<N>> = None;
        let mut offer = |number: usize, wall: &Capsule<N>| {
            let link = self.obstacle(number, wall, last.turn);
            let adds = link.turn > last.turn + GAIN || link.width > last.width + GAIN * radius;
            if adds && widest.is_none_or(|it| (link.width, it.number) > (it.width, number)) {
                widest = Some(link);
            }
        };
        let mut probe = view.probe(last.end, last.radius + self.opening());
        view.search(&mut probe, &mut |Near { number, wall, .. }, _| {
            if *number != last.number && self.leaves_no_room(last, wall) {
                offer(*number, wall);
            }
        });
        let direction = self.turned(last.turn);
        let length = sanitize::speed((last.end - view.center).dot(direction));
        if let Some(met) = view.first_met(&Polar { direction, length }) {
            offer(met.number, &met.wall);
        }
        widest
    }

    /// The narrowest gap that the body goes through.
    fn opening(&self) -> f32 {
        2.0 * self.clearance.radius() + self.clearance.margin()
    }

    /// A fence that a rock leans on shuts only one side of that rock.
    fn leaves_no_room(&self, last: &Obstacle<N>, wall: &Capsule<N>) -> bool {
        let gap = |point| wall.offset_from(point).length - wall.radius;
        let is_on_other_side =
            || wall.offset_from(self.view.center).direction.dot(self.aside) < -HEAD_ON;
        let flank = (last.end + self.aside * last.radius).saturated();
        gap(last.end) - last.radius < self.opening()
            && (gap(flank) < self.opening() || !is_on_other_side())
    }

    /// Angles are added up from the turn so far, so that none wraps at π.
    fn obstacle(&self, number: usize, wall: &Capsule<N>, turn_so_far: f32) -> Obstacle<N> {
        let center = self.view.center;
        let room = wall.radius + self.clearance.radius() + self.clearance.margin();
        let nearest = wall.offset_from(center);
        let bearing = turn_so_far + self.angle(self.turned(turn_so_far), nearest.direction);
        let [from, to] = [wall.from, wall.to].map(|end| (end - center).dot(self.aside));
        let mut end = if to > from { wall.to } else { wall.from };
        let mut turn = bearing + half_angle(room, nearest.length);
        if wall.from != wall.to {
            for tip in [wall.from, wall.to] {
                let Polar { direction, length } = Polar::between(center, tip);
                let past_tip =
                    bearing + self.angle(nearest.direction, direction) + half_angle(room, length);
                if past_tip > max(turn, turn_so_far) {
                    end = tip;
                }
                turn = max(turn, past_tip);
            }
        }
        Obstacle { number, radius: wall.radius, end, width: max(from, to) + wall.radius, turn }
    }

    /// From one direction to another, positive toward this side.
    fn angle(&self, from: VecN<N>, to: VecN<N>) -> f32 {
        let [from_ahead, from_aside] = [from.dot(self.ahead), from.dot(self.aside)];
        libm::atan2f(
            from_ahead * to.dot(self.aside) - from_aside * to.dot(self.ahead),
            from.dot(to),
        )
    }
}

/// Half the angle that a circle fills from a distance, and a right angle from inside it.
fn half_angle(radius: f32, distance: f32) -> f32 {
    let sine = min(1.0, radius / distance);
    libm::atan2f(sine, complementary_sine(sine))
}
