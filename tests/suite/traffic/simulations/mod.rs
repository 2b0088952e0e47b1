//! Crowds in traffic, with every step judged for contact.

mod arrivals;
mod jams;
mod odd_bodies;
mod rest;
mod run;
