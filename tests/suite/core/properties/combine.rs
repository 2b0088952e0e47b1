use glam::DVec3;
use steermath::{Curve, Switch, Vector, chain, prioritize, weighted_sum};

use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, assert_capped, assert_near, assert_within, finite};
use crate::support::symmetry::{Frame, Layout, assert_follows_or_is_zero, is_short};

fn chain_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (count, limit) = (stream.pick(9), stream.size());
    let terms = stream.vectors::<N>(count);
    let counted = || terms.iter().copied().filter_map(finite);
    let sum: DVec3 = counted().sum();
    let rounding = count as f64 * 1e-7 * counted().map(DVec3::length).sum::<f64>();
    assert_within(chain(terms.clone(), None), sum, rounding, &terms);

    let (limited, cap) = (chain(terms.clone(), Some(limit)), oracle::limit(limit));
    // The clamp scales the rounding error down along with the sum.
    let shrink = (2.0 * cap / sum.length()).min(1.0);
    let margin = rounding * shrink + oracle::margin(cap.min(sum.length()));
    assert_within(limited, oracle::truncate(sum, cap), margin, (&terms, limit));
    assert_capped(limited, cap, (&terms, limit));
}

fn weighted_sum_and_priority_match_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let pairs: Vec<([f32; N], f32)> =
        (0..stream.pick(6)).map(|_| (stream.vector(), stream.number())).collect();
    let terms = pairs.iter().map(|&(term, weight)| oracle::wide(term) * f64::from(weight));
    let terms: Vec<DVec3> = terms.filter(|term| term.is_finite()).collect();
    let rounding = oracle::margin(terms.iter().map(|term| term.length()).sum());
    assert_within(weighted_sum(pairs.clone(), None), terms.iter().sum(), rounding, &pairs);

    let budget = stream.size();
    let (mut sum, mut left) = (DVec3::ZERO, oracle::limit(budget));
    let mut spent = 0.0;
    for term in pairs.iter().filter_map(|pair| finite(pair.0)) {
        let part = oracle::truncate(term, left);
        (sum, left, spent) = (sum + part, (left - term.length()).max(0.0), spent + part.length());
    }
    let actual = prioritize(pairs.iter().map(|pair| pair.0), budget);
    assert_within(actual, sum, 2.0 * oracle::margin(spent), (&pairs, budget));
}

pub fn weight(switch: Switch, distance: f64) -> f64 {
    let (inner, outer) = (f64::from(switch.inner()), f64::from(switch.outer()));
    if distance.is_nan() || distance <= inner {
        return 1.0;
    }
    let t = ((outer - distance) / (outer - inner)).clamp(0.0, 1.0);
    match switch.curve() {
        Curve::Linear => t,
        Curve::Cubic => 3.0 * t.powi(2) - 2.0 * t.powi(3),
        Curve::Quintic => 10.0 * t.powi(3) - 15.0 * t.powi(4) + 6.0 * t.powi(5),
        other => panic!("no oracle for {other:?}"),
    }
}

fn distance_for(switch: Switch, stream: &mut InputStream) -> f32 {
    if stream.pick(2) == 0 {
        stream.size()
    } else {
        switch.inner() + (switch.outer() - switch.inner()) * stream.between(0.0, 1.0)
    }
}

fn switch_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let switch = stream.switch();
    let distance = distance_for(switch, stream);
    let input @ (_, _, near, far) = (switch, distance, stream.vector::<N>(), stream.vector());
    let weight = weight(switch, distance.into());
    assert_near([switch.weight(distance)], DVec3::X * weight, 1.0, input);
    assert!((0.0..=1.0).contains(&switch.weight(distance)), "{input:?}");

    let blend = switch.blend(distance, near, far);
    let (near, far) = (finite(near).unwrap_or_default(), finite(far).unwrap_or_default());
    let expected = near * weight + far * (1.0 - weight);
    assert_near(blend, expected, near.length().max(far.length()), input);
}

fn switch_never_rises<const N: usize>(stream: &mut InputStream) {
    let switch = stream.switch();
    let near = distance_for(switch, stream);
    for far in [near.next_up(), near + near * 1e-6, stream.size()] {
        let rises = far >= near && switch.weight(far) > switch.weight(near) + 2e-7;
        assert!(!rises, "{switch:?} rises from {near} to {far}");
    }
}

fn sums_turn_and_scale_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let Layout { at, drift, desired, .. } = Layout::new::<N>(stream);
    let budget = stream.between(0.0, 9.0);
    let weighted = (desired * 0.5 - at * 2.0).clamp_length_max(budget.into());
    assert_follows_or_is_zero("weighted", stream, is_short(weighted), |f: &Frame<N>| {
        weighted_sum([(f.vector(desired), 0.5), (f.vector(at), -2.0)], Some(f.size(budget)))
    });
    let (mut prioritized, mut remaining) = (DVec3::ZERO, f64::from(budget));
    for term in [drift, desired, at] {
        prioritized += term.clamp_length_max(remaining);
        remaining = (remaining - term.length()).max(0.0);
    }
    assert_follows_or_is_zero("priority", stream, is_short(prioritized), |f: &Frame<N>| {
        prioritize([drift, desired, at].map(|v| f.vector(v)), f.size(budget))
    });
}

crate::properties! {
    chain_matches_f64,
    switch_matches_f64,
    switch_never_rises,
    weighted_sum_and_priority_match_f64,
    sums_turn_and_scale_with_the_scene,
}
