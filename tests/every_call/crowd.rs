use steermath::*;

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("grid", |harness| {
        on_a_grid::<N, _>(harness, |harness, crowd| {
            let point = harness.vector::<N>();
            // Neighbors come in no defined order, so they are combined with a sum.
            harness.any(
                crowd
                    .grid
                    .neighbors(point)
                    .map(|index| 1 << (index % 32))
                    .fold(0, u32::wrapping_add),
            );
            Some(())
        });
    });
    harness.group("grid_sort", |harness| {
        on_a_grid::<N, _>(harness, |harness, crowd| {
            let mut sorted = [[0.0; N]; CROWD];
            let sorted = sorted.get_mut(..crowd.vectors.len())?;
            harness.checked(crowd.grid.sort(crowd.vectors, sorted))?;
            // The order is not promised.
            harness.any(sorted.as_flattened().iter().fold(0, |all, x| all ^ x.to_bits()));
            Some(())
        });
    });
    harness.group("batch_crowd", |harness| _ = in_one_call::<N>(harness));
    harness.group("crowd_nearest", |harness| _ = nearest_in_crowd::<N>(harness));
}

fn in_one_call<const N: usize>(harness: &mut impl CallHarness) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    let (positions, vectors) = (harness.vectors::<N, CROWD>(), harness.vectors::<N, CROWD>());
    let (positions, mut storage) =
        (harness.some(&positions), [0; Grid::<3>::storage_needed(CROWD)]);
    let (agents, mut out, mut alerts) = (positions.len(), [[0.0; N]; CROWD], [Alert::Wary; CROWD]);
    let (vectors, out) = (vectors.get(..agents)?, out.get_mut(..agents)?);
    let mut crowd =
        batch::Crowd::new(positions, &mut storage).with_threads(harness.pick(3), &|_, b| b());
    if harness.pick(2) == 0 {
        crowd = crowd.with_wrap(settings::wrap(harness)?);
    }
    let result = match harness.pick(3) {
        0 => crowd.flock(&settings::flock(harness)?, vectors, harness.size(), out),
        1 => {
            let (flock, escape) = (settings::flock(harness)?, settings::escape(harness)?);
            let (predators, alerts) = (harness.some(vectors), alerts.get_mut(..agents)?);
            crowd.escape(&flock, &escape, vectors, predators, out, alerts)
        }
        _ => {
            let radii = [(); 2].map(|()| harness.sizes::<2>());
            let healths = [(); CROWD].map(|()| settings::health(harness));
            let kinds = [(); CROWD].map(|()| harness.pick(2) as u8);
            let crowd = crowd.with_healths(healths.get(..agents)?).with_pulls(vectors);
            crowd.bubbles(&radii, kinds.get(..agents)?, harness.size(), out)
        }
    };
    harness.checked(result);
    out.iter().for_each(|&desired| harness.finite(desired));
    alerts.into_iter().for_each(|alert| harness.any(alert as u32));
    Some(())
}

fn nearest_in_crowd<const N: usize>(harness: &mut impl CallHarness) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    let (positions, kinds) =
        (harness.vectors::<N, CROWD>(), [(); CROWD].map(|()| harness.pick(2) as u8));
    let (positions, mut storage) =
        (harness.some(&positions), [0; Grid::<3>::storage_needed(CROWD)]);
    let (mut out, range) = ([Some(98); CROWD], harness.size());
    let (kinds, out) = (kinds.get(..positions.len())?, out.get_mut(..positions.len())?);
    let mut crowd =
        batch::Crowd::new(positions, &mut storage).with_threads(harness.pick(3), &|_, b| b());
    if harness.pick(2) == 0 {
        crowd = crowd.with_wrap(settings::wrap(harness)?);
    }
    let result = match harness.pick(3) {
        2 => crowd.nearest(range, out),
        kind => crowd.nearest_of_kind(kind as u8, kinds, range, out),
    };
    harness.checked(result);
    out.iter().for_each(|index| harness.any(index.map_or(99, |index| index as u32)));
    Some(())
}

/// The most agents on a grid.
const CROWD: usize = 12;

struct OnGrid<'a, const N: usize> {
    grid: Grid<'a, N>,
    /// One vector per agent.
    vectors: &'a [[f32; N]],
}

fn on_a_grid<const N: usize, P: CallHarness>(
    harness: &mut P,
    calls: impl FnOnce(&mut P, OnGrid<N>) -> Option<()>,
) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    let (positions, vectors) = (harness.vectors::<N, CROWD>(), harness.vectors::<N, CROWD>());
    // The pinned hashes depend on each argument's position in the stream, so these numbers are
    // drawn and discarded.
    harness.vector::<CROWD>();
    let (positions, mut storage) =
        (harness.some(&positions), [0; Grid::<3>::storage_needed(CROWD)]);
    let (agents, radius) = (positions.len(), 4.0 * (harness.size() + harness.size()));
    let storage_len =
        Grid::<N>::storage_needed(agents).saturating_sub(usize::from(harness.pick(16) == 1));
    let wrap = if harness.pick(2) == 0 { settings::wrap(harness) } else { None };
    let vectors = vectors.get(..agents)?;
    let grid =
        harness.checked(Grid::new(positions, radius, wrap, storage.get_mut(..storage_len)?))?;
    calls(harness, OnGrid { grid, vectors })
}
