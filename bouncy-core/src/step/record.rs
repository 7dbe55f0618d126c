//! Recording impacts. Ids and tags are filled in afterwards, in one pass that can wait on many
//! cache misses at once.

use super::Engine;
use crate::Vec2;
use crate::event::count;
use crate::id::Key;
use crate::store::{Other, Record, key_of};

impl Engine<'_> {
    pub(super) fn record_impact(
        &mut self,
        ball: usize,
        other: Other,
        time: f32,
        normal: Vec2,
        impulse: f32,
    ) {
        let record = Record {
            ball: Key { slot: ball as u32, generation: 0 },
            other: Key { slot: other.pack(), generation: 0 },
            time: self.elapsed + self.frame.now + time,
            point: self.balls.position(ball) - normal * self.balls.radius(ball),
            vector: normal,
            impulse,
            ..Record::BLANK
        };
        count(&mut self.report.impacts);
        if !self.log.push_impact(record) {
            count(&mut self.report.lost_events);
        }
    }

    /// Turns indices into ids in the impacts from `first` on. Call it before any ball changes place.
    #[cfg_attr(small, inline(never))]
    pub(super) fn name_impacts(&mut self, first: usize) {
        let balls = &self.balls;
        for at in first..self.log.book.impacts.end {
            let record = self.log.at(at);
            let mut ball = record.ball.slot as usize;
            match Other::unpack(record.other.slot) {
                Other::Ball(other) => {
                    // The lower slot comes first, whatever order the balls are kept in.
                    let is_turned = balls.details[other].slot < balls.details[ball].slot;
                    let second = [other, ball][usize::from(is_turned)];
                    ball = ball + other - second;
                    record.vector *= [1.0, -1.0][usize::from(is_turned)];
                    (record.other, record.other_tag) =
                        (balls.key(second), balls.details[second].tag);
                }
                Other::Obstacle(slot) => {
                    record.other.generation = key_of(self.obstacles.slots, slot).generation;
                    record.other_tag = self.obstacles.get(slot).tag;
                }
                _ => {}
            }
            (record.ball, record.tag) = (balls.key(ball), balls.details[ball].tag);
        }
    }
}
