//! How the balls are cut up, and who works on them.

use super::Bodies;
use crate::pool::{Crew, Patches, Pool};

/// Less work than this many balls' is quicker done than shared.
const FEWEST_SHARED: usize = 1024;

impl<'a> Bodies<'a> {
    pub fn lend(&mut self, pool: &'a dyn Pool) {
        self.crew = Crew::new(pool);
    }

    #[inline(always)]
    pub fn crew(&self) -> Crew<'a> {
        self.crew
    }

    #[inline(always)]
    pub fn patches(&self) -> Option<Patches> {
        self.book.patches()
    }

    /// Who is to do the work of so many balls.
    #[inline(always)]
    pub fn crew_for(&self, balls: usize) -> Crew<'a> {
        if balls >= FEWEST_SHARED || self.book.is_cut_finely() { self.crew } else { Crew::NONE }
    }

    /// The patches, if there is a pool and the work of so many balls is worth sharing.
    #[inline(always)]
    pub fn patches_to_share(&self, balls: usize) -> Option<Patches> {
        if self.crew_for(balls).has_pool() { self.patches() } else { None }
    }
}

impl super::BodyBook {
    #[inline(always)]
    fn is_cut_finely(&self) -> bool {
        cfg!(feature = "lane-choice") && self.cuts_finely
    }

    #[inline(always)]
    fn patches(&self) -> Option<Patches> {
        let balls = self.slots.len();
        if self.is_cut_finely() { Patches::finest(balls) } else { Patches::of(balls) }
    }

    /// The patches, if enough balls are awake to keep a pool busy.
    pub fn patches_for_a_pool(&self) -> Option<Patches> {
        let is_busy = self.slots.len() - self.asleep() >= Patches::FEWEST_BALLS;
        self.patches().filter(|_| cfg!(threads) && (is_busy || self.is_cut_finely()))
    }
}
