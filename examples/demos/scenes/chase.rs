//! A horde of three sizes chases a player through the rooms.

use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Clearance, Walls, avoid_walls_velocity};
use steermath::{Error, Motor, Path, arrive_velocity, batch, checked, seek_velocity};

use super::Point;
use super::rooms::{DT, LEVEL};

const TRAFFIC: Traffic = checked!(Traffic::new(0.15, 2.0));
const HORDE: usize = 54;
/// The three sizes of agent. Small agents are fast, and large ones are slow to start and stop.
pub const KINDS: [(Clearance, Motor); 3] = [
    (checked!(Clearance::new(0.25, 0.1, 6.0)), checked!(Motor::new(3.0, 12.0, 0.1))),
    (checked!(Clearance::new(0.4, 0.1, 6.0)), checked!(Motor::new(2.5, 8.0, 0.1))),
    (checked!(Clearance::new(0.65, 0.1, 6.0)), checked!(Motor::new(2.0, 4.0, 0.2))),
];
const PLAYER: (Clearance, Motor) =
    (checked!(Clearance::new(0.4, 0.2, 6.0)), checked!(Motor::new(2.5, 14.0, 0.08)));
const ROUTE: [Point; 5] = [[10.0, 11.0], [12.0, 13.0], [20.0, 13.0], [24.0, 4.0], [34.0, 16.0]];
/// The doors, from left to right.
const DOORS: [Point; 2] = [[12.0, 13.0], [24.0, 4.0]];

pub struct Chase {
    /// The player, then the horde.
    pub agents: [Agent<Point>; 1 + HORDE],
    route: Path<'static, Point>,
    storage: [u32; Traffic::storage_needed(1 + HORDE)],
}

/// Returns the index into [`KINDS`] for a member of the horde.
pub fn kind_of(member: usize) -> usize {
    [0, 1, 0, 1, 0, 2][member % 6]
}

pub fn room_of([x, _]: Point) -> usize {
    DOORS.iter().filter(|door| x > door[0]).count()
}

impl Chase {
    pub fn new() -> Result<Self, Error> {
        let mut agents = [Agent::scripted(ROUTE[0], [0.0; 2], PLAYER.0.radius()); 1 + HORDE];
        let cells =
            (0..8 * 12).map(|cell| [cell / 12, cell % 12].map(|index| 1.0 + 1.4 * index as f32));
        let starts = cells.filter(|&[x, y]| x < 4.0 || y < 5.5);
        for (member, (agent, start)) in agents[1..].iter_mut().zip(starts).enumerate() {
            let (body, motor) = KINDS[kind_of(member)];
            *agent = Agent::new(start, body.radius(), motor);
        }
        // The player joins the party too. Otherwise the horde would circle it.
        agents.iter_mut().for_each(|agent| agent.party = 1);
        Ok(Self { agents, route: Path::new(&ROUTE, 1.0)?, storage: [0; _] })
    }

    /// Runs one frame. The player runs to `goal` if there is one, and otherwise follows its route.
    pub fn step(&mut self, goal: Option<Point>) -> Result<(), Error> {
        let ([player, horde @ ..], walls) = (&mut self.agents, Walls::new(&LEVEL));
        let (Agent { position: prey, velocity, .. }, (body, motor)) = (*player, &PLAYER);
        let desired = match goal {
            Some(goal) => arrive_velocity(prey, next_waypoint(prey, goal), motor, DT),
            None => self.route.velocity(prey, motor, DT),
        };
        let desired = avoid_walls_velocity(prey, velocity, desired, &walls, body, motor, DT);
        player.velocity = motor.drive(velocity, desired, DT);

        for (member, agent) in horde.iter_mut().enumerate() {
            let (Agent { position, velocity, motor, .. }, (body, _)) =
                (*agent, &KINDS[kind_of(member)]);
            let desired = seek_velocity(position, next_waypoint(position, prey), motor.max_speed());
            agent.desired =
                avoid_walls_velocity(position, velocity, desired, &walls, body, &motor, DT);
        }
        batch::traffic(&TRAFFIC, &mut self.agents, &walls, DT, &mut self.storage)
    }
}

/// Returns `goal`, or a point just past the next door if `goal` is in another room. Traffic does no
/// pathfinding.
fn next_waypoint(from: Point, goal: Point) -> Point {
    let (room, goal_room) = (room_of(from), room_of(goal));
    let through = |[x, y]: Point, side: f32| [x + 0.5 * side, y];
    match room.cmp(&goal_room) {
        core::cmp::Ordering::Less => through(DOORS[room], 1.0),
        core::cmp::Ordering::Greater => through(DOORS[room - 1], -1.0),
        core::cmp::Ordering::Equal => goal,
    }
}
