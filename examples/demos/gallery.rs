//! Draws one small animated picture for each classic behavior, into target/gallery/.

use std::process::ExitCode;

use clap::Parser;
use scenes::Point;
use scenes::gallery::{Act, BODY, DT, FIELD, NOTICE_RADIUS, PANIC, Stage};
use steermath::distance;
use support::film::{Film, Mark};
use support::palette::{GREEN, LIGHT_BLUE, LINE, RED, YELLOW};

/// Draws each classic behaviour. Writes target/gallery/NAME.svg.
#[derive(Parser)]
struct Options {
    /// Picks the layout of the scenes
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> ExitCode {
    let seed = Options::parse().seed;
    support::finish(Act::ALL.into_iter().try_for_each(|act| draw(act, seed)))
}

fn draw(act: Act, seed: u64) -> support::Outcome {
    let (mut stage, mut film) = (Stage::new(act, seed), Film::new(FIELD.min(), FIELD.max()));
    let steps = if act == Act::Wander { 900 } else { 480 };
    let mut trails: [Vec<Point>; 2] = Default::default();
    for step in 0..steps {
        if step % 4 == 0 {
            film.frame(marks(&stage));
            trails[0].push(stage.hero.position);
            trails[1].extend(stage.rival.map(|rival| rival.position));
        }
        let caught = |rival: scenes::gallery::Agent| {
            distance(rival.position, stage.hero.position) < 2.0 * BODY
        };
        if act != Act::Pursue || !stage.rival.is_some_and(caught) {
            stage.step();
        }
    }
    if act == Act::FollowPath {
        film.line(&stage.route, LINE, 10);
    }
    film.line(&trails[0], LIGHT_BLUE, 4);
    film.line(&trails[1], RED, 4);

    let [name, title, rival] = act.caption();
    let mut key = vec![(LIGHT_BLUE, "agent")];
    key.extend(stage.rival.map(|_| (RED, rival)));
    key.extend(act.has_goal().then_some((GREEN, "goal")));
    key.extend((act == Act::Hysteresis).then_some((YELLOW, "fleeing")));
    support::save(&format!("gallery/{name}"), &film.finish(title, &key, steps as f32 * DT))
}

fn marks(stage: &Stage) -> Vec<Mark> {
    let Stage { act, hero, .. } = *stage;
    let mut marks = Vec::from_iter(act.has_goal().then(|| Mark::dot(hero.goal, 0.25, GREEN)));
    if act == Act::AvoidObstacles {
        marks.extend(stage.obstacles.map(|(center, radius)| Mark::dot(center, radius, LINE)));
    }
    if let Some(rival) = stage.rival {
        if !matches!(act, Act::Pursue | Act::AvoidAgents) {
            marks.push(Mark::ring(rival.position, NOTICE_RADIUS, RED));
        }
        marks.extend(
            (act == Act::Hysteresis).then(|| Mark::ring(rival.position, PANIC.enter(), RED)),
        );
        marks.push(Mark::dot(rival.position, BODY, RED));
    }
    let color = if stage.alarmed { YELLOW } else { LIGHT_BLUE };
    marks.push(Mark::arrow(hero.position, hero.velocity, 1.4 * BODY, color));
    marks
}
