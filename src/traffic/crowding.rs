//! Raises the cost of a terrain where agents are stuck, so that routes spread over several doors.

use super::agent::Agent;
use crate::flow::Terrain;
use crate::flow::cell::CROWDING_STEP;
use crate::math::{VecN, Vector, clamp01, sanitize};

/// The cost that ground tends to gain while stationary agents cover all of it. A cost of 6 spreads
/// a crowd too little, and one of 100 makes it slower at wide doors.
const JAM_COST: f32 = 32.0;
/// Each call removes one part in this many of the earlier crowding.
const FADE: u32 = 4;

impl<S: AsRef<[u32]> + AsMut<[u32]>> Terrain<S> {
    /// Raises the cost where slow agents are packed together, so that the next build leads others
    /// around the jam. Call it, and rebuild the field, about twice a second.
    ///
    /// Each call keeps 3/4 of the earlier [crowding](Self::crowding). An agent with a radius of `r`
    /// cells then adds this much to each cell whose center is at a distance `d < R`:
    ///
    /// ```text
    /// 8 s² (2r² / R²) (1 - d² / R²),  where R = 2r + 1 and s = 1 - speed / max_speed
    /// ```
    ///
    /// An agent at full speed therefore adds nothing, and ground that is covered by stationary
    /// agents tends to the limit of 31.75. An agent whose position or radius is non-finite is
    /// skipped, and a non-finite velocity is treated as zero.
    pub fn update_crowding<V: Vector<N>, const N: usize>(&mut self, agents: &[Agent<V>]) {
        let layout = self.layout();
        self.map_cells(&layout.all_cells(), |_, data| {
            data.with_crowding(data.crowding() - data.crowding().div_ceil(FADE))
        });
        let mut dither: u16 = 1 << 15;
        for agent in agents {
            let Some(ground) = layout.project(agent.position) else { continue };
            let speed = layout.project(agent.velocity).unwrap_or(VecN::ZERO).polar().length;
            let slowness = 1.0 - clamp01(speed / agent.motor.max_speed());
            let radius = sanitize::speed(agent.radius / layout.cell_size());
            let (center, range) = (layout.to_grid(ground), 2.0 * radius + 1.0);
            let density = 2.0 * (radius / range) * (radius / range);
            let peak = JAM_COST / FADE as f32 / CROWDING_STEP * density * slowness * slowness;
            // A small agent adds less than one step. Rounding up for a fraction of the agents, by
            // the golden ratio, keeps the total right.
            dither = dither.wrapping_add(40_503);
            let rounding = f32::from(dither) / 65_536.0;
            self.map_cells(&layout.cells_near([center; 2], range), |cell, data| {
                let offset = (cell.center() - center) / range;
                let added = peak * clamp01(1.0 - offset.dot(offset)) + rounding;
                data.with_crowding(data.crowding() + added as u32)
            });
        }
    }
}
