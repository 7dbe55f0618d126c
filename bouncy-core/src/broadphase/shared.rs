//! Searching every patch for pairs at once.
//!
//! The searches change nothing, and keep the pairs that matter. One thread takes those that are not
//! for the contact list, in order, and then the patches list the rest.

use super::Tree;
use super::finds::{Fate, Finds};
use super::pairs::{Direct, Effort, Nearness, Outlet, PairSink, search};
use crate::bodies::Bodies;
use crate::pool::{Divisible, Patches};
use crate::storage::{ENTRIES_A_BALL, Scratch};

struct Keeper<'s, 'a, 'f, F> {
    bodies: &'s Bodies<'a>,
    fate: &'s F,
    /// `None` once it has run out of room or of work.
    finds: &'s mut Option<Finds<'f>>,
}

impl<F: Fn(&Bodies, usize, usize) -> Fate> Outlet for Keeper<'_, '_, '_, F> {
    #[inline(always)]
    fn bodies(&self) -> &Bodies<'_> {
        self.bodies
    }

    #[inline(never)]
    fn take(&mut self, pairs: &[[u32; 2]]) {
        *self.finds = self.finds.take().and_then(|mut finds| {
            for &pair in pairs {
                finds.keep(pair, (self.fate)(self.bodies, pair[0] as usize, pair[1] as usize))?;
            }
            Some(finds)
        });
    }

    fn cut_short(&mut self) {
        *self.finds = None;
    }

    #[inline(always)]
    fn is_closed(&self) -> bool {
        self.finds.is_none()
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
    let (spans, mut room) = (patches.within(bodies.awake()), scratch.entries());
    let kept = {
        let (bodies, fate) = (&*bodies, &sink.fate());
        let parts =
            spans.clone().map(|balls| (room.take_front(ENTRIES_A_BALL * balls.len()), balls));
        bodies.crew().collect(parts, |(room, balls)| {
            let mut finds = Some(Finds::new(balls.clone(), room));
            let keeper = Keeper { bodies, fate, finds: &mut finds };
            let effort = search(tree, keeper, nearness, balls, Effort::default());
            (finds, effort)
        })
    };
    let kept = kept.iter().flatten();
    let listed: Option<usize> = kept
        .clone()
        .map(|(finds, _)| finds.as_ref().filter(|finds| !finds.wakes()).map(Finds::listed_count))
        .sum();
    let lists_at_once = listed.is_some_and(|pairs| sink.has_room_for(pairs));
    for (balls, (finds, own)) in spans.zip(kept.clone()) {
        let Some(finds) = finds else {
            effort = search(tree, Direct { bodies, sink, budget }, nearness, balls, effort);
            continue;
        };
        if lists_at_once {
            finds.unlisted().for_each(|(pair, fate)| take(bodies, sink, pair, fate));
        } else {
            finds.all().for_each(|(pair, fate)| take(bodies, sink, pair, fate));
        }
        effort = Effort {
            allowed: effort.allowed.max(effort.spent()) + own.allowed,
            visits: effort.visits + own.visits,
            finds: effort.finds + own.finds,
            seekers: effort.seekers + own.seekers,
        };
    }
    if lists_at_once {
        sink.list_all(bodies, kept.filter_map(|(finds, _)| finds.as_ref()));
    }
    effort
}

#[inline(always)]
fn take(bodies: &mut Bodies, sink: &mut impl PairSink, pair: [u32; 2], fate: Fate) {
    match fate {
        Fate::Timed(timing) => sink.take_timed(bodies, pair, timing),
        _ => sink.take(bodies, &[pair]),
    }
}
