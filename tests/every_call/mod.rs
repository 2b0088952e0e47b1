//! Calls every public function, in named groups. The pinned hashes, the no-panic proof and the
//! fuzzer all run these, and `.ci/every-call` fails if a function is missing.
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
mod math;
mod port;
mod sense;
mod settings;
mod traffic;
mod walls;
mod wheels;
mod world;

use steermath::Vector;

pub use port::Port;

pub fn call_everything<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    math::groups::<N>(port);
    world::groups::<N>(port);
    body::groups::<N>(port);
    sense::groups::<N>(port);
    combine::groups::<N>(port);
    behavior::groups::<N>(port);
    avoid::groups::<N>(port);
    batch::groups::<N>(port);
    crowd::groups::<N>(port);
    walls::groups::<N>(port);
    traffic::groups::<N>(port);
    if N == 2 {
        wheels::groups(port);
    }
    #[cfg(feature = "micromath")]
    approx::groups::<N>(port);
}
