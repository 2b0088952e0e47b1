//! Settings and running state in files. Each type is read through a plain mirror and its checked
//! constructor. A mirror has the name of its type, which messages and some formats show.
//!
//! Saved files must load in every later release. A binary format stores fields and variants by
//! their order alone, so a mirror may never gain, lose, rename or move one, even with a default.

mod number;
mod seed;
mod settings;
mod state;
mod whole;

use core::fmt;

use crate::error::Error;

/// Why a mirror gives no value.
enum Fault {
    Refused(Error),
    Unreadable { field: &'static str, cause: &'static str },
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(formatter),
            Self::Unreadable { field, cause } => write!(formatter, "`{field}` has {cause}"),
        }
    }
}

macro_rules! stored_as {
    ($type:ty, $mirror:ty, |$value:ident| $save:expr, |$read:ident| $load:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                let mirror: $mirror = $save;
                mirror.serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load = |$read: $mirror| -> Result<Self, $crate::serde::Fault> { Ok($load) };
                let mirror = $crate::serde::whole::read(deserializer)?;
                load(mirror).map_err(serde::de::Error::custom)
            }
        }
    };
}
use stored_as;
