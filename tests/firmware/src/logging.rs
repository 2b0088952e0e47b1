//! Compiles only if every public type can be logged with defmt.

use steermath::*;

const fn logs<T: defmt::Format>() {}

const _: () = {
    logs::<(Error, Axis, Curve, Switch, Motor, Bounds<2>, Bounds<3>)>();
    logs::<(Vision, Flock, Escape, Alert, TurnLimit, Health, DecisionTimer, Wrap<2>, Grid<2>)>();
    logs::<(Approach, Hysteresis, Wander<2>, Path<[f32; 2]>)>();
};
