//! Numbers that overflow even an `f64`, which a parser may turn into an infinity.

use steermath::*;

use super::formats::{assert_refused, from_csv};
use super::nesting::Flat;
use super::sample::INF;

const NO_LIMIT: TurnLimit = checked!(TurnLimit::new(INF));
const TOO_LARGE: &[&str] = &["`max_angle`", "too large"];

fn from_xml(value: &str) -> Result<TurnLimit, quick_xml::DeError> {
    quick_xml::de::from_str(&format!("<turn><max_angle>{value}</max_angle></turn>"))
}

#[test]
fn csv_tells_an_overflow_from_an_infinity() {
    for (header, has_headers) in [("", false), ("max_angle\n", true)] {
        let load = |cell: &str| from_csv::<TurnLimit>(&format!("{header}{cell}"), has_headers);
        for cell in ["1e999", "\"1e999\"", "-1E+999", "1e39", &"9".repeat(400)] {
            assert_refused(load(cell), TOO_LARGE);
        }
        for cell in ["inf", "\"inf\"", "+Infinity"] {
            assert_eq!(load(cell).unwrap(), NO_LIMIT);
        }
        assert_refused(load("true"), &["`max_angle`", "not a number"]);
    }
    assert_refused(from_csv::<Bounds<2>>("0,0,1,1e999", false), &["`max`", "too large"]);
}

#[test]
fn other_formats_tell_an_overflow_from_an_infinity() {
    assert_refused(from_xml("1e999"), TOO_LARGE);
    assert_eq!(from_xml("inf").unwrap(), NO_LIMIT);
    assert_refused(ron::from_str::<TurnLimit>(r#"(max_angle: "1e999")"#), TOO_LARGE);
    assert_eq!(ron::from_str("(max_angle: inf)"), Ok(NO_LIMIT));
    assert_refused(serde_json::from_str::<TurnLimit>(r#"{"max_angle":1e999}"#), &["out of range"]);
}

/// In these two documented cases, the number has been parsed before this crate sees it.
#[test]
fn ron_and_flattened_csv_read_an_overflow_of_f64_as_no_limit() {
    assert_eq!(ron::from_str("(max_angle: 1e999)"), Ok(NO_LIMIT));
    let load = |cell| from_csv::<Flat<TurnLimit>>(&format!("name,max_angle\nowl,{cell}"), true);
    for (cell, angle) in [("1e999", INF), ("\"1e999\"", INF), ("inf", INF), ("0.5", 0.5)] {
        assert_eq!(load(cell).unwrap().rest.max_angle(), angle);
    }
    assert_refused(load("1e39"), TOO_LARGE);
}
