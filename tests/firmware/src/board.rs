//! Start, printing and exit: through semihosting on bare metal, node on wasm, and `std` on a host.

use core::fmt::Arguments;

/// Makes a function the program, with a panic handler that fails the run.
#[macro_export]
macro_rules! program {
    ($main:path) => {
        $crate::entry!($main);

        #[cfg(not(any(unix, windows)))]
        #[panic_handler]
        fn panic(info: &core::panic::PanicInfo) -> ! {
            $crate::board::say(format_args!("{info}"));
            $crate::board::exit(1)
        }
    };
}

/// Makes a function the entry point.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[cfg_attr(target_arch = "arm", cortex_m_rt::entry)]
        #[cfg_attr(target_arch = "riscv32", riscv_rt::entry)]
        #[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
        fn start() -> ! {
            $main();
            $crate::board::exit(0)
        }

        #[cfg_attr(any(unix, windows), unsafe(export_name = "main"))]
        #[cfg_attr(not(any(unix, windows)), unsafe(export_name = "_start"))]
        #[cfg(not(any(target_arch = "arm", target_arch = "riscv32")))]
        extern "C" fn start() -> ! {
            $main();
            $crate::board::exit(0)
        }
    };
}

#[cfg(any(unix, windows))]
pub use std::process::exit;

#[cfg(target_arch = "wasm32")]
pub use node::exit;
#[cfg(target_os = "none")]
pub use semihosting::process::exit;

/// Prints a line.
pub fn say(line: Arguments) {
    #[cfg(any(unix, windows))]
    std::println!("{line}");
    #[cfg(target_os = "none")]
    semihosting::println!("{line}");
    #[cfg(target_arch = "wasm32")]
    let _ = core::fmt::write(&mut node::Console, format_args!("{line}\n"));
}

#[cfg(target_arch = "wasm32")]
mod node {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn put(byte: u8);
        #[link_name = "exit"]
        safe fn end(code: i32) -> !;
    }

    pub fn exit(code: i32) -> ! {
        end(code)
    }

    pub struct Console;

    impl core::fmt::Write for Console {
        fn write_str(&mut self, text: &str) -> core::fmt::Result {
            text.bytes().for_each(|byte| put(byte));
            Ok(())
        }
    }
}
