//! A flock that splits around a predator, compared with a control flock that ignores it.

use std::process::ExitCode;

use clap::Parser;
use scenes::Point;
use scenes::boids::{Boid, Boids, ESCAPE, WORLD};
use steermath::{Alert, Curve, length};
use support::film::{Film, Mark, label};
use support::palette::{self, GREEN, LIGHT_BLUE, LINE, RED, VIOLET, WHITE, YELLOW};
use support::say;

const FRAMES: usize = 720;
const CLOSE: f32 = 40.0;

/// A flock escapes a predator. Writes target/boids.svg and target/curves.svg.
#[derive(Parser)]
struct Options {
    /// Picks where the boids start
    #[arg(long, default_value_t = 3)]
    seed: u64,
}

fn main() -> ExitCode {
    support::finish(run(&Options::parse()))
}

fn run(options: &Options) -> support::Outcome {
    let mut film = Film::new(WORLD.min(), WORLD.max());
    for (name, afraid) in [("escaping", true), ("control", false)] {
        let mut boids = [Boid::default(); 100];
        let mut scene = Boids { afraid, ..Boids::new(options.seed, &mut boids) };
        let (mut close, mut gap) = (0, f32::INFINITY);
        for frame in 0..FRAMES {
            scene.step();
            close += scene.offsets().filter(|&offset| length(offset) < CLOSE).count();
            gap = scene.offsets().map(length).fold(gap, f32::min);
            if afraid && frame % 4 == 0 {
                film.frame(marks(&scene));
            }
        }
        let close = close as f32 / FRAMES as f32;
        say!(
            "{name}: on average {close:.2} boids are within {CLOSE} of the predator, and it gets within {gap:.0}"
        )?;
    }
    let key = [
        (LIGHT_BLUE, "unaware"),
        (GREEN, "wary"),
        (RED, "threatened"),
        (WHITE, "predator, with r1 and r2"),
    ];
    support::save(
        "boids",
        &film.finish("100 boids escape a predator that they see", &key, FRAMES as f32 / 45.0),
    )?;
    support::save("curves", &curves())
}

fn marks(scene: &Boids) -> Vec<Mark> {
    let color = |alert| match alert {
        Alert::Unaware => LIGHT_BLUE,
        Alert::Wary => GREEN,
        Alert::Threatened => RED,
    };
    let (predator, switch) = (&scene.predator, ESCAPE.switch());
    let boids = scene.boids.iter();
    boids
        .map(|boid| Mark::arrow(boid.position, boid.heading, 8.0, color(boid.alert)))
        .chain([switch.inner(), switch.outer()].map(|r| Mark::ring(predator.position, r, LINE)))
        .chain([Mark::arrow(predator.position, predator.heading, 20.0, WHITE)])
        .collect()
}

fn curves() -> svg::Document {
    let mut plot = Film::new([100.0, -6.0], [200.0, 44.0]);
    let switch = ESCAPE.switch();
    for radius in [switch.inner(), switch.outer()] {
        plot.line(&[[radius, 0.0], [radius, 40.0]], palette::LINE, 2);
    }
    for (curve, color) in
        [(Curve::Linear, LIGHT_BLUE), (Curve::Cubic, YELLOW), (Curve::Quintic, VIOLET)]
    {
        let point = |d: u8| [f32::from(d), 40.0 * switch.with_curve(curve).weight(d.into())];
        plot.line(&(108..=198).map(point).collect::<Vec<Point>>(), color, 6);
    }
    let key = [(LIGHT_BLUE, "linear"), (YELLOW, "cubic"), (VIOLET, "quintic")];
    let labels = [
        ("1", [40.0, 48.0]),
        ("0", [40.0, 448.0]),
        ("r1 = 120", [150.0, 480.0]),
        ("r2 = 180", [750.0, 480.0]),
    ];
    let picture = plot.finish("The weight of flight, by distance to the predator", &key, 1.0);
    labels.into_iter().fold(picture, |picture, (text, at)| picture.add(label(text, at, 24)))
}
