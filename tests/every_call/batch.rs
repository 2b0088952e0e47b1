use steermath::*;

use super::{Port, settings};

pub fn groups<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    port.group("batch_slices", |port| _ = slices::<N>(port));
    port.group("batch_frame", |port| _ = frame::<N>(port));
}

fn slices<const N: usize>(port: &mut impl Port) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    const MOST: usize = 19;
    let (mut a, b) = (port.vectors::<N, MOST>(), port.vectors::<N, MOST>());
    let (each, mut out) = (port.sizes::<MOST>(), [[0.0; N]; MOST]);
    let (point, same, dt) = (port.vector(), port.size(), port.number() / 8.0);
    // Now and then a slice has a length of its own.
    let agents = port.pick(MOST + 1);
    let [i, j, k, l] = [(); 4].map(|()| if port.pick(32) == 1 { port.pick(MOST) } else { agents });
    let (a, b, each, out) = (a.get_mut(..i)?, b.get(..j)?, each.get(..k)?, out.get_mut(..l)?);
    let bounds = settings::bounds::<N>(port)?;

    let mut report = |result: Result<(), Error>, out: &[[f32; N]]| {
        port.checked(result);
        out.iter().for_each(|&vector| port.finite(vector));
    };
    report(batch::seek_capped(a, b, same, out), out);
    report(batch::flee_capped(a, b, each, out), out);
    report(batch::seek_velocity(a, point, each, out), out);
    report(batch::slide(&bounds, a, out, dt), out);
    report(batch::flee_velocity(a, point, each, same, out), out);
    report(batch::step(&bounds, a, out, dt), out);
    a.iter().for_each(|&position| port.floats(position));
    // The name differs between targets by design.
    port.any(core::hint::black_box(batch::instruction_set()).is_empty().into());
    Some(())
}

fn frame<const N: usize>(port: &mut impl Port) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    const MOST: usize = 19;
    let (mut a, b, mut out) =
        (port.vectors::<N, MOST>(), port.vectors::<N, MOST>(), [[0.0; N]; MOST]);
    let agents = port.pick(MOST + 1);
    let [i, j, k] = [(); 3].map(|()| if port.pick(32) == 1 { port.pick(MOST) } else { agents });
    let (a, b, out) = (a.get_mut(..i)?, b.get(..j)?, out.get_mut(..k)?);
    let (limit, dt) = ((port.pick(2) == 0).then_some(port.size()), port.time_step());
    let (motor, turn) = (settings::motor(port)?, TurnLimit::new(port.size() / 4.0));
    let (turn, wrap) =
        (port.checked(turn)?, settings::wrap(port).filter(|_| agents.is_multiple_of(2)));

    let mut report = |result: Result<(), Error>, out: &[[f32; N]]| {
        port.checked(result);
        out.iter().for_each(|&vector| port.finite(vector));
    };
    report(batch::chain(&[a, b], limit, out), out);
    report(batch::drive(&motor, out, a, dt), out);
    report(batch::turn(&turn, out, b), out);
    report(batch::advance(wrap, out, a, dt), out);
    Some(())
}
