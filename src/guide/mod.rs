//! The manual: how to choose behaviors, recipes, settings files, performance and limits.
//!
//! Start with [`behaviors`], then read [`games`] or [`embedded`].
//!
//! These pages are the Markdown files in the repository's `docs` folder, shown here without their
//! pictures, which are in `docs/img`.

/// Includes a page of `docs/` as the documentation of an empty module.
///
/// `links.md` comes first, because Markdown uses the first definition of a link. It redirects the
/// page's relative links to the API docs, and hides the page's pictures.
macro_rules! page {
    ($name:ident, $file:literal, $summary:literal) => {
        #[doc = concat!($summary, "\n")]
        #[cfg_attr(not(doctest), doc = include_str!("links.md"))]
        #[doc = include_str!(concat!("../../", $file))]
        pub mod $name {}
    };
}

page!(behaviors, "docs/behaviors.md", "What each behavior does, and when to use it.");
page!(predators, "docs/predators.md", "Flocking, vision and escaping from predators.");
page!(
    pack_hunting,
    "docs/pack-hunting.md",
    "Danger bubbles (repulsion radii), and experiments with pack hunting."
);
page!(crowds, "docs/crowds.md", "Flocking and bubbles for many agents, with threads and timings.");
page!(
    walls,
    "docs/walls.md",
    "Walls and fences: what is guaranteed, recipes, pitfalls and timings."
);
page!(flow, "docs/flow.md", "Flow fields: pathfinding for any number of agents.");
page!(
    traffic,
    "docs/traffic.md",
    "Local collision avoidance in crowds: what is guaranteed, recipes, timings and limits."
);
page!(wheels, "docs/wheels.md", "Bodies that cannot move sideways, and formations.");
page!(
    vehicles,
    "docs/vehicles.md",
    "Robots, cars and boats that avoid collisions, reverse and dock."
);
// The recipes on this page need whole game engines, so `tests/engines` runs them instead of the
// doctests.
#[cfg(not(doctest))]
page!(games, "docs/games.md", "Recipes for Bevy, macroquad and rigid bodies.");
page!(lockstep, "docs/lockstep.md", "Fixed time steps, replays and lockstep networking.");
page!(embedded, "docs/embedded.md", "What is proved for firmware, and what each call costs.");
#[cfg(any(not(doctest), feature = "serde"))]
page!(settings, "docs/settings.md", "Settings files, and saving a running game.");
page!(
    performance,
    "docs/performance.md",
    "Timings of a whole frame, of single calls and of debug builds."
);
page!(limits, "docs/limits.md", "What the crate cannot do, and what to do instead.");
