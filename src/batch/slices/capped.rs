//! The capped steerings over slices.

use super::dispatch::walk;
use super::rule::{At, Head, Rule};
use super::tiles::Tile;
use crate::batch::per_agent::{Numbers, PerAgent, Values, held};
use crate::behavior::{flee, seek};
use crate::error::{Error, require};
use crate::math::{Exact, Vector};
use crate::simd::{Backend, compile_here};

/// [`seek_capped`](crate::seek_capped) for every agent, into `out`.
///
/// # Errors
/// If the slices differ in length.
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
    capped(max_speed, false, [velocities, to_targets], out)
}

/// [`flee_capped`](crate::flee_capped) for every agent, into `out`.
///
/// # Errors
/// If the slices differ in length.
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
    capped(max_speed, true, [velocities, to_threats], out)
}

#[inline(always)]
fn capped<V: Vector<N>, const N: usize>(
    max_speed: impl PerAgent,
    flees: bool,
    given @ [velocities, _]: [&[V]; 2],
    out: &mut [V],
) -> Result<(), Error> {
    require!(
        max_speed.values().fits(velocities.len()),
        "`max_speed` must be one number, or as long as `velocities`"
    );
    require!(out.len() == velocities.len(), "`out` must be as long as `velocities`");
    walk(Capped { max_speed: held(&max_speed), flees }, given, [out]);
    Ok(())
}

#[derive(Clone, Copy)]
pub(super) struct Capped<P> {
    pub(super) max_speed: P,
    pub(super) flees: bool,
}

compile_here!(Tile<'_, Capped<Values<'_>>, 1>);

impl<P: Numbers> Rule<1> for Capped<P> {
    const UPDATES: bool = false;
    const STAGED: bool = true;

    #[inline(always)]
    fn head<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
    ) -> Option<Head<N, B::Lanes>> {
        let velocity = backend.load(at.given.first()?, at.index)?;
        let offset = backend.load(at.given.get(1)?, at.index)?;
        let max_speed = self.max_speed.values().load::<B, N>(backend, at.agent)?;
        let to_target = if self.flees { -offset } else { offset };
        seek::scaled_direction_kernel::<Exact, N, _>(velocity, to_target, max_speed).if_valid()
    }

    #[inline(always)]
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
        stretched: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let max_speed = self.max_speed.values().load::<B, N>(backend, at.agent)?;
        let steering = seek::capped_kernel::<Exact, N, _>(stretched, max_speed);
        Some([backend.interleave(steering.if_valid()?)])
    }

    #[inline]
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, 1>) -> Option<[V; 1]> {
        let steer = if self.flees { flee::flee_capped } else { seek::seek_capped };
        Some([steer(at.given(0)?, at.given(1)?, self.max_speed.values().get(at.agent)?)])
    }
}
