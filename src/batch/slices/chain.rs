use super::dispatch::walk;
use super::rule::{At, Head, Rule};
use super::tiles::Tile;
use crate::error::{Error, require};
use crate::math::{Lanes, LengthLimit, VecN, Vector, sanitize};
use crate::simd::{Backend, compile_here};

/// [`chain`](crate::chain) for every agent, into `out`. Each link is a slice, with a vector an agent.
///
/// # Errors
/// If a link is not as long as `out`.
///
/// # Examples
/// ```
/// let (hunger, fear) = ([[3.0, 4.0], [1.0, 0.0]], [[3.0, 4.0], [0.0, 2.0]]);
/// let mut out = [[0.0, 0.0]; 2];
/// steermath::batch::chain(&[&hunger, &fear], Some(5.0), &mut out)?;
/// assert_eq!(out, [[3.0, 4.0], [1.0, 2.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn chain<V: Vector<N>, const N: usize>(
    links: &[&[V]],
    limit: Option<f32>,
    out: &mut [V],
) -> Result<(), Error> {
    let fits = links.iter().all(|link| link.len() == out.len());
    require!(fits, "each of `links` must be as long as `out`");
    walk(Chain::new(limit), links, [out]);
    Ok(())
}

#[derive(Clone, Copy)]
pub(super) struct Chain {
    limit: Option<f32>,
    cap: Option<LengthLimit>,
}

compile_here!(Tile<'_, Chain, 1>);

impl Chain {
    #[inline]
    pub(super) fn new(limit: Option<f32>) -> Self {
        Self { limit, cap: limit.map(|limit| LengthLimit::new(sanitize::limit(limit))) }
    }
}

impl Rule<1> for Chain {
    const UPDATES: bool = false;

    /// A bad link or an overflow leaves the sum bad, so one test at the end finds them all.
    #[inline(always)]
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
        _: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let mut sum = VecN([backend.splat(0.0); N]);
        for link in at.given {
            sum = sum + VecN(backend.load_interleaved(link, at.index)?);
        }
        match self.cap {
            Some(cap) => {
                Some([backend.interleave(cap.truncate(backend.deinterleave(sum.0)).if_valid()?)])
            }
            None => B::Lanes::all(sum.is_moderate()).then_some([sum.0]),
        }
    }

    #[inline]
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, 1>) -> Option<[V; 1]> {
        let links = at.given.iter().filter_map(|link| link.get(at.index).copied());
        Some([crate::combine::chain::chain(links, self.limit)])
    }
}
