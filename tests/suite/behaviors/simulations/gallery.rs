//! The gallery's scenes over many seeds. `--nocapture` prints the rates.

use glam::Vec2;
use scenes::gallery::{Act, BODY, FIELD, MOTOR, NOTICE_RADIUS, Stage};
use steermath::{distance, length, offset};

const SEEDS: u64 = 500;
const STEPS: usize = 1200;

/// Asserts for every seed that `always` holds at each step, and that `finally` holds at some step.
fn assert_all(act: Act, always: impl Fn(&Stage) -> bool, finally: impl Fn(&Stage) -> bool) {
    let passes = |&seed: &u64| {
        let (mut stage, mut done) = (Stage::new(act, seed), false);
        let kept = (0..STEPS).all(|_| {
            stage.step();
            done |= finally(&stage);
            always(&stage)
        });
        kept && done
    };
    let failed: Vec<u64> = (0..SEEDS).filter(|seed| !passes(seed)).collect();
    println!("{act:?}: {} of {SEEDS}", SEEDS - failed.len() as u64);
    assert!(failed.is_empty(), "seeds {failed:?} failed");
}

fn gap(stage: &Stage) -> f32 {
    distance(stage.hero.position, stage.rival.unwrap().position) - 2.0 * BODY
}

fn arrived(stage: &Stage) -> bool {
    stage.hero.has_arrived()
}

#[test]
fn no_obstacle_is_touched_in_a_field_with_room_to_pass() {
    let clear = |stage: &Stage| {
        stage
            .obstacles
            .iter()
            .all(|&(at, radius)| distance(stage.hero.position, at) > radius + BODY)
    };
    assert_all(Act::AvoidObstacles, clear, arrived);
}

#[test]
fn head_on_pairs_pass() {
    assert_all(
        Act::AvoidAgents,
        |s| gap(s) > 0.0,
        |s| arrived(s) && s.rival.unwrap().has_arrived(),
    );
}

#[test]
fn paths_are_finished() {
    assert_all(Act::FollowPath, |s| s.hero.position[0] < s.hero.goal[0] + 0.5, arrived);
}

#[test]
fn couriers_pass_the_threat() {
    assert_all(Act::Veer, |s| gap(s) > 0.0, arrived);
}

#[test]
fn pursuers_catch_a_slower_quarry() {
    assert_all(Act::Pursue, |_| true, |s| gap(s) < 0.0 && !s.rival.unwrap().has_arrived());
}

/// Plain fleeing fails this test, because it moves farther along the runner's course than aside.
#[test]
fn a_slower_evader_steps_aside_and_lets_a_runner_pass() {
    for seed in 0..SEEDS {
        let mut stage = Stage::new(Act::Evade, seed);
        let (start, runner) = (stage.hero.position, stage.rival.unwrap());
        for _ in 0..STEPS {
            stage.step();
            assert!(gap(&stage) > NOTICE_RADIUS / 2.0, "seed {seed}: the runner came close");
        }
        assert!(stage.rival.unwrap().has_arrived(), "seed {seed}: the runner never passed");

        let course = Vec2::from(offset(runner.position, runner.goal)).normalize();
        let side = course.perp_dot(offset(runner.position, start).into()).signum();
        let moved = Vec2::from(offset(start, stage.hero.position));
        let (along, aside) = (course.dot(moved), course.perp_dot(moved) * side);
        assert!(aside > 2.0 * along.abs(), "seed {seed}: {aside} aside, {along} along");
    }
}

#[test]
fn prey_escape_along_the_wall() {
    let runs_along_it = |s: &Stage| {
        s.hero.position[0] > FIELD.max()[0] - BODY
            && s.hero.velocity[1].abs() > 0.9 * MOTOR.max_speed()
    };
    assert_all(Act::FleeAlongWall, |s| gap(s) > 0.0, runs_along_it);
}

#[test]
fn contained_wanderers_never_reach_the_edge() {
    let within = |s: &Stage| (0..2).all(|axis| s.hero.position[axis].abs() < FIELD.max()[axis]);
    assert_all(Act::Wander, within, |s| length(s.hero.position) > 3.0);
}
