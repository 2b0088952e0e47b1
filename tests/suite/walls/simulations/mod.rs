mod courses;
mod demo_scenes;
mod detours;
mod fences;
mod fleeing;
