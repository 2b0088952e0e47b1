use steermath::traffic::*;
use steermath::walls::Walls;
use steermath::{Vector, batch};

use super::walls::wall;
use super::{CallHarness, settings};

const CROWD: usize = 5;

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("traffic", |harness| {
        let Some(traffic) = traffic(harness) else { return };
        harness.finite([traffic.margin(), traffic.look_ahead()]);
        let (agents, level) = ([(); 4].map(|()| agent::<N>(harness)), [wall(harness)]);
        let (walls, dt) = (Walls::new(harness.some(&level)), harness.time_step());
        let (_, velocity) = traffic.step(&agents[0], &agents, &walls, dt);
        harness.finite(velocity);
    });
    harness.group("traffic_batch", |harness| {
        let Some(traffic) = traffic(harness) else { return };
        let (mut agents, level) = ([(); CROWD].map(|()| agent::<N>(harness)), [wall(harness)]);
        let (walls, dt) = (Walls::new(harness.some(&level)), harness.time_step());
        let (count, mut storage) = (harness.pick(CROWD + 1), [0; Traffic::storage_needed(CROWD)]);
        let storage_len = Traffic::storage_needed(count) - harness.pick(16) / 15;
        let Some((agents, storage)) = agents.get_mut(..count).zip(storage.get_mut(..storage_len))
        else {
            return;
        };
        let join = &|a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)| _ = (b(), a());
        let result = match harness.pick(4) {
            0 | 1 => batch::traffic(&traffic, agents, &walls, dt, storage),
            parts => batch::traffic_on_threads(&traffic, agents, &walls, dt, storage, parts, join),
        };
        if harness.checked(result).is_some() {
            agents.iter().for_each(|agent| harness.finite(agent.velocity));
        }
    });
}

fn traffic(harness: &mut impl CallHarness) -> Option<Traffic> {
    let traffic = Traffic::new(harness.size() / 8.0, harness.size());
    harness.checked(traffic)
}

#[inline(never)]
fn agent<const N: usize>(harness: &mut impl CallHarness) -> Agent<[f32; N]>
where
    [f32; N]: Vector<N>,
{
    let ([position, velocity, desired], radius) = (harness.vectors::<N, 3>(), harness.size() / 4.0);
    let mut agent = match settings::motor(harness) {
        Some(motor) => Agent::new(position, radius, motor),
        None => Agent::scripted(position, velocity, radius),
    };
    (agent.velocity, agent.desired, agent.party) = (velocity, desired, harness.pick(3) as u8);
    agent
}
