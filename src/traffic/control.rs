//! Who decides how an agent moves.

/// Who decides how an [`Agent`](super::Agent) moves.
///
/// | control | moves by | other agents | use it for |
/// |---|---|---|---|
/// | `Steered` | `desired`, adjusted by local avoidance | are avoided | units and robots |
/// | `Direct` | `desired`, unchanged | block it | the player |
/// | `Kinematic` | `velocity` | give way, or are passed through | a platform, or a person whom a robot detects |
///
/// Walls stop all three.
///
/// # Examples
/// ```
/// use steermath::traffic::{Agent, Control, Traffic};
/// use steermath::{Motor, batch, walls::Walls};
///
/// let (traffic, motor) = (Traffic::for_radius(0.5)?, Motor::new(4.0, 40.0, 0.05)?);
/// let [mut player, sentry] = [0.0, 5.0].map(|x| Agent::new([x, 0.0], 0.5, motor));
/// (player.control, player.desired) = (Control::Direct, [4.0, 0.0]);
///
/// // The player walks straight into the sentry, and is blocked there.
/// let (mut agents, mut storage) = ([player, sentry], [0; Traffic::storage_needed(2)]);
/// for _ in 0..180 {
///     batch::traffic(&traffic, &mut agents, &Walls::new(&[]), 1.0 / 60.0, &mut storage)?;
/// }
/// assert!(3.99 < agents[0].position[0] && agents[0].position[0] < 4.0);
/// assert_eq!(agents[1].position, [5.0, 0.0]);
/// # Ok::<(), steermath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Control {
    /// Local avoidance adjusts the desired velocity, so the agent sidesteps, queues and yields.
    #[default]
    Steered,
    /// The motor gets the desired velocity unchanged. The agent brakes only to avoid a collision,
    /// and slides along whatever blocks it. That includes the room that a moving agent needs to stop.
    ///
    /// Agents that walk into it do not move it, but a knock-back does. Those of at most half its
    /// [`mass`](super::Agent::mass) make way for it, and the others stand their ground.
    #[doc(alias = "player", alias = "character_controller")]
    Direct,
    /// The agent moves by its own velocity and passes through other agents. See
    /// [`Agent::scripted`](super::Agent::scripted).
    Kinematic,
}
