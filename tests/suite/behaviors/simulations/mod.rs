mod clusters;
mod gallery;
mod ground_agents;
mod meetings;
mod paths;
mod weaving;
