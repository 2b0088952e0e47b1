//! Simulations of crowds in traffic. Every step is checked for contact.

mod arrivals;
mod blasts;
mod jams;
mod large_crowds;
mod masses;
mod odd_bodies;
mod orders;
mod passing;
mod player;
mod rest;
mod run;
mod scene;
