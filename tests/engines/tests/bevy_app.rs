//! A headless Bevy app whose systems steer its own `Vec2` and `Vec3`.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use steermath::{Axis, Bounds, Motor, arrive_velocity, checked, flee_velocity, has_arrived};

const LEGS: Motor = checked!(Motor::new(4.0, 20.0, 0.1)).on_ground(Axis::Y);
const GROUND: Bounds<3> = checked!(Bounds::new([-10.0, 0.0, -10.0], [10.0, f32::INFINITY, 10.0]));
const MAP: Bounds<2> = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// Its height is of no concern to a walker.
const GOAL: Vec3 = Vec3::new(8.0, 3.0, 8.0);

#[derive(Component, Default)]
struct Walker(Vec3);

#[derive(Component)]
struct Prey(Vec2);

fn walk(time: Res<Time>, mut walkers: Query<(&mut Transform, &mut Walker)>) {
    let dt = time.delta_secs();
    for (mut transform, mut walker) in &mut walkers {
        let desired = arrive_velocity(transform.translation, GOAL, &LEGS, dt);
        let velocity = LEGS.drive(walker.0, desired, dt) + Vec3::NEG_Y * 9.81 * dt;
        (transform.translation, walker.0) = GROUND.step(transform.translation, velocity, dt);
    }
}

fn flee(time: Res<Time>, walker: Single<&Transform, With<Walker>>, mut herd: Query<&mut Prey>) {
    for mut prey in &mut herd {
        let velocity = flee_velocity(prey.0, walker.translation.xz(), 4.0, 6.0);
        prey.0 = MAP.step(prey.0, velocity, time.delta_secs()).0;
    }
}

#[test]
fn a_walker_falls_arrives_and_corners_its_prey() {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .add_systems(FixedUpdate, (walk, flee).chain());
    let walker =
        app.world_mut().spawn((Transform::from_xyz(0.0, 5.0, 0.0), Walker::default())).id();
    let prey = app.world_mut().spawn(Prey(Vec2::splat(5.0))).id();
    (0..400).for_each(|_| app.update());

    let world = app.world();
    let at = world.get::<Transform>(walker).unwrap().translation;
    assert!(has_arrived(at, world.get::<Walker>(walker).unwrap().0, GOAL, 0.05, &LEGS), "{at}");
    assert!((0.0..0.01).contains(&at.y), "{at}");
    let prey = world.get::<Prey>(prey).unwrap().0;
    assert!(MAP.contains(prey) && prey.min_element() > 9.8, "{prey}");
}
