//! A mower's control loop, meant to be copied. It mows stripes in a concave garden with a pond, and
//! returns to its dock. It has satellite fixes, a compass and two wheel encoders. Units are meters,
//! seconds and radians. The x axis points east and the y axis points true north.

use core::f32::consts::FRAC_PI_2;

use steermath::flow::{FlowField, Layout, Terrain};
use steermath::walls::{Fence, Walls};
use steermath::wheels::{Pose, Twist, Vehicle, Wheels};
use steermath::{Error, Motor, Path, checked, distance, from_heading};

/// Latitude and longitude in units of 1e-7 degrees, as receivers give them.
pub type Fix = [i32; 2];
type Point = [f32; 2];

/// The loop runs at 20 Hz.
pub const DT: f32 = 0.05;
pub const ORIGIN: Fix = [525_163_000, 133_777_000];
/// The size of one unit of a [`Fix`] northward and eastward, at the origin's latitude `φ`:
///
/// ```text
/// northward = 1e-7 × (111,133 - 560 cos 2φ)
/// eastward  = 1e-7 × (111,413 cos φ - 94 cos 3φ)
/// ```
pub const METERS_PER_UNIT: [f32; 2] = [0.011_128, 0.006_788];

/// Converts a fix to meters from the origin. It subtracts the origin in integers, because an `f32`
/// holds a latitude only to the nearest 0.4 m.
pub const fn local([latitude, longitude]: Fix) -> Point {
    let (north, east) = (latitude.wrapping_sub(ORIGIN[0]), longitude.wrapping_sub(ORIGIN[1]));
    [east as f32 * METERS_PER_UNIT[1], north as f32 * METERS_PER_UNIT[0]]
}

const GARDEN: [Point; 6] = [
    local([525_163_000, 133_777_000]),
    local([525_163_000, 133_778_768]),
    local([525_163_449, 133_778_768]),
    local([525_163_359, 133_777_884]),
    local([525_163_899, 133_777_737]),
    local([525_163_899, 133_777_000]),
];
const POND: [Point; 4] = [
    local([525_163_180, 133_777_295]),
    local([525_163_180, 133_777_589]),
    local([525_163_270, 133_777_589]),
    local([525_163_270, 133_777_295]),
];
pub const FENCES: [Fence; 2] =
    [checked!(Fence::polygon(&GARDEN)), checked!(Fence::polygon(&POND)).keep_out()];

/// The garden is divided into patches. Each is given by a point on its westernmost stripe and its
/// number of stripes. A stripe runs north and south from its point as far as the fences allow.
const PATCHES: [(Point, u8); 4] =
    [([0.34, 1.0], 6), ([1.84, 5.0], 10), ([1.84, 1.0], 10), ([4.35, 1.0], 30)];
const STRIPE_WIDTH: f32 = 0.252;
const LOOK_AHEAD: f32 = 0.3;
/// The mower starts or finishes a stripe when it is within this distance of that end.
const TOLERANCE: f32 = 0.06;
/// The gap between the mower's rim and the fence at the end of a stripe, besides the position error.
const FENCE_GAP: f32 = 0.06;

pub const DOCK: Pose<Point> = Pose { position: [2.5, 9.2], heading: FRAC_PI_2 };
/// The mower docks to within this distance and angle.
pub const DOCK_TOLERANCES: [f32; 2] = [0.08, 0.1];
/// It follows the flow field until the rest of its route is this short.
const DOCKING_RANGE: f32 = 1.0;
/// The grid of the flow field. Its cells are as wide as the mower with its position error.
const GRID: Layout = checked!(Layout::new([0.0, 0.0], 0.5, 24, 20));

pub const WHEELS: Wheels = checked!(Wheels::new(checked!(Motor::new(0.6, 0.8, 0.15)), 1.2));
pub const RADIUS: f32 = 0.2;
pub const TRACK: f32 = 0.35;
pub const MAX_WHEEL_SPEED: f32 = 0.7;

/// The weight of each fix in the position estimate. With unfiltered fixes, noise would move the
/// mower through its fence.
const FIX_WEIGHT: f32 = 0.2;
/// A fix this far from the estimate is rejected as an outlier. A mower that is carried elsewhere
/// therefore stands still until it is restarted.
const OUTLIER_DISTANCE: f32 = 1.0;

/// What the mower must know about its sensors.
#[derive(Clone, Copy)]
pub struct Sensors {
    /// The receiver gives a fix once in this many ticks.
    pub ticks_per_fix: u8,
    /// The angle from true north to magnetic north, positive toward the east. Look it up for your
    /// garden.
    pub declination: f32,
    /// How far off the filtered position and the heading may be.
    pub position_error: f32,
    pub heading_error: f32,
}

/// A 10 Hz receiver, where the compass points 5° east of true north.
pub const SENSORS: Sensors =
    Sensors { ticks_per_fix: 2, declination: 0.087, position_error: 0.06, heading_error: 0.04 };

impl Sensors {
    /// Returns for how long the mower drives on odometry alone: two fixes, and 0.3 s more.
    fn max_ticks_without_fix(&self) -> u16 {
        2 * u16::from(self.ticks_per_fix) + 6
    }
}

/// One reading of the sensors. Any number may be NaN.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The satellite fix. It is `None` between fixes and when the signal is lost.
    pub fix: Option<Fix>,
    /// The compass bearing, clockwise from magnetic north.
    pub compass: f32,
    /// The speeds from the left and right encoders, in meters per second.
    pub wheel_speeds: [f32; 2],
}

#[derive(Clone, Copy)]
enum Job {
    /// Driving to the start of a stripe. It holds the stripe's number and its two ends.
    Transfer(u8, [Point; 2]),
    Mow(u8, [Point; 2]),
    Return,
    Dock,
    Done,
}

pub struct Mower {
    sensors: Sensors,
    vehicle: Vehicle<Point>,
    estimate: Pose<Point>,
    ticks_since_fix: u16,
    job: Job,
    terrain: Terrain<[u32; Terrain::storage_needed(GRID)]>,
    route_to_dock: FlowField<[u32; FlowField::storage_needed(GRID, 1)]>,
}

const LOST: Pose<Point> = Pose { position: [f32::NAN; 2], heading: f32::NAN };

impl Mower {
    /// Plans the route to the dock, which takes longer than a tick.
    pub fn new(sensors: Sensors) -> Result<Self, Error> {
        let radius = RADIUS + sensors.position_error + FENCE_GAP;
        let mut mower = Self {
            sensors,
            vehicle: Vehicle::new(LOST, RADIUS, WHEELS)
                .with_position_error(sensors.position_error)
                .with_heading_error(sensors.heading_error),
            estimate: LOST,
            ticks_since_fix: u16::MAX,
            job: Job::Done,
            terrain: Terrain::new(GRID, radius, [0; _])?,
            route_to_dock: FlowField::new(GRID, [0; _])?,
        };
        mower.job = mower.job_for_stripe(0);
        mower.terrain.set_walls(&walls());
        mower.route_to_dock.set_goals(&[DOCK.position])?;
        mower.route_to_dock.build(&mower.terrain, usize::MAX);
        Ok(mower)
    }

    pub fn is_done(&self) -> bool {
        matches!(self.job, Job::Done)
    }

    /// Returns the left and right wheel speeds, which are always finite. Call it every `DT`.
    pub fn tick(&mut self, reading: Reading) -> [f32; 2] {
        let [left, right] = reading.wheel_speeds;
        let odometry = Twist { speed: (left + right) / 2.0, yaw_rate: (right - left) / TRACK };
        // An unknown pose is NaN. It is not near any point, so no stripe is skipped, and the
        // vehicle brakes.
        let pose = self.locate(reading, odometry);
        self.vehicle.update(pose, odometry);
        self.job = self.next_job(pose, odometry);

        let (vehicle, walls) = (&mut self.vehicle, &walls());
        let command = match self.job {
            Job::Transfer(_, [start, _]) => vehicle.drive_to(start, TOLERANCE, walls, &[], DT),
            Job::Mow(_, ends) => match Path::new(&ends, LOOK_AHEAD) {
                Ok(mut stripe) => vehicle.follow(&mut stripe, TOLERANCE, walls, &[], DT),
                Err(_) => vehicle.guard(Twist::default(), walls, &[], DT),
            },
            Job::Return => {
                let desired =
                    self.route_to_dock.velocity(&self.terrain, pose.position, &WHEELS.motor(), DT);
                vehicle.drive(desired, walls, &[], DT)
            }
            Job::Dock => vehicle.dock(DOCK, DOCK_TOLERANCES[0], DOCK_TOLERANCES[1], walls, &[], DT),
            Job::Done => vehicle.guard(Twist::default(), walls, &[], DT),
        };
        command.wheel_speeds(TRACK, MAX_WHEEL_SPEED)
    }

    fn locate(&mut self, Reading { fix, compass, .. }: Reading, odometry: Twist) -> Pose<Point> {
        self.estimate = self.estimate.advance(odometry, DT);
        if compass.is_finite() {
            self.estimate.heading = FRAC_PI_2 - (compass + self.sensors.declination);
        }
        self.ticks_since_fix = self.ticks_since_fix.saturating_add(1);
        let known = self.estimate.position;
        let is_first = known[0].is_nan();
        let is_plausible = |&fix: &Point| {
            if is_first {
                FENCES.iter().all(|fence| fence.allows(fix))
            } else {
                distance(known, fix) < OUTLIER_DISTANCE
            }
        };
        if let Some(fix) = fix.map(local).filter(is_plausible) {
            let blend = [0, 1].map(|axis| known[axis] + (fix[axis] - known[axis]) * FIX_WEIGHT);
            self.estimate.position = if is_first { fix } else { blend };
            self.ticks_since_fix = 0;
        }
        let is_valid = self.ticks_since_fix <= self.sensors.max_ticks_without_fix()
            && (compass + odometry.speed).is_finite();
        if is_valid { self.estimate } else { LOST }
    }

    fn next_job(&self, Pose { position, heading }: Pose<Point>, odometry: Twist) -> Job {
        let is_at = |point: Point| distance(position, point) <= TOLERANCE;
        let is_near_dock = || {
            self.route_to_dock
                .distance(&self.terrain, position)
                .is_some_and(|it| it < DOCKING_RANGE)
        };
        let is_docked = distance(position, DOCK.position) <= DOCK_TOLERANCES[0]
            && distance(from_heading::<Point>(heading), from_heading(DOCK.heading))
                <= DOCK_TOLERANCES[1]
            && odometry.speed.abs() + odometry.yaw_rate.abs() < 0.01;
        match self.job {
            Job::Transfer(number, ends) if is_at(ends[0]) => Job::Mow(number, ends),
            Job::Mow(number, ends) if is_at(ends[1]) => {
                self.job_for_stripe(number.saturating_add(1))
            }
            Job::Return if is_near_dock() => Job::Dock,
            Job::Dock if is_docked => Job::Done,
            job => job,
        }
    }

    fn job_for_stripe(&self, number: u8) -> Job {
        let radius = RADIUS + self.sensors.position_error + FENCE_GAP;
        stripe(number, radius).map_or(Job::Return, |ends| Job::Transfer(number, ends))
    }
}

fn walls() -> Walls<'static, Point> {
    Walls::new(&[]).with_fences(&FENCES)
}

/// Returns the start and end of a stripe, or `None` after the last. Odd stripes run south.
fn stripe(number: u8, radius: f32) -> Option<[Point; 2]> {
    let mut stripes = PATCHES.iter().flat_map(|&([x, y], count)| {
        (0..count).map(move |index| [x + STRIPE_WIDTH * f32::from(index), y])
    });
    let [x, y] = stripes.nth(number.into())?;
    let end = |northward: f32| {
        let hit = walls().cast([x, y], [x, y + 100.0 * northward], radius)?;
        Some([x, y + hit.distance * northward])
    };
    let northward = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
    Some([end(-northward)?, end(northward)?])
}
