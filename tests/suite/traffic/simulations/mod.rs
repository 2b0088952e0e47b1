//! Simulations of crowds in traffic. Every step is checked for contact.

mod arrivals;
mod jams;
mod odd_bodies;
mod orders;
mod passing;
mod rest;
mod run;
mod scene;
