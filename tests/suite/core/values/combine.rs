use steermath::*;

use crate::support::LOST;

#[test]
fn priority_takes_no_term_once_the_budget_is_gone() {
    let mut terms = [[3.0, 0.0], LOST, [0.0, 2.0], [7.0, 7.0]].into_iter();
    assert_eq!(prioritize(&mut terms, 5.0), [3.0, 2.0]);
    assert_eq!(terms.next(), Some([7.0, 7.0]));
}

#[test]
fn a_mode_does_not_flip_every_tick() {
    let (mode, mut active) = (checked!(Hysteresis::new(0.3, 0.4)), false);
    let switches = [0.31, 0.29].repeat(50).into_iter().filter(|&distance| {
        let next = mode.is_active(active, distance);
        core::mem::replace(&mut active, next) != next
    });
    assert_eq!(switches.count(), 1);
    assert!(
        !mode.is_active(false, 0.3)
            && !mode.is_active(true, 0.4)
            && mode.is_active(false, f32::NAN)
    );
}
