use glam::{Vec2, Vec3, Vec3A};
use steermath::seek_velocity;

#[test]
fn tuples_and_glam_vectors_need_no_annotation() {
    assert_eq!(seek_velocity((0.0, 0.0), (0.0, 4.0), 2.0), (0.0, 2.0));
    assert_eq!(seek_velocity((0.0, 0.0, 0.0), (0.0, 0.0, 4.0), 2.0), (0.0, 0.0, 2.0));
    assert_eq!(seek_velocity(Vec2::ZERO, Vec2::Y, 2.0), Vec2::Y * 2.0);
    assert_eq!(seek_velocity(Vec3::ZERO, Vec3::Z, 2.0), Vec3::Z * 2.0);
    assert_eq!(seek_velocity(Vec3A::ZERO, Vec3A::Z, 2.0), Vec3A::Z * 2.0);
}
