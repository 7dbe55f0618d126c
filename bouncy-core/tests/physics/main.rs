//! Physics with a known right answer. Unless a test says otherwise: 60 Hz, y up, gravity 10, and
//! elastic, frictionless balls of radius 0.5 and mass 1.

mod bounded_work;
mod contact;
mod crowds;
mod depths;
mod edges;
mod flight;
mod gas;
mod impacts;
mod interaction;
mod islands;
mod joints;
mod landings;
mod lanes;
mod overlaps;
mod piles;
mod pixels;
mod properties;
mod recipe;
mod rest;
mod sides;
mod sleep;
mod step_lengths;
mod storage;
mod support;
mod ties;
mod turning;
mod tutorials;
mod wedges;
