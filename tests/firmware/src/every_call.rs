//! Calls every public function. The cross-target hash, the no-panic proof and the fuzzer all run
//! this file, and `.ci/every-call` fails if a function is missing from it.
//!
//! It must not be able to panic itself, so it has no indexing and no `unwrap`.

use steermath::*;

/// Where arguments come from, and where results go. Inlining it only slows the builds.
pub trait Port {
    fn number(&mut self) -> f32;
    /// A result that may be anything.
    fn any(&mut self, bits: u32);

    /// A result that is finite for any input.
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

    fn pick(&mut self, count: usize) -> usize {
        (self.number().to_bits().wrapping_mul(0x9e37_79b9) >> 12) as usize % count.max(1)
    }

    /// Mostly positive, so that settings are mostly good.
    #[inline(never)]
    fn size(&mut self) -> f32 {
        if self.pick(16) == 1 { self.number() } else { self.number().abs() }
    }

    fn axis(&mut self) -> Axis {
        [Axis::X, Axis::Y].get(self.pick(3)).copied().unwrap_or(Axis::Z)
    }

    /// The first few items, or all.
    fn some<'a, T>(&mut self, items: &'a [T]) -> &'a [T] {
        items.get(..self.pick(items.len() + 2)).unwrap_or(items)
    }

    fn checked<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result
            .inspect_err(|error| {
                self.any((error.message().len() ^ error.storage_needed().unwrap_or(0)) as u32)
            })
            .ok()
    }
}

pub fn call_everything<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    arithmetic::<N>(port);
    steering::<N>(port);
    batches::<N>(port);
    senses::<N>(port);
    flocks::<N>(port);
    crowds::<N>(port);
    classics::<N>(port);
    #[cfg(feature = "micromath")]
    approximate::<N>(port);
}

fn switch(port: &mut impl Port) -> Option<Switch> {
    let curve = [Curve::Linear, Curve::Cubic].get(port.pick(3)).copied().unwrap_or(Curve::Quintic);
    let inner = port.size();
    let switch = Switch::new(inner, inner + port.size());
    let switch = port.checked(switch)?.with_curve(curve);
    port.finite([switch.inner(), switch.outer(), f32::from(switch.curve() == curve)]);
    Some(switch)
}

fn motor(port: &mut impl Port) -> Option<Motor> {
    let motor = Motor::new(port.size(), port.size(), port.size());
    let motor = port.checked(motor)?;
    let motor = if port.pick(3) == 1 { motor.on_ground(port.axis()) } else { motor };
    port.floats([motor.max_speed(), motor.max_acceleration(), motor.response_time()]);
    port.any(motor.up().map_or(3, |up| up as u32));
    Some(motor)
}

fn bounds<const N: usize>(port: &mut impl Port) -> Option<Bounds<N>> {
    let bounds = Bounds::new([(); N].map(|()| -port.size()), [(); N].map(|()| port.size()));
    let bounds = port.checked(bounds)?;
    port.floats(bounds.min());
    port.floats(bounds.max());
    Some(bounds)
}

fn vision(port: &mut impl Port) -> Option<Vision> {
    let vision = Vision::new(2.0 * port.size(), port.pick(7) as f32);
    let vision = port.checked(vision)?;
    port.floats([vision.range(), vision.blind_angle()]);
    Some(vision)
}

fn wrap<const N: usize>(port: &mut impl Port) -> Option<Wrap<N>> {
    let wrap = Wrap::new([(); N].map(|()| -port.size()), [(); N].map(|()| port.size()));
    let wrap = port.checked(wrap)?;
    port.floats(wrap.min());
    port.floats(wrap.max());
    Some(wrap)
}

fn health(port: &mut impl Port) -> Health {
    let health = Health::new(port.size() / 8.0);
    port.checked(health).unwrap_or(Health::FULL).changed_by(port.number() / 32.0)
}

fn flock(port: &mut impl Port) -> Option<Flock> {
    let [a, b, c] = [(); 3].map(|()| (port.size(), port.pick(9) as f32 / 4.0));
    let flock = port.checked(Flock::new(a, b, c))?.with_vision(vision(port)?);
    for (radius, weight) in [flock.separation(), flock.alignment(), flock.cohesion()] {
        port.floats([radius, weight, flock.vision().range()]);
    }
    Some(flock)
}

fn escape(port: &mut impl Port) -> Option<Escape> {
    let escape = Escape::new(switch(port)?, vision(port)?);
    port.floats([escape.switch().inner(), escape.vision().range()]);
    Some(escape)
}

#[inline(never)]
fn arithmetic<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    let (a, b, x, up) = (port.vector::<N>(), port.vector(), port.number(), port.axis());
    for result in [offset(a, b), direction(a), scale(a, x), truncate(a, x), flatten(a, up)] {
        port.floats(result);
    }
    let flat = port.vector::<2>();
    port.floats([distance(a, b), length(a), heading(flat)]);
    port.floats::<2>(from_heading(x));
}

#[inline(never)]
fn steering<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    let (a, b, radius, speed) = (port.vector::<N>(), port.vector(), port.size(), port.size());
    port.finite(seek(a, b));
    port.finite(flee(a, b));
    port.finite(seek_capped(a, b, speed));
    port.finite(flee_capped(a, b, speed));
    port.finite(seek_velocity(a, b, speed));
    port.finite(flee_velocity(a, b, radius, speed));

    let links = [a, b, port.vector(), port.vector()];
    let (links, limit) = (port.some(&links), (port.pick(2) == 0).then_some(speed));
    port.finite(chain(links.iter().copied(), limit));
    if let Some(switch) = switch(port) {
        port.finite([switch.weight(radius)]);
        port.finite(switch.blend(radius, a, b));
    }
    let dt = port.size() / 8.0;
    if let Some(motor) = motor(port) {
        port.finite(motor.drive(a, b, dt));
    }
    if let Some(bounds) = bounds::<N>(port) {
        // Aimed at the edge half of the time, where the fused sum decides.
        let b = if port.pick(2) == 0 { b } else { scale(offset(a, bounds.max()), 1.0 / dt) };
        port.any(bounds.contains(a).into());
        port.finite(bounds.slide(a, b, dt));
        let (position, velocity) = bounds.step(a, b, dt);
        port.floats(position);
        port.finite(velocity);
    }
}

#[inline(never)]
fn batches<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    const MOST: usize = 19;
    let (mut a, b) = ([(); MOST].map(|()| port.vector::<N>()), [(); MOST].map(|()| port.vector()));
    let (each, mut out) = ([(); MOST].map(|()| port.size()), [[0.0; N]; MOST]);
    let (point, same, dt) = (port.vector(), port.size(), port.number() / 8.0);
    // Now and then a slice has a length of its own.
    let agents = port.pick(MOST + 1);
    let [i, j, k, l] = [(); 4].map(|()| if port.pick(32) == 1 { port.pick(MOST) } else { agents });
    let (Some(a), Some(b), Some(each), Some(out), Some(bounds)) =
        (a.get_mut(..i), b.get(..j), each.get(..k), out.get_mut(..l), bounds::<N>(port))
    else {
        return;
    };

    let mut report = |result: Result<(), Error>, out: &[[f32; N]]| {
        port.checked(result);
        out.iter().for_each(|&vector| port.finite(vector));
    };
    report(batch::seek_capped(a, b, same, out), out);
    report(batch::flee_capped(a, b, each, out), out);
    report(batch::seek_velocity(a, point, each, out), out);
    report(batch::slide(&bounds, a, out, dt), out);
    report(batch::flee_velocity(a, point, each, same, out), out);
    report(batch::step(&bounds, a, out, dt), out);
    a.iter().for_each(|&position| port.floats(position));
    // The name differs between targets by design.
    port.any(core::hint::black_box(batch::instruction_set()).is_empty().into());
}

#[cfg(feature = "micromath")]
#[inline(never)]
fn approximate<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    let (a, b, radius, speed) = (port.vector::<N>(), port.vector(), port.size(), port.size());
    port.finite(approx::seek_capped(a, b, speed));
    port.finite(approx::flee_capped(a, b, speed));
    port.finite(approx::seek_velocity(a, b, speed));
    port.finite(approx::flee_velocity(a, b, radius, speed));
    port.floats(approx::direction(a));
    port.floats(approx::truncate(a, speed));
    let (flat, angle) = (port.vector::<2>(), port.number());
    port.floats([approx::length(a), approx::heading(flat)]);
    port.floats::<2>(approx::from_heading(angle));
}

#[inline(never)]
fn senses<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    let ([a, b], others) = ([(); 2].map(|()| port.vector::<N>()), [(); 5].map(|()| port.vector()));
    let (others, range) = (port.some(&others), port.size());
    port.any(nearest(a, others.iter().copied(), range).map_or(9, |index| index as u32));
    if let Some(vision) = vision(port) {
        port.any(vision.sees(a, b).into());
    }
    if let Some(wrap) = wrap::<N>(port) {
        port.floats(wrap.fold(a));
        port.floats(wrap.nearest_copy(a, b));
    }
    let health = health(port);
    port.finite([health.level()]);
    port.floats([health.scale(range)]);
    let mut timer = DecisionTimer::new(port.size());
    for _ in 0..6 {
        let due = timer.tick(range, port.size());
        port.any(due.into());
    }
}

#[inline(never)]
fn flocks<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    let ([a, b, c], radius, speed) =
        ([(); 3].map(|()| port.vector::<N>()), port.size(), port.size());
    let others = [(); 5].map(|()| (port.vector::<N>(), port.vector()));
    let others = port.some(&others).iter().copied();
    let places = others.clone().map(|(position, _)| position);
    port.finite(separation_velocity(a, places.clone(), radius, speed));
    port.finite(alignment_velocity(a, others.clone(), radius, speed));
    port.finite(cohesion_velocity(a, places.clone(), radius, speed));
    port.finite(escape_vector(a, b, radius));
    port.finite(bubble_velocity(a, places.clone().map(|at| (at, radius)), b, speed));
    if let Some(flock) = flock(port) {
        port.finite(flock.velocity(a, b, others, speed));
    }
    if let Some(escape) = escape(port) {
        let (heading, alert) = escape.heading(a, b, c, places);
        port.finite(heading);
        port.any(alert as u32);
    }
    if let Some(limit) = port.checked(TurnLimit::new(radius / 3.0)) {
        port.floats([limit.max_angle()]);
        port.finite(limit.turn(a, b));
        port.finite(limit.turn(a, scale(a, -1.0)));
    }
}

#[inline(never)]
fn crowds<const N: usize>(port: &mut impl Port) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    const MOST: usize = 12;
    let [positions, vectors] = [(); 2].map(|()| [(); MOST].map(|()| port.vector::<N>()));
    let (kinds, healths) =
        ([(); MOST].map(|()| port.pick(2) as u8), [(); MOST].map(|()| health(port)));
    let (positions, mut storage) = (port.some(&positions), [0; Grid::<3>::storage_needed(MOST)]);
    let (agents, radius) = (positions.len(), 4.0 * (port.size() + port.size()));
    let words = Grid::<N>::storage_needed(agents).saturating_sub(usize::from(port.pick(16) == 1));
    let wrap = if port.pick(2) == 0 { wrap(port) } else { None };
    let (vectors, healths) = (vectors.get(..agents)?, healths.get(..agents)?);
    let grid = port.checked(Grid::new(positions, radius, wrap, storage.get_mut(..words)?))?;
    let grid = port.checked(grid.with_headings(vectors))?;
    let grid = &port.checked(grid.with_kinds(kinds.get(..agents)?))?;
    let (point, start, speed) = (port.vector::<N>(), port.pick(3), port.size());
    grid.neighbors(point).for_each(|index| port.any(index as u32));

    let (mut indices, mut restored) = ([None; MOST], [None; MOST]);
    let (kind, range) = (kinds.first().copied(), port.size());
    port.checked(batch::nearest(grid, kind, range, start, indices.get_mut(start..agents)?));
    port.checked(grid.restore(indices.get(..agents)?, restored.get_mut(..agents)?));
    restored.iter().for_each(|index| port.any(index.map_or(99, |index| index as u32)));

    let (mut out, mut escapes) = ([[0.0; N]; MOST], [([0.0; N], Alert::Unaware); MOST]);
    let (out, escapes) = (out.get_mut(start..agents)?, escapes.get_mut(start..agents)?);
    let radii = &[(); 2].map(|()| [port.size(), port.size()]);
    port.checked(batch::bubbles(grid, radii, Some(healths), Some(vectors), speed, start, out));
    out.iter().for_each(|&velocity| port.finite(velocity));
    let (flock, escape, predators) = (&flock(port)?, &escape(port)?, port.some(vectors));
    port.checked(batch::flock(grid, flock, speed, start, out));
    port.checked(batch::escape(grid, flock, escape, predators, start, escapes));
    for (&velocity, &(heading, alert)) in out.iter().zip(&*escapes) {
        port.finite(velocity);
        port.finite(heading);
        port.any(alert as u32);
    }
    Some(())
}

#[inline(never)]
fn classics<const N: usize>(port: &mut impl Port) -> Option<()>
where
    [f32; N]: Vector<N>,
{
    let ([a, b, c], [x, y, z]) =
        ([(); 3].map(|()| port.vector::<N>()), [(); 3].map(|()| port.size()));
    let (points, dt) = ([(); 4].map(|()| port.vector::<N>()), port.size() / 8.0);
    let points = port.some(&points);
    port.finite(pursue_velocity(a, b, c, x));
    port.finite(evade_velocity(a, b, c, x, y));
    port.finite(veer_velocity(a, b, c, x));
    port.finite(avoid_obstacles_velocity(a, b, points.iter().map(|&at| (at, x)), y, z));
    port.finite(avoid_agents_velocity(a, b, points.iter().map(|&at| (at, c)), x, y, z));
    port.finite(weighted_sum(points.iter().map(|&link| (link, x)), Some(y)));
    port.finite(prioritize(points.iter().copied(), x));
    let Approach { time, distance } = closest_approach(a, b);
    port.floats([time, distance]);
    if let Some(mode) = port.checked(Hysteresis::new(x, x + y)) {
        port.floats([mode.enter(), mode.leave(), mode.is_active(x < y, z).into()]);
    }
    if let Some(wander) = port.checked(Wander::new(x.to_bits().into(), y)) {
        let walker = wander.on_ground(port.axis()).with_heading(a);
        for mut wander in [wander, walker] {
            port.finite::<N>(wander.velocity(z, dt));
            port.finite([wander.spread()]);
        }
    }

    let (motor, bounds) = (&motor(port)?, &bounds::<N>(port)?);
    port.finite(arrive_velocity(a, b, motor, dt));
    port.any(has_arrived(a, b, c, x, motor).into());
    port.finite(contain_velocity(a, b, c, bounds, motor, dt));
    port.finite(flee_along_wall_velocity(a, b, x, y, bounds, dt));
    let path = port.checked(Path::new(points, x))?;
    for mut path in [path, path.closed().with_segment(port.pick(6))] {
        port.finite(path.velocity(a, motor, dt));
        port.finite(path.velocity(b, motor, dt));
        port.any(path.segment() as u32);
    }
    Some(())
}
