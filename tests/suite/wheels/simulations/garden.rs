//! Four vehicles drive to goals in and around a concave garden with a pond. Their position fixes
//! are noisy and sometimes drop out.

use scenes::Point;
use scenes::random::Random;
use steermath::walls::{Clearance, Fence, Wall, Walls};
use steermath::wheels::{Pose, Twist, Wheels};
use steermath::{checked, distance};

use super::{Machine, wheels};
use crate::support::contact::point_to_segment;
use crate::support::oracle::wide;
use crate::support::sweep;

const GARDEN: [Point; 6] =
    [[0.0, 0.0], [12.0, 0.0], [12.0, 5.0], [6.0, 4.0], [5.0, 10.0], [0.0, 10.0]];
const POND: [Point; 4] = [[2.0, 2.0], [4.0, 2.0], [4.0, 3.0], [2.0, 3.0]];
const FENCES: [Fence; 2] =
    [checked!(Fence::polygon(&GARDEN)), checked!(Fence::polygon(&POND)).keep_out()];
const BODY: Clearance = checked!(Clearance::new(0.2, 0.1, 6.0));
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
    got_out: u32,
    nearest: Option<f32>,
    goals: u32,
    reached: u32,
}

fn run(wheels: Wheels, rate: u32, seed: u64, tally: &mut Tally) {
    let (walls, dt) = (Walls::new(&[]).with_fences(&FENCES), 1.0 / rate as f32);
    let (mut plan, mut noise) = (Random::new(seed), Random::new(!seed));
    let start = Pose { position: [2.5, 6.5], heading: plan.between(-3.0, 3.0) };
    let mut machine = Machine::new(wheels, LAG, dt, start, wheels.min_speed());
    let (mut estimate, mut blind_ticks, mut nearest) = (start.position, 0, f32::INFINITY);
    for _ in 0..8 {
        let (goal, mut reached) = ([plan.between(-3.0, 15.0), plan.between(-3.0, 13.0)], false);
        for tick in 0..30 * rate {
            if blind_ticks > 0 {
                blind_ticks -= 1;
            } else if noise.below(40 * rate as usize) == 0 {
                blind_ticks = 2 * rate;
            } else if tick % (rate / 10) == 0 {
                let fix = machine.pose.position.map(|exact| exact + 0.05 * noise.normal());
                estimate = [0, 1].map(|axis| estimate[axis] + (fix[axis] - estimate[axis]) * 0.2);
            }
            // A boat cannot stop to wait for a position fix, so it continues on odometry.
            let is_lost = blind_ticks > 0 && wheels.min_speed() == 0.0;
            let known = Pose { position: estimate, ..machine.pose };
            let pose = if is_lost { Pose { position: [f32::NAN; 2], ..known } } else { known };
            let desired = wheels.arrive_velocity(pose, goal, 0.1, dt);
            machine.obey(wheels.drive_among_walls(
                pose,
                machine.command,
                desired,
                &walls,
                &BODY,
                dt,
            ));
            let odometry = Twist { speed: 1.02 * machine.actual.speed, ..machine.actual };
            estimate = known.advance(odometry, dt).position;
            nearest = nearest.min(depth(machine.pose.position, &FENCES));
            reached |= distance(machine.pose.position, goal) < 0.2;
        }
        let counts = depth(goal, &FENCES) >= 0.3;
        tally.goals += u32::from(counts);
        tally.reached += u32::from(counts && reached);
    }
    tally.got_out += u32::from(nearest <= 0.0);
    tally.nearest = Some(tally.nearest.map_or(nearest, |least| least.min(nearest)));
}

#[test]
fn four_bodies_stay_in_and_reach_nine_goals_in_ten() {
    let runs = sweep(20, 100);
    let tallies = [
        ("mower", wheels([0.6, 0.8, LAG], [1.2, 0.0, 0.0]), 50),
        ("fast mower", wheels([2.0, 1.0, LAG], [1.2, 0.0, 0.0]), 50),
        ("car", wheels([1.0, 1.5, LAG], [3.0, 0.52, 0.0]), 20),
        ("boat", wheels([1.0, 0.5, LAG], [1.0, 0.0, 0.5]), 20),
    ]
    .map(|(name, wheels, rate)| {
        let mut tally = Tally::default();
        (0..runs).for_each(|seed| run(wheels, rate, seed.into(), &mut tally));
        println!("{name}: {tally:?}");
        tally
    });
    assert!(
        tallies.iter().all(|it| it.got_out == 0
            && 2 * it.goals > 3 * runs
            && 10 * it.reached >= 9 * it.goals)
    );
}
