//! One step of traffic for a whole crowd.
//!
//! The agents are sorted into a grid, and a snapshot of them is kept in that order. Each then decides
//! from the snapshot alone, and all move at the end.

mod decide;
mod outliers;
mod snapshot;
mod storage;
#[cfg(test)]
mod tests;

use decide::Decide;
use snapshot::{Record, Snapshot, Spot, padded};
use storage::{SPARE_WORDS, WORDS_AN_AGENT};

use crate::error::Error;
use crate::math::{Vector, sanitize};
use crate::sense::grid::Grid;
use crate::simd;
use crate::threads::{Executor, Join, SingleThread, Threads};
use crate::traffic::agent::Agent;
use crate::traffic::settings::Traffic;
use crate::traffic::step::moved;
use crate::walls::query::adapter::WallQueryAdapter;
use crate::walls::set::Walls;

/// [`Traffic::step`] for every agent, among all the others, in linear time at bounded density.
///
/// It sets each agent's `position` and `velocity`, and leaves the agents in your order. `storage`
/// is [`Traffic::storage_needed`] words, and need not be cleared or kept.
///
/// It adds neighbours in another order than a loop would, so it matches one but for rounding. Its
/// own bits are the same on every target. Agents at one point part, by ways that their indices give.
///
/// # Errors
/// If `storage` is too short; then [`Error::storage_needed`] tells how much it takes. Also if there
/// are over 2²⁴ agents. No agent is written.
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
    decide(scene, storage, SingleThread, |job| simd::run::<N>(job))?.apply(agents, walls, dt);
    Ok(())
}

/// [`traffic`] in `parts` that run on your threads, with the same bits.
///
/// `join` is as in [`Crowd::with_threads`](crate::batch::Crowd::with_threads): with rayon it is
/// `&|a, b| _ = rayon::join(a, b)`. The sort and the final move stay on the calling thread.
///
/// # Errors
/// Those of [`traffic`].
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
    decide(scene, storage, threads, |job| simd::run::<N>(job))?.apply(agents, walls, dt);
    Ok(())
}

#[derive(Clone, Copy)]
struct Scene<'a, V> {
    traffic: &'a Traffic,
    agents: &'a [Agent<V>],
    walls: &'a Walls<'a, V>,
    dt: f32,
}

/// The next level velocity of each agent that steers, in the grid's order.
struct Decisions<'a> {
    grid: Grid<'a, 3>,
    velocities: &'a [Spot],
}

fn decide<'s, 'a, V: Vector<N>, const N: usize>(
    scene: Scene<'a, V>,
    storage: &'s mut [u32],
    threads: impl Executor<Scene<'a, V>>,
    run: impl Fn(Decide) + Sync,
) -> Result<Decisions<'s>, Error> {
    let (Scene { traffic, dt, .. }, count) = (scene, scene.agents.len());
    let needed = Traffic::storage_needed(count);
    let mut storage = storage.get_mut(..needed).ok_or(Error::short_storage(
        "`storage` must be at least `Traffic::storage_needed` words long",
        needed,
    ))?;
    const { assert!(WORDS_AN_AGENT == 3 + snapshot::WORDS + 1 + 1) };
    let mut column = |words| storage.split_off_mut(..words).unwrap_or_default();
    let spots: &mut [Spot] = column(3 * count).as_chunks_mut().0;
    let records: &mut [Record] = column(snapshot::WORDS * count).as_chunks_mut().0;
    let (footprints, extents) = (column(count + SPARE_WORDS), column(count));

    threads.for_each_part(
        scene,
        count,
        (&mut *spots, &mut *extents),
        |scene, range, (spots, extents)| {
            let agents = scene.agents.get(range).unwrap_or_default();
            for ((agent, spot), extent) in agents.iter().zip(spots).zip(extents) {
                (*spot, *extent) = snapshot::measure(&padded(agent), traffic, dt);
            }
        },
    );
    let ups = scene.agents.iter().map(|agent| agent.motor.up());
    let grid = outliers::sort_all_but(spots, extents, snapshot::level_of(ups), storage)?;

    let columns = grid.columns();
    threads.for_each_part(scene, count, (&mut *records, &mut *footprints), |scene, places, out| {
        for ((place, record), footprint) in places.zip(out.0).zip(out.1) {
            let Some(agent) = scene.agents.get(columns.index(place)) else { return };
            (*record, *footprint) = snapshot::record(&padded(agent), traffic, dt);
        }
    });
    let snapshot = Snapshot::new(&columns, records, footprints, extents);

    if sanitize::time_step(dt).is_some() {
        threads.for_each_part(scene, count, &mut *spots, |scene, places, velocities| {
            let walls = WallQueryAdapter(scene.walls);
            let walls = walls.as_query();
            run(Decide { traffic, dt, snapshot, walls, places, velocities });
        });
    }
    Ok(Decisions { grid, velocities: spots })
}

impl Decisions<'_> {
    fn apply<V: Vector<N>, const N: usize>(
        &self,
        agents: &mut [Agent<V>],
        walls: &Walls<V>,
        dt: f32,
    ) {
        let columns = self.grid.columns();
        for (index, agent) in agents.iter_mut().enumerate() {
            (agent.position, agent.velocity) = moved(agent, walls, dt, || {
                snapshot::vector(*self.velocities.get(columns.place(index))?).resized().finite()
            });
        }
    }
}
