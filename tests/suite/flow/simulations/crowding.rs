//! A crowd that must get through a wall with three doors.

use steermath::batch;
use steermath::flow::Layout;
use steermath::traffic::{Agent, Traffic};

use super::{DT, MOTOR};
use crate::flow::level::{Level, built};
use crate::support::sweep;

/// Returns the seconds until all agents have left, and how many used each door. The middle door is
/// on the shortest route of all of them.
fn evacuate(count: usize, width: usize, uses_crowding: bool) -> (f32, [usize; 3]) {
    let is_door = |row: usize| [4, 19, 34].iter().any(|&door| (door..door + width).contains(&row));
    let layout = Layout::new([0.0; 2], 1.0, 60, 40).unwrap();
    let Level { mut terrain, index } = Level::of_tiles(layout, 0.4, |x, y| x == 35 && !is_door(y));
    let (goals, traffic) = ([[56.0, 20.0]], Traffic::for_radius(0.4).unwrap());
    let place = |index: usize| [30.5 - (index / 10) as f32, 15.5 + (index % 10) as f32];
    let mut agents: Vec<_> = (0..count).map(|index| Agent::new(place(index), 0.4, MOTOR)).collect();
    let (mut field, mut storage) =
        (built(&terrain, &goals), vec![0; Traffic::storage_needed(count)]);
    let mut doors = [0; 3];
    for frame in 0..9000 {
        if uses_crowding && frame % 15 == 0 {
            terrain.update_crowding(&agents);
            field = built(&terrain, &goals);
        }
        for agent in &mut agents {
            agent.follow(&field, &terrain, DT);
        }
        batch::traffic(&traffic, &mut agents, &index.walls(), DT, &mut storage).unwrap();
        for Agent { position: [_, y], .. } in agents.extract_if(.., |it| it.position[0] > 38.0) {
            doors[(y / 40.0 * 3.0) as usize] += 1;
        }
        if agents.is_empty() {
            return (frame as f32 * DT, doors);
        }
    }
    panic!("{} agents are left", agents.len());
}

#[test]
fn crowding_spreads_a_crowd_over_several_doors() {
    let count = sweep(150, 300);
    for width in 1..sweep(2, 4) {
        let [(plain, _), (spread, doors)] = [false, true].map(|it| evacuate(count, width, it));
        println!(
            "doors {width} wide: {plain:.0} s without crowding, and {spread:.0} s with, by {doors:?}"
        );
        // All use the middle door, which passes one agent in about 0.8 s unless it gets blocked.
        assert!(plain < 0.9 * count as f32, "{plain}");
        assert!(spread < 0.8 * plain && doors.iter().all(|&used| used > count / 10));
    }
}
