//! The choice of one way past several neighbours. Separate sidesteps would cancel.

use super::neighbor::Neighbor;
use crate::math::side::PassingPlane;
use crate::math::{VecN, max};

/// How many neighbours are weighed against each other.
const HEEDED: usize = 6;

/// How much worse it is to head into a neighbour than to turn by as much.
const PENALTY: f32 = 10.0;

/// The soonest neighbours so far, in order.
pub(super) struct Soonest<const N: usize>([Option<Neighbor<N>>; HEEDED]);

impl<const N: usize> Soonest<N> {
    pub(super) const NONE: Self = Self([None; HEEDED]);

    pub(super) fn keep(&mut self, mut neighbor: Neighbor<N>) {
        for slot in &mut self.0 {
            match slot {
                Some(kept) if neighbor.wait < kept.wait => core::mem::swap(kept, &mut neighbor),
                Some(_) => {}
                None => return *slot = Some(neighbor),
            }
        }
    }

    /// Its share of the change of velocity, times the urgency, and the speed that is its unit.
    #[inline]
    pub(super) fn dodge(&mut self) -> Option<(VecN<N>, f32)> {
        // In this unit, squares of speeds stay in range.
        let unit = self.iter().fold(0.0, |most, neighbor| max(most, neighbor.relative.length));
        (unit > 0.0).then_some(())?;
        for neighbor in self.0.iter_mut().flatten() {
            *neighbor = neighbor.in_units_of(unit);
        }
        let threats = self.iter().filter_map(|neighbor| neighbor.threat(VecN::ZERO));
        let (urgency, owed) =
            threats.fold((0.0, 0.0), |(most, sum), it| (max(most, it.urgency), sum + it.owed));
        (urgency > 0.0).then_some(())?;
        let round = self.iter().next()?.roundabout(self.iter().skip(1));
        Some((self.cheapest_change(&round, owed) * urgency, unit))
    }

    fn cheapest_change(&self, round: &PassingPlane<N>, owed_now: f32) -> VecN<N> {
        let (mut best, mut least) = (VecN::ZERO, PENALTY * owed_now);
        for neighbor in self.iter() {
            for (change, size) in neighbor.ways_past(round) {
                if let Some(cost) = self.cost_under(least, change, size) {
                    (best, least) = (change * neighbor.share(), cost);
                }
            }
        }
        best
    }

    /// A change costs its size, and a penalty on what it leaves owed. Most are ruled out early.
    #[inline(never)]
    fn cost_under(&self, limit: f32, change: VecN<N>, size: f32) -> Option<f32> {
        let under = |cost: f32| (cost < limit).then_some(cost);
        let mut threats = self.iter().filter_map(|neighbor| neighbor.threat(change));
        threats.try_fold(under(size)?, |cost, threat| under(cost + PENALTY * threat.owed))
    }

    fn iter(&self) -> impl Iterator<Item = &Neighbor<N>> {
        self.0.iter().map_while(Option::as_ref)
    }
}
