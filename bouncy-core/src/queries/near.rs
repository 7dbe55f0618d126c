//! The balls and the obstacles that touch a circle, in order of their slots.

use super::{Around, Atlas};
use crate::Vec2;
use crate::id::Key;
use crate::slots::{Slot, key_of};
use crate::surfaces::Part;

/// With no memory to sort all that a search finds, it keeps the lowest so many and is then repeated.
const BATCH: usize = if cfg!(small) { 1 } else { 64 };
/// What a search pays for each thing that it looks at, in slots of a scan.
const VISIT_COST: usize = 2;

/// The things of one kind that touch a circle.
pub(crate) trait Near {
    /// The slots that have ever been taken.
    fn slots(&self) -> &[Slot];
    fn has(&self, slot: usize) -> bool;
    /// Gives `visit` each slot that [`has`](Self::has) would accept, at least once, and `None` for
    /// each near miss. It stops when that gives false, and says whether it got to the end.
    fn search(&self, visit: impl FnMut(Option<usize>) -> bool) -> bool;
}

#[derive(Clone)]
struct Circle<'a> {
    atlas: Atlas<'a>,
    center: Vec2,
    radius: f32,
}

impl<'a> Circle<'a> {
    fn new(atlas: Atlas<'a>, center: Vec2, radius: f32) -> Self {
        let is_finite = center.is_within(f32::MAX);
        Self { atlas, center: if is_finite { atlas.settings.fold(center) } else { center }, radius }
    }
}

#[derive(Clone)]
pub(crate) struct BallsNear<'a>(Circle<'a>);

impl<'a> BallsNear<'a> {
    pub fn new(atlas: Atlas<'a>, center: Vec2, radius: f32) -> Self {
        Self(Circle::new(atlas, center, radius))
    }

    #[inline(always)]
    fn touches(&self, ball: usize) -> bool {
        let (Circle { atlas, center, radius }, (kept, size)) =
            (&self.0, self.0.atlas.view.disc(ball));
        atlas.offset(*center, kept).length() - size <= *radius
    }

    fn slot_of(&self, ball: usize) -> usize {
        self.0.atlas.view.details[ball].slot() as usize
    }
}

impl Near for BallsNear<'_> {
    fn slots(&self) -> &[Slot] {
        &self.0.atlas.view.ball_slots[..self.0.atlas.ball_slots]
    }

    #[inline]
    fn has(&self, slot: usize) -> bool {
        let slot = self.0.atlas.view.ball_slots[slot];
        slot.is_taken() && self.touches(slot.index as usize)
    }

    fn search(&self, mut visit: impl FnMut(Option<usize>) -> bool) -> bool {
        let Circle { ref atlas, center, radius } = self.0;
        let Some(tree) = atlas.ball_tree() else { return false };
        if tree.count() == 0 || !center.is_within(f32::MAX) {
            return false;
        }
        let mut visit =
            |ball| visit((ball < atlas.balls && self.touches(ball)).then(|| self.slot_of(ball)));
        let is_whole = atlas.laps().all(|laps| {
            let mut around = Around::new(atlas, atlas.seen_from(laps, center), radius, &mut visit);
            tree.search(&mut around);
            around.goes_on
        });
        is_whole && (tree.count()..atlas.balls).all(visit)
    }
}

#[derive(Clone)]
pub(crate) struct ObstaclesNear<'a>(Circle<'a>);

impl<'a> ObstaclesNear<'a> {
    pub fn new(atlas: Atlas<'a>, center: Vec2, radius: f32) -> Self {
        Self(Circle::new(atlas, center, radius))
    }

    fn touches(&self, part: Part, point: Vec2) -> bool {
        point.is_within(f32::MAX) && part.outline(0.0).proximity(point).0.distance <= self.0.radius
    }

    fn centers(&self) -> impl Iterator<Item = Vec2> {
        self.0.atlas.laps().map(|laps| self.0.atlas.seen_from(laps, self.0.center))
    }
}

impl Near for ObstaclesNear<'_> {
    fn slots(&self) -> &[Slot] {
        &self.0.atlas.view.obstacle_slots[..self.0.atlas.piece_slots]
    }

    fn has(&self, slot: usize) -> bool {
        let atlas = &self.0.atlas;
        let touches = |part| self.centers().any(|center| self.touches(part, center));
        atlas.view.obstacle_slots[slot].is_taken()
            && atlas.owner(slot) == slot
            && atlas.view.parts(slot).any(touches)
    }

    fn search(&self, mut visit: impl FnMut(Option<usize>) -> bool) -> bool {
        let atlas = &self.0.atlas;
        let mut goes_on = atlas.is_laid_out;
        self.centers().all(|center| {
            if goes_on {
                atlas.pieces_near(center, self.0.radius, |slot| {
                    goes_on =
                        visit(self.touches(atlas.part(slot), center).then(|| atlas.owner(slot)));
                    goes_on
                });
            }
            goes_on
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Rest {
    ToSearch,
    ToScan,
    Empty,
}

/// The keys of what is [`Near`], by slot.
#[derive(Clone)]
pub(crate) struct InOrder<N> {
    near: N,
    batch: [u32; BATCH],
    waiting: core::ops::Range<usize>,
    /// The first slot after the batch, and how to find those from there on.
    next: usize,
    rest: Rest,
}

impl<N: Near> InOrder<N> {
    pub fn new(near: N) -> Self {
        let rest = if cfg!(small) { Rest::ToScan } else { Rest::ToSearch };
        Self { near, batch: [0; BATCH], waiting: 0..0, next: 0, rest }
    }

    /// Fills the batch, unless the searches that are still needed would cost more than a scan.
    fn search(&mut self) {
        let Self { near, batch, next, .. } = self;
        let scan = near.slots().len() - *next;
        let (mut kept, mut visits, mut left_over) = (0, 0, 0);
        let is_whole = near.search(|slot| {
            visits += 1;
            if let Some(slot) = slot.filter(|slot| slot >= next).map(|slot| slot as u32)
                && let Err(place) = batch[..kept].binary_search(&slot)
            {
                left_over += usize::from(kept == BATCH);
                kept = BATCH.min(kept + 1);
                if place < BATCH {
                    batch.copy_within(place..kept - 1, place + 1);
                    batch[place] = slot;
                }
            }
            (VISIT_COST * visits).saturating_mul(left_over.div_ceil(BATCH)) <= scan
        });
        if is_whole {
            self.next = batch[..kept].last().map_or(*next, |&last| last as usize + 1);
            self.waiting = 0..kept;
            self.rest = if left_over > 0 { Rest::ToSearch } else { Rest::Empty };
        } else {
            self.rest = Rest::ToScan;
        }
    }
}

impl<N: Near> Iterator for InOrder<N> {
    type Item = Key;

    fn next(&mut self) -> Option<Key> {
        if !cfg!(small) && self.waiting.is_empty() && self.rest == Rest::ToSearch {
            self.search();
        }
        let slots = self.near.slots();
        if self.rest != Rest::ToScan {
            return self.waiting.next().map(|at| key_of(slots, self.batch[at] as usize));
        }
        let found = (self.next..slots.len()).find(|&slot| self.near.has(slot));
        self.next = found.map_or(slots.len(), |slot| slot + 1);
        found.map(|slot| key_of(slots, slot))
    }
}
