//! The edge rule over slices. It treats all axes alike, so blocks stay interleaved.

use super::dispatch::walk;
use super::rule::{At, Head, Rule};
use super::tiles::Tile;
use crate::error::{Error, require};
use crate::math::{Lanes, VecN, Vector};
use crate::simd::{Backend, compile_here};
use crate::world::bounds::Bounds;
use crate::world::edge_rule::{Edges, Motion, is_clear, step_kernel};

const UNEQUAL: &str = "`velocities` must be as long as `positions`";

/// [`Bounds::slide`] for every agent, in place.
///
/// # Errors
/// If the slices differ in length.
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
    require!(velocities.len() == positions.len(), UNEQUAL);
    walk(EdgeRule { bounds: bounds.resized(), dt }, [positions], [velocities]);
    Ok(())
}

/// [`Bounds::step`] for every agent, in place.
///
/// # Errors
/// If the slices differ in length.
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
    require!(velocities.len() == positions.len(), UNEQUAL);
    walk(EdgeRule { bounds: bounds.resized(), dt }, [], [positions, velocities]);
    Ok(())
}

/// It writes the velocities, or the positions and the velocities.
#[derive(Clone, Copy)]
pub(super) struct EdgeRule {
    pub(super) bounds: Bounds<3>,
    pub(super) dt: f32,
}

compile_here!(Tile<'_, EdgeRule, 1>, Tile<'_, EdgeRule, 2>);

/// The edges and the motions of a block, interleaved.
struct Parts<const N: usize, L> {
    min: [L; N],
    max: [L; N],
    position: [L; N],
    velocity: [L; N],
}

impl<const N: usize, L: Copy> Parts<N, L> {
    #[inline(always)]
    fn get(&self, part: usize) -> (Edges<L>, Motion<L>) {
        let now = Motion { position: self.position[part], velocity: self.velocity[part] };
        (Edges { min: self.min[part], max: self.max[part] }, now)
    }
}

impl EdgeRule {
    #[inline(always)]
    fn parts<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        [positions, velocities]: [&[V]; 2],
        start: usize,
    ) -> Option<Parts<N, B::Lanes>> {
        Some(Parts {
            min: backend.repeat_interleaved(VecN(self.bounds.min()).resized()),
            max: backend.repeat_interleaved(VecN(self.bounds.max()).resized()),
            position: backend.load_interleaved(positions, start)?,
            velocity: backend.load_interleaved(velocities, start)?,
        })
    }

    /// The next positions and velocities of a block.
    #[inline(always)]
    fn next<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        slices: [&[V]; 2],
        start: usize,
    ) -> Option<[[B::Lanes; N]; 2]> {
        let mut valid = backend.splat(0.0).is_zero();
        let mut parts = self.parts(backend, slices, start)?;
        for part in 0..N {
            let (edges, now) = parts.get(part);
            let next = step_kernel(edges, now, backend.splat(self.dt));
            (parts.position[part], parts.velocity[part]) =
                (next.value.position, next.value.velocity);
            valid = valid & next.valid;
            if B::Lanes::shortcut(!valid) {
                return None;
            }
        }
        B::Lanes::all(valid).then_some([parts.position, parts.velocity])
    }
}

impl Rule<1> for EdgeRule {
    const UPDATES: bool = true;
    const SKIPS: bool = true;

    #[inline(always)]
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
        _: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        Some([self.next(backend, [at.given.first()?, at.written[0]], at.index)?[1]])
    }

    #[inline]
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, 1>) -> Option<[V; 1]> {
        Some([self.bounds.resized().slide(at.given(0)?, at.old(0)?, self.dt)])
    }

    #[inline(always)]
    fn skips<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
    ) -> Option<bool> {
        let mut clear = backend.splat(0.0).is_zero();
        let parts = self.parts(backend, [at.given.first()?, at.written[0]], at.index)?;
        for part in 0..N {
            let (edges, now) = parts.get(part);
            clear = clear & is_clear(edges, now, backend.splat(self.dt));
            if B::Lanes::shortcut(!clear) {
                break;
            }
        }
        Some(B::Lanes::all(clear))
    }
}

impl Rule<2> for EdgeRule {
    const UPDATES: bool = true;

    #[inline(always)]
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 2>,
        _: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 2]> {
        self.next(backend, at.written, at.index)
    }

    #[inline]
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, 2>) -> Option<[V; 2]> {
        Some(self.bounds.resized().step(at.old(0)?, at.old(1)?, self.dt).into())
    }
}
