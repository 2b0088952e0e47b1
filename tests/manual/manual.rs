//! Runs the code in the README and the manual. `build.rs` makes a test of each block.
//!
//! A `rust` block is a whole program. It must print exactly the `text` block that follows it, or
//! nothing if none follows. A `rust,ignore` block needs a game engine, so it must be quoted from a
//! file that is compiled with that engine.

use std::cell::RefCell;
use std::process::{ExitCode, Termination};

const ENGINE_SOURCES: [&str; 5] = [
    include_str!("../../examples/bevy/examples/follow_cursor.rs"),
    include_str!("../../examples/bevy/src/main.rs"),
    include_str!("../engines/examples/macroquad_prey.rs"),
    include_str!("../engines/tests/bevy_app.rs"),
    include_str!("../engines/tests/rigid_body.rs"),
];

thread_local! {
    static PRINTED: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Replaces the standard macro in the programs, to capture what they print.
macro_rules! println {
    ($($line:tt)*) => {{
        let line = format!($($line)*) + "\n";
        crate::PRINTED.with_borrow_mut(|printed| printed.push_str(&line));
    }};
}

fn assert_prints<T: Termination>(program: fn() -> T, expected: &str) {
    let (status, printed) = (program().report(), PRINTED.take());
    assert_eq!(status, ExitCode::SUCCESS);
    assert!(printed == expected, "the page shows:\n{expected}\nbut the program prints:\n{printed}");
}

fn assert_is_quoted(code: &str) {
    let has_code = |source: &&str| source.replace("\r\n", "\n").contains(code);
    assert!(ENGINE_SOURCES.iter().any(has_code), "no tested file has this code:\n{code}");
}

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
