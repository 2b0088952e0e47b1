mod clusters;
mod corners;
mod drift;
mod gallery;
mod ground_agents;
mod meetings;
mod paths;
mod weaving;
