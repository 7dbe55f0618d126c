//! Lets the optimiser drop the step's tests for a room or a periodic box from firmware that has
//! neither. Their code is behind function pointers in any case, but the tests alone would take a
//! kilobyte of flash.
//!
//! In a program that never calls [`note_use`] the flag is a constant, which link-time optimisation
//! folds. Each test also asks the world, so the flag changes no result.

use core::sync::atomic::{AtomicBool, Ordering};

static IS_USED: AtomicBool = AtomicBool::new(false);

/// Call it before a world first uses its room, or has a periodic edge.
#[inline(always)]
pub(crate) fn note_use() {
    if cfg!(small) {
        IS_USED.store(true, Ordering::Relaxed);
    }
}

#[inline(always)]
pub(crate) fn is_used() -> bool {
    !cfg!(small) || IS_USED.load(Ordering::Relaxed)
}
