use glam::{Vec2, Vec3, Vec3A};
use steermath::{Bounds, Wrap, seek_velocity};

use crate::support::assert_blames;

#[test]
fn tuples_and_glam_vectors_need_no_annotation() {
    assert_eq!(seek_velocity((0.0, 0.0), (0.0, 4.0), 2.0), (0.0, 2.0));
    assert_eq!(seek_velocity((0.0, 0.0, 0.0), (0.0, 0.0, 4.0), 2.0), (0.0, 0.0, 2.0));
    assert_eq!(seek_velocity(Vec2::ZERO, Vec2::Y, 2.0), Vec2::Y * 2.0);
    assert_eq!(seek_velocity(Vec3::ZERO, Vec3::Z, 2.0), Vec3::Z * 2.0);
    assert_eq!(seek_velocity(Vec3A::ZERO, Vec3A::Z, 2.0), Vec3A::Z * 2.0);
}

#[test]
fn micromath_vectors_need_no_annotation() {
    use micromath::vector::{F32x2, F32x3};
    let up = seek_velocity(F32x2::default(), F32x2 { x: 0.0, y: 4.0 }, 2.0);
    assert_eq!(up, F32x2 { x: 0.0, y: 2.0 });
    assert_eq!(steermath::length(F32x3 { x: 2.0, y: 3.0, z: 6.0 }), 7.0);
}

#[test]
fn a_field_is_made_and_checked_from_any_vector_type() {
    let (min, max) = (Vec3::new(-1.0, -2.0, -3.0), Vec3::new(4.0, 5.0, 6.0));
    assert_eq!(Bounds::from_min_max(min, max), Bounds::new([-1.0, -2.0, -3.0], [4.0, 5.0, 6.0]));
    assert_eq!(Wrap::from_min_max((0.0, 1.0), (2.0, 3.0)), Wrap::new([0.0, 1.0], [2.0, 3.0]));
    assert_blames(Bounds::from_min_max(max, min), "min");
    assert_blames(Wrap::from_min_max(Vec2::ZERO, Vec2::NAN), "max");
}
