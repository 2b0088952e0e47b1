//! The traits that users may rely on. The compiler checks this file, so it has no tests to run.

use core::fmt::Debug;
use core::hash::Hash;
use core::panic::{RefUnwindSafe, UnwindSafe};

use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::{Agent, AgentState, Control, Traffic};
use steermath::walls::{Clearance, Fence, Hit, Wall, WallIndex, Walls};
use steermath::wheels::{Leader, Pose, Twist, Vehicle, VehicleState, Wheels};
use steermath::*;

type V = [f32; 2];

/// Compiles only if each type has those traits.
macro_rules! traits {
    ($($($type:ty),+ => { $($bounds:tt)* })*) => {$(
        const _: () = {
            const fn has<T: $($bounds)*>() {}
            $(has::<$type>();)+
        };
    )*};
}

trait Portable: Debug + Send + Sync + Unpin + RefUnwindSafe {}
impl<T: Debug + Send + Sync + Unpin + RefUnwindSafe> Portable for T {}

traits! {
    [f32; 2], (f32, f32) => { Vector<2> }
    [f32; 3], (f32, f32, f32) => { Vector<3> }
    f32, &[f32], &[f32; 8], &Vec<f32> => { batch::PerAgent }
    Error, Axis, Curve, Alert, Approach, Switch, Motor, Bounds<2>, Bounds<3>, Wrap<2>, Wrap<3>,
    Vision, TurnLimit, Flock, Escape, Health, DecisionTimer, Hysteresis, Wander<2>, Wander<3>,
    Path<V>, PathState, Wheels, Twist, Pose<V>, Leader<V>, Vehicle<V>, VehicleState, Wall<V>, Hit<V>, Fence, Clearance, Agent<V>, AgentState,
    Control, Traffic, Layout => { Portable + UnwindSafe + Copy + PartialEq }
    Grid<2>, Grid<3> => { Portable }
    batch::Crowd<V, 2> => { Debug + Send + Sync }
    Walls<V> => { Copy + Debug + Send + Sync }
    WallIndex<Vec<Wall<V>>, Vec<u32>>, Terrain<Vec<u32>>, FlowField<Vec<u32>>
        => { Clone + Debug + Send + Sync + 'static }
    Error => { core::error::Error + Eq }
    Axis, Curve, Alert, Control => { Eq + Hash }
    Curve, Alert, Control, DecisionTimer, Twist, Pose<V>, Leader<V> => { Default }
    Alert => { Ord }
    Health => { PartialOrd }
}

#[cfg(feature = "serde")]
traits! {
    Axis, Curve, Switch, Motor, Bounds<2>, Bounds<3>, Wrap<2>, Wrap<3>, Vision, TurnLimit, Flock,
    Escape, Health, Hysteresis, Wheels, Clearance, Traffic, Alert, Wander<2>, Wander<3>,
    DecisionTimer, Layout, Control => { serde::Serialize + serde::de::DeserializeOwned }
}

#[cfg(feature = "defmt")]
traits! {
    Error, Axis, Curve, Alert, Approach, Switch, Motor, Bounds<2>, Wrap<3>, Vision, TurnLimit, Flock,
    Escape, Health, DecisionTimer, Hysteresis, Wander<2>, Path<V>, PathState, Grid<2>, Wheels, Twist, Pose<V>,
    Leader<V>, Vehicle<V>, VehicleState, Agent<V>, AgentState, Control, Traffic, Wall<V>, Walls<V>, Hit<V>, Fence, Clearance, Layout,
    Terrain<[u32; 4]>, FlowField<[u32; 4]>, WallIndex<[Wall<V>; 1], [u32; 64]>, batch::Crowd<V, 2> => { defmt::Format }
}
