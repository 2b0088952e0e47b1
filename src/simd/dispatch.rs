//! Runs a job on the best instruction set, and decides in which crate it is compiled.
//!
//! Generic code is compiled in the crate that calls it. In a release build that is what we want:
//! only what a program uses is compiled. But a game under development is not optimised, though its
//! dependencies may be, and lanes are then a hundred times slower. So with debug assertions a job
//! goes through a function that is not generic, and is compiled here.

use super::{InstructionSet, Job};

/// A job with no type parameters. [`compile_here!`] implements it.
pub(crate) trait Compiled: Sized {
    /// Only a debug build calls it, and only there does it have a body.
    fn run_compiled(self, _dimensions: usize) {}
}

#[cfg(not(debug_assertions))]
impl<J> Compiled for J {}

macro_rules! compile_here {
    ($($job:ty),*) => {$(
        #[cfg(debug_assertions)]
        impl $crate::simd::Compiled for $job {
            #[inline(never)]
            fn run_compiled(self, dimensions: usize) {
                // Unoptimised, one function would hold the stack frames of both dimensions.
                #[inline(never)]
                fn run<const N: usize>(job: impl $crate::simd::Job<N>) {
                    $crate::simd::InstructionSet::best().run(job);
                }
                if dimensions == 2 { run::<2>(self) } else { run::<3>(self) }
            }
        }
        // This keeps the caller's imports in use in a release build.
        const _: Option<$job> = None;
    )*};
}
pub(crate) use compile_here;

/// Runs a job on the best instruction set.
#[inline(always)]
pub(crate) fn run<const N: usize>(job: impl Job<N> + Compiled) {
    if cfg!(debug_assertions) { job.run_compiled(N) } else { InstructionSet::best().run(job) }
}
