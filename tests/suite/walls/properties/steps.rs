//! Whole steps among walls, checked in `f64`.

use glam::DVec3;
use steermath::walls::{Wall, WallIndex, Walls};
use steermath::{Vector, flatten};

use crate::support::contact::{
    Solid, offset_to_segment, point_to_segment, segment_to_segment, solid,
};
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

    let asked = finite(velocity).unwrap_or_default().length();
    assert!(wide(next_velocity).length() <= asked * (1.0 + 1e-6) + 1e-44, "sped up: {input:?}");

    let solids: Vec<_> = level.iter().filter_map(solid).collect();
    let extents =
        solids.iter().map(|([from, to], radius)| from.abs().max(to.abs()).max_element() + radius);
    let size = (extents.fold(start.abs().max_element(), f64::max) + limit(radius)).max(1e-30);
    // This is the skin width after `travel`. Only `f64`'s own precision ties it to the whole level.
    let skin_after = |travel: f64, &(_, thickness): &Solid| {
        let local = start.abs().max_element().max(thickness).max(travel) + limit(radius);
        local.max(size / 65_536.0).max(1e-30).min(size) / 262_144.0
    };
    // No wall is this far away, so clamping the step hides no contact and keeps the search precise.
    let course = |end: [f32; N]| [start, start + (wide(end) - start).clamp_length_max(8.0 * size)];
    let gap = |course, &(axis, thickness): &Solid| {
        segment_to_segment(course, axis) - thickness - limit(radius)
    };

    // In a hall of its own width, a body has no room to keep clear of the walls.
    let tolerance = |it| 1.05 * (2.0 * skin_after(0.0, it)).max(limit(radius) / 1024.0);
    let touching = solids.iter().filter(|it| gap([start; 2], it).abs() < tolerance(it));
    let sides: Vec<_> =
        touching.map(|it| (offset_to_segment(start, it.0).normalize(), it)).collect();
    let is_opposite = |one: DVec3| sides.iter().any(|other| (one + other.0).length() < 2e-3);
    let hall_skin = sides.iter().filter(|it| is_opposite(it.0)).map(|it| skin_after(0.0, it.1));
    let overlap = hall_skin.fold(0.0, f64::max) * 0.625;

    for solid in &solids {
        let (before, least) = (gap([start; 2], solid), gap(course(next), solid) + overlap);
        let skin = skin_after(0.0, solid);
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
        let length = wide(wanted).distance(start);
        let is_clear_at_start = |solid: &&Solid| gap([start; 2], solid) > skin_after(0.0, solid);
        let well_clear =
            solids.iter().all(|solid| gap(course(wanted), solid) > 2.0 * skin_after(length, solid));
        let blocked =
            solids.iter().filter(is_clear_at_start).any(|solid| gap(course(wanted), solid) <= 0.0);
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
            let stop = start + way * f64::from(hit.distance);
            let hit_wall = solid(&level[hit.wall]).unwrap();
            let skin = skin_after(hit.distance.into(), &hit_wall);
            assert!(gap([stop; 2], &hit_wall) < 2.0 * skin, "stopped short at {hit:?}: {input:?}");
            for solid in solids.iter().filter(is_clear_at_start) {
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
    // The first wall may reach far beyond the scene at one end, and the last at both.
    let stretch = [0.0, 0.0, 1e2, 1e5][stream.pick(4)];
    let (first, last) = (corners[0] - corners[1], point(stream));
    corners[0] += first * stretch;
    corners.extend([corners[4] + last * stretch, corners[3] - last * stretch]);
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

/// Starts in a hall of tiles that is about as wide as the body, and is closed at one end.
fn hold_for_steps_in_a_tight_hall<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let mut point = |size: f32| wide::<N>(core::array::from_fn(|_| stream.between(-size, size)));
    let (center, along) = (point(30.0), point(1.0).normalize_or(DVec3::X));
    let across = DVec3::Z.cross(along).normalize_or(DVec3::X);
    let half_width = 0.5 + f64::from(stream.between(-1e-4, 2e-4)) * stream.pick(2) as f64;
    let corner = |x: f64, side: f64| narrow(center + along * x + across * side * half_width);
    let tile = |x: f64, side: f64| Wall::line(corner(x, side), corner(x + 1.0, side));
    let end = Wall::line(corner(1.0, -1.0), corner(1.0, 1.0));
    let level = [tile(-1.0, -1.0), tile(-1.0, 1.0), tile(0.0, -1.0), tile(0.0, 1.0), end];
    let mut position = corner(stream.between(-1.0, 0.5).into(), 0.0);
    for _ in 0..3 {
        let [forward, aside] = [(); 2].map(|()| f64::from(stream.between(-1.0, 1.0)));
        let velocity = narrow((along * forward + across * aside) * [1.0, 60.0][stream.pick(2)]);
        position = check_step(&level, position, velocity, 0.5, 1.0 / 60.0);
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
    hold_for_steps_in_a_tight_hall,
    hold_for_an_index_as_for_a_scan,
    hold_for_upright_walls_as_for_flat_ones,
}
