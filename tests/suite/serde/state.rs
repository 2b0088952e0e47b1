//! A restored wander, timer or path continues with bit-identical results.

use proptest::prelude::*;
use steermath::traffic::Control;
use steermath::*;

use super::formats::reloaded;
use crate::fixtures::{DT, MOTOR, ZERO, seeded, sweep};

/// These seeds include values near the largest integers that JavaScript, TOML and `u64` can hold.
const SEEDS: [u64; 6] = [0, 7, (1 << 53) + 1, i64::MAX as u64, 1 << 63, u64::MAX];
const UPS: [Option<Axis>; 4] = [None, Some(Axis::X), Some(Axis::Y), Some(Axis::Z)];

fn uneven_dt(frame: u32) -> f32 {
    0.004 + (frame % 13) as f32 * 0.003
}

fn wander<const N: usize>(seed: u64, spread: f32, up: Option<Axis>) -> Wander<N> {
    let wander = Wander::new(seed, spread).unwrap();
    up.map_or(wander, |up| wander.on_ground(up))
}

fn assert_walks_go_on<const N: usize>()
where
    [f32; N]: Vector<N>,
    Wander<N>: serde::Serialize + serde::de::DeserializeOwned,
{
    let walk = |wander: &mut Wander<N>, frames| -> Vec<[u32; N]> {
        let step = |frame| wander.velocity::<[f32; N]>(3.0, uneven_dt(frame)).map(f32::to_bits);
        (0..frames).map(step).collect()
    };
    for (seed, up) in SEEDS.into_iter().flat_map(|seed| UPS.map(|up| (seed, up))) {
        let mut original = wander(seed, 1.3, up);
        // The first save is of a walk that has no heading yet.
        for _ in 0..2 {
            let plain = ("bits", Wander::from_bits(original.to_bits()).unwrap());
            let copies = reloaded(&original);
            let expected = walk(&mut original, 3000);
            for (format, mut copy) in copies.into_iter().chain([plain]) {
                assert!(walk(&mut copy, 3000) == expected, "{format}, seed {seed}, up {up:?}");
                assert_eq!(copy, original);
            }
        }
    }
}

#[test]
fn a_restored_wander_walks_the_same_way_in_2d_and_3d() {
    assert_walks_go_on::<2>();
    assert_walks_go_on::<3>();
}

#[test]
fn a_restored_timer_is_due_in_the_same_frames() {
    let run = |timer: &mut DecisionTimer| -> Vec<_> {
        (0..5000).map(|frame| (timer.tick(0.3, uneven_dt(frame)), timer.to_bits())).collect()
    };
    let (mut original, mut carries) = (DecisionTimer::new(0.25), 0);
    for _ in 0..10 {
        carries += u32::from(f32::from_bits(original.to_bits()[1]) != 0.0);
        let plain = ("bits", DecisionTimer::from_bits(original.to_bits()).unwrap());
        let copies = reloaded(&original);
        let expected = run(&mut original);
        for (format, mut copy) in copies.into_iter().chain([plain]) {
            assert!(run(&mut copy) == expected, "{format}");
        }
    }
    assert!(carries > 0, "no save had a rounding error to keep");
}

#[test]
fn a_path_that_is_made_anew_at_its_segment_goes_the_same_way() {
    let open = Path::new(&[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]], 1.0).unwrap();
    for fresh in [open, open.closed()] {
        let (mut path, mut position, mut velocity, mut farthest) = (fresh, ZERO, ZERO, 0);
        for _ in 0..3000 {
            let restored = fresh.with_segment(path.segment()).velocity(position, &MOTOR, DT);
            let desired = path.velocity(position, &MOTOR, DT);
            assert_eq!(restored.map(f32::to_bits), desired.map(f32::to_bits));
            velocity = MOTOR.drive(velocity, desired, DT);
            position = advance(position, velocity, DT);
            farthest = farthest.max(path.segment());
        }
        assert!(farthest >= 2);
    }
}

#[test]
fn numbers_that_text_tends_to_change_keep_their_bits() {
    // The shortest decimal form of 7.038531e-26 gives the adjacent float when it is read through
    // `f64`.
    for wait in [7.038531e-26, -0.0, 1e-45, f32::MIN_POSITIVE, f32::MAX, 16_777_216.0] {
        let bits = [wait, -0.0].map(f32::to_bits);
        for (format, copy) in reloaded(&DecisionTimer::from_bits(bits).unwrap()) {
            assert_eq!(copy.to_bits(), bits, "{wait:e} in {format}");
        }
    }
}

#[test]
fn an_alert_survives_a_round_trip() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Boid {
        alert: Alert,
    }
    for alert in [Alert::Unaware, Alert::Wary, Alert::Threatened] {
        for (format, boid) in reloaded(&Boid { alert }) {
            assert_eq!(boid.alert, alert, "{format}");
        }
    }
}

#[test]
fn a_control_survives_a_round_trip_and_keeps_its_binary_form() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Unit {
        control: Control,
    }
    for (control, index) in
        [Control::Steered, Control::Direct, Control::Kinematic].into_iter().zip(0..)
    {
        for (format, unit) in reloaded(&Unit { control }) {
            assert_eq!(unit.control, control, "{format}");
        }
        assert_eq!(postcard::from_bytes(&[index]), Ok(control));
    }
}

/// Everyday values, values that cancel, and any bits at all.
fn number() -> impl Strategy<Value = f32> {
    let edges = [0.0, 1e-45, f32::MIN_POSITIVE, 0.1, 0.3, 1.0, f32::MAX, f32::INFINITY, f32::NAN];
    prop_oneof![
        -1.0..2.0_f32,
        prop::sample::select(edges.to_vec()),
        any::<u32>().prop_map(f32::from_bits)
    ]
}

/// A walk's steps, each with its `dt` and perhaps a new heading.
fn steps<const N: usize>() -> impl Strategy<Value = Vec<(f32, Option<[f32; N]>)>> {
    prop::collection::vec((number(), prop::option::of(prop::array::uniform(number()))), 1..30)
}

fn assert_each_step_restores<const N: usize>(mut it: Wander<N>, steps: &[(f32, Option<[f32; N]>)])
where
    [f32; N]: Vector<N>,
    Wander<N>: serde::Serialize + serde::de::DeserializeOwned,
{
    for &(dt, heading) in steps {
        match heading {
            Some(heading) => it = it.with_heading(heading),
            None => _ = it.velocity::<[f32; N]>(1.0, dt),
        }
        assert_eq!(Wander::from_bits(it.to_bits()), Ok(it));
    }
    for (format, copy) in reloaded(&it) {
        assert_eq!(copy.to_bits(), it.to_bits(), "{format}");
    }
}

proptest! {
    #![proptest_config(seeded(sweep(400, 2000)))]

    #[test]
    fn every_state_that_a_wander_reaches_restores(
        seed: u64,
        spread in number().prop_map(|spread| spread.abs().min(f32::MAX)),
        up in prop::sample::select(&UPS),
        (flat, free) in (steps::<2>(), steps::<3>()),
    ) {
        assert_each_step_restores(wander(seed, spread, up), &flat);
        assert_each_step_restores(wander(seed, spread, up), &free);
    }

    #[test]
    fn every_state_that_a_timer_reaches_restores(
        delay in number(),
        ticks in prop::collection::vec((number(), number()), 0..100),
    ) {
        let mut timer = DecisionTimer::new(delay);
        for (interval, dt) in ticks {
            timer.tick(interval, dt);
            prop_assert_eq!(DecisionTimer::from_bits(timer.to_bits()), Ok(timer));
        }
        for (format, copy) in reloaded(&timer) {
            prop_assert_eq!(copy.to_bits(), timer.to_bits(), "{}", format);
        }
    }
}

#[test]
fn a_path_that_is_saved_in_every_frame_finishes_in_a_current_as_a_kept_one_does() {
    let fresh = Path::new(&[[0.0, 0.0], [20.0, 0.0], [20.0, 20.0]], 1.0).unwrap();
    let (motor, dt) = (steermath::Motor::new(2.0, 1.0, 0.5).unwrap(), 0.2);
    let (mut kept, mut state, mut position, mut velocity) = (fresh, fresh.state(), ZERO, ZERO);
    assert_eq!(state, steermath::PathState::default());
    for frame in 0..400 {
        let mut rebuilt = fresh.with_state(state);
        let desired = rebuilt.velocity(position, &motor, dt);
        assert_eq!(desired, kept.velocity(position, &motor, dt), "in frame {frame}");
        let formats = reloaded(&rebuilt.state());
        state = formats[frame % formats.len()].1;
        assert_eq!(state, kept.state());
        velocity = motor.drive(velocity, desired, dt);
        position = steermath::advance(position, [velocity[0] - 0.5, velocity[1]], dt);
    }
    assert!(fresh.with_state(state).is_finished(position, velocity, 0.05, &motor), "{position:?}");
    assert!(steermath::PathState::from_bits([u32::MAX; 20]).is_err());
}

#[test]
fn a_vehicle_that_is_saved_on_every_tick_drives_as_a_kept_one_does() {
    use steermath::walls::{Wall, Walls};
    use steermath::wheels::{Pose, Twist, Vehicle, Wheels};

    let car = Wheels::new(Motor::new(1.5, 1.5, 0.15).unwrap(), 1.5).unwrap();
    let (mut pose, mut twist) = (Pose { position: ZERO, heading: 3.0 }, Twist::default());
    let fresh = Vehicle::new(pose, 0.3, car.with_turning_radius(1.0).unwrap()).with_reverse(0.5);
    let level = [Wall::line([-0.8, -5.0], [-0.8, 5.0]), Wall::circle([6.0, 0.0], 1.0)];
    let (walls, mut path) = (Walls::new(&level), Path::new(&[ZERO, [12.0, 0.0]], 1.3).unwrap());
    let (mut kept, mut state, dock) =
        (fresh, fresh.state(), Pose { position: [12.0, 1.0], heading: 0.0 });
    // It turns around, passes the rock, is lost for a moment, and docks.
    for tick in 0..500 {
        let sensed =
            if (100..105).contains(&tick) { Pose { heading: f32::NAN, ..pose } } else { pose };
        let drive = |vehicle: &mut Vehicle<_>, path: &mut Path<_>| {
            vehicle.update(sensed, twist);
            match tick {
                ..200 => vehicle.follow(path, 0.1, &walls, &[], 0.1),
                _ => vehicle.dock(dock, 0.02, 0.03, &walls, &[], 0.1),
            }
        };
        let mut rebuilt = fresh.with_state(state);
        let command = drive(&mut rebuilt, &mut { path });
        assert_eq!(command, drive(&mut kept, &mut path), "on tick {tick}");
        let formats = reloaded(&rebuilt.state());
        state = formats[tick % formats.len()].1;
        (pose, twist) = (pose.advance(command, 0.1), command);
    }
    assert!(distance(pose.position, dock.position) <= 0.02, "{pose:?}");
}

#[test]
fn a_crowd_that_is_saved_in_every_frame_moves_as_a_kept_one_does() {
    use steermath::traffic::{Agent, Traffic};
    use steermath::walls::{Wall, Walls};

    // Two groups swap places through a narrow passage, so every part of the state is used.
    let level = [-0.7, 0.7].map(|y| Wall::line([-9.0, y], [9.0, y]));
    let (traffic, motor) =
        (Traffic::for_radius(0.5).unwrap(), steermath::Motor::new(2.0, 8.0, 0.1).unwrap());
    let starts = [-4.5, -3.0, -1.5, 1.5, 3.0, 4.5];
    let mut kept = starts.map(|x| Agent::new([x, 0.0], 0.5, motor));
    let (mut loaded, walls, mut storage) =
        (kept, Walls::new(&level), [0; Traffic::storage_needed(6)]);
    for frame in 0..700 {
        for (agent, start) in kept.iter_mut().chain(&mut loaded).zip(starts.into_iter().cycle()) {
            agent.head_for([-14.0 * start.signum(), 0.0], &walls, 0.1);
        }
        for agent in &mut loaded {
            let (saved, formats) = (*agent, reloaded(&agent.state));
            *agent = Agent::new(saved.position, 0.5, motor);
            (agent.velocity, agent.desired, agent.goal) =
                (saved.velocity, saved.desired, saved.goal);
            agent.state = formats[frame % formats.len()].1;
        }
        for agents in [&mut kept, &mut loaded] {
            steermath::batch::traffic(&traffic, agents, &walls, 0.1, &mut storage).unwrap();
        }
        assert_eq!(loaded, kept, "in frame {frame}");
    }
    assert!(loaded.iter().all(Agent::has_arrived), "{loaded:?}");
}
