//! How walls and tiles become a terrain.

use steermath::flow::{Layout, Terrain};
use steermath::walls::{Fence, Wall, Walls};
use steermath::{Vector, from_heading};

use super::{layout, place, point, tile_map, tiles};
use crate::flow::level::{built, indexed, open_terrain};
use crate::support::input_stream::InputStream;

/// Returns a terrain's storage after some changes.
fn storage_after(
    layout: Layout,
    radius: f32,
    change: impl Fn(&mut Terrain<&mut [u32]>),
) -> Vec<u32> {
    let mut storage = vec![0; Terrain::storage_needed(layout)];
    let mut terrain = Terrain::new(layout, radius, storage.as_mut_slice()).unwrap();
    terrain.set_costs(|column, row| (column * row) as u8);
    change(&mut terrain);
    storage
}

/// The wall may be short or extremely long, and thin or thick.
fn a_wall_blocks_the_body_and_nothing_else_does<const N: usize>(input: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let layout = layout(input);
    let (radius, thickness) =
        (input.between(0.0, 1.2), [0.0, input.between(0.0, 2.0)][input.pick(2)]);
    let (middle, angle) =
        (place(input, &layout, 0.0), [0.0, input.between(0.0, 7.0)][input.pick(2)]);
    let (along, half_length) =
        (from_heading::<[f32; 2]>(angle), [input.between(0.0, 4.0), 30.0, 1e4][input.pick(3)]);
    let end =
        |length: f32| point::<N>(&layout, [0, 1].map(|axis| middle[axis] + along[axis] * length));
    let wall = Wall {
        from: end(-half_length),
        to: end(half_length),
        radius: thickness * layout.cell_size(),
    };
    let mut terrain = open_terrain(layout, radius * layout.cell_size());
    terrain.set_walls(&Walls::new(&[wall]));

    // This is the side of the wall that a place is on, and the gap between the wall and a body
    // there.
    let side_and_gap = |[x, y]: [f32; 2]| {
        let (dx, dy) = (x - middle[0], y - middle[1]);
        let (ahead, aside) = (dx * along[0] + dy * along[1], dy * along[0] - dx * along[1]);
        (aside > 0.0, aside.hypot((ahead.abs() - half_length).max(0.0)) - thickness - radius)
    };
    let goal = place(input, &layout, 0.0);
    let (field, (goal_side, goal_gap)) =
        (built(&terrain, &[point::<N>(&layout, goal)]), side_and_gap(goal));
    let is_open = field.is_reachable(&terrain, point::<N>(&layout, goal));
    assert!(if is_open { goal_gap > -0.36 } else { goal_gap < 1.1 }, "{goal_gap} from the wall");
    for (column, row) in tiles(&layout).filter(|_| is_open && half_length > 4.0 && goal_gap > 0.4) {
        let (side, gap) = side_and_gap([column as f32 + 0.5, row as f32 + 0.5]);
        if gap > 0.01 && side != goal_side {
            assert!(!field.is_reachable(&terrain, layout.center::<[f32; N], N>(column, row)));
        }
    }
}

fn an_update_of_walls_equals_setting_them_all<const N: usize>(input: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let layout = layout(input);
    let cell = layout.cell_size();
    let wall = |input: &mut InputStream| {
        let start = place(input, &layout, 2.0);
        let end = start.map(|it| it + input.between(-3.0, 3.0));
        let (from, to) = (point::<N>(&layout, start), point(&layout, end));
        match input.pick(8) {
            0 => Wall { from: input.vector(), to: input.vector(), radius: input.size() },
            1 => Wall::line(from, input.vector()),
            2 => Wall::circle(from, input.between(0.0, 2.0) * cell),
            _ => Wall::line(from, to),
        }
    };
    let (level, door) = (Vec::from_iter((0..input.pick(9)).map(|_| wall(input))), [wall(input)]);
    let corners = [(); 3].map(|()| point::<2>(&layout, place(input, &layout, 3.0)));
    let fences =
        [Fence::polygon(&corners), Fence::circle(corners[0], input.between(1.0, 9.0) * cell)];
    let fences: Vec<_> = (fences.into_iter().flatten())
        .filter_map(|it| [None, None, Some(it), Some(it.keep_out())][input.pick(4)])
        .collect();
    let (radius, index) = (input.between(0.0, 1.2) * cell, indexed(level.clone()));
    let [scanned, open] = [Walls::new(&level), index.walls()]
        .map(|walls| walls.upright_with_fences(layout.up(), &fences));

    for (before, after) in [(&[][..], &door[..]), (&door, &[])] {
        let updated = storage_after(layout, radius, |terrain| {
            terrain.set_walls(&open.with_changing(before));
            terrain.update_walls(&open.with_changing(after), &door[0]).unwrap();
        });
        let whole = storage_after(layout, radius, |terrain| {
            terrain.set_tiles(|_, _| true);
            terrain.set_walls(&scanned.with_changing(after));
        });
        assert_eq!(updated, whole);
    }
}

fn an_update_of_tiles_equals_setting_them_all<const N: usize>(input: &mut InputStream) {
    let (layout, radius) = (layout(input), input.between(0.0, 1.6));
    let (old, new) = (tile_map(input, &layout), tile_map(input, &layout));
    let [columns, rows] = [(); 2].map(|()| input.pick(9)..input.pick(13));
    let merged =
        |x, y| if columns.contains(&x) && rows.contains(&y) { new(x, y) } else { old(x, y) };
    let updated = storage_after(layout, radius * layout.cell_size(), |terrain| {
        terrain.set_tiles(&old);
        terrain.update_tiles(columns.clone(), rows.clone(), &new).unwrap();
    });
    assert_eq!(
        updated,
        storage_after(layout, radius * layout.cell_size(), |it| it.set_tiles(merged))
    );
}

/// Every edge between a solid tile and an open one is in exactly one wall, and no walls could
/// merge.
fn tile_walls_are_the_exact_outline<const N: usize>(input: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let layout = layout(input);
    let (is_solid, columns, rows) =
        (tile_map(input, &layout), layout.columns() as i32, layout.rows() as i32);
    let solid = |x, y| {
        !((0..columns).contains(&x) && (0..rows).contains(&y)) || is_solid(x as usize, y as usize)
    };
    let corner = |x: i32, y: i32| point::<N>(&layout, [x as f32, y as f32]);
    let mut expected = Vec::new();
    for (dx, dy) in [(1, 0), (0, 1)] {
        let is_edge = |x, y| solid(x, y) != solid(x - dy, y - dx);
        for (x, y) in (0..=columns).flat_map(|x| (0..=rows).map(move |y| (x, y))) {
            let run = (0..).take_while(|step| is_edge(x + dx * step, y + dy * step)).count() as i32;
            if run > 0 && !is_edge(x - dx, y - dy) {
                expected.push(Wall::line(corner(x, y), corner(x + dx * run, y + dy * run)));
            }
        }
    }
    let actual: Vec<Wall<[f32; N]>> = layout.tile_walls(&is_solid).collect();
    assert_eq!(actual.len(), expected.len());
    assert!(expected.iter().all(|wall| actual.contains(wall)));
}

crate::properties! {
    a_wall_blocks_the_body_and_nothing_else_does,
    an_update_of_walls_equals_setting_them_all,
    an_update_of_tiles_equals_setting_them_all,
    tile_walls_are_the_exact_outline,
}
