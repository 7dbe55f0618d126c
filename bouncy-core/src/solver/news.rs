//! What a pass has to say of a few of its contacts, which only one thread can act on.

use super::pass::Pairs;
use crate::bodies::{Bodies, flags};
use crate::events::{Budget, Hit, Log};
use crate::frame::Frame;
use crate::simd::Lanes;
use crate::surfaces::Other;

#[derive(Clone, Copy)]
pub(super) enum News {
    /// Its balls are closing too fast for lasting contact.
    Impact,
    /// A player would notice it, or a touch begins with it.
    Knock { speed: f32, impulse: f32 },
    /// Its balls are so deep in each other that the line between them means little.
    Buried,
}

/// The contact that news is of. Lending all the columns would bring back their bounds checks.
pub(super) struct Pair<'p> {
    at: usize,
    ball: usize,
    other: usize,
    limit: &'p mut f32,
}

/// A pass gives it at most one piece of news of each contact, in the order of the list.
pub(super) trait Listener {
    fn act(&mut self, news: News, pair: Pair);

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn hear(&mut self, news: News, pairs: &mut Pairs, at: usize) {
        let (ball, other) = (pairs.ball[at] as usize, pairs.other[at] as usize);
        self.act(news, Pair { at, ball, other, limit: &mut pairs.contacts.limit[at] });
    }

    /// Hears of the contacts in some lanes, which are knocks unless they are among the `impacts`.
    #[inline(always)]
    fn hear_lanes<L: Lanes>(
        &mut self,
        [lanes, impacts]: [u32; 2],
        [speed, impulse]: [L; 2],
        pairs: &mut Pairs,
        at: usize,
    ) {
        let (mut speeds, mut impulses) = ([0.0; 8], [0.0; 8]);
        speed.store(&mut speeds, 0);
        impulse.store(&mut impulses, 0);
        for lane in (0..L::WIDTH).filter(|lane| L::WIDTH == 1 || lanes >> lane & 1 != 0) {
            let knock = News::Knock { speed: speeds[lane], impulse: impulses[lane] };
            self.hear(
                if impacts >> lane & 1 == 0 { knock } else { News::Impact },
                pairs,
                at + lane,
            );
        }
    }
}

/// Acts on news at once.
pub(super) struct Herald<'s, 'a> {
    pub bodies: &'s mut Bodies<'a>,
    pub log: &'s mut Log<'a>,
    pub frame: &'s Frame,
    /// Seconds since the start of the frame.
    pub time: f32,
}

impl Herald<'_, '_> {
    /// The slowest knock that it is to be told of. A touch begins at any speed.
    #[inline(always)]
    pub fn faintest(bodies: &Bodies, frame: &Frame) -> f32 {
        if bodies.touch_code().is_some() { f32::MIN } else { frame.audible }
    }

    fn tell(&mut self, ball: usize, other: usize, speed: f32, impulse: f32) {
        if let Some(touches) = self.bodies.touch_code() {
            (touches.knock)(self.bodies, &mut self.log.report, ball, other);
            if speed <= self.frame.audible {
                return;
            }
        }
        let (normal, _) = self.bodies.offset(ball, other).direction().unwrap_or_default();
        let other = Other::Ball(other);
        let time = self.frame.start + self.time;
        self.log.record(self.bodies, Hit { ball, other, time, normal, speed, impulse });
    }
}

impl Listener for Herald<'_, '_> {
    #[cold]
    fn act(&mut self, news: News, Pair { ball, other, limit, .. }: Pair) {
        match news {
            News::Impact if Budget::have_shares(self.bodies, ball, other) => {
                self.bodies.raise(ball, flags::ALERT);
            }
            // A rattle that has gone on so long is lasting contact, however fast it is.
            News::Impact => *limit = f32::MAX,
            News::Knock { speed, impulse } => self.tell(ball, other, speed, impulse),
            News::Buried => {
                self.bodies.raise(ball, flags::BURIED);
                self.bodies.raise(other, flags::BURIED);
            }
        }
    }
}

/// News that waits for the [`Herald`].
#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub(super) at: u32,
    pub(super) news: News,
}

impl Note {
    pub const BLANK: Self = Self { at: 0, news: News::Impact };
}

/// Keeps the news of one patch.
pub(super) struct Notebook<'n> {
    notes: &'n mut [Note],
    len: usize,
    /// Where in the list the pairs that it hears of are counted from.
    pub first_pair: usize,
}

impl<'n> Notebook<'n> {
    pub fn new(notes: &'n mut [Note]) -> Self {
        Self { notes, len: 0, first_pair: 0 }
    }

    #[inline(always)]
    pub fn has_room_for(&self, contacts: usize) -> bool {
        self.len + contacts <= self.notes.len()
    }

    pub fn close(self) -> &'n [Note] {
        &self.notes[..self.len]
    }
}

impl Listener for Notebook<'_> {
    #[cold]
    fn act(&mut self, news: News, Pair { at, .. }: Pair) {
        self.notes[self.len] = Note { at: (self.first_pair + at) as u32, news };
        self.len += 1;
    }
}
