//! The set of walls and fences that queries run against. The queries themselves are in `query/`.

use super::fence::Fence;
use super::wall::{Capsule, Wall};
use crate::math::{Axis, Vector, max};

/// A set of walls that bodies move among. It borrows the walls, and is cheap to copy.
///
/// Each query tests every wall, unless the set comes from a [`WallIndex`](super::WallIndex).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Walls<'a, V> {
    pub(super) static_walls: &'a [Wall<V>],
    /// The bounding volume hierarchy of `static_walls`. It is empty if they have no index.
    pub(super) bvh: &'a [u32],
    /// The walls from [`Self::with_changing`], which are never indexed.
    pub(super) dynamic_walls: &'a [Wall<V>],
    pub(super) fences: &'a [Fence<'a>],
    /// The [`extent_of`] the static walls, and that of the dynamic walls.
    pub(super) extents: [[f32; 3]; 2],
    /// The axis along which the walls are extruded, if the set is upright.
    pub(super) up: Option<Axis>,
}

impl<'a, V> Walls<'a, V> {
    /// Creates a set with no index. It reads every wall once, to find the
    /// [skin width](super#the-skin).
    #[must_use]
    pub fn new<const N: usize>(walls: &'a [Wall<V>]) -> Self
    where
        V: Vector<N>,
    {
        Self::indexed(walls, &[], extent_of(walls))
    }

    pub(super) fn indexed(static_walls: &'a [Wall<V>], bvh: &'a [u32], extent: [f32; 3]) -> Self {
        let extents = [extent, [0.0; 3]];
        Self { static_walls, bvh, dynamic_walls: &[], fences: &[], extents, up: None }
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
        Self { dynamic_walls: walls, extents: [self.extents[0], extent_of(walls)], ..self }
    }

    /// Returns the set with these fences, which replace those of an earlier call. See [`Fence`] for
    /// an example.
    ///
    /// A body must obey every fence, so two keep-in fences allow only their overlap. In 3D, use
    /// [`upright_with_fences`](Self::upright_with_fences).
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
}

/// Returns how far the finite walls extend from the origin along each axis, including their radii.
pub(super) fn extent_of<V: Vector<N>, const N: usize>(walls: &[Wall<V>]) -> [f32; 3] {
    let mut extent = [0.0; 3];
    for wall in walls.iter().filter_map(Capsule::of) {
        for ((extent, from), to) in extent.iter_mut().zip(wall.from.0).zip(wall.to.0) {
            *extent = max(*extent, max(from.abs(), to.abs()) + wall.radius);
        }
    }
    extent
}
