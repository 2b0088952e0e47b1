mod index;
mod steps;
