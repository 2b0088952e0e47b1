//! The crowds on which traffic is timed.

use std::cell::LazyCell;

use criterion::{BatchSize, SamplingMode};
use scenes::Point;
use scenes::crossings::{DT, MOTOR, SPEED, TRAFFIC, horde};
use scenes::random::Random;
use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Axis, Motor, Vector, batch, checked, direction, length, scale};

pub type Crowd<V = Point> = Vec<Agent<V>>;

/// A motor that needs room to stop, unlike `MOTOR`.
pub const WITH_BRAKES: Motor = checked!(Motor::new(SPEED, 8.0, 0.1));

/// Times one step of each of some crowds, always from the same start. They are made only if the
/// benchmark is selected.
pub fn time<V: Clone>(
    group: &mut super::Group,
    name: &str,
    crowds: impl FnOnce() -> Vec<Crowd<V>>,
    step: impl Fn(&mut Crowd<V>, &mut [u32]),
) {
    let (crowds, mut storage) = (LazyCell::new(crowds), vec![]);
    group.sampling_mode(SamplingMode::Flat).sample_size(10).bench_function(name, |bencher| {
        storage.resize(Traffic::storage_needed(crowds[0].len()), 0);
        let steps = |crowds: &mut Vec<_>| crowds.iter_mut().for_each(|it| step(it, &mut storage));
        bencher.iter_batched_ref(|| crowds.clone(), steps, BatchSize::PerIteration);
    });
}

/// Runs a crowd in the open for a number of steps.
pub fn after<V: Vector<N>, const N: usize>(steps: usize, mut agents: Crowd<V>) -> Crowd<V> {
    let mut storage = vec![0; Traffic::storage_needed(agents.len())];
    for _ in 0..steps {
        batch::traffic(&TRAFFIC, &mut agents, &Walls::new(&[]), DT, &mut storage).unwrap();
    }
    agents
}

fn shuffled<T>(mut items: Vec<T>) -> Vec<T> {
    let mut random = Random::new(1);
    (1..items.len()).for_each(|last| items.swap(last, random.below(last + 1)));
    items
}

/// Returns a block of idle agents about 1.5 apart. No two are exactly in line.
pub fn block(size: [usize; 2]) -> Crowd {
    let (mut agents, mut random) = (Crowd::from_iter(horde(size)), Random::new(3));
    for agent in &mut agents {
        agent.position = agent.position.map(|it| it + random.point::<2>(-0.01, 0.01)[0]);
    }
    agents
}

/// Returns a square block in random order, after each agent has gone its own way for a second.
pub fn milling(count: usize, motor: Motor) -> Crowd {
    let (side, mut random) = (count.isqrt(), Random::new(4));
    let mut agents = shuffled(block([side + 1, count.div_ceil(side)])[..count].to_vec());
    for agent in &mut agents {
        (agent.motor, agent.desired) = (motor, scale(random.direction(), SPEED));
    }
    after(30, agents)
}

/// Returns a milling crowd in which 8% have a radius of 20, and walk 50 apart beside the others.
pub fn with_giants(count: usize) -> Crowd {
    let (giants, edge) = (count * 8 / 100, count.isqrt() as f32);
    let giant = |index: usize| {
        let (column, row) = (index % giants.isqrt(), index / giants.isqrt());
        let mut giant = Agent::new([edge + 50.0 * column as f32, 50.0 * row as f32], 20.0, MOTOR);
        giant.desired = [0.0, SPEED];
        giant
    };
    shuffled(milling(count - giants, MOTOR).into_iter().chain((0..giants).map(giant)).collect())
}

/// Returns a milling crowd in which 2% are cars that take 90 to stop. Their road has ten lanes, and
/// runs along the edge of the crowd.
pub fn with_cars(count: usize) -> Crowd {
    let (cars, edge) = (count / 50, 0.75 * count.isqrt() as f32 + 5.0);
    let car = |index: usize| {
        let along = 100.0 * ((index / 10) as f32 - (cars / 20) as f32);
        let position = [along, edge + 3.0 * (index % 10) as f32];
        let mut car = Agent::new(position, 1.0, Motor::new(30.0, 5.0, 0.1).unwrap());
        (car.velocity, car.desired) = ([30.0, 0.0], [30.0, 0.0]);
        car
    };
    shuffled(milling(count - cars, MOTOR).into_iter().chain((0..cars).map(car)).collect())
}

/// Calls `throw` with each of the `count` agents nearest to the origin, and its outward direction.
pub fn blasted(crowd: &Crowd, count: usize, throw: impl Fn(&mut Agent<Point>, Point)) -> Crowd {
    let mut crowd = crowd.clone();
    let mut by_distance = Vec::from_iter(&mut crowd);
    by_distance.sort_by(|a, b| length(a.position).total_cmp(&length(b.position)));
    for agent in by_distance.into_iter().take(count) {
        agent.motor = WITH_BRAKES;
        throw(agent, direction(agent.position));
    }
    crowd
}

pub fn pile(count: usize) -> Crowd {
    vec![Agent::new([0.0; 2], 0.5, MOTOR); count]
}

/// Returns the crowd as ground agents in 3D.
pub fn on_ground(crowd: &Crowd) -> Crowd<[f32; 3]> {
    let lift = |[x, z]: Point| [x, 0.0, z];
    let lifted = crowd.iter().map(|flat| {
        let mut agent = Agent::new(lift(flat.position), flat.radius, flat.motor.on_ground(Axis::Y));
        (agent.velocity, agent.desired) = (lift(flat.velocity), lift(flat.desired));
        agent
    });
    lifted.collect()
}

/// Returns a cube of flying agents 2 apart, after each has gone its own way for a second.
pub fn swarm(count: usize) -> Crowd<[f32; 3]> {
    let (side, mut random) = ((count as f32).cbrt().ceil() as usize, Random::new(5));
    let flying_agent = |index: usize| {
        let cell = [index % side, index / side % side, index / side / side];
        let mut agent = Agent::new(cell.map(|it| 2.0 * it as f32), 0.5, MOTOR);
        agent.desired = scale(random.direction(), SPEED);
        agent
    };
    after(30, shuffled((0..count).map(flying_agent).collect()))
}

/// Returns groups of 25 that were each sent to one point 90 s ago, and still have that order.
pub fn arrived_groups(count: usize) -> Crowd {
    let (groups, walls) = (count / 25, Walls::new(&[]));
    let group = |index: usize| {
        let center = [index % groups.isqrt(), index / groups.isqrt()].map(|it| 8.0 * it as f32);
        block([5, 5]).into_iter().map(move |mut agent| {
            agent.position = [0, 1].map(|axis| agent.position[axis] + center[axis]);
            (agent.motor, agent.goal) = (WITH_BRAKES, Some(center));
            agent
        })
    };
    let order = |mut agents: Crowd| {
        agents.iter_mut().for_each(|agent| agent.head_for(agent.goal.unwrap(), &walls, DT));
        agents
    };
    (0..2700).fold(order(shuffled((0..groups).flat_map(group).collect())), |agents, _| {
        order(after(1, agents))
    })
}

/// A level of 64 rooms with doors and pillars, and flow fields that lead across it.
pub struct Rooms {
    /// Four walls for each box.
    pub walls: Vec<Wall<Point>>,
    terrain: Terrain<Vec<u32>>,
    fields: Vec<FlowField<Vec<u32>>>,
}

impl Rooms {
    const SIDE: usize = 24;
    /// The boxes of one room, each as its first column and row, its width and its height in tiles.
    const BOXES: [[usize; 4]; 8] = [
        [0, 0, 10, 1],
        [14, 0, 10, 1],
        [0, 1, 1, 9],
        [0, 14, 1, 10],
        [6, 6, 2, 2],
        [16, 6, 2, 2],
        [6, 16, 2, 2],
        [16, 16, 2, 2],
    ];

    /// Builds the level with one field for each of up to four groups.
    pub fn new(groups: usize) -> Self {
        let layout = Layout::new([0.0; 2], 1.0, 8 * Self::SIDE, 8 * Self::SIDE).unwrap();
        let mut terrain =
            Terrain::new(layout, 0.5, vec![0; Terrain::storage_needed(layout)]).unwrap();
        terrain.set_tiles(Self::is_solid);
        let field = |&goal: &Point| {
            let storage = vec![0; FlowField::storage_needed(layout, 1)];
            let mut field = FlowField::new(layout, storage).unwrap();
            field.set_goals(&[goal]).unwrap();
            field.build(&terrain, usize::MAX);
            field
        };
        let goals = [[180.0, 180.0], [12.0, 12.0], [12.0, 180.0], [180.0, 12.0]];
        let fields = goals[..groups].iter().map(field).collect();
        let mut walls = vec![];
        for (room, [column, row, width, height]) in
            (0..64).flat_map(|it| Self::BOXES.map(|b| (it, b)))
        {
            let (x, y) = (room % 8 * Self::SIDE + column, room / 8 * Self::SIDE + row);
            let corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
            let corner = |index: usize| corners[index % 4].map(|it| it as f32);
            walls.extend((0..4).map(|side| Wall::line(corner(side), corner(side + 1))));
        }
        Self { walls, terrain, fields }
    }

    fn is_solid(column: usize, row: usize) -> bool {
        Self::BOXES.iter().any(|&[x, y, width, height]| {
            (x..x + width).contains(&(column % Self::SIDE))
                && (y..y + height).contains(&(row % Self::SIDE))
        })
    }

    /// Returns agents that are spread evenly over the rooms.
    pub fn crowd(count: usize) -> Crowd {
        let is_clear = |agent: &Agent<Point>| {
            let [x, y] = agent.position;
            let is_solid = |dx: f32, dy: f32| Self::is_solid((x + dx) as usize, (y + dy) as usize);
            [-0.6, 0.6]
                .iter()
                .all(|&dx| !is_solid(dx, -0.6) && !is_solid(dx, 0.0) && !is_solid(dx, 0.6))
        };
        let mut agents = block([126, 126]);
        for agent in &mut agents {
            (agent.position, agent.motor) = (agent.position.map(|it| it + 96.0), WITH_BRAKES);
        }
        shuffled(agents).into_iter().filter(is_clear).take(count).collect()
    }

    pub fn give_orders(&self, agents: &mut [Agent<Point>]) {
        for (agent, field) in agents.iter_mut().zip(self.fields.iter().cycle()) {
            agent.follow(field, &self.terrain, DT);
        }
    }
}
