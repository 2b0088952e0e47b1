//! The crowd scene, at 60 steps per second: for a minute in a full sweep.

use crate::support::sweep;
use scenes::Point;
use scenes::crowd::{Buffers, Crowd};
use steermath::{Grid, distance, length};

const AGENTS: usize = 1100;

/// The positions and the headings at the end.
fn run(steps: u32, step: impl Fn(u32, &mut Crowd)) -> [Vec<Point>; 2] {
    let buffers = Buffers {
        positions: &mut [[0.0; 2]; AGENTS],
        headings: &mut [[0.0; 2]; AGENTS],
        desired: &mut [[0.0; 2]; AGENTS],
        alerts: &mut [Default::default(); AGENTS],
        storage: &mut [0; Grid::<2>::storage_needed(AGENTS)],
    };
    let mut crowd = Crowd::new(1, buffers).unwrap();
    (0..steps).for_each(|count| step(count, &mut crowd));
    assert!(crowd.buffers.positions.iter().all(|&at| crowd.world.fold(at) == at));
    assert!(crowd.buffers.headings.iter().all(|&heading| (length(heading) - 1.0).abs() < 1e-5));
    [crowd.buffers.positions.to_vec(), crowd.buffers.headings.to_vec()]
}

/// The mean cosine between the headings of nearby boids.
fn alignment([positions, headings]: &[Vec<Point>; 2]) -> f32 {
    let pairs = (0..AGENTS).flat_map(|a| (0..a).map(move |b| (a, b)));
    let near = pairs.filter(|&(a, b)| distance(positions[a], positions[b]) < 30.0);
    let cosines = Vec::from_iter(
        near.map(|(a, b)| headings[a][0] * headings[b][0] + headings[a][1] * headings[b][1]),
    );
    cosines.iter().sum::<f32>() / cosines.len() as f32
}

#[test]
fn threads_change_no_bit_of_a_long_run() {
    let alone = run(sweep(300, 3600), |_, crowd| crowd.step().unwrap());
    let shared = run(sweep(300, 3600), |_, crowd| {
        let step = crowd.step_in_parts(3, &|a, b| {
            std::thread::scope(|scope| {
                scope.spawn(a);
                b();
            });
        });
        step.unwrap();
    });
    assert!(alone == shared);
}

#[test]
fn neighbors_line_up_whether_or_not_they_are_kept_sorted() {
    assert!(alignment(&run(0, |_, _| {})).abs() < 0.1);
    for sorted in [false, true] {
        let end = run(sweep(900, 3600), |count, crowd| {
            if sorted && count % 30 == 0 {
                crowd.sort().unwrap();
            }
            crowd.step().unwrap();
        });
        assert!(alignment(&end) > 0.3, "{}", alignment(&end));
    }
}
