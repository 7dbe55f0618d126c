//! Finding the walls and obstacles that the balls may touch during a frame.

use crate::bodies::{Bodies, flags};
use crate::broadphase::{FAN, TETHER, Tree};
use crate::contacts::{Draft, find_touches};
use crate::impacts::{Bouncer, Queue, foresee_obstacles};
use crate::pool::{Divisible, MOST_PATCHES, Patches};
use crate::simd::Lanes;
use crate::storage::{ENTRIES_A_BALL, Entry, Scratch};
use crate::surfaces::{Other, Surfaces};
use core::ops::Range;

/// In place of a surface: one thread must search for this ball in its turn.
const IN_TURN: Other = Other::Lookout(0);

/// Lists the surfaces near each solved ball that is seeking, and times the obstacles near each free one.
#[inline(never)]
pub(super) fn find_surfaces(
    bouncer: &mut Bouncer,
    tree: &Tree,
    queue: &mut Queue,
    draft: &mut Draft,
    scratch: &mut Scratch,
) {
    let (awake, surfaces, frame) = (bouncer.bodies.awake(), bouncer.surfaces, bouncer.frame);
    if let Some(patches) = bouncer.bodies.patches_to_share(awake.len()) {
        return share_search(bouncer, tree, queue, draft, patches, scratch);
    }
    let scout = Scout { surfaces, tree, duration: frame.length };
    for leaf in awake.start / FAN..awake.end.div_ceil(FAN) {
        let balls = tree.group(0, leaf);
        if let Some(has_obstacles) = scout.survey_leaf(bouncer.bodies, leaf, balls.clone()) {
            balls.for_each(|ball| search_around(bouncer, tree, queue, draft, ball, has_obstacles));
        }
    }
}

#[inline(always)]
fn search_around(
    bouncer: &mut Bouncer,
    tree: &Tree,
    queue: &mut Queue,
    draft: &mut Draft,
    ball: usize,
    has_obstacles: bool,
) {
    let (bodies, duration) = (&mut *bouncer.bodies, bouncer.frame.length);
    if !bodies.is(ball, flags::SEEKING) {
    } else if bodies.is(ball, flags::SOLVED) {
        let is_near = has_obstacles || bodies.is(ball, flags::NEAR_SURFACE);
        bodies.lower(ball, flags::NEAR_SURFACE | flags::STRAYED);
        if is_near {
            draft.add_touches(bodies, bouncer.surfaces, ball, tree.get(ball), duration);
        }
    } else if has_obstacles {
        foresee_obstacles(queue, bouncer, ball, tree.get(ball), duration);
    }
}

/// Each patch finds its solved balls' touches, and which free ones have any obstacle to time.
#[inline(never)]
fn share_search(
    bouncer: &mut Bouncer,
    tree: &Tree,
    queue: &mut Queue,
    draft: &mut Draft,
    patches: Patches,
    scratch: &mut Scratch,
) {
    let scout = Scout { surfaces: bouncer.surfaces, tree, duration: bouncer.frame.length };
    let (awake, len) = (bouncer.bodies.awake(), bouncer.bodies.len());
    let spans = patches.within(awake.start / FAN * FAN..awake.end.next_multiple_of(FAN).min(len));
    let mut room = scratch.entries();
    let (mut kept, mut count) = ([&[][..]; MOST_PATCHES], 0);
    bouncer.bodies.share_spans(
        awake.len(),
        spans.map(|balls| {
            (balls.clone(), (balls.len(), room.take_front(ENTRIES_A_BALL * balls.len())))
        }),
        |bodies, first, (count, room)| scout.search_patch(bodies, first..first + count, room),
        |finds| (kept[count], count) = (finds, count + 1),
    );
    for find in kept.into_iter().flatten() {
        let (ball, other) = (find[0].to_bits() as usize, Other::unpack(find[1].to_bits()));
        if other == IN_TURN {
            search_around(bouncer, tree, queue, draft, ball, true);
        } else if !draft.add_touch(ball, other) {
            bouncer.bodies.raise(ball, flags::STRAYED);
        }
    }
}

#[derive(Clone, Copy)]
struct Scout<'s> {
    surfaces: &'s Surfaces<'s>,
    tree: &'s Tree<'s>,
    duration: f32,
}

impl Scout<'_> {
    /// Whether obstacles may be near a leaf's balls. `None` if those have no surface to look for.
    #[inline(always)]
    fn survey_leaf(self, bodies: &Bodies, leaf: usize, balls: Range<usize>) -> Option<bool> {
        let any = bodies.flags[balls.clone()].iter().fold(0, |all, word| all | word);
        if any & flags::SEEKING == 0 {
            return None;
        }
        let has_obstacles = !self.surfaces.obstacles.is_empty() && {
            let largest = bodies.radius[balls].iter().copied().fold(0.0, f32::greater);
            let area = self.tree.view().leaf(leaf).padded(TETHER * largest);
            let half = area.size() * 0.5;
            self.surfaces.obstacles.may_reach(area.min + half, half.length(), self.duration)
        };
        (has_obstacles || any & (flags::NEAR_SURFACE | flags::STRAYED) != 0)
            .then_some(has_obstacles)
    }

    /// `bodies` are those of `span` alone.
    fn search_patch<'f>(
        self,
        bodies: &mut Bodies,
        span: Range<usize>,
        room: &'f mut [Entry],
    ) -> &'f [Entry] {
        let mut len = 0;
        for first in (0..span.len()).step_by(FAN) {
            let (leaf, balls) = ((span.start + first) / FAN, first..(first + FAN).min(span.len()));
            let Some(has_obstacles) = self.survey_leaf(bodies, leaf, balls.clone()) else {
                continue;
            };
            for local in balls {
                // Every later ball is sure of one place.
                let end = room.len() - (span.len() - 1 - local);
                let (ball, room) = (span.start + local, &mut room[len..end]);
                len += self.search_ball(bodies, [local, ball], has_obstacles, room).unwrap_or_else(
                    || {
                        room[0] = find(ball, IN_TURN);
                        1
                    },
                );
            }
        }
        &room[..len]
    }

    /// Counts the touches that it has put in `room`. `None` if it must leave the ball to one thread.
    #[inline(always)]
    fn search_ball(
        self,
        bodies: &mut Bodies,
        [local, ball]: [usize; 2],
        has_obstacles: bool,
        room: &mut [Entry],
    ) -> Option<usize> {
        let (obstacles, path, mut len) = (&self.surfaces.obstacles, self.tree.get(ball), 0);
        if !bodies.is(local, flags::SEEKING) {
            return Some(0);
        }
        if !bodies.is(local, flags::SOLVED) {
            let layers = bodies.details(local).layers;
            let is_clear = !has_obstacles
                || obstacles.next_near(&mut obstacles.search(path), layers).is_none();
            return is_clear.then_some(0);
        }
        let keep = |other| {
            if let Some(place) = room.get_mut(len) {
                *place = find(ball, other);
            }
            len += 1;
            true
        };
        let is_whole = !(has_obstacles || bodies.is(local, flags::NEAR_SURFACE))
            || find_touches(bodies, self.surfaces, local, path, self.duration, keep);
        (len <= room.len()).then(|| {
            bodies.lower(local, flags::NEAR_SURFACE | flags::STRAYED);
            bodies.raise(local, if is_whole { 0 } else { flags::STRAYED });
            len
        })
    }
}

/// The bits of a ball's index and of a surface that it touches.
fn find(ball: usize, other: Other) -> Entry {
    [ball as u32, other.pack()].map(f32::from_bits)
}
