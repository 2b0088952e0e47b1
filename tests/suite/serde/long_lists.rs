//! A list of the wrong length must not load in part.

use steermath::*;

use super::formats::assert_refused;
use super::sample::Settings;

const TOML: &str = include_str!("../../settings/v0_1.toml");

#[test]
fn a_3d_box_is_no_2d_box_in_any_text_format() {
    let words = ["length 3", "of 2"];
    let toml = "min = [-10, 0, -10]\nmax = [10, 5, 10]";
    assert_refused(toml::from_str::<Bounds<2>>(toml), &words);
    assert_refused(toml::from_str::<Wrap<2>>(toml), &words);
    assert_refused(toml::from_str::<toml::Value>(toml).unwrap().try_into::<Bounds<2>>(), &words);

    let json = r#"{ "min": [-10, 0, -10], "max": [10, 5, 10] }"#;
    assert_refused(serde_json::from_str::<Bounds<2>>(json), &words);
    assert_refused(ron::from_str::<Bounds<2>>("(min: (-10, 0, -10), max: (10, 5, 10))"), &words);
    let xml = "<b><min>0</min><min>0</min><max>1</max><max>1</max><max>1</max></b>";
    assert_refused(quick_xml::de::from_str::<Bounds<2>>(xml), &words);
}

#[test]
fn the_error_for_a_list_of_the_wrong_length_names_its_length() {
    for (valid, invalid, length) in [
        ("[-10, 0, -inf]", "[-10, 0, -inf, 1]", "length 4"),
        ("[-10, 0, -inf]", "[-10, 0]", "length 2"),
        // Decimal commas.
        ("[100, 50]", "[100,5, 50,5]", "length 4"),
        ("[100, 50]", "[]", "length 0"),
        ("{ radius = 12, weight = 4 }", "[12, 4, 1]", "length 3"),
        ("{ range = inf, blind_angle = 1.5 }", "[inf, 1,5]", "length 3"),
        ("{ level = 0.5 }", "[0,5]", "length 2"),
    ] {
        assert_refused(toml::from_str::<Settings>(&TOML.replace(valid, invalid)), &[length]);
    }
}

#[test]
fn a_3d_wander_is_no_2d_wander() {
    let saved = toml::to_string(&checked!(Wander::<3>::new(7, 1.0))).unwrap();
    assert_refused(toml::from_str::<Wander<2>>(&saved), &["length 3", "of 2"]);
}

#[test]
fn a_struct_may_be_a_list_of_the_right_length() {
    let typed = TOML.replace("{ radius = 12, weight = 4 }", "[12, 4]");
    let typed = typed.replace("{ enter = 0.3, leave = 0.4 }", "[0.3, 0.4]");
    assert_eq!(toml::from_str::<Settings>(&typed).unwrap(), super::sample::SAMPLE);
}
