//! Seeing touches begin and end.
//!
//! A touch begins when the step reports a meeting, however brief, or when a review finds no gap.
//! It ends only at a much wider gap, so that it does not flicker.

use super::{Entry, Ledger, PARTED};
use crate::Bounds;
use crate::bodies::{Bodies, flags};
use crate::broadphase::{TETHER, Tree};
use crate::events::{Budget, Report, count};
use crate::geometry::skin;
use crate::id::Key;
use crate::links::Welds;
use crate::simd::Lanes;
use crate::surfaces::{Other, Surfaces, TOUCHING};
use crate::{Edge, Vec2};

/// A ball that overlaps more balls of its own size or larger looks no further, so that a heap on
/// one spot takes bounded work and room. Without overlap it can touch six.
const MOST_PEERS: u32 = 64;
/// So that a ball among countless obstacles takes bounded work.
const MOST_VISITS: u32 = 256;
/// An impact checks only so many of its ball's newest touches, so that a giant's is quick.
const CHECKED_AT_AN_IMPACT: usize = 8;

/// The widest gap that is a touch.
#[inline]
fn closed(skin: f32, radius: f32) -> f32 {
    (TOUCHING * skin).lesser(0.5 * PARTED * radius)
}

pub(crate) struct Watch<'s, 'a> {
    pub ledger: Ledger<'s>,
    pub bodies: &'s Bodies<'a>,
    pub welds: Welds<'s>,
    pub report: &'s mut Report,
    /// Whether balls meet each other.
    pub has_pairs: bool,
    /// The time in the frame, which the ball in question has reached.
    pub time: f32,
}

impl Watch<'_, '_> {
    /// Brings a ball's touches up to date between frames. The `tree` is read only if balls meet.
    pub fn review(&mut self, ball: usize, surfaces: &Surfaces, tree: &Tree, budget: &mut Budget) {
        if self.bodies.is(ball, flags::DRAINED) {
            return;
        }
        self.end_parted(ball, surfaces, false);
        self.find_surfaces(ball, surfaces);
        if self.has_pairs {
            self.find_balls(ball, tree, budget);
        }
        let is_asleep = self.bodies.is(ball, flags::ASLEEP);
        self.ledger.rosters[self.bodies.slot(ball) as usize].is_settled = is_asleep;
    }

    /// Whether a ball has slept since its last review.
    #[inline]
    pub fn is_settled(&self, ball: usize) -> bool {
        self.bodies.is(ball, flags::ASLEEP)
            && self.ledger.rosters[self.bodies.slot(ball) as usize].is_settled
    }

    /// Notes an impact. What its balls have left is ended first, so that each bounce of a ball
    /// that crosses a box many times in a frame is a touch of its own.
    pub fn strike(&mut self, ball: usize, other: Other, surfaces: &Surfaces) {
        self.end_parted(ball, surfaces, true);
        if let Other::Ball(other) = other {
            self.end_parted(other, surfaces, true);
            self.meet_ball(ball, other);
        } else {
            self.meet_surface(ball, other, surfaces);
        }
    }

    pub fn meet_ball(&mut self, a: usize, b: usize) {
        let pair = if self.bodies.slot(a) < self.bodies.slot(b) { [a, b] } else { [b, a] };
        let ends = pair.map(|ball| self.bodies.key(ball));
        self.begin(Entry::new(ends, pair.map(|ball| self.bodies.details(ball).tag)));
    }

    fn meet_surface(&mut self, ball: usize, surface: Other, surfaces: &Surfaces) {
        let (key, tag) = name(surface, surfaces);
        self.begin(Entry::new([self.bodies.key(ball), key], [self.bodies.details(ball).tag, tag]));
    }

    /// Begins a touch, unless it has begun.
    fn begin(&mut self, entry: Entry) {
        if !self.ledger.has(entry.ends) && !self.ledger.begin(entry) {
            self.ledger.book.is_incomplete = true;
            count(&mut self.report.lost_events);
        }
    }

    /// Ends a touch, under the tags that its balls have now.
    fn end(&mut self, at: usize) {
        let Entry { ends, tags, .. } = &mut self.ledger.entries[at];
        for (end, tag) in ends.iter().zip(tags) {
            if let Other::Ball(_) = Other::unpack(end.slot) {
                *tag = self.bodies.details(self.bodies.place_of(end.slot)).tag;
            }
        }
        self.ledger.end(at);
    }

    /// Ends every touch of a ball that is about to go.
    pub fn end_all(&mut self, ball: usize) {
        while let Some(at) = self.ledger.first_of(self.bodies.slot(ball)) {
            self.end(at);
        }
    }

    /// Ends those of a ball's touches that have parted.
    fn end_parted(&mut self, ball: usize, surfaces: &Surfaces, is_at_impact: bool) {
        let slot = self.bodies.slot(ball);
        let mut next = self.ledger.first_of(slot);
        for _ in 0..if is_at_impact { CHECKED_AT_AN_IMPACT } else { usize::MAX } {
            let Some(at) = next else { return };
            next = self.ledger.next_of(slot, at);
            let entry = &self.ledger.entries[at];
            if !(is_at_impact && self.is_solved(entry) || self.lasts(entry, surfaces)) {
                self.end(at);
            }
        }
    }

    /// Two solved balls start to push before their gap has closed, so within a frame it says nothing.
    fn is_solved(&self, entry: &Entry) -> bool {
        let is_solved = |end: &Key| self.bodies.is(self.bodies.place_of(end.slot), flags::SOLVED);
        matches!(entry.other(), Other::Ball(_)) && entry.ends.iter().all(is_solved)
    }

    fn lasts(&self, entry: &Entry, surfaces: &Surfaces) -> bool {
        let (bodies, ball) = (self.bodies, self.bodies.place_of(entry.ends[0].slot));
        if let Other::Ball(_) = entry.other() {
            let other = bodies.place_of(entry.ends[1].slot);
            // Flight alone keeps no clocks, and has no pairs.
            let place = |ball| bodies.motion_at(ball, self.time).position;
            return self.has_pairs
                && self.can_meet(ball, other)
                && self.gap(ball, other, place(ball) - place(other))
                    <= PARTED * bodies.smaller_radius(ball, other);
        }
        let mut lasts = false;
        for_surfaces_near(bodies, ball, surfaces, self.time, |surface, _| {
            lasts |= name(surface, surfaces).0 == entry.ends[1];
        });
        lasts
    }

    #[inline]
    fn gap(&self, a: usize, b: usize, offset: Vec2) -> f32 {
        self.bodies.nearest(offset).length() - self.bodies.radii(a, b)
    }

    fn can_meet(&self, a: usize, b: usize) -> bool {
        self.bodies.can_meet(a, b) && !self.welds.join([a, b].map(|ball| self.bodies.slot(ball)))
    }

    pub fn find_surfaces(&mut self, ball: usize, surfaces: &Surfaces) {
        for_surfaces_near(self.bodies, ball, surfaces, self.time, |surface, is_touching| {
            if is_touching {
                self.meet_surface(ball, surface, surfaces);
            }
        });
    }

    fn find_balls(&mut self, ball: usize, tree: &Tree, budget: &mut Budget) {
        let (bodies, mut peers) = (self.bodies, 0);
        let (position, radius) = (bodies.position(ball), bodies.radius(ball));
        // A waking ball may be a tether outside its box. The larger of two then finds the smaller.
        let reach = (1.0 + TETHER + PARTED) * radius;
        let mut walk = tree.search(Bounds::around(position, reach));
        while let Some(other) = tree.next_repeating(&mut walk, bodies.period) {
            let (place, smaller) = (bodies.position(other), bodies.smaller_radius(ball, other));
            let skin = skin(smaller, position.taxicab().greater(place.taxicab()));
            if other == ball || self.gap(ball, other, position - place) > closed(skin, smaller) {
                continue;
            }
            peers += u32::from(smaller == radius);
            if peers > MOST_PEERS {
                return budget.cut_short();
            }
            if self.can_meet(ball, other) && !bodies.is(other, flags::DRAINED) {
                self.meet_ball(ball, other);
            }
        }
    }
}

/// A surface as an entry has it, and its tag.
fn name(surface: Other, Surfaces { obstacles, .. }: &Surfaces) -> (Key, u64) {
    let Other::Obstacle(piece) = surface else {
        return (Key { slot: surface.pack(), generation: 0 }, 0);
    };
    let key = obstacles.key(piece);
    (Key { slot: Other::Obstacle(key.slot as usize).pack(), ..key }, obstacles.get(piece).tag)
}

/// Visits each wall and piece that a ball has not parted from, and says whether it touches that.
fn for_surfaces_near(
    bodies: &Bodies,
    ball: usize,
    surfaces: &Surfaces,
    time: f32,
    mut visit: impl FnMut(Other, bool),
) {
    let (position, radius) = (bodies.position(ball), bodies.radius(ball));
    let mut measure = |surface| {
        let touch = surfaces.touch(surface, position, radius, time);
        // A ball that is outside a wall is being let in.
        let is_inside = touch.gap >= 0.0 || matches!(surface, Other::Obstacle(_));
        if is_inside && touch.gap <= PARTED * radius {
            visit(surface, touch.gap <= closed(touch.skin, radius));
        }
    };
    let (reach, walls) = ((1.0 + 2.0 * PARTED) * radius, surfaces.edges.walls());
    Edge::those(|edge| walls.is_reached(edge, Bounds::around(position, reach)))
        .for_each(|edge| measure(Other::Edge(edge)));
    let mut walk = surfaces.obstacles.search(Bounds::around(position, reach));
    while let Some(piece) = surfaces.obstacles.next_near(&mut walk, bodies.details(ball).layers)
        && walk.visits < MOST_VISITS
    {
        measure(Other::Obstacle(piece));
    }
}
