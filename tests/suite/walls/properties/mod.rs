pub mod fences;
pub mod steering;
pub mod steps;
