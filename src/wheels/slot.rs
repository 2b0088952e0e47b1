use super::pose::Pose;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, VectorSum, sanitize};

/// Whoever a formation keeps to, as it is at the start of the frame. Read after it has moved, its
/// followers sit one step ahead of their slots.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Leader<V> {
    /// The heading is where it **faces**. One taken from its velocity would swing the slots through
    /// the leader when it backs up. Keep it at 0 for a formation that does not turn.
    pub pose: Pose<V>,
    /// It need not lie along the heading.
    pub velocity: V,
    /// How fast the heading turns, in radians a unit of time.
    pub yaw_rate: f32,
}

impl<V: Vector<2>> Leader<V> {
    /// Where the slot is that lies `[ahead, left]` of the leader. A bad pose or offset gives all NaN.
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
        self.slot_and_arm(offset).map_or(VecN([f32::NAN; 2]), |(slot, _)| slot).out()
    }

    fn slot_and_arm(&self, offset: V) -> Option<(VecN<2>, VecN<2>)> {
        let (pose, VecN([forward, left])) = (self.pose.finite()?, sanitize::vector(offset)?);
        let ahead = pose.ahead();
        let arm = ((ahead * forward).saturated() + (ahead.perpendicular() * left).saturated())
            .saturated();
        Some(((pose.position + arm).saturated(), arm))
    }

    /// How fast a vector changes that turns with the leader.
    fn swing(&self, vector: VecN<2>) -> VecN<2> {
        (VecN([-vector.0[1], vector.0[0]]) * self.yaw_rate).saturated()
    }
}

/// The desired velocity that keeps a follower in the [slot](Leader::slot) at `offset`, with no lag at a
/// steady speed or in a steady turn. A formation is a slice of offsets.
///
/// With `Ω` the leader's yaw rate, and `⊥` a quarter turn to the left:
///
/// ```text
/// w      = leader.velocity + Ω ⊥(slot - leader's position)           the slot's own velocity
/// result = arrive_velocity(slot) + w + response_time Ω ⊥w, cut to the max speed
/// ```
///
/// It is zero while the distance to the slot, plus that by which plain arrive would trail it, is within
/// `tolerance`. So a noisy leader at rest causes no jitter, and one that creeps is trailed by up to that
/// much. With a zero offset it is an arrive that does not trail a moving target.
///
/// The follower needs speed to spare, most of all on the outside of a turn. It does not dodge the
/// leader or the others on its way to the slot. A car can orbit a slot that stands still, so give it
/// [`Wheels::arrive_velocity`](super::Wheels::arrive_velocity) while the leader rests.
///
/// It is zero with any bad input, and unless `dt` is positive and finite. A NaN or negative
/// tolerance counts as zero.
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
///         let wish = slot_velocity(*position, &leader, offset, 0.05, &motor, dt);
///         *velocity = motor.drive(*velocity, wish, dt);
///         *position = advance(*position, *velocity, dt);
///     }
///     leader.pose = leader.pose.advance(circling, dt);
/// }
/// assert!(distance(followers[0].0, leader.slot(WEDGE[0])) < 0.005);
/// # Ok::<(), steermath::Error>(())
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/formation.svg"))]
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
        let (slot, arm) = leader.slot_and_arm(offset).filter(|_| leader.yaw_rate.is_finite())?;
        let carried = (sanitize::vector(leader.velocity)? + leader.swing(arm)).saturated();
        let way = Polar::between(motor.horizontal(position), motor.horizontal(slot));
        let trail = motor.approach_distance(motor.horizontal(carried).polar().length, dt);
        if way.length + trail <= sanitize::limit(tolerance) {
            return None;
        }
        let mut sum = VectorSum::ZERO;
        sum.add(way.direction, motor.approach_speed(way.length, dt));
        sum.add(motor.horizontal(carried), 1.0);
        sum.add(motor.horizontal(leader.swing(carried)), motor.response_time());
        Some(sum.truncated(motor.max_speed()))
    })
}
