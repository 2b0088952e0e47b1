//! A small scene in which each agent has a task. It can run at any heading, mirrored or not.

use scenes::Point;
use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::Agent;
use steermath::walls::{Clearance, Wall, Walls, avoid_walls_velocity};
use steermath::{Motor, arrive_velocity, checked, distance, from_heading, length};

use super::run::Run;
use crate::support::sweep;

pub const MOTOR: Motor = checked!(Motor::new(2.0, 8.0, 0.1));
const CLEARANCE: Clearance = checked!(Clearance::new(0.5, 0.2, 10.0));

#[derive(Clone, Copy, Debug)]
pub enum Task {
    HeadFor(Point),
    /// Arrive at a point and avoid walls, with no goal.
    Arrive(Point),
    /// Keep one desired velocity.
    Walk(Point),
    /// Follow the scene's flow field.
    Follow,
    Idle,
    /// Stand still, with a max speed of 0.
    Block,
}

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub rate: f32,
    pub heading: f32,
    /// It is -1 for the mirror image, and otherwise 1.
    pub mirror: f32,
}

impl View {
    pub const PLAIN: Self = Self { rate: 30.0, heading: 0.0, mirror: 1.0 };

    /// Returns both mirror images at three rates and, in a full sweep, three headings.
    pub fn all() -> impl Iterator<Item = Self> {
        let headings = [2.2, 0.0, 4.0].into_iter().take(sweep(1, 3));
        headings.flat_map(|heading| {
            let mirrored = move |rate| [1.0, -1.0].map(|mirror| Self { rate, heading, mirror });
            [10.0, 30.0, 120.0].into_iter().flat_map(mirrored)
        })
    }
}

type Flow = (Terrain<Vec<u32>>, FlowField<Vec<u32>>);

pub struct Scene {
    pub run: Run<2>,
    pub tasks: Vec<Task>,
    pub seconds: f32,
    flow: Option<Flow>,
    view: View,
}

impl Scene {
    pub fn new(view: View) -> Self {
        let mut run = Run::new([]);
        run.dt = 1.0 / view.rate;
        Self { run, tasks: Vec::new(), seconds: 0.0, flow: None, view }
    }

    fn to_world(&self, [x, y]: Point) -> Point {
        let ([cos, sin], y) = (from_heading(self.view.heading), y * self.view.mirror);
        [x * cos - y * sin, x * sin + y * cos]
    }

    /// Returns an agent's position in the scene's own coordinates.
    pub fn position(&self, index: usize) -> Point {
        let ([cos, sin], [x, y]) =
            (from_heading(self.view.heading), self.run.agents[index].position);
        [x * cos + y * sin, (y * cos - x * sin) * self.view.mirror]
    }

    pub fn positions(&self) -> impl Iterator<Item = Point> {
        (0..self.tasks.len()).map(|index| self.position(index))
    }

    pub fn wall(&mut self, corners: &[Point]) {
        for ends in corners.windows(2) {
            self.run.walls.push(Wall::line(self.to_world(ends[0]), self.to_world(ends[1])));
        }
    }

    /// Adds a wall and its mirror image in the x axis.
    pub fn wall_pair(&mut self, corners: &[Point]) {
        self.wall(corners);
        self.wall(&Vec::from_iter(corners.iter().map(|&[x, y]| [x, -y])));
    }

    /// Adds a long wall on the y axis, with an opening of this width and depth.
    pub fn opening(&mut self, width: f32, depth: f32) {
        let (x, y) = (depth / 2.0, width / 2.0);
        self.wall_pair(&[[-x, 40.0], [-x, y], [x, y], [x, 40.0]]);
    }

    pub fn add(&mut self, position: Point, task: Task) {
        let motor = if matches!(task, Task::Block) { MOTOR.with_max_speed(0.0) } else { MOTOR };
        self.run.agents.push(Agent::new(self.to_world(position), 0.5, motor));
        self.tasks.push(task);
    }

    /// Adds a block of agents, whose first column is at `front` and whose others are further left.
    pub fn add_block(&mut self, front: f32, [columns, rows]: [u16; 2], task: Task) {
        for index in 0..columns * rows {
            let row = f32::from(index % rows) - f32::from(rows - 1) / 2.0;
            self.add([front - 1.5 * f32::from(index / rows), 1.5 * row], task);
        }
    }

    /// Builds a field among the walls, which extends 40 from the origin in each direction.
    pub fn build_field(&mut self, goals: &[Point], cost: u8) {
        let (layout, radius) =
            (Layout::new([-40.0; 2], 1.0, 80, 80).unwrap(), self.run.agents[0].radius);
        let mut terrain =
            Terrain::new(layout, radius, vec![0; Terrain::storage_needed(layout)]).unwrap();
        terrain.set_walls(&Walls::new(&self.run.walls));
        terrain.set_costs(|_, _| cost);
        let storage = vec![0; FlowField::storage_needed(layout, goals.len())];
        let mut field = FlowField::new(layout, storage).unwrap();
        field.set_goals(&Vec::from_iter(goals.iter().map(|&goal| self.to_world(goal)))).unwrap();
        field.build(&terrain, usize::MAX);
        self.flow = Some((terrain, field));
    }

    pub fn step(&mut self) {
        let (walls, dt) = (Walls::new(&self.run.walls), self.run.dt);
        for (index, &task) in self.tasks.iter().enumerate() {
            let mut agent @ Agent { position, velocity, motor, .. } = self.run.agents[index];
            match task {
                Task::HeadFor(goal) => agent.head_for(self.to_world(goal), &walls, dt),
                Task::Arrive(point) => {
                    let desired = arrive_velocity(position, self.to_world(point), &motor, dt);
                    agent.desired = avoid_walls_velocity(
                        position, velocity, desired, &walls, &CLEARANCE, &motor, dt,
                    );
                }
                Task::Walk(velocity) => agent.desired = self.to_world(velocity),
                Task::Follow => {
                    let (terrain, field) = self.flow.as_ref().unwrap();
                    agent.follow(field, terrain, dt);
                }
                Task::Idle | Task::Block => {}
            }
            self.run.agents[index] = agent;
        }
        self.run.step();
        self.seconds += dt;
    }

    /// Steps until `is_done` holds, and panics if that takes more than `limit` further seconds.
    #[track_caller]
    pub fn run_until(&mut self, limit: f32, mut is_done: impl FnMut(&Self) -> bool) {
        let end = self.seconds + limit;
        while !is_done(self) {
            let some = || Vec::from_iter(self.positions().take(12));
            assert!(self.seconds < end, "over {limit} s with {:?}: {:?}", self.view, some());
            self.step();
        }
    }

    pub fn run_for(&mut self, seconds: f32) {
        self.run.steps_in(seconds).for_each(|_| self.step());
    }

    /// Steps until each agent is beside its point, or has walked to 6 beyond the origin.
    #[track_caller]
    pub fn assert_all_pass(&mut self, limit: f32) {
        self.run_until(limit, |scene| {
            scene.positions().zip(&scene.tasks).all(|(position, task)| match *task {
                Task::HeadFor(point) | Task::Arrive(point) => distance(position, point) < 1.2,
                Task::Walk([x, _]) => position[0] * x.signum() > 6.0,
                _ => true,
            })
        });
    }

    /// Steps until every agent with a goal reports arrival, and all have been slow for 3 s. They
    /// must then stop completely.
    #[track_caller]
    pub fn assert_rest(&mut self, limit: f32) {
        let is_resting = |scene: &Self, speed: f32| {
            let mut agents = scene.run.agents.iter();
            agents.all(|it| (it.has_arrived() || it.goal.is_none()) && length(it.velocity) < speed)
        };
        let mut last_motion = self.seconds;
        self.run_until(limit + 3.0, |scene| {
            last_motion = if is_resting(scene, 0.02) { last_motion } else { scene.seconds };
            scene.seconds > last_motion + 3.0
        });
        self.run_until(30.0, |scene| is_resting(scene, 0.001));
    }

    /// Returns the largest distance of any agent from `point`.
    pub fn spread(&self, point: Point) -> f32 {
        self.positions().map(|position| distance(position, point)).fold(0.0, f32::max)
    }
}
