use scenes::prey::{FIELD, FRAMES, Prey};

#[test]
fn prey_run_and_none_leaves_the_field() {
    for seed in 0..20 {
        let (mut positions, mut velocities) = ([[0.0; 2]; 48], [[0.0; 2]; 48]);
        let mut scene = Prey::new(seed, &mut positions, &mut velocities);
        let mut runners = 0;
        for _ in 0..FRAMES {
            let before = scene.positions.to_vec();
            scene.step().unwrap();
            for (&before, &now) in before.iter().zip(&*scene.positions) {
                assert!(FIELD.contains(now), "seed {seed}: a prey is at {now:?}");
                let range = |from| steermath::distance(from, scene.player);
                assert!(range(now) >= range(before), "seed {seed}: a prey ran at the player");
                runners += usize::from(before != now);
            }
        }
        assert!(runners > 0, "seed {seed}: nobody ran");
    }
}
