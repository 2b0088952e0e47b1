//! The wander behavior: a seeded random walk of an agent's heading.

use crate::error::{Error, require};
use crate::math::angle::cos_sin;
use crate::math::{Axis, VecN, Vector, sanitize, saturate, sqrt};

/// The wander state of one agent: a heading that follows a random walk.
///
/// The walk is deterministic, so a seed gives the same walk on every platform.
///
/// # Examples
/// ```
/// use steermath::{Wander, checked, length};
///
/// let mut wander = checked!(Wander::new(7, 1.0)).with_heading([1.0, 0.0]);
/// let desired: [f32; 2] = wander.velocity(3.0, 0.01);
/// assert!((length(desired) - 3.0).abs() < 1e-5 && desired[0] > 2.9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wander<const N: usize> {
    spread: f32,
    pub(crate) up: Option<Axis>,
    /// The unit heading. It is zero until it is set or chosen at random.
    pub(crate) heading: [f32; N],
    /// The state of the random number generator, which is also the seed of the remaining walk.
    pub(crate) random: u64,
}

impl<const N: usize> Wander<N> {
    /// Creates a walk that starts in a random direction.
    ///
    /// `spread` is the standard deviation of the turn after one unit of time, in radians. After
    /// time `t`, the standard deviation is `spread * √t` at any frame rate.
    ///
    /// # Errors
    /// Returns an error unless `spread` is finite and at least 0.
    pub const fn new(seed: u64, spread: f32) -> Result<Self, Error> {
        require!(
            spread >= 0.0 && spread.is_finite(),
            "Wander: `spread` must be finite and at least 0"
        );
        Ok(Self { spread, up: None, heading: [0.0; N], random: seed })
    }

    /// Returns the same walk, with its heading kept perpendicular to the `up` axis.
    #[must_use]
    pub const fn on_ground(self, up: Axis) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Returns the same walk, continuing from another heading, such as the direction in which a
    /// wall has deflected the agent.
    ///
    /// A zero or non-finite heading restarts the walk in a random direction.
    #[must_use]
    pub fn with_heading<V: Vector<N>>(self, heading: V) -> Self {
        Self { heading: sanitize::direction(heading).0, ..self }
    }

    /// Returns the standard deviation of the turn after one unit of time, in radians.
    #[must_use]
    pub const fn spread(&self) -> f32 {
        self.spread
    }

    /// Returns the complete state as integers, for saving without serde. Every later release can
    /// load them.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Wander, checked};
    ///
    /// let mut wander = checked!(Wander::new(u64::MAX, 1.0));
    /// let _: [f32; 2] = wander.velocity(3.0, 0.1);
    /// let mut loaded = Wander::from_bits(wander.to_bits())?;
    /// assert_eq!(loaded.velocity::<[f32; 2]>(3.0, 0.1), wander.velocity::<[f32; 2]>(3.0, 0.1));
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "save", alias = "state")]
    #[must_use]
    pub fn to_bits(&self) -> [u32; 8] {
        let [x, y, z] = [0, 1, 2].map(|axis| self.heading.get(axis).map_or(0, |x| x.to_bits()));
        let up_code = self.up.map_or(0, |up| 1 + up as u32);
        [
            N as u32,
            up_code,
            self.spread.to_bits(),
            x,
            y,
            z,
            self.random as u32,
            (self.random >> 32) as u32,
        ]
    }

    /// Restores a walk that [`to_bits`](Self::to_bits) saved. It continues with bit-identical
    /// results.
    ///
    /// # Errors
    /// Returns an error if `bits` does not encode a walk in `N` dimensions. There is no checksum,
    /// so corruption that yields another valid walk is not detected.
    #[doc(alias = "load", alias = "restore")]
    pub fn from_bits(bits: [u32; 8]) -> Result<Self, Error> {
        let [dimensions, up_code, spread, x, y, z, low, high] = bits;
        require!(
            dimensions == N as u32 && (N == 3 || z == 0),
            "Wander: `bits` must be those of a walk in as many dimensions"
        );
        let up_axes = [None, Some(Axis::X), Some(Axis::Y), Some(Axis::Z)];
        let up = (0..).zip(up_axes).find_map(|(code, axis)| (code == up_code).then_some(axis));
        let up = up.ok_or(Error::new("Wander: `bits` must name an up axis, or none"))?;
        let heading =
            core::array::from_fn(|axis| [x, y, z].get(axis).map_or(0.0, |&x| f32::from_bits(x)));
        Self::from_state(
            u64::from(high) << 32 | u64::from(low),
            f32::from_bits(spread),
            up,
            heading,
        )
    }

    /// Validates and restores a saved state. Unlike `with_heading`, it does not normalize the
    /// heading, which could change its bits.
    pub(crate) fn from_state(
        seed: u64,
        spread: f32,
        up: Option<Axis>,
        heading: [f32; N],
    ) -> Result<Self, Error> {
        let square = VecN(heading).dot(VecN(heading));
        require!(
            VecN(heading).is_zero() || (square - 1.0).abs() < 1e-3,
            "Wander: `heading` must have length 1, or be zero"
        );
        Ok(Self { up, heading, ..Self::new(seed, spread)? })
    }

    /// Turns the heading by a random angle with the standard deviation `spread * √dt`, and returns
    /// the desired velocity, `heading * speed`.
    ///
    /// A non-finite speed gives zero. The heading does not turn unless `dt` is positive and finite.
    pub fn velocity<V: Vector<N>>(&mut self, speed: f32, dt: f32) -> V {
        let mut heading = VecN(self.heading).flattened(self.up).polar().direction;
        if heading.is_zero() {
            // A sum of samples is nearly isotropic, whereas one sample would favor the diagonals.
            heading = (self.noise() + self.noise() + self.noise() + self.noise()).polar().direction;
        }
        if let Some(dt) = sanitize::time_step(dt) {
            let turn = heading.reject(self.noise()).polar();
            // Without an up axis, a turn in 3D has two components, which split the variance.
            let turn_axes = if N == 3 && self.up.is_none() { 2.0 } else { 1.0 };
            let spread = saturate(self.spread * sqrt(dt / turn_axes));
            let [cos, sin] = cos_sin(saturate(turn.length * spread));
            heading = (heading * cos + turn.direction * sin).polar().direction;
        }
        self.heading = heading.0;
        (heading * sanitize::speed(speed)).out()
    }

    /// Returns a random vector from SplitMix64. Its components are uniform with mean 0 and
    /// variance 1, except that the component on the up axis is zero.
    fn noise(&mut self) -> VecN<N> {
        const SQRT_3: f32 = 1.732_050_8;
        let mut noise = VecN::ZERO;
        for component in &mut noise.0 {
            self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (self.random ^ self.random >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let bits = ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as i32;
            *component = bits as f32 * (SQRT_3 / 2_147_483_648.0);
        }
        noise.flattened(self.up)
    }
}
