//! Running a pass over the patches of a tier at once. It gives what the list's order would, since
//! two patches' pairs share no ball, and their news is told in that order afterwards.

use super::news::{Listener, Note, Notebook};
use super::pass::{Ends, OverPairs, Pairs, Pass, Rows, overlap_packets};
use crate::contacts::{PACKET, PairColumns, RUN, Spread, Tier};
use crate::pool::{Divisible, MOST_PATCHES};
use crate::simd::{Job, Lanes};
use core::ops::Range;

/// The news that a pass can keep, among all its patches. A patch with more is finished in turn.
pub(crate) const NOTES: usize = 2 * RUN * MOST_PATCHES;

/// One patch's balls, and its runs and its packets.
struct OverPatch<'s, 'n, P> {
    pass: P,
    first_ball: usize,
    rows: Rows<'s>,
    sections: [(Range<usize>, PairColumns<'s>); 2],
    notebook: Notebook<'n>,
}

struct Outcome<'n, P> {
    pass: P,
    notes: &'n [Note],
    /// The runs and the packets that it has not reached.
    left: [Range<usize>; 2],
}

impl<'n, P: Pass> Job for OverPatch<'_, 'n, P> {
    type Output = Outcome<'n, P>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self { mut pass, first_ball, rows, sections, mut notebook } = self;
        let mut left = [sections[0].0.clone(), sections[1].0.clone()];
        for (section, (span, columns)) in sections.into_iter().enumerate() {
            let rows =
                Rows { places: &mut rows.places[..rows.motions.len()], motions: rows.motions };
            let (pairs, mut at) = (&mut Pairs::new(columns.first(span.len()), rows), 0);
            notebook.first_pair = span.start;
            // Room for a run is asked for throughout, so that no packet overtakes one.
            while at < span.len() && notebook.has_room_for(RUN) {
                if L::WIDTH > 1 && P::IS_HOT && section == 0 {
                    overlap_packets::<L>(&mut pass, &mut notebook, pairs, at, first_ball);
                    at += RUN;
                } else {
                    take_packet::<L>(&mut pass, &mut notebook, pairs, at, first_ball);
                    at += PACKET;
                }
            }
            left[section].start += at;
        }
        Outcome { pass, notes: notebook.close(), left }
    }
}

#[inline(always)]
fn take_packet<L: Lanes>(
    pass: &mut impl Pass,
    notebook: &mut Notebook,
    pairs: &mut Pairs,
    packet: usize,
    first_ball: usize,
) {
    let [balls, others] = &pairs.pick_lists::<PACKET>(packet, first_ball);
    for at in (0..PACKET / L::WIDTH).map(|part| part * L::WIDTH) {
        let mut ends = Ends::<L>::at([balls.picks(at), others.picks(at)], pairs.motions);
        if pass.apply(&mut ends, pairs, packet + at, notebook) {
            ends.scatter(pairs.motions);
        }
    }
}

/// `pass` must have gathered nothing yet.
#[inline(never)]
pub(super) fn share_pass<P: Pass>(
    OverPairs { contacts, scratch, tier, pass, herald }: OverPairs<P>,
    spread: &Spread,
) {
    let (backend, crew) = (herald.bodies.backend(), herald.bodies.crew());
    let (scratch, notes) = &mut scratch.with_notes();
    let outcomes = {
        let (mut rows, mut packets) = (Rows::new(scratch), contacts.pairs(tier));
        let mut runs = packets.take_front(tier.runs.end);
        let shifted = |span: Range<usize>| span.start - tier.runs.end..span.end - tier.runs.end;
        let packets = packets.parts(spread.packets().map(shifted)).map(|(_, part)| part);
        let sections = runs.parts(spread.runs()).zip(spread.packets().zip(packets));
        let notebooks = notes.chunks_mut(NOTES / spread.patches.count()).map(Notebook::new);
        let jobs = rows.parts(spread.patches.all()).zip(sections).zip(notebooks).map(
            |(((balls, rows), sections), notebook)| {
                let (first_ball, sections) = (balls.start, sections.into());
                OverPatch { pass: *pass, first_ball, rows, sections, notebook }
            },
        );
        let busy = jobs.filter(|job| job.sections.iter().any(|(span, _)| !span.is_empty()));
        crew.collect(busy, |job| backend.run(job))
    };

    outcomes.iter().flatten().for_each(|outcome| pass.join(&outcome.pass));
    let mut finish = |notes: &[Note], left: Range<usize>| {
        if !notes.is_empty() {
            let pairs = &mut Pairs::of(contacts, scratch, tier);
            notes.iter().for_each(|note| herald.hear(note.news, pairs, note.at as usize));
        }
        if !left.is_empty() {
            let packed_end = left.end.min(tier.packed_end);
            let tier =
                &Tier { runs: left.start..left.start, packed_end, pairs: left, ..tier.clone() };
            backend.run(OverPairs { contacts, scratch, tier, pass, herald });
        }
    };
    for section in 0..2 {
        for Outcome { notes, left, .. } in outcomes.iter().flatten() {
            let of_runs = notes.partition_point(|note| (note.at as usize) < tier.runs.end);
            finish([&notes[..of_runs], &notes[of_runs..]][section], left[section].clone());
        }
    }
    finish(&[], spread.end()..tier.pairs.end);
}
