//! TOML drops the end of a list that is too long. Read through here, that is an error.
//!
//! Only a list with an end of its own is counted: one under a field's name, or one that knows its
//! length. In a CSV row, what follows a value belongs to the next one.

use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Reads a mirror. A binary format has no list that could be too long.
pub(super) fn read<'de, T: de::Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    if deserializer.is_human_readable() {
        T::deserialize(Whole { deserializer, named: false })
    } else {
        T::deserialize(deserializer)
    }
}

struct Whole<D> {
    deserializer: D,
    named: bool,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Whole<D> {
    type Error = D::Error;

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_tuple(length, Counted { visitor, length, named: self.named })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let counted = Counted { visitor, length: fields.len(), named: self.named };
        self.deserializer.deserialize_struct(name, fields, counted)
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

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_any(visitor)
    }

    // No mirror asks for these.
    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple_struct map identifier ignored_any
    }
}

struct Counted<V> {
    visitor: V,
    length: usize,
    named: bool,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Counted<V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.visitor.expecting(formatter)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.visitor.visit_map(Named(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<V::Value, A::Error> {
        let has_end = self.named || list.size_hint().is_some();
        let (value, expected) = (self.visitor.visit_seq(&mut list)?, self.length);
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

/// A struct's named fields, or the reader of one of them.
struct Named<T>(T);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Named<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        key: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.0.next_key_seed(key)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, value: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(Named(value))
    }
}

impl<'de, V: DeserializeSeed<'de>> DeserializeSeed<'de> for Named<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.0.deserialize(Whole { deserializer, named: true })
    }
}
