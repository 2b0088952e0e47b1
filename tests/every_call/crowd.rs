use steermath::*;

use super::{Port, settings};

pub fn groups<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    port.group("grid", |port| {
        on_a_grid::<N, _>(port, |port, crowd| {
            let point = port.vector::<N>();
            // They come in no set order.
            port.any(
                crowd
                    .grid
                    .neighbors(point)
                    .map(|index| 1 << (index % 32))
                    .fold(0, u32::wrapping_add),
            );
            Some(())
        });
    });
    port.group("grid_sort", |port| {
        on_a_grid::<N, _>(port, |port, crowd| {
            let mut sorted = [[0.0; N]; CROWD];
            let sorted = sorted.get_mut(..crowd.vectors.len())?;
            port.checked(crowd.grid.sort(crowd.vectors, sorted))?;
            // The order is not promised.
            port.any(sorted.as_flattened().iter().fold(0, |all, x| all ^ x.to_bits()));
            Some(())
        });
    });
    port.group("batch_crowd", |port| _ = in_one_call::<N>(port));
    port.group("crowd_nearest", |port| _ = nearest_in_crowd::<N>(port));
}

fn in_one_call<const N: usize>(port: &mut impl Port) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    let (positions, vectors) = (port.vectors::<N, CROWD>(), port.vectors::<N, CROWD>());
    let (positions, mut storage) = (port.some(&positions), [0; Grid::<3>::storage_needed(CROWD)]);
    let (agents, mut out, mut alerts) = (positions.len(), [[0.0; N]; CROWD], [Alert::Wary; CROWD]);
    let (vectors, out) = (vectors.get(..agents)?, out.get_mut(..agents)?);
    let mut crowd =
        batch::Crowd::new(positions, &mut storage).with_threads(port.pick(3), &|_, b| b());
    if port.pick(2) == 0 {
        crowd = crowd.with_wrap(settings::wrap(port)?);
    }
    let result = match port.pick(3) {
        0 => crowd.flock(&settings::flock(port)?, vectors, port.size(), out),
        1 => {
            let (flock, escape) = (settings::flock(port)?, settings::escape(port)?);
            let (predators, alerts) = (port.some(vectors), alerts.get_mut(..agents)?);
            crowd.escape(&flock, &escape, vectors, predators, out, alerts)
        }
        _ => {
            let radii = [(); 2].map(|()| port.sizes::<2>());
            let healths = [(); CROWD].map(|()| settings::health(port));
            let kinds = [(); CROWD].map(|()| port.pick(2) as u8);
            let crowd = crowd.with_healths(healths.get(..agents)?).with_pulls(vectors);
            crowd.bubbles(&radii, kinds.get(..agents)?, port.size(), out)
        }
    };
    port.checked(result);
    out.iter().for_each(|&wish| port.finite(wish));
    alerts.into_iter().for_each(|alert| port.any(alert as u32));
    Some(())
}

fn nearest_in_crowd<const N: usize>(port: &mut impl Port) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    let (positions, kinds) = (port.vectors::<N, CROWD>(), [(); CROWD].map(|()| port.pick(2) as u8));
    let (positions, mut storage) = (port.some(&positions), [0; Grid::<3>::storage_needed(CROWD)]);
    let (mut out, range) = ([Some(98); CROWD], port.size());
    let (kinds, out) = (kinds.get(..positions.len())?, out.get_mut(..positions.len())?);
    let mut crowd =
        batch::Crowd::new(positions, &mut storage).with_threads(port.pick(3), &|_, b| b());
    if port.pick(2) == 0 {
        crowd = crowd.with_wrap(settings::wrap(port)?);
    }
    let result = match port.pick(3) {
        2 => crowd.nearest(range, out),
        kind => crowd.nearest_of_kind(kind as u8, kinds, range, out),
    };
    port.checked(result);
    out.iter().for_each(|index| port.any(index.map_or(99, |index| index as u32)));
    Some(())
}

/// The most agents on a grid.
const CROWD: usize = 12;

struct OnGrid<'a, const N: usize> {
    grid: Grid<'a, N>,
    /// One for each agent.
    vectors: &'a [[f32; N]],
}

fn on_a_grid<const N: usize, P: Port>(
    port: &mut P,
    calls: impl FnOnce(&mut P, OnGrid<N>) -> Option<()>,
) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    let (positions, vectors) = (port.vectors::<N, CROWD>(), port.vectors::<N, CROWD>());
    // The pinned hashes depend on where each argument lies in the stream, so these are skipped.
    port.vector::<CROWD>();
    let (positions, mut storage) = (port.some(&positions), [0; Grid::<3>::storage_needed(CROWD)]);
    let (agents, radius) = (positions.len(), 4.0 * (port.size() + port.size()));
    let words = Grid::<N>::storage_needed(agents).saturating_sub(usize::from(port.pick(16) == 1));
    let wrap = if port.pick(2) == 0 { settings::wrap(port) } else { None };
    let vectors = vectors.get(..agents)?;
    let grid = port.checked(Grid::new(positions, radius, wrap, storage.get_mut(..words)?))?;
    calls(port, OnGrid { grid, vectors })
}
