//! The friction of a table on solved balls. Each keeps the acceleration that it has from the table
//! in its plan.

use super::pass::Rows;
use super::{Solver, is_member};
use crate::bodies::flags;
use crate::contacts::Tier;
use crate::forces::Plan;
use crate::simd::{Lanes, Wide};

impl Solver<'_, '_> {
    /// Stops each ball if the table can, within a substep. With none, it warm-starts.
    pub fn rub_on_table(&mut self, tier: &Tier, friction: f32, substep: Option<f32>) {
        let (bodies, motions) = (&mut *self.bodies, Rows::new(self.scratch).motions);
        for ball in tier.balls.clone() {
            if is_member(bodies, ball, tier) && !bodies.is(ball, flags::ASLEEP | flags::HELD) {
                let (plan, [x, y, ..]) = (bodies.plan::<f32>(ball), &mut motions[ball]);
                let wanted = substep.map_or(plan.lack, |substep| {
                    plan.lack - Wide { x: *x, y: *y } * (1.0 / substep)
                });
                let hold = wanted * (friction / wanted.length()).lesser(1.0);
                let change = substep.map_or(hold, |substep| (hold - plan.lack) * substep);
                (*x, *y) = (*x + change.x, *y + change.y);
                bodies.set_plan(ball, Plan { lack: hold, ..plan });
            }
        }
    }
}
