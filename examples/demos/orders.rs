//! Orders groups through tile maps, and measures how they arrive.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use indicatif::ProgressBar;
use rayon::prelude::*;
use scenes::orders::{Orders, Outcome, RADIUS};
use scenes::random::Random;
use scenes::tile_maps::TileMap;
use support::film::{Film, Mark};
use support::palette::{LIGHT_BLUE, LINE, YELLOW};
use support::say;

/// The length of a run in seconds, unless the units come to rest sooner.
const LIMIT: f32 = 900.0;

/// Draws two groups that swap places, and writes target/orders.svg. Given maps, it measures random
/// orders on them instead.
#[derive(Parser)]
struct Options {
    /// Maps in the format of the Moving AI benchmarks
    maps: Vec<PathBuf>,
    /// The size of one group that crosses the map, or of two that swap places
    #[arg(long, num_args = 1..=2, value_delimiter = ',', default_value = "200")]
    units: Vec<usize>,
    /// The number of orders on each map
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Steps per second
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..))]
    rate: u16,
    /// Mix three sizes and three speeds
    #[arg(long)]
    mixed: bool,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let measure_all = || options.maps.iter().try_for_each(|map| measure(map, &options));
    support::finish(if options.maps.is_empty() { draw() } else { measure_all() })
}

fn draw() -> support::Outcome {
    const SIZE: [usize; 2] = [39, 23];
    const GROUP: usize = 40;
    const STEPS_PER_PICTURE: usize = 10;
    let is_solid = |column, row| TileMap::Rooms.is_solid(column, row);
    let (mut scene, ends) = (Orders::new(SIZE, is_solid)?, [[3.5, 11.5], [35.5, 11.5]]);
    for group in 0..2 {
        scene.add_group(ends[group], GROUP)?;
        scene.order(group, ends[1 - group])?;
    }
    let (mut film, mut steps) = (Film::new([0.0; 2], SIZE.map(|it| it as f32)), 0);
    scene.outline.iter().for_each(|wall| film.solid(wall.from, wall.to, 0.04, LINE));
    let outcome = scene.run(LIMIT, |before, _| {
        if steps % STEPS_PER_PICTURE == 0 {
            let colors = (0..).map(|index| if index < GROUP { LIGHT_BLUE } else { YELLOW });
            film.frame(
                before.iter().zip(colors).map(|(it, color)| Mark::dot(it.position, RADIUS, color)),
            );
        }
        steps += 1;
    })?;
    report("rooms", &[outcome])?;
    let key = [(LIGHT_BLUE, "going right"), (YELLOW, "going left"), (LINE, "wall")];
    support::save("orders", &film.finish("Two groups swap places", &key, steps as f32 * scene.dt))
}

fn measure(map: &Path, options: &Options) -> support::Outcome {
    let name = map.display().to_string();
    let text = std::fs::read_to_string(map).map_err(|error| format!("{name}: {error}"))?;
    let rows = Vec::from_iter(text.lines().skip_while(|line| line.trim() != "map").skip(1));
    let size =
        [rows.first().ok_or(format!("{name}: no rows follow a line `map`"))?.len(), rows.len()];
    let is_solid =
        |x: usize, y: usize| !matches!(rows[y].as_bytes().get(x), Some(b'.' | b'G' | b'S'));

    let progress = ProgressBar::new(options.runs);
    let run = |seed| {
        let (mut scene, random) = (Orders::<2>::new(size, is_solid)?, &mut Random::new(seed));
        if !scene.order_at_random(&options.units, 76.0..150.0, random)? {
            return Ok(None);
        }
        if options.mixed {
            scene.mix(random);
        }
        scene.dt = 1.0 / f32::from(options.rate);
        scene.run(LIMIT, |_, _| {}).inspect(|_| progress.inc(1)).map(Some)
    };
    let outcomes: Result<Option<Vec<_>>, steermath::Error> =
        (0..options.runs).into_par_iter().map(run).collect();
    progress.finish_and_clear();
    report(&name, &outcomes?.ok_or(format!("{name}: no route is 76 to 150 tiles long"))?)
}

fn report(name: &str, outcomes: &[Outcome]) -> support::Outcome {
    let percent = |of: fn(&Outcome) -> f32| {
        100.0 * outcomes.iter().map(of).sum::<f32>() / outcomes.len() as f32
    };
    let worst = 100.0 * outcomes.iter().map(|it| it.near).fold(1.0, f32::min);
    let times = Vec::from_iter(
        outcomes.iter().map(|it| it.rest.map_or("never".into(), |it| format!("{it:.0} s"))),
    );
    say!(
        "{name}: {:.1}% near (worst {worst:.1}%), {:.1}% early; at rest after {}",
        percent(|it| it.near),
        percent(|it| it.early),
        times.join(", ")
    )
}
