//! Agents steer around walls, and deer flee inside a fence.

use std::process::ExitCode;

use clap::Parser;
use scenes::paddock::{self, Paddock};
use scenes::rooms::{self, Walker};
use steermath::distance;
use steermath::walls::{Wall, Walls};
use support::film::{Film, Mark};
use support::palette::{GREEN, LIGHT_BLUE, LINE, RED, VIOLET, YELLOW};
use support::say;

const FRAMES_PER_PICTURE: usize = 6;

/// Draws a level and a paddock. Writes target/level.svg and target/paddock.svg.
#[derive(Parser)]
struct Options {}

fn main() -> ExitCode {
    Options::parse();
    support::finish(draw_level().and_then(|()| draw_paddock()))
}

fn draw_level() -> support::Outcome {
    const FRAMES: usize = 960;
    const COLORS: [&str; 3] = [LIGHT_BLUE, YELLOW, VIOLET];
    let walls = Walls::new(&rooms::LEVEL);
    let mut walkers = rooms::ROUTES.iter().map(Walker::new).collect::<Result<Vec<_>, _>>()?;
    let mut trails = [(); 3].map(|()| Vec::new());
    let mut film = Film::new([-1.0, -1.0], [37.0, 19.0]);
    for _ in 0..FRAMES / FRAMES_PER_PICTURE {
        let goals = rooms::ROUTES.map(|[.., goal]| Mark::dot(goal, 0.25, GREEN));
        let bodies = walkers.iter().zip(COLORS);
        let bodies = bodies.map(|(it, color)| Mark::dot(it.position, rooms::BODY.radius(), color));
        film.frame(goals.into_iter().chain(bodies));
        for (walker, trail) in walkers.iter_mut().zip(&mut trails) {
            trail.push(walker.position);
            (0..FRAMES_PER_PICTURE).for_each(|_| walker.step(&walls));
        }
    }
    for Wall { from, to, radius } in rooms::LEVEL {
        film.solid(from, to, radius, LINE);
    }
    trails.iter().zip(COLORS).for_each(|(trail, color)| film.line(trail, color, 3));

    let arrived = walkers.iter().filter(|walker| walker.has_arrived()).count();
    say!("{arrived} of {} walkers arrived", walkers.len())?;
    let key = [(LIGHT_BLUE, "walkers"), (GREEN, "goals"), (LINE, "walls")];
    let title = "Routes name the doors; steering does the rest";
    support::save("level", &film.finish(title, &key, FRAMES as f32 * rooms::DT))
}

fn draw_paddock() -> support::Outcome {
    const FRAMES: usize = 1200;
    let (mut scene, mut film) = (Paddock::default(), Film::new(paddock::VIEW[0], paddock::VIEW[1]));
    let (mut nearest, mut trails) = (f32::INFINITY, [(); 4].map(|()| Vec::new()));
    for frame in 0..FRAMES {
        if frame % FRAMES_PER_PICTURE == 0 {
            let herd = scene.deer.map(|deer| {
                let color = if deer.is_alert { YELLOW } else { LIGHT_BLUE };
                Mark::dot(deer.position, paddock::BODY.radius(), color)
            });
            film.frame(herd.into_iter().chain([Mark::dot(scene.wolf, 0.5, RED)]));
            trails.iter_mut().zip(scene.deer).for_each(|(trail, deer)| trail.push(deer.position));
        }
        scene.step();
        nearest =
            scene.deer.iter().map(|it| distance(it.position, scene.wolf)).fold(nearest, f32::min);
    }
    for Wall { from, to, radius } in paddock::FENCES.iter().flat_map(|fence| fence.walls()) {
        film.solid(from, to, radius.max(0.08), LINE);
    }
    trails.iter().for_each(|trail| film.line(trail, LIGHT_BLUE, 2));

    let is_inside = |at| paddock::FENCES.iter().all(|fence| fence.allows(at));
    let inside = scene.deer.iter().filter(|deer| is_inside(deer.position)).count();
    say!("{inside} of {} deer are in the paddock; one began outside", scene.deer.len())?;
    say!("the wolf came within {nearest:.1}, and catches at {}", paddock::REACH)?;
    let key =
        [(RED, "wolf"), (LIGHT_BLUE, "calm deer"), (YELLOW, "fleeing"), (LINE, "fence, pond")];
    let title = "Deer keep out of corners, and one outside walks in";
    support::save("paddock", &film.finish(title, &key, FRAMES as f32 * paddock::DT))
}
