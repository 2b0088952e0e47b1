//! The public surface that 0.1.1 adds, beyond the part that `api_v0_1.rs` holds.
//!
//! Programs that use it must keep working. Add to this file; never edit or remove what is here.

#![allow(clippy::type_complexity, reason = "each signature is spelt out whole")]

use core::fmt::Debug;
use core::panic::{RefUnwindSafe, UnwindSafe};

use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Clearance, Fence, Hit, Wall, WallIndex, Walls};
use steermath::wheels::{Leader, Pose, Twist, Wheels, slot_velocity};
use steermath::{Error, Motor, Vector, checked};

type Point = [f32; 2];

/// Being generic, this shows that `Vector<2>` is all that a caller's own generic code needs.
fn wheels_of_any_vector<V: Vector<2>>() {
    let _: fn(&Wheels, f32, f32, V, f32) -> Twist = Wheels::drive::<V>;
    let _: fn(&Wheels, Pose<V>, V, f32, f32) -> V = Wheels::arrive_velocity::<V>;
    let _: fn(&Wheels, Pose<V>, Twist, V, &Walls<V>, &Clearance, f32) -> Twist =
        Wheels::drive_among_walls::<V>;
    let _: fn(Pose<V>, Twist, f32) -> Pose<V> = Pose::advance;
    let _: fn(&Leader<V>, V) -> V = Leader::slot;
    let _: fn(V, &Leader<V>, V, f32, &Motor, f32) -> V = slot_velocity::<V>;
    let _: fn(V, f32) -> Pose<V> = |position, heading| Pose { position, heading };
    let _: fn(Pose<V>, V, f32) -> Leader<V> =
        |pose, velocity, yaw_rate| Leader { pose, velocity, yaw_rate };
}

#[test]
fn wheels_keep_their_signatures_and_the_order_of_their_arguments() {
    wheels_of_any_vector::<Point>();
    let _: fn(Motor, f32) -> Result<Wheels, Error> = Wheels::new;
    let _: [fn(Wheels, f32) -> Result<Wheels, Error>; 2] =
        [Wheels::with_turning_radius, Wheels::with_min_speed];
    let _: fn(Twist, f32, f32) -> [f32; 2] = Twist::wheel_speeds;
    let _: fn(Twist, f32) -> f32 = Twist::steering_angle;

    // Numbers side by side would compile if they were swapped.
    let wheels = checked!(Wheels::new(checked!(Motor::new(9.0, 2.0, 0.0)), 1.0));
    let (pose, east) = (Pose::default(), [9.0, 0.0]);
    assert_eq!(wheels.drive(0.0, 1.0, east, 0.25), Twist { speed: 1.5, yaw_rate: 0.0 });
    assert_eq!(wheels.arrive_velocity(pose, east, 10.0, 0.25), [0.0; 2]);
    assert_eq!(Twist { speed: 1.0, yaw_rate: 2.0 }.wheel_speeds(0.5, 9.0), [0.5, 1.5]);
}

#[test]
fn settings_are_const() {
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
    const WORDS: usize = WallIndex::storage_needed(LEVEL.len());
    assert!(WallIndex::new(LEVEL, [0; WORDS]).is_ok());
    assert!(const { Traffic::storage_needed(2) } > 0);
}

fn borrowed_and_converted_arguments<'a, V: Vector<2> + 'a>(_: &'a V) {
    type Borrowed<'a, V> = WallIndex<&'a [Wall<V>], &'a mut [u32]>;
    type Others<'a, V> = core::option::IntoIter<&'a Agent<V>>;
    let _: fn(&'a [Wall<V>], &'a mut [u32]) -> Result<Borrowed<'a, V>, Error> = WallIndex::new;
    let _: fn(&Traffic, &Agent<V>, Others<'a, V>, &Walls<V>, f32) -> (V, V) = Traffic::step;
    let _: fn(Walls<'a, V>, &'a [Fence<'a>]) -> Walls<'a, V> = Walls::with_fences;
    let _: fn(&Fence<'a>, V) -> bool = Fence::allows;
    let _: fn(Fence<'a>) -> Vec<Wall<V>> = |fence| fence.walls().collect();
}

const _: fn(&Point) = |vector| borrowed_and_converted_arguments(vector);

fn is_plain<T: Copy + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}

#[cfg(feature = "serde")]
fn is_saved<T: serde::Serialize + serde::de::DeserializeOwned>() {}

#[cfg(feature = "defmt")]
fn is_logged<T: defmt::Format>() {}

const _: fn() = || {
    is_plain::<(Wheels, Twist, Pose<Point>, Leader<Point>)>();
    is_plain::<(Wall<Point>, Hit<Point>, Fence, Clearance, Agent<Point>, Traffic)>();
    let _: (Twist, Pose<Point>, Leader<Point>) = Default::default();
    #[cfg(feature = "serde")]
    is_saved::<(Wheels, Clearance, Traffic, steermath::Alert)>();
    #[cfg(feature = "serde")]
    is_saved::<(steermath::Wander<2>, steermath::Wander<3>, steermath::DecisionTimer)>();
    #[cfg(feature = "defmt")]
    is_logged::<(Wheels, Twist, Pose<Point>, Leader<Point>, Agent<Point>, Traffic)>();
    #[cfg(feature = "defmt")]
    is_logged::<(Wall<Point>, Walls<Point>, Hit<Point>, Fence, Clearance)>();
    #[cfg(feature = "defmt")]
    is_logged::<(WallIndex<[Wall<Point>; 1], [u32; 64]>, steermath::batch::Crowd<Point, 2>)>();
};
