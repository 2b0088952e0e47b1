//! The settings that the `v0_1` files hold.

use serde::{Deserialize, Serialize};
use steermath::*;

pub const INF: f32 = f32::INFINITY;
pub const JSON: &str = include_str!("../../settings/v0_1.json");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub motor: Motor,
    pub switch: Switch,
    pub bounds: Bounds<3>,
    pub wrap: Wrap<2>,
    pub flock: Flock,
    pub escape: Escape,
    pub turn: TurnLimit,
    pub hysteresis: Hysteresis,
    pub health: Health,
}

pub const SAMPLE: Settings = Settings {
    motor: checked!(Motor::new(6.0, INF, 0.1)).on_ground(Axis::Y),
    switch: checked!(Switch::new(2.0, 6.5)).with_curve(Curve::Quintic),
    bounds: checked!(Bounds::new([-10.0, 0.0, -INF], [10.0, INF, 10.0])),
    wrap: checked!(Wrap::new([0.0, 0.0], [100.0, 50.0])),
    flock: checked!(Flock::new((12.0, 4.0), (72.0, 1.0), (84.0, 0.25))),
    escape: Escape::new(checked!(Switch::new(120.0, 180.0)), checked!(Vision::new(INF, 1.5))),
    turn: checked!(TurnLimit::new(0.07)),
    hysteresis: checked!(Hysteresis::new(0.3, 0.4)),
    health: checked!(Health::new(0.5)),
};
