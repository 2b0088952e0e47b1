//! The loops that `predator_grid.rs` runs. They are not generic over the vector type. Consecutive
//! agents or predators share no candidates here, so the loops are scalar on every backend.

use super::result_tile::VectorLookup;
use crate::behavior::escape::{Alert, Escape, Threats};
use crate::math::{Polar, VecN};
use crate::sense::grid::RADIUS_RANGE;
use crate::sense::grid::columns::{Columns, vector_at};
use crate::simd::{Backend, Job, compile_here};
use crate::world::wrap::shortest_offset;

compile_here!(MarkAgents<'_>, ThreatStep<'_>);

/// The job that makes the agents within `radius` of a predator wary, and all others unaware.
pub(super) struct MarkAgents<'a> {
    pub(super) agents: &'a Columns<'a>,
    pub(super) predators: VectorLookup<'a>,
    pub(super) radius: f32,
    pub(super) alerts: &'a mut [Alert],
}

impl<const N: usize> Job<N> for MarkAgents<'_> {
    #[inline(always)]
    fn run<B: Backend>(self, _: B) {
        self.run_scalar::<N>();
    }
}

impl MarkAgents<'_> {
    #[inline(never)]
    fn run_scalar<const N: usize>(self) {
        let Self { agents, predators, radius, alerts } = self;
        alerts.fill(Alert::Unaware);
        for predator in (0..usize::MAX).map_while(predators) {
            for_each_within::<N>(agents, predator.resized(), radius, |sorted_index, _| {
                if let Some(alert) = alerts.get_mut(agents.original_index(sorted_index)) {
                    *alert = Alert::Wary;
                }
            });
        }
    }
}

/// What a [`ThreatStep`] does for each marked agent.
#[derive(Clone, Copy)]
pub(super) enum Action<'a> {
    /// Adds the visible predators within `radius` to the agent's threats.
    Add { predators: &'a Columns<'a>, radius: f32 },
    /// Writes the agent's heading, and replaces its mark with its alert.
    Finish,
}

/// The job that applies an action to one thread's part of the agents, in the caller's order.
pub(super) struct ThreatStep<'a> {
    pub(super) action: Action<'a>,
    pub(super) escape: &'a Escape,
    pub(super) positions: VectorLookup<'a>,
    pub(super) headings: VectorLookup<'a>,
    pub(super) flocking: VectorLookup<'a>,
    /// Writes the heading of the agent at an index.
    pub(super) write: &'a dyn Fn(usize, VecN<3>),
    /// With `nearest`, these columns hold each agent's [`Threats`].
    pub(super) away: [&'a mut [u32]; 3],
    pub(super) nearest: &'a mut [u32],
    pub(super) alerts: &'a mut [Alert],
}

impl<const N: usize> Job<N> for ThreatStep<'_> {
    #[inline(always)]
    fn run<B: Backend>(self, _: B) {
        self.run_scalar::<N>();
    }
}

impl ThreatStep<'_> {
    #[inline(never)]
    fn run_scalar<const N: usize>(self) {
        let Self {
            action,
            escape,
            positions,
            headings,
            flocking,
            write,
            mut away,
            nearest,
            alerts,
        } = self;
        let agents = nearest.iter_mut().zip(alerts).enumerate();
        for (row, (nearest, alert)) in agents.filter(|(_, (_, alert))| **alert != Alert::Unaware) {
            let read = |vectors: VectorLookup| vectors(row).map_or(VecN::ZERO, VecN::resized::<N>);
            let facing = read(headings).finite_or_zero().polar().direction;
            let [x, y, z] = &away;
            let mut threats =
                Threats { away: vector_at([x, y, z], row), nearest: f32::from_bits(*nearest) };
            let Action::Add { predators, radius } = action else {
                // An agent with a non-finite position has no threats and no flocking velocity.
                let facing = if read(positions).is_finite() { facing } else { VecN::ZERO };
                let heading;
                (heading, *alert) = escape.heading_from_threats(facing, read(flocking), threats);
                write(row, heading.resized());
                continue;
            };
            for_each_within(predators, read(positions), radius, |_, offset| {
                let offset = Polar::between(VecN::ZERO, offset);
                if escape.vision().covers(facing, offset) {
                    threats.add(offset);
                }
            });
            *nearest = threats.nearest.to_bits();
            for (component, column) in threats.away.0.into_iter().zip(&mut away) {
                if let Some(bits) = column.get_mut(row) {
                    *bits = component.to_bits();
                }
            }
        }
    }
}

/// Calls `visit` with the sorted index of each item of a grid within `radius` of `point`, and the
/// offset to it, in a fixed order. A radius that is too large for any grid includes all items.
#[inline(always)]
fn for_each_within<const N: usize>(
    grid: &Columns,
    point: VecN<N>,
    radius: f32,
    mut visit: impl FnMut(usize, VecN<N>),
) {
    let hash = grid.hash;
    let Some(point) = hash.fold(point) else { return };
    if radius > RADIUS_RANGE[1] {
        for (sorted_index, position) in grid.positions_in(0..grid.count_in_cells()) {
            visit(sorted_index, shortest_offset(position - point, hash.size()).saturated());
        }
        return;
    }
    let slot = hash.slot(point);
    for image in hash.images([point; 2]) {
        for slots in image.slot_ranges([slot; 2]) {
            for sorted_index in grid.sorted_range_of(slots) {
                let position = grid.position(sorted_index);
                let offset = image.offset(point, position);
                if offset.dot(offset) < radius * radius && image.contains(position) {
                    visit(sorted_index, offset);
                }
            }
        }
    }
}
