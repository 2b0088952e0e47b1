pub mod routes;
pub mod terrain;

use steermath::flow::Layout;

use crate::support::input_stream::InputStream;

/// Returns a small grid at any scale, on any ground plane.
fn layout(input: &mut InputStream) -> Layout {
    let cell_size = [1.0, 0.25, 0.3, 1e-6, 7e5][input.pick(5)];
    let origin = [(); 2].map(|()| [0.0, input.between(-40.0, 40.0)][input.pick(2)] * cell_size);
    let (columns, rows) = (1 + input.pick(11), 1 + input.pick(9));
    Layout::new(origin, cell_size, columns, rows).unwrap().on_ground(input.axis())
}

/// Returns the point at these coordinates, counted in cells from the origin of the grid.
fn point<const N: usize>(layout: &Layout, [x, y]: [f32; 2]) -> [f32; N] {
    let mut ground = [x, y].into_iter().zip(layout.origin());
    core::array::from_fn(|axis| match N == 3 && axis == layout.up() as usize {
        true => 0.0,
        false => ground.next().map_or(0.0, |(at, origin)| origin + at * layout.cell_size()),
    })
}

/// Returns coordinates, counted in cells, that are at most `margin` off the grid.
fn place(input: &mut InputStream, layout: &Layout, margin: f32) -> [f32; 2] {
    [layout.columns(), layout.rows()].map(|count| input.between(-margin, count as f32 + margin))
}

fn tiles(layout: &Layout) -> impl Iterator<Item = (usize, usize)> + use<> {
    let columns = layout.columns();
    (0..columns * layout.rows()).map(move |index| (index % columns, index / columns))
}

/// Returns a map in which up to half of the tiles are solid.
fn tile_map(input: &mut InputStream, layout: &Layout) -> impl Fn(usize, usize) -> bool + use<> {
    let (columns, density) = (layout.columns(), input.pick(9));
    let solid: Vec<bool> = tiles(layout).map(|_| input.pick(16) < density).collect();
    move |column, row| {
        assert!(column < columns, "it asked about a tile off the grid");
        solid[row * columns + column]
    }
}
