//! The batch call that integrates positions in a world without edges.

use super::dispatch::run_op;
use super::op::{Cursor, Intermediate, SliceOp};
use super::slice_tile::SliceTile;
use crate::error::{Error, require};
use crate::math::{Lanes, VecN, Vector};
use crate::simd::{Backend, compile_here};
use crate::world::wrap::{Space, Wrap, is_inside};

/// Moves every agent to `position + velocity * dt`.
///
/// If `wrap` is given, the new position is [folded](Wrap::fold) into the wrapped world. For a world
/// with edges, use [`step`](super::step).
///
/// A coordinate whose new value would be non-finite keeps its old value, so a NaN `dt` or velocity
/// never corrupts a position. If `velocities` holds unit headings, pass the length of the step as
/// `dt`.
///
/// # Errors
/// Returns an error if the slices differ in length.
///
/// # Examples
/// ```
/// let world = steermath::checked!(steermath::Wrap::new([0.0, 0.0], [100.0, 100.0]));
/// let mut positions = [[99.0, 50.0], [10.0, 10.0]];
/// steermath::batch::advance(Some(world), &mut positions, &[[4.0, 2.0], [f32::NAN, 2.0]], 0.5)?;
/// assert_eq!(positions, [[1.0, 51.0], [10.0, 11.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
#[doc(alias = "integrate", alias = "move")]
pub fn advance<V: Vector<N>, const N: usize>(
    wrap: Option<Wrap<N>>,
    positions: &mut [V],
    velocities: &[V],
    dt: f32,
) -> Result<(), Error> {
    require!(velocities.len() == positions.len(), "`velocities` must be as long as `positions`");
    run_op(Advance { space: Space::new(wrap), dt }, [velocities], [positions]);
    Ok(())
}

/// The operation of [`advance`]. Its input is the velocities, and it updates the positions.
#[derive(Clone, Copy)]
pub(super) struct Advance {
    pub(super) space: Space,
    pub(super) dt: f32,
}

compile_here!(SliceTile<'_, Advance, 1>);

impl SliceOp<1> for Advance {
    const IN_PLACE: bool = true;

    /// The formula treats all axes alike, so the block stays interleaved. If any agent leaves the
    /// world, the block takes the scalar path, which folds the position.
    #[inline(always)]
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
        _: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let min = backend.repeat_interleaved::<N>(self.space.min.resized());
        let max = backend.repeat_interleaved::<N>(self.space.max.resized());
        let position = VecN(backend.load_interleaved(cursor.outputs[0], cursor.index)?);
        let velocity = VecN(backend.load_interleaved(cursor.inputs.first()?, cursor.index)?);
        let VecN(end) = position + velocity * backend.splat(self.dt);
        let mut inside = is_inside(end[0], min[0], max[0]);
        for part in 1..N {
            inside = inside & is_inside(end[part], min[part], max[part]);
        }
        B::Lanes::all(inside).then_some([end])
    }

    #[inline]
    fn compute_scalar<V: Vector<N>, const N: usize>(self, cursor: Cursor<V, 1>) -> Option<[V; 1]> {
        let mut position = VecN::of(cursor.current_output(0)?);
        let end = position + VecN::of(cursor.input(0)?) * self.dt;
        for (axis, position) in position.0.iter_mut().enumerate() {
            *position = self.space.fold(axis, end.0[axis]).unwrap_or(*position);
        }
        Some([position.out()])
    }
}
