//! What a vehicle keeps between ticks, and its stored form.

use core::f32::consts::PI;

use super::planner::maneuver::{Docking, Maneuver, Task, Turn};
use super::pose::Pose;
use super::safety::body::{BodyState, Command, Signals, Tracking};
use super::safety::region::Region;
use super::twist::Twist;
use crate::behavior::path::cursor::PathPoint;
use crate::error::Error;
use crate::math::VecN;

/// The stored number of each variant is its index here. Saved files depend on the order.
const TRACKING: [Tracking; 3] = [Tracking::NeverLocated, Tracking::Lost, Tracking::Located];
const DOCKING: [Docking; 5] = [
    Docking::Staging,
    Docking::Approaching,
    Docking::BackingOff,
    Docking::Aligning,
    Docking::Docked,
];
/// The stored task is 0 for none, 1 for a detour, or this plus the phase of docking.
const FIRST_DOCKING_TASK: u8 = 2;

/// All that a [`Vehicle`](super::Vehicle) keeps between ticks, without its settings: the last
/// measurements and commands, and the maneuver that is under way.
///
/// Keep it in a saved game. A vehicle that is rebuilt [with this state](super::Vehicle::with_state)
/// continues with bit-identical results.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct VehicleState {
    pub(super) body: BodyState,
    pub(super) maneuver: Maneuver,
}

impl VehicleState {
    /// Returns the state as integers, for saving it without serde.
    #[must_use]
    pub fn to_bits(self) -> [u32; 32] {
        let BodyState {
            tracking,
            pose,
            measured,
            expected: [low, high],
            in_force,
            latest,
            last_region,
            signals,
        } = self.body;
        let Maneuver { turn, task, is_yielding } = self.maneuver;
        let no_point = PathPoint { segment: 0, position: VecN::ZERO };
        let (task, blocked, rejoin) = match task {
            Task::None => (0, VecN::ZERO, no_point),
            Task::Detour { blocked, rejoin } => (1, blocked, rejoin),
            Task::Docking(phase) => {
                (FIRST_DOCKING_TASK + index_of(phase, &DOCKING), VecN::ZERO, no_point)
            }
        };
        let flags = [
            latest.is_some(),
            turn.is_reversing,
            turn.is_making_room,
            signals.is_waiting,
            signals.is_blocked,
            is_yielding,
        ];
        let latest = latest.unwrap_or_default();
        let Region { apex, axis, half_angle, length, radius } = last_region;

        // The last element is spare, and zero.
        let mut bits = [0; 32];
        let [codes, segment, numbers @ .., _] = &mut bits;
        let flags = flags.iter().rfold(0, |bits, &flag| 2 * bits + u8::from(flag));
        *codes = u32::from_le_bytes([index_of(tracking, &TRACKING), flags, task, 0]);
        *segment = u32::try_from(rejoin.segment).unwrap_or(u32::MAX);
        #[rustfmt::skip]
        let floats = [
            pose.position.0[0], pose.position.0[1], pose.heading, measured.speed, measured.yaw_rate,
            low.speed, low.yaw_rate, high.speed, high.yaw_rate,
            in_force.twist.speed, in_force.twist.yaw_rate, in_force.dt, in_force.side,
            latest.twist.speed, latest.twist.yaw_rate, latest.dt, latest.side,
            apex.0[0], apex.0[1], axis.0[0], axis.0[1], half_angle, length, radius,
            turn.side, rejoin.position.0[0], rejoin.position.0[1], blocked.0[0], blocked.0[1],
        ];
        *numbers = floats.map(f32::to_bits);
        bits
    }

    /// Restores a state from [`to_bits`](Self::to_bits).
    ///
    /// # Errors
    /// Returns an error if the bits hold a value that no state has, such as a non-finite number.
    pub fn from_bits(bits: [u32; 32]) -> Result<Self, Error> {
        Self::decode(bits)
            .filter(|state| state.to_bits() == bits)
            .ok_or(Error::new("VehicleState: `bits` must come from `to_bits`"))
    }

    fn decode([codes, segment, numbers @ ..]: [u32; 32]) -> Option<Self> {
        let [tracking, flags, task, _] = codes.to_le_bytes();
        let mut numbers = numbers.into_iter().map(f32::from_bits);
        let mut next = || numbers.next().filter(|number| number.is_finite());
        let side = |side: f32| (side == 0.0 || side.abs() == 1.0).then_some(side);
        let size = |size: f32| (size >= 0.0).then_some(size);

        let position = VecN([next()?, next()?]);
        let pose = Pose { position, heading: next().filter(|heading| heading.abs() <= PI)? };
        let mut twist = || Some(Twist { speed: next()?, yaw_rate: next()? });
        let (measured, expected) = (twist()?, [twist()?, twist()?]);
        let mut command = || {
            let twist = Twist { speed: next()?, yaw_rate: next()? };
            Some(Command { twist, dt: size(next()?)?, side: side(next()?)? })
        };
        let (in_force, latest) = (command()?, command()?);
        let last_region = Region {
            apex: VecN([next()?, next()?]),
            axis: Some(VecN([next()?, next()?])).filter(|it| (it.dot(*it) - 1.0).abs() < 1e-3)?,
            half_angle: size(next()?)?,
            length: size(next()?)?,
            radius: size(next()?)?,
        };
        let turn = Turn {
            is_reversing: flags & 2 != 0,
            is_making_room: flags & 4 != 0,
            side: side(next()?)?,
        };
        let rejoin = PathPoint {
            segment: usize::try_from(segment).ok()?,
            position: VecN([next()?, next()?]),
        };
        let task = match task {
            0 => Task::None,
            1 => Task::Detour { blocked: VecN([next()?, next()?]), rejoin },
            _ => Task::Docking(*DOCKING.get(usize::from(task - FIRST_DOCKING_TASK))?),
        };
        let tracking = *TRACKING.get(usize::from(tracking))?;
        let latest = (flags & 1 != 0).then_some(latest);
        let body = BodyState {
            tracking,
            pose,
            measured,
            expected,
            in_force,
            latest,
            last_region,
            signals: Signals { is_waiting: flags & 8 != 0, is_blocked: flags & 16 != 0 },
        };
        Some(Self { body, maneuver: Maneuver { turn, task, is_yielding: flags & 32 != 0 } })
    }
}

fn index_of<T: PartialEq>(variant: T, variants: &[T]) -> u8 {
    variants.iter().position(|it| *it == variant).unwrap_or(0) as u8
}
