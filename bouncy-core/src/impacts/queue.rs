//! The coming events: at most one for each ball, in a binary heap by time.

use crate::surfaces::Other;

/// A ball's entry in the queue.
#[derive(Clone, Copy, Default)]
pub(crate) struct Agenda {
    /// One more than its place in the heap; zero when nothing is due.
    place: u32,
    other: u32,
    /// The other ball's `turns` when the event was foreseen.
    other_turns: u16,
    /// Counts the ball's changes of course, so that events foreseen before one can be told apart.
    turns: u16,
}

impl Agenda {
    pub const BLANK: Self = Self { place: 0, other: 0, other_turns: 0, turns: 0 };
}

/// An entry of the heap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Due {
    /// The bits of a time, which order as the time does.
    time: u32,
    ball: u32,
}

impl Due {
    pub const BLANK: Self = Self { time: 0, ball: 0 };
}

pub(crate) struct Event {
    pub time: f32,
    pub ball: usize,
    /// `None` if the other ball has since changed course.
    pub other: Option<Other>,
}

pub(crate) struct Queue<'a> {
    agendas: &'a mut [Agenda],
    heap: &'a mut [Due],
    len: usize,
}

impl<'a> Queue<'a> {
    pub fn new(agendas: &'a mut [Agenda], heap: &'a mut [Due]) -> Self {
        Self { agendas, heap, len: 0 }
    }

    /// Makes this the ball's next event, unless it has an earlier one. Says whether it had another
    /// within `window` of this one.
    #[inline]
    pub fn offer(&mut self, ball: usize, time: f32, other: Other, window: f32) -> bool {
        let (due, agenda) =
            (Due { time: time.abs().to_bits(), ball: ball as u32 }, self.agendas[ball]);
        let (mut place, mut is_tied) = (self.len, false);
        if let Some(taken) = (agenda.place as usize).checked_sub(1) {
            let earlier = self.heap[taken].time;
            is_tied =
                (f32::from_bits(earlier) - time).abs() <= window && agenda.other != other.pack();
            if earlier <= due.time {
                return is_tied;
            }
            place = taken;
        } else {
            self.len += 1;
        }
        if let Other::Ball(other) = other {
            self.agendas[ball].other_turns = self.agendas[other].turns;
        }
        self.agendas[ball].other = other.pack();
        self.raise(place, due);
        is_tied
    }

    /// Whether one of the next few events is due by `time`, and involves just one of two balls.
    #[inline]
    pub fn involves(&self, balls: [usize; 2], time: f32) -> bool {
        /// The top three levels of the heap.
        const NEXT_FEW: usize = 7;
        let (next, time) = (&self.heap[..self.len.min(NEXT_FEW)], time.to_bits());
        let involves = |due: &Due| {
            let other = self.agendas[due.ball as usize].other;
            let is_one = |end: u32| balls.iter().any(|&ball| ball as u32 == end);
            // An event of both is this same impact, as the other ball foresaw it.
            is_one(due.ball) != is_one(other)
        };
        next.first().is_some_and(|due| due.time <= time)
            && next.iter().any(|due| due.time <= time && involves(due))
    }

    /// Notes that a ball has changed course, which voids every event foreseen for it.
    pub fn turn(&mut self, ball: usize) {
        self.void_events_with(ball);
        self.cancel(ball);
    }

    /// Voids the events that others have foreseen with a ball.
    #[inline(always)]
    pub fn void_events_with(&mut self, ball: usize) {
        self.agendas[ball].turns = self.agendas[ball].turns.wrapping_add(1);
    }

    /// The balls of the next event. It also asks for the entries of those that may come after it.
    #[inline]
    pub fn peek(&self) -> Option<[usize; 2]> {
        for due in self.heap[..self.len].iter().take(3) {
            crate::simd::prefetch(self.agendas, due.ball as usize);
        }
        let ball = self.heap[..self.len].first()?.ball as usize;
        match Other::unpack(self.agendas[ball].other) {
            Other::Ball(other) => Some([ball, other]),
            _ => Some([ball; 2]),
        }
    }

    /// Takes the earliest event, if it is due by `horizon`.
    pub fn pop(&mut self, horizon: f32) -> Option<Event> {
        let Due { time, ball } = *self.heap[..self.len].first()?;
        let (time, ball) = (f32::from_bits(time), ball as usize);
        if time > horizon {
            return None;
        }
        self.cancel(ball);
        let agenda = self.agendas[ball];
        let other = match Other::unpack(agenda.other) {
            Other::Ball(other) if self.agendas[other].turns != agenda.other_turns => None,
            other => Some(other),
        };
        Some(Event { time, ball, other })
    }

    pub fn clear(&mut self) {
        for &Due { ball, .. } in &self.heap[..self.len] {
            self.agendas[ball as usize].place = 0;
        }
        self.len = 0;
    }

    #[cfg(feature = "lane-choice")]
    pub fn validate(&self) {
        assert!(self.agendas.iter().all(|agenda| agenda.place == 0), "an event left in the queue");
    }

    fn cancel(&mut self, ball: usize) {
        let Some(mut hole) =
            (core::mem::take(&mut self.agendas[ball].place) as usize).checked_sub(1)
        else {
            return;
        };
        self.len -= 1;
        if hole == self.len {
            return;
        }
        // Sinking the hole to the bottom and raising the last entry from there takes fewer
        // unpredictable branches than sinking that entry.
        while 2 * hole + 1 < self.len {
            let left = 2 * hole + 1;
            let child = left
                + usize::from(
                    (left + 1 < self.len) & (self.heap[left + 1].time < self.heap[left].time),
                );
            self.put(hole, self.heap[child]);
            hole = child;
        }
        self.raise(hole, self.heap[self.len]);
    }

    fn raise(&mut self, mut place: usize, entry: Due) {
        while place > 0 && entry.time < self.heap[(place - 1) / 2].time {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, entry);
    }

    #[inline]
    fn put(&mut self, place: usize, entry: Due) {
        self.heap[place] = entry;
        self.agendas[entry.ball as usize].place = place as u32 + 1;
    }
}
