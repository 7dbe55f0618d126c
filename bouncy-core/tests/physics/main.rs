//! Physics with a known right answer. Unless a test says otherwise: 60 Hz, y up, gravity 10, and
//! elastic, frictionless balls of radius 0.5 and mass 1.

mod bounded_work;
mod contact;
mod edges;
mod flight;
mod gas;
mod impacts;
mod interaction;
mod piles;
mod properties;
mod recipe;
mod sleep;
mod storage;
mod support;
mod tutorials;
