//! Saving worlds as bytes, and loading them.
//!
//! `BOUNCY_FORGERIES` sets how many changed snapshots to try, and `BOUNCY_SEED` which ones.

mod continuing;
mod fixture;
mod fuzz;
mod refusals;
mod scenes;
mod support;
