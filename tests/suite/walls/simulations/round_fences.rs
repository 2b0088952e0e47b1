//! A round fence is an exact circle.

use glam::{Vec2, vec2};
use steermath::walls::{Fence, Wall, Walls};

use crate::support::trial::Trial;
use crate::walls::levels::trip_end;

/// Circles, and headings that fall between the corners of their chords.
fn circles() -> impl Iterator<Item = (Vec2, f32, Vec2)> {
    let circles = [(Vec2::ZERO, 1000.0), (Vec2::ZERO, 100.0), (vec2(40.0, -7.0), 3.0)];
    let at_headings =
        |(center, radius)| [0.098, 1.87, -2.65].map(|it| (center, radius, Vec2::from_angle(it)));
    circles.into_iter().flat_map(at_headings)
}

#[test]
fn a_goal_near_the_circle_is_reached_and_a_goal_beyond_it_is_approached() {
    for trial in Trial::<2>::upright().filter(|trial| trial.dt > 0.01) {
        for (center, radius, outward) in circles() {
            let fence = [Fence::circle(trial.place(center.into()), radius * trial.unit).unwrap()];
            let walls = Walls::new(&[]).with_fences(&fence);
            let inside = |depth: f32| center + outward * (radius - depth);
            for [start, goal, rest] in
                [[2.2; 3], [2.5, 0.55, 0.55], [-3.0, 0.8, 0.8], [2.0, -4.0, 0.6]]
            {
                let end = trip_end(&trial, &walls, [start, goal].map(|it| inside(it).into()), 10.0);
                assert!(
                    end.distance(inside(rest)) < 0.11,
                    "{end}, {start} to {goal}, {radius} {trial:?}"
                );
                assert!(
                    goal < 0.0 || end.distance(inside(goal)) < 0.02,
                    "{end}, {radius} {trial:?}"
                );
            }
        }
    }
}

#[test]
fn a_rock_against_the_circle_is_passed_on_its_open_side() {
    for trial in Trial::<2>::all().filter(|trial| trial.dt > 0.01) {
        for (radius, side) in [(12.0, 1.0), (100.0, -1.0)] {
            let center = trial.place([0.0, side * (2.0 - radius)]);
            let fence = [Fence::circle(center, radius * trial.unit).unwrap()];
            let rock = [Wall::circle(trial.place([0.0, -0.3 * side]), 1.6 * trial.unit)];
            let (walls, goal) = (Walls::new(&rock).with_fences(&fence), [4.5, 0.0]);
            let end = trip_end(&trial, &walls, [[-4.5, 0.0], goal], 10.0);
            assert!(end.distance(goal.into()) < 0.05, "{end}, {radius} {trial:?}");
        }
    }
}

#[test]
fn a_body_slides_around_the_circle_from_either_side() {
    for (center, radius, outward) in circles() {
        let fence = [Fence::circle(center.into(), radius).unwrap()];
        let walls = Walls::new(&[]).with_fences(&fence);
        // The body starts against the fence, overlaps it, or is outside it.
        for (start, step) in
            [-0.51, -0.2, 1.0].into_iter().flat_map(|it| [(it, 0.05), (it, 0.1 * radius)])
        {
            let (mut position, mut covered) = (center + outward * (radius + start), 0.0);
            for _ in 0..200 {
                let outward = (position - center).normalize();
                let next = walls.step(position, outward.perp() + outward * 0.1, 0.5, step).0;
                covered += next.distance(position);
                position = next;
                let outside = position.distance(center) - radius - start.max(-0.5);
                assert!(outside <= 1e-6 * radius + 1e-5, "{outside} from {start}, {radius}");
            }
            let drift = position.distance(center) - radius - start.max(-0.5);
            assert!(
                covered > 190.0 * step && drift > -0.51,
                "{covered} {drift} from {start}, {radius}"
            );
        }
    }
}

#[test]
fn a_cast_hits_the_circle_and_names_the_nearest_chord() {
    for (center, radius, _) in circles() {
        let fence = [Fence::circle(center.into(), radius).unwrap()];
        let chords: Vec<Wall<Vec2>> = fence[0].walls().collect();
        for (index, chord) in chords.iter().enumerate() {
            let outward = (chord.from.lerp(chord.to, [0.1, 0.9][index % 2]) - center).normalize();
            let (start, contact) =
                (center + vec2(0.3, 0.2) * radius, center + outward * (radius - 0.5));
            let walls = Walls::new(&[]).with_fences(&fence);
            let hit = walls.cast(start, start.lerp(contact, 50.0), 0.5).unwrap();
            assert!((hit.distance - start.distance(contact)).abs() < 1e-4 * radius, "{hit:?}");
            assert!(hit.normal.distance(-outward) < 1e-3 && hit.wall == index, "{hit:?} {index}");
            assert_eq!(walls.cast(start, start.lerp(contact, 0.999), 0.5), None);
        }
    }
}
