//! The containment behavior, which keeps an agent inside bounds by braking before their edges.

use crate::body::motor::Motor;
use crate::math::{VecN, Vector, max, min, sanitize, saturate};
use crate::world::bounds::Bounds;

/// Slows and turns a desired velocity so that the motor keeps the agent inside `bounds`, without
/// the instant stop of the edge rule. Apply it last, just before [`Motor::drive`], with the same
/// motor and `dt`.
///
/// The speed toward each edge is limited to `(gap - step) / T`, with `step = s * dt` and
/// `T = s / a + 4τ + 2 dt`. Here `gap` is the distance to that edge, `s` is the greater of the
/// current and desired speeds, `a` is the motor's acceleration and `τ` is its response time. The
/// agent therefore curves to follow an edge at a distance of about one step.
///
/// If the motor still could not stop in time after this frame, the result is zero, so the agent
/// brakes in a straight line. An agent that can stop inside the bounds therefore stays able to. An
/// agent outside the bounds is steered back in, even while it is still moving away.
///
/// Inside the bounds, the result is also zero if the edges leave less than 1/64 of the desired
/// speed. A [`Wander`](crate::Wander) that takes the result as its heading then picks a new random
/// direction, and so leaves a corner.
///
/// A non-finite position, velocity or `desired` gives zero, and so does a `dt` that is not positive
/// and finite.
///
/// # Examples
/// ```
/// use steermath::{Bounds, Motor, checked, contain_velocity};
///
/// let bounds = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// let motor = checked!(Motor::new(5.0, 10.0, 0.1));
/// let [x, y] = contain_velocity([9.0, 0.0], [0.5, 3.0], [4.0, 3.0], &bounds, &motor, 0.02);
/// assert!(0.0 < x && x < 1.0 && y == 3.0);
/// ```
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
        let desired = motor.goal_velocity(sanitize::vector(desired)?);
        let dt = sanitize::time_step(dt)?;

        let speed = max(desired.polar().length, motor.horizontal(velocity).polar().length);
        let limit = EdgeSpeedLimit::new(speed, motor, dt);
        let clamped = motor.goal_velocity(clamp_to_edge_limits(&limit, desired, position, bounds));

        let agent = Agent { position, velocity, bounds, motor, dt };
        let blocked =
            clamped != desired && agent.is_inside() && is_blocked(&limit, desired, clamped, bounds);
        (!blocked && agent.can_stop_after_step(clamped)).then_some(clamped)
    })
}

/// An agent is blocked by the edges if they leave less than this fraction of its desired speed.
const BLOCKED_FRACTION: f32 = 1.0 / 64.0;

/// The maximum speed toward an edge, as a function of the gap to that edge.
struct EdgeSpeedLimit {
    /// The time in which the gap may close, which is `T` in the formula of [`contain_velocity`].
    time: f32,
    /// The distance of one step, which is how far inside the edge the agent settles.
    step: f32,
    /// Replaces `step` outside the bounds, and is at least the first step from rest. Otherwise an
    /// agent with no desired speed would approach the edge without ever crossing it.
    step_outside: f32,
}

impl EdgeSpeedLimit {
    #[inline]
    fn new(speed: f32, motor: &Motor, dt: f32) -> Self {
        let speed_from_rest =
            sanitize::speed(min(motor.max_speed(), motor.max_acceleration() * dt));
        Self {
            time: saturate(
                2.0 * (motor.stopping_distance_per_speed(speed) + motor.response_time() + dt),
            ),
            step: saturate(speed * dt),
            step_outside: saturate(max(speed, speed_from_rest) * dt),
        }
    }

    /// Returns the speed limit at `gap`. Outside the bounds, the gap and the limit are negative, so
    /// the agent must move back in.
    #[inline]
    fn at(&self, gap: f32) -> f32 {
        let step = if gap < 0.0 { self.step_outside } else { self.step };
        saturate((gap - step) / self.time)
    }
}

/// Clamps each component of `desired` to the speed limits of the two edges on its axis.
#[inline]
fn clamp_to_edge_limits<const N: usize>(
    limit: &EdgeSpeedLimit,
    mut desired: VecN<N>,
    position: VecN<N>,
    bounds: &Bounds<N>,
) -> VecN<N> {
    for axis in 0..N {
        let upper = limit.at(bounds.max()[axis] - position.0[axis]);
        let lower = -limit.at(position.0[axis] - bounds.min()[axis]);
        // The limits conflict if the bounds are narrower than two steps. Then aim for the middle.
        desired.0[axis] = if lower > upper {
            0.5 * lower + 0.5 * upper
        } else {
            max(lower, min(upper, desired.0[axis]))
        };
    }
    desired
}

/// Returns whether the edges leave almost nothing of the desired velocity.
///
/// Small bounds slow a motor with low acceleration everywhere. So `clamped` is compared with the
/// part of `desired` that a gap as wide as the bounds would allow.
fn is_blocked<const N: usize>(
    limit: &EdgeSpeedLimit,
    mut desired: VecN<N>,
    clamped: VecN<N>,
    bounds: &Bounds<N>,
) -> bool {
    for axis in 0..N {
        let max_speed = (bounds.max()[axis] - bounds.min()[axis]) / limit.time;
        desired.0[axis] = min(desired.0[axis].abs(), max_speed);
    }
    clamped.polar().length < BLOCKED_FRACTION * desired.polar().length
}

/// The state of the agent in this frame, for checking it against the bounds.
struct Agent<'a, const N: usize> {
    position: VecN<N>,
    velocity: VecN<N>,
    bounds: &'a Bounds<N>,
    motor: &'a Motor,
    dt: f32,
}

impl<const N: usize> Agent<'_, N> {
    /// Returns whether the agent can drive toward `desired` for one frame and then brake in a
    /// straight line without crossing an edge. An edge that the agent is already beyond is ignored,
    /// because braking cannot undo that.
    #[inline]
    fn can_stop_after_step(&self, desired: VecN<N>) -> bool {
        let next = self.motor.horizontal(self.motor.next_velocity(self.velocity, desired, self.dt));
        let time = saturate(self.dt + self.motor.stopping_distance_per_speed(next.polar().length));
        // This is the part of the velocity that the edge rule would remove before the agent stops.
        let removed = next - self.bounds.stepped(self.position, next, time).1;
        (0..N).all(|axis| removed.0[axis] == 0.0 || self.outside_sign(axis) * removed.0[axis] > 0.0)
    }

    /// Returns whether the agent is within the bounds, ignoring height for a motor on the ground.
    fn is_inside(&self) -> bool {
        self.motor
            .horizontal(VecN(core::array::from_fn::<_, N, _>(|axis| self.outside_sign(axis))))
            .is_zero()
    }

    /// Returns 1 if the agent is above the bounds on this axis, -1 if it is below, and 0 otherwise.
    #[inline]
    fn outside_sign(&self, axis: usize) -> f32 {
        let position = self.position.0[axis];
        f32::from(position > self.bounds.max()[axis])
            - f32::from(position < self.bounds.min()[axis])
    }
}
