//! How a large world is cut up.

use core::ops::Range;

pub(crate) const MOST_PATCHES: usize = crate::limits::MAX_TASKS;
/// A world has this many balls for the square of its patches. Each one's border and last packets
/// are slower, so more would cost a step without a pool.
const BALLS_A_SQUARE: usize = 384;
/// A patch is made of whole branches of the tree, and of enough in a row to keep its border short.
const BRANCH: usize = 64;
const BLOCK: usize = 2 * BRANCH;

/// Equal runs of the balls' spatial order, and so compact pieces of the plane.
#[derive(Clone, Copy)]
pub(crate) struct Patches {
    size: usize,
    balls: usize,
}

impl Patches {
    /// The balls of the smallest world that is cut.
    pub const FEWEST_BALLS: usize = 2048;

    /// Their number is a power of two, which most pools can share out evenly.
    pub fn of(balls: usize) -> Option<Self> {
        let count = || (1 << (balls / BALLS_A_SQUARE).isqrt().ilog2()).min(MOST_PATCHES);
        (balls >= Self::FEWEST_BALLS)
            .then(|| Self { size: balls.div_ceil(count()).next_multiple_of(BLOCK), balls })
    }

    /// The smallest that work, so that tests can cut small worlds.
    pub fn finest(balls: usize) -> Option<Self> {
        let size = balls.div_ceil(MOST_PATCHES).next_multiple_of(BRANCH);
        (balls > 0).then_some(Self { size, balls })
    }

    pub fn count(self) -> usize {
        self.balls.div_ceil(self.size)
    }

    pub fn size(self) -> usize {
        self.size
    }

    /// The balls of each.
    pub fn all(self) -> impl Iterator<Item = Range<usize>> + Clone {
        self.within(0..self.balls)
    }

    /// Cuts a span of balls where their patches meet.
    pub fn within(self, balls: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
        let (Range { start, end }, size) = (balls, self.size);
        (start / size..if start < end { end.div_ceil(size) } else { 0 })
            .map(move |patch| (patch * size).max(start)..((patch + 1) * size).min(end))
    }

    /// Cuts any span into as many equal parts as there are patches.
    pub fn evenly(self, items: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
        let size = items.len().div_ceil(self.count()).max(1);
        items.clone().step_by(size).map(move |start| start..(start + size).min(items.end))
    }
}
