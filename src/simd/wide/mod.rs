//! The backends that process eight or sixteen agents at a time, built on fearless_simd.

mod backend;
mod lanes;
mod shuffle;

use fearless_simd::Simd;

use super::Job;

/// The backend with eight lanes: one AVX2 register, or two registers of a 128-bit instruction set.
#[derive(Clone, Copy)]
struct Eight<S>(S);

/// The backend with sixteen lanes: one AVX-512 register.
#[cfg(target_feature = "sse2")]
#[derive(Clone, Copy)]
struct Sixteen<S>(S);

/// Runs `job` on [`Eight`], inside a function that is compiled for the instruction set of `simd`.
#[inline(always)]
pub(super) fn run_on_eight_lanes<S: Simd, const N: usize>(simd: S, job: impl Job<N>) {
    simd.vectorize(
        #[inline(always)]
        || job.run(Eight(simd)),
    );
}

/// Runs `job` on [`Sixteen`], inside a function that is compiled for the instruction set of `simd`.
#[cfg(target_feature = "sse2")]
#[inline(always)]
pub(super) fn run_on_sixteen_lanes<S: Simd, const N: usize>(simd: S, job: impl Job<N>) {
    simd.vectorize(
        #[inline(always)]
        || job.run(Sixteen(simd)),
    );
}
