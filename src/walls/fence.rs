//! Fences: outlines on the ground that have an allowed side and a forbidden side.

use core::cmp::Ordering::{self, Greater, Less};

use super::outline::Outline;
use super::wall::{Capsule, Wall};
use crate::error::{Error, require};
use crate::math::{Polar, VecN, Vector, sanitize};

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
    outline: Outline<'a>,
    keeps_out: bool,
    /// The largest absolute coordinate of the outline.
    extent: f32,
}

impl<'a> Fence<'a> {
    /// Creates a fence that keeps bodies inside a polygon. The polygon may be concave, and its
    /// corners may run clockwise or counterclockwise.
    ///
    /// The last corner connects to the first, and may repeat it. If edges cross, a point is inside
    /// when a ray from it crosses an odd number of edges.
    ///
    /// # Errors
    /// Returns an error if there are fewer than three corners, or if a corner is non-finite.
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
        require!(corners.len() >= 3, "Fence: `corners` must be at least three points");
        let mut extent = 0.0;
        let mut remaining = corners;
        while let [[x, y], tail @ ..] = remaining {
            require!(x.is_finite() && y.is_finite(), "Fence: `corners` must be finite");
            extent = grow_extent(extent, [*x, *y]);
            remaining = tail;
        }
        Ok(Self { outline: Outline::Polygon(corners), keeps_out: false, extent })
    }

    /// Creates a fence that keeps bodies inside a circle.
    ///
    /// Its walls are 32 chords, which lie at most 0.5% of the radius inside the circle. A body
    /// between a chord and the circle is steered back as if it were on the forbidden side. A
    /// [keep-out](Self::keep_out) circle is a single circular wall instead.
    ///
    /// # Errors
    /// Returns an error unless `radius` is greater than 0 and the whole circle is finite.
    pub const fn circle(center: [f32; 2], radius: f32) -> Result<Self, Error> {
        require!(center[0].is_finite() && center[1].is_finite(), "Fence: `center` must be finite");
        let extent = grow_extent(0.0, center) + radius;
        require!(radius > 0.0 && extent.is_finite(), "Fence: `radius` must be finite and over 0");
        Ok(Self { outline: Outline::Circle { center, radius }, keeps_out: false, extent })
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
        let wall = |Capsule { from, to, radius }| Wall { from: from.out(), to: to.out(), radius };
        self.capsules().map(wall)
    }

    pub(super) fn capsules(&self) -> impl Iterator<Item = Capsule<2>> + use<'a> {
        let fence = *self;
        (0..fence.wall_count()).map_while(move |index| fence.wall(index))
    }

    pub(super) fn extent(&self) -> f32 {
        self.extent
    }

    pub(super) fn keeps_out(&self) -> bool {
        self.keeps_out
    }

    pub(super) fn is_circle(&self) -> bool {
        matches!(self.outline, Outline::Circle { .. })
    }

    pub(super) fn wall_count(&self) -> usize {
        if self.solid_circle().is_some() { 1 } else { self.outline.edge_count() }
    }

    #[inline]
    fn wall(&self, index: usize) -> Option<Capsule<2>> {
        self.solid_circle().or_else(|| {
            let [from, to] = self.outline.edge(index)?;
            Some(Capsule { from, to, radius: 0.0 })
        })
    }

    /// Returns the single wall of a keep-out circle, or `None` for any other fence. A body inside
    /// it can move out, as it can from any wall.
    #[inline]
    fn solid_circle(&self) -> Option<Capsule<2>> {
        match self.outline {
            Outline::Circle { center, radius } if self.keeps_out => {
                Some(Capsule { from: VecN(center), to: VecN(center), radius })
            }
            _ => None,
        }
    }

    /// Returns the result of [`Outline::locate`] for a point on the forbidden side.
    fn forbidden_side(&self) -> Ordering {
        if self.keeps_out { Less } else { Greater }
    }

    /// Returns whether the fence's walls lie between a point and the allowed side. Queries must
    /// then ignore those walls, or the body could not return.
    ///
    /// This differs from `!allows` for circles. A keep-in circle is tested as the polygon of its
    /// chords, and a keep-out circle is never violated, because its wall does not block the exit.
    pub(super) fn is_violated_at(&self, point: VecN<2>) -> bool {
        self.solid_circle().is_none()
            && self.outline.locate_in_polygon(point) == self.forbidden_side()
    }

    /// Returns the wall that is nearest to a point, and the offset from the point to its segment.
    pub(super) fn nearest_wall(&self, point: VecN<2>) -> Option<(Capsule<2>, Polar<2>)> {
        let mut nearest: Option<(Capsule<2>, Polar<2>)> = None;
        for wall in self.capsules() {
            let offset = wall.offset_from(point);
            if nearest.is_none_or(|(_, best)| offset.length < best.length) {
                nearest = Some((wall, offset));
            }
        }
        nearest
    }
}

/// Returns the largest of `extent`, `|x|` and `|y|`.
const fn grow_extent(extent: f32, [x, y]: [f32; 2]) -> f32 {
    let size = if x.abs() > y.abs() { x.abs() } else { y.abs() };
    if size > extent { size } else { extent }
}
