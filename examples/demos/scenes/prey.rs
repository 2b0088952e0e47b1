//! Prey flee from a player who follows a fixed route and drives some of them into a corner. Three
//! chasers follow the player.

use steermath::{
    Bounds, Error, Motor, batch, chain, checked, distance, flee_velocity, seek_velocity,
};

use super::Point;
use super::random::Random;

pub const FIELD: Bounds<2> = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
pub const NOTICE_RADIUS: f32 = 3.0;
pub const FLEE_SPEED: f32 = 6.0;
pub const DT: f32 = 1.0 / 60.0;
/// The number of frames that the player needs for the whole route.
pub const FRAMES: usize = 960;

const PLAYER: Motor = checked!(Motor::new(5.0, 30.0, 0.1));
const CHASER: Motor = checked!(Motor::new(3.5, 10.0, 0.2));
const ROUTE: [Point; 6] =
    [[0.0, 0.0], [8.0, 4.5], [8.8, 8.6], [1.0, 3.0], [-4.0, 8.2], [-8.8, 8.6]];
const START: Point = [-8.0, -7.0];

pub struct Prey<'a> {
    pub positions: &'a mut [Point],
    pub velocities: &'a mut [Point],
    pub notice_radius: f32,
    pub flee_speed: f32,
    pub player: Point,
    /// The position and velocity of each chaser.
    pub chasers: [(Point, Point); 3],
    player_velocity: Point,
    waypoint: usize,
}

impl<'a> Prey<'a> {
    pub fn new(seed: u64, positions: &'a mut [Point], velocities: &'a mut [Point]) -> Self {
        let mut random = Random::new(seed);
        positions.fill_with(|| random.point(-9.0, 9.0));
        velocities.fill([0.0; 2]);
        Self {
            positions,
            velocities,
            notice_radius: NOTICE_RADIUS,
            flee_speed: FLEE_SPEED,
            player: START,
            chasers: [[-9.5, -2.0], [-9.5, -9.5], [-2.0, -9.5]].map(|at| (at, [0.0; 2])),
            player_velocity: [0.0; 2],
            waypoint: 0,
        }
    }

    /// One frame, with the player on the scripted route.
    pub fn step(&mut self) -> Result<(), Error> {
        let target = ROUTE.get(self.waypoint).copied().unwrap_or(START);
        if distance(self.player, target) < 0.4 {
            self.waypoint = (self.waypoint + 1) % (ROUTE.len() + 1);
        }
        let desired = seek_velocity(self.player, target, PLAYER.max_speed());
        let velocity = PLAYER.drive(self.player_velocity, desired, DT);
        (self.player, self.player_velocity) = FIELD.step(self.player, velocity, DT);
        self.react()
    }

    /// One frame of everyone but the player.
    pub fn react(&mut self) -> Result<(), Error> {
        let pack = self.chasers;
        for (position, velocity) in &mut self.chasers {
            let chase = seek_velocity(*position, self.player, CHASER.max_speed());
            let separation = pack.map(|(other, _)| flee_velocity(*position, other, 1.2, 2.0));
            let desired = chain(separation.into_iter().chain([chase]), None);
            (*position, *velocity) =
                FIELD.step(*position, CHASER.drive(*velocity, desired, DT), DT);
        }
        let (radius, speed) = (self.notice_radius, self.flee_speed);
        batch::flee_velocity(self.positions, self.player, radius, speed, self.velocities)?;
        batch::step(&FIELD, self.positions, self.velocities, DT)
    }
}
