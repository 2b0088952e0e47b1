use steermath::Path;
use steermath::walls::Walls;
use steermath::wheels::{Pose, Twist, Vehicle, VehicleState};

use super::CallHarness;
use super::walls::{fence, wall};
use super::wheels::{pose, wheels};

type Fleet = [Vehicle<[f32; 2]>; 2];

pub fn groups(harness: &mut impl CallHarness) {
    harness.group("vehicle_guard", |harness| {
        run(harness, &mut |harness, vehicle, walls, others, dt| {
            vehicle.guard(twist(harness), walls, others, dt)
        });
    });
    harness.group("vehicle_planner", |harness| {
        let (points, tolerance) = (harness.vectors::<2, 3>(), harness.size() / 8.0);
        let Ok(path) = Path::new(&points, harness.size() / 4.0) else { return };
        let mut path = if harness.pick(4) == 0 { path.closed() } else { path };
        let (call, goal) = (harness.pick(4), pose(harness));
        run(harness, &mut |_, vehicle, walls, others, dt| match call {
            0 => vehicle.drive(goal.position, walls, others, dt),
            1 => vehicle.drive_to(goal.position, tolerance, walls, others, dt),
            2 => vehicle.follow(&mut path, tolerance, walls, others, dt),
            _ => vehicle.dock(goal, tolerance, tolerance, walls, others, dt),
        });
    });
}

type Call<'a, H> =
    dyn FnMut(&mut H, &mut Vehicle<[f32; 2]>, &Walls<'_, [f32; 2]>, &Fleet, f32) -> Twist + 'a;

/// Makes a call on two ticks, and saves and restores the vehicle in between.
#[inline(never)]
fn run<H: CallHarness>(harness: &mut H, call: &mut Call<'_, H>) {
    let (Some(wheels), level) = (wheels(harness), [wall(harness), wall(harness)]) else { return };
    let corners = harness.vectors::<2, 3>();
    let fence = fence(harness, &corners).filter(|_| harness.pick(2) == 0);
    let walls = Walls::new(&level).with_fences(fence.as_slice());
    let (mut pose, other): (_, Pose<_>) = (pose(harness), pose(harness));
    let fresh = Vehicle::new(pose, harness.size() / 16.0, wheels)
        .with_reverse(harness.number())
        .with_position_error(harness.number() / 64.0)
        .with_heading_error(harness.number() / 64.0);
    let (mut vehicle, mut neighbor) = (fresh, Vehicle::new(other, harness.size() / 16.0, wheels));
    neighbor.update(other, twist(harness));
    let (mut measured, dt) = (twist(harness), harness.time_step());
    for _ in 0..2 {
        vehicle.update(pose, measured);
        let others = [neighbor, vehicle];
        measured = call(harness, &mut vehicle, &walls, &others, dt);
        harness.finite([measured.speed, measured.yaw_rate]);
        pose = pose.advance(measured, dt);
        let bits = vehicle.state().to_bits();
        bits.iter().for_each(|&bits| harness.any(bits));
        let Some(state) = harness.checked(VehicleState::from_bits(bits)) else { return };
        vehicle = fresh.with_state(state);
    }
}

fn twist(harness: &mut impl CallHarness) -> Twist {
    Twist { speed: harness.number() / 4.0, yaw_rate: harness.number() / 4.0 }
}
