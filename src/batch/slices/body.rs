//! The motor and the turn limit over slices.

use super::dispatch::walk;
use super::rule::{At, Head, Rule};
use super::tiles::Tile;
use crate::body::motor::{Motor, MotorStep};
use crate::body::turn::TurnLimit;
use crate::error::{Error, require};
use crate::math::{Vector, sanitize};
use crate::simd::{Backend, compile_here};

/// [`Motor::drive`] for every agent, in place.
///
/// # Errors
/// If the slices differ in length.
///
/// # Examples
/// ```
/// let legs = steermath::checked!(steermath::Motor::new(5.0, 20.0, 0.0));
/// let mut velocities = [[0.0, 0.0], [4.0, 0.0]];
/// steermath::batch::drive(&legs, &mut velocities, &[[9.0, 0.0]; 2], 0.1)?;
/// assert_eq!(velocities, [[2.0, 0.0], [5.0, 0.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn drive<V: Vector<N>, const N: usize>(
    motor: &Motor,
    velocities: &mut [V],
    desired: &[V],
    dt: f32,
) -> Result<(), Error> {
    require!(desired.len() == velocities.len(), "`desired` must be as long as `velocities`");
    walk(Drive::new(motor, dt), [desired], [velocities]);
    Ok(())
}

/// [`TurnLimit::turn`] for every agent, in place.
///
/// # Errors
/// If the slices differ in length.
///
/// # Examples
/// ```
/// use steermath::{TurnLimit, batch, checked, distance};
///
/// const TURN: TurnLimit = checked!(TurnLimit::new(30_f32.to_radians()));
/// let mut headings = [[1.0, 0.0], [0.0, 1.0]];
/// batch::turn(&TURN, &mut headings, &[[0.0, 5.0]; 2])?;
/// assert!(distance(headings[0], [0.866, 0.5]) < 1e-3 && headings[1] == [0.0, 1.0]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn turn<V: Vector<N>, const N: usize>(
    limit: &TurnLimit,
    headings: &mut [V],
    wanted: &[V],
) -> Result<(), Error> {
    require!(wanted.len() == headings.len(), "`wanted` must be as long as `headings`");
    walk(*limit, [wanted], [headings]);
    Ok(())
}

compile_here!(Tile<'_, Drive<'_>, 1>, Tile<'_, TurnLimit, 1>);

#[derive(Clone, Copy)]
pub(super) struct Drive<'a> {
    motor: &'a Motor,
    dt: f32,
    /// `None` while no time passes.
    motor_step: Option<MotorStep>,
}

impl<'a> Drive<'a> {
    #[inline]
    pub(super) fn new(motor: &'a Motor, dt: f32) -> Self {
        Self { motor, dt, motor_step: sanitize::time_step(dt).map(|dt| motor.for_step(dt)) }
    }
}

impl Rule<1> for Drive<'_> {
    const UPDATES: bool = true;
    const STAGED: bool = true;

    #[inline(always)]
    fn head<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
    ) -> Option<Head<N, B::Lanes>> {
        let goal = self.motor_step?.goal(backend.load(at.given.first()?, at.index)?);
        Some((goal.if_valid()?, backend.splat(0.0)))
    }

    #[inline(always)]
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
        (goal, _): Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let velocity = backend.load(at.written[0], at.index)?;
        Some([backend.interleave(self.motor_step?.accelerate_toward(goal, velocity).if_valid()?)])
    }

    #[inline]
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, 1>) -> Option<[V; 1]> {
        Some([self.motor.drive(at.old(0)?, at.given(0)?, self.dt)])
    }
}

impl Rule<1> for TurnLimit {
    const UPDATES: bool = true;

    #[inline(always)]
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, 1>,
        _: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let heading = backend.load(at.written[0], at.index)?;
        let wanted = backend.load(at.given.first()?, at.index)?;
        Some([backend.interleave(self.kernel(heading, wanted).if_valid()?)])
    }

    #[inline]
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, 1>) -> Option<[V; 1]> {
        Some([self.turn(at.old(0)?, at.given(0)?)])
    }
}
