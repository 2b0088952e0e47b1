//! The mirrors through which the settings types are stored.

use serde::{Deserialize, Serialize};

use super::number::{Count, Number};
use super::variant::UpAxis;
use super::{LoadError, stored_as};
use crate::behavior::{escape, flock};
use crate::body::{health, motor, turn};
use crate::combine::hysteresis;
use crate::combine::switch::{self, Curve};
use crate::flow::layout;
use crate::sense::vision;
use crate::traffic;
use crate::walls::steer::clearance;
use crate::wheels::limits;
use crate::world::{bounds, wrap};

/// Defines the mirror and serde impls of a type whose fields are all numbers. Each field must have
/// a getter of the same name, and the fields must be in the order of the arguments of `new`.
macro_rules! stored_numbers {
    ($module:ident::$type:ident { $($field:ident),* }) => {
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $type { $($field: Number,)* }

        stored_as!(
            $module::$type,
            $type,
            |value| $type { $($field: Number::new(value.$field()),)* },
            |mirror| Self::new($(mirror.$field.get(stringify!($field))?),*)?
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
    |value| Switch {
        inner: Number::new(value.inner()),
        outer: Number::new(value.outer()),
        curve: value.curve()
    },
    |mirror| Self::new(mirror.inner.get("inner")?, mirror.outer.get("outer")?)?
        .with_curve(mirror.curve)
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Motor {
    max_speed: Number,
    max_acceleration: Number,
    response_time: Number,
    up: UpAxis,
}

stored_as!(
    motor::Motor,
    Motor,
    |value| Motor {
        max_speed: Number::new(value.max_speed()),
        max_acceleration: Number::new(value.max_acceleration()),
        response_time: Number::new(value.response_time()),
        up: UpAxis(value.up()),
    },
    |mirror| {
        let motor = Self::new(
            mirror.max_speed.get("max_speed")?,
            mirror.max_acceleration.get("max_acceleration")?,
            mirror.response_time.get("response_time")?,
        )?;
        mirror.up.0.map_or(motor, |up| motor.on_ground(up))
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
    |value| Wheels {
        max_yaw_rate: Number::new(value.max_yaw_rate()),
        turning_radius: Number::new(value.turning_radius()),
        min_speed: Number::new(value.min_speed()),
        motor: value.motor(),
    },
    |mirror| Self::new(mirror.motor, mirror.max_yaw_rate.get("max_yaw_rate")?)?
        .with_turning_radius(mirror.turning_radius.get("turning_radius")?)?
        .with_min_speed(mirror.min_speed.get("min_speed")?)?
);

/// Defines the mirror and serde impls of `Bounds` or `Wrap`. The dimensions are listed, because
/// serde implements its traits only for arrays of specific lengths.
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
            |value| $type { min: value.min().map(Number::new), max: value.max().map(Number::new) },
            |mirror| Self::new(
                Number::get_all(mirror.min, "min")?,
                Number::get_all(mirror.max, "max")?,
            )?
        );)*
    };
}

stored_corners!(bounds::Bounds, 2, 3);
stored_corners!(wrap::Wrap, 2, 3);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Layout {
    origin: [Number; 2],
    cell_size: Number,
    columns: Count,
    rows: Count,
    up: UpAxis,
}

stored_as!(
    layout::Layout,
    Layout,
    |value| Layout {
        origin: value.origin().map(Number::new),
        cell_size: Number::new(value.cell_size()),
        columns: Count::new(value.columns()),
        rows: Count::new(value.rows()),
        up: UpAxis(Some(value.up())),
    },
    |mirror| {
        let layout = Self::new(
            Number::get_all(mirror.origin, "origin")?,
            mirror.cell_size.get("cell_size")?,
            mirror.columns.get("columns")?,
            mirror.rows.get("rows")?,
        )?;
        mirror.up.0.map_or(layout, |up| layout.on_ground(up))
    }
);

/// The radius and weight of one flocking rule: separation, alignment or cohesion.
#[derive(Serialize, Deserialize)]
// Saved RON files contain this struct name, so it must not change.
#[serde(rename = "Urge")]
#[serde(deny_unknown_fields, expecting = "a `radius` and a `weight`")]
struct FlockRule {
    radius: Number,
    weight: Number,
}

impl FlockRule {
    fn new((radius, weight): (f32, f32)) -> Self {
        Self { radius: Number::new(radius), weight: Number::new(weight) }
    }

    /// Returns `(radius, weight)`, or an error that names the rule.
    fn get(self, name: &'static str) -> Result<(f32, f32), LoadError> {
        Ok((self.radius.get(name)?, self.weight.get(name)?))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Flock {
    separation: FlockRule,
    alignment: FlockRule,
    cohesion: FlockRule,
    #[serde(default = "unlimited_vision")]
    vision: vision::Vision,
}

fn unlimited_vision() -> vision::Vision {
    vision::Vision::ALL
}

stored_as!(
    flock::Flock,
    Flock,
    |value| Flock {
        separation: FlockRule::new(value.separation()),
        alignment: FlockRule::new(value.alignment()),
        cohesion: FlockRule::new(value.cohesion()),
        vision: value.vision(),
    },
    |mirror| Self::new(
        mirror.separation.get("separation")?,
        mirror.alignment.get("alignment")?,
        mirror.cohesion.get("cohesion")?,
    )?
    .with_vision(mirror.vision)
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
    |value| Escape { switch: value.switch(), vision: value.vision() },
    |mirror| Self::new(mirror.switch, mirror.vision)
);
