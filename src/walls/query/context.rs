//! A set of walls as one body sees it.

use super::sweep::{Body, Contact};
use crate::math::{Axis, Polar, VecN, Vector, max, sanitize};
use crate::walls::bvh::Search;
use crate::walls::set::Walls;
use crate::walls::swept_aabb::Probe;
use crate::walls::wall::{Capsule, Wall};

/// A wall that a probe enters, flattened if the set is upright.
pub(in crate::walls) struct Near<const N: usize> {
    pub(in crate::walls) number: usize,
    pub(in crate::walls) wall: Capsule<N>,
    entry: f32,
}

/// The first wall in the way of a move.
#[derive(Clone, Copy)]
pub(in crate::walls) struct Met<const N: usize> {
    pub(in crate::walls) number: usize,
    pub(in crate::walls) wall: Capsule<N>,
    pub(in crate::walls) contact: Contact<N>,
}

/// Walls come in no fixed order, so whoever picks one breaks ties by its number. That is why an index
/// changes no result.
pub(in crate::walls) struct View<'a, V, const N: usize> {
    pub(in crate::walls) walls: &'a Walls<'a, V>,
    pub(in crate::walls) up: Option<Axis>,
    /// At height 0, if there is an up axis.
    pub(in crate::walls) center: VecN<N>,
    pub(in crate::walls) radius: f32,
    pub(in crate::walls) body: Body<N>,
}

impl<'a, V: Vector<N>, const N: usize> View<'a, V, N> {
    /// `None` for a bad position or an endless radius. A motor's `up` overrules the set's.
    #[inline]
    pub(in crate::walls) fn new(
        walls: &'a Walls<'a, V>,
        position: V,
        radius: f32,
        up: Option<Axis>,
    ) -> Option<Self> {
        let up = up.or(walls.up);
        let (center, radius) = (sanitize::vector(position)?.flattened(up), sanitize::limit(radius));
        let [standing, changing] = walls.extents;
        let largest = |extent: [f32; 3]| VecN(extent).flattened(up).max_abs();
        let extent = max(largest(standing), largest(changing));
        let extent = walls.fences.iter().fold(extent, |most, fence| max(most, fence.extent()));
        let body = Body::new(center, radius, extent);
        radius.is_finite().then_some(Self { walls, up, center, radius, body })
    }

    /// A probe that enters every wall that the body would touch at `center`, skin and all.
    #[inline]
    pub(in crate::walls) fn probe(&self, center: VecN<N>, further: f32) -> Probe<N> {
        Probe::at_rest(center, self.radius + further + 2.0 * self.body.skin(), self.up)
    }

    pub(in crate::walls) fn first_met(&self, step: &Polar<N>) -> Option<Met<N>> {
        self.sweep(step, |_| {})
    }

    /// The first wall met. If there is none, `passed` has seen every wall that the move comes near.
    #[inline]
    pub(in crate::walls) fn sweep(
        &self,
        step: &Polar<N>,
        mut passed: impl FnMut(&Near<N>),
    ) -> Option<Met<N>> {
        let mut first: Option<Met<N>> = None;
        let mut probe = self.probe(self.center, 0.0).moving(step.direction, step.length);
        self.search(&mut probe, &mut |near @ &Near { number, wall, entry }, probe| {
            let Some(mut contact) = self.body.sweep(step, &wall) else { return passed(near) };
            // A wall's box is then a true bound on its hit, even for an undecided graze.
            contact.distance = max(contact.distance, entry);
            if first.is_none_or(|it| (contact.distance, number) < (it.contact.distance, it.number))
            {
                probe.length = contact.distance;
                first = Some(Met { number, wall, contact });
            }
        });
        first
    }

    /// Visits each wall that the probe enters. The visitor is not generic, to keep one copy in flash.
    pub(in crate::walls) fn search(&self, probe: &mut Probe<N>, visit: &mut Visitor<'_, N>) {
        let Walls { standing, tree, changing, .. } = *self.walls;
        let mut offer = |number: usize, wall: &Wall<V>, probe: &mut Probe<N>| {
            let wall = Capsule::unchecked(wall);
            if let Some(entry) = probe.entry(&wall)
                && wall.is_finite()
            {
                visit(&Near { number, wall: wall.flattened(self.up), entry }, probe);
            }
        };
        let mut unindexed = standing;
        if let Some(mut search) = Search::new(tree, standing.len()) {
            unindexed = &[];
            while let Some(number) = search.next(probe) {
                if let Some(wall) = standing.get(number) {
                    offer(number, wall, probe);
                }
            }
        }
        for (first, walls) in [(0, unindexed), (standing.len(), changing)] {
            for (place, wall) in walls.iter().enumerate() {
                offer(first + place, wall, probe);
            }
        }
        if !self.walls.fences.is_empty() {
            self.search_fences(probe, visit);
        }
    }

    /// A fence that shuts the body out has no walls for it, and nor has an edge that it stands on.
    fn search_fences(&self, probe: &mut Probe<N>, visit: &mut Visitor<'_, N>) {
        let mut first = self.walls.standing.len() + self.walls.changing.len();
        for fence in self.walls.fences {
            let mut shuts_out = None;
            for (place, Capsule { from, to, radius }) in fence.capsules().enumerate() {
                let (from, to) = (VecN::from_ground(from, self.up), VecN::from_ground(to, self.up));
                let wall = Capsule { from, to, radius };
                let Some(entry) = probe.entry(&wall) else { continue };
                if *shuts_out.get_or_insert_with(|| fence.shuts_out(self.ground())) {
                    break;
                }
                if radius > 0.0 || !self.is_on_edge(wall.offset_from(self.center).length) {
                    visit(&Near { number: first.wrapping_add(place), wall, entry }, probe);
                }
            }
            first = first.wrapping_add(fence.wall_count());
        }
    }

    /// So near an edge, only the exact test knows which side the centre is on. A sweep does not.
    pub(in crate::walls) fn is_on_edge(&self, distance: f32) -> bool {
        distance <= self.body.skin() / 8.0
    }

    /// A level direction, turned a quarter turn. A flyer has no left.
    pub(in crate::walls) fn left_of(&self, direction: VecN<N>) -> Option<VecN<N>> {
        let left = direction.on_ground(self.up).perpendicular();
        (N == 2 || self.up.is_some()).then(|| VecN::from_ground(left, self.up))
    }

    /// The body's centre in the coordinates of fences.
    pub(in crate::walls) fn ground(&self) -> VecN<2> {
        self.center.on_ground(self.up)
    }
}

type Visitor<'a, const N: usize> = dyn FnMut(&Near<N>, &mut Probe<N>) + 'a;
