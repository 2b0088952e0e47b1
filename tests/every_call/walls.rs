use steermath::walls::*;
use steermath::{Vector, advance, direction, scale};

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("walls", |harness| {
        let ([a, b, c, d], [radius, thickness]) = (harness.vectors::<N, 4>(), harness.sizes());
        let level =
            [Wall::line(a, b), Wall { from: b, to: c, radius: thickness }, Wall::circle(d, radius)];
        let ([position, velocity], dt) = (harness.vectors::<N, 2>(), harness.time_step());
        let walls = Walls::new(harness.some(&level));
        for walls in [walls, walls.upright(harness.axis())] {
            let (next, velocity_after) = walls.step(position, velocity, radius, dt);
            if position.iter().all(|component| component.is_finite()) {
                harness.finite(next);
            }
            harness.finite(velocity_after);
            if let Some(hit) = walls.cast(position, velocity, radius) {
                harness.finite(hit.normal);
                harness.floats([hit.distance, hit.wall as f32]);
            }
        }
    });
    harness.group("walls_index", |harness| {
        let level: [Wall<[f32; N]>; 6] = core::array::from_fn(|_| wall(harness));
        let (mut storage, door) = ([0; WallIndex::storage_needed(6)], [wall(harness)]);
        let storage_len = WallIndex::storage_needed(6) - harness.pick(8) / 7;
        let index = WallIndex::new(
            harness.some(&level),
            storage.get_mut(..storage_len).unwrap_or_default(),
        );
        let Some(index) = harness.checked(index) else { return };
        harness.any(index.as_slice().len() as u32);
        let walls = index.walls().with_changing(&door);
        if let Some(hit) = walls.cast(harness.vector(), harness.vector(), harness.size() / 8.0) {
            harness.floats([hit.distance, hit.wall as f32]);
        }
    });
    // The walls are parallel, so the index uses cylinders, and the body exactly fits between two.
    harness.group("walls_parallel", |harness| {
        let ([along, across, velocity], dt) = (harness.vectors::<N, 3>(), harness.time_step());
        let level: [Wall<[f32; N]>; 9] = core::array::from_fn(|index| {
            let shift = scale(across, (index as f32 - 3.5) / 64.0);
            Wall::line(advance(shift, along, -1.0), advance(shift, along, 1.0))
        });
        let mut storage = [0; WallIndex::storage_needed(9)];
        let index = WallIndex::new(level.as_slice(), storage.as_mut_slice());
        let Some(index) = harness.checked(index) else { return };
        let Some(hit) = index.walls().cast([0.0; N], across, 0.0) else { return };
        let cosine: f32 = hit.normal.iter().zip(direction(across)).map(|(a, b)| -a * b).sum();
        let radius = hit.distance * cosine;
        harness.finite(index.walls().step([0.0; N], velocity, radius, dt).1);
    });
    harness.group("walls_fences", |harness| {
        let corners = harness.vectors::<2, 5>();
        let Some(fence) = fence(harness, &corners) else { return };
        let allowed = fence.allows(harness.vector::<2>());
        harness.any(allowed.into());
        if let Some(wall) = fence.walls::<[f32; 2]>().nth(harness.pick(5)) {
            harness.finite(wall.from);
            harness.finite(wall.to);
        }
        let (fences, [position, velocity]) = ([fence], harness.vectors::<N, 2>());
        let walls = Walls::new(&[]).upright_with_fences(harness.axis(), &fences);
        harness.any(
            Walls::new(&[]).with_fences(&fences).cast(corners[0], [0.0; 2], 0.0).is_some().into(),
        );
        let (_, velocity) =
            walls.step(position, velocity, harness.size() / 8.0, harness.time_step());
        harness.finite(velocity);
    });
    harness.group("walls_steering", |harness| {
        let (level, [garden, bed]) =
            ([wall(harness), wall(harness)], [(); 2].map(|()| harness.vectors::<2, 3>()));
        let other = [Fence::polygon(&bed), Fence::circle(bed[0], harness.size())];
        let other = other.into_iter().nth(harness.pick(2)).and_then(Result::ok);
        let other = other.map(|fence| if harness.pick(3) == 1 { fence } else { fence.keep_out() });
        let fences = Fence::polygon(&garden).ok().zip(other).map(<[Fence; 2]>::from);
        let mut walls = Walls::new(&level);
        if let Some(fences) = &fences
            && harness.pick(3) == 1
        {
            walls = walls.upright_with_fences(harness.axis(), harness.some(fences));
        }
        let clearance = Clearance::new(harness.size() / 8.0, harness.size() / 8.0, harness.size());
        let Some(body) = harness.checked(clearance) else { return };
        harness.finite([body.radius(), body.margin(), body.detour()]);
        let Some(motor) = settings::motor(harness) else { return };
        let ([at, velocity, other], [notice, speed]) = (harness.vectors::<N, 3>(), harness.sizes());
        let dt = harness.time_step();
        harness.finite(avoid_walls_velocity(at, velocity, other, &walls, &body, &motor, dt));
        harness
            .finite(flee_among_walls_velocity(at, velocity, other, notice, speed, &walls, &body));
    });
}

pub fn wall<const N: usize>(harness: &mut impl CallHarness) -> Wall<[f32; N]> {
    Wall { from: harness.vector(), to: harness.vector(), radius: harness.size() / 8.0 }
}

pub fn fence<'a>(harness: &mut impl CallHarness, corners: &'a [[f32; 2]]) -> Option<Fence<'a>> {
    let fence = match harness.pick(3) {
        1 => Fence::circle(harness.vector(), harness.size()),
        // Most outlines of five random corners cross themselves, and are refused.
        2 => Fence::polygon(corners.get(..3)?),
        _ => Fence::polygon(corners),
    };
    let fence = harness.checked(fence)?;
    Some(if harness.pick(2) == 1 { fence.keep_out() } else { fence })
}
