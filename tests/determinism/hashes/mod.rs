//! Computes the lines of `pinned.txt` on this target. The firmware includes it, so it is `no_std`.

mod calls;
mod scene_runs;

use core::fmt;

/// A callback that receives one line of output.
type Print<'a> = &'a mut dyn FnMut(fmt::Arguments);

pub fn print_all(print: Print) {
    calls::print_all(print);
    scene_runs::print_all(print);
}

/// FNV-1a on words, with a rotation so that high bits reach the low ones.
struct Hash(u64);

impl Hash {
    /// The initial state is not zero, because a run of zeros would leave zero unchanged.
    const NEW: Self = Self(0xcbf2_9ce4_8422_2325);

    fn of(fill: impl FnOnce(&mut Self)) -> Self {
        let mut hash = Self::NEW;
        fill(&mut hash);
        hash
    }

    #[inline(never)]
    fn add(&mut self, bits: u32) {
        self.0 = (self.0.rotate_left(5) ^ u64::from(bits)).wrapping_mul(0x100_0000_01b3);
    }

    fn floats(&mut self, floats: [f32; 2]) {
        floats.into_iter().for_each(|x| self.add(x.to_bits()));
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
