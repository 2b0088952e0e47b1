//! Trips among walls and fences.

use scenes::random::Random;
use steermath::flow::Layout;
use steermath::walls::{Fence, Wall, Walls};
use steermath::{advance, arrive_velocity, checked, distance, from_heading};

use super::{BODIES, DT, MOTOR};
use crate::flow::level::{built, indexed, open_terrain, trip};
use crate::support::contact::point_to_segment;
use crate::support::oracle::wide;
use crate::support::{assert_close, sweep};

const LAYOUT: Layout = checked!(Layout::new([0.0; 2], 1.0, 32, 32));

fn gap(walls: &[Wall<[f32; 2]>], point: [f32; 2]) -> f32 {
    let gap = |wall: &Wall<_>| {
        point_to_segment(wide(point), [wall.from, wall.to].map(wide)) as f32 - wall.radius
    };
    walls.iter().map(gap).fold(f32::MAX, f32::min)
}

/// The documented exception is a heavy body that overshoots into a gap that the terrain calls closed.
#[test]
fn in_clutter_every_trip_that_is_called_reachable_arrives() {
    let cases =
        [(0.25, BODIES[0]), (0.4, BODIES[0]), (0.5, BODIES[1]), (0.5, BODIES[2]), (1.0, BODIES[0])];
    for (radius, body) in cases {
        let (levels, mut arrived, mut overshot) = (sweep(12, 400), 0, 0);
        for mut random in (0..levels).map(Random::new) {
            let corners = [[0.0, 0.0], [32.0, 0.0], [32.0, 32.0], [0.0, 32.0]];
            let mut level: Vec<_> = Fence::polygon(&corners).unwrap().walls().collect();
            for index in 0..(20.0 / f32::max(radius, 0.4)) as usize {
                let from = random.point(0.0, 32.0);
                level.push(match index % 3 {
                    0 => Wall::circle(from, random.between(0.0, 1.5)),
                    _ => Wall::line(
                        from,
                        advance(from, random.direction(), random.between(1.0, 10.0)),
                    ),
                });
            }
            let (index, mut terrain) = (indexed(level.clone()), open_terrain(LAYOUT, radius));
            terrain.set_walls(&index.walls());
            let is_muddy = random.below(2) == 0;
            terrain.set_costs(|x, y| if is_muddy && (x * 7 + y * y) % 5 < 2 { 30 } else { 1 });
            let places = std::iter::repeat_with(|| random.point(0.0, 32.0));
            let places: Vec<_> =
                places.filter(|&it| gap(&level, it) > radius + 0.001).take(24).collect();
            for group in places.chunks(6) {
                let field = built(&terrain, &group[..1]);
                for &start in &group[1..] {
                    let trip = trip((&field, &terrain), &index.walls(), body, start);
                    if !field.is_reachable(&terrain, start) {
                        continue;
                    } else if body == BODIES[1] && !field.is_reachable(&terrain, trip.end) {
                        overshot += 1;
                    } else {
                        assert!(
                            distance(trip.end, group[0]) < 0.01,
                            "{radius}, {start:?}: {trip:?}"
                        );
                        arrived += 1;
                    }
                }
            }
        }
        println!("clutter, radius {radius}, {body:?}: {arrived} arrive, and {overshot} overshoot");
        assert!(arrived >= 18 * levels, "only {arrived} trips were called reachable");
        assert!(overshot <= arrived / 2000, "{overshot} bodies overshot");
    }
}

#[test]
fn a_door_at_any_angle_is_passed_if_it_is_wide_enough_and_never_if_it_is_too_narrow() {
    let mut random = Random::new(1);
    for _ in 0..sweep(150, 5000) {
        let (radius, center) = (random.between(0.25, 1.5), random.point(15.0, 17.0));
        let angle = random.between(0.0, 7.0);
        let [along, across]: [[f32; 2]; 2] = [angle, angle + 1.2].map(from_heading);
        let (start, goal) =
            (advance(center, across, 9.0), advance(center, across.map(|it| -it), 9.0));
        for spare in [0.6, random.between(0.0, 0.6), 0.0, -0.01] {
            let jamb = |sign: f32| {
                let direction = along.map(|it| sign * it);
                Wall::line(
                    advance(center, direction, radius + spare / 2.0),
                    advance(center, direction, 50.0),
                )
            };
            let (level, mut terrain) = ([jamb(1.0), jamb(-1.0)], open_terrain(LAYOUT, radius));
            terrain.set_walls(&Walls::new(&level));
            let field = built(&terrain, &[goal]);
            let is_open = field.is_reachable(&terrain, start);
            assert!(
                if is_open { spare > 0.0 } else { spare < 0.6 },
                "{radius}, {spare}, {level:?}"
            );
            let trip = trip((&field, &terrain), &Walls::new(&level), (&MOTOR, DT), start);
            assert!(!is_open || distance(trip.end, goal) < 0.01, "{radius}, {level:?}: {trip:?}");
        }
    }
}

/// Such a gap can lie between two rows of sample points, which all stay free.
#[test]
fn a_gap_that_is_slightly_too_narrow_is_closed_wherever_it_lies() {
    let mut random = Random::new(1);
    for is_upright in [false, true].repeat(200) {
        let place = |x: f32, y: f32| if is_upright { [y, x] } else { [x, y] };
        let (x, y) = (16.0 + random.between(-0.02, 0.02), random.between(15.0, 17.0));
        let level = [-1.0, 1.0]
            .map(|side| Wall::line(place(x + side * 0.499, y), place(x + side * 30.0, y)));
        let mut terrain = open_terrain(LAYOUT, 0.5);
        terrain.set_walls(&Walls::new(&level));
        assert!(
            !built(&terrain, &[place(16.0, 25.0)]).is_reachable(&terrain, place(16.0, 5.0)),
            "{level:?}"
        );
    }
}

#[test]
fn a_small_body_gets_around_the_end_of_a_wall_to_a_goal_just_behind_it() {
    let (mut random, mut arrived) = (Random::new(1), 0);
    for _ in 0..sweep(400, 4000) {
        let (end, angle) = (random.point(15.0, 16.0), random.between(0.0, 7.0));
        let level = [Wall::line(end, advance(end, from_heading(angle), 5.0))];
        let mut terrain = open_terrain(LAYOUT, 0.25);
        terrain.set_walls(&Walls::new(&level));
        let [start, goal] = [-1.1, 1.1].map(|turn| advance(end, from_heading(angle + turn), 0.35));
        let field = built(&terrain, &[goal]);
        if field.is_reachable(&terrain, start) {
            let trip = trip((&field, &terrain), &Walls::new(&level), (&MOTOR, DT), start);
            assert!(distance(trip.end, goal) < 0.01, "{level:?}: {trip:?}");
            arrived += 1;
        }
    }
    assert!(arrived > sweep(360, 3600), "{arrived}");
}

/// The tip of a slanted wedge holds sample points that do not connect to the rest.
#[test]
fn an_agent_gets_out_of_a_narrow_wedge() {
    let (mut random, mut unlinked) = (Random::new(1), 0);
    for _ in 0..300 {
        let (tip, angle) = (random.point(15.0, 17.0), random.between(0.0, 7.0));
        let level = [-0.25, 0.25]
            .map(|turn| Wall::line(tip, advance(tip, from_heading(angle + turn), 9.0)));
        let (walls, mut terrain) = (Walls::new(&level), open_terrain(LAYOUT, 0.5));
        terrain.set_walls(&walls);
        let [start, goal] = [2.15, 12.0].map(|length| advance(tip, from_heading(angle), length));
        let field = built(&terrain, &[goal]);
        unlinked += usize::from(!field.is_reachable(&terrain, start));
        let trip = trip((&field, &terrain), &walls, (&MOTOR, DT), start);
        assert!(distance(trip.end, goal) < 0.01, "{level:?}: {trip:?}");
    }
    assert!(unlinked > 10, "only {unlinked} starts were in a crevice");
}

/// Some of the cells around such a goal have routes that lead the long way around a wall.
#[test]
fn an_agent_stays_on_a_goal_at_the_corner_of_four_cells() {
    let level = [
        Wall::circle([4.5, 0.9], 0.0),
        Wall::line([3.3, 1.3], [2.4, 2.7]),
        Wall::line([0.0; 2], [9.0, 0.0]),
    ];
    let mut terrain = open_terrain(LAYOUT, 0.5);
    terrain.set_walls(&Walls::new(&level));
    let (goal, mut random) = ([4.0, 1.0], Random::new(1));
    let field = built(&terrain, &[goal]);
    for _ in 0..200 {
        let position = advance(goal, random.direction(), 1e-3);
        assert_close(
            field.velocity(&terrain, position, &MOTOR, DT),
            arrive_velocity(position, goal, &MOTOR, DT),
        );
    }
}

#[test]
fn an_agent_waits_at_a_closed_door_and_goes_through_when_it_opens() {
    let level = [Wall::line([16.0, -1.0], [16.0, 9.0]), Wall::line([16.0, 11.0], [16.0, 33.0])];
    let (open, door, goal) =
        (Walls::new(&level), [Wall::line([16.0, 9.0], [16.0, 11.0])], [20.0, 10.0]);
    let mut terrain = open_terrain(LAYOUT, 0.4);
    terrain.set_walls(&open);
    let mut position = [2.0, 30.0];
    for (walls, end) in [(open.with_changing(&door), [15.5, 10.0]), (open, goal)] {
        terrain.update_walls(&walls, &door[0]).unwrap();
        let field = built(&terrain, &[goal]);
        assert_eq!(field.is_reachable(&terrain, position), end == goal);
        position = trip((&field, &terrain), &walls, (&MOTOR, DT), position).end;
        assert!(distance(position, end) < 0.01, "{position:?}");
    }
}

#[test]
fn a_mower_gets_anywhere_in_a_concave_garden_even_from_outside_it() {
    let outline =
        [[1.0, 1.0], [17.0, 1.0], [17.0, 13.0], [11.0, 13.0], [9.0, 4.0], [7.0, 13.0], [1.0, 13.0]];
    let fences =
        [Fence::polygon(&outline).unwrap(), Fence::circle([14.0, 6.0], 2.0).unwrap().keep_out()];
    let walls = Walls::new(&[]).with_fences(&fences);
    let mut terrain = open_terrain(Layout::new([0.0; 2], 0.25, 72, 56).unwrap(), 0.2);
    terrain.set_walls(&walls);
    let (goal, mut random) = ([15.0, 12.0], Random::new(1));
    let field = built(&terrain, &[goal]);
    for _ in 0..sweep(40, 1000) {
        let start = random.point(-4.0, 22.0);
        let trip = trip((&field, &terrain), &walls, (&MOTOR, DT), start);
        assert!(distance(trip.end, goal) < 0.01, "from {start:?}: {trip:?}");
    }
}
