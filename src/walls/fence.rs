//! Fences: outlines on the ground that have an allowed side and a forbidden side.

use core::cmp::Ordering::{self, Greater, Less};
use core::f32::consts::TAU;
use core::ops::Range;

use super::outline::{Outline, edge};
use super::outline_check::{checked_circle, checked_polygon};
use super::wall::{Capsule, Wall};
use crate::error::Error;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, sanitize};

/// The number of chords that [`Fence::walls`] gives for a keep-in circle.
const CHORDS: usize = 32;

/// A polygon or a circle on the ground that bodies must stay inside or outside of.
///
/// Unlike a loop of walls, a fence has a forbidden side. In a
/// [set with fences](super::Walls::with_fences), a body whose center is on that side is not
/// trapped: [`step`](super::Walls::step) lets it move back but no further away, and
/// [`avoid_walls_velocity`](super::avoid_walls_velocity) steers it back.
///
/// Its points are plain arrays, so that a fence can be checked at compile time and used with any
/// vector type.
///
/// # Examples
///
/// ```
/// use steermath::checked;
/// use steermath::walls::{Fence, Walls};
///
/// const GARDEN: Fence =
///     checked!(Fence::polygon(&[[0.0, 0.0], [9.0, 0.0], [4.0, 4.0], [0.0, 9.0]]));
/// const POND: Fence = checked!(Fence::circle([2.0, 2.0], 1.0)).keep_out();
/// assert!(GARDEN.allows([9.0, 0.0]) && !GARDEN.allows([5.0, 5.0]) && !POND.allows([2.0, 2.5]));
///
/// let walls = Walls::new(&[]).with_fences(&[GARDEN, POND]);
/// let (returned, _) = walls.step([5.0, -1.0], [0.0, 2.0], 0.2, 1.0);
/// assert_eq!(returned, [5.0, 1.0]);
/// let (blocked, _) = walls.step(returned, [0.0, -2.0], 0.2, 1.0);
/// assert!(blocked[1] > 0.2);
/// ```
#[doc(alias = "geofence", alias = "polygon", alias = "no_go_zone")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fence<'a> {
    pub(super) outline: Outline<'a>,
    keeps_out: bool,
}

impl<'a> Fence<'a> {
    /// Creates a fence that keeps bodies inside a polygon. The polygon may be concave, and its
    /// corners may run clockwise or counterclockwise.
    ///
    /// The last corner connects to the first, and may repeat it. The outline may have tiny loops,
    /// as one that was recorded by GPS does. A point is inside when a ray from it crosses an odd
    /// number of edges. Checking the outline takes linear time.
    ///
    /// # Errors
    /// Returns an error if:
    ///
    /// - there are fewer than three corners, or a corner is non-finite;
    /// - the corners enclose no area;
    /// - the corners are out of order, so that crossing edges form loops of more than about 1% of
    ///   the area;
    /// - the fence is less than 16 [skin widths](super#the-skin) across, which is 1/16,384 of its
    ///   largest coordinate. This rejects a garden in GPS degrees or UTM coordinates. A large area
    ///   in degrees passes, but works no better, so always convert to meters.
    ///
    /// # Examples
    ///
    /// ```
    /// use glam::vec2;
    ///
    /// let corners = [vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 4.0)].map(Into::into);
    /// let fence = steermath::walls::Fence::polygon(&corners)?;
    /// assert!(fence.allows(vec2(2.0, 2.0)));
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub const fn polygon(corners: &'a [[f32; 2]]) -> Result<Self, Error> {
        Self::keeping_in(checked_polygon(corners))
    }

    /// Creates a fence that keeps bodies inside a circle.
    ///
    /// # Errors
    /// Returns an error unless `radius` is greater than 0, the whole circle is finite, and it is at
    /// least 16 [skin widths](super#the-skin) across.
    pub const fn circle(center: [f32; 2], radius: f32) -> Result<Self, Error> {
        Self::keeping_in(checked_circle(center, radius))
    }

    const fn keeping_in(outline: Result<Outline<'a>, Error>) -> Result<Self, Error> {
        match outline {
            Ok(outline) => Ok(Self { outline, keeps_out: false }),
            Err(error) => Err(error),
        }
    }

    /// Turns the fence into a keep-out zone, such as a pond or a flower bed. The outline stays the
    /// same, and its inside becomes the forbidden side.
    #[must_use]
    pub const fn keep_out(self) -> Self {
        Self { keeps_out: true, ..self }
    }

    /// Returns whether a point is on the allowed side or on the outline itself. A non-finite point
    /// is never allowed.
    ///
    /// The result is exact for every `f32`. In 3D, pass the two horizontal coordinates.
    #[doc(alias = "contains")]
    #[must_use]
    pub fn allows<V: Vector<2>>(&self, point: V) -> bool {
        sanitize::vector(point)
            .is_some_and(|point| self.outline.locate(point) != self.forbidden_side())
    }

    /// Returns the fence's walls, for drawing or for an index. Like all walls, they block from both
    /// sides.
    ///
    /// A keep-out circle gives one circular wall. A keep-in circle gives 32 chords, although
    /// queries use the exact circle.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::walls::{Fence, Wall};
    ///
    /// let fence = Fence::polygon(&[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]])?;
    /// assert_eq!(fence.walls().last(), Some(Wall::line([0.0, 4.0], [0.0, 0.0])));
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn walls<V: Vector<2>>(&self) -> impl Iterator<Item = Wall<V>> + use<'a, V> {
        let fence = *self;
        (0..fence.wall_count()).map_while(move |index| {
            let Capsule { from, to, radius, .. } =
                fence.chord(index).or_else(|| fence.capsule(index))?;
            Some(Wall { from: from.out(), to: to.out(), radius })
        })
    }

    pub(super) fn keeps_out(&self) -> bool {
        self.keeps_out
    }

    /// Returns the number of [`Self::walls`].
    pub(super) fn wall_count(&self) -> usize {
        if self.ring().is_some() { CHORDS } else { self.capsule_count() }
    }

    /// Returns the number of shapes that queries test: a polygon's edges, or the one circle.
    #[inline]
    pub(super) fn capsule_count(&self) -> usize {
        match self.outline {
            Outline::Polygon { corners, .. } => corners.len(),
            Outline::Circle { .. } => 1,
        }
    }

    #[inline]
    pub(super) fn capsules(&self) -> impl Iterator<Item = Capsule<2>> {
        (0..self.capsule_count()).map_while(|index| self.capsule(index))
    }

    #[inline]
    pub(super) fn capsule(&self, index: usize) -> Option<Capsule<2>> {
        match self.outline {
            Outline::Polygon { corners, .. } => {
                edge(corners, index).map(|[from, to]| Capsule::new(from, to, 0.0))
            }
            Outline::Circle { center, radius } => {
                self.ring().or(Some(Capsule::new(VecN(center), VecN(center), radius)))
            }
        }
    }

    /// Returns the outline of a keep-in circle, or `None` for any other fence.
    #[inline]
    pub(super) fn ring(&self) -> Option<Capsule<2>> {
        match self.outline {
            Outline::Circle { center, radius } if !self.keeps_out => Some(Capsule {
                ring_radius: radius,
                ..Capsule::new(VecN(center), VecN(center), 0.0)
            }),
            _ => None,
        }
    }

    /// Returns a chord of a keep-in circle, or `None` for any other fence.
    fn chord(&self, index: usize) -> Option<Capsule<2>> {
        let ring = self.ring()?;
        let corner =
            |index: usize| ring.from + chord_direction((index % CHORDS) as f32) * ring.ring_radius;
        Some(Capsule::new(corner(index), corner(index + 1), 0.0))
    }

    /// Returns the result of [`Outline::locate`] for a point on the forbidden side.
    fn forbidden_side(&self) -> Ordering {
        if self.keeps_out { Less } else { Greater }
    }

    /// Returns whether the fence's walls lie between a point and the allowed side. Queries must
    /// then ignore those walls, or the body could not return.
    ///
    /// This is the opposite of `allows`, except that a keep-out circle is never violated. It is a
    /// solid wall, and a body can move out of any wall.
    pub(super) fn is_violated_at(&self, point: VecN<2>) -> bool {
        let is_solid = self.keeps_out && matches!(self.outline, Outline::Circle { .. });
        !is_solid && self.outline.locate(point) == self.forbidden_side()
    }

    /// Returns the distance from a point to the outline of a keep-in fence, negated if it is
    /// outside.
    pub(super) fn depth_of(&self, point: VecN<2>) -> f32 {
        let distance = self.nearest_wall(point).map_or(0.0, |(_, offset)| offset.length);
        if self.is_violated_at(point) { -distance } else { distance }
    }

    /// Returns the wall that is nearest to a point, and the offset from the point to its segment.
    pub(super) fn nearest_wall(&self, point: VecN<2>) -> Option<(Capsule<2>, Polar<2>)> {
        let (index, offset) = self.nearest_among(0..self.capsule_count(), point)?;
        Some((self.capsule(index)?, offset))
    }

    /// Works like [`Self::nearest_wall`] on a range of the fence's capsules, and returns an index.
    pub(super) fn nearest_among(
        &self,
        indices: Range<usize>,
        point: VecN<2>,
    ) -> Option<(usize, Polar<2>)> {
        let mut nearest: Option<(usize, Polar<2>)> = None;
        for index in indices {
            let offset = self.capsule(index)?.offset_from(point);
            if nearest.is_none_or(|(_, best)| offset.length < best.length) {
                nearest = Some((index, offset));
            }
        }
        nearest
    }
}

/// Returns the direction from a circle's center to a position on it, which is counted in chords.
fn chord_direction(position: f32) -> VecN<2> {
    VecN(cos_sin(TAU * position / CHORDS as f32))
}

/// Returns the index of the chord that lies in the direction `outward` from a circle's center.
pub(super) fn chord_toward(outward: VecN<2>) -> usize {
    // This is a binary search. Each step asks on which side of a corner the direction lies.
    [16, 8, 4, 2, 1].into_iter().fold(0, |first, half| {
        let corner = chord_direction((first + half) as f32);
        if corner.perpendicular().dot(outward) > 0.0 { first + half } else { first }
    })
}
