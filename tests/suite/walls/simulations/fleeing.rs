//! A deer with a max speed of 7 flees inside a field from a chaser that ignores walls.

use std::f32::consts::FRAC_PI_8;

use glam::{Vec2, vec2};
use scenes::random::Random;
use steermath::walls::{
    Clearance, Fence, Wall, Walls, avoid_walls_velocity, flee_among_walls_velocity,
};
use steermath::*;

use super::trips::placed;
use crate::support::trial::Trial;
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
fn a_deer_that_runs_along_the_wall_breaks_out_of_corners() {
    let field = checked!(Bounds::new([-14.5, -14.5], [14.5, 14.5]));
    let caught = catches(&rectangle(30.0, 30.0), SEEKER, |deer, velocity, wolf| {
        let run =
            wolf.map_or(Vec2::ZERO, |it| flee_along_wall_velocity(deer, it, 9.0, 7.0, &field, DT));
        field.slide(deer, DEER.drive(velocity, run, DT), DT)
    });
    assert_eq!(caught, 0);
}

#[test]
fn with_any_notice_radius_prey_does_not_set_off_toward_a_threat_while_it_can_run_away() {
    let random = &mut Random::new(1);
    for trial in Trial::<2>::all().take(3) {
        let (hall, unit) = (enclosure(&rectangle(30.0, 6.0)), trial.unit);
        let level = placed(&trial, &hall);
        let clearance = Clearance::new(0.5 * unit, 0.2 * unit, 6.0 * unit).unwrap();
        let mut spot = || Vec2::from(random.point(-1.0, 1.0)) * vec2(14.0, 2.4);
        let pairs = std::iter::repeat_with(|| (spot(), spot())).take(300);
        for (prey, threat) in pairs.chain([(vec2(-9.0, -2.0), vec2(-6.0, 0.0))]) {
            let away = prey - threat;
            let is_open = |turn: i8| {
                let run = Vec2::from_angle(f32::from(turn) * FRAC_PI_8).rotate(away) * 1.01;
                Walls::new(&hall).cast(prey, prey + run, 0.5).is_none()
            };
            for notice in [30.0, 40.0, 1e6, f32::INFINITY] {
                let [at, from] = [prey, threat].map(|it| trial.place(it.into()));
                let run = flee_among_walls_velocity(
                    at,
                    [0.0; 2],
                    from,
                    notice * unit,
                    unit,
                    &Walls::new(&level),
                    &clearance,
                );
                let run = trial.seen(run).truncate();
                // Out of a corner, it may run toward the threat only if it can get past.
                let closest = prey - run * run.dot(away);
                let gets_past = Walls::new(&hall).cast(prey, closest, 0.499).is_none();
                let may_break_out = gets_past && !(-3..=3).any(is_open);
                assert!(run.dot(away) > -1e-3 || may_break_out, "{run} at {prey} from {threat}");
            }
        }
    }
}

#[test]
fn a_deer_that_always_notices_its_chaser_outruns_it_too() {
    for field in [rectangle(30.0, 30.0), paddock()] {
        let level = enclosure(&field);
        let walls = Walls::new(&level);
        for trial in Trial::<2>::with_motor([7.0, 20.0, 0.15])
            .chain(Trial::with_motor([7.0, f32::INFINITY, 0.0]))
            .filter(|it| it.unit == 1.0 && it.dt > 0.01)
        {
            let mut wolf = vec2(0.0, -3.0);
            trial.run([-9.0, -8.0], 30.0, |deer, velocity| {
                let (deer, velocity) = (Vec2::from(deer), Vec2::from(velocity));
                wolf += PURSUER(wolf, deer, velocity) * trial.dt;
                assert!(deer.distance(wolf) > 0.8, "caught at {deer} in {trial:?}");
                let run = flee_among_walls_velocity(
                    deer,
                    velocity,
                    wolf,
                    f32::INFINITY,
                    7.0,
                    &walls,
                    &PERSON,
                );
                avoid_walls_velocity(deer, velocity, run, &walls, &PERSON, &trial.motor, trial.dt)
                    .into()
            });
        }
    }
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
