//! Picks the linker scripts of the board that QEMU emulates for the target.

use std::env;

fn main() -> Result<(), env::VarError> {
    let board = match env::var("TARGET")?.as_str() {
        "thumbv7em-none-eabihf" => "m4f",
        "thumbv6m-none-eabi" => "m0",
        "riscv32imac-unknown-none-elf" => "riscv",
        _ => return Ok(()),
    };
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={}/memory/{board}", env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    Ok(())
}
