//! What the planner remembers between ticks.

use crate::behavior::path::cursor::PathPoint;
use crate::math::VecN;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) struct Maneuver {
    pub(in crate::wheels) turn: Turn,
    pub(in crate::wheels) task: Task,
    /// The vehicle is backing away to let another pass.
    pub(in crate::wheels) is_yielding: bool,
}

/// The state of a car that cannot simply steer to where it is going.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) struct Turn {
    pub(in crate::wheels) is_reversing: bool,
    /// The goal was inside the turning circle, and is not yet well outside it.
    pub(in crate::wheels) is_making_room: bool,
    /// The side of the multi-point turn that is under way, or 0.
    pub(in crate::wheels) side: f32,
}

/// The progress of a call that has several phases. Any other call discards it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) enum Task {
    #[default]
    None,
    /// The vehicle has left its path, which is blocked at one point, and will rejoin it at another.
    Detour {
        blocked: VecN<2>,
        rejoin: PathPoint<2>,
    },
    Docking(Docking),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) enum Docking {
    /// Driving to the point where the last phase starts.
    Staging,
    /// A car follows the dock's axis forward.
    Approaching,
    /// A car has missed, and follows the axis backward to try again.
    BackingOff,
    /// A differential drive pivots to the dock's heading.
    Aligning,
    Docked,
}
