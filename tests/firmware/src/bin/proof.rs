//! Links only if no public function can panic or allocate: there is no allocator, and the panic
//! handler calls a symbol that does not exist. It is never run.
#![no_std]
#![no_main]

use core::hint::black_box;

use firmware::every_call::{CallHarness, call_everything};

firmware::entry!(main);

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_public_function_can_panic() -> !;
    }
    a_public_function_can_panic()
}

/// Hides the arguments from the optimizer, and forces it to compute every result.
struct Opaque;

impl CallHarness for Opaque {
    fn number(&mut self) -> f32 {
        black_box(0.0)
    }

    fn any(&mut self, bits: u32) {
        black_box(bits);
    }
}

fn main() {
    call_everything::<2>(&mut Opaque);
    call_everything::<3>(&mut Opaque);
}
