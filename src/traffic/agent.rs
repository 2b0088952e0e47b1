//! The public description of one agent in a crowd.

use crate::body::motor::Motor;
use crate::math::{VecN, Vector};

/// A circular or spherical agent in a crowd. It is plain data, so you can change any field between
/// steps.
///
/// | invalid input | result |
/// |---|---|
/// | a non-finite `velocity` or `desired` | It is treated as zero. Others still avoid the agent. |
/// | a non-finite `position`, or a `radius` of `+inf` | The agent stops in place. Others ignore it. |
/// | a NaN or negative `radius` | It is treated as zero. |
/// | a motor whose up axis is not that of the walls | [`batch::traffic`](crate::batch::traffic) returns an error. In [`Traffic::step`](super::Traffic::step), the agent stops in place unless it is kinematic. |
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
    /// The position of the agent's center.
    pub position: V,
    /// The current velocity. Add to it to apply a knock-back.
    pub velocity: V,
    /// The desired velocity, from any behavior. The agent's neighbors also read it.
    pub desired: V,
    /// The radius of the agent's body.
    pub radius: f32,
    /// The limits on speed and acceleration. A `max_acceleration` of 0 makes the agent kinematic
    /// (see [`scripted`](Self::scripted)).
    ///
    /// If the motor is [`on_ground`](Motor::on_ground), height is ignored. Other agents treat this
    /// one as an infinite column, and it keeps its own vertical velocity. All ground agents must
    /// use the same up axis.
    pub motor: Motor,
    /// The group of agents with which this agent shares a goal, or 0 for none. Agents of one party
    /// queue, and come to rest around their goal.
    ///
    /// Use one party per goal, not per team. Members of a party do not make way for each other, so
    /// a large party that rests just beyond a door blocks the door.
    pub party: u8,
}

impl<V> Agent<V> {
    /// Creates an agent at rest, with a desired velocity of zero and no party.
    #[must_use]
    pub fn new<const N: usize>(position: V, radius: f32, motor: Motor) -> Self
    where
        V: Vector<N>,
    {
        let zero = VecN::<N>::ZERO.out();
        Self { position, velocity: zero, desired: zero, radius, motor, party: 0 }
    }

    /// Creates a kinematic agent, to which all other agents give way. Use it for the player, a
    /// moving platform, or a person whom a robot detects.
    ///
    /// A step moves the agent by its own velocity and ignores `desired`. The agent slides along
    /// walls and passes through other agents. Set its velocity before each step, because a wall
    /// removes the part that points into the wall. Its motor only marks it as kinematic, so steer
    /// it with a separate `Motor`. If other code moves it, set its position too.
    ///
    /// Give it the same `party` as the agents that chase or follow it, so that they come to rest
    /// around it. Other agents treat it as an obstacle and would circle it. In 3D, set its motor
    /// [`on_ground`](Motor::on_ground) as for any ground agent, or it can pass over walls.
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
