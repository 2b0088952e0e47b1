//! The crate's error type, and the macros that check settings.

use core::fmt;

/// The error for an invalid setting or slice. Its message names the argument and the requirement
/// that it must meet.
///
/// # Examples
/// ```
/// let error = steermath::Switch::new(6.0, 2.0).unwrap_err();
/// assert!(error.message().contains("`outer`"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Error {
    message: &'static str,
    storage_needed: Option<usize>,
}

impl Error {
    pub(crate) const fn new(message: &'static str) -> Self {
        Self { message, storage_needed: None }
    }

    /// Creates the error for a storage slice that is too short. `needed` is the required number of
    /// `u32` elements.
    pub(crate) const fn storage_too_short(message: &'static str, needed: usize) -> Self {
        Self { message, storage_needed: Some(needed) }
    }

    /// Returns the required number of `u32` elements if the error is that a storage slice is too
    /// short, and `None` for any other error.
    #[must_use]
    pub const fn storage_needed(&self) -> Option<usize> {
        self.storage_needed
    }

    /// Returns a message that names the invalid argument and its requirement. The wording may
    /// change between releases.
    #[must_use]
    pub const fn message(&self) -> &'static str {
        self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message)?;
        self.storage_needed.map_or(Ok(()), |needed| write!(formatter, ", which is {needed}"))
    }
}

impl core::error::Error for Error {}

/// Returns an [`Error`] from the enclosing function unless the condition holds. It replaces `?`,
/// which a `const fn` cannot use.
macro_rules! require {
    ($condition:expr, $message:expr) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Error::new($message));
        }
    };
}
pub(crate) use require;

/// Unwraps the result of a settings constructor at compile time, so that an invalid constant causes
/// a compile error with the [`Error`]'s message.
///
/// The arguments must be constants. For values known only at run time, handle the `Result`.
///
/// # Examples
/// ```
/// use steermath::{Curve, Switch, checked};
///
/// const ALARM: Switch = checked!(Switch::new(2.0, 6.0)).with_curve(Curve::Cubic);
/// assert_eq!(ALARM.weight(4.0), 0.5);
/// ```
///
/// ```compile_fail,E0080
/// let alarm = steermath::checked!(steermath::Switch::new(6.0, 2.0));
/// ```
#[macro_export]
macro_rules! checked {
    ($settings:expr $(,)?) => {
        const {
            match $settings {
                ::core::result::Result::Ok(settings) => settings,
                ::core::result::Result::Err(error) => {
                    ::core::panic!("{}", $crate::Error::message(&error))
                }
            }
        }
    };
}
