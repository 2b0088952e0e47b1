//! Prey flee from a player inside a fenced field, on the SIMD path.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use scenes::Point;
use scenes::prey::{DT, FIELD, FRAMES, Prey};
use steermath::{batch, distance};
use support::film::{Film, Mark};
use support::palette::{LIGHT_BLUE, RED, VIOLET, WHITE, YELLOW};
use support::say;

/// The most prey that the picture shows.
const SAMPLE: usize = 300;

/// Prey flee from a player inside a fenced field. Writes target/prey.svg.
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Options {
    /// How many prey there are
    #[arg(long, default_value_t = 48, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    prey: u32,
    /// Picks where they start
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> ExitCode {
    support::finish(run(&Options::parse()))
}

fn run(options: &Options) -> support::Outcome {
    let count = options.prey as usize;
    let (mut positions, mut velocities) = (vec![[0.0; 2]; count], vec![[0.0; 2]; count]);
    let mut scene = Prey::new(options.seed, &mut positions, &mut velocities);
    let mut film = Film::new(FIELD.min(), FIELD.max());
    let (mut ran, mut left) = (vec![false; count], vec![false; count]);
    let mut costs: Vec<Duration> = Vec::new();

    for frame in 0..FRAMES {
        let start = Instant::now();
        scene.step()?;
        costs.push(start.elapsed());
        for prey in 0..count {
            ran[prey] |= scene.velocities[prey] != [0.0; 2];
            left[prey] |= !FIELD.contains(scene.positions[prey]);
        }
        if frame % 4 == 0 {
            film.frame(marks(&scene));
        }
    }

    costs.sort();
    let total = |flags: &[bool]| flags.iter().filter(|&&flag| flag).count();
    say!("{} of {count} prey ran, and {} left the field", total(&ran), total(&left))?;
    say!("instruction set: {}", batch::instruction_set())?;
    say!("a frame costs {:.2?} (median of {FRAMES}, with the chasers)", costs[FRAMES / 2])?;

    let title = match count {
        ..=SAMPLE => format!("{count} prey flee inside the dashed notice radius"),
        _ => format!("{SAMPLE} of {count} prey, fleeing inside the dashed notice radius"),
    };
    let key = [
        (WHITE, "player"),
        (VIOLET, "chasers"),
        (LIGHT_BLUE, "calm"),
        (YELLOW, "fleeing"),
        (RED, "sliding or cornered"),
    ];
    support::save("prey", &film.finish(&title, &key, FRAMES as f32 * DT))
}

fn marks(scene: &Prey) -> Vec<Mark> {
    let color = |position: Point, velocity: Point| {
        // The margin covers a prey that has just stepped out of the radius.
        let near = distance(position, scene.player) < scene.notice_radius + 0.2;
        let on_a_wall = position.iter().any(|x| x.abs() > FIELD.max()[0] - 0.1);
        match near {
            true if on_a_wall && velocity.contains(&0.0) => RED,
            true => YELLOW,
            false => LIGHT_BLUE,
        }
    };
    let size = if scene.positions.len() > 100 { 0.12 } else { 0.2 };
    let prey = scene.positions.iter().zip(&*scene.velocities).take(SAMPLE);
    prey.map(|(&position, &velocity)| Mark::dot(position, size, color(position, velocity)))
        .chain(scene.chasers.map(|(at, velocity)| Mark::arrow(at, velocity, 0.4, VIOLET)))
        .chain([Mark::ring(scene.player, scene.notice_radius, WHITE)])
        .chain([Mark::dot(scene.player, 0.32, WHITE)])
        .collect()
}
