//! Compares steps of a densely packed horde, and of a crowd among rooms, with dodgy_2d.

#[path = "../dodgy.rs"]
mod dodgy;
#[path = "../../support/mod.rs"]
mod support;

use std::cell::RefCell;

use criterion::{Criterion, criterion_group, criterion_main};
use dodgy::Dodgy;
use scenes::Point;
use scenes::crossings::{DT, TRAFFIC, drive_horde};
use steermath::batch;
use steermath::traffic::Traffic;
use steermath::walls::{Wall, WallIndex};
use support::traffic::{Crowd, Rooms, block, time};

/// The neighbor ranges and time horizons of dodgy_2d. The first has steermath's range. The second is
/// the fastest that was found, and in the horde it still holds the ten neighbors that dodgy_2d gets.
const DODGY: [(&str, f32, f32); 2] = [("dodgy_2d", 4.0, 1.0), ("dodgy_2d_short_range", 2.5, 1.0)];

/// Lets each library run its own crowd for some frames, and then times its next step. `order` sets
/// the desired velocities, given the time.
fn compare(
    group: &mut support::Group,
    (start, frames): (Crowd, usize),
    walls: &[Wall<Point>],
    order: impl Fn(&mut Crowd, f32),
) {
    let mut run = |name: &str, step: &dyn Fn(&mut Crowd, &mut [u32])| {
        let after_frames = || {
            let (mut agents, mut storage) =
                (start.clone(), vec![0; Traffic::storage_needed(start.len())]);
            order(&mut agents, 0.0);
            for frame in 1..=frames {
                step(&mut agents, &mut storage);
                order(&mut agents, frame as f32 * DT);
            }
            vec![agents]
        };
        time(group, name, after_frames, step);
    };
    for (name, sight, time_horizon) in DODGY {
        let dodgy = RefCell::new(Dodgy::new(sight, time_horizon, walls));
        run(name, &|agents, _| dodgy.borrow_mut().step(agents, DT));
    }
    let index = WallIndex::new(walls, vec![0; WallIndex::storage_needed(walls.len())]).unwrap();
    run("steermath", &|agents, storage| {
        batch::traffic(&TRAFFIC, agents, &index.walls(), DT, storage).unwrap();
    });
}

fn dense_horde(criterion: &mut Criterion) {
    for (name, is_group) in [("horde_3000", false), ("horde_3000_one_group", true)] {
        let group = &mut criterion.benchmark_group(format!("traffic/{name}"));
        compare(group, (block([60, 50]), 900), &[], |agents, time| {
            drive_horde(agents, time, is_group)
        });
    }
}

fn rooms(criterion: &mut Criterion) {
    for (name, fields) in [("rooms_10000", 1), ("rooms_10000_four_groups", 4)] {
        let (rooms, group) =
            (Rooms::new(fields), &mut criterion.benchmark_group(format!("traffic/{name}")));
        compare(group, (Rooms::crowd(10_000), 300), &rooms.walls, |agents, _| {
            rooms.give_orders(agents)
        });
    }
}

criterion_group!(name = benches; config = support::harness(); targets = dense_horde, rooms);
criterion_main!(benches);
