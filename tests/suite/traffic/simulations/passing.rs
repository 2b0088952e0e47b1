//! Agents pass each other along walls, in lanes and in doors, and pass those that do not move.

use scenes::Point;
use scenes::crossings::{DOOR, DOOR_WITH_GOAL, Errand};
use steermath::distance;

use super::run::PLAIN;
use super::scene::Task::{self, Arrive, Block, HeadFor, Idle, Walk};
use super::scene::{Scene, View};

/// Runs a scene in every view and for each of `sizes`, with goals and without.
#[track_caller]
fn assert_all_pass(limit: f32, sizes: &[f32], build: impl Fn(&mut Scene, f32, fn(Point) -> Task)) {
    for view in View::all() {
        for (&size, go) in
            sizes.iter().flat_map(|size| [(size, HeadFor as fn(_) -> _), (size, Arrive)])
        {
            let mut scene = Scene::new(view);
            build(&mut scene, size, go);
            println!("size {size}, {:?}", scene.tasks.last());
            scene.assert_all_pass(limit);
        }
    }
}

#[test]
fn an_agent_that_presses_against_a_wall_passes_an_oncoming_one() {
    assert_all_pass(15.0, &[0.4, 1.41, 1.8], |scene, into_wall, _| {
        scene.wall(&[[-99.0, 0.0], [99.0, 0.0]]);
        scene.add([-4.0, -0.501], Walk([1.41, into_wall]));
        scene.add([4.0, -0.501], Walk([-2.0, 0.0]));
    });
}

#[test]
fn two_agents_abreast_enter_a_funnel() {
    assert_all_pass(10.0, &[0.7, 0.9, 0.98], |scene, half_width, _| {
        scene.wall_pair(&[[-2.0, 3.0], [0.0, half_width], [6.0, half_width]]);
        scene.add([-6.0, 0.6], Walk([2.0, 0.0]));
        scene.add([-6.0, -0.6], Walk([2.0, 0.0]));
    });
}

#[test]
fn two_agents_pass_in_a_lane_that_barely_fits_both() {
    assert_all_pass(25.0, &[1.01, 1.1], |scene, half_width, go| {
        scene.wall_pair(&[[-20.0, half_width], [20.0, half_width]]);
        scene.add([-6.0, 0.3], go([8.0, 0.3]));
        scene.add([6.0, -0.3], go([-8.0, -0.3]));
    });
}

#[test]
fn two_agents_that_are_wedged_in_a_door_get_free() {
    assert_all_pass(9.0, &[2.0], |scene, width, go| {
        scene.opening(width, 0.4);
        scene.add([-0.22, -0.5001], go([9.0, 0.0]));
        scene.add([-0.22, 0.5001], go([-9.0, 0.0]));
    });
}

#[test]
fn one_of_two_agents_backs_out_of_a_single_file_passage() {
    assert_all_pass(60.0, &[1.3, 1.8], |scene, width, go| {
        scene.opening(width, 10.0);
        scene.add([-7.0, 0.0], go([12.0, 0.0]));
        scene.add([7.0, 0.0], go([-12.0, 0.0]));
    });
}

#[test]
fn one_of_two_groups_backs_out_of_a_single_file_passage() {
    for view in View::all().filter(|view| view.rate < 100.0) {
        let mut scene = Scene::new(view);
        scene.opening(1.3, 10.0);
        scene.add_block(-7.0, [4, 3], HeadFor([18.0, 0.0]));
        scene.add_block(11.5, [4, 3], HeadFor([-18.0, 0.0]));
        scene.assert_rest(110.0);
        assert!(scene.positions().enumerate().all(|(index, [x, _])| (x > 0.0) == (index < 12)));
    }
}

#[test]
fn two_columns_pass_in_a_corridor() {
    assert_all_pass(45.0, &[2.0, 4.0], |scene, files, _| {
        let half_width = 0.55 * files + 0.1;
        scene.wall_pair(&[[-99.0, half_width], [99.0, half_width]]);
        for (side, rank) in
            [-1.0, 1.0].into_iter().flat_map(|side| (0..4_u8).map(move |it| (side, it)))
        {
            for file in 0..files as u8 {
                let y = 1.05 * (f32::from(file) - (files - 1.0) / 2.0);
                scene.add([side * (4.0 + 1.3 * f32::from(rank)), y], Walk([-2.0 * side, 0.0]));
            }
        }
    });
}

#[test]
fn a_row_of_immovable_agents_is_walked_around() {
    for (half_count, limit) in [(1_i8, 10.0), (5, 16.0)] {
        assert_all_pass(limit, &[1.1, 1.6], |scene, spacing, go| {
            (-half_count..=half_count)
                .for_each(|it| scene.add([0.0, spacing * f32::from(it)], Block));
            scene.add([-8.0, 0.0], go([8.0, 0.0]));
        });
    }
}

#[test]
fn immovable_agents_beside_a_wall_are_passed_on_the_open_side() {
    for (count, limit) in [(1_u8, 9.5), (4, 12.0)] {
        assert_all_pass(limit, &[0.6, 0.9, 1.3], |scene, first, go| {
            scene.wall(&[[-20.0, 0.0], [20.0, 0.0]]);
            (0..count).for_each(|it| scene.add([0.0, first + 1.2 * f32::from(it)], Block));
            scene.add([-8.0, 0.65], go([8.0, 0.65]));
        });
    }
}

#[test]
fn a_narrow_gate_between_immovable_agents_is_passed() {
    assert_all_pass(10.0, &[1.13, 1.3], |scene, first, go| {
        for (side, index) in
            [-1.0, 1.0].into_iter().flat_map(|side| (0..8_u8).map(move |it| (side, it)))
        {
            scene.add([0.0, side * (first + 1.05 * f32::from(index))], Block);
        }
        scene.add([-8.0, 0.3], go([8.0, 0.0]));
    });
}

#[test]
fn an_idle_or_arrived_agent_makes_way_in_a_lane() {
    for task in [Idle, HeadFor([0.0; 2])] {
        assert_all_pass(25.0, &[1.3, 1.65, 2.0, 2.3], |scene, width, go| {
            scene.opening(width, 8.0);
            scene.add([0.0; 2], task);
            scene.add([-6.0, 0.0], go([9.0, 0.0]));
        });
    }
}

#[test]
fn idle_agents_make_way_in_a_door() {
    assert_all_pass(20.0, &[1.2, 1.55, 2.2], |scene, width, go| {
        scene.opening(width, 0.4);
        [[0.0, 0.0], [1.2, 0.6], [1.2, -0.6], [-1.2, 0.3]]
            .into_iter()
            .for_each(|it| scene.add(it, Idle));
        scene.add([-6.0, 0.0], go([9.0, 0.0]));
    });
}

#[test]
fn a_group_that_rests_in_a_door_lets_another_pass_and_then_goes_back() {
    let mut scene = Scene::new(View::PLAIN);
    scene.opening(2.0, 0.4);
    scene.add_block(-4.0, [6, 7], HeadFor([0.5, 0.0]));
    scene.assert_rest(60.0);
    scene.add_block(-16.0, [4, 3], HeadFor([18.0, 0.0]));
    scene.assert_rest(110.0);
    for (index, position) in scene.positions().enumerate() {
        let (goal, range) = if index < 42 { ([0.5, 0.0], 10.0) } else { ([18.0, 0.0], 4.0) };
        assert!(distance(position, goal) < range, "{index} is at {position:?}");
    }
}

/// Returns how many deliveries each of six carriers makes to a narrow dock, in two periods of 120 s.
/// The wall extends for `wall` on each side of the dock.
fn deliveries(view: View, wall: f32, go: fn(Point) -> Task) -> [[u32; 6]; 2] {
    const DOCK: Point = [0.7, 0.0];
    let mut scene = Scene::new(view);
    scene.wall_pair(&[[0.0, wall], [0.0, 1.0], [1.5, 1.0], [1.5, 0.0]]);
    let homes = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0].map(|it| [-12.0, 1.6 * it]);
    homes.iter().for_each(|&home| scene.add(home, go(DOCK)));
    let mut targets = [DOCK; 6];
    [(); 2].map(|()| {
        let mut counts = [0; 6];
        for _ in scene.run.steps_in(120.0) {
            scene.step();
            for (index, target) in targets.iter_mut().enumerate() {
                if distance(scene.position(index), *target) < 0.4 {
                    counts[index] += u32::from(*target == DOCK);
                    *target = if *target == DOCK { homes[index] } else { DOCK };
                    scene.tasks[index] = go(*target);
                }
            }
        }
        counts
    })
}

#[test]
fn carriers_let_each_other_out_of_a_dock() {
    for view in View::all() {
        let counts = deliveries(view, 8.0, HeadFor);
        assert!(counts.as_flattened().iter().all(|&count| count >= 3), "{counts:?} with {view:?}");
        // `avoid_walls_velocity` does not know the goal, and may lead a carrier behind the wall.
        let [_, late] = deliveries(view, 8.0, Arrive);
        assert!(late.iter().sum::<u32>() >= 8, "{late:?} with {view:?}");
    }
}

/// Along a long wall, nobody leaves the queue on a detour.
#[test]
fn a_whole_queue_with_no_goals_backs_away_to_let_carriers_out_of_a_dock() {
    for view in View::all() {
        let [_, late] = deliveries(view, 50.0, Arrive);
        assert!(late.iter().sum::<u32>() >= 8, "{late:?} with {view:?}");
    }
}

#[test]
fn the_queue_at_a_narrow_door_is_calm_and_does_not_drift_along_the_wall() {
    for crossing in [DOOR, DOOR_WITH_GOAL] {
        let (mut run, errands) = PLAIN.start(&crossing);
        let (mut change, mut count, mut drift) = (0.0, 0.0, 0.0_f32);
        for _ in run.steps_in(120.0) {
            PLAIN.set_desired(&mut run, &errands);
            let before = run.agents.clone();
            run.step();
            let is_waiting = |position| !Errand::Door { side: 1.0 }.is_done(position);
            for (old, new) in
                before.iter().zip(&run.agents).filter(|(it, _)| is_waiting(it.position))
            {
                (change, count) =
                    (change + f64::from(distance(old.velocity, new.velocity)), count + 1.0);
            }
            let queue = Vec::from_iter(run.agents.iter().filter(|it| it.position[0] < 0.0));
            if queue.len() > 20 {
                let center =
                    queue.iter().map(|it| it.position[1]).sum::<f32>() / queue.len() as f32;
                drift = drift.max(center.abs());
            }
        }
        let acceleration = change / count / f64::from(run.dt);
        assert!(acceleration < 1.5 && drift < 1.5, "{}: {acceleration}, {drift}", crossing.name);
        assert!(run.agents.iter().all(|agent| agent.position[0] > 3.0));
    }
}
