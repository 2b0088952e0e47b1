//! A very large flock with predators, on the grid. The result is bit-identical on any number of
//! threads.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Parser, value_parser};
use indicatif::ProgressIterator;
use scenes::crowd::{Buffers, Crowd};
use steermath::{Alert, Grid, batch};
use support::say;

/// With several parts per thread, a thread that finishes early can take a part from another.
const PARTS_PER_THREAD: usize = 8;
/// After about this many steps, boids that are adjacent in memory are no longer neighbors.
const STEPS_PER_SORT: u32 = 30;

/// Runs a flock with predators at constant density, and times its steps.
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Options {
    /// How many boids there are
    #[arg(long, default_value_t = 250_000, value_parser = value_parser!(u32).range(1..=1 << 24))]
    agents: u32,
    /// How many threads share the work
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// How many steps to run
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
    /// Keep the boids in the grid's order, which is faster but changes the hash
    #[arg(long)]
    sorted: bool,
}

fn main() -> ExitCode {
    support::finish(run(&Options::parse()))
}

fn run(options: &Options) -> support::Outcome {
    let agents = options.agents as usize;
    let buffers = Buffers {
        positions: &mut vec![[0.0; 2]; agents],
        headings: &mut vec![[0.0; 2]; agents],
        desired: &mut vec![[0.0; 2]; agents],
        alerts: &mut vec![Default::default(); agents],
        storage: &mut vec![0; Grid::<2>::storage_needed(agents)],
    };
    let mut crowd = Crowd::new(1, buffers)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.into()).build()?;

    let parts =
        if options.threads == 1 { 1 } else { PARTS_PER_THREAD * pool.current_num_threads() };

    let (mut fastest, mut total) = (Duration::MAX, Duration::ZERO);
    for step in (0..options.steps).progress() {
        let start = Instant::now();
        if options.sorted && step % STEPS_PER_SORT == 0 {
            crowd.sort()?;
        }
        crowd.step_in_parts(parts, &|a, b| _ = pool.join(a, b))?;
        (fastest, total) = (fastest.min(start.elapsed()), total + start.elapsed());
    }

    let mut hasher = DefaultHasher::new();
    crowd.buffers.positions.as_flattened().iter().for_each(|x| x.to_bits().hash(&mut hasher));
    let alarmed = crowd.buffers.alerts.iter().filter(|&&alert| alert != Alert::Unaware).count();
    say!("{agents} boids, {alarmed} of them fleeing, on {}", batch::instruction_set())?;
    say!("hash of the positions: {:016x}", hasher.finish())?;
    say!("the fastest step took {fastest:.2?}, with the rebuild, the turn and the move")?;
    let [fastest, mean] =
        [fastest, total / options.steps].map(|step| step.as_secs_f64() * 1e9 / agents as f64);
    say!("{fastest:.1} ns per agent, and {mean:.1} in the mean step")?;
    Ok(())
}
