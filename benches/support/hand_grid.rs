//! The grid that a user would write: a counting sort into columns, over a world of known size.

use std::ops::Range;

use glam::Vec2;

use super::crowd::{Crowd, FLOCK, RADIUS, VISION};

/// A uniform grid that keeps its buffers from frame to frame.
pub struct HandGrid {
    /// This includes an empty cell at each end, so that no test for the world's edge is needed.
    cells_across: usize,
    starts: Vec<u32>,
    cells: Vec<u32>,
    indices: Vec<u32>,
    /// Positions and headings in sorted order, padded so that eight can be read at the last agent.
    columns: [Vec<f32>; 4],
}

/// The sums over an agent's neighbors: separation, headings, the number of those headings, offsets
/// and distances.
type Sums = (Vec2, Vec2, f32, Vec2, f32);

impl HandGrid {
    pub fn new(agents: usize) -> Self {
        let cells_across = (Crowd::<2>::side(agents) / RADIUS) as usize + 3;
        Self {
            cells_across,
            starts: vec![0; cells_across * cells_across + 1],
            cells: vec![0; agents],
            indices: vec![0; agents],
            columns: [(); 4].map(|()| vec![0.0; agents + 8]),
        }
    }

    /// One candidate at a time.
    #[inline(never)]
    pub fn scalar_flock(&mut self, crowd: &Crowd<2>, out: &mut [[f32; 2]]) {
        self.flock(crowd, out, Self::one_by_one);
    }

    /// Eight candidates at a time, in plain Rust that the compiler vectorizes.
    #[inline(never)]
    pub fn vectorized_flock(&mut self, crowd: &Crowd<2>, out: &mut [[f32; 2]]) {
        self.flock(crowd, out, Self::by_eights);
    }

    fn cell(&self, [x, y]: [f32; 2]) -> usize {
        let step = |coordinate: f32| (coordinate * (1.0 / RADIUS)) as u32 as usize + 1;
        step(y) * self.cells_across + step(x)
    }

    fn sort(&mut self, crowd: &Crowd<2>) {
        self.starts.fill(0);
        for (index, &position) in crowd.positions.iter().enumerate() {
            let cell = self.cell(position);
            self.cells[index] = cell as u32;
            self.starts[cell] += 1;
        }
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        for (index, &cell) in self.cells.iter().enumerate() {
            self.starts[cell as usize] -= 1;
            self.indices[self.starts[cell as usize] as usize] = index as u32;
        }
        let [xs, ys, us, vs] = &mut self.columns;
        for (sorted_index, &index) in self.indices.iter().enumerate() {
            [xs[sorted_index], ys[sorted_index]] = crowd.positions[index as usize];
            [us[sorted_index], vs[sorted_index]] = crowd.headings[index as usize];
        }
    }

    #[inline(always)]
    fn flock(
        &mut self,
        crowd: &Crowd<2>,
        out: &mut [[f32; 2]],
        sums: impl Fn(&Self, Vec2, Vec2, f32, [Range<usize>; 3]) -> Sums,
    ) {
        self.sort(crowd);
        let ([xs, ys, us, vs], least_cosine) = (&self.columns, -(VISION.blind_angle() / 2.0).cos());
        for (sorted_index, &index) in self.indices.iter().enumerate() {
            let (at, facing) = (
                Vec2::new(xs[sorted_index], ys[sorted_index]),
                Vec2::new(us[sorted_index], vs[sorted_index]),
            );
            let cell = self.cell(at.into());
            let row = |cell: usize| self.starts[cell - 1] as usize..self.starts[cell + 2] as usize;
            let rows = [row(cell - self.cells_across), row(cell), row(cell + self.cells_across)];
            let (push, headings, aligned, offsets, distances) =
                sums(self, at, facing, least_cosine, rows);
            let at_most_unit = |vector: Vec2| vector / vector.length().max(1.0);
            let desired = at_most_unit(push) * FLOCK.separation().1
                + headings * (FLOCK.alignment().1 / aligned.max(1.0))
                + offsets * (FLOCK.cohesion().1 / distances.max(1e-9));
            out[index as usize] = at_most_unit(desired).into();
        }
    }

    #[inline(always)]
    fn one_by_one(
        &self,
        at: Vec2,
        facing: Vec2,
        least_cosine: f32,
        rows: [Range<usize>; 3],
    ) -> Sums {
        let ([xs, ys, us, vs], mut sums) = (&self.columns, Sums::default());
        let (apart, along) = (FLOCK.separation().0, FLOCK.alignment().0);
        for row in rows {
            for other in row {
                let offset = Vec2::new(xs[other], ys[other]) - at;
                let square = offset.length_squared();
                if square == 0.0 || square >= RADIUS * RADIUS {
                    continue;
                }
                let distance = square.sqrt();
                if facing.dot(offset) >= least_cosine * distance {
                    if distance < apart {
                        sums.0 += offset * (1.0 / apart - 1.0 / distance);
                    }
                    if distance < along {
                        (sums.1, sums.2) = (sums.1 + Vec2::new(us[other], vs[other]), sums.2 + 1.0);
                    }
                    (sums.3, sums.4) = (sums.3 + offset, sums.4 + distance);
                }
            }
        }
        sums
    }

    #[inline(always)]
    fn by_eights(
        &self,
        at: Vec2,
        facing: Vec2,
        least_cosine: f32,
        rows: [Range<usize>; 3],
    ) -> Sums {
        let (apart, along) = (FLOCK.separation().0, FLOCK.alignment().0);
        let only = |yes: bool, value: f32| if yes { value } else { 0.0 };
        let mut sums = [[0.0_f32; 8]; 8];
        for row in rows {
            for start in row.clone().step_by(8) {
                let eight =
                    |column: usize| self.columns[column][start..].first_chunk::<8>().unwrap();
                let (xs, ys, us, vs, left) =
                    (eight(0), eight(1), eight(2), eight(3), (row.end - start) as i32);
                for lane in 0..8 {
                    let (x, y) = (xs[lane] - at.x, ys[lane] - at.y);
                    let distance = (x * x + y * y).sqrt();
                    let seen = ((lane as i32) < left)
                        & (distance > 0.0)
                        & (distance < RADIUS)
                        & (facing.x * x + facing.y * y >= least_cosine * distance);
                    let push = only(seen & (distance < apart), 1.0 / apart - 1.0 / distance);
                    let (aligns, attracts) =
                        (only(seen & (distance < along), 1.0), only(seen, 1.0));
                    sums[0][lane] += x * push;
                    sums[1][lane] += y * push;
                    sums[2][lane] += us[lane] * aligns;
                    sums[3][lane] += vs[lane] * aligns;
                    sums[4][lane] += aligns;
                    sums[5][lane] += x * attracts;
                    sums[6][lane] += y * attracts;
                    sums[7][lane] += distance * attracts;
                }
            }
        }
        let total = |sum: usize| {
            let half = |start: usize| glam::Vec4::from_slice(&sums[sum][start..]);
            (half(0) + half(4)).element_sum()
        };
        let vector = |sum| Vec2::new(total(sum), total(sum + 1));
        (vector(0), vector(2), total(4), vector(5), total(7))
    }
}
