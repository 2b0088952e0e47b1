//! The simulated world of the [mower](crate::mower): lagging wheels, noisy and failing sensors, and
//! grass.

use core::f32::consts::FRAC_PI_2;

use steermath::distance;
use steermath::wheels::{Pose, Twist};

use crate::Point;
use crate::mower::{DOCK, DT, FENCES, METERS_PER_UNIT, ORIGIN, Reading, Sensors, TRACK, WHEELS};
use crate::random::Random;

pub const BLADE_RADIUS: f32 = 0.17;
/// The spacing of the grid of tufts that represents the grass.
const TUFT: f32 = 0.1;
const COLUMNS: usize = 120;
const ROWS: usize = 100;

/// The standard deviations of the sensor noise, in meters and radians.
const FIX_NOISE: f32 = 0.05;
const COMPASS_NOISE: f32 = 0.01;
/// The wheels slip, so the encoders read high.
const ODOMETRY_GAIN: f32 = 1.02;
/// Every 40 s, one of the sensors fails for 2 s. The sensors take turns.
const OUTAGE_PERIOD: u32 = 800;
pub const OUTAGE: u32 = 40;
/// Every 30 s, one fix is all zeros and another is meters off.
const OUTLIER_PERIOD: u32 = 600;

pub struct Lawn {
    pub pose: Pose<Point>,
    pub wheel_speeds: [f32; 2],
    pub ticks: u32,
    sensors: Sensors,
    /// One bit per tuft, which is set when the tuft is cut.
    cut: [u128; ROWS],
    random: Random,
}

impl Lawn {
    pub fn new(seed: u64, sensors: Sensors) -> Self {
        let mut random = Random::new(seed);
        let pose = Pose { heading: random.between(-3.0, 3.0), ..DOCK };
        Self { pose, wheel_speeds: [0.0; 2], ticks: 0, sensors, cut: [0; ROWS], random }
    }

    /// Returns how many ticks the current sensor outage has lasted, including this tick.
    pub fn ticks_blind(&self) -> u32 {
        (self.ticks % OUTAGE_PERIOD + 1).saturating_sub(OUTAGE_PERIOD - OUTAGE)
    }

    pub fn sense(&mut self) -> Reading {
        let [x, y] = self.pose.position.map(|exact| exact + FIX_NOISE * self.random.normal());
        let units = |meters: f32, axis: usize| {
            ORIGIN[axis] + libm::roundf(meters / METERS_PER_UNIT[axis]) as i32
        };
        let mut reading = Reading {
            fix: self
                .ticks
                .is_multiple_of(self.sensors.ticks_per_fix.into())
                .then(|| [units(y, 0), units(x, 1)]),
            compass: FRAC_PI_2 - self.pose.heading - self.sensors.declination
                + COMPASS_NOISE * self.random.normal(),
            wheel_speeds: self.wheel_speeds.map(|speed| speed * ODOMETRY_GAIN),
        };
        match self.ticks % OUTLIER_PERIOD {
            100 => reading.fix = Some([0, 0]),
            400 => reading.fix = Some([units(y - 2.0, 0), units(x + 2.0, 1)]),
            _ => {}
        }
        match (self.ticks_blind() > 0).then_some(self.ticks / OUTAGE_PERIOD % 3) {
            Some(0) => reading.fix = None,
            Some(1) => reading.compass = f32::NAN,
            Some(_) => reading.wheel_speeds[0] = f32::NAN,
            None => {}
        }
        reading
    }

    pub fn act(&mut self, command: [f32; 2]) {
        let fraction = DT / (DT + WHEELS.motor().response_time());
        for (speed, command) in self.wheel_speeds.iter_mut().zip(command) {
            *speed += (command - *speed) * fraction;
        }
        let [left, right] = self.wheel_speeds;
        let twist = Twist { speed: (left + right) / 2.0, yaw_rate: (right - left) / TRACK };
        (self.pose, self.ticks) = (self.pose.advance(twist, DT), self.ticks + 1);
        let [column, row] = self.pose.position.map(|meters| (meters / TUFT) as usize);
        for row in row.saturating_sub(2)..ROWS.min(row + 3) {
            for column in column.saturating_sub(2)..COLUMNS.min(column + 3) {
                if !self.is_cut(column, row)
                    && distance(tuft(column, row), self.pose.position) <= BLADE_RADIUS
                {
                    self.cut[row] |= 1 << column;
                }
            }
        }
    }

    /// Every tuft of the garden, and whether it is cut.
    pub fn tufts(&self) -> impl Iterator<Item = (Point, bool)> {
        let cells = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)));
        let tufts = cells.map(|(column, row)| (tuft(column, row), self.is_cut(column, row)));
        tufts.filter(|&(at, _)| FENCES.iter().all(|fence| fence.allows(at)))
    }

    /// Returns the fraction of the grass that is cut, counting all grass up to the fence.
    pub fn fraction_cut(&self) -> f32 {
        let count = |(cut, all), (_, is_cut)| (cut + u16::from(is_cut), all + 1_u16);
        let (cut, all) = self.tufts().fold((0, 0), count);
        f32::from(cut) / f32::from(all)
    }

    fn is_cut(&self, column: usize, row: usize) -> bool {
        self.cut[row] >> column & 1 == 1
    }
}

fn tuft(column: usize, row: usize) -> Point {
    [column, row].map(|index| (index as f32 + 0.5) * TUFT)
}
