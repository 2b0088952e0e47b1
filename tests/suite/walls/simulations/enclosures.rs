//! Several keep-in fences in one set.

use steermath::walls::{Fence, Walls};

use crate::support::sweep;
use crate::support::trial::Trial;
use crate::walls::levels::trip_end;

type Point = [f32; 2];

const LAWN: &[Point] = &[[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]];

fn square([x, y]: Point) -> Vec<Point> {
    LAWN.iter().map(|corner| [corner[0] + x, corner[1] + y]).collect()
}

/// Checks trips, each a start, a goal and where the body must end, with the fences in both orders.
#[track_caller]
fn assert_trips(polygons: &[&[Point]], circle: Option<(Point, f32)>, trips: &[[Point; 3]]) {
    for trial in Trial::<2>::all().filter(|trial| trial.dt > 0.01).step_by(sweep(5, 1)) {
        let placed = |corners: &&[Point]| corners.iter().map(|&it| trial.place(it)).collect();
        let polygons: Vec<Vec<_>> = polygons.iter().map(placed).collect();
        let circle = circle.map(|(at, radius)| Fence::circle(trial.place(at), radius * trial.unit));
        let fences = polygons.iter().map(|it| Fence::polygon(it)).chain(circle);
        let mut fences: Vec<_> = fences.map(Result::unwrap).collect();
        for &[start, goal, expected] in trips {
            fences.reverse();
            let end = trip_end(&trial, &Walls::new(&[]).with_fences(&fences), [start, goal], 8.0);
            assert!(end.distance(expected.into()) < 0.15, "{end} from {start:?}, {trial:?}");
        }
    }
}

#[test]
fn a_body_moves_freely_in_its_own_lawn_and_stays_in_it() {
    // The second lawn is far away, shares an edge, or overlaps by less than the body's width.
    for left in [20.0, 10.0, 9.9, 9.3, 9.05] {
        let trips = [
            [[5.0, 5.0], [2.0, 5.0], [2.0, 5.0]],
            [[left + 2.0, 2.0], [left + 8.0, 8.0], [left + 8.0, 8.0]],
            [[5.0, 5.0], [left + 5.0, 5.0], [9.4, 5.0]],
            [[left + 13.0, 5.0], [left + 5.0, 5.0], [left + 5.0, 5.0]],
            [[-2.0, 5.0], [5.0, 7.0], [5.0, 7.0]],
            [[9.4, 5.0], [2.0, 7.0], [2.0, 7.0]],
        ];
        assert_trips(&[LAWN, &square([left, 0.0])], None, &trips);
    }
}

#[test]
fn so_it_does_where_the_bounding_boxes_overlap_or_only_some_lawns_do() {
    let bent = [[-6.0, -6.0], [12.0, -6.0], [12.0, -1.0], [-1.0, -1.0], [-1.0, 12.0], [-6.0, 12.0]];
    let trips = [[[5.0, 5.0], [8.0, 8.0], [8.0, 8.0]], [[-3.0, -3.0], [9.0, -4.0], [9.0, -4.0]]];
    assert_trips(&[LAWN, &bent], None, &trips);
    assert_trips(&[&bent], Some(([5.0, 5.0], 5.5)), &trips);
    assert_trips(&[LAWN], Some(([16.0, 5.0], 6.3)), &trips[..1]);
    // The lawns are joined by a lane, but no point is in all three.
    let lane = [[8.0, 3.0], [22.0, 3.0], [22.0, 7.0], [8.0, 7.0]];
    let trips = [[[5.0, 5.0], [2.0, 2.0], [2.0, 2.0]], [[15.0, 5.0], [12.0, 4.0], [12.0, 4.0]]];
    assert_trips(&[LAWN, &lane, &square([20.0, 0.0])], None, &trips);
}

#[test]
fn overlapping_fences_allow_only_their_overlap() {
    let trips = [[[2.0, 5.0], [2.0, 5.0], [6.6, 5.0]], [[8.0, 5.0], [14.0, 5.0], [9.4, 5.0]]];
    assert_trips(&[LAWN, &square([6.0, 0.0])], None, &trips);
    assert_trips(&[LAWN], Some(([12.0, 5.0], 6.0)), &trips);
    // Two long strips cross in a small square.
    let strip = [[-100.0, -2.0], [100.0, -2.0], [100.0, 2.0], [-100.0, 2.0]];
    let trips = [4.0, 13.0].map(|x| [[x, 0.0], [20.0, 0.0], [1.4, 0.0]]);
    assert_trips(&[&strip, &strip.map(|[x, y]| [y, x])], None, &trips);
}
