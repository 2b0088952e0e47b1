//! Compiles and runs the recipes for games.
#![doc = include_str!("../../../docs/games.md")]
