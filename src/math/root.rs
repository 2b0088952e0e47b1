use super::Lanes;

/// How a kernel takes square roots. Only roots of positive, normal squares reach a result.
pub(crate) trait Root<L> {
    /// Never short of the true root, but for rounding. So dividing by it never lengthens too much.
    fn of(square: L) -> L;

    /// As near the true root as can be, on either side.
    #[inline(always)]
    fn centered(square: L) -> L {
        Self::of(square)
    }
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
#[cfg(not(all(target_arch = "arm", target_abi = "eabihf")))]
#[inline(always)]
#[expect(clippy::disallowed_methods, reason = "the one place that calls it")]
pub(crate) fn sqrt(square: f32) -> f32 {
    libm::sqrtf(square)
}

/// libm has only a software root on Arm, at some fifty instructions.
#[cfg(all(target_arch = "arm", target_abi = "eabihf"))]
#[inline(always)]
#[expect(unsafe_code, reason = "stable Rust has no other way to this instruction")]
pub(crate) fn sqrt(mut value: f32) -> f32 {
    // SAFETY: the hard-float ABI guarantees an FPU, and the code touches only the two registers
    // that it declares. The value travels in a core register because an `sreg` operand needs a
    // target feature that is unstable.
    unsafe {
        core::arch::asm!(
            "vmov s0, {value}",
            "vsqrt.f32 s0, s0",
            "vmov {value}, s0",
            value = inout(reg) value,
            out("s0") _,
            options(pure, nomem, nostack),
        );
    }
    value
}
