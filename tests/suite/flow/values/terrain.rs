//! Layouts, gaps, fences and crowding.

use steermath::flow::{Layout, Terrain};
use steermath::traffic::Agent;
use steermath::walls::{Fence, Wall, Walls};
use steermath::{Axis, Motor};

use super::SQUARE;
use crate::flow::level::{built, open_terrain};
use crate::support::{LOST, MOTOR};

fn connects(terrain: &Terrain<Vec<u32>>, start: [f32; 2], goal: [f32; 2]) -> bool {
    built(terrain, &[goal]).is_reachable(terrain, start)
}

fn among(walls: &Walls<[f32; 2]>, radius: f32) -> Terrain<Vec<u32>> {
    let mut terrain = open_terrain(SQUARE, radius);
    terrain.set_walls(walls);
    terrain
}

#[test]
fn a_layout_converts_between_cells_and_positions() {
    let layout = Layout::new([-4.0, 10.0], 2.0, 3, 5).unwrap();
    assert_eq!((layout.origin(), layout.cell_size()), ([-4.0, 10.0], 2.0));
    assert_eq!((layout.columns(), layout.rows(), layout.up()), (3, 5, Axis::Z));
    for (up, center) in
        [(Axis::X, [0.0, 1.0, 13.0]), (Axis::Y, [1.0, 0.0, 13.0]), (Axis::Z, [1.0, 13.0, 0.0])]
    {
        let layout = layout.on_ground(up);
        assert_eq!((layout.center(2, 1), layout.center(2, 1)), (center, [1.0, 13.0]));
        assert_eq!(layout.cell_at(center), Some((2, 1)));
    }
    assert_eq!(
        [[-4.0, 10.0], [2.0, 20.0]].map(|it| layout.cell_at(it)),
        [Some((0, 0)), Some((2, 4))]
    );
    for outside in [[-4.1, 12.0], [2.1, 12.0], [0.0, 9.9], [0.0, 20.1], LOST] {
        assert_eq!(layout.cell_at(outside), None);
    }
}

#[test]
fn a_corridor_is_open_only_to_a_body_that_is_narrower() {
    for width in 1..=3 {
        let is_solid = |column, row| (8..12).contains(&column) && !(9..9 + width).contains(&row);
        let outline: Vec<_> = SQUARE.tile_walls(is_solid).collect();
        for (spare, expected) in [(0.1, true), (0.001, true), (0.000_05, false), (0.0, false)] {
            let mut terrain = among(&Walls::new(&outline), width as f32 / 2.0 - spare);
            assert_eq!(connects(&terrain, [3.0, 3.0], [16.0, 16.0]), expected, "{width}, {spare}");
            terrain.set_tiles(is_solid);
            assert_eq!(connects(&terrain, [3.0, 3.0], [16.0, 16.0]), expected, "{width}, {spare}");
        }
    }
}

#[test]
fn on_tiles_a_goal_is_reachable_exactly_where_the_body_fits() {
    let mut terrain = open_terrain(SQUARE, 0.4);
    terrain.set_tiles(|column, row| (column, row) == (10, 10));
    for goal in [[9.6, 10.5], [10.5, 11.4], [11.29, 11.29], [0.4, 19.6]] {
        assert!(connects(&terrain, [3.0, 3.0], goal), "{goal:?}");
    }
    for goal in
        [[9.61, 10.5], [10.5, 11.39], [11.28, 11.28], [0.39, 5.0], [5.0, 19.61], [10.5, 10.5]]
    {
        assert!(!connects(&terrain, [3.0, 3.0], goal), "{goal:?}");
    }
    assert!(
        connects(&terrain, [9.99, 10.5], [3.0, 3.0])
            && !connects(&terrain, [10.01, 10.5], [3.0, 3.0])
    );
}

#[test]
fn a_start_off_a_tile_map_is_in_rock_but_still_has_a_direction() {
    let mut terrain = open_terrain(SQUARE, 0.4);
    terrain.set_tiles(|_, _| false);
    let field = built(&terrain, &[[9.0, 9.0]]);
    assert!(!field.is_reachable(&terrain, [-3.0, 5.0]));
    assert_eq!(field.velocity(&terrain, [-3.0, 5.0], &MOTOR, 0.02), [4.0, 0.0]);
}

#[test]
fn a_closed_pocket_that_holds_no_sample_point_is_not_called_reachable() {
    let mut terrain = open_terrain(SQUARE, 0.5);
    terrain.set_tiles(|x, y| [(1, 6), (2, 8), (3, 7)].contains(&(x, y)));
    assert!(!connects(&terrain, [2.47, 7.43], [9.0, 9.0]));

    let mut level: Vec<_> = SQUARE.tile_walls(|_, _| false).collect();
    level.push(Wall::line([0.98, 0.98], [4.9, 2.3]));
    assert!(!connects(&among(&Walls::new(&level), 0.5), [0.6, 0.6], [9.0, 9.0]));
}

#[test]
fn a_start_deep_inside_a_wall_is_not_called_reachable() {
    let terrain = among(&Walls::new(&[Wall::circle([10.0, 10.0], 3.0)]), 0.4);
    assert!(
        connects(&terrain, [13.0, 10.0], [3.0, 3.0])
            && !connects(&terrain, [12.9, 10.0], [3.0, 3.0])
    );
}

#[test]
fn walls_of_any_length_and_thickness_count() {
    for wall in [
        Wall::line([10.0, f32::NEG_INFINITY], [10.0, f32::INFINITY]),
        Wall::line([-1e30, -1e30], [1e30, 1e30]),
        Wall::line([10.0, 0.0], [11.0, 3e7]),
        Wall::circle([-990.0, 10.0], 1000.0),
        Wall::circle([1e30, 0.0], 2e30),
    ] {
        assert!(!connects(&among(&Walls::new(&[wall]), 0.4), [3.0, 9.0], [16.0, 9.0]), "{wall:?}");
    }
    for wall in [
        Wall::line([10.0, 2.0], [10.0, f32::INFINITY]),
        Wall::line([10.0, 18.0], [10.0, -1e30]),
        Wall::circle([-998.0, 10.0], 1000.0),
        Wall::line([10.0, -9.0], LOST),
        Wall::circle([10.0, 10.0], f32::INFINITY),
    ] {
        assert!(connects(&among(&Walls::new(&[wall]), 0.4), [3.0, 9.0], [16.0, 9.0]), "{wall:?}");
    }
}

#[test]
fn only_the_allowed_side_of_fences_is_open() {
    let square = |low, high| [[low, low], [high, low], [high, high], [low, high]];
    let (garden, bed, shed, far) =
        (square(1.0, 12.0), square(4.0, 8.0), square(14.0, 19.0), square(90.0, 99.0));
    let [garden, bed, shed, far] =
        [&garden, &bed, &shed, &far].map(|it| Fence::polygon(it).unwrap());
    let circle = |radius| Fence::circle([6.0, 6.0], radius).unwrap();
    let places = [[6.0, 6.0], [2.5, 6.0], [10.9, 10.9], [16.0, 16.0], [16.0, 3.0]];
    for (fences, expected) in [
        (&[garden, bed.keep_out()][..], [false, true, true, false, false]),
        (&[garden, circle(2.0).keep_out()], [false, true, true, false, false]),
        (&[garden, circle(5.0)], [true, true, false, false, false]),
        (&[circle(5.0), shed], [true, true, false, true, false]),
        (&[circle(3.6)], [true, false, false, false, false]),
        (&[circle(1e4)], [true; 5]),
        (&[far], [false; 5]),
    ] {
        let terrain = among(&Walls::new(&[]).with_fences(fences), 0.4);
        assert_eq!(places.map(|it| connects(&terrain, it, it)), expected, "{fences:?}");
    }
}

#[test]
fn crowding_follows_its_formula_and_can_be_restored() {
    let mut terrain = open_terrain(SQUARE, 0.4);
    let (mut agent, others) = (Agent::new([5.5, 5.5], 1.5, MOTOR), [LOST, [1e30, 0.0]]);
    // The peak is 8 (2 × 1.5² / 4²) = 2.25, and it is 3/4 of that at a distance of 2.
    terrain.update_crowding(&[
        agent,
        Agent::new(others[0], 1.0, MOTOR),
        Agent::new(others[1], 1.0, MOTOR),
    ]);
    assert_eq!([5, 9, 20].map(|column| terrain.crowding(column, 5)), [2.25, 0.0, 0.0]);
    assert!((terrain.crowding(5, 7) - 1.6875).abs() < 0.25);
    let field = built(&terrain, &[[5.5, 5.5]]);
    assert_eq!(field.distance(&terrain, [5.75, 5.5]), Some(0.25 * 3.25));

    let mut restored = open_terrain(SQUARE, 0.4);
    restored.set_crowding(|column, row| terrain.crowding(column, row));
    assert_eq!(format!("{restored:?}"), format!("{terrain:?}"));

    agent.velocity = [0.0, 4.0];
    terrain.update_crowding(&[agent]);
    assert_eq!(terrain.crowding(5, 5), 1.5);
    agent.velocity = [2.0, 0.0];
    restored.set_crowding(|_, _| f32::NAN);
    restored.update_crowding(&[agent; 16]);
    assert!((restored.crowding(5, 5) - 16.0 * 2.25 / 4.0).abs() < 0.6);
    restored.update_crowding(&[agent; 99]);
    assert_eq!(restored.crowding(5, 5), 31.75);
    (0..20).for_each(|_| restored.update_crowding::<[f32; 2], 2>(&[]));
    assert_eq!(restored.crowding(5, 5), 0.0);
}

#[test]
fn agents_far_smaller_than_a_cell_add_up() {
    let mut terrain = open_terrain(SQUARE, 0.05);
    let motor = Motor::new(0.0, 1.0, 0.0).unwrap();
    terrain.update_crowding(&[Agent::new([5.5, 5.5], 0.05, motor); 200]);
    let expected = 200.0 * 8.0 * 2.0 * (0.05_f32 / 1.1).powi(2);
    assert!((terrain.crowding(5, 5) - expected).abs() < 0.6, "{}", terrain.crowding(5, 5));
}
