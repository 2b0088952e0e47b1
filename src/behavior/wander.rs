use crate::error::{Error, require};
use crate::math::angle::cos_sin;
use crate::math::{Axis, VecN, Vector, sanitize, saturate, sqrt};

/// One agent's aimless heading: a random walk that repeats from its seed on every target.
///
/// # Examples
/// ```
/// use steermath::{Wander, checked, length};
///
/// let mut wander = checked!(Wander::new(7, 1.0)).with_heading([1.0, 0.0]);
/// let desired: [f32; 2] = wander.velocity(3.0, 0.01);
/// assert!((length(desired) - 3.0).abs() < 1e-5 && desired[0] > 2.9);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/wander.svg"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wander<const N: usize> {
    spread: f32,
    pub(crate) up: Option<Axis>,
    /// Zero until it is set or drawn.
    pub(crate) heading: [f32; N],
    /// The seed of the rest of the walk.
    pub(crate) random: u64,
}

impl<const N: usize> Wander<N> {
    /// A walk that starts in a random direction. `spread` is the standard deviation of the turn
    /// after one unit of time, in radians; after time `t` it is `spread * √t`, at any frame rate.
    ///
    /// # Errors
    /// Unless `spread` is finite and at least 0.
    pub const fn new(seed: u64, spread: f32) -> Result<Self, Error> {
        require!(
            spread >= 0.0 && spread.is_finite(),
            "Wander: `spread` must be finite and at least 0"
        );
        Ok(Self { spread, up: None, heading: [0.0; N], random: seed })
    }

    /// The same walk, kept square to the `up` axis.
    #[must_use]
    pub const fn on_ground(self, up: Axis) -> Self {
        Self { up: Some(up), ..self }
    }

    /// The same walk, going on from another heading, such as the way that a wall has turned the
    /// agent. A zero or bad one starts it in a random direction.
    #[must_use]
    pub fn with_heading<V: Vector<N>>(self, heading: V) -> Self {
        Self { heading: sanitize::direction(heading).0, ..self }
    }

    /// The standard deviation of the turn after one unit of time.
    #[must_use]
    pub const fn spread(&self) -> f32 {
        self.spread
    }

    /// The whole walk as plain numbers, for a save without serde. Every later release reads them.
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
        let up = self.up.map_or(0, |up| 1 + up as u32);
        [
            N as u32,
            up,
            self.spread.to_bits(),
            x,
            y,
            z,
            self.random as u32,
            (self.random >> 32) as u32,
        ]
    }

    /// The walk that [`to_bits`](Self::to_bits) saved. It goes on with exactly the same bits.
    ///
    /// # Errors
    /// If no walk in `N` dimensions has these bits. They hold no checksum, so damage that gives
    /// another walk is not found.
    #[doc(alias = "load", alias = "restore")]
    pub fn from_bits(bits: [u32; 8]) -> Result<Self, Error> {
        let [dimensions, up, spread, x, y, z, low, high] = bits;
        require!(
            dimensions == N as u32 && (N == 3 || z == 0),
            "Wander: `bits` must be those of a walk in as many dimensions"
        );
        let ups = [None, Some(Axis::X), Some(Axis::Y), Some(Axis::Z)];
        let up = (0..).zip(ups).find_map(|(code, axis)| (code == up).then_some(axis));
        let up = up.ok_or(Error::new("Wander: `bits` must name an up axis, or none"))?;
        let heading =
            core::array::from_fn(|axis| [x, y, z].get(axis).map_or(0.0, |&x| f32::from_bits(x)));
        Self::restored(u64::from(high) << 32 | u64::from(low), f32::from_bits(spread), up, heading)
    }

    /// Unlike `with_heading`, it keeps the heading's bits.
    pub(crate) fn restored(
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

    /// Turns by a random angle of standard deviation `spread * √dt`, and gives the desired velocity.
    ///
    /// A bad speed gives zero. With a `dt` that is not positive and finite, it does not turn.
    pub fn velocity<V: Vector<N>>(&mut self, speed: f32, dt: f32) -> V {
        let mut heading = VecN(self.heading).flattened(self.up).polar().direction;
        if heading.is_zero() {
            // A sum of draws is nearly round, where one draw would favour the diagonals.
            heading = (self.noise() + self.noise() + self.noise() + self.noise()).polar().direction;
        }
        if let Some(dt) = sanitize::time_step(dt) {
            let kick = heading.reject(self.noise()).polar();
            // In free 3D the turn has two components, which share the variance.
            let sideways = if N == 3 && self.up.is_none() { 2.0 } else { 1.0 };
            let spread = saturate(self.spread * sqrt(dt / sideways));
            let [cos, sin] = cos_sin(saturate(kick.length * spread));
            heading = (heading * cos + kick.direction * sin).polar().direction;
        }
        self.heading = heading.0;
        (heading * sanitize::speed(speed)).out()
    }

    /// Uniform components of variance one, from SplitMix64.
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
