use super::sweep::{Body, Contact};
use super::wall::{Capsule, Wall};
use crate::math::{Axis, HalfPlane, Polar, VecN, Vector, larger, sanitize, saturate};

/// How many times one step may be turned by a wall before it is cut short.
const SLIDES: usize = 8;

/// Where a [cast](Walls::cast) meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hit<V> {
    /// How far the body's centre gets. It stops about a [skin](super#the-skin) short of touching.
    pub distance: f32,
    /// The unit vector from the wall toward the body.
    pub normal: V,
    /// The wall's index in the slice.
    pub wall: usize,
}

/// A set of walls that bodies move among. It borrows them, and each call looks at every one.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Walls<'a, V> {
    walls: &'a [Wall<V>],
    /// How far the good walls reach from the origin along each axis.
    extent: [f32; 3],
    up: Option<Axis>,
}

impl<'a, V> Walls<'a, V> {
    /// Reads the walls once, to find the size of their [skin](super#the-skin).
    #[must_use]
    pub fn new<const N: usize>(walls: &'a [Wall<V>]) -> Self
    where
        V: Vector<N>,
    {
        let mut extent = [0.0; 3];
        for wall in walls.iter().filter_map(|wall| Capsule::of(wall, None)) {
            for ((extent, from), to) in extent.iter_mut().zip(wall.from.0).zip(wall.to.0) {
                *extent = larger(*extent, larger(from.abs(), to.abs()) + wall.radius);
            }
        }
        Self { walls, extent, up: None }
    }

    /// The same walls, standing endlessly high along `up`, for walkers in 3D.
    ///
    /// Heights are ignored, and a step keeps its velocity along `up`, so gravity and jumps go on.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::Axis;
    /// use steermath::walls::{Wall, Walls};
    ///
    /// let level = [Wall::line([2.0, 0.0, -5.0], [2.0, 0.0, 5.0])];
    /// let walls = Walls::new(&level).upright(Axis::Y);
    /// let (position, velocity) = walls.step([0.0, 30.0, 0.0], [4.0, -9.0, 0.0], 0.5, 1.0);
    /// assert!(position[0] < 1.5);
    /// assert_eq!((position[1], velocity[1]), (21.0, -9.0));
    /// ```
    #[must_use]
    pub fn upright(self, up: Axis) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Moves a round body for `dt`, sliding along the walls that it meets.
    ///
    /// It returns the next position and velocity, and that position is exactly
    /// `position + velocity * dt` with the new velocity. The new velocity is the one nearest the
    /// given one that stays behind the tangent of each wall met. If none is found, the body stays.
    ///
    /// A bad velocity, and a NaN or negative radius, count as zero. A bad position, a radius of
    /// `+inf` and a step that overflows give the position and zero. A `dt` that is not positive and
    /// finite moves nothing, and keeps the velocity.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::walls::{Wall, Walls};
    ///
    /// let level = [Wall::line([2.0, -5.0], [2.0, 5.0])];
    /// let (position, _) = Walls::new(&level).step([0.0, 0.0], [1000.0, 3.0], 0.5, 1.0);
    /// assert!(1.499 < position[0] && position[0] < 1.5);
    /// assert_eq!(position[1], 3.0);
    /// ```
    #[must_use]
    pub fn step<const N: usize>(&self, position: V, velocity: V, radius: f32, dt: f32) -> (V, V)
    where
        V: Vector<N>,
    {
        let velocity = VecN::of(velocity).good_or_zero();
        let stay = (position, VecN::<N>::ZERO.out());
        let Some((start, body)) = self.body(position, radius) else { return stay };
        let Some(dt) = sanitize::time_step(dt) else { return (position, velocity.out()) };
        let stepped = || {
            let mut next = self.slide(&body, velocity.flattened(self.up), dt)?;
            if let Some(up) = self.up {
                next = next.with_axis_of(velocity, up);
            }
            let landing = (start + next * dt).good()?;
            let footprint = landing.flattened(self.up);
            let clear = self.walls.iter().all(|wall| {
                Capsule::of(wall, self.up).is_none_or(|wall| body.may_land(footprint, wall))
            });
            clear.then(|| (landing.out(), next.out()))
        };
        stepped().unwrap_or(stay)
    }

    /// The first wall that a round body meets on a straight move. With a radius of 0, `None` means
    /// that there is a line of sight.
    ///
    /// A body that rests on a wall, or is inside it, hits it only by moving inward. A bad end or a
    /// radius of `+inf` gives `None`, and a NaN or negative radius counts as zero.
    ///
    /// # Examples
    ///
    /// ```
    /// use steermath::walls::{Wall, Walls};
    ///
    /// let level = [Wall::circle([5.0, 0.0], 1.0)];
    /// let walls = Walls::new(&level);
    /// let hit = walls.cast([0.0, 0.0], [10.0, 0.0], 0.5).unwrap();
    /// assert!((hit.distance - 3.5).abs() < 1e-3);
    /// assert_eq!((hit.normal, hit.wall), ([-1.0, 0.0], 0));
    /// assert_eq!(walls.cast([0.0, 0.0], [10.0, 3.0], 0.0), None);
    /// ```
    #[must_use]
    pub fn cast<const N: usize>(&self, from: V, to: V, radius: f32) -> Option<Hit<V>>
    where
        V: Vector<N>,
    {
        let ((from, body), to) = (self.body(from, radius)?, sanitize::vector(to)?);
        let level = Polar::between(from.flattened(self.up), to.flattened(self.up));
        let (wall, contact) = self.first_contact(&body, &level)?;
        let mut distance = contact.distance;
        if self.up.is_some() && distance > 0.0 {
            distance /= Polar::between(from, to).direction.flattened(self.up).polar().length;
        }
        Some(Hit { distance: saturate(distance), normal: (-contact.plane.normal).out(), wall })
    }

    fn body<const N: usize>(&self, position: V, radius: f32) -> Option<(VecN<N>, Body<N>)>
    where
        V: Vector<N>,
    {
        let (position, radius) = (sanitize::vector(position)?, sanitize::limit(radius));
        let extent = VecN(self.extent).flattened(self.up).largest_size();
        radius
            .is_finite()
            .then(|| (position, Body::new(position.flattened(self.up), radius, extent)))
    }

    fn first_contact<const N: usize>(
        &self,
        body: &Body<N>,
        step: &Polar<N>,
    ) -> Option<(usize, Contact<N>)>
    where
        V: Vector<N>,
    {
        // A loop, because a chain of adapters takes much more stack in a build for size.
        let mut first: Option<(usize, Contact<N>)> = None;
        for (index, wall) in self.walls.iter().enumerate() {
            if let Some(wall) = Capsule::of(wall, self.up)
                && let Some(contact) = body.sweep(step, wall)
                && first.as_ref().is_none_or(|(_, first)| contact.distance < first.distance)
            {
                first = Some((index, contact));
            }
        }
        first
    }

    /// The velocity nearest `wanted` whose whole move is free.
    fn slide<const N: usize>(&self, body: &Body<N>, wanted: VecN<N>, dt: f32) -> Option<VecN<N>>
    where
        V: Vector<N>,
    {
        let mut planes = [HalfPlane::UNSET; SLIDES];
        let mut velocity = wanted;
        let mut slides = 0;
        loop {
            let step = (velocity * dt).good()?.polar();
            let Some((_, contact)) = self.first_contact(body, &step) else { return Some(velocity) };
            let Some((earlier, [plane, ..])) = planes.split_at_mut_checked(slides) else {
                return Some(step.direction * (contact.distance / dt));
            };
            *plane = HalfPlane { bound: contact.plane.bound / dt, ..contact.plane };
            // Two planes of a sliver may meet far away, and a slide must not add speed.
            let top_speed = wanted.polar().length + body.skin() / dt;
            velocity = plane.nearest_on(wanted, earlier)?.good()?.truncated(top_speed);
            slides += 1;
        }
    }
}
