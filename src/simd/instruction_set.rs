//! Detects the machine's SIMD instruction sets without `std`, and runs jobs on them.

use super::Job;
use super::scalar::Scalar;

/// Defines a function that returns a fearless_simd token if the CPU has all the listed features. A
/// token is a value that proves that an instruction set is available.
///
/// The same list is both detected and enabled, which makes `assume_supported` a safe call. If a
/// later fearless_simd requires more features, that call fails to compile, whereas an `unsafe` call
/// would hide the change.
#[cfg(all(feature = "simd", target_feature = "sse2"))]
macro_rules! detect {
    ($name:ident, $level:ident -> $token:ident: $($feature:tt)*) => {
        cpufeatures::new!($level, $($feature),*);

        #[inline]
        fn $name() -> Option<fearless_simd::$token> {
            #[inline]
            $(#[target_feature(enable = $feature)])*
            fn token() -> fearless_simd::$token {
                fearless_simd::$token::assume_supported()
            }
            #[expect(unsafe_code, reason = "without `std`, the token cannot detect its features")]
            // SAFETY: every feature that `token` enables has just been detected.
            $level::get().then(|| unsafe { token() })
        }
    };
}

#[cfg(all(feature = "simd", target_feature = "sse2"))]
detect!(avx2, avx2_level -> Avx2:
    "avx2" "bmi1" "bmi2" "cmpxchg16b" "f16c" "fma" "fxsr" "lzcnt" "movbe" "popcnt" "xsave");

// These features select Ice Lake, Zen 4 and later CPUs. Earlier ones lower their clock speed for
// AVX-512, and lack some of the features.
#[cfg(all(feature = "simd", target_feature = "sse2"))]
detect!(avx512, avx512_level -> Avx512:
    "adx" "aes" "avx512bitalg" "avx512bw" "avx512cd" "avx512dq" "avx512f" "avx512ifma" "avx512vbmi"
    "avx512vbmi2" "avx512vl" "avx512vnni" "avx512vpopcntdq" "bmi1" "bmi2" "cmpxchg16b" "fma" "fxsr"
    "gfni" "lzcnt" "movbe" "pclmulqdq" "popcnt" "rdrand" "rdseed" "sha" "vaes" "vpclmulqdq" "xsave"
    "xsavec" "xsaveopt" "xsaves");

/// An instruction set that this machine supports.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    Scalar,
    /// A job uses the AVX2 token unless it [prefers sixteen lanes](Job::PREFERS_SIXTEEN_LANES).
    #[cfg(all(feature = "simd", target_feature = "sse2"))]
    Avx512(fearless_simd::Avx512, fearless_simd::Avx2),
    /// Emulates the width of AVX-512 with SSE2, so that every x86 machine can test sixteen lanes.
    #[cfg(all(test, feature = "simd", target_feature = "sse2"))]
    SixteenOnSse2(fearless_simd::Sse2),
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
    /// Returns the fastest instruction set that this machine supports. A debug build keeps to the
    /// target's baseline, because each further set would take as long again to compile.
    #[inline]
    pub(crate) fn best() -> Self {
        #[cfg(all(feature = "simd", target_feature = "sse2"))]
        if let Some((avx512_token, avx2_token)) =
            avx512().zip(avx2()).filter(|_| super::FAVORS_SPEED)
        {
            return Self::Avx512(avx512_token, avx2_token);
        }
        Self::best_up_to_eight_lanes()
    }

    /// Returns the fastest supported instruction set that uses at most eight lanes.
    #[inline]
    pub(crate) fn best_up_to_eight_lanes() -> Self {
        #[cfg(all(feature = "simd", target_feature = "sse2"))]
        if let Some(simd) = avx2().filter(|_| super::FAVORS_SPEED) {
            return Self::Avx2(simd);
        }
        Self::baseline()
    }

    /// Returns the instruction set that the compilation target guarantees, without detection.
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
        Self::Scalar
    }

    /// Returns every instruction set that this machine can test. The list may contain duplicates.
    #[cfg(test)]
    pub(crate) fn all() -> [Self; 5] {
        let sixteen = match Self::baseline() {
            #[cfg(all(feature = "simd", target_feature = "sse2"))]
            Self::Sse2(simd) => Self::SixteenOnSse2(simd),
            _ => Self::Scalar,
        };
        [Self::Scalar, Self::baseline(), sixteen, Self::best_up_to_eight_lanes(), Self::best()]
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(all(feature = "simd", target_feature = "sse2"))]
            Self::Avx512(..) => "AVX-512",
            #[cfg(all(test, feature = "simd", target_feature = "sse2"))]
            Self::SixteenOnSse2(_) => "SSE2",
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

    /// Runs `job` on the backend for this instruction set.
    #[inline(always)]
    pub(crate) fn run<const N: usize, J: Job<N>>(self, job: J) {
        if const { !super::FAVORS_SPEED && J::IS_SCALAR_IN_DEBUG } {
            return job.run(Scalar);
        }
        match self {
            Self::Scalar if cfg!(test) || !super::HAS_SIMD => job.run(Scalar),
            #[cfg(all(feature = "simd", target_feature = "sse2"))]
            Self::Avx512(simd, _) if super::FAVORS_SPEED && J::PREFERS_SIXTEEN_LANES => {
                super::wide::run_on_sixteen_lanes(simd, job)
            }
            #[cfg(all(test, feature = "simd", target_feature = "sse2"))]
            Self::SixteenOnSse2(simd) if J::PREFERS_SIXTEEN_LANES => {
                super::wide::run_on_sixteen_lanes(simd, job)
            }
            #[cfg(all(test, feature = "simd", target_feature = "sse2"))]
            Self::SixteenOnSse2(simd) => super::wide::run_on_eight_lanes(simd, job),
            #[cfg(all(feature = "simd", target_feature = "sse2"))]
            Self::Avx512(_, simd) | Self::Avx2(simd) if super::FAVORS_SPEED => {
                super::wide::run_on_eight_lanes(simd, job)
            }
            #[cfg(all(feature = "simd", target_feature = "sse2"))]
            Self::Sse2(simd) => super::wide::run_on_eight_lanes(simd, job),
            #[cfg(all(feature = "simd", target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon(simd) => super::wide::run_on_eight_lanes(simd, job),
            #[cfg(all(feature = "simd", target_arch = "wasm32", target_feature = "simd128"))]
            Self::Wasm(simd) => super::wide::run_on_eight_lanes(simd, job),
            // This build never picks the others, so it does not compile the job for them.
            _ => debug_assert!(false, "{self:?} is not compiled in"),
        }
    }
}
