//! Do pack tactics emerge from danger bubbles alone? Runs an essay's claims as experiments.

mod claims;
mod emergence;
#[cfg(test)]
mod tests;
mod trial;

use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressIterator};
use scenes::Point;
use scenes::hunt::{Kind, Object, WRAPPED, World};
use scenes::random::Random;
use support::film::{Film, Mark};
use support::palette::{LIGHT_BLUE, LINE, RED, YELLOW};
use support::say;
use trial::Trial;

/// Tests claims about pack hunting. Writes pictures to target/.
#[derive(Parser)]
struct Options {
    /// Instead, test whether packs and herds of like speed emerge among this many objects
    #[arg(long, value_name = "OBJECTS", num_args = 0..=1, default_missing_value = "20000")]
    #[arg(value_parser = clap::value_parser!(u32).range(1000..=1 << 24))]
    emergence: Option<u32>,
}

fn main() -> ExitCode {
    support::finish(run(&Options::parse()))
}

fn run(options: &Options) -> support::Outcome {
    if let Some(objects) = options.emergence {
        return emergence::run(objects as usize);
    }
    let bar = ProgressBar::new(claims::CLAIMS.len() as u64);
    for (claim, experiment) in claims::CLAIMS.iter().progress_with(bar.clone()) {
        let finding = experiment();
        let verdict = if finding.held { "held" } else { "not found" };
        bar.suspend(|| say!("{verdict:>9}: {claim}\n           {}", finding.counts))?;
    }
    bar.finish_and_clear();

    let mut pair = Trial::pair(&mut Random::new(0), [0.8, 0.6]);
    pair.duration = 420.0;
    draw("pack-loop", "Two unequal hunters bend the chase into a loop", pair)?;
    let thicket = with_a_kill(|random| Trial::thicket(random, 0.7, 2.0, 25))?;
    draw("pack-obstacles", "Obstacles let a slower hunter win", thicket)?;
    draw(
        "pack-sick",
        "A lone slower hunter kills only the sick",
        with_a_kill(claims::sickening_herd)?,
    )
}

/// Returns the first seeded trial that ends in a kill soon enough to animate.
fn with_a_kill(trial: impl Fn(&mut Random) -> Trial) -> Result<Trial, &'static str> {
    let short = |seed| Trial { duration: 200.0, ..trial(&mut Random::new(seed)) };
    (0..100).map(short).find(|trial| trial.clone().run().is_some()).ok_or("no trial ends in a kill")
}

fn color(object: &Object) -> &'static str {
    match object.kind {
        Kind::Hunter => RED,
        Kind::Prey if object.sickness > 0.0 => YELLOW,
        Kind::Prey => LIGHT_BLUE,
        Kind::Obstacle => LINE,
    }
}

fn draw(name: &str, title: &str, trial: Trial) -> support::Outcome {
    let (world, mut steps) = (trial.world, Vec::<Vec<Object>>::new());
    trial.watch(|hunt| steps.push(hunt.objects.to_vec()));
    // Frames are sampled backward from the end, so that the kill is shown. The last is then held.
    let mut frames: Vec<&Vec<Object>> =
        steps.iter().rev().step_by(steps.len().div_ceil(240)).collect();
    frames.reverse();
    frames.extend([frames[frames.len() - 1]; 20]);

    let (min, max) = match world {
        World::Open => square_around(steps.iter().flatten().map(|object| object.position)),
        World::Fenced | World::Wrapped => (WRAPPED.min(), WRAPPED.max()),
    };
    let (mut film, size) = (Film::new(min, max), (max[0] - min[0]) / 60.0);
    for (index, object) in steps[0].iter().enumerate().filter(|(_, it)| it.top_speed > 0.0) {
        let trail: Vec<Point> = frames.iter().map(|frame| frame[index].position).collect();
        film.line(&trail, color(object), 2);
    }
    for frame in frames {
        film.frame(frame.iter().map(|object| match object.kind {
            Kind::Hunter => Mark::arrow(object.position, object.velocity, 1.3 * size, RED),
            Kind::Prey | Kind::Obstacle => Mark::dot(object.position, 0.7 * size, color(object)),
        }));
    }
    let mut key =
        vec![(RED, "hunter"), (LIGHT_BLUE, "prey"), (YELLOW, "sickening prey"), (LINE, "obstacle")];
    key.retain(|entry| steps[0].iter().any(|object| color(object) == entry.0));
    support::save(name, &film.finish(title, &key, 14.0))
}

fn square_around(points: impl Iterator<Item = Point>) -> (Point, Point) {
    let corners = (glam::Vec2::INFINITY, glam::Vec2::NEG_INFINITY);
    let (min, max) =
        points.fold(corners, |(min, max), at| (min.min(at.into()), max.max(at.into())));
    let (middle, reach) = (min.midpoint(max), 0.55 * (max - min).max_element());
    ((middle - reach).into(), (middle + reach).into())
}
