//! Stores an `f32` so that infinities survive text formats, and errors can name their field.

use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::LoadError;

const NOT_A_NUMBER: &str = "a value that is not a number: write it like 6.5, with no unit or comma";
const TOO_LARGE: &str = "a number that is too large for an f32: for no limit, write \"inf\"";

/// A stored number, or the reason why the stored value is not a usable number. The error is
/// reported later, by [`Self::get`], where the field's name is known.
///
/// JSON has no infinity and TOML has no null, so text formats store infinities as `"inf"` and
/// `"-inf"`.
///
/// Text parsers read an `f64` and then round it again to `f32`, which can change the last bit. Set
/// `EXACT` for a number that must keep every bit. Text formats then store it with the digits of an
/// `f64`.
#[derive(Clone, Copy)]
pub(super) struct Number<const EXACT: bool = false>(Result<f32, &'static str>);

impl<const EXACT: bool> Number<EXACT> {
    pub(super) fn new(number: f32) -> Self {
        Self(Ok(number))
    }

    /// Returns the number, or an error that names `field`.
    pub(super) fn get(self, field: &'static str) -> Result<f32, LoadError> {
        self.0.map_err(|cause| LoadError::UnreadableNumber { field, cause })
    }

    /// Returns the components of a vector, or an error that names `field`.
    pub(super) fn get_all<const N: usize>(
        numbers: [Self; N],
        field: &'static str,
    ) -> Result<[f32; N], LoadError> {
        let mut values = [0.0; N];
        for (value, number) in values.iter_mut().zip(numbers) {
            *value = number.get(field)?;
        }
        Ok(values)
    }
}

impl<const EXACT: bool> Serialize for Number<EXACT> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0.map_err(serde::ser::Error::custom)?, serializer.is_human_readable()) {
            (f32::INFINITY, true) => serializer.serialize_str("inf"),
            (f32::NEG_INFINITY, true) => serializer.serialize_str("-inf"),
            (number, true) if EXACT => serializer.serialize_f64(number.into()),
            (number, _) => serializer.serialize_f32(number),
        }
    }
}

impl<'de, const EXACT: bool> Deserialize<'de> for Number<EXACT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            f32::deserialize(deserializer).map(Self::new)
        } else if reads_csv_cells::<D>() {
            deserializer.deserialize_str(NumberVisitor).map(Self)
        } else {
            deserializer.deserialize_any(NumberVisitor).map(Self)
        }
    }
}

/// A stored count. It is written as an integer, and text formats read it as they do a [`Number`].
#[derive(Clone, Copy)]
pub(super) struct Count(Number);

impl Count {
    pub(super) fn new(count: usize) -> Self {
        Self(Number::new(count as f32))
    }

    /// Returns the count, or an error that names `field`. A negative one gives 0, and a huge one is
    /// rounded, so the caller must check the range.
    pub(super) fn get(self, field: &'static str) -> Result<usize, LoadError> {
        let number = self.0.get(field)?;
        if libm::truncf(number) != number {
            return Err(LoadError::UnreadableNumber { field, cause: "a number that is not whole" });
        }
        Ok(number as usize)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0.0.map_err(serde::ser::Error::custom)? as u32)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Number::deserialize(deserializer).map(Self)
        } else {
            u32::deserialize(deserializer).map(|count| Self(Number::new(count as f32)))
        }
    }
}

/// Returns whether `D` is the csv crate's deserializer, or a wrapper around it.
///
/// Asked for any value, that crate gives the same infinity for `1e999` and `inf`, so it must be
/// asked for text. Other formats reject that request for a number, and only the type's name tells
/// formats apart. If that name changes, numbers still load, but an overflow is not detected.
fn reads_csv_cells<D>() -> bool {
    core::any::type_name::<D>().contains("::DeRecordWrap<")
}

/// Reads a number from a text format. A string, map, boolean or null that is not a number gives
/// `Ok(Err(cause))`, so that the error can name the field later.
struct NumberVisitor;

impl<'de> de::Visitor<'de> for NumberVisitor {
    type Value = Result<f32, &'static str>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number, \"inf\" or \"-inf\"")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(validate(number as f32, number.is_finite()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Ok(number as f32))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Ok(number as f32))
    }

    fn visit_i128<E>(self, number: i128) -> Result<Self::Value, E> {
        Ok(Ok(number as f32))
    }

    fn visit_u128<E>(self, number: u128) -> Result<Self::Value, E> {
        Ok(validate(number as f32, true))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        // Text without a digit, such as "inf", asks for an infinity on purpose.
        let has_digits = text.bytes().any(|byte| byte.is_ascii_digit());
        Ok(validate(text.trim().parse().unwrap_or(f32::NAN), has_digits))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Ok(read_wrapped::<Number, A>(map)?.map_or(Err(NOT_A_NUMBER), |number| number.0))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self::Value, E> {
        Ok(Err(NOT_A_NUMBER))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Err(NOT_A_NUMBER))
    }
}

/// Rejects NaN, and an infinity that was written as a finite number. A number that overflows `f32`
/// must not silently turn into "no limit".
fn validate(number: f32, written_as_finite: bool) -> Result<f32, &'static str> {
    match number {
        _ if number.is_nan() => Err(NOT_A_NUMBER),
        _ if number.is_infinite() && written_as_finite => Err(TOO_LARGE),
        _ => Ok(number),
    }
}

/// Reads a value that the format has wrapped in a map. Returns `None` if the map is not such a
/// wrapper.
///
/// XML and arbitrary-precision JSON present a number as a map with one entry, whose key starts with
/// `$`.
pub(super) fn read_wrapped<'de, T: Deserialize<'de>, A: de::MapAccess<'de>>(
    mut map: A,
) -> Result<Option<T>, A::Error> {
    let mut value = None;
    let mut entries = 0_u32;
    while let Some(MapKey { is_wrapper }) = map.next_key()? {
        entries = entries.saturating_add(1);
        if is_wrapper {
            value = Some(map.next_value()?);
        } else {
            map.next_value::<de::IgnoredAny>()?;
        }
    }
    Ok(value.filter(|_| entries == 1))
}

/// A map key, reduced to whether it starts with `$`. It is also its own visitor.
#[derive(Default)]
struct MapKey {
    is_wrapper: bool,
}

impl<'de> Deserialize<'de> for MapKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self::default())
    }
}

impl de::Visitor<'_> for MapKey {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self, E> {
        Ok(Self { is_wrapper: key.starts_with('$') })
    }
}
