//! Crowds that are large enough for a call to build several grids.

use scenes::random::Random;
use steermath::*;

pub struct Scene<const N: usize> {
    pub positions: Vec<[f32; N]>,
    pub headings: Vec<[f32; N]>,
    pub wrap: Option<Wrap<N>>,
    pub side: f32,
}

impl<const N: usize> Scene<N>
where
    [f32; N]: Vector<N>,
{
    /// Returns an open and a wrapped world of each size, with agents about 2 apart. A few agents
    /// are outside the world, and a few positions and headings are non-finite or zero.
    pub fn all() -> impl Iterator<Item = Self> {
        let sizes = crate::support::sweep(&[65, 700][..], &[65, 130, 700, 2001][..]);
        sizes.iter().flat_map(|&agents| [false, true].map(|wraps| Self::new(agents, wraps)))
    }

    fn new(agents: usize, wraps: bool) -> Self {
        let (side, mut random) = (2.0 * (agents as f32).powf(1.0 / N as f32), Random::new(1));
        let mut positions = Vec::from_iter((0..agents).map(|_| random.point(0.0, side)));
        let mut headings = Vec::from_iter((0..agents).map(|_| random.point(-2.0, 2.0)));
        (positions[20][0], positions[21][1], positions[22][0]) = (f32::NAN, -3.0, 2.5 * side);
        (headings[23], headings[24][0]) = ([0.0; N], f32::INFINITY);
        let wrap = wraps.then(|| Wrap::new([0.0; N], [side; N]).unwrap());
        Self { positions, headings, wrap, side }
    }

    /// Returns the copy of `other` that is nearest to an agent, relative to that agent.
    pub fn offset(&self, agent: usize, other: [f32; N]) -> [f32; N] {
        let Some(wrap) = self.wrap else { return offset(self.positions[agent], other) };
        let direct = offset(wrap.fold(self.positions[agent]), wrap.fold(other));
        direct.map(|x| if 2.0 * x.abs() > self.side { x - self.side.copysign(x) } else { x })
    }

    /// Returns the results of a call, and asserts that threads and spare storage change nothing.
    pub fn call(
        &self,
        call: impl Fn(batch::Crowd<[f32; N], N>, &mut [[f32; N]], &mut [Alert]) -> Result<(), Error>,
    ) -> (Vec<[f32; N]>, Vec<Alert>) {
        let agents = self.positions.len();
        let [first, second] = [(1, 0), (5, 9000)].map(|(parts, spare)| {
            let mut storage = vec![u32::MAX; Grid::<N>::storage_needed(agents) + spare];
            let (mut out, mut alerts) = (vec![[7.0; N]; agents], vec![Alert::Wary; agents]);
            let crowd =
                batch::Crowd::new(&self.positions, &mut storage).with_threads(parts, &|_, b| b());
            let crowd = self.wrap.into_iter().fold(crowd, batch::Crowd::with_wrap);
            call(crowd, &mut out, &mut alerts).unwrap();
            (out, alerts)
        });
        let bits =
            |out: &[[f32; N]]| Vec::from_iter(out.as_flattened().iter().map(|x| x.to_bits()));
        assert!(bits(&first.0) == bits(&second.0) && first.1 == second.1);
        first
    }
}
