//! Values that serde, or a format's own `Value`, holds in a buffer before they are read.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use steermath::*;

use super::formats::assert_refused;
use super::sample::SAMPLE;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Flat<T> {
    pub name: String,
    #[serde(flatten)]
    pub rest: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Preset(String),
    Custom(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged<T> {
    Custom(T),
}

fn assert_survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(it: T) {
    assert_eq!(it, serde_json::from_str(&serde_json::to_string(&it).unwrap()).unwrap());
    assert_eq!(it, serde_json::from_value(serde_json::to_value(&it).unwrap()).unwrap());
    assert_eq!(it, toml::from_str(&toml::to_string(&it).unwrap()).unwrap());
    assert_eq!(it, toml::Value::try_from(&it).unwrap().try_into().unwrap());
}

fn assert_survives_nested<T: Serialize + DeserializeOwned + PartialEq + Debug + Copy>(it: T) {
    assert_survives(it);
    assert_survives(Flat { name: "deer".into(), rest: it });
    assert_survives(Untagged::Custom(it));
    assert_survives(Tagged::Custom(it));
}

#[test]
fn settings_load_when_flattened_untagged_or_from_a_value() {
    assert_survives(Flat { name: "all".into(), rest: SAMPLE });
    assert_survives_nested(SAMPLE.motor);
    assert_survives_nested(checked!(Motor::new(4.0, 14.0, 0.08)));
    assert_survives_nested(SAMPLE.bounds);
    assert_survives_nested(SAMPLE.flock);
    assert_survives_nested(SAMPLE.escape);
}

#[test]
fn state_loads_when_flattened_untagged_or_from_a_value() {
    assert_survives_nested(checked!(Wander::new(u64::MAX, 0.1)).with_heading([1.0, 2.0, 3.0]));
    assert_survives_nested(DecisionTimer::new(0.1));
}

#[test]
fn a_binary_format_may_give_a_buffered_variant_as_bytes_or_as_an_index() {
    use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer, U32Deserializer};
    let bytes = MapDeserializer::<_, Error>::new([(&b"Wary"[..], ())].into_iter());
    assert_eq!(Alert::deserialize(MapAccessDeserializer::new(bytes)), Ok(Alert::Wary));
    assert_eq!(Alert::deserialize(U32Deserializer::<Error>::new(2)), Ok(Alert::Threatened));
    assert_refused(Alert::deserialize(U32Deserializer::<Error>::new(3)), &["index"]);
}

#[test]
fn a_flattened_box_is_checked_too() {
    let toml = "name = 'pen'\nmin = [0, 0, 0]\nmax = [1, 1, 1]";
    assert_refused(toml::from_str::<Flat<Bounds<2>>>(toml), &["length 3"]);
}
