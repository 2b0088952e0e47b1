//! Names in XML, which has no null and no lists.

use quick_xml::de::from_str;
use serde::Deserialize;
use steermath::*;

use super::formats::assert_refused;
use super::nesting::Flat;

const MOTOR: Motor = checked!(Motor::new(4.0, 14.0, 0.08));
/// This is what release 0.1 writes.
const SAVED: &str = "<Motor><max_speed>4</max_speed><max_acceleration>14</max_acceleration>\
    <response_time>0.08</response_time><up/></Motor>";

#[test]
fn an_empty_up_element_is_no_axis() {
    assert_eq!(quick_xml::se::to_string(&MOTOR).unwrap(), SAVED);
    let load = |up| from_str::<Motor>(&SAVED.replace("<up/>", up));
    for up in ["<up/>", "<up></up>", ""] {
        assert_eq!(load(up).unwrap(), MOTOR);
    }
    assert_eq!(load("<up>z</up>").unwrap(), MOTOR.on_ground(Axis::Z));
    assert_refused(load("<up>W</up>"), &["`W`", "`X`", "`Y`", "`Z`"]);
}

#[test]
fn a_flattened_motor_is_an_error_and_never_loses_its_axis() {
    let xml = SAVED.replace("<up/>", "<up>Y</up><name>deer</name>");
    assert_refused(from_str::<Flat<Motor>>(&xml), &["\"Y\""]);
}

#[test]
fn an_alert_in_a_list_must_be_a_known_name() {
    #[derive(Debug, Deserialize)]
    struct Herd {
        alerts: Vec<Alert>,
    }
    let load = |item| from_str::<Herd>(&format!("<herd>{item}</herd>")).map(|herd| herd.alerts);
    assert_eq!(load("<alerts>wary</alerts>").unwrap(), [Alert::Wary]);
    assert_refused(load("<alerts>calm</alerts>"), &["`calm`", "`Wary`"]);
    assert_refused(load("<alerts/>"), &["unknown variant"]);
    assert_eq!(from_str::<Alert>("<Wary/>").unwrap(), Alert::Wary);
    assert!(serde_json::from_str::<Alert>(r#"{ "alerts": "Wary" }"#).is_err());
}
