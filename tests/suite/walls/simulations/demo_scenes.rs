//! The scenes of the `walls` example.

use scenes::paddock::{self, Paddock};
use scenes::rooms::{LEVEL, ROUTES, Walker};
use steermath::distance;
use steermath::walls::Walls;

#[test]
fn every_walker_crosses_the_rooms_and_stays_on_its_goal() {
    for route in &ROUTES {
        let (mut walker, walls) = (Walker::new(route).unwrap(), Walls::new(&LEVEL));
        for frame in 0..7200 {
            walker.step(&walls);
            assert!(frame < 960 || walker.has_arrived(), "{:?} on {route:?}", walker.position);
        }
    }
}

#[test]
fn for_five_minutes_no_deer_is_caught_and_all_stay_in() {
    let (mut scene, mut frames_fleeing) = (Paddock::default(), 0);
    for frame in 0..18_000 {
        scene.step();
        for deer in scene.deer {
            let is_inside = paddock::FENCES.iter().all(|fence| fence.allows(deer.position));
            assert!(is_inside || frame < 180, "{:?} in frame {frame}", deer.position);
            assert!(distance(deer.position, scene.wolf) > paddock::REACH, "in frame {frame}");
            frames_fleeing += usize::from(deer.is_alert);
        }
    }
    assert!(frames_fleeing > 6000, "{frames_fleeing}");
}
