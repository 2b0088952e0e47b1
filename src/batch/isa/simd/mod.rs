//! Finds the machine's SIMD set, without `std`.

mod lanes;
mod layout;

use fearless_simd::{Level, Simd};

use super::Job;
use layout::Eight;

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
cpufeatures::new!(
    avx2_level,
    "avx2",
    "bmi1",
    "bmi2",
    "cmpxchg16b",
    "f16c",
    "fma",
    "fxsr",
    "lzcnt",
    "movbe",
    "popcnt",
    "xsave"
);

/// A SIMD set that this machine has.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wide {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Sse2(fearless_simd::Sse2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(target_arch = "wasm32")]
    Wasm(fearless_simd::WasmSimd128),
}

impl Wide {
    #[inline]
    pub(super) fn best() -> Option<Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if avx2_level::get() {
            #[expect(unsafe_code, reason = "without `std`, the token cannot detect its features")]
            // SAFETY: `avx2_level` has just found every feature that the token stands for.
            return Some(Self::Avx2(unsafe { fearless_simd::Avx2::assume_supported() }));
        }
        Self::baseline()
    }

    /// The set that the target guarantees.
    #[inline]
    pub(super) fn baseline() -> Option<Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        return Level::baseline().as_sse2().map(Self::Sse2);
        #[cfg(target_arch = "aarch64")]
        return Level::baseline().as_neon().map(Self::Neon);
        #[cfg(target_arch = "wasm32")]
        return Level::baseline().as_wasm_simd128().map(Self::Wasm);
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse2(_) => "SSE2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "NEON",
            #[cfg(target_arch = "wasm32")]
            Self::Wasm(_) => "wasm SIMD",
        }
    }

    #[inline(always)]
    pub(super) fn run(self, job: impl Job) {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(simd) => run_on(simd, job),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse2(simd) => run_on(simd, job),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => run_on(simd, job),
            #[cfg(target_arch = "wasm32")]
            Self::Wasm(simd) => run_on(simd, job),
        }
    }
}

#[inline(always)]
fn run_on<S: Simd>(simd: S, job: impl Job) {
    simd.vectorize(
        #[inline(always)]
        || job.run(Eight(simd)),
    );
}
