//! Random obstacle courses, in meters.

use glam::{Vec2, vec2};
use scenes::random::Random;
use steermath::walls::Wall;

use crate::walls::levels::{enclosure, gap, rectangle, ring};

pub struct Course {
    pub level: Vec<Wall<Vec2>>,
    /// The waypoints from the start to the goal.
    pub route: Vec<Vec2>,
    /// With a look-ahead, the body follows the route. Without one, it steers straight for the last
    /// point.
    pub look_ahead: Option<f32>,
    /// The largest error in the sensed positions of the walls.
    pub noise: f32,
    /// Whether the goal can be reached. If it cannot, the body passes the test by coming to rest.
    pub reachable: bool,
}

fn across(level: Vec<Wall<Vec2>>) -> Course {
    let route = vec![vec2(-9.0, 0.0), vec2(9.0, 0.0)];
    Course { level, route, look_ahead: None, noise: 0.0, reachable: true }
}

fn thick(from: Vec2, to: Vec2) -> Wall<Vec2> {
    Wall { from, to, radius: 0.1 }
}

/// A quarter of all obstacles are dead ahead.
fn off_route(random: &mut Random, most: f32) -> f32 {
    if random.below(4) == 0 { 0.0 } else { random.between(-most, most) }
}

fn either_sign(random: &mut Random) -> f32 {
    [-1.0, 1.0][random.below(2)]
}

pub fn pillar(random: &mut Random) -> Course {
    let radius = random.between(0.1, 3.0);
    across(vec![Wall::circle(vec2(0.0, off_route(random, radius)), radius)])
}

pub fn flat_wall(random: &mut Random) -> Course {
    let half = random.between(0.5, 3.0);
    let middle = off_route(random, half);
    across(vec![thick(vec2(0.0, middle - half), vec2(0.0, middle + half))])
}

pub fn posts(random: &mut Random) -> Course {
    let middle = off_route(random, 2.0);
    let post = |place: i8| Wall::circle(vec2(0.0, middle + 0.9 * f32::from(place)), 0.3);
    across((-3..=3).map(post).collect())
}

pub fn rock_on_a_path(random: &mut Random) -> Course {
    let rock = Wall::circle(vec2(0.0, off_route(random, 1.0)), random.between(0.5, 3.0));
    Course { look_ahead: Some([0.5, 1.0, 2.0, 3.0][random.below(4)]), ..across(vec![rock]) }
}

pub fn noisy_post(random: &mut Random, noise: f32) -> Course {
    Course { noise, ..across(vec![Wall::circle(vec2(0.0, off_route(random, 1.0)), 1.0)]) }
}

pub fn door(random: &mut Random) -> Course {
    let level = [-1.0, 1.0].map(|side| thick(vec2(0.0, 0.85 * side), vec2(0.0, 30.0 * side)));
    let spot = |side: f32| vec2(side * random.between(2.0, 9.0), random.between(-4.0, 4.0));
    Course { route: [-1.0, 1.0].map(spot).into(), ..across(level.into()) }
}

pub fn corridor(random: &mut Random) -> Course {
    let side = |off: f32| {
        let corner = vec2(off, -off);
        [thick(vec2(-10.0, -off), corner), thick(corner, vec2(off, 10.0))]
    };
    let route = vec![vec2(-9.0, 0.0), Vec2::ZERO, vec2(0.0, 9.0)];
    let look_ahead = Some(random.between(0.5, 3.0));
    Course { route, look_ahead, ..across([side(0.85), side(-0.85)].concat()) }
}

fn spot_in_the_box(random: &mut Random) -> Vec2 {
    Vec2::from(random.point(-1.0, 1.0)) * vec2(9.3, 5.3)
}

pub fn goal_by_a_wall(random: &mut Random) -> Course {
    let corner = vec2(9.48 * either_sign(random), 5.48 * either_sign(random));
    let along = random.between(-1.0, 1.0);
    let goal = corner * [vec2(1.0, along), vec2(along, 1.0), Vec2::ONE][random.below(3)];
    let route = vec![spot_in_the_box(random), goal];
    Course { route, ..across(enclosure(&rectangle(20.0, 12.0))) }
}

pub fn rock_by_a_fence(random: &mut Random) -> Course {
    let rock = Wall::circle(vec2(0.0, random.between(3.0, 5.0)), 1.5);
    let route = [-9.0, 9.0].map(|x| vec2(x, rock.from.y + 0.3)).into();
    Course { route, ..across([enclosure(&rectangle(20.0, 12.0)), vec![rock]].concat()) }
}

/// The route leads toward the fence, which must not be mistaken for part of the rock's free side.
pub fn rock_on_a_slant_to_a_fence(random: &mut Random) -> Course {
    let rock = Wall::circle(vec2(0.0, random.between(3.0, 5.0)), random.between(1.0, 2.0));
    let goal = vec2(random.between(3.0, 6.0), random.between(4.0, 5.3));
    let route = vec![vec2(-9.0, random.between(0.0, 4.0)), goal];
    let look_ahead = [None, Some(1.0), Some(3.0)][random.below(3)];
    Course { route, look_ahead, ..across([enclosure(&rectangle(20.0, 12.0)), vec![rock]].concat()) }
}

pub fn goal_outside_behind_a_rock(random: &mut Random) -> Course {
    let rock = Wall::circle(vec2(0.0, random.between(3.0, 6.0)), random.between(0.5, 2.0));
    let route = vec![vec2(random.between(-9.0, 9.0), -3.0), vec2(random.between(-3.0, 3.0), 12.0)];
    let level = [enclosure(&rectangle(20.0, 12.0)), vec![rock]].concat();
    Course { route, reachable: false, ..across(level) }
}

fn goal_outside(random: &mut Random, corners: &[Vec2], start: Vec2) -> Course {
    let goal = Vec2::from(random.direction()) * random.between(12.0, 20.0);
    Course { route: vec![start, goal], reachable: false, ..across(enclosure(corners)) }
}

pub fn goal_outside_a_box(random: &mut Random) -> Course {
    let start = spot_in_the_box(random);
    goal_outside(random, &rectangle(20.0, 12.0), start)
}

pub fn goal_outside_a_ring(random: &mut Random) -> Course {
    let start = random.point(-6.0, 6.0).into();
    goal_outside(random, &ring(10.0), start)
}

pub fn clutter(random: &mut Random) -> Course {
    let mut level = Vec::new();
    for _ in 0..7 {
        level.push(Wall::circle(random.point(-6.0, 6.0).into(), random.between(0.2, 1.0)));
        let middle = Vec2::from(random.point(-6.0, 6.0));
        let half = Vec2::from(random.direction()) * random.between(0.5, 1.5);
        level.push(thick(middle - half, middle + half));
    }
    let course = across(level);
    assert!(course.route.iter().all(|&end| gap(end, &course.level) > 0.5));
    course
}

pub fn cup(random: &mut Random) -> Course {
    let (depth, middle) = (random.between(0.5, 3.0), off_route(random, 1.0));
    let corners = [(-depth, -2.0), (0.0, -2.0), (0.0, 2.0), (-depth, 2.0)];
    let corners = corners.map(|(x, y)| vec2(x, y + middle));
    across(corners.windows(2).map(|ends| thick(ends[0], ends[1])).collect())
}
