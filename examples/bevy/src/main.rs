//! Click to send 120 units through a tile map. They queue at doors, and stop around their goal.
//!
//! It is written for Bevy 0.19. One tile is one unit of length.

use bevy::prelude::*;
use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, WallIndex};
use steermath::{Motor, batch, checked};

#[cfg(test)]
mod tests;
mod view;

const MAP: [&str; 20] = [
    "########################################",
    "#.............#...........#............#",
    "#.............#...........#............#",
    "#.........................#....##......#",
    "#.........................#....##......#",
    "#.............#...........#............#",
    "#.............#....###.................#",
    "#.............#....###.................#",
    "#.............#....###....#............#",
    "#.............#...........######...#####",
    "#.............#...........#............#",
    "#.............######..#####............#",
    "#.............#...........#............#",
    "#.............#...........#............#",
    "#.............#........................#",
    "#......................................#",
    "#.........................#............#",
    "#.............#...........#............#",
    "#.............#...........#............#",
    "########################################",
];
const UNITS: usize = 120;
const RADIUS: f32 = 0.4;
const LAYOUT: Layout = checked!(Layout::new([0.0, 0.0], 1.0, MAP[0].len(), MAP.len()));
const MOTOR: Motor = checked!(Motor::new(5.0, 20.0, 0.1));
const TRAFFIC: Traffic = checked!(Traffic::for_radius(RADIUS));

#[derive(Resource)]
struct Level {
    walls: WallIndex<Vec<Wall<Vec2>>, Vec<u32>>,
    terrain: Terrain<Vec<u32>>,
    /// The routes to the last click. Units wait while it has no goal.
    field: FlowField<Vec<u32>>,
}

#[derive(Component)]
struct Unit(Agent<Vec2>);

fn main() -> Result {
    let window = Window { title: "steermath: click to send the units".into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(Level::new()?)
        .add_systems(Startup, spawn_units)
        .add_systems(FixedUpdate, (follow_field, move_units).chain())
        .add_plugins(view::plugin)
        .run();
    Ok(())
}

/// Row 0 is at the bottom of the screen, so it is the last line of the map.
fn is_solid(column: usize, row: usize) -> bool {
    MAP[MAP.len() - 1 - row].as_bytes()[column] == b'#'
}

impl Level {
    fn new() -> Result<Self> {
        let outline: Vec<_> = LAYOUT.tile_walls(is_solid).collect();
        let storage = vec![0; WallIndex::storage_needed(outline.len())];
        let mut terrain = Terrain::new(LAYOUT, RADIUS, vec![0; Terrain::storage_needed(LAYOUT)])?;
        terrain.set_tiles(is_solid);
        let field = FlowField::new(LAYOUT, vec![0; FlowField::storage_needed(LAYOUT, 1)])?;
        Ok(Self { walls: WallIndex::new(outline, storage)?, terrain, field })
    }

    fn send_units_to(&mut self, goal: Vec2) -> Result {
        self.field.set_goals(&[goal])?;
        self.field.build(&self.terrain, usize::MAX);
        Ok(())
    }
}

fn spawn_units(mut commands: Commands) {
    for index in 0..UNITS {
        let position: Vec2 = LAYOUT.center(2 + index % 10, 4 + index / 10);
        let transform = Transform::from_translation(position.extend(0.0));
        commands.spawn((Unit(Agent::new(position, RADIUS, MOTOR)), transform));
    }
}

fn follow_field(time: Res<Time>, level: Res<Level>, mut units: Query<&mut Unit>) {
    for mut unit in &mut units {
        unit.0.follow(&level.field, &level.terrain, time.delta_secs());
    }
}

fn move_units(
    time: Res<Time>,
    level: Res<Level>,
    mut units: Query<(Entity, &mut Unit, &mut Transform)>,
    mut storage: Local<Vec<u32>>,
) -> Result {
    // Bevy does not promise the order of a query, so each result is written back by its entity.
    let (entities, mut agents): (Vec<Entity>, Vec<Agent<Vec2>>) =
        units.iter().map(|(entity, unit, _)| (entity, unit.0)).unzip();
    storage.resize(Traffic::storage_needed(agents.len()), 0);
    batch::traffic(&TRAFFIC, &mut agents, &level.walls.walls(), time.delta_secs(), &mut storage)?;
    for (entity, agent) in entities.into_iter().zip(agents) {
        let (_, mut unit, mut transform) = units.get_mut(entity)?;
        unit.0 = agent;
        transform.translation = agent.position.extend(0.0);
    }
    Ok(())
}
