mod follow;
mod pace;
mod progress;
mod route;

use crate::error::{Error, require};

/// One agent's progress along a borrowed slice of points, open or closed.
///
/// # Examples
/// ```
/// use steermath::*;
///
/// let (legs, dt) = (checked!(Motor::new(3.0, 10.0, 0.1)), 0.05);
/// let mut path = Path::new(&[[0.0, 0.0], [5.0, 0.0], [5.0, 5.0]], 1.0)?;
/// let (mut position, mut velocity) = ([0.0, 0.0], [0.0, 0.0]);
/// while !path.is_finished(position, velocity, 0.01, &legs) {
///     velocity = legs.drive(velocity, path.velocity(position, &legs, dt), dt);
///     position = advance(position, velocity, dt);
/// }
/// assert!(distance(position, [5.0, 5.0]) < 0.01);
/// # Ok::<(), steermath::Error>(())
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../../docs/img/follow-path.svg"))]
#[doc(alias = "follow_path", alias = "waypoints", alias = "patrol")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Path<'a, V> {
    points: &'a [V],
    look_ahead: f32,
    closed: bool,
    strict: bool,
    segment: usize,
}

impl<'a, V> Path<'a, V> {
    /// An open path, from its first point. The agent aims `look_ahead` along the path, so it cuts
    /// corners by about that much.
    ///
    /// # Errors
    /// Unless `look_ahead` is positive and finite.
    pub const fn new(points: &'a [V], look_ahead: f32) -> Result<Self, Error> {
        require!(
            look_ahead > 0.0 && look_ahead.is_finite(),
            "Path: `look_ahead` must be positive and finite"
        );
        Ok(Self { points, look_ahead, closed: false, strict: false, segment: 0 })
    }

    /// The same path, with its last point joined to its first. It never ends.
    ///
    /// The look-ahead is held to a quarter of the distance from the first point to the farthest, so
    /// that a small loop is still patrolled. If all points are within the look-ahead of the first,
    /// the agent rests there, and each call reads them all.
    #[must_use]
    pub const fn closed(self) -> Self {
        Self { closed: true, ..self }
    }

    /// The same path, with no point after the first left out: a segment is done only once its end
    /// is within the look-ahead. So the agent turns back for a point that it missed, and a wild
    /// reading of its position skips nothing unless it falls that near. It moves at most one
    /// look-ahead a frame. To drive to the first point too, put the agent's own position before it.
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

    /// The same path, resumed at a [`segment`](Self::segment), or at its last point if there is no
    /// such segment.
    ///
    /// # Examples
    /// An agent that owns its points can store that index in place of the `Path`:
    ///
    /// ```
    /// use steermath::{Motor, Path, checked};
    ///
    /// struct Courier { route: Vec<[f32; 2]>, segment: usize }
    /// let mut courier = Courier { route: vec![[0.0, 0.0], [5.0, 0.0], [5.0, 9.0]], segment: 0 };
    ///
    /// let mut path = Path::new(&courier.route, 1.0)?.with_segment(courier.segment);
    /// let desired = path.velocity([5.0, 0.0], &checked!(Motor::new(3.0, 10.0, 0.1)), 0.05);
    /// courier.segment = path.segment();
    /// assert_eq!((desired, courier.segment), ([0.0, 3.0], 1));
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[must_use]
    pub const fn with_segment(self, segment: usize) -> Self {
        let count = self.points.len();
        Self { segment: if segment < count { segment } else { count.saturating_sub(1) }, ..self }
    }

    /// The index of the point at which the current segment starts.
    #[must_use]
    pub const fn segment(&self) -> usize {
        self.segment
    }
}
