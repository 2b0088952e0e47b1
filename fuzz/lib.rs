//! Runs the properties of the test suite on the fuzzer's bytes.

#[allow(dead_code, reason = "the simulations use the rest")]
#[path = "../tests/support/mod.rs"]
mod support;

#[path = "../tests/suite/behaviors/mod.rs"]
mod behaviors;
#[path = "../tests/suite/core/mod.rs"]
mod core;
#[path = "../tests/suite/flocking/mod.rs"]
mod flocking;
#[path = "../tests/suite/flow/mod.rs"]
mod flow;
#[path = "../tests/suite/traffic/mod.rs"]
mod traffic;
#[path = "../tests/suite/walls/mod.rs"]
mod walls;
#[path = "../tests/suite/wheels/mod.rs"]
mod wheels;

use support::input_stream::InputStream;
use support::property::Property;

/// The properties of a fuzz target, grouped by file. The compiler reports a file that is in none.
pub type Target = &'static [&'static [Property]];

pub const EDGE_RULE: Target = &[core::properties::edge_rule::ALL];
pub const CROWD: Target = &[flocking::properties::crowd::ALL];
pub const WALLS: Target = &[
    walls::properties::fences::ALL,
    walls::properties::steering::ALL,
    walls::properties::steps::ALL,
];
pub const FLOW: Target = &[flow::properties::routes::ALL, flow::properties::terrain::ALL];
pub const TRAFFIC: Target = &[traffic::properties::ALL];
pub const WHEELS: Target = &[wheels::properties::ALL];
pub const VEHICLE: Target = &[wheels::vehicle_properties::ALL];
pub const EVERYTHING: Target = &[
    core::properties::approx::ALL,
    core::properties::arithmetic::ALL,
    core::properties::batch::ALL,
    core::properties::combine::ALL,
    core::properties::edge_rule::ALL,
    core::properties::every_call::ALL,
    core::properties::motor::ALL,
    core::properties::seek_and_flee::ALL,
    core::properties::symmetry::ALL,
    behaviors::properties::arrive::ALL,
    behaviors::properties::avoid_agents::ALL,
    behaviors::properties::avoid_obstacles::ALL,
    behaviors::properties::contain::ALL,
    behaviors::properties::flee_along_wall::ALL,
    behaviors::properties::path::ALL,
    behaviors::properties::pursue::ALL,
    behaviors::properties::veer::ALL,
    behaviors::properties::wander::ALL,
    flocking::properties::crowd::ALL,
    flocking::properties::rules::ALL,
    flocking::properties::sense::ALL,
    walls::properties::fences::ALL,
    walls::properties::steering::ALL,
    walls::properties::steps::ALL,
    flow::properties::routes::ALL,
    flow::properties::terrain::ALL,
    wheels::properties::ALL,
    wheels::vehicle_properties::ALL,
    traffic::properties::ALL,
];

/// Runs one property. The first byte selects it, and the second selects whether the remaining bytes
/// are raw `f32` bits or numbers of ordinary size.
pub fn run(target: Target, bytes: &[u8]) {
    let [choice, kind, bytes @ ..] = bytes else { return };
    let number = |&word: &[u8; 4]| match kind % 2 {
        0 => f32::from_le_bytes(word),
        _ => i32::from_le_bytes(word) as f32 / 1.7e8,
    };
    let numbers: Vec<f32> = bytes.as_chunks().0.iter().map(number).collect();
    let property = target.iter().copied().flatten().cycle().nth(usize::from(*choice)).unwrap();
    property(&mut InputStream::new(&numbers));
}
