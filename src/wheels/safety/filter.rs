//! The entry point of the safety filter.

use super::body::Command;
use super::surroundings::Surroundings;
use crate::math::Vector;
use crate::wheels::twist::Twist;

impl<V: Vector<2>> Surroundings<'_, V> {
    /// Returns a safe command that is near `requested`. A non-finite request brakes.
    pub(in crate::wheels) fn filter(&self, requested: Twist) -> Command {
        let requested = if requested.is_finite() { requested } else { Twist::default() };
        if self.body.is_boat() {
            self.keep_room_to_loiter(requested)
        } else {
            self.keep_room_to_stop(requested)
        }
    }
}
