//! Drawing and output for the examples.

pub mod film;
pub mod palette;

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{fmt, fs};

pub type Outcome = Result<(), Box<dyn Error>>;

/// Prints a line. Where `println!` would panic, it returns an error.
#[macro_export]
macro_rules! say {
    ($($line:tt)*) => { $crate::print_line(format_args!($($line)*)) };
}

/// Prints a line. A closed pipe, as with `head`, is not an error, because the pictures should still
/// be written.
pub fn print_line(line: fmt::Arguments) -> Outcome {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot print: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Converts an example's result to an exit code, and prints any error as a plain message.
pub fn finish(outcome: Outcome) -> ExitCode {
    outcome.map_or_else(
        |error| {
            _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Writes `target/NAME.svg` atomically, and prints its path.
pub fn save(name: &str, picture: &svg::Document) -> Outcome {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3);
    let folder = root.ok_or("the examples have left their workspace")?.join("target");
    let path = folder.join(name).with_extension("svg");
    let draft = path.with_extension("svg.part");
    fs::create_dir_all(path.parent().unwrap_or(&folder))
        .and_then(|()| fs::write(&draft, picture.to_string()))
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| _ = fs::remove_file(&draft))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    say!("picture: {}", path.display())
}
