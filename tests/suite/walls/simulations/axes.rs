//! Motors and walls that disagree on the up axis.

use glam::Vec3;
use steermath::traffic::{Agent, Traffic};
use steermath::walls::{Fence, Wall, Walls, avoid_walls_velocity};
use steermath::{Axis, Motor, batch, checked};

use crate::walls::levels::{NIMBLE, PERSON};

const AXES: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];
const TRAFFIC: Traffic = checked!(Traffic::new(0.2, 3.0));
const DT: f32 = 1.0 / 60.0;

fn walker(position: Vec3, desired: Vec3, up: Axis) -> Agent<Vec3> {
    let mut agent = Agent::new(position, 0.5, NIMBLE.on_ground(up));
    (agent.velocity, agent.desired) = (desired, desired);
    agent
}

fn as_a_batch(agents: &mut [Agent<Vec3>], walls: &Walls<Vec3>) -> Result<(), &'static str> {
    let mut storage = vec![0; Traffic::storage_needed(agents.len())];
    batch::traffic(&TRAFFIC, agents, walls, DT, &mut storage).map_err(|error| error.message())
}

#[test]
fn no_up_axis_takes_a_body_through_an_upright_wall_or_a_fence() {
    let square = [checked!(Fence::polygon(&[[-2.0, -2.0], [2.0, -2.0], [2.0, 2.0], [-2.0, 2.0]]))];
    for (up, motor_up, turn) in
        AXES.into_iter().flat_map(|up| AXES.map(|it| [(up, it, 1), (up, it, 2)])).flatten()
    {
        let [height, ahead, aside] =
            [0, turn, 3 - turn].map(|it| Vec3::AXES[(up as usize + it) % 3]);
        let level = [Wall::line(ahead * 2.0 - aside * 50.0, ahead * 2.0 + aside * 50.0)];
        for walls in
            [Walls::new(&level).upright(up), Walls::new(&[]).upright_with_fences(up, &square)]
        {
            let start = walker(height * 3.0, ahead, motor_up);
            let (mut alone, mut kinematic, mut steered) = (start, start, start);
            kinematic.motor = Motor::new(1.0, 0.0, 0.0).unwrap().on_ground(motor_up);
            for _ in 0..300 {
                for agent in [&mut alone, &mut kinematic] {
                    *agent = TRAFFIC.step(agent, [], &walls, DT);
                }
                let Agent { position, velocity, motor, .. } = steered;
                let desired =
                    avoid_walls_velocity(position, velocity, ahead, &walls, &PERSON, &motor, DT);
                // A motor does not control the velocity along its own up axis.
                steered.velocity =
                    motor.drive(velocity, desired, DT) * (1.0 - Vec3::AXES[motor_up as usize]);
                steered.position += steered.velocity * DT;
            }
            let ends = [alone, kinematic, steered].map(|agent| agent.position.dot(ahead));
            assert!(ends.iter().all(|&it| it < 1.5), "{ends:?} for {up:?} and {motor_up:?}");
            assert!(up != motor_up || ends.iter().all(|&it| it > 1.3), "{ends:?} for {up:?}");

            let mut agents = [Agent::new(-ahead, 0.3, NIMBLE), start];
            let result = as_a_batch(&mut agents, &walls);
            if up == motor_up {
                assert_eq!(result, Ok(()));
            } else {
                assert!(result.unwrap_err().contains("up axis of `walls`") && agents[1] == start);
            }
        }
    }
}

#[test]
fn distant_ground_agents_with_different_up_axes_do_not_push_each_other() {
    let open = Walls::new(&[]);
    for (far, up) in [(Vec3::new(0.3, 20.0, 20.0), Axis::Z), (Vec3::new(20.0, 20.0, 0.3), Axis::X)]
    {
        let mut agents = [walker(Vec3::ZERO, Vec3::ZERO, Axis::Y), walker(far, Vec3::ZERO, up)];
        for agent in &agents {
            assert_eq!(TRAFFIC.step(agent, &agents, &open, DT), *agent);
        }
        assert!(as_a_batch(&mut agents, &open).unwrap_err().contains("same up axis"));
    }
}

#[test]
fn in_2d_the_z_axis_conflicts_with_nothing_and_the_others_with_fences() {
    let fence = [checked!(Fence::circle([0.0, 0.0], 5.0))];
    let walls = Walls::new(&[]).with_fences(&fence);
    for up in AXES {
        let mut agents = [Agent::new([0.0, 0.0], 0.5, NIMBLE.on_ground(up))];
        let mut storage = [0; Traffic::storage_needed(1)];
        let result = batch::traffic(&TRAFFIC, &mut agents, &walls, DT, &mut storage);
        assert_eq!(result.is_ok(), up == Axis::Z);
        assert!(batch::traffic(&TRAFFIC, &mut agents, &Walls::new(&[]), DT, &mut storage).is_ok());
    }
}
