//! Ends the run if a call never returns.

use crate::Storage;
use crate::call::Call;
use std::io::{Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;
use std::{process, thread};

/// The slowest step that sequences are known to make takes about 20 s. A sequence may have several
/// like it, so it is each call that is timed.
const HANG: Duration = Duration::from_secs(60);

static HAS_CALLED: AtomicBool = AtomicBool::new(false);

pub fn note_call() {
    HAS_CALLED.store(true, Relaxed);
}

/// Watches the sequence last sent to it.
pub fn start() -> Sender<(Storage, Vec<Call>)> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        let mut running = (Storage::Empty, Vec::new());
        loop {
            match receiver.recv_timeout(HANG) {
                Ok(sequence) => running = sequence,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) if HAS_CALLED.swap(false, Relaxed) => {}
                Err(RecvTimeoutError::Timeout) => {
                    // Past the test harness, which would never print what it has captured.
                    _ = writeln!(stderr(), "this sequence hangs: {running:?}");
                    process::exit(1);
                }
            }
        }
    });
    sender
}
