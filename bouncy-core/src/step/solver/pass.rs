//! Running a pass over the listed pairs, in packets so that no two lanes share a ball.

use crate::simd::{Job, Kernel, Lanes, Picks, Row, Wide};
use crate::step::Engine;
use crate::store::{ContactColumns, ContactValues, PACKED, RUN, RUNS};

/// What is done to `L::WIDTH` contacts from `at`, and to the bodies at their ends.
pub(super) trait Pass {
    const CHANGES_BODIES: bool = true;

    fn apply<L: Lanes>(&mut self, ends: &mut Ends<L>, pairs: &mut Pairs, at: usize);
}

pub(super) struct Pairs<'p> {
    pub ball: &'p [u32],
    other: &'p [u32],
    pub contacts: ContactValues<'p>,
    bodies: &'p mut [Row],
    pub places: &'p [Row],
    pub flags: &'p mut [u32],
}

impl<'p> Pairs<'p> {
    #[cfg_attr(not(small), inline(always))]
    fn of(engine: &'p mut Engine, end: usize) -> Self {
        let (ContactColumns { ball, other, values }, balls) =
            (engine.contacts.columns(), &mut engine.balls);
        let places = &balls.places[..balls.bodies.len()];
        let (ball, other, contacts) = (&ball[..end], &other[..end], values.cut(end));
        Self { ball, other, contacts, bodies: balls.bodies, places, flags: balls.flags }
    }
}

/// The bodies at both ends of some contacts.
pub(super) struct Ends<'p, L> {
    pub picks: [Picks<'p, L>; 2],
    pub a: [L; 4],
    pub b: [L; 4],
}

impl<'p, L: Lanes> Ends<'p, L> {
    #[cfg_attr(not(small), inline(always))]
    fn gather(pairs: &Pairs<'p>, at: usize) -> Self {
        let picks = [
            Picks::new(pairs.ball, at, pairs.bodies.len()),
            Picks::new(pairs.other, at, pairs.bodies.len()),
        ];
        Self { picks, a: picks[0].gather(pairs.bodies), b: picks[1].gather(pairs.bodies) }
    }

    /// The second ball's velocity as seen from the first.
    #[inline(always)]
    pub fn closing(&self) -> Wide<L> {
        Wide { x: self.b[0] - self.a[0], y: self.b[1] - self.a[1] }
    }

    #[inline(always)]
    pub fn inverse_masses(&self) -> (L, L) {
        (self.a[3].magnitude(), self.b[3].magnitude())
    }

    /// Gives the first ball a momentum, and the second its opposite.
    #[cfg_attr(not(small), inline(always))]
    pub fn shove(&mut self, momentum: Wide<L>) {
        let (wa, wb) = self.inverse_masses();
        (self.a[0], self.a[1]) = (self.a[0] + momentum.x * wa, self.a[1] + momentum.y * wa);
        (self.b[0], self.b[1]) = (self.b[0] - momentum.x * wb, self.b[1] - momentum.y * wb);
    }

    /// Changes the rim speeds by the impulses across the contact and against rolling.
    #[cfg_attr(not(small), inline(always))]
    pub fn turn(&mut self, slide: L, roll: L) {
        let ((wa, wb), a_turn, b_turn) = (self.inverse_masses(), roll - slide, roll + slide);
        (self.a[2], self.b[2]) =
            (self.a[2] + (a_turn + a_turn) * wa, self.b[2] - (b_turn + b_turn) * wb);
    }

    #[cfg_attr(not(small), inline(always))]
    fn scatter(self, bodies: &mut [Row]) {
        self.picks[0].scatter(self.a, bodies);
        self.picks[1].scatter(self.b, bodies);
    }
}

impl<P: Pass> Kernel<Pairs<'_>> for P {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, pairs: &mut Pairs, at: usize) {
        let mut ends = Ends::<L>::gather(pairs, at);
        self.apply(&mut ends, pairs, at);
        if P::CHANGES_BODIES {
            ends.scatter(pairs.bodies);
        }
    }
}

/// A run shares no ball, so each packet is gathered before the last is scattered. That gives the
/// processor work while it waits on the arithmetic.
#[inline(always)]
fn overlap_packets<L: Lanes>(pass: &mut impl Pass, pairs: &mut Pairs, run: usize) {
    let (mut ends, last) = (Ends::<L>::gather(pairs, run), run + RUN - L::WIDTH);
    let mut at = run;
    loop {
        pass.apply(&mut ends, pairs, at);
        if at >= last {
            return ends.scatter(pairs.bodies);
        }
        at += L::WIDTH;
        let next = Ends::gather(pairs, at);
        ends.scatter(pairs.bodies);
        ends = next;
    }
}

struct OverPairs<'e, 'a, P>(&'e mut Engine<'a>, P);

impl<P: Pass> Job for OverPairs<'_, '_, P> {
    type Output = P;

    #[inline(always)]
    fn run<L: Lanes>(self) -> P {
        let Self(engine, mut pass) = self;
        let book = &engine.contacts.book;
        let (runs, packed, mut left) = (book.group(RUNS), book.group(PACKED), book.pairs());
        let mut pairs = Pairs::of(engine, left.end);
        if !cfg!(small) && L::WIDTH > 1 && P::CHANGES_BODIES {
            left.start = runs.end;
            for run in runs.step_by(RUN) {
                overlap_packets::<L>(&mut pass, &mut pairs, run);
            }
        }
        pass.sweep::<L>(&mut pairs, left, packed.end);
        pass
    }
}

impl Engine<'_> {
    /// Hands the pass back, with whatever it gathered.
    #[inline(always)]
    pub(super) fn run_pass<P: Pass>(&mut self, pass: P) -> P {
        self.settings.backend.run(OverPairs(self, pass))
    }
}
