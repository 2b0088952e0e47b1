//! The claims that hold: `cargo test --release --example pack_hunt`.

use crate::claims;

macro_rules! hold {
    ($($claim:ident,)*) => {$(
        #[test]
        fn $claim() {
            let finding = claims::$claim();
            assert!(finding.held, "{}", finding.counts);
        }
    )*};
}

hold! {
    faster_prey_escapes,
    faster_hunter_catches,
    nearest_is_caught_first,
    obstacles_help,
    triangle_holds,
    chase_loops,
    only_the_sick_die,
    harmless_infection,
}
