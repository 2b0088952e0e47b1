use steermath::*;

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("veer", |harness| {
        let ([a, b, c], radius) = (harness.vectors::<N, 3>(), harness.size());
        harness.finite(veer_velocity(a, b, c, radius));
    });
    harness.group("avoid_obstacles", |harness| {
        let ([a, b], [look_ahead, exit_speed]) = (harness.vectors::<N, 2>(), harness.sizes());
        let obstacles = [(); 4].map(|()| (harness.vector(), harness.size()));
        let obstacles = harness.some(&obstacles).iter().copied();
        harness.finite(avoid_obstacles_velocity(a, b, obstacles, look_ahead, exit_speed));
    });
    harness.group("avoid_agents", |harness| {
        let ([a, b], [clearance, horizon, speed]) = (harness.vectors::<N, 2>(), harness.sizes());
        let others = [(); 4].map(|()| (harness.vector(), harness.vector()));
        let others = harness.some(&others).iter().copied();
        harness.finite(avoid_agents_velocity(a, b, others, clearance, horizon, speed));
    });
    harness.group("closest_approach", |harness| {
        let [a, b] = harness.vectors::<N, 2>();
        let Approach { time, distance } = closest_approach(a, b);
        harness.floats([time, distance]);
    });
    harness.group("contain", |harness| {
        let Some((motor, bounds)) = settings::motor(harness).zip(settings::bounds::<N>(harness))
        else {
            return;
        };
        let ([a, b, c], dt) = (harness.vectors(), harness.time_step());
        harness.finite(contain_velocity(a, b, c, &bounds, &motor, dt));
    });
    harness.group("avoid_clusters", |harness| {
        let ([a, b], [radius, exit_speed]) = (harness.vectors::<N, 2>(), harness.sizes());
        let obstacles = harness.vectors::<N, 9>().map(|center| (center, radius));
        let obstacles = obstacles.iter().copied();
        harness.finite(avoid_obstacles_velocity(a, b, obstacles, f32::INFINITY, exit_speed));
    });
    harness.group("avoid_many_agents", |harness| {
        let ([a, b], [clearance, speed]) = (harness.vectors::<N, 2>(), harness.sizes());
        let others = [(); 9].map(|()| (harness.vector(), harness.vector()));
        let others = others.iter().copied();
        harness.finite(avoid_agents_velocity(a, b, others, clearance, f32::INFINITY, speed));
    });
}
