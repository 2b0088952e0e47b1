//! Drives a robot through the worlds of the BARN benchmark, whose map it knows.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use scenes::Point;
use scenes::machine::Machine;
use steermath::walls::{Wall, WallIndex};
use steermath::wheels::{Pose, Vehicle, Wheels};
use steermath::{Motor, Path, checked, distance};
use support::say;

const START: Pose<Point> = Pose { position: [-2.25, 3.0], heading: 1.57 };
const GOAL: Point = [-2.25, 13.0];
/// A run succeeds if it comes this near the goal in time, and touches nothing.
const REACH: f32 = 1.0;
const SECONDS: f32 = 100.0;

const WHEELS: Wheels = checked!(Wheels::new(checked!(Motor::new(2.0, 2.0, 0.15)), 1.57));
const DT: f32 = 0.05;

/// Measures a vehicle in BARN worlds, along their reference paths and with the walls alone.
///
/// Each world is three lines. The first is `world` and a number. The second is `rows` and one
/// hexadecimal word per row j, in which bit i is a cylinder of radius 0.075 at (0.15 i - 4.425,
/// 0.15 j + 0.075). The third is `path` and the benchmark's pairs `x,y`, for the cells i = x and
/// j = y + 34.
#[derive(Parser)]
struct Options {
    /// The file of worlds.
    worlds: PathBuf,
    /// The radius of the robot. The default holds the footprint of a Jackal.
    #[arg(long, default_value_t = 0.27)]
    radius: f32,
}

struct World {
    cylinders: Vec<Wall<Point>>,
    route: Vec<Point>,
}

#[derive(PartialEq)]
enum Outcome {
    Arrived { seconds: f32 },
    Touched,
    TimedOut,
}

fn main() -> ExitCode {
    support::finish(measure(&Options::parse()))
}

fn measure(options: &Options) -> support::Outcome {
    let name = options.worlds.display();
    let text =
        std::fs::read_to_string(&options.worlds).map_err(|error| format!("{name}: {error}"))?;
    let lines: Vec<_> = text.trim().lines().collect();
    let parse = |(index, lines)| {
        parse_world(lines).map_err(|error| format!("{name}: world {index}: {error}"))
    };
    let worlds = lines.chunks(3).enumerate().map(parse).collect::<Result<Vec<_>, _>>()?;
    for (title, has_path) in [("along the path", true), ("with walls alone", false)] {
        let (mut arrived, mut total, mut touched, mut failed) = (0_u16, 0.0, 0, Vec::new());
        for (index, world) in worlds.iter().enumerate() {
            match run(world, options.radius, has_path)? {
                Outcome::Arrived { seconds } => (arrived, total) = (arrived + 1, total + seconds),
                outcome => {
                    touched += usize::from(outcome == Outcome::Touched);
                    failed.push(index);
                }
            }
        }
        let (count, mean) = (worlds.len(), total / f32::from(arrived));
        say!(
            "{title}: {arrived} of {count} arrive in {mean:.1} s, {touched} touch; failed: {failed:?}"
        )?;
    }
    Ok(())
}

fn cell(column: u8, row: u8) -> Point {
    [0.15 * f32::from(column) - 4.425, 0.15 * f32::from(row) + 0.075]
}

fn parse_world(lines: &[&str]) -> Result<World, Box<dyn Error>> {
    let fields = |index: usize, name: &'static str| {
        let rest = lines.get(index).and_then(|line| line.strip_prefix(name));
        rest.map(str::split_whitespace).ok_or(format!("the `{name}` line is missing"))
    };
    let mut world = World { cylinders: Vec::new(), route: vec![START.position] };
    for (row, word) in (0..=u8::MAX).zip(fields(1, "rows")?) {
        let bits = u32::from_str_radix(word, 16)?;
        let columns = (0..32).filter(|column| bits >> column & 1 == 1);
        world.cylinders.extend(columns.map(|column| Wall::circle(cell(column, row), 0.075)));
    }
    for pair in fields(2, "path")? {
        let (x, y) = pair.split_once(',').ok_or("a point of the path has no comma")?;
        world.route.push(cell(x.parse()?, y.parse::<u8>()?.saturating_add(34)));
    }
    world.route.push(GOAL);
    Ok(world)
}

fn run(world: &World, radius: f32, has_path: bool) -> Result<Outcome, steermath::Error> {
    let storage = vec![0; WallIndex::storage_needed(world.cylinders.len())];
    let index = WallIndex::new(&world.cylinders, storage)?;
    let mut path = Path::new(&world.route, 2.0 * radius)?;
    let mut vehicle = Vehicle::new(START, radius, WHEELS);
    let mut machine = Machine::new(START, radius, WHEELS.motor().response_time(), 0.0);
    for tick in 1..=(SECONDS / DT) as u16 {
        vehicle.update(machine.pose(), machine.twist());
        let command = match has_path {
            true => vehicle.follow(&mut path, 0.1, &index.walls(), &[], DT),
            false => vehicle.drive_to(GOAL, 0.1, &index.walls(), &[], DT),
        };
        machine.obey(command, DT);
        if machine.gap_to_walls(world.cylinders.iter().copied()) <= 0.0 {
            return Ok(Outcome::Touched);
        }
        if distance(machine.pose().position, GOAL) <= REACH {
            return Ok(Outcome::Arrived { seconds: f32::from(tick) * DT });
        }
    }
    Ok(Outcome::TimedOut)
}
