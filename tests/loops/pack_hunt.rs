//! The claims about pack hunting that hold.

#[allow(dead_code, reason = "the claims that were not found are not tests")]
#[path = "../../examples/pack_hunt/claims.rs"]
mod claims;
#[path = "../../examples/pack_hunt/trial.rs"]
mod trial;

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
