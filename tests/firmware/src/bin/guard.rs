//! Measures the slowest call to `Vehicle::guard` among 50 walls, under a random joystick. The walls
//! have no index, and form a pen so small that the stopping distance reaches most of them.
#![no_std]
#![no_main]

use core::f32::consts::TAU;

use firmware::board::say;
use firmware::gauges::{Counter, stack_depth};
use scenes::machine::Machine;
use scenes::random::Random;
use steermath::walls::{Wall, Walls};
use steermath::wheels::{Pose, Twist, Vehicle, Wheels};
use steermath::{Motor, checked, from_heading, scale};

firmware::program!(main);

const DT: f32 = 0.05;
/// This is half of a 20 Hz loop at 64 MHz.
const BUDGET: u64 = 1_600_000;
const PAINTED_BYTES: usize = 6000;
const TICKS: u64 = 400;

const ROBOT: Wheels = checked!(Wheels::new(checked!(Motor::new(2.0, 1.0, 0.4)), 4.0));
const BOAT: Wheels = checked!(ROBOT.with_min_speed(0.3));

struct Call {
    vehicle: Vehicle<[f32; 2]>,
    walls: [Wall<[f32; 2]>; 50],
    command: Twist,
}

extern "C" fn guard(it: &mut Call) {
    it.command = it.vehicle.guard(it.command, &Walls::new(&it.walls), &[], DT);
}

fn main() {
    let (mut counter, mut random) = (Counter::take(), Random::new(1));
    // The walls are long and cross each other, so that their bounding boxes rule out few.
    let point = |turns: f32| scale(from_heading(TAU * turns), 2.0);
    let walls = core::array::from_fn(|index| index as f32 / 50.0)
        .map(|at| Wall::line(point(at), point(at + 0.3)));
    let (mut total, mut most, mut stack) = (0, 0, 0);
    for wheels in [ROBOT, BOAT] {
        let vehicle = Vehicle::new(Pose::default(), 0.3, wheels).with_reverse(2.0);
        let mut machine = Machine::new(Pose::default(), 0.3, 0.4, wheels.min_speed());
        let (mut call, mut stick) =
            (Call { vehicle, walls, command: Twist::default() }, Twist::default());
        for tick in 0..TICKS {
            if tick % 20 == 0 {
                stick =
                    Twist { speed: random.between(-2.0, 3.0), yaw_rate: random.between(-4.0, 4.0) };
            }
            call.vehicle.update(machine.pose(), machine.twist());
            call.command = stick;
            let mut instructions = 0;
            stack = stack.max(stack_depth(PAINTED_BYTES, &mut || {
                instructions = counter.instructions(guard, &mut call)
            }));
            (total, most) = (total + instructions, most.max(instructions));
            machine.obey(call.command, DT);
            assert!(machine.gap_to_walls(walls) > 0.0, "it touched a wall");
        }
    }
    assert!(most <= BUDGET, "a call took {most} instructions");
    say(format_args!("the slowest call takes {}% of a 20 Hz loop at 64 MHz", most * 50 / BUDGET));
    say(format_args!("| {} | {most} | {stack} |", total / (2 * TICKS)));
}
