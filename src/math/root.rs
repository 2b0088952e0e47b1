use super::Lanes;

/// How a kernel takes square roots. It is only given positive, normal squares.
pub(crate) trait Root<L> {
    fn of(square: L) -> L;
}

/// The correctly rounded root.
pub(crate) struct Exact;

impl<L: Lanes> Root<L> for Exact {
    #[inline(always)]
    fn of(square: L) -> L {
        square.sqrt()
    }
}

/// The correctly rounded square root, so the same bits from hardware and software.
#[inline(always)]
#[expect(clippy::disallowed_methods, reason = "the one place that calls it")]
pub(crate) fn sqrt(square: f32) -> f32 {
    libm::sqrtf(square)
}
