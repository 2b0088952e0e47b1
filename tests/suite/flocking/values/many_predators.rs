//! `Crowd::escape` with many predators, against a loop over all pairs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use scenes::random::Random;
use steermath::*;

use super::scene::Scene;
use crate::support::assert_blames;
use crate::support::oracle::{assert_within, wide};

const FLOCK: Flock = checked!(Flock::new((1.0, 2.0), (2.0, 1.0), (3.0, 0.5)));

fn escape(outer: f32, range: f32) -> Escape {
    Escape::new(Switch::new(0.4 * outer, outer).unwrap(), Vision::new(range, 1.5).unwrap())
}

/// Returns how many agents were unaware, wary and threatened.
fn check<const N: usize>(scene: &Scene<N>, predators: usize, escape: &Escape) -> [usize; 3]
where
    [f32; N]: Vector<N>,
{
    let (headings, mut random) = (&scene.headings, Random::new(2));
    let mut predators = Vec::from_iter((0..predators).map(|_| random.point(-2.0, scene.side)));
    (predators[0][0], predators[1][0], predators[2]) = (f32::NAN, 3e9, scene.positions[2]);
    let (flocking, _) = scene.call(|crowd, out, _| crowd.flock(&FLOCK, headings, 1.0, out));
    let (out, alerts) = scene
        .call(|crowd, out, alerts| crowd.escape(&FLOCK, escape, headings, &predators, out, alerts));

    let mut counts = [0; 3];
    for (agent, position) in scene.positions.iter().enumerate() {
        let origin = position.map(|x| x * 0.0);
        let offsets = predators.iter().map(|&predator| scene.offset(agent, predator));
        let (heading, alert) = escape.heading(origin, headings[agent], flocking[agent], offsets);
        let input = (agent, predators.len(), escape, scene.wrap);
        assert_eq!(alerts[agent], alert, "{input:?}");
        assert_within(out[agent], wide(heading), 1e-4, input);
        counts[alert as usize] += 1;
    }
    counts
}

fn check_every_scene<const N: usize>(outer: f32, range: f32) -> [usize; 3]
where
    [f32; N]: Vector<N>,
{
    let mut totals = [0; 3];
    for scene in Scene::<N>::all() {
        let agents = scene.positions.len();
        for predators in [64, 65, agents + 200] {
            let counts = check(&scene, predators, &escape(outer, range));
            totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        }
    }
    totals
}

#[test]
fn predators_are_noticed_within_and_beyond_the_reach_of_the_flock() {
    for (outer, range) in [(2.0, 2.0), (7.0, 5.0), (2.0, 6.0), (4.0, f32::INFINITY)] {
        for totals in [check_every_scene::<2>(outer, range), check_every_scene::<3>(outer, range)] {
            assert!(totals.iter().all(|&total| total > 20), "{totals:?}");
        }
    }
}

#[test]
fn a_radius_may_be_zero_or_too_large_for_a_grid() {
    for (outer, range) in [(0.0, 5.0), (5.0, 0.0), (1e30, f32::INFINITY)] {
        Scene::<2>::all().for_each(|scene| _ = check(&scene, 70, &escape(outer, range)));
    }
}

#[test]
fn an_invalid_call_writes_nothing() {
    let (points, storage) = (&[[0.0; 2]; 99], &mut [7; Grid::<2>::storage_needed(99)]);
    let (out, alerts) = (&mut [[7.0; 2]; 99], &mut [Alert::Threatened; 99]);
    for escape in [escape(1.0, 1.0), escape(1.0, 9.0), escape(8.0, 9.0)] {
        let crowd = batch::Crowd::new(points, storage);
        assert_blames(crowd.escape(&FLOCK, &escape, points, points, &mut out[1..], alerts), "out");
        let crowd = batch::Crowd::new(points, &mut storage[1..]);
        assert_blames(crowd.escape(&FLOCK, &escape, points, points, out, alerts), "storage");
    }
    assert!(*out == [[7.0; 2]; 99] && *alerts == [Alert::Threatened; 99]);
    assert!(storage.iter().all(|&element| element == 7));
}

static READS: AtomicUsize = AtomicUsize::new(0);

/// A vector that counts how often it is read.
#[derive(Clone, Copy)]
struct Counted([f32; 2]);

impl From<[f32; 2]> for Counted {
    fn from(array: [f32; 2]) -> Self {
        Self(array)
    }
}

impl From<Counted> for [f32; 2] {
    fn from(vector: Counted) -> Self {
        READS.fetch_add(1, Relaxed);
        vector.0
    }
}

#[test]
fn the_reads_of_the_inputs_grow_linearly() {
    let [small, large] = [1000, 10_000].map(|agents| {
        let (side, mut random) = (2.0 * (agents as f32).sqrt(), Random::new(1));
        let points = Vec::from_iter((0..agents).map(|_| Counted(random.point(0.0, side))));
        let mut storage = vec![0; Grid::<2>::storage_needed(agents)];
        let (out, alerts) = (&mut points.clone(), &mut vec![Alert::Unaware; agents]);
        let (crowd, predators) = (batch::Crowd::new(&points, &mut storage), &points[..agents / 10]);
        crowd.escape(&FLOCK, &escape(10.0, 10.0), &points, predators, out, alerts).unwrap();
        READS.swap(0, Relaxed)
    });
    assert!(large <= 11 * small, "{small} reads became {large}");
}
