//! The events of the last step: crossings, then impacts, then drained balls.

use super::{Report, Sightings, count};
use crate::bodies::Bodies;
use crate::id::Key;
use crate::limits::MAX_SPEED;
use crate::pool::Divisible;
use crate::simd::Lanes;
use crate::storage::{Growable, Settings};
use crate::surfaces::{Obstacles, Other};
use crate::{BallId, Crossing, Drained, Edge, Impact, ObstacleId, Party, Passage, Vec2};
use core::iter::Rev;
use core::ops::Range;

/// Records that every world has, so that a small fixed one does not lose a bounce in a corner.
const BUILT_IN: usize = 8;

/// The most records that are sorted by rank.
const FEW: usize = 96;

/// A crossing's passage is kept above its obstacle's slot, where it unpacks as no surface.
const PASSAGE_SHIFT: u32 = 28;
const PASSAGES: [Passage; 3] = [Passage::Entered, Passage::Left, Passage::Pocketed];
const FIRST_PASSAGE: u32 = 3;
/// Crossings sort before impacts, in the order that they came, by times that count up from this.
const FIRST_CROSSING: i32 = -(1 << 24);

/// An [`Impact`], a [`Crossing`] or a [`Drained`], packed.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    ball: Key,
    tag: u64,
    /// Its slot is a packed [`Other`].
    other: Key,
    other_tag: u64,
    time: f32,
    point: Vec2,
    /// An impact's normal times its speed, or else the ball's velocity.
    vector: Vec2,
    /// Or a crossing's true time.
    impulse: f32,
}

impl Record {
    const NOBODY: Key = Key { slot: 0, generation: 0 };
    pub const BLANK: Self = Self {
        ball: Self::NOBODY,
        tag: 0,
        other: Self::NOBODY,
        other_tag: 0,
        time: 0.0,
        point: Vec2::ZERO,
        vector: Vec2::ZERO,
        impulse: 0.0,
    };

    pub fn impact(&self) -> Impact {
        let key = |slot: usize| Key { slot: slot as u32, ..self.other };
        let other = match Other::unpack(self.other.slot) {
            Other::Ball(slot) => Party::Ball { id: BallId(key(slot)), tag: self.other_tag },
            Other::Obstacle(slot) => {
                Party::Obstacle { id: ObstacleId(key(slot)), tag: self.other_tag }
            }
            _ => Party::Edge(self.edge()),
        };
        let Self { time, tag, point, impulse, .. } = *self;
        let (normal, speed) = self.vector.direction().unwrap_or_default();
        Impact { time, ball: BallId(self.ball), tag, other, point, normal, speed, impulse }
    }

    pub fn crossing(&self) -> Crossing {
        let Key { slot, generation } = self.other;
        Crossing {
            time: self.impulse,
            ball: BallId(self.ball),
            tag: self.tag,
            obstacle: ObstacleId(Key { slot: slot % (1 << PASSAGE_SHIFT), generation }),
            obstacle_tag: self.other_tag,
            passage: PASSAGES[((slot >> PASSAGE_SHIFT) - FIRST_PASSAGE) as usize],
            position: self.point,
            velocity: self.vector,
        }
    }

    pub fn drained(&self) -> Drained {
        Drained {
            id: BallId(self.ball),
            tag: self.tag,
            edge: self.edge(),
            position: self.point,
            velocity: self.vector,
        }
    }

    /// With its point within a periodic box.
    #[inline(always)]
    pub fn folded(self, settings: &Settings) -> Self {
        Self { point: settings.fold(self.point), ..self }
    }

    #[inline(always)]
    fn name(&mut self, bodies: &Bodies, obstacles: &Obstacles) {
        let mut ball = self.ball.slot as usize;
        match Other::unpack(self.other.slot) {
            Other::Ball(other) => {
                // The lower slot comes first, whatever order the balls are kept in.
                let is_turned = bodies.slot(other) < bodies.slot(ball);
                let second = [other, ball][usize::from(is_turned)];
                ball = ball + other - second;
                self.vector *= [1.0, -1.0][usize::from(is_turned)];
                (self.other, self.other_tag) = (bodies.key(second), bodies.details(second).tag);
            }
            Other::Obstacle(slot) => {
                let key = obstacles.key(slot);
                self.other = Key { slot: Other::Obstacle(key.slot as usize).pack(), ..key };
                self.other_tag = obstacles.get(slot).tag;
            }
            _ => {}
        }
        (self.ball, self.tag) = (bodies.key(ball), bodies.details(ball).tag);
    }

    fn edge(&self) -> Edge {
        Edge::ALL[self.other.slot as usize % 4]
    }
}

impl Default for Record {
    fn default() -> Self {
        Self::BLANK
    }
}

/// An impact as the step knows it, with balls named by their places.
pub(crate) struct Hit {
    pub ball: usize,
    pub other: Other,
    /// Seconds since the start of the step.
    pub time: f32,
    pub normal: Vec2,
    /// Above zero, or the normal is lost.
    pub speed: f32,
    pub impulse: f32,
}

#[derive(Clone)]
pub(crate) struct LogBook {
    built_in: [Record; BUILT_IN],
    /// The first crossing that the caller has yet to take. During a step it counts them.
    next_crossing: u32,
    /// The impacts that the caller has yet to take.
    pub impacts: Range<u32>,
    /// The drained balls that follow those. They are taken from the end.
    drained: u32,
}

impl LogBook {
    pub const EMPTY: Self =
        Self { built_in: [Record::BLANK; BUILT_IN], next_crossing: 0, impacts: 0..0, drained: 0 };

    pub fn crossings(&self, records: &[Record]) -> Range<u32> {
        let end = (self.next_crossing..self.impacts.end)
            .find(|&at| self.get(records, at as usize).time >= 0.0);
        self.next_crossing..end.unwrap_or(self.impacts.end)
    }

    pub fn pop_crossing(&mut self, records: &[Record]) -> Option<u32> {
        let at = self.next_crossing;
        (at < self.impacts.end && self.get(records, at as usize).time < 0.0).then(|| {
            self.next_crossing += 1;
            at
        })
    }

    pub fn drained(&self) -> Rev<Range<u32>> {
        (self.impacts.end..self.impacts.end + self.drained).rev()
    }

    pub fn pop_drained(&mut self) -> Option<u32> {
        self.drained = self.drained.checked_sub(1)?;
        Some(self.impacts.end + self.drained)
    }

    #[inline]
    pub fn get<'a>(&'a self, records: &'a [Record], at: usize) -> &'a Record {
        if at < BUILT_IN { &self.built_in[at] } else { &records[at - BUILT_IN] }
    }

    pub fn clear(&mut self) {
        (self.next_crossing, self.impacts, self.drained) = (0, 0..0, 0);
    }
}

pub(crate) struct Log<'a> {
    book: &'a mut LogBook,
    records: Growable<'a, Record>,
    /// The impacts before this one have ids and tags.
    named: usize,
    pub sightings: Sightings<'a>,
    pub report: Report,
}

impl<'a> Log<'a> {
    pub fn new(
        book: &'a mut LogBook,
        records: Growable<'a, Record>,
        sightings: Sightings<'a>,
    ) -> Self {
        Self { book, records, sightings, named: 0, report: Report::EMPTY }
    }

    #[inline]
    fn at(&mut self, at: usize) -> &mut Record {
        if at < BUILT_IN { &mut self.book.built_in[at] } else { &mut self.records[at - BUILT_IN] }
    }

    /// Whether the log has, or can get, room for `count` records.
    #[inline]
    fn holds(&mut self, count: usize) -> bool {
        count <= BUILT_IN + self.records.len() || self.records.grow(1, count + count / 8)
    }

    /// Stores a record if there is room, and gives the number stored.
    #[inline]
    fn put(&mut self, at: u32, record: Record) -> u32 {
        let fits = self.holds(at as usize + 1);
        if fits {
            *self.at(at as usize) = record;
        } else {
            count(&mut self.report.lost_events);
        }
        fits.into()
    }

    pub fn record(&mut self, bodies: &Bodies, hit: Hit) {
        let Hit { ball, other, time, normal, speed, impulse } = hit;
        let record = Record {
            ball: Key { slot: ball as u32, generation: 0 },
            other: Key { slot: other.pack(), generation: 0 },
            time,
            point: bodies.position(ball) - normal * bodies.radius(ball),
            // Within a tie or a substep, speeds are not yet capped, and a momentum can overflow.
            vector: normal * speed.lesser(MAX_SPEED),
            impulse: impulse.lesser(f32::MAX),
            ..Record::BLANK
        };
        count(&mut self.report.impacts);
        self.book.impacts.end += self.put(self.book.impacts.end, record);
    }

    /// Records what a ball did at the zone with this key and tag. In a full log, that takes the
    /// place of the latest impact.
    pub fn record_crossing(
        &mut self,
        bodies: &Bodies,
        ball: usize,
        (zone, other_tag): (Key, u64),
        passage: Passage,
        time: f32,
    ) {
        let (mut at, number) = (self.book.impacts.end as usize, self.book.next_crossing);
        if self.holds(at + 1) {
            self.book.impacts.end += 1;
        } else {
            count(&mut self.report.lost_events);
            let impacts = if number as usize == at { 0..0 } else { 0..at };
            let Some(latest) = impacts.rev().find(|&at| self.at(at).time >= 0.0) else { return };
            at = latest;
        }
        *self.at(at) = Record {
            ball: if at < self.named {
                bodies.key(ball)
            } else {
                Key { slot: ball as u32, generation: 0 }
            },
            tag: bodies.details(ball).tag,
            other: Key {
                slot: zone.slot | (FIRST_PASSAGE + passage as u32) << PASSAGE_SHIFT,
                ..zone
            },
            other_tag,
            time: FIRST_CROSSING.saturating_add_unsigned(number).min(-1) as f32,
            point: bodies.position(ball),
            vector: bodies.velocity(ball),
            impulse: time,
        };
        self.book.next_crossing += 1;
    }

    /// Once they are sorted, parts the crossings from the impacts.
    pub fn part_crossings(&mut self, dt: f32) {
        self.book.impacts.start = core::mem::take(&mut self.book.next_crossing);
        let mut latest = dt;
        for at in (0..self.book.impacts.start as usize).rev() {
            // By rounding, a frame may end after the next begins, or after the step ends.
            let time = &mut self.at(at).impulse;
            debug_assert!(*time - latest <= 1e-3 * dt, "a crossing is late by more than rounding");
            latest = time.lesser(latest);
            *time = latest;
        }
    }

    /// Turns places into ids and tags, in one pass that can wait on many cache misses at once.
    /// Call it before any ball changes place.
    #[inline(never)]
    pub fn name_impacts(&mut self, bodies: &Bodies, obstacles: &Obstacles) {
        let end = self.book.impacts.end as usize;
        let mut unnamed = core::mem::replace(&mut self.named, end)..end;
        if let Some(patches) = bodies.patches_to_share(unnamed.len().saturating_sub(BUILT_IN)) {
            let spilled = unnamed.start.saturating_sub(BUILT_IN)..end.saturating_sub(BUILT_IN);
            unnamed.end = end.min(BUILT_IN);
            bodies.crew().for_each(
                (&mut *self.records).parts(patches.evenly(spilled)),
                |(_, records)| {
                    records.iter_mut().for_each(|record| record.name(bodies, obstacles));
                },
            );
        }
        unnamed.for_each(|at| self.at(at).name(bodies, obstacles));
    }

    /// Makes room for the drained balls, which matter more than the latest impacts and crossings.
    pub fn start_drained(&mut self) {
        let (impacts, drained) = (self.book.impacts.end, self.report.drained);
        if !self.holds(impacts as usize + drained as usize) {
            self.book.impacts.end =
                ((BUILT_IN + self.records.len()) as u32).saturating_sub(drained);
            self.book.impacts.start = self.book.impacts.start.min(self.book.impacts.end);
        }
        self.report.lost_events =
            self.report.lost_events.saturating_add(impacts - self.book.impacts.end);
    }

    pub fn record_drained(&mut self, bodies: &Bodies, ball: usize, edge: Edge) {
        let record = Record {
            ball: bodies.key(ball),
            tag: bodies.details(ball).tag,
            other: Key { slot: edge as u32, generation: 0 },
            point: bodies.position(ball),
            vector: bodies.velocity(ball),
            ..Record::BLANK
        };
        self.book.drained += self.put(self.book.impacts.end + self.book.drained, record);
    }

    /// Puts the impacts in time order.
    pub fn sort(&mut self) {
        let len = self.book.impacts.end as usize;
        if !cfg!(small) && (0..len).is_sorted_by_key(|at| self.book.get(&self.records, at).time) {
            return;
        }
        match len {
            // Insertion gives the same order, in less stack.
            ..=FEW if cfg!(small) => self.sort_by_shell(len, 2),
            ..=FEW => self.sort_by_rank(len),
            _ => self.sort_by_shell(len, len),
        }
    }

    /// Counting each record's predecessors takes no branch that depends on the times.
    fn sort_by_rank(&mut self, len: usize) {
        let (mut times, mut ranks) = ([f32::INFINITY; FEW], [0; FEW]);
        for (at, time) in times[..len].iter_mut().enumerate() {
            *time = self.at(at).time;
        }
        let (times, mut taken) = (&times[..len.next_multiple_of(8)], 0u128);
        for (rank, time) in ranks[..len].iter_mut().zip(times) {
            let earlier: u32 = times.iter().map(|other| u32::from(other < time)).sum();
            // Records of one time take the next free ranks, and so keep their order.
            *rank = (earlier + (taken >> earlier).trailing_ones()) as u8;
            taken |= 1 << *rank;
        }
        for start in 0..len {
            let (mut carried, mut at) = (*self.at(start), start);
            while usize::from(ranks[at]) != at {
                at = core::mem::replace(&mut ranks[at], at as u8).into();
                core::mem::swap(&mut carried, self.at(at));
            }
        }
    }

    /// Shell's sort is small, and quick when the records are nearly in order.
    fn sort_by_shell(&mut self, len: usize, mut gap: usize) {
        while gap > 1 {
            gap = (gap * 4 / 11) | 1;
            for next in gap..len {
                let (record, mut at) = (*self.at(next), next);
                while at >= gap && record.time < self.at(at - gap).time {
                    *self.at(at) = *self.at(at - gap);
                    at -= gap;
                }
                *self.at(at) = record;
            }
        }
    }
}
