//! Seeded random numbers that are the same on every target.

/// A SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    /// A whole number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 8) as f32 / (1 << 24) as f32)
    }

    /// Close to Gaussian, with mean 0 and standard deviation 1, and never past 6.
    pub fn normal(&mut self) -> f32 {
        (0..12).map(|_| self.between(-0.5, 0.5)).sum()
    }

    /// A point in a square or cube.
    pub fn point<const N: usize>(&mut self, low: f32, high: f32) -> [f32; N] {
        core::array::from_fn(|_| self.between(low, high))
    }

    /// A unit vector with a uniformly distributed direction.
    pub fn direction<const N: usize>(&mut self) -> [f32; N]
    where
        [f32; N]: steermath::Vector<N>,
    {
        loop {
            let point = self.point(-1.0, 1.0);
            if (0.1..1.0).contains(&steermath::length(point)) {
                return steermath::direction(point);
            }
        }
    }
}
