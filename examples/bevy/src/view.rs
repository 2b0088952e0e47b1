//! Draws the level and the units, and turns a click into an order.

use bevy::camera::ScalingMode;
use bevy::color::palettes::tailwind::{AMBER_400, GREEN_400, RED_500, SLATE_500};
use bevy::prelude::*;

use crate::{LAYOUT, Level, RADIUS, Unit, is_solid, spawn_units};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_visuals.after(spawn_units))
        .add_systems(Update, (order_on_click, show_arrival));
}

#[derive(Component)]
struct GoalMarker;

fn order_on_click(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut marker: Single<(&mut Transform, &mut Visibility), With<GoalMarker>>,
    mut level: ResMut<Level>,
) -> Result {
    if buttons.just_pressed(MouseButton::Left)
        && let Some(cursor) = window.cursor_position()
    {
        let (camera, camera_transform) = *camera;
        let goal = camera.viewport_to_world_2d(camera_transform, cursor)?;
        level.send_units_to(goal)?;
        let (transform, visibility) = &mut *marker;
        transform.translation = goal.extend(1.0);
        **visibility = Visibility::Visible;
    }
    Ok(())
}

#[derive(Resource)]
struct UnitColors {
    moving: Handle<ColorMaterial>,
    arrived: Handle<ColorMaterial>,
}

fn spawn_visuals(
    mut commands: Commands,
    units: Query<Entity, With<Unit>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let size = vec2(LAYOUT.columns() as f32, LAYOUT.rows() as f32);
    let scaling_mode = ScalingMode::AutoMin { min_width: size.x, min_height: size.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let center = Transform::from_translation(size.extend(0.0) / 2.0);
    commands.spawn((Camera2d, Projection::Orthographic(projection), center));

    for row in 0..LAYOUT.rows() {
        for column in (0..LAYOUT.columns()).filter(|&column| is_solid(column, row)) {
            let center: Vec2 = LAYOUT.center(column, row);
            let transform = Transform::from_translation(center.extend(0.0));
            commands.spawn((Sprite::from_color(SLATE_500, Vec2::ONE), transform));
        }
    }
    commands.spawn((GoalMarker, Sprite::from_color(RED_500, Vec2::splat(0.4)), Visibility::Hidden));

    let [moving, arrived] = [AMBER_400, GREEN_400].map(|color| materials.add(Color::from(color)));
    let disk = meshes.add(Circle::new(RADIUS));
    for unit in &units {
        commands.entity(unit).insert((Mesh2d(disk.clone()), MeshMaterial2d(moving.clone())));
    }
    commands.insert_resource(UnitColors { moving, arrived });
}

fn show_arrival(
    colors: Res<UnitColors>,
    mut units: Query<(&Unit, &mut MeshMaterial2d<ColorMaterial>)>,
) {
    for (unit, mut material) in &mut units {
        let color = if unit.0.has_arrived() { &colors.arrived } else { &colors.moving };
        material.set_if_neq(MeshMaterial2d(color.clone()));
    }
}
