//! Four vehicles drive to goals in and around a concave garden with a pond. Their position fixes
//! are noisy and sometimes drop out.

use scenes::Point;
use scenes::machine::Machine;
use scenes::random::Random;
use steermath::walls::{Fence, Wall, Walls};
use steermath::wheels::{Pose, Twist, Vehicle, Wheels};
use steermath::{checked, distance};

use crate::support::contact::point_to_segment;
use crate::support::oracle::wide;
use crate::support::sweep;
use crate::wheels::robot::wheels;

const GARDEN: [Point; 6] =
    [[0.0, 0.0], [12.0, 0.0], [12.0, 5.0], [6.0, 4.0], [5.0, 10.0], [0.0, 10.0]];
const POND: [Point; 4] = [[2.0, 2.0], [4.0, 2.0], [4.0, 3.0], [2.0, 3.0]];
const FENCES: [Fence; 2] =
    [checked!(Fence::polygon(&GARDEN)), checked!(Fence::polygon(&POND)).keep_out()];
const RADIUS: f32 = 0.2;
/// The estimate of the position is rarely further off than this.
const POSITION_ERROR: f32 = 0.08;
const LAG: f32 = 0.15;

/// How far a point is inside the fences. It is negative outside.
pub fn depth(point: Point, fences: &[Fence]) -> f32 {
    let gap =
        |Wall { from, to, .. }: Wall<Point>| point_to_segment(wide(point), [wide(from), wide(to)]);
    let least = fences.iter().flat_map(Fence::walls).map(gap).fold(f64::INFINITY, f64::min) as f32;
    if fences.iter().all(|fence| fence.allows(point)) { least } else { -least }
}

#[derive(Debug, Default)]
struct Tally {
    touched: u32,
    nearest: Option<f32>,
    goals: u32,
    reached: u32,
}

fn run(wheels: Wheels, rate: u32, position_error: f32, seed: u64, tally: &mut Tally) {
    let (walls, dt) = (Walls::new(&[]).with_fences(&FENCES), 1.0 / rate as f32);
    let (mut plan, mut noise) = (Random::new(seed), Random::new(!seed));
    let start = Pose { position: [2.5, 6.5], heading: plan.between(-3.0, 3.0) };
    let mut machine = Machine::new(start, RADIUS, LAG, wheels.min_speed());
    let mut vehicle = Vehicle::new(start, RADIUS, wheels).with_position_error(position_error);
    let (mut estimate, mut blind_ticks, mut nearest) = (start.position, 0, f32::INFINITY);
    for _ in 0..8 {
        let (goal, mut reached) = ([plan.between(-3.0, 15.0), plan.between(-3.0, 13.0)], false);
        for tick in 0..30 * rate {
            if blind_ticks > 0 {
                blind_ticks -= 1;
            } else if noise.below(40 * rate as usize) == 0 {
                blind_ticks = 2 * rate;
            } else if tick % (rate / 10) == 0 {
                let fix = machine.pose().position.map(|exact| exact + 0.05 * noise.normal());
                estimate = [0, 1].map(|axis| estimate[axis] + (fix[axis] - estimate[axis]) * 0.2);
            }
            let known = Pose { position: estimate, ..machine.pose() };
            // A boat cannot stop to wait for a position fix, so it continues on odometry.
            let position =
                if blind_ticks > 0 && wheels.min_speed() == 0.0 { [f32::NAN; 2] } else { estimate };
            vehicle.update(Pose { position, ..known }, machine.twist());
            machine.obey(vehicle.drive_to(goal, 0.1, &walls, &[], dt), dt);
            let odometry = Twist { speed: 1.02 * machine.twist().speed, ..machine.twist() };
            estimate = known.advance(odometry, dt).position;
            nearest = nearest.min(depth(machine.pose().position, &FENCES));
            reached |= distance(machine.pose().position, goal) < 0.2;
        }
        let counts = depth(goal, &FENCES) >= 0.3;
        tally.goals += u32::from(counts);
        tally.reached += u32::from(counts && reached);
    }
    tally.touched += u32::from(nearest <= RADIUS);
    tally.nearest = Some(tally.nearest.map_or(nearest, |least| least.min(nearest)));
}

fn run_four_bodies(position_error: f32) -> [Tally; 4] {
    let runs = sweep(20, 100);
    [
        ("mower", wheels([0.6, 0.8, LAG], [1.2, 0.0, 0.0]), 50),
        ("fast mower", wheels([2.0, 1.0, LAG], [1.2, 0.0, 0.0]), 50),
        ("car", wheels([1.0, 1.5, LAG], [3.0, 0.52, 0.0]), 20),
        ("boat", wheels([1.0, 0.5, LAG], [1.0, 0.0, 0.5]), 20),
    ]
    .map(|(name, wheels, rate)| {
        let mut tally = Tally::default();
        (0..runs).for_each(|seed| run(wheels, rate, position_error, seed.into(), &mut tally));
        println!("{name}, with a declared error of {position_error}: {tally:?}");
        assert!(2 * tally.goals > 3 * runs);
        tally
    })
}

#[test]
fn four_bodies_stay_in_and_reach_nine_goals_in_ten() {
    let tallies = run_four_bodies(0.0);
    assert!(tallies.iter().all(|it| it.nearest > Some(0.0) && 10 * it.reached >= 9 * it.goals));
}

/// They keep further from the fences, which leaves the boat no room to circle beside the pond.
#[test]
fn with_the_error_declared_none_touches_a_fence() {
    let tallies = run_four_bodies(POSITION_ERROR);
    assert!(tallies.iter().all(|it| it.touched == 0 && 4 * it.reached >= 3 * it.goals));
}
