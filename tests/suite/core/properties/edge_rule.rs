use steermath::{Bounds, Vector};

use crate::support::input_stream::InputStream;
use crate::support::oracle::bits;

fn holds_for_any_step<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (bounds, position, dt) = (stream.bounds::<N>(), stream.vector(), stream.number());
    assert_rule(bounds, position, stream.vector(), dt, stream);
}

/// Each axis ends within a few floats of an edge, where the two roundings can disagree.
fn holds_for_a_step_aimed_at_an_edge<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (bounds, position, dt) = (stream.bounds::<N>(), stream.vector::<N>(), stream.number());
    let velocity = core::array::from_fn(|axis| {
        let edge = [bounds.min(), bounds.max()][stream.pick(2)][axis].clamp(f32::MIN, f32::MAX);
        let aimed = ((f64::from(edge) - f64::from(position[axis])) / f64::from(dt)) as f32;
        f32::from_bits(aimed.to_bits().wrapping_add_signed(stream.pick(5) as i32 - 2))
    });
    assert_rule(bounds, position, velocity, dt, stream);
}

fn assert_rule<const N: usize>(
    bounds: Bounds<N>,
    position: [f32; N],
    velocity: [f32; N],
    dt: f32,
    stream: &mut InputStream,
) where
    [f32; N]: Vector<N>,
{
    let input = (bounds, position, velocity, dt);
    let slid = bounds.slide(position, velocity, dt);
    let (moved, stepped) = bounds.step(position, velocity, dt);
    assert_eq!(bits(stepped), bits(slid), "step and slide differ for {input:?}");
    assert_eq!(bits(bounds.slide(position, slid, dt)), bits(slid), "not idempotent for {input:?}");

    let mut inside = true;
    for axis in 0..N {
        let (min, max) = (bounds.min()[axis], bounds.max()[axis]);
        let (p, v, kept) = (position[axis], velocity[axis], slid[axis]);
        inside &= p.is_finite() && min <= p && p <= max;

        let exact_step = f64::from(v) * f64::from(dt);
        let safe = [p + v * dt, v.mul_add(dt, p)].iter().all(|&end| {
            end.is_finite() && !(exact_step > 0.0 && end > max || exact_step < 0.0 && end < min)
        });
        if safe {
            assert_eq!(kept.to_bits(), v.to_bits(), "a safe axis {axis} changed for {input:?}");
            assert_eq!(moved[axis], p + v * dt, "axis {axis} moved wrongly for {input:?}");
        } else {
            assert_eq!(kept, 0.0, "axis {axis} was not dropped for {input:?}");
            assert_eq!(moved[axis].to_bits(), p.to_bits(), "axis {axis} moved for {input:?}");
        }
        if p.is_finite() && dt.is_finite() {
            for end in [p + kept * dt, kept.mul_add(dt, p)] {
                assert!(p.min(min) <= end && end <= p.max(max), "axis {axis} escapes: {input:?}");
            }
        }

        let (mut other_position, mut other_velocity) = (stream.vector::<N>(), stream.vector::<N>());
        (other_position[axis], other_velocity[axis]) = (p, v);
        let alone = bounds.slide(other_position, other_velocity, dt)[axis];
        assert_eq!(alone.to_bits(), kept.to_bits(), "axis {axis} needs the others: {input:?}");
    }
    assert_eq!(bounds.contains(position), inside, "{input:?}");
}

crate::properties! {
    holds_for_any_step,
    holds_for_a_step_aimed_at_an_edge,
}
