use steermath::flow::*;
use steermath::traffic::Agent;
use steermath::walls::{Fence, Walls};
use steermath::{Vector, advance};

use super::walls::wall;
use super::{CallHarness, settings};

const SIDE: usize = 4;
const GOALS: usize = 3;

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("flow_tiles", |harness| {
        let mut storage = [0; SIDE * SIDE];
        let Some(mut terrain) = terrain(harness, &mut storage) else { return };
        let (layout, bits) = (terrain.layout(), harness.pick(1 << 16) & harness.pick(1 << 16));
        let is_solid = |column: usize, row: usize| bits >> ((row * SIDE + column) % 16) & 1 != 0;
        if let Some(wall) = layout.tile_walls::<[f32; N], N>(is_solid).nth(harness.pick(8)) {
            harness.finite(wall.from);
            harness.finite(wall.to);
        }
        terrain.set_tiles(is_solid);
        let result = terrain.update_tiles(harness.pick(4)..harness.pick(6), 1..2, |_, _| false);
        harness.checked(result);
        terrain.set_costs(|column, row| (bits >> (column % 8)) as u8 & (7 << (row % 4)));
        follow::<N>(harness, &terrain);
    });
    harness.group("flow_walls", |harness| {
        let mut storage = [0; SIDE * SIDE];
        let Some(mut terrain) = terrain(harness, &mut storage) else { return };
        let (level, door) = ([wall::<N>(harness)], [wall(harness)]);
        let fence = Fence::circle(harness.vector(), harness.size()).ok();
        let fences = fence.as_slice().get(..harness.pick(4) / 3).unwrap_or_default();
        let walls = Walls::new(&level).upright_with_fences(terrain.layout().up(), fences);
        terrain.set_walls(&walls);
        let result = terrain.update_walls(&walls.with_changing(&door), &door[0]);
        harness.checked(result);
        let crowding = harness.size();
        terrain.set_crowding(|column, _| crowding * column as f32);
        terrain.update_crowding(&[Agent::scripted(
            harness.vector::<N>(),
            [0.0; N],
            harness.size(),
        )]);
        let crowding = terrain.crowding(harness.pick(5), harness.pick(5));
        harness.finite([crowding]);
        follow::<N>(harness, &terrain);
    });
}

/// Returns a grid that covers most of the ordinary vectors.
#[inline(never)]
fn terrain<'a>(
    harness: &mut impl CallHarness,
    storage: &'a mut [u32],
) -> Option<Terrain<&'a mut [u32]>> {
    let cell_size = harness.size();
    let origin = advance([-2.0 * cell_size; 2], harness.vector(), 0.125);
    let layout = Layout::new(origin, cell_size, SIDE, harness.pick(8).min(SIDE));
    let layout = harness.checked(layout)?.on_ground(harness.axis());
    harness.finite(layout.origin());
    harness.finite([layout.cell_size(), layout.columns() as f32, layout.rows() as f32]);
    let storage = storage.get_mut(..Terrain::storage_needed(layout) - harness.pick(16) / 15)?;
    let terrain = Terrain::new(layout, harness.size() / 8.0, storage);
    harness.checked(terrain).inspect(|terrain| harness.finite([terrain.radius()]))
}

#[inline(never)]
fn follow<const N: usize>(harness: &mut impl CallHarness, terrain: &Terrain<&mut [u32]>)
where
    [f32; N]: Vector<N>,
{
    let (layout, mut storage) = (terrain.layout(), [0; SIDE * SIDE + 256 + 2 * GOALS]);
    let len = FlowField::storage_needed(layout, harness.pick(8).min(GOALS));
    let field = FlowField::new(layout, storage.get_mut(..len).unwrap_or_default());
    let Some(mut field) = harness.checked(field) else { return };
    let goals =
        [layout.center(harness.pick(4), harness.pick(4)), harness.vector::<N>(), harness.vector()];
    let result = field.set_goals(harness.some(&goals));
    harness.checked(result);
    let is_finished = field.build(terrain, harness.pick(200));
    harness.any(is_finished.into());
    let Some(motor) = settings::motor(harness) else { return };
    let position = harness.vector::<N>();
    let velocity = field.velocity(terrain, position, &motor, harness.time_step());
    harness.finite(velocity);
    harness.finite([field.distance(terrain, position).unwrap_or(-1.0)]);
    harness.any(field.is_reachable(terrain, position).into());
    harness.any(layout.cell_at(position).map_or(99, |(column, row)| row * SIDE + column) as u32);
}
