//! Solves for the next velocities of a range of agents in the snapshot.
//!
//! The sidestep has a long range, so the agents of a block fill the lanes and each candidate is
//! broadcast to them. The other rules involve only a few close neighbors, so there the candidates
//! fill the lanes, and those within range are added to the solver one at a time. In both cases an
//! agent visits its neighbors in the same order whichever block it is in. The results are therefore
//! bit-identical on every instruction set and for any division into parts.

use core::ops::Range;

use super::snapshot::{self, NO_SOLUTION, PackedSolution, Snapshot};
use crate::math::{Lanes, VecN};
use crate::sense::grid::block::Block;
use crate::simd::{Backend, Job, MAX_LANES, SMALL_STACK, compile_here};
use crate::traffic::settings::Traffic;
use crate::traffic::sidestep::{Sidestep, SidestepSums, field_key, horizontal_axes};
use crate::traffic::solver::{VelocitySolver, pressing};
use crate::traffic::step_state::StepState;
use crate::walls::query::adapter::WallQuery;

/// The number of close neighbors that are buffered before they are added to the solver. No result
/// depends on it.
const BUFFER_LENGTH: usize = if SMALL_STACK { 8 } else { 64 };

pub(super) struct SolveJob<'a> {
    pub(super) traffic: &'a Traffic,
    pub(super) dt: f32,
    pub(super) snapshot: Snapshot<'a>,
    pub(super) walls: Option<&'a dyn WallQuery>,
    pub(super) sorted_range: Range<usize>,
    /// The output, with one solution for each agent in `sorted_range`.
    pub(super) solutions: &'a mut [PackedSolution],
}

compile_here!(SolveJob<'_>);

impl<const N: usize> Job<N> for SolveJob<'_> {
    #[inline(always)]
    fn run<B: Backend>(mut self, backend: B) {
        self.solutions.fill(NO_SOLUTION);
        let (columns, end) = (self.snapshot.columns, self.sorted_range.end);
        let mut remaining = self.sorted_range.start..end.min(columns.count_in_cells());
        while let Some(block) = Block::<B, N>::first_in(backend, columns, remaining.clone()) {
            let SidestepSums { pressing, total, around_queue } = self.sidesteps(&block);
            for (lane, sorted_index) in block.sorted_range.clone().enumerate() {
                let sums = SidestepSums {
                    pressing: B::extract_vector(&pressing, lane),
                    total: B::extract_vector(&total, lane),
                    around_queue: B::extract_vector(&around_queue, lane),
                };
                self.solve_in_block(&block, sorted_index, &sums);
            }
            remaining.start = block.sorted_range.end;
        }
        for &sorted_index in self.snapshot.outliers {
            if self.sorted_range.contains(&(sorted_index as usize)) {
                self.solve_outlier::<N>(sorted_index as usize);
            }
        }
    }
}

impl SolveJob<'_> {
    #[inline(always)]
    fn sidesteps<B: Backend, const N: usize>(
        &self,
        block: &Block<B, N>,
    ) -> SidestepSums<N, B::Lanes> {
        let (backend, Snapshot { records, outliers, .. }) = (block.backend, self.snapshot);
        let zero = backend.splat_vector(VecN::ZERO);
        let mut sums = SidestepSums { pressing: zero, total: zero, around_queue: zero };
        if self.traffic.look_ahead() == 0.0 {
            return sums;
        }
        let own =
            |lane| snapshot::state::<N>(records.get(block.sorted_index(lane)).unwrap_or(&[0; _]));
        if self.walls.is_some() {
            let mut each = [VecN::ZERO; MAX_LANES];
            for (lane, vector) in each.iter_mut().enumerate().take(block.sorted_range.len()) {
                *vector = pressing(self.traffic, &own(lane), self.walls, self.dt);
            }
            sums.pressing =
                backend.gather_vectors(|lane| each.get(lane).copied().unwrap_or(VecN::ZERO));
        }
        let mut sidestep = Sidestep {
            position: backend.gather_vectors(|lane| own(lane).position),
            desired: backend.gather_vectors(|lane| own(lane).desired * own(lane).urgency),
            goal: backend.gather_vectors(|lane| own(lane).goal),
            radius: backend.gather(|lane| own(lane).radius),
            mass: backend.gather(|lane| own(lane).mass),
            field_key: backend.gather(|lane| field_key(own(lane).field_id)),
            horizontal: backend.gather_vectors(|lane| horizontal_axes(own(lane).up)),
            sums,
        };
        // Inside a large group, nearly every candidate has the goal of every lane and can be
        // skipped. The square of a tinier radius underflows, and such an agent shares no goal.
        let StepState { goal, mass, .. } = own(0);
        let has_one_mass = (0..B::WIDTH).all(|lane| own(lane).mass == mass);
        let has_one_goal =
            (0..B::WIDTH).all(|lane| own(lane).goal.equals(goal) && own(lane).radius > 1e-18);
        let outliers =
            outliers.iter().map(|&sorted_index| sorted_index as usize..sorted_index as usize + 1);
        for candidates in candidate_ranges(block).chain(outliers) {
            for record in records.get(candidates).unwrap_or_default() {
                let other = snapshot::state(record);
                let is_peer = has_one_mass
                    & (other.mass == mass)
                    & !(other.never_yields | other.is_ballistic);
                if B::WIDTH == 1 || !is_peer {
                    sidestep.add(self.traffic, &other);
                } else if !(has_one_goal && other.goal.equals(goal)) {
                    sidestep.add_as::<true>(self.traffic, &other);
                }
            }
        }
        sidestep.sums
    }

    /// Solves for one agent of a block. Returns `None` if the agent is kinematic or invalid.
    #[inline(always)]
    fn solve_in_block<B: Backend, const N: usize>(
        &mut self,
        block: &Block<B, N>,
        sorted_index: usize,
        sums: &SidestepSums<N>,
    ) -> Option<()> {
        let (backend, Snapshot { columns, records, swept_radii, outliers }) =
            (block.backend, self.snapshot);
        let record = records.get(sorted_index)?;
        let (own, motor) = (snapshot::state(record), snapshot::motor(record)?);
        let mut solver = VelocitySolver::new(self.traffic, &own, &motor, self.walls, self.dt);
        let center = backend.splat_vector(columns.position::<N>(sorted_index));
        let range = backend.splat(solver.range());
        let (mut close, mut count) = ([0; BUFFER_LENGTH], 0);
        for candidates in candidate_ranges(block) {
            for start in candidates.clone().step_by(B::WIDTH) {
                let offset = backend.load_columns(columns.positions, start)? - center;
                let range = range + backend.load_column(swept_radii, start)?;
                let within = !(range * range).less_than(offset.dot(offset));
                let mut lanes = B::bits(within & backend.first_lanes(candidates.end - start));
                while lanes != 0 {
                    if count == BUFFER_LENGTH {
                        add_neighbors(&mut solver, &self.snapshot, sorted_index, &close);
                        count = 0;
                    }
                    let other = start as u32 + lanes.trailing_zeros();
                    close[count % BUFFER_LENGTH] = other;
                    (count, lanes) =
                        (count + usize::from(other != sorted_index as u32), lanes & (lanes - 1));
                }
            }
        }
        add_neighbors(&mut solver, &self.snapshot, sorted_index, close.get(..count)?);
        if !outliers.is_empty() {
            let candidates = &mut outliers.iter().map(|&outlier| outlier as usize);
            add_neighbors_in_range(&mut solver, &self.snapshot, sorted_index, candidates);
        }
        self.finish(sorted_index, &solver, sums)
    }

    /// Solves for an outlier, which is not in any cell and so is tested against every agent.
    #[inline(never)]
    fn solve_outlier<const N: usize>(&mut self, sorted_index: usize) -> Option<()> {
        let Snapshot { columns, records, outliers, .. } = self.snapshot;
        let all_agents = || {
            (0..columns.count_in_cells()).chain(outliers.iter().map(|&outlier| outlier as usize))
        };
        let record = records.get(sorted_index)?;
        let (own, motor) = (snapshot::state::<N>(record), snapshot::motor(record)?);
        let mut sidestep = Sidestep::of(&own, pressing(self.traffic, &own, self.walls, self.dt));
        for record in all_agents().filter_map(|sorted_index| records.get(sorted_index)) {
            sidestep.add(self.traffic, &snapshot::state(record));
        }
        let mut solver = VelocitySolver::new(self.traffic, &own, &motor, self.walls, self.dt);
        add_neighbors_in_range(&mut solver, &self.snapshot, sorted_index, &mut all_agents());
        self.finish(sorted_index, &solver, &sidestep.sums)
    }

    #[inline(never)]
    fn finish<const N: usize>(
        &mut self,
        sorted_index: usize,
        solver: &VelocitySolver<N>,
        sums: &SidestepSums<N>,
    ) -> Option<()> {
        *self.solutions.get_mut(sorted_index - self.sorted_range.start)? =
            snapshot::pack_solution(solver.solve(sums));
        Some(())
    }
}

/// Returns the ranges of sorted indices that hold the candidates of a block.
#[inline(always)]
fn candidate_ranges<B: Backend, const N: usize>(
    block: &Block<B, N>,
) -> impl Iterator<Item = Range<usize>> {
    let slot_ranges = block.images().flat_map(|image| image.slot_ranges(block.slots));
    slot_ranges.map(|slots| block.columns.sorted_range_of(slots))
}

/// Adds `neighbors` to the solver of the agent `own`. All agents are given by sorted index.
#[inline(never)]
fn add_neighbors<const N: usize>(
    solver: &mut VelocitySolver<N>,
    all: &Snapshot,
    own: usize,
    neighbors: &[u32],
) {
    for sorted_index in neighbors.iter().map(|&sorted_index| sorted_index as usize) {
        if all
            .records
            .get(sorted_index)
            .is_some_and(|record| !solver.add_neighbor(&snapshot::state(record)))
        {
            solver.add_coincident([
                all.columns.original_index(own),
                all.columns.original_index(sorted_index),
            ]);
        }
    }
}

/// Adds those of `candidates` that are within range to the solver of the agent `own`.
#[inline(never)]
fn add_neighbors_in_range<const N: usize>(
    solver: &mut VelocitySolver<N>,
    all: &Snapshot,
    own: usize,
    candidates: &mut dyn Iterator<Item = usize>,
) -> Option<()> {
    let (state, range) = (snapshot::state::<N>(all.records.get(own)?), solver.range());
    for sorted_index in candidates {
        let other = snapshot::state::<N>(all.records.get(sorted_index)?);
        let offset = (other.position - state.position).flattened(state.up).flattened(other.up);
        let range = range + f32::from_bits(*all.swept_radii.get(sorted_index)?);
        if !(range * range).less_than(offset.dot(offset)) {
            add_neighbors(solver, all, own, &[sorted_index as u32]);
        }
    }
    Some(())
}
