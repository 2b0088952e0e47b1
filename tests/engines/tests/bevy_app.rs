//! A headless Bevy app whose systems steer its own `Vec2` and `Vec3`.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use steermath::{Axis, Bounds, Motor, arrive_velocity, checked, flee_velocity, has_arrived};

const MOTOR: Motor = checked!(Motor::new(4.0, 20.0, 0.1)).on_ground(Axis::Y);
const GROUND: Bounds<3> = checked!(Bounds::new([-10.0, 0.0, -10.0], [10.0, f32::INFINITY, 10.0]));
const MAP: Bounds<2> = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// A ground agent ignores the goal's height.
const GOAL: Vec3 = Vec3::new(8.0, 3.0, 8.0);

#[derive(Component, Default)]
struct GroundAgent(Vec3);

#[derive(Component)]
struct Prey(Vec2);

fn walk(time: Res<Time>, mut agents: Query<(&mut Transform, &mut GroundAgent)>) {
    let dt = time.delta_secs();
    for (mut transform, mut agent) in &mut agents {
        let desired = arrive_velocity(transform.translation, GOAL, &MOTOR, dt);
        let velocity = MOTOR.drive(agent.0, desired, dt) + Vec3::NEG_Y * 9.81 * dt;
        (transform.translation, agent.0) = GROUND.step(transform.translation, velocity, dt);
    }
}

fn flee(time: Res<Time>, agent: Single<&Transform, With<GroundAgent>>, mut herd: Query<&mut Prey>) {
    for mut prey in &mut herd {
        let velocity = flee_velocity(prey.0, agent.translation.xz(), 4.0, 6.0);
        prey.0 = MAP.step(prey.0, velocity, time.delta_secs()).0;
    }
}

#[test]
fn a_ground_agent_falls_arrives_and_corners_its_prey() {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .add_systems(FixedUpdate, (walk, flee).chain());
    let agent =
        app.world_mut().spawn((Transform::from_xyz(0.0, 5.0, 0.0), GroundAgent::default())).id();
    let prey = app.world_mut().spawn(Prey(Vec2::splat(5.0))).id();
    (0..400).for_each(|_| app.update());

    let world = app.world();
    let at = world.get::<Transform>(agent).unwrap().translation;
    assert!(
        has_arrived(at, world.get::<GroundAgent>(agent).unwrap().0, GOAL, 0.05, &MOTOR),
        "{at}"
    );
    assert!((0.0..0.01).contains(&at.y), "{at}");
    let prey = world.get::<Prey>(prey).unwrap().0;
    assert!(MAP.contains(prey) && prey.min_element() > 9.8, "{prey}");
}
