use steermath::Vector;
use steermath::walls::{Wall, Walls};

use super::Port;

pub fn groups<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    port.group("walls", |port| {
        let ([a, b, c, d], [radius, thickness]) = (port.vectors::<N, 4>(), port.sizes());
        let level =
            [Wall::line(a, b), Wall { from: b, to: c, radius: thickness }, Wall::circle(d, radius)];
        let ([position, velocity], dt) = (port.vectors::<N, 2>(), port.time_step());
        let walls = Walls::new(port.some(&level));
        for walls in [walls, walls.upright(port.axis())] {
            let (next, velocity_after) = walls.step(position, velocity, radius, dt);
            if position.iter().all(|component| component.is_finite()) {
                port.finite(next);
            }
            port.finite(velocity_after);
            if let Some(hit) = walls.cast(position, velocity, radius) {
                port.finite(hit.normal);
                port.floats([hit.distance, hit.wall as f32]);
            }
        }
    });
}
