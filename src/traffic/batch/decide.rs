//! Works out the next velocities of a range of the snapshot.
//!
//! For the sidestep, which sees far, agents fill the lanes and each candidate is broadcast. For the
//! few who are close, candidates fill the lanes, and those that pass are met one by one. Either way
//! an agent meets its neighbours in the same order in any block, which is why every instruction
//! set, and every split into ranges, gives the same bits.

use core::ops::Range;

use super::snapshot::{self, NOWHERE, Snapshot, Spot};
use crate::math::{Lanes, VecN};
use crate::sense::grid::block::Block;
use crate::simd::{Backend, Job, SMALL_STACK, compile_here};
use crate::traffic::settings::Traffic;
use crate::traffic::sidestep::{Sidestep, level_axes, party_key};
use crate::traffic::solver::Outlook;
use crate::traffic::state::Body;
use crate::walls::query::adapter::WallQuery;

/// How many close neighbours are listed before they are met. No result depends on it.
const LISTED: usize = if SMALL_STACK { 8 } else { 64 };

pub(super) struct Decide<'a> {
    pub(super) traffic: &'a Traffic,
    pub(super) dt: f32,
    pub(super) snapshot: Snapshot<'a>,
    pub(super) walls: Option<&'a dyn WallQuery>,
    pub(super) places: Range<usize>,
    /// One for each of `places`.
    pub(super) velocities: &'a mut [Spot],
}

compile_here!(Decide<'_>);

impl<const N: usize> Job<N> for Decide<'_> {
    #[inline(always)]
    fn run<B: Backend>(mut self, backend: B) {
        self.velocities.fill(NOWHERE);
        let (columns, end) = (self.snapshot.columns, self.places.end);
        let mut placed = self.places.start..end.min(columns.placed());
        while let Some(block) = Block::<B, N>::first_of(backend, columns, placed.clone()) {
            let sidesteps = self.sidesteps(&block);
            for (lane, place) in block.places.clone().enumerate() {
                self.decide_in(&block, place, B::extract_vector(&sidesteps, lane));
            }
            placed.start = block.places.end;
        }
        for &place in self.snapshot.outliers {
            if self.places.contains(&(place as usize)) {
                self.decide_outlier::<N>(place as usize);
            }
        }
    }
}

impl Decide<'_> {
    #[inline(always)]
    fn sidesteps<B: Backend, const N: usize>(&self, block: &Block<B, N>) -> VecN<N, B::Lanes> {
        let (backend, Snapshot { records, outliers, .. }) = (block.backend, self.snapshot);
        let zero = backend.splat_vector(VecN::ZERO);
        if self.traffic.look_ahead() == 0.0 {
            return zero;
        }
        let own = |lane| snapshot::body::<N>(records.get(block.place(lane)).unwrap_or(&[0; _]));
        let mut sidestep = Sidestep {
            position: backend.gather_vectors(|lane| own(lane).position),
            wish: backend.gather_vectors(|lane| own(lane).wish),
            radius: backend.gather(|lane| own(lane).radius),
            party: backend.gather(|lane| party_key(own(lane).party)),
            level: backend.gather_vectors(|lane| level_axes(own(lane).up)),
            sum: zero,
        };
        // In the thick of a party, nearly all are mates of every lane.
        let party = Some(own(0).party)
            .filter(|&party| party != 0 && (1..B::WIDTH).all(|lane| own(lane).party == party));
        let outliers = outliers.iter().map(|&place| place as usize..place as usize + 1);
        for run in runs(block).chain(outliers) {
            for record in records.get(run).unwrap_or_default() {
                let other = snapshot::body(record);
                if B::WIDTH == 1 || other.fixed {
                    sidestep.add(self.traffic, &other);
                } else if Some(other.party) != party {
                    // The same values, as constants that spare the loop two branches.
                    sidestep.add(self.traffic, &Body { fixed: false, scripted: false, ..other });
                }
            }
        }
        sidestep.sum
    }

    #[inline(always)]
    fn decide_in<B: Backend, const N: usize>(
        &mut self,
        block: &Block<B, N>,
        place: usize,
        sidestep: VecN<N>,
    ) -> Option<()> {
        let (backend, Snapshot { columns, records, footprints, outliers }) =
            (block.backend, self.snapshot);
        let record = records.get(place)?;
        let (own, motor) = (snapshot::body(record), snapshot::motor(record)?);
        let mut outlook = Outlook::new(self.traffic, &own, &motor, self.dt);
        let center = backend.splat_vector(columns.position::<N>(place));
        let range = backend.splat(outlook.range());
        let (mut close, mut count) = ([0; LISTED], 0);
        for run in runs(block) {
            for start in run.clone().step_by(B::WIDTH) {
                let offset = backend.load_columns(columns.positions, start)? - center;
                let range = range + backend.load_column(footprints, start)?;
                let within = !(range * range).less_than(offset.dot(offset));
                let mut lanes = B::bits(within & backend.first_lanes(run.end - start));
                while lanes != 0 {
                    if count == LISTED {
                        meet(&mut outlook, &self.snapshot, place, &close);
                        count = 0;
                    }
                    let other = start as u32 + lanes.trailing_zeros();
                    close[count % LISTED] = other;
                    (count, lanes) =
                        (count + usize::from(other != place as u32), lanes & (lanes - 1));
                }
            }
        }
        meet(&mut outlook, &self.snapshot, place, close.get(..count)?);
        if !outliers.is_empty() {
            let places = &mut outliers.iter().map(|&it| it as usize);
            meet_if_close(&mut outlook, &self.snapshot, place, places);
        }
        self.finish(place, &outlook, sidestep)
    }

    /// An outlier looks at everyone.
    #[inline(never)]
    fn decide_outlier<const N: usize>(&mut self, place: usize) -> Option<()> {
        let Snapshot { columns, records, outliers, .. } = self.snapshot;
        let everyone = || (0..columns.placed()).chain(outliers.iter().map(|&it| it as usize));
        let record = records.get(place)?;
        let (own, motor) = (snapshot::body::<N>(record), snapshot::motor(record)?);
        let mut sidestep = Sidestep::of(&own);
        for record in everyone().filter_map(|place| records.get(place)) {
            sidestep.add(self.traffic, &snapshot::body(record));
        }
        let mut outlook = Outlook::new(self.traffic, &own, &motor, self.dt);
        meet_if_close(&mut outlook, &self.snapshot, place, &mut everyone());
        self.finish(place, &outlook, sidestep.sum)
    }

    #[inline(never)]
    fn finish<const N: usize>(
        &mut self,
        place: usize,
        outlook: &Outlook<N>,
        sidestep: VecN<N>,
    ) -> Option<()> {
        let velocity = outlook.decide(sidestep, self.walls).resized();
        *self.velocities.get_mut(place - self.places.start)? = snapshot::bits(velocity);
        Some(())
    }
}

/// The places of the candidates of a block.
#[inline(always)]
fn runs<B: Backend, const N: usize>(block: &Block<B, N>) -> impl Iterator<Item = Range<usize>> {
    let runs = block.views().flat_map(|view| view.runs(block.slots));
    runs.map(|slots| block.columns.places_in(slots))
}

/// The agent in the place `own` meets those in `places`.
#[inline(never)]
fn meet<const N: usize>(outlook: &mut Outlook<N>, all: &Snapshot, own: usize, places: &[u32]) {
    for place in places.iter().map(|&place| place as usize) {
        if all.records.get(place).is_some_and(|record| !outlook.meet(&snapshot::body(record))) {
            outlook.part([all.columns.index(own), all.columns.index(place)]);
        }
    }
}

#[inline(never)]
fn meet_if_close<const N: usize>(
    outlook: &mut Outlook<N>,
    all: &Snapshot,
    own: usize,
    places: &mut dyn Iterator<Item = usize>,
) -> Option<()> {
    let (body, range) = (snapshot::body::<N>(all.records.get(own)?), outlook.range());
    for place in places {
        let other = snapshot::body::<N>(all.records.get(place)?);
        let offset = (other.position - body.position).flattened(body.up).flattened(other.up);
        let range = range + f32::from_bits(*all.footprints.get(place)?);
        if !(range * range).less_than(offset.dot(offset)) {
            meet(outlook, all, own, &[place as u32]);
        }
    }
    Some(())
}
