//! How the balls are cut up, and who works on them.

use super::{Bodies, Columns, Details};
use crate::pool::{Crew, Divisible, Patches, Pool};
use core::ops::Range;

/// Less work than this many balls' is quicker done than shared.
const FEWEST_SHARED: usize = 512;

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

    /// Does `work` for each span of balls, as if they were all the balls and had no annex. It may change
    /// their columns, and note spin.
    pub fn share_spans<P: Send, R: Send>(
        &mut self,
        balls_of_work: usize,
        parts: impl Iterator<Item = (Range<usize>, P)>,
        work: impl Fn(&mut Bodies, usize, P) -> R + Sync,
        mut join: impl FnMut(R),
    ) {
        let (crew, len, mut is_spinning) = (self.crew_for(balls_of_work), self.len(), false);
        let (mut rest, book, mut taken) =
            ((self.columns.cut(len, true), &mut *self.details), &*self.book, 0);
        let parts = parts.map(|(span, part)| {
            rest.take_front(span.start - core::mem::replace(&mut taken, span.end));
            (rest.take_front(span.len()), span.start, part)
        });
        let work = |((columns, details), first, part): ((Columns, &mut [Details]), usize, P)| {
            let book = &mut book.clone();
            (
                work(&mut Bodies::new(book, columns, details, &mut [], None), first, part),
                book.census.spinning,
            )
        };
        crew.share(parts, work, |(result, has_spun)| {
            is_spinning |= has_spun;
            join(result);
        });
        self.book.census.spinning |= is_spinning;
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
        cfg!(feature = "lane-choice") && self.trials & super::CUT_FINELY != 0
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
