//! The rows of the cost table as a static library, from which `run` links each one alone.
#![no_std]

pub use firmware::costs::ROWS;

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
