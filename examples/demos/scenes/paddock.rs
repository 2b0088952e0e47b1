//! Deer flee a wolf in a concave paddock with a pond. One starts outside the fence.

use steermath::walls::{Clearance, Fence, Walls, avoid_walls_velocity, flee_among_walls_velocity};
use steermath::{Hysteresis, Motor, advance, checked, distance, nearest, seek_velocity};

use super::Point;

const CORNERS: [Point; 6] =
    [[-15.0, -15.0], [18.0, -15.0], [12.0, 4.0], [4.0, 4.0], [2.0, 16.0], [-15.0, 12.0]];
pub const FENCES: [Fence; 2] =
    [checked!(Fence::polygon(&CORNERS)), checked!(Fence::circle([-3.0, -4.0], 2.5)).keep_out()];
/// The corners of a picture that shows the whole scene.
pub const VIEW: [Point; 2] = [[-17.0, -17.0], [20.0, 18.0]];
pub const BODY: Clearance = checked!(Clearance::new(0.5, 0.2, 6.0));
pub const DT: f32 = 1.0 / 60.0;
/// The wolf catches a deer that is this near.
pub const REACH: f32 = 0.8;
pub const ALERT: Hysteresis = checked!(Hysteresis::new(6.0, 9.0));

const WOLF_SPEED: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Deer {
    pub position: Point,
    pub velocity: Point,
    pub is_alert: bool,
}

pub struct Paddock {
    pub deer: [Deer; 4],
    pub motor: Motor,
    pub wolf: Point,
}

impl Default for Paddock {
    fn default() -> Self {
        let deer = [[-12.0, -12.0], [14.0, -12.0], [-2.0, 12.0], [11.0, 13.0]]
            .map(|position| Deer { position, velocity: [0.0; 2], is_alert: false });
        Self { deer, motor: checked!(Motor::new(7.0, 20.0, 0.15)), wolf: [-6.0, -9.0] }
    }
}

impl Paddock {
    /// One frame, with a wolf that ignores fences and runs at the nearest deer.
    pub fn step(&mut self) {
        let herd = self.deer.map(|deer| deer.position);
        if let Some(quarry) = nearest(self.wolf, herd, f32::INFINITY) {
            let run = seek_velocity(self.wolf, herd[quarry], WOLF_SPEED);
            self.wolf = advance(self.wolf, run, DT);
        }
        self.react();
    }

    /// One frame of the deer alone.
    pub fn react(&mut self) {
        let (walls, wolf, motor) = (Walls::new(&[]).with_fences(&FENCES), self.wolf, self.motor);
        for deer in &mut self.deer {
            let Deer { position, velocity, .. } = *deer;
            deer.is_alert = ALERT.is_active(deer.is_alert, distance(position, wolf));
            let (notice, speed) =
                (ALERT.leave(), if deer.is_alert { motor.max_speed() } else { 0.0 });
            let desired =
                flee_among_walls_velocity(position, velocity, wolf, notice, speed, &walls, &BODY);
            let desired =
                avoid_walls_velocity(position, velocity, desired, &walls, &BODY, &motor, DT);
            let velocity = motor.drive(velocity, desired, DT);
            (deer.position, deer.velocity) = walls.step(position, velocity, BODY.radius(), DT);
        }
    }
}
