//! The desired velocities of seek and flee over slices.

use super::dispatch::walk;
use super::rule::{At, Head, Rule};
use super::tiles::Tile;
use crate::batch::per_agent::{Numbers, PerAgent, Values, held};
use crate::behavior::{flee, seek};
use crate::error::{Error, require};
use crate::math::{Exact, VecN, Vector};
use crate::simd::{Backend, compile_here};

/// [`seek_velocity`](crate::seek_velocity) for every agent, into `out`.
///
/// # Errors
/// If the slices differ in length.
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
    check_velocities(positions, speed, out)?;
    let rule = SeekVelocity { target: VecN::of(target).resized(), speed: held(&speed) };
    walk(rule, [positions], [out]);
    Ok(())
}

/// [`flee_velocity`](crate::flee_velocity) for every agent, into `out`.
///
/// # Errors
/// If the slices differ in length.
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
        notice_radius.values().fits(positions.len()),
        "`notice_radius` must be one number, or as long as `positions`"
    );
    check_velocities(positions, speed, out)?;
    let (threat, notice_radius) = (VecN::of(threat).resized(), held(&notice_radius));
    walk(FleeVelocity { threat, notice_radius, speed: held(&speed) }, [positions], [out]);
    Ok(())
}

#[inline(always)]
fn check_velocities<V>(positions: &[V], speed: impl PerAgent, out: &[V]) -> Result<(), Error> {
    speed.values().check_speeds(positions.len())?;
    require!(out.len() == positions.len(), "`out` must be as long as `positions`");
    Ok(())
}

compile_here!(
    Tile<'_, SeekVelocity<Values<'_>>, 1>,
    Tile<'_, FleeVelocity<Values<'_>, Values<'_>>, 1>
);

#[derive(Clone, Copy)]
pub(super) struct SeekVelocity<S> {
    pub(super) target: VecN<3>,
    pub(super) speed: S,
}

impl<S: Numbers> Rule<1> for SeekVelocity<S> {
    const UPDATES: bool = false;

    #[inline(always)]
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
        _: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let position = backend.load(at.given.first()?, at.index)?;
        let offset = backend.splat_vector(self.target.resized()) - position;
        let speed = self.speed.values().load::<B, N>(backend, at.agent)?;
        let velocity = seek::seek_velocity_kernel::<Exact, N, _>(offset, speed);
        Some([backend.interleave(velocity.if_valid()?)])
    }

    #[inline]
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, 1>) -> Option<[V; 1]> {
        let speed = self.speed.values().get(at.agent)?;
        Some([seek::seek_velocity(at.given(0)?, self.target.resized().out(), speed)])
    }
}

#[derive(Clone, Copy)]
pub(super) struct FleeVelocity<R, S> {
    pub(super) threat: VecN<3>,
    pub(super) notice_radius: R,
    pub(super) speed: S,
}

impl<R: Numbers, S: Numbers> Rule<1> for FleeVelocity<R, S> {
    const UPDATES: bool = false;

    #[inline(always)]
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
        _: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let position = backend.load(at.given.first()?, at.index)?;
        let offset = position - backend.splat_vector(self.threat.resized());
        let radius = self.notice_radius.values().load::<B, N>(backend, at.agent)?;
        let speed = self.speed.values().load::<B, N>(backend, at.agent)?;
        let velocity = flee::flee_velocity_kernel::<Exact, N, _>(offset, radius, speed);
        Some([backend.interleave(velocity.if_valid()?)])
    }

    #[inline]
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, 1>) -> Option<[V; 1]> {
        let (radius, speed) =
            (self.notice_radius.values().get(at.agent)?, self.speed.values().get(at.agent)?);
        Some([flee::flee_velocity(at.given(0)?, self.threat.resized().out(), radius, speed)])
    }
}
