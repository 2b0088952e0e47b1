//! Shape casts and line of sight.

use super::context::View;
use crate::math::{Polar, VecN, Vector, sanitize, saturate};
use crate::walls::set::Walls;

/// Where a [cast](Walls::cast) meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hit<V> {
    /// How far the body's centre gets. It stops about a [skin](crate::walls#the-skin) short of touching.
    pub distance: f32,
    /// The unit vector from the wall toward the body.
    pub normal: V,
    /// The wall's index in the slice. The changing walls count on from there, then the fences' walls.
    pub wall: usize,
}

impl<V> Walls<'_, V> {
    /// The first wall that a round body meets on a straight move. With a radius of 0, `None` means
    /// that there is a line of sight.
    ///
    /// A body that rests on a wall, or is inside it, hits it only by moving inward. A wall whose axis
    /// it starts on is not hit, and nor is a fence from its wrong side.
    ///
    /// A bad end or a radius of `+inf` gives `None`, and a NaN or negative radius counts as zero.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::walls::{Wall, Walls};
    ///
    /// let level = [Wall::circle([5.0, 0.0], 1.0)];
    /// let walls = Walls::new(&level);
    /// let hit = walls.cast([0.0, 0.0], [10.0, 0.0], 0.5).unwrap();
    /// assert!((hit.distance - 3.5).abs() < 1e-3);
    /// assert_eq!((hit.normal, hit.wall), ([-1.0, 0.0], 0));
    /// assert_eq!(walls.cast([0.0, 0.0], [10.0, 3.0], 0.0), None);
    /// ```
    #[must_use]
    pub fn cast<const N: usize>(&self, from: V, to: V, radius: f32) -> Option<Hit<V>>
    where
        V: Vector<N>,
    {
        let (view, to) = (View::new(self, from, radius, None)?, sanitize::vector(to)?);
        let met = view.first_met(&Polar::between(view.center, to.flattened(view.up)))?;
        let mut distance = met.contact.distance;
        if view.up.is_some() && distance > 0.0 {
            let direction = Polar::between(VecN::of(from), to).direction;
            distance /= direction.flattened(view.up).polar().length;
        }
        let normal = (-met.contact.plane.normal).out();
        Some(Hit { distance: saturate(distance), normal, wall: met.number })
    }
}
