//! Times one step of a crowd in traffic: at two sizes, against a scalar loop, with unusual
//! agents added, and after a blast.

mod support;

use criterion::{BatchSize, Criterion, SamplingMode, criterion_group, criterion_main};
use scenes::Point;
use scenes::crossings::{DT, MOTOR, SPEED, TRAFFIC, horde};
use scenes::random::Random;
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Wall, WallIndex, Walls};
use steermath::{Grid, Motor, batch, direction, length, scale};

type Crowd = Vec<Agent<Point>>;

fn step(agents: &mut Crowd, walls: &Walls<Point>, storage: &mut [u32]) {
    batch::traffic(&TRAFFIC, agents, walls, DT, storage).unwrap();
}

fn in_the_open(agents: &mut Crowd, storage: &mut [u32]) {
    step(agents, &Walls::new(&[]), storage);
}

/// Returns a square of agents that start 1.5 apart, in random order, after each has moved in a
/// random direction for a second.
fn milling(side: usize) -> Crowd {
    let (mut agents, mut random) = (Crowd::from_iter(horde([side; 2])), Random::new(1));
    (1..agents.len()).for_each(|last| agents.swap(last, random.below(last + 1)));
    agents.iter_mut().for_each(|agent| agent.desired = scale(random.direction(), SPEED));
    let mut storage = vec![0; Traffic::storage_needed(agents.len())];
    (0..30).for_each(|_| in_the_open(&mut agents, &mut storage));
    agents
}

/// Does the same work with `Traffic::step`, taking neighbors from a grid.
fn by_a_loop(agents: &mut Crowd, storage: &mut [u32]) {
    let (snapshot, positions) =
        (agents.clone(), Vec::from_iter(agents.iter().map(|it| it.position)));
    let grid = Grid::new(&positions, TRAFFIC.look_ahead() + 1.0, None, storage).unwrap();
    for agent in agents {
        let others = grid.neighbors(agent.position).map(|other| &snapshot[other]);
        *agent = TRAFFIC.step(agent, others, &Walls::new(&[]), DT);
    }
}

/// Times `copies` steps, each from the same start.
fn time(
    group: &mut support::Group,
    name: &str,
    (agents, copies): (&Crowd, usize),
    step: impl Fn(&mut Crowd, &mut [u32]),
) {
    let mut storage = vec![0; Traffic::storage_needed(agents.len())];
    group.sampling_mode(SamplingMode::Flat).sample_size(10).bench_function(name, |bencher| {
        let steps = |crowds: &mut Vec<_>| crowds.iter_mut().for_each(|it| step(it, &mut storage));
        bencher.iter_batched_ref(|| vec![agents.clone(); copies], steps, BatchSize::PerIteration);
    });
}

fn crowds(criterion: &mut Criterion) {
    let crowd = milling(100);

    let mut group = criterion.benchmark_group("traffic/100000_steps");
    time(&mut group, "ten_crowds_of_10000", (&crowd, 10), in_the_open);
    time(&mut group, "steermath", (&milling(317)[..100_000].to_vec(), 1), in_the_open);
    group.finish();

    let mut group = criterion.benchmark_group("traffic/10000");
    time(&mut group, "loop", (&crowd, 1), by_a_loop);
    time(&mut group, "steermath", (&crowd, 1), in_the_open);
    group.finish();

    let mut group = criterion.benchmark_group("traffic/10000_with");
    time(&mut group, "nothing_else", (&crowd, 1), in_the_open);
    let mut freight = Agent::new([-90.0, 0.0], 0.5, Motor::new(50.0, 1.0, 0.1).unwrap());
    (freight.velocity, freight.desired) = ([0.0, 50.0], [0.0, 50.0]);
    for (name, odd) in [
        ("steermath_a_giant", Agent::new([-176.0, 0.0], 100.0, MOTOR)),
        ("steermath_weak_brakes", freight),
        ("steermath_a_bullet", Agent::scripted([-90.0, 0.0], [5000.0, 0.0], 0.1)),
    ] {
        time(&mut group, name, (&[&crowd[..], &[odd]].concat(), 1), in_the_open);
    }
    let mut blasted = crowd.clone();
    for agent in blasted.iter_mut().filter(|agent| length(agent.position) < 8.5) {
        agent.motor = Motor::new(SPEED, 8.0, 0.1).unwrap();
        agent.velocity = scale(direction(agent.position), 30.0);
    }
    time(&mut group, "steermath_added_velocity", (&blasted, 1), in_the_open);
    let mut random = Random::new(2);
    let posts = Vec::from_iter((0..1000).map(|_| Wall::circle(random.point(-75.0, 75.0), 0.1)));
    let index = WallIndex::new(&posts, vec![0; WallIndex::storage_needed(posts.len())]).unwrap();
    time(&mut group, "steermath_1000_walls", (&crowd, 1), |agents, storage| {
        step(agents, &index.walls(), storage);
    });
}

/// Times the first step after a blast on a tenth of the crowd, and the step with the most agents
/// knocked back.
fn blasts(criterion: &mut Criterion) {
    for (side, count) in [(45, 2000), (142, 20_000)] {
        let mut calm = milling(side)[..count].to_vec();
        calm.iter_mut().for_each(|agent| agent.motor = Motor::new(SPEED, 8.0, 0.1).unwrap());
        let mut storage = vec![0; Traffic::storage_needed(count)];
        (0..15).for_each(|_| in_the_open(&mut calm, &mut storage));
        let mut distances = Vec::from_iter(calm.iter().map(|agent| length(agent.position)));
        distances.sort_by(f32::total_cmp);

        let mut group = criterion.benchmark_group(format!("traffic/blast_among_{count}"));
        time(&mut group, "calm", (&calm, 1), in_the_open);
        for speed in [30.0, 100.0, 300.0] {
            let mut crowd = calm.clone();
            for agent in crowd.iter_mut().filter(|it| length(it.position) < distances[count / 10]) {
                agent.knock_back(scale(direction(agent.position), speed));
            }
            time(&mut group, &format!("steermath_{speed}_first"), (&crowd, 1), in_the_open);
            let later = (0..30).map(|_| {
                in_the_open(&mut crowd, &mut storage);
                crowd.clone()
            });
            let widest = later.max_by_key(|it| it.iter().filter(|it| it.is_knocked_back()).count());
            time(
                &mut group,
                &format!("steermath_{speed}_widest"),
                (&widest.unwrap(), 1),
                in_the_open,
            );
        }
    }
}

criterion_group!(name = benches; config = support::harness(); targets = crowds, blasts);
criterion_main!(benches);
