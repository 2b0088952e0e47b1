//! The manual. Start with the [`tutorial`].
//!
//! | kind | pages |
//! |---|---|
//! | how-to | [`engines`], [`walls`], [`flow_fields`], [`crowds`], [`action_games`], [`flocks`], [`formations`], [`vehicles`], [`firmware`], [`many_agents`], [`lockstep`], [`saving`] |
//! | reference | [`behaviors`], [`glossary`], [`input`], [`limits`], [`formats`], [`speed`], [`simulations`], [`firmware_cost`] |
//! | explanation | [`frame`], [`guarantees`], [`other_libraries`] |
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
        #[doc = include_str!("links.md")]
        #[doc = include_str!(concat!("../../", $file))]
        pub mod $name {}
    };
}

page!(tutorial, "docs/tutorial.md", "From an empty folder to a crowd that crosses a level.");

page!(engines, "docs/how-to/engines.md", "Recipes for Bevy, macroquad and rigid bodies.");
page!(walls, "docs/how-to/walls.md", "Walls, fences, sight and hiding.");
page!(flow_fields, "docs/how-to/flow-fields.md", "Pathfinding for any number of agents.");
page!(crowds, "docs/how-to/crowds.md", "Groups that queue, arrive and stop without colliding.");
page!(action_games, "docs/how-to/action-games.md", "A player, a horde, mass and knock-backs.");
page!(flocks, "docs/how-to/flocks.md", "Flocking, and escaping from predators.");
page!(formations, "docs/how-to/formations.md", "Followers that keep slots beside a leader.");
page!(vehicles, "docs/how-to/vehicles.md", "Robots, cars and boats that follow paths and dock.");
page!(firmware, "docs/how-to/firmware.md", "Control loops with no heap.");
page!(many_agents, "docs/how-to/many-agents.md", "Batch calls, SIMD and debug builds.");
page!(lockstep, "docs/how-to/lockstep.md", "Fixed time steps, replays and lockstep networking.");
page!(saving, "docs/how-to/saving.md", "Settings files, and saving a running game.");

page!(behaviors, "docs/reference/behaviors.md", "What each behavior does, and when to use it.");
page!(glossary, "docs/reference/glossary.md", "The terms of this manual.");
page!(input, "docs/reference/input.md", "Errors, results for invalid input, and accuracy.");
page!(limits, "docs/reference/limits.md", "What the crate cannot do, and what to do instead.");
page!(formats, "docs/reference/formats.md", "The fields that serde reads and writes.");
page!(speed, "docs/reference/speed.md", "Benchmarks against other code.");
page!(simulations, "docs/reference/simulations.md", "How often agents arrive, and how they move.");
page!(firmware_cost, "docs/reference/firmware-cost.md", "Instructions, flash and stack.");

page!(frame, "docs/explanation/frame.md", "The steps of a frame, and the two kinds of vector.");
page!(guarantees, "docs/explanation/guarantees.md", "Each guarantee, with its conditions.");
page!(other_libraries, "docs/explanation/other-libraries.md", "How this crate compares.");
