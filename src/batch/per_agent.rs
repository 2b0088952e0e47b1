use crate::error::{Error, require};
use crate::simd::Backend;

/// A number for each agent: one `f32` for all, or a reference to a slice, array or `Vec` of them.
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

pub(super) use sealed::{Sealed as Numbers, Values};

/// What a rule holds. With its own type, a loop knows whether it is one number.
#[cfg(not(debug_assertions))]
#[inline(always)]
pub(super) fn held<P: PerAgent>(numbers: &P) -> P {
    *numbers
}

/// A debug build needs rules that are not generic; `simd/dispatch.rs` says why.
#[cfg(debug_assertions)]
pub(super) fn held(numbers: &impl PerAgent) -> Values<'_> {
    numbers.values()
}

mod sealed {
    #[derive(Clone, Copy)]
    pub enum Values<'a> {
        Same(f32),
        Each(&'a [f32]),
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
            Values::Same(*self)
        }
    }

    impl<T: AsRef<[f32]> + ?Sized> Sealed for &T {
        #[inline(always)]
        fn values(&self) -> Values<'_> {
            Values::Each((**self).as_ref())
        }
    }
}

impl Values<'_> {
    #[inline(always)]
    pub(super) fn fits(self, agents: usize) -> bool {
        match self {
            Self::Same(_) => true,
            Self::Each(values) => values.len() == agents,
        }
    }

    #[inline(always)]
    pub(super) fn check_speeds(self, agents: usize) -> Result<(), Error> {
        require!(self.fits(agents), "`speed` must be one number, or as long as `positions`");
        Ok(())
    }

    #[inline(always)]
    pub(super) fn get(self, agent: usize) -> Option<f32> {
        match self {
            Self::Same(value) => Some(value),
            Self::Each(values) => values.get(agent).copied(),
        }
    }

    /// The block from `start` on, in the lane order of [`Backend::load`].
    #[inline(always)]
    pub(super) fn load<B: Backend, const N: usize>(
        self,
        backend: B,
        start: usize,
    ) -> Option<B::Lanes> {
        match self {
            Self::Same(value) => Some(backend.splat(value)),
            Self::Each(values) => backend.load_scalars::<N>(values, start),
        }
    }
}
