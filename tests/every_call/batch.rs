use steermath::*;

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("batch_slices", |harness| _ = slices::<N>(harness));
    harness.group("batch_frame", |harness| _ = frame::<N>(harness));
}

fn slices<const N: usize>(harness: &mut impl CallHarness) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    const MAX_AGENTS: usize = 19;
    let (mut a, b) = (harness.vectors::<N, MAX_AGENTS>(), harness.vectors::<N, MAX_AGENTS>());
    let (each, mut out) = (harness.sizes::<MAX_AGENTS>(), [[0.0; N]; MAX_AGENTS]);
    let (point, same, dt) = (harness.vector(), harness.size(), harness.number() / 8.0);
    // Occasionally one slice has a different length from the others.
    let agents = harness.pick(MAX_AGENTS + 1);
    let [i, j, k, l] =
        [(); 4].map(|()| if harness.pick(32) == 1 { harness.pick(MAX_AGENTS) } else { agents });
    let (a, b, each, out) = (a.get_mut(..i)?, b.get(..j)?, each.get(..k)?, out.get_mut(..l)?);
    let bounds = settings::bounds::<N>(harness)?;

    let mut report = |result: Result<(), Error>, out: &[[f32; N]]| {
        harness.checked(result);
        out.iter().for_each(|&vector| harness.finite(vector));
    };
    report(batch::seek_capped(a, b, same, out), out);
    report(batch::flee_capped(a, b, each, out), out);
    report(batch::seek_velocity(a, point, each, out), out);
    report(batch::slide(&bounds, a, out, dt), out);
    report(batch::flee_velocity(a, point, each, same, out), out);
    report(batch::step(&bounds, a, out, dt), out);
    a.iter().for_each(|&position| harness.floats(position));
    // The name differs between targets by design.
    harness.any(core::hint::black_box(batch::instruction_set()).is_empty().into());
    Some(())
}

fn frame<const N: usize>(harness: &mut impl CallHarness) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    const MAX_AGENTS: usize = 19;
    let (mut a, b, mut out) = (
        harness.vectors::<N, MAX_AGENTS>(),
        harness.vectors::<N, MAX_AGENTS>(),
        [[0.0; N]; MAX_AGENTS],
    );
    let agents = harness.pick(MAX_AGENTS + 1);
    let [i, j, k] =
        [(); 3].map(|()| if harness.pick(32) == 1 { harness.pick(MAX_AGENTS) } else { agents });
    let (a, b, out) = (a.get_mut(..i)?, b.get(..j)?, out.get_mut(..k)?);
    let (limit, dt) = ((harness.pick(2) == 0).then_some(harness.size()), harness.time_step());
    let (motor, turn) = (settings::motor(harness)?, TurnLimit::new(harness.size() / 4.0));
    let (turn, wrap) =
        (harness.checked(turn)?, settings::wrap(harness).filter(|_| agents.is_multiple_of(2)));

    let mut report = |result: Result<(), Error>, out: &[[f32; N]]| {
        harness.checked(result);
        out.iter().for_each(|&vector| harness.finite(vector));
    };
    report(batch::chain(&[a, b], limit, out), out);
    report(batch::drive(&motor, out, a, dt), out);
    report(batch::turn(&turn, out, b), out);
    report(batch::advance(wrap, out, a, dt), out);
    Some(())
}
