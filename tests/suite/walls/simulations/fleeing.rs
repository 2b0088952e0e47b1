//! A deer with a max speed of 7 flees inside a field from a chaser that ignores walls.

use glam::{Vec2, vec2};
use scenes::random::Random;
use steermath::walls::{Fence, Wall, Walls, avoid_walls_velocity, flee_among_walls_velocity};
use steermath::*;

use crate::walls::levels::{PERSON, enclosure, gap, rectangle, ring};

const DEER: Motor = checked!(Motor::new(7.0, 20.0, 0.15));
const ALERT: Hysteresis = checked!(Hysteresis::new(6.0, 9.0));
const DT: f32 = 1.0 / 60.0;

/// A chaser's velocity, from its position and the deer's position and velocity.
type Chaser = fn(Vec2, Vec2, Vec2) -> Vec2;
const SEEKER: Chaser = |wolf, deer, _| seek_velocity(wolf, deer, 4.0);
const PURSUER: Chaser = |wolf, deer, velocity| pursue_velocity(wolf, deer, velocity, 4.0);

fn paddock() -> Vec<Vec2> {
    [(-15, -15), (18, -15), (12, 4), (4, 4), (2, 16), (-15, 12)]
        .map(|(x, y): (i8, i8)| vec2(x.into(), y.into()))
        .into()
}

/// Counts the catches in 100 chases of 30 s. `flight` gives the deer's next velocity from its
/// position, its velocity and the threat, if there is one.
fn catches(
    field: &[Vec2],
    chaser: Chaser,
    flight: impl Fn(Vec2, Vec2, Option<Vec2>) -> Vec2,
) -> usize {
    let corners: Vec<_> = field.iter().map(Vec2::to_array).collect();
    let (fence, level) = (Fence::polygon(&corners).unwrap(), enclosure(field));
    let is_caught = |seed: &u64| {
        let mut random = Random::new(*seed);
        let mut spots = std::iter::repeat_with(|| Vec2::from(random.point(-18.0, 18.0)))
            .filter(|&spot| fence.allows(spot) && gap(spot, &level) > 1.0);
        let (mut deer, mut velocity, mut alert) = (spots.next().unwrap(), Vec2::ZERO, false);
        let mut wolf = spots.find(|spot| spot.distance(deer) >= 6.0).unwrap();
        (0..1800).any(|_| {
            alert = ALERT.is_active(alert, deer.distance(wolf));
            wolf += chaser(wolf, deer, velocity) * DT;
            velocity = flight(deer, velocity, alert.then_some(wolf));
            deer += velocity * DT;
            assert!(gap(deer, &level) > 0.499, "touched at {deer}, with seed {seed}");
            deer.distance(wolf) < 0.8
        })
    };
    (0..100).filter(is_caught).count()
}

fn catches_among_walls(field: &[Vec2], chaser: Chaser) -> usize {
    let level = enclosure(field);
    let walls = Walls::new(&level);
    catches(field, chaser, |deer, velocity, wolf| {
        let run = wolf.map_or(Vec2::ZERO, |wolf| {
            flee_among_walls_velocity(deer, velocity, wolf, 9.0, 7.0, &walls, &PERSON)
        });
        let run = avoid_walls_velocity(deer, velocity, run, &walls, &PERSON, &DEER, DT);
        DEER.drive(velocity, run, DT)
    })
}

#[test]
fn a_deer_outruns_a_slower_chaser_in_a_box_a_paddock_and_a_ring() {
    let fields = [rectangle(30.0, 30.0), paddock(), ring(15.0)];
    let caught = fields.map(|field| [SEEKER, PURSUER].map(|it| catches_among_walls(&field, it)));
    println!("caught by a seeker and by a pursuer: {caught:?}");
    assert!(caught.iter().all(|&[sought, pursued]| sought <= 2 && pursued <= 3), "{caught:?}");
}

#[test]
fn in_narrow_arms_only_a_pursuer_corners_it_and_seldom() {
    let corners = [[-15, -15], [15, -15], [15, -3], [-3, -3], [-3, 15], [-15, 15]];
    let field = corners.map(|corner: [i8; 2]| Vec2::from(corner.map(f32::from)));
    let [sought, pursued] = [SEEKER, PURSUER].map(|chaser| catches_among_walls(&field, chaser));
    println!("caught in the L: {sought} and {pursued}");
    assert!(sought <= 2 && pursued <= 25, "{sought} and {pursued}");
}

#[test]
fn a_deer_that_only_runs_along_the_wall_is_always_cornered() {
    let field = checked!(Bounds::new([-14.5, -14.5], [14.5, 14.5]));
    let caught = catches(&rectangle(30.0, 30.0), SEEKER, |deer, velocity, wolf| {
        let run =
            wolf.map_or(Vec2::ZERO, |it| flee_along_wall_velocity(deer, it, 9.0, 7.0, &field, DT));
        field.slide(deer, DEER.drive(velocity, run, DT), DT)
    });
    assert_eq!(caught, 100);
}

#[test]
fn from_rest_in_the_open_it_is_plain_flight() {
    let open = Walls::new(&[]);
    for threat in [vec2(3.0, -4.0), vec2(-0.01, 0.0), vec2(9.0, 0.0), Vec2::ZERO, Vec2::NAN] {
        let run =
            flee_among_walls_velocity(Vec2::ZERO, Vec2::ZERO, threat, 9.0, 7.0, &open, &PERSON);
        assert!(run.distance(flee_velocity(Vec2::ZERO, threat, 9.0, 7.0)) < 1e-5, "{threat}");
    }
}

#[test]
fn among_upright_walls_it_stays_horizontal() {
    let wall = [Wall::line([2.0, 50.0, -20.0], [2.0, 50.0, 20.0])];
    let walls = Walls::new(&wall).upright(Axis::Y);
    let [x, y, z] = flee_among_walls_velocity(
        [0.0; 3],
        [0.0, -9.0, 0.0],
        [-3.0, 1.0, -0.5],
        9.0,
        7.0,
        &walls,
        &PERSON,
    );
    assert!(x < 3.0 && y == 0.0 && z > 6.0, "{x} {y} {z}");
}
