//! Whole steps among walls, checked in `f64`.

use glam::DVec3;
use steermath::walls::{Wall, WallIndex, Walls};
use steermath::{Vector, flatten};

use crate::support::contact::{point_to_segment, segment_to_segment};
use crate::support::input_stream::InputStream;
use crate::support::oracle::{bits, finite, limit, narrow, wide};

/// Checks one step and its cast, and returns where the body ends.
fn check_step<const N: usize>(
    level: &[Wall<[f32; N]>],
    position: [f32; N],
    velocity: [f32; N],
    radius: f32,
    dt: f32,
) -> [f32; N]
where
    [f32; N]: Vector<N>,
{
    let input = (level, position, velocity, radius, dt);
    let walls = Walls::new(level);
    let (next, next_velocity) = walls.step(position, velocity, radius, dt);
    let moves = dt > 0.0 && dt.is_finite() && radius != f32::INFINITY;
    let Some(start) = finite(position).filter(|_| moves) else {
        assert_eq!(bits(next), bits(position), "{input:?}");
        return next;
    };
    let moved_by = |velocity: [f32; N]| -> [f32; N] {
        core::array::from_fn(|axis| position[axis] + velocity[axis] * dt)
    };
    assert_eq!(next, moved_by(next_velocity), "{input:?}");

    let solids: Vec<([DVec3; 2], f64)> = level
        .iter()
        .filter(|wall| wall.radius != f32::INFINITY)
        .filter_map(|wall| Some(([finite(wall.from)?, finite(wall.to)?], limit(wall.radius))))
        .collect();
    let extents =
        solids.iter().map(|([from, to], radius)| from.abs().max(to.abs()).max_element() + radius);
    let size = (extents.fold(start.abs().max_element(), f64::max) + limit(radius)).max(1e-30);
    let skin = size / 262_144.0;
    // No wall is this far away, so clamping the step hides no contact and keeps the search precise.
    let course = |end: [f32; N]| [start, start + (wide(end) - start).clamp_length_max(8.0 * size)];
    let gap = |course, &(axis, thickness): &([DVec3; 2], f64)| {
        segment_to_segment(course, axis) - thickness - limit(radius)
    };

    for solid in &solids {
        let (before, least) = (gap([start; 2], solid), gap(course(next), solid));
        if before > skin / 4.0 {
            assert!(least > 0.0, "touched, by {} skins: {input:?}", least / skin);
        } else {
            assert!(
                least > before - skin / 4.0,
                "deeper, by {} skins: {input:?}",
                (before - least) / skin
            );
        }
    }

    let wanted = moved_by(velocity);
    if finite(wanted).is_some() {
        let well_clear = solids.iter().all(|solid| gap(course(wanted), solid) > 2.0 * skin);
        let blocked = solids
            .iter()
            .any(|solid| gap([start; 2], solid) > skin && gap(course(wanted), solid) <= 0.0);
        let hit = walls.cast(position, wanted, radius);
        if well_clear {
            assert_eq!(
                (next, next_velocity, hit),
                (wanted, velocity, None),
                "held back: {input:?}"
            );
        }
        assert!(hit.is_some() || !blocked, "cast through: {input:?}");
        if let Some(hit) = hit.filter(|hit| hit.distance < f32::MAX) {
            let way = (wide(wanted) - start).normalize();
            let (stop, wall) = (start + way * f64::from(hit.distance), level[hit.wall]);
            let hit_wall = ([wide(wall.from), wide(wall.to)], limit(wall.radius));
            assert!(gap([stop; 2], &hit_wall) < 2.0 * skin, "stopped short at {hit:?}: {input:?}");
            for solid in solids.iter().filter(|solid| gap([start; 2], solid) > skin) {
                assert!(gap([start, stop], solid) > 0.0, "went on to {hit:?}: {input:?}");
            }
            // The gap grows as fast as the body moves only if it moves along the normal.
            let gain =
                gap([stop + wide(hit.normal) * size; 2], &hit_wall) - gap([stop; 2], &hit_wall);
            let is_distinct = point_to_segment(stop, hit_wall.0) > 100.0 * skin;
            assert!(gain > 0.999 * size || !is_distinct, "the normal of {hit:?}: {input:?}");
        }
    }
    next
}

fn hold_for_any_step<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let level = any_level::<N>(stream, 5);
    check_step(&level, stream.vector(), stream.vector(), stream.number() / 8.0, stream.size());
}

/// Builds a chain of walls with a sliver in it. The steps aim at its seams, run along its walls and
/// graze their ends.
fn hold_for_aimed_and_grazing_steps<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let unit = [1e-3, 1.0, 1e3][stream.pick(3)];
    let point =
        |stream: &mut InputStream| wide::<N>(core::array::from_fn(|_| stream.between(-unit, unit)));
    let mut corners: Vec<DVec3> = (0..4).map(|_| point(stream)).collect();
    corners.push(corners[2] + point(stream) * [1e-1, 1e-3, 1e-6][stream.pick(3)]);
    let [thickness, radius] = [(); 2].map(|()| unit * [0.0, 0.003, 0.1][stream.pick(3)]);
    let level: Vec<Wall<[f32; N]>> = corners
        .windows(2)
        .map(|ends| Wall { from: narrow(ends[0]), to: narrow(ends[1]), radius: thickness })
        .collect();

    let mut position = narrow(point(stream));
    for _ in 0..4 {
        let wall = stream.pick(level.len());
        let (from, to, here) = (corners[wall], corners[wall + 1], wide(position));
        let aside = point(stream).reject_from(to - here).normalize_or_zero();
        let aim = match stream.pick(4) {
            0 => to - here,
            1 => from.midpoint(to) - here,
            2 => to - from,
            _ => to + aside * f64::from(thickness + radius) - here,
        };
        let velocity = narrow(aim * [1.0, 60.0, 90.0, 1e5][stream.pick(4)]);
        position = check_step(&level, position, velocity, radius, 1.0 / 60.0);
    }
}

pub fn any_level<const N: usize>(stream: &mut InputStream, most: usize) -> Vec<Wall<[f32; N]>> {
    (0..stream.pick(most + 1))
        .map(|_| Wall { from: stream.vector(), to: stream.vector(), radius: stream.number() / 8.0 })
        .collect()
}

fn hold_for_an_index_as_for_a_scan<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let level = any_level::<N>(stream, 40);
    let (static_walls, dynamic_walls) = level.split_at(level.len().saturating_sub(stream.pick(3)));
    let storage = vec![stream.number().to_bits(); WallIndex::storage_needed(static_walls.len())];
    let index = WallIndex::new(static_walls, storage).unwrap();
    let up = (stream.pick(2) == 1).then(|| stream.axis());
    let input = (stream.vector(), stream.vector(), stream.number() / 8.0, stream.size());
    let (position, other, radius, dt) = input;
    let [scanned, indexed] =
        [Walls::new(&level), index.walls().with_changing(dynamic_walls)].map(|walls| {
            let walls = up.map_or(walls, |up| walls.upright(up));
            let (next, velocity) = walls.step(position, other, radius, dt);
            (bits(next), bits(velocity), walls.cast(position, other, radius))
        });
    assert_eq!(indexed, scanned, "{level:?} {up:?} {input:?}");
}

fn hold_for_upright_walls_as_for_flat_ones<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (up, radius) = (stream.axis(), stream.between(0.0, 0.2));
    let mut point = || [(); N].map(|()| stream.between(-1.0, 1.0));
    let level = [(); 4].map(|()| Wall::line(point(), point()));
    let flat = level.map(|wall| Wall::line(flatten(wall.from, up), flatten(wall.to, up)));
    let (position, velocity) = (point(), point());
    let (next, _) = Walls::new(&level).upright(up).step(position, velocity, radius, 1.0);
    let expected = check_step(&flat, flatten(position, up), flatten(velocity, up), radius, 1.0);
    let height = next.get(up as usize);
    assert_eq!(flatten(next, up), expected, "{level:?} {position:?} {velocity:?} {up:?}");
    assert!(height.is_none_or(|&it| it == position[up as usize] + velocity[up as usize]));
}

crate::properties! {
    hold_for_any_step,
    hold_for_aimed_and_grazing_steps,
    hold_for_an_index_as_for_a_scan,
    hold_for_upright_walls_as_for_flat_ones,
}
