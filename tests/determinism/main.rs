//! Checks that results match the hashes in `pinned.txt`. `tests/firmware/run hash` checks the same
//! on other targets.

#[path = "../every_call/mod.rs"]
mod every_call;
mod hashes;

#[test]
fn results_have_their_pinned_bits() {
    let mut actual: Vec<String> = Vec::new();
    hashes::print_all(&mut |line| actual.push(line.to_string()));
    let built = |line: &&str| cfg!(feature = "micromath") || !line.contains("/approx");
    let pinned: Vec<&str> = include_str!("pinned.txt").lines().filter(built).collect();

    let gone = pinned.iter().filter(|&line| !actual.iter().any(|other| other == line));
    let new = actual.iter().filter(|line| !pinned.contains(&line.as_str()));
    let changes: String =
        gone.map(|line| format!("-{line}\n")).chain(new.map(|line| format!("+{line}\n"))).collect();
    assert!(changes.is_empty(), "results differ from tests/determinism/pinned.txt:\n{changes}");
}
