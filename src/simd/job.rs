//! Work that can run on any backend.

use super::Backend;

/// Work on `N`-dimensional vectors that is generic over the backend.
pub(crate) trait Job<const N: usize> {
    /// Whether the job is faster on sixteen lanes than on eight. In 3D, the shuffles for sixteen
    /// lanes cost more than they save. In a crowd, each block would have to test twice as many
    /// candidate neighbors.
    #[cfg_attr(not(all(feature = "simd", target_feature = "sse2")), expect(dead_code))]
    const PREFERS_SIXTEEN_LANES: bool = false;

    /// Whether a debug build runs the job on one lane, because more take too long to compile.
    const IS_SCALAR_IN_DEBUG: bool = false;

    /// Does the work. An implementation must be `#[inline(always)]`, so that it is compiled with
    /// the backend's instruction set.
    fn run<B: Backend>(self, backend: B);
}
