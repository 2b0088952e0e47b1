use core::f64::consts::PI;

use glam::DVec3;
use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, assert_within, finite, margin, on_the_rim, wide};
use crate::support::symmetry::{Frame, assert_follows, assert_follows_or_is_zero, is_short, spot};

/// Whether `f32` holds this distance at full precision. Other distances saturate or lose bits, so
/// they give wrong weights.
fn precise(offset: &DVec3) -> bool {
    *offset == DVec3::ZERO || (1e-37..1e37).contains(&offset.length())
}

fn unit<const N: usize>(vector: [f32; N]) -> DVec3 {
    finite(vector).unwrap_or_default().normalize_or_zero()
}

/// Computes separation, alignment and cohesion from `(offset, heading)` pairs. Returns `None` if a
/// distance is imprecise or on the boundary of a radius.
fn flocking_rules(neighbors: &[(DVec3, DVec3)], radii: [f32; 3]) -> Option<[DVec3; 3]> {
    let radii = radii.map(oracle::limit);
    let clear = |offset: &DVec3| radii.iter().all(|&radius| !on_the_rim(offset.length(), radius));
    neighbors.iter().all(|(offset, _)| precise(offset) && clear(offset)).then_some(())?;
    let within = |rule: usize| neighbors.iter().filter(move |n| n.0.length() < radii[rule]);
    let push: DVec3 = within(0).map(|n| -n.0.normalize() * (1.0 - n.0.length() / radii[0])).sum();
    let distances: f64 = within(2).map(|n| n.0.length()).sum();
    Some([
        oracle::truncate(push, 1.0),
        within(1).map(|n| n.1).sum::<DVec3>() / within(1).count().max(1) as f64,
        within(2).map(|n| n.0 / distances).sum(),
    ])
}

fn flocking_rules_match_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (position, velocity, speed) = (stream.vector::<N>(), stream.vector::<N>(), stream.size());
    let mut others: Vec<_> =
        (0..stream.pick(7)).map(|_| (stream.vector::<N>(), stream.vector())).collect();
    others.push((position, velocity));
    let radii = [(); 3].map(|()| 2.0 * stream.size());
    let input = (position, velocity, speed, radii, &others);
    let relative = |&(at, velocity)| Some((oracle::offset(position, at)?, unit(velocity)));
    let mut neighbors: Vec<_> = others.iter().filter_map(relative).collect();
    neighbors.retain(|neighbor| neighbor.0 != DVec3::ZERO);

    let Some(expected) = flocking_rules(&neighbors, radii) else { return };
    let (places, speed_f64) = (others.iter().map(|other| other.0), oracle::speed(speed));
    let actual = [
        separation_velocity(position, places.clone(), radii[0], speed),
        alignment_velocity(position, others.clone(), radii[1], speed),
        cohesion_velocity(position, places, radii[2], speed),
    ];
    for (actual, expected) in actual.into_iter().zip(expected) {
        assert_within(actual, expected * speed_f64, margin(speed_f64), input);
    }

    let (vision, weights) = (stream.vision(), [(); 3].map(|()| stream.between(0.0, 2.0)));
    let [a, b, c] = [0, 1, 2].map(|rule| (oracle::limit(radii[rule]) as f32, weights[rule]));
    let flock = Flock::new(a, b, c).unwrap().with_vision(vision);
    let sees = |neighbor: &(DVec3, DVec3)| super::sense::sees(vision, unit(velocity), neighbor.0);
    if neighbors.iter().all(|neighbor| sees(neighbor).is_some()) {
        neighbors.retain(|neighbor| sees(neighbor) == Some(true));
        let rules = flocking_rules(&neighbors, radii).unwrap();
        let desired = (0..3).map(|rule| rules[rule] * f64::from(weights[rule])).sum();
        let actual = flock.velocity(position, velocity, others.clone(), speed);
        assert_within(
            actual,
            oracle::truncate(desired, 1.0) * speed_f64,
            2.0 * margin(speed_f64),
            (flock, input),
        );
    }
}

fn escape_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (switch, vision, count) = (stream.switch(), stream.vision(), stream.pick(4));
    let ([position, heading, flocking], predators) =
        ([(); 3].map(|()| stream.vector::<N>()), stream.vectors(count));
    let input = (switch, vision, position, heading, flocking, &predators);
    let (actual, alert) =
        Escape::new(switch, vision).heading(position, heading, flocking, predators.clone());
    if finite(position).is_none() {
        return assert_eq!((actual, alert), ([0.0; N], Alert::Unaware));
    }

    let mut seen: Vec<DVec3> =
        predators.iter().filter_map(|&at| oracle::offset(position, at)).collect();
    let sees = |offset: &DVec3| super::sense::sees(vision, unit(heading), *offset);
    if !seen.iter().all(|offset| precise(offset) && sees(offset).is_some()) {
        return;
    }
    seen.retain(|offset| sees(offset) == Some(true));
    let nearest = seen.iter().map(|offset| offset.length()).fold(f64::INFINITY, f64::min);
    let (inner, outer) = (f64::from(switch.inner()), f64::from(switch.outer()));
    if on_the_rim(nearest, inner) || on_the_rim(nearest, outer) {
        return;
    }
    let level = usize::from(nearest < outer) + usize::from(nearest < inner);
    assert_eq!(alert, [Alert::Unaware, Alert::Wary, Alert::Threatened][level], "{input:?}");

    let pushes = seen.iter().filter(|_| nearest > 0.0);
    let away: DVec3 = pushes.map(|offset| -offset.normalize() * nearest / offset.length()).sum();
    let weight = crate::core::properties::combine::weight(switch, nearest);
    let mix = away.normalize_or_zero() * weight + unit(flocking) * (1.0 - weight);
    // The direction is less accurate when the summed vectors are short or the switch is narrow.
    let steepness = if level == 1 { 2.0 * outer / (outer - inner) } else { 1.0 };
    let error_bound =
        2e-6 * (steepness + away.try_normalize().map_or(0.0, |_| away.length_recip()));
    match mix.try_normalize() {
        Some(expected) => assert_within(actual, expected, 2.0 * error_bound / mix.length(), input),
        None if level != 1 => assert_within(actual, unit(heading), 1e-6, input),
        None => {}
    }
}

fn bubbles_match_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (position, pull, speed) = (stream.vector::<N>(), stream.vector::<N>(), stream.size());
    let bubbles: Vec<_> =
        (0..stream.pick(5)).map(|_| (stream.vector::<N>(), 2.0 * stream.size())).collect();
    let input = (position, pull, speed, &bubbles);
    let mut sum = finite(pull).unwrap_or_default();
    let mut error_bound = margin(sum.length());
    for &(center, radius) in &bubbles {
        let outward = oracle::offset(center, position).unwrap_or_default();
        let depth = (oracle::limit(radius) - outward.length()).clamp(0.0, oracle::LARGEST);
        let slack = margin(oracle::limit(radius).min(oracle::LARGEST));
        let escape = outward.normalize_or_zero() * depth;
        assert_within(escape_vector(position, center, radius), escape, slack, input);
        (sum, error_bound) = (sum + escape, error_bound + slack);
    }
    let speed_f64 = if finite(position).is_some() { oracle::speed(speed) } else { 0.0 };
    let actual = bubble_velocity(position, bubbles.clone(), pull, speed);
    let slack = margin(speed_f64) + 2.0 * speed_f64 * (error_bound / sum.length()).min(1.0);
    assert_within(actual, sum.normalize_or_zero() * speed_f64, slack, input);
}

fn turn_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (max_angle, heading) = (stream.between(-0.1, 3.5).max(0.0), stream.vector::<N>());
    let wanted = if stream.pick(4) == 1 { heading.map(|x| -x) } else { stream.vector() };
    let input = (max_angle, heading, wanted);
    let actual = TurnLimit::new(max_angle).unwrap().turn(heading, wanted);
    let (from, to) = (unit(heading), unit(wanted));
    if from == DVec3::ZERO || to == DVec3::ZERO {
        return assert_within(actual, finite(heading).map_or(from, |_| from + to), 1e-6, input);
    }
    let angle = |a: DVec3, b: DVec3| a.cross(b).length().atan2(a.dot(b));
    let turned = angle(from, to).min(f64::from(max_angle).min(PI));
    let next = wide(actual);
    assert!((next.length() - 1.0).abs() < 1e-6, "{actual:?} for {input:?}");
    assert!(
        (angle(from, next) - turned).abs() < 2e-6 || (angle(from, to) - turned).abs() < 1e-3,
        "{input:?}"
    );
    assert!(angle(next, to) < angle(from, to) - turned + 1e-3, "the long way for {input:?}");
}

fn flocks_turn_move_and_scale_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    // The neighbors are away from every radius and from the edge of the blind spot. They are all
    // ahead, so their offsets do not cancel.
    let (at, v) = (spot::<N>(stream), spot::<N>(stream).normalize_or(DVec3::X));
    let others = [1.0, 3.0, 5.0, 7.0].map(|distance| {
        let place = at + (v + spot::<N>(stream) / 15.0).normalize() * distance;
        (place, spot::<N>(stream).normalize_or(v))
    });
    let aside = v.cross(DVec3::Z).normalize_or(DVec3::X);
    let places = |f: &Frame<N>| others.map(|other| f.point(other.0));
    let pairs = |f: &Frame<N>| others.map(|other| (f.point(other.0), f.vector(other.1)));
    let vision = |f: &Frame<N>| Vision::new(f.size(6.0), 1.5).unwrap();

    // The two neighbors within the alignment radius may fly in opposite directions. If they fly
    // straight ahead instead, alignment and cohesion may balance separation.
    let alignment = (others[0].1 + others[1].1) / 2.0;
    assert_follows_or_is_zero("alignment", stream, is_short(alignment), |f| {
        alignment_velocity(f.point(at), pairs(f), f.size(4.0), f.size(2.0))
    });
    assert_follows_or_is_zero("flock", stream, alignment.dot(v) > 0.5, |f| {
        let flock = Flock::new((f.size(2.0), 3.0), (f.size(4.0), 1.0), (f.size(8.0), 0.5)).unwrap();
        flock.with_vision(vision(f)).velocity(f.point(at), f.vector(v), pairs(f), f.size(2.0))
    });
    let mut follows =
        |name, scene: &dyn Fn(&Frame<N>) -> [f32; N]| assert_follows(name, stream, scene);
    follows("separation", &|f| {
        separation_velocity(f.point(at), places(f), f.size(4.0), f.size(2.0))
    });
    follows("cohesion", &|f| cohesion_velocity(f.point(at), places(f), f.size(4.0), f.size(2.0)));
    follows("escape", &|f| {
        let escape = Escape::new(Switch::new(f.size(0.5), f.size(3.0)).unwrap(), vision(f));
        scale(escape.heading(f.point(at), f.vector(v), f.vector(aside), places(f)).0, f.size(1.0))
    });
    follows("bubbles", &|f| {
        let bubbles = places(f).map(|center| (center, f.size(6.0)));
        bubble_velocity(f.point(at), bubbles, f.vector(aside), f.size(2.0))
    });
    follows("turn", &|f| {
        scale(TurnLimit::new(0.3).unwrap().turn(f.vector(v), f.vector(aside - v)), f.size(1.0))
    });
}

crate::properties! {
    flocking_rules_match_f64,
    escape_matches_f64,
    bubbles_match_f64,
    turn_matches_f64,
    flocks_turn_move_and_scale_with_the_scene,
}
