use steermath::*;

use super::{Port, settings};

pub fn groups<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    port.group("seek", |port| {
        let ([a, b], speed) = (port.vectors::<N, 2>(), port.size());
        port.finite(seek(a, b));
        port.finite(seek_capped(a, b, speed));
        port.finite(seek_velocity(a, b, speed));
    });
    port.group("flee", |port| {
        let ([a, b], [radius, speed]) = (port.vectors::<N, 2>(), port.sizes());
        port.finite(flee(a, b));
        port.finite(flee_capped(a, b, speed));
        port.finite(flee_velocity(a, b, radius, speed));
    });
    port.group("flee_along_wall", |port| {
        let Some(bounds) = settings::bounds::<N>(port) else { return };
        let ([a, b], [radius, speed], dt) = (port.vectors(), port.sizes(), port.time_step());
        port.finite(flee_along_wall_velocity(a, b, radius, speed, &bounds, dt));
    });
    port.group("arrive", |port| {
        let Some(motor) = settings::motor(port) else { return };
        let ([a, b, c], tolerance, dt) = (port.vectors::<N, 3>(), port.size(), port.time_step());
        port.finite(arrive_velocity(a, b, &motor, dt));
        port.any(has_arrived(a, b, c, tolerance, &motor).into());
    });
    port.group("pursue", |port| {
        let ([a, b, c], [radius, speed]) = (port.vectors::<N, 3>(), port.sizes());
        port.finite(pursue_velocity(a, b, c, speed));
        port.finite(evade_velocity(a, b, c, radius, speed));
    });
    port.group("wander", |port| {
        let (a, [seed, spread, speed], dt) = (port.vector::<N>(), port.sizes(), port.time_step());
        let Some(wander) = port.checked(Wander::new(seed.to_bits().into(), spread)) else { return };
        for mut wander in [wander, wander.on_ground(port.axis()).with_heading(a)] {
            port.finite::<N>(wander.velocity(speed, dt));
            port.finite([wander.spread()]);
        }
    });
    port.group("path", |port| {
        let Some(motor) = settings::motor(port) else { return };
        let ([a, b], points, dt) = (port.vectors(), port.vectors::<N, 4>(), port.time_step());
        let path = Path::new(port.some(&points), port.size());
        let Some(path) = port.checked(path) else { return };
        for mut path in [path, path.closed().with_segment(port.pick(6))] {
            port.finite(path.velocity(a, &motor, dt));
            port.finite(path.velocity(b, &motor, dt));
            port.any(path.segment() as u32);
        }
    });
    port.group("flock", |port| {
        let ([a, b], [radius, speed]) = (port.vectors::<N, 2>(), port.sizes());
        let others = [(); 5].map(|()| (port.vector(), port.vector()));
        let others = port.some(&others).iter().copied();
        let places = others.clone().map(|(position, _)| position);
        port.finite(separation_velocity(a, places.clone(), radius, speed));
        port.finite(alignment_velocity(a, others.clone(), radius, speed));
        port.finite(cohesion_velocity(a, places, radius, speed));
        let Some(flock) = settings::flock(port) else { return };
        port.finite(flock.velocity(a, b, others, speed));
    });
    port.group("escape", |port| {
        let Some(escape) = settings::escape(port) else { return };
        let ([a, b, c], predators) = (port.vectors(), port.vectors::<N, 5>());
        let (heading, alert) = escape.heading(a, b, c, port.some(&predators).iter().copied());
        port.finite(heading);
        port.any(alert as u32);
    });
    port.group("bubble", |port| {
        let ([a, b], centers, [radius, speed]) =
            (port.vectors(), port.vectors::<N, 5>(), port.sizes());
        let bubbles = port.some(&centers).iter().map(|&at| (at, radius));
        port.finite(escape_vector(a, b, radius));
        port.finite(bubble_velocity(a, bubbles, b, speed));
    });
    port.group("wander_bits", |port| {
        let ([seed, spread, speed], dt) = (port.sizes(), port.time_step());
        let Some(mut wander) = port.checked(Wander::new(seed.to_bits().into(), spread)) else {
            return;
        };
        port.finite::<N>(wander.velocity(speed, dt));
        let mut bits = wander.on_ground(port.axis()).to_bits();
        if let Some(word) = bits.get_mut(port.pick(16)) {
            *word = port.number().to_bits();
        }
        let Some(mut loaded) = port.checked(Wander::from_bits(bits)) else { return };
        port.finite::<N>(loaded.velocity(speed, dt));
        loaded.to_bits().into_iter().for_each(|word| port.any(word));
    });
    port.group("path_progress", |port| {
        let Some(motor) = settings::motor(port) else { return };
        let ([a, b], points, dt) = (port.vectors(), port.vectors::<N, 9>(), port.time_step());
        let (path, tolerance) = (Path::new(port.some(&points), port.size()), port.size());
        let Some(path) = port.checked(path) else { return };
        for path in [path, path.strict(), path.closed().strict()] {
            let mut path = path.joined_at_nearest(a, &motor);
            port.finite(path.velocity(b, &motor, dt));
            port.floats([path.remaining(a, &motor)]);
            port.any(path.is_finished(a, b, tolerance, &motor).into());
        }
    });
}
