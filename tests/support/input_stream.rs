//! The stream of floats that a property takes its arguments from.

use steermath::{Axis, Bounds, Curve, Motor, Switch, Vision};

/// Yields its floats in order and then repeats them. An empty stream yields zeros.
pub struct InputStream<'a>(core::iter::Cycle<core::slice::Iter<'a, f32>>);

impl<'a> InputStream<'a> {
    pub fn new(numbers: &'a [f32]) -> Self {
        Self(numbers.iter().cycle())
    }

    pub fn number(&mut self) -> f32 {
        self.0.next().copied().unwrap_or(0.0)
    }

    pub fn vector<const N: usize>(&mut self) -> [f32; N] {
        core::array::from_fn(|_| self.number())
    }

    pub fn vectors<const N: usize>(&mut self, count: usize) -> Vec<[f32; N]> {
        (0..count).map(|_| self.vector()).collect()
    }

    /// A number in `0..count`.
    pub fn pick(&mut self, count: usize) -> usize {
        (self.number().to_bits().wrapping_mul(0x9e37_79b9) >> 12) as usize % count
    }

    /// A speed, limit or radius, which is occasionally negative.
    pub fn size(&mut self) -> f32 {
        let number = self.number();
        if self.pick(8) == 1 { number } else { number.abs() }
    }

    /// A finite number that is not negative.
    pub fn setting(&mut self) -> f32 {
        Some(self.number().abs()).filter(|size| size.is_finite()).unwrap_or(1.0)
    }

    /// A well-conditioned number in `low..high`, whatever the stream holds.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.pick(1 << 20) as f32 / (1 << 20) as f32
    }

    pub fn axis(&mut self) -> Axis {
        [Axis::X, Axis::Y, Axis::Z][self.pick(3)]
    }

    pub fn switch(&mut self) -> Switch {
        let (a, b) = (self.setting(), self.setting());
        let curve = [Curve::Linear, Curve::Cubic, Curve::Quintic][self.pick(3)];
        Switch::new(a.min(b), a.max(b)).unwrap().with_curve(curve)
    }

    pub fn vision(&mut self) -> Vision {
        let range = if self.pick(2) == 0 { f32::INFINITY } else { self.setting() };
        Vision::new(range, self.between(-1.0, 7.0).clamp(0.0, core::f32::consts::TAU)).unwrap()
    }

    pub fn motor(&mut self) -> Motor {
        let mut limit = || if self.pick(5) == 1 { f32::INFINITY } else { self.setting() };
        let motor = Motor::new(limit(), limit(), self.setting()).unwrap();
        if self.pick(3) == 1 { motor.on_ground(self.axis()) } else { motor }
    }

    /// A side that is not finite becomes an open one.
    pub fn bounds<const N: usize>(&mut self) -> Bounds<N> {
        let (mut min, mut max) = ([f32::NEG_INFINITY; N], [f32::INFINITY; N]);
        for axis in 0..N {
            match (self.number(), self.number()) {
                (a, b) if a.is_finite() && b.is_finite() => {
                    (min[axis], max[axis]) = (a.min(b), a.max(b));
                }
                (a, _) if a.is_finite() => min[axis] = a,
                (_, b) if b.is_finite() => max[axis] = b,
                _ => {}
            }
        }
        Bounds::new(min, max).unwrap()
    }
}
