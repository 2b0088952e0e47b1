//! Other ways to type the same settings.

use steermath::traffic::Control;
use steermath::*;

use super::formats::assert_refused;
use super::sample::{JSON, SAMPLE, Settings};

#[test]
fn numbers_may_be_quoted_and_infinity_spelled_as_the_messages_do() {
    let typed = JSON.replace(": 6,", r#": " 6","#).replace(r#""inf""#, r#""+Inf""#);
    assert_eq!(serde_json::from_str::<Settings>(&typed).unwrap(), SAMPLE);
}

#[test]
fn a_number_may_be_spelled_in_any_usual_way() {
    for level in ["0.5", "5e-1", "+0.50", r#"".5""#, r#"" 5E-1 ""#, "\"0.5\u{a0}\""] {
        let health: Health = toml::from_str(&format!("level = {level}")).unwrap();
        assert_eq!(health.level(), 0.5, "{level}");
    }
    for range in ["inf", "+inf", r#""INF""#, r#""Infinity""#] {
        let eyes: Vision = toml::from_str(&format!("range = {range}\nblind_angle = 1.5")).unwrap();
        assert_eq!(eyes, SAMPLE.escape.vision(), "{range}");
    }
}

#[test]
fn a_whole_number_beyond_64_bits_reads_as_a_float() {
    let text = "(max_angle: 100000000000000000000)";
    assert_eq!(ron::from_str::<TurnLimit>(text).unwrap().max_angle(), 1e20);
}

fn assert_reads_in_any_case<T>(variants: [T; 3])
where
    T: serde::de::DeserializeOwned + std::fmt::Debug + PartialEq,
{
    for variant in variants {
        let name = format!("{variant:?}");
        for name in [name.to_lowercase(), name.to_uppercase(), name] {
            assert_eq!(variant, serde_json::from_str(&format!("{name:?}")).unwrap());
            assert_eq!(variant, ron::from_str(&name).unwrap());
            assert_eq!(variant, toml::Value::from(name).try_into().unwrap());
        }
    }
}

#[test]
fn every_name_reads_in_lower_upper_and_title_case() {
    assert_reads_in_any_case([Axis::X, Axis::Y, Axis::Z]);
    assert_reads_in_any_case([Curve::Linear, Curve::Cubic, Curve::Quintic]);
    assert_reads_in_any_case([Alert::Unaware, Alert::Wary, Alert::Threatened]);
    assert_reads_in_any_case([Control::Steered, Control::Direct, Control::Kinematic]);
}

#[test]
fn a_file_in_lower_case_gives_the_same_settings() {
    assert_eq!(SAMPLE, serde_json::from_str(&JSON.to_lowercase()).unwrap());
    assert_eq!(
        SAMPLE,
        toml::from_str(&include_str!("../../settings/v0_1.toml").to_lowercase()).unwrap()
    );
}

#[test]
fn an_unknown_name_gets_the_known_ones() {
    let load = |valid, invalid| serde_json::from_str::<Settings>(&JSON.replace(valid, invalid));
    assert_refused(load("Quintic", "smooth"), &["`smooth`", "`Linear`", "`Cubic`", "`Quintic`"]);
    assert_refused(load(r#""Y""#, r#""+y""#), &["`+y`", "`X`", "`Y`", "`Z`"]);
    assert_refused(serde_json::from_str::<Alert>(r#""calm""#), &["`calm`", "`Unaware`"]);
    assert_refused(serde_json::from_str::<Control>(r#""player""#), &["`player`", "`Direct`"]);
}
