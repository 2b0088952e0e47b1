//! A car, a boat, a mower and a formation.

use std::f32::consts::PI;
use std::process::ExitCode;

use clap::Parser;
use scenes::Point;
use scenes::lawn::Lawn;
use scenes::mower::{self, Mower, SENSORS};
use steermath::walls::{Fence, Wall, Walls};
use steermath::wheels::{Leader, Pose, Twist, Vehicle, Wheels, slot_velocity};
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
    const ROAD: [Point; 4] = [[1.0, 1.0], [23.0, 1.0], [23.0, 9.0], [17.0, 9.0]];
    const DOCK: Pose<Point> = Pose { position: [4.0, 8.0], heading: PI };
    // These are a lane that the car starts in, a rock on the road, and a bay around the dock.
    const LEVEL: [Wall<Point>; 7] = [
        Wall::line([0.0, -0.2], [0.0, 2.2]),
        Wall::line([0.0, -0.2], [5.0, -0.2]),
        Wall::line([0.0, 2.2], [5.0, 2.2]),
        Wall::circle([14.0, 0.6], 1.5),
        Wall::line([3.3, 7.2], [3.3, 8.8]),
        Wall::line([3.3, 7.2], [6.0, 7.2]),
        Wall::line([3.3, 8.8], [6.0, 8.8]),
    ];
    let wheels = Wheels::new(Motor::new(1.5, 1.5, 0.15)?, 1.5)?.with_turning_radius(1.5)?;
    let (walls, mut road) = (Walls::new(&LEVEL), Path::new(&ROAD, 1.3 * wheels.turning_radius())?);
    let (mut pose, mut twist) = (Pose { position: [2.5, 1.0], heading: PI }, Twist::default());
    let (mut car, mut is_docking) = (Vehicle::new(pose, 0.45, wheels).with_reverse(0.7), false);
    let (mut film, mut trail) = (Film::new([-1.0, -2.0], [25.0, 11.0]), Vec::new());
    for frame in 0..1000 {
        if frame % 4 == 0 {
            film.frame([Mark::ring(DOCK.position, 0.5, GREEN), arrow(pose, 0.55, YELLOW)]);
            trail.push(pose.position);
        }
        car.update(pose, twist);
        is_docking |= road.remaining(pose.position, &wheels.motor()) < 2.0;
        twist = if is_docking {
            car.dock(DOCK, 0.02, 0.03, &walls, &[], DT)
        } else {
            car.follow(&mut road, 0.1, &walls, &[], DT)
        };
        pose = pose.advance(twist, DT);
    }
    film.line(&ROAD, LIGHT_BLUE, 2);
    LEVEL.iter().for_each(|wall| film.solid(wall.from, wall.to, wall.radius.max(0.08), LINE));
    film.line(&trail, YELLOW, 3);
    say!("the car stopped {:.3} from its dock", distance(pose.position, DOCK.position))?;
    let key = [(YELLOW, "car"), (LIGHT_BLUE, "path"), (GREEN, "dock"), (LINE, "walls")];
    let title = "A car turns around, passes a rock on its path, and docks";
    support::save("car", &film.finish(title, &key, 25.0))
}

fn boat() -> support::Outcome {
    const FRAMES: usize = 1500;
    const SHORE: [Point; 6] =
        [[0.0, 3.0], [14.0, 0.0], [36.0, 2.0], [38.0, 18.0], [20.0, 21.0], [2.0, 18.0]];
    // The last buoy is on land.
    const BUOYS: [Point; 4] = [[32.0, 11.0], [22.0, 17.0], [8.0, 6.0], [-1.5, 13.0]];
    let fences = [Fence::polygon(&SHORE)?, Fence::circle([18.0, 10.0], 3.0)?.keep_out()];
    let walls = Walls::new(&[]).with_fences(&fences);
    let boat = Wheels::new(Motor::new(2.0, 1.0, 0.2)?, 0.8)?.with_min_speed(1.0)?;
    let (mut pose, mut twist) = (Pose { position: [6.0, 11.0], heading: 0.0 }, Twist::default());
    let mut boat = Vehicle::new(pose, 0.5, boat);
    let (mut film, mut trail, mut passed) = (Film::new([-3.0, -1.0], [40.0, 22.0]), Vec::new(), 0);
    for frame in 0..FRAMES {
        if frame % 5 == 0 {
            let buoys = BUOYS.map(|buoy| Mark::dot(buoy, 0.35, GREEN));
            film.frame(buoys.into_iter().chain([arrow(pose, 0.8, LIGHT_BLUE)]));
            trail.push(pose.position);
        }
        let buoy = BUOYS[passed % BUOYS.len()];
        passed += usize::from(distance(pose.position, buoy) < 0.3);
        boat.update(pose, twist);
        twist = boat.drive_to(buoy, 0.3, &walls, &[], DT);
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
    let (mut lawn, mut mower) = (Lawn::new(1, SENSORS), Mower::new(SENSORS)?);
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
    film.solid(mower::DOCK.position, mower::DOCK.position, 0.12, LIGHT_BLUE);
    draw_fences(&mut film, &mower::FENCES, 0.03);
    let (percent, minutes) = (100.0 * lawn.fraction_cut(), lawn.ticks as f32 * mower::DT / 60.0);
    say!("the mower cut {percent:.0}% of the grass and docked, in {minutes:.0} minutes")?;
    let key = [
        (YELLOW, "mower"),
        (GREEN, "its track"),
        (RED, "uncut"),
        (LIGHT_BLUE, "dock"),
        (LINE, "fence, pond"),
    ];
    let title = "A mower mows its stripes with noisy fixes, and returns to its dock";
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
