//! A simulated machine that lags behind its commands. It moves in `f64` and shares no code with the
//! library, so it can judge a `Vehicle`.

use steermath::walls::Wall;
use steermath::wheels::{Pose, Twist};

use crate::Point;

type Position = [f64; 2];

/// Each tick is integrated in this many steps.
const STEPS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub radius: f32,
    /// The time constants with which the speed and the yaw rate follow their commands.
    pub lags: [f32; 2],
    /// Each command takes effect this many quarters of a tick late, from 0 to 4.
    pub dead_quarters: u8,
    /// Whether it is a car whose steering lags, and not its yaw rate.
    pub has_servo: bool,
    /// The motor saturates at this acceleration.
    pub max_acceleration: f32,
    pub command: Twist,
    /// The positions through the last tick, ending with the current one.
    track: [Position; STEPS + 1],
    heading: f64,
    /// The speed, and the yaw rate or, with a servo, the curvature.
    rates: [f64; 2],
}

impl Machine {
    /// Creates a machine that is going straight at `speed`.
    pub fn new(pose: Pose<Point>, radius: f32, lag: f32, speed: f32) -> Self {
        Self {
            radius,
            lags: [lag; 2],
            dead_quarters: 0,
            has_servo: false,
            max_acceleration: f32::INFINITY,
            command: Twist { speed, yaw_rate: 0.0 },
            track: [pose.position.map(f64::from); STEPS + 1],
            heading: pose.heading.into(),
            rates: [speed.into(), 0.0],
        }
    }

    pub fn pose(&self) -> Pose<Point> {
        let heading = libm::remainder(self.heading, core::f64::consts::TAU) as f32;
        Pose { position: self.track[STEPS].map(|x| x as f32), heading }
    }

    pub fn twist(&self) -> Twist {
        let [speed, turn] = self.rates;
        Twist {
            speed: speed as f32,
            yaw_rate: if self.has_servo { speed * turn } else { turn } as f32,
        }
    }

    pub fn obey(&mut self, command: Twist, dt: f32) {
        let [old_goals, new_goals] = [self.command, command].map(|Twist { speed, yaw_rate }| {
            let turn = if self.has_servo && speed != 0.0 { yaw_rate / speed } else { yaw_rate };
            [speed, turn].map(f64::from)
        });
        let dt = f64::from(dt) / STEPS as f64;
        let lags = self.lags.map(f64::from);
        let fractions = lags.map(|lag| -libm::expm1(-dt / lag));
        (self.command, self.track[0]) = (command, self.track[STEPS]);
        for step in 0..STEPS {
            let goals = if step < self.dead_quarters.into() { old_goals } else { new_goals };
            let [distance, turn] = [0, 1].map(|it| {
                let limit = if it == 0 { f64::from(self.max_acceleration) * dt } else { f64::MAX };
                let change = (goals[it] - self.rates[it]) * fractions[it];
                let limited = change.clamp(-limit, limit);
                self.rates[it] += limited;
                // The first is the exact integral of a first-order lag, and the second of a ramp.
                if limited == change {
                    goals[it] * dt - change * lags[it]
                } else {
                    (self.rates[it] - 0.5 * limited) * dt
                }
            });
            let turn = if self.has_servo { turn * distance / dt } else { turn };
            let chord = if turn.abs() < 1e-9 {
                distance
            } else {
                distance * libm::sin(0.5 * turn) / (0.5 * turn)
            };
            let ((sin, cos), [x, y]) = (libm::sincos(self.heading + 0.5 * turn), self.track[step]);
            self.track[step + 1] = [x + chord * cos, y + chord * sin];
            self.heading += turn;
        }
        assert!(self.track[STEPS][0].is_finite(), "a NaN would hide every contact");
    }

    /// Returns the least gap to any of the walls during the last tick. It is negative for a
    /// contact.
    pub fn gap_to_walls(&self, walls: impl IntoIterator<Item = Wall<Point>>) -> f64 {
        let gap = |Wall { from, to, radius }: Wall<Point>| {
            let wall = [from, to].map(|end| end.map(f64::from));
            let squares =
                self.track.windows(2).map(|step| square_between([step[0], step[1]], wall));
            libm::sqrt(squares.fold(f64::INFINITY, f64::min)) - f64::from(radius)
        };
        walls.into_iter().map(gap).fold(f64::INFINITY, f64::min) - f64::from(self.radius)
    }

    /// Returns the least gap to another machine during the last tick.
    pub fn gap_to(&self, other: &Self) -> f64 {
        let offset = |step: usize| minus(self.track[step], other.track[step]);
        let squares = (0..STEPS).map(|step| square_to([0.0; 2], [offset(step), offset(step + 1)]));
        libm::sqrt(squares.fold(f64::INFINITY, f64::min)) - f64::from(self.radius + other.radius)
    }
}

fn minus(a: Position, b: Position) -> Position {
    [a[0] - b[0], a[1] - b[1]]
}

fn dot(a: Position, b: Position) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// Returns the squared distance from a point to a segment.
fn square_to(point: Position, [from, to]: [Position; 2]) -> f64 {
    let (along, offset) = (minus(to, from), minus(point, from));
    let fraction = (dot(offset, along) / dot(along, along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    let rest = minus(offset, along.map(|x| x * fraction));
    dot(rest, rest)
}

/// Returns the squared distance between two segments.
fn square_between(a: [Position; 2], b: [Position; 2]) -> f64 {
    let straddles = |[from, to]: [Position; 2], ends: [Position; 2]| {
        let [x, y] = minus(to, from);
        let [first, second] = ends.map(|end| dot([-y, x], minus(end, from)));
        first * second < 0.0
    };
    if straddles(a, b) && straddles(b, a) {
        return 0.0;
    }
    square_to(a[0], b).min(square_to(a[1], b)).min(square_to(b[0], a)).min(square_to(b[1], a))
}
