use super::bvh;
use super::set::{Walls, extent_of};
use super::wall::Wall;
use crate::error::{Error, require};
use crate::math::Vector;

/// The walls of a large level, with an index that finds the near ones.
///
/// Every call gives the same bits as with [`Walls::new`]. It owns what you give it and borrows what
/// you lend it: `W` is a `Vec`, an array or a slice of walls, and `S` one of `u32`. To change a wall,
/// build it again, or keep that wall [beside the index](Walls::with_changing).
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
    extent: [f32; 3],
}

// For one type only, so that a call needs no type arguments.
impl WallIndex<(), ()> {
    /// How many words of storage this many walls need: about nine each.
    #[must_use]
    pub const fn storage_needed(walls: usize) -> usize {
        bvh::words_for(walls)
    }
}

impl<W, S> WallIndex<W, S> {
    /// Builds the index in `storage`, in time that grows as `n log n`.
    ///
    /// # Errors
    /// If `storage` is shorter than [`storage_needed`](WallIndex::storage_needed), which the error
    /// [gives](Error::storage_needed), or if there are 2³² walls or more. Nothing is written.
    pub fn new<V: Vector<N>, const N: usize>(walls: W, mut storage: S) -> Result<Self, Error>
    where
        W: AsRef<[Wall<V>]>,
        S: AsMut<[u32]>,
    {
        let list = walls.as_ref();
        require!(u32::try_from(list.len()).is_ok(), "WallIndex: `walls` must be fewer than 2^32");
        let needed = bvh::words_for(list.len());
        let words = storage.as_mut().get_mut(..needed).ok_or(Error::short_storage(
            "WallIndex: `storage` must be at least `WallIndex::storage_needed` words long",
            needed,
        ))?;
        bvh::build(list, words);
        Ok(Self { extent: extent_of(list), walls, storage })
    }

    /// The set to step and cast in. This takes constant time.
    #[must_use]
    pub fn walls<V>(&self) -> Walls<'_, V>
    where
        W: AsRef<[Wall<V>]>,
        S: AsRef<[u32]>,
    {
        Walls::indexed(self.walls.as_ref(), self.storage.as_ref(), self.extent)
    }

    /// The walls, in the order given.
    #[must_use]
    pub fn as_slice<V>(&self) -> &[Wall<V>]
    where
        W: AsRef<[Wall<V>]>,
    {
        self.walls.as_ref()
    }
}
