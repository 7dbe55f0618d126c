//! Ball physics.
#![no_std]
