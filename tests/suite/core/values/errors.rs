use steermath::*;

use crate::support::{FIELD, ZERO, assert_blames};

const NAN: f32 = f32::NAN;
const INF: f32 = f32::INFINITY;

#[test]
fn an_invalid_switch_names_the_argument() {
    for invalid in [-1.0, NAN, INF] {
        assert_blames(Switch::new(invalid, 6.0), "inner");
        assert_blames(Switch::new(2.0, invalid), "outer");
    }
    assert_blames(Switch::new(2.0, 1.0), "outer");
}

#[test]
fn an_invalid_motor_names_the_argument() {
    for invalid in [-1.0, NAN, -INF] {
        assert_blames(Motor::new(invalid, 1.0, 1.0), "max_speed");
        assert_blames(Motor::new(1.0, invalid, 1.0), "max_acceleration");
        assert_blames(Motor::new(1.0, 1.0, invalid), "response_time");
    }
    assert_blames(Motor::new(1.0, 1.0, INF), "response_time");
}

#[test]
fn invalid_bounds_name_the_argument() {
    assert_blames(Bounds::new([0.0, NAN], [1.0, 1.0]), "min");
    assert_blames(Bounds::new([0.0, INF], [1.0, INF]), "min");
    assert_blames(Bounds::new([0.0, 0.0], [1.0, NAN]), "max");
    assert_blames(Bounds::new([0.0, -INF], [1.0, -INF]), "max");
    assert_blames(Bounds::new([0.0, 0.0, 2.0], [1.0, 1.0, 1.0]), "min");
    assert_blames(Bounds::new([0.0; 4], [1.0; 4]), "min");
}

#[test]
fn unequal_slices_name_the_argument_and_write_nothing() {
    let (nine, eight) = (&[[1.0, 2.0]; 9], &[[1.0, 2.0]; 8]);
    let (out, short) = (&mut [[7.0, 7.0]; 9], &mut [[70.0, 7.0]; 8]);
    assert_blames(batch::seek_capped(nine, eight, 1.0, out), "to_targets");
    assert_blames(batch::flee_capped(nine, eight, 1.0, out), "to_threats");
    assert_blames(batch::seek_capped(nine, nine, &[1.0; 8], out), "max_speed");
    assert_blames(batch::flee_capped(nine, nine, 1.0, short), "out");
    assert_blames(batch::seek_velocity(nine, ZERO, &vec![1.0; 10], out), "speed");
    assert_blames(batch::seek_velocity(nine, ZERO, 1.0, short), "out");
    assert_blames(batch::flee_velocity(nine, ZERO, &[1.0; 8], 1.0, out), "notice_radius");
    assert_blames(batch::flee_velocity(eight, ZERO, 9.0, 1.0, out), "out");
    assert_blames(batch::slide(&FIELD, nine, short, 1.0), "velocities");
    assert_blames(batch::step(&FIELD, out, short, 1.0), "velocities");
    assert_blames(batch::advance(None, out, eight, 1.0), "velocities");
    assert_blames(batch::chain(&[nine, eight], None, out), "links");
    assert_blames(batch::chain(&[nine, nine], Some(1.0), short), "links");
    assert_blames(batch::drive(&Motor::new(1.0, 1.0, 0.0).unwrap(), out, eight, 1.0), "desired");
    assert_blames(batch::turn(&TurnLimit::new(1.0).unwrap(), short, nine), "wanted");
    assert_eq!((*out, *short), ([[7.0, 7.0]; 9], [[70.0, 7.0]; 8]));
}

#[test]
fn invalid_flock_settings_name_the_argument() {
    let valid = (1.0, 1.0);
    for invalid in [-1.0, NAN] {
        assert_blames(Vision::new(invalid, 1.0), "range");
        assert_blames(Vision::from_field_of_view(invalid, 1.0), "range");
        assert_blames(TurnLimit::new(invalid), "max_angle");
        assert_blames(Flock::new((invalid, 1.0), valid, valid), "separation");
    }
    for invalid in [-1.0, NAN, INF, 2e6] {
        assert_blames(Vision::new(1.0, invalid), "blind_angle");
        assert_blames(Vision::from_field_of_view(1.0, invalid), "field_of_view");
        assert_blames(Health::new(invalid), "level");
        assert_blames(Flock::new(valid, (1.0, invalid), valid), "alignment");
        assert_blames(Flock::new(valid, valid, (1.0, invalid)), "cohesion");
    }
    assert_blames(Vision::new(1.0, 90.0), "blind_angle");
    assert_blames(Wrap::new([0.0, -INF], [1.0, 1.0]), "min");
    assert_blames(Wrap::new([0.0, 1.0], [1.0, 1.0]), "max");
    assert_blames(Wrap::new([0.0, -3e38], [1.0, 3e38]), "max");
    assert_blames(Wrap::new([0.0], [1.0]), "min");
}

#[test]
fn invalid_classic_settings_name_the_argument() {
    for invalid in [-1.0, NAN] {
        assert_blames(Hysteresis::new(invalid, 1.0), "enter");
        assert_blames(Hysteresis::new(0.0, invalid), "leave");
    }
    for invalid in [-1.0, NAN, INF] {
        assert_blames(Wander::<2>::new(1, invalid), "spread");
        assert_blames(Path::new(&[ZERO], invalid), "look_ahead");
    }
    assert_blames(Path::new(&[ZERO], 0.0), "look_ahead");
}
