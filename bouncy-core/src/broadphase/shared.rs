//! Searching every patch for pairs at once.
//!
//! The tasks change nothing. They keep the pairs that matter, which one thread then takes in order.

use super::Tree;
use super::pairs::{Direct, Effort, Nearness, Outlet, PairSink, search};
use crate::bodies::Bodies;
use crate::pool::{Divisible, Patches};
use crate::storage::Scratch;

/// What taking a pair will do.
#[derive(Clone, Copy)]
pub(crate) enum Fate {
    Nothing,
    Listed,
    Timed([f32; 2]),
    Unknown,
}

/// The bits of two balls' indices, in scratch.
pub(crate) type Find = [f32; 2];

/// Set in the second ball of a pair whose fate is not known.
const UNKNOWN: u32 = 1 << 31;
/// The same for one that is timed. Its timing follows it.
const TIMED: u32 = 1 << 30;
const MARKS: u32 = UNKNOWN | TIMED;
/// The pairs for each ball that scratch can hold. Equal balls list fewer than three.
const FINDS_A_BALL: usize = 4;

struct Keeper<'s, 'a, F> {
    bodies: &'s Bodies<'a>,
    fate: &'s F,
    finds: &'s mut [Find],
    /// `None` once it has run out of room or of work.
    len: &'s mut Option<usize>,
}

impl<F: Fn(&Bodies, usize, usize) -> Fate> Outlet for Keeper<'_, '_, F> {
    #[inline(always)]
    fn bodies(&self) -> &Bodies<'_> {
        self.bodies
    }

    #[inline(never)]
    fn take(&mut self, pairs: &[[u32; 2]]) {
        *self.len = self.len.and_then(|mut len| {
            for &[ball, other] in pairs {
                let mut keep = |find: Find| {
                    self.finds.get_mut(len).map(|place| (*place, len) = (find, len + 1))
                };
                let marked = |mark: u32| [ball, other | mark].map(f32::from_bits);
                match (self.fate)(self.bodies, ball as usize, other as usize) {
                    Fate::Nothing => {}
                    Fate::Listed => keep(marked(0))?,
                    Fate::Timed(timing) => keep(marked(TIMED)).and_then(|()| keep(timing))?,
                    Fate::Unknown => keep(marked(UNKNOWN))?,
                }
            }
            Some(len)
        });
    }

    fn cut_short(&mut self) {
        *self.len = None;
    }

    #[inline(always)]
    fn is_closed(&self) -> bool {
        self.len.is_none()
    }
}

/// A task has none of the spare work, so one that ends has done just what one thread would have.
/// The patch of any other is searched again in its turn.
#[inline(never)]
pub(super) fn share_search(
    tree: &Tree,
    Direct { bodies, sink, budget }: Direct<impl PairSink>,
    nearness: Nearness,
    patches: Patches,
    mut effort: Effort,
    scratch: &mut Scratch,
) -> Effort {
    let (spans, mut room) = (patches.within(bodies.awake()), scratch.words(0).1.as_chunks_mut().0);
    let kept = {
        let (bodies, fate) = (&*bodies, &sink.fate());
        let parts =
            spans.clone().map(|balls| (balls.clone(), room.take_front(FINDS_A_BALL * balls.len())));
        bodies.crew().collect(parts, |(balls, finds): (_, &mut [Find])| {
            let mut len = Some(0);
            let keeper = Keeper { bodies, fate, finds, len: &mut len };
            let effort = search(tree, keeper, nearness, balls, Effort::default());
            len.map(|len| (&finds[..len], effort))
        })
    };
    for (balls, kept) in spans.zip(kept.into_iter().flatten()) {
        let Some((finds, own)) = kept else {
            effort = search(tree, Direct { bodies, sink, budget }, nearness, balls, effort);
            continue;
        };
        take_kept(bodies, sink, finds);
        effort = Effort {
            allowed: effort.allowed.max(effort.spent()) + own.allowed,
            visits: effort.visits + own.visits,
            finds: effort.finds + own.finds,
            seekers: effort.seekers + own.seekers,
        };
    }
    effort
}

fn take_kept(bodies: &mut Bodies, sink: &mut impl PairSink, mut finds: &[Find]) {
    let marks = |find: &Find| find[1].to_bits() & MARKS;
    let pair = |find: &Find| find.map(|end| end.to_bits() & !MARKS);
    while let [first, rest @ ..] = finds {
        finds = match marks(first) {
            UNKNOWN => {
                sink.take(bodies, &[pair(first)]);
                rest
            }
            TIMED => {
                sink.take_timed(bodies, pair(first), rest[0]);
                &rest[1..]
            }
            _ => {
                let (listed, rest) =
                    finds.split_at(finds.iter().take_while(|find| marks(find) == 0).count());
                if !sink.take_listed(bodies, listed) {
                    listed.iter().for_each(|find| sink.take(bodies, &[pair(find)]));
                }
                rest
            }
        };
    }
}
