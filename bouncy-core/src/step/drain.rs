//! Removing the balls that went down a drain.

use super::Engine;
use crate::event::count;
use crate::id::Key;
use crate::store::{Record, flags};
use crate::{Boundary, Edge};

impl Engine<'_> {
    #[cfg_attr(small, inline(never))]
    pub(super) fn remove_drained(&mut self) {
        if self.report.drained == 0 {
            return;
        }
        let given_up = self.log.start_drained(self.report.drained as usize);
        self.report.lost_events = self.report.lost_events.saturating_add(given_up as u32);
        // Backwards, because a removal fills the hole with the last ball.
        for ball in (0..self.len()).rev() {
            if self.balls.is(ball, flags::DRAINED) {
                self.record_drained(ball);
                self.remove_ball(ball);
            }
        }
    }

    fn record_drained(&mut self, ball: usize) {
        let (lines, point) = (self.edge_lines(ball), self.balls.position(ball));
        let (mut nearest, mut least) = (Edge::MinX, f32::INFINITY);
        for &edge in &Edge::ALL {
            let clearance = edge.clearance(&lines, point);
            if matches!(self.settings.boundary(edge), Boundary::Drain) && clearance < least {
                (nearest, least) = (edge, clearance);
            }
        }
        let record = Record {
            ball: self.balls.key(ball),
            tag: self.balls.details[ball].tag,
            other: Key { slot: nearest as u32, generation: 0 },
            point,
            vector: self.balls.velocity(ball),
            ..Record::BLANK
        };
        if !self.log.push_drained(record) {
            count(&mut self.report.lost_events);
        }
    }
}
