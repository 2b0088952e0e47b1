use scenes::random::Random;
use steermath::walls::*;
use steermath::{Axis, Vector, chain, scale};

use crate::walls::levels::{NIMBLE, PERSON};

/// Returns short walls, with a few that are very long, duplicated or non-finite.
fn level<const N: usize>(count: usize, side: f32, random: &mut Random) -> Vec<Wall<[f32; N]>>
where
    [f32; N]: Vector<N>,
{
    let mut level: Vec<Wall<[f32; N]>> = Vec::new();
    while level.len() < count {
        let (from, radius) = (random.point(0.0, side), random.between(-0.2, 0.5));
        level.push(match random.below(40) {
            0 => Wall::line(from, random.point(0.0, side)),
            1 => Wall::line(from, [f32::NAN; N]),
            2..6 if !level.is_empty() => level[random.below(level.len())],
            _ => Wall { from, to: chain([from, random.point(-2.0, 2.0)], None), radius },
        });
    }
    level
}

fn agrees_with_the_scan<const N: usize>()
where
    [f32; N]: Vector<N>,
{
    let (random, mut hits) = (&mut Random::new(1), 0);
    for count in [0, 1, 3, 4, 5, 16, 17, 63, 64, 65, 256, 257, 1025, 3000] {
        let side = 3.0 * (count as f32).powf(1.0 / N as f32);
        let level = level::<N>(count + 2, side, random);
        let (static_walls, doors) = level.split_at(count);
        let index =
            WallIndex::new(static_walls, vec![!0; WallIndex::storage_needed(count)]).unwrap();
        let both = [Walls::new(&level), index.walls().with_changing(doors)];
        for turn in 0..300 {
            let both = both.map(|walls| if turn % 3 == 0 { walls.upright(Axis::Z) } else { walls });
            let [position, target] = [(); 2].map(|()| random.point::<N>(0.0, side));
            let velocity = scale(random.direction(), [0.0, 4.0, 60.0, 3000.0][random.below(4)]);
            let [scanned, indexed] = both.map(|walls| {
                (
                    walls.cast(position, target, 0.1),
                    walls.step(position, velocity, 0.5, 0.02),
                    avoid_walls_velocity(
                        position, target, velocity, &walls, &PERSON, &NIMBLE, 0.02,
                    ),
                    flee_among_walls_velocity(
                        position, velocity, target, 9.0, 7.0, &walls, &PERSON,
                    ),
                )
            });
            assert_eq!(indexed, scanned, "{count} walls, from {position:?}");
            hits += usize::from(scanned.0.is_some());
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn an_index_changes_no_result() {
    agrees_with_the_scan::<2>();
    agrees_with_the_scan::<3>();
}

#[test]
fn short_storage_is_an_error_with_the_size_and_stays_as_it_was() {
    const NEEDED: usize = WallIndex::storage_needed(100);
    let level = level::<2>(100, 30.0, &mut Random::new(1));
    let mut storage = [7; NEEDED + 1];
    let error = WallIndex::new(&level, &mut storage[..NEEDED - 1]).unwrap_err();
    assert_eq!((error.storage_needed(), storage), (Some(NEEDED), [7; NEEDED + 1]));
    assert!(error.to_string().starts_with("WallIndex: `storage`"), "{error}");

    assert_eq!(WallIndex::new(&level, &mut storage).unwrap().as_slice().len(), 100);
    assert_eq!(storage[NEEDED], 7);
}

#[test]
fn storage_is_about_nine_elements_per_wall() {
    assert_eq!([0, 4, 5, 10_000].map(WallIndex::storage_needed), [24, 28, 77, 90_064]);
    assert_eq!(WallIndex::storage_needed(usize::MAX), usize::MAX);
}
