//! Each library's own vectors go in and come out, with no conversion at any call.

use steermath::*;

macro_rules! works_with {
    ($($name:ident: $zero:expr, $target:expr;)*) => {$(
        #[test]
        fn $name() {
            let (motor, zero, target) = (checked!(Motor::new(2.0, 8.0, 0.1)), $zero, $target);
            let desired = chain([seek_velocity(zero, target, 2.0), zero], Some(9.0));
            assert!(distance(desired, scale(target, 0.4)) < 1e-6);
            assert!(length(motor.drive(zero, desired, 0.1)) > 0.0);

            let mut out = [zero; 9];
            batch::seek_velocity(&[zero; 9], target, 2.0, &mut out).unwrap();
            assert_eq!(out, [desired; 9]);
        }
    )*};
}

works_with! {
    macroquad_2d: macroquad::math::Vec2::ZERO, macroquad::math::vec2(3.0, 4.0);
    macroquad_3d: macroquad::math::Vec3::ZERO, macroquad::math::vec3(3.0, 0.0, 4.0);
    glam_2d: glam::Vec2::ZERO, glam::vec2(3.0, 4.0);
    glam_3d: glam::Vec3A::ZERO, glam::vec3a(3.0, 0.0, 4.0);
    nalgebra_2d: nalgebra::Vector2::<f32>::zeros(), nalgebra::Vector2::new(3.0, 4.0);
    nalgebra_3d: nalgebra::Vector3::<f32>::zeros(), nalgebra::Vector3::new(3.0, 0.0, 4.0);
    mint_2d: mint::Vector2 { x: 0.0, y: 0.0 }, mint::Vector2 { x: 3.0, y: 4.0 };
    mint_3d: mint::Vector3 { x: 0.0, y: 0.0, z: 0.0 }, mint::Vector3 { x: 3.0, y: 0.0, z: 4.0 };
}
