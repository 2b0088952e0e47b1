//! Runs a crowd. A crossing can run at any position, heading, scale and rate.

use scenes::crossings::{Crossing, DT, Errand, SPEED, TRAFFIC};
use scenes::random::Random;
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, Walls};
use steermath::{Motor, Vector, batch, scale};

use crate::support::contact::{
    assert_kinematic_avoided, assert_motors_obeyed, assert_no_contact, assert_no_wall_touched,
};

pub struct Run<const N: usize> {
    pub traffic: Traffic,
    pub agents: Vec<Agent<[f32; N]>>,
    pub walls: Vec<Wall<[f32; N]>>,
    pub dt: f32,
    /// Whether each step is checked against the motors' acceleration limits.
    pub undisturbed: bool,
    storage: Vec<u32>,
}

impl<const N: usize> Run<N>
where
    [f32; N]: Vector<N>,
{
    pub fn new(agents: impl IntoIterator<Item = Agent<[f32; N]>>) -> Self {
        let agents: Vec<_> = agents.into_iter().collect();
        Self {
            traffic: TRAFFIC,
            agents,
            walls: Vec::new(),
            dt: DT,
            undisturbed: true,
            storage: Vec::new(),
        }
    }

    pub fn step(&mut self) {
        let (before, walls) = (self.agents.clone(), Walls::new(&self.walls));
        self.storage.resize(Traffic::storage_needed(self.agents.len()), 0);
        batch::traffic(&self.traffic, &mut self.agents, &walls, self.dt, &mut self.storage)
            .unwrap();
        assert_no_contact(&before, &self.agents);
        assert_kinematic_avoided(&before, &self.agents);
        assert_no_wall_touched(&before, &self.agents, &self.walls);
        assert_motors_obeyed(&before, &self.agents, self.dt, self.undisturbed);
    }

    pub fn steps_in(&self, seconds: f32) -> core::ops::Range<usize> {
        0..(seconds / self.dt).round() as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Variant {
    /// Any seed but 0 moves each start by up to 0.1 on each axis.
    pub seed: u64,
    pub acceleration: f32,
    /// The max speeds, which are assigned to the agents in rotation.
    pub speeds: &'static [f32],
    pub dt: f32,
    /// The scene is turned by this, then moved out along each axis, then scaled.
    pub heading: f32,
    pub out: f32,
    pub unit: f32,
}

pub const PLAIN: Variant = Variant {
    seed: 0,
    acceleration: f32::INFINITY,
    speeds: &[SPEED],
    dt: DT,
    heading: 0.0,
    out: 0.0,
    unit: 1.0,
};
pub const SLUGGISH: Variant = Variant { acceleration: 2.0, ..PLAIN };
pub const MIXED: Variant = Variant { speeds: &[2.0, 0.5, 1.0, 1.5], ..PLAIN };

fn turned<const N: usize>(mut vector: [f32; N], angle: f32) -> [f32; N] {
    let ([cos, sin], x, y) = (steermath::from_heading(angle), vector[0], vector[1]);
    (vector[0], vector[1]) = (x * cos - y * sin, x * sin + y * cos);
    vector
}

impl Variant {
    fn to_world<const N: usize>(self, point: [f32; N]) -> [f32; N] {
        turned(point, self.heading).map(|coordinate| (coordinate + self.out) * self.unit)
    }

    pub fn to_scene<const N: usize>(self, point: [f32; N]) -> [f32; N] {
        turned(point.map(|coordinate| coordinate / self.unit - self.out), -self.heading)
    }

    pub fn start<const N: usize>(self, crossing: &Crossing<N>) -> (Run<N>, Vec<Errand<N>>)
    where
        [f32; N]: Vector<N>,
    {
        let (mut agents, errands): (Vec<_>, _) = crossing.roles().unzip();
        let (mut random, unit) = (Random::new(self.seed), self.unit);
        let jitter = if self.seed == 0 { 0.0 } else { 0.1 };
        for (agent, speed) in agents.iter_mut().zip(self.speeds.iter().cycle()) {
            agent.position =
                self.to_world(agent.position.map(|at| at + random.between(-jitter, jitter)));
            agent.goal = agent.goal.map(|goal| self.to_world(goal));
            agent.radius *= unit;
            agent.motor = Motor::new(speed * unit, self.acceleration * unit, 0.1).unwrap();
        }
        let mut run = Run::new(agents);
        let placed = |wall: &Wall<_>| Wall::line(self.to_world(wall.from), self.to_world(wall.to));
        run.walls = crossing.walls.iter().map(placed).collect();
        run.traffic = Traffic::new(TRAFFIC.margin() * unit, TRAFFIC.look_ahead() * unit).unwrap();
        run.dt = self.dt;
        (run, errands)
    }

    pub fn set_desired<const N: usize>(self, run: &mut Run<N>, errands: &[Errand<N>])
    where
        [f32; N]: Vector<N>,
    {
        for (agent, errand) in run.agents.iter_mut().zip(errands) {
            let desired = errand.desired_velocity(self.to_scene(agent.position));
            agent.desired = scale(turned(desired, self.heading), self.unit);
        }
    }

    /// Returns the time in seconds by which every agent has arrived, if that is within `limit`.
    pub fn last_arrival<const N: usize>(self, crossing: &Crossing<N>, limit: f32) -> Option<f32>
    where
        [f32; N]: Vector<N>,
    {
        let (mut run, errands) = self.start(crossing);
        let mut waiting: Vec<usize> = (0..errands.len()).collect();
        let last = run.steps_in(limit).find(|_| {
            self.set_desired(&mut run, &errands);
            run.step();
            waiting.retain(|&it| !errands[it].is_done(self.to_scene(run.agents[it].position)));
            waiting.is_empty()
        })?;
        Some((last + 1) as f32 * self.dt)
    }
}
