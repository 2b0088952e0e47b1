use super::fence::Fence;
use super::wall::{Capsule, Wall};
use crate::math::{Axis, Vector, max};

/// A set of walls that bodies move among. It borrows them, and is cheap to copy.
///
/// Each call looks at every wall, unless the set comes from a [`WallIndex`](super::WallIndex).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Walls<'a, V> {
    pub(super) standing: &'a [Wall<V>],
    /// The index of `standing`, or nothing.
    pub(super) tree: &'a [u32],
    pub(super) changing: &'a [Wall<V>],
    pub(super) fences: &'a [Fence<'a>],
    /// How far the standing walls, and the changing ones, reach from the origin along each axis.
    pub(super) extents: [[f32; 3]; 2],
    pub(super) up: Option<Axis>,
}

impl<'a, V> Walls<'a, V> {
    /// Reads the walls once, to find the size of their [skin](super#the-skin).
    #[must_use]
    pub fn new<const N: usize>(walls: &'a [Wall<V>]) -> Self
    where
        V: Vector<N>,
    {
        Self::indexed(walls, &[], extent_of(walls))
    }

    pub(super) fn indexed(standing: &'a [Wall<V>], tree: &'a [u32], extent: [f32; 3]) -> Self {
        Self { standing, tree, changing: &[], fences: &[], extents: [extent, [0.0; 3]], up: None }
    }

    /// The set with a few more walls that are in no index: doors, or a sensor's hits.
    ///
    /// They replace those of an earlier call.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::walls::{Wall, WallIndex};
    ///
    /// let level = [Wall::line([0.0, -9.0], [0.0, -1.0]), Wall::line([0.0, 1.0], [0.0, 9.0])];
    /// let index = WallIndex::new(level, [0; WallIndex::storage_needed(2)])?;
    /// let door = [Wall::line([0.0, -1.0], [0.0, 1.0])];
    /// let shut = index.walls().with_changing(&door);
    /// assert_eq!(index.walls().cast([-3.0, 0.0], [3.0, 0.0], 0.5), None);
    /// assert_eq!(shut.cast([-3.0, 0.0], [3.0, 0.0], 0.5).unwrap().wall, 2);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[must_use]
    pub fn with_changing<const N: usize>(self, walls: &'a [Wall<V>]) -> Self
    where
        V: Vector<N>,
    {
        Self { changing: walls, extents: [self.extents[0], extent_of(walls)], ..self }
    }

    /// The set with fences, which replace those of an earlier call. See [`Fence`] for an example.
    ///
    /// A body must obey them all, so two that keep in allow only what they share. In 3D, use
    /// [`upright_with_fences`](Self::upright_with_fences).
    #[must_use]
    pub fn with_fences(self, fences: &'a [Fence<'a>]) -> Self
    where
        V: Vector<2>,
    {
        Self { fences, ..self }
    }

    /// The set made [upright](Self::upright), with endlessly high [fences](Self::with_fences).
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

    /// The same walls, standing endlessly high along `up`, for walkers in 3D.
    ///
    /// Heights are ignored, and a step keeps its velocity along `up`, so gravity and jumps go on.
    /// In 2D, Z changes nothing, and X or Y leaves a world of one axis.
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

/// How far the good walls reach from the origin along each axis.
pub(super) fn extent_of<V: Vector<N>, const N: usize>(walls: &[Wall<V>]) -> [f32; 3] {
    let mut extent = [0.0; 3];
    for wall in walls.iter().filter_map(Capsule::of) {
        for ((extent, from), to) in extent.iter_mut().zip(wall.from.0).zip(wall.to.0) {
            *extent = max(*extent, max(from.abs(), to.abs()) + wall.radius);
        }
    }
    extent
}
