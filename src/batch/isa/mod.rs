//! Instruction sets: how blocks of agents get into lanes, and which set runs a job.

#[cfg(all(
    feature = "simd",
    any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "aarch64",
        all(target_arch = "wasm32", target_feature = "simd128")
    )
))]
#[path = "simd/mod.rs"]
mod wide;
#[cfg(not(all(
    feature = "simd",
    any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "aarch64",
        all(target_arch = "wasm32", target_feature = "simd128")
    )
)))]
#[path = "no_simd.rs"]
mod wide;

mod plain;

use plain::Plain;
use wide::Wide;

use crate::Vector;
use crate::math::{Lanes, VecN};

/// The instruction set that batch calls use on this machine: `"AVX2"`, `"SSE2"`, `"NEON"`,
/// `"wasm SIMD"`, or `"scalar"` for a plain loop. It is meant for logs; later releases may add names.
///
/// ```
/// assert!(!steermath::batch::instruction_set().is_empty());
/// ```
#[must_use]
pub fn instruction_set() -> &'static str {
    Engine::best().0.map_or("scalar", Wide::name)
}

/// Proof that an instruction set is there, and its loads and stores.
///
/// A block is `WIDTH` items from `start` on. One that is not whole gives `None`.
pub(crate) trait Isa: Copy {
    type Lanes: Lanes;
    const WIDTH: usize;

    fn splat(self, value: f32) -> Self::Lanes;

    /// A block's components as they lie in memory, for work that treats all axes alike.
    fn load_flat<V: Vector<N>, const N: usize>(
        self,
        vectors: &[V],
        start: usize,
    ) -> Option<[Self::Lanes; N]>;
    fn store_flat<V: Vector<N>, const N: usize>(
        self,
        flat: [Self::Lanes; N],
        vectors: &mut [V],
        start: usize,
    ) -> Option<()>;
    /// A flat block of copies of one vector.
    fn repeat_flat<const N: usize>(self, vector: VecN<N>) -> [Self::Lanes; N];

    /// A flat block as one vector a lane, in whichever lane order is cheapest.
    fn transpose<const N: usize>(self, flat: [Self::Lanes; N]) -> VecN<N, Self::Lanes>;
    fn flatten<const N: usize>(self, vectors: VecN<N, Self::Lanes>) -> [Self::Lanes; N];
    /// A block of numbers in the lane order of `N`-dimensional vectors.
    fn load_beside<const N: usize>(self, values: &[f32], start: usize) -> Option<Self::Lanes>;

    fn gather(self, number: impl Fn(usize) -> f32) -> Self::Lanes;
    fn number_in(lanes: &Self::Lanes, lane: usize) -> f32;

    #[inline(always)]
    fn gather_vectors<const N: usize>(
        self,
        vector: impl Fn(usize) -> VecN<N>,
    ) -> VecN<N, Self::Lanes> {
        let mut lanes = [self.splat(0.0); N];
        for (axis, lanes) in lanes.iter_mut().enumerate() {
            *lanes = self.gather(|lane| vector(lane).0[axis % N]);
        }
        VecN(lanes)
    }

    #[inline(always)]
    fn vector_in<const N: usize>(vectors: &VecN<N, Self::Lanes>, lane: usize) -> VecN<N> {
        let mut vector = VecN::ZERO;
        for (component, lanes) in vector.0.iter_mut().zip(&vectors.0) {
            *component = Self::number_in(lanes, lane);
        }
        vector
    }

    #[inline(always)]
    fn load<V: Vector<N>, const N: usize>(
        self,
        vectors: &[V],
        start: usize,
    ) -> Option<VecN<N, Self::Lanes>> {
        Some(self.transpose(self.load_flat(vectors, start)?))
    }

    #[inline(always)]
    fn splat_vector<const N: usize>(self, vector: VecN<N>) -> VecN<N, Self::Lanes> {
        let mut lanes = [self.splat(0.0); N];
        for (lanes, component) in lanes.iter_mut().zip(vector.0) {
            *lanes = self.splat(component);
        }
        VecN(lanes)
    }
}

/// Work that can run on any instruction set. `run` must be `#[inline(always)]`.
pub(crate) trait Job {
    fn run<I: Isa>(self, isa: I);
}

/// An instruction set of this machine, chosen at run time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine(Option<Wide>);

impl Engine {
    #[inline]
    pub(crate) fn best() -> Self {
        Self(Wide::best())
    }

    /// The plain loop, and every SIMD set of this machine.
    #[cfg(test)]
    pub(crate) fn all() -> [Self; 3] {
        [Self(None), Self(Wide::baseline()), Self::best()]
    }

    #[inline(always)]
    pub(crate) fn run(self, job: impl Job) {
        match self.0 {
            Some(wide) => wide.run(job),
            None => job.run(Plain),
        }
    }
}
