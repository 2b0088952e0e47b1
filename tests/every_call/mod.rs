//! Calls every public function, in named groups. The pinned hashes, the no-panic proof and the
//! fuzzer all run these, and `.ci/checks/every-call` fails if a function is missing.
//!
//! Each group has a hash of its own, so a new function goes into a new group. Nothing here may be
//! able to panic, so there is no indexing and no `unwrap`.

#[cfg(feature = "micromath")]
mod approx;
mod avoid;
mod batch;
mod behavior;
mod body;
mod combine;
mod crowd;
mod flow;
mod harness;
mod math;
mod sense;
mod settings;
mod traffic;
mod vehicle;
mod walls;
mod wheels;
mod world;

use steermath::Vector;

pub use harness::CallHarness;

pub fn call_everything<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    math::groups::<N>(harness);
    world::groups::<N>(harness);
    body::groups::<N>(harness);
    sense::groups::<N>(harness);
    combine::groups::<N>(harness);
    behavior::groups::<N>(harness);
    avoid::groups::<N>(harness);
    batch::groups::<N>(harness);
    crowd::groups::<N>(harness);
    walls::groups::<N>(harness);
    flow::groups::<N>(harness);
    traffic::groups::<N>(harness);
    if N == 2 {
        wheels::groups(harness);
        vehicle::groups(harness);
    }
    #[cfg(feature = "micromath")]
    approx::groups::<N>(harness);
}
