//! Agents cross three rooms. Their routes list only the doors, so they must steer around the
//! obstacles in each room.

use steermath::walls::{Clearance, Wall, Walls, avoid_walls_velocity};
use steermath::{Error, Motor, Path, checked};

use super::Point;

pub const BODY: Clearance = checked!(Clearance::new(0.5, 0.2, 6.0));
pub const DT: f32 = 1.0 / 60.0;
const MOTOR: Motor = checked!(Motor::new(4.0, 14.0, 0.08));

const fn thick(from: Point, to: Point) -> Wall<Point> {
    Wall { from, to, radius: 0.15 }
}

pub const LEVEL: [Wall<Point>; 15] = [
    thick([0.0, 0.0], [36.0, 0.0]),
    thick([36.0, 0.0], [36.0, 18.0]),
    thick([36.0, 18.0], [0.0, 18.0]),
    thick([0.0, 18.0], [0.0, 0.0]),
    thick([12.0, 0.0], [12.0, 12.0]),
    thick([12.0, 14.0], [12.0, 18.0]),
    thick([24.0, 0.0], [24.0, 3.0]),
    thick([24.0, 5.0], [24.0, 18.0]),
    Wall::circle([6.5, 7.5], 1.6),
    thick([6.5, 12.0], [6.5, 15.5]),
    Wall::circle([17.3, 8.0], 0.4),
    Wall::circle([18.0, 8.8], 0.4),
    Wall::circle([18.7, 9.6], 0.4),
    thick([28.0, 10.5], [32.0, 8.5]),
    Wall::circle([30.0, 2.5], 1.5),
];

pub const ROUTES: [[Point; 4]; 3] = [
    [[2.0, 2.0], [12.0, 13.0], [24.0, 4.0], [34.0, 15.0]],
    [[2.0, 14.5], [12.0, 13.0], [24.0, 4.0], [34.5, 2.0]],
    [[27.0, 16.0], [24.0, 4.0], [12.0, 13.0], [4.5, 4.0]],
];

pub struct Walker {
    pub position: Point,
    pub velocity: Point,
    path: Path<'static, Point>,
}

impl Walker {
    pub fn new(route: &'static [Point; 4]) -> Result<Self, Error> {
        Ok(Self { position: route[0], velocity: [0.0; 2], path: Path::new(route, 1.0)? })
    }

    pub fn step(&mut self, walls: &Walls<Point>) {
        let Self { position, velocity, .. } = *self;
        let desired = self.path.velocity(position, &MOTOR, DT);
        let desired = avoid_walls_velocity(position, velocity, desired, walls, &BODY, &MOTOR, DT);
        let velocity = MOTOR.drive(velocity, desired, DT);
        (self.position, self.velocity) = walls.step(position, velocity, BODY.radius(), DT);
    }

    pub fn has_arrived(&self) -> bool {
        self.path.is_finished(self.position, self.velocity, 0.05, &MOTOR)
    }
}
