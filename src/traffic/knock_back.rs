//! The calls that start a knock-back and report it.

use super::agent::Agent;
use super::control::Control;
use crate::math::{VecN, Vector};

impl<V> Agent<V> {
    /// Adds `velocity_change` to the velocity, as a blow or an explosion does. Divide an impulse by
    /// the [`mass`](Self::mass) to get it.
    ///
    /// The agent then slides until its motor has slowed it. That takes a distance of about
    /// `speed² / (2 max_acceleration)` or `speed * response_time`, whichever is more. It shares its
    /// momentum by mass with the agents that it hits, and they pass it on. Nothing bounces: a wall
    /// absorbs the part that points into it. No agents overlap, however large the change is.
    ///
    /// The call has no effect on a kinematic agent, or if the change or the sum is non-finite.
    ///
    /// # Examples
    /// ```
    /// use steermath::traffic::{Agent, Traffic};
    /// use steermath::{Motor, batch, walls::Walls};
    ///
    /// let (traffic, motor) = (Traffic::for_radius(0.5)?, Motor::new(2.0, 8.0, 0.1)?);
    /// let mut agents = [0.0, 1.5].map(|x| Agent::new([x, 0.0], 0.5, motor));
    /// let mut storage = [0; Traffic::storage_needed(2)];
    /// agents[0].knock_back([10.0, 0.0]);
    /// assert!(agents[0].is_knocked_back());
    /// for _ in 0..120 {
    ///     batch::traffic(&traffic, &mut agents, &Walls::new(&[]), 1.0 / 60.0, &mut storage)?;
    /// }
    /// assert!(agents[1].position[0] > 2.5 && !agents[0].is_knocked_back());
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "impulse", alias = "push", alias = "explosion", alias = "knockback")]
    pub fn knock_back<const N: usize>(&mut self, velocity_change: V)
    where
        V: Vector<N>,
    {
        let change = VecN::of(velocity_change);
        let velocity = (VecN::of(self.velocity).finite_or_zero() + change).finite();
        if let Some(velocity) = velocity.filter(|_| self.control != Control::Kinematic) {
            self.velocity = velocity.out();
            self.state.is_knocked_back |= !self.motor.horizontal(change).is_zero();
        }
    }

    /// Returns whether the agent is sliding from a [`knock_back`](Self::knock_back), its own or one
    /// that another agent passed on. Use it to play an animation, or to stop the agent attacking.
    ///
    /// It turns `false` in the step that slows the agent to its `max_speed`, so a gentle knock-back
    /// ends at once. That speed would end it too early for a motor with weak brakes, or with a
    /// `max_speed` of 0 or `+inf`. With those, it also lasts until the agent is no faster than its
    /// desired velocity, or could stop within twice the [`margin`](super::Traffic::margin). An
    /// agent with no acceleration never slows by itself.
    #[must_use]
    pub fn is_knocked_back(&self) -> bool {
        self.state.is_knocked_back && self.control != Control::Kinematic
    }
}
