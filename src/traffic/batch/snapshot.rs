//! The state of all agents before the step.
//!
//! A debug build pads a 2D agent to 3D, which does not change any result. The code that works on it
//! is then not generic, and can be optimized (see `simd/dispatch.rs`).

use super::leaf_filter::{self, Courses};
use super::order::Placement;
use super::outcome::{self, PackedOutcome};
use super::record::{Contents, Record};
use super::rest::Rest;
use super::space::Space;
use super::tree::{self, Node, Tree};
use crate::behavior::coincident::COINCIDENT_DISTANCE;
use crate::math::{Axis, Lanes, VecN, Vector};
use crate::traffic::aabb::Aabb;
use crate::traffic::agent::Agent;
use crate::traffic::constraints::SKIN;
use crate::traffic::control::Control;
use crate::traffic::limits::Motors;
use crate::traffic::settings::Traffic;
use crate::traffic::step_state::StepState;

/// The valid agents, in sorted order.
#[derive(Clone, Copy)]
pub(super) struct Snapshot<'a> {
    pub(super) records: &'a [Record],
    /// The original index of each agent.
    pub(super) order: &'a [u32],
    pub(super) tree: Tree<'a>,
    /// One element for each leaf.
    pub(super) courses: &'a [Courses],
    /// The up axis of the ground agents, in the solver's coordinates.
    pub(super) up: Option<Axis>,
}

#[inline(always)]
pub(super) fn placement<V: Vector<N>, const N: usize>(agent: &Agent<V>, space: Space) -> Placement {
    let Agent { radius, motor, control, .. } = *agent;
    let up = Axis::within::<N>(motor.up()).or(space.ground);
    let convert = |vector: VecN<N>| vector.resized().flattened(up).to_z_up(space.ground);
    let position = VecN::of(agent.position);
    Placement {
        position: if position.is_finite() { convert(position) } else { position.resized() },
        velocity: convert(VecN::of(agent.velocity)),
        radius,
        motor,
        can_brake: control != Control::Kinematic
            && !agent.state.is_knocked_back
            && motor.max_acceleration() > 0.0,
        is_column: up.is_some() && space.ground.is_none(),
    }
}

#[inline(always)]
fn padded<V: Vector<N>, const N: usize>(agent: &Agent<V>) -> Agent<[f32; 3]> {
    let pad = |vector| VecN::of(vector).resized().0;
    let mut padded = Agent::new(pad(agent.position), agent.radius, agent.motor);
    (padded.velocity, padded.desired) = (pad(agent.velocity), pad(agent.desired));
    (padded.goal, padded.state) = (agent.goal.map(pad), agent.state);
    (padded.mass, padded.control) = (agent.mass, agent.control);
    padded
}

/// Starts to load some agents into the cache. They are scattered in memory, and the work on each is
/// too long for the processor to look past it.
#[inline(always)]
pub(super) fn prefetch<V>(agents: &[Agent<V>], indices: &[u32]) {
    let mut bits = 0;
    for agent in indices.iter().filter_map(|&index| agents.get(index as usize)) {
        bits ^= agent.radius.to_bits()
            ^ agent.state.rest
            ^ agent.control as u32
            ^ u32::from(agent.goal.is_some());
    }
    core::hint::black_box(bits);
}

/// The place of one agent in the storage.
pub(super) struct Entry<'a> {
    pub(super) record: &'a mut Record,
    pub(super) outcome: &'a mut PackedOutcome,
    pub(super) leaf: &'a mut Node,
    pub(super) courses: &'a mut Courses,
    pub(super) child: usize,
}

impl Entry<'_> {
    /// Stores a valid agent, with the outcome that it gets if it is not solved.
    #[inline(always)]
    pub(super) fn store<V: Vector<N>, const N: usize>(
        self,
        agent: &Agent<V>,
        traffic: &Traffic,
        space: Space,
        dt: f32,
    ) {
        if cfg!(debug_assertions) {
            self.store_padded(&padded(agent), traffic, space, dt);
        } else {
            self.store_as_it_is(agent, traffic, space, dt);
        }
    }

    fn store_padded(self, agent: &Agent<[f32; 3]>, traffic: &Traffic, space: Space, dt: f32) {
        self.store_as_it_is(agent, traffic, space, dt);
    }

    #[inline(always)]
    fn store_as_it_is<V: Vector<N>, const N: usize>(
        self,
        agent: &Agent<V>,
        traffic: &Traffic,
        space: Space,
        dt: f32,
    ) {
        let motor = space.ground.map_or(agent.motor, |up| agent.motor.on_ground(up));
        let Some(mut state) = StepState::with_motor(agent, motor, traffic, dt) else { return };
        state.is_ground &= state.up == space.solver_up();
        if N == 3 && space.ground.is_some() {
            for vector in
                [&mut state.position, &mut state.velocity, &mut state.desired, &mut state.goal]
            {
                *vector = vector.resized().to_z_up(space.ground).resized();
            }
        }
        let contents = Contents::new(state, Motors::of(&motor), traffic);
        let rest = Rest::of(&contents, traffic, agent.state.rest);
        *self.record = contents.to_record(N == 2 || space.is_flat);
        leaf_filter::set_course(self.courses, self.child, &state);
        *self.outcome = outcome::unchanged(&state.progress, rest.next);
        let aabb = box_around(&state, contents.reach);
        tree::set_child(self.leaf, self.child, &aabb, [!rest.is_dormant, !state.is_kinematic]);
    }
}

/// Returns the box that holds everything within `gap` of an agent's surface.
#[inline(always)]
pub(super) fn box_around<const N: usize, L: Lanes>(state: &StepState<N, L>, gap: L) -> Aabb<N, L> {
    let half_extent = (state.radius + gap) * 1.001 + allowance(state);
    Aabb::around(state.position, half_extent).extruded(state.up, state.is_ground)
}

/// Returns what a search adds to its range for skins and rounding, besides 1 part in 1,000.
#[inline(always)]
pub(super) fn allowance<const N: usize, L: Lanes>(state: &StepState<N, L>) -> L {
    state.position.max_abs() * (2.0 * SKIN) + COINCIDENT_DISTANCE
}
