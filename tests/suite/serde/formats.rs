//! Saving and loading in several formats at once.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value, saved and loaded again in each format. TOML needs it to be a struct.
pub fn reloaded<T: Serialize + DeserializeOwned>(it: &T) -> [(&'static str, T); 4] {
    [
        ("JSON", serde_json::from_str(&serde_json::to_string(it).unwrap()).unwrap()),
        ("TOML", toml::from_str(&toml::to_string(it).unwrap()).unwrap()),
        ("RON", ron::from_str(&ron::to_string(it).unwrap()).unwrap()),
        ("postcard", postcard::from_bytes(&to_postcard(it)).unwrap()),
    ]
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
