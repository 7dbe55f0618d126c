//! Running a pass over a tier's pairs, in packets so that no two lanes share a ball.

use super::news::{Herald, Listener};
use super::shared::share_pass;
use crate::contacts::{Contacts, PairColumns, PairValues, RUN, Tier};
use crate::pool::divisible;
use crate::simd::{Job, Kernel, Lanes, PickList, Picks, Row, Wide};
use crate::storage::Scratch;

/// The solver's copies of the balls, in rows that it can gather.
pub(super) struct Rows<'s> {
    /// Velocity, rim speed and inverse mass.
    pub motions: &'s mut [Row],
    /// Position, radius and restitution.
    pub places: &'s mut [Row],
}

divisible!(Rows<'_>: motions places);

impl<'s> Rows<'s> {
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub fn new(scratch: &'s mut Scratch) -> Self {
        let [motions, places] = scratch.rows();
        Self { places: &mut places[..motions.len()], motions }
    }
}

/// What is done to `L::WIDTH` contacts from `at`, and to the motions at their ends.
pub(super) trait Pass: Copy + Send {
    /// Whether the pass is worth a second copy of its code, to overlap its packets.
    const IS_HOT: bool = false;

    /// Says whether it has changed any motion.
    fn apply<L: Lanes>(
        &mut self,
        ends: &mut Ends<L>,
        pairs: &mut Pairs,
        at: usize,
        listener: &mut impl Listener,
    ) -> bool;

    /// Takes in what a copy has gathered from other contacts.
    fn join(&mut self, copy: &Self);
}

pub(super) struct Pairs<'p> {
    pub ball: &'p [u32],
    pub other: &'p [u32],
    pub contacts: PairValues<'p>,
    pub motions: &'p mut [Row],
    pub places: &'p mut [Row],
}

impl<'p> Pairs<'p> {
    #[cfg_attr(not(small), inline(always))]
    pub fn new(columns: PairColumns<'p>, Rows { motions, places }: Rows<'p>) -> Self {
        let PairColumns { ball, other, values } = columns;
        Self { ball, other, contacts: values, motions, places }
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub fn of(contacts: &'p mut Contacts, scratch: &'p mut Scratch, tier: &Tier) -> Self {
        Self::new(contacts.pairs(tier), Rows::new(scratch))
    }

    /// Both ends of `N` contacts, where the rows start at `first_ball`.
    #[inline(always)]
    pub fn pick_lists<const N: usize>(&self, at: usize, first_ball: usize) -> [PickList<N>; 2] {
        let rows = first_ball..first_ball + self.motions.len();
        [PickList::new(self.ball, at, rows.clone()), PickList::new(self.other, at, rows)]
    }
}

/// The motions at both ends of some contacts.
pub(super) struct Ends<'p, L> {
    pub picks: [Picks<'p, L>; 2],
    pub a: [L; 4],
    pub b: [L; 4],
}

impl<'p, L: Lanes> Ends<'p, L> {
    #[cfg_attr(not(small), inline(always))]
    fn gather(pairs: &Pairs<'p>, at: usize) -> Self {
        let picks = [
            Picks::new(pairs.ball, at, pairs.motions.len()),
            Picks::new(pairs.other, at, pairs.motions.len()),
        ];
        Self::at(picks, pairs.motions)
    }

    #[inline(always)]
    pub fn at(picks: [Picks<'p, L>; 2], motions: &[Row]) -> Self {
        Self { picks, a: picks[0].gather(motions), b: picks[1].gather(motions) }
    }

    /// The second ball's velocity as seen from the first.
    #[inline(always)]
    pub fn closing(&self) -> Wide<L> {
        Wide { x: self.b[0] - self.a[0], y: self.b[1] - self.a[1] }
    }

    #[inline(always)]
    pub fn inverse_masses(&self) -> (L, L) {
        (self.a[3], self.b[3])
    }

    /// Gives the first ball a momentum, and the second its opposite.
    #[cfg_attr(small, inline(never))]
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
    pub fn scatter(self, motions: &mut [Row]) {
        self.picks[0].scatter(self.a, motions);
        self.picks[1].scatter(self.b, motions);
    }
}

impl<P: Pass> Kernel<Pairs<'_>> for (&mut P, &mut Herald<'_, '_>) {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, pairs: &mut Pairs, at: usize) {
        let ((pass, herald), mut ends) = (self, Ends::<L>::gather(pairs, at));
        if pass.apply(&mut ends, pairs, at, *herald) {
            ends.scatter(pairs.motions);
        }
    }
}

/// A run shares no ball, so each packet is gathered before the last is scattered. That gives the
/// processor work while it waits on the arithmetic.
#[inline(always)]
pub(super) fn overlap_packets<L: Lanes>(
    pass: &mut impl Pass,
    listener: &mut impl Listener,
    pairs: &mut Pairs,
    run: usize,
    first_ball: usize,
) {
    let [balls, others] = &pairs.pick_lists::<RUN>(run, first_ball);
    let (mut ends, mut at) = (Ends::<L>::at([balls.picks(0), others.picks(0)], pairs.motions), 0);
    loop {
        pass.apply(&mut ends, pairs, run + at, listener);
        at += L::WIDTH;
        if at > RUN - L::WIDTH {
            return ends.scatter(pairs.motions);
        }
        let next = Ends::at([balls.picks(at), others.picks(at)], pairs.motions);
        ends.scatter(pairs.motions);
        ends = next;
    }
}

pub(super) struct OverPairs<'s, 'c, 'r, 'h, 'a, P> {
    pub contacts: &'s mut Contacts<'c>,
    pub scratch: &'s mut Scratch<'r>,
    pub tier: &'s Tier,
    pub pass: &'s mut P,
    pub herald: &'s mut Herald<'h, 'a>,
}

impl<P: Pass> OverPairs<'_, '_, '_, '_, '_, P> {
    #[inline(always)]
    pub fn run_pass(self) {
        match self.contacts.spread(self.tier, self.herald.bodies) {
            Some(spread) => share_pass(self, &spread),
            None => self.herald.bodies.backend().run(self),
        }
    }
}

impl<P: Pass> Job for OverPairs<'_, '_, '_, '_, '_, P> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { contacts, scratch, tier, pass, herald } = self;
        let mut pairs = Pairs::of(contacts, scratch, tier);
        let mut left = tier.pairs.clone();
        if !cfg!(small) && L::WIDTH > 1 && P::IS_HOT {
            left.start = tier.runs.end;
            for run in tier.runs.clone().step_by(RUN) {
                overlap_packets::<L>(pass, herald, &mut pairs, run, 0);
            }
        }
        (pass, herald).sweep::<L>(&mut pairs, left, tier.packed_end);
    }
}
