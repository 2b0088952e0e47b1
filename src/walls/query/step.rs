//! Moves a body among walls for one time step.

use super::context::View;
use crate::math::{Axis, VecN, Vector, sanitize};
use crate::walls::set::Walls;

impl<V> Walls<'_, V> {
    /// Moves a round body for `dt`, sliding along the walls that it meets.
    ///
    /// It returns the next position and velocity, and that position is exactly
    /// `position + velocity * dt` with the new velocity. The new velocity is the one nearest the
    /// given one that stays behind the tangent of each wall met. If none is found, the body stays.
    /// A [`Fence`](crate::walls::Fence) lets a body on its wrong side walk back, but no further away.
    ///
    /// A bad velocity, and a NaN or negative radius, count as zero. A bad position, a radius of
    /// `+inf` and a step that overflows give the position and zero. A `dt` that is not positive and
    /// finite moves nothing, and keeps the velocity.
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

    /// A step for a body whose motor has this up axis.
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
        let stay = (position, VecN::<N>::ZERO.out());
        let Some(view) = View::new(self, position, radius, up) else { return stay };
        let Some(dt) = sanitize::time_step(dt) else { return (position, velocity.out()) };
        let level = view.slide(velocity.flattened(view.up), dt).unwrap_or(VecN::ZERO);
        let next = view.up.map_or(level, |up| level.with_axis_of(velocity, up));
        (VecN::of(position) + next * dt)
            .finite()
            .map_or(stay, |landing| (landing.out(), next.out()))
    }
}
