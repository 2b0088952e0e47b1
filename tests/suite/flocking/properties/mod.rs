pub mod crowd;
pub mod rules;
pub mod sense;
