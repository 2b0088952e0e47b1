//! Dijkstra's algorithm on a tile map, as an independent reference.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Returns the cost from each tile to the nearest goal, row by row, or `+inf` if there is no route.
///
/// `cost` gives `None` for a solid tile. A step costs its length times the cost of the tile that it
/// leaves. A diagonal step may not cut the corner of a solid tile.
pub fn costs_to_go(
    (columns, rows): (usize, usize),
    cost: impl Fn(usize, usize) -> Option<f64>,
    goals: &[(usize, usize)],
    has_diagonals: bool,
) -> Vec<f64> {
    let cost = |x: usize, y: usize| if x < columns && y < rows { cost(x, y) } else { None };
    let mut best = vec![f64::INFINITY; columns * rows];
    // The bits of positive floats sort as the floats do.
    let mut heap: BinaryHeap<_> = goals.iter().map(|&goal| Reverse((0_u64, goal))).collect();
    while let Some(Reverse((bits, (x, y)))) = heap.pop() {
        let total = f64::from_bits(bits);
        if cost(x, y).is_none() || total >= best[y * columns + x] {
            continue;
        }
        best[y * columns + x] = total;
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        for &(dx, dy) in &steps[..if has_diagonals { 8 } else { 4 }] {
            let (to_x, to_y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            if let (Some(cost), Some(_), Some(_)) = (cost(to_x, to_y), cost(to_x, y), cost(x, to_y))
            {
                let length = (dx as f64).hypot(dy as f64);
                heap.push(Reverse(((total + cost * length).to_bits(), (to_x, to_y))));
            }
        }
    }
    best
}
