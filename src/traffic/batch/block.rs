//! Solves a block of agents, one in each lane.
//!
//! One search of the tree lists the *candidates* that may matter to any agent of the block. Each
//! agent then gets its own neighbors among them, in sorted order. A candidate that is not its
//! neighbor changes no bit of its result, so it does not matter which agents share a block.

use super::boxes::{allowance, box_around};
use super::candidates::{Candidates, Neighbors, biased};
use super::leaf_filter::LeafFilter;
use super::record::Contents;
use super::rest;
use super::snapshot::Snapshot;
use super::tree::{self, Area, FANOUT, Filter};
use crate::behavior::coincident::separation_direction;
use crate::math::{Lanes, VecN, max, vectorized};
use crate::simd::Backend;
use crate::traffic::aabb::Aabb;
use crate::traffic::constraints::misses;
use crate::traffic::settings::Traffic;
use crate::traffic::sidestep::Sidestep;
use crate::traffic::solver::{Solution, VelocitySolver};
use crate::traffic::step_state::StepState;
use crate::walls::query::adapter::WallQuery;

/// An agent moves away from only this many coincident neighbors. More would hardly change its way.
const MAX_COINCIDENT: u8 = 16;
/// A range under this has a finite square.
const MAX_RANGE: f32 = 1e19;

pub(super) struct Block<'a, B> {
    pub(super) backend: B,
    pub(super) snapshot: &'a Snapshot<'a>,
    pub(super) traffic: &'a Traffic,
    /// The sorted indices of the agents. Only the first `count` are used.
    pub(super) members: [u32; FANOUT],
    pub(super) count: usize,
}

impl<B: Backend> Block<'_, B> {
    /// Returns the solution, and one bit for each lane in which it leaves the agent at rest.
    #[inline(always)]
    pub(super) fn solve<const N: usize>(
        mut self,
        walls: Option<&dyn WallQuery>,
        dt: f32,
    ) -> Option<(Solution<N, B::Lanes>, u32)> {
        let (backend, Snapshot { records, up, .. }) = (self.backend, self.snapshot);
        vectorized!(backend, {
            // Unused lanes repeat the first agent.
            let first = self.members[0];
            self.members.iter_mut().skip(self.count).for_each(|member| *member = first);
            let mut own = [records.get(first as usize)?; FANOUT];
            for (own, &member) in own.iter_mut().zip(&self.members).take(B::WIDTH) {
                *own = records.get(member as usize)?;
            }
            let contents = Contents::<N, B::Lanes>::gather(backend, &own, *up);
            let own = &contents.state;
            let mut solver = VelocitySolver::new(self.traffic, own, contents.motor, walls, dt);
            let mut sidestep = Sidestep::of(own, solver.pressing());

            self.find_neighbors(own, &mut solver, &mut sidestep);
            let mut solution = solver.solve(&sidestep.sums);
            let is_at_rest = rest::is_at_rest(&contents, &solution, solver.scales());
            solution.velocity = solution.velocity.masked(!is_at_rest);
            Some((solution, B::Lanes::bits(is_at_rest)))
        })
    }

    /// Searches the tree, and adds every neighbor to the solver or the sidestep, or to both.
    #[inline(never)]
    fn find_neighbors<const N: usize>(
        &self,
        own: &StepState<N, B::Lanes>,
        solver: &mut VelocitySolver<N, B::Lanes>,
        sidestep: &mut Sidestep<N, B::Lanes>,
    ) {
        let (backend, Snapshot { tree, courses, .. }) = (self.backend, self.snapshot);
        vectorized!(backend, {
            let (close_range, look_ahead) = (solver.scales().range, self.traffic.look_ahead());
            let near_range = max(close_range, own.stop_range);
            let mut lanes = [[Aabb::around(VecN::ZERO, 0.0); FANOUT]; 3];
            let [near_area, far_area, whole_area] =
                self.areas(own, [near_range, backend.splat(look_ahead)], &mut lanes);
            let filter = LeafFilter::new(own, sidestep.sums.pressing, self.traffic);

            let (mut near, mut far, mut coincident) =
                (Candidates::EMPTY, Candidates::EMPTY, [0; FANOUT]);
            let (mut search, mut is_finished) = (tree.search(Filter::All), false);
            while !is_finished {
                while !(near.is_full() || far.is_full()) {
                    let Some((leaf, index)) = search.next_leaf(backend, &whole_area) else {
                        is_finished = true;
                        break;
                    };
                    near.push(index, tree::overlapping(backend, leaf, Filter::All, &near_area));
                    let in_sight = tree::overlapping(backend, leaf, Filter::All, &far_area);
                    if let Some(courses) = courses.get(index) {
                        far.push(index, filter.apply(backend, (leaf, courses), in_sight));
                    }
                }
                if near.is_full() || is_finished {
                    self.add_neighbors(
                        solver,
                        self.mark_close(own, close_range, &near),
                        &mut coincident,
                    );
                    near.clear();
                }
                if far.is_full() || is_finished {
                    if look_ahead > 0.0 && !far.is_empty() {
                        self.add_sidesteps(sidestep, self.mark_in_path(sidestep, &far));
                    }
                    far.clear();
                }
            }
        })
    }

    /// Returns the areas within each of two gaps of the agents, and the area that covers both. Each
    /// is one box, unless the agents are scattered. `each` then holds a box for each lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn areas<'b, const N: usize>(
        &self,
        own: &StepState<N, B::Lanes>,
        [near, far]: [B::Lanes; 2],
        each: &'b mut [[Aabb<N>; FANOUT]; 3],
    ) -> [Area<'b, N>; 3] {
        let boxes = [box_around(own, near), box_around(own, far), box_around(own, max(near, far))];
        let lanes = self.backend.first_lanes(self.count);
        let (far, whole) = (boxes[1].union(lanes), boxes[2].union(lanes));
        if !boxes[1].is_scattered(lanes, &far) {
            let area = |first| Area { first, others: &[] };
            return [area(boxes[0].union(lanes)), area(far), area(whole)];
        }
        for (each, boxes) in each.iter_mut().zip(&boxes) {
            for (lane, aabb) in each.iter_mut().enumerate().take(self.count) {
                *aabb = boxes.lane(lane);
            }
        }
        let area = |boxes: &'b [Aabb<N>; FANOUT]| Area {
            first: boxes[0],
            others: boxes.get(1..self.count).unwrap_or_default(),
        };
        [area(&each[0]), area(&each[1]), area(&each[2])]
    }

    /// Marks the candidates that are close, or could be hit.
    #[inline(never)]
    fn mark_close<'c, const N: usize>(
        &'c self,
        own: &StepState<N, B::Lanes>,
        close_range: B::Lanes,
        candidates: &'c Candidates,
    ) -> Neighbors<'c> {
        let (backend, up) = (self.backend, self.snapshot.up);
        vectorized!(backend, {
            let (radius, stop_range) = (own.radius + allowance(own), own.stop_range);
            let (has_fast, stop_offset) =
                (B::Lanes::any(own.max_deviation.is_finite()), own.stop_offset());
            let indices = backend.gather(|lane| biased(self.members[lane % FANOUT]));
            candidates.mark(
                backend,
                self.snapshot.records,
                #[inline(always)]
                |index, record| {
                    let Contents { state: other, reach, .. } = Contents::<N, f32>::read(record, up);
                    let mut offset = backend.splat_vector(other.position) - own.position;
                    let (radii, mut gap) = (radius + other.radius, stop_range + reach);
                    if up.is_some() {
                        offset = if other.is_ground {
                            offset.flattened(up)
                        } else {
                            own.horizontal(offset)
                        };
                    } else {
                        let range = radii + gap * 1e-4;
                        if has_fast {
                            gap = gap.masked(!misses(
                                [offset, stop_offset],
                                own.max_deviation,
                                range + reach,
                            ));
                        }
                        if other.max_deviation.is_finite() {
                            let segment = [-offset, backend.splat_vector(other.stop_offset())];
                            gap = gap.masked(!misses(
                                segment,
                                backend.splat(other.max_deviation),
                                range + stop_range,
                            ));
                        }
                    }
                    let range = (radii + max(close_range, gap)) * 1.001;
                    let is_own = indices.equals(backend.splat(biased(index)));
                    let is_close = !((range * range).less_than(offset.dot(offset)) | is_own);
                    if B::Lanes::all(range.is_below(MAX_RANGE)) {
                        return is_close;
                    }
                    // The squares overflow, so any candidate may seem close, even one that only
                    // another lane's search has found.
                    let searched = box_around(own, max(close_range, stop_range));
                    is_close & searched.overlaps(&self.snapshot.tree.box_of(index as usize))
                },
            )
        })
    }

    /// Adds the first neighbor of every lane, then the second, and so on. `coincident` counts each
    /// lane's coincident neighbors.
    #[inline(never)]
    fn add_neighbors<const N: usize>(
        &self,
        solver: &mut VelocitySolver<N, B::Lanes>,
        mut neighbors: Neighbors,
        coincident: &mut [u8; FANOUT],
    ) {
        let (backend, &Snapshot { order, up, .. }) = (self.backend, self.snapshot);
        vectorized!(backend, {
            let counts = neighbors.counts(backend);
            for turn in 0..counts.reduce_max() as i32 {
                let Some((indices, records)) = neighbors.take::<B>() else { break };
                let other = Contents::gather(backend, &records, up).state;
                let is_coincident = solver.add_neighbor(&other, counts.is_above(turn as f32));
                for lane in B::Lanes::lanes_in(is_coincident) {
                    if coincident[lane % FANOUT] < MAX_COINCIDENT {
                        coincident[lane % FANOUT] += 1;
                        let way =
                            way_apart(order, [self.members[lane % FANOUT], indices[lane % FANOUT]]);
                        solver.separation.set_lane(lane, solver.separation.lane(lane) + way);
                    }
                }
            }
        })
    }

    /// Marks the candidates that may need a sidestep.
    #[inline(never)]
    fn mark_in_path<'c, const N: usize>(
        &'c self,
        sidestep: &Sidestep<N, B::Lanes>,
        candidates: &'c Candidates,
    ) -> Neighbors<'c> {
        let (backend, traffic, &Snapshot { records, up, .. }) =
            (self.backend, *self.traffic, self.snapshot);
        vectorized!(backend, {
            // A separate loop for a crowd with no ground agents is much faster.
            if up.is_none() {
                candidates.mark(
                    backend,
                    records,
                    #[inline(always)]
                    |_, record| {
                        let Contents { state, expected, .. } = Contents::read(record, None);
                        sidestep.may_be_in_path(&traffic, &state, expected)
                    },
                )
            } else {
                candidates.mark(
                    backend,
                    records,
                    #[inline(always)]
                    |_, record| {
                        let Contents { state, expected, .. } = Contents::read(record, up);
                        sidestep.may_be_in_path(&traffic, &state, expected)
                    },
                )
            }
        })
    }

    #[inline(never)]
    fn add_sidesteps<const N: usize>(
        &self,
        sidestep: &mut Sidestep<N, B::Lanes>,
        mut neighbors: Neighbors,
    ) {
        let (backend, up) = (self.backend, self.snapshot.up);
        vectorized!(backend, {
            let counts = neighbors.counts(backend);
            for turn in 0..counts.reduce_max() as i32 {
                let Some((_, records)) = neighbors.take::<B>() else { break };
                sidestep.add(
                    self.traffic,
                    &Contents::gather(backend, &records, up).state,
                    counts.is_above(turn as f32),
                );
            }
        })
    }
}

/// Returns the direction in which an agent leaves a coincident neighbor, from their sorted indices.
/// They get opposite directions, so no corner can block both.
#[cold]
fn way_apart<const N: usize>(order: &[u32], [own, other]: [u32; 2]) -> VecN<N> {
    let direction =
        |index: u32| separation_direction(order.get(index as usize).map_or(0, |&it| it as usize));
    direction(own) - direction(other)
}
