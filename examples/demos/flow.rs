//! Agents follow one flow field through rooms, and around a patch of mud.

use std::process::ExitCode;

use clap::Parser;
use scenes::Point;
use scenes::random::Random;
use scenes::tile_maps::TileMap;
use steermath::flow::{FlowField, Layout, Terrain};
use steermath::walls::{Wall, Walls};
use steermath::{Motor, advance, checked, direction, distance, from_heading, heading, scale};
use support::film::{Film, Mark};
use support::palette::{BROWN, GREEN, LIGHT_BLUE, LINE, YELLOW};
use support::say;

const LAYOUT: Layout = checked!(Layout::new([0.0, 0.0], 1.0, 39, 23));
const MOTOR: Motor = checked!(Motor::new(4.0, 14.0, 0.08));
const RADIUS: f32 = 0.4;
const GOAL: Point = [35.3, 11.2];
const DT: f32 = 1.0 / 60.0;
const PICTURES: usize = 120;
const FRAMES_PER_PICTURE: usize = 8;

/// Draws a flow field and the agents that follow it. Writes target/flow.svg.
#[derive(Parser)]
struct Options {}

fn main() -> ExitCode {
    Options::parse();
    support::finish(run())
}

fn is_solid(column: usize, row: usize) -> bool {
    TileMap::Rooms.is_solid(column, row)
}

fn is_mud(column: usize, row: usize) -> bool {
    distance(LAYOUT.center(column, row), [27.5, 11.5]) < 2.3
}

fn run() -> support::Outcome {
    let mut terrain = Terrain::new(LAYOUT, RADIUS, [0; Terrain::storage_needed(LAYOUT)])?;
    terrain.set_tiles(is_solid);
    terrain.set_costs(|column, row| if is_mud(column, row) { 4 } else { 1 });
    let mut field = FlowField::new(LAYOUT, [0; FlowField::storage_needed(LAYOUT, 1)])?;
    field.set_goals(&[GOAL])?;
    field.build(&terrain, usize::MAX);

    let mut film = Film::new([0.0, 0.0], [39.0, 23.0]);
    let tiles = (0..LAYOUT.rows()).flat_map(|row| (0..LAYOUT.columns()).map(move |it| (it, row)));
    for (column, row) in tiles.clone().filter(|&(x, y)| is_solid(x, y) || is_mud(x, y)) {
        film.square(
            LAYOUT.center(column, row),
            1.0,
            if is_solid(column, row) { LINE } else { BROWN },
        );
    }
    for (column, row) in tiles.filter(|&(column, row)| !is_solid(column, row)) {
        let center = LAYOUT.center(column, row);
        draw_arrow(&mut film, center, direction(field.velocity(&terrain, center, &MOTOR, DT)));
    }

    let mut random = Random::new(1);
    let places = (0..99).map(|_| LAYOUT.center(random.below(23), random.below(23)));
    let starts = places.filter(|&start| field.is_reachable(&terrain, start)).take(16);
    let mut agents: Vec<(Point, Point)> = starts.map(|start| (start, [0.0; 2])).collect();
    let mut trails = vec![Vec::new(); agents.len()];
    let outline: Vec<Wall<Point>> = LAYOUT.tile_walls(is_solid).collect();
    for _ in 0..PICTURES {
        let bodies = agents.iter().map(|&(position, _)| Mark::dot(position, RADIUS, YELLOW));
        film.frame(bodies.chain([Mark::dot(GOAL, 0.3, GREEN)]));
        for ((position, velocity), trail) in agents.iter_mut().zip(&mut trails) {
            trail.push(*position);
            for _ in 0..FRAMES_PER_PICTURE {
                let desired = field.velocity(&terrain, *position, &MOTOR, DT);
                *velocity = MOTOR.drive(*velocity, desired, DT);
                (*position, *velocity) =
                    Walls::new(&outline).step(*position, *velocity, RADIUS, DT);
            }
        }
    }
    trails.iter().for_each(|trail| film.line(trail, YELLOW, 2));

    let arrived = agents.iter().filter(|&&(position, _)| distance(position, GOAL) < 0.01).count();
    say!("{arrived} of {} agents stopped on the goal", agents.len())?;
    let key = [
        (YELLOW, "agents"),
        (GREEN, "goal"),
        (LIGHT_BLUE, "field"),
        (BROWN, "mud"),
        (LINE, "walls"),
    ];
    let seconds = (PICTURES * FRAMES_PER_PICTURE) as f32 * DT;
    support::save("flow", &film.finish("One search from the goal leads every agent", &key, seconds))
}

fn draw_arrow(film: &mut Film, center: Point, along: Point) {
    let (tail, tip) = (advance(center, scale(along, -1.0), 0.3), advance(center, along, 0.3));
    let barb = |turn: f32| advance(tip, from_heading(heading(along) + turn), 0.22);
    film.line(&[tail, tip, barb(2.6), tip, barb(-2.6)], LIGHT_BLUE, 1);
}
