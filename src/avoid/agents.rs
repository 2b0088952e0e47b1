use crate::math::angle::other_leg;
use crate::math::{Polar, Sum, VecN, Vector, larger, sanitize, saturate, smaller};

/// How many neighbours are weighed against each other.
const HEEDED: usize = 6;

/// The share of a dodge that an agent takes. If both of a pair took all of it, each would see no
/// need in the next frame, and they would shudder.
const SHARE: f32 = 0.8;

/// How much worse it is to head into another neighbour than to turn as much.
const PENALTY: f32 = 10.0;

/// A turn to the fixed side counts as this much of its size, so that a mirrored pair parts.
const HABIT: f32 = 0.9;

/// A desired velocity, with a sidestep for each agent that it would pass too closely:
/// `truncate(desired + Σ aside * (clearance - miss distance) / time, max_speed)`.
///
/// Another agent is `(position, velocity)`. It counts if its [`closest_approach`] is strictly
/// within `clearance`, centre to centre, and sooner than `horizon`, a time. A sidestep is at most
/// `2 * max_speed * (1 - miss distance / clearance)`. A head-on pair steps to opposite sides.
///
/// Bad agents are skipped, and so is any at the agent's own position, so the list may include it.
/// A bad position, `desired` or `max_speed` gives zero. In a dense crowd sidesteps conflict, and
/// agents touch.
///
/// On the ground in 3D, [`flatten`](crate::flatten) every vector first. Otherwise it may dodge up or
/// down, which a walker cannot.
///
/// # Examples
/// ```
/// let oncoming = [([8.0, -0.5], [-2.0, 0.0])];
/// let dodge = steermath::avoid_agents_velocity([0.0, 0.0], [2.0, 0.0], oncoming, 1.5, 4.0, 3.0);
/// assert!(steermath::distance(dodge, [2.0, 0.5]) < 1e-5);
/// ```
#[doc(alias = "collision_avoidance")]
#[must_use]
pub fn avoid_agents_velocity<V: Vector<N>, const N: usize>(
    position: V,
    desired: V,
    others: impl IntoIterator<Item = (V, V)>,
    clearance: f32,
    horizon: f32,
    max_speed: f32,
) -> V {
    sanitize::or_zero(|| {
        let (position, desired) = (sanitize::vector(position)?, sanitize::vector(desired)?);
        let (clearance, horizon) = (sanitize::limit(clearance), sanitize::limit(horizon));
        // Velocities are in units of this speed, so that their products stay in range.
        let max_speed = sanitize::speed(max_speed);
        let unit = larger(max_speed, desired.polar().length);
        (max_speed > 0.0 && horizon > 0.0).then_some(()).or(Some(()))?;

        let (mut soonest, mut sum) = (Soonest::NONE, Sum::ZERO);
        sum.add(desired, 1.0);
        for (other, velocity) in others {
            let Some(offset) = sanitize::vector(other).map(|other| Polar::between(position, other))
            else {
                continue;
            };
            if offset.length == 0.0 {
                continue;
            }
            let sine = clearance / offset.length;
            if offset.length < clearance && horizon > 0.0 {
                sum.add(
                    -offset.direction,
                    saturate(2.0 * (max_speed * (1.0 - offset.length / clearance))),
                );
            }
            let relative = (desired / unit - VecN::of(velocity).good_or_zero() / unit)
                .saturated()
                .truncated(1e6);
            let distance = offset.length / unit / horizon;
            let gap = distance * sanitize::limit(1.0 - sine);
            let wait = gap / (relative.dot(offset.direction) + 0.25);
            if wait >= 0.0 && wait < 1.0 {
                let sine = smaller(1.0, sine);
                soonest.keep(
                    wait,
                    Neighbour {
                        toward: offset.direction,
                        cone: [other_leg(sine), sine],
                        distance,
                        relative,
                    },
                );
            }
        }
        sum.add(soonest.dodge() * SHARE, unit);
        Some(sum.truncated(max_speed))
    })
}

#[derive(Clone, Copy)]
struct Neighbour<const N: usize> {
    toward: VecN<N>,
    cone: [f32; 2],
    distance: f32,
    relative: VecN<N>,
}

impl<const N: usize> Neighbour<N> {
    /// How urgent, and how deep in the cone.
    fn threat(&self, change: VecN<N>) -> Option<(f32, f32)> {
        let [cos, sin] = self.cone;
        let velocity = self.relative + change;
        let closing = velocity.dot(self.toward);
        let across = self.toward.reject(velocity);
        let (inside, outside) = (closing * sin, across.dot(across) * cos * cos);
        if closing <= 0.0 || inside * inside <= outside {
            return None;
        }
        let entry =
            self.distance * cos * cos / (closing + crate::math::sqrt(inside * inside - outside));
        let urgency = smaller(1.0, 2.0 * (1.0 - entry));
        (urgency > 0.0).then(|| (urgency, inside - crate::math::sqrt(outside)))
    }
}

struct Soonest<const N: usize>([Option<(f32, Neighbour<N>)>; HEEDED]);

impl<const N: usize> Soonest<N> {
    const NONE: Self = Self([None; HEEDED]);

    fn keep(&mut self, wait: f32, neighbour: Neighbour<N>) {
        let mut held = (wait, neighbour);
        for slot in &mut self.0 {
            match slot {
                Some(kept) if held.0 < kept.0 => core::mem::swap(kept, &mut held),
                Some(_) => {}
                None => return *slot = Some(held),
            }
        }
    }

    fn iter(&self) -> impl Iterator<Item = &Neighbour<N>> {
        self.0.iter().map_while(|slot| Some(&slot.as_ref()?.1))
    }

    fn dodge(&self) -> VecN<N> {
        let threats = |change| self.iter().filter_map(move |n| n.threat(change));
        let (urgency, owed) = threats(VecN::ZERO)
            .fold((0.0, 0.0), |(most, sum), (u, d)| (larger(most, u), sum + u * d));
        if urgency == 0.0 {
            return VecN::ZERO;
        }
        let (mut best, mut least) = (VecN::ZERO, PENALTY * owed / urgency);
        for n in self.iter() {
            let Polar { direction, length } = n.relative.polar();
            let near = n.toward.side_toward(direction);
            let fixed = n.toward.side_toward(n.toward);
            for side in [near, -near, fixed].into_iter().take(N) {
                let change = (n.toward * n.cone[0] + side * n.cone[1]) * length - n.relative;
                let mut cost =
                    change.polar().length * if side.dot(fixed) > 0.5 { HABIT } else { 1.0 };
                if cost < least {
                    cost += PENALTY * threats(change).map(|(u, d)| u * d).sum::<f32>() / urgency;
                    if cost < least {
                        (best, least) = (change, cost);
                    }
                }
            }
        }
        best * urgency
    }
}
