//! Batch versions of `Bounds::slide` and `Bounds::step`, which apply the edge rule that keeps
//! agents inside the bounds. The rule treats all axes alike, so blocks stay interleaved.

use super::dispatch::run_op;
use super::op::{Cursor, Intermediate, SliceOp};
use super::slice_tile::SliceTile;
use crate::error::{Error, require};
use crate::math::{Lanes, VecN, Vector};
use crate::simd::{Backend, compile_here};
use crate::world::bounds::Bounds;
use crate::world::edge_rule::{Edges, Motion, is_clear, step_kernel};

const LENGTH_MISMATCH: &str = "`velocities` must be as long as `positions`";

/// Applies [`Bounds::slide`] to every agent, and updates `velocities` in place.
///
/// # Errors
/// Returns an error if the slices differ in length.
///
/// # Examples
/// ```
/// let field = steermath::checked!(steermath::Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// let mut velocities = [[4.0, 2.0]; 2];
/// steermath::batch::slide(&field, &[[0.0, 0.0], [9.5, 0.0]], &mut velocities, 0.25)?;
/// assert_eq!(velocities, [[4.0, 2.0], [0.0, 2.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn slide<V: Vector<N>, const N: usize>(
    bounds: &Bounds<N>,
    positions: &[V],
    velocities: &mut [V],
    dt: f32,
) -> Result<(), Error> {
    require!(velocities.len() == positions.len(), LENGTH_MISMATCH);
    run_op(EdgeRule { bounds: bounds.resized(), dt }, [positions], [velocities]);
    Ok(())
}

/// Applies [`Bounds::step`] to every agent, and updates `positions` and `velocities` in place.
///
/// # Errors
/// Returns an error if the slices differ in length.
///
/// # Examples
/// ```
/// let field = steermath::checked!(steermath::Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// let (mut positions, mut velocities) = ([[9.5, 0.0]], [[4.0, 2.0]]);
/// steermath::batch::step(&field, &mut positions, &mut velocities, 0.25)?;
/// assert_eq!((positions, velocities), ([[9.5, 0.5]], [[0.0, 2.0]]));
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn step<V: Vector<N>, const N: usize>(
    bounds: &Bounds<N>,
    positions: &mut [V],
    velocities: &mut [V],
    dt: f32,
) -> Result<(), Error> {
    require!(velocities.len() == positions.len(), LENGTH_MISMATCH);
    run_op(EdgeRule { bounds: bounds.resized(), dt }, [], [positions, velocities]);
    Ok(())
}

/// The operation of both calls. As a `SliceOp<1>` it is [`slide`], which updates the velocities. As
/// a `SliceOp<2>` it is [`step`], which updates the positions and the velocities.
#[derive(Clone, Copy)]
pub(super) struct EdgeRule {
    pub(super) bounds: Bounds<3>,
    pub(super) dt: f32,
}

compile_here!(SliceTile<'_, EdgeRule, 1>, SliceTile<'_, EdgeRule, 2>);

/// The bounds, positions and velocities of a block. Each field consists of `N` parts, which are
/// SIMD values that hold the components in memory order.
struct InterleavedBlock<const N: usize, L> {
    min: [L; N],
    max: [L; N],
    position: [L; N],
    velocity: [L; N],
}

impl<const N: usize, L: Copy> InterleavedBlock<N, L> {
    #[inline(always)]
    fn get(&self, part: usize) -> (Edges<L>, Motion<L>) {
        let motion = Motion { position: self.position[part], velocity: self.velocity[part] };
        (Edges { min: self.min[part], max: self.max[part] }, motion)
    }
}

impl EdgeRule {
    #[inline(always)]
    fn load_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        [positions, velocities]: [&[V]; 2],
        start: usize,
    ) -> Option<InterleavedBlock<N, B::Lanes>> {
        Some(InterleavedBlock {
            min: backend.repeat_interleaved(VecN(self.bounds.min()).resized()),
            max: backend.repeat_interleaved(VecN(self.bounds.max()).resized()),
            position: backend.load_interleaved(positions, start)?,
            velocity: backend.load_interleaved(velocities, start)?,
        })
    }

    /// Returns the next positions and velocities of a block, or `None` if a lane needs the scalar
    /// function.
    #[inline(always)]
    fn step_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        slices: [&[V]; 2],
        start: usize,
    ) -> Option<[[B::Lanes; N]; 2]> {
        // The mask starts as true in every lane.
        let mut valid = backend.splat(0.0).is_zero();
        let mut block = self.load_block(backend, slices, start)?;
        for part in 0..N {
            let (edges, motion) = block.get(part);
            let next = step_kernel(edges, motion, backend.splat(self.dt));
            (block.position[part], block.velocity[part]) =
                (next.value.position, next.value.velocity);
            valid = valid & next.valid;
            if B::Lanes::exits_early(!valid) {
                return None;
            }
        }
        B::Lanes::all(valid).then_some([block.position, block.velocity])
    }
}

impl SliceOp<1> for EdgeRule {
    const IN_PLACE: bool = true;
    const CAN_SKIP: bool = true;

    #[inline(always)]
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
        _: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let slices = [*cursor.inputs.first()?, cursor.outputs[0]];
        let [_, velocities] = self.step_block(backend, slices, cursor.index)?;
        Some([velocities])
    }

    #[inline]
    fn compute_scalar<V: Vector<N>, const N: usize>(self, cursor: Cursor<V, 1>) -> Option<[V; 1]> {
        Some([self.bounds.resized().slide(cursor.input(0)?, cursor.current_output(0)?, self.dt)])
    }

    #[inline(always)]
    fn is_unchanged<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
    ) -> Option<bool> {
        let mut clear = backend.splat(0.0).is_zero();
        let block =
            self.load_block(backend, [cursor.inputs.first()?, cursor.outputs[0]], cursor.index)?;
        for part in 0..N {
            let (edges, motion) = block.get(part);
            clear = clear & is_clear(edges, motion, backend.splat(self.dt));
            if B::Lanes::exits_early(!clear) {
                break;
            }
        }
        Some(B::Lanes::all(clear))
    }
}

impl SliceOp<2> for EdgeRule {
    const IN_PLACE: bool = true;

    #[inline(always)]
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 2>,
        _: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 2]> {
        self.step_block(backend, cursor.outputs, cursor.index)
    }

    #[inline]
    fn compute_scalar<V: Vector<N>, const N: usize>(self, cursor: Cursor<V, 2>) -> Option<[V; 2]> {
        let (position, velocity) = (cursor.current_output(0)?, cursor.current_output(1)?);
        Some(self.bounds.resized().step(position, velocity, self.dt).into())
    }
}
