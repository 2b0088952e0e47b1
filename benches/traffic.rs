//! Times one step of a crowd in traffic: at two sizes, against a scalar loop, on two threads, with
//! unusual agents, at rest, and after a blast.

mod support;

use std::cell::LazyCell;

use criterion::{Criterion, criterion_group, criterion_main};
use scenes::Point;
use scenes::crossings::{DT, MOTOR, TRAFFIC};
use scenes::random::Random;
use steermath::traffic::Agent;
use steermath::walls::{Wall, WallIndex, Walls};
use steermath::{Axis, Grid, Vector, batch, scale};
use support::traffic::*;

const COUNT: usize = 10_000;

fn in_the_open<V: Vector<N>, const N: usize>(agents: &mut Crowd<V>, storage: &mut [u32]) {
    batch::traffic(&TRAFFIC, agents, &Walls::new(&[]), DT, storage).unwrap();
}

fn on_two_threads(agents: &mut Crowd, storage: &mut [u32]) {
    let join = |a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)| {
        std::thread::scope(|scope| {
            scope.spawn(a);
            b();
        });
    };
    batch::traffic_on_threads(&TRAFFIC, agents, &Walls::new(&[]), DT, storage, 2, &join).unwrap();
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

fn plain() -> Crowd {
    milling(COUNT, MOTOR)
}

fn sizes(criterion: &mut Criterion) {
    let large = LazyCell::new(|| milling(10 * COUNT, MOTOR));
    let mut group = criterion.benchmark_group("traffic/100000_steps");
    time(&mut group, "ten_crowds_of_10000", || vec![plain(); 10], in_the_open);
    time(&mut group, "steermath", || vec![large.clone()], in_the_open);
    group.finish();

    let mut group = criterion.benchmark_group("traffic/100000");
    time(&mut group, "one_thread", || vec![large.clone()], in_the_open);
    time(&mut group, "steermath_two_threads", || vec![large.clone()], on_two_threads);
    group.finish();

    let mut group = criterion.benchmark_group("traffic/10000");
    time(&mut group, "loop", || vec![plain()], by_a_loop);
    time(&mut group, "steermath", || vec![plain()], in_the_open);
}

fn odd_crowds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("traffic/10000_with");
    time(&mut group, "nothing_else", || vec![plain()], in_the_open);
    let crowds: [(_, fn() -> Crowd); _] = [
        ("brakes", || milling(COUNT, WITH_BRAKES)),
        ("all_idle", || after(300, idle(milling(COUNT, WITH_BRAKES)))),
        ("all_arrived", || arrived_groups(COUNT)),
        ("giants", || with_giants(COUNT)),
        ("cars", || with_cars(COUNT)),
        ("knock_backs", || {
            blasted(&plain(), COUNT / 100, |agent, away| agent.knock_back(scale(away, 30.0)))
        }),
        ("added_velocity", || {
            blasted(&plain(), COUNT / 100, |agent, away| agent.velocity = scale(away, 30.0))
        }),
        ("a_bullet", || [plain(), vec![Agent::scripted([-90.0, 0.0], [5e3, 0.0], 0.1)]].concat()),
        ("one_point", || pile(COUNT)),
        ("one_point_after_5_s", || after(150, pile(COUNT))),
    ];
    for (name, crowd) in crowds {
        time(&mut group, &format!("steermath_{name}"), || vec![crowd()], in_the_open);
    }
    time(&mut group, "steermath_on_ground_in_3d", || vec![on_ground(&plain())], in_the_open);
    time(&mut group, "steermath_flying", || vec![swarm(COUNT)], in_the_open);
    let walker = Agent::new([20.0, -5.0, 20.0], 0.5, MOTOR.on_ground(Axis::Y));
    let with_walker = || vec![[swarm(COUNT), vec![walker]].concat()];
    time(&mut group, "steermath_flying_and_one_walker", with_walker, in_the_open);

    let mut random = Random::new(2);
    let posts = Vec::from_iter((0..1000).map(|_| Wall::circle(random.point(-75.0, 75.0), 0.1)));
    let index = WallIndex::new(&posts, vec![0; WallIndex::storage_needed(posts.len())]).unwrap();
    time(
        &mut group,
        "steermath_1000_walls",
        || vec![plain()],
        |agents, storage| {
            batch::traffic(&TRAFFIC, agents, &index.walls(), DT, storage).unwrap();
        },
    );
}

fn idle(mut agents: Crowd) -> Crowd {
    agents.iter_mut().for_each(|agent| agent.desired = [0.0; 2]);
    agents
}

/// Times the first step after a blast on a tenth of the crowd, and the step with the most agents
/// knocked back.
fn blasts(criterion: &mut Criterion) {
    for count in [2000, 20_000] {
        let calm = LazyCell::new(|| milling(count, WITH_BRAKES));
        let mut group = criterion.benchmark_group(format!("traffic/blast_among_{count}"));
        time(&mut group, "calm", || vec![calm.clone()], in_the_open);
        for speed in [30.0, 100.0, 300.0] {
            let throw = |agent: &mut Agent<Point>, away| agent.knock_back(scale(away, speed));
            let first = || blasted(&calm, count / 10, throw);
            time(&mut group, &format!("steermath_{speed}_first"), || vec![first()], in_the_open);
            let widest = || {
                let steps = std::iter::successors(Some(first()), |it| Some(after(1, it.clone())));
                let knocked =
                    |crowd: &Crowd| crowd.iter().filter(|it| it.is_knocked_back()).count();
                Vec::from_iter(steps.skip(1).take(30).max_by_key(knocked))
            };
            time(&mut group, &format!("steermath_{speed}_widest"), widest, in_the_open);
        }
    }
}

criterion_group!(name = benches; config = support::harness(); targets = sizes, odd_crowds, blasts);
criterion_main!(benches);
