//! A horde of three sizes chases a player through the rooms.

use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::{Agent, Control, Traffic};
use steermath::walls::Walls;
use steermath::{Error, Motor, batch, checked};

use super::Point;
use super::rooms::{DT, LEVEL};

const TRAFFIC: Traffic = checked!(Traffic::for_radius(0.4));
const LAYOUT: Layout = checked!(Layout::new([0.0, 0.0], 1.0, 36, 18));
const HORDE: usize = 54;
/// The radius and the motor of each kind. Small agents are fast, and large ones are slow to start
/// and stop.
const KINDS: [(f32, Motor); 3] = [
    (0.25, checked!(Motor::new(3.0, 12.0, 0.1))),
    (0.4, checked!(Motor::new(2.5, 8.0, 0.1))),
    (0.65, checked!(Motor::new(2.0, 4.0, 0.2))),
];
const PLAYER_MOTOR: Motor = checked!(Motor::new(2.5, 14.0, 0.08));
/// Where the player runs if nobody steers it.
const HIDEOUT: Point = [30.0, 14.0];
/// The x of the walls between the rooms.
const PARTITIONS: [f32; 2] = [12.0, 24.0];

pub struct Chase {
    /// The player, then the horde.
    pub agents: [Agent<Point>; 1 + HORDE],
    /// It is made for the largest kind, so its routes suit all of them.
    terrain: Terrain<[u32; Terrain::storage_needed(LAYOUT)]>,
    field: FlowField<[u32; FlowField::storage_needed(LAYOUT, 1)]>,
    storage: [u32; Traffic::storage_needed(1 + HORDE)],
}

/// Returns 0, 1 or 2 for a small, medium or large member of the horde.
pub fn kind_of(member: usize) -> usize {
    [0, 1, 0, 1, 0, 2][member % 6]
}

pub fn room_of([x, _]: Point) -> usize {
    PARTITIONS.iter().filter(|&&partition| x > partition).count()
}

impl Chase {
    pub fn new() -> Result<Self, Error> {
        let mut player = Agent::new([10.0, 11.0], 0.4, PLAYER_MOTOR);
        (player.control, player.mass) = (Control::Direct, 2.0);
        let mut agents = [player; 1 + HORDE];
        let cells =
            (0..8 * 12).map(|cell| [cell / 12, cell % 12].map(|index| 1.0 + 1.4 * index as f32));
        let starts = cells.filter(|&[x, y]| x < 4.0 || y < 5.5);
        for (member, (agent, start)) in agents[1..].iter_mut().zip(starts).enumerate() {
            let (radius, motor) = KINDS[kind_of(member)];
            *agent = Agent::new(start, radius, motor);
        }
        let mut terrain = Terrain::new(LAYOUT, KINDS[2].0, [0; _])?;
        terrain.set_walls(&Walls::new(&LEVEL));
        Ok(Self { agents, terrain, field: FlowField::new(LAYOUT, [0; _])?, storage: [0; _] })
    }

    /// Runs one frame. The player runs to `goal` if there is one, and otherwise to its hideout.
    pub fn step(&mut self, goal: Option<Point>) -> Result<(), Error> {
        let Self { agents, terrain, field, storage } = self;
        let [player, horde @ ..] = agents;
        field.set_goals(&[goal.unwrap_or(HIDEOUT)])?;
        field.build(terrain, usize::MAX);
        player.desired = field.velocity(terrain, player.position, &PLAYER_MOTOR, DT);

        field.set_goals(&[player.position])?;
        field.build(terrain, usize::MAX);
        horde.iter_mut().for_each(|agent| agent.follow(field, terrain, DT));
        batch::traffic(&TRAFFIC, agents, &Walls::new(&LEVEL), DT, storage)
    }
}
