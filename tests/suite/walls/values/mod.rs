mod fence_errors;
mod index;
mod precision;
mod steps;
