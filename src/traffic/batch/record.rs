//! The state of an agent before the step, stored as plain `u32` elements.

use crate::math::{Axis, Lanes, VecN, max};
use crate::simd::Backend;
use crate::traffic::limits::Motors;
use crate::traffic::progress::Progress;
use crate::traffic::settings::Traffic;
use crate::traffic::step_state::StepState;

/// A [`StepState`] and a motor, in rows of four elements, which SIMD code gathers quickly. The third
/// row holds the z components in 3D, and the expected velocity in 2D. The first cache line holds all
/// that the tests of a candidate read.
pub(super) type Record = [[u32; 4]; 8];

// The flags lie in the exponent field, so that comparing one with zero as a float is fast.
const KINEMATIC: u32 = 1 << 23;
const NEVER_YIELDS: u32 = 1 << 24;
const HAS_ARRIVED_ONCE: u32 = 1 << 25;
const DIRECT: u32 = 1 << 26;
const BALLISTIC: u32 = 1 << 27;
const PINNED: u32 = 1 << 28;
const GROUND: u32 = 1 << 29;

/// What a record holds, with one agent in each lane.
pub(super) struct Contents<const N: usize, L: Lanes> {
    pub(super) state: StepState<N, L>,
    pub(super) motor: Motors<L>,
    /// The gap within which the agent can obstruct another's step, or be seen as an obstacle.
    pub(super) reach: L,
    /// The result of [`StepState::expected_velocity`].
    pub(super) expected: VecN<N, L>,
}

impl<const N: usize> Contents<N, f32> {
    #[inline(always)]
    pub(super) fn new(state: StepState<N>, motor: Motors<f32>, traffic: &Traffic) -> Self {
        let seen_from = if state.is_fixed() { traffic.look_ahead() } else { 0.0 };
        Self {
            state,
            motor,
            reach: max(seen_from, state.stop_range),
            expected: state.expected_velocity(),
        }
    }

    /// `is_flat` tells whether the record will be read in 2D.
    #[inline(always)]
    pub(super) fn to_record(&self, is_flat: bool) -> Record {
        let Self { ref state, motor, reach, expected: VecN(expected) } = *self;
        let flags = (u32::from(state.is_kinematic) * KINEMATIC)
            | (u32::from(state.never_yields) * NEVER_YIELDS)
            | (u32::from(state.has_arrived_once) * HAS_ARRIVED_ONCE)
            | (u32::from(state.is_direct) * DIRECT)
            | (u32::from(state.is_ballistic) * BALLISTIC)
            | (u32::from(state.is_pinned) * PINNED)
            | (u32::from(state.is_ground) * GROUND);
        let (VecN(p), VecN(v)) = (state.position.resized::<3>(), state.velocity.resized::<3>());
        let (VecN(d), VecN(g)) = (state.desired.resized::<3>(), state.goal.resized::<3>());
        let progress = state.progress;
        let row =
            |a: f32, b: f32, c: f32, d: f32| [a.to_bits(), b.to_bits(), c.to_bits(), d.to_bits()];
        [
            row(p[0], p[1], v[0], v[1]),
            row(state.radius, state.mass, f32::from_bits(flags), reach),
            if is_flat {
                row(expected[0], expected[1], 0.0, 0.0)
            } else {
                row(p[2], v[2], d[2], g[2])
            },
            row(d[0], d[1], state.urgency, state.max_deviation),
            row(g[0], g[1], state.field_id, state.route_length),
            row(state.desired_speed, state.stop_factor, state.stop_range, progress.yield_time),
            row(progress.settled, progress.cluster_radius, progress.backlog, progress.waited),
            row(progress.deadlock, motor.max_speed, motor.max_acceleration, motor.response_time),
        ]
    }

    /// Reads one record. The compiler leaves out the parts that the caller does not use.
    #[inline(always)]
    pub(super) fn read(record: &Record, up: Option<Axis>) -> Self {
        Self::from_rows(
            up,
            #[inline(always)]
            |row| {
                let [a, b, c, d] = record[row % 8];
                [f32::from_bits(a), f32::from_bits(b), f32::from_bits(c), f32::from_bits(d)]
            },
        )
    }
}

impl<const N: usize, L: Lanes> Contents<N, L> {
    /// Reads one record into each lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn gather<B: Backend<Lanes = L>>(
        backend: B,
        records: &[&Record; 8],
        up: Option<Axis>,
    ) -> Self {
        Self::from_rows(
            up,
            #[inline(always)]
            |row| {
                backend.gather_rows(
                    #[inline(always)]
                    |lane| &records[lane % 8][row % 8],
                )
            },
        )
    }

    #[inline(always)]
    fn from_rows(up: Option<Axis>, row: impl Fn(usize) -> [L; 4]) -> Self {
        let [px, py, vx, vy] = row(0);
        let [radius, mass, flags, reach] = row(1);
        let [pz, vz, dz, gz] = row(2);
        let [dx, dy, urgency, max_deviation] = row(3);
        let [gx, gy, field_id, route_length] = row(4);
        let [desired_speed, stop_factor, stop_range, yield_time] = row(5);
        let [settled, cluster_radius, backlog, waited] = row(6);
        let [deadlock, max_speed, max_acceleration, response_time] = row(7);
        let state = StepState {
            position: VecN([px, py, pz]).resized(),
            velocity: VecN([vx, vy, vz]).resized(),
            desired: VecN([dx, dy, dz]).resized(),
            desired_speed,
            radius,
            mass,
            stop_factor,
            stop_range,
            max_deviation,
            goal: VecN([gx, gy, gz]).resized(),
            route_length,
            field_id,
            has_arrived_once: has(flags, HAS_ARRIVED_ONCE),
            progress: Progress { settled, waited, cluster_radius, backlog, deadlock, yield_time },
            urgency,
            up,
            is_ground: has(flags, GROUND),
            is_kinematic: has(flags, KINEMATIC),
            is_direct: has(flags, DIRECT),
            is_ballistic: has(flags, BALLISTIC),
            is_pinned: has(flags, PINNED),
            never_yields: has(flags, NEVER_YIELDS),
        };
        let expected = if N == 2 { VecN([pz, vz]).resized() } else { state.expected_velocity() };
        Self {
            state,
            motor: Motors { max_speed, max_acceleration, response_time },
            reach,
            expected,
        }
    }
}

#[inline(always)]
fn has<L: Lanes>(flags: L, flag: u32) -> L::Mask {
    !flags.and_bits(flags.splat(f32::from_bits(flag))).is_zero()
}
