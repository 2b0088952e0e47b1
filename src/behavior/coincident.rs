//! Agents at one point have no direction between them, so a crowd call gives each its own.

use core::f32::consts::PI;

use crate::math::VecN;
use crate::math::angle::cos_sin;

/// Up to this distance, two agents are at one point.
pub(crate) const COINCIDENT_DISTANCE: f32 = 1e-18;

/// A unit vector for an agent. Steps of the golden angle keep any few of them well apart.
#[cold]
pub(crate) fn separation_direction<const N: usize>(index: usize) -> VecN<N> {
    let spread = |step: u32| (index as u32).wrapping_mul(step) as i32 as f32 / 2_147_483_648.0;
    let [x, y] = cos_sin(PI * spread(0x9e37_79b9));
    let mut push = VecN::ZERO;
    for (component, value) in push.0.iter_mut().zip([x, y, spread(0x6a09_e667)]) {
        *component = value;
    }
    push.polar().direction
}
