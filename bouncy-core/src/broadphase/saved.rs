//! The balls' tree in a snapshot, where it is the solver's memory. How loose its boxes have become
//! decides when the balls are next sorted, so it cannot be built afresh.

use super::{Broadphase, BroadphaseBook, FAN};
use crate::bodies::{Bodies, flags};
use crate::snapshot::{Reader, Writer, cell, fields, require};
use crate::storage::Kept;
use crate::{Bounds, vec2};

fields!(BroadphaseBook { misplaced, sorted_visits, wasted_visits });

/// A box of a tree, from its four columns.
pub(crate) fn box_in(floats: &[f32], at: usize) -> Bounds {
    let [x, y, far_x, far_y] = core::array::from_fn(|column| cell(floats, 4, column, at));
    Bounds::new(vec2(x, y), vec2(far_x, far_y))
}

/// The boxes on all the levels of a tree.
fn boxes_for(items: usize) -> usize {
    core::iter::successors(Some(items), |&count| (count > FAN).then(|| count.div_ceil(FAN))).sum()
}

impl BroadphaseBook {
    /// The tree holds so many `balls`, or none if it is out of date.
    pub fn save(&self, out: &mut Writer, kept: &Kept, balls: usize) {
        out.put(self);
        out.table((0..boxes_for(balls)).map(|at| box_in(kept.ball_boxes, at)));
    }
}

impl Broadphase<'_> {
    pub fn recall(&mut self, input: &mut Reader, bodies: &Bodies, has_work: bool) -> Option<()> {
        *self.book = input.take()?;
        let boxes = input.table::<Bounds>()?;
        if !has_work || !self.is_whole(bodies) {
            return require(boxes.len() == 0);
        }
        let tree = &mut self.tree;
        require(boxes.len() == boxes_for(bodies.len()) && boxes.len() <= tree.min_x.len())?;
        boxes.iter().enumerate().for_each(|(at, area)| tree.set(at, area));
        for level in 0..tree.top {
            let [start, above] = [level, level + 1].map(|level| tree.starts[level] as usize);
            let is_inside = |at| tree.get(above + (at - start) / FAN).contains(tree.get(at));
            require((start..above).all(is_inside))?;
        }
        let is_boxed = |ball| {
            tree.get(ball).contains(Bounds::around(bodies.position(ball), bodies.radius(ball)))
        };
        require((0..bodies.len()).filter(|&ball| bodies.is(ball, flags::ASLEEP)).all(is_boxed))
    }
}
