//! Saving and loading in several formats at once.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value, saved and loaded again in each format. TOML needs it to be a struct.
pub fn reloaded<T: Serialize + DeserializeOwned>(it: &T) -> [(&'static str, T); 6] {
    [
        ("JSON", serde_json::from_str(&serde_json::to_string(it).unwrap()).unwrap()),
        ("TOML", toml::from_str(&toml::to_string(it).unwrap()).unwrap()),
        ("RON", ron::from_str(&ron::to_string(it).unwrap()).unwrap()),
        ("XML", quick_xml::de::from_str(&quick_xml::se::to_string(it).unwrap()).unwrap()),
        ("CSV", from_csv(&to_csv(it), false).unwrap()),
        ("postcard", postcard::from_bytes(&to_postcard(it)).unwrap()),
    ]
}

#[track_caller]
pub fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(it: T) {
    for (format, copy) in reloaded(&it) {
        assert_eq!(copy, it, "{format}");
    }
}

/// Writes one row, without a header.
fn to_csv<T: Serialize>(it: &T) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    writer.serialize(it).unwrap();
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// Loads the first row.
pub fn from_csv<T: DeserializeOwned>(text: &str, has_headers: bool) -> csv::Result<T> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(has_headers).from_reader(text.as_bytes());
    reader.deserialize().next().unwrap()
}

pub fn to_postcard<T: Serialize>(it: &T) -> Vec<u8> {
    postcard::to_slice(it, &mut [0; 512]).unwrap().to_vec()
}

/// Loads a value, and asserts that no bytes are left over.
pub fn from_postcard<T: DeserializeOwned>(bytes: &[u8]) -> T {
    let (it, rest) = postcard::take_from_bytes(bytes).unwrap();
    assert!(rest.is_empty(), "{rest:?} is left over");
    it
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T, impl ToString>, words: &[&str]) {
    let message = result.map_err(|error| error.to_string()).unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} are not in: {message}");
}
