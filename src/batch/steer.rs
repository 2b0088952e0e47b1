//! Seek and flee over slices.

use super::PerAgent;
use super::blocks::{Blocks, Pass};
use super::isa::{Engine, Isa};
use crate::behavior::flee::away_kernel;
use crate::behavior::seek::{capped_kernel, straight_kernel};
use crate::error::require;
use crate::math::{Exact, VecN};
use crate::{Error, Vector};

/// [`seek_capped`](crate::seek_capped) for every agent, into `out`.
///
/// # Errors
/// If the slices differ in length.
///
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
    let formula = Capped::<_, _, false> { velocities, offsets: to_targets, max_speed };
    formula.check(out)?;
    Engine::best().run(Blocks(Fill { formula, out }));
    Ok(())
}

/// [`flee_capped`](crate::flee_capped) for every agent, into `out`.
///
/// # Errors
/// If the slices differ in length.
///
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
    let formula = Capped::<_, _, true> { velocities, offsets: to_threats, max_speed };
    formula.check(out)?;
    Engine::best().run(Blocks(Fill { formula, out }));
    Ok(())
}

/// [`seek_velocity`](crate::seek_velocity) for every agent, into `out`.
///
/// # Errors
/// If the slices differ in length.
///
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
    Engine::best().run(Blocks(Fill { formula: Toward { positions, target, speed }, out }));
    Ok(())
}

/// [`flee_velocity`](crate::flee_velocity) for every agent, into `out`.
///
/// # Errors
/// If the slices differ in length.
///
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
    let formula = Away { positions, threat, notice_radius, speed };
    Engine::best().run(Blocks(Fill { formula, out }));
    Ok(())
}

#[inline(always)]
fn check_velocities<V>(positions: &[V], speed: impl PerAgent, out: &[V]) -> Result<(), Error> {
    speed.values().check_speeds(positions.len())?;
    require!(out.len() == positions.len(), "`out` must be as long as `positions`");
    Ok(())
}

/// A vector for each agent, computed from input that is only read.
pub(super) trait Formula<V, const N: usize>: Copy {
    fn block<I: Isa>(self, isa: I, start: usize) -> Option<VecN<N, I::Lanes>>;
    fn one(self, agent: usize) -> Option<V>;
}

pub(super) struct Fill<'a, F, V, const N: usize> {
    pub(super) formula: F,
    pub(super) out: &'a mut [V],
}

impl<F: Formula<V, N>, V: Vector<N>, const N: usize> Pass for Fill<'_, F, V, N> {
    const REPEATABLE: bool = true;

    #[inline(always)]
    fn agents(&self) -> usize {
        self.out.len()
    }

    #[inline(always)]
    fn block<I: Isa>(&mut self, isa: I, start: usize) -> Option<()> {
        isa.store_flat(isa.flatten(self.formula.block(isa, start)?), self.out, start)
    }

    #[inline]
    fn one(&mut self, agent: usize) -> Option<()> {
        *self.out.get_mut(agent)? = self.formula.one(agent)?;
        Some(())
    }

    #[inline(always)]
    fn reborrow(&mut self) -> impl Pass {
        Fill { formula: self.formula, out: self.out }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Capped<'a, V, S, const FLEE: bool> {
    pub(super) velocities: &'a [V],
    pub(super) offsets: &'a [V],
    pub(super) max_speed: S,
}

impl<V, S: PerAgent, const FLEE: bool> Capped<'_, V, S, FLEE> {
    #[inline(always)]
    fn check(&self, out: &[V]) -> Result<(), Error> {
        require!(
            self.max_speed.values().fits(self.velocities.len()),
            "`max_speed` must be one number, or as long as `velocities`"
        );
        require!(out.len() == self.velocities.len(), "`out` must be as long as `velocities`");
        Ok(())
    }
}

impl<V: Vector<N>, S: PerAgent, const N: usize, const FLEE: bool> Formula<V, N>
    for Capped<'_, V, S, FLEE>
{
    #[inline(always)]
    fn block<I: Isa>(self, isa: I, start: usize) -> Option<VecN<N, I::Lanes>> {
        let velocity = isa.load(self.velocities, start)?;
        let offset = isa.load(self.offsets, start)?;
        let max_speed = self.max_speed.values().load::<I, N>(isa, start)?;
        let to_target = if FLEE { -offset } else { offset };
        capped_kernel::<Exact, N, _>(velocity, to_target, max_speed).if_sure()
    }

    #[inline]
    fn one(self, agent: usize) -> Option<V> {
        let steer = if FLEE { crate::flee_capped } else { crate::seek_capped };
        let max_speed = self.max_speed.values().get(agent)?;
        Some(steer(*self.velocities.get(agent)?, *self.offsets.get(agent)?, max_speed))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Toward<'a, V, S> {
    pub(super) positions: &'a [V],
    pub(super) target: V,
    pub(super) speed: S,
}

impl<V: Vector<N>, S: PerAgent, const N: usize> Formula<V, N> for Toward<'_, V, S> {
    #[inline(always)]
    fn block<I: Isa>(self, isa: I, start: usize) -> Option<VecN<N, I::Lanes>> {
        let offset = isa.splat_vector(VecN::of(self.target)) - isa.load(self.positions, start)?;
        let speed = self.speed.values().load::<I, N>(isa, start)?;
        straight_kernel::<Exact, N, _>(offset, speed).if_sure()
    }

    #[inline]
    fn one(self, agent: usize) -> Option<V> {
        let speed = self.speed.values().get(agent)?;
        Some(crate::seek_velocity(*self.positions.get(agent)?, self.target, speed))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Away<'a, V, R, S> {
    pub(super) positions: &'a [V],
    pub(super) threat: V,
    pub(super) notice_radius: R,
    pub(super) speed: S,
}

impl<V: Vector<N>, R: PerAgent, S: PerAgent, const N: usize> Formula<V, N> for Away<'_, V, R, S> {
    #[inline(always)]
    fn block<I: Isa>(self, isa: I, start: usize) -> Option<VecN<N, I::Lanes>> {
        let offset = isa.load(self.positions, start)? - isa.splat_vector(VecN::of(self.threat));
        let radius = self.notice_radius.values().load::<I, N>(isa, start)?;
        let speed = self.speed.values().load::<I, N>(isa, start)?;
        away_kernel::<Exact, N, _>(offset, radius, speed).if_sure()
    }

    #[inline]
    fn one(self, agent: usize) -> Option<V> {
        let radius = self.notice_radius.values().get(agent)?;
        let speed = self.speed.values().get(agent)?;
        Some(crate::flee_velocity(*self.positions.get(agent)?, self.threat, radius, speed))
    }
}
