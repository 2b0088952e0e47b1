//! Settings in files. The samples beside this file must load in every later release: never edit them.

use serde::{Deserialize, Serialize};
use steermath::*;

const INF: f32 = f32::INFINITY;
const JSON: &str = include_str!("v0_1.json");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Settings {
    motor: Motor,
    switch: Switch,
    bounds: Bounds<3>,
    wrap: Wrap<2>,
    flock: Flock,
    escape: Escape,
    turn: TurnLimit,
    hysteresis: Hysteresis,
    health: Health,
}

const SAMPLE: Settings = Settings {
    motor: checked!(Motor::new(6.0, INF, 0.1)).on_ground(Axis::Y),
    switch: checked!(Switch::new(2.0, 6.5)).with_curve(Curve::Quintic),
    bounds: checked!(Bounds::new([-10.0, 0.0, -INF], [10.0, INF, 10.0])),
    wrap: checked!(Wrap::new([0.0, 0.0], [100.0, 50.0])),
    flock: checked!(Flock::new((12.0, 4.0), (72.0, 1.0), (84.0, 0.25))),
    escape: Escape::new(checked!(Switch::new(120.0, 180.0)), checked!(Vision::new(INF, 1.5))),
    turn: checked!(TurnLimit::new(0.07)),
    hysteresis: checked!(Hysteresis::new(0.3, 0.4)),
    health: checked!(Health::new(0.5)),
};

#[test]
fn the_samples_load_whole() {
    assert_eq!(serde_json::from_str::<Settings>(JSON).unwrap(), SAMPLE);
    assert_eq!(toml::from_str::<Settings>(include_str!("v0_1.toml")).unwrap(), SAMPLE);
    assert_eq!(ron::from_str::<Settings>(include_str!("v0_1.ron")).unwrap(), SAMPLE);
}

#[test]
fn numbers_may_be_quoted_and_infinity_spelt_as_the_messages_do() {
    let typed = JSON.replace(": 6,", r#": " 6","#).replace(r#""inf""#, r#""+Inf""#);
    assert_eq!(serde_json::from_str::<Settings>(&typed).unwrap(), SAMPLE);
}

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

#[test]
fn a_bad_file_gets_a_message_that_names_the_field() {
    for (good, bad, expected) in [
        (r#""max_speed": 6"#, r#""max_speed": -6"#, "`max_speed`"),
        (r#""max_speed": 6"#, r#""max_speed": "fast""#, "`max_speed`"),
        (r#""max_speed": 6"#, r#""max_speed": null"#, "`max_speed`"),
        (r#""max_speed": 6"#, r#""max_speed": true"#, "`max_speed`"),
        (r#""max_speed": 6"#, r#""max_speed": 1e39"#, "`max_speed`"),
        (r#""max_speed": 6"#, r#""max_speed": [6]"#, "expected a number"),
        (r#""max_speed": 6,"#, "", "`max_speed`"),
        (r#""outer": 6.5"#, r#""outer": 1"#, "`outer`"),
        (r#""weight": 0.25"#, r#""weight": -1"#, "`cohesion`"),
        (r#""blind_angle": 1.5"#, r#""blind_angle": 90"#, "`blind_angle`"),
        ("[100, 50]", r#"[100, "inf"]"#, "`max`"),
        (r#""up""#, r#""upp""#, "`upp`"),
        (r#""curve""#, r#""Curve""#, "`Curve`"),
        (r#""level": 0.5"#, r#""level": 0.5, "max": 1"#, "`max`"),
    ] {
        let error = serde_json::from_str::<Settings>(&JSON.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(expected), "{bad}: {error}");
    }
}

#[test]
fn null_or_false_is_no_side_of_a_field() {
    for side in ["null", "false"] {
        let json = format!(r#"{{ "min": [{side}, 0], "max": [5, 5] }}"#);
        let error = serde_json::from_str::<Bounds<2>>(&json).unwrap_err();
        assert!(error.to_string().contains("`min`"), "{error}");
    }
}
