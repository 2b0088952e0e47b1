use glam::Vec2;
use proptest::prelude::*;
use steermath::*;

fn heading() -> impl Strategy<Value = Vec2> {
    (-3.2_f32..3.2).prop_map(Vec2::from_angle)
}

proptest! {
    #![proptest_config(crate::support::seeded(100))]

    #[test]
    fn flee_settles_at_max_speed_and_never_runs_through_the_threat(
        toward in heading(), max_speed in 0.5_f32..20.0, charge in 0.0_f32..1.0, capped: bool,
    ) {
        // It starts by running at the threat, with just over the room that it needs to stop.
        let (threat, dt) = (toward * max_speed * 0.6, 1.0 / 60.0);
        let (mut position, mut velocity) = (Vec2::ZERO, toward * max_speed * charge);
        for _ in 0..900 {
            velocity += dt * if capped {
                flee_capped(velocity, threat - position, max_speed)
            } else {
                flee(velocity, seek_velocity(position, threat, max_speed))
            };
            position += velocity * dt;
            prop_assert!((threat - position).dot(toward) > 0.0);
            prop_assert!(velocity.length() <= max_speed * 1.0001);
        }
        prop_assert!(velocity.distance(-toward * max_speed) < 0.01 * max_speed);
    }

    #[test]
    fn a_chain_through_a_motor_settles_at_any_frame_rate(
        terms in prop::collection::vec((heading(), 0.0_f32..6.0), 2..8),
        max_speed in 1.0_f32..12.0, acceleration in 5.0_f32..100.0, response in 0.0_f32..0.5,
    ) {
        let motor = Motor::new(max_speed, acceleration, response).unwrap();
        let desired_velocities = || terms.iter().map(|&(way, speed)| seek_velocity(Vec2::ZERO, way, speed));
        let goal = desired_velocities().sum::<Vec2>().clamp_length_max(max_speed);
        for rate in [10, 30, 240] {
            let mut velocity = Vec2::ZERO;
            for _ in 0..8 * rate {
                let next = motor.drive(velocity, chain(desired_velocities(), None), 1.0 / rate as f32);
                prop_assert!(next.distance(goal) <= velocity.distance(goal) + 1e-5, "it rings");
                velocity = next;
            }
            prop_assert!(velocity.distance(goal) < 1e-3, "{velocity} at {rate} Hz, not {goal}");
        }
    }
}
