//! The grid against all-pairs over the scalar functions.

use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, assert_within, finite, on_the_rim, wide};

#[derive(Debug)]
struct Scene<const N: usize> {
    radius: f32,
    wrap: Option<Wrap<N>>,
    positions: Vec<[f32; N]>,
    headings: Vec<[f32; N]>,
    kinds: Vec<u8>,
}

impl<const N: usize> Scene<N>
where
    [f32; N]: Vector<N>,
{
    /// Builds a cluster, sometimes at huge coordinates. Some agents are on cell borders, a whole
    /// table apart, coincident, or at arbitrary positions. A wrapped world is from half a cell to
    /// thousands of cells wide.
    fn new(stream: &mut InputStream) -> Self {
        let radius = 10_f32.powi([0, 0, 0, -8, 8][stream.pick(5)]) * stream.between(0.5, 4.0);
        let middle = [0.0, 0.0, 32_768.0, -3e6][stream.pick(4)] * radius * 1.001;
        let span = [0.5, 2.5, 4.0, 9.0, 3000.0][stream.pick(5)] * radius;
        let sides = [(); N].map(|()| span * stream.between(1.0, 1.5));
        let wrap = (stream.pick(2) == 0).then(|| Wrap::new([0.0; N], sides).unwrap());
        let mut positions: Vec<[f32; N]> = Vec::new();
        for _ in 0..stream.pick(40) {
            let near = [(); N].map(|()| stream.between(-2.0, 2.0));
            positions.push(match (stream.pick(12), positions.last()) {
                (1, _) => stream.vector(),
                (2, Some(&last)) => last,
                (3 | 4, _) => near.map(|x| middle + x.round() * radius * 1.001),
                (5, _) => near.map(|x| middle + (x + 128.0) * radius * 1.001),
                _ => near.map(|x| middle + x * radius),
            });
        }
        let kinds = positions.iter().map(|_| stream.pick(2) as u8).collect();
        Self { radius, wrap, headings: stream.vectors(positions.len()), kinds, positions }
    }

    /// Makes one call in `parts` parts, and returns its results.
    fn call<T: Copy>(
        &self,
        parts: usize,
        blank: T,
        call: impl FnOnce(batch::Crowd<[f32; N], N>, &mut [T]) -> Result<(), Error>,
    ) -> Vec<T> {
        let agents = self.positions.len();
        let mut storage = vec![u32::MAX; Grid::<N>::storage_needed(agents)];
        let mut out = vec![blank; agents];
        // This `join` runs only one of its two tasks, so the parts run out of order, and some run
        // late.
        let crowd =
            batch::Crowd::new(&self.positions, &mut storage).with_threads(parts, &|_, b| b());
        call(self.wrap.into_iter().fold(crowd, batch::Crowd::with_wrap), &mut out).unwrap();
        out
    }

    fn nearest(&self, parts: usize, kind: Option<u8>, range: f32) -> Vec<Option<usize>> {
        self.call(parts, Some(999), |crowd, out| match kind {
            Some(kind) => crowd.nearest_of_kind(kind, &self.kinds, range, out),
            None => crowd.nearest(range, out),
        })
    }

    fn escapes(
        &self,
        parts: usize,
        flock: &Flock,
        escape: &Escape,
        predators: &[[f32; N]],
    ) -> Vec<([f32; N], Alert)> {
        let mut alerts = vec![Alert::Wary; self.positions.len()];
        let headings = self.call(parts, [7.0; N], |crowd, out| {
            crowd.escape(flock, escape, &self.headings, predators, out, &mut alerts)
        });
        headings.into_iter().zip(alerts).collect()
    }

    /// Returns the offset from a point to each of the others. It is NaN if either point is
    /// non-finite.
    fn offsets(&self, from: [f32; N], others: &[[f32; N]]) -> Vec<[f32; N]> {
        let fold = |at| self.wrap.map_or(at, |wrap| wrap.fold(at));
        let shortest = |to: [f32; N]| match self.wrap {
            Some(wrap) => core::array::from_fn(|axis| {
                let size = wrap.max()[axis];
                to[axis] - size * (to[axis] / size).round()
            }),
            None => to,
        };
        others.iter().map(|&to| shortest(offset(fold(from), fold(to)))).collect()
    }

    /// Whether an agent's result is ambiguous. It is if a neighbor is on the boundary of a radius,
    /// is half a world away, or is coincident with the agent.
    fn unclear(&self, agent: usize, offsets: &[[f32; N]], radii: &[f32]) -> bool {
        let halfway = |to: &[f32; N]| {
            self.wrap.is_some_and(|wrap| {
                (0..N).any(|a| (to[a].abs() / wrap.max()[a] - 0.5).abs() < 1e-6)
            })
        };
        offsets.iter().enumerate().any(|(other, to)| {
            let distance = wide(*to).length();
            let on_a_rim = radii.iter().any(|&radius| on_the_rim(distance, radius.into()));
            other != agent && (distance < 2e-18 || on_a_rim || halfway(to))
        })
    }
}

fn neighbors_and_nearest_match_all_pairs<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let scene = Scene::<N>::new(stream);
    let (kind, range) =
        ([None, Some(0), Some(1)][stream.pick(3)], scene.radius * stream.between(0.5, 1.0));
    let found = scene.nearest(2, kind, range);
    let mut storage = vec![0; Grid::<N>::storage_needed(scene.positions.len())];
    let grid = Grid::new(&scene.positions, scene.radius, scene.wrap, &mut storage).unwrap();

    for (agent, &position) in scene.positions.iter().enumerate() {
        let mut offsets = scene.offsets(position, &scene.positions);
        let neighbors: Vec<usize> = grid.neighbors(position).collect();
        for (other, &to) in offsets.iter().enumerate() {
            let times = neighbors.iter().filter(|&&neighbor| neighbor == other).count();
            let unclear = times < 2 && on_the_rim(wide(to).length(), scene.radius.into());
            let expected = usize::from(length(to) < scene.radius);
            assert!(
                unclear || times == expected,
                "{agent} meets {other} {times} times in {scene:?}"
            );
        }

        for (other, to) in offsets.iter_mut().enumerate() {
            if other == agent || kind.is_some_and(|kind| kind != scene.kinds[other]) {
                *to = [f32::NAN; N];
            }
        }
        let expected = nearest([0.0; N], offsets.iter().copied(), range);
        // Below 1e-15 the two calls round differently, and below 1e-18 the grid's squares
        // underflow.
        let tied = found[agent].zip(expected).is_some_and(|(ours, theirs)| {
            let [a, b] = [ours, theirs].map(|other| wide(offsets[other]).length());
            a.max(b) < 1e-18 || (a < 1e-15 && on_the_rim(a, b))
        });
        let agree = found[agent] == expected || tied;
        assert!(agree, "{agent} finds {:?}, not {expected:?}, in {scene:?}", found[agent]);
    }
}

fn flock_and_escape_match_all_pairs<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let scene = Scene::<N>::new(stream);
    let [a, b, c] =
        [(); 3].map(|()| (scene.radius * stream.between(0.0, 1.0), stream.between(0.1, 2.0)));
    let vision =
        Vision::new(scene.radius * stream.between(0.5, 3.0), stream.between(0.0, 4.0)).unwrap();
    let flock = Flock::new(a, b, c).unwrap().with_vision(vision);
    let escape = Escape::new(Switch::new(0.3 * scene.radius, 1.7 * scene.radius).unwrap(), vision);
    let speeds: Vec<f32> = scene.positions.iter().map(|_| stream.size()).collect();
    let predators: Vec<[f32; N]> =
        scene.positions.iter().take(2).map(|at| at.map(|x| x + 0.37 * scene.radius)).collect();

    let headings = &scene.headings;
    let velocities =
        scene.call(2, [7.0; N], |crowd, out| crowd.flock(&flock, headings, &speeds, out));
    let flocking = scene.call(2, [7.0; N], |crowd, out| crowd.flock(&flock, headings, 1.0, out));
    let escapes = scene.escapes(2, &flock, &escape, &predators);
    for (agent, (&position, &heading)) in scene.positions.iter().zip(&scene.headings).enumerate() {
        let input = (agent, flock, &scene);
        if finite(position).is_none() {
            assert_eq!((velocities[agent], escapes[agent]), ([0.0; N], ([0.0; N], Alert::Unaware)));
            continue;
        }
        let (offsets, threats) =
            (scene.offsets(position, &scene.positions), scene.offsets(position, &predators));
        let facing = finite(heading).unwrap_or_default();
        let is_borderline = |to: &[f32; N]| super::sense::sees(vision, facing, wide(*to)).is_none();
        if scene.unclear(agent, &offsets, &[a.0, b.0, c.0])
            || offsets.iter().chain(&threats).any(is_borderline)
        {
            continue;
        }
        let neighbors = offsets.iter().copied().zip(scene.headings.iter().copied());
        let desired = flock.velocity([0.0; N], heading, neighbors, 1.0);
        let speed = oracle::speed(speeds[agent]);
        assert_within(
            velocities[agent],
            wide(desired) * speed,
            20.0 * oracle::margin(speed),
            input,
        );

        // Use the grid's own flocking result. If the rules nearly cancel, rounding decides its
        // direction.
        let (expected, alert) =
            escape.heading([0.0; N], heading, flocking[agent], threats.iter().copied());
        if !scene.unclear(usize::MAX, &threats, &[escape.switch().inner(), escape.switch().outer()])
        {
            assert_eq!(escapes[agent].1, alert, "{input:?}");
            // The grid may treat such a short desired velocity as zero.
            let (idle, _) = escape.heading([0.0; N], heading, [0.0; N], threats.iter().copied());
            let ignored =
                length(flocking[agent]) < 2e-18 && distance(escapes[agent].0, idle) < 1e-6;
            if !ignored {
                assert_within(escapes[agent].0, wide(expected), 1e-6, input);
            }
        }
    }
}

fn bubbles_match_all_pairs<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let scene = Scene::<N>::new(stream);
    let radii = [(); 2].map(|()| [(); 2].map(|()| scene.radius * stream.between(-0.1, 1.0)));
    let healths: Vec<Health> =
        scene.kinds.iter().map(|_| Health::FULL.changed_by(stream.between(-1.1, 1.0))).collect();
    let pulls: Vec<[f32; N]> =
        scene.headings.iter().map(|pull| pull.map(|x| x * scene.radius / 16.0)).collect();
    let velocities = scene.call(2, [7.0; N], |crowd, out| {
        crowd.with_healths(&healths).with_pulls(&pulls).bubbles(&radii, &scene.kinds, 2.0, out)
    });

    for (agent, &position) in scene.positions.iter().enumerate() {
        let offsets = scene.offsets(position, &scene.positions);
        if scene.unclear(agent, &offsets, &[]) {
            continue;
        }
        let (health, row) = (healths[agent], radii[usize::from(scene.kinds[agent])]);
        let kinds = scene.kinds.iter().map(|&kind| health.scale(row[usize::from(kind)]));
        let bubbles = offsets.iter().copied().zip(kinds);
        let origin = if finite(position).is_some() { [0.0; N] } else { position };
        let expected = bubble_velocity(origin, bubbles.clone(), pulls[agent], health.scale(2.0));
        let escapes = bubbles.map(|(center, radius)| escape_vector(origin, center, radius));
        let sum = length(chain(escapes.chain([pulls[agent]]), None));
        let slack = 1e-5 + 2e-5 * f64::from(scene.radius) / f64::from(sum);
        assert_within(velocities[agent], wide(expected), slack, (agent, radii, &scene));
    }
}

fn any_number_of_threads_gives_identical_results<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let scene = Scene::<N>::new(stream);
    let (agents, radius, parts) = (scene.positions.len(), scene.radius, stream.pick(7));
    let flock = Flock::new((0.4 * radius, 2.0), (radius, 1.0), (0.8 * radius, 0.5)).unwrap();
    let escape = Escape::new(Switch::new(0.3 * radius, 1.7 * radius).unwrap(), flock.vision());
    let radii = [[0.0, radius], [0.5 * radius, 0.7 * radius]];
    let speeds: Vec<f32> = scene.positions.iter().map(|_| stream.size()).collect();
    let healths = Vec::from_iter((0..agents).map(|_| Health::FULL.changed_by(-stream.size())));
    let (headings, predators) = (&scene.headings[..], &scene.positions[..agents.min(2)]);
    let kind = [None, Some(0), Some(1)][stream.pick(3)];

    let results = |parts: usize| {
        let bits = |vector: [f32; N]| vector.map(f32::to_bits);
        let flocking =
            scene.call(parts, [7.0; N], |crowd, out| crowd.flock(&flock, headings, &speeds, out));
        let bubbles = scene.call(parts, [7.0; N], |crowd, out| {
            let crowd = crowd.with_healths(&healths).with_pulls(headings);
            crowd.bubbles(&radii, &scene.kinds, &speeds, out)
        });
        let escapes = scene.escapes(parts, &flock, &escape, predators);
        (
            Vec::from_iter(flocking.into_iter().chain(bubbles).map(bits)),
            Vec::from_iter(escapes.into_iter().map(|(heading, alert)| (bits(heading), alert))),
            scene.nearest(parts, kind, radius),
        )
    };
    assert_eq!(results(parts), results(1), "{parts} parts of {scene:?}");
}

crate::properties! {
    neighbors_and_nearest_match_all_pairs,
    flock_and_escape_match_all_pairs,
    bubbles_match_all_pairs,
    any_number_of_threads_gives_identical_results,
}
