//! Closed loops over any settings.

use glam::{Vec2, Vec3};
use proptest::prelude::*;
use steermath::*;

/// Spread evenly over the powers of ten.
fn size(low: f32, high: f32) -> impl Strategy<Value = f32> {
    (low.ln()..high.ln()).prop_map(f32::exp)
}

fn motor() -> impl Strategy<Value = Motor> {
    let limit = |low, high| prop_oneof![9 => size(low, high), 1 => Just(f32::INFINITY)];
    (limit(0.3, 100.0), limit(0.1, 1000.0), prop_oneof![3 => size(0.001, 2.0), 1 => Just(0.0)])
        .prop_map(|(speed, acceleration, response)| {
            Motor::new(speed, acceleration, response).unwrap()
        })
}

fn time_step() -> impl Strategy<Value = f32> {
    prop_oneof![8 => size(1.0 / 240.0, 0.25), 1 => Just(0.25), 1 => Just(1.0 / 240.0)]
}

fn direction() -> impl Strategy<Value = Vec3> {
    prop::array::uniform(-1.0_f32..1.0).prop_map(|v| Vec3::from(v).normalize_or(Vec3::X))
}

/// Drives from rest by a behaviour, and gives each position and velocity.
fn drive<V: Vector<N>, const N: usize>(
    start: V,
    motor: Motor,
    dt: f32,
    mut behavior: impl FnMut(V, V) -> V,
) -> impl Iterator<Item = (V, V)> {
    core::iter::successors(Some((start, scale(start, 0.0))), move |&(position, velocity)| {
        let velocity = motor.drive(velocity, behavior(position, velocity), dt);
        Some((chain([position, scale(velocity, dt)], None), velocity))
    })
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn arrive_never_overshoots_and_comes_to_rest(
        motor in motor(), dt in time_step(), far in prop_oneof![size(0.01, 100.0), Just(10.0)], way in direction(),
    ) {
        let (target, tolerance) = (way * far, 0.01 * far);
        let travel = far / motor.max_speed() + (far / motor.max_acceleration()).sqrt();
        let steps = 4.0 * travel / dt + 30.0 * (motor.response_time() / dt + 1.0);
        let run = drive(Vec3::ZERO, motor, dt, |at, _| arrive_velocity(at, target, &motor, dt));
        let mut arrived = false;
        for (position, velocity) in run.take(steps as usize) {
            prop_assert!(position.dot(way) <= far + tolerance);
            prop_assert!(!arrived || position.distance(target) <= tolerance, "it left again");
            arrived |= has_arrived(position, velocity, target, tolerance, &motor);
        }
        prop_assert!(arrived);
    }

    #[test]
    fn pursuit_meets_a_straight_runner_within_two_percent_of_the_best_time(
        start in direction(), course in direction(), pace in 0.0_f32..1.6,
    ) {
        let (start, velocity) = (start * 10.0, course * pace);
        // The best time by search: the first at which the quarry's place can be reached.
        let times = (0..40_000).map(|step| step as f32 * 0.005);
        let best = times.clone().find(|&time| (start + velocity * time).length() <= time);
        let Some(best) = best.filter(|&best| best < 190.0) else { return Ok(()) };
        let mut position = Vec3::ZERO;
        let met = times.into_iter().find(|&time| {
            let quarry = start + velocity * time;
            position += pursue_velocity(position, quarry, velocity, 1.0) * 0.005;
            position.distance(quarry + velocity * 0.005) < 0.01
        });
        prop_assert!(met.is_some_and(|met| met <= 1.02 * best), "{met:?} against {best}");
    }

    #[test]
    fn containment_never_needs_the_edge_rule(
        motor in motor(), dt in time_step(), seed: u64, side in size(1.0, 30.0), speed in size(0.3, 50.0),
    ) {
        let bounds = Bounds::new([0.0, -side, -side], [side, side, f32::INFINITY]).unwrap();
        let mut wander = Wander::new(seed, 1.5).unwrap();
        let roam = |at, velocity| contain_velocity(at, velocity, wander.velocity(speed, dt), &bounds, &motor, dt);
        let mut before = Vec3::new(0.5 * side, 0.0, 0.0);
        for (position, velocity) in drive(before, motor, dt, roam).take(1500) {
            prop_assert_eq!(bounds.slide(before, velocity, dt), velocity);
            before = position;
        }
    }
}

const LEGS: Motor = checked!(Motor::new(2.0, 8.0, 0.1));
const DT: f32 = 1.0 / 60.0;

#[test]
fn a_contained_agent_runs_along_the_wall_that_it_is_pushed_at() {
    let bounds = checked!(Bounds::new([-9.0, -1.0], [0.0, f32::INFINITY]));
    let push =
        |at, velocity| contain_velocity(at, velocity, Vec2::new(1.6, 1.2), &bounds, &LEGS, DT);
    let (position, velocity) = drive(Vec2::new(-5.0, 0.0), LEGS, DT, push).nth(6000).unwrap();
    assert!(
        position.x > -0.1 && position.y > 115.0 && (velocity.y - 1.2).abs() < 1e-3,
        "{position}"
    );
}

#[test]
fn a_courier_passes_a_threat_exactly_in_its_way_and_arrives() {
    for goal in [Vec3::X, Vec3::NEG_Y, Vec3::Z, Vec3::ONE, Vec3::new(3.0, 0.0, 4.0)] {
        let goal = goal.normalize() * 10.0;
        let courier =
            |at, _| veer_velocity(at, arrive_velocity(at, goal, &LEGS, DT), goal / 2.0, 4.0);
        let run: Vec<(Vec3, Vec3)> = drive(Vec3::ZERO, LEGS, DT, courier).take(900).collect();
        assert!(run.iter().all(|(at, _)| at.distance(goal / 2.0) > 1.8));
        assert!(has_arrived(run[899].0, run[899].1, goal, 0.05, &LEGS));
    }
}

#[test]
fn a_head_on_pair_swaps_places_without_touching() {
    for way in [Vec3::X, Vec3::Y, Vec3::ONE.normalize()] {
        let mut agents = [(way * -5.0, Vec3::ZERO), (way * 5.0, Vec3::ZERO)];
        let goals = [agents[1].0, agents[0].0];
        for _ in 0..600 {
            let before = agents;
            for ((position, velocity), goal) in agents.iter_mut().zip(goals) {
                let onward = arrive_velocity(*position, goal, &LEGS, DT);
                let desired = avoid_agents_velocity(*position, onward, before, 1.5, 3.0, 2.0);
                *velocity = LEGS.drive(*velocity, desired, DT);
                *position += *velocity * DT;
            }
            assert!(agents[0].0.distance(agents[1].0) > 1.0);
        }
        assert!(agents.iter().zip(goals).all(|(agent, goal)| agent.0.distance(goal) < 0.05));
    }
}

#[test]
fn a_missed_point_of_a_path_is_not_fetched() {
    let mut path = Path::new(&[[0.0, 0.0], [5.0, 0.0], [10.0, 0.0]], 1.0).unwrap();
    let run: Vec<_> =
        drive([6.0, 2.0], LEGS, DT, |at, _| path.velocity(at, &LEGS, DT)).take(600).collect();
    assert!(run.iter().all(|(at, _)| (6.0..10.01).contains(&at[0])));
    assert!(has_arrived(run[599].0, run[599].1, [10.0, 0.0], 0.01, &LEGS));
}

#[test]
fn wander_spreads_alike_at_any_frame_rate_and_in_any_direction() {
    for (rate, start) in [(30, Vec2::X), (240, Vec2::X), (30, Vec2::new(-0.6, 0.8))] {
        let turn = |seed| {
            let mut wander = Wander::new(seed, 0.4).unwrap().with_heading(start);
            start
                .angle_to((0..2 * rate).fold(start, |_, _| wander.velocity(1.0, 1.0 / rate as f32)))
        };
        let (sum, squares) = (0..4000).map(turn).fold((0.0, 0.0), |(s, q), a| (s + a, q + a * a));
        let (mean, spread) = (sum / 4000.0, (squares / 4000.0 / 2.0).sqrt());
        assert!(mean.abs() < 0.03 && (spread - 0.4).abs() < 0.016, "{mean}, {spread} at {rate} Hz");
    }
}

#[test]
fn wander_spreads_as_much_in_3d() {
    for up in [None, Some(Axis::Y)] {
        let square = |seed| {
            let wander = Wander::new(seed, 0.2).unwrap().with_heading(Vec3::X);
            let mut wander = up.map_or(wander, |up| wander.on_ground(up));
            (0..60).fold(Vec3::X, |_, _| wander.velocity(1.0, DT)).angle_between(Vec3::X).powi(2)
        };
        let spread = ((0..4000).map(square).sum::<f32>() / 4000.0).sqrt();
        assert!((spread - 0.2).abs() < 0.008, "{spread} with {up:?}");
    }
}

#[test]
fn an_idle_outsider_is_led_back_in() {
    let bounds = checked!(Bounds::new([-10.0; 2], [10.0; 2]));
    let idle = |at, velocity| contain_velocity(at, velocity, [0.0; 2], &bounds, &LEGS, DT);
    assert!(bounds.contains(drive([12.0, -11.0], LEGS, DT, idle).nth(600).unwrap().0));
}

#[test]
fn a_walker_with_flattened_input_goes_round_a_raised_obstacle() {
    let (legs, goal) = (LEGS.on_ground(Axis::Y), Vec3::new(9.0, 0.0, 0.0));
    let rock = flatten(Vec3::new(0.0, 0.5, 0.0), Axis::Y);
    let walk = |at, _| {
        avoid_obstacles_velocity(at, arrive_velocity(at, goal, &legs, DT), [(rock, 2.0)], 3.0, 1.0)
    };
    let run: Vec<_> = drive(-goal, legs, DT, walk).take(900).collect();
    assert!(run.iter().all(|(at, _)| at.distance(rock) > 1.8) && run[899].0.distance(goal) < 0.05);
}
