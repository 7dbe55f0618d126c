//! Writes frames on a thread of its own, so that a slow terminal never holds up the keys.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread;

use crate::events::Event;
use crate::session::Session;

pub(crate) struct Link {
    frames: Sender<Vec<u8>>,
    busy: Arc<AtomicBool>,
}

impl Link {
    pub fn open(events: Sender<Event>) -> Self {
        let (frames, queue) = channel::<Vec<u8>>();
        let busy = Arc::new(AtomicBool::new(false));
        let writing = Arc::clone(&busy);
        thread::spawn(move || {
            while queue.recv().is_ok_and(|frame| Session::write(&frame).is_ok()) {
                writing.store(false, Ordering::Release);
            }
            events.send(Event::Quit).ok();
        });
        Self { frames, busy }
    }

    /// Whether the last frame is still on its way. Frames due meanwhile are never built.
    pub fn is_busy(&self) -> bool {
        self.busy.load(Ordering::Acquire)
    }

    pub fn send(&self, frame: Vec<u8>) {
        if !frame.is_empty() {
            self.busy.store(true, Ordering::Release);
            self.frames.send(frame).ok();
        }
    }
}
