//! The agents as they were before the step, in plain words.
//!
//! A 2D agent is padded to 3D, which changes no bit. So what works on it is not generic, and is
//! optimised in a debug build too; see `simd/dispatch.rs`.

use crate::body::motor::Motor;
use crate::math::{Axis, VecN, Vector};
use crate::sense::grid::columns::Columns;
use crate::traffic::agent::Agent;
use crate::traffic::settings::Traffic;
use crate::traffic::sidestep::level_axes;
use crate::traffic::solver::{extent, footprint};
use crate::traffic::state::Body;

pub(super) const WORDS: usize = 17;
/// A body, then its motor. It is all zero for an agent that others skip.
pub(super) type Record = [u32; WORDS];
/// The bits of a vector.
pub(super) type Spot = [u32; 3];

/// It is in no cell of a grid, and is no answer.
pub(super) const NOWHERE: Spot = [f32::NAN.to_bits(), 0, 0];

const TAG: usize = 13;
const PRESENT: u8 = 1;
const SCRIPTED: u8 = 2;
const FIXED: u8 = 4;
const UP_AXES: [Option<Axis>; 4] = [Some(Axis::X), Some(Axis::Y), Some(Axis::Z), None];

#[inline(always)]
pub(super) fn padded<V: Vector<N>, const N: usize>(agent: &Agent<V>) -> Agent<[f32; 3]> {
    let Agent { position, velocity, desired, radius, motor, party } = *agent;
    let pad = |vector| VecN::of(vector).resized().0;
    Agent {
        position: pad(position),
        velocity: pad(velocity),
        desired: pad(desired),
        radius,
        motor,
        party,
    }
}

/// One on each axis that is nobody's up axis, and zero on the others.
pub(super) fn level_of(ups: impl Iterator<Item = Option<Axis>>) -> VecN<3> {
    ups.fold(level_axes(None), VecN::flattened)
}

/// Its position and the bits of its [`extent`]. That is zero for an agent that others skip.
pub(super) fn measure(agent: &Agent<[f32; 3]>, traffic: &Traffic, dt: f32) -> (Spot, u32) {
    Body::of(agent, traffic, dt).map_or((NOWHERE, 0), |body| {
        (bits(body.position), extent(traffic, &body, &agent.motor, dt).to_bits())
    })
}

/// Its record and the bits of its [`footprint`].
pub(super) fn record(agent: &Agent<[f32; 3]>, traffic: &Traffic, dt: f32) -> (Record, u32) {
    let Some(body) = Body::of(agent, traffic, dt) else { return ([0; WORDS], 0) };
    let flags = PRESENT | (u8::from(body.scripted) * SCRIPTED) | (u8::from(body.fixed) * FIXED);
    let tag = u32::from_le_bytes([flags, body.party, body.up.map_or(3, |up| up as u8), 0]);
    let ([x, y, z], [vx, vy, vz], [wx, wy, wz]) =
        (bits(body.position), bits(body.velocity), bits(body.wish));
    let [speed, radius, coast] = bits(VecN([body.wish_speed, body.radius, body.coast]));
    let (reach, motor) = (body.reach.to_bits(), agent.motor);
    let [a, b, c] =
        bits(VecN([motor.max_speed(), motor.max_acceleration(), motor.response_time()]));
    let record = [x, y, z, vx, vy, vz, wx, wy, wz, speed, radius, coast, reach, tag, a, b, c];
    (record, footprint(&body).to_bits())
}

#[inline(always)]
pub(super) fn bits(VecN([x, y, z]): VecN<3>) -> Spot {
    [x.to_bits(), y.to_bits(), z.to_bits()]
}

#[inline(always)]
pub(super) fn vector([x, y, z]: Spot) -> VecN<3> {
    VecN([f32::from_bits(x), f32::from_bits(y), f32::from_bits(z)])
}

#[inline(always)]
pub(super) fn body<const N: usize>(record: &Record) -> Body<N> {
    let number = |word: usize| f32::from_bits(record[word % WORDS]);
    let vector = |word: usize| VecN([number(word), number(word + 1), number(word + 2)]).resized();
    let [flags, party, up, _] = record[TAG].to_le_bytes();
    Body {
        position: vector(0),
        velocity: vector(3),
        wish: vector(6),
        wish_speed: number(9),
        radius: number(10),
        coast: number(11),
        reach: number(12),
        party,
        up: UP_AXES[usize::from(up % 4)],
        scripted: flags & SCRIPTED != 0,
        fixed: flags & FIXED != 0,
    }
}

/// `None` for an agent that does not steer.
#[inline(always)]
pub(super) fn motor(record: &Record) -> Option<Motor> {
    let [.., speed, acceleration, response] = *record;
    let number = f32::from_bits;
    let motor = Motor::new(number(speed), number(acceleration), number(response)).ok()?;
    let [flags, _, up, _] = record[TAG].to_le_bytes();
    let motor = UP_AXES[usize::from(up % 4)].map_or(motor, |up| motor.on_ground(up));
    (flags & (PRESENT | SCRIPTED) == PRESENT).then_some(motor)
}

/// All is in the grid's order.
#[derive(Clone, Copy)]
pub(super) struct Snapshot<'a> {
    pub(super) columns: &'a Columns<'a>,
    pub(super) records: &'a [Record],
    pub(super) footprints: &'a [u32],
    /// The places of the agents that are in no cell, and so may be anyone's neighbour.
    pub(super) outliers: &'a [u32],
}

impl<'a> Snapshot<'a> {
    /// `spare` has a word for each agent.
    pub(super) fn new(
        columns: &'a Columns<'a>,
        records: &'a [Record],
        footprints: &'a [u32],
        spare: &'a mut [u32],
    ) -> Self {
        let unplaced = records.iter().zip(0..).skip(columns.placed());
        let outliers = unplaced.filter(|(record, _)| record[TAG] != 0);
        let count = spare.iter_mut().zip(outliers).map(|(word, (_, place))| *word = place).count();
        Self { columns, records, footprints, outliers: spare.get(..count).unwrap_or_default() }
    }
}
