//! Traffic steps, run one agent at a time and as a batch, and checked in `f64`.

use glam::DVec3;
use steermath::traffic::{Agent, AgentState, Control, Traffic};
use steermath::walls::{Fence, Wall, Walls};
use steermath::{Axis, Motor, Vector, batch, direction, flatten, offset, scale};

use crate::support::contact::{
    assert_kinematic_avoided, assert_motors_obeyed, assert_no_contact, assert_no_wall_touched,
    horizontal, may_have_impact,
};
use crate::support::input_stream::InputStream;
use crate::support::oracle::{assert_within, bits, finite, limit, wide};
use crate::walls::properties::steps::any_level;

type Crowd<const N: usize> = Vec<Agent<[f32; N]>>;

fn one_by_one<const N: usize>(
    traffic: &Traffic,
    agents: &Crowd<N>,
    walls: &Walls<[f32; N]>,
    dt: f32,
) -> Crowd<N>
where
    [f32; N]: Vector<N>,
{
    let mut after = agents.clone();
    for agent in &mut after {
        *agent = traffic.step(agent, agents, walls, dt);
    }
    after
}

fn as_a_batch<const N: usize>(
    traffic: &Traffic,
    agents: &Crowd<N>,
    walls: &Walls<[f32; N]>,
    dt: f32,
) -> Crowd<N>
where
    [f32; N]: Vector<N>,
{
    let mut after = agents.clone();
    let mut storage = vec![dt.to_bits(); Traffic::storage_needed(agents.len())];
    batch::traffic(traffic, &mut after, walls, dt, &mut storage).unwrap();
    after
}

/// Asserts the guarantees that hold for any step.
fn check_step<const N: usize>(
    before: &Crowd<N>,
    after: &Crowd<N>,
    level: &[Wall<[f32; N]>],
    dt: f32,
) {
    let time_passes = dt > 0.0 && dt.is_finite();
    let crowd = before;
    for (index, (before, after)) in before.iter().zip(after).enumerate() {
        assert!(finite(after.velocity).is_some(), "{before:?} became {after:?}");
        assert_eq!(AgentState::from_bits(after.state.to_bits()), Ok(after.state), "{before:?}");
        if finite(before.position).is_none() || before.radius == f32::INFINITY {
            assert_eq!((bits(after.position), after.velocity), (bits(before.position), [0.0; N]));
        } else {
            let dt = if time_passes { dt } else { 0.0 };
            let moved: [f32; N] =
                core::array::from_fn(|axis| before.position[axis] + after.velocity[axis] * dt);
            let is_exact = after.position == moved || may_have_impact(crowd, index, dt);
            assert!(is_exact && finite(after.position).is_some(), "{before:?} became {after:?}");
        }
    }
    assert_no_contact(before, after);
    assert_kinematic_avoided(before, after);
    assert_no_wall_touched(before, after, level);
    assert_motors_obeyed(before, after, dt, false);
}

fn any_traffic(stream: &mut InputStream) -> Traffic {
    Traffic::new((stream.setting() / 8.0).max(1e-45), stream.setting()).unwrap()
}

fn any_agent<const N: usize>(stream: &mut InputStream, up: Axis) -> Agent<[f32; N]>
where
    [f32; N]: Vector<N>,
{
    let motor = stream.motor();
    let motor = if motor.up().is_some() { motor.on_ground(up) } else { motor };
    let mut agent = Agent::new(stream.vector(), stream.size() / 4.0, motor);
    (agent.velocity, agent.desired) = (stream.vector(), stream.vector());
    agent.goal = [None, Some([0.0; N]), Some(stream.vector())][stream.pick(3)];
    agent.mass = [1.0, stream.number()][stream.pick(2)];
    agent.control =
        [Control::Steered, Control::Steered, Control::Direct, Control::Kinematic][stream.pick(4)];
    if stream.pick(3) == 1 {
        agent.knock_back(stream.vector());
    }
    agent
}

fn nobody_touches_whatever_the_numbers<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (traffic, up, level) = (any_traffic(stream), stream.axis(), any_level::<N>(stream, 2));
    let mut agents: Crowd<N> = (0..2 + stream.pick(4)).map(|_| any_agent(stream, up)).collect();
    // Random agents are seldom close, so one is placed just beside another.
    let apart = (agents[0].radius + agents[1].radius) * (1.0 + stream.between(0.0, 1.0).powi(12));
    let beside = scale(direction(stream.vector::<N>()), apart);
    agents[1].position = core::array::from_fn(|axis| agents[0].position[axis] + beside[axis]);
    let step = [one_by_one, as_a_batch][stream.pick(2)];
    for _ in 0..3 {
        let dt = stream.size() / 8.0;
        let after = step(&traffic, &agents, &Walls::new(&level), dt);
        check_step(&agents, &after, &level, dt);
        agents = after;
    }
}

/// A scene of agents among capsules, at a random scale and position. The agents start apart and at
/// rest, and their radii differ by a factor of up to 20.
struct Room<const N: usize> {
    unit: f32,
    center: [f32; N],
    up: Option<Axis>,
    traffic: Traffic,
    level: Vec<Wall<[f32; N]>>,
    agents: Crowd<N>,
}

impl<const N: usize> Room<N>
where
    [f32; N]: Vector<N>,
{
    fn new(stream: &mut InputStream, most_agents: usize) -> Self {
        let unit = 10_f32.powf(stream.between(-2.0, 2.0));
        let out = unit * [0.0, 10.0, 1000.0][stream.pick(3)];
        let center = core::array::from_fn(|_| stream.between(-out, out));
        let up = (stream.pick(3) == 1).then(|| stream.axis());
        let look_ahead = unit * [0.0, 1.0, 3.0][stream.pick(3)];
        let traffic = Traffic::new(unit * stream.between(0.001, 0.3), look_ahead).unwrap();
        let mut room = Self { unit, center, up, traffic, level: vec![], agents: vec![] };
        for _ in 0..stream.pick(5) {
            let radius = unit * stream.between(-0.3, 0.3).max(0.0);
            room.level.push(Wall { from: room.point(stream), to: room.point(stream), radius });
        }
        for _ in 0..most_agents {
            let radius = unit * 20_f32.powf(stream.between(-1.0, 0.0));
            let mut agent = Agent::new(room.point(stream), radius, room.motor(stream));
            agent.goal = [None, Some(center), Some(agent.position)][stream.pick(3)];
            agent.mass = [1.0, 1.0, 2.0, 100_f32.powf(stream.between(-1.0, 1.0))][stream.pick(4)];
            agent.control = if stream.pick(6) == 1 { Control::Direct } else { Control::Steered };
            if room.has_space_for(&agent) {
                room.agents.push(agent);
            }
        }
        room
    }

    fn point(&self, stream: &mut InputStream) -> [f32; N] {
        self.center.map(|middle| middle + self.unit * stream.between(-3.0, 3.0))
    }

    fn motor(&self, stream: &mut InputStream) -> Motor {
        let speed = [0.0, 0.5, 2.0, 2.0, 8.0, f32::INFINITY][stream.pick(6)];
        let acceleration = [1.0, 4.0, 30.0, f32::INFINITY][stream.pick(4)];
        let response_time = stream.between(-0.2, 0.3).max(0.0);
        let motor = Motor::new(speed * self.unit, acceleration * self.unit, response_time).unwrap();
        self.up.filter(|_| stream.pick(4) > 0).map_or(motor, |up| motor.on_ground(up))
    }

    fn has_space_for(&self, agent: &Agent<[f32; N]>) -> bool {
        let (at, spare) = (wide(agent.position), f64::from(agent.radius + 0.02 * self.unit));
        let clear_of = |ends: [[f32; N]; 2], radius: f32| {
            let ends = ends.map(|end| horizontal(wide(end), self.up));
            crate::support::contact::point_to_segment(horizontal(at, self.up), ends)
                > spare + limit(radius)
        };
        self.agents.iter().all(|other| clear_of([other.position; 2], other.radius))
            && self.level.iter().all(|wall| clear_of([wall.from, wall.to], wall.radius))
    }

    /// Sets the desired velocities. Depending on `plan`, all agents head for one agent, all head
    /// for one point, or each heads for its own point.
    fn set_desired(&mut self, stream: &mut InputStream, plan: usize) {
        let Some(victim) = self.agents.first().map(|agent| agent.position) else { return };
        let corner = self.level.first().map_or(self.center, |wall| wall.from);
        for index in 0..self.agents.len() {
            let goal = [victim, corner, self.point(stream)][plan];
            let agent = &mut self.agents[index];
            if index % 4 == 3 {
                agent.head_for(goal, &Walls::new(&self.level), 0.1);
            }
            agent.desired = scale(direction(offset(agent.position, goal)), 10.0 * self.unit);
        }
    }

    fn disturb(&mut self, stream: &mut InputStream) {
        let (motor, unit, chosen) =
            (self.motor(stream), self.unit, stream.pick(self.agents.len().max(1)));
        let Some(agent) = self.agents.get_mut(chosen) else { return };
        let kick = core::array::from_fn(|_| unit * stream.between(-40.0, 40.0));
        match stream.pick(18) {
            0..4 => agent.velocity = kick,
            4..8 => agent.knock_back(kick),
            8 => agent.knock_back(scale(kick, 7.5)),
            9..12 => agent.motor = motor,
            12 | 13 => (agent.motor, agent.velocity) = (frictionless(motor), scale(kick, 0.2)),
            14 => agent.velocity[0] = f32::NAN,
            15 => agent.desired[0] = f32::INFINITY,
            16 => *agent = Agent::scripted(agent.position, scale(kick, 0.05), agent.radius),
            _ => agent.position[0] = f32::NAN,
        }
    }
}

fn frictionless(motor: Motor) -> Motor {
    let puck = Motor::new(motor.max_speed(), 0.0, 0.0).unwrap();
    motor.up().map_or(puck, |up| puck.on_ground(up))
}

/// Runs agents that press together. Most runs are short, so that many rooms are tried.
fn crush<const N: usize>(stream: &mut InputStream, disturbed: bool)
where
    [f32; N]: Vector<N>,
{
    let (most_agents, steps) = if stream.pick(64) == 1 { (40, 150) } else { (10, 10) };
    let mut room = Room::<N>::new(stream, most_agents);
    let (step, plan) = ([one_by_one, as_a_batch][stream.pick(2)], stream.pick(3));
    let (mut dt, varies) = (stream.between(0.005, 0.25), stream.pick(4) == 1);
    for _ in 0..steps {
        dt = if varies { stream.between(0.005, 0.25) } else { dt };
        room.set_desired(stream, plan);
        if disturbed {
            room.disturb(stream);
        }
        let after = step(&room.traffic, &room.agents, &Walls::new(&room.level), dt);
        check_step(&room.agents, &after, &room.level, dt);
        assert_motors_obeyed(&room.agents, &after, dt, !disturbed);
        room.agents = after;
    }
}

fn nobody_touches_or_breaks_a_motor_in_a_crush<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    crush::<N>(stream, false);
}

fn nobody_touches_through_knocks_and_non_finite_data<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    crush::<N>(stream, true);
}

fn nobody_is_pressed_through_a_fence<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let mut room = Room::<N>::new(stream, 8);
    let ground = |point: [f32; N]| [point[0], point[1]];
    let corners = [(); 3].map(|()| ground(room.point(stream)));
    let fence = [Fence::polygon(&corners), Fence::circle(corners[0], 2.0 * room.unit)];
    let Ok(fence) = fence[stream.pick(4) / 3] else { return };
    let fences = [if stream.pick(2) == 1 { fence.keep_out() } else { fence }];
    let walls = Walls::new(&[]).upright_with_fences(Axis::Z, &fences);
    room.up = room.up.and(Some(Axis::Z));
    (0..room.agents.len()).for_each(|index| room.agents[index].motor = room.motor(stream));
    for _ in 0..4 {
        room.set_desired(stream, 2);
        room.disturb(stream);
        let after = as_a_batch(&room.traffic, &room.agents, &walls, 0.25);
        check_step(&room.agents, &after, &[], 0.25);
        for (before, after) in room.agents.iter().zip(&after) {
            let allowed = [before, after].map(|agent| fences[0].allows(ground(agent.position)));
            assert!(allowed != [true, false], "{before:?} left {fences:?}");
        }
        room.agents = after;
    }
}

/// Bodies with no acceleration change their velocities only by impacts.
fn impacts_conserve_momentum_and_add_no_energy<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let Room { traffic, mut agents, unit, center, .. } = Room::<N>::new(stream, 24);
    let (speed, plan) = (unit * 300_f32.powf(stream.between(0.0, 1.0)), stream.pick(3));
    for (index, agent) in agents.iter_mut().enumerate() {
        let inward = direction(offset(agent.position, center));
        let random = core::array::from_fn(|_| stream.between(-1.0, 1.0));
        let course = [inward, random, scale(random, f32::from(index == 0))][plan];
        (agent.velocity, agent.control) = (scale(course, speed), Control::Steered);
        agent.motor = frictionless(agent.motor);
    }
    let sum = |agents: &Crowd<N>, term: fn(DVec3) -> DVec3| {
        agents.iter().map(|it| term(wide(it.velocity)) * f64::from(it.mass)).sum::<DVec3>()
    };
    let (step, dt) = ([one_by_one, as_a_batch][stream.pick(2)], stream.between(0.005, 0.5));
    for _ in 0..4 {
        let after = step(&traffic, &agents, &Walls::new(&[]), dt);
        let energy =
            [&agents, &after].map(|it| sum(it, |velocity| velocity * velocity).element_sum());
        assert!(energy[1] <= energy[0] * (1.0 + 1e-5) + 1e-60, "the energy grew: {energy:?}");
        let momentum = [&agents, &after].map(|it| sum(it, |velocity| velocity));
        let tolerance = 1e-5 * sum(&agents, DVec3::abs).length() + 1e-30;
        assert!(N == 3 || momentum[0].distance(momentum[1]) <= tolerance, "{momentum:?}");
        agents = after;
    }
}

/// An agent with no neighbors moves as its motor drives it. A solver that stopped every agent would
/// fail here.
fn nobody_near_leaves_the_motor_to_drive<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (traffic, up, dt) = (any_traffic(stream), stream.axis(), stream.size() / 8.0);
    let mut agent = any_agent::<N>(stream, up);
    agent.control = [Control::Steered, Control::Direct][stream.pick(2)];
    let Agent { position, velocity, desired, motor, radius, .. } = agent;
    let velocity = if finite(velocity).is_some() { velocity } else { [0.0; N] };
    let driven = motor.drive(velocity, desired, dt);
    let landing = wide(position).abs() + wide(driven).abs() * f64::from(dt);
    let in_range = landing.max_element() < 1e38 && finite(position).is_some() && dt.is_finite();
    let speed = wide(velocity).length().max(wide(driven).length());
    let desired_speed = finite(desired).map_or(0.0, |vector| vector.length());
    if in_range && radius != f32::INFINITY && speed.max(desired_speed) < 1e38 {
        let next = traffic.step(&agent, [&agent], &Walls::new(&[]), dt).velocity;
        // A motor flushes subnormal components to zero, so the tolerance allows for that.
        assert_within(next, wide(driven), 1e-6 * speed + 2.1e-38, (agent, traffic, dt));
    }
}

fn nobody_differs_in_a_batch_or_on_threads<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let mut room = Room::<N>::new(stream, 16);
    let (unit, dt) = (room.unit, stream.between(0.005, 0.1));
    for agent in &mut room.agents {
        // Spread the agents out, so that they fill several cells and some are out of each other's
        // range.
        let spread = scale(offset(room.center, agent.position), [0.0, 3.0][stream.pick(2)]);
        agent.position = core::array::from_fn(|axis| agent.position[axis] + spread[axis]);
        let speed = unit * [1.0, 1.0, 1.0, 2.0, 30.0][stream.pick(5)];
        agent.velocity = core::array::from_fn(|_| stream.between(-speed, speed));
    }
    room.set_desired(stream, 2);
    room.disturb(stream);
    let Room { traffic, agents, level, up, .. } = &room;
    let walls = Walls::new(level);
    let (looped, batched) =
        (one_by_one(traffic, agents, &walls, dt), as_a_batch(traffic, agents, &walls, dt));
    for ((agent, looped), batched) in agents.iter().zip(&looped).zip(&batched) {
        let ground = |at| up.map_or(at, |up| flatten(at, up));
        let coincident = agents.iter().filter(|it| ground(it.position) == ground(agent.position));
        if coincident.count() == 1 {
            let speed = wide(looped.velocity).length().max(10.0 * f64::from(unit));
            assert_within(batched.velocity, wide(looped.velocity), 1e-3 * speed, agent);
        }
    }

    let (mut threaded, mut storage) =
        (agents.clone(), vec![0; Traffic::storage_needed(agents.len())]);
    let backward = |a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)| _ = (b(), a());
    batch::traffic_on_threads(
        traffic,
        &mut threaded,
        &walls,
        dt,
        &mut storage,
        stream.pick(7),
        &backward,
    )
    .unwrap();
    let states = |crowd: &Crowd<N>| {
        Vec::from_iter(crowd.iter().map(|it| ([it.position, it.velocity].map(bits), it.state)))
    };
    assert_eq!(states(&threaded), states(&batched));
}

crate::properties! {
    nobody_touches_whatever_the_numbers,
    nobody_touches_or_breaks_a_motor_in_a_crush,
    nobody_touches_through_knocks_and_non_finite_data,
    nobody_is_pressed_through_a_fence,
    impacts_conserve_momentum_and_add_no_energy,
    nobody_near_leaves_the_motor_to_drive,
    nobody_differs_in_a_batch_or_on_threads,
}
