//! The documented recipes that use `batch` calls. Each runs for minutes, with every motor and rate.

use scenes::random::Random;
use steermath::*;

use super::recipes::SECONDS;
use crate::support::sweep;
use crate::support::trial::Trial;

/// This count fills two blocks of sixteen lanes and leaves a remainder.
const AGENTS: usize = 37;

fn scatter(trial: &Trial<2>, half: f32, random: &mut Random) -> [[f32; 2]; AGENTS] {
    [(); AGENTS].map(|()| trial.place(random.point(-half, half)))
}

#[test]
fn the_whole_frame_keeps_the_bits_of_scalar_calls_and_feeds_on_a_wall() -> Result<(), Error> {
    for trial in Trial::<2>::upright().step_by(sweep(4, 1)) {
        let Trial { motor, dt, unit, .. } = trial;
        let field = trial.bounds([-10.0; 2], [10.0; 2]);
        let mut positions = scatter(&trial, 10.0, &mut Random::new(1));
        let [mut velocities, mut hunger, mut fear, mut desired] = [[[0.0; 2]; AGENTS]; 4];
        // The food lies outside the field, so all agents slide along the wall to the point nearest
        // it.
        for (food, spot) in [([12.0, 3.0], [10.0, 3.0]), ([-11.0, -14.0], [-10.0, -10.0])] {
            let (food, fox) = (trial.place(food), trial.place([0.0, -1.0]));
            for _ in 0..trial.frames(SECONDS / 2.0) {
                let expected = core::array::from_fn(|agent| {
                    let at = positions[agent];
                    let hunger = seek_velocity(at, food, 4.0 * unit);
                    let fear = flee_velocity(at, fox, 3.0 * unit, 6.0 * unit);
                    let driven = motor.drive(velocities[agent], chain([hunger, fear], None), dt);
                    <[_; 2]>::from(field.step(at, driven, dt))
                });
                batch::seek_velocity(&positions, food, 4.0 * unit, &mut hunger)?;
                batch::flee_velocity(&positions, fox, 3.0 * unit, 6.0 * unit, &mut fear)?;
                batch::chain(&[&hunger, &fear], None, &mut desired)?;
                batch::drive(&motor, &mut velocities, &desired, dt)?;
                batch::step(&field, &mut positions, &mut velocities, dt)?;

                let bits = |all: [[[f32; 2]; 2]; AGENTS]| {
                    all.map(|body| body.map(|vector| vector.map(f32::to_bits)))
                };
                let got = core::array::from_fn(|agent| [positions[agent], velocities[agent]]);
                assert_eq!(bits(got), bits(expected), "{trial:?}");
            }
            let spot = trial.place(spot);
            assert!(positions.iter().all(|&at| trial.apart(at, spot) < 0.5), "{trial:?}");
        }
    }
    Ok(())
}

#[test]
fn the_crowd_recipe_flies_as_one_around_a_wrapped_world() -> Result<(), Error> {
    for trial in Trial::<2>::upright().step_by(sweep(4, 1)) {
        let Trial { motor, dt, unit, .. } = trial;
        let world = Wrap::new([-20.0 * unit; 2], [20.0 * unit; 2])?;
        let flock = Flock::new((unit, 4.0), (6.0 * unit, 1.0), (7.0 * unit, 0.25))?;
        let mut random = Random::new(1);
        let mut positions = scatter(&trial, 20.0, &mut random);
        let mut velocities = scatter(&trial, 2.0, &mut random);
        let (mut storage, mut desired) = ([0; Grid::<2>::storage_needed(AGENTS)], velocities);
        let drift = |all: [_; AGENTS]| length(chain(all, None)) / (AGENTS as f32 * unit);
        assert!(drift(velocities) < 0.5);
        for _ in 0..trial.frames(SECONDS) {
            let crowd = batch::Crowd::new(&positions, &mut storage).with_wrap(world);
            crowd.flock(&flock, &velocities, 4.0 * unit, &mut desired)?;
            batch::drive(&motor, &mut velocities, &desired, dt)?;
            batch::advance(Some(world), &mut positions, &velocities, dt)?;
            assert!(positions.iter().all(|&at| world.fold(at) == at), "{trial:?}");
        }
        assert!(drift(velocities) > 2.0, "{}, {trial:?}", drift(velocities));
    }
    Ok(())
}
