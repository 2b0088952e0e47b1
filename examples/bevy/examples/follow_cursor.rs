use bevy::prelude::*;
use steermath::{Motor, arrive_velocity, checked};

// The maximum speed and acceleration, in pixels and seconds, and the response time.
const MOTOR: Motor = checked!(Motor::new(400.0, 900.0, 0.1));

#[derive(Component)]
struct Velocity(Vec2);

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, spawn)
        .add_systems(Update, steer)
        .run();
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Sprite::from_color(Color::WHITE, Vec2::splat(24.0)), Velocity(Vec2::ZERO)));
}

fn steer(
    time: Res<Time>,
    window: Single<&Window>,
    mut agents: Query<(&mut Transform, &mut Velocity)>,
) {
    let Some(cursor) = window.cursor_position() else { return };
    let (target, dt) = ((cursor - window.size() / 2.0) * vec2(1.0, -1.0), time.delta_secs());
    for (mut transform, mut velocity) in &mut agents {
        let desired = arrive_velocity(transform.translation.xy(), target, &MOTOR, dt);
        velocity.0 = MOTOR.drive(velocity.0, desired, dt);
        transform.translation += velocity.0.extend(0.0) * dt;
    }
}
