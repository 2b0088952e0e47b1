use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Fault;

const NO_NUMBER: &str = "a value that is not a number: write it like 6.5, with no unit or comma";
const TOO_LARGE: &str = "a number that is too large for an f32: for no limit, write \"inf\"";

/// A number in a file, or why it is none. That is told later, where the field's name is known.
///
/// JSON has no infinity and TOML no null, so text formats get `"inf"` and `"-inf"`. Parsers read an
/// `f64` and round again, so a number that must keep every bit is written `WIDE`, with an `f64`'s digits.
#[derive(Clone, Copy)]
pub(super) struct Number<const WIDE: bool = false>(Result<f32, &'static str>);

impl<const WIDE: bool> Number<WIDE> {
    pub(super) fn new(number: f32) -> Self {
        Self(Ok(number))
    }

    pub(super) fn get(self, field: &'static str) -> Result<f32, Fault> {
        self.0.map_err(|cause| Fault::Unreadable { field, cause })
    }

    pub(super) fn get_all<const N: usize>(
        numbers: [Self; N],
        field: &'static str,
    ) -> Result<[f32; N], Fault> {
        let mut values = [0.0; N];
        for (value, number) in values.iter_mut().zip(numbers) {
            *value = number.get(field)?;
        }
        Ok(values)
    }
}

impl<const WIDE: bool> Serialize for Number<WIDE> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0.map_err(serde::ser::Error::custom)?, serializer.is_human_readable()) {
            (f32::INFINITY, true) => serializer.serialize_str("inf"),
            (f32::NEG_INFINITY, true) => serializer.serialize_str("-inf"),
            (number, true) if WIDE => serializer.serialize_f64(number.into()),
            (number, _) => serializer.serialize_f32(number),
        }
    }
}

impl<'de, const WIDE: bool> Deserialize<'de> for Number<WIDE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(AnyNumber).map(Self)
        } else {
            f32::deserialize(deserializer).map(Self::new)
        }
    }
}

struct AnyNumber;

impl<'de> de::Visitor<'de> for AnyNumber {
    type Value = Result<f32, &'static str>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number, \"inf\" or \"-inf\"")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(checked(number as f32, number.is_finite()))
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
        Ok(checked(number as f32, true))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        let in_digits = text.bytes().any(|byte| byte.is_ascii_digit());
        Ok(checked(text.trim().parse().unwrap_or(f32::NAN), in_digits))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Ok(wrapped::<Number, A>(map)?.map_or(Err(NO_NUMBER), |number| number.0))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self::Value, E> {
        Ok(Err(NO_NUMBER))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Err(NO_NUMBER))
    }
}

/// A finite number that is too large must not turn into "no limit".
fn checked(number: f32, typed_finite: bool) -> Result<f32, &'static str> {
    match number {
        _ if number.is_nan() => Err(NO_NUMBER),
        _ if number.is_infinite() && typed_finite => Err(TOO_LARGE),
        _ => Ok(number),
    }
}

/// XML, and JSON of arbitrary precision, give a number as a map of one entry, whose key starts with
/// `$`. Any other map gives `None`.
pub(super) fn wrapped<'de, T: Deserialize<'de>, A: de::MapAccess<'de>>(
    mut map: A,
) -> Result<Option<T>, A::Error> {
    let (mut value, mut entries) = (None, 0_u32);
    while let Some(Key { is_wrapper }) = map.next_key()? {
        entries = entries.saturating_add(1);
        if is_wrapper {
            value = Some(map.next_value()?);
        } else {
            map.next_value::<de::IgnoredAny>()?;
        }
    }
    Ok(value.filter(|_| entries == 1))
}

#[derive(Default)]
struct Key {
    is_wrapper: bool,
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self::default())
    }
}

impl de::Visitor<'_> for Key {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self, E> {
        Ok(Self { is_wrapper: key.starts_with('$') })
    }
}
