use core::f64::consts::PI;

use glam::DVec3;
use steermath::*;

use super::draw::Draw;
use super::motor::level;
use super::oracle::{self, LARGEST, assert_near, assert_within, good, margin, wide};
use super::symmetry::{Frame, assert_follows, assert_follows_in_a_box, spot};

/// Whether a quantity neither saturates nor loses bits, so that what is computed from it is right.
fn precise(size: f64) -> bool {
    size == 0.0 || (1e-37..1e37).contains(&size)
}

pub fn arrive_matches_f64<const N: usize>(draw: &mut Draw)
where
    [f32; N]: Vector<N>,
{
    let input @ (motor, position, target, dt) =
        (draw.motor(), draw.vector::<N>(), draw.vector(), draw.size());
    let (velocity, tolerance) = (draw.vector::<N>().map(|x| x / 16.0), 4.0 * draw.size());
    let (actual, arrived) = (
        arrive_velocity(position, target, &motor, dt),
        has_arrived(position, velocity, target, tolerance, &motor),
    );
    let Some(offset) = oracle::offset(position, target).map(|offset| level(motor, offset)) else {
        return assert_eq!((actual, arrived), ([0.0; N], false), "{input:?}");
    };
    let (d, dt) = (offset.length(), oracle::speed(dt));
    let (a, lag) = (f64::from(motor.max_acceleration()), f64::from(motor.response_time()));
    let h = dt + 2.0 * lag;
    if dt == 0.0 || d == 0.0 {
        assert_eq!(actual, [0.0; N], "{input:?}");
    } else if [d, h, (d / a).sqrt()].into_iter().all(precise) {
        let braking = 2.0 * d / (h + (h * h + 2.0 * d / a).sqrt());
        let speed = braking.min(d / (dt + 4.0 * lag)).min(motor.max_speed().into()).min(LARGEST);
        assert_near(actual, offset.normalize() * speed, 0.0, input);
    }

    let speed = good(velocity).map_or(f64::NAN, |velocity| level(motor, velocity).length());
    let time = if speed == 0.0 { 0.0 } else { speed / (2.0 * a) + lag };
    let reach = d + speed * time;
    if speed.is_nan()
        || ([speed, time, reach].into_iter().all(precise)
            && !oracle::on_the_rim(reach, tolerance.into()))
    {
        assert_eq!(
            arrived,
            reach < tolerance.into(),
            "{input:?} at {velocity:?} within {tolerance}"
        );
    }
}

/// Against the quadratic itself.
pub fn pursuit_meets_the_quarry<const N: usize>(draw: &mut Draw)
where
    [f32; N]: Vector<N>,
{
    let input @ (position, quarry, velocity, speed) =
        (draw.vector::<N>(), draw.vector(), draw.vector(), draw.size());
    let actual = pursue_velocity(position, quarry, velocity, speed);
    let radius = draw.size();
    let evading = if distance(position, quarry) < radius { actual.map(|x| -x) } else { [0.0; N] };
    assert_eq!(evade_velocity(position, quarry, velocity, radius, speed), evading, "{input:?}");

    let (offset, s) =
        (oracle::offset(position, quarry).and_then(DVec3::try_normalize), oracle::speed(speed));
    let (Some(offset), Some(v), true) = (offset, good(velocity), s > 0.0) else {
        return assert_eq!(actual, [0.0; N], "{input:?}");
    };
    assert_near([1.0], DVec3::X * (wide(actual).length() + 1e-38) / (s + 1e-38), 1.0, input);
    // |offset + v t|² = s² t², solved for 1 / t.
    let (b, c) = (offset.dot(v), v.length_squared() - s * s);
    let (discriminant, together) = (b * b - c, s + v.length());
    let rate = discriminant.sqrt() - b;
    if s < 1e-3 * together
        || !precise(s)
        || discriminant.abs() < 1e-3 * together * together
        || rate.abs() < 1e-3 * together
    {
        return;
    }
    let aim = if rate > 0.0 { offset * rate + v } else { offset + v / together };
    assert_within(actual, aim.normalize() * s, 1e-3 * s, input);
}

pub fn closest_approach_matches_f64<const N: usize>(draw: &mut Draw)
where
    [f32; N]: Vector<N>,
{
    let input @ (offset, velocity) = (draw.vector::<N>(), draw.vector());
    let Approach { time, distance } = closest_approach(offset, velocity);
    let Some((offset, velocity)) = good(offset).zip(good(velocity)) else {
        return assert!(time.is_nan() && distance.is_nan(), "{input:?}");
    };
    assert!(time.is_finite() && distance.is_finite(), "{input:?}");
    if precise(offset.length()) && precise(velocity.length()) {
        let expected = (-offset.dot(velocity) / velocity.length_squared()).max(0.0);
        let longest =
            if velocity == DVec3::ZERO { 0.0 } else { offset.length() / velocity.length() };
        assert_near([time], DVec3::X * expected, longest, input);
        assert_near(
            [distance],
            DVec3::X * (offset + velocity * expected).length(),
            offset.length(),
            input,
        );
    }
}

/// Veer and obstacle avoidance both turn a wish just out of a cone, or leave it untouched.
pub fn bending_keeps_the_speed_and_clears_the_cone<const N: usize>(draw: &mut Draw)
where
    [f32; N]: Vector<N>,
{
    let input @ (position, desired, center, radius) =
        (draw.vector::<N>(), draw.vector(), draw.vector(), 2.0 * draw.size());
    let veered = veer_velocity(position, desired, center, radius);
    let avoided =
        avoid_obstacles_velocity(position, desired, [(center, radius)], f32::INFINITY, 0.0);
    let Some((offset, wish)) = oracle::offset(position, center).zip(good(desired)) else {
        let sound = good(position).and(good(desired)).is_some();
        return assert_eq!((veered, avoided), ([0.0; N], if sound { desired } else { [0.0; N] }));
    };
    let share = offset.length() / oracle::limit(radius);
    if ![offset, wish].iter().all(|v| *v != DVec3::ZERO && precise(v.length()))
        || (share - 1.0).abs() < 1e-3
    {
        return;
    }
    let angle = |v: DVec3| offset.cross(v).length().atan2(offset.dot(v));
    let inside = || (-2.0 * (1.0 - share).sqrt()).max(-1.0).acos();
    let cones = [PI * (1.0 - share), if share > 1.0 { share.recip().asin() } else { inside() }];
    for (actual, cone) in [wide(veered), wide(avoided)].into_iter().zip(cones) {
        let expected = angle(wish).max(cone);
        assert!(
            (actual.length() - wish.length()).abs() <= 2.0 * margin(wish.length()),
            "{input:?}"
        );
        assert!((angle(actual) - expected).abs() < 2e-3, "{actual} is off the cone for {input:?}");
        let turned = wish.cross(actual).length().atan2(wish.dot(actual));
        assert!(turned < expected - angle(wish) + 4e-3, "it took the far side for {input:?}");
    }
}

pub fn classics_turn_move_and_scale_with_the_scene<const N: usize>(draw: &mut Draw)
where
    [f32; N]: Vector<N>,
{
    // Laid out along and across a heading, clear of dead ahead and of every threshold.
    let (at, ahead) = (spot::<N>(draw), spot::<N>(draw).normalize_or(DVec3::X));
    let aside = ahead.cross(DVec3::Z).normalize_or(DVec3::X);
    let place = |x: f64, y: f64| at + ahead * x + aside * y;
    let (near, drift) = (
        place(draw.between(2.0, 3.0).into(), draw.between(0.3, 0.8).into()),
        spot::<N>(draw) / 8.0,
    );
    let (wish, budget, steps) = (ahead * 3.0, draw.between(0.0, 9.0), draw.pick(3));

    let mut follows =
        |name, scene: &dyn Fn(&Frame<N>) -> [f32; N]| assert_follows(name, draw, scene);
    follows("arrive", &|f| arrive_velocity(f.point(at), f.point(near), &f.motor(), 0.1));
    follows("pursue", &|f| {
        pursue_velocity(f.point(at), f.point(near), f.vector(drift), f.size(3.0))
    });
    follows("pursue in vain", &|f| {
        pursue_velocity(f.point(at), f.point(near), f.vector(wish + drift), f.size(1.0))
    });
    follows("evade", &|f| {
        evade_velocity(f.point(at), f.point(near), f.vector(drift), f.size(5.0), f.size(3.0))
    });
    follows("veer", &|f| veer_velocity(f.point(at), f.vector(wish), f.point(near), f.size(5.0)));
    for radius in [1.5, 3.5] {
        follows("obstacles", &|f| {
            let rocks = [(f.point(place(9.0, -1.0)), f.size(2.0)), (f.point(near), f.size(radius))];
            avoid_obstacles_velocity(f.point(at), f.vector(wish), rocks, f.size(20.0), f.size(4.0))
        });
    }
    follows("agents", &|f| {
        let others = [(f.point(near), f.vector(-wish + drift / 8.0))];
        avoid_agents_velocity(f.point(at), f.vector(wish), others, f.size(1.5), 9.0, f.size(4.0))
    });
    follows("path", &|f| {
        let points =
            [place(-3.0, 1.0), place(0.2, 1.0), near + ahead, place(4.0, 3.0)].map(|p| f.point(p));
        Path::new(&points, f.size(1.0)).unwrap().velocity(f.point(at), &f.motor(), 0.1)
    });
    follows("weighted", &|f| {
        weighted_sum([(f.vector(wish), 0.5), (f.vector(at), -2.0)], Some(f.size(budget)))
    });
    follows("priority", &|f| prioritize([drift, wish, at].map(|v| f.vector(v)), f.size(budget)));
    // Its noise is drawn on fixed axes, so only a wander without spread turns with the scene.
    follows("wander", &|f| {
        let mut wander = Wander::new(1, 0.0).unwrap().with_heading(f.vector(wish));
        (0..steps).for_each(|_| _ = wander.velocity::<[f32; N]>(1.0, 0.1));
        wander.velocity(f.size(2.0), 0.1)
    });

    let corner = |x: f64| wide([1.0; N]) * x;
    let (outward, gap) = (corner(2.0) + drift, f64::from(draw.between(0.8, 3.0)));
    assert_follows_in_a_box("contain", draw, |f: &Frame<N>| {
        let bounds = f.bounds(at - corner(9.0), at + corner(gap));
        contain_velocity(f.point(at), f.vector(drift), f.vector(outward), &bounds, &f.motor(), 0.05)
    });
    assert_follows_in_a_box("flee along a wall", draw, |f: &Frame<N>| {
        let bounds = f.bounds(at - corner(9.0), at + corner(9.0).with_x(0.01));
        flee_along_wall_velocity(
            f.point(at),
            f.point(at - outward),
            f.size(9.0),
            f.size(4.0),
            &bounds,
            0.1,
        )
    });
}
