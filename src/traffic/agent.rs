//! The public description of one agent in a crowd.

use core::fmt;

use super::agent_state::AgentState;
use super::control::Control;
use super::progress::ARRIVED;
use crate::body::motor::Motor;
use crate::math::{VecN, Vector, sanitize};

/// A circular or spherical agent in a crowd. It is plain data, so you can change any field between
/// steps.
///
/// | invalid input | result |
/// |---|---|
/// | a non-finite `velocity` or `desired` | It is treated as zero. Others still avoid the agent. |
/// | a non-finite `goal` | It is treated as `None`. |
/// | a non-finite `position`, or a `radius` of `+inf` | The agent stops in place. Others ignore it. |
/// | a NaN or negative `radius`, or a negative `mass` | It is treated as zero. |
/// | a NaN `mass` | It is treated as 1. |
/// | a motor whose up axis is not that of the walls | [`batch::traffic`](crate::batch::traffic) returns an error. In [`Traffic::step`](super::Traffic::step), the agent stops in place unless it is kinematic. |
///
/// # Examples
/// ```
/// use steermath::{Motor, checked, traffic::Agent};
///
/// let mut soldier = Agent::new([3.0, 4.0], 0.5, checked!(Motor::new(2.0, 8.0, 0.1)));
/// soldier.desired = [2.0, 0.0];
/// assert_eq!(soldier.velocity, [0.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Agent<V> {
    /// The position of the agent's center.
    pub position: V,
    /// The current velocity. You may set it, for example to a robot's measured velocity, and the
    /// agent then keeps room to stop from that speed. Only [`knock_back`](Self::knock_back) passes a
    /// push on to other agents.
    pub velocity: V,
    /// The desired velocity, from any behavior. The agent's neighbors also read it.
    pub desired: V,
    /// The radius of the agent's body.
    pub radius: f32,
    /// The limits on speed and acceleration. With a `max_acceleration` of 0, the agent is a solid
    /// body with no friction, like a puck: only walls and impacts change its velocity. Agents
    /// that walk up to it stop in time and do not push it, so kick it with `knock_back`.
    ///
    /// If the motor is [`on_ground`](Motor::on_ground), height is ignored. Other agents treat this
    /// one as an infinite column, and it keeps its own vertical velocity. All ground agents must
    /// use the same up axis.
    pub motor: Motor,
    /// The final destination, if there is one. [`head_for`](Self::head_for) and
    /// [`follow`](Self::follow) set it, and assigning it works like [`set_goal`](Self::set_goal).
    ///
    /// Agents whose goals are too close for both to stand on them form a group. A group queues,
    /// packs around its goal and comes to rest. The goal does not steer the agent; `desired` does.
    pub goal: Option<V>,
    /// The mass, in any unit. The default is 1, and `+inf` makes an agent that no lighter one moves.
    ///
    /// An agent makes way for one of at least twice its mass, which neither sidesteps nor yields to
    /// it. Agents that collide after a [`knock_back`](Self::knock_back) share their momentum by
    /// mass. The mass does not affect the motor.
    #[doc(alias = "weight", alias = "priority")]
    pub mass: f32,
    /// Who decides how the agent moves. The default is [`Control::Steered`].
    pub control: Control,
    /// What the agent remembers between steps. Keep it from frame to frame, like the velocity.
    pub state: AgentState,
    state_reader: StateReader<V>,
}

/// A pointer to [`Agent::current_state`]. It lets [`Agent::has_arrived`], which has no `Vector`
/// bound, notice a goal that was assigned directly. It is the same for all agents of one type.
#[derive(Clone, Copy)]
struct StateReader<V>(fn(&Agent<V>) -> AgentState);

impl<V> PartialEq for StateReader<V> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<V> fmt::Debug for StateReader<V> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}

#[cfg(feature = "defmt")]
impl<V> defmt::Format for StateReader<V> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "..");
    }
}

impl<V> Agent<V> {
    /// Creates an agent at rest, with a desired velocity of zero and no goal.
    #[must_use]
    pub fn new<const N: usize>(position: V, radius: f32, motor: Motor) -> Self
    where
        V: Vector<N>,
    {
        let zero = VecN::<N>::ZERO.out();
        Self {
            position,
            velocity: zero,
            desired: zero,
            radius,
            motor,
            goal: None,
            mass: 1.0,
            control: Control::Steered,
            state: AgentState::default(),
            state_reader: StateReader(Self::current_state::<N>),
        }
    }

    /// Creates a [kinematic](Control::Kinematic) agent, to which all other agents give way. Use it
    /// for a moving platform, a character that other code moves, or a person whom a robot detects.
    /// For a player that must not pass through others, use [`Control::Direct`].
    ///
    /// A step moves the agent by its own velocity, and ignores `desired`, `mass` and the motor's
    /// limits. The agent slides along walls and passes through other agents. Set its velocity before
    /// each step, because a wall removes the part that points into the wall. If other code moves it,
    /// set its position too.
    ///
    /// Agents whose goal it stands on come to rest around it, so give its position to those that chase
    /// it. Other agents steer around it. In 3D, if any agent in the step is a ground agent, walls stop
    /// this one at any height too. Set its own motor [`on_ground`](Motor::on_ground) to get that when
    /// it is alone.
    ///
    /// # Examples
    /// ```
    /// use steermath::traffic::{Agent, Traffic};
    /// use steermath::walls::Walls;
    ///
    /// let platform = Agent::scripted([0.0, 0.0], [4.0, 0.0], 0.5);
    /// let next = Traffic::for_radius(0.5)?.step(&platform, [], &Walls::new(&[]), 0.5);
    /// assert_eq!(next.position, [2.0, 0.0]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "kinematic")]
    #[must_use]
    pub fn scripted<const N: usize>(position: V, velocity: V, radius: f32) -> Self
    where
        V: Vector<N>,
    {
        let control = Control::Kinematic;
        Self { velocity, control, ..Self::new(position, radius, Motor::COASTING) }
    }

    /// Returns whether the agent is at its goal, or has found its place in the group around it.
    ///
    /// The agent may still shift while the rest of its group comes in. The result is `false` as
    /// soon as the agent has a new goal or none. It also turns `false` soon after the agent is
    /// pushed away from its place, until it is back. A step does not change it for an agent that is
    /// kinematic or has a `max_speed` of 0.
    #[must_use]
    pub fn has_arrived(&self) -> bool {
        (self.state_reader.0)(self).progress.settled >= ARRIVED
    }

    /// Returns the state, brought up to date with `goal`.
    #[inline]
    pub(super) fn current_state<const N: usize>(&self) -> AgentState
    where
        V: Vector<N>,
    {
        self.changed_state().unwrap_or(self.state)
    }

    /// Returns [`Self::current_state`] if it may differ from `state`. That saves a copy in each step.
    #[inline(always)]
    pub(super) fn changed_state<const N: usize>(&self) -> Option<AgentState>
    where
        V: Vector<N>,
    {
        self.state.for_goal(self.horizontal_goal(&self.motor).map(VecN::resized), self.radius)
    }

    /// Returns the goal if it is finite, without its height if `motor` is on the ground.
    #[inline]
    pub(super) fn horizontal_goal<const N: usize>(&self, motor: &Motor) -> Option<VecN<N>>
    where
        V: Vector<N>,
    {
        Some(motor.horizontal(sanitize::vector(self.goal?)?))
    }
}
