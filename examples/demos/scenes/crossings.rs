//! Scenes in which crowds cross: rings, corridors and doors. Every agent starts at rest.

use core::f32::consts::TAU;

use steermath::traffic::{Agent, Control, Traffic};
use steermath::walls::Wall;
use steermath::{
    Motor, Vector, checked, direction, distance, from_heading, offset, scale, truncate,
};

use super::Point;
use super::random::Random;

pub const TRAFFIC: Traffic = checked!(Traffic::for_radius(0.5));
pub const MOTOR: Motor = checked!(Motor::new(SPEED, f32::INFINITY, 0.1));
pub const SPEED: f32 = 2.0;
pub const DT: f32 = 1.0 / 30.0;

/// Where an agent is going. `side` is its direction along the first axis, 1 or -1.
#[derive(Clone, Copy)]
pub enum Errand<const N: usize> {
    Reach([f32; N]),
    Corridor { side: f32 },
    Door { side: f32 },
}

impl<const N: usize> Errand<N>
where
    [f32; N]: Vector<N>,
{
    pub fn desired_velocity(&self, position: [f32; N]) -> [f32; N] {
        let along = |x: f32| core::array::from_fn(|axis| if axis == 0 { x } else { 0.0 });
        match *self {
            Self::Reach(goal) => truncate(scale(offset(position, goal), 2.0), SPEED),
            Self::Door { side } if position[0] * side < 0.0 => {
                scale(direction(offset(position, along(0.5 * side))), SPEED)
            }
            Self::Door { side } | Self::Corridor { side } => along(SPEED * side),
        }
    }

    pub fn is_done(&self, position: [f32; N]) -> bool {
        match *self {
            Self::Reach(goal) => distance(position, goal) < 0.5,
            Self::Corridor { side } => position[0] * side > 15.0,
            Self::Door { side } => position[0] * side > 3.0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Crossing<const N: usize> {
    pub name: &'static str,
    pub count: usize,
    pub walls: &'static [Wall<[f32; N]>],
    /// Returns the starting state and the goal of the agent with the given index.
    pub cast: fn(usize) -> Role<N>,
}

pub type Role<const N: usize> = (Agent<[f32; N]>, Errand<N>);

impl<const N: usize> Crossing<N> {
    pub fn roles(&self) -> impl Iterator<Item = Role<N>> {
        (0..self.count).map(self.cast)
    }
}

const fn open<const N: usize>(
    name: &'static str,
    count: usize,
    cast: fn(usize) -> Role<N>,
) -> Crossing<N> {
    Crossing { name, count, walls: &[], cast }
}

fn role<const N: usize>(start: [f32; N], errand: Errand<N>) -> Role<N>
where
    [f32; N]: Vector<N>,
{
    (Agent::new(start, 0.5, MOTOR), errand)
}

fn to_antipode<const N: usize>(start: [f32; N]) -> Role<N>
where
    [f32; N]: Vector<N>,
{
    role(start, Errand::Reach(start.map(|coordinate| -coordinate)))
}

fn on_ring(number: usize, count: usize, radius: f32) -> Role<2> {
    to_antipode(scale(from_heading(TAU * number as f32 / count as f32), radius))
}

fn with_goal((mut agent, errand): Role<2>, goal: Point) -> Role<2> {
    agent.set_goal(goal);
    (agent, errand)
}

/// Returns a position in a block of agents that is centered on the origin.
fn in_block(number: usize, [columns, rows]: [usize; 2], spacing: f32) -> Point {
    let centered = |index: usize, count: usize| spacing * (index as f32 - (count - 1) as f32 / 2.0);
    [centered(number / rows, columns), centered(number % rows, rows)]
}

/// Returns a position in a queue whose first row is `front` away from the origin.
fn in_queue(number: usize, rows: usize, front: f32, side: f32) -> Point {
    [-side * (front + 1.5 * (number / rows) as f32), in_block(number, [1, rows], 1.5)[1]]
}

const fn sign(number: usize) -> f32 {
    if number.is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// Returns four line walls for each box. A box is given by two opposite corners.
const fn boxes<const LINES: usize>(corners: &[[Point; 2]]) -> [Wall<Point>; LINES] {
    let (mut lines, mut line) = ([Wall::circle([0.0; 2], 0.0); LINES], 0);
    while line < LINES {
        let [[left, low], [right, high]] = corners[line / 4];
        let outline = [[left, low], [right, low], [right, high], [left, high]];
        lines[line] = Wall::line(outline[line % 4], outline[(line + 1) % 4]);
        line += 1;
    }
    lines
}

pub const fn door(gap: f32) -> [Wall<Point>; 8] {
    boxes(&[[[-0.2, gap / 2.0], [0.2, 40.0]], [[-0.2, -40.0], [0.2, -gap / 2.0]]])
}

fn before_door(number: usize) -> Role<2> {
    role(in_queue(number, 10, 3.0, 1.0), Errand::Door { side: 1.0 })
}

fn beside_door(number: usize) -> Role<2> {
    role(in_queue(number / 2, 5, 3.0, sign(number)), Errand::Door { side: sign(number) })
}

pub const PAIR: Crossing<2> = open("pair", 2, |number| to_antipode([-5.0 * sign(number), 0.0]));
pub const CIRCLE_8: Crossing<2> = open("circle 8", 8, |number| on_ring(number, 8, 5.0));
pub const CIRCLE_50: Crossing<2> = open("circle 50", 50, |number| on_ring(number, 50, 12.5));
pub const CIRCLE_250: Crossing<2> = open("circle 250", 250, |number| on_ring(number, 250, 62.5));

pub const BLOCKS: Crossing<2> = Crossing {
    walls: &boxes::<16>(&[
        [[2.5, 2.5], [10.0, 10.0]],
        [[-10.0, 2.5], [-2.5, 10.0]],
        [[2.5, -10.0], [10.0, -2.5]],
        [[-10.0, -10.0], [-2.5, -2.5]],
    ]),
    ..open("blocks", 100, |number| {
        let [x, y] = in_block(number / 4, [5, 5], 2.5);
        to_antipode([sign(number) * (18.75 + x), sign(number / 2) * (18.75 + y)])
    })
};

pub const CORRIDOR: Crossing<2> = Crossing {
    walls: &[Wall::line([-300.0, 3.0], [300.0, 3.0]), Wall::line([-300.0, -3.0], [300.0, -3.0])],
    ..open("corridor", 80, |number| {
        role(in_queue(number / 2, 4, 5.0, sign(number)), Errand::Corridor { side: sign(number) })
    })
};

pub const WIDE_DOOR: Crossing<2> =
    Crossing { walls: &door(2.0), ..open("door 2.0", 100, before_door) };
pub const DOOR: Crossing<2> = Crossing { walls: &door(1.5), ..open("door 1.5", 100, before_door) };
pub const DOOR_WITH_GOAL: Crossing<2> = Crossing {
    name: "door 1.5, one group",
    cast: |number| with_goal(before_door(number), [200.0, 0.0]),
    ..DOOR
};
pub const TWO_WAY_DOOR: Crossing<2> =
    Crossing { walls: &door(2.0), ..open("two-way door", 40, beside_door) };
/// A door that is used both ways and fits only one agent at a time.
pub const SINGLE_FILE: Crossing<2> =
    Crossing { walls: &door(1.5), ..open("single file", 20, beside_door) };

pub const SIZES: Crossing<2> = open("sizes", 24, |number| {
    let (mut agent, errand) = on_ring(number, 24, 12.0);
    agent.radius = [0.25, 0.5, 0.25, 1.5][number % 4];
    (agent, errand)
});

/// Five agents walk through a block of agents that hold their positions.
pub const PARKED: Crossing<2> = open("parked", 54, |number| {
    let [x, y] = in_block(number, [7, 7], 1.4);
    let lane = 1.4 * (number as f32 - 51.0);
    let (start, goal) = if number < 49 { ([x, y], [x, y]) } else { ([-10.0, lane], [10.0, lane]) };
    role(start, Errand::Reach(goal))
});

pub const SHUFFLE: Crossing<2> = open("random", 100, |number| {
    let (mut order, mut random): ([usize; 100], _) =
        (core::array::from_fn(|it| it), Random::new(1));
    (1..100).for_each(|last| order.swap(last, random.below(last + 1)));
    role(in_block(number, [10, 10], 2.0), Errand::Reach(in_block(order[number], [10, 10], 2.0)))
});

pub const AXES: Crossing<3> = open("axes", 6, |number| {
    to_antipode(core::array::from_fn(
        |axis| if axis == number / 2 { 5.0 * sign(number) } else { 0.0 },
    ))
});

pub const SPHERE: Crossing<3> = open("sphere", 100, |number| {
    let z = 1.0 - (2 * number + 1) as f32 / 100.0;
    let [x, y] = scale(from_heading(2.399_963 * number as f32), libm::sqrtf(1.0 - z * z));
    to_antipode(scale([x, y, z], 10.0))
});

/// All agents share a goal at the origin.
pub const GATHER: Crossing<2> = open("gather", 100, |number| {
    with_goal(role(in_block(number, [10, 10], 2.0), Errand::Reach([0.0; 2])), [0.0; 2])
});

/// Two groups swap places.
pub const SWAP: Crossing<2> = open("swap", 98, |number| {
    let ([x, y], side) = (in_block(number / 2, [7, 7], 1.5), sign(number));
    let goal = [15.0 * side, 0.0];
    with_goal(role([x - 15.0 * side, y], Errand::Reach(goal)), goal)
});

/// Returns a block of agents with these numbers of columns and rows.
pub fn horde(block: [usize; 2]) -> impl Iterator<Item = Agent<Point>> {
    (0..block[0] * block[1]).map(move |number| Agent::new(in_block(number, block, 1.5), 0.5, MOTOR))
}

/// Sends a horde toward a point that moves in a circle. If `is_group`, that point is also their goal.
pub fn drive_horde(agents: &mut [Agent<Point>], time: f32, is_group: bool) {
    let point = scale(from_heading(0.05 * time), 20.0);
    for agent in agents {
        agent.desired = Errand::Reach(point).desired_velocity(agent.position);
        agent.goal = is_group.then_some(point);
    }
}

/// Returns the smallest gap between the surfaces of any two agents that are not kinematic.
pub fn least_gap<V: Vector<N>, const N: usize>(agents: &[Agent<V>]) -> f32 {
    let steers = |agent: &&Agent<V>| agent.control != Control::Kinematic;
    let mut least = f32::INFINITY;
    for (count, one) in agents.iter().enumerate().filter(|(_, agent)| steers(agent)) {
        for other in agents[..count].iter().filter(steers) {
            least = least.min(distance(one.position, other.position) - one.radius - other.radius);
        }
    }
    least
}
