//! The manual: pictures, recipes, settings, speed and limits.
//!
//! Start with [`behaviors`], then [`games`] or [`embedded`].

/// A page of `docs/`. `links.md` goes first, to replace the page's relative links.
macro_rules! page {
    ($name:ident, $file:literal, $summary:literal) => {
        #[doc = concat!($summary, "\n")]
        #[cfg_attr(not(doctest), doc = include_str!("links.md"))]
        #[doc = include_str!(concat!("../../", $file))]
        pub mod $name {}
    };
}

page!(behaviors, "docs/behaviors.md", "A picture of each behaviour, and when to use it.");
page!(predators, "docs/predators.md", "Flocking, vision and escape.");
page!(pack_hunting, "docs/pack-hunting.md", "Danger bubbles, and experiments with them.");
page!(crowds, "docs/crowds.md", "Flocks and bubbles for many agents, threads, and their speed.");
page!(walls, "docs/walls.md", "Levels and fences: the guarantee, recipes, traps and speed.");
page!(
    traffic,
    "docs/traffic.md",
    "Crowds that never touch: the guarantee, recipes, speed and limits."
);
page!(wheels, "docs/wheels.md", "Mowers, cars and boats, in fences and in formation.");
// Its recipes need whole engines, so `tests/engines` runs them.
#[cfg(not(doctest))]
page!(games, "docs/games.md", "Recipes for Bevy, macroquad and rigid bodies.");
page!(lockstep, "docs/lockstep.md", "Fixed steps, replays and lockstep networking.");
page!(embedded, "docs/embedded.md", "What is proved for firmware, and what each call costs.");
#[cfg(any(not(doctest), feature = "serde"))]
page!(settings, "docs/settings.md", "Settings files, and saving a running game.");
page!(performance, "docs/performance.md", "The whole frame, single calls, and debug builds.");
page!(limits, "docs/limits.md", "What the crate cannot do, and what to do instead.");
