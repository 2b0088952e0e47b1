//! A headless Bevy app in which a squad squeezes through a door, with the walls in a resource.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, WallIndex};
use steermath::{Axis, Motor, batch, checked};

const TRAFFIC: Traffic = checked!(Traffic::for_radius(0.5));
const MOTOR: Motor = checked!(Motor::new(3.0, 12.0, 0.1)).on_ground(Axis::Y);
const CAMP: Vec3 = Vec3::new(12.0, 0.0, 0.0);

#[derive(Resource)]
struct Level(WallIndex<Vec<Wall<Vec3>>, Vec<u32>>);

#[derive(Component)]
struct Unit(Agent<Vec3>);

fn plan(time: Res<Time>, level: Res<Level>, mut units: Query<&mut Unit>) {
    for mut unit in &mut units {
        unit.0.head_for(CAMP, &level.0.walls(), time.delta_secs());
    }
}

fn walk(
    time: Res<Time>,
    level: Res<Level>,
    mut units: Query<(Entity, &mut Transform, &mut Unit)>,
    mut storage: Local<Vec<u32>>,
) -> Result {
    let (entities, mut agents): (Vec<Entity>, Vec<Agent<Vec3>>) =
        units.iter().map(|(entity, _, unit)| (entity, unit.0)).unzip();
    storage.resize(Traffic::storage_needed(agents.len()), 0);
    batch::traffic(&TRAFFIC, &mut agents, &level.0.walls(), time.delta_secs(), &mut storage)?;
    for (entity, agent) in entities.into_iter().zip(agents) {
        let (_, mut transform, mut unit) = units.get_mut(entity)?;
        (transform.translation, unit.0) = (agent.position, agent);
    }
    Ok(())
}

#[test]
fn a_squad_passes_a_door_untouched_and_comes_to_rest() {
    let walls = [-1.0, 1.0].map(|side| Wall::line(Vec3::Z * side, Vec3::Z * side * 30.0));
    let index = WallIndex::new(walls.to_vec(), vec![0; WallIndex::storage_needed(2)]).unwrap();
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .insert_resource(Level(index))
        .add_systems(FixedUpdate, (plan, walk).chain());
    for number in 0..20 {
        let start = Vec3::new(-3.0 - 1.5 * (number / 5) as f32, 0.0, 1.5 * (number % 5 - 2) as f32);
        let agent = Agent::new(start, 0.5, MOTOR);
        app.world_mut().spawn((Transform::from_translation(start), Unit(agent)));
    }

    let mut units = app.world_mut().query::<(&Transform, &Unit)>();
    for _ in 0..2500 {
        app.update();
        let positions = Vec::from_iter(units.iter(app.world()).map(|it| it.0.translation));
        for (count, at) in positions.iter().enumerate() {
            assert!(positions[..count].iter().all(|other| at.distance(*other) >= 1.0));
            assert!(at.x.hypot((1.0 - at.z.abs()).max(0.0)) >= 0.5, "{at} is in a wall");
        }
    }
    for (transform, Unit(agent)) in units.iter(app.world()) {
        assert!(agent.has_arrived() && transform.translation.distance(CAMP) < 5.0, "{agent:?}");
        assert!(agent.velocity.length() < 0.001, "{agent:?}");
    }
}
