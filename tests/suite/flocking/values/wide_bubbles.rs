//! `Crowd::bubbles` with radii that differ widely, against a loop over all pairs.

use steermath::*;

use super::scene::Scene;
use crate::support::oracle::{assert_within, wide};

/// Kinds 17 and 34 are beyond the radii that a block caches, and differ from 0 and 1 in many bits.
const KINDS: usize = 35;

/// Checks a crowd whose radii are `narrow`, except for those that are listed as `(seen by, around,
/// radius)`.
fn check(kind_of: fn(usize) -> u8, narrow: f32, wide_radii: &[(usize, usize, f32)]) {
    let mut radii = [[narrow; KINDS]; KINDS];
    wide_radii.iter().for_each(|&(observer, other, radius)| radii[observer][other] = radius);
    Scene::<2>::all().for_each(|scene| check_scene(&scene, kind_of, &radii));
    Scene::<3>::all().for_each(|scene| check_scene(&scene, kind_of, &radii));
}

fn check_scene<const N: usize>(
    scene: &Scene<N>,
    kind_of: fn(usize) -> u8,
    radii: &[[f32; KINDS]; KINDS],
) where
    [f32; N]: Vector<N>,
{
    let (agents, pulls) = (0..scene.positions.len(), &scene.headings);
    let kinds = Vec::from_iter(agents.clone().map(kind_of));
    let health =
        |agent: usize| Health::new([1.0, 1.0, 0.7, 0.2, 1.0, 0.0, 1.0][agent % 7]).unwrap();
    let healths = Vec::from_iter(agents.clone().map(health));
    let (out, _) = scene.call(|crowd, out, _| {
        crowd.with_healths(&healths).with_pulls(pulls).bubbles(radii, &kinds, 2.0, out)
    });
    for agent in agents {
        let row = &radii[usize::from(kinds[agent])];
        let escapes = scene.positions.iter().zip(&kinds).map(|(&other, &kind)| {
            let radius = health(agent).scale(row[usize::from(kind)]);
            (wide(escape_vector([0.0; N], scene.offset(agent, other), radius)), radius)
        });
        let (mut sum, mut size) = (wide(chain([pulls[agent]], None)), 1.0);
        for (escape, radius) in escapes.filter(|(escape, _)| escape.length() > 0.0) {
            (sum, size) = (sum + escape, size + f64::from(radius));
        }
        let is_lost = scene.positions[agent][0].is_nan();
        let speed = if is_lost { 0.0 } else { health(agent).scale(2.0).into() };
        let margin = 1e-6 + 2e-6 * size / sum.length().max(1e-3);
        assert_within(out[agent], sum.normalize_or_zero() * speed, margin, (agent, scene.wrap));
    }
}

fn one_hunter(agent: usize) -> u8 {
    u8::from(agent == 8)
}

#[test]
fn a_wide_bubble_around_a_rare_kind_or_seen_by_one() {
    check(one_hunter, 3.0, &[(0, 1, 100.0)]);
    check(one_hunter, 3.0, &[(1, 0, 100.0)]);
    check(one_hunter, 0.0, &[(0, 1, 100.0)]);
}

#[test]
fn a_wide_bubble_of_an_absent_kind() {
    check(one_hunter, 3.0, &[(0, 2, 1e9), (2, 0, 100.0)]);
    check(one_hunter, f32::NAN, &[(0, 2, 1e9)]);
}

#[test]
fn several_rare_kinds_with_bubbles_of_several_sizes() {
    let kind_of = |agent| [1, 34, 17, 1, 34].get(agent % 97).copied().unwrap_or(0);
    let radii = [(0, 1, 400.0), (17, 0, 50.0), (0, 34, 14.0), (34, 17, 7.0), (1, 1, 30.0)];
    check(kind_of, 2.0, &radii);
}

#[test]
fn common_kinds_with_wide_bubbles() {
    check(|agent| u8::from(agent % 100 == 0), 3.0, &[(0, 1, 13.0), (1, 0, 16.0)]);
    check(|agent| agent as u8 % 3, 3.0, &[(0, 1, 16.0), (2, 2, -1.0)]);
}

#[test]
fn coincident_agents_separate_whichever_pass_has_their_bubble() {
    let mut positions = Vec::from_iter((0..99).map(|agent| [agent as f32 * 0.9, 0.0]));
    positions[1] = positions[0];
    let mut kinds = [0; 99];
    let mut direction = |second_kind, radii: [[f32; 2]; 2]| {
        let (mut storage, mut out) = (vec![0; Grid::<2>::storage_needed(99)], [[0.0; 2]; 99]);
        kinds[1] = second_kind;
        batch::Crowd::new(&positions, &mut storage).bubbles(&radii, &kinds, 1.0, &mut out).unwrap();
        out[0]
    };
    let expected = direction(0, [[0.5; 2]; 2]);
    assert!(length(expected) > 0.99);
    assert!(distance(direction(1, [[0.5, 100.0], [0.0; 2]]), expected) < 1e-6);
    assert!(distance(direction(1, [[0.5; 2], [100.0; 2]]), expected) < 1e-6);
}
