//! Groups cross generated levels on flow fields.

use scenes::orders::{Orders, Outcome};
use scenes::random::Random;
use scenes::tile_maps::TileMap;
use steermath::Vector;

use crate::support::contact::{assert_motors_obeyed, assert_no_contact, assert_no_wall_touched};

/// Aisles that are one tile wide, between shelves.
fn is_shelf(column: usize, row: usize) -> bool {
    !column.is_multiple_of(11) && !row.is_multiple_of(3)
}

type Map = (&'static str, fn(usize, usize) -> bool);

const MAPS: [Map; 4] = [
    ("caves", |column, row| TileMap::Caves.is_solid(column, row)),
    ("rooms", |column, row| TileMap::Rooms.is_solid(column, row)),
    ("maze", |column, row| TileMap::Maze.is_solid(column, row)),
    ("aisles", is_shelf),
];

#[derive(Clone, Copy, Debug)]
struct Order {
    /// The size of one group, or of two that swap places.
    groups: &'static [usize],
    rate: f32,
    is_mixed: bool,
    seed: u64,
}

fn assert_arrival<const N: usize>((name, is_solid): Map, order: Order)
where
    [f32; N]: Vector<N>,
{
    let (mut scene, random) =
        (Orders::<N>::new([45, 40], is_solid).unwrap(), &mut Random::new(order.seed));
    assert!(scene.order_at_random(order.groups, 35.0..60.0, random).unwrap());
    if order.is_mixed {
        scene.mix(random);
    }
    scene.dt = 1.0 / order.rate;
    // Ground agents ignore each other's heights.
    for height in scene.agents.iter_mut().filter_map(|agent| agent.position.get_mut(2)) {
        *height = random.between(-9.0, 9.0);
    }
    let mut steps = 0;
    let outcome = scene.run(700.0, |before, Orders { agents, outline, dt, .. }| {
        assert_no_contact(before, agents);
        assert_motors_obeyed(before, agents, *dt, true);
        // This judge tests every wall, so it takes a different few agents in each step.
        let some = steps % (agents.len() - 4);
        assert_no_wall_touched(&before[some..some + 5], &agents[some..some + 5], outline);
        steps += 1;
    });
    let outcome @ Outcome { near, early, rest } = outcome.unwrap();
    // In single-file aisles, a few units are pushed further out than they need to be.
    let (least_near, most_early) = if name == "aisles" { (0.9, 0.15) } else { (0.99, 0.01) };
    println!("{name} in {N}D, {order:?}: {outcome:?}");
    assert!(
        near >= least_near && early <= most_early && rest.is_some(),
        "{name}, {order:?}: {outcome:?}"
    );
}

#[test]
fn a_group_crosses_every_map_and_comes_to_rest() {
    let order = Order { groups: &[60], rate: 30.0, is_mixed: false, seed: 1 };
    MAPS.into_iter().for_each(|map| assert_arrival::<2>(map, order));
}

#[test]
fn two_groups_swap_places_on_every_map() {
    let order = Order { groups: &[30, 30], rate: 30.0, is_mixed: false, seed: 2 };
    MAPS.into_iter().for_each(|map| assert_arrival::<2>(map, order));
}

#[test]
fn ground_agents_of_mixed_sizes_and_speeds_swap_places_in_3d() {
    let order = Order { groups: &[30, 30], rate: 10.0, is_mixed: true, seed: 3 };
    MAPS.into_iter().for_each(|map| assert_arrival::<3>(map, order));
}

#[test]
#[ignore = "takes minutes; .ci/full runs it"]
fn large_groups_arrive_at_every_rate() {
    let variants = [(10.0, false), (30.0, false), (30.0, true), (120.0, false)];
    for ((rate, is_mixed), seed) in variants.into_iter().zip(4..) {
        for groups in [&[150][..], &[60, 60]] {
            let order = Order { groups, rate, is_mixed, seed };
            MAPS.into_iter().for_each(|map| assert_arrival::<2>(map, order));
        }
    }
}
