//! Path following. This file holds the settings and state, and `follow.rs` holds the per-frame
//! calls.

mod corner_speed;
pub(crate) mod cursor;
mod drift;
mod follow;
mod polyline;
mod progress;
pub(crate) mod state;

use self::drift::DriftCompensation;
use self::state::PathState;
use crate::error::{Error, require};

/// A path through a borrowed slice of points, and one agent's progress along it. The path may be
/// open or closed.
///
/// # Examples
/// ```
/// use steermath::*;
///
/// let (motor, dt) = (checked!(Motor::new(3.0, 10.0, 0.1)), 0.05);
/// let mut path = Path::new(&[[0.0, 0.0], [5.0, 0.0], [5.0, 5.0]], 1.0)?;
/// let (mut position, mut velocity) = ([0.0, 0.0], [0.0, 0.0]);
/// for _ in 0..120 {
///     velocity = motor.drive(velocity, path.velocity(position, &motor, dt), dt);
///     position = advance(position, velocity, dt);
/// }
/// assert!(path.is_finished(position, velocity, 0.01, &motor));
/// assert!(distance(position, [5.0, 5.0]) < 0.01);
/// # Ok::<(), steermath::Error>(())
/// ```
#[doc(alias = "follow_path", alias = "waypoints", alias = "patrol")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Path<'a, V> {
    points: &'a [V],
    look_ahead: f32,
    closed: bool,
    strict: bool,
    segment: usize,
    drift: DriftCompensation,
}

impl<'a, V> Path<'a, V> {
    /// Creates an open path that starts at its first point.
    ///
    /// The agent aims at a point that is the distance `look_ahead` farther along the path, so it
    /// cuts corners by about that distance.
    ///
    /// # Errors
    /// Returns an error unless `look_ahead` is positive and finite.
    pub const fn new(points: &'a [V], look_ahead: f32) -> Result<Self, Error> {
        require!(
            look_ahead > 0.0 && look_ahead.is_finite(),
            "Path: `look_ahead` must be positive and finite"
        );
        let drift = DriftCompensation::NONE;
        Ok(Self { points, look_ahead, closed: false, strict: false, segment: 0, drift })
    }

    /// Returns the same path as a loop, with its last point joined to its first. It never ends.
    ///
    /// The look-ahead is limited to a quarter of the distance from the first point to the farthest
    /// point, so that the agent still patrols a small loop. If all points are within the look-ahead
    /// of the first, the agent stops at the first point, and each call reads every point.
    #[must_use]
    pub const fn closed(self) -> Self {
        Self { closed: true, ..self }
    }

    /// Returns the same path in strict mode, in which the agent visits every point after the first.
    ///
    /// A segment is then complete only once its end is within the look-ahead. The agent therefore
    /// turns back for a point that it missed, and an erroneous position reading skips no point
    /// unless it falls within the look-ahead of that point. The desired speed is at most one
    /// look-ahead per frame. To visit the first point too, insert the agent's position before it.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Motor, Path, checked};
    ///
    /// let rows = [[0.0, 0.0], [20.0, 0.0], [20.0, 0.3], [0.0, 0.3]];
    /// let mut path = Path::new(&rows, 0.3)?.strict();
    /// path.velocity([21.0, 1.0], &checked!(Motor::new(0.6, 0.8, 0.15)), 0.02);
    /// assert_eq!(path.segment(), 0);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[must_use]
    pub const fn strict(self) -> Self {
        Self { strict: true, ..self }
    }

    /// Returns the same path, resumed at the given [`segment`](Self::segment), or at the last point
    /// if there is no such segment.
    ///
    /// It discards what the path has learned about a current. To continue from one frame to the
    /// next, use [`with_state`](Self::with_state).
    #[must_use]
    pub const fn with_segment(self, segment: usize) -> Self {
        let count = self.points.len();
        let segment = if segment < count { segment } else { count.saturating_sub(1) };
        Self { segment, drift: DriftCompensation::NONE, ..self }
    }

    /// Returns the same path, resumed from an earlier [`state`](Self::state).
    ///
    /// # Examples
    /// An agent that owns its points stores the state instead of the `Path`:
    ///
    /// ```
    /// use steermath::{Motor, Path, PathState, checked};
    ///
    /// struct Courier { route: Vec<[f32; 2]>, state: PathState }
    /// let route = vec![[0.0, 0.0], [5.0, 0.0], [5.0, 9.0]];
    /// let mut courier = Courier { route, state: PathState::default() };
    ///
    /// let mut path = Path::new(&courier.route, 1.0)?.with_state(courier.state);
    /// let desired = path.velocity([5.0, 0.0], &checked!(Motor::new(3.0, 10.0, 0.1)), 0.05);
    /// courier.state = path.state();
    /// assert_eq!((desired, path.segment()), ([0.0, 3.0], 1));
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[must_use]
    pub const fn with_state(self, state: PathState) -> Self {
        Self { drift: state.drift, ..self.with_segment(state.segment) }
    }

    /// Returns all that the path keeps between frames.
    #[must_use]
    pub const fn state(&self) -> PathState {
        PathState { segment: self.segment, drift: self.drift }
    }

    /// Returns the index of the point at which the current segment starts.
    #[must_use]
    pub const fn segment(&self) -> usize {
        self.segment
    }
}
