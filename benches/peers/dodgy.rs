//! Runs dodgy_2d with steermath's grid. Its own `Simulator` is slower, and skips neighbors that are
//! in range.

use std::borrow::Cow;
use std::collections::HashMap;

use dodgy_2d::{AvoidanceOptions, Obstacle};
use scenes::Point;
use scenes::crossings::SPEED;
use steermath::Grid;
use steermath::traffic::Agent;
use steermath::walls::Wall;

const NEAREST: usize = 10;
/// The width of the cells in which obstacles are looked up.
const CELL: f32 = 1.0;

fn cell(coordinate: f32) -> i32 {
    (coordinate / CELL).floor() as i32
}

pub struct Dodgy {
    /// The neighbor range, measured between centers.
    sight: f32,
    time_horizon: f32,
    /// The obstacles that can matter to an agent in each cell.
    obstacles: HashMap<[i32; 2], Vec<Cow<'static, Obstacle>>>,
    bodies: Vec<dodgy_2d::Agent>,
    positions: Vec<Point>,
    storage: Vec<u32>,
}

impl Dodgy {
    pub fn new(sight: f32, time_horizon: f32, walls: &[Wall<Point>]) -> Self {
        // A box is four walls, and any other wall is a polygon of two corners.
        let polygons: Vec<Vec<Point>> = match walls.as_chunks::<4>() {
            (boxes, []) => boxes.iter().map(|sides| sides.map(|it| it.from).to_vec()).collect(),
            _ => walls.iter().map(|wall| vec![wall.from, wall.to]).collect(),
        };
        let closed = |corners: Vec<Point>| {
            Cow::Owned(Obstacle::Closed { vertices: corners.into_iter().map(From::from).collect() })
        };
        // dodgy_2d looks as far as an agent goes in the horizon for obstacles, plus its radius.
        let range = SPEED * time_horizon / 2.0 + 0.5;
        let mut obstacles = HashMap::<_, Vec<_>>::new();
        for corners in polygons {
            let cells = |axis: usize| {
                let ends = |pad: f32| corners.iter().map(move |it| cell(it[axis] + pad));
                ends(-range).min().unwrap()..=ends(range).max().unwrap()
            };
            for cell in cells(0).flat_map(|x| cells(1).map(move |y| [x, y])) {
                obstacles.entry(cell).or_default().push(closed(corners.clone()));
            }
        }
        Self { sight, time_horizon, obstacles, bodies: vec![], positions: vec![], storage: vec![] }
    }

    /// Steps every agent, with its nearest neighbors taken from steermath's grid.
    pub fn step(&mut self, agents: &mut [Agent<Point>], dt: f32) {
        let Self { sight, time_horizon, obstacles, bodies, positions, storage } = self;
        bodies.clear();
        bodies.extend(agents.iter().map(|agent| dodgy_2d::Agent {
            position: agent.position.into(),
            velocity: agent.velocity.into(),
            radius: agent.radius,
            avoidance_responsibility: 1.0,
        }));
        positions.clear();
        positions.extend(agents.iter().map(|agent| agent.position));
        storage.resize(Grid::<2>::storage_needed(agents.len()), 0);
        let grid = Grid::new(positions, *sight, None, storage).unwrap();

        let (mut near, mut neighbors) = (Vec::new(), Vec::new());
        for (index, (agent, body)) in agents.iter_mut().zip(bodies.iter()).enumerate() {
            // A squared distance is not negative, so its bits sort in the same order as its value.
            let square = |other: usize| body.position.distance_squared(positions[other].into());
            let others = grid.neighbors(agent.position).filter(|&other| other != index);
            near.clear();
            others.for_each(|other| near.push((square(other).to_bits(), other as u32)));
            if near.len() > NEAREST {
                near.select_nth_unstable_by_key(NEAREST, |&(square, _)| square);
                near.truncate(NEAREST);
            }
            neighbors.clear();
            neighbors.extend(near.iter().map(|&(_, other)| Cow::Borrowed(&bodies[other as usize])));
            let options = AvoidanceOptions {
                obstacle_margin: agent.radius,
                time_horizon: *time_horizon,
                obstacle_time_horizon: *time_horizon / 2.0,
            };
            let (desired, speed) = (agent.desired.into(), agent.motor.max_speed());
            let obstacles = obstacles.get(&agent.position.map(cell)).map_or(&[][..], Vec::as_slice);
            let velocity =
                body.compute_avoiding_velocity(&neighbors, obstacles, desired, speed, dt, &options);
            agent.velocity = velocity.into();
            agent.position = (body.position + velocity * dt).into();
        }
    }
}
