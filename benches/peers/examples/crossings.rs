//! Prints the table in docs/reference/simulations.md, which compares how crowds cross with
//! steermath and with dodgy_2d.

#[path = "../dodgy.rs"]
mod dodgy;

use dodgy::Dodgy;
use scenes::Point;
use scenes::crossings::*;
use scenes::random::Random;
use steermath::traffic::{Agent, Traffic};
use steermath::walls::Walls;
use steermath::{batch, distance};

const LIMIT: f32 = 300.0;
/// Each scene runs from this many starts, in which every agent is moved by up to `NOISE` on each
/// axis. Exact symmetry would deadlock dodgy_2d, and no game has it.
const STARTS: u64 = 4;
const NOISE: f32 = 0.01;
/// The neighbor ranges and time horizons to try with dodgy_2d. A row shows the pair that gets the
/// most agents through soonest.
const SETTINGS: [(f32, f32); 4] = [(4.0, 1.0), (4.0, 2.0), (8.0, 2.0), (8.0, 5.0)];

struct Outcome {
    late: usize,
    seconds: f32,
    least_gap: f32,
    /// The mean magnitude of the acceleration of the agents that have not yet arrived.
    roughness: f32,
}

/// Returns the total of the late agents, the least gap, and the means of the other figures.
fn run_all(crossing: &Crossing<2>, mut step: impl FnMut(&mut [Agent<Point>])) -> Outcome {
    let runs = Vec::from_iter((0..STARTS).map(|seed| run(crossing, seed, &mut step)));
    let mean = |of: fn(&Outcome) -> f32| runs.iter().map(of).sum::<f32>() / STARTS as f32;
    Outcome {
        late: runs.iter().map(|it| it.late).sum(),
        seconds: mean(|it| it.seconds),
        least_gap: runs.iter().map(|it| it.least_gap).fold(f32::INFINITY, f32::min),
        roughness: mean(|it| it.roughness),
    }
}

fn run(crossing: &Crossing<2>, seed: u64, mut step: impl FnMut(&mut [Agent<Point>])) -> Outcome {
    let (mut agents, errands): (Vec<_>, Vec<_>) = crossing.roles().unzip();
    let mut random = Random::new(seed);
    for agent in &mut agents {
        agent.position = agent.position.map(|it| it + random.between(-NOISE, NOISE));
    }
    let mut waiting = Vec::from_iter(0..agents.len());
    let (mut seconds, mut gap, mut changes, mut count) = (0.0, f32::INFINITY, 0.0, 0);
    while !waiting.is_empty() && seconds < LIMIT {
        agents
            .iter_mut()
            .zip(&errands)
            .for_each(|(it, errand)| it.desired = errand.desired_velocity(it.position));
        let before = agents.clone();
        step(&mut agents);
        (seconds, gap) = (seconds + DT, gap.min(least_gap(&agents)));
        waiting.retain(|&it| !errands[it].is_done(agents[it].position));
        for &it in &waiting {
            changes += f64::from(distance(before[it].velocity, agents[it].velocity));
            count += 1;
        }
    }
    let roughness = (changes / f64::from(count)) as f32 / DT;
    Outcome { late: waiting.len(), seconds, least_gap: gap, roughness }
}

fn cells(
    crossing: &Crossing<2>,
    Outcome { late, seconds, least_gap, roughness }: Outcome,
) -> String {
    let arrival = match late {
        0 => format!("{seconds:.0} s"),
        _ => format!("{late} of {} late", crossing.count * STARTS as usize),
    };
    format!("{arrival} | {least_gap:.3} | {roughness:.2}")
}

fn main() {
    let scenes =
        [PAIR, CIRCLE_50, CIRCLE_250, BLOCKS, SHUFFLE, SIZES, CORRIDOR, DOOR, TWO_WAY_DOOR, PARKED];
    for crossing in &scenes {
        let mut storage = vec![0; Traffic::storage_needed(crossing.count)];
        let ours = run_all(crossing, |agents| {
            batch::traffic(&TRAFFIC, agents, &Walls::new(crossing.walls), DT, &mut storage)
                .unwrap();
        });
        let theirs = SETTINGS.map(|(sight, time_horizon)| {
            let mut dodgy = Dodgy::new(sight, time_horizon, crossing.walls);
            run_all(crossing, |agents| dodgy.step(agents, DT))
        });
        let best = theirs.into_iter().min_by_key(|it| (it.late, it.seconds.to_bits())).unwrap();
        println!("| {} | {} | {} |", crossing.name, cells(crossing, ours), cells(crossing, best));
    }
}
