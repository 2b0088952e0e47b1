//! A debug build copies the caller's vectors through tiles of plain floats, so that the kernel
//! need not be generic. `simd/dispatch.rs` says why. In a release build the copies would cost a third.

use super::rule::Rule;
use super::walk::Walk;
use crate::math::Vector;
use crate::simd::{Backend, Compiled, Job, SMALL_STACK};

/// The vectors on the stack, which the slices of a call share.
const BUFFER: usize = if SMALL_STACK { 32 } else { 1024 };
/// With more slices than this, a tile would be shorter than a block.
const MOST_SLICES: usize = if SMALL_STACK { 4 } else { 64 };

/// A part of each slice of a call, one after another, with the written ones first.
pub(super) struct Tile<'a, R, const W: usize> {
    rule: R,
    floats: &'a mut [f32],
    agents: usize,
    first_agent: usize,
}

impl<R: Rule<W>, const W: usize, const N: usize> Job<N> for Tile<'_, R, W>
where
    [f32; N]: Vector<N>,
{
    const WIDE: bool = N == 2;

    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let mut slices = self.floats.as_chunks_mut::<N>().0.chunks_mut(self.agents.max(1));
        let written = [(); W].map(|()| slices.next().unwrap_or_default());
        let (mut given, count): ([&[[f32; N]]; MOST_SLICES], _) =
            ([&[]; MOST_SLICES], slices.len());
        given.iter_mut().zip(slices).for_each(|(given, slice)| *given = slice);
        let given = given.get(..count).unwrap_or_default();
        Walk { rule: self.rule, given, written, first_agent: self.first_agent }.run(backend);
    }
}

pub(super) fn walk<'a, R, G, V, const W: usize, const N: usize>(mut walk: Walk<R, G, V, W>)
where
    R: Rule<W>,
    G: AsRef<[&'a [V]]> + Copy,
    V: Vector<N> + 'a,
    for<'t> Tile<'t, R, W>: Compiled,
{
    let (all, slices) = (walk.agents(), W + walk.given.as_ref().len());
    if slices > MOST_SLICES {
        return walk.one_by_one(0..all);
    }
    let (mut buffer, length) = ([[0.0; N]; BUFFER], BUFFER / slices.next_power_of_two());
    for first_agent in (0..all).step_by(length) {
        let agents = length.min(all - first_agent);
        let tile = buffer.get_mut(..agents * slices).unwrap_or_default();
        let old = walk.written.iter().map(|slice| if R::UPDATES { &**slice } else { &[] });
        for (part, slice) in
            tile.chunks_mut(agents).zip(old.chain(walk.given.as_ref().iter().copied()))
        {
            read(slice.get(first_agent..).unwrap_or_default(), part);
        }
        let floats = tile.as_flattened_mut();
        Tile { rule: walk.rule, floats, agents, first_agent }.run_compiled(N);
        for (part, slice) in tile.chunks(agents).zip(&mut walk.written) {
            write(part, slice.get_mut(first_agent..).unwrap_or_default());
        }
    }
}

/// Defines a loop that is cheap unoptimised: patterns need no function calls, of which an iterator
/// makes several an item, and four items share the loop's own cost.
macro_rules! converter {
    ($name:ident: $from:ty => $to:ty, by $convert:path) => {
        fn $name<V: Vector<N>, const N: usize>(mut from: &[$from], mut to: &mut [$to]) {
            while let [a, b, c, d, rest @ ..] = from
                && let [e, f, g, h, room @ ..] = to
            {
                *e = $convert(*a);
                *f = $convert(*b);
                *g = $convert(*c);
                *h = $convert(*d);
                (from, to) = (rest, room);
            }
            from.iter().zip(to).for_each(|(from, to)| *to = $convert(*from));
        }
    };
}
converter!(read: V => [f32; N], by V::into);
converter!(write: [f32; N] => V, by V::from);
