use steermath::{Axis, Error};

/// Supplies the arguments of each call and receives its results. The larger methods are not
/// inlined, because that would only slow the builds.
pub trait CallHarness: Sized {
    fn number(&mut self) -> f32;
    /// Records a result that may have any value.
    fn any(&mut self, bits: u32);

    #[inline(never)]
    fn group(&mut self, _name: &str, calls: impl Fn(&mut Self)) {
        calls(self);
    }

    /// Records a result that must be finite for any input.
    fn finite<const N: usize>(&mut self, result: [f32; N]) {
        self.floats(result);
    }

    #[inline(never)]
    fn floats<const N: usize>(&mut self, result: [f32; N]) {
        result.into_iter().for_each(|x| self.any(x.to_bits()));
    }

    #[inline(never)]
    fn vector<const N: usize>(&mut self) -> [f32; N] {
        core::array::from_fn(|_| self.number())
    }

    fn vectors<const N: usize, const COUNT: usize>(&mut self) -> [[f32; N]; COUNT] {
        core::array::from_fn(|_| self.vector())
    }

    fn pick(&mut self, count: usize) -> usize {
        (self.number().to_bits().wrapping_mul(0x9e37_79b9) >> 12) as usize % count.max(1)
    }

    /// Returns a number that is usually positive, so that most settings are valid.
    #[inline(never)]
    fn size(&mut self) -> f32 {
        if self.pick(16) == 1 { self.number() } else { self.number().abs() }
    }

    fn sizes<const COUNT: usize>(&mut self) -> [f32; COUNT] {
        core::array::from_fn(|_| self.size())
    }

    fn time_step(&mut self) -> f32 {
        self.size() / 8.0
    }

    fn axis(&mut self) -> Axis {
        [Axis::X, Axis::Y].get(self.pick(3)).copied().unwrap_or(Axis::Z)
    }

    /// Returns a prefix of `items`, which may be all of them.
    fn some<'a, T>(&mut self, items: &'a [T]) -> &'a [T] {
        items.get(..self.pick(items.len() + 2)).unwrap_or(items)
    }

    /// Records an error and converts the result to an `Option`. The error's message is not
    /// recorded, because it may be reworded.
    fn checked<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        let report = |error: &Error| {
            core::hint::black_box(error.message());
            self.any(error.storage_needed().unwrap_or(0) as u32);
        };
        result.inspect_err(report).ok()
    }
}
