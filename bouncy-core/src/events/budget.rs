//! The bounds that keep a step's work near linear in the number of balls.

use super::{Report, count};
use crate::bodies::{Bodies, flags};
use crate::limits::{MAX_SPEED, MAX_SPEED_IN_RADII};
use crate::simd::{Lanes, Wide};

/// Impacts and long searches that each ball may have in a frame before it draws on the spare work.
const SHARE: u32 = 64;
/// The spare work of a step: enough for the thousands of impacts that a light ball has between a
/// wall and a heavy one, and more for each ball.
const SPARE: usize = 32_768;
const SPARE_PER_BALL: usize = 64;
/// Boxes that a search may visit for each unit of work.
const VISITS_PER_WORK: u32 = 16;
/// A long step is cut into frames until they add up to this many for all the balls, or to
/// `FRAMES_IN_ANY_WORLD`.
const BALL_FRAMES: usize = 16_384;
const FRAMES_IN_ANY_WORLD: usize = 64;
const CURVED_BALL_FRAMES: usize = 2048;

pub(crate) struct Budget {
    /// Work left for balls that have used up their own share.
    spare: usize,
    /// Events, searches, pairs found and contacts solved.
    done: usize,
    cut_short: u32,
    /// Knocks that balls may yet have in this frame while they wait for the solver.
    patience: usize,
}

impl Budget {
    pub fn new(balls: usize) -> Self {
        Self { spare: SPARE + SPARE_PER_BALL * balls, done: 0, cut_short: 0, patience: 0 }
    }

    /// The work that a ball has had in this frame, as far as its share goes.
    #[inline(always)]
    pub fn spent_on(bodies: &Bodies, ball: usize) -> u32 {
        bodies.word(ball) / flags::WORK_UNIT
    }

    /// Whether a ball has any of its own share left.
    #[inline(always)]
    pub fn has_share(bodies: &Bodies, ball: usize) -> bool {
        Self::spent_on(bodies, ball) < SHARE
    }

    #[inline]
    pub fn have_shares(bodies: &Bodies, a: usize, b: usize) -> bool {
        Self::has_share(bodies, a) && Self::has_share(bodies, b)
    }

    /// Takes one unit of work for a ball, and says whether there was any left.
    ///
    /// A ball with none left is spent: it meets no more balls in this frame, and surfaces stop it
    /// dead. If even that goes on too long it stands still, so that it never passes through one.
    #[inline]
    pub fn spend(&mut self, bodies: &mut Bodies, ball: usize) -> bool {
        self.done += 1;
        if Self::has_share(bodies, ball) {
            bodies.flags[ball] += flags::WORK_UNIT;
        } else if self.spare > 0 {
            self.spare -= 1;
        } else {
            self.overdraw(bodies, ball);
            return false;
        }
        true
    }

    #[cold]
    fn overdraw(&mut self, bodies: &mut Bodies, ball: usize) {
        if !bodies.is(ball, flags::SPENT) {
            bodies.raise(ball, flags::SPENT);
            self.cut_short();
        }
        match bodies.word(ball).checked_add(flags::WORK_UNIT) {
            Some(word) => bodies.flags[ball] = word,
            None => bodies.mark(ball, flags::STALLED),
        }
    }

    /// Charges a ball for the visits of a search so far, and says whether it could pay.
    #[inline]
    pub fn pay_for(&mut self, bodies: &mut Bodies, ball: usize, visits: &mut u32) -> bool {
        let mut has_paid = true;
        while *visits >= VISITS_PER_WORK {
            *visits -= VISITS_PER_WORK;
            has_paid &= self.spend(bodies, ball);
        }
        has_paid
    }

    /// Counts work that has a bound of its own.
    #[inline]
    pub fn note(&mut self, work: usize) {
        self.done = self.done.saturating_add(work);
    }

    pub fn allow_waiting(&mut self, knocks: usize) {
        self.patience = knocks;
    }

    /// Counts a knock between balls that wait for the solver, and says whether they have had enough.
    pub fn note_waiting(&mut self) -> bool {
        self.patience = self.patience.saturating_sub(1);
        self.patience == 0
    }

    pub fn cut_short(&mut self) {
        count(&mut self.cut_short);
    }

    /// Reports what was cut short, and gives the work done.
    pub fn close(&self, report: &mut Report) -> u32 {
        report.cut_short = self.cut_short;
        self.done.min(u32::MAX as usize) as u32
    }
}

/// The most frames that one step is cut into.
pub(crate) fn most_frames(balls: usize) -> usize {
    (BALL_FRAMES / (balls + 1)).max(FRAMES_IN_ANY_WORLD)
}

/// The most parts that a frame is cut into for the sake of a few balls' curved paths.
pub(crate) fn spare_frames(bodies: &Bodies) -> usize {
    CURVED_BALL_FRAMES / (bodies.awake().len() + 1)
}

/// The fewest equal parts of `whole` that are no longer than `longest`, but at most `most`.
#[inline(never)]
pub(crate) fn parts(whole: f32, longest: f32, most: usize) -> usize {
    let parts = whole / longest;
    (parts as usize).saturating_add(usize::from((parts as usize as f32) < parts)).min(most).max(1)
}

/// A velocity slowed to the speed cap, and the lanes in which it was above it.
#[cfg_attr(not(small), inline(always))]
pub(crate) fn capped<L: Lanes>(velocity: Wide<L>, radius: L) -> (Wide<L>, u32) {
    /// So that a velocity that has been capped is not counted again.
    const LEEWAY: f32 = 1.0001;
    /// The largest component whose square is a float.
    const SQUARABLE: f32 = 1e18;
    let cap = (radius * L::splat(MAX_SPEED_IN_RADII)).lesser(L::splat(MAX_SPEED / 10.0));
    let is_above = (cap * cap * L::splat(LEEWAY)).below(velocity.dot(velocity));
    match L::bits(is_above) {
        0 => (velocity, 0),
        lanes => {
            let velocity = velocity.within(L::splat(SQUARABLE));
            (Wide::select(is_above, velocity * (cap / velocity.length()), velocity), lanes)
        }
    }
}
