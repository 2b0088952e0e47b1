use steermath::batch::Crowd;
use steermath::*;

use crate::support::assert_blames;
use crate::support::{ZERO, assert_close};

const FLOCK: Flock = checked!(Flock::new((1.0, 2.0), (2.0, 1.0), (3.0, 0.5)));

#[track_caller]
fn assert_coincident_agents_part<const N: usize>(agents: usize)
where
    [f32; N]: Vector<N>,
{
    let mut storage = vec![0; Grid::<N>::storage_needed(agents)];
    let (positions, at_rest) = (vec![[5.0; N]; agents], vec![[0.0; N]; agents]);
    let (mut flocking, mut bubbling) = (at_rest.clone(), at_rest.clone());
    Crowd::new(&positions, &mut storage).flock(&FLOCK, &at_rest, 1.0, &mut flocking).unwrap();
    Crowd::new(&positions, &mut storage)
        .bubbles(&[[2.0]], &vec![0; agents], 1.0, &mut bubbling)
        .unwrap();
    for velocities in [flocking, bubbling] {
        for (agent, &velocity) in velocities.iter().enumerate() {
            assert!((length(velocity) - 1.0).abs() < 1e-6);
            let apart = |&other| distance(other, velocity) > 2.0 / agents as f32;
            assert!(velocities[..agent].iter().all(apart), "{velocities:?}");
        }
    }
}

#[test]
fn coincident_agents_part() {
    for agents in [2, 3, 50] {
        assert_coincident_agents_part::<2>(agents);
        assert_coincident_agents_part::<3>(agents);
    }
}

#[test]
fn coincident_agents_with_no_personal_space_stay() {
    let mut storage = [0; Grid::<2>::storage_needed(2)];
    let (flock, mut out) =
        (checked!(Flock::new((0.0, 2.0), (2.0, 1.0), (3.0, 0.5))), [[7.0; 2]; 2]);
    Crowd::new(&[ZERO; 2], &mut storage).flock(&flock, &[ZERO; 2], 1.0, &mut out).unwrap();
    assert_eq!(out, [ZERO; 2]);
}

#[test]
fn a_large_grid_misses_no_neighbor() {
    let spread = |i: u32, step: u32| i.wrapping_mul(step) as f32 / 4.3e9 * 24.0;
    let flat: Vec<[f32; 2]> =
        (0..3000).map(|i| [spread(i, 0xc13f_a9a9) * 9.0, spread(i, 0x91e1_0da5)]).collect();
    let deep: Vec<[f32; 3]> =
        (0..3000).map(|i| [0xd1b5_4a33, 0xabc9_8389, 0x8cb9_2ba7].map(|s| spread(i, s))).collect();
    fn check<const N: usize>(positions: &[[f32; N]])
    where
        [f32; N]: Vector<N>,
    {
        let world = |min: f32, side: f32| Wrap::new([min; N], [min + side; N]).ok();
        for wrap in [None, world(0.0, 24.0), world(-13.0, 24.0)] {
            let mut storage = vec![0; Grid::<N>::storage_needed(positions.len())];
            let grid = Grid::new(positions, 1.7, wrap, &mut storage).unwrap();
            for &from in positions.iter().step_by(29) {
                let gap = |i: usize| {
                    distance(
                        from,
                        wrap.map_or(positions[i], |w| w.nearest_copy(from, positions[i])),
                    )
                };
                let mut found: Vec<usize> =
                    grid.neighbors(from).filter(|&i| gap(i) < 1.699).collect();
                found.sort_unstable();
                assert!(found.into_iter().eq((0..positions.len()).filter(|&i| gap(i) < 1.699)));
            }
        }
    }
    check(&flat);
    check(&deep);
}

#[test]
fn short_storage_tells_how_much_is_needed_and_is_untouched() {
    let needed = Grid::<2>::storage_needed(3);
    let mut storage = vec![7; needed - 1];
    let error = Grid::new(&[ZERO; 3], 1.0, None, &mut storage).unwrap_err();
    assert_eq!(error.storage_needed(), Some(needed));
    assert!(error.to_string().contains(&needed.to_string()), "{error}");
    assert!(storage.iter().all(|&word| word == 7));
}

#[test]
fn storage_is_as_documented() {
    for agents in [0, 1, 255, 256, 1000, 1 << 20, 1_000_000] {
        assert!(Grid::<2>::storage_needed(agents) <= 7 * agents + 130);
        assert!(Grid::<3>::storage_needed(agents) <= 9 * agents + 130);
    }
}

#[test]
fn an_invalid_grid_call_names_the_argument_and_writes_nothing() {
    let storage = &mut [0; Grid::<2>::storage_needed(2)];
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_blames(Grid::new(&[ZERO; 2], radius, None, storage), "radius");
    }
    let grid = Grid::new(&[ZERO; 2], 3.0, None, storage).unwrap();
    let out = &mut [[7.0; 2]; 2];
    assert_blames(grid.sort(&[ZERO], out), "items");
    assert_blames(grid.sort(&[ZERO; 2], &mut out[1..]), "sorted");
    assert_eq!(*out, [[7.0; 2]; 2]);
}

#[test]
fn a_coincident_agent_parts_one_way_and_as_hard_as_the_bubble_is_deep() {
    let mut storage = [0; Grid::<2>::storage_needed(2)];
    let (mut flocking, mut bubbling) = ([ZERO; 2], [ZERO; 2]);
    Crowd::new(&[ZERO; 2], &mut storage).flock(&FLOCK, &[ZERO; 2], 1.0, &mut flocking).unwrap();
    let crowd = Crowd::new(&[ZERO; 2], &mut storage).with_pulls(&[[0.0, 3.0]; 2]);
    crowd.bubbles(&[[4.0]], &[0; 2], 5.0, &mut bubbling).unwrap();
    assert_close(flocking[0], [1.0, 0.0]);
    assert_close(bubbling[0], [4.0, 3.0]);
}

#[test]
fn a_crowd_notices_a_predator_just_inside_the_outer_radius() {
    let mut storage = [0; Grid::<2>::storage_needed(1)];
    let escape = Escape::new(checked!(Switch::new(1.0, 10.0)), FLOCK.vision());
    let (mut out, mut alerts) = ([ZERO], [Alert::Unaware]);
    let crowd = Crowd::new(&[ZERO], &mut storage);
    crowd.escape(&FLOCK, &escape, &[ZERO], &[[9.999, 0.0]], &mut out, &mut alerts).unwrap();
    assert_eq!(alerts, [Alert::Wary]);
}

#[test]
fn a_world_just_short_of_whole_cells_misses_no_neighbor() {
    let wrap = Wrap::new([0.0; 2], [9.995; 2]).ok();
    let mut storage = [0; Grid::<2>::storage_needed(1)];
    let grid = Grid::new(&[[0.9994, 0.0]], 1.0, wrap, &mut storage).unwrap();
    assert_eq!(grid.neighbors([1.9992, 0.0]).count(), 1);
}

#[test]
fn a_world_one_cell_high_counts_a_neighbor_once() {
    let wrap = Wrap::new([0.0; 2], [9.0, 1.5]).ok();
    let mut storage = [0; Grid::<2>::storage_needed(1)];
    assert_eq!(Grid::new(&[ZERO], 1.0, wrap, &mut storage).unwrap().neighbors(ZERO).count(), 1);
}

#[test]
fn a_block_that_spans_rows_of_a_small_table_counts_a_neighbor_once() {
    let positions: Vec<[f32; 3]> = (0..8).map(|i| [i as f32 * 0.9, 0.0, 0.0]).collect();
    let mut storage = [0; Grid::<3>::storage_needed(8)];
    let (pulls, mut out) = ([[0.0, 0.1, 0.0]; 8], [[0.0; 3]; 8]);
    let crowd = Crowd::new(&positions, &mut storage).with_pulls(&pulls);
    crowd.bubbles(&[[1.0]], &[0; 8], 1.0, &mut out).unwrap();
    for (&at, actual) in positions.iter().zip(out) {
        let expected = bubble_velocity(at, positions.iter().map(|&at| (at, 1.0)), pulls[0], 1.0);
        assert!(distance(actual, expected) < 1e-4, "{actual:?} at {at:?}");
    }
}

#[test]
fn sorting_groups_agents_by_cell_and_puts_non_finite_ones_last() {
    let (positions, mut storage) = ([5.0, 0.0, 6.0, f32::NAN, 0.5].map(|x| [x, 0.0]), [0; 200]);
    let grid = Grid::new(&positions, 2.0, None, &mut storage).unwrap();
    let mut sorted = [9; 5];
    grid.sort(&[0, 1, 2, 3, 4], &mut sorted).unwrap();
    assert_eq!(sorted, [1, 4, 0, 2, 3]);
}

#[test]
fn a_vast_world_has_no_false_neighbor_across_its_edge() {
    let wrap = Wrap::new([-3e8, -5.0], [1.0, 5.0]).ok();
    let mut storage = [0; Grid::<2>::storage_needed(2)];
    let grid = Grid::new(&[[-2.8, 0.0], [0.5, 0.0]], 2.0, wrap, &mut storage).unwrap();
    assert!(grid.neighbors([-3e8, 0.0]).eq([1]));
}
