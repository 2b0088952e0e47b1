//! Groups of units that are ordered through a tile map. In 3D they are ground agents, and z is up.

extern crate alloc;

use alloc::vec;
use alloc::vec::Vec;

use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, WallIndex};
use steermath::{Axis, Error, Motor, Vector, batch, checked, distance, length};

use super::random::Random;

pub const RADIUS: f32 = 0.4;
pub const TRAFFIC: Traffic = checked!(Traffic::for_radius(RADIUS));
pub const MOTOR: Motor = checked!(Motor::new(2.0, 8.0, 0.1));
/// A unit is at rest below this speed.
const REST_SPEED: f32 = 0.02;
/// A run ends when all units have reported arrival and been at rest for this many seconds.
const REST_TIME: f32 = 3.0;
/// A unit is *near* if it is in the tiles nearest to its goal, of which there are this many for each
/// unit of its group.
const NEAR_TILES_PER_UNIT: usize = 3;

type Field = FlowField<Vec<u32>>;

pub struct Orders<const N: usize> {
    pub agents: Vec<Agent<[f32; N]>>,
    pub outline: Vec<Wall<[f32; N]>>,
    pub dt: f32,
    index: WallIndex<Vec<Wall<[f32; N]>>, Vec<u32>>,
    terrain: Terrain<Vec<u32>>,
    /// The centers of the open tiles.
    tiles: Vec<[f32; N]>,
    groups: Vec<Group>,
    storage: Vec<u32>,
}

struct Group {
    members: core::ops::Range<usize>,
    field: Field,
    /// The longest route that counts as near.
    near: f32,
}

/// How a run ended.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The fraction of the units that are near and report arrival.
    pub near: f32,
    /// The fraction of the units that reported arrival at some time while they were not near.
    pub early: f32,
    /// The seconds until all units were at rest, if they came to rest.
    pub rest: Option<f32>,
}

impl<const N: usize> Orders<N>
where
    [f32; N]: Vector<N>,
{
    pub fn new(
        [columns, rows]: [usize; 2],
        is_solid: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let layout = Layout::new([0.0; 2], 1.0, columns, rows)?.on_ground(Axis::Z);
        let mut terrain = Terrain::new(layout, RADIUS, vec![0; Terrain::storage_needed(layout)])?;
        terrain.set_tiles(&is_solid);
        let outline = Vec::from_iter(layout.tile_walls(&is_solid));
        let index =
            WallIndex::new(outline.clone(), vec![0; WallIndex::storage_needed(outline.len())])?;
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let tiles =
            cells.filter(|&(x, y)| !is_solid(x, y)).map(|(x, y)| layout.center(x, y)).collect();
        let (agents, groups, storage) = (Vec::new(), Vec::new(), Vec::new());
        Ok(Self { agents, outline, dt: 1.0 / 30.0, index, terrain, tiles, groups, storage })
    }

    /// Puts a group on the free tiles nearest to `start`. It has no goal yet.
    pub fn add_group(&mut self, start: [f32; N], count: usize) -> Result<(), Error> {
        let first = self.agents.len();
        let mut places = self.tiles_by_route(&self.field_to(&[start])?);
        places.retain(|(_, tile)| self.agents.iter().all(|it| distance(it.position, *tile) > 0.9));
        let unit = |&(_, tile): &(f32, _)| Agent::new(tile, RADIUS, MOTOR.on_ground(Axis::Z));
        self.agents.extend(places.iter().take(count).map(unit));
        self.storage.resize(Traffic::storage_needed(self.agents.len()), 0);
        let (members, field) = (first..self.agents.len(), self.field_to(&[])?);
        self.groups.push(Group { members, field, near: 0.0 });
        Ok(())
    }

    /// Sends a group to `goal`. Groups are numbered in the order in which they were added.
    pub fn order(&mut self, group: usize, goal: [f32; N]) -> Result<(), Error> {
        let field = self.field_to(&[goal])?;
        let (tiles, group) = (self.tiles_by_route(&field), &mut self.groups[group]);
        let last = tiles.iter().take(NEAR_TILES_PER_UNIT * group.members.len()).next_back();
        (group.field, group.near) = (field, last.map_or(0.0, |&(route, _)| route));
        Ok(())
    }

    /// Sends one group to a random far tile, or two groups to each other's start. The length of the
    /// route is within `routes`. Returns `false` if no such route was found.
    pub fn order_at_random(
        &mut self,
        counts: &[usize],
        routes: core::ops::Range<f32>,
        random: &mut Random,
    ) -> Result<bool, Error> {
        for _ in 0..self.tiles.len().min(100) {
            let start = self.tiles[random.below(self.tiles.len())];
            let mut ends = self.tiles_by_route(&self.field_to(&[start])?);
            let is_in_main_region = 2 * ends.len() > self.tiles.len();
            ends.retain(|(route, _)| routes.contains(route));
            if is_in_main_region && !ends.is_empty() {
                let end = ends[random.below(ends.len())].1;
                for (&count, [from, to]) in counts.iter().zip([[start, end], [end, start]]) {
                    self.add_group(from, count)?;
                    self.order(self.groups.len() - 1, to)?;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives each unit one of three sizes and one of three speeds.
    pub fn mix(&mut self, random: &mut Random) {
        for agent in &mut self.agents {
            agent.radius = [0.25, 0.33, RADIUS][random.below(3)];
            agent.motor = agent.motor.with_max_speed([1.4, 2.0, 3.0][random.below(3)]);
        }
    }

    pub fn step(&mut self) -> Result<(), Error> {
        for Group { members, field, .. } in &self.groups {
            for agent in &mut self.agents[members.clone()] {
                agent.follow(field, &self.terrain, self.dt);
            }
        }
        batch::traffic(&TRAFFIC, &mut self.agents, &self.index.walls(), self.dt, &mut self.storage)
    }

    /// Runs until all units are at rest, or for `limit` seconds. After each step, `watch` gets the
    /// agents as they were before it, and the scene.
    pub fn run(
        &mut self,
        limit: f32,
        mut watch: impl FnMut(&[Agent<[f32; N]>], &Self),
    ) -> Result<Outcome, Error> {
        let (mut steps, mut last_motion) = (0_u32, 0.0);
        let mut was_early = vec![false; self.agents.len()];
        let mut rest = None;
        while rest.is_none() && (steps as f32) * self.dt < limit {
            let before = self.agents.clone();
            self.step()?;
            watch(&before, self);
            steps += 1;
            let seconds = steps as f32 * self.dt;
            if self.agents.iter().any(|it| !it.has_arrived() || length(it.velocity) >= REST_SPEED) {
                last_motion = seconds;
            }
            rest = (seconds - last_motion >= REST_TIME).then_some(last_motion);
            if steps.is_multiple_of(8) {
                self.arrivals().for_each(|(index, is_near)| was_early[index] |= !is_near);
            }
        }
        let fraction = |count: usize| count as f32 / self.agents.len() as f32;
        Ok(Outcome {
            near: fraction(self.arrivals().filter(|&(_, is_near)| is_near).count()),
            early: fraction(was_early.iter().filter(|&&it| it).count()),
            rest,
        })
    }

    /// Returns the index of each unit that reports arrival, and whether it is near.
    fn arrivals(&self) -> impl Iterator<Item = (usize, bool)> {
        self.groups.iter().flat_map(move |Group { members, field, near }| {
            members.clone().filter(|&index| self.agents[index].has_arrived()).map(move |index| {
                let route = field.distance(&self.terrain, self.agents[index].position);
                (index, route.is_some_and(|route| route <= near + 0.5))
            })
        })
    }

    fn field_to(&self, goals: &[[f32; N]]) -> Result<Field, Error> {
        let layout = self.terrain.layout();
        let mut field = FlowField::new(layout, vec![0; FlowField::storage_needed(layout, 1)])?;
        field.set_goals(goals)?;
        field.build(&self.terrain, usize::MAX);
        Ok(field)
    }

    /// Returns the tiles from which the field's goal can be reached, and their routes, nearest
    /// first.
    fn tiles_by_route(&self, field: &Field) -> Vec<(f32, [f32; N])> {
        let reachable = self.tiles.iter().filter(|&&tile| field.is_reachable(&self.terrain, tile));
        let mut tiles = Vec::from_iter(
            reachable.filter_map(|&tile| Some((field.distance(&self.terrain, tile)?, tile))),
        );
        tiles.sort_by(|a, b| a.0.total_cmp(&b.0));
        tiles
    }
}
