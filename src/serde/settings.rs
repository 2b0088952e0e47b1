//! The mirrors of the settings.

use serde::{Deserialize, Serialize};

use super::number::Number;
use super::{Fault, stored_as};
use crate::behavior::{escape, flock};
use crate::body::{health, motor, turn};
use crate::combine::hysteresis;
use crate::combine::switch::{self, Curve};
use crate::math::Axis;
use crate::sense::vision;
use crate::traffic;
use crate::walls::steer::clearance;
use crate::wheels::limits;
use crate::world::{bounds, wrap};

/// A mirror whose fields are all numbers, with the type's getters and constructor order.
macro_rules! stored_numbers {
    ($module:ident::$type:ident { $($field:ident),* }) => {
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $type { $($field: Number,)* }

        stored_as!(
            $module::$type,
            $type,
            |it| $type { $($field: Number::new(it.$field()),)* },
            |it| Self::new($(it.$field.get(stringify!($field))?),*)?
        );
    };
}

stored_numbers!(vision::Vision { range, blind_angle });
stored_numbers!(turn::TurnLimit { max_angle });
stored_numbers!(hysteresis::Hysteresis { enter, leave });
stored_numbers!(health::Health { level });
stored_numbers!(clearance::Clearance { radius, margin, detour });
stored_numbers!(traffic::Traffic { margin, look_ahead });

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Switch {
    inner: Number,
    outer: Number,
    #[serde(default)]
    curve: Curve,
}

stored_as!(
    switch::Switch,
    Switch,
    |it| Switch {
        inner: Number::new(it.inner()),
        outer: Number::new(it.outer()),
        curve: it.curve()
    },
    |it| Self::new(it.inner.get("inner")?, it.outer.get("outer")?)?.with_curve(it.curve)
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Motor {
    max_speed: Number,
    max_acceleration: Number,
    response_time: Number,
    up: Option<Axis>,
}

stored_as!(
    motor::Motor,
    Motor,
    |it| Motor {
        max_speed: Number::new(it.max_speed()),
        max_acceleration: Number::new(it.max_acceleration()),
        response_time: Number::new(it.response_time()),
        up: it.up(),
    },
    |it| {
        let motor = Self::new(
            it.max_speed.get("max_speed")?,
            it.max_acceleration.get("max_acceleration")?,
            it.response_time.get("response_time")?,
        )?;
        it.up.map_or(motor, |up| motor.on_ground(up))
    }
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wheels {
    max_yaw_rate: Number,
    #[serde(default = "zero")]
    turning_radius: Number,
    #[serde(default = "zero")]
    min_speed: Number,
    motor: motor::Motor,
}

fn zero() -> Number {
    Number::new(0.0)
}

stored_as!(
    limits::Wheels,
    Wheels,
    |it| Wheels {
        max_yaw_rate: Number::new(it.max_yaw_rate()),
        turning_radius: Number::new(it.turning_radius()),
        min_speed: Number::new(it.min_speed()),
        motor: it.motor(),
    },
    |it| Self::new(it.motor, it.max_yaw_rate.get("max_yaw_rate")?)?
        .with_turning_radius(it.turning_radius.get("turning_radius")?)?
        .with_min_speed(it.min_speed.get("min_speed")?)?
);

/// `Bounds` or `Wrap`. serde has impls only for arrays of a known length.
macro_rules! stored_corners {
    ($module:ident::$type:ident, $($n:literal),*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $type<Corner> {
            min: Corner,
            max: Corner,
        }

        $(stored_as!(
            $module::$type<$n>,
            $type<[Number; $n]>,
            |it| $type { min: it.min().map(Number::new), max: it.max().map(Number::new) },
            |it| Self::new(Number::get_all(it.min, "min")?, Number::get_all(it.max, "max")?)?
        );)*
    };
}

stored_corners!(bounds::Bounds, 2, 3);
stored_corners!(wrap::Wrap, 2, 3);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a `radius` and a `weight`")]
struct Urge {
    radius: Number,
    weight: Number,
}

impl Urge {
    fn new((radius, weight): (f32, f32)) -> Self {
        Self { radius: Number::new(radius), weight: Number::new(weight) }
    }

    fn get(self, name: &'static str) -> Result<(f32, f32), Fault> {
        Ok((self.radius.get(name)?, self.weight.get(name)?))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Flock {
    separation: Urge,
    alignment: Urge,
    cohesion: Urge,
    #[serde(default = "all_around")]
    vision: vision::Vision,
}

fn all_around() -> vision::Vision {
    vision::Vision::ALL
}

stored_as!(
    flock::Flock,
    Flock,
    |it| Flock {
        separation: Urge::new(it.separation()),
        alignment: Urge::new(it.alignment()),
        cohesion: Urge::new(it.cohesion()),
        vision: it.vision(),
    },
    |it| Self::new(
        it.separation.get("separation")?,
        it.alignment.get("alignment")?,
        it.cohesion.get("cohesion")?,
    )?
    .with_vision(it.vision)
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Escape {
    switch: switch::Switch,
    vision: vision::Vision,
}

stored_as!(
    escape::Escape,
    Escape,
    |it| Escape { switch: it.switch(), vision: it.vision() },
    |it| Self::new(it.switch, it.vision)
);
