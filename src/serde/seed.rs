//! Stores the 64-bit state of a random number generator without losing bits.

use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::number::read_wrapped;

/// A stored seed. Text formats store it as a string, because TOML's integers hold only 63 bits of
/// it and JavaScript's only 53.
pub(super) struct Seed(pub(super) u64);

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&self.0)
        } else {
            serializer.serialize_u64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(SeedVisitor)
        } else {
            u64::deserialize(deserializer).map(Self)
        }
    }
}

/// Reads a seed from a text format, as an integer, a string or a wrapped number.
struct SeedVisitor;

impl<'de> de::Visitor<'de> for SeedVisitor {
    type Value = Seed;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a `seed`: a whole number from 0 to 2^64 - 1")
    }

    fn visit_u64<E>(self, seed: u64) -> Result<Seed, E> {
        Ok(Seed(seed))
    }

    fn visit_i64<E: de::Error>(self, seed: i64) -> Result<Seed, E> {
        seed.try_into().map(Seed).map_err(|_| E::invalid_value(de::Unexpected::Signed(seed), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Seed, E> {
        text.trim()
            .parse()
            .map(Seed)
            .map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Seed, A::Error> {
        read_wrapped(map)?.ok_or_else(|| de::Error::invalid_type(de::Unexpected::Map, &self))
    }
}
