use crate::body::motor::Motor;
use crate::math::{VecN, Vector};

/// A round body in a crowd. It is plain data: change any field between steps.
///
/// | bad data | result |
/// |---|---|
/// | `velocity` or `desired` | counts as zero, and the agent stays solid |
/// | `position`, or a `radius` of `+inf` | others skip it; it stays where it is, with zero velocity |
/// | a NaN or negative `radius` | counts as zero |
///
/// # Examples
/// ```
/// use steermath::{Motor, checked, traffic::Agent};
///
/// let mut soldier = Agent::new([3.0, 4.0], 0.5, checked!(Motor::new(2.0, 8.0, 0.1)));
/// soldier.party = 1;
/// soldier.desired = [2.0, 0.0];
/// assert_eq!(soldier.velocity, [0.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Agent<V> {
    /// Its centre.
    pub position: V,
    /// Add to it for a knock-back.
    pub velocity: V,
    /// The velocity that it wishes for, from any behaviour. Its neighbours read this too.
    pub desired: V,
    /// Its size.
    pub radius: f32,
    /// Its limits. With a `max_acceleration` of 0 it is [scripted](Self::scripted).
    ///
    /// On a motor that is [`on_ground`](Motor::on_ground), height is ignored: the agent is an
    /// endless column to all others, and keeps its own upward velocity. Walkers must share one axis.
    pub motor: Motor,
    /// Agents of one party queue, and come to rest round a goal that they share. 0 is no party.
    ///
    /// A party is one goal, not a team: mates do not make way for each other, so a large one that
    /// rests just beyond a door blocks it.
    pub party: u8,
}

impl<V> Agent<V> {
    /// An agent at rest, with no wish and no party.
    #[must_use]
    pub fn new<const N: usize>(position: V, radius: f32, motor: Motor) -> Self
    where
        V: Vector<N>,
    {
        let zero = VecN::<N>::ZERO.out();
        Self { position, velocity: zero, desired: zero, radius, motor, party: 0 }
    }

    /// A body that everyone gives way to: the player, a platform, a person whom a robot sees.
    ///
    /// A step moves it by its own velocity, along walls and through other agents, and `desired` is
    /// ignored. Set that velocity before each step, because a wall takes it away. Its motor only marks
    /// it as scripted, so steer it with a `Motor` of your own. If something else moves it, set its
    /// position too.
    ///
    /// Give it the `party` of those who chase or follow it. They then come to rest round it. Others
    /// take it for something in their way, and would circle it. In 3D, put its motor
    /// [`on_ground`](Motor::on_ground) as for any walker, or it passes over walls.
    ///
    /// # Examples
    /// ```
    /// use steermath::traffic::{Agent, Traffic};
    /// use steermath::walls::Walls;
    ///
    /// let player = Agent::scripted([0.0, 0.0], [4.0, 0.0], 0.5);
    /// let (position, _) = Traffic::new(0.2, 3.0)?.step(&player, [], &Walls::new(&[]), 0.5);
    /// assert_eq!(position, [2.0, 0.0]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "kinematic", alias = "player")]
    #[must_use]
    pub fn scripted<const N: usize>(position: V, velocity: V, radius: f32) -> Self
    where
        V: Vector<N>,
    {
        Self { velocity, ..Self::new(position, radius, Motor::COASTING) }
    }
}
