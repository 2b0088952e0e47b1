//! Checks that a result follows when its scene is rotated, mirrored, translated or scaled.

use glam::{DMat3, DVec3, EulerRot};
use steermath::{Bounds, Motor};

use super::input_stream::InputStream;
use super::oracle::{assert_within, narrow, wide};

/// A change of coordinates. A property builds its scene through a frame without knowing which one
/// it is.
#[derive(Clone, Copy, Debug)]
pub struct Frame<const N: usize> {
    turn: DMat3,
    shift: DVec3,
    scale: f64,
}

impl<const N: usize> Frame<N> {
    const IDENTITY: Self = Self { turn: DMat3::IDENTITY, shift: DVec3::ZERO, scale: 1.0 };

    pub fn vector(&self, vector: DVec3) -> [f32; N] {
        narrow(self.turn * vector * self.scale)
    }

    pub fn point(&self, point: DVec3) -> [f32; N] {
        narrow((self.turn * point + self.shift) * self.scale)
    }

    /// A length, speed or acceleration.
    pub fn size(&self, size: f32) -> f32 {
        (f64::from(size) * self.scale) as f32
    }

    pub fn motor(&self) -> Motor {
        Motor::new(self.size(4.0), self.size(9.0), 0.2).unwrap()
    }

    /// The box between two corners. Only quarter turns keep it a box.
    pub fn bounds(&self, a: DVec3, b: DVec3) -> Bounds<N> {
        let (a, b) = (wide(self.point(a)), wide(self.point(b)));
        Bounds::new(narrow(a.min(b)), narrow(a.max(b))).unwrap()
    }

    /// Returns each kind of change alone, and then all of them combined.
    fn all(stream: &mut InputStream, quarter_turns: bool) -> [Self; 5] {
        let [yaw, pitch, roll] = [(); 3].map(|()| match quarter_turns {
            true => stream.pick(4) as f64 * core::f64::consts::FRAC_PI_2,
            false => stream.between(-3.2, 3.2).into(),
        });
        let tilt = if N == 3 { 1.0 } else { 0.0 };
        let turn = DMat3::from_euler(EulerRot::ZYX, yaw, pitch * tilt, roll * tilt);
        let mirror = DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0));
        let shift = spot::<N>(stream) * 3.0;
        let scale = 10_f64.powf(stream.between(-30.0, 30.0).into());
        [
            Self { turn, ..Self::IDENTITY },
            Self { turn: mirror, ..Self::IDENTITY },
            Self { shift, ..Self::IDENTITY },
            Self { scale, ..Self::IDENTITY },
            Self { turn: turn * mirror, shift, scale },
        ]
    }
}

/// A vector with components in ±5.
pub fn spot<const N: usize>(stream: &mut InputStream) -> DVec3 {
    wide([(); N].map(|()| stream.between(-5.0, 5.0)))
}

/// A scene that is laid out relative to a heading. It avoids exact head-on cases and every
/// threshold.
#[derive(Clone, Copy)]
pub struct Layout {
    pub at: DVec3,
    pub ahead: DVec3,
    /// A point 2 to 3 ahead, and a little aside.
    pub near: DVec3,
    /// A small velocity in any direction.
    pub drift: DVec3,
    /// A desired velocity that points straight ahead.
    pub desired: DVec3,
}

impl Layout {
    pub fn new<const N: usize>(stream: &mut InputStream) -> Self {
        let (at, ahead) = (spot::<N>(stream), spot::<N>(stream).normalize_or(DVec3::X));
        let (x, y) = (stream.between(2.0, 3.0), stream.between(0.3, 0.8));
        let layout =
            Self { at, ahead, near: at, drift: spot::<N>(stream) / 8.0, desired: ahead * 3.0 };
        Self { near: layout.place(x.into(), y.into()), ..layout }
    }

    pub fn place(&self, ahead: f64, aside: f64) -> DVec3 {
        self.at + self.ahead * ahead + self.ahead.cross(DVec3::Z).normalize_or(DVec3::X) * aside
    }
}

/// How far a result may be from the transformed reference, in the scene's own units.
const TOLERANCE: f64 = 2e-3;

/// Asserts that a scene's result follows every change of frame, and that it is clearly not zero.
/// Without the second check, a function that always returns zero would pass.
#[track_caller]
pub fn assert_follows<const N: usize>(
    name: &str,
    stream: &mut InputStream,
    scene: impl Fn(&Frame<N>) -> [f32; N],
) {
    assert_follows_each(name, Frame::all(stream, false), false, scene);
}

/// The same for a scene whose terms can cancel. `may_be_zero` says whether these inputs allow that.
#[track_caller]
pub fn assert_follows_or_is_zero<const N: usize>(
    name: &str,
    stream: &mut InputStream,
    may_be_zero: bool,
    scene: impl Fn(&Frame<N>) -> [f32; N],
) {
    assert_follows_each(name, Frame::all(stream, false), may_be_zero, scene);
}

/// The same as [`assert_follows`], for a scene with [`Frame::bounds`].
#[track_caller]
pub fn assert_follows_in_a_box<const N: usize>(
    name: &str,
    stream: &mut InputStream,
    scene: impl Fn(&Frame<N>) -> [f32; N],
) {
    assert_follows_each(name, Frame::all(stream, true), false, scene);
}

/// Whether a result of about this size is too short for the check to tell it from zero.
pub fn is_short(vector: DVec3) -> bool {
    vector.length() < 50.0 * TOLERANCE
}

#[track_caller]
fn assert_follows_each<const N: usize>(
    name: &str,
    frames: [Frame<N>; 5],
    may_be_zero: bool,
    scene: impl Fn(&Frame<N>) -> [f32; N],
) {
    let reference = wide(scene(&Frame::IDENTITY));
    assert!(
        may_be_zero || reference.length() > 10.0 * TOLERANCE,
        "{name} gives {reference}, which is too close to zero to show a symmetry"
    );
    for frame in frames {
        let expected = frame.turn * reference * frame.scale;
        assert_within(scene(&frame), expected, TOLERANCE * frame.scale, (name, frame));
    }
}
