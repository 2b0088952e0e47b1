use core::cmp::Ordering::{self, Greater, Less};

use super::outline::Outline;
use super::wall::{Capsule, Wall};
use crate::error::{Error, require};
use crate::math::{Polar, VecN, Vector, sanitize};

/// A polygon or a circle on the ground that bodies must stay in, or out of.
///
/// Unlike a ring of walls, it has a wrong side. In a [set with fences](super::Walls::with_fences), a
/// body whose centre is there is not trapped: [`step`](super::Walls::step) lets it walk back and no
/// further away, and [`avoid_walls_velocity`](super::avoid_walls_velocity) leads it back.
///
/// Its points are plain arrays, so that it can be checked at compile time and serve any vector type.
///
/// # Examples
///
/// ```
/// use steermath::checked;
/// use steermath::walls::{Fence, Walls};
///
/// const GARDEN: Fence = checked!(Fence::polygon(&[[0.0, 0.0], [9.0, 0.0], [4.0, 4.0], [0.0, 9.0]]));
/// const POND: Fence = checked!(Fence::circle([2.0, 2.0], 1.0)).keep_out();
/// assert!(GARDEN.allows([9.0, 0.0]) && !GARDEN.allows([5.0, 5.0]) && !POND.allows([2.0, 2.5]));
///
/// let walls = Walls::new(&[]).with_fences(&[GARDEN, POND]);
/// let (back_in, _) = walls.step([5.0, -1.0], [0.0, 2.0], 0.2, 1.0);
/// assert_eq!(back_in, [5.0, 1.0]);
/// let (still_in, _) = walls.step(back_in, [0.0, -2.0], 0.2, 1.0);
/// assert!(still_in[1] > 0.2);
/// ```
#[doc(alias = "geofence", alias = "polygon", alias = "no_go_zone")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fence<'a> {
    outline: Outline<'a>,
    keeps_out: bool,
    /// How far it reaches from the origin along any axis.
    extent: f32,
}

impl<'a> Fence<'a> {
    /// Keeps bodies in a polygon, concave or not, with its corners in order either way round.
    ///
    /// The last corner joins the first, and may repeat it. If edges cross, a point is inside when a
    /// ray from it crosses an odd number of them.
    ///
    /// # Errors
    /// If there are fewer than three corners, or one is NaN or infinite.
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
        let (mut extent, mut rest) = (0.0, corners);
        while let [[x, y], later @ ..] = rest {
            require!(x.is_finite() && y.is_finite(), "Fence: `corners` must be finite");
            (extent, rest) = (widened(extent, [*x, *y]), later);
        }
        Ok(Self { outline: Outline::Polygon(corners), keeps_out: false, extent })
    }

    /// Keeps bodies in a circle.
    ///
    /// Its walls are 32 chords, which come at most 0.5% of the radius inside it. Beyond a chord a
    /// body is led back as a stray is. A circle that [keeps out](Self::keep_out) is one round wall.
    ///
    /// # Errors
    /// Unless `radius` is over 0 and the whole circle is finite.
    pub const fn circle(center: [f32; 2], radius: f32) -> Result<Self, Error> {
        require!(center[0].is_finite() && center[1].is_finite(), "Fence: `center` must be finite");
        let extent = widened(0.0, center) + radius;
        require!(radius > 0.0 && extent.is_finite(), "Fence: `radius` must be finite and over 0");
        Ok(Self { outline: Outline::Circle { center, radius }, keeps_out: false, extent })
    }

    /// The same outline, with the inside forbidden: a pond or a flower bed.
    #[must_use]
    pub const fn keep_out(self) -> Self {
        Self { keeps_out: true, ..self }
    }

    /// Whether a point is on the allowed side, or on the outline itself. A bad point is not.
    ///
    /// The answer is exact for every `f32`. In 3D, pass the two coordinates that are not up.
    #[doc(alias = "contains")]
    #[must_use]
    pub fn allows<V: Vector<2>>(&self, point: V) -> bool {
        sanitize::vector(point).is_some_and(|point| self.outline.locate(point) != self.forbidden())
    }

    /// Its walls, to draw or to put in an index. Like all walls they have two sides.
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
        (0..fence.wall_count()).map_while(move |number| fence.wall(number))
    }

    pub(super) fn extent(&self) -> f32 {
        self.extent
    }

    pub(super) fn keeps_out(&self) -> bool {
        self.keeps_out
    }

    pub(super) fn is_round(&self) -> bool {
        matches!(self.outline, Outline::Circle { .. })
    }

    pub(super) fn wall_count(&self) -> usize {
        if self.solid().is_some() { 1 } else { self.outline.sides() }
    }

    #[inline]
    fn wall(&self, number: usize) -> Option<Capsule<2>> {
        self.solid().or_else(|| {
            let [from, to] = self.outline.edge(number)?;
            Some(Capsule { from, to, radius: 0.0 })
        })
    }

    /// The one wall of a circle that keeps out. A body may leave it as it may any wall.
    #[inline]
    fn solid(&self) -> Option<Capsule<2>> {
        match self.outline {
            Outline::Circle { center, radius } if self.keeps_out => {
                Some(Capsule { from: VecN(center), to: VecN(center), radius })
            }
            _ => None,
        }
    }

    fn forbidden(&self) -> Ordering {
        if self.keeps_out { Less } else { Greater }
    }

    /// Whether its walls stand between a point and the allowed side, so that they must give way.
    pub(super) fn shuts_out(&self, point: VecN<2>) -> bool {
        self.solid().is_none() && self.outline.locate_in_edges(point) == self.forbidden()
    }

    /// The wall that is nearest a point, and the offset to its axis.
    pub(super) fn nearest_wall(&self, point: VecN<2>) -> Option<(Capsule<2>, Polar<2>)> {
        let mut nearest: Option<(Capsule<2>, Polar<2>)> = None;
        for wall in self.capsules() {
            let offset = wall.offset_from(point);
            if nearest.is_none_or(|(_, least)| offset.length < least.length) {
                nearest = Some((wall, offset));
            }
        }
        nearest
    }
}

const fn widened(extent: f32, [x, y]: [f32; 2]) -> f32 {
    let size = if x.abs() > y.abs() { x.abs() } else { y.abs() };
    if size > extent { size } else { extent }
}
