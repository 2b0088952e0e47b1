//! A mower's control loop, to copy. It mows stripes in a concave garden with a pond, by satellite
//! fixes, a compass and two wheel encoders. Metres, seconds and radians; x is east and y is north.

use core::f32::consts::FRAC_PI_2;

use steermath::walls::{Clearance, Fence, Walls};
use steermath::wheels::{Pose, Twist, Wheels};
use steermath::{Motor, Path, chain, checked, distance, offset, scale};

/// Latitude and longitude in units of 1e-7 degrees, as receivers give them.
pub type Fix = [i32; 2];
type Point = [f32; 2];

/// The loop runs at 20 Hz.
pub const DT: f32 = 0.05;
pub const ORIGIN: Fix = [525_163_000, 133_777_000];
/// North and east, at the origin's latitude.
pub const METRES_A_UNIT: [f32; 2] = [0.011_128, 0.006_788];

/// The origin is taken off in integers. An `f32` holds a latitude only to the nearest 0.4 m.
pub const fn local([latitude, longitude]: Fix) -> Point {
    let (north, east) = (latitude.wrapping_sub(ORIGIN[0]), longitude.wrapping_sub(ORIGIN[1]));
    [east as f32 * METRES_A_UNIT[1], north as f32 * METRES_A_UNIT[0]]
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

/// The garden in patches, each a point of its westmost stripe and a number of stripes. A stripe runs
/// north and south from there, as far as the fences let it.
const PATCHES: [(Point, u8); 4] =
    [([0.34, 1.0], 6), ([1.84, 5.0], 10), ([1.84, 1.0], 10), ([4.35, 1.0], 30)];
const STRIPE_WIDTH: f32 = 0.252;
const LOOK_AHEAD: f32 = 0.3;
/// A stripe is begun and ended within this distance of its ends.
const TOLERANCE: f32 = 0.06;

pub const WHEELS: Wheels = checked!(Wheels::new(checked!(Motor::new(0.6, 0.8, 0.15)), 1.2));
pub const RADIUS: f32 = 0.2;
/// Its estimate of where it is may be 0.05 off, so it steers as if it were that much larger.
const BODY: Clearance = checked!(Clearance::new(RADIUS + 0.05, 0.06, 6.0));
pub const TRACK: f32 = 0.35;
pub const MAX_WHEEL_SPEED: f32 = 0.7;

/// How much of each fix is believed. With raw fixes, noise would walk the mower through its fence.
const FIX_WEIGHT: f32 = 0.2;
/// A fix this far from the estimate is wild. So a mower that is carried off stands still until it is restarted.
const WILD: f32 = 1.0;
/// It drives on odometry alone for at most this many ticks.
pub const PATIENCE: u8 = 10;

/// What the sensors say. Any number may be NaN.
#[derive(Clone, Copy)]
pub struct Reading {
    /// `None` between fixes, and when the sky is lost.
    pub fix: Option<Fix>,
    /// Clockwise from north.
    pub compass: f32,
    /// The left and right encoders, in metres a second.
    pub wheel_speeds: [f32; 2],
}

#[derive(Clone, Copy)]
pub struct Mower {
    estimate: Pose<Point>,
    ticks_since_fix: u8,
    command: Twist,
    next_stripe: u8,
    /// From where to where it mows next, or `None` when the lawn is done.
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

    /// Call it every `DT`. It gives the speeds of the left and right wheels, which are always finite.
    pub fn tick(&mut self, reading: Reading) -> [f32; 2] {
        let walls = Walls::new(&[]).with_fences(&FENCES);
        // A lost pose is near nothing, so it skips no stripe, and every call answers it by braking.
        let pose = self.locate(reading);
        self.note_progress(pose.position, &walls);
        let wish = match self.stripe {
            Some(ends) if self.is_on_stripe => Path::new(&ends, LOOK_AHEAD)
                .map_or([0.0; 2], |mut path| path.velocity(pose.position, &WHEELS.motor(), DT)),
            Some([start, _]) => WHEELS.arrive_velocity(pose, start, TOLERANCE, DT),
            None => [0.0; 2],
        };
        self.command = WHEELS.drive_among_walls(pose, self.command, wish, &walls, &BODY, DT);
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
        let is_likely = |&fix: &Point| {
            if is_first {
                FENCES.iter().all(|fence| fence.allows(fix))
            } else {
                distance(known, fix) < WILD
            }
        };
        if let Some(fix) = fix.map(local).filter(is_likely) {
            let blend = chain([known, scale(offset(known, fix), FIX_WEIGHT)], None);
            self.estimate.position = if is_first { fix } else { blend };
            self.ticks_since_fix = 0;
        }
        let is_sure = self.ticks_since_fix <= PATIENCE && (compass + odometry.speed).is_finite();
        if is_sure { self.estimate } else { LOST }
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

/// The start and end of a stripe, or `None` past the last. Every other one runs south.
fn stripe(number: u8, walls: &Walls<Point>) -> Option<[Point; 2]> {
    let mut stripes = PATCHES.iter().flat_map(|&([x, y], count)| {
        (0..count).map(move |place| [x + STRIPE_WIDTH * f32::from(place), y])
    });
    let [x, y] = stripes.nth(number.into())?;
    let end = |northward: f32| {
        let hit = walls.cast([x, y], [x, y + 100.0 * northward], BODY.radius() + BODY.margin())?;
        Some([x, y + hit.distance * northward])
    };
    let northward = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
    Some([end(-northward)?, end(northward)?])
}
