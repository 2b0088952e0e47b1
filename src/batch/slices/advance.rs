use super::dispatch::walk;
use super::rule::{At, Head, Rule};
use super::tiles::Tile;
use crate::error::{Error, require};
use crate::math::{Lanes, VecN, Vector};
use crate::simd::{Backend, compile_here};
use crate::world::wrap::{Space, Wrap, is_inside};

/// Moves every agent to `position + velocity * dt`, in an open world or [folded](Wrap::fold) into
/// a wrapped one. For a world with edges, use [`step`](super::step).
///
/// An axis whose sum is not finite stays where it was, so a NaN `dt` or velocity never spoils a
/// position. With unit headings for velocities, pass the length of the step as `dt`.
///
/// # Errors
/// If the slices differ in length.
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
    walk(Advance { space: Space::new(wrap), dt }, [velocities], [positions]);
    Ok(())
}

#[derive(Clone, Copy)]
pub(super) struct Advance {
    pub(super) space: Space,
    pub(super) dt: f32,
}

compile_here!(Tile<'_, Advance, 1>);

impl Rule<1> for Advance {
    const UPDATES: bool = true;

    /// It treats all axes alike, so blocks stay interleaved.
    #[inline(always)]
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
        _: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let min = backend.repeat_interleaved::<N>(self.space.min.resized());
        let max = backend.repeat_interleaved::<N>(self.space.max.resized());
        let position = VecN(backend.load_interleaved(at.written[0], at.index)?);
        let velocity = VecN(backend.load_interleaved(at.given.first()?, at.index)?);
        let VecN(end) = position + velocity * backend.splat(self.dt);
        let mut inside = is_inside(end[0], min[0], max[0]);
        for part in 1..N {
            inside = inside & is_inside(end[part], min[part], max[part]);
        }
        B::Lanes::all(inside).then_some([end])
    }

    #[inline]
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, 1>) -> Option<[V; 1]> {
        let mut position = VecN::of(at.old(0)?);
        let end = position + VecN::of(at.given(0)?) * self.dt;
        for (axis, position) in position.0.iter_mut().enumerate() {
            *position = self.space.fold(axis, end.0[axis]).unwrap_or(*position);
        }
        Some([position.out()])
    }
}
