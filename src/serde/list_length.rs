//! Rejects lists that are too long. Without this check, the TOML parser silently drops the extra
//! items.
//!
//! Only a list with a definite end is checked: one that is the value of a named field, or one that
//! knows its length. A list in a CSV row has no definite end, because the columns after it belong
//! to the next value.

use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Deserializes a mirror, and checks the lengths of its lists if the format is text. In a binary
/// format, a list cannot be too long.
pub(super) fn deserialize_checked<'de, T: de::Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    if deserializer.is_human_readable() {
        T::deserialize(CheckedDeserializer { deserializer, in_named_field: false })
    } else {
        T::deserialize(deserializer)
    }
}

/// Wraps a deserializer so that it checks the length of each tuple, array and struct.
struct CheckedDeserializer<D> {
    deserializer: D,
    /// Whether the value being read belongs to a named field, and so has a definite end.
    in_named_field: bool,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for CheckedDeserializer<D> {
    type Error = D::Error;

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_tuple(
            length,
            CheckedVisitor {
                visitor,
                expected_length: length,
                in_named_field: self.in_named_field,
            },
        )
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let visitor = CheckedVisitor {
            visitor,
            expected_length: fields.len(),
            in_named_field: self.in_named_field,
        };
        self.deserializer.deserialize_struct(name, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_enum(name, variants, visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_option(visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_str(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_any(visitor)
    }

    // No mirror calls these methods on this deserializer.
    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char string bytes byte_buf unit unit_struct
        newtype_struct seq tuple_struct map identifier ignored_any
    }
}

/// Wraps a visitor, and returns an error if a list has more than `expected_length` items.
struct CheckedVisitor<V> {
    visitor: V,
    expected_length: usize,
    in_named_field: bool,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for CheckedVisitor<V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.visitor.expecting(formatter)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.visitor.visit_map(CheckedFields(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<V::Value, A::Error> {
        let has_end = self.in_named_field || list.size_hint().is_some();
        let value = self.visitor.visit_seq(&mut list)?;
        let expected = self.expected_length;
        let mut length = expected;
        while has_end && list.next_element::<IgnoredAny>()?.is_some() {
            length = length.saturating_add(1);
        }
        if length == expected {
            return Ok(value);
        }
        Err(de::Error::custom(format_args!(
            "invalid length {length}, expected a list of {expected}"
        )))
    }
}

/// Wraps the map of a struct's named fields, or the `DeserializeSeed` of one field, so that each
/// field's value is read through a [`CheckedDeserializer`].
struct CheckedFields<T>(T);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for CheckedFields<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        key: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.0.next_key_seed(key)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, value: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(CheckedFields(value))
    }
}

impl<'de, V: DeserializeSeed<'de>> DeserializeSeed<'de> for CheckedFields<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.0.deserialize(CheckedDeserializer { deserializer, in_named_field: true })
    }
}
