//! Invalid settings, short storage and non-finite input.

use steermath::Axis;
use steermath::flow::{FlowField, Layout, Terrain};
use steermath::walls::{Wall, Walls};

use super::SQUARE;
use crate::flow::level::{built, field_for, open_terrain};
use crate::support::{DT, LOST, MOTOR, SPOT, ZERO, assert_blames};

#[test]
fn an_invalid_setting_is_named() {
    for bad in [0.0, -1.0, 1e-10, 1e10, f32::NAN, f32::INFINITY] {
        assert_blames(Layout::new(ZERO, bad, 4, 4), "cell_size");
    }
    for bad in [LOST, [0.0, f32::INFINITY], [-65_537.0, 0.0], [0.0, 5e6]] {
        assert_blames(Layout::new(bad, 1.0, 4, 4), "origin");
    }
    for bad in [0, 16_385, usize::MAX] {
        assert_blames(Layout::new(ZERO, 1.0, bad, 4), "columns");
        assert_blames(Layout::new(ZERO, 1.0, 4, bad), "rows");
    }
    assert!(Layout::new([-65_536.0, 65_536.0], 1.0, 16_384, 16_384).is_ok());
    for bad in [-0.1, f32::NAN, f32::INFINITY] {
        assert_blames(Terrain::new(SQUARE, bad, [0; 400]), "radius");
    }
}

#[test]
fn short_storage_is_refused_and_left_unchanged() {
    let mut storage = [7; 657];
    let error = Terrain::new(SQUARE, 0.4, &mut storage[..399]).unwrap_err();
    assert_eq!(error.storage_needed(), Some(400));
    let error = FlowField::new(SQUARE, &mut storage).unwrap_err();
    assert_eq!(error.storage_needed(), Some(658));
    assert_eq!(storage, [7; 657]);

    let terrain = open_terrain(SQUARE, 0.4);
    let mut field = built(&terrain, &[SPOT]);
    let error = field.set_goals(&[ZERO; 3]).unwrap_err();
    assert_eq!(error.storage_needed(), Some(662));
    assert_eq!(field.distance(&terrain, SPOT), Some(0.0));
    assert_blames(field.set_goals(&vec![ZERO; (1 << 24) + 1]), "goals");
}

#[test]
fn an_update_of_the_other_kind_of_obstacle_is_refused() {
    let (mut terrain, level) = (open_terrain(SQUARE, 0.4), [Wall::circle(SPOT, 1.0)]);
    terrain.set_walls(&Walls::new(&level));
    let before = format!("{terrain:?}");
    assert_blames(terrain.update_tiles(2..3, 4..5, |_, _| true), "update_tiles");
    assert_eq!(format!("{terrain:?}"), before);
    terrain.set_tiles(|_, _| false);
    assert_blames(terrain.update_walls(&Walls::new(&level), &level[0]), "update_walls");
}

#[test]
fn a_lawn_fits_in_36_kilobytes() {
    let lawn = Layout::new(ZERO, 0.25, 72, 56).unwrap();
    assert_eq!(4 * (Terrain::storage_needed(lawn) + FlowField::storage_needed(lawn, 1)), 33_288);
}

#[test]
fn a_field_that_cannot_answer_gives_zero() {
    let (terrain, start) = (open_terrain(SQUARE, 0.4), [9.0, 9.0]);
    let (field, other) =
        (built(&terrain, &[LOST, SPOT]), open_terrain(SQUARE.on_ground(Axis::Y), 0.4));
    assert!(field.is_reachable(&terrain, start));
    let mut misbuilt = field_for(SQUARE, &[SPOT]);
    assert!(misbuilt.build(&other, 1));
    let too_large = {
        let mut it = open_terrain(SQUARE, 11.0);
        it.set_tiles(|_, _| false);
        it
    };
    for (field, terrain, position) in [
        (&field, &terrain, LOST),
        (&field, &terrain, [1.0, f32::INFINITY]),
        (&field, &other, start),
        (&misbuilt, &terrain, start),
        (&built(&too_large, &[SPOT]), &too_large, start),
        (&built(&terrain, &[LOST]), &terrain, start),
        (&field_for(SQUARE, &[SPOT]), &terrain, start),
        (&FlowField::new(SQUARE, vec![0; 658]).unwrap(), &terrain, start),
    ] {
        assert_eq!(field.velocity(terrain, position, &MOTOR, DT), ZERO);
        assert_eq!(field.distance(terrain, position), None);
        assert!(!field.is_reachable(terrain, position));
    }
    assert!(misbuilt.build(&terrain, usize::MAX) && misbuilt.is_reachable(&terrain, start));
    for dt in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(field.velocity(&terrain, start, &MOTOR, dt), ZERO);
    }
    let velocity = |up| field.velocity(&terrain, [9.0, 9.0, 5.0], &MOTOR.on_ground(up), DT);
    assert!(velocity(Axis::Y) == [0.0; 3] && velocity(Axis::Z)[0] < -2.0);
}
