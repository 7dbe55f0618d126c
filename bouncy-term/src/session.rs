//! Takes the terminal over, and gives it back exactly once however the program ends.

use std::io::{self, Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

use crate::events::wait_for_quiet_input;

/// Read and written only with standard output locked, so no frame can follow the restoring codes.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode, on its alternate screen and reporting the mouse, until dropped.
pub struct Session(());

impl Session {
    /// From here on a panic in any thread restores the terminal, prints its message and exits.
    pub fn start() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
            process::exit(101);
        }));
        let session = Self(());
        session.take()?;
        Ok(session)
    }

    pub(crate) fn take(&self) -> io::Result<()> {
        let mut out = stdout().lock();
        // crossterm skips enabling raw mode if it believes it is on, but a shell may have reset it.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        if !TAKEN.swap(true, Ordering::Relaxed) {
            execute!(out, EnterAlternateScreen, EnableMouseCapture, cursor::Hide)?;
        }
        Ok(())
    }

    pub(crate) fn write(frame: &[u8]) -> io::Result<()> {
        let mut out = stdout().lock();
        if TAKEN.load(Ordering::Relaxed) {
            out.write_all(frame)?;
        }
        out.flush()
    }

    /// What Ctrl-Z does outside raw mode: signals the whole job, so that a wrapper script stops too.
    #[cfg(unix)]
    pub(crate) fn suspend_job(&self) -> io::Result<()> {
        use rustix::process::{Signal, getpgrp, getpid, kill_current_process_group, kill_process};

        restore();
        if rustix::termios::tcgetpgrp(stdout()) == Ok(getpgrp()) {
            Ok(kill_current_process_group(Signal::TSTP)?)
        } else {
            Ok(kill_process(getpid(), Signal::TSTP)?)
        }
    }

    /// Returns when the process is continued.
    #[cfg(unix)]
    pub(crate) fn stop_process(&self) -> io::Result<()> {
        restore();
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: they mean that there is no terminal left to restore.
fn restore() {
    let mut out = stdout().lock();
    if TAKEN.swap(false, Ordering::Relaxed) {
        execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show).ok();
        wait_for_quiet_input();
        terminal::disable_raw_mode().ok();
    }
}
