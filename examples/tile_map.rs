//! Units cross a tile map without colliding, and stop around their goal. It draws them twice.

use glam::{Vec2, vec2};
use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Error, Motor, batch};

const MAP: [&str; 7] = [
    "........#.............#.................",
    "........#.............#.................",
    "........#.....#.......#.................",
    "........#.....#....######...............",
    "..............#.........................",
    "..............#.........................",
    "........#.....#.......#.................",
];

fn main() -> Result<(), Error> {
    let is_solid = |column: usize, row: usize| MAP[row].as_bytes()[column] == b'#';
    let layout = Layout::new([0.0, 0.0], 1.0, MAP[0].len(), MAP.len())?;
    let outline: Vec<Wall<Vec2>> = layout.tile_walls(is_solid).collect();
    let mut terrain = Terrain::new(layout, 0.4, vec![0; Terrain::storage_needed(layout)])?;
    terrain.set_tiles(is_solid);
    let mut field = FlowField::new(layout, vec![0; FlowField::storage_needed(layout, 1)])?;
    field.set_goals(&[vec2(33.5, 3.5)])?;
    field.build(&terrain, usize::MAX);

    let (traffic, motor, dt) = (Traffic::for_radius(0.4)?, Motor::new(2.0, 8.0, 0.1)?, 1.0 / 30.0);
    let spawn = |index: usize| Agent::new(layout.center(index % 4, index / 4), 0.4, motor);
    let mut units: Vec<Agent<Vec2>> = (0..20).map(spawn).collect();
    let mut storage = vec![0; Traffic::storage_needed(units.len())];
    for frame in 1..=1800 {
        units.iter_mut().for_each(|unit| unit.follow(&field, &terrain, dt));
        batch::traffic(&traffic, &mut units, &Walls::new(&outline), dt, &mut storage)?;
        if frame == 300 || frame == 1800 {
            let mut picture = MAP.map(String::from);
            for (column, row) in units.iter().filter_map(|unit| layout.cell_at(unit.position)) {
                picture[row].replace_range(column..=column, "o");
            }
            let arrived = units.iter().filter(|unit| unit.has_arrived()).count();
            println!("{}\n{arrived} of 20 have arrived after {} s", picture.join("\n"), frame / 30);
        }
    }
    Ok(())
}
