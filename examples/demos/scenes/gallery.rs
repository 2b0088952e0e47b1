//! One small scene for each classic behavior. Each has a main agent (the hero), and some have a
//! second agent (the rival), obstacles or a path.

use steermath::*;

use super::Point;
use super::random::Random;

pub const FIELD: Bounds<2> = checked!(Bounds::new([-10.0, -6.0], [10.0, 6.0]));
pub const MOTOR: Motor = checked!(Motor::new(4.0, 14.0, 0.08));
pub const DT: f32 = 1.0 / 60.0;
/// The radius of an agent's body.
pub const BODY: f32 = 0.3;
/// The gap that is kept between bodies, to allow for the motor's lag.
pub const MARGIN: f32 = 0.3;
pub const NOTICE_RADIUS: f32 = 4.0;
pub const PANIC: Hysteresis = checked!(Hysteresis::new(2.0, NOTICE_RADIUS));
const SPEED: f32 = MOTOR.max_speed();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Arrive,
    Pursue,
    Evade,
    Veer,
    Wander,
    AvoidObstacles,
    AvoidAgents,
    Contain,
    FleeAlongWall,
    FollowPath,
    WeightedSum,
    Prioritize,
    Hysteresis,
}

impl Act {
    pub const ALL: [Self; 13] = [
        Self::Arrive,
        Self::Pursue,
        Self::Evade,
        Self::Veer,
        Self::Wander,
        Self::AvoidObstacles,
        Self::AvoidAgents,
        Self::Contain,
        Self::FleeAlongWall,
        Self::FollowPath,
        Self::WeightedSum,
        Self::Prioritize,
        Self::Hysteresis,
    ];

    /// Returns the picture's file name, its title and the rival's label.
    pub fn caption(self) -> [&'static str; 3] {
        match self {
            Self::Arrive => ["arrive", "Arrive: stop on the target", ""],
            Self::Pursue => ["pursue", "Pursue: head for the intercept", "quarry"],
            Self::Evade => ["evade", "Evade: leave a faster runner's course", "pursuer"],
            Self::Veer => ["veer", "Veer: pass a threat that is dead ahead", "threat"],
            Self::Wander => ["wander", "Wander, with containment", ""],
            Self::AvoidObstacles => ["avoid-obstacles", "Avoid obstacles", ""],
            Self::AvoidAgents => {
                ["avoid-agents", "Avoid agents: a head-on pair passes", "oncoming"]
            }
            Self::Contain => ["contain", "Contain: it tries to go up and right", ""],
            Self::FleeAlongWall => ["flee-along-wall", "Flee along a wall", "threat"],
            Self::FollowPath => ["follow-path", "Follow a path", ""],
            Self::WeightedSum => ["weighted-sum", "Weighted sum: travel and fear", "threat"],
            Self::Prioritize => {
                ["prioritize", "Priority: fear first, travel with the rest", "threat"]
            }
            Self::Hysteresis => {
                ["hysteresis", "Hysteresis: flee from the inner ring to the outer", "threat"]
            }
        }
    }

    pub fn has_goal(self) -> bool {
        use Act::*;
        matches!(
            self,
            Arrive | Veer | AvoidObstacles | AvoidAgents | FollowPath | WeightedSum | Prioritize
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Agent {
    pub position: Point,
    pub velocity: Point,
    pub goal: Point,
}

impl Agent {
    fn new(position: Point, goal: Point) -> Self {
        Self { position, velocity: [0.0; 2], goal }
    }

    pub fn has_arrived(&self) -> bool {
        has_arrived(self.position, self.velocity, self.goal, 0.05, &MOTOR)
    }

    fn onward(&self) -> Point {
        arrive_velocity(self.position, self.goal, &MOTOR, DT)
    }

    fn dodging(&self, other: &Self) -> Point {
        let others = [(other.position, other.velocity)];
        avoid_agents_velocity(
            self.position,
            self.onward(),
            others,
            2.0 * (BODY + MARGIN),
            2.0,
            SPEED,
        )
    }

    fn drive(&mut self, desired: Point) {
        let velocity = MOTOR.drive(self.velocity, desired, DT);
        (self.position, self.velocity) = FIELD.step(self.position, velocity, DT);
    }
}

pub struct Stage {
    pub act: Act,
    pub hero: Agent,
    /// The quarry, threat or oncoming agent, in the acts that have one.
    pub rival: Option<Agent>,
    /// The center and radius of each obstacle. An agent fits between any two of them.
    pub obstacles: [(Point, f32); 9],
    pub route: [Point; 6],
    pub alarmed: bool,
    segment: usize,
    wander: Wander<2>,
}

impl Stage {
    pub fn new(act: Act, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let [start, end] = [(); 2].map(|()| random.between(-4.0, 4.0));
        let (left, right) = ([-9.0, start], [9.0, end]);
        let route: [Point; 6] =
            core::array::from_fn(|index| [3.4 * index as f32 - 8.5, random.between(-4.5, 4.5)]);
        let middle = [0.0, 0.5 * (start + end)];
        let (hero, rival) = match act {
            Act::Arrive | Act::AvoidObstacles | Act::Contain => (Agent::new(left, right), None),
            Act::Wander => (Agent::new([0.0; 2], right), None),
            Act::FollowPath => (Agent::new(left, route[5]), None),
            Act::Pursue => (Agent::new([-6.0, -5.0], right), Some(Agent::new([-9.0, 4.0], right))),
            Act::Evade => {
                (Agent::new(middle, right), Some(Agent::new([-9.0, start + 1.0], [9.0, end + 1.0])))
            }
            Act::Veer => (Agent::new(left, right), Some(Agent::new(middle, middle))),
            Act::AvoidAgents => (Agent::new(left, right), Some(Agent::new(right, left))),
            Act::FleeAlongWall => {
                (Agent::new([4.0, start], right), Some(Agent::new([-2.0, start], [9.0, start])))
            }
            Act::WeightedSum | Act::Prioritize => {
                let post = [0.0, middle[1] - 0.7];
                (Agent::new(left, right), Some(Agent::new(post, post)))
            }
            Act::Hysteresis => (Agent::new(left, middle), Some(Agent::new(middle, middle))),
        };
        let wander = Wander::new(seed, 1.2).unwrap_or(checked!(Wander::new(0, 0.0)));
        Self {
            act,
            hero,
            rival,
            obstacles: scatter(&mut random),
            route,
            alarmed: false,
            segment: 0,
            wander,
        }
    }

    pub fn step(&mut self) {
        let (hero, desired) = (self.hero, self.desired());
        if let Some(rival) = &mut self.rival {
            rival.drive(match self.act {
                Act::AvoidAgents => rival.dodging(&hero),
                _ => truncate(rival.onward(), 0.6 * SPEED),
            });
        }
        self.hero.drive(desired);
    }

    fn desired(&mut self) -> Point {
        let (hero, rival) = (self.hero, self.rival.unwrap_or(self.hero));
        let (at, threat) = (hero.position, rival.position);
        let fear = || flee_velocity(at, threat, NOTICE_RADIUS, SPEED);
        let contain = |desired| contain_velocity(at, hero.velocity, desired, &FIELD, &MOTOR, DT);
        match self.act {
            Act::Arrive => hero.onward(),
            Act::Pursue => pursue_velocity(at, threat, rival.velocity, SPEED),
            Act::Evade => evade_velocity(at, threat, rival.velocity, NOTICE_RADIUS, 0.5 * SPEED),
            Act::Veer => veer_velocity(at, hero.onward(), threat, NOTICE_RADIUS),
            Act::Wander => {
                let desired = contain(self.wander.velocity(0.6 * SPEED, DT));
                self.wander = self.wander.with_heading(desired);
                desired
            }
            Act::AvoidObstacles => {
                let padded =
                    self.obstacles.map(|(center, radius)| (center, radius + BODY + MARGIN));
                avoid_obstacles_velocity(at, hero.onward(), padded, 3.0, SPEED)
            }
            Act::AvoidAgents => hero.dodging(&rival),
            Act::Contain => contain([0.8 * SPEED, 0.6 * SPEED]),
            Act::FleeAlongWall => {
                flee_along_wall_velocity(at, threat, NOTICE_RADIUS, SPEED, &FIELD, DT)
            }
            Act::FollowPath => {
                let Ok(mut path) = Path::new(&self.route[self.segment..], 1.2) else {
                    return [0.0; 2];
                };
                let desired = path.velocity(at, &MOTOR, DT);
                self.segment += path.segment();
                desired
            }
            Act::WeightedSum => weighted_sum([(hero.onward(), 1.0), (fear(), 0.7)], Some(SPEED)),
            Act::Prioritize => {
                let urgent = scale(escape_vector(at, threat, NOTICE_RADIUS), 1.5);
                prioritize([urgent, hero.onward()], SPEED)
            }
            Act::Hysteresis => {
                self.alarmed = PANIC.is_active(self.alarmed, distance(at, threat));
                if self.alarmed { fear() } else { scale(hero.onward(), 0.5) }
            }
        }
    }
}

fn scatter(random: &mut Random) -> [(Point, f32); 9] {
    let mut obstacles = [([0.0; 2], 0.0); 9];
    for placed in 0..obstacles.len() {
        obstacles[placed] = loop {
            let (center, radius) =
                ([random.between(-6.0, 6.0), random.between(-4.0, 4.0)], random.between(0.3, 1.1));
            let gap = |&(other, size): &(Point, f32)| distance(center, other) - radius - size;
            if obstacles[..placed].iter().all(|other| gap(other) > 2.0 * (BODY + MARGIN)) {
                break (center, radius);
            }
        };
    }
    obstacles
}
