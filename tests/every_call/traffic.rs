use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::*;
use steermath::walls::Walls;
use steermath::{Vector, batch, checked};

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
        outcome(harness, &traffic.step(&agents[0], &agents, &walls, dt));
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
            agents.iter().for_each(|agent| outcome(harness, agent));
        }
    });
    harness.group("traffic_goals", |harness| {
        let traffic = Traffic::for_radius(harness.size() / 4.0);
        let Some(traffic) = harness.checked(traffic) else { return };
        let (mut agents, level) = ([(); 3].map(|()| agent::<N>(harness)), [wall(harness)]);
        let (walls, dt) = (Walls::new(harness.some(&level)), harness.time_step());
        let [first, second, third] = &mut agents;
        first.head_for(harness.vector(), &walls, dt);
        harness.finite(first.desired);
        second.set_goal(second.position);
        let mut bits = second.state.to_bits();
        bits.iter_mut().skip(5).take(harness.pick(8)).for_each(|it| *it = harness.size().to_bits());
        second.state = harness.checked(AgentState::from_bits(bits)).unwrap_or_default();
        third.goal = second.goal;
        for agent in &agents {
            outcome(harness, &traffic.step(agent, &agents, &walls, dt));
        }
    });
    harness.group("traffic_follow", |harness| {
        const LAYOUT: Layout = checked!(Layout::new([-2.0; 2], 2.0, 2, 2));
        let terrain = Terrain::new(LAYOUT, 0.25, [0; Terrain::storage_needed(LAYOUT)]);
        let field = FlowField::new(LAYOUT, [0; FlowField::storage_needed(LAYOUT, 2)]);
        let (Ok(terrain), Ok(mut field)) = (terrain, field) else { return };
        let goals = harness.vectors::<N, 2>();
        let result = field.set_goals(harness.some(&goals));
        harness.checked(result);
        field.build(&terrain, usize::MAX);
        let mut agent = agent::<N>(harness);
        agent.follow(&field, &terrain, harness.time_step());
        harness.finite(agent.desired);
        harness.finite(agent.goal.unwrap_or([0.0; N]));
        agent.state.to_bits().into_iter().for_each(|bits| harness.any(bits));
    });
}

fn outcome<const N: usize>(harness: &mut impl CallHarness, agent: &Agent<[f32; N]>) {
    harness.finite(agent.velocity);
    harness.any(agent.has_arrived().into());
    harness.any(agent.is_knocked_back().into());
    agent.state.to_bits().into_iter().for_each(|bits| harness.any(bits));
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
    (agent.velocity, agent.desired) = (velocity, desired);
    agent.goal = [Some([0.0; N]), Some(position)].get(harness.pick(3)).copied().flatten();
    match harness.pick(8) {
        0 | 1 => agent.knock_back(harness.vector()),
        2 | 3 => agent.mass = harness.size(),
        4 => agent.control = Control::Direct,
        _ => {}
    }
    agent
}
