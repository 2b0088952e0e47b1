//! Separation of coincident agents, which are agents at the same position. No direction leads from
//! one to the other, so each is given a direction that depends on its index.

use core::f32::consts::PI;

use crate::math::VecN;
use crate::math::angle::cos_sin;

/// Two agents are coincident if they are at most this far apart.
pub(crate) const COINCIDENT_DISTANCE: f32 = 1e-18;

/// Returns the unit vector along which the agent with this index separates from coincident agents.
///
/// Consecutive indices are a golden angle apart, which spreads any few of them well. In 3D, the z
/// component steps in the same way by the fractional part of √2.
#[cold]
pub(crate) fn separation_direction<const N: usize>(index: usize) -> VecN<N> {
    // Maps `index * step`, a fixed-point fraction that wraps around, to `-1..=1`.
    let sequence = |step: u32| (index as u32).wrapping_mul(step) as i32 as f32 / 2_147_483_648.0;
    let [x, y] = cos_sin(PI * sequence(0x9e37_79b9));
    let mut direction = VecN::ZERO;
    for (component, value) in direction.0.iter_mut().zip([x, y, sequence(0x6a09_e667)]) {
        *component = value;
    }
    direction.polar().direction
}
