//! A car, a boat, a mower and a formation.

use std::process::ExitCode;

use clap::Parser;
use scenes::Point;
use scenes::lawn::Lawn;
use scenes::mower::{self, Mower};
use steermath::walls::{Clearance, Fence, Wall, Walls};
use steermath::wheels::{Leader, Pose, Twist, Wheels, slot_velocity};
use steermath::{Motor, Path, advance, distance, from_heading, scale};
use support::film::{Film, Mark};
use support::palette::{GREEN, LIGHT_BLUE, LINE, RED, YELLOW};
use support::say;

const DT: f32 = 0.05;

/// Draws four scenes. Writes car.svg, boat.svg, mower.svg and formation.svg in target/.
#[derive(Parser)]
struct Options {}

fn main() -> ExitCode {
    Options::parse();
    support::finish([car, boat, mower, formation].iter().try_for_each(|draw| draw()))
}

fn arrow(pose: Pose<Point>, size: f32, color: &'static str) -> Mark {
    Mark::arrow(pose.position, from_heading(pose.heading), size, color)
}

fn draw_fences(film: &mut Film, fences: &[Fence], least_radius: f32) {
    for Wall { from, to, radius } in fences.iter().flat_map(Fence::walls) {
        film.solid(from, to, radius.max(least_radius), LINE);
    }
}

fn car() -> support::Outcome {
    const FRAMES: usize = 600;
    const ROAD: [Point; 5] = [[0.0, 0.0], [50.0, 0.0], [50.0, 25.0], [30.0, 25.0], [22.0, 17.0]];
    const BAY: Point = [25.0, 14.5];
    let car = Wheels::new(Motor::new(8.0, 6.0, 0.2)?, 1.0)?.with_turning_radius(5.0)?;
    let look_ahead = 1.3 * car.turning_radius();
    let mut road = Path::new(&ROAD, look_ahead)?;
    let (mut pose, mut twist, mut is_parking) = (Pose::default(), Twist::default(), false);
    let (mut film, mut trail) = (Film::new([-4.0, -4.0], [56.0, 30.0]), Vec::new());
    for frame in 0..FRAMES {
        if frame % 3 == 0 {
            film.frame([Mark::dot(BAY, 0.6, GREEN), arrow(pose, 1.3, YELLOW)]);
            trail.push(pose.position);
        }
        is_parking |= road.remaining(pose.position, &car.motor()) < 1.0;
        let desired = if is_parking {
            car.arrive_velocity(pose, BAY, 0.1, DT)
        } else {
            road.velocity(pose.position, &car.motor(), DT)
        };
        twist = car.drive(pose.heading, twist.speed, desired, DT);
        pose = pose.advance(twist, DT);
    }
    film.line(&ROAD, LINE, 14);
    film.line(&trail, YELLOW, 3);
    say!(
        "the car stopped {:.2} from a bay inside its turning circle",
        distance(pose.position, BAY)
    )?;
    let key = [(YELLOW, "car"), (LINE, "path"), (GREEN, "bay")];
    let title = "A car follows a path, then comes round to a near goal";
    support::save("car", &film.finish(title, &key, FRAMES as f32 * DT / 2.0))
}

fn boat() -> support::Outcome {
    const FRAMES: usize = 1500;
    const SHORE: [Point; 6] =
        [[0.0, 3.0], [14.0, 0.0], [36.0, 2.0], [38.0, 18.0], [20.0, 21.0], [2.0, 18.0]];
    // The last buoy is on land.
    const BUOYS: [Point; 4] = [[32.0, 11.0], [22.0, 17.0], [8.0, 6.0], [-1.5, 13.0]];
    let fences = [Fence::polygon(&SHORE)?, Fence::circle([18.0, 10.0], 3.0)?.keep_out()];
    let (walls, hull) = (Walls::new(&[]).with_fences(&fences), Clearance::new(0.5, 0.3, 8.0)?);
    let boat = Wheels::new(Motor::new(2.0, 1.0, 0.2)?, 0.8)?.with_min_speed(1.0)?;
    let (mut pose, mut twist) = (Pose { position: [6.0, 11.0], heading: 0.0 }, Twist::default());
    let (mut film, mut trail, mut passed) = (Film::new([-3.0, -1.0], [40.0, 22.0]), Vec::new(), 0);
    for frame in 0..FRAMES {
        if frame % 5 == 0 {
            let buoys = BUOYS.map(|buoy| Mark::dot(buoy, 0.35, GREEN));
            film.frame(buoys.into_iter().chain([arrow(pose, 0.8, LIGHT_BLUE)]));
            trail.push(pose.position);
        }
        let buoy = BUOYS[passed % BUOYS.len()];
        passed += usize::from(distance(pose.position, buoy) < 0.3);
        let desired = boat.arrive_velocity(pose, buoy, 0.3, DT);
        twist = boat.drive_among_walls(pose, twist, desired, &walls, &hull, DT);
        pose = pose.advance(twist, DT);
    }
    draw_fences(&mut film, &fences, 0.1);
    film.line(&trail, LIGHT_BLUE, 3);
    let ashore = trail.iter().filter(|&&at| !fences.iter().all(|fence| fence.allows(at))).count();
    say!("the boat passed {passed} buoys, and was ashore in {ashore} pictures")?;
    let key = [(LIGHT_BLUE, "boat"), (GREEN, "buoys"), (LINE, "shore, island")];
    let title = "A boat cannot stop, so it circles before a goal on land";
    support::save("boat", &film.finish(title, &key, FRAMES as f32 * DT / 4.0))
}

fn mower() -> support::Outcome {
    let (mut lawn, mut mower) = (Lawn::new(1), Mower::default());
    let (mut film, mut trail) = (Film::new([-2.0, -0.4], [14.0, 10.4]), Vec::new());
    while !mower.is_done() && lawn.ticks < 40_000 {
        if lawn.ticks % 10 == 0 {
            trail.push(lawn.pose.position);
        }
        if lawn.ticks % 20 == 0 {
            film.frame([arrow(lawn.pose, 0.3, YELLOW)]);
        }
        let command = mower.tick(lawn.sense());
        lawn.act(command);
    }
    film.line(&trail, GREEN, 3);
    let missed: Vec<_> = lawn.tufts().filter(|&(_, is_cut)| !is_cut).collect();
    missed.iter().for_each(|&(at, _)| film.solid(at, at, 0.035, RED));
    draw_fences(&mut film, &mower::FENCES, 0.03);
    let (percent, minutes) = (100.0 * lawn.fraction_cut(), lawn.ticks as f32 * mower::DT / 60.0);
    say!("the mower cut {percent:.0}% of the grass in {minutes:.0} minutes")?;
    let key = [(YELLOW, "mower"), (GREEN, "its track"), (RED, "uncut"), (LINE, "fence, pond")];
    let title = "A mower keeps its stripes, with noisy fixes and dropouts";
    support::save("mower", &film.finish(title, &key, 60.0))
}

fn formation() -> support::Outcome {
    const FRAMES: usize = 360;
    const WEDGE: [Point; 4] = [[-1.2, 1.0], [-1.2, -1.0], [-2.4, 2.0], [-2.4, -2.0]];
    let motor = Motor::new(7.0, 20.0, 0.15)?;
    let mut leader = Leader::default();
    let mut followers = [3.0, -3.0, 5.0, -5.0].map(|y| ([-4.0, y], [0.0; 2]));
    let (mut film, mut trails) =
        (Film::new([-6.0, -6.5], [34.0, 16.0]), [(); 5].map(|()| Vec::new()));
    for frame in 0..FRAMES {
        if frame % 2 == 0 {
            let slots = WEDGE.map(|offset| Mark::ring(leader.slot(offset), 0.55, GREEN));
            let bodies = followers.map(|(position, _)| Mark::dot(position, 0.3, LIGHT_BLUE));
            film.frame(slots.into_iter().chain(bodies).chain([arrow(leader.pose, 0.6, YELLOW)]));
            let positions = [leader.pose.position].into_iter().chain(followers.map(|(at, _)| at));
            trails.iter_mut().zip(positions).for_each(|(trail, at)| trail.push(at));
        }
        let twist = match frame {
            ..150 => Twist { speed: 3.0, yaw_rate: 0.0 },
            150..255 => Twist { speed: 3.0, yaw_rate: 0.6 },
            255..320 => Twist { speed: 3.0, yaw_rate: 0.0 },
            _ => Twist::default(),
        };
        leader.velocity = scale(from_heading(leader.pose.heading), twist.speed);
        leader.yaw_rate = twist.yaw_rate;
        for ((position, velocity), offset) in followers.iter_mut().zip(WEDGE) {
            let desired = slot_velocity(*position, &leader, offset, 0.05, &motor, DT);
            *velocity = motor.drive(*velocity, desired, DT);
            *position = advance(*position, *velocity, DT);
        }
        leader.pose = leader.pose.advance(twist, DT);
    }
    for (index, trail) in trails.iter().enumerate() {
        film.line(trail, if index == 0 { YELLOW } else { LIGHT_BLUE }, 2);
    }
    let errors = followers.iter().zip(WEDGE).map(|(it, slot)| distance(it.0, leader.slot(slot)));
    say!("the followers stopped within {:.2} of their slots", errors.fold(0.0, f32::max))?;
    let key = [(YELLOW, "leader"), (LIGHT_BLUE, "followers"), (GREEN, "slots")];
    let title = "A wedge forms, and keeps its shape through a turn";
    support::save("formation", &film.finish(title, &key, FRAMES as f32 * DT))
}
