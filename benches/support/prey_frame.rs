//! The prey frame: `flee_velocity`, then `slide`.

use std::hint::black_box;

use criterion::Criterion;
use glam::Vec2;
use scenes::Point;
use scenes::prey::{DT, FIELD, FLEE_SPEED, NOTICE_RADIUS};
use scenes::random::Random;
use steermath::{Bounds, Vector, batch};

use super::{Group, assert_agree, convert};

/// These are hidden from the optimizer on every run, because a game's settings are not constants.
pub struct Settings {
    pub field: Bounds<2>,
    pub threat: Point,
    pub radius: f32,
    pub speed: f32,
    pub dt: f32,
}

pub struct Workload {
    settings: Settings,
    positions: Vec<Point>,
}

impl Workload {
    /// All prey are inside the notice radius, and `on_wall` of every ten rest on the wall.
    fn new(prey: usize, on_wall: usize) -> Self {
        let (mut random, wall) = (Random::new(1), FIELD.max()[0]);
        let position = |_| match (random.point(-1.7, 1.7), random.below(10) < on_wall) {
            ([_, y], true) => [wall, y],
            ([x, y], false) => [wall - 2.0 + x, y],
        };
        let threat = [wall - 2.0, 0.0];
        Self {
            settings: Settings {
                field: FIELD,
                threat,
                radius: NOTICE_RADIUS,
                speed: FLEE_SPEED,
                dt: DT,
            },
            positions: (0..prey).map(position).collect(),
        }
    }

    /// Times a frame, after checking its result.
    pub fn time<V: Vector<2>>(
        &self,
        group: &mut Group,
        name: &str,
        frame: impl Fn(&Settings, &[V], &mut [V]),
    ) {
        let positions: Vec<V> = convert(&self.positions);
        let (mut velocities, mut expected) = (positions.clone(), self.positions.clone());
        steermath_frame(&self.settings, &self.positions, &mut expected);
        frame(&self.settings, &positions, &mut velocities);
        assert_agree(&velocities, &expected);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                frame(black_box(&self.settings), black_box(&positions), black_box(&mut velocities));
            });
        });
    }
}

/// Times steermath and glam on every workload, and whatever `more` adds.
pub fn compare(criterion: &mut Criterion, more: impl Fn(&Workload, &mut Group)) {
    for prey in [48, 1_000, 100_000, 1_000_000] {
        for (name, on_wall) in [("prey", 0), ("prey_on_wall", 1)] {
            let workload = Workload::new(prey, on_wall);
            let mut group = criterion.benchmark_group(format!("{name}/{prey}"));
            workload.time(&mut group, "glam_plain", glam_plain);
            workload.time(&mut group, "glam_tuned", glam_tuned);
            more(&workload, &mut group);
            workload.time(&mut group, "steermath_arrays", steermath_frame::<Point>);
            workload.time(&mut group, "steermath_glam", steermath_frame::<Vec2>);
        }
    }
}

#[inline(never)]
fn steermath_frame<V: Vector<2>>(settings: &Settings, positions: &[V], velocities: &mut [V]) {
    let Settings { field, threat, radius, speed, dt } = settings;
    batch::flee_velocity(positions, V::from(*threat), *radius, *speed, velocities).unwrap();
    batch::slide(field, positions, velocities, *dt).unwrap();
}

#[inline(always)]
pub fn glam_flee(settings: &Settings, position: Vec2) -> Vec2 {
    let away = position - Vec2::from(settings.threat);
    let square = away.length_squared();
    if square > 0.0 && square < settings.radius * settings.radius {
        away * (settings.speed / square.sqrt())
    } else {
        Vec2::ZERO
    }
}

#[inline(always)]
pub fn glam_slide(settings: &Settings, position: Vec2, velocity: Vec2) -> Vec2 {
    let (min, max) = (Vec2::from(settings.field.min()), Vec2::from(settings.field.max()));
    let next = position + velocity * settings.dt;
    let leaves = (next.cmpgt(max) & velocity.cmpgt(Vec2::ZERO))
        | (next.cmplt(min) & velocity.cmplt(Vec2::ZERO));
    Vec2::select(leaves, Vec2::ZERO, velocity)
}

/// The loop that most people write.
#[inline(never)]
fn glam_plain(settings: &Settings, positions: &[Vec2], velocities: &mut [Vec2]) {
    let (min, max) = (Vec2::from(settings.field.min()), Vec2::from(settings.field.max()));
    for (&position, out) in positions.iter().zip(velocities) {
        let away = position - Vec2::from(settings.threat);
        let noticed = away.length_squared() < settings.radius * settings.radius;
        let mut velocity =
            if noticed { away.normalize_or_zero() * settings.speed } else { Vec2::ZERO };
        let next = position + velocity * settings.dt;
        if (next.x > max.x && velocity.x > 0.0) || (next.x < min.x && velocity.x < 0.0) {
            velocity.x = 0.0;
        }
        if (next.y > max.y && velocity.y > 0.0) || (next.y < min.y && velocity.y < 0.0) {
            velocity.y = 0.0;
        }
        *out = velocity;
    }
}

/// The same with masks and one division, which the compiler vectorizes.
#[inline(never)]
fn glam_tuned(settings: &Settings, positions: &[Vec2], velocities: &mut [Vec2]) {
    for (&position, out) in positions.iter().zip(velocities) {
        *out = glam_slide(settings, position, glam_flee(settings, position));
    }
}
