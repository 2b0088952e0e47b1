use crate::body::motor::Motor;
use crate::math::{VecN, Vector, max, min, sanitize, saturate};
use crate::world::bounds::Bounds;

/// A desired velocity, slowed and turned so that the motor stays in the bounds without the edge
/// rule's instant stop. Apply it last before [`Motor::drive`], with the same motor and `dt`.
///
/// Speed toward each edge is held to `(gap - step) / T`, with `step = s * dt` and
/// `T = s / a + 4τ + 2 dt`. Here `gap` is the distance to that edge, `s` the greater of the current
/// and the desired speed, `a` the motor's acceleration and `τ` its response time. So the agent
/// curves along a wall about one step from it.
///
/// If the motor still could not stop in time after this frame, the result is zero: brake straight.
/// So an agent that could stop inside always can. One that is outside is led back in, even while it
/// still drifts away.
///
/// Inside, the result is also zero once the edges leave under 1/64 of the wish. So a
/// [`Wander`](crate::Wander) that is given it as its heading starts afresh, and leaves a corner.
///
/// Bad input gives zero, and so does a `dt` that is not positive and finite.
///
/// # Examples
/// ```
/// use steermath::{Bounds, Motor, checked, contain_velocity};
///
/// let field = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// let wheels = checked!(Motor::new(5.0, 10.0, 0.1));
/// let [x, y] = contain_velocity([9.0, 0.0], [0.5, 3.0], [4.0, 3.0], &field, &wheels, 0.02);
/// assert!(0.0 < x && x < 1.0 && y == 3.0);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/contain.svg"))]
#[doc(alias = "containment", alias = "geofence")]
#[must_use]
pub fn contain_velocity<V: Vector<N>, const N: usize>(
    position: V,
    velocity: V,
    desired: V,
    bounds: &Bounds<N>,
    motor: &Motor,
    dt: f32,
) -> V {
    sanitize::or_zero(|| {
        let (position, velocity) = (sanitize::vector(position)?, sanitize::vector(velocity)?);
        let (wish, dt) = (motor.attainable(sanitize::vector(desired)?), sanitize::time_step(dt)?);

        let speed = max(wish.polar().length, motor.horizontal(velocity).polar().length);
        let limit = EdgeSpeedLimit::new(speed, motor, dt);
        let held = motor.attainable(held_to(&limit, wish, position, bounds));

        let agent = Agent { position, velocity, bounds, motor, dt };
        let cornered = held != wish && agent.is_inside() && is_spent(&limit, wish, held, bounds);
        (!cornered && agent.may_drive_toward(held)).then_some(held)
    })
}

/// The share of a wish below which an agent is pressed against the edges.
const SPENT: f32 = 1.0 / 64.0;

/// The most speed toward an edge, by the gap to it.
struct EdgeSpeedLimit {
    /// `T`, in which the gap may close.
    time: f32,
    /// How far from the edge the agent is to settle.
    step: f32,
    /// An idle outsider must aim a first step inside, or it would only ever near the edge.
    step_outside: f32,
}

impl EdgeSpeedLimit {
    #[inline]
    fn new(speed: f32, motor: &Motor, dt: f32) -> Self {
        let from_rest = sanitize::speed(min(motor.max_speed(), motor.max_acceleration() * dt));
        Self {
            time: saturate(2.0 * (motor.coasting_time(speed) + motor.response_time() + dt)),
            step: saturate(speed * dt),
            step_outside: saturate(max(speed, from_rest) * dt),
        }
    }

    /// The gap is negative outside, and so is the limit: the agent must come back.
    #[inline]
    fn at(&self, gap: f32) -> f32 {
        let step = if gap < 0.0 { self.step_outside } else { self.step };
        saturate((gap - step) / self.time)
    }
}

/// The wish, with each axis within the limits of its two edges.
#[inline]
fn held_to<const N: usize>(
    limit: &EdgeSpeedLimit,
    mut wish: VecN<N>,
    position: VecN<N>,
    bounds: &Bounds<N>,
) -> VecN<N> {
    for axis in 0..N {
        let most = limit.at(bounds.max()[axis] - position.0[axis]);
        let least = -limit.at(position.0[axis] - bounds.min()[axis]);
        // In a gap narrower than two steps, it keeps to the middle.
        wish.0[axis] = if least > most {
            0.5 * least + 0.5 * most
        } else {
            max(least, min(most, wish.0[axis]))
        };
    }
    wish
}

/// Whether next to nothing is left of a wish. A small field slows a heavy motor everywhere, so the
/// measure is what its whole width would leave.
fn is_spent<const N: usize>(
    limit: &EdgeSpeedLimit,
    mut wish: VecN<N>,
    held: VecN<N>,
    bounds: &Bounds<N>,
) -> bool {
    for axis in 0..N {
        let across = (bounds.max()[axis] - bounds.min()[axis]) / limit.time;
        wish.0[axis] = min(wish.0[axis].abs(), across);
    }
    held.polar().length < SPENT * wish.polar().length
}

struct Agent<'a, const N: usize> {
    position: VecN<N>,
    velocity: VecN<N>,
    bounds: &'a Bounds<N>,
    motor: &'a Motor,
    dt: f32,
}

impl<const N: usize> Agent<'_, N> {
    /// Whether a frame of driving toward a wish, then braking straight, would never need the edge
    /// rule. An edge that it is already beyond does not count, since braking cannot undo that.
    #[inline]
    fn may_drive_toward(&self, wish: VecN<N>) -> bool {
        let next = self.motor.horizontal(self.motor.next_velocity(self.velocity, wish, self.dt));
        let time = saturate(self.dt + self.motor.coasting_time(next.polar().length));
        let dropped = next - self.bounds.stepped(self.position, next, time).1;
        (0..N).all(|axis| dropped.0[axis] == 0.0 || self.outward(axis) * dropped.0[axis] > 0.0)
    }

    /// Its height does not count if the motor is on the ground.
    fn is_inside(&self) -> bool {
        self.motor
            .horizontal(VecN(core::array::from_fn::<_, N, _>(|axis| self.outward(axis))))
            .is_zero()
    }

    /// The sign of the edge that it is beyond, or zero between the two.
    #[inline]
    fn outward(&self, axis: usize) -> f32 {
        let position = self.position.0[axis];
        f32::from(position > self.bounds.max()[axis])
            - f32::from(position < self.bounds.min()[axis])
    }
}
