//! Loading a state that no wander or timer can reach is an error.

use serde_json::json;
use steermath::*;

use super::formats::{assert_refused, to_postcard};
use super::sample::INF;

fn sample_wander() -> Wander<2> {
    checked!(Wander::new(u64::MAX, 1.0)).with_heading([3.0, 4.0])
}

#[test]
fn the_error_for_corrupt_bits_of_a_wander_names_the_cause() {
    for (index, word, cause) in [
        (0, 3, "dimensions"),
        (1, 4, "up axis"),
        (2, (-1_f32).to_bits(), "`spread`"),
        (2, f32::NAN.to_bits(), "`spread`"),
        (3, 0, "`heading`"),
        (3, f32::NAN.to_bits(), "`heading`"),
        (4, INF.to_bits(), "`heading`"),
        (5, 1, "dimensions"),
    ] {
        let mut bits = sample_wander().to_bits();
        bits[index] = word;
        assert_refused(Wander::<2>::from_bits(bits), &[cause]);
    }
    assert_refused(Wander::<3>::from_bits(sample_wander().to_bits()), &["dimensions"]);
    let lost = [3, 0, 0, 0, f32::NAN.to_bits(), 0, 0, 0];
    assert_refused(Wander::<3>::from_bits(lost), &["`heading`"]);
}

#[test]
fn blank_or_erased_memory_is_no_wander() {
    for word in [0, u32::MAX] {
        assert_refused(Wander::<2>::from_bits([word; 8]), &["dimensions"]);
    }
}

#[test]
fn the_error_for_a_corrupt_timer_names_the_cause() {
    for (wait, carry, cause) in [
        (f32::NAN, 0.0, "`wait`"),
        (INF, 0.0, "`wait`"),
        (0.1, f32::NAN, "`carry`"),
        (0.1, -0.001, "`carry`"),
        (0.0, 1e-20, "`carry`"),
    ] {
        assert_refused(DecisionTimer::from_bits([wait, carry].map(f32::to_bits)), &[cause]);
        let text = format!("wait = '{wait}'\ncarry = '{carry}'");
        assert_refused(toml::from_str::<DecisionTimer>(&text), &[cause]);
        assert!(postcard::from_bytes::<DecisionTimer>(&to_postcard(&(wait, carry))).is_err());
    }
}

#[test]
fn the_error_for_a_corrupt_wander_in_a_file_names_the_cause() {
    for (field, value, cause) in [
        ("seed", json!(-1), "`seed`"),
        ("seed", json!("18446744073709551616"), "`seed`"),
        // JavaScript rounds the seed to this number if it is not quoted.
        ("seed", json!(1.8446744073709552e19), "`seed`"),
        ("seed", json!(null), "`seed`"),
        ("spread", json!("inf"), "`spread`"),
        ("spread", json!(null), "`spread`"),
        ("up", json!("W"), "`W`"),
        ("heading", json!([3, 4]), "`heading`"),
        ("heading", json!([null, 1]), "`heading`"),
        ("heading", json!([1]), "length 1"),
        ("speed", json!(1), "`speed`"),
    ] {
        let mut file = json!(sample_wander());
        file[field] = value;
        assert_refused(serde_json::from_str::<Wander<2>>(&file.to_string()), &[cause]);
    }
}

#[test]
fn lost_state_is_not_made_up() {
    for field in ["seed", "spread", "heading"] {
        let mut file = json!(sample_wander());
        file.as_object_mut().unwrap().remove(field);
        assert_refused(serde_json::from_value::<Wander<2>>(file), &["missing", field]);
    }
    assert_refused(toml::from_str::<DecisionTimer>("wait = 0.1"), &["missing", "carry"]);
}

#[test]
fn binary_state_that_is_cut_short_or_out_of_range_is_refused() {
    let bytes = to_postcard(&sample_wander());
    for length in 0..bytes.len() {
        assert!(postcard::from_bytes::<Wander<2>>(&bytes[..length]).is_err(), "{length} bytes");
    }
    let with_heading = |heading: [f32; 2]| {
        postcard::from_bytes::<Wander<2>>(&to_postcard(&(7_u64, 1_f32, None::<Axis>, heading)))
    };
    assert!(with_heading([0.6, 0.8]).is_ok() && with_heading([0.6, 0.9]).is_err());
    assert!(postcard::from_bytes::<Alert>(&[3]).is_err());
}
