//! Settings can be constants, and arguments of one type keep their order. No other check notices
//! when two `f32` arguments are swapped.

use steermath::traffic::Traffic;
use steermath::walls::{Clearance, Fence, Wall, WallIndex};
use steermath::wheels::{Pose, Twist, Wheels};
use steermath::*;

use crate::support::{EAST, ZERO};

type Point = [f32; 2];

const SWITCH: Switch = checked!(Switch::new(2.0, 6.0)).with_curve(Curve::Cubic);
const VISION: Vision = checked!(Vision::new(9.0, 1.5));

#[test]
fn core_settings_are_const_and_keep_their_argument_order() {
    const MOTOR: Motor = checked!(Motor::new(5.0, 20.0, 0.1));
    const BOUNDS: Bounds<2> = checked!(Bounds::new([2.0, 3.0], [4.0, 5.0]));
    assert_eq!(
        const { (SWITCH.inner(), SWITCH.outer(), SWITCH.curve()) },
        (2.0, 6.0, Curve::Cubic)
    );
    assert_eq!(const { [BOUNDS.min(), BOUNDS.max()] }, [[2.0, 3.0], [4.0, 5.0]]);
    let limits = const { [MOTOR.max_speed(), MOTOR.max_acceleration(), MOTOR.response_time()] };
    assert_eq!(limits, [5.0, 20.0, 0.1]);
    assert_eq!(const { [MOTOR.up(), MOTOR.on_ground(Axis::Y).up()] }, [None, Some(Axis::Y)]);
}

#[test]
fn flock_settings_are_const_and_keep_their_argument_order() {
    const FLOCK: Flock =
        checked!(Flock::new((2.0, 3.0), (4.0, 5.0), (6.0, 7.0))).with_vision(VISION);
    const ESCAPE: Escape = Escape::new(SWITCH, VISION);
    const WRAP: Wrap<2> = checked!(Wrap::new([2.0, 3.0], [4.0, 5.0]));
    let rules = const { [FLOCK.separation(), FLOCK.alignment(), FLOCK.cohesion()] };
    assert_eq!(rules, [(2.0, 3.0), (4.0, 5.0), (6.0, 7.0)]);
    let parts = const { (FLOCK.vision(), ESCAPE.switch(), ESCAPE.vision()) };
    assert_eq!(parts, (VISION, SWITCH, VISION));
    assert_eq!(const { [VISION.range(), VISION.blind_angle()] }, [9.0, 1.5]);
    assert_eq!(const { [WRAP.min(), WRAP.max()] }, [[2.0, 3.0], [4.0, 5.0]]);
    assert_eq!(const { checked!(TurnLimit::new(0.5)).max_angle() }, 0.5);
    assert_eq!(const { [checked!(Health::new(0.5)).level(), Health::FULL.level()] }, [0.5, 1.0]);
    assert_eq!(const { DecisionTimer::new(0.0) }, DecisionTimer::default());
}

#[test]
fn classic_settings_are_const_and_keep_their_argument_order() {
    const MODE: Hysteresis = checked!(Hysteresis::new(2.0, 3.0));
    const WANDER: Wander<3> = checked!(Wander::new(7_u64, 0.5)).on_ground(Axis::Z);
    const PATH: Path<Point> = checked!(Path::new(&[ZERO, EAST], 0.5)).closed().with_segment(1);
    assert_eq!(const { [MODE.enter(), MODE.leave(), WANDER.spread()] }, [2.0, 3.0, 0.5]);
    assert_eq!(const { PATH.segment() }, 1_usize);
}

#[test]
fn errors_and_storage_sizes_are_const() {
    const PARTS: (&str, Option<usize>) = match Switch::new(6.0, 2.0) {
        Ok(_) => ("", Some(0)),
        Err(error) => (error.message(), error.storage_needed()),
    };
    assert!(PARTS.0.contains("`outer`") && PARTS.1.is_none());
    assert!(Grid::new(&[ZERO], 1.0, None, &mut [0; Grid::<2>::storage_needed(1)]).is_ok());
}

#[test]
fn enums_and_fields_keep_their_shape() {
    let (Axis::X | Axis::Y | Axis::Z) = Axis::X;
    let (Alert::Unaware | Alert::Wary | Alert::Threatened) = Alert::default();
    assert!(Alert::default() < Alert::Wary && Alert::Wary < Alert::Threatened);
    assert_eq!([Axis::X, Axis::Y, Axis::Z].map(|axis| axis as usize), [0, 1, 2]);
    let curves = [Curve::Linear, Curve::Cubic, Curve::Quintic];
    assert_eq!(curves.map(|curve| curve == Curve::default()), [true, false, false]);
    let approach = closest_approach([4.0, 0.0], [-2.0, 0.0]);
    assert_eq!(approach, Approach { time: 2.0_f32, distance: 0.0_f32 });
}

#[test]
fn derived_settings_are_const() {
    const TIMER: DecisionTimer = DecisionTimer::new(0.5);
    const BITS: [u32; 2] = TIMER.to_bits();
    const PATH: Path<Point> = checked!(Path::new(&[ZERO, EAST], 0.5));
    assert_eq!(const { DecisionTimer::from_bits(BITS) }, Ok(TIMER));
    assert_ne!(const { PATH.strict() }, PATH);
    assert_eq!(const { checked!(Vision::from_field_of_view(9.0, 1.5)).range() }, 9.0);
    assert_eq!(const { checked!(TurnLimit::new(4.0)).over(0.25).max_angle() }, 1.0);
    assert_eq!(const { checked!(Motor::new(2.0, 3.0, 4.0)).with_max_speed(1.0).max_speed() }, 1.0);
}

#[test]
fn wheels_keep_their_argument_order() {
    let wheels = checked!(Wheels::new(checked!(Motor::new(9.0, 2.0, 0.0)), 1.0));
    let (pose, east) = (Pose::default(), [9.0, 0.0]);
    assert_eq!(wheels.drive(0.0, 1.0, east, 0.25), Twist { speed: 1.5, yaw_rate: 0.0 });
    assert_eq!(wheels.arrive_velocity(pose, east, 10.0, 0.25), [0.0; 2]);
    assert_eq!(Twist { speed: 1.0, yaw_rate: 2.0 }.wheel_speeds(0.5, 9.0), [0.5, 1.5]);
}

#[test]
fn settings_of_walls_traffic_and_wheels_are_const() {
    const MOTOR: Motor = checked!(Motor::new(9.0, 2.0, 0.0));
    const CAR: Wheels = checked!(checked!(Wheels::new(MOTOR, 1.0)).with_turning_radius(2.0));
    const BOAT: Wheels = checked!(CAR.with_min_speed(3.0));
    const LIMITS: [f32; 3] = [BOAT.max_yaw_rate(), BOAT.turning_radius(), BOAT.min_speed()];
    assert_eq!((const { BOAT.motor() }, LIMITS), (MOTOR, [1.0, 2.0, 3.0]));

    const BODY: Clearance = checked!(Clearance::new(1.0, 2.0, 3.0));
    assert_eq!(const { [BODY.radius(), BODY.margin(), BODY.detour()] }, [1.0, 2.0, 3.0]);
    const TRAFFIC: Traffic = checked!(Traffic::new(1.0, 2.0));
    assert_eq!(const { [TRAFFIC.margin(), TRAFFIC.look_ahead()] }, [1.0, 2.0]);

    const LAWN: Fence = checked!(Fence::polygon(&[[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]));
    const POND: Fence = checked!(Fence::circle([2.0, 2.0], 1.0)).keep_out();
    assert!(LAWN.allows([2.0, 2.0]) && !POND.allows([2.0, 2.0]));

    const LEVEL: [Wall<Point>; 2] = [Wall::line([0.0; 2], [1.0; 2]), Wall::circle([5.0; 2], 1.0)];
    const STORAGE_LEN: usize = WallIndex::storage_needed(LEVEL.len());
    assert!(WallIndex::new(LEVEL, [0; STORAGE_LEN]).is_ok());
    assert!(const { Traffic::storage_needed(2) } > 0);
}
