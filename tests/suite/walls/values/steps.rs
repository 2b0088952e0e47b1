use steermath::walls::{Wall, Walls};
use steermath::{Axis, distance};

const DT: f32 = 1.0 / 60.0;

fn push(level: &[Wall<[f32; 2]>], start: [f32; 2], velocity: [f32; 2], frames: usize) -> [f32; 2] {
    let walls = Walls::new(level);
    (0..frames).fold(start, |position, _| walls.step(position, velocity, 0.5, DT).0)
}

#[test]
fn a_body_slides_over_seams_for_two_minutes_and_loses_no_ground() {
    for degrees in [0.0f32, 17.0, 45.0, 200.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turned = |x: f32, y: f32| [x * cos - y * sin, x * sin + y * cos];
        let corner = |index: u8| turned(f32::from(index), 0.0);
        let floor: Vec<_> =
            (0..125).map(|index| Wall::line(corner(index), corner(index + 1))).collect();
        let end = push(&floor, turned(1.0, 0.6), turned(1.0, -3.0), 7200);
        assert!(distance(end, turned(121.0, 0.5)) < 0.1, "{degrees} degrees: {end:?}");
    }
}

#[test]
fn a_body_rests_in_a_sharp_corner_and_can_leave_it() {
    for half_width in [10.0f32, 3.0, 0.8] {
        let level = [half_width, -half_width].map(|y| Wall::line([0.0, y], [10.0, 0.0]));
        let wedged = [10.0 - 0.5 * half_width.hypot(10.0) / half_width, 0.0];
        let rest = push(&level, [0.5, 0.1], [4.0, 0.0], 600);
        assert!(distance(rest, wedged) < 2e-3, "{rest:?} is not {wedged:?}");
        assert!(distance(push(&level, rest, [4.0, 0.0], 3600), rest) < 1e-3);
        assert!((push(&level, rest, [-1.0, 0.0], 60)[0] - (rest[0] - 1.0)).abs() < 1e-3);
    }
}

#[test]
fn a_body_inside_is_not_snapped_goes_no_deeper_and_may_walk_out() {
    let (level, start) = ([Wall::line([-5.0, 0.0], [5.0, 0.0])], [0.0, 0.25]);
    assert_eq!(push(&level, start, [0.0, 0.0], 60), start);
    assert!((0.25..0.251).contains(&push(&level, start, [0.0, -9.0], 60)[1]));
    assert!(distance(push(&level, start, [0.0, 1.0], 60), [0.0, 1.25]) < 1e-4);
    assert_eq!(Walls::new(&level).cast(start, [0.0, -1.0], 0.5).map(|hit| hit.distance), Some(0.0));
    assert_eq!(Walls::new(&level).cast(start, [0.0, 1.0], 0.5), None);
}

#[test]
fn a_ball_settles_in_a_cradle_of_three_spheres() {
    let level = [[1.0, 0.0, 0.0], [-0.5, 0.866, 0.0], [-0.5, -0.866, 0.0]]
        .map(|center| Wall::circle(center, 0.75));
    let walls = Walls::new(&level);
    let rest = (0..600)
        .fold([0.2, 0.1, 3.0], |position, _| walls.step(position, [0.0, 0.0, -3.0], 0.5, DT).0);
    assert!(distance(rest, [0.0, 0.0, 0.75]) < 1e-3, "{rest:?}");
}

#[test]
fn non_finite_walls_are_skipped_and_a_hit_indexes_the_whole_slice() {
    let level = [
        Wall::line([1.0, f32::NAN], [1.0, 1.0]),
        Wall::circle([2.0, 0.0], f32::INFINITY),
        Wall::circle([8.0, 0.0], 1.0),
        Wall::circle([4.0, 0.0], f32::NAN),
    ];
    let hit = Walls::new(&level).cast([0.0, 0.0], [10.0, 0.0], 0.5).unwrap();
    assert_eq!(hit.wall, 3);
    assert!((3.499..3.5).contains(&hit.distance));
}

#[test]
fn a_cast_at_an_upright_wall_measures_along_its_slope() {
    let level = [Wall::line([4.0, -1.0, 1e6], [4.0, 1.0, 1e6])];
    let hit = Walls::new(&level).upright(Axis::Z).cast([0.0; 3], [8.0, 0.0, 6.0], 0.0).unwrap();
    assert!((4.999..5.0).contains(&hit.distance), "{hit:?}");
    assert_eq!(hit.normal, [-1.0, 0.0, 0.0]);
}

#[test]
fn a_body_inside_a_slanted_wall_can_walk_along_it() {
    for degrees in (1..90u8).step_by(7) {
        let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
        let turned = |x: f32, y: f32| [x * cos - y * sin, x * sin + y * cos];
        let level = [Wall::line(turned(-20.0, 0.0), turned(20.0, 0.0))];
        let end = push(&level, turned(-5.0, 0.25), turned(1.0, 0.0), 600);
        assert!(distance(end, turned(5.0, 0.25)) < 0.03, "{degrees} degrees: {end:?}");
    }
}

#[test]
fn a_vast_free_step_out_of_a_small_scene_is_not_held_back() {
    let level = [Wall::line([-0.25, -0.25, -0.25], [0.0, -0.24, -0.25])];
    let (start, velocity) = ([0.0, -0.25, -0.25], [-0.375, -0.3125, -0.375]);
    assert_eq!(Walls::new(&level).step(start, velocity, 0.0, 3e38).1, velocity);
}
