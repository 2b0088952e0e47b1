mod crowd;
mod grid;
mod rules;
