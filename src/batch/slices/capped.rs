//! Batch versions of `seek_capped` and `flee_capped`, which return steering vectors of limited
//! length.

use super::dispatch::run_op;
use super::op::{Cursor, Intermediate, SliceOp};
use super::slice_tile::SliceTile;
use crate::batch::per_agent::{AsValues, PerAgent, Values, op_parameter};
use crate::behavior::{flee, seek};
use crate::error::{Error, require};
use crate::math::{Exact, Vector};
use crate::simd::{Backend, compile_here};

/// Computes [`seek_capped`](crate::seek_capped) for every agent, and writes the steering vectors to
/// `out`.
///
/// # Errors
/// Returns an error if the slices differ in length.
///
/// # Examples
/// ```
/// let mut out = [[0.0, 0.0]; 2];
/// let (velocities, to_targets) = ([[0.0, 0.0], [6.0, 8.0]], [[3.0, 4.0]; 2]);
/// steermath::batch::seek_capped(&velocities, &to_targets, 10.0, &mut out)?;
/// assert_eq!(out, [[6.0, 8.0], [0.0, 0.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn seek_capped<V: Vector<N>, const N: usize>(
    velocities: &[V],
    to_targets: &[V],
    max_speed: impl PerAgent,
    out: &mut [V],
) -> Result<(), Error> {
    require!(to_targets.len() == velocities.len(), "`to_targets` must be as long as `velocities`");
    run_capped(max_speed, false, [velocities, to_targets], out)
}

/// Computes [`flee_capped`](crate::flee_capped) for every agent, and writes the steering vectors to
/// `out`.
///
/// # Errors
/// Returns an error if the slices differ in length.
///
/// # Examples
/// ```
/// let mut out = [[0.0, 0.0]];
/// steermath::batch::flee_capped(&[[0.0, 1.0]], &[[0.0, -8.0]], 5.0, &mut out)?;
/// assert_eq!(out, [[0.0, 4.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn flee_capped<V: Vector<N>, const N: usize>(
    velocities: &[V],
    to_threats: &[V],
    max_speed: impl PerAgent,
    out: &mut [V],
) -> Result<(), Error> {
    require!(to_threats.len() == velocities.len(), "`to_threats` must be as long as `velocities`");
    run_capped(max_speed, true, [velocities, to_threats], out)
}

/// Checks the remaining lengths and runs either call.
#[inline(always)]
fn run_capped<V: Vector<N>, const N: usize>(
    max_speed: impl PerAgent,
    is_flee: bool,
    inputs @ [velocities, _]: [&[V]; 2],
    out: &mut [V],
) -> Result<(), Error> {
    require!(
        max_speed.values().has_length(velocities.len()),
        "`max_speed` must be one number, or as long as `velocities`"
    );
    require!(out.len() == velocities.len(), "`out` must be as long as `velocities`");
    run_op(Capped { max_speed: op_parameter(&max_speed), is_flee }, inputs, [out]);
    Ok(())
}

/// The operation of both calls. Its inputs are the velocities and the offsets to the targets or
/// threats. Fleeing is seeking with the offset negated.
#[derive(Clone, Copy)]
pub(super) struct Capped<P> {
    pub(super) max_speed: P,
    pub(super) is_flee: bool,
}

compile_here!(SliceTile<'_, Capped<Values<'_>>, 1>);

impl<P: AsValues> SliceOp<1> for Capped<P> {
    const IN_PLACE: bool = false;
    const HAS_FIRST_STAGE: bool = true;

    #[inline(always)]
    fn first_stage<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
    ) -> Option<Intermediate<N, B::Lanes>> {
        let velocity = backend.load(cursor.inputs.first()?, cursor.index)?;
        let offset = backend.load(cursor.inputs.get(1)?, cursor.index)?;
        let max_speed = self.max_speed.values().load::<B, N>(backend, cursor.original_index)?;
        let to_target = if self.is_flee { -offset } else { offset };
        seek::scaled_direction_kernel::<Exact, N, _>(velocity, to_target, max_speed).if_valid()
    }

    #[inline(always)]
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
        scaled_steering: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let max_speed = self.max_speed.values().load::<B, N>(backend, cursor.original_index)?;
        let steering = seek::capped_kernel::<Exact, N, _>(scaled_steering, max_speed);
        Some([backend.interleave(steering.if_valid()?)])
    }

    #[inline]
    fn compute_scalar<V: Vector<N>, const N: usize>(self, cursor: Cursor<V, 1>) -> Option<[V; 1]> {
        let steer = if self.is_flee { flee::flee_capped } else { seek::seek_capped };
        Some([steer(
            cursor.input(0)?,
            cursor.input(1)?,
            self.max_speed.values().get(cursor.original_index)?,
        )])
    }
}
