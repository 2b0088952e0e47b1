//! Compensation for drift: a current or a wind that moves the agent as well as its motor does.
//!
//! Wherever the path slows the agent to the speed of the drift, the two cancel. The position alone
//! cannot tell that stall from normal braking, so this state watches the position over time. It
//! changes no result until the agent stalls.

mod course;
mod observer;

pub(super) use self::course::Course;
use self::course::length;
use self::observer::Observer;
use crate::body::motor::Motor;
use crate::math::{VecN, min, saturate};

/// A stalled agent is asked for this much more speed, to see whether it is free to move.
const TRIAL_FACTOR: f32 = 9.0 / 8.0;

/// An estimate that grows by this factor without moving the agent comes from an obstruction.
const WINDUP_FACTOR: f32 = 1.25;

// These are times without progress, in settling times. The agent has stalled after the first, and
// is blocked after the second. The wait restarts after the third, in case it only seemed blocked.
const STALLED: f32 = 1.0;
const BLOCKED: f32 = 2.0;
const RETRY: f32 = 32.0;

/// A stall detector, and the estimate of the drift that a stall starts.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct DriftCompensation {
    /// The position at which the agent last made progress.
    anchor: [f32; 3],
    /// The speed of the estimated drift at that time.
    anchor_drift_speed: f32,
    /// The offset from `anchor`, smoothed so that noise in the position is not taken for progress.
    moved: [f32; 3],
    /// The time spent below the max speed without progress, in settling times.
    waited: f32,
    /// Whether the agent moved when it was last asked for more speed.
    has_responded: bool,
    observer: Option<Observer>,
}

/// The detector is ignored, so that a path which never stalled equals one rebuilt at its segment.
impl PartialEq for DriftCompensation {
    fn eq(&self, other: &Self) -> bool {
        self.observer == other.observer
    }
}

impl DriftCompensation {
    pub(super) const NONE: Self = Self {
        anchor: [0.0; 3],
        anchor_drift_speed: 0.0,
        moved: [0.0; 3],
        waited: 0.0,
        has_responded: false,
        observer: None,
    };

    /// Returns the state as numbers. They are saved, so their order must not change.
    pub(super) fn to_numbers(self) -> [f32; 19] {
        let Observer { drift, motor_velocity, predicted_position, time_constant } =
            self.observer.unwrap_or_default();
        let [responded, observes] = [self.has_responded, self.observer.is_some()].map(f32::from);
        let vectors = [self.anchor, self.moved, drift, motor_velocity, predicted_position];
        let scalars =
            [self.anchor_drift_speed, self.waited, time_constant, responded + 2.0 * observes];
        let mut values = vectors.into_iter().flatten().chain(scalars);
        core::array::from_fn(|_| values.next().unwrap_or(0.0))
    }

    /// Reverses [`Self::to_numbers`]. Returns `None` if a number is non-finite.
    pub(super) fn from_numbers(numbers: [f32; 19]) -> Option<Self> {
        let [vectors @ .., anchor_drift_speed, waited, time_constant, flags] = numbers;
        let &[anchor, moved, drift, motor_velocity, predicted_position] = vectors.as_chunks().0
        else {
            return None;
        };
        let observer = Observer { drift, motor_velocity, predicted_position, time_constant };
        let (has_responded, observer) = (flags as u8 & 1 == 1, (flags >= 2.0).then_some(observer));
        let state = Self { anchor, anchor_drift_speed, moved, waited, has_responded, observer };
        numbers.iter().all(|number| number.is_finite()).then_some(state)
    }

    /// Returns the estimated drift, or `None` if the path is not compensating for any.
    pub(super) fn estimate<const N: usize>(&self) -> Option<VecN<N>> {
        self.observer.map(|observer| VecN(observer.drift).resized())
    }

    /// Updates the state for one frame, and returns the desired velocity that follows `course`.
    #[inline]
    pub(super) fn desired_velocity<const N: usize>(
        &mut self,
        course: &Course<N>,
        motor: &Motor,
        dt: f32,
    ) -> VecN<N> {
        let uncompensated = course.to_target.direction * course.speed;
        if self.observer.is_none() && course.speed >= motor.max_speed() {
            return uncompensated;
        }
        self.watch_progress(course, motor, dt);
        if let Some(observer) = &mut self.observer {
            let compensated = observer.step(course, motor, dt);
            if compensated.is_none() {
                *self = Self::NONE;
            }
            compensated.unwrap_or(uncompensated)
        } else if self.is_on_trial() {
            let speed = min(saturate(TRIAL_FACTOR * course.speed), motor.max_speed());
            course.to_target.direction * speed
        } else {
            uncompensated
        }
    }

    fn is_on_trial(&self) -> bool {
        self.observer.is_none() && (STALLED..BLOCKED).contains(&self.waited)
    }

    /// Times the agent's lack of progress, and starts or stops the observer.
    ///
    /// A drift and an obstruction both stall the agent, but compensating for an obstruction would
    /// make it lunge when freed. So the observer starts only if the agent responds to a little more
    /// speed and then stalls again, and it stops if its estimate grows to no effect.
    fn watch_progress<const N: usize>(&mut self, course: &Course<N>, motor: &Motor, dt: f32) {
        let mut settling_time = course.settling_time(motor, dt);
        let mut required = course.required_progress(settling_time, motor, dt);
        let last = VecN(self.moved).resized();
        let offset = course.position - VecN(self.anchor).resized();
        let moved = (last + (offset - last) * min(1.0, 8.0 * dt / settling_time)).finite();
        let Some(moved) = moved.filter(|_| self.waited < RETRY && !course.is_at_rest(dt)) else {
            self.has_responded = false;
            return self.restart(course, 0.0);
        };
        self.moved = moved.resized().0;

        let mut progress = length(moved);
        // Once the agent has stalled, even a slight response shows that it is not blocked.
        if self.is_on_trial() {
            (progress, required) = (length(offset), 4.0 * course.rounding_error());
        } else if self.observer.is_some() {
            required /= 8.0;
        } else if self.waited < STALLED {
            // Only motion toward the target counts, so that waves do not hide a stall.
            progress = moved.dot(course.to_target.direction);
            // A drift can sweep such an agent away, and it then needs time to turn back.
            settling_time *= if course.is_step_limited { 2.0 } else { 1.0 };
        }

        if progress > required {
            self.has_responded |= self.is_on_trial();
            self.restart(course, 0.0);
        } else if course.speed < motor.max_speed() {
            let had_stalled = self.waited >= STALLED;
            self.waited += dt / settling_time;
            if self.waited >= BLOCKED {
                // The estimate winds up if the agent is blocked, but not if it holds its place.
                if self.drift_speed::<N>() > WINDUP_FACTOR * self.anchor_drift_speed {
                    self.observer = None;
                }
            } else if !had_stalled && self.is_on_trial() {
                if core::mem::take(&mut self.has_responded) {
                    self.observer = Some(Observer::at_stall(course, settling_time));
                }
                self.restart(course, STALLED);
            }
        }
    }

    /// Measures progress from the current position.
    fn restart<const N: usize>(&mut self, course: &Course<N>, waited: f32) {
        (self.anchor, self.moved, self.waited) = (course.position.resized().0, [0.0; 3], waited);
        self.anchor_drift_speed = self.drift_speed::<N>();
    }

    fn drift_speed<const N: usize>(&self) -> f32 {
        self.estimate::<N>().map_or(0.0, length)
    }
}
