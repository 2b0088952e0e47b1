//! Work that can run on any backend.

use super::Backend;

/// Work in `N` dimensions. `run` must be `#[inline(always)]`.
pub(crate) trait Job<const N: usize> {
    /// Whether it gains from sixteen lanes. In 3D their shuffles cost more than they save, and
    /// in a crowd each block would meet twice the candidates.
    #[cfg_attr(not(all(feature = "simd", target_feature = "sse2")), expect(dead_code))]
    const WIDE: bool = false;

    fn run<B: Backend>(self, backend: B);
}
