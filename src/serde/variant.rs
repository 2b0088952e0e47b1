//! Loads the enums that quick-xml writes but cannot read with derived code.
//!
//! It writes a missing axis as `<up/>`, and reads that as a variant named `$text`. It writes an
//! item of a list as `<alerts>Wary</alerts>`, and reads that as a variant named `alerts`.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, IntoDeserializer, VariantAccess};
use serde::{Deserialize, Deserializer, Serialize};

use super::number::read_wrapped;
use crate::behavior::escape;
use crate::math::Axis;
use crate::traffic;

/// A stored up axis, which may be missing.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct UpAxis(pub(super) Option<Axis>);

impl<'de> Deserialize<'de> for UpAxis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// The content of a field that is present.
        struct Content(Option<Axis>);

        impl<'de> Deserialize<'de> for Content {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                read_variant(deserializer, "Axis", &["X", "Y", "Z"]).map(Self)
            }
        }
        Ok(Self(Option::deserialize(deserializer)?.and_then(|Content(axis)| axis)))
    }
}

#[derive(Deserialize)]
enum Alert {
    #[serde(alias = "unaware", alias = "UNAWARE")]
    Unaware,
    #[serde(alias = "wary", alias = "WARY")]
    Wary,
    #[serde(alias = "threatened", alias = "THREATENED")]
    Threatened,
}

impl<'de> Deserialize<'de> for escape::Alert {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const NAMES: &[&str] = &["Unaware", "Wary", "Threatened"];
        match read_variant(deserializer, "Alert", NAMES)? {
            Some(Alert::Unaware) => Ok(Self::Unaware),
            Some(Alert::Wary) => Ok(Self::Wary),
            Some(Alert::Threatened) => Ok(Self::Threatened),
            None => Err(de::Error::unknown_variant("", NAMES)),
        }
    }
}

#[derive(Deserialize)]
enum Control {
    #[serde(alias = "steered", alias = "STEERED")]
    Steered,
    #[serde(alias = "direct", alias = "DIRECT")]
    Direct,
    #[serde(alias = "kinematic", alias = "KINEMATIC")]
    Kinematic,
}

impl<'de> Deserialize<'de> for traffic::Control {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const NAMES: &[&str] = &["Steered", "Direct", "Kinematic"];
        match read_variant(deserializer, "Control", NAMES)? {
            Some(Control::Steered) => Ok(Self::Steered),
            Some(Control::Direct) => Ok(Self::Direct),
            Some(Control::Kinematic) => Ok(Self::Kinematic),
            None => Err(de::Error::unknown_variant("", NAMES)),
        }
    }
}

/// Reads an enum `T` of unit variants, or `None` for an empty XML element.
fn read_variant<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    name: &'static str,
    variants: &'static [&'static str],
) -> Result<Option<T>, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_enum(name, variants, NameVisitor::<T, D::Error>(PhantomData))?.0
    } else {
        T::deserialize(deserializer).map(Some)
    }
}

/// The variant that a name stands for, or the error for an unknown name.
struct Name<T, E>(Result<Option<T>, E>);

impl<'de, T: Deserialize<'de>, E: de::Error> Deserialize<'de> for Name<T, E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(NameVisitor(PhantomData))
    }
}

/// Reads a name from an enum, an identifier or an XML element.
struct NameVisitor<T, E>(PhantomData<(T, E)>);

impl<'de, T: Deserialize<'de>, E: de::Error> de::Visitor<'de> for NameVisitor<T, E> {
    type Value = Name<T, E>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the name of a variant")
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, data: A) -> Result<Self::Value, A::Error> {
        match data.variant()? {
            (known @ Name(Ok(_)), content) => content.unit_variant().map(|()| known),
            (unknown, content) => Ok(content.struct_variant(&[], self).unwrap_or(unknown)),
        }
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        read_wrapped(map)?.ok_or_else(|| de::Error::invalid_type(de::Unexpected::Map, &self))
    }

    fn visit_str<F>(self, name: &str) -> Result<Self::Value, F> {
        Ok(Name((name != "$text").then(|| T::deserialize(name.into_deserializer())).transpose()))
    }

    // A binary format reaches these two methods through the buffer of a flattened or untagged type.
    fn visit_bytes<F: de::Error>(self, name: &[u8]) -> Result<Self::Value, F> {
        self.visit_str(str::from_utf8(name).unwrap_or_default())
    }

    fn visit_u64<F>(self, index: u64) -> Result<Self::Value, F> {
        let index = u32::try_from(index).unwrap_or(u32::MAX);
        Ok(Name(T::deserialize(index.into_deserializer()).map(Some)))
    }
}
