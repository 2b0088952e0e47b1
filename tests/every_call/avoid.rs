use steermath::*;

use super::{Port, settings};

pub fn groups<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    port.group("veer", |port| {
        let ([a, b, c], radius) = (port.vectors::<N, 3>(), port.size());
        port.finite(veer_velocity(a, b, c, radius));
    });
    port.group("avoid_obstacles", |port| {
        let ([a, b], [look_ahead, exit_speed]) = (port.vectors::<N, 2>(), port.sizes());
        let obstacles = [(); 4].map(|()| (port.vector(), port.size()));
        let obstacles = port.some(&obstacles).iter().copied();
        port.finite(avoid_obstacles_velocity(a, b, obstacles, look_ahead, exit_speed));
    });
    port.group("avoid_agents", |port| {
        let ([a, b], [clearance, horizon, speed]) = (port.vectors::<N, 2>(), port.sizes());
        let others = [(); 4].map(|()| (port.vector(), port.vector()));
        let others = port.some(&others).iter().copied();
        port.finite(avoid_agents_velocity(a, b, others, clearance, horizon, speed));
    });
    port.group("closest_approach", |port| {
        let [a, b] = port.vectors::<N, 2>();
        let Approach { time, distance } = closest_approach(a, b);
        port.floats([time, distance]);
    });
    port.group("contain", |port| {
        let Some((motor, bounds)) = settings::motor(port).zip(settings::bounds::<N>(port)) else {
            return;
        };
        let ([a, b, c], dt) = (port.vectors(), port.time_step());
        port.finite(contain_velocity(a, b, c, &bounds, &motor, dt));
    });
    port.group("avoid_clusters", |port| {
        let ([a, b], [radius, exit_speed]) = (port.vectors::<N, 2>(), port.sizes());
        let obstacles = port.vectors::<N, 9>().map(|center| (center, radius));
        let obstacles = obstacles.iter().copied();
        port.finite(avoid_obstacles_velocity(a, b, obstacles, f32::INFINITY, exit_speed));
    });
    port.group("avoid_many_agents", |port| {
        let ([a, b], [clearance, speed]) = (port.vectors::<N, 2>(), port.sizes());
        let others = [(); 9].map(|()| (port.vector(), port.vector()));
        let others = others.iter().copied();
        port.finite(avoid_agents_velocity(a, b, others, clearance, f32::INFINITY, speed));
    });
}
