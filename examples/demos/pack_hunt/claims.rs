//! The essay's claims as seeded experiments. Each states its test, and the counts decide.

use core::f32::consts::TAU;
use core::fmt;

use scenes::hunt::{Kill, Object, World};
use scenes::random::Random;

use super::trial::Trial;

const TRIALS: u64 = 60;

pub struct Finding {
    pub held: bool,
    pub counts: String,
}

pub type Claim = (&'static str, fn() -> Finding);

pub const CLAIMS: &[Claim] = &[
    ("in the open, faster prey is never caught", faster_prey_escapes),
    ("nor is it inside a fence", faster_prey_escapes_in_a_fence),
    ("a faster hunter always catches", faster_hunter_catches),
    ("and it takes the nearest first", nearest_is_caught_first),
    ("obstacles let a slower hunter win", obstacles_help),
    ("among obstacles there is a best, slower, speed", slower_is_better),
    ("two hunters at the prey's speed keep a fixed triangle and never kill", triangle_holds),
    ("two unequal hunters bend the chase into a loop", chase_loops),
    ("a very slow third hunter then makes the kill, more so among obstacles", third_hunter_kills),
    ("a lone slower hunter kills only the sick", only_the_sick_die),
    ("a harmless infection is caught at the base rate", harmless_infection),
    ("a pack's kills do not depend on the prey's health", pack_ignores_health),
    ("in a pack of mixed ages, the old and slow eat first and get the healthy", old_eat_first),
    ("fast hunters are infected at the herd's rate, medium always, slow never", infection_by_speed),
];

/// A number of successes and the number of trials.
#[derive(Clone, Copy)]
struct Tally(usize, usize);

impl Tally {
    fn of<T>(items: &[T], counts: impl Fn(&T) -> bool) -> Self {
        Self(items.iter().filter(|item| counts(item)).count(), items.len())
    }

    fn all(self) -> bool {
        self.1 > 0 && self.0 == self.1
    }

    fn rate(self) -> f32 {
        self.0 as f32 / self.1 as f32
    }

    /// Returns how many standard errors the tally lies above a known rate.
    fn score(self, rate: f32) -> f32 {
        (self.rate() - rate) / (rate * (1.0 - rate) / self.1 as f32).sqrt()
    }

    /// Whether it is two standard errors above another tally.
    fn beats(self, other: Self) -> bool {
        let pooled = Self(self.0 + other.0, self.1 + other.1).rate();
        let variance = pooled * (1.0 - pooled) * (1.0 / self.1 as f32 + 1.0 / other.1 as f32);
        self.rate() - other.rate() > 2.0 * variance.sqrt()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} of {}", self.0, self.1)
    }
}

fn seeded<T>(mut experiment: impl FnMut(&mut Random) -> T) -> Vec<T> {
    (0..TRIALS).map(|seed| experiment(&mut Random::new(seed))).collect()
}

fn kills(trial: impl Fn(&mut Random) -> Trial) -> Vec<Kill> {
    seeded(|random| trial(random).run()).into_iter().flatten().collect()
}

fn caught(trial: impl Fn(&mut Random) -> Trial) -> Tally {
    Tally(kills(trial).len(), TRIALS as usize)
}

fn lone_hunter(random: &mut Random, speeds: [f32; 2], prey: usize) -> Trial {
    let speed = random.between(speeds[0], speeds[1]);
    Trial::herd(random, World::Open, &[speed], prey)
}

pub fn faster_prey_escapes() -> Finding {
    let caught = caught(|random| lone_hunter(random, [0.5, 0.95], 1));
    Finding { held: caught.0 == 0, counts: format!("{caught} caught, at speeds 0.5 to 0.95") }
}

fn faster_prey_escapes_in_a_fence() -> Finding {
    let caught = caught(|random| Trial::herd(random, World::Fenced, &[0.5], 1));
    Finding { held: caught.0 == 0, counts: format!("{caught} cornered, at speed 0.5") }
}

pub fn faster_hunter_catches() -> Finding {
    let caught = caught(|random| lone_hunter(random, [1.1, 1.5], 8));
    Finding { held: caught.all(), counts: format!("{caught} caught, at speeds 1.1 to 1.5") }
}

/// The claim holds if the nearest prey is caught first in at least nine trials of ten.
pub fn nearest_is_caught_first() -> Finding {
    let results = seeded(|random| {
        let mut first = None;
        let kill = lone_hunter(random, [1.1, 1.5], 8).watch(|hunt| {
            first = first.or(hunt.nearest_prey(hunt.objects[0].position, f32::INFINITY));
        });
        kill.is_some_and(|kill| Some(kill.prey) == first)
    });
    let nearest = Tally::of(&results, |&nearest| nearest);
    Finding {
        held: nearest.rate() >= 0.9,
        counts: format!("{nearest} took the one nearest at the start"),
    }
}

pub fn obstacles_help() -> Finding {
    let [among, bare, alert] = [(2.0, 25), (2.0, 0), (0.0, 25)]
        .map(|(lag, obstacles)| caught(|random| Trial::thicket(random, 0.7, lag, obstacles)));
    let counts = format!(
        "at speed 0.7, {among} caught; {bare} with no obstacles; {alert} if prey decide without lag"
    );
    Finding { held: among.beats(bare), counts }
}

fn slower_is_better() -> Finding {
    let speeds = [0.3, 0.5, 0.7, 0.85, 0.95];
    let tallies = speeds.map(|speed| caught(|random| Trial::thicket(random, speed, 2.0, 25)));
    let counts =
        format!("{:?} of {TRIALS} caught at speeds {speeds:?}", tallies.map(|tally| tally.0));
    Finding { held: tallies.iter().any(|tally| tally.beats(tallies[4])), counts }
}

/// The triangle counts as fixed if no side changes by 0.5 in the second half of the trial. That is
/// the distance covered in five steps.
pub fn triangle_holds() -> Finding {
    let results = seeded(|random| {
        let mut sides = Vec::new();
        let kill = Trial::pair(random, [1.0, 1.0]).watch(|hunt| {
            sides.push([(0, 1), (1, 2), (2, 0)].map(|(a, b)| hunt.distance(a, b)));
        });
        let late = &sides[sides.len() / 2..];
        let fixed =
            late.iter().all(|now| (0..3).all(|side| (now[side] - late[0][side]).abs() < 0.5));
        (fixed, kill.is_some())
    });
    let (fixed, killed) = (Tally::of(&results, |r| r.0), Tally::of(&results, |r| r.1));
    Finding {
        held: fixed.all() && killed.0 == 0,
        counts: format!("{fixed} kept it, and {killed} killed"),
    }
}

/// Returns how many full turns the prey's heading makes.
fn turns(trial: Trial) -> f32 {
    let (mut total, mut last) = (0.0, None);
    trial.watch(|hunt| {
        if hunt.objects[2].velocity != [0.0; 2] {
            let angle = steermath::heading(hunt.objects[2].velocity) / TAU;
            let turn = angle - last.replace(angle).unwrap_or(angle);
            total += turn - turn.round();
        }
    });
    total.abs()
}

pub fn chase_loops() -> Finding {
    let [unequal, equal] =
        [[0.8, 0.6], [0.7, 0.7]].map(|speeds| seeded(|random| turns(Trial::pair(random, speeds))));
    let [looped, control] = [&unequal, &equal].map(|turns| Tally::of(turns, |&turns| turns >= 1.0));
    let mean = unequal.iter().sum::<f32>() / TRIALS as f32;
    let counts = format!("{looped} looped, {mean:.1} times on average; {control} at equal speeds");
    Finding { held: looped.all() && looped.beats(control), counts }
}

/// The claim holds if the third hunter kills in most trials, and more often among obstacles.
fn third_hunter_kills() -> Finding {
    let [plain, among, unseen] = [(true, 0), (true, 25), (false, 0)].map(|(seen, obstacles)| {
        let kills = kills(|random| {
            let mut trial = Trial::pair(random, [0.8, 0.6]);
            let mut third = Object::hunter(random.point(-40.0, 40.0), 0.05);
            third.seen = seen;
            trial.objects.insert(2, third);
            trial.with_obstacles(random, obstacles, 60.0)
        });
        Tally(Tally::of(&kills, |kill| kill.hunter == 2).0, TRIALS as usize)
    });
    let counts =
        format!("at speed 0.05 it killed in {plain}; {among} among obstacles; {unseen} if unseen");
    Finding { held: plain.rate() > 0.5 && among.beats(plain), counts }
}

pub fn sickening_herd(random: &mut Random) -> Trial {
    let mut trial = Trial::herd(random, World::Wrapped, &[0.7], 8);
    trial.objects[1].sickness = 0.005;
    trial
}

pub fn only_the_sick_die() -> Finding {
    let sick = Tally::of(&kills(sickening_herd), |kill| kill.prey == 1);
    Finding {
        held: sick.all(),
        counts: format!("{sick} kills in {TRIALS} trials were the one sick prey of 8"),
    }
}

/// A claim that two rates are equal takes more trials than one that they differ.
pub fn harmless_infection() -> Finding {
    let hunt = |seed| lone_hunter(&mut Random::new(seed), [1.1, 1.5], 8).run();
    let carriers =
        Tally::of(&(0..10 * TRIALS).filter_map(hunt).collect::<Vec<_>>(), |kill| kill.prey <= 2);
    let counts = format!("{carriers} kills by a faster hunter were among the 2 carriers of 8");
    Finding { held: carriers.score(0.25).abs() < 2.0, counts }
}

/// Four hunters, then four healthy prey and four sick.
fn pack(random: &mut Random, speeds: [f32; 4]) -> Trial {
    Trial::herd(random, World::Wrapped, &speeds, 8).with_sick(4)
}

fn pack_ignores_health() -> Finding {
    let sick = Tally::of(&kills(|random| pack(random, [0.8; 4])), |kill| kill.prey >= 8);
    let counts = format!("{sick} kills were sick, in a herd that is half sick");
    Finding { held: sick.score(0.5).abs() < 2.0, counts }
}

fn old_eat_first() -> Finding {
    let kills = kills(|random| pack(random, [0.9, 0.8, 0.4, 0.2]));
    let old = Tally::of(&kills, |kill| kill.hunter >= 2);
    let healthy = Tally(Tally::of(&kills, |kill| kill.hunter >= 2 && kill.prey < 8).0, old.0);
    let counts = format!("the slow two of four made {old} first kills, and {healthy} were healthy");
    Finding { held: old.score(0.5) > 2.0 && healthy.rate() > 0.5, counts }
}

/// A hunter is infected if its first meal is sick, so the slowing that follows plays no part.
fn infection_by_speed() -> Finding {
    let [fast, medium, slow] = [1.5, 0.75, 0.25].map(|speed| {
        let kills = kills(|random| Trial::herd(random, World::Wrapped, &[speed], 8).with_sick(2));
        Tally::of(&kills, |kill| kill.prey >= 7)
    });
    let counts = format!(
        "with 2 of 8 sick, first meals infected {fast} at speed 1.5, {medium} at 0.75, {slow} at 0.25"
    );
    Finding { held: fast.score(0.25).abs() < 2.0 && medium.all() && slow.0 == 0, counts }
}
