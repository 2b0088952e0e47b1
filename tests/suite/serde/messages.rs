//! The error messages for invalid values in a settings file.

use serde_json::{Value, json};
use steermath::*;

use super::formats::assert_refused;
use super::sample::{JSON, SAMPLE, Settings};

#[test]
fn an_invalid_file_gets_a_message_that_names_the_field() {
    for (valid, invalid, expected) in [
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
        let error = serde_json::from_str::<Settings>(&JSON.replace(valid, invalid)).unwrap_err();
        assert!(error.to_string().contains(expected), "{invalid}: {error}");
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

/// The JSON pointer of every number in a file.
fn numbers_in(value: &Value, at: &str) -> Vec<String> {
    let within = |key: &dyn std::fmt::Display, value| numbers_in(value, &format!("{at}/{key}"));
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, it)| within(key, it)).collect(),
        Value::Array(items) => (0..).zip(items).flat_map(|(i, it)| within(&i, it)).collect(),
        _ if at.ends_with("/up") || at.ends_with("/curve") => vec![],
        _ => vec![at.to_owned()],
    }
}

fn with(pointer: &str, value: &Value) -> serde_json::Result<Settings> {
    let mut file = serde_json::to_value(SAMPLE).unwrap();
    *file.pointer_mut(pointer).unwrap() = value.clone();
    serde_json::from_str(&file.to_string())
}

fn assert_every_number_refuses(values: &[Value], cause: &str) {
    let pointers = numbers_in(&serde_json::to_value(SAMPLE).unwrap(), "");
    assert_eq!(pointers.len(), 31);
    for pointer in pointers {
        // The message names a corner or a flocking rule as a whole, not its parts.
        let is_part = |key: &&str| ["0", "1", "2", "radius", "weight"].contains(key);
        let field = pointer.rsplit('/').find(|key| !is_part(key)).unwrap();
        for value in values {
            assert_refused(with(&pointer, value), &[&format!("`{field}`"), cause]);
        }
    }
}

#[test]
fn what_is_no_number_is_called_that_in_every_field() {
    let texts = ["6,5", "6 m/s", "", " ", "1,000", "30°", "50%", "NaN", "none"].map(Value::from);
    assert_every_number_refuses(&texts, "not a number");
    let others = [json!(null), json!(true), json!({}), json!({ "value": 6 })];
    assert_every_number_refuses(&others, "not a number");
}

#[test]
fn a_number_that_is_too_large_is_never_read_as_no_limit() {
    let values = [json!("1e999"), json!("-1e999"), json!("1e39"), json!(1e39), json!(-1e300)];
    assert_every_number_refuses(&values, "too large");
}

#[test]
fn toml_and_ron_get_the_same_causes() {
    for (value, cause) in [(r#""6,5""#, "not a number"), ("1e39", "too large")] {
        let words = ["`max_angle`", cause];
        assert_refused(toml::from_str::<TurnLimit>(&format!("max_angle = {value}")), &words);
        assert_refused(ron::from_str::<TurnLimit>(&format!("(max_angle: {value})")), &words);
    }
    assert_refused(toml::from_str::<TurnLimit>("max_angle = nan"), &["not a number"]);
    assert_refused(toml::from_str::<TurnLimit>("max_angle = 1e999"), &["overflow"]);
}

#[test]
fn the_error_for_a_value_of_the_wrong_shape_uses_a_public_name() {
    for (pointer, name) in [
        ("/motor", "struct Motor "),
        ("/switch", "struct Switch "),
        ("/bounds", "struct Bounds "),
        ("/wrap", "struct Wrap "),
        ("/flock", "struct Flock "),
        ("/flock/cohesion", "a `radius` and a `weight`"),
        ("/flock/vision", "struct Vision "),
        ("/escape", "struct Escape "),
        ("/turn", "struct TurnLimit "),
        ("/hysteresis", "struct Hysteresis "),
        ("/health", "struct Health "),
    ] {
        assert_refused(with(pointer, &json!(5)), &[&format!("expected {name}")]);
    }
    assert_refused(serde_json::from_str::<Health>("0.5"), &["expected struct Health "]);
    assert_refused(serde_json::from_str::<Wander<2>>("5"), &["expected struct Wander "]);
    assert_refused(serde_json::from_str::<DecisionTimer>("5"), &["struct DecisionTimer "]);
}
