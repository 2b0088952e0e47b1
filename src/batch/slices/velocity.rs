//! Batch versions of `seek_velocity` and `flee_velocity`.

use super::dispatch::run_op;
use super::op::{Cursor, Intermediate, SliceOp};
use super::slice_tile::SliceTile;
use crate::batch::per_agent::{AsValues, PerAgent, Values, op_parameter};
use crate::behavior::{flee, seek};
use crate::error::{Error, require};
use crate::math::{Exact, VecN, Vector};
use crate::simd::{Backend, compile_here};

/// Computes [`seek_velocity`](crate::seek_velocity) for every agent, and writes the desired
/// velocities to `out`.
///
/// # Errors
/// Returns an error if the slices differ in length.
///
/// # Examples
/// ```
/// let mut out = [[0.0, 0.0]; 2];
/// steermath::batch::seek_velocity(&[[1.0, 1.0], [4.0, 5.0]], [4.0, 5.0], 10.0, &mut out)?;
/// assert_eq!(out, [[6.0, 8.0], [0.0, 0.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn seek_velocity<V: Vector<N>, const N: usize>(
    positions: &[V],
    target: V,
    speed: impl PerAgent,
    out: &mut [V],
) -> Result<(), Error> {
    check_lengths(positions, speed, out)?;
    let op = SeekVelocity { target: VecN::of(target).resized(), speed: op_parameter(&speed) };
    run_op(op, [positions], [out]);
    Ok(())
}

/// Computes [`flee_velocity`](crate::flee_velocity) for every agent, and writes the desired
/// velocities to `out`.
///
/// # Errors
/// Returns an error if the slices differ in length.
///
/// # Examples
/// ```
/// let mut out = [[0.0, 0.0]; 2];
/// steermath::batch::flee_velocity(&[[1.5, 2.0], [3.0, 0.0]], [0.0, 0.0], 3.0, 5.0, &mut out)?;
/// assert_eq!(out, [[3.0, 4.0], [0.0, 0.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn flee_velocity<V: Vector<N>, const N: usize>(
    positions: &[V],
    threat: V,
    notice_radius: impl PerAgent,
    speed: impl PerAgent,
    out: &mut [V],
) -> Result<(), Error> {
    require!(
        notice_radius.values().has_length(positions.len()),
        "`notice_radius` must be one number, or as long as `positions`"
    );
    check_lengths(positions, speed, out)?;
    let (threat, notice_radius) = (VecN::of(threat).resized(), op_parameter(&notice_radius));
    run_op(FleeVelocity { threat, notice_radius, speed: op_parameter(&speed) }, [positions], [out]);
    Ok(())
}

#[inline(always)]
fn check_lengths<V>(positions: &[V], speed: impl PerAgent, out: &[V]) -> Result<(), Error> {
    speed.values().check_speeds(positions.len())?;
    require!(out.len() == positions.len(), "`out` must be as long as `positions`");
    Ok(())
}

compile_here!(
    SliceTile<'_, SeekVelocity<Values<'_>>, 1>,
    SliceTile<'_, FleeVelocity<Values<'_>, Values<'_>>, 1>
);

/// The operation of [`seek_velocity`]. Its only input is the positions.
#[derive(Clone, Copy)]
pub(super) struct SeekVelocity<S> {
    /// The target, padded to 3D so that the type does not depend on the dimension.
    pub(super) target: VecN<3>,
    pub(super) speed: S,
}

impl<S: AsValues> SliceOp<1> for SeekVelocity<S> {
    const IN_PLACE: bool = false;

    #[inline(always)]
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
        _: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let position = backend.load(cursor.inputs.first()?, cursor.index)?;
        let offset = backend.splat_vector(self.target.resized()) - position;
        let speed = self.speed.values().load::<B, N>(backend, cursor.original_index)?;
        let velocity = seek::seek_velocity_kernel::<Exact, N, _>(offset, speed);
        Some([backend.interleave(velocity.if_valid()?)])
    }

    #[inline]
    fn compute_scalar<V: Vector<N>, const N: usize>(self, cursor: Cursor<V, 1>) -> Option<[V; 1]> {
        let speed = self.speed.values().get(cursor.original_index)?;
        Some([seek::seek_velocity(cursor.input(0)?, self.target.resized().out(), speed)])
    }
}

/// The operation of [`flee_velocity`]. Its only input is the positions.
#[derive(Clone, Copy)]
pub(super) struct FleeVelocity<R, S> {
    pub(super) threat: VecN<3>,
    pub(super) notice_radius: R,
    pub(super) speed: S,
}

impl<R: AsValues, S: AsValues> SliceOp<1> for FleeVelocity<R, S> {
    const IN_PLACE: bool = false;

    #[inline(always)]
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
        _: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let position = backend.load(cursor.inputs.first()?, cursor.index)?;
        let offset = position - backend.splat_vector(self.threat.resized());
        let radius = self.notice_radius.values().load::<B, N>(backend, cursor.original_index)?;
        let speed = self.speed.values().load::<B, N>(backend, cursor.original_index)?;
        let velocity = flee::flee_velocity_kernel::<Exact, N, _>(offset, radius, speed);
        Some([backend.interleave(velocity.if_valid()?)])
    }

    #[inline]
    fn compute_scalar<V: Vector<N>, const N: usize>(self, cursor: Cursor<V, 1>) -> Option<[V; 1]> {
        let (radius, speed) = (
            self.notice_radius.values().get(cursor.original_index)?,
            self.speed.values().get(cursor.original_index)?,
        );
        Some([flee::flee_velocity(cursor.input(0)?, self.threat.resized().out(), radius, speed)])
    }
}
