//! Formations: keeps a follower at a fixed offset from a leader.

use super::pose::Pose;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, VectorSum, sanitize};

/// The state of a formation's leader at the start of the frame. If it is read after the leader has
/// moved, the followers settle one step ahead of their slots.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Leader<V> {
    /// The leader's position and the direction that it **faces**. A heading taken from the velocity
    /// would swing the slots through the leader when it backs up. Keep the heading at 0 for a
    /// formation that does not rotate.
    pub pose: Pose<V>,
    /// The leader's velocity, which need not point along its heading.
    pub velocity: V,
    /// How fast the heading turns, in radians per unit of time.
    pub yaw_rate: f32,
}

impl<V: Vector<2>> Leader<V> {
    /// Returns the world position of the slot at `offset`, which is `[forward, left]` in the
    /// leader's frame. Every component is NaN if the pose or the offset is non-finite.
    ///
    /// # Examples
    /// ```
    /// use steermath::wheels::{Leader, Pose};
    ///
    /// let pose = Pose { position: [10.0, 0.0], heading: core::f32::consts::FRAC_PI_2 };
    /// let leader = Leader { pose, ..Leader::default() };
    /// assert!(steermath::distance(leader.slot([-2.0, 1.0]), [9.0, -2.0]) < 1e-6);
    /// ```
    #[must_use]
    pub fn slot(&self, offset: V) -> V {
        self.slot_and_world_offset(offset).map_or(VecN([f32::NAN; 2]), |(slot, _)| slot).out()
    }

    /// Returns the slot's position and its offset from the leader, both in world coordinates.
    /// Returns `None` for non-finite input.
    fn slot_and_world_offset(&self, offset: V) -> Option<(VecN<2>, VecN<2>)> {
        let pose = self.pose.finite()?;
        let VecN([x, y]) = sanitize::vector(offset)?;
        let forward = pose.forward();
        let world_offset =
            ((forward * x).saturated() + (forward.perpendicular() * y).saturated()).saturated();
        Some(((pose.position + world_offset).saturated(), world_offset))
    }

    /// Returns the rate of change of a vector that rotates with the leader.
    fn rate_of_change(&self, vector: VecN<2>) -> VecN<2> {
        (VecN([-vector.0[1], vector.0[0]]) * self.yaw_rate).saturated()
    }
}

/// Returns the desired velocity that keeps a follower in the [slot](Leader::slot) at `offset`. The
/// follower does not lag at a steady speed or in a steady turn. A formation is a slice of offsets.
///
/// With `Ω` the leader's yaw rate, and `⊥` a quarter turn to the left:
///
/// ```text
/// w      = leader.velocity + Ω ⊥(slot - leader's position)           the slot's own velocity
/// result = arrive_velocity(slot) + w + response_time Ω ⊥w, limited to the max speed
/// ```
///
/// The result is zero while the distance to the slot, plus the distance by which plain arrive would
/// trail the slot, is within `tolerance`. So a noisy leader at rest causes no jitter, and the
/// follower trails a very slow leader by up to `tolerance`. With a zero offset, this is an arrive
/// behavior that does not trail a moving target.
///
/// The follower needs spare speed, especially on the outside of a turn. It does not avoid the
/// leader or other followers on its way to the slot. A car can orbit a stationary slot, so use
/// [`Wheels::arrive_velocity`](super::Wheels::arrive_velocity) while the leader is at rest.
///
/// The result is zero if the position, the leader or the offset is non-finite, or if `dt` is not
/// positive and finite. A NaN or negative tolerance is treated as zero.
///
/// # Examples
/// ```
/// use steermath::wheels::{Leader, Twist, slot_velocity};
/// use steermath::{Motor, advance, distance, from_heading, scale};
///
/// const WEDGE: [[f32; 2]; 2] = [[-1.5, 1.0], [-1.5, -1.0]];
/// let (motor, dt) = (Motor::new(7.0, 20.0, 0.15)?, 1.0 / 60.0);
/// let circling = Twist { speed: 3.0, yaw_rate: 1.0 };
/// let mut leader = Leader { yaw_rate: circling.yaw_rate, ..Leader::default() };
/// let mut followers = [([0.0; 2], [0.0; 2]); 2];
/// for _ in 0..360 {
///     leader.velocity = scale(from_heading(leader.pose.heading), circling.speed);
///     for ((position, velocity), offset) in followers.iter_mut().zip(WEDGE) {
///         let desired = slot_velocity(*position, &leader, offset, 0.05, &motor, dt);
///         *velocity = motor.drive(*velocity, desired, dt);
///         *position = advance(*position, *velocity, dt);
///     }
///     leader.pose = leader.pose.advance(circling, dt);
/// }
/// assert!(distance(followers[0].0, leader.slot(WEDGE[0])) < 0.005);
/// # Ok::<(), steermath::Error>(())
/// ```
#[doc(alias = "offset_pursuit", alias = "formation", alias = "follow_leader")]
#[must_use]
pub fn slot_velocity<V: Vector<2>>(
    position: V,
    leader: &Leader<V>,
    offset: V,
    tolerance: f32,
    motor: &Motor,
    dt: f32,
) -> V {
    sanitize::or_zero(|| {
        let (position, dt) = (sanitize::vector(position)?, sanitize::time_step(dt)?);
        let (slot, world_offset) =
            leader.slot_and_world_offset(offset).filter(|_| leader.yaw_rate.is_finite())?;
        let velocity_of_slot =
            (sanitize::vector(leader.velocity)? + leader.rate_of_change(world_offset)).saturated();
        let to_slot = Polar::between(motor.horizontal(position), motor.horizontal(slot));
        let arrive_lag =
            motor.approach_distance(motor.horizontal(velocity_of_slot).polar().length, dt);
        if to_slot.length + arrive_lag <= sanitize::limit(tolerance) {
            return None;
        }
        let mut sum = VectorSum::ZERO;
        sum.add(to_slot.direction, motor.approach_speed(to_slot.length, dt));
        sum.add(motor.horizontal(velocity_of_slot), 1.0);
        sum.add(motor.horizontal(leader.rate_of_change(velocity_of_slot)), motor.response_time());
        Some(sum.truncated(motor.max_speed()))
    })
}
