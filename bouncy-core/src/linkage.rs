//! Lets the optimiser drop the step's tests for optional code from firmware that has no use for it.
//! That code is behind function pointers in any case, but the tests alone take kilobytes of flash.
//!
//! In a program that never notes a use the flag is a constant, which link-time optimisation folds.
//! Each test also asks the world, so the flags change no result.

use core::sync::atomic::{AtomicBool, Ordering};

/// A room, a periodic edge or a snapshot.
pub(crate) static ROOMS: Usage = Usage(AtomicBool::new(false));
pub(crate) static EXTRAS: Usage = Usage(AtomicBool::new(false));
pub(crate) static MOVERS: Usage = Usage(AtomicBool::new(false));
pub(crate) static MACHINES: Usage = Usage(AtomicBool::new(false));
/// A world with room for several patches.
pub(crate) static PATCHES: Usage = Usage(AtomicBool::new(false));

pub(crate) struct Usage(AtomicBool);

impl Usage {
    /// Call it before any world first needs the code.
    #[inline(always)]
    pub fn note_use(&self) {
        if cfg!(small) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    #[inline(always)]
    pub fn is_used(&self) -> bool {
        !cfg!(small) || self.0.load(Ordering::Relaxed)
    }
}
