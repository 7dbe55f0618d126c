//! Drafting the pairs that every patch has found, all at once.

use super::Draft;
use crate::bodies::{Bodies, flags};
use crate::broadphase::Finds;
use crate::islands::{Stiffness, Stiffnesses};
use crate::pool::Divisible;

impl Draft<'_, '_> {
    pub fn has_room_for(&mut self, pairs: usize) -> bool {
        self.contacts.holds(self.len + pairs)
    }

    /// Does what [`add_pairs`](Self::add_pairs) would for the pairs that are known to be listed.
    /// There must be room.
    pub fn add_by_patches<'f>(
        &mut self,
        bodies: &mut Bodies,
        patches: impl Iterator<Item = &'f Finds<'f>> + Clone,
    ) {
        let first = self.len;
        let pairs: usize = patches.clone().map(Finds::listed_count).sum();
        let (crew, mut words) = (bodies.crew_for(pairs), &mut *bodies.flags);
        let mut draft = self.columns().new;
        draft.take_front(first);
        let words = words.parts(patches.clone().map(Finds::balls));
        let parts = patches.clone().zip(words).filter(|(finds, _)| finds.listed_count() > 0);
        let gathered = crew.collect(
            parts.map(|(finds, words)| (finds, words, draft.take_front(finds.listed_count()))),
            |(finds, (balls, words), mut draft)| {
                let (mut stiffnesses, mut differences) = (Stiffnesses::NONE, 0);
                for (at, [ball, other]) in finds.listed().enumerate() {
                    draft.ball.set(at, ball);
                    draft.other.set(at, other);
                    let [a, b] = [ball, other].map(|end| (end as usize).wrapping_sub(balls.start));
                    if let (Some(&first), Some(&second)) = (words.get(a), words.get(b)) {
                        (words[a], words[b]) = (first | flags::MARKED, second | flags::MARKED);
                        differences |= first ^ second;
                        stiffnesses.insert(Stiffness::from_bits(first));
                    }
                }
                (stiffnesses, differences & flags::STIFFNESS != 0)
            },
        );
        for (stiffnesses, joins_islands) in gathered.into_iter().flatten() {
            stiffnesses.iter().for_each(|stiffness| self.stiffnesses.insert(stiffness));
            self.joins_islands |= joins_islands;
        }
        for [ball, other] in patches.flat_map(Finds::listed_over_border) {
            self.note_link(bodies, ball as usize, other as usize);
        }
        self.len += pairs;
    }
}
