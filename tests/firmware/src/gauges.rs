//! Measures instructions and stack, on a Cortex-M under QEMU's `-icount`.

use core::arch::asm;
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;

/// With `shift=10` an instruction takes 1024 ns, on a clock of 25 MHz or 16 MHz.
const TICKS_PER_1000_INSTRUCTIONS: u64 = if cfg!(target_abi = "eabihf") { 25_600 } else { 16_384 };

/// How often the 24-bit timer has wrapped around. On the Cortex-M0 that takes a million
/// instructions.
static WRAPS: AtomicU32 = AtomicU32::new(0);

#[cortex_m_rt::exception]
fn SysTick() {
    WRAPS.store(WRAPS.load(Relaxed) + 1, Relaxed);
}

pub struct Counter {
    timer: SYST,
    overhead: u64,
}

impl Counter {
    /// There is one timer, so call it once.
    pub fn take() -> Self {
        let mut timer = cortex_m::Peripherals::take().unwrap().SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(0xff_ffff);
        timer.enable_interrupt();
        timer.enable_counter();
        let mut counter = Self { timer, overhead: 0 };
        counter.overhead = counter.instructions(nothing, &mut ());
        assert_eq!(counter.instructions(hundred_nops, &mut ()), 100, "the clock is off");
        counter
    }

    #[inline(never)]
    pub fn instructions<T>(&mut self, work: extern "C" fn(&mut T), data: &mut T) -> u64 {
        self.timer.clear_current();
        while SYST::get_current() == 0 {}
        WRAPS.store(0, Relaxed);
        let start = SYST::get_current();
        black_box(work)(black_box(data));
        let end = SYST::get_current();
        let ticks = (u64::from(WRAPS.load(Relaxed)) << 24) + u64::from(start) - u64::from(end);
        (ticks * 1000 + TICKS_PER_1000_INSTRUCTIONS / 2) / TICKS_PER_1000_INSTRUCTIONS
            - self.overhead
    }
}

extern "C" fn nothing(_: &mut ()) {}

extern "C" fn hundred_nops(_: &mut ()) {
    // SAFETY: it does nothing.
    unsafe { asm!(".rept 100", "nop", ".endr") };
}

const PAINT: u32 = 0xc0de_57ac;

/// Fills `painted_bytes` of free stack with a pattern, runs `work`, and returns the depth of the
/// deepest word that changed. It is written in assembly because an unoptimized loop would call
/// functions, whose frames would overwrite the pattern.
#[inline(never)]
pub fn stack_depth(painted_bytes: usize, work: &mut dyn FnMut()) -> usize {
    let (top, mut at): (usize, usize);
    // SAFETY: it writes only below the stack pointer, where these programs keep nothing.
    unsafe {
        asm!(
            "mov {top}, sp",
            "subs {at}, {top}, {bytes}",
            "2: str {paint}, [{at}]",
            "adds {at}, #4",
            "cmp {at}, {top}",
            "bne 2b",
            top = out(reg) top,
            at = out(reg) _,
            bytes = in(reg) painted_bytes,
            paint = in(reg) PAINT,
        );
    }
    black_box(work)();
    // SAFETY: it reads up the stack, and stops at this function's frame at the latest.
    unsafe {
        asm!(
            "2: ldr {word}, [{at}]",
            "adds {at}, #4",
            "cmp {word}, {paint}",
            "beq 2b",
            at = inout(reg) top - painted_bytes => at,
            word = out(reg) _,
            paint = in(reg) PAINT,
        );
    }
    let depth = top + 4 - at;
    assert!(depth < painted_bytes / 2, "the work may have gone past the paint");
    depth
}
