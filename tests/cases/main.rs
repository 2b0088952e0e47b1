//! Worked values, and the traps that steering code is known to fall into.

#[cfg(feature = "micromath")]
mod approx_error;
mod body;
mod combine;
#[path = "../common/mod.rs"]
mod common;
mod const_settings;
mod core_values;
mod crowd_call;
mod crowds;
mod edge_rule;
mod errors;
mod extremes;
mod far_from_origin;
mod flocks;
mod near_tangency;
mod rims;
mod traffic;
mod traits;
mod vector_types;
mod wheels;
