//! The recipes of the README and the docs. Each runs for minutes, with every motor and rate.

use scenes::random::Random;
use steermath::*;

use crate::support::trial::Trial;

pub const SECONDS: f32 = 120.0;

/// Yields every axis-aligned trial four times, each time with its own seed.
pub fn seeded_trials<const N: usize>() -> impl Iterator<Item = (Trial<N>, Random)>
where
    [f32; N]: Vector<N>,
{
    Trial::upright().flat_map(|trial| [trial; 4]).zip((0..).map(Random::new))
}

/// A point within ±9 by ±5 that is more than `gap` from another.
fn spot_clear_of(other: [f32; 2], gap: f32, random: &mut Random) -> [f32; 2] {
    let mut spots = core::iter::repeat_with(|| [9.0, 5.0].map(|half| random.between(-half, half)));
    spots.find(|&spot| distance(spot, other) > gap).unwrap()
}

/// Runs an agent that feeds at one spot after another, with a fox in the middle of the field.
/// Returns the number of meals and the least distance to the fox.
fn graze(
    trial: Trial<2>,
    mut random: Random,
    mut steer: impl FnMut([f32; 2], [f32; 2]) -> [f32; 2],
) -> (usize, f32) {
    let field = trial.bounds([-10.0; 2], [10.0; 2]);
    let mut spot = || trial.place(spot_clear_of([0.0; 2], 4.0, &mut random));
    let (mut at, mut velocity, mut food) = (spot(), [0.0; 2], spot());
    let (mut meals, mut nearest) = (0, f32::INFINITY);
    for _ in 0..trial.frames(SECONDS) {
        velocity = trial.motor.drive(velocity, steer(at, food), trial.dt);
        (at, velocity) = field.step(at, velocity, trial.dt);
        assert!(field.contains(at), "{at:?}, {trial:?}");
        nearest = nearest.min(trial.apart(at, [0.0; 2]));
        if trial.apart(at, food) < 1.0 {
            (meals, food) = (meals + 1, spot());
        }
    }
    (meals, nearest)
}

#[test]
fn the_readmes_rabbit_feeds_around_the_fox() {
    for (trial, random) in seeded_trials() {
        let (unit, fox) = (trial.unit, [0.0; 2]);
        let alarm = Switch::new(unit, 3.0 * unit).unwrap();
        let (meals, nearest) = graze(trial, random, |rabbit, food| {
            let hunger = seek_velocity(rabbit, food, 4.0 * unit);
            let fear = flee_velocity(rabbit, fox, 3.0 * unit, 6.0 * unit);
            alarm.blend(distance(rabbit, fox), fear, chain([hunger, fear], Some(6.0 * unit)))
        });
        assert!(meals >= 15 && nearest > 1.0, "{meals} meals, {nearest} from the fox, {trial:?}");
    }
}

#[test]
fn the_front_pages_chain_feeds_around_a_fox_that_it_sometimes_loses() {
    for (trial, random) in seeded_trials() {
        let (unit, mut sensor) = (trial.unit, Random::new(7));
        let (meals, nearest) = graze(trial, random, |at, food| {
            let fox = if sensor.below(20) == 0 { [f32::NAN, 0.0] } else { [0.0; 2] };
            let fear = flee_velocity(at, fox, 3.0 * unit, 6.0 * unit);
            chain([seek_velocity(at, food, 4.0 * unit), fear], None)
        });
        assert!(meals >= 15 && nearest > 0.5, "{meals} meals, {nearest} from the fox, {trial:?}");
    }
}

#[test]
fn the_frame_of_arrive_obstacles_and_contain_reaches_goal_after_goal() {
    for (trial, mut random) in seeded_trials::<2>() {
        let (unit, motor, dt) = (trial.unit, &trial.motor, trial.dt);
        let (field, rocks) = (trial.bounds([-10.0, -6.0], [10.0, 6.0]), [([0.0; 2], 2.0 * unit)]);
        let mut spot = || trial.place(spot_clear_of([0.0; 2], 2.1, &mut random));
        let (mut at, mut velocity, mut goal, mut waited) = (spot(), [0.0; 2], spot(), 0.0);
        for _ in 0..trial.frames(SECONDS) {
            let look_ahead = distance(at, goal).min(3.0 * unit);
            let desired = arrive_velocity(at, goal, motor, dt);
            let desired = avoid_obstacles_velocity(at, desired, rocks, look_ahead, unit);
            let desired = contain_velocity(at, velocity, desired, &field, motor, dt);
            let driven = motor.drive(velocity, desired, dt);
            (at, velocity) = field.step(at, driven, dt);

            waited += dt;
            assert!(
                velocity == driven && length(at) > 1.85 * unit && waited < 15.0,
                "{at:?} after {waited}, {trial:?}"
            );
            if trial.has_arrived((at, velocity), goal) {
                (goal, waited) = (spot(), 0.0);
            }
        }
    }
}

/// Returns the least distance that a contained wanderer gets from its start in any ten-second span.
fn least_roaming<const N: usize>(trial: Trial<N>, mut wander: Wander<N>) -> f32
where
    [f32; N]: Vector<N>,
{
    let (field, motor, dt) = (trial.bounds([-10.0, -6.0], [10.0, 6.0]), &trial.motor, trial.dt);
    let steps = trial.run([0.0; N], SECONDS, |at, velocity| {
        let desired = wander.velocity(3.0 * trial.unit, dt);
        let desired = contain_velocity(at, velocity, desired, &field, motor, dt);
        wander = wander.with_heading(desired);
        desired
    });
    assert!(steps.iter().all(|&(at, _)| field.contains(at)), "{trial:?}");
    let reach = |span: &[([f32; N], _)]| {
        span.iter().map(|it| trial.apart(it.0, span[0].0)).fold(0.0, f32::max)
    };
    steps.chunks_exact(trial.frames(10.0)).map(reach).fold(f32::INFINITY, f32::min)
}

#[test]
fn a_contained_wanderer_never_parks() {
    for ((flat, mut random), (deep, _)) in seeded_trials::<2>().zip(seeded_trials::<3>()) {
        let seed = u64::from(random.bits());
        let (wander_2d, wander_3d) =
            (Wander::new(seed, 1.0).unwrap(), Wander::new(seed, 1.0).unwrap());
        let roaming = [
            least_roaming(flat, wander_2d),
            least_roaming(deep, wander_3d),
            least_roaming(deep.on_ground(Axis::Y), wander_3d.on_ground(Axis::Y)),
        ];
        assert!(roaming.iter().all(|&reach| reach > 3.0), "{roaming:?} from seed {seed}, {flat:?}");
    }
}

#[test]
fn prey_keep_their_distance_from_a_slower_mouse_until_they_reach_an_edge() {
    for (trial, mut random) in seeded_trials::<2>() {
        let (screen, unit) = (trial.bounds([0.0; 2], [8.0, 6.0]), trial.unit);
        let (mut prey, mut velocity) = (trial.place([4.0, 3.0]), [0.0; 2]);
        let (mut mouse, mut run, mut at_bay) = (trial.place(random.point(0.0, 2.0)), 0.0, false);
        for _ in 0..trial.frames(SECONDS) {
            mouse = screen.step(mouse, seek_velocity(mouse, prey, unit), trial.dt).0;
            let away = flee_velocity(prey, mouse, 1.2 * unit, 3.0 * unit);
            (prey, velocity) =
                screen.step(prey, trial.motor.drive(velocity, away, trial.dt), trial.dt);
            run += length(velocity) * trial.dt / unit;

            let to_edge = [prey[0], prey[1], 8.0 * unit - prey[0], 6.0 * unit - prey[1]];
            at_bay |= to_edge.iter().any(|&gap| gap < 1.2 * unit);
            let keeps_away = at_bay || trial.apart(prey, mouse) > 0.5;
            assert!(screen.contains(prey) && keeps_away, "{prey:?}, {mouse:?}, {trial:?}");
        }
        assert!(at_bay && run > 2.5, "{run}, {trial:?}");
    }
}

#[test]
fn impulses_bring_a_rigid_body_with_drag_to_goal_after_goal_within_the_motors_limits() {
    let mass = 80.0;
    for (trial, mut random) in seeded_trials::<3>() {
        let (motor, dt) = (trial.motor, trial.dt);
        let (mut at, mut velocity, mut goal, mut goals) = ([0.0; 3], [0.0; 3], [0.0; 3], 0);
        for _ in 0..trial.frames(SECONDS) {
            let desired = seek_velocity(at, goal, motor.max_speed());
            let impulse = scale(offset(velocity, motor.drive(velocity, desired, dt)), mass);
            assert!(length(impulse) <= 1.001 * mass * motor.max_acceleration() * dt, "{trial:?}");

            velocity = scale(chain([velocity, scale(impulse, 1.0 / mass)], None), 1.0 - 0.2 * dt);
            at = advance(at, velocity, dt);
            if trial.apart(at, goal) < 1.0 {
                (goal, goals) = (scale(random.point(-9.0, 9.0), trial.unit), goals + 1);
            }
        }
        assert!(goals >= 15, "{goals}, {trial:?}");
    }
}

#[test]
fn a_courier_that_stores_only_its_segment_drives_as_one_that_keeps_its_path() {
    for (trial, mut random) in seeded_trials::<2>() {
        let route = [(); 12].map(|()| trial.place(random.point(-9.0, 9.0)));
        let fresh = Path::new(&route, trial.unit).unwrap();
        let (mut kept, mut segment) = (fresh, 0);
        let steps = trial.run(route[0], SECONDS, |at, _| {
            let mut path = fresh.with_segment(segment);
            let desired = path.velocity(at, &trial.motor, trial.dt);
            segment = path.segment();
            assert_eq!(desired, kept.velocity(at, &trial.motor, trial.dt));
            desired
        });
        let visits = |&point| steps.iter().any(|it| trial.apart(it.0, point) < 1.25);
        assert!(
            route.iter().all(visits) && trial.has_arrived(steps[steps.len() - 1], route[11]),
            "{trial:?}"
        );
    }
}

/// One peer draws frames of any length, and the other loads a save at every step.
#[test]
fn lockstep_peers_agree_on_a_deer_that_roams() {
    for (trial, mut random) in seeded_trials::<2>() {
        let (field, unit, step) = (trial.bounds([-10.0; 2], [10.0; 2]), trial.unit, trial.dt);
        let tick = |(mut wander, deer, velocity): (Wander<2>, _, _), count: usize| {
            let player = trial.place(scale(from_heading(count as f32 * step * 0.3), 9.0));
            let fear = flee_velocity(deer, player, 3.0 * unit, 6.0 * unit);
            let desired = chain([wander.velocity(unit, step), fear], None);
            let (deer, velocity) =
                field.step(deer, trial.motor.drive(velocity, desired, step), step);
            (wander, deer, velocity)
        };
        let start = (Wander::new(random.bits().into(), 1.0).unwrap(), [0.0; 2], [0.0; 2]);

        let (mut game, mut accumulator, mut ticks, mut walked) = (start, 0.0, 0, 0.0);
        while ticks < trial.frames(SECONDS) {
            accumulator += random.between(0.001, 0.1);
            while accumulator >= step {
                (game, accumulator, ticks) = (tick(game, ticks), accumulator - step, ticks + 1);
                walked += length(game.2) * step / unit;
            }
        }
        let reloaded = (0..ticks).fold(start, |(wander, deer, velocity), count| {
            tick((Wander::from_bits(wander.to_bits()).unwrap(), deer, velocity), count)
        });
        assert!(game == reloaded && field.contains(game.1) && walked > 40.0, "{walked}, {trial:?}");
    }
}
