//! Arguments that are either one number for all agents or a slice with one number per agent.

use crate::error::{Error, require};
use crate::simd::Backend;

/// An argument that gives each agent a number.
///
/// Pass one `f32` for all agents, or a reference to a slice, array or `Vec` with one `f32` per
/// agent.
///
/// The trait is sealed.
///
/// # Examples
/// ```
/// use steermath::batch::seek_velocity;
///
/// let (positions, mut out) = ([[1.0, 0.0], [0.0, 1.0]], [[0.0, 0.0]; 2]);
/// seek_velocity(&positions, [0.0, 0.0], 2.0, &mut out)?;
/// assert_eq!(out, [[-2.0, 0.0], [0.0, -2.0]]);
/// seek_velocity(&positions, [0.0, 0.0], &[2.0, 5.0], &mut out)?;
/// assert_eq!(out, [[-2.0, 0.0], [0.0, -5.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number for each agent",
    label = "expected one `f32`, or a reference such as `&[f32]`, `&[f32; 8]` or `&Vec<f32>`"
)]
pub trait PerAgent: sealed::Sealed {}

impl PerAgent for f32 {}
impl<T: AsRef<[f32]> + ?Sized> PerAgent for &T {}

pub(super) use sealed::{Sealed as AsValues, Values};

/// Returns the argument in the form that a `SliceOp` stores. A release build keeps the caller's
/// type, so the loop knows at compile time whether all agents have the same number.
#[cfg(not(debug_assertions))]
#[inline(always)]
pub(super) fn op_parameter<P: PerAgent>(argument: &P) -> P {
    *argument
}

/// Returns the argument in the form that a `SliceOp` stores. A debug build erases the caller's
/// type, because it needs operations that are not generic (see `simd/dispatch.rs`).
#[cfg(debug_assertions)]
pub(super) fn op_parameter(argument: &impl PerAgent) -> Values<'_> {
    argument.values()
}

mod sealed {
    /// A `PerAgent` argument with its type erased.
    #[derive(Clone, Copy)]
    pub enum Values<'a> {
        Uniform(f32),
        Slice(&'a [f32]),
    }

    pub trait Sealed: Copy {
        fn values(&self) -> Values<'_>;
    }

    impl Sealed for Values<'_> {
        #[inline(always)]
        fn values(&self) -> Values<'_> {
            *self
        }
    }

    impl Sealed for f32 {
        #[inline(always)]
        fn values(&self) -> Values<'_> {
            Values::Uniform(*self)
        }
    }

    impl<T: AsRef<[f32]> + ?Sized> Sealed for &T {
        #[inline(always)]
        fn values(&self) -> Values<'_> {
            Values::Slice((**self).as_ref())
        }
    }
}

impl Values<'_> {
    /// Returns whether there is exactly one number for each of `agents` agents.
    #[inline(always)]
    pub(super) fn has_length(self, agents: usize) -> bool {
        match self {
            Self::Uniform(_) => true,
            Self::Slice(values) => values.len() == agents,
        }
    }

    #[inline(always)]
    pub(super) fn check_speeds(self, agents: usize) -> Result<(), Error> {
        require!(self.has_length(agents), "`speed` must be one number, or as long as `positions`");
        Ok(())
    }

    #[inline(always)]
    pub(super) fn get(self, agent: usize) -> Option<f32> {
        match self {
            Self::Uniform(value) => Some(value),
            Self::Slice(values) => values.get(agent).copied(),
        }
    }

    /// Loads the numbers of the block that begins at `start`, in the lane order of
    /// [`Backend::load`]. Returns `None` if the block extends past the end of the slice.
    #[inline(always)]
    pub(super) fn load<B: Backend, const N: usize>(
        self,
        backend: B,
        start: usize,
    ) -> Option<B::Lanes> {
        match self {
            Self::Uniform(value) => Some(backend.splat(value)),
            Self::Slice(values) => backend.load_scalars::<N>(values, start),
        }
    }
}
