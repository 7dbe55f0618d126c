//! The coming events: at most one for each ball, in a binary heap by time.

use super::Other;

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

pub(crate) struct Event {
    pub time: f32,
    pub ball: usize,
    /// `None` if the other ball has since changed course.
    pub other: Option<Other>,
}

pub(crate) struct Queue<'a> {
    agendas: &'a mut [Agenda],
    /// The bits of a time, which order as the time does, and a ball.
    heap: &'a mut [[u32; 2]],
    len: usize,
}

impl<'a> Queue<'a> {
    pub fn new(agendas: &'a mut [Agenda], heap: &'a mut [[u32; 2]]) -> Self {
        Self { agendas, heap, len: 0 }
    }

    /// Two words a ball, which other phases borrow while the queue is empty.
    pub fn scratch(&mut self) -> &mut [u32] {
        debug_assert_eq!(self.len, 0);
        self.heap.as_flattened_mut()
    }

    /// Makes this the ball's next event, unless it has an earlier one.
    pub fn offer(&mut self, ball: usize, time: f32, other: Other) {
        let time = time.abs().to_bits();
        let place = match self.agendas[ball].place as usize {
            0 => {
                self.len += 1;
                self.len - 1
            }
            place if time < self.heap[place - 1][0] => place - 1,
            _ => return,
        };
        if let Other::Ball(other) = other {
            self.agendas[ball].other_turns = self.agendas[other].turns;
        }
        self.agendas[ball].other = other.pack();
        self.raise(place, [time, ball as u32]);
    }

    /// Notes that a ball has changed course, which voids every event foreseen for it.
    pub fn turn(&mut self, ball: usize) {
        self.agendas[ball].turns = self.agendas[ball].turns.wrapping_add(1);
        self.cancel(ball);
    }

    /// The balls of the next event. It also asks for the entries of those that may come after it.
    #[inline]
    pub fn peek(&self) -> Option<[usize; 2]> {
        for &[_, later] in self.heap[..self.len].iter().take(3) {
            crate::simd::prefetch(self.agendas, later as usize);
        }
        let ball = self.heap[..self.len].first()?[1] as usize;
        match Other::unpack(self.agendas[ball].other) {
            Other::Ball(other) => Some([ball, other]),
            _ => Some([ball; 2]),
        }
    }

    /// Takes the earliest event, if it is due by `horizon`.
    pub fn pop(&mut self, horizon: f32) -> Option<Event> {
        let [time, ball] = *self.heap[..self.len].first()?;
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
        for &[_, ball] in &self.heap[..self.len] {
            self.agendas[ball as usize].place = 0;
        }
        self.len = 0;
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
                    (left + 1 < self.len) & (self.heap[left + 1][0] < self.heap[left][0]),
                );
            self.put(hole, self.heap[child]);
            hole = child;
        }
        self.raise(hole, self.heap[self.len]);
    }

    fn raise(&mut self, mut place: usize, entry: [u32; 2]) {
        while place > 0 && entry[0] < self.heap[(place - 1) / 2][0] {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, entry);
    }

    #[cfg_attr(not(small), inline(always))]
    fn put(&mut self, place: usize, entry: [u32; 2]) {
        self.heap[place] = entry;
        self.agendas[entry[1] as usize].place = place as u32 + 1;
    }
}
