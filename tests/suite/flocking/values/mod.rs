mod crowd;
mod grid;
mod many_predators;
mod rules;
mod scene;
mod wide_bubbles;
