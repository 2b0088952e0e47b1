//! Serde support for settings and running state.
//!
//! Each type is stored through a *mirror*: a private struct of plain fields that derives the serde
//! traits. Loading reads the mirror and passes its fields to the type's checked constructor. A
//! mirror has the same name as its public type, because error messages and some formats show that
//! name.
//!
//! Saved files must load in every later release. A binary format identifies fields and variants
//! only by their order. So never add, remove, rename or reorder a field or variant of a mirror,
//! even one with a default.

mod list_length;
mod number;
mod seed;
mod settings;
mod state;
mod variant;

use core::fmt;

use crate::error::Error;

/// The reason why a mirror cannot be converted to its public type.
enum LoadError {
    /// The type's constructor rejected the values.
    InvalidValue(Error),
    /// A field does not hold a number that fits an `f32`.
    UnreadableNumber { field: &'static str, cause: &'static str },
}

impl From<Error> for LoadError {
    fn from(error: Error) -> Self {
        Self::InvalidValue(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidValue(error) => error.fmt(formatter),
            Self::UnreadableNumber { field, cause } => write!(formatter, "`{field}` has {cause}"),
        }
    }
}

/// Implements `Serialize` and `Deserialize` for a type through its mirror.
///
/// The first closure builds the mirror from a reference to the value. The second builds the value
/// from the mirror, and may use `?` to return a [`LoadError`].
macro_rules! stored_as {
    ($type:ty, $mirror:ty, |$value:ident| $save:expr, |$loaded:ident| $load:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                let mirror: $mirror = $save;
                mirror.serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load =
                    |$loaded: $mirror| -> Result<Self, $crate::serde::LoadError> { Ok($load) };
                let mirror = $crate::serde::list_length::deserialize_checked(deserializer)?;
                load(mirror).map_err(serde::de::Error::custom)
            }
        }
    };
}
use stored_as;
