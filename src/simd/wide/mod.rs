//! Eight or sixteen agents at a time, on fearless_simd.

mod backend;
mod lanes;
mod shuffle;

use fearless_simd::Simd;

use super::Job;

/// One AVX2 register, or two of the 128-bit sets.
#[derive(Clone, Copy)]
struct Eight<S>(S);

/// One AVX-512 register.
#[cfg(target_feature = "sse2")]
#[derive(Clone, Copy)]
struct Sixteen<S>(S);

/// Runs a job inside a function that is compiled for the instruction set of `simd`.
#[inline(always)]
pub(super) fn eight<S: Simd, const N: usize>(simd: S, job: impl Job<N>) {
    simd.vectorize(
        #[inline(always)]
        || job.run(Eight(simd)),
    );
}

#[cfg(target_feature = "sse2")]
#[inline(always)]
pub(super) fn sixteen<S: Simd, const N: usize>(simd: S, job: impl Job<N>) {
    simd.vectorize(
        #[inline(always)]
        || job.run(Sixteen(simd)),
    );
}
