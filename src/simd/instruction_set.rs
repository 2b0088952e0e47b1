//! Finds the machine's instruction sets, without `std`.

use super::Job;
use super::plain::Plain;

/// Detects and enables one list of features. If a later fearless_simd needs more than these,
/// `avx2_token` no longer compiles, where an `unsafe` call would hide the change.
#[cfg(all(feature = "simd", target_feature = "sse2"))]
macro_rules! avx2_needs {
    ($($feature:tt)*) => {
        cpufeatures::new!(avx2_level, $($feature),*);

        #[inline]
        $(#[target_feature(enable = $feature)])*
        fn avx2_token() -> fearless_simd::Avx2 {
            fearless_simd::Avx2::assume_supported()
        }
    };
}

#[cfg(all(feature = "simd", target_feature = "sse2"))]
avx2_needs!("avx2" "bmi1" "bmi2" "cmpxchg16b" "f16c" "fma" "fxsr" "lzcnt" "movbe" "popcnt" "xsave");

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    Plain,
    #[cfg(all(feature = "simd", target_feature = "sse2"))]
    Avx2(fearless_simd::Avx2),
    #[cfg(all(feature = "simd", target_feature = "sse2"))]
    Sse2(fearless_simd::Sse2),
    #[cfg(all(feature = "simd", target_arch = "aarch64", target_feature = "neon"))]
    Neon(fearless_simd::Neon),
    #[cfg(all(feature = "simd", target_arch = "wasm32", target_feature = "simd128"))]
    Wasm(fearless_simd::WasmSimd128),
}

impl InstructionSet {
    #[inline]
    pub(crate) fn best() -> Self {
        #[cfg(all(feature = "simd", target_feature = "sse2"))]
        if avx2_level::get() {
            #[expect(unsafe_code, reason = "without `std`, the token cannot detect its features")]
            // SAFETY: `avx2_level` has just found every feature that `avx2_token` enables.
            return Self::Avx2(unsafe { avx2_token() });
        }
        Self::baseline()
    }

    /// The set that the target guarantees.
    #[inline]
    fn baseline() -> Self {
        #[cfg(all(feature = "simd", target_feature = "sse2"))]
        if let Some(simd) = fearless_simd::Level::baseline().as_sse2() {
            return Self::Sse2(simd);
        }
        #[cfg(all(feature = "simd", target_arch = "aarch64", target_feature = "neon"))]
        if let Some(simd) = fearless_simd::Level::baseline().as_neon() {
            return Self::Neon(simd);
        }
        #[cfg(all(feature = "simd", target_arch = "wasm32", target_feature = "simd128"))]
        if let Some(simd) = fearless_simd::Level::baseline().as_wasm_simd128() {
            return Self::Wasm(simd);
        }
        Self::Plain
    }

    #[cfg(test)]
    pub(crate) fn all() -> [Self; 3] {
        [Self::Plain, Self::baseline(), Self::best()]
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Plain => "scalar",
            #[cfg(all(feature = "simd", target_feature = "sse2"))]
            Self::Avx2(_) => "AVX2",
            #[cfg(all(feature = "simd", target_feature = "sse2"))]
            Self::Sse2(_) => "SSE2",
            #[cfg(all(feature = "simd", target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon(_) => "NEON",
            #[cfg(all(feature = "simd", target_arch = "wasm32", target_feature = "simd128"))]
            Self::Wasm(_) => "wasm SIMD",
        }
    }

    #[inline(always)]
    pub(crate) fn run(self, job: impl Job) {
        match self {
            Self::Plain => job.run(Plain),
            #[cfg(all(feature = "simd", target_feature = "sse2"))]
            Self::Avx2(simd) => super::eight::run(simd, job),
            #[cfg(all(feature = "simd", target_feature = "sse2"))]
            Self::Sse2(simd) => super::eight::run(simd, job),
            #[cfg(all(feature = "simd", target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon(simd) => super::eight::run(simd, job),
            #[cfg(all(feature = "simd", target_arch = "wasm32", target_feature = "simd128"))]
            Self::Wasm(simd) => super::eight::run(simd, job),
        }
    }
}
