//! Moves a body among walls for one time step. The parent module lists the stages.

use super::context::QueryContext;
use crate::math::{Axis, VecN, Vector, sanitize};
use crate::walls::set::Walls;

impl<V> Walls<'_, V> {
    /// Moves a circle or sphere for `dt`, sliding along the walls that it hits.
    ///
    /// Returns the next position and velocity. That position is exactly `position + velocity * dt`
    /// with the new velocity. The new velocity is the one nearest to the given velocity that does
    /// not carry the body across the tangent plane of any wall that it hits. A step never adds
    /// speed, and after eight deflections in one step the move ends at the next contact. If no
    /// velocity is found, the body stops, although it keeps its vertical velocity among upright
    /// walls. A body on the forbidden side of a [`Fence`](crate::walls::Fence) can move back, but
    /// no further away.
    ///
    /// A non-finite velocity and a NaN or negative radius are treated as zero. If the position is
    /// non-finite, the radius is `+inf` or the step overflows, the result is the same position and
    /// a zero velocity. If `dt` is not positive and finite, the body does not move and keeps its
    /// velocity.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::walls::{Wall, Walls};
    ///
    /// let level = [Wall::line([2.0, -5.0], [2.0, 5.0])];
    /// let (position, _) = Walls::new(&level).step([0.0, 0.0], [1000.0, 3.0], 0.5, 1.0);
    /// assert!(1.499 < position[0] && position[0] < 1.5);
    /// assert_eq!(position[1], 3.0);
    /// ```
    #[must_use]
    pub fn step<const N: usize>(&self, position: V, velocity: V, radius: f32, dt: f32) -> (V, V)
    where
        V: Vector<N>,
    {
        self.step_with_up_axis(None, position, velocity, radius, dt)
    }

    /// Runs [`Self::step`] for a body whose motor has the up axis `up`, which applies if the set
    /// has none.
    #[inline]
    pub(crate) fn step_with_up_axis<const N: usize>(
        &self,
        up: Option<Axis>,
        position: V,
        velocity: V,
        radius: f32,
        dt: f32,
    ) -> (V, V)
    where
        V: Vector<N>,
    {
        let velocity = VecN::of(velocity).finite_or_zero();
        let stopped = (position, VecN::<N>::ZERO.out());
        let Some(context) = QueryContext::new(self, position, radius, up) else { return stopped };
        let Some(dt) = sanitize::time_step(dt) else { return (position, velocity.out()) };
        // Upright walls constrain only the horizontal velocity. With no up axis, that is all of it.
        let horizontal = context.slide(velocity.flattened(context.up), dt).unwrap_or(VecN::ZERO);
        let next_velocity =
            context.up.map_or(horizontal, |up| horizontal.with_axis_of(velocity, up));
        (VecN::of(position) + next_velocity * dt)
            .finite()
            .map_or(stopped, |next_position| (next_position.out(), next_velocity.out()))
    }
}
