//! The public spatial index of static walls. Its data structure is in `bvh.rs`.

use super::bvh::{self, Bvh};
use super::bvh_build;
use super::set::Walls;
use super::wall::Wall;
use crate::error::{Error, require};
use crate::math::Vector;

/// The walls of a large level, with a spatial index (a bounding volume hierarchy) that finds the
/// walls near a query.
///
/// Every query gives bit-identical results to a set from [`Walls::new`]. The index can own or
/// borrow its data: `W` is a `Vec`, an array or a slice of walls, and `S` is one of `u32`. To
/// change a wall, rebuild the index, or pass that wall to [`Walls::with_changing`] instead.
///
/// # Examples
///
/// ```
/// use steermath::walls::{Wall, WallIndex};
///
/// // A resource that lives as long as the level.
/// struct Level(WallIndex<Vec<Wall<[f32; 2]>>, Vec<u32>>);
///
/// let posts: Vec<_> = (0..1000).map(|x| Wall::circle([x as f32, 0.0], 0.2)).collect();
/// let storage = vec![0; WallIndex::storage_needed(posts.len())];
/// let level = Level(WallIndex::new(posts, storage)?);
///
/// let hit = level.0.walls().cast([700.0, 5.0], [700.0, -5.0], 0.0).unwrap();
/// assert_eq!(level.0.as_slice()[hit.wall].from, [700.0, 0.0]);
/// # Ok::<(), steermath::Error>(())
/// ```
#[doc(alias = "bvh", alias = "broad_phase")]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct WallIndex<W, S> {
    walls: W,
    storage: S,
    /// The number of nodes in the storage, and the number of those that use bounding cylinders.
    node_counts: [usize; 2],
}

// This is implemented for one concrete type, so that a call needs no type arguments.
impl WallIndex<(), ()> {
    /// Returns how many `u32` elements of storage this many walls need, which is about nine per
    /// wall.
    #[must_use]
    pub const fn storage_needed(walls: usize) -> usize {
        bvh::storage_len(walls)
    }
}

impl<W, S> WallIndex<W, S> {
    /// Builds the index in `storage`, in `O(n log n)` time.
    ///
    /// # Errors
    /// Returns an error, and writes nothing, if there are 2³² walls or more, or if `storage` is
    /// shorter than [`storage_needed`](WallIndex::storage_needed). In the second case,
    /// [`Error::storage_needed`] gives the required length.
    pub fn new<V: Vector<N>, const N: usize>(walls: W, mut storage: S) -> Result<Self, Error>
    where
        W: AsRef<[Wall<V>]>,
        S: AsMut<[u32]>,
    {
        let list = walls.as_ref();
        require!(u32::try_from(list.len()).is_ok(), "WallIndex: `walls` must be fewer than 2^32");
        let needed = bvh::storage_len(list.len());
        let elements = storage.as_mut().get_mut(..needed).ok_or(Error::storage_too_short(
            "WallIndex: `storage` must be at least `WallIndex::storage_needed` elements long",
            needed,
        ))?;
        Ok(Self { node_counts: bvh_build::build(list, elements), walls, storage })
    }

    /// Returns the set of walls to run queries on. This takes constant time.
    #[must_use]
    pub fn walls<V>(&self) -> Walls<'_, V>
    where
        W: AsRef<[Wall<V>]>,
        S: AsRef<[u32]>,
    {
        let walls = self.walls.as_ref();
        Walls::indexed(walls, Bvh::new(self.storage.as_ref(), walls.len(), self.node_counts))
    }

    /// Returns the walls in their original order.
    #[must_use]
    pub fn as_slice<V>(&self) -> &[Wall<V>]
    where
        W: AsRef<[Wall<V>]>,
    {
        self.walls.as_ref()
    }
}
