use scenes::boids::{Boid, Boids, ESCAPE};
use steermath::{Alert, TurnLimit, chain, checked, direction, length, scale};

/// Flies the predator straight at the middle of the flock. Returns its closest approach, and how
/// many boids were on each side of its path at that moment.
fn head_on_pass(seed: u64, afraid: bool) -> (f32, [usize; 2]) {
    let mut boids = [Boid::default(); 100];
    let mut scene = Boids { afraid: false, ..Boids::new(seed, &mut boids) };
    // The flock first agrees on a course.
    (0..60).for_each(|_| scene.react());
    let course = direction(chain(scene.boids.iter().map(|boid| boid.heading), None));
    let middle = scale(chain(scene.boids.iter().map(|boid| boid.position), None), 0.01);
    scene.predator.position = chain([middle, scale(course, 2.0 * ESCAPE.switch().outer())], None);
    scene.predator.heading = scale(course, -1.0);
    scene.predator.turn = checked!(TurnLimit::new(0.0));
    scene.afraid = afraid;

    let (mut nearest, mut sides) = (f32::INFINITY, [0; 2]);
    for _ in 0..120 {
        scene.step();
        let gap = scene.offsets().map(length).fold(f32::INFINITY, f32::min);
        if gap < nearest {
            let left = scene.offsets().filter(|[x, y]| course[0] * y > course[1] * x).count();
            (nearest, sides) = (gap, [left, 100 - left]);
        }
    }
    (nearest, sides)
}

#[test]
fn the_flock_parts_around_a_predator_that_flies_through_the_control() {
    for seed in 0..4 {
        let ((nearest, sides), (control, _)) =
            (head_on_pass(seed, true), head_on_pass(seed, false));
        assert!(nearest > 3.0 * control, "seed {seed}: {nearest} against {control}");
        assert!(sides.iter().all(|&count| count >= 5), "seed {seed}: it split {sides:?}");
    }
}

#[test]
fn the_flock_keeps_away_from_a_predator_that_chases_it() {
    let crowding = |afraid| {
        let mut boids = [Boid::default(); 50];
        let mut scene = Boids { afraid, ..Boids::new(1, &mut boids) };
        let close = ESCAPE.switch().inner() / 3.0;
        (0..1000).fold(0, |count, _| {
            scene.step();
            count + scene.offsets().filter(|&offset| length(offset) < close).count()
        })
    };
    let (escaping, control) = (crowding(true), crowding(false));
    assert!(escaping * 3 < control, "{escaping} against {control}");
}

#[test]
fn a_boid_with_the_predator_in_its_blind_spot_flocks_as_if_there_were_none() {
    let after = |ahead: f32, afraid| {
        let mut boids = [Boid::default(); 100];
        let mut scene = Boids { afraid, ..Boids::new(1, &mut boids) };
        let Boid { position, heading, .. } = scene.boids[0];
        scene.predator.position = chain([position, scale(heading, ahead)], None);
        scene.step();
        scene.boids[0]
    };
    assert_eq!(after(-20.0, true), after(-20.0, false));
    assert_eq!(after(20.0, true).alert, Alert::Threatened);
}

#[test]
fn a_mirror_pair_stays_a_mirror_pair_in_either_order() {
    for sign in [1.0, -1.0] {
        let mut boids = [Boid::default(); 2];
        let mut scene = Boids { afraid: false, ..Boids::new(0, &mut boids) };
        for (boid, side) in scene.boids.iter_mut().zip([sign, -sign]) {
            (boid.position, boid.heading) = ([500.0, 384.0 + side * 4.0], [0.8, -0.6 * side]);
        }
        scene.step();
        let [x, y] = scene.boids[0].heading;
        assert!(x != 0.8 && scene.boids[1].heading == [x, -y], "{:?}", scene.boids);
    }
}
