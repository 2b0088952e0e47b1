//! A mower's control loop, meant to be copied. It mows stripes in a concave garden with a pond,
//! using satellite fixes, a compass and two wheel encoders. Units are meters, seconds and radians.
//! The x axis points east and the y axis points north.

use core::f32::consts::FRAC_PI_2;

use steermath::walls::{Clearance, Fence, Walls};
use steermath::wheels::{Pose, Twist, Wheels};
use steermath::{Motor, Path, checked, distance};

/// Latitude and longitude in units of 1e-7 degrees, as receivers give them.
pub type Fix = [i32; 2];
type Point = [f32; 2];

/// The loop runs at 20 Hz.
pub const DT: f32 = 0.05;
pub const ORIGIN: Fix = [525_163_000, 133_777_000];
/// The size of one unit of a [`Fix`] northward and eastward, at the origin's latitude.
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

pub const WHEELS: Wheels = checked!(Wheels::new(checked!(Motor::new(0.6, 0.8, 0.15)), 1.2));
pub const RADIUS: f32 = 0.2;
/// The position estimate may be 0.05 m off, so the mower steers as if it were that much larger.
const BODY: Clearance = checked!(Clearance::new(RADIUS + 0.05, 0.06, 6.0));
pub const TRACK: f32 = 0.35;
pub const MAX_WHEEL_SPEED: f32 = 0.7;

/// The weight of each fix in the position estimate. With unfiltered fixes, noise would move the
/// mower through its fence.
const FIX_WEIGHT: f32 = 0.2;
/// A fix this far from the estimate is rejected as an outlier. A mower that is carried elsewhere
/// therefore stands still until it is restarted.
const OUTLIER_DISTANCE: f32 = 1.0;
/// The mower drives on odometry alone for at most this many ticks.
pub const MAX_TICKS_WITHOUT_FIX: u8 = 10;

/// One reading of the sensors. Any number may be NaN.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The satellite fix. It is `None` between fixes and when the signal is lost.
    pub fix: Option<Fix>,
    /// The compass bearing, clockwise from north.
    pub compass: f32,
    /// The speeds from the left and right encoders, in meters per second.
    pub wheel_speeds: [f32; 2],
}

#[derive(Clone, Copy)]
pub struct Mower {
    estimate: Pose<Point>,
    ticks_since_fix: u8,
    command: Twist,
    next_stripe: u8,
    /// The start and end of the current stripe, or `None` when the lawn is done.
    stripe: Option<[Point; 2]>,
    is_on_stripe: bool,
}

const LOST: Pose<Point> = Pose { position: [f32::NAN; 2], heading: f32::NAN };

impl Default for Mower {
    fn default() -> Self {
        Self {
            estimate: LOST,
            ticks_since_fix: u8::MAX,
            command: Twist::default(),
            next_stripe: 1,
            stripe: stripe(0, &Walls::new(&[]).with_fences(&FENCES)),
            is_on_stripe: false,
        }
    }
}

impl Mower {
    pub fn is_done(&self) -> bool {
        self.stripe.is_none()
    }

    /// Returns the left and right wheel speeds, which are always finite. Call it every `DT`.
    pub fn tick(&mut self, reading: Reading) -> [f32; 2] {
        let walls = Walls::new(&[]).with_fences(&FENCES);
        // An unknown pose is NaN. It is not near any point, so no stripe is skipped, and every call
        // below responds to it by braking.
        let pose = self.locate(reading);
        self.note_progress(pose.position, &walls);
        let desired = match self.stripe {
            Some(ends) if self.is_on_stripe => Path::new(&ends, LOOK_AHEAD)
                .map_or([0.0; 2], |mut path| path.velocity(pose.position, &WHEELS.motor(), DT)),
            Some([start, _]) => WHEELS.arrive_velocity(pose, start, TOLERANCE, DT),
            None => [0.0; 2],
        };
        self.command = WHEELS.drive_among_walls(pose, self.command, desired, &walls, &BODY, DT);
        self.command.wheel_speeds(TRACK, MAX_WHEEL_SPEED)
    }

    fn locate(
        &mut self,
        Reading { fix, compass, wheel_speeds: [left, right] }: Reading,
    ) -> Pose<Point> {
        let odometry = Twist { speed: (left + right) / 2.0, yaw_rate: (right - left) / TRACK };
        self.estimate = self.estimate.advance(odometry, DT);
        if compass.is_finite() {
            self.estimate.heading = FRAC_PI_2 - compass;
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
        let is_valid =
            self.ticks_since_fix <= MAX_TICKS_WITHOUT_FIX && (compass + odometry.speed).is_finite();
        if is_valid { self.estimate } else { LOST }
    }

    fn note_progress(&mut self, position: Point, walls: &Walls<Point>) {
        let Some([start, end]) = self.stripe else { return };
        if !self.is_on_stripe {
            self.is_on_stripe = distance(position, start) <= TOLERANCE;
        } else if distance(position, end) <= TOLERANCE {
            (self.stripe, self.is_on_stripe) = (stripe(self.next_stripe, walls), false);
            self.next_stripe = self.next_stripe.saturating_add(1);
        }
    }
}

/// Returns the start and end of a stripe, or `None` after the last. Odd stripes run south.
fn stripe(number: u8, walls: &Walls<Point>) -> Option<[Point; 2]> {
    let mut stripes = PATCHES.iter().flat_map(|&([x, y], count)| {
        (0..count).map(move |index| [x + STRIPE_WIDTH * f32::from(index), y])
    });
    let [x, y] = stripes.nth(number.into())?;
    let end = |northward: f32| {
        let hit = walls.cast([x, y], [x, y + 100.0 * northward], BODY.radius() + BODY.margin())?;
        Some([x, y + hit.distance * northward])
    };
    let northward = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
    Some([end(-northward)?, end(northward)?])
}
