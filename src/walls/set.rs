//! The set of walls and fences that queries run against. The queries themselves are in `query/`.

use super::bvh::Bvh;
use super::fence::Fence;
use super::wall::Wall;
use crate::math::{Axis, Vector};

/// A set of walls that bodies move among. It borrows the walls, and is cheap to copy.
///
/// Each query tests every wall, unless the set comes from a [`WallIndex`](super::WallIndex).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Walls<'a, V> {
    pub(super) static_walls: &'a [Wall<V>],
    /// The bounding volume hierarchy of `static_walls`. It is empty if they have no index.
    pub(super) bvh: Bvh<'a>,
    /// The walls from [`Self::with_changing`], which are never indexed.
    pub(super) dynamic_walls: &'a [Wall<V>],
    pub(super) fences: &'a [Fence<'a>],
    /// The axis along which the walls are extruded, if the set is upright.
    pub(super) up: Option<Axis>,
}

impl<'a, V> Walls<'a, V> {
    /// Creates a set with no index.
    #[must_use]
    pub fn new<const N: usize>(walls: &'a [Wall<V>]) -> Self
    where
        V: Vector<N>,
    {
        Self::indexed(walls, Bvh::EMPTY)
    }

    pub(super) fn indexed(static_walls: &'a [Wall<V>], bvh: Bvh<'a>) -> Self {
        Self { static_walls, bvh, dynamic_walls: &[], fences: &[], up: None }
    }

    /// Returns the set with a few dynamic walls added, such as doors or obstacles that a sensor
    /// reports. They are not indexed, so they can change on every frame.
    ///
    /// They replace the dynamic walls of an earlier call.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::walls::{Wall, WallIndex};
    ///
    /// let level = [Wall::line([0.0, -9.0], [0.0, -1.0]), Wall::line([0.0, 1.0], [0.0, 9.0])];
    /// let index = WallIndex::new(level, [0; WallIndex::storage_needed(2)])?;
    /// let door = [Wall::line([0.0, -1.0], [0.0, 1.0])];
    /// let closed = index.walls().with_changing(&door);
    /// assert_eq!(index.walls().cast([-3.0, 0.0], [3.0, 0.0], 0.5), None);
    /// assert_eq!(closed.cast([-3.0, 0.0], [3.0, 0.0], 0.5).unwrap().wall, 2);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[must_use]
    pub fn with_changing<const N: usize>(self, walls: &'a [Wall<V>]) -> Self
    where
        V: Vector<N>,
    {
        Self { dynamic_walls: walls, ..self }
    }

    /// Returns the set with these fences, which replace those of an earlier call. See [`Fence`] for
    /// an example.
    ///
    /// A body must obey every fence, so two keep-in fences allow only their overlap. If there is no
    /// position where the body fits in all of them, they are separate enclosures. The body then
    /// obeys the keep-in fences that it is in, or the nearest if it is in none.
    ///
    /// In 3D, use [`upright_with_fences`](Self::upright_with_fences).
    #[must_use]
    pub fn with_fences(self, fences: &'a [Fence<'a>]) -> Self
    where
        V: Vector<2>,
    {
        Self { fences, ..self }
    }

    /// Returns the set made [upright](Self::upright), with [fences](Self::with_fences) of infinite
    /// height.
    ///
    /// A fence's coordinates are the two that are not `up`, in order: x and z if Y is up.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::Axis;
    /// use steermath::walls::{Fence, Walls};
    ///
    /// let airspace = [Fence::circle([0.0, 0.0], 10.0)?];
    /// let walls = Walls::new(&[]).upright_with_fences(Axis::Y, &airspace);
    /// let ([_, height, north], _) = walls.step([0.0, 50.0, 0.0], [0.0, 3.0, 99.0], 0.5, 1.0);
    /// assert!(height == 53.0 && north < 9.5);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[must_use]
    pub fn upright_with_fences(self, up: Axis, fences: &'a [Fence<'a>]) -> Self {
        Self { fences, ..self.upright(up) }
    }

    /// Returns the set with every wall extruded to infinite height along `up`, for ground agents in
    /// 3D.
    ///
    /// Queries ignore heights, and a step keeps the velocity along `up`, so gravity and jumps are
    /// unaffected. In 2D, `Axis::Z` changes nothing, and `Axis::X` or `Axis::Y` leaves a
    /// one-dimensional world.
    ///
    /// The walls keep this axis whatever a body's motor says. Use the same axis for
    /// [`Motor::on_ground`](crate::Motor::on_ground), because
    /// [`batch::traffic`](crate::batch::traffic) returns an error for any other.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::Axis;
    /// use steermath::walls::{Wall, Walls};
    ///
    /// let level = [Wall::line([2.0, 0.0, -5.0], [2.0, 0.0, 5.0])];
    /// let walls = Walls::new(&level).upright(Axis::Y);
    /// let (position, velocity) = walls.step([0.0, 30.0, 0.0], [4.0, -9.0, 0.0], 0.5, 1.0);
    /// assert!(position[0] < 1.5);
    /// assert_eq!((position[1], velocity[1]), (21.0, -9.0));
    /// ```
    #[must_use]
    pub fn upright(self, up: Axis) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Returns the axis along which the walls are extruded for a body whose motor has `motor_up`.
    /// The motor decides only if the set has neither an up axis nor fences.
    #[inline]
    pub(super) fn up_axis_for<const N: usize>(&self, motor_up: Option<Axis>) -> Option<Axis> {
        let up = Axis::within::<N>(self.up);
        if up.is_some() || !self.fences.is_empty() { up } else { Axis::within::<N>(motor_up) }
    }

    /// Returns whether a motor with this up axis moves on a different ground plane than the set's.
    #[inline]
    pub(crate) fn conflicts_with<const N: usize>(&self, motor_up: Option<Axis>) -> bool {
        Axis::within::<N>(motor_up).is_some() && self.up_axis_for::<N>(motor_up) != motor_up
    }
}
