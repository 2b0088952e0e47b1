//! A very large flock with predators, on the grid, on one thread or several with the same bits.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Parser, value_parser};
use indicatif::ProgressIterator;
use rayon::prelude::*;
use scenes::crowd::{Buffers, Crowd};
use steermath::{Alert, Grid, batch};
use support::say;

/// Agents that a thread takes at a time.
const CHUNK: usize = 2048;

/// Runs a flock with predators at constant density, and times its steps.
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Options {
    /// How many boids there are
    #[arg(long, default_value_t = 250_000, value_parser = value_parser!(u32).range(1..=1 << 24))]
    agents: u32,
    /// How many threads share the neighbour sums
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// How many steps to run
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
}

fn main() -> ExitCode {
    support::finish(run(&Options::parse()))
}

fn run(options: &Options) -> support::Outcome {
    let agents = options.agents as usize;
    let buffers = Buffers {
        positions: &mut vec![[0.0; 2]; agents],
        headings: &mut vec![[0.0; 2]; agents],
        sorted: &mut vec![Default::default(); agents],
        wishes: &mut vec![Default::default(); agents],
        storage: &mut vec![0; Grid::<2>::storage_needed(agents)],
    };
    let mut crowd = Crowd::new(1, buffers)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.into()).build()?;

    let mut fastest = Duration::MAX;
    for _ in (0..options.steps).progress() {
        let start = Instant::now();
        if options.threads == 1 {
            crowd.step()?;
        } else {
            crowd.step_with(|fill, sorted| {
                let chunks = sorted.par_chunks_mut(CHUNK).enumerate();
                pool.install(|| chunks.try_for_each(|(chunk, out)| fill(chunk * CHUNK, out)))
            })?;
        }
        fastest = fastest.min(start.elapsed());
    }

    let mut hasher = DefaultHasher::new();
    crowd.buffers.positions.as_flattened().iter().for_each(|x| x.to_bits().hash(&mut hasher));
    let alarmed = crowd.buffers.wishes.iter().filter(|wish| wish.1 != Alert::Unaware).count();
    say!("{agents} boids, {alarmed} of them fleeing, on {}", batch::instruction_set())?;
    say!("hash of the positions: {:016x}", hasher.finish())?;
    say!("the fastest step took {fastest:.2?}, with the rebuild, the turn and the move")?;
    say!("{:.1} ns per agent", fastest.as_secs_f64() * 1e9 / agents as f64)?;
    Ok(())
}
