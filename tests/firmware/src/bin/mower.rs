//! Mows a simulated lawn with noisy and failing sensors, asserts the outcome, and measures each tick.
//! On a real machine, replace `Lawn` with drivers and wait for a timer in the loop.
#![no_std]
#![no_main]

use firmware::board::say;
use firmware::gauges::{Counter, stack_depth};
use scenes::lawn::{Lawn, OUTAGE};
use scenes::mower::{DT, FENCES, Mower, RADIUS, Reading, SENSORS};
use steermath::walls::Walls;

firmware::program!(main);

const PAINTED_BYTES: usize = 10_000;

struct Tick<'a> {
    mower: &'a mut Mower,
    reading: Reading,
    command: [f32; 2],
}

extern "C" fn tick(it: &mut Tick) {
    it.command = it.mower.tick(it.reading);
}

fn main() {
    let (mut counter, walls) = (Counter::take(), Walls::new(&[]).with_fences(&FENCES));
    let (mut lawn, mut mower) = (Lawn::new(1, SENSORS), Mower::new(SENSORS).unwrap());
    let (mut total, mut most, mut stack, mut stops) = (0, 0, 0, 0);

    while !mower.is_done() {
        let mut now = Tick { mower: &mut mower, reading: lawn.sense(), command: [0.0; 2] };
        let mut instructions = 0;
        let mut count = || instructions = counter.instructions(tick, &mut now);
        stack = stack.max(stack_depth(PAINTED_BYTES, &mut count));
        (total, most) = (total + instructions, most.max(instructions));
        if lawn.ticks_blind() == OUTAGE {
            assert_eq!(now.command, [0.0; 2], "it drives blind");
            stops += 1;
        }
        let before = lawn.pose.position;
        lawn.act(now.command);
        let after = lawn.pose.position;
        assert!(walls.cast(before, after, RADIUS).is_none(), "it touched the fence at {after:?}");
        assert!(FENCES.iter().all(|fence| fence.allows(after)), "it got out at {after:?}");
        assert!(lawn.ticks < 16_000, "it is stuck at {after:?}");
    }

    let (percent, seconds) = (100.0 * lawn.fraction_cut(), lawn.ticks as f32 * DT);
    assert!(percent > 88.0 && stops > 10, "it cut {percent}%, with {stops} stops");
    let mean = total / u64::from(lawn.ticks);
    say(format_args!(
        "stayed in, cut {percent:.1}% and docked in {seconds:.0} s, with {stops} stops"
    ));
    say(format_args!("| {mean} | {most} | {stack} |"));
}
