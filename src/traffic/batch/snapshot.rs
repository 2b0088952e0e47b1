//! The state of all agents before the step.
//!
//! A debug build pads a 2D agent to 3D, which does not change any result. The code that works on it
//! is then not generic, and can be optimized (see `simd/dispatch.rs`).

use super::boxes::swept_box;
use super::leaf_filter::{self, Courses};
use super::order::Placement;
use super::outcome::{self, PackedOutcome};
use super::record::{Contents, Record};
use super::rest::Rest;
use super::space::Space;
use super::storage::CACHE_LINE;
use super::tree::{self, FANOUT, Node, Tree};
use crate::math::{Axis, VecN, Vector};
use crate::traffic::agent::Agent;
use crate::traffic::control::Control;
use crate::traffic::limits::Motors;
use crate::traffic::settings::Traffic;
use crate::traffic::step_state::StepState;

/// The number of elements that [`prefetch`] loads.
pub(super) const PREFETCH_LENGTH: usize = 64;
/// How many leaves ahead [`Snapshot::prefetch_ahead_of`] loads. In a crowd of 100,000, that is
/// beyond the next of the strips into which `order.rs` sorts the agents.
const PREFETCH_DISTANCE: usize = 256;
/// The storage of a smaller crowd stays in the cache.
const MAX_CACHED_AGENTS: usize = 20_000;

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

impl Snapshot<'_> {
    /// Loads some later leaves into the cache, if the crowd is too large to be there already. A search
    /// would otherwise wait for each of them in turn.
    #[inline(always)]
    pub(super) fn prefetch_ahead_of(&self, leaf: usize) {
        let group = PREFETCH_LENGTH / FANOUT;
        if self.records.len() < MAX_CACHED_AGENTS || !leaf.is_multiple_of(group) {
            return;
        }
        let mut bits = 0;
        for leaf in (leaf + PREFETCH_DISTANCE..).take(group) {
            let records = self.records.get(leaf * FANOUT..(leaf + 1) * FANOUT).unwrap_or_default();
            let rows =
                [self.tree.leaf(leaf).map(|it| &it[..]), self.courses.get(leaf).map(|it| &it[..])];
            for elements in
                rows.into_iter().flatten().chain([records.as_flattened().as_flattened()])
            {
                bits = elements.iter().step_by(CACHE_LINE).fold(bits, |bits, it| bits ^ it);
            }
        }
        core::hint::black_box(bits);
    }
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

/// Loads the elements with the first few of these indices into the cache, by reading some of their
/// bits. They are scattered in memory, and the work on each is too long for the processor to look
/// past it.
#[inline(always)]
pub(super) fn prefetch<T>(elements: &[T], indices: &[u32], bits_of: impl Fn(&T) -> u32) {
    let next =
        indices.iter().take(PREFETCH_LENGTH).filter_map(|&index| elements.get(index as usize));
    core::hint::black_box(next.fold(0, |bits, element| bits ^ bits_of(element)));
}

#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub(super) traffic: &'a Traffic,
    pub(super) space: Space,
    pub(super) dt: f32,
}

/// The storage for some leaves, with one element of each slice for each leaf.
pub(super) type Leaves<'a> = (
    (&'a mut [[Record; FANOUT]], &'a mut [[PackedOutcome; FANOUT]]),
    (&'a mut [Node], &'a mut [Courses]),
);

/// Stores the agents with these indices, which are valid, in consecutive leaves.
pub(super) fn store_all<V: Vector<N>, const N: usize>(
    agents: &[Agent<V>],
    indices: &[u32],
    ((records, outcomes), (leaves, courses)): Leaves,
    settings: Settings,
) {
    let (records, outcomes) = (records.as_flattened_mut(), outcomes.as_flattened_mut());
    for (position, ((&index, record), outcome)) in
        indices.iter().zip(records).zip(outcomes).enumerate()
    {
        if position % PREFETCH_LENGTH == 0 {
            prefetch(agents, indices.get(position..).unwrap_or_default(), |agent| {
                let [position, velocity, desired] = [agent.position, agent.velocity, agent.desired]
                    .map(|it| VecN::of(it).0[0].to_bits());
                position
                    ^ velocity
                    ^ desired
                    ^ agent.mass.to_bits()
                    ^ agent.state.rest
                    ^ agent.control as u32
                    ^ u32::from(agent.goal.is_some())
            });
        }
        let (Some(agent), Some(leaf), Some(courses)) = (
            agents.get(index as usize),
            leaves.get_mut(position / FANOUT),
            courses.get_mut(position / FANOUT),
        ) else {
            return;
        };
        let child = position % FANOUT;
        if child == 0 {
            tree::clear(leaf);
        }
        let entry = Entry { record, outcome, leaf, courses, child };
        if cfg!(debug_assertions) {
            entry.store_padded(&padded(agent), settings)
        } else {
            entry.store(agent, settings)
        }
    }
}

/// The place of one agent in the storage.
struct Entry<'a> {
    record: &'a mut Record,
    outcome: &'a mut PackedOutcome,
    leaf: &'a mut Node,
    courses: &'a mut Courses,
    child: usize,
}

impl Entry<'_> {
    fn store_padded(self, agent: &Agent<[f32; 3]>, settings: Settings) {
        self.store(agent, settings);
    }

    /// Stores a valid agent, with the outcome that it gets if it is not solved.
    #[inline(always)]
    fn store<V: Vector<N>, const N: usize>(
        self,
        agent: &Agent<V>,
        Settings { traffic, space, dt }: Settings,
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
        let aabb = swept_box(&contents);
        tree::set_child(self.leaf, self.child, &aabb, [!rest.is_dormant, !state.is_kinematic]);
    }
}
