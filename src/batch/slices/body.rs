//! Batch versions of `Motor::drive` and `TurnLimit::turn`.

use super::dispatch::run_op;
use super::op::{Cursor, Intermediate, SliceOp};
use super::slice_tile::SliceTile;
use crate::body::motor::{Motor, MotorStep};
use crate::body::turn::TurnLimit;
use crate::error::{Error, require};
use crate::math::{Vector, sanitize};
use crate::simd::{Backend, compile_here};

/// Applies [`Motor::drive`] to every agent, and updates `velocities` in place.
///
/// # Errors
/// Returns an error if the slices differ in length.
///
/// # Examples
/// ```
/// let motor = steermath::checked!(steermath::Motor::new(5.0, 20.0, 0.0));
/// let mut velocities = [[0.0, 0.0], [4.0, 0.0]];
/// steermath::batch::drive(&motor, &mut velocities, &[[9.0, 0.0]; 2], 0.1)?;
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
    run_op(Drive::new(motor, dt), [desired], [velocities]);
    Ok(())
}

/// Applies [`TurnLimit::turn`] to every agent, and updates `headings` in place.
///
/// # Errors
/// Returns an error if the slices differ in length.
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
    run_op(*limit, [wanted], [headings]);
    Ok(())
}

compile_here!(SliceTile<'_, Drive<'_>, 1>, SliceTile<'_, TurnLimit, 1>);

/// The operation of [`drive`]. Its input is the desired velocities, and it updates the velocities.
#[derive(Clone, Copy)]
pub(super) struct Drive<'a> {
    motor: &'a Motor,
    dt: f32,
    /// The motor's constants for this time step. It is `None` if `dt` is not positive and finite,
    /// and every agent then takes the scalar path.
    motor_step: Option<MotorStep>,
}

impl<'a> Drive<'a> {
    #[inline]
    pub(super) fn new(motor: &'a Motor, dt: f32) -> Self {
        Self { motor, dt, motor_step: sanitize::time_step(dt).map(|dt| motor.for_step(dt)) }
    }
}

impl SliceOp<1> for Drive<'_> {
    const IN_PLACE: bool = true;
    const HAS_FIRST_STAGE: bool = true;

    #[inline(always)]
    fn first_stage<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
    ) -> Option<Intermediate<N, B::Lanes>> {
        let motor_step = self.motor_step?.splat(backend.splat(0.0));
        let goal = motor_step.goal(backend.load(cursor.inputs.first()?, cursor.index)?);
        Some((goal.if_valid()?, backend.splat(0.0)))
    }

    #[inline(always)]
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
        (goal, _): Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let velocity = backend.load(cursor.outputs[0], cursor.index)?;
        let motor_step = self.motor_step?.splat(backend.splat(0.0));
        Some([backend.interleave(motor_step.accelerate_toward(goal, velocity).if_valid()?)])
    }

    #[inline]
    fn compute_scalar<V: Vector<N>, const N: usize>(self, cursor: Cursor<V, 1>) -> Option<[V; 1]> {
        Some([self.motor.drive(cursor.current_output(0)?, cursor.input(0)?, self.dt)])
    }
}

impl SliceOp<1> for TurnLimit {
    const IN_PLACE: bool = true;

    #[inline(always)]
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, 1>,
        _: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; 1]> {
        let heading = backend.load(cursor.outputs[0], cursor.index)?;
        let desired = backend.load(cursor.inputs.first()?, cursor.index)?;
        Some([backend.interleave(self.kernel(heading, desired).if_valid()?)])
    }

    #[inline]
    fn compute_scalar<V: Vector<N>, const N: usize>(self, cursor: Cursor<V, 1>) -> Option<[V; 1]> {
        Some([self.turn(cursor.current_output(0)?, cursor.input(0)?)])
    }
}
