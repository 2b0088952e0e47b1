//! The essay's last claim: among thousands of agents, packs and herds of similar speed emerge.

use indicatif::ProgressIterator;
use scenes::herds::{Buffers, DT, FASTEST, Herds, SIGHT, SLOWEST};
use scenes::hunt::Kind;
use scenes::random::Random;
use steermath::{Error, Grid, Health, batch, distance};
use support::film::{Film, Mark};
use support::palette::{GREEN, LIGHT_BLUE, YELLOW};
use support::{Outcome, say};

const STEPS: usize = 5000;
const SHUFFLES: usize = 200;
/// The correlation at which speeds count as similar. A neighbor's speed then explains a quarter of
/// the variance.
const ALIKE: f64 = 0.5;
/// The side of the corner that the picture shows.
const WINDOW: f32 = 200.0;

pub fn run(objects: usize) -> Outcome {
    let buffers = Buffers {
        positions: &mut vec![[0.0; 2]; objects],
        kinds: &mut vec![0; objects],
        speeds: &mut vec![0.0; objects],
        healths: &mut vec![Health::FULL; objects],
        targets: &mut vec![None; objects],
        pulls: &mut vec![[0.0; 2]; objects],
        velocities: &mut vec![[0.0; 2]; objects],
        storage: &mut vec![0; Grid::<2>::storage_needed(objects)],
    };
    let mut herds = Herds::new(1, buffers)?;
    let start = [pairs(&herds, Kind::Hunter)?, pairs(&herds, Kind::Prey)?];
    for _ in (0..STEPS).progress() {
        herds.step()?;
    }

    say!("{objects} objects after {} time units and {} kills", STEPS as f32 * DT, herds.kills)?;
    let mut held = true;
    for (kind, start) in [Kind::Hunter, Kind::Prey].into_iter().zip(start) {
        let (pairs, buffers) = (pairs(&herds, kind)?, &herds.buffers);
        let members: Vec<usize> =
            (0..objects).filter(|&i| buffers.kinds[i] == kind as u8).collect();
        let mut speeds: Vec<f32> =
            (0..objects).map(|i| buffers.healths[i].scale(buffers.speeds[i])).collect();
        let (found, mut control, mut random) =
            (correlation(&pairs, &speeds), 0.0_f64, Random::new(2));
        for _ in 0..SHUFFLES {
            (1..members.len()).for_each(|i| speeds.swap(members[i], members[random.below(i + 1)]));
            control = control.max(correlation(&pairs, &speeds).abs());
        }
        let infected = members.iter().filter(|&&i| buffers.healths[i] < Health::FULL).count();
        let gap =
            |pairs: &[Pair]| pairs.iter().map(|pair| pair.2).sum::<f32>() / pairs.len() as f32;
        say!(
            "{kind:?}: speed correlation with the nearest of its kind {found:.2}; shuffled, at most {control:.2}"
        )?;
        say!(
            "  that neighbour is {:.1} away, and was {:.1}; {infected} of {} are infected",
            gap(&pairs),
            gap(&start),
            members.len()
        )?;
        held &= found > control && found >= ALIKE;
    }
    say!("{}: packs and herds of like speed emerge", if held { "held" } else { "not found" })?;
    draw(&herds)
}

/// An object, the nearest of its own kind in sight, and the distance between them.
type Pair = (usize, usize, f32);

fn pairs(herds: &Herds, kind: Kind) -> Result<Vec<Pair>, Error> {
    let (positions, kinds) = (&*herds.buffers.positions, &*herds.buffers.kinds);
    let mut storage = vec![0; Grid::<2>::storage_needed(kinds.len())];
    let mut nearest = vec![None; kinds.len()];
    let crowd = batch::Crowd::new(positions, &mut storage).with_wrap(herds.world);
    crowd.nearest_of_kind(kind as u8, kinds, 3.0 * SIGHT, &mut nearest)?;
    let gap = |a: usize, b: usize| {
        distance(positions[a], herds.world.nearest_copy(positions[a], positions[b]))
    };
    let members = (0..kinds.len()).filter(|&object| kinds[object] == kind as u8);
    Ok(members.filter_map(|a| nearest[a].map(|b| (a, b, gap(a, b)))).collect())
}

/// Returns Pearson's correlation between the speeds of the two objects in each pair.
fn correlation(pairs: &[Pair], speeds: &[f32]) -> f64 {
    let mean = |term: &dyn Fn(f64, f64) -> f64| {
        let terms = pairs.iter().map(|&(a, b, _)| term(speeds[a].into(), speeds[b].into()));
        terms.sum::<f64>() / pairs.len() as f64
    };
    let (a0, b0) = (mean(&|a, _| a), mean(&|_, b| b));
    let variances = mean(&|a, _| (a - a0).powi(2)) * mean(&|_, b| (b - b0).powi(2));
    mean(&|a, b| (a - a0) * (b - b0)) / variances.sqrt()
}

fn draw(herds: &Herds) -> Outcome {
    let Buffers { positions, kinds, speeds, healths, velocities, .. } = &herds.buffers;
    let shown = (0..kinds.len()).filter(|&i| positions[i].iter().all(|&x| x < WINDOW));
    let mut film = Film::new([0.0; 2], [WINDOW; 2]);
    film.frame(shown.map(|i| {
        let third = 3.0 * (healths[i].scale(speeds[i]) - SLOWEST) / (FASTEST - SLOWEST);
        let color = [LIGHT_BLUE, GREEN, YELLOW][(third as usize).min(2)];
        if kinds[i] == Kind::Hunter as u8 {
            Mark::arrow(positions[i], velocities[i], 2.8, color)
        } else {
            Mark::dot(positions[i], 0.9, color)
        }
    }));
    let key = [(LIGHT_BLUE, "slow"), (GREEN, "medium"), (YELLOW, "fast")];
    support::save(
        "pack-herds",
        &film.finish("A corner of the world: hunters (arrows) and prey (dots)", &key, 1.0),
    )
}
