//! The state of the agents before the step, stored as plain `u32` elements.
//!
//! A 2D agent is padded to 3D, which does not change any result. The code that works on it is
//! therefore not generic, and can be optimized in a debug build (see `simd/dispatch.rs`).

use crate::body::motor::Motor;
use crate::math::{Axis, VecN, Vector};
use crate::sense::grid::columns::Columns;
use crate::traffic::agent::Agent;
use crate::traffic::impulses::Momentum;
use crate::traffic::progress::Progress;
use crate::traffic::settings::Traffic;
use crate::traffic::solver::{Solution, interaction_radius, swept_radius};
use crate::traffic::step_state::StepState;

pub(super) const RECORD_LENGTH: usize = 29;
/// A packed [`StepState`], followed by the agent's motor. It is all zero for an invalid agent,
/// which others ignore.
pub(super) type Record = [u32; RECORD_LENGTH];
/// The bits of the three components of a vector.
pub(super) type PackedVec3 = [u32; 3];

/// A non-finite vector. As a position, it keeps an agent out of the grid's cells.
pub(super) const PACKED_NAN: PackedVec3 = [f32::NAN.to_bits(), 0, 0];

pub(super) const SOLUTION_LENGTH: usize = 13;
/// The bits of a [`Solution`]. A non-finite velocity means that there is no solution, or no momentum.
/// The recovery speed is never negative, so its sign bit holds `is_pinned`.
pub(super) type PackedSolution = [u32; SOLUTION_LENGTH];
pub(super) const NO_SOLUTION: PackedSolution = [f32::NAN.to_bits(); _];

#[inline(always)]
pub(super) fn pack_solution<const N: usize>(solution: Solution<N>) -> PackedSolution {
    let ([x, y, z], [a, b, c, d, e, f]) =
        (pack(solution.velocity.resized()), solution.progress.to_bits());
    let ([kept_x, kept_y, kept_z], recovery_speed) =
        solution.momentum.map_or((PACKED_NAN, 0), |it| {
            (
                pack(it.velocity.resized()),
                it.recovery_speed.to_bits() | u32::from(it.is_pinned) << 31,
            )
        });
    [x, y, z, kept_x, kept_y, kept_z, recovery_speed, a, b, c, d, e, f]
}

#[inline(always)]
pub(super) fn unpack_solution<const N: usize>(
    [x, y, z, kept_x, kept_y, kept_z, recovery_speed, progress @ ..]: PackedSolution,
) -> Option<Solution<N>> {
    let velocity = unpack([x, y, z]).resized().finite()?;
    let kept = unpack([kept_x, kept_y, kept_z]).resized().finite();
    let momentum = kept.map(|velocity| Momentum {
        velocity,
        recovery_speed: f32::from_bits(recovery_speed).abs(),
        is_pinned: recovery_speed >> 31 != 0,
    });
    Some(Solution { velocity, progress: Progress::from_bits(progress), momentum })
}

// The index at which each part of a record starts.
const POSITION: usize = 0;
const VELOCITY: usize = 3;
const DESIRED: usize = 6;
const GOAL: usize = 9;
const SCALARS: usize = 12;
/// This element holds the flags, the up axis and the field ID.
const TAG: usize = 18;
const MASS: usize = 19;
const PROGRESS: usize = 20;
const MOTOR: usize = 26;

const PRESENT: u8 = 1;
const KINEMATIC: u8 = 2;
const NEVER_YIELDS: u8 = 4;
const HAS_ARRIVED_ONCE: u8 = 8;
const DIRECT: u8 = 16;
const BALLISTIC: u8 = 32;
const PINNED: u8 = 64;
const UP_AXES: [Option<Axis>; 4] = [Some(Axis::X), Some(Axis::Y), Some(Axis::Z), None];

#[inline(always)]
pub(super) fn padded<V: Vector<N>, const N: usize>(agent: &Agent<V>) -> Agent<[f32; 3]> {
    let pad = |vector| VecN::of(vector).resized().0;
    let mut padded = Agent::new(pad(agent.position), agent.radius, agent.motor);
    (padded.velocity, padded.desired) = (pad(agent.velocity), pad(agent.desired));
    (padded.goal, padded.state) = (agent.goal.map(pad), agent.state);
    (padded.mass, padded.control) = (agent.mass, agent.control);
    padded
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
        | (u8::from(state.never_yields) * NEVER_YIELDS)
        | (u8::from(state.has_arrived_once) * HAS_ARRIVED_ONCE)
        | (u8::from(state.is_direct) * DIRECT)
        | (u8::from(state.is_ballistic) * BALLISTIC)
        | (u8::from(state.is_pinned) * PINNED);
    let [id_low, id_high] = state.field_id.to_le_bytes();
    let tag = u32::from_le_bytes([flags, state.up.map_or(3, |up| up as u8), id_low, id_high]);
    let mut record = [0; RECORD_LENGTH];
    let motor = agent.motor;
    for (start, vector) in [
        (POSITION, state.position),
        (VELOCITY, state.velocity),
        (DESIRED, state.desired),
        (GOAL, state.goal),
        (MOTOR, VecN([motor.max_speed(), motor.max_acceleration(), motor.response_time()])),
    ] {
        write(&mut record, start, pack(vector));
    }
    let StepState { desired_speed, radius, stop_factor, stop_range, route_length, urgency, .. } =
        state;
    let scalars = [desired_speed, radius, stop_factor, stop_range, route_length, urgency];
    write(&mut record, SCALARS, scalars.map(f32::to_bits));
    write(&mut record, PROGRESS, state.progress.to_bits());
    (record[TAG], record[MASS]) = (tag, state.mass.to_bits());
    (record, swept_radius(traffic, &state).to_bits())
}

#[inline(always)]
fn write<const LENGTH: usize>(record: &mut Record, start: usize, elements: [u32; LENGTH]) {
    if let Some(part) = record.get_mut(start..).and_then(<[u32]>::first_chunk_mut) {
        *part = elements;
    }
}

#[inline(always)]
fn read<const LENGTH: usize>(record: &Record, start: usize) -> [u32; LENGTH] {
    record.get(start..).and_then(<[u32]>::first_chunk).copied().unwrap_or([0; LENGTH])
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
    let (vector, number) = (|start| unpack(read(record, start)).resized(), f32::from_bits);
    let [desired_speed, radius, stop_factor, stop_range, route_length, urgency] =
        read(record, SCALARS);
    let [flags, up, id_low, id_high] = record[TAG].to_le_bytes();
    StepState {
        position: vector(POSITION),
        velocity: vector(VELOCITY),
        desired: vector(DESIRED),
        desired_speed: number(desired_speed),
        radius: number(radius),
        mass: number(record[MASS]),
        stop_factor: number(stop_factor),
        stop_range: number(stop_range),
        goal: vector(GOAL),
        route_length: number(route_length),
        field_id: u16::from_le_bytes([id_low, id_high]),
        has_arrived_once: flags & HAS_ARRIVED_ONCE != 0,
        progress: Progress::from_bits(read(record, PROGRESS)),
        urgency: number(urgency),
        up: UP_AXES[usize::from(up % 4)],
        is_kinematic: flags & KINEMATIC != 0,
        is_direct: flags & DIRECT != 0,
        is_ballistic: flags & BALLISTIC != 0,
        is_pinned: flags & PINNED != 0,
        never_yields: flags & NEVER_YIELDS != 0,
    }
}

/// Returns the agent's motor, or `None` if the agent is kinematic or invalid.
#[inline(always)]
pub(super) fn motor(record: &Record) -> Option<Motor> {
    let [speed, acceleration, response] = read(record, MOTOR);
    let number = f32::from_bits;
    let motor = Motor::new(number(speed), number(acceleration), number(response)).ok()?;
    let [flags, up, ..] = record[TAG].to_le_bytes();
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
