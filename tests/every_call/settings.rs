//! Settings that several groups draw. A change here would change all their hashes, so a new getter
//! or constructor is called in a new group.

use steermath::*;

use super::CallHarness;

pub fn switch(harness: &mut impl CallHarness) -> Option<Switch> {
    let curve =
        [Curve::Linear, Curve::Cubic].get(harness.pick(3)).copied().unwrap_or(Curve::Quintic);
    let inner = harness.size();
    let switch = Switch::new(inner, inner + harness.size());
    let switch = harness.checked(switch)?.with_curve(curve);
    harness.finite([switch.inner(), switch.outer(), f32::from(switch.curve() == curve)]);
    Some(switch)
}

pub fn motor(harness: &mut impl CallHarness) -> Option<Motor> {
    let motor = Motor::new(harness.size(), harness.size(), harness.size());
    let motor = harness.checked(motor)?;
    let motor = if harness.pick(3) == 1 { motor.on_ground(harness.axis()) } else { motor };
    harness.floats([motor.max_speed(), motor.max_acceleration(), motor.response_time()]);
    harness.any(motor.up().map_or(3, |up| up as u32));
    Some(motor)
}

pub fn bounds<const N: usize>(harness: &mut impl CallHarness) -> Option<Bounds<N>> {
    let bounds = Bounds::new([(); N].map(|()| -harness.size()), [(); N].map(|()| harness.size()));
    let bounds = harness.checked(bounds)?;
    harness.floats(bounds.min());
    harness.floats(bounds.max());
    Some(bounds)
}

pub fn vision(harness: &mut impl CallHarness) -> Option<Vision> {
    let vision = Vision::new(2.0 * harness.size(), harness.pick(7) as f32);
    let vision = harness.checked(vision)?;
    harness.floats([vision.range(), vision.blind_angle()]);
    Some(vision)
}

pub fn wrap<const N: usize>(harness: &mut impl CallHarness) -> Option<Wrap<N>> {
    let wrap = Wrap::new([(); N].map(|()| -harness.size()), [(); N].map(|()| harness.size()));
    let wrap = harness.checked(wrap)?;
    harness.floats(wrap.min());
    harness.floats(wrap.max());
    Some(wrap)
}

pub fn health(harness: &mut impl CallHarness) -> Health {
    let health = Health::new(harness.size() / 8.0);
    harness.checked(health).unwrap_or(Health::FULL).changed_by(harness.number() / 32.0)
}

pub fn flock(harness: &mut impl CallHarness) -> Option<Flock> {
    let [a, b, c] = [(); 3].map(|()| (harness.size(), harness.pick(9) as f32 / 4.0));
    let flock = harness.checked(Flock::new(a, b, c))?.with_vision(vision(harness)?);
    for (radius, weight) in [flock.separation(), flock.alignment(), flock.cohesion()] {
        harness.floats([radius, weight, flock.vision().range()]);
    }
    Some(flock)
}

pub fn escape(harness: &mut impl CallHarness) -> Option<Escape> {
    let escape = Escape::new(switch(harness)?, vision(harness)?);
    harness.floats([escape.switch().inner(), escape.vision().range()]);
    Some(escape)
}
