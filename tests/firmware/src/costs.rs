//! The rows of the cost table, with their budgets. The `cost` program counts their instructions,
//! and the `flash` library exports them so that each can be linked alone.

use glam::Vec2;
use scenes::Point;
use scenes::lawn::Lawn;
use scenes::mower::{Mower, Reading, SENSORS};
use scenes::prey::{DT, FIELD, FLEE_SPEED, NOTICE_RADIUS};
use scenes::random::Random;
use steermath::flow::{FlowField, Layout, Terrain};
use steermath::traffic::{Agent, Traffic};
use steermath::walls::*;
use steermath::wheels::{Leader, Pose, Twist, Vehicle, Wheels, slot_velocity};
use steermath::*;

use crate::glam_nearest::glam_nearest;

const BODY: Clearance = checked!(Clearance::new(0.25, 0.1, 12.0));
const CORNERS: [Point; 8] = [
    [7.0, -2.0],
    [9.0, -2.0],
    [10.0, -1.0],
    [10.0, 1.0],
    [9.0, 2.0],
    [7.0, 2.0],
    [6.0, 1.0],
    [6.0, -1.0],
];
const OCTAGON: Fence = checked!(Fence::polygon(&CORNERS));
const YARD: Layout = checked!(Layout::new([5.0, -2.0], 0.5, 10, 10));
const HEDGES: [Wall<Point>; 2] =
    [Wall::line([5.0, 0.7], [8.5, 0.9]), Wall::circle([7.0, -1.0], 0.5)];
const AIRSPACE: Traffic = checked!(Traffic::new(0.2, 3.0));

/// Arguments and results. A row reads and writes memory, so none of its work can be folded away.
pub struct Bench {
    position: Point,
    velocity: Point,
    target: Point,
    out: Point,
    number: f32,
    index: Option<usize>,
    speed: f32,
    radius: f32,
    angle: f32,
    dt: f32,
    field: Bounds<2>,
    switch: Switch,
    motor: Motor,
    flock: Flock,
    escape: Escape,
    turn: TurnLimit,
    wander: Wander<2>,
    hysteresis: Hysteresis,
    /// All are inside the notice radius of `position`.
    prey: [Point; 48],
    prey_on_wall: [Point; 48],
    velocities: [Point; 48],
    /// A body of radius 0.5 at `position` meets the first within a step.
    level: [Wall<Point>; 8],
    /// The first drone flies among ten that converge on it, each within its stopping distance.
    drones: [Agent<[f32; 3]>; 11],
    flight: Agent<[f32; 3]>,
    /// It holds `HEDGES`, and the field's goal is `target`.
    terrain: Terrain<[u32; Terrain::storage_needed(YARD)]>,
    flow: FlowField<[u32; FlowField::storage_needed(YARD, 1)]>,
    car: Wheels,
    pose: Pose<Point>,
    twist: Twist,
    /// It moves at `twist` from `pose`, toward the first wall of `level`.
    vehicle: Vehicle<Point>,
    mower: Mower,
    reading: Reading,
}

impl Default for Bench {
    fn default() -> Self {
        let mut random = Random::new(1);
        let prey = [(); 48].map(|()| [random.between(6.3, 9.7), random.between(-1.7, 1.7)]);
        let rotors = checked!(Motor::new(2.0, 2.0, 0.1));
        let mut drones = [Agent::new([0.0; 3], 0.3, rotors); 11];
        (drones[0].velocity, drones[0].desired) = ([0.8, 0.0, 0.1], [2.0, 0.0, 0.0]);
        for (drone, index) in drones[1..].iter_mut().zip(0_u8..) {
            let ([x, y], z) = (from_heading(2.4 * f32::from(index)), 0.9 - 0.2 * f32::from(index));
            drone.position = scale(direction([x, y, z]), 1.05);
            (drone.velocity, drone.desired) =
                (scale(drone.position, -0.8), scale(drone.position, -2.0));
        }
        let mut terrain = Terrain::new(YARD, 0.25, [0; _]).unwrap();
        terrain.set_walls(&Walls::new(&HEDGES));
        let mut flow = FlowField::new(YARD, [0; _]).unwrap();
        flow.set_goals(&[[6.7, 1.9]]).unwrap();
        flow.build(&terrain, usize::MAX);
        let car = Wheels::new(rotors, 3.0).and_then(|it| it.with_turning_radius(0.2)).unwrap();
        let (pose, twist) =
            (Pose { position: [8.1, 0.2], heading: -0.4 }, Twist { speed: 1.0, yaw_rate: 0.7 });
        let mut vehicle = Vehicle::new(pose, 0.35, car).with_reverse(0.5);
        vehicle.update(pose, twist);
        Self {
            terrain,
            flow,
            drones,
            flight: drones[0],
            car,
            pose,
            twist,
            vehicle,
            mower: Mower::new(SENSORS).unwrap(),
            reading: Lawn::new(1, SENSORS).sense(),
            position: [8.1, 0.2],
            // Away from the target, so that caps are active.
            velocity: [-2.3, -1.9],
            target: [6.7, 1.9],
            out: [0.0; 2],
            number: 0.0,
            index: None,
            speed: FLEE_SPEED,
            radius: NOTICE_RADIUS,
            angle: 2.1,
            dt: DT,
            field: FIELD,
            switch: checked!(Switch::new(2.0, 6.0)).with_curve(Curve::Quintic),
            motor: checked!(Motor::new(5.0, 20.0, 0.1)),
            flock: checked!(Flock::new((1.0, 3.0), (2.0, 1.0), (3.0, 1.0))),
            escape: Escape::new(checked!(Switch::new(0.1, 6.0)), checked!(Vision::new(9.0, 0.1))),
            turn: checked!(TurnLimit::new(0.07)),
            wander: checked!(Wander::new(1, 1.0)).with_heading([1.0, 0.0]),
            hysteresis: checked!(Hysteresis::new(3.0, 5.0)),
            prey,
            prey_on_wall: prey.map(|[_, y]| [FIELD.max()[0], y]),
            velocities: [[0.0; 2]; 48],
            level: [-0.31, 1.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]
                .map(|y| Wall::line([0.0, y], [10.0, y])),
        }
    }
}

impl Bench {
    /// Eight neighbors.
    fn few(&self) -> impl Iterator<Item = Point> + Clone {
        self.prey.iter().copied().take(8)
    }
}

#[inline(always)]
fn frame(b: &mut Bench, on_wall: bool) {
    let prey = if on_wall { &b.prey_on_wall } else { &b.prey };
    let fled = batch::flee_velocity(prey, b.position, b.radius, b.speed, &mut b.velocities);
    b.number = fled.and(batch::slide(&b.field, prey, &mut b.velocities, b.dt)).is_ok().into();
}

#[inline(always)]
fn glam_flee(position: Point, threat: Point, radius: f32, speed: f32) -> Vec2 {
    let away = Vec2::from(position) - Vec2::from(threat);
    if away.length_squared() < radius * radius {
        away.normalize_or_zero() * speed
    } else {
        Vec2::ZERO
    }
}

#[inline(always)]
fn glam_slide(b: &Bench, position: Point, velocity: Vec2) -> Point {
    let next = Vec2::from(position) + velocity * b.dt;
    let axis = |axis: usize| {
        let leaves = (next[axis] > b.field.max()[axis] && velocity[axis] > 0.0)
            || (next[axis] < b.field.min()[axis] && velocity[axis] < 0.0);
        if leaves { 0.0 } else { velocity[axis] }
    };
    [axis(0), axis(1)]
}

pub struct Row {
    pub name: &'static str,
    pub budget: &'static [u32],
    pub run: extern "C" fn(&mut Bench),
}

macro_rules! rows {
    ($b:ident; $($name:ident $([$($limit:literal),*])? => $body:expr;)*) => {
        pub const ROWS: &[Row] =
            &[$(Row { name: stringify!($name), budget: &[$($($limit),*)?], run: $name },)*];
        $(
            #[unsafe(export_name = concat!("cost_", stringify!($name)))]
            extern "C" fn $name($b: &mut Bench) {
                $body;
            }
        )*
    };
}

// The brackets hold a row's budget at opt-level 3: instructions on the M4F, bytes of flash on the
// M4F, and instructions on the M0. Budgets leave about 15% for changes in the compiler. The glam
// rows have no budget.
rows! { b;
    seek_capped_exact [70, 1060, 3170] => b.out = seek_capped(b.velocity, b.target, b.speed);
    seek_capped_approx [90, 1110, 2310] => b.out = approx::seek_capped(b.velocity, b.target, b.speed);
    seek_capped_glam => b.out = (Vec2::from(b.target).normalize_or_zero() * b.speed - Vec2::from(b.velocity)).clamp_length_max(b.speed).into();
    flee_velocity_exact [70, 760, 1900] => b.out = flee_velocity(b.position, b.target, b.radius, b.speed);
    flee_velocity_approx [70, 780, 1450] => b.out = approx::flee_velocity(b.position, b.target, b.radius, b.speed);
    flee_velocity_glam => b.out = glam_flee(b.position, b.target, b.radius, b.speed).into();
    direction_exact [50, 430, 1300] => b.out = direction(b.target);
    direction_approx [50, 450, 880] => b.out = approx::direction(b.target);
    direction_glam => b.out = Vec2::from(b.target).normalize_or_zero().into();
    heading_exact [130, 900, 2960] => b.number = heading(b.velocity);
    heading_approx [80, 610, 1830] => b.number = approx::heading(b.velocity);
    heading_glam => b.number = Vec2::from(b.velocity).to_angle();
    from_heading_exact [90, 510, 2720] => b.out = from_heading(b.angle);
    from_heading_glam => b.out = Vec2::from_angle(b.angle).into();
    slide_exact [50, 1530, 740] => b.out = b.field.slide(b.position, b.velocity, b.dt);
    slide_glam => b.out = glam_slide(b, b.position, b.velocity.into());
    chain_of_3 [130, 1610, 2340] => b.out = chain([b.position, b.velocity, b.target], Some(b.speed));
    blend [120, 450, 3090] => b.out = b.switch.blend(b.radius, b.velocity, b.target);
    drive [250, 2930, 7100] => b.out = b.motor.drive(b.velocity, b.target, b.dt);
    prey_frame_exact [3400, 3330, 89900] => frame(b, false);
    prey_frame_on_wall [4900, 3330, 159900] => frame(b, true);
    prey_frame_glam => for prey in 0..b.prey.len() {
        b.velocities[prey] = glam_slide(b, b.prey[prey], glam_flee(b.prey[prey], b.position, b.radius, b.speed));
    };
    nearest_48_exact [1530, 1010, 35100] => b.index = nearest(b.position, b.prey.iter().copied(), b.radius);
    nearest_48_glam => b.index = glam_nearest(b.position.into(), b.prey.iter().map(|&at| at.into()), b.radius);
    flock_of_8 [1190, 2060, 49800] => b.out = b.flock.velocity(b.position, b.velocity, b.few().map(|at| (at, b.target)), b.speed);
    escape [260, 1610, 9500] => b.out = b.escape.heading(b.position, b.velocity, b.target, [b.prey[0]]).0;
    turn [140, 920, 5500] => b.out = b.turn.turn(b.velocity, b.target);
    bubbles_of_8 [670, 1100, 20900] => b.out = bubble_velocity(b.position, b.few().map(|at| (at, b.radius)), b.target, b.speed);
    arrive [150, 910, 5500] => b.out = arrive_velocity(b.position, b.target, &b.motor, b.dt);
    pursue [240, 1280, 9900] => b.out = pursue_velocity(b.position, b.target, b.velocity, b.speed);
    evade [240, 1270, 9900] => b.out = evade_velocity(b.position, b.target, b.velocity, b.radius, b.speed);
    veer [240, 1360, 9300] => b.out = veer_velocity(b.position, [-b.speed, b.speed], b.target, b.radius);
    wander [260, 2730, 8600] => b.out = b.wander.velocity(b.speed, b.dt);
    avoid_8_obstacles [4900, 7750, 166200] => b.out = avoid_obstacles_velocity(b.position, b.velocity, b.few().map(|at| (at, 0.2)), b.radius, b.speed);
    avoid_8_overlapping [6880, 7560, 241700] => b.out = avoid_obstacles_velocity([5.0, b.dt], [b.speed, 0.0], b.few().map(|at| (at, 0.8)), 9.0, b.speed);
    avoid_8_agents [6160, 5990, 205400] => b.out = avoid_agents_velocity(b.position, b.velocity, b.few().map(|at| (at, b.target)), 0.5, b.radius, b.speed);
    avoid_8_oncoming [7250, 5850, 261000] => b.out = avoid_agents_velocity([5.0, b.dt], [b.speed, 0.0], b.few().map(|at| (at, [-b.speed, 0.0])), 1.0, b.radius, b.speed);
    contain [730, 7050, 19300] => b.out = contain_velocity(b.position, b.velocity, b.target, &b.field, &b.motor, b.dt);
    step_among_8_walls [3400, 28100, 51400] => (b.out, _) = Walls::new(&b.level).step(b.position, b.velocity, 0.5, b.dt);
    cast_among_8_walls [2010, 24500, 26200] => b.index = Walls::new(&b.level).cast(b.position, b.target, 0.5).map(|hit| hit.wall);
    avoid_8_walls [17200, 46800, 303200] => b.out = avoid_walls_velocity(b.position, b.velocity, [0.0, -b.speed], &Walls::new(&b.level), &BODY, &b.motor, b.dt);
    avoid_8_walls_free [2620, 46800, 25300] => b.out = avoid_walls_velocity(b.position, [b.speed, 0.0], [b.speed, 0.0], &Walls::new(&b.level), &BODY, &b.motor, b.dt);
    flee_among_8_walls [21900, 16000, 414600] => b.out = flee_among_walls_velocity(b.position, b.velocity, b.prey[0], b.radius, b.speed, &Walls::new(&b.level), &BODY);
    new_fence_of_8 [14400, 3730, 211000] => b.number = Fence::polygon(core::hint::black_box(&CORNERS)).is_ok().into();
    fence_of_8_allows [340, 1650, 1400] => b.number = core::hint::black_box(&OCTAGON).allows(b.position).into();
    index_8_walls_and_cast [10800, 33100, 98400] => if let Ok(index) = WallIndex::new(&b.level, [0; WallIndex::storage_needed(8)]) {
        b.index = index.walls().cast(b.position, b.target, 0.5).map(|hit| hit.wall);
    };
    terrain_100_from_walls [13700, 21500, 145600] => b.terrain.set_walls(&Walls::new(core::hint::black_box(&HEDGES)));
    terrain_100_from_tiles [34900, 8700, 467000] => b.terrain.set_tiles(|column, row| row == 5 && column < 7);
    flow_build_100 [34200, 10200, 239700] => b.number = (b.flow.set_goals(&[b.target]).is_ok() && b.flow.build(&b.terrain, usize::MAX)).into();
    flow_velocity [2550, 16500, 53900] => b.out = b.flow.velocity(&b.terrain, b.position, &b.motor, b.dt);
    drone_among_10 [21400, 86500, 541800] => b.flight = AIRSPACE.step(&b.drones[0], &b.drones[1..], &Walls::new(&[]), b.dt);
    drive_on_wheels [330, 2390, 9250] => b.twist = b.car.drive(b.pose.heading, b.twist.speed, b.target, b.dt);
    arrive_on_wheels [280, 1740, 11400] => b.out = b.car.arrive_velocity(b.pose, b.target, 0.1, b.dt);
    advance_pose [200, 2230, 6650] => b.pose = b.pose.advance(b.twist, b.dt);
    wheel_speeds [120, 460, 1650] => b.out = b.twist.wheel_speeds(b.radius, b.speed);
    steering_angle [130, 670, 3000] => b.number = b.twist.steering_angle(b.radius);
    vehicle_update [526, 4870, 10300] => b.vehicle.update(b.pose, b.twist);
    guard_among_8_walls [24300, 43100, 393000] => b.twist = b.vehicle.guard(Twist { speed: b.speed, ..b.twist }, &Walls::new(&b.level), &[], b.dt);
    drive_among_8_walls [41800, 98400, 676000] => b.twist = b.vehicle.drive([0.0, -b.speed], &Walls::new(&b.level), &[], b.dt);
    drive_to_among_8_walls [51200, 136000, 895000] => b.twist = b.vehicle.drive_to([12.0, -b.speed], 0.1, &Walls::new(&b.level), &[], b.dt);
    follow_among_8_walls [37200, 148000, 563000] => if let Ok(mut path) = Path::new(&[b.position, [12.0, b.dt], b.target], 0.5) {
        b.twist = b.vehicle.follow(&mut path, 0.1, &Walls::new(&b.level), &[], b.dt);
    };
    dock_among_8_walls [27100, 141000, 353000] => b.twist = b.vehicle.dock(Pose { position: [9.5, 0.35], heading: b.dt }, 0.02, 0.03, &Walls::new(&b.level), &[], b.dt);
    slot [560, 3400, 13900] => b.out = slot_velocity(b.target, &Leader { pose: b.pose, velocity: b.velocity, yaw_rate: b.twist.yaw_rate }, b.prey[0], 0.1, &b.motor, b.dt);
    mower_tick [17300, 149000, 182000] => b.out = b.mower.tick(b.reading);
    flee_along_wall [390, 3490, 9250] => b.out = flee_along_wall_velocity(b.prey_on_wall[0], b.position, b.radius, b.speed, &b.field, b.dt);
    follow_path [1200, 4810, 35300] => if let Ok(mut path) = Path::new(&b.prey, 0.5) {
        b.out = path.velocity(b.position, &b.motor, b.dt);
    };
    weighted_sum_of_2 [110, 1500, 2540] => b.out = weighted_sum([(b.velocity, b.dt), (b.target, b.radius)], Some(b.speed));
    prioritize_2 [200, 1100, 3860] => b.out = prioritize([b.velocity, b.target], b.speed);
    hysteresis [30, 80, 80] => b.index = b.hysteresis.is_active(b.index.is_some(), b.radius).then_some(0);
    whole_core [720, 5100, 15900] => {
        let toward = seek_velocity(b.position, b.target, b.speed);
        let away = flee_velocity(b.position, b.out, b.radius, b.speed);
        let desired = b.switch.blend(distance(b.position, b.out), away, toward);
        let plain = [seek(b.velocity, desired), flee(b.velocity, b.target)];
        let capped = [seek_capped(b.velocity, desired, b.speed), flee_capped(b.velocity, b.out, b.speed)];
        let steering = chain(plain.into_iter().chain(capped), Some(b.speed));
        b.out = b.field.slide(b.position, steering, b.dt);
    };
}
