//! A `Vehicle` on a simulated machine, among walls.

use scenes::Point;
use scenes::machine::Machine;
use scenes::random::Random;
use steermath::walls::{Fence, Wall, Walls};
use steermath::wheels::{Pose, Twist, Vehicle, Wheels};
use steermath::{Motor, advance, distance, scale};

/// Builds wheels from their max speed, acceleration and response time, and from their yaw rate,
/// turning radius and min speed.
pub fn wheels(
    [speed, acceleration, lag]: [f32; 3],
    [yaw_rate, radius, min_speed]: [f32; 3],
) -> Wheels {
    let wheels = Wheels::new(Motor::new(speed, acceleration, lag).unwrap(), yaw_rate).unwrap();
    wheels.with_turning_radius(radius).unwrap().with_min_speed(min_speed).unwrap()
}

pub fn pose(x: f32, y: f32, heading: f32) -> Pose<Point> {
    Pose { position: [x, y], heading }
}

/// Returns the corners of a rectangle around the origin.
pub const fn rectangle(x: f32, y: f32) -> [Point; 4] {
    [[-x, -y], [x, -y], [x, y], [-x, y]]
}

/// Returns the walls that join the corners in a loop.
pub fn outline(corners: &[Point]) -> Vec<Wall<Point>> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(&from, &to)| Wall::line(from, to)).collect()
}

#[derive(Clone, Debug, Default)]
pub struct Level<'a> {
    pub walls: Vec<Wall<Point>>,
    pub fences: Vec<Fence<'a>>,
}

impl<'a> Level<'a> {
    pub fn of(walls: impl Into<Vec<Wall<Point>>>) -> Self {
        Self { walls: walls.into(), fences: Vec::new() }
    }

    pub fn fenced(corners: &'a [Point]) -> Self {
        Self { walls: Vec::new(), fences: vec![Fence::polygon(corners).unwrap()] }
    }

    /// A room of 20 by 20, with posts and short walls in it.
    pub fn cluttered(random: &mut Random) -> Self {
        let mut walls = outline(&rectangle(10.0, 10.0));
        for _ in 0..6 {
            walls.push(Wall::circle(random.point(-9.0, 9.0), random.between(0.0, 0.8)));
        }
        for _ in 0..4 {
            let (from, span) =
                (random.point(-9.0, 9.0), scale(random.direction(), random.between(1.0, 4.0)));
            walls.push(Wall::line(from, advance(from, span, 1.0)));
        }
        Self::of(walls)
    }

    pub fn walls(&self) -> Walls<'_, Point> {
        Walls::new(&self.walls).with_fences(&self.fences)
    }

    /// Returns a machine's least gap to the walls and fences during its last tick.
    pub fn gap(&self, machine: &Machine) -> f64 {
        machine.gap_to_walls(
            self.walls.iter().copied().chain(self.fences.iter().flat_map(Fence::walls)),
        )
    }

    /// Returns a pose within `extent` of the origin, with at least `room` around it.
    pub fn free_pose(&self, random: &mut Random, extent: f32, room: f32) -> Pose<Point> {
        loop {
            let pose = Pose {
                position: random.point(-extent, extent),
                heading: random.between(-3.2, 3.2),
            };
            if self.gap(&Machine::new(pose, room, 0.0, 0.0)) > 0.0 {
                return pose;
            }
        }
    }
}

/// The largest errors of the measurements.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    pub position: f32,
    pub heading: f32,
    pub speed: f32,
    pub yaw_rate: f32,
}

#[derive(Clone, Debug)]
pub struct Robot {
    pub vehicle: Vehicle<Point>,
    pub machine: Machine,
    pub wheels: Wheels,
    pub dt: f32,
    pub noise: Noise,
    /// Whether each error lasts about 20 ticks, and not just one.
    pub has_bias: bool,
    pub is_lost: bool,
    /// The least gap to a wall so far.
    pub nearest: f64,
    pub traveled: f32,
    reverse: f32,
    /// The current errors as fractions of `noise`, and the direction of that of the position.
    errors: ([f32; 4], Point),
    random: Random,
}

impl Robot {
    /// Creates a robot that lags by its response time, and runs at 20 Hz. A boat is under way.
    pub fn new(pose: Pose<Point>, radius: f32, wheels: Wheels) -> Self {
        Self {
            vehicle: Vehicle::new(pose, radius, wheels),
            machine: Machine::new(pose, radius, wheels.motor().response_time(), wheels.min_speed()),
            wheels,
            dt: 0.05,
            noise: Noise::default(),
            has_bias: false,
            is_lost: false,
            nearest: f64::INFINITY,
            traveled: 0.0,
            reverse: 0.0,
            errors: ([0.0; 4], [0.0; 2]),
            random: Random::new(pose.heading.to_bits().into()),
        }
    }

    pub fn with_reverse(self, reverse: f32) -> Self {
        Self { vehicle: self.vehicle.with_reverse(reverse), reverse, ..self }
    }

    /// Returns the robot with noisy sensors, and with the errors that the docs say to declare.
    pub fn with_declared_noise(self, noise: Noise) -> Self {
        let turn_error = if self.machine.has_servo {
            noise.yaw_rate + noise.speed / self.wheels.turning_radius()
        } else {
            0.0
        };
        let vehicle = (self.vehicle.with_position_error(noise.position))
            .with_heading_error(noise.heading + turn_error * self.wheels.motor().response_time());
        Self { vehicle, noise, ..self }
    }

    /// Turns up to this many quarters of a tick of the response time into dead time.
    pub fn set_dead_time(&mut self, quarters: u8) {
        let (response_time, quarter) = (self.wheels.motor().response_time(), self.dt / 4.0);
        self.machine.dead_quarters = quarters.min((response_time / quarter) as u8);
        self.machine.lags =
            [(response_time - f32::from(self.machine.dead_quarters) * quarter).max(0.0); 2];
    }

    pub fn position(&self) -> Point {
        self.machine.pose().position
    }

    pub fn ticks(&self, seconds: f32) -> usize {
        (seconds / self.dt).round() as usize
    }

    pub fn is_at_rest(&self) -> bool {
        let Twist { speed, yaw_rate } = self.machine.twist();
        self.machine.command == Twist::default() && speed.abs() < 1e-3 && yaw_rate.abs() < 1e-3
    }

    pub fn has_parked_at(&self, goal: Point, tolerance: f32) -> bool {
        self.is_at_rest() && distance(self.position(), goal) <= tolerance
    }

    /// Updates the vehicle from the sensors.
    pub fn sense(&mut self) {
        let (pose, twist, random) = (self.machine.pose(), self.machine.twist(), &mut self.random);
        if !self.has_bias || random.below(20) == 0 {
            // A bias is always as large as it may be.
            let mut fraction = || {
                if self.has_bias {
                    1.0 - 2.0 * random.below(2) as f32
                } else {
                    random.between(-1.0, 1.0)
                }
            };
            self.errors = ([(); 4].map(|()| fraction()), random.direction());
        }
        let ([position, heading, speed, yaw_rate], direction) = self.errors;
        let pose = Pose {
            position: advance(pose.position, scale(direction, position), self.noise.position),
            heading: if self.is_lost {
                f32::NAN
            } else {
                pose.heading + heading * self.noise.heading
            },
        };
        let (speed, yaw_rate) = (
            twist.speed + speed * self.noise.speed,
            twist.yaw_rate + yaw_rate * self.noise.yaw_rate,
        );
        self.vehicle.update(pose, Twist { speed, yaw_rate });
    }

    /// Moves the machine, and fails if the command is past its limits.
    pub fn obey(&mut self, command: Twist, level: &Level) {
        let (wheels, motor, turn) = (self.wheels, self.wheels.motor(), command.yaw_rate.abs());
        let gain = command.speed.abs() - self.machine.command.speed.abs();
        assert!(
            (wheels.min_speed() - self.reverse..=motor.max_speed()).contains(&command.speed)
                && gain
                    <= motor.max_acceleration() * self.dt
                        + self.noise.speed
                        + 1e-6 * motor.max_speed()
                && turn <= wheels.max_yaw_rate()
                && turn * wheels.turning_radius() <= command.speed.abs() * (1.0 + 1e-6),
            "{command:?} after {:?} is past {wheels:?}",
            self.machine.command
        );
        self.machine.obey(command, self.dt);
        self.nearest = self.nearest.min(level.gap(&self.machine));
        self.traveled += self.machine.twist().speed.abs() * self.dt;
    }

    /// Runs one tick of a robot that is alone.
    pub fn tick(
        &mut self,
        level: &Level,
        call: impl FnOnce(&mut Vehicle<Point>, &Walls<Point>, f32) -> Twist,
    ) {
        self.sense();
        let command = call(&mut self.vehicle, &level.walls(), self.dt);
        self.obey(command, level);
    }

    /// Runs ticks until `is_done`, and returns the time taken, or `None` after `seconds`.
    pub fn run_until(
        &mut self,
        level: &Level,
        seconds: f32,
        mut call: impl FnMut(&mut Vehicle<Point>, &Walls<Point>, f32) -> Twist,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Option<f32> {
        let ticks = (1..=self.ticks(seconds)).find(|_| {
            self.tick(level, &mut call);
            is_done(self)
        });
        ticks.map(|ticks| ticks as f32 * self.dt)
    }

    /// Drives until it rests within `tolerance` of a goal, or for a boat, passes that near.
    pub fn drive_to(
        &mut self,
        goal: Point,
        tolerance: f32,
        level: &Level,
        seconds: f32,
    ) -> Option<f32> {
        let is_boat = self.wheels.min_speed() > 0.0;
        self.run_until(
            level,
            seconds,
            |vehicle, walls, dt| vehicle.drive_to(goal, tolerance, walls, &[], dt),
            |it| distance(it.position(), goal) <= tolerance && (is_boat || it.is_at_rest()),
        )
    }
}

/// Runs one tick of a fleet, and returns the least gap between two of its robots.
pub fn tick_fleet(
    fleet: &mut [Robot],
    level: &Level,
    mut call: impl FnMut(usize, &mut Robot, &[Vehicle<Point>]) -> Twist,
) -> f64 {
    fleet.iter_mut().for_each(Robot::sense);
    let others: Vec<_> = fleet.iter().map(|robot| robot.vehicle).collect();
    for (index, robot) in fleet.iter_mut().enumerate() {
        let command = call(index, robot, &others);
        robot.obey(command, level);
    }
    let pairs = (0..fleet.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    pairs
        .map(|(one, other)| fleet[one].machine.gap_to(&fleet[other].machine))
        .fold(f64::INFINITY, f64::min)
}

/// Returns a differential drive or a car, which may reverse, at a free pose of a level.
pub fn random_robot(random: &mut Random, level: &Level, is_car: bool, reverses: bool) -> Robot {
    let motor = [random.between(0.5, 4.0), random.between(0.5, 5.0), random.between(0.0, 0.6)];
    let turning_radius = if is_car { random.between(0.3, 1.5) } else { 0.0 };
    let (wheels, radius) =
        (wheels(motor, [random.between(0.7, 4.0), turning_radius, 0.0]), random.between(0.15, 0.5));
    let start = level.free_pose(random, 8.0, radius + 2.0 * turning_radius + 0.5);
    let robot = Robot { dt: 1.0 / random.between(10.0, 50.0), ..Robot::new(start, radius, wheels) };
    robot.with_reverse(if reverses { motor[0] * random.between(0.3, 1.0) } else { 0.0 })
}

/// A joystick that is pushed to a random position, and held there for up to three seconds.
pub struct Joystick {
    random: Random,
    command: Twist,
    time_left: f32,
}

impl Joystick {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), command: Twist::default(), time_left: 0.0 }
    }

    pub fn read(&mut self, dt: f32) -> Twist {
        let random = &mut self.random;
        self.time_left -= dt;
        if self.time_left <= 0.0 {
            let mut axis = |low: f32, high: f32| {
                if random.below(4) == 0 { 0.0 } else { random.between(low, high) }
            };
            self.command = Twist { speed: axis(-3.0, 6.0), yaw_rate: axis(-4.0, 4.0) };
            self.time_left = random.between(0.0, 1.0).powi(2) * 3.0;
        }
        self.command
    }
}
