mod courses;
mod demo_scenes;
mod detours;
mod fences;
mod fleeing;
mod goals;
mod obstacles;
mod trips;
