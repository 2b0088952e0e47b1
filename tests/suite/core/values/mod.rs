#[cfg(feature = "micromath")]
mod approx_error;
mod body;
mod boundaries;
mod combine;
mod const_settings;
mod edge_rule;
mod errors;
mod extremes;
mod far_from_origin;
mod formulas;
mod traits;
mod vector_types;
