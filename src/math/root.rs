//! Square roots: the correctly rounded one, and the trait through which the `approx` module
//! substitutes a cheaper one.

use super::Lanes;

/// The square root that a kernel uses. It must be accurate only for positive, normal inputs,
/// because no other root affects a result.
pub(crate) trait Root<L> {
    /// Returns a square root that is never below the true one, apart from rounding. A vector that
    /// is divided by it therefore never comes out too long.
    fn of(square: L) -> L;

    /// Returns a square root that is as close to the true one as possible. Its error may have
    /// either sign.
    #[inline(always)]
    fn centered(square: L) -> L {
        Self::of(square)
    }
}

/// The correctly rounded square root.
pub(crate) struct Exact;

impl<L: Lanes> Root<L> for Exact {
    #[inline(always)]
    fn of(square: L) -> L {
        square.sqrt()
    }
}

/// Returns the correctly rounded square root, which is bit-identical in hardware and software.
#[cfg(not(any(all(target_arch = "arm", target_abi = "eabihf"), target_family = "wasm")))]
#[inline(always)]
#[expect(clippy::disallowed_methods, reason = "the one place that calls it")]
pub(crate) fn sqrt(square: f32) -> f32 {
    libm::sqrtf(square)
}

/// Returns the correctly rounded square root, using wasm's instruction. The libm crate can use that
/// only on nightly Rust, but the C function that every wasm target provides is built with it.
#[cfg(target_family = "wasm")]
#[inline(always)]
#[expect(unsafe_code, reason = "stable Rust has no other way to this instruction")]
pub(crate) fn sqrt(square: f32) -> f32 {
    // SAFETY: this is the signature of C's `sqrtf`, which accepts any value.
    unsafe extern "C" {
        safe fn sqrtf(square: f32) -> f32;
    }
    sqrtf(square)
}

/// Returns the correctly rounded square root, using the FPU's instruction. On 32-bit Arm, libm has
/// only a software square root, which takes about fifty instructions.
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
