//! Turns the fuzzer's bytes into a choice of law and a stream of floats.

#[allow(dead_code, unused_imports, unused_macros, reason = "a target runs only some laws")]
#[path = "../../tests/laws/mod.rs"]
pub mod laws;

use laws::draw::Draw;

pub type Law = fn(&mut Draw);

/// The first byte picks the law. The second picks raw bits, or numbers of everyday size.
pub fn run(laws: &[Law], bytes: &[u8]) {
    let [law, kind, bytes @ ..] = bytes else { return };
    let number = |&word: &[u8; 4]| match kind % 2 {
        0 => f32::from_le_bytes(word),
        _ => i32::from_le_bytes(word) as f32 / 1.7e8,
    };
    let numbers: Vec<f32> = bytes.as_chunks().0.iter().map(number).collect();
    laws[usize::from(*law) % laws.len()](&mut Draw::new(&numbers));
}

/// Each law in 2D and in 3D.
macro_rules! in_2d_and_3d {
    ($($(#[$gate:meta])? $module:ident::$law:ident,)*) => {
        &[$(
            $(#[$gate])? harness::laws::$module::$law::<2>,
            $(#[$gate])? harness::laws::$module::$law::<3>,
        )*]
    };
}
pub(crate) use in_2d_and_3d;
