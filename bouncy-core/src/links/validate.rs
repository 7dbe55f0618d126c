//! Checking the links' tables against each other, and against the balls.

use super::{Group, Links, strands_of};
use crate::bodies::flags;
use crate::{LinkKind, Vec2};

impl Links<'_, '_> {
    pub fn validate(&self) {
        self.book.slots.validate(self.slots);
        self.validate_lists();
        let (mut nodes, mut bars) = (0, 0);
        for number in self.group_numbers() {
            let group = &self.groups[number];
            assert_eq!((group.members().start, group.bars().start), (nodes, bars), "a gap");
            (nodes, bars) =
                (group.members().end + usize::from(group.is_anchored), group.bars().end);
            self.validate_group(number, group);
        }
        assert!(self.book.groups == 0 || bars == self.book.len(), "a link in no group");
    }

    /// Each link is on the list of each of its balls, and nothing else is on any.
    fn validate_lists(&self) {
        let mut ends = 0;
        for (_, slot) in self.book.slots.taken(self.slots) {
            let strand = &self.strands[slot];
            let is_there = |end: u32| self.bodies.index_of(end).is_some();
            assert!(strand.ends.into_iter().all(is_there), "a link to a missing ball");
            assert!(strand.tension.is_finite(), "a link's tension");
            assert!(strand.wraps.is_within(f32::MAX), "a link's laps of the box");
            assert!(strand.direction.is_within(2.0), "a link's direction");
            ends += if strand.is_anchored() { 1 } else { 2 };
        }
        for (end, fitting) in (0..).zip(&*self.fittings) {
            let is_there = self.bodies.index_of(end).is_some();
            assert!(is_there || fitting.force == Vec2::ZERO, "a force on a missing ball");
            for slot in strands_of(self.strands, end, fitting.first_link) {
                assert!(self.slots[slot].is_taken(), "a removed link on a list");
                assert!(self.strands[slot].ends.contains(&end), "another ball's link on a list");
                assert!(ends > 0, "a list of links that is too long");
                ends -= 1;
            }
        }
        assert_eq!(ends, 0, "a link that is not on its ball's list");
    }

    fn validate_group(&self, number: usize, group: &Group) {
        for node in group.members() {
            let ball = self.ball_at(node);
            assert_eq!(self.node_of(ball), Some(node), "a ball's node");
            assert_eq!(self.group_of(ball), Some(number), "a node's group");
            let unlike = self.bodies.word(ball) ^ self.flags_of(group);
            assert_eq!(unlike & flags::ASLEEP, 0, "a group that is partly asleep");
            // A ball that the caller has moved rejoins its group at the next frame.
            let is_placed = |node| self.bodies.is(self.ball_at(node), flags::PLACED);
            let is_alike = unlike & flags::SOLVED == 0 || group.members().any(is_placed);
            assert!(is_alike, "a group that is partly solved");
        }
        for at in group.bars() {
            let (bar, first) = (&self.bars[at], group.members().start);
            assert!(self.slots[bar.slot as usize].is_taken(), "a bar of a removed link");
            let strand = &self.strands[bar.slot as usize];
            let [child, parent] = bar.ends().map(|end| first + end);
            let own = usize::from(bar.is_reversed);
            assert_eq!(self.nodes[child].slot, strand.ends[own], "a bar's child");
            if strand.is_anchored() {
                assert!(group.is_anchored && parent == group.members().end, "a bar's anchor");
            } else {
                assert_eq!(self.nodes[parent].slot, strand.ends[1 - own], "a bar's parent");
            }
            let is_hard = group.hard_bars().contains(&at);
            assert_eq!(is_hard, strand.kind != LinkKind::Spring, "the order of the bars");
        }
    }
}
