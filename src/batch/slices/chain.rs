//! The batch version of `chain`, which sums desired velocities and limits the length of the sum.

use super::dispatch::run_op;
use super::op::{Cursor, Intermediate, SliceOp};
use super::slice_tile::SliceTile;
use crate::error::{Error, require};
use crate::math::{Lanes, LengthLimit, VecN, Vector, sanitize};
use crate::simd::{Backend, compile_here};

/// Computes [`chain`](crate::chain) for every agent, and writes the sums to `out`.
///
/// Each slice in `links` is one term of the sum, with one vector per agent.
///
/// # Errors
/// Returns an error if a slice in `links` is not as long as `out`.
///
/// # Examples
/// ```
/// let (seeking, fleeing) = ([[3.0, 4.0], [1.0, 0.0]], [[3.0, 4.0], [0.0, 2.0]]);
/// let mut out = [[0.0, 0.0]; 2];
/// steermath::batch::chain(&[&seeking, &fleeing], Some(5.0), &mut out)?;
/// assert_eq!(out, [[3.0, 4.0], [1.0, 2.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn chain<V: Vector<N>, const N: usize>(
    links: &[&[V]],
    limit: Option<f32>,
    out: &mut [V],
) -> Result<(), Error> {
    let lengths_match = links.iter().all(|term| term.len() == out.len());
    require!(lengths_match, "each of `links` must be as long as `out`");
    run_op(Chain::new(limit), links, [out]);
    Ok(())
}

/// The operation of [`chain`]. Each input is one term of the sum.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    limit: Option<f32>,
    /// The same limit, prepared for the kernel.
    length_limit: Option<LengthLimit>,
}

compile_here!(SliceTile<'_, Chain, 1>);

impl Chain {
    #[inline]
    pub(super) fn new(limit: Option<f32>) -> Self {
        Self { limit, length_limit: limit.map(|limit| LengthLimit::new(sanitize::limit(limit))) }
    }
}

impl SliceOp<1> for Chain {
    const IN_PLACE: bool = false;

    /// A non-finite term or an overflow makes the sum non-finite, so one test at the end detects
    /// both.
    #[inline(always)]
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
        _: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let mut sum = VecN([backend.splat(0.0); N]);
        for term in cursor.inputs {
            sum = sum + VecN(backend.load_interleaved(term, cursor.index)?);
        }
        match self.length_limit {
            Some(length_limit) => Some([backend.interleave(
                length_limit
                    .splat(backend.splat(0.0))
                    .truncate(backend.deinterleave(sum.0))
                    .if_valid()?,
            )]),
            None => B::Lanes::all(sum.needs_no_headroom()).then_some([sum.0]),
        }
    }

    #[inline]
    fn compute_scalar<V: Vector<N>, const N: usize>(self, cursor: Cursor<V, 1>) -> Option<[V; 1]> {
        let terms = cursor.inputs.iter().filter_map(|term| term.get(cursor.index).copied());
        Some([crate::combine::chain::chain(terms, self.limit)])
    }
}
