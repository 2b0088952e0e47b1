//! Whether moving bodies touch, at any moment of a step, in `f64`.

use glam::DVec3;
use steermath::Axis;
use steermath::traffic::{Agent, Control};
use steermath::walls::Wall;

use super::oracle::{finite, limit, wide};

/// A wall's segment and its radius.
pub type Solid = ([DVec3; 2], f64);

/// Returns `None` for a wall that the crate ignores.
pub fn solid<const N: usize>(wall: &Wall<[f32; N]>) -> Option<Solid> {
    let (from, to) = (wide(wall.from), wide(wall.to));
    let fixed_axes = (0..3).filter(|&axis| from[axis] == to[axis] && from[axis].is_finite());
    let is_along_axis = fixed_axes.count() == 2 && from != to && !from.is_nan() && !to.is_nan();
    let is_valid = is_along_axis || from.is_finite() && to.is_finite();
    let largest = DVec3::splat(f32::MAX.into());
    (is_valid && wall.radius != f32::INFINITY)
        .then(|| ([from, to].map(|end| end.clamp(-largest, largest)), limit(wall.radius)))
}

pub fn point_to_segment(point: DVec3, segment: [DVec3; 2]) -> f64 {
    offset_to_segment(point, segment).length()
}

pub fn offset_to_segment(point: DVec3, [from, to]: [DVec3; 2]) -> DVec3 {
    let along = to - from;
    let fraction = (point - from).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    from - point + along * fraction.clamp(0.0, 1.0)
}

/// The distance to a segment is convex along a line, so a ternary search finds its minimum.
pub fn segment_to_segment([start, end]: [DVec3; 2], wall: [DVec3; 2]) -> f64 {
    let distance = |fraction: f64| point_to_segment(start + (end - start) * fraction, wall);
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..70 {
        let third = (high - low) / 3.0;
        if distance(low + third) <= distance(high - third) { high -= third } else { low += third }
    }
    distance(low)
}

pub fn horizontal(mut vector: DVec3, up: Option<Axis>) -> DVec3 {
    up.into_iter().for_each(|up| vector[up as usize] = 0.0);
    vector
}

/// Returns the gap between two agents.
pub fn wide_gap<const N: usize>(one: &Agent<[f32; N]>, other: &Agent<[f32; N]>) -> f64 {
    let (offset, up) =
        (wide(other.position) - wide(one.position), one.motor.up().or(other.motor.up()));
    horizontal(offset, up).length() - limit(one.radius) - limit(other.radius)
}

/// Returns whether an agent may be ballistic, or is within one step of another that may be. Its
/// velocity can then change by an impact.
pub fn may_have_impact<const N: usize>(agents: &[Agent<[f32; N]>], index: usize, dt: f32) -> bool {
    agents.iter().enumerate().any(|(other_index, other)| {
        let is_ballistic = other.is_knocked_back()
            || other.control != Control::Kinematic && other.motor.max_acceleration() == 0.0;
        let travel = || finite(other.velocity).unwrap_or_default().length() * f64::from(dt);
        let rounding = || 1e-6 * (limit(other.radius) + limit(agents[index].radius));
        is_ballistic
            && (other_index == index
                || wide_gap(&agents[index], other) <= 1.001 * travel() + rounding())
    })
}

/// The path of an agent with finite data, from the start of a step to its end.
struct Course {
    index: usize,
    ends: [DVec3; 2],
    radius: f64,
    up: Option<Axis>,
    steers: bool,
}

impl Course {
    /// Its least and greatest coordinate along an axis.
    fn span(&self, axis: usize) -> [f64; 2] {
        let [from, to] = self.ends.map(|end| end[axis]);
        [from.min(to) - self.radius, from.max(to) + self.radius]
    }
}

fn courses<const N: usize>(before: &[Agent<[f32; N]>], after: &[Agent<[f32; N]>]) -> Vec<Course> {
    let course = |index: usize| {
        let (before, after) = (&before[index], &after[index]);
        let (ends, up) = ([finite(before.position)?, wide(after.position)], before.motor.up());
        let (radius, steers) = (limit(before.radius), before.control != Control::Kinematic);
        let ends = ends.map(|end| horizontal(end, up));
        radius.is_finite().then_some(Course { index, ends, radius, up, steers })
    };
    (0..before.len()).filter_map(course).collect()
}

/// Panics if two agents that steer, and began apart, overlapped during the step.
#[track_caller]
pub fn assert_no_contact<const N: usize>(before: &[Agent<[f32; N]>], after: &[Agent<[f32; N]>]) {
    let mut courses = courses(before, after);
    courses.retain(|course| course.steers);
    // Sort along an axis that no agent ignores, so that each agent can touch only the next few.
    let is_horizontal =
        |&axis: &usize| courses.iter().all(|it| it.up.is_none_or(|up| up as usize != axis));
    let axis = (0..3).find(is_horizontal).expect("ground agents share an up axis");
    courses.sort_by(|a, b| a.span(axis)[0].total_cmp(&b.span(axis)[0]));
    for (count, one) in courses.iter().enumerate() {
        let following = courses[count + 1..].iter();
        for other in following.take_while(|other| other.span(axis)[0] <= one.span(axis)[1]) {
            let offsets =
                [0, 1].map(|end| horizontal(other.ends[end] - one.ends[end], one.up.or(other.up)));
            let (start, radii) = (offsets[0].length(), one.radius + other.radius);
            let least = point_to_segment(DVec3::ZERO, offsets) - radii;
            assert!(
                least >= 0.0 || start < radii || start <= 1.1e-18,
                "agents {} and {} overlap by {:e}: {:?} and {:?}",
                one.index,
                other.index,
                -least,
                before[one.index],
                before[other.index],
            );
        }
    }
}

/// Panics if an agent that steers entered the space where a scripted (kinematic) agent was, or went
/// deeper into it.
#[track_caller]
pub fn assert_kinematic_avoided<const N: usize>(
    before: &[Agent<[f32; N]>],
    after: &[Agent<[f32; N]>],
) {
    let (steering, kinematic): (Vec<_>, Vec<_>) =
        courses(before, after).into_iter().partition(|it| it.steers);
    for (one, other) in steering.iter().flat_map(|one| kinematic.iter().map(move |it| (one, it))) {
        let offsets = one.ends.map(|end| horizontal(end - other.ends[0], one.up.or(other.up)));
        let (start, radii) = (offsets[0].length(), one.radius + other.radius);
        // An agent that starts inside may slide along the tangent, so allow for rounding.
        let size = one.ends[0].length() + one.ends[1].length() + radii;
        let allowed = if start < radii { start - 1e-5 * size } else { radii };
        let least = point_to_segment(DVec3::ZERO, offsets);
        assert!(
            least >= allowed || start <= 1.1e-18,
            "{:?} steps {:e} into {:?}",
            before[one.index],
            allowed - least,
            before[other.index],
        );
    }
}

/// Panics if an agent touched a wall that it began clear of, or went deeper into one.
#[track_caller]
pub fn assert_no_wall_touched<const N: usize>(
    before: &[Agent<[f32; N]>],
    after: &[Agent<[f32; N]>],
    walls: &[Wall<[f32; N]>],
) {
    let solids: Vec<_> = walls.iter().filter_map(solid).collect();
    let extent =
        |&([from, to], radius): &([DVec3; 2], f64)| from.abs().max(to.abs()).max_element() + radius;
    let extent = solids.iter().map(extent).fold(1e-30, f64::max);
    let crowd_up = before.iter().find_map(|agent| agent.motor.up()).filter(|_| N == 3);
    for Course { index, ends, radius, up, steers } in courses(before, after) {
        // A kinematic agent meets walls as the ground agents do.
        let up = if steers { up } else { up.or(crowd_up) };
        let [start, end] = ends.map(|end| horizontal(end, up));
        let size = extent.max(start.abs().max_element()) + radius;
        // No wall is this far away, so clamping the step hides no contact and keeps the search
        // precise.
        let (step, rounding) = ((end - start).clamp_length_max(8.0 * size), size / 1_048_576.0);
        for &(axis, thickness) in &solids {
            let axis = axis.map(|end| horizontal(end, up));
            let gap = point_to_segment(start, axis) - thickness - radius;
            if gap <= step.length() {
                let least = segment_to_segment([start, start + step], axis) - thickness - radius;
                let allowed = if gap > rounding { 0.0 } else { gap - rounding };
                assert!(least > allowed, "{:?} is {least:e} from {axis:?}", before[index]);
            }
        }
    }
}

/// Panics if an agent that had no impact sped up past its max speed or, if the step was
/// `undisturbed`, changed its velocity faster than its motor can while it had room to stop.
#[track_caller]
pub fn assert_motors_obeyed<const N: usize>(
    before: &[Agent<[f32; N]>],
    after: &[Agent<[f32; N]>],
    dt: f32,
    undisturbed: bool,
) {
    for Course { index, up, .. } in courses(before, after).into_iter().filter(|it| it.steers) {
        let (agent, new) = (&before[index], horizontal(wide(after[index].velocity), up));
        let old = horizontal(finite(agent.velocity).unwrap_or_default(), up);
        let speed_bound = old.length().max(agent.motor.max_speed().into());
        assert!(
            new.length() <= speed_bound * (1.0 + 1e-6) + 1e-44
                || may_have_impact(before, index, dt),
            "{agent:?} sped up to {new}"
        );
        let most = f64::from(agent.motor.max_acceleration()) * f64::from(dt);
        let allowed = 1.001 * most + 2e-6 * old.length();
        assert!(
            !undisturbed || (new - old).length() <= allowed || is_inside_a_skin(before, index, dt),
            "{agent:?} jumped to {new}"
        );
    }
}

/// Returns whether an agent's stopping segment is within a quarter of a skin of another's. That is
/// the exception which the guarantee in `docs/explanation/guarantees.md` makes.
fn is_inside_a_skin<const N: usize>(agents: &[Agent<[f32; N]>], index: usize, dt: f32) -> bool {
    let velocity =
        |it: &Agent<_>| horizontal(finite(it.velocity).unwrap_or_default(), it.motor.up());
    let acceleration = |it: &Agent<_>| f64::from(it.motor.max_acceleration());
    let (own, dt) = (&agents[index], f64::from(dt));
    let speed = velocity(own).length();
    let top = (speed + acceleration(own) * dt).min(speed.max(own.motor.max_speed().into()));
    let own_range = top * (dt + top / (2.0 * acceleration(own)));
    agents.iter().enumerate().filter(|&(other, _)| other != index).any(|(_, other)| {
        let segment = |it: &Agent<_>| {
            let stop = velocity(it) * (velocity(it).length() / (2.0 * acceleration(it)));
            let start = wide(it.position);
            [start, start + stop].map(|end| horizontal(end, own.motor.up().or(other.motor.up())))
        };
        let ([start, _], theirs @ [from, to]) = (segment(own), segment(other));
        let radii = limit(own.radius) + limit(other.radius);
        let lengths =
            start.abs().max(from.abs()).max_element() + radii + own_range + (to - from).length();
        segment_to_segment(segment(own), theirs) - radii < 4e-6 * lengths / 4.0
    })
}
