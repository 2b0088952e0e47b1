use glam::DVec3;
use steermath::{Motor, Vector};

use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, assert_near, finite, wide};

/// The part of a vector that a motor acts on.
pub fn horizontal(motor: Motor, mut vector: DVec3) -> DVec3 {
    if let Some(up) = motor.up() {
        vector[up as usize] = 0.0;
    }
    vector
}

fn drive_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (motor, velocity, desired, dt) =
        (stream.motor(), stream.vector::<N>(), stream.vector(), stream.size());
    let next = motor.drive(velocity, desired, dt);
    let Some(now) = finite(velocity) else { return assert_eq!(next, [0.0; N], "{input:?}") };
    if !(dt > 0.0 && dt.is_finite()) {
        return assert_eq!(next, velocity, "{input:?}");
    }

    let (dt, max_speed) = (f64::from(dt), f64::from(motor.max_speed()));
    let goal = oracle::truncate(horizontal(motor, finite(desired).unwrap_or_default()), max_speed);
    let flat = horizontal(motor, now);
    let fraction = -(-dt / f64::from(motor.response_time())).exp_m1();
    let change =
        oracle::truncate((goal - flat) * fraction, f64::from(motor.max_acceleration()) * dt);
    let next_flat = horizontal(motor, wide(next));
    let largest = flat.length().max(goal.length());
    // A component becomes zero once it and its goal are both below the smallest normal number.
    let least = DVec3::splat(f64::from(f32::MIN_POSITIVE) * (1.0 + 1e-6));
    let may_rest = (flat + change).abs().cmplt(least) & goal.abs().cmplt(least);
    let rests = may_rest & next_flat.cmpeq(DVec3::ZERO);
    let expected = DVec3::select(rests, DVec3::ZERO, flat + change);
    assert_near(oracle::narrow::<N>(next_flat), expected, largest, input);
    assert_eq!(wide(next) - next_flat, now - flat, "the height changed for {input:?}");
    oracle::assert_capped(oracle::narrow::<N>(next_flat), max_speed.max(flat.length()), input);
}

crate::properties! {
    drive_matches_f64,
}
