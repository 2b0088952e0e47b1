use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use scenes::random::Random;
use steermath::walls::{Clearance, Fence, Wall, Walls, avoid_walls_velocity};
use steermath::{Axis, arrive_velocity, checked};

use crate::support::sweep;
use crate::walls::levels::{NIMBLE, gap, polygon};

const CORNERS: [[f32; 2]; 6] =
    [[0.0, 0.0], [12.0, 0.0], [12.0, 5.0], [6.0, 4.0], [5.0, 10.0], [0.0, 10.0]];
const GARDEN: Fence = checked!(Fence::polygon(&CORNERS));
const BED: Fence =
    checked!(Fence::polygon(&[[2.0, 2.0], [4.0, 2.0], [4.0, 3.0], [2.0, 3.0]])).keep_out();
const LAWN: Fence = checked!(Fence::circle([6.0, 5.0], 5.0));
const POND: Fence = checked!(Fence::circle([6.0, 5.0], 2.5)).keep_out();
const MOWER: Clearance = checked!(Clearance::new(0.2, 0.1, 6.0));
const DT: f32 = 0.02;

fn level_of(fence: Fence) -> Vec<Wall<Vec2>> {
    fence.walls().collect()
}

#[test]
fn the_outline_is_allowed_from_both_sides_and_the_next_float_from_one() {
    // The points are on a slanted edge, on a horizontal edge, at a concave corner, and on the
    // circle.
    let cases = [(GARDEN, 9.0, 4.5f32), (GARDEN, 2.0, 10.0), (GARDEN, 6.0, 4.0), (LAWN, 9.0, 9.0)];
    for (fence, x, y) in cases {
        let near = [y.next_down(), y, y.next_up()];
        assert_eq!(near.map(|y| fence.allows([x, y])), [true, true, false], "{x} {y}");
        assert_eq!(near.map(|y| fence.keep_out().allows([x, y])), [false, true, true], "{x} {y}");
    }
    assert!(
        CORNERS.iter().all(|&corner| GARDEN.allows(corner) && GARDEN.keep_out().allows(corner))
    );
    assert!(!POND.allows([f32::NAN, 0.0]) && !BED.allows([0.0, f32::INFINITY]));
}

#[test]
fn the_least_float_tells_the_sides_of_the_longest_edge_apart() {
    let (far, hair) = (f32::MAX, f32::from_bits(1));
    let corners = [[-far, -far], [far, far], [far, -far]];
    let half = Fence::polygon(&corners).unwrap();
    assert_eq!([-hair, 0.0, hair].map(|y| half.allows([0.0, y])), [true, true, false]);
    let circle = Fence::circle([1e38, 0.0], 1e38).unwrap();
    assert_eq!(
        [[hair, 1e-4], [0.0; 2], [0.0, hair]].map(|it| circle.allows(it)),
        [true, true, false]
    );
}

#[test]
fn an_agent_outside_a_fence_slides_along_it_and_gets_no_farther_out() {
    let walls = Walls::new(&[]).with_fences(&[GARDEN]);
    let push = |start, velocity, frames| {
        (0..frames).fold(start, |position, _| walls.step(position, velocity, 0.2, DT).0)
    };
    assert_eq!(push(vec2(3.0, -2.0), Vec2::ZERO, 50), vec2(3.0, -2.0));
    assert!(push(vec2(3.0, -2.0), vec2(2.0, -5.0), 100).distance(vec2(7.0, -2.0)) < 0.01);
    assert!(push(vec2(3.0, -2.0), vec2(0.0, 3.0), 50).distance(vec2(3.0, 1.0)) < 1e-4);
    // A step that is too long to land inside still does not leave by the far side.
    assert!(GARDEN.allows(push(vec2(3.0, -2.0), vec2(0.0, 1e4), 1)));
    assert_eq!(walls.cast(vec2(3.0, -2.0), vec2(3.0, 1.0), 0.2), None);
}

#[test]
fn minutes_of_random_pushes_move_no_body_farther_outside_a_fence() {
    let random = &mut Random::new(1);
    for fence in [GARDEN, BED, LAWN, POND, GARDEN.keep_out()] {
        let (fences, level) = ([fence], level_of(fence));
        let walls = Walls::new(&[]).with_fences(&fences);
        // The walls of the lawn are only chords of its circle.
        let level = if fence == LAWN { level_of(LAWN.keep_out()) } else { level };
        let violation = |at: Vec2| if fence.allows(at) { 0.0 } else { gap(at, &level).abs() };
        for start in (0..10).map(|_| random.point(-1.0, 11.0)).chain(CORNERS).collect::<Vec<_>>() {
            let (mut position, mut push, mut covered) = (Vec2::from(start), Vec2::ZERO, 0.0);
            for frame in 0..6000 {
                if frame % 40 == 0 {
                    push = Vec2::from(random.direction()) * [3.0, 3.0, 500.0][random.below(3)];
                }
                let next = walls.step(position, push, 0.2, DT).0;
                assert!(fence.allows(next) || !fence.allows(position), "{position} to {next}");
                assert!(violation(next) <= violation(position) + 1e-4, "{position} to {next}");
                (position, covered) = (next, covered + position.distance(next).min(0.06));
            }
            assert!(covered > 100.0, "{covered} from {start:?}");
        }
    }
}

/// Returns a body's position after 15 s. The hard step is `Walls::step`, which a robot cannot use.
fn trip(fences: &[Fence], start: Vec2, goal: Vec2, has_hard_step: bool) -> Vec2 {
    let walls = Walls::new(&[]).with_fences(fences);
    let (mut position, mut velocity) = (start, Vec2::ZERO);
    for _ in 0..750 {
        let desired = arrive_velocity(position, goal, &NIMBLE, DT);
        let desired =
            avoid_walls_velocity(position, velocity, desired, &walls, &MOWER, &NIMBLE, DT);
        velocity = NIMBLE.drive(velocity, desired, DT);
        (position, velocity) = match has_hard_step {
            true => walls.step(position, velocity, 0.2, DT),
            false => (position + velocity * DT, velocity),
        };
    }
    position
}

/// Asserts that agents on the forbidden side of a fence are led back. Each agent's goal is its own
/// start.
#[track_caller]
fn assert_led_back_inside(fences: &[Fence], low: Vec2, high: Vec2) {
    let random = &mut Random::new(2);
    let is_allowed = |spot: Vec2| fences.iter().all(|fence| fence.allows(spot));
    let clearance = |spot, fence: Fence| gap(spot, &level_of(fence.keep_out())).abs();
    let spots = std::iter::repeat_with(|| low + (high - low) * Vec2::from(random.point(0.0, 1.0)));
    let forbidden_starts =
        std::iter::once(low.midpoint(high)).chain(spots).filter(|&it| !is_allowed(it));
    // `Walls::step` can pin an agent that is outside one fence and overlaps another, because it may
    // not increase either violation.
    let is_pinned = |spot| fences.iter().any(|&it| it.allows(spot) && clearance(spot, it) < 0.2);
    let overlaps = |spot| fences.iter().any(|&it| clearance(spot, it) < 0.199);
    let ends = forbidden_starts.take(sweep(20, 60)).enumerate().map(|(run, start)| {
        (run, start, trip(fences, start, start, run % 2 == 0 && !is_pinned(start)))
    });
    let lost: Vec<_> = ends.filter(|&(.., end)| !is_allowed(end) || overlaps(end)).collect();
    assert!(lost.is_empty(), "{} of {fences:?}: {lost:?}", lost.len());
}

#[test]
fn an_agent_outside_a_fence_is_led_back_clear_of_it_though_its_goal_is_outside() {
    for fence in [GARDEN, BED, LAWN, POND] {
        assert_led_back_inside(&[fence], vec2(-5.0, -6.0), vec2(17.0, 16.0));
    }
}

#[test]
fn an_outside_agent_is_led_back_where_fences_touch_overlap_or_leave_no_room() {
    let patch = |[left, low, right, high]: [f32; 4]| {
        [[left, low], [right, low], [right, high], [left, high]]
    };
    let on_the_border = [4.0, 0.0, 8.0, 2.0];
    let across_it = [4.0, -1.0, 8.0, 2.0];
    let nearly_on_it = [4.0, 0.3, 8.0, 2.0];
    let all_along_it = [0.0, 0.0, 12.0, 1.5];
    let in_a_corner = [0.0, 0.0, 3.0, 2.0];
    let patches = [on_the_border, across_it, nearly_on_it, all_along_it, in_a_corner].map(patch);
    let beds = patches.iter().map(|corners| Fence::polygon(corners).unwrap().keep_out());
    for other in beds.chain([checked!(Fence::circle([5.0, 0.5], 2.0)).keep_out(), LAWN]) {
        assert_led_back_inside(&[GARDEN, other], vec2(-1.0, -2.0), vec2(11.0, 3.0));
    }
}

/// A recorded outline has many short edges, whose directions are mostly noise.
#[test]
fn an_outside_agent_is_led_back_into_an_outline_of_many_corners() {
    let random = &mut Random::new(3);
    for (count, noise) in [(40, 0.0), (150, 0.1), (400, 0.03), (400, 0.0)] {
        let mut outline = |center: Vec2, radius: f32| -> Vec<[f32; 2]> {
            let on_circle = polygon(count, radius).into_iter();
            on_circle
                .map(|it| (center + it + Vec2::from(random.point(-noise, noise))).into())
                .collect()
        };
        let (lawn, bed) = (outline(Vec2::ZERO, 8.0), outline(vec2(8.0, 0.0), 2.5));
        let fences = [Fence::polygon(&lawn).unwrap(), Fence::polygon(&bed).unwrap().keep_out()];
        let [low, high] = [vec2(5.0, -4.0), vec2(11.0, 4.0)];
        for start in
            (0..sweep(4, 30)).map(|_| low + (high - low) * Vec2::from(random.point(0.0, 1.0)))
        {
            // A loop in the outline can force a detour that leads further out, which a step
            // forbids.
            let end = trip(&fences, start, start, start.y > 0.0 && noise < 0.1);
            let fits = |fence: &Fence| fence.allows(end) && gap(end, &level_of(*fence)) > 0.19;
            assert!(fences.iter().all(fits), "{count} corners, from {start} to {end}");
        }
    }
}

#[test]
fn a_body_that_starts_on_the_outline_gets_going() {
    let goal = vec2(3.0, 5.0);
    for edge in level_of(GARDEN) {
        for fraction in (0..20u8).map(|twentieths| f32::from(twentieths) / 20.0) {
            let start = edge.from.lerp(edge.to, fraction);
            assert!(trip(&[GARDEN], start, goal, true).distance(goal) < 0.01, "{start}");

            let (along, walls) =
                ((edge.to - edge.from).normalize(), Walls::new(&[]).with_fences(&[GARDEN]));
            for lean in [-0.1, 0.1] {
                let (next, _) = walls.step(start, along + along.perp() * lean, 0.2, DT);
                assert!(fraction == 0.0 || along.dot(next - start) > 0.99 * DT, "{start}, {lean}");
            }
        }
    }
}

#[test]
fn a_ground_agent_goes_around_a_bed_and_a_bend_while_it_falls() {
    let walls = Walls::new(&[]).upright_with_fences(Axis::Y, &[GARDEN, BED]);
    let (motor, goal) = (NIMBLE.on_ground(Axis::Y), vec3(11.0, 0.0, 4.0));
    for start in [vec3(1.0, 50.0, 2.4), vec3(3.0, 50.0, 9.0), vec3(-3.0, 50.0, 5.0)] {
        let (mut position, mut velocity) = (start, Vec3::NEG_Y);
        for _ in 0..500 {
            let desired = arrive_velocity(position, goal, &motor, DT);
            let desired =
                avoid_walls_velocity(position, velocity, desired, &walls, &MOWER, &motor, DT);
            (position, velocity) =
                walls.step(position, motor.drive(velocity, desired, DT), 0.2, DT);
            assert!(BED.allows(position.xz()));
        }
        assert!(position.distance(vec3(11.0, 40.0, 4.0)) < 0.01, "{start} to {position}");
    }
}

#[test]
fn a_drone_climbs_freely_in_a_fence() {
    let walls = Walls::new(&[]).upright_with_fences(Axis::Z, &[GARDEN]);
    let (position, _) = walls.step([1.0, 1.0, 80.0], [-5.0, 0.0, 3.0], 0.2, 1.0);
    assert!(Vec3::from(position).distance(vec3(0.2, 1.0, 83.0)) < 1e-3, "{position:?}");

    // The drone keeps its vertical speed, both when it brakes hard and when it is led back in.
    for x in [0.3, -0.1] {
        let (at, desired) = ([x, 1.0, 80.0], [-3.0, 0.0, 1.0]);
        let [east, _, climb] =
            avoid_walls_velocity(at, desired, desired, &walls, &MOWER, &NIMBLE, DT);
        assert!(east >= 0.0 && climb == 1.0, "{east} {climb}");
    }
}

#[test]
fn hits_count_on_through_the_walls_of_each_fence() {
    let (rock, door) = ([Wall::circle([50.0, 0.0], 1.0)], [Wall::circle([60.0, 0.0], 1.0)]);
    let walls = Walls::new(&rock).with_changing(&door).with_fences(&[GARDEN, BED]);
    let hit = |to| walls.cast([1.0, 2.5], to, 0.0).map(|hit| hit.wall);
    assert_eq!([[1.0, -1.0], [1.0, 11.0], [3.0, 2.5]].map(hit), [Some(2), Some(6), Some(11)]);
}
