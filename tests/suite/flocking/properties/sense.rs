use glam::DVec3;
use steermath::{DecisionTimer, Health, Vector, Vision, Wrap, nearest};

use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, LARGEST, bits, finite, margin, on_the_rim};

/// Whether an offset is seen, or `None` if it is too near a boundary to say.
pub fn sees(vision: Vision, heading: DVec3, offset: DVec3) -> Option<bool> {
    let range = f64::from(vision.range());
    let clearance = match (heading.try_normalize(), offset.try_normalize()) {
        (Some(a), Some(b)) => a.dot(b) + (f64::from(vision.blind_angle()) / 2.0).cos(),
        _ => 1.0,
    };
    let unclear = on_the_rim(offset.length(), range) || (-1e-6..0.0).contains(&clearance);
    (!unclear).then_some(offset.length() < range && clearance >= 0.0)
}

fn vision_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (vision, heading, offset) =
        (stream.vision(), stream.vector::<N>(), stream.vector());
    let facing = finite(heading).unwrap_or_default();
    if let Some(seen) = finite(offset).map_or(Some(false), |offset| sees(vision, facing, offset)) {
        assert_eq!(vision.sees(heading, offset), seen, "{input:?}");
    }
}

fn nearest_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (position, range, count) = (stream.vector::<N>(), stream.size(), stream.pick(8));
    let mut candidates = stream.vectors::<N>(count);
    // Each candidate has a duplicate later in the list, which must lose the tie.
    candidates.extend_from_within(..);
    let input = (position, range, &candidates);
    let distance = |&at| oracle::offset(position, at).map(|offset| offset.length().min(LARGEST));
    let least = candidates.iter().filter_map(distance).fold(f64::INFINITY, f64::min);
    let found = nearest(position, candidates.iter().copied(), range);
    if !on_the_rim(least, oracle::limit(range)) {
        assert_eq!(found.is_some(), least < oracle::limit(range), "{input:?}");
    }
    if let Some(index) = found {
        let near = distance(&candidates[index]).is_some_and(|d| d <= least + margin(least));
        assert!(near && index < count, "{index} for {input:?}");
    }
}

fn wrap_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let corners = stream.bounds::<N>();
    let Ok(wrap) = Wrap::new(corners.min(), corners.max()) else { return };
    let input @ (_, position, other) = (wrap, stream.vector::<N>(), stream.vector());
    let (folded, copy) = (wrap.fold(other), wrap.nearest_copy(position, other));
    if oracle::offset(position, other).is_none() {
        assert_eq!(bits(copy), bits([f32::NAN; N]), "{input:?}");
        return assert_eq!(finite(folded).is_some(), finite(other).is_some(), "{input:?}");
    }
    for axis in 0..N {
        let (min, max) = (wrap.min()[axis], wrap.max()[axis]);
        let size = f64::from(max - min);
        let same_place = |a: f32, slack: f64| {
            let apart = (f64::from(a) % size - f64::from(other[axis]) % size).rem_euclid(size);
            apart.min(size - apart) <= slack || a.abs() == f32::MAX
        };
        assert!((min..max).contains(&folded[axis]), "{folded:?} for {input:?}");
        assert!(same_place(folded[axis], margin(size + f64::from(min.abs()))), "{input:?}");
        assert!(!(min..max).contains(&other[axis]) || folded[axis] == other[axis], "{input:?}");

        let slack = margin(size + f64::from(position[axis].abs()));
        let gap = |to: f32| (f64::from(to) - f64::from(position[axis])).abs();
        assert!(
            same_place(copy[axis], slack) && gap(copy[axis]) <= size / 2.0 + slack,
            "{input:?}"
        );
        assert!(gap(other[axis]) > 0.49 * size || copy[axis] == other[axis], "{input:?}");
    }
}

fn health_scales_and_stays_in_range<const N: usize>(stream: &mut InputStream) {
    let input @ (level, change, value) =
        (stream.between(0.0, 1.0), stream.number() / 8.0, stream.size());
    let health = Health::new(level).unwrap().changed_by(change);
    let expected = if change.is_finite() { (level + change).clamp(0.0, 1.0) } else { level };
    assert_eq!(health.level(), expected, "{input:?}");
    assert_eq!(health.scale(value), (value * expected).max(0.0), "{input:?}");
}

/// Each decision comes within half a frame of its due time, and an arbitrary tick cannot break the
/// timer.
fn timer_keeps_its_rate<const N: usize>(stream: &mut InputStream) {
    let (interval, delay) = (stream.between(0.2, 1.0), stream.between(0.0, 1.0));
    let (mut timer, mut now, mut due) = (DecisionTimer::new(delay), 0.0, f64::from(delay));
    for _ in 0..100 {
        let dt = stream.between(0.01, 0.1);
        if timer.tick(interval, dt) {
            assert!((now - due).abs() <= 0.05, "due at {due}, but came at {now}");
            due += f64::from(interval);
        }
        now += f64::from(dt);
    }
    assert!(due > now - 0.05, "it missed the one due at {due}");
    timer.tick(stream.number(), stream.number());
    assert!((0..4).any(|_| timer.tick(0.0, f32::MAX)), "{timer:?} is stuck");
}

crate::properties! {
    vision_matches_f64,
    nearest_matches_f64,
    wrap_matches_f64,
    health_scales_and_stays_in_range,
    timer_keeps_its_rate,
}
