//! Runs a job on the best instruction set, and decides in which crate the job is compiled.
//!
//! Generic code is compiled in the crate that calls it. That suits a release build, because only
//! what a program uses is compiled. But a game under development is not optimized, although its
//! dependencies may be, and unoptimized SIMD code is a hundred times slower. So with debug
//! assertions, a job goes through a non-generic function, which is compiled in this crate at this
//! crate's optimization level.

use super::{InstructionSet, Job};

/// A job that a debug build compiles in this crate. Its type arguments must all be types of this
/// crate, and [`compile_here!`] implements the trait for it. In a release build, every type
/// implements it.
pub(crate) trait Compiled: Sized {
    /// Runs the job in 2 or 3 dimensions. Only a debug build calls this method, and in a release
    /// build it is empty.
    fn run_compiled(self, _dimensions: usize) {}
}

#[cfg(not(debug_assertions))]
impl<J> Compiled for J {}

/// Implements [`Compiled`] for the listed job types in a debug build.
macro_rules! compile_here {
    ($($job:ty),*) => {$(
        #[cfg(debug_assertions)]
        impl $crate::simd::Compiled for $job {
            #[inline(never)]
            fn run_compiled(self, dimensions: usize) {
                // Each dimension has its own function. In an unoptimized build, a single function
                // would reserve stack space for both.
                #[inline(never)]
                fn run<const N: usize>(job: impl $crate::simd::Job<N>) {
                    $crate::simd::InstructionSet::best().run(job);
                }
                if dimensions == 2 { run::<2>(self) } else { run::<3>(self) }
            }
        }
        // This mentions the type, so that the caller's import of it is also used in a release
        // build.
        const _: Option<$job> = None;
    )*};
}
pub(crate) use compile_here;

/// Runs a job on the best instruction set.
#[inline(always)]
pub(crate) fn run<const N: usize>(job: impl Job<N> + Compiled) {
    if cfg!(debug_assertions) { job.run_compiled(N) } else { InstructionSet::best().run(job) }
}
