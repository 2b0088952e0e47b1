//! Crowds that never touch: a ring, a door used both ways, and a horde among walls.

use std::process::ExitCode;

use clap::Parser;
use scenes::chase::{self, Chase};
use scenes::crossings::{CIRCLE_50, Crossing, DT, TRAFFIC, TWO_WAY_DOOR, least_gap};
use scenes::{Point, rooms};
use steermath::traffic::Traffic;
use steermath::walls::{Wall, Walls};
use steermath::{batch, length};
use support::film::{Film, Mark};
use support::palette::{GREEN, LIGHT_BLUE, LINE, RED, VIOLET, YELLOW};
use support::say;

const PICTURES_PER_SECOND: f32 = 6.0;

/// Draws three crowds. Writes target/circle.svg, target/door.svg and target/horde.svg.
#[derive(Parser)]
struct Options {}

fn main() -> ExitCode {
    Options::parse();
    support::finish(draw_circle().and_then(|()| draw_door()).and_then(|()| draw_horde()))
}

fn draw_circle() -> support::Outcome {
    let mut film = Film::new([-18.0, -14.0], [18.0, 14.0]);
    let seconds = cross(&CIRCLE_50, &mut film)?;
    let key = [(LIGHT_BLUE, "from the left"), (YELLOW, "from the right")];
    support::save("circle", &film.finish("Each goes to the opposite point", &key, seconds))
}

fn draw_door() -> support::Outcome {
    let mut film = Film::new([-16.0, -11.0], [16.0, 11.0]);
    let seconds = cross(&TWO_WAY_DOOR, &mut film)?;
    let key = [(LIGHT_BLUE, "going right"), (YELLOW, "going left"), (LINE, "wall")];
    support::save("door", &film.finish("One door, used both ways", &key, seconds))
}

/// Records a crossing until every agent has arrived, and returns its duration in seconds.
fn cross(crossing: &Crossing<2>, film: &mut Film) -> Result<f32, Box<dyn std::error::Error>> {
    const LIMIT: f32 = 120.0;
    let (mut agents, errands): (Vec<_>, Vec<_>) = crossing.roles().unzip();
    let (walls, mut storage) =
        (Walls::new(crossing.walls), vec![0; Traffic::storage_needed(agents.len())]);
    let colors = agents.iter().map(|it| if it.position[0] < 0.0 { LIGHT_BLUE } else { YELLOW });
    let colors = Vec::from_iter(colors);
    let mut waiting = Vec::from_iter(0..agents.len());
    let (mut gap, mut seconds, mut trails) = (f32::INFINITY, 0.0, vec![Vec::new(); agents.len()]);
    while !waiting.is_empty() && seconds < LIMIT {
        film.frame(
            agents.iter().zip(&colors).map(|(it, color)| Mark::dot(it.position, it.radius, color)),
        );
        trails.iter_mut().zip(&agents).for_each(|(trail, agent)| trail.push(agent.position));
        for _ in 0..steps_per_picture(DT) {
            for (agent, errand) in agents.iter_mut().zip(&errands) {
                agent.desired = errand.desired_velocity(agent.position);
            }
            batch::traffic(&TRAFFIC, &mut agents, &walls, DT, &mut storage)?;
            waiting.retain(|&it| !errands[it].is_done(agents[it].position));
            (gap, seconds) = (gap.min(least_gap(&agents)), seconds + DT);
        }
    }
    draw_walls(film, crossing.walls);
    trails.iter().zip(colors).step_by(7).for_each(|(trail, color)| film.line(trail, color, 2));
    let (name, arrived) = (crossing.name, agents.len() - waiting.len());
    say!("{name}: {arrived} of {} arrived in {seconds:.0} s; least gap {gap:.5}", agents.len())?;
    Ok(seconds)
}

fn draw_horde() -> support::Outcome {
    const SECONDS: f32 = 70.0;
    const COLORS: [&str; 3] = [GREEN, LIGHT_BLUE, VIOLET];
    let (mut scene, mut film) = (Chase::new()?, Film::new([-1.0, -1.0], [37.0, 19.0]));
    let mut gap = f32::INFINITY;
    for _ in 0..(SECONDS * PICTURES_PER_SECOND) as usize {
        let colors = [RED].into_iter().chain((0..).map(|member| COLORS[chase::kind_of(member)]));
        let bodies = scene.agents.iter().zip(colors);
        film.frame(bodies.map(|(it, color)| Mark::dot(it.position, it.radius, color)));
        for _ in 0..steps_per_picture(rooms::DT) {
            scene.step(None)?;
            gap = gap.min(least_gap(&scene.agents));
        }
    }
    draw_walls(&mut film, &rooms::LEVEL);

    let [player, horde @ ..] = &scene.agents;
    let room = chase::room_of(player.position);
    let arrived = horde.iter().filter(|it| chase::room_of(it.position) == room).count();
    let speed = horde.iter().map(|it| length(it.velocity)).sum::<f32>() / horde.len() as f32;
    say!("horde: {arrived} of {} reached the player's room; least gap {gap:.5}", horde.len())?;
    say!("their mean speed after {SECONDS} s is {speed:.3}")?;
    let key = [(RED, "player"), (GREEN, "small"), (LIGHT_BLUE, "medium"), (VIOLET, "large")];
    support::save(
        "horde",
        &film.finish("A horde follows through doors, and surrounds the player", &key, SECONDS),
    )
}

fn steps_per_picture(dt: f32) -> usize {
    (1.0 / (dt * PICTURES_PER_SECOND)).round() as usize
}

fn draw_walls(film: &mut Film, walls: &[Wall<Point>]) {
    walls.iter().for_each(|wall| film.solid(wall.from, wall.to, wall.radius.max(0.03), LINE));
}
