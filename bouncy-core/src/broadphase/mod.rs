//! Who may meet whom: the balls in spatial order, with a box in a tree around each one's path.

mod chart;
mod finds;
mod order;
mod pairs;
mod reader;
mod saved;
mod seams;
mod shared;
mod sieve;
mod tree;
mod walk;

use chart::Chart;
pub(crate) use finds::{Fate, Finds};
pub(crate) use order::{item, item_of, sort_in_space};
pub(crate) use pairs::{Nearness, PairSink};
pub(crate) use reader::{Reader, Seeker};
pub(crate) use saved::box_in;
pub(crate) use seams::SeamPair;
pub(crate) use sieve::Sieve;
pub(crate) use tree::{FAN, TREE_FLOATS, Tree};
pub(crate) use walk::Walk;

use crate::Bounds;
use crate::bodies::{Bodies, Columns, Shared, flags};
use crate::geometry::hull;
use crate::pool::divisible;
use crate::simd::{Kernel, Lanes};

use crate::storage::Scratch;
use crate::surfaces::Margins;

/// A ball searches this many radii along its path at first, and twice as far each time that it
/// gets there, so that a fast one in a crowd searches little and one in the open seldom.
pub(crate) const LOOKOUT: f32 = 8.0;
/// A box reaches this far from a ball's path, in radii, so that rounding hides no meeting.
pub(crate) const REACH: f32 = 1.001;
/// How much further a solved ball's box reaches. Its listed pairs hold while it stays inside.
pub(crate) const LEASH: f32 = 0.1;
/// How far outside its box a solved ball may go before it must search again. Its listed surfaces
/// hold that far, and the pairs that it misses meanwhile overlap by less.
pub(crate) const TETHER: f32 = 0.5;

/// What a sort costs for each ball, in visits to a leaf.
const SORT_COST: f32 = 2.5;
/// Balls are sorted when the caller has misplaced one in so many, or more than `MOST_MISPLACED`.
const FEW_MISPLACED: usize = 8;
const MOST_MISPLACED: usize = 128;

#[derive(Clone)]
pub(crate) struct BroadphaseBook {
    /// Balls put out of spatial order by the caller since the last sort.
    misplaced: u32,
    /// The leaves that each leaf had to visit just after the last sort; zero until measured.
    sorted_visits: f32,
    /// Visits since then that a sort would have saved.
    wasted_visits: f32,
}

impl BroadphaseBook {
    pub const EMPTY: Self = Self { misplaced: 0, sorted_visits: 0.0, wasted_visits: 0.0 };
}

pub(crate) struct Broadphase<'a> {
    book: &'a mut BroadphaseBook,
    tree: Tree<'a>,
}

/// Boxes the path of each ball that has none of the flags in `kept`.
struct BoundPaths<'t> {
    boxes: [&'t mut [f32]; 4],
    edges: Margins,
    duration: f32,
    kept: u32,
}

divisible!(BoundPaths<'_>: boxes);
impl Shared for BoundPaths<'_> {}

impl Kernel<Columns<'_>> for BoundPaths<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let (start, radius) = (balls.positions::<L>(at), L::load(balls.radius, at));
        let (velocity, acceleration) = balls.courses::<L>(at);
        let is_fast =
            (radius * L::splat(LOOKOUT)).below(velocity.taxicab() * L::splat(self.duration));
        let time = L::splat(self.duration).unless(is_fast);
        let end = start + (velocity + acceleration * (time * L::splat(0.5))) * time;
        let (low, high) = hull(start, velocity, end, time);

        let is_solved = L::has(balls.flags, at, flags::SOLVED);
        let reach = radius * (L::splat(REACH) + L::splat(LEASH).only(is_solved));
        let is_renewed = L::lacks(balls.flags, at, self.kept);
        let corners = [low.x - reach, low.y - reach, high.x + reach, high.y + reach];
        for (column, corner) in self.boxes.iter_mut().zip(&corners) {
            L::select(is_renewed, *corner, L::load(column, at)).store(column, at);
        }

        let is_seeking = is_renewed & (is_solved | L::lacks(balls.flags, at, flags::INERT));
        let is_near =
            self.edges.is_near(low, high, reach + (radius * L::splat(TETHER)).only(is_solved));
        L::mark(balls.flags, at, flags::SEEKING, flags::SEEKING, is_seeking);
        L::mark(balls.flags, at, flags::NEAR_SURFACE, flags::NEAR_SURFACE, is_seeking & is_near);
        L::mark(balls.flags, at, 0, flags::ALERT, is_seeking & is_fast);
    }
}

impl<'a> Broadphase<'a> {
    #[inline]
    pub fn new(book: &'a mut BroadphaseBook, boxes: &'a mut [f32], balls: usize) -> Self {
        Self { book, tree: Tree::new(boxes, balls) }
    }

    /// For searching. Between steps it holds each ball only if the broad phase [is whole](Self::is_whole).
    #[inline]
    pub fn tree(&self) -> &Tree<'a> {
        &self.tree
    }

    pub fn is_whole(&self, bodies: &Bodies) -> bool {
        !bodies.changes().layout
    }

    /// The corners of the balls' boxes: the least x and y, then the greatest.
    #[inline]
    pub fn corners(&self) -> [&[f32]; 4] {
        [self.tree.min_x, self.tree.min_y, self.tree.max_x, self.tree.max_y]
    }

    /// Gives a ball a new box.
    #[inline]
    pub fn replace(&mut self, ball: usize, area: Bounds) {
        self.tree.replace(ball, area);
    }

    pub fn replace_all(&mut self, balls: core::ops::Range<usize>, area: impl Fn(usize) -> Bounds) {
        balls.clone().for_each(|ball| self.tree.set(ball, area(ball)));
        self.tree.refit(balls);
    }

    pub fn note_misplaced(&mut self) {
        self.book.misplaced = self.book.misplaced.saturating_add(1);
    }

    /// Boxes the next `duration` of the waking balls' paths, but for those with a flag in `kept`.
    /// Those near an edge are flagged, and those too fast to box become alert.
    pub fn bound_paths(&mut self, bodies: &mut Bodies, duration: f32, edges: Margins, kept: u32) {
        let (tree, awake) = (&mut self.tree, bodies.awake());
        let boxes = [&mut *tree.min_x, tree.min_y, tree.max_x, tree.max_y];
        bodies.share_sweep(awake.clone(), BoundPaths { boxes, edges, duration, kept });
        match bodies.patches_to_share(awake.len()) {
            Some(patches) => self.tree.share_refit(awake, patches, bodies.crew()),
            None => self.tree.refit(awake),
        }
    }

    /// Gives every ball a box again after a change of layout.
    #[inline(never)]
    pub fn make_whole(&mut self, bodies: &mut Bodies, edges: Margins) {
        if !self.is_whole(bodies) {
            self.bound_paths(bodies, 0.0, edges, 0);
            bodies.recount();
        }
    }

    /// Whether searches have wasted as much as a sort costs, or soon will.
    pub fn wants_sorting(&self, balls: usize) -> bool {
        self.book.misplaced as usize > (balls / FEW_MISPLACED).min(MOST_MISPLACED)
            || self.book.wasted_visits > SORT_COST * balls as f32
    }

    pub fn sort(&mut self, bodies: &mut Bodies, scratch: &mut Scratch) {
        let len = bodies.len();
        let [sources, items] = scratch.rows();
        for (ball, row) in items[..len].iter_mut().enumerate() {
            *row = item(bodies.position(ball), ball);
        }
        match bodies.patches_to_share(len) {
            Some(_) => order::share_sort(&mut items[..len], bodies.crew()),
            None => sort_in_space(&mut items[..len]),
        }
        let mut sources = crate::storage::Words::new(sources.as_flattened_mut());
        for (at, row) in items[..len].iter().enumerate() {
            sources.set(at, item_of(row) as u32);
        }
        bodies.permute(sources, items[..len].as_flattened_mut());
        *self.book = BroadphaseBook::EMPTY;
    }

    /// Counts the visits beyond what the same search took just after the last sort.
    fn note_visits(&mut self, visits: usize, leaves: usize) {
        let each = visits as f32 / leaves.max(1) as f32;
        if self.book.sorted_visits == 0.0 {
            self.book.sorted_visits = each;
        }
        self.book.wasted_visits += (each - self.book.sorted_visits).greater(0.0) * leaves as f32;
    }

    #[cfg(feature = "lane-choice")]
    pub fn validate(&self, bodies: &Bodies) {
        if self.is_whole(bodies) {
            self.tree.validate();
            for ball in (0..bodies.len()).filter(|&ball| bodies.is(ball, flags::ASLEEP)) {
                let disc = Bounds::around(bodies.position(ball), bodies.radius(ball));
                assert!(self.tree.get(ball).contains(disc), "a sleeper outside its box");
            }
        }
    }
}
