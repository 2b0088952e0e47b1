//! One step of one agent.

use super::agent::Agent;
use super::settings::Traffic;
use super::sidestep::Sidestep;
use super::solver::Outlook;
use super::state::{Body, is_scripted};
use crate::math::{VecN, Vector, sanitize};
use crate::walls::query::adapter::WallQueryAdapter;
use crate::walls::set::Walls;

impl Traffic {
    /// One agent's next position and velocity, among others and walls.
    ///
    /// ```text
    /// wanted   = motor.drive(velocity, desired as the manners bend it, dt)
    /// velocity = the nearest to that which touches nobody and no wall
    /// position = position + velocity * dt
    /// ```
    ///
    /// Two agents that do not overlap will not do so at any moment of the step, if each has the
    /// other in `others`, both step with the same rules and `dt` from the same snapshot, and both
    /// move by exactly the answer. The [guide](crate::guide::traffic) has the rest.
    ///
    /// `others` may hold the agent itself: anything at its very point is skipped. So two equal agents
    /// at one point stay together here, though [the batch](crate::batch::traffic) parts them. If `dt` is
    /// not positive and finite, nothing moves. [`Agent`] tells what other bad data does.
    ///
    /// # Examples
    /// ```
    /// use steermath::traffic::{Agent, Traffic};
    /// use steermath::walls::Walls;
    /// use steermath::{Motor, checked, distance};
    ///
    /// let (traffic, motor) = (checked!(Traffic::new(0.2, 3.0)), checked!(Motor::new(2.0, 4.0, 0.1)));
    /// let mut pair = [[-5.0, 0.0], [5.0, 0.0]].map(|start| Agent::new(start, 0.5, motor));
    /// (pair[0].desired, pair[1].desired) = ([2.0, 0.0], [-2.0, 0.0]);
    /// for _ in 0..300 {
    ///     let snapshot = pair;
    ///     for agent in &mut pair {
    ///         (agent.position, agent.velocity) = traffic.step(agent, &snapshot, &Walls::new(&[]), 0.02);
    ///     }
    ///     assert!(distance(pair[0].position, pair[1].position) > 1.0);
    /// }
    /// assert!(pair[0].position[0] > 5.0);
    /// ```
    #[must_use]
    pub fn step<'b, V: Vector<N> + 'b, const N: usize>(
        &self,
        agent: &Agent<V>,
        others: impl IntoIterator<Item = &'b Agent<V>>,
        walls: &Walls<V>,
        dt: f32,
    ) -> (V, V) {
        moved(agent, walls, dt, || {
            let own = Body::of(agent, self, dt)?;
            let mut sidestep = Sidestep::of(&own);
            let mut outlook = Outlook::new(self, &own, &agent.motor, dt);
            for other in others.into_iter().filter_map(|other| Body::of(other, self, dt)) {
                sidestep.add(self, &other);
                outlook.meet(&other);
            }
            Some(outlook.decide(sidestep.sum, WallQueryAdapter(walls).as_query()))
        })
    }
}

/// The agent's next position and velocity. `decide` gives the level velocity of one that steers.
#[inline]
pub(super) fn moved<V: Vector<N>, const N: usize>(
    agent: &Agent<V>,
    walls: &Walls<V>,
    dt: f32,
    decide: impl FnOnce() -> Option<VecN<N>>,
) -> (V, V) {
    let Agent { position, velocity, radius, motor, .. } = *agent;
    if is_scripted(&motor) || sanitize::time_step(dt).is_none() {
        return walls.step_with_up_axis(motor.up(), position, velocity, radius, dt);
    }
    let step = decide().and_then(|level| {
        let old = VecN::of(velocity).finite_or_zero();
        let next = motor.up().map_or(level, |up| level.with_axis_of(old, up));
        Some(((VecN::of(position) + next * dt).finite()?.out(), next.out()))
    });
    step.unwrap_or((position, VecN::<N>::ZERO.out()))
}
