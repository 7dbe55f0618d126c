//! Physics with a known right answer. Unless a test says otherwise: 60 Hz, y up, gravity 10, and
//! elastic, frictionless balls of radius 0.5 and mass 1.

mod belts;
mod bounded_work;
mod contact;
mod crowds;
mod curves;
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
mod one_way;
mod overlaps;
mod piles;
mod pixels;
mod polylines;
mod properties;
mod recipe;
mod rest;
mod sensors;
mod shaking;
mod sides;
mod sleep;
mod spinning;
mod step_lengths;
mod storage;
mod support;
mod ties;
mod turning;
mod tutorials;
mod wedges;
