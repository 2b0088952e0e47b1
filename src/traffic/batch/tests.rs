//! Checks that traffic is bit-identical on every instruction set of this machine, and for any
//! division into parts.

use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::{Scene, solve_all};
use crate::body::motor::Motor;
use crate::math::{Axis, VecN, Vector};
use crate::simd::InstructionSet;
use crate::threads::Threads;
use crate::traffic::agent::Agent;
use crate::traffic::control::Control;
use crate::traffic::settings::Traffic;
use crate::walls::Fence;
use crate::walls::set::Walls;
use crate::walls::wall::Wall;

#[derive(Clone, Copy, Debug)]
struct Crowd {
    size: f32,
    /// One agent in this many is a ground agent.
    ground_period: usize,
    /// It is added to desired velocities that are `spread` times a random vector.
    drift: f32,
    spread: f32,
    /// Whether some agents are large, fast, heavy, direct, kinematic or knocked back.
    has_odd_ones: bool,
}

fn crowd() -> impl Strategy<Value = Crowd> {
    let size = prop_oneof![0.4_f32..3.0, 3.0_f32..20.0];
    let ground_period = prop::sample::select(&[1, 3, 1000, 1000][..]);
    let motion = prop::sample::select(&[(0.0, 2.0), (1.5, 0.3), (0.0, 0.0)][..]);
    (size, ground_period, motion, any::<bool>()).prop_map(
        |(size, ground_period, (drift, spread), has_odd_ones)| Crowd {
            size,
            ground_period,
            drift,
            spread,
            has_odd_ones,
        },
    )
}

fn agent<const N: usize>(numbers: &[f32; 10], crowd: Crowd) -> Agent<[f32; N]>
where
    [f32; N]: Vector<N>,
{
    let vector = |first: usize, size| core::array::from_fn(|axis| numbers[first + axis] * size);
    let kind = numbers[9].to_bits() as usize % 97;
    let acceleration =
        [3.0, 9.0, f32::INFINITY, 9.0, 0.0][kind % (4 + usize::from(crowd.has_odd_ones))];
    let motor = Motor::new(2.0, acceleration, [0.1, 0.1, 0.0][kind % 3]).unwrap();
    let is_ground = (kind + 1).is_multiple_of(crowd.ground_period);
    let motor = if is_ground { motor.on_ground(Axis::Y) } else { motor };
    let mut agent = Agent::new(vector(0, crowd.size), 0.3, motor);
    agent.velocity = vector(3, crowd.spread);
    agent.desired = vector(6, crowd.spread).map(|it| it + crowd.drift);
    // The goal depends on the position, so that some blocks contain only one group.
    agent.goal = [None, Some([0.0; N]), Some([9.0; N])][(numbers[0] + 1.5) as usize % 3];
    if crowd.has_odd_ones {
        agent.radius = if kind == 1 { 9.0 } else { 0.3 };
        agent.mass = if numbers[1] > 0.5 { [1.0, 2.0, 0.1][kind % 3] } else { 1.0 };
        match kind % 11 {
            0 => agent.control = Control::Kinematic,
            1 => agent.control = Control::Direct,
            2 => agent.knock_back(vector(5, 20.0)),
            3 => agent.velocity = vector(5, 20.0),
            4 => agent.motor = agent.motor.with_max_speed(0.0),
            _ => {}
        }
    }
    agent
}

/// Returns an agent whose every field may be of any magnitude.
fn extreme_agent<const N: usize>(numbers: &[f32; 17]) -> Agent<[f32; N]>
where
    [f32; N]: Vector<N>,
{
    let vector = |first: usize| core::array::from_fn(|axis| numbers[first + axis]);
    let [.., radius, mass, speed, acceleration, response_time] = numbers.map(f32::abs);
    let kind = numbers.iter().fold(0, |bits, it| bits ^ it.to_bits()) % 97;
    let motor = Motor::new(speed, acceleration, response_time).unwrap();
    let motor = if kind % 4 == 0 { motor.on_ground(Axis::Y) } else { motor };
    let mut agent = Agent::new(vector(0), radius, motor);
    (agent.velocity, agent.desired, agent.mass) = (vector(3), vector(6), mass);
    match kind % 7 {
        0 => agent.control = Control::Kinematic,
        1 => agent.control = Control::Direct,
        2 => agent.knock_back(vector(9)),
        3 | 4 => agent.goal = Some(vector(9)),
        _ => {}
    }
    agent
}

fn any_magnitude() -> impl Strategy<Value = f32> {
    prop_oneof![
        6 => -9.0_f32..9.0,
        3 => (-1.0_f32..1.0, -45..39).prop_map(|(it, power)| it * 10_f32.powi(power)),
        1 => prop::sample::select(&[0.0, f32::MAX, -f32::MAX, 1e19, -1e19, 2e38][..]),
    ]
}

/// Runs three steps of length `dt`, among walls and sometimes in a fence of radius `size`.
fn assert_bit_identical<const N: usize>(
    mut agents: Vec<Agent<[f32; N]>>,
    [size, dt]: [f32; 2],
    parts: usize,
) where
    [f32; N]: Vector<N>,
{
    let point = |x, y| VecN([x, y, 1.0]).resized::<N>().0;
    let level = [
        Wall::line([-9.0; N], [9.0; N]),
        Wall::circle(point(2.0, 0.0), 0.4),
        Wall::line(point(2.0, 2.0), point(-9.0, 2.0)),
    ];
    let fences = [Fence::circle([0.0; 2], size).unwrap()];
    let (traffic, mut walls) = (&Traffic::new(0.2, 2.0).unwrap(), Walls::new(&level));
    if parts.is_multiple_of(3) && (N == 3 || agents.iter().all(|it| it.motor.up().is_none())) {
        walls = walls.upright_with_fences(if N == 3 { Axis::Y } else { Axis::Z }, &fences);
    }
    // Agents can be dormant from the second step on.
    for _ in 0..3 {
        let run = |set: InstructionSet, parts: usize| {
            let mut storage = vec![parts as u32; Traffic::storage_needed(agents.len())];
            let threads = Threads { parts, join: &|a, b| _ = (a(), b()) };
            let (scene, mut next) =
                (Scene { traffic, agents: &agents, walls: &walls, dt }, agents.clone());
            let solved = solve_all(scene, &mut storage, threads, |job, is_flat| {
                if is_flat { set.run::<2, _>(job) } else { set.run::<N, _>(job) }
            });
            solved.unwrap().apply(&mut next, &walls, dt);
            let bits = |it: &Agent<[f32; N]>| {
                ([it.position, it.velocity].map(|it| it.map(f32::to_bits)), it.state.to_bits())
            };
            (Vec::from_iter(next.iter().map(bits)), next)
        };
        let (scalar, next) = run(InstructionSet::Scalar, 1);
        for set in InstructionSet::all() {
            let differing = run(set, 1).0.iter().zip(&scalar).position(|(a, b)| a != b);
            assert!(differing.is_none(), "{set:?}: {:?}", differing.map(|it| agents[it]));
        }
        assert!(run(InstructionSet::best(), parts).0 == scalar, "in {parts} parts");
        agents = next;
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(crate::testing::sweep(400)))]

    #[test]
    fn every_instruction_set_and_split_is_bit_identical(
        numbers in prop::collection::vec(
            prop_oneof![
                1000 => -1.0_f32..1.0,
                100 => Just(0.5),
                2 => prop::sample::select(&[f32::NAN, 1e37, -1e-30, -0.0][..]),
            ],
            10..2500,
        ),
        crowd in crowd(),
        parts in 2_usize..40,
    ) {
        let (chunks, scales) = (numbers.as_chunks().0.iter(), [crowd.size, 0.05]);
        assert_bit_identical::<2>(chunks.clone().map(|it| agent(it, crowd)).collect(), scales, parts);
        assert_bit_identical::<3>(chunks.map(|it| agent(it, crowd)).collect(), scales, parts);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(crate::testing::sweep(4000)))]

    #[test]
    fn numbers_that_overflow_are_bit_identical_too(
        numbers in prop::collection::vec(prop::array::uniform17(any_magnitude()), 2..12),
        dt in any_magnitude(),
        parts in 2_usize..5,
    ) {
        let scales = [5.0, dt.abs()];
        assert_bit_identical::<2>(numbers.iter().map(extreme_agent).collect(), scales, parts);
        assert_bit_identical::<3>(numbers.iter().map(extreme_agent).collect(), scales, parts);
    }
}
