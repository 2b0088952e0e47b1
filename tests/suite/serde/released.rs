//! Files from earlier releases. Release 0.1.0 itself wrote `v0_1.postcard`, `v0_1.csv`, `v0_1.xml`
//! and `v0_1_named.ron`.

use serde::{Deserialize, Serialize};
use steermath::*;

use super::formats::{from_postcard, to_postcard};
use super::sample::{JSON, SAMPLE, Settings};

/// The types, sizes and variants that `Settings` leaves out.
type Others = (Motor, Bounds<2>, Wrap<3>, Vision, Flock, [Axis; 3], [Curve; 3]);

const VISION: Vision = checked!(Vision::new(9.0, 0.75));
const OTHERS: Others = (
    checked!(Motor::new(4.0, 14.0, 0.08)),
    checked!(Bounds::new([-10.0, -6.0], [10.0, 6.5])),
    checked!(Wrap::new([1.0, 2.0, 3.0], [4.0, 5.0, 6.0])),
    VISION,
    SAMPLE.flock.with_vision(VISION),
    [Axis::X, Axis::Y, Axis::Z],
    [Curve::Linear, Curve::Cubic, Curve::Quintic],
);

#[test]
fn the_samples_load_whole() {
    assert_eq!(serde_json::from_str::<Settings>(JSON).unwrap(), SAMPLE);
    assert_eq!(
        toml::from_str::<Settings>(include_str!("../../settings/v0_1.toml")).unwrap(),
        SAMPLE
    );
    assert_eq!(ron::from_str::<Settings>(include_str!("../../settings/v0_1.ron")).unwrap(), SAMPLE);
}

#[test]
fn the_postcard_sample_loads_whole_and_is_still_what_is_written() {
    let bytes = include_bytes!("../../settings/v0_1.postcard");
    assert_eq!(from_postcard::<(Settings, Others)>(bytes), (SAMPLE, OTHERS));
    assert_eq!(to_postcard(&(SAMPLE, OTHERS)), bytes);
}

#[test]
fn a_csv_row_of_many_settings_loads_whole() {
    let row = &include_bytes!("../../settings/v0_1.csv")[..];
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(row);
    let rows: Vec<(Settings, Others)> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows, [(SAMPLE, OTHERS)]);
}

#[test]
fn ron_with_the_names_of_the_structs_loads_whole() {
    let loaded: (Settings, Others) =
        ron::from_str(include_str!("../../settings/v0_1_named.ron")).unwrap();
    assert_eq!(loaded, (SAMPLE, OTHERS));
}

#[test]
fn the_xml_sample_loads_whole() {
    assert_eq!(
        quick_xml::de::from_str::<Settings>(include_str!("../../settings/v0_1.xml")).unwrap(),
        SAMPLE
    );
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Moving {
    clearance: walls::Clearance,
    traffic: traffic::Traffic,
    mower: wheels::Wheels,
    ferry: wheels::Wheels,
}

#[test]
fn the_samples_for_walls_traffic_and_wheels_load_whole() -> Result<(), Error> {
    let motor = Motor::new(2.0, 0.75, 0.125)?;
    let moving = Moving {
        clearance: walls::Clearance::new(0.25, 0.125, 6.0)?,
        traffic: traffic::Traffic::new(0.25, 3.0)?,
        mower: wheels::Wheels::new(motor, f32::INFINITY)?,
        ferry: wheels::Wheels::new(motor, 1.5)?.with_turning_radius(5.0)?.with_min_speed(0.5)?,
    };
    assert_eq!(moving, serde_json::from_str(include_str!("../../settings/v0_1_1.json")).unwrap());
    assert_eq!(moving, toml::from_str(include_str!("../../settings/v0_1_1.toml")).unwrap());
    assert_eq!(moving, ron::from_str(include_str!("../../settings/v0_1_1.ron")).unwrap());
    assert_eq!(moving, from_postcard(include_bytes!("../../settings/v0_1_1.postcard")));
    assert_eq!(to_postcard(&moving), include_bytes!("../../settings/v0_1_1.postcard"));
    Ok(())
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct State {
    fish: Wander<2>,
    deer: Wander<3>,
    timer: DecisionTimer,
    alerts: [Alert; 3],
}

// The fish has a spread of 1.5 and a heading of (0.6, -0.8). The deer has y up, a spread of 0.25
// and a heading of (0.28, 0, 0.96). The timer has a wait of 0.1 and a carry of -2^-30.
const FISH: [u32; 8] = [2, 0, 0x3fc0_0000, 0x3f19_999a, 0xbf4c_cccd, 0, u32::MAX, u32::MAX];
const DEER: [u32; 8] = [3, 2, 0x3e80_0000, 0x3e8f_5c29, 0, 0x3f75_c28f, 0x7654_3211, 0xfedc_ba98];
const TIMER: [u32; 2] = [0x3dcc_cccd, 0xb080_0000];

fn state() -> State {
    State {
        fish: Wander::from_bits(FISH).unwrap(),
        deer: Wander::from_bits(DEER).unwrap(),
        timer: DecisionTimer::from_bits(TIMER).unwrap(),
        alerts: [Alert::Unaware, Alert::Wary, Alert::Threatened],
    }
}

#[test]
fn the_state_samples_load_whole() {
    assert_eq!(
        state(),
        serde_json::from_str(include_str!("../../settings/v0_1_1_state.json")).unwrap()
    );
    assert_eq!(state(), toml::from_str(include_str!("../../settings/v0_1_1_state.toml")).unwrap());
    assert_eq!(state(), ron::from_str(include_str!("../../settings/v0_1_1_state.ron")).unwrap());
    assert_eq!(state(), from_postcard(include_bytes!("../../settings/v0_1_1_state.postcard")));
}

#[test]
fn plain_bits_keep_their_meaning() {
    let State { fish, deer, timer, .. } = state();
    assert_eq!((fish.to_bits(), deer.to_bits(), timer.to_bits()), (FISH, DEER, TIMER));

    let fresh = checked!(Wander::<3>::new(0xfedc_ba98_7654_3211, 0.25));
    for (code, up) in [(1, Axis::X), (2, Axis::Y), (3, Axis::Z)] {
        let bits = [3, code, 0x3e80_0000, 0, 0, 0, 0x7654_3211, 0xfedc_ba98];
        assert_eq!(Wander::from_bits(bits), Ok(fresh.on_ground(up)));
    }
    assert_eq!(DecisionTimer::from_bits([0x3dcc_cccd, 0]), Ok(DecisionTimer::new(0.1)));
}
