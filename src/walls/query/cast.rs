//! Shape casts and line of sight.

use super::context::{QueryContext, WallHit};
use crate::math::{Polar, VecN, Vector, sanitize, saturate};
use crate::walls::fence::chord_toward;
use crate::walls::set::Walls;

/// The first contact of a [shape cast](Walls::cast) with a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hit<V> {
    /// The distance that the body's center travels. The body stops about one
    /// [skin width](crate::walls#the-skin) short of touching the wall.
    pub distance: f32,
    /// The unit vector from the wall toward the body.
    pub normal: V,
    /// The wall's index in its slice. The numbering continues through the
    /// [dynamic walls](Walls::with_changing), and then through the
    /// [walls of the fences](crate::walls::Fence::walls).
    pub wall: usize,
}

impl<V> Walls<'_, V> {
    /// Casts a circle or sphere along a straight line, and returns the first wall that it hits.
    /// With a radius of 0 this is a ray cast, and `None` means that there is a line of sight.
    ///
    /// A body that starts against a wall or inside it hits that wall only if it moves inward. The
    /// cast ignores a wall if it starts exactly on that wall's segment, and a fence if it starts on
    /// the forbidden side.
    ///
    /// Returns `None` if `from` or `to` is non-finite, or if the radius is `+inf`. A NaN or
    /// negative radius is treated as zero.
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
        let context = QueryContext::new(self, from, radius, None)?;
        let to = sanitize::vector(to)?;
        let path = Polar::between(context.center, to.flattened(context.up));
        let hit = context.cast(&path)?;
        let mut distance = hit.contact.distance;
        let (normal, id) = if hit.wall.is_ring() {
            context.normal_and_chord(&hit, &path)
        } else {
            (-hit.contact.plane.normal, hit.id)
        };
        if context.up.is_some() && distance > 0.0 {
            // The cast was horizontal, so convert its distance to one along the sloping line.
            let direction = Polar::between(VecN::of(from), to).direction;
            distance /= direction.flattened(context.up).polar().length;
        }
        Some(Hit { distance: saturate(distance), normal: normal.out(), wall: id })
    }
}

impl<V: Vector<N>, const N: usize> QueryContext<'_, V, N> {
    /// Returns the normal where `path` hits a ring, and the ID of the nearest chord. The contact's
    /// own plane is for sliding, and is not the tangent at that point.
    #[cold]
    fn normal_and_chord(&self, hit: &WallHit<N>, path: &Polar<N>) -> (VecN<N>, usize) {
        let stop = (self.center + path.direction * hit.contact.distance).saturated();
        let inward = Polar::between(stop, hit.wall.from);
        let normal = if inward.length > 0.0 { inward.direction } else { -hit.contact.plane.normal };
        (normal, hit.id.wrapping_add(chord_toward(-normal.on_ground(self.up))))
    }
}
