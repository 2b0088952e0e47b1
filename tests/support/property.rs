//! A property is a rule that must hold for any input. Proptest and the fuzzer run the same ones.

use super::input_stream::InputStream;

/// A property reads its arguments from a stream of floats, and panics if the rule is broken.
pub type Property = fn(&mut InputStream);

/// Registers the properties of a file, each in 2D and 3D: as tests, or as `ALL` for the fuzzer.
#[macro_export]
macro_rules! properties {
    ($($name:ident,)*) => {
        #[cfg(not(test))]
        pub const ALL: &[$crate::support::property::Property] = &[$($name::<2>, $name::<3>,)*];

        #[cfg(test)]
        mod tests {$(
            #[test]
            fn $name() {
                $crate::support::property_runner::check(super::$name::<2>);
                $crate::support::property_runner::check(super::$name::<3>);
            }
        )*}
    };
}
