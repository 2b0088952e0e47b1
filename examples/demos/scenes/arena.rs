//! A player fights a horde in an arena with pillars, and drives it back with explosions.

use steermath::traffic::{Agent, Control, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Error, Motor, batch, checked, direction, distance, offset, scale};

use super::Point;

pub const DT: f32 = 1.0 / 60.0;
pub const CORNER: Point = [20.0, 13.0];
pub const BLAST_RADIUS: f32 = 6.0;
pub const LEVEL: [Wall<Point>; 8] = {
    let [x, y] = CORNER;
    [
        Wall::line([-x, -y], [x, -y]),
        Wall::line([x, -y], [x, y]),
        Wall::line([x, y], [-x, y]),
        Wall::line([-x, y], [-x, -y]),
        Wall::circle([-8.0, -6.0], 1.2),
        Wall::circle([-8.0, 6.0], 1.2),
        Wall::circle([8.0, -6.0], 1.2),
        Wall::circle([8.0, 6.0], 1.2),
    ]
};

const TRAFFIC: Traffic = checked!(Traffic::for_radius(0.4));
const HORDE: usize = 120;
const BLAST_IMPULSE: f32 = 24.0;
const PLAYER_MOTOR: Motor = checked!(Motor::new(5.0, 40.0, 0.05));
const PLAYER_MASS: f32 = 2.0;
/// The radius, mass and motor of each kind. The player can shove the first, but not the second.
const GRUNT: (f32, f32, Motor) = (0.4, 1.0, checked!(Motor::new(2.5, 12.0, 0.1)));
const BRUTE: (f32, f32, Motor) = (0.8, 4.0, checked!(Motor::new(1.8, 8.0, 0.15)));

pub struct Arena {
    /// The player, then the horde.
    pub agents: [Agent<Point>; 1 + HORDE],
    storage: [u32; Traffic::storage_needed(1 + HORDE)],
}

impl Default for Arena {
    fn default() -> Self {
        let mut player = Agent::new([0.0; 2], 0.5, PLAYER_MOTOR);
        (player.control, player.mass) = (Control::Direct, PLAYER_MASS);
        let mut agents = [player; 1 + HORDE];
        for (member, agent) in agents[1..].iter_mut().enumerate() {
            let (radius, mass, motor) = if member % 13 == 0 { BRUTE } else { GRUNT };
            let (column, row) = ((member / 24) as f32, (member / 2 % 12) as f32);
            let side = if member % 2 == 0 { 1.0 } else { -1.0 };
            *agent = Agent::new([side * (18.5 - 1.8 * column), 2.0 * row - 11.0], radius, motor);
            agent.mass = mass;
        }
        Self { agents, storage: [0; _] }
    }
}

impl Arena {
    /// Runs one frame. `stick` is the player's direction, at a length of 1 for full speed.
    pub fn step(&mut self, stick: Point) -> Result<(), Error> {
        let ([player, horde @ ..], walls) = (&mut self.agents, Walls::new(&LEVEL));
        player.desired = scale(stick, PLAYER_MOTOR.max_speed());
        horde.iter_mut().for_each(|agent| agent.head_for(player.position, &walls, DT));
        batch::traffic(&TRAFFIC, &mut self.agents, &walls, DT, &mut self.storage)
    }

    /// Throws the horde away from `center`. The impulse fades with distance.
    pub fn explode(&mut self, center: Point) {
        for agent in &mut self.agents[1..] {
            let strength = 1.0 - distance(center, agent.position) / BLAST_RADIUS;
            if strength > 0.0 {
                let away = direction(offset(center, agent.position));
                agent.knock_back(scale(away, BLAST_IMPULSE * strength / agent.mass));
            }
        }
    }
}
