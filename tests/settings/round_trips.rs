//! Settings that this release saves.

use steermath::*;

use crate::sample::{INF, SAMPLE, Settings};

#[test]
fn settings_survive_a_round_trip() {
    let motor = checked!(Motor::new(INF, f32::MAX, 1e-45));
    let other =
        Settings { motor, flock: SAMPLE.flock.with_vision(SAMPLE.escape.vision()), ..SAMPLE };
    for it in [SAMPLE, other] {
        assert_eq!(it, serde_json::from_str(&serde_json::to_string(&it).unwrap()).unwrap());
        assert_eq!(it, toml::from_str(&toml::to_string(&it).unwrap()).unwrap());
        assert_eq!(it, ron::from_str(&ron::to_string(&it).unwrap()).unwrap());
        assert_eq!(
            it,
            postcard::from_bytes(postcard::to_slice(&it, &mut [0; 256]).unwrap()).unwrap()
        );
    }
}
