//! The state of the agents before the step, stored as plain `u32` elements.
//!
//! A 2D agent is padded to 3D, which does not change any result. The code that works on it is
//! therefore not generic, and can be optimized in a debug build (see `simd/dispatch.rs`).

use crate::body::motor::Motor;
use crate::math::{Axis, VecN, Vector};
use crate::sense::grid::columns::Columns;
use crate::traffic::agent::Agent;
use crate::traffic::settings::Traffic;
use crate::traffic::solver::{interaction_radius, swept_radius};
use crate::traffic::state::StepState;

pub(super) const RECORD_LENGTH: usize = 17;
/// A packed [`StepState`], followed by the agent's motor. It is all zero for an invalid agent,
/// which others ignore.
pub(super) type Record = [u32; RECORD_LENGTH];
/// The bits of the three components of a vector.
pub(super) type PackedVec3 = [u32; 3];

/// A non-finite vector. As a position, it keeps an agent out of the grid's cells. As a velocity, it
/// means that there is no result.
pub(super) const PACKED_NAN: PackedVec3 = [f32::NAN.to_bits(), 0, 0];

/// The index of the record element that holds the flags, the party and the up axis.
const TAG: usize = 13;
const PRESENT: u8 = 1;
const KINEMATIC: u8 = 2;
const NEVER_YIELDS: u8 = 4;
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

/// Returns the agent's position and the bits of its [`interaction_radius`], which is zero for an
/// invalid agent.
pub(super) fn measure(agent: &Agent<[f32; 3]>, traffic: &Traffic, dt: f32) -> (PackedVec3, u32) {
    StepState::of(agent, traffic, dt).map_or((PACKED_NAN, 0), |state| {
        (pack(state.position), interaction_radius(traffic, &state, &agent.motor, dt).to_bits())
    })
}

/// Returns the agent's record and the bits of its [`swept_radius`].
pub(super) fn record(agent: &Agent<[f32; 3]>, traffic: &Traffic, dt: f32) -> (Record, u32) {
    let Some(state) = StepState::of(agent, traffic, dt) else { return ([0; RECORD_LENGTH], 0) };
    let flags = PRESENT
        | (u8::from(state.is_kinematic) * KINEMATIC)
        | (u8::from(state.never_yields) * NEVER_YIELDS);
    let tag = u32::from_le_bytes([flags, state.party, state.up.map_or(3, |up| up as u8), 0]);
    let ([x, y, z], [vx, vy, vz], [dx, dy, dz]) =
        (pack(state.position), pack(state.velocity), pack(state.desired));
    let [speed, radius, stop_factor] =
        pack(VecN([state.desired_speed, state.radius, state.stop_factor]));
    let (stop_range, motor) = (state.stop_range.to_bits(), agent.motor);
    let [a, b, c] =
        pack(VecN([motor.max_speed(), motor.max_acceleration(), motor.response_time()]));
    let record =
        [x, y, z, vx, vy, vz, dx, dy, dz, speed, radius, stop_factor, stop_range, tag, a, b, c];
    (record, swept_radius(&state).to_bits())
}

#[inline(always)]
pub(super) fn pack(VecN([x, y, z]): VecN<3>) -> PackedVec3 {
    [x.to_bits(), y.to_bits(), z.to_bits()]
}

#[inline(always)]
pub(super) fn unpack([x, y, z]: PackedVec3) -> VecN<3> {
    VecN([f32::from_bits(x), f32::from_bits(y), f32::from_bits(z)])
}

#[inline(always)]
pub(super) fn state<const N: usize>(record: &Record) -> StepState<N> {
    let number = |element: usize| f32::from_bits(record[element % RECORD_LENGTH]);
    let vector = |element: usize| {
        VecN([number(element), number(element + 1), number(element + 2)]).resized()
    };
    let [flags, party, up, _] = record[TAG].to_le_bytes();
    StepState {
        position: vector(0),
        velocity: vector(3),
        desired: vector(6),
        desired_speed: number(9),
        radius: number(10),
        stop_factor: number(11),
        stop_range: number(12),
        party,
        up: UP_AXES[usize::from(up % 4)],
        is_kinematic: flags & KINEMATIC != 0,
        never_yields: flags & NEVER_YIELDS != 0,
    }
}

/// Returns the agent's motor, or `None` if the agent is kinematic or invalid.
#[inline(always)]
pub(super) fn motor(record: &Record) -> Option<Motor> {
    let [.., speed, acceleration, response] = *record;
    let number = f32::from_bits;
    let motor = Motor::new(number(speed), number(acceleration), number(response)).ok()?;
    let [flags, _, up, _] = record[TAG].to_le_bytes();
    let motor = UP_AXES[usize::from(up % 4)].map_or(motor, |up| motor.on_ground(up));
    (flags & (PRESENT | KINEMATIC) == PRESENT).then_some(motor)
}

/// The state of all agents, in the grid's order.
#[derive(Clone, Copy)]
pub(super) struct Snapshot<'a> {
    pub(super) columns: &'a Columns<'a>,
    pub(super) records: &'a [Record],
    pub(super) swept_radii: &'a [u32],
    /// The sorted indices of the valid agents that are not in any cell. Each may be a neighbor of
    /// any agent.
    pub(super) outliers: &'a [u32],
}

impl<'a> Snapshot<'a> {
    /// Creates the snapshot, and lists the outliers in `scratch`, which has one element per agent.
    pub(super) fn new(
        columns: &'a Columns<'a>,
        records: &'a [Record],
        swept_radii: &'a [u32],
        scratch: &'a mut [u32],
    ) -> Self {
        let outside_cells = records.iter().zip(0..).skip(columns.count_in_cells());
        let outliers = outside_cells.filter(|(record, _)| record[TAG] != 0);
        let count = scratch
            .iter_mut()
            .zip(outliers)
            .map(|(element, (_, sorted_index))| *element = sorted_index)
            .count();
        Self { columns, records, swept_radii, outliers: scratch.get(..count).unwrap_or_default() }
    }
}
