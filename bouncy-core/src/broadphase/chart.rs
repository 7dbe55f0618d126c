//! What makes the balls' tree true between steps, for queries.
//!
//! A step lets balls stray from their boxes, and reads those boxes again in the next step. So it
//! ends by measuring how far they have strayed, and leaves them alone. After a change of layout the
//! next step makes every box anew, and until then they may be changed to follow the caller's edits.

use super::{Broadphase, Tree};
use crate::Bounds;
use crate::bodies::{Bodies, Columns, Shared};
use crate::pool::divisible;
use crate::simd::{Kernel, Lanes, Wide, rarely};

/// A tree whose columns are at least this long never uses the last two places of one.
const SHORTEST_COLUMN: usize = 80;

/// It is kept in those two places, since a fixed world has no byte to spare.
#[derive(Clone, Copy)]
pub(crate) struct Chart {
    /// The balls that the tree is laid out for. Any beyond these have no box.
    pub count: usize,
    /// No ball that has a box reaches further than this out of it.
    pub slack: f32,
}

impl Chart {
    pub const NONE: Self = Self { count: 0, slack: 0.0 };

    /// From the tree's last column.
    pub fn read(column: &[f32]) -> Self {
        match *column {
            [.., count, slack] if column.len() >= SHORTEST_COLUMN => {
                Self { count: count as usize, slack }
            }
            _ => Self::NONE,
        }
    }

    fn write(self, column: &mut [f32]) {
        if let (SHORTEST_COLUMN.., [.., count, slack]) = (column.len(), column) {
            (*count, *slack) = (self.count as f32, self.slack);
        }
    }
}

/// Finds the furthest that any ball reaches out of its box.
struct Stray<'t> {
    corners: [&'t [f32]; 4],
    furthest: f32,
}

divisible!(Stray<'_>: corners);

impl Shared for Stray<'_> {
    const WORKS: bool = false;

    fn join(&mut self, part: Self) {
        self.furthest = self.furthest.greater(part.furthest);
    }
}

impl Stray<'_> {
    #[inline(always)]
    fn reach<L: Lanes>(&self, balls: &Columns, at: usize) -> L {
        let ([min_x, min_y, max_x, max_y], center) = (self.corners, balls.positions::<L>(at));
        let room =
            (center - Wide::load(min_x, min_y, at)).lesser(Wide::load(max_x, max_y, at) - center);
        L::load(balls.radius, at) - room.x.lesser(room.y)
    }
}

impl Kernel<Columns<'_>> for Stray<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        if rarely(L::bits(L::splat(self.furthest).below(self.reach::<L>(balls, at))) != 0) {
            for ball in at..at + L::WIDTH {
                self.furthest = self.furthest.greater(self.reach::<f32>(balls, ball));
            }
        }
    }
}

fn disc(bodies: &Bodies, ball: usize) -> Bounds {
    Bounds::around(bodies.position(ball), bodies.radius(ball))
}

impl Broadphase<'_> {
    /// For the end of a step that has kept the tree.
    #[inline(never)]
    pub fn chart(&mut self, bodies: &mut Bodies) {
        if self.tree.max_y.len() < SHORTEST_COLUMN {
            return;
        }
        let (count, stray) =
            (self.tree.starts[1] as usize, Stray { corners: self.corners(), furthest: 0.0 });
        // A sleeper is always inside its box.
        let is_same = bodies.len() == count;
        let slack = if is_same { bodies.share_sweep(bodies.awake(), stray).furthest } else { 0.0 };
        Chart { count, slack }.write(self.tree.max_y);
        if !is_same {
            self.chart_all(bodies);
        }
    }

    /// Has queries do without the tree until a step has kept it.
    #[inline]
    pub fn drop_chart(&mut self) {
        if !cfg!(small) {
            Chart::NONE.write(self.tree.max_y);
        }
    }

    /// Follows an edit that has put a ball at an index, moved it or resized it.
    #[inline]
    pub fn chart_ball(&mut self, bodies: &Bodies, ball: usize) {
        if !cfg!(small) && ball < Chart::read(self.tree.max_y).count.min(bodies.len()) {
            debug_assert!(!self.is_whole(bodies), "the next step would read this box");
            self.charted().replace(ball, disc(bodies, ball));
        }
    }

    /// Follows an edit that may have moved any ball.
    pub fn chart_all(&mut self, bodies: &Bodies) {
        let boxed = Chart::read(self.tree.max_y).count.min(bodies.len());
        if !cfg!(small) && !self.is_whole(bodies) {
            let mut tree = self.charted();
            (0..boxed).for_each(|ball| tree.set(ball, disc(bodies, ball)));
            tree.refit(0..boxed);
        }
    }

    /// Panics unless the tree holds each ball that the chart says it does.
    #[cfg(feature = "lane-choice")]
    pub fn validate_chart(&mut self, bodies: &Bodies) {
        let Chart { count, slack } = Chart::read(self.tree.max_y);
        let tree = self.charted();
        tree.validate();
        for ball in 0..count.min(bodies.len()) {
            let area = crate::queries::blurred(tree.get(ball), slack, 0.0);
            assert!(area.contains(disc(bodies, ball)), "a ball that queries would miss");
        }
    }

    /// The tree as the last step laid it out.
    fn charted(&mut self) -> Tree<'_> {
        let Tree { min_x, min_y, max_x, max_y, .. } = &mut self.tree;
        let Tree { starts, top, .. } = Tree::new(&mut [], Chart::read(max_y).count);
        Tree { min_x, min_y, max_x, max_y, starts, top }
    }
}
