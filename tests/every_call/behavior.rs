use steermath::*;

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("seek", |harness| {
        let ([a, b], speed) = (harness.vectors::<N, 2>(), harness.size());
        harness.finite(seek(a, b));
        harness.finite(seek_capped(a, b, speed));
        harness.finite(seek_velocity(a, b, speed));
    });
    harness.group("flee", |harness| {
        let ([a, b], [radius, speed]) = (harness.vectors::<N, 2>(), harness.sizes());
        harness.finite(flee(a, b));
        harness.finite(flee_capped(a, b, speed));
        harness.finite(flee_velocity(a, b, radius, speed));
    });
    harness.group("flee_along_wall", |harness| {
        let Some(bounds) = settings::bounds::<N>(harness) else { return };
        let ([a, b], [radius, speed], dt) =
            (harness.vectors(), harness.sizes(), harness.time_step());
        harness.finite(flee_along_wall_velocity(a, b, radius, speed, &bounds, dt));
    });
    harness.group("arrive", |harness| {
        let Some(motor) = settings::motor(harness) else { return };
        let ([a, b, c], tolerance, dt) =
            (harness.vectors::<N, 3>(), harness.size(), harness.time_step());
        harness.finite(arrive_velocity(a, b, &motor, dt));
        harness.any(has_arrived(a, b, c, tolerance, &motor).into());
    });
    harness.group("pursue", |harness| {
        let ([a, b, c], [radius, speed]) = (harness.vectors::<N, 3>(), harness.sizes());
        harness.finite(pursue_velocity(a, b, c, speed));
        harness.finite(evade_velocity(a, b, c, radius, speed));
    });
    harness.group("wander", |harness| {
        let (a, [seed, spread, speed], dt) =
            (harness.vector::<N>(), harness.sizes(), harness.time_step());
        let Some(wander) = harness.checked(Wander::new(seed.to_bits().into(), spread)) else {
            return;
        };
        for mut wander in [wander, wander.on_ground(harness.axis()).with_heading(a)] {
            harness.finite::<N>(wander.velocity(speed, dt));
            harness.finite([wander.spread()]);
        }
    });
    harness.group("path", |harness| {
        let Some(motor) = settings::motor(harness) else { return };
        let ([a, b], points, dt) =
            (harness.vectors(), harness.vectors::<N, 4>(), harness.time_step());
        let path = Path::new(harness.some(&points), harness.size());
        let Some(path) = harness.checked(path) else { return };
        for mut path in [path, path.closed().with_segment(harness.pick(6))] {
            harness.finite(path.velocity(a, &motor, dt));
            harness.finite(path.velocity(b, &motor, dt));
            harness.any(path.segment() as u32);
        }
    });
    harness.group("flock", |harness| {
        let ([a, b], [radius, speed]) = (harness.vectors::<N, 2>(), harness.sizes());
        let others = [(); 5].map(|()| (harness.vector(), harness.vector()));
        let others = harness.some(&others).iter().copied();
        let positions = others.clone().map(|(position, _)| position);
        harness.finite(separation_velocity(a, positions.clone(), radius, speed));
        harness.finite(alignment_velocity(a, others.clone(), radius, speed));
        harness.finite(cohesion_velocity(a, positions, radius, speed));
        let Some(flock) = settings::flock(harness) else { return };
        harness.finite(flock.velocity(a, b, others, speed));
    });
    harness.group("escape", |harness| {
        let Some(escape) = settings::escape(harness) else { return };
        let ([a, b, c], predators) = (harness.vectors(), harness.vectors::<N, 5>());
        let (heading, alert) = escape.heading(a, b, c, harness.some(&predators).iter().copied());
        harness.finite(heading);
        harness.any(alert as u32);
    });
    harness.group("bubble", |harness| {
        let ([a, b], centers, [radius, speed]) =
            (harness.vectors(), harness.vectors::<N, 5>(), harness.sizes());
        let bubbles = harness.some(&centers).iter().map(|&at| (at, radius));
        harness.finite(escape_vector(a, b, radius));
        harness.finite(bubble_velocity(a, bubbles, b, speed));
    });
    harness.group("wander_bits", |harness| {
        let ([seed, spread, speed], dt) = (harness.sizes(), harness.time_step());
        let Some(mut wander) = harness.checked(Wander::new(seed.to_bits().into(), spread)) else {
            return;
        };
        harness.finite::<N>(wander.velocity(speed, dt));
        let mut bits = wander.on_ground(harness.axis()).to_bits();
        if let Some(word) = bits.get_mut(harness.pick(16)) {
            *word = harness.number().to_bits();
        }
        let Some(mut loaded) = harness.checked(Wander::from_bits(bits)) else { return };
        harness.finite::<N>(loaded.velocity(speed, dt));
        loaded.to_bits().into_iter().for_each(|word| harness.any(word));
    });
    harness.group("path_progress", |harness| {
        let Some(motor) = settings::motor(harness) else { return };
        let ([a, b], points, dt) =
            (harness.vectors(), harness.vectors::<N, 9>(), harness.time_step());
        let (path, tolerance) = (Path::new(harness.some(&points), harness.size()), harness.size());
        let Some(path) = harness.checked(path) else { return };
        for path in [path, path.strict(), path.closed().strict()] {
            let mut path = path.joined_at_nearest(a, &motor);
            harness.finite(path.velocity(b, &motor, dt));
            harness.floats([path.remaining(a, &motor)]);
            harness.any(path.is_finished(a, b, tolerance, &motor).into());
        }
    });
    harness.group("path_state", |harness| {
        let Some(motor) = settings::motor(harness) else { return };
        let mut bits = [0; 20];
        bits.iter_mut().for_each(|bits| *bits = (harness.size() / 4.0).to_bits());
        bits[0] = harness.pick(3) as u32;
        let Some(state) = harness.checked(PathState::from_bits(bits)) else { return };
        let (points, dt) = (harness.vectors::<N, 3>(), harness.time_step());
        let path = Path::new(&points, harness.size());
        let Some(mut path) = harness.checked(path).map(|it| it.with_state(state)) else { return };
        for position in harness.vectors::<N, 3>() {
            harness.finite(path.velocity(position, &motor, dt));
            path.state().to_bits().iter().for_each(|&bits| harness.finite([f32::from_bits(bits)]));
        }
    });
}
