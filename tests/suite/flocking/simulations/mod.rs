mod boids;
mod crowd;
