//! Formats that hand over a number as a map of one entry.

use serde_json::{Value, json};
use steermath::*;

use super::formats::assert_refused;
use super::sample::{SAMPLE, Settings};

/// JSON whose numbers reach a reader as they do with serde_json's `arbitrary_precision`. Turning that
/// feature on would change serde_json for every other test.
fn of_arbitrary_precision(value: Value) -> Value {
    match value {
        Value::Number(number) => json!({ "$serde_json::private::Number": number.to_string() }),
        Value::Array(items) => items.into_iter().map(of_arbitrary_precision).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, it)| (key, of_arbitrary_precision(it))).collect()
        }
        other => other,
    }
}

fn load<T: serde::de::DeserializeOwned>(value: Value) -> serde_json::Result<T> {
    serde_json::from_str(&of_arbitrary_precision(value).to_string())
}

#[test]
fn json_of_arbitrary_precision_loads() {
    assert_eq!(load::<Settings>(json!(SAMPLE)).unwrap(), SAMPLE);
    let wander = json!({ "seed": u64::MAX, "spread": 0.1, "heading": [0, 0] });
    assert_eq!(load::<Wander<2>>(wander).unwrap(), checked!(Wander::new(u64::MAX, 0.1)));
    assert_refused(load::<TurnLimit>(json!({ "max_angle": 1e39 })), &["too large"]);
}

#[test]
fn xml_loads_from_elements() {
    let xml = "<motor>
        <max_speed> 4 </max_speed>
        <max_acceleration>14</max_acceleration>
        <response_time>0.08</response_time>
    </motor>";
    let motor = checked!(Motor::new(4.0, 14.0, 0.08));
    assert_eq!(quick_xml::de::from_str::<Motor>(xml).unwrap(), motor);
}

#[test]
fn state_survives_xml() {
    let wander = checked!(Wander::new(u64::MAX, 0.1)).with_heading([1.0, 0.0, 3.0]);
    let wander = wander.on_ground(Axis::Y);
    let xml = quick_xml::se::to_string(&wander).unwrap();
    assert_eq!(quick_xml::de::from_str::<Wander<3>>(&xml).unwrap(), wander);
}

#[test]
fn an_xml_element_with_more_or_less_than_a_number_is_refused() {
    for level in ["<level/>", "<level>0,5</level>", r#"<level unit="%">1</level>"#] {
        let health = quick_xml::de::from_str::<Health>(&format!("<health>{level}</health>"));
        assert_refused(health, &["`level`", "not a number"]);
    }
}
