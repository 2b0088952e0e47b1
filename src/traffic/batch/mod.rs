//! Advances a whole crowd by one step of collision avoidance.
//!
//! The agents are sorted into a grid, and a snapshot of them is stored in the grid's order. Each
//! agent's velocity is then solved from the snapshot alone, and all agents move at the end.

mod outliers;
mod snapshot;
mod solve_job;
mod storage;
#[cfg(test)]
mod tests;

use snapshot::{
    PackedSolution, PackedVec3, RECORD_LENGTH, Record, SOLUTION_LENGTH, Snapshot, padded,
};
use solve_job::SolveJob;
use storage::{ELEMENTS_PER_AGENT, PADDING};

use crate::error::{Error, require};
use crate::math::{Axis, Vector, sanitize};
use crate::sense::grid::{Grid, MAX_AGENTS};
use crate::simd;
use crate::threads::{Executor, Join, SingleThread, Threads};
use crate::traffic::agent::Agent;
use crate::traffic::settings::Traffic;
use crate::traffic::sidestep::horizontal_axes;
use crate::traffic::step::apply_step;
use crate::walls::query::adapter::WallQueryAdapter;
use crate::walls::set::Walls;

/// Applies [`Traffic::step`] to every agent, with all other agents as its neighbors.
///
/// The call updates each agent's `position`, `velocity` and `state`, and does not reorder the
/// agents. It takes linear time if the density is bounded. `storage` needs
/// [`Traffic::storage_needed`] `u32` elements, and you need not clear or preserve its contents.
///
/// Neighbors are visited in a different order than in a loop over `Traffic::step`, so the two agree
/// only up to rounding. The results of this call are bit-identical on every target. Coincident
/// agents separate, in directions that depend on their indices.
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
    solve_all(scene, storage, SingleThread, |job| simd::run::<N>(job))?.apply(agents, walls, dt);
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
    solve_all(scene, storage, threads, |job| simd::run::<N>(job))?.apply(agents, walls, dt);
    Ok(())
}

#[derive(Clone, Copy)]
struct Scene<'a, V> {
    traffic: &'a Traffic,
    agents: &'a [Agent<V>],
    walls: &'a Walls<'a, V>,
    dt: f32,
}

/// The solution for each non-kinematic agent, in the grid's order.
struct Solutions<'a> {
    grid: Grid<'a, 3>,
    solutions: &'a [PackedSolution],
    /// The up axis of the ground agents, if there are any.
    up: Option<Axis>,
}

/// Builds the grid and the snapshot, and solves for every agent's velocity. `run` runs a job on an
/// instruction set.
fn solve_all<'s, 'a, V: Vector<N>, const N: usize>(
    scene: Scene<'a, V>,
    storage: &'s mut [u32],
    threads: impl Executor<Scene<'a, V>>,
    run: impl Fn(SolveJob) + Sync,
) -> Result<Solutions<'s>, Error> {
    let (Scene { traffic, dt, .. }, count) = (scene, scene.agents.len());
    require!(count as u64 <= MAX_AGENTS, "`agents` must be at most 2^24");
    let up = shared_up_axis(scene)?;
    let needed = Traffic::storage_needed(count);
    let mut storage = storage.get_mut(..needed).ok_or(Error::storage_too_short(
        "`storage` must be at least `Traffic::storage_needed` elements long",
        needed,
    ))?;
    const { assert!(ELEMENTS_PER_AGENT == SOLUTION_LENGTH + RECORD_LENGTH + 1 + 1) };
    let mut column = |length| storage.split_off_mut(..length).unwrap_or_default();
    let solutions = column(SOLUTION_LENGTH * count);
    let positions: &mut [PackedVec3] =
        solutions.get_mut(..3 * count).unwrap_or_default().as_chunks_mut().0;
    let records: &mut [Record] = column(RECORD_LENGTH * count).as_chunks_mut().0;
    let (swept_radii, interaction_radii) = (column(count + PADDING), column(count));

    threads.for_each_part(
        scene,
        count,
        (&mut *positions, &mut *interaction_radii),
        |scene, range, (positions, interaction_radii)| {
            let agents = scene.agents.get(range).unwrap_or_default();
            for ((agent, position), interaction_radius) in
                agents.iter().zip(positions).zip(interaction_radii)
            {
                (*position, *interaction_radius) = snapshot::measure(&padded(agent), traffic, dt);
            }
        },
    );
    let grid = outliers::build_grid_without_outliers(
        positions,
        interaction_radii,
        horizontal_axes(up),
        storage,
    )?;

    let columns = grid.columns();
    threads.for_each_part(
        scene,
        count,
        (&mut *records, &mut *swept_radii),
        |scene, sorted_range, out| {
            for ((sorted_index, record), swept_radius) in sorted_range.zip(out.0).zip(out.1) {
                let Some(agent) = scene.agents.get(columns.original_index(sorted_index)) else {
                    return;
                };
                (*record, *swept_radius) = snapshot::record(&padded(agent), traffic, dt);
            }
        },
    );
    let snapshot = Snapshot::new(&columns, records, swept_radii, interaction_radii);

    // The grid has its own copy of the positions, so their buffer is reused for the solutions.
    let solutions: &mut [PackedSolution] = solutions.as_chunks_mut().0;
    if sanitize::time_step(dt).is_some() {
        threads.for_each_part(scene, count, &mut *solutions, |scene, sorted_range, solutions| {
            let walls = WallQueryAdapter(scene.walls);
            let walls = walls.as_query();
            run(SolveJob { traffic, dt, snapshot, walls, sorted_range, solutions });
        });
    }
    Ok(Solutions { grid, solutions, up })
}

/// Returns the up axis of the ground agents, if there are any. All of them and the walls must
/// agree.
fn shared_up_axis<V: Vector<N>, const N: usize>(
    scene: Scene<'_, V>,
) -> Result<Option<Axis>, Error> {
    let mut axes = scene.agents.iter().filter_map(|agent| Axis::within::<N>(agent.motor.up()));
    let up = axes.next();
    require!(
        axes.all(|axis| Some(axis) == up),
        "`agents` must all use the same up axis in `Motor::on_ground`"
    );
    require!(
        !scene.walls.conflicts_with::<N>(up),
        "`agents` must use the up axis of `walls` in `Motor::on_ground`, and none among 2D fences"
    );
    Ok(up)
}

impl Solutions<'_> {
    fn apply<V: Vector<N>, const N: usize>(
        &self,
        agents: &mut [Agent<V>],
        walls: &Walls<V>,
        dt: f32,
    ) {
        let columns = self.grid.columns();
        for (index, agent) in agents.iter_mut().enumerate() {
            apply_step(agent, self.up, walls, dt, || {
                snapshot::unpack_solution(*self.solutions.get(columns.sorted_index(index))?)
            });
        }
    }
}
