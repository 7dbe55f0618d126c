//! Gathers keys, the mouse and signals into one queue.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crate::escapes::{Escapes, PATIENCE};

pub(crate) enum Event {
    Terminal(crossterm::event::Event),
    #[cfg(unix)]
    Suspend,
    /// The process was stopped and goes on; a shell may have used the terminal meanwhile.
    #[cfg(unix)]
    Resume,
    Quit,
}

static INPUT_ARRIVED: AtomicBool = AtomicBool::new(false);

/// Reads the terminal on a thread of its own: crossterm spins for ever once the terminal has gone,
/// and the main thread must stay free to notice that and exit.
pub(crate) fn forward_input(events: Sender<Event>) {
    thread::spawn(move || {
        let mut escapes = Escapes::default();
        while let Ok(read) = read(&mut escapes) {
            for event in read {
                events.send(Event::Terminal(event)).ok();
            }
        }
        events.send(Event::Quit).ok();
    });
}

fn read(escapes: &mut Escapes) -> io::Result<Vec<crossterm::event::Event>> {
    if escapes.is_waiting() && !crossterm::event::poll(PATIENCE)? {
        return Ok(escapes.expire().into_iter().collect());
    }
    let event = crossterm::event::read()?;
    INPUT_ARRIVED.store(true, Ordering::Relaxed);
    // The Windows console reports whole keys.
    Ok(if cfg!(windows) { vec![event] } else { escapes.push(event) })
}

/// Gives the reading thread time to swallow mouse reports that were already on their way.
pub(crate) fn wait_for_quiet_input() {
    for _ in 0..10 {
        INPUT_ARRIVED.store(false, Ordering::Relaxed);
        thread::sleep(Duration::from_millis(60));
        if !INPUT_ARRIVED.load(Ordering::Relaxed) {
            break;
        }
    }
}

#[cfg(unix)]
pub(crate) fn forward_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGTSTP};

    let watched = bouncy_app::ending_signals().into_iter().chain([SIGCONT, SIGTSTP]);
    let mut signals = signal_hook::iterator::Signals::new(watched)?;
    thread::spawn(move || {
        for signal in &mut signals {
            let event = match signal {
                SIGTSTP => Event::Suspend,
                SIGCONT => Event::Resume,
                _ => {
                    // A terminal that has stopped reading would block the restoring write for ever.
                    thread::spawn(move || {
                        thread::sleep(Duration::from_secs(5));
                        crossterm::terminal::disable_raw_mode().ok();
                        signal_hook::low_level::emulate_default_handler(signal)
                    });
                    Event::Quit
                }
            };
            events.send(event).ok();
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn forward_signals(_events: Sender<Event>) -> io::Result<()> {
    Ok(())
}
