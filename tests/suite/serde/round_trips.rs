//! Settings that this release saves.

use steermath::*;

use super::formats::{assert_refused, assert_round_trips, to_postcard};
use super::sample::{INF, SAMPLE, Settings};

#[test]
fn settings_survive_a_round_trip() {
    let motor = checked!(Motor::new(INF, f32::MAX, 1e-45));
    let other =
        Settings { motor, flock: SAMPLE.flock.with_vision(SAMPLE.escape.vision()), ..SAMPLE };
    assert_round_trips(SAMPLE);
    assert_round_trips(other);
}

#[test]
fn the_types_that_the_sample_leaves_out_survive_a_round_trip() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Others {
        bounds: Bounds<2>,
        wrap: Wrap<3>,
        clearance: walls::Clearance,
        traffic: traffic::Traffic,
        axis: Axis,
        curve: Curve,
        motors: [Motor; 2],
        alerts: [Alert; 3],
    }
    assert_round_trips(Others {
        bounds: checked!(Bounds::new([-INF, 0.1], [3.0, INF])),
        wrap: checked!(Wrap::new([1.0, 2.0, 3.0], [4.0, 5.0, 6.0])),
        clearance: checked!(walls::Clearance::new(0.5, 0.25, 6.0)),
        traffic: checked!(traffic::Traffic::new(0.25, 3.0)),
        axis: Axis::Z,
        curve: Curve::Cubic,
        motors: [checked!(Motor::new(4.0, 14.0, 0.08)), SAMPLE.motor],
        alerts: [Alert::Wary, Alert::Unaware, Alert::Threatened],
    });
}

#[test]
fn a_clearance_is_stored_by_name_or_in_order_and_is_checked() {
    let person = checked!(walls::Clearance::new(0.5, 0.25, 6.0));
    let (text, bytes) =
        ("radius = 0.5\nmargin = 0.25\ndetour = 6.0\n", b"\0\0\0?\0\0\x80>\0\0\xc0@");
    assert_eq!(toml::to_string(&person).unwrap(), text);
    assert_eq!(postcard::to_slice(&person, &mut [0; 16]).unwrap(), bytes);
    assert_eq!((toml::from_str(text), postcard::from_bytes(bytes)), (Ok(person), Ok(person)));
    let error = toml::from_str::<walls::Clearance>(&text.replace("0.25", "0")).unwrap_err();
    assert!(error.message().contains("`margin` must be finite and over 0"), "{error}");
}

#[test]
fn traffic_is_stored_by_name_or_in_order_and_is_checked() {
    let rules = checked!(traffic::Traffic::new(0.25, 3.0));
    let (text, bytes) = ("margin = 0.25\nlook_ahead = 3.0\n", b"\0\0\x80>\0\0@@");
    assert_eq!(toml::to_string(&rules).unwrap(), text);
    assert_eq!(postcard::to_slice(&rules, &mut [0; 16]).unwrap(), bytes);
    assert_eq!((toml::from_str(text), postcard::from_bytes(bytes)), (Ok(rules), Ok(rules)));
    let error = toml::from_str::<traffic::Traffic>(&text.replace("0.25", "0")).unwrap_err();
    assert!(error.message().contains("`margin` must be finite and over 0"), "{error}");
}

#[test]
fn a_layout_is_stored_by_name_or_in_order_and_is_checked() {
    let lawn = checked!(flow::Layout::new([-9.0, 0.0], 0.25, 72, 200));
    let text = "origin = [-9.0, 0.0]\ncell_size = 0.25\ncolumns = 72\nrows = 200\nup = \"Z\"\n";
    assert_eq!(toml::to_string(&lawn).unwrap(), text);
    assert_eq!(to_postcard(&lawn), b"\0\0\x10\xc1\0\0\0\0\0\0\x80>\x48\xc8\x01\x01\x02");
    assert_round_trips(lawn.on_ground(Axis::Y));
    let load = |valid, typed| toml::from_str::<flow::Layout>(&text.replace(valid, typed));
    for (valid, typed) in [("72", "72.0"), ("72", r#"" 72""#), ("Z", "z"), (r#"up = "Z""#, "")] {
        assert_eq!(load(valid, typed), Ok(lawn), "{typed}");
    }
    assert_refused(load("72", "72.5"), &["`columns`", "not whole"]);
    for typed in ["0", "-72", "1e30", "inf"] {
        assert_refused(load("72", typed), &["`columns` must be from 1"]);
    }
}

#[test]
fn wheels_survive_a_round_trip_and_are_checked() {
    let mower = checked!(wheels::Wheels::new(checked!(Motor::new(2.0, 1.0, 0.25)), INF));
    let boat = mower.with_min_speed(0.5).unwrap();
    assert_round_trips(boat);
    let text = toml::to_string(&boat).unwrap();
    assert_eq!(toml::from_str(&text), Ok(boat));
    let error = toml::from_str::<wheels::Wheels>(&text.replace("0.5", "3")).unwrap_err();
    assert!(error.message().contains("`min_speed` must be"), "{error}");
}
