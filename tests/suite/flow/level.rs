//! A terrain together with its walls, and trips across it.

use steermath::flow::{FlowField, Layout, Terrain};
use steermath::walls::{Wall, WallIndex, Walls};
use steermath::{Motor, Vector, distance, length};

pub type Field = FlowField<Vec<u32>>;

pub fn open_terrain(layout: Layout, radius: f32) -> Terrain<Vec<u32>> {
    Terrain::new(layout, radius, vec![0; Terrain::storage_needed(layout)]).unwrap()
}

/// Returns a field whose build has not started.
pub fn field_for<V: Vector<N>, const N: usize>(layout: Layout, goals: &[V]) -> Field {
    let storage = vec![0; FlowField::storage_needed(layout, goals.len().max(1))];
    let mut field = FlowField::new(layout, storage).unwrap();
    field.set_goals(goals).unwrap();
    field
}

pub fn built<V: Vector<N>, const N: usize>(
    terrain: &Terrain<impl AsRef<[u32]>>,
    goals: &[V],
) -> Field {
    let mut field = field_for(terrain.layout(), goals);
    assert!(field.build(terrain, usize::MAX));
    field
}

pub fn indexed<V: Vector<N>, const N: usize>(
    walls: Vec<Wall<V>>,
) -> WallIndex<Vec<Wall<V>>, Vec<u32>> {
    let storage = vec![0; WallIndex::storage_needed(walls.len())];
    WallIndex::new(walls, storage).unwrap()
}

pub struct Level<V> {
    pub terrain: Terrain<Vec<u32>>,
    pub index: WallIndex<Vec<Wall<V>>, Vec<u32>>,
}

impl<V> Level<V> {
    pub fn of_tiles<const N: usize>(
        layout: Layout,
        radius: f32,
        is_solid: impl Fn(usize, usize) -> bool,
    ) -> Self
    where
        V: Vector<N>,
    {
        let mut terrain = open_terrain(layout, radius);
        terrain.set_tiles(&is_solid);
        Self { terrain, index: indexed(layout.tile_walls(is_solid).collect()) }
    }
}

#[derive(Debug)]
pub struct Trip<V> {
    pub end: V,
    pub length: f32,
    pub seconds: f32,
}

/// Follows a field from rest until the body has stayed at rest for a second. It panics if that
/// takes far longer than the route should.
pub fn trip<V: Vector<N> + std::fmt::Debug, const N: usize>(
    (field, terrain): (&Field, &Terrain<Vec<u32>>),
    walls: &Walls<V>,
    (motor, dt): (&Motor, f32),
    start: V,
) -> Trip<V> {
    let cell_size = terrain.layout().cell_size();
    let limit = 60.0
        + 2.0 * field.distance(terrain, start).unwrap_or(0.0).min(999.0 * cell_size) / cell_size;
    let (mut trip, mut velocity) =
        (Trip { end: start, length: 0.0, seconds: 0.0 }, V::from([0.0; N]));
    let mut resting = 0.0;
    while resting < 1.0 {
        let desired = field.velocity(terrain, trip.end, motor, dt);
        assert!(length(desired) <= motor.max_speed() * 1.000_01, "{desired:?} is too fast");
        let position;
        (position, velocity) =
            walls.step(trip.end, motor.drive(velocity, desired, dt), terrain.radius(), dt);
        trip.length += distance(trip.end, position);
        (trip.end, trip.seconds) = (position, trip.seconds + dt);
        resting = if length(velocity) < 0.003 * cell_size { resting + dt } else { 0.0 };
        assert!(trip.seconds < limit, "no rest from {start:?} with {motor:?}: {trip:?}");
    }
    trip
}
