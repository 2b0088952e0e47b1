//! The whole frame: seek, flee, chain, drive and step, for agents with random positions and
//! velocities.

use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use glam::Vec2;
use scenes::Point;
use scenes::prey::{DT, FIELD, FLEE_SPEED, NOTICE_RADIUS};
use scenes::random::Random;
use steermath::{
    Bounds, Error, Motor, Vector, batch, chain, checked, flee_velocity, seek_velocity,
};

use super::{Group, assert_agree, convert};

const AGENTS: usize = 10_000;

/// These are hidden from the optimizer on every run, because a game's settings are not constants.
struct Settings {
    field: Bounds<2>,
    motor: Motor,
    food: Point,
    fox: Point,
    notice_radius: f32,
    seek_speed: f32,
    flee_speed: f32,
    dt: f32,
}

const SETTINGS: Settings = Settings {
    field: FIELD,
    motor: checked!(Motor::new(6.0, 40.0, 0.1)),
    food: [8.0, 0.0],
    fox: [0.0, -1.0],
    notice_radius: NOTICE_RADIUS,
    seek_speed: 4.0,
    flee_speed: FLEE_SPEED,
    dt: DT,
};

#[derive(Clone)]
struct Herd<V> {
    positions: Vec<V>,
    velocities: Vec<V>,
    /// Buffers for desired velocities, which only the batch calls use.
    buffers: [Vec<V>; 3],
}

impl<V: Vector<2>> Herd<V> {
    fn new() -> Self {
        let mut random = Random::new(1);
        let mut vectors = |limit: f32| {
            convert::<V, 2>(&Vec::from_iter((0..AGENTS).map(|_| random.point(-limit, limit))))
        };
        let (positions, velocities) = (vectors(10.0), vectors(4.0));
        Self { buffers: [(); 3].map(|()| velocities.clone()), positions, velocities }
    }
}

/// Times a frame from one state, after checking its result.
fn time<V: Vector<2>>(group: &mut Group, name: &str, frame: fn(&Settings, &mut Herd<V>)) {
    let (mut herd, mut expected) = (Herd::new(), Herd::<Point>::new());
    frame(&SETTINGS, &mut herd);
    by_scalar_calls(&SETTINGS, &mut expected);
    assert_agree(&herd.positions, &expected.positions);
    assert_agree(&herd.velocities, &expected.velocities);

    let (start, herd) = (Herd::new(), std::cell::RefCell::new(herd));
    let rewind = || {
        let mut herd = herd.borrow_mut();
        herd.positions.copy_from_slice(&start.positions);
        herd.velocities.copy_from_slice(&start.velocities);
    };
    let step = |()| frame(black_box(&SETTINGS), black_box(&mut herd.borrow_mut()));
    group.bench_function(name, |bencher| {
        bencher.iter_batched(rewind, step, BatchSize::PerIteration)
    });
}

pub fn compare(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group(format!("frame/{AGENTS}"));
    time(group, "glam_plain", glam_plain);
    time(group, "glam_branch_free", glam_branch_free);
    time::<Point>(group, "steermath_arrays", |s, herd| by_batch_calls(s, herd).unwrap());
    time::<Vec2>(group, "steermath_glam", |s, herd| by_batch_calls(s, herd).unwrap());
    time::<Point>(group, "steermath_scalar_arrays", by_scalar_calls);
    time::<Vec2>(group, "steermath_scalar_glam", by_scalar_calls);
}

#[inline(never)]
fn by_batch_calls<V: Vector<2>>(s: &Settings, herd: &mut Herd<V>) -> Result<(), Error> {
    let Herd { positions, velocities, buffers: [hunger, fear, desired] } = herd;
    batch::seek_velocity(positions, s.food.into(), s.seek_speed, hunger)?;
    batch::flee_velocity(positions, s.fox.into(), s.notice_radius, s.flee_speed, fear)?;
    batch::chain(&[hunger, fear], None, desired)?;
    batch::drive(&s.motor, velocities, desired, s.dt)?;
    batch::step(&s.field, positions, velocities, s.dt)
}

#[inline(never)]
fn by_scalar_calls<V: Vector<2>>(s: &Settings, herd: &mut Herd<V>) {
    for (position, velocity) in herd.positions.iter_mut().zip(&mut herd.velocities) {
        let hunger = seek_velocity(*position, s.food.into(), s.seek_speed);
        let fear = flee_velocity(*position, s.fox.into(), s.notice_radius, s.flee_speed);
        let driven = s.motor.drive(*velocity, chain([hunger, fear], None), s.dt);
        (*position, *velocity) = s.field.step(*position, driven, s.dt);
    }
}

/// The loop that most people write, with the values that are the same for all agents hoisted out.
#[inline(never)]
fn glam_plain(s: &Settings, herd: &mut Herd<Vec2>) {
    let (min, max) = (Vec2::from(s.field.min()), Vec2::from(s.field.max()));
    let fraction = 1.0 - (-s.dt / s.motor.response_time()).exp();
    let max_change = s.motor.max_acceleration() * s.dt;
    for (position, velocity) in herd.positions.iter_mut().zip(&mut herd.velocities) {
        let mut desired = (Vec2::from(s.food) - *position).normalize_or_zero() * s.seek_speed;
        let away = *position - Vec2::from(s.fox);
        if away.length_squared() < s.notice_radius * s.notice_radius {
            desired += away.normalize_or_zero() * s.flee_speed;
        }
        let goal = desired.clamp_length_max(s.motor.max_speed());
        *velocity += ((goal - *velocity) * fraction).clamp_length_max(max_change);
        let next = *position + *velocity * s.dt;
        if (next.x > max.x && velocity.x > 0.0) || (next.x < min.x && velocity.x < 0.0) {
            velocity.x = 0.0;
        }
        if (next.y > max.y && velocity.y > 0.0) || (next.y < min.y && velocity.y < 0.0) {
            velocity.y = 0.0;
        }
        *position += *velocity * s.dt;
    }
}

/// The same loop with `max`, selects and one division per length, which the compiler vectorizes.
#[inline(never)]
fn glam_branch_free(s: &Settings, herd: &mut Herd<Vec2>) {
    let (min, max) = (Vec2::from(s.field.min()), Vec2::from(s.field.max()));
    let fraction = 1.0 - (-s.dt / s.motor.response_time()).exp();
    let max_change = s.motor.max_acceleration() * s.dt;
    let at_speed = |offset: Vec2, speed: f32| offset * (speed / offset.length().max(1e-9));
    let truncate = |vector: Vec2, limit: f32| vector * (limit / vector.length().max(limit));
    for (position, velocity) in herd.positions.iter_mut().zip(&mut herd.velocities) {
        let away = *position - Vec2::from(s.fox);
        let noticed = away.length_squared() < s.notice_radius * s.notice_radius;
        let desired = at_speed(Vec2::from(s.food) - *position, s.seek_speed)
            + at_speed(away, if noticed { s.flee_speed } else { 0.0 });
        let goal = truncate(desired, s.motor.max_speed());
        let driven = *velocity + truncate((goal - *velocity) * fraction, max_change);
        let next = *position + driven * s.dt;
        let leaves = (next.cmpgt(max) & driven.cmpgt(Vec2::ZERO))
            | (next.cmplt(min) & driven.cmplt(Vec2::ZERO));
        *velocity = Vec2::select(leaves, Vec2::ZERO, driven);
        *position += *velocity * s.dt;
    }
}
