//! Advances a whole crowd by one step of collision avoidance.
//!
//! | file | step |
//! |---|---|
//! | `space.rs` | Check the up axes. Ground agents in 3D are solved in 2D. |
//! | `order.rs` | Sort the agents by size and position. |
//! | `snapshot.rs`, `record.rs` | Store the state of each agent in that order. |
//! | `tree.rs`, `boxes.rs` | Build a bounding volume hierarchy over them. |
//! | `pile.rs` | Hold back most of a large pile at one point. |
//! | `solve_job.rs`, `rest.rs` | Pick the agents to solve, and skip those at rest. |
//! | `block.rs`, `candidates.rs`, `leaf_filter.rs` | Solve eight at a time, from the snapshot alone. |
//! | `outcome.rs` | Keep the results, so that all agents move at the end. |

mod block;
mod boxes;
mod candidates;
mod leaf_filter;
mod order;
mod outcome;
mod pile;
mod record;
mod rest;
mod snapshot;
mod solve_job;
mod space;
mod storage;
#[cfg(test)]
mod tests;
mod tree;

use outcome::PackedOutcome;
use pile::Piles;
use snapshot::{PREFETCH_LENGTH, Settings, Snapshot};
use solve_job::SolveJob;
use space::{Space, WallsOnGround};
use storage::Storage;
use tree::{FANOUT, Node, Tree};

use crate::error::{Error, require};
use crate::math::{Vector, sanitize};
use crate::sense::grid::MAX_AGENTS;
use crate::simd;
use crate::threads::{Executor, Join, SingleThread, Threads};
use crate::traffic::agent::Agent;
use crate::traffic::settings::Traffic;
use crate::traffic::step::apply_step;
use crate::walls::query::adapter::{WallQuery, WallQueryAdapter};
use crate::walls::set::Walls;

/// Applies [`Traffic::step`] to every agent, with all other agents as its neighbors.
///
/// The call updates each agent's `position`, `velocity` and `state`, and does not reorder the
/// agents. It takes linear time if the density is bounded. `storage` needs
/// [`Traffic::storage_needed`] `u32` elements, and you need not clear or preserve its contents.
///
/// Neighbors are visited in a different order than in a loop over `Traffic::step`, so the two agree
/// only up to rounding. The results of this call are bit-identical on every target. Coincident
/// agents separate, in directions that depend on their indices. Agents at rest stop completely and
/// are then skipped, and most of a very large pile waits for its turn; see the
/// [guide](crate::guide::guarantees#agents-that-the-batch-skips).
///
/// # Errors
/// Returns an error and changes no agent if the ground agents and the walls do not all have the
/// same up axis, there are more than 2²⁴ agents, or `storage` is too short. In the last case,
/// [`Error::storage_needed`] gives the required length.
///
/// # Examples
/// ```
/// use steermath::traffic::{Agent, Traffic};
/// use steermath::walls::Walls;
/// use steermath::{Motor, batch, checked, distance};
///
/// // Three agents are spawned at one point.
/// let (traffic, motor) = (checked!(Traffic::new(0.2, 3.0)), checked!(Motor::new(2.0, 8.0, 0.1)));
/// let mut agents = [Agent::new([0.0, 0.0], 0.5, motor); 3];
/// let mut storage = vec![0; Traffic::storage_needed(agents.len())];
/// for _ in 0..120 {
///     batch::traffic(&traffic, &mut agents, &Walls::new(&[]), 1.0 / 60.0, &mut storage)?;
/// }
/// assert!(distance(agents[0].position, agents[1].position) > 1.0);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn traffic<V: Vector<N>, const N: usize>(
    traffic: &Traffic,
    agents: &mut [Agent<V>],
    walls: &Walls<V>,
    dt: f32,
    storage: &mut [u32],
) -> Result<(), Error> {
    let scene = Scene { traffic, agents, walls, dt };
    solve_all(scene, storage, SingleThread, run::<N>)?.apply(agents, walls, dt);
    Ok(())
}

/// Works like [`traffic`], but divides the work into `parts` that run on your threads. The results
/// are bit-identical.
///
/// `join` works as in [`Crowd::with_threads`](crate::batch::Crowd::with_threads). With rayon, pass
/// `&|a, b| _ = rayon::join(a, b)`. Sorting the agents and the final position update stay on the
/// calling thread.
///
/// # Errors
/// Returns the same errors as [`traffic`].
///
/// # Examples
/// ```
/// # use steermath::{Motor, batch, traffic::{Agent, Traffic}, walls::Walls};
/// # let (traffic, walls) = (Traffic::new(0.2, 3.0)?, Walls::new(&[]));
/// # let mut agents = [Agent::new([0.0, 0.0], 0.5, Motor::new(2.0, 8.0, 0.1)?); 2];
/// # let mut storage = vec![0; Traffic::storage_needed(agents.len())];
/// fn join(a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
///     std::thread::scope(|scope| {
///         scope.spawn(a);
///         b();
///     });
/// }
///
/// let mut on_one_thread = agents;
/// batch::traffic(&traffic, &mut on_one_thread, &walls, 0.02, &mut storage)?;
/// batch::traffic_on_threads(&traffic, &mut agents, &walls, 0.02, &mut storage, 2, &join)?;
/// assert_eq!(agents, on_one_thread);
/// # Ok::<(), steermath::Error>(())
/// ```
#[doc(alias = "parallel", alias = "rayon")]
pub fn traffic_on_threads<V: Vector<N> + Sync, const N: usize>(
    traffic: &Traffic,
    agents: &mut [Agent<V>],
    walls: &Walls<V>,
    dt: f32,
    storage: &mut [u32],
    parts: usize,
    join: Join<'_>,
) -> Result<(), Error> {
    let (scene, threads) = (Scene { traffic, agents, walls, dt }, Threads { parts, join });
    solve_all(scene, storage, threads, run::<N>)?.apply(agents, walls, dt);
    Ok(())
}

#[derive(Clone, Copy)]
struct Scene<'a, V> {
    traffic: &'a Traffic,
    agents: &'a [Agent<V>],
    walls: &'a Walls<'a, V>,
    dt: f32,
}

/// The outcome for each valid agent, in sorted order.
struct Outcomes<'a> {
    space: Space,
    sorted_indices: &'a [u32],
    outcomes: &'a [PackedOutcome],
}

/// Runs a job for agents of `N` dimensions on the best instruction set.
#[inline(always)]
fn run<const N: usize>(job: SolveJob, is_flat: bool) {
    if N == 2 || is_flat { simd::run::<2>(job) } else { simd::run::<N>(job) }
}

/// Solves for every agent's velocity. `run` runs a job on an instruction set, in 2D if its second
/// argument is true.
fn solve_all<'s, 'a, V: Vector<N>, const N: usize>(
    scene: Scene<'a, V>,
    storage: &'s mut [u32],
    threads: impl Executor<Scene<'a, V>>,
    run: impl Fn(SolveJob, bool) + Sync,
) -> Result<Outcomes<'s>, Error> {
    let (Scene { traffic, dt, .. }, count) = (scene, scene.agents.len());
    require!(count as u64 <= MAX_AGENTS, "`agents` must be at most 2^24");
    let space = Space::of(scene.agents, scene.walls)?;
    let Storage { records, courses, outcomes, nodes, indices } = Storage::new(storage, count)?;
    if sanitize::time_step(dt).is_none() {
        return Ok(Outcomes { space, sorted_indices: &[], outcomes: &[] });
    }

    let keys = outcomes.as_chunks_mut().0.get_mut(..count).unwrap_or_default();
    threads.for_each_part(scene, count, &mut *keys, |scene, range, keys| {
        for (agent, key) in scene.agents.get(range).unwrap_or_default().iter().zip(keys) {
            *key = snapshot::placement(agent, space).key(traffic, dt);
        }
    });
    let [order, sorted_indices] = order::sort(keys, indices, nodes);

    let (leaves, outcomes) = (order.len().div_ceil(FANOUT), storage::by_leaf(outcomes));
    let nodes: &mut [Node] = nodes.as_chunks_mut().0;
    let output = ((&mut *records, &mut *outcomes), (&mut *nodes, &mut *courses));
    threads.for_each_part(scene, leaves, output, |scene, range, output| {
        let members = order.get(range.start * FANOUT..order.len().min(range.end * FANOUT));
        snapshot::store_all(
            scene.agents,
            members.unwrap_or_default(),
            output,
            Settings { traffic, space, dt },
        );
    });

    let records = records.as_flattened().get(..order.len()).unwrap_or_default();
    tree::build(nodes, records.len());
    let piles = Piles {
        records,
        outcomes: outcomes.as_flattened_mut(),
        nodes,
        is_flat: space.is_flat,
        margin: traffic.margin(),
    };
    if piles.hold_back() {
        tree::build(nodes, records.len());
    }
    let snapshot = &Snapshot {
        records,
        courses,
        order,
        tree: Tree::new(nodes, records.len()),
        up: space.solver_up(),
    };
    threads.for_each_part(scene, leaves, &mut *outcomes, |scene, leaves, outcomes| {
        let walls = WallQueryAdapter(scene.walls);
        let on_ground =
            walls.as_query().zip(space.ground).map(|(walls, up)| WallsOnGround(walls, up));
        let walls = on_ground.as_ref().map(|walls| walls as &dyn WallQuery).or(walls.as_query());
        let outcomes = outcomes.as_flattened_mut();
        run(SolveJob { traffic, dt, snapshot, walls, leaves, outcomes }, space.is_flat);
    });
    Ok(Outcomes { space, sorted_indices, outcomes: outcomes.as_flattened() })
}

impl Outcomes<'_> {
    fn apply<V: Vector<N>, const N: usize>(
        &self,
        agents: &mut [Agent<V>],
        walls: &Walls<V>,
        dt: f32,
    ) {
        for (index, agent) in agents.iter_mut().enumerate() {
            if index % PREFETCH_LENGTH == 0 {
                let next = self.sorted_indices.get(index..).unwrap_or_default();
                snapshot::prefetch(self.outcomes, next, |[first, .., last]| first ^ last);
            }
            let packed =
                self.sorted_indices.get(index).and_then(|&it| self.outcomes.get(it as usize));
            apply_step(agent, self.space.up, walls, dt, || {
                outcome::load(packed?, self.space.ground)
            });
            if let Some(packed) = packed {
                agent.state.rest = outcome::rest(packed);
            }
        }
    }
}
