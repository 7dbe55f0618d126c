//! Stopping on a signal only once the unfinished files are gone.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Holds back Ctrl-C and SIGTERM until it is dropped. A second one acts at once.
#[derive(Default)]
pub struct Interrupt {
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    pub fn hold_back(&self) -> io::Result<()> {
        let impatient = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, impatient.clone())?;
            flag::register(signal, impatient.clone())?;
            flag::register_usize(signal, self.signal.clone(), signal as usize)?;
        }
        // Once this is caught, a write past the file size limit is an error like a full disk.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(())
    }

    pub fn check(&self) -> io::Result<()> {
        match self.signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            _ => Err(io::ErrorKind::Interrupted.into()),
        }
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        if let signal @ 1.. = self.signal.load(Ordering::Relaxed) {
            // If this fails, the error from `check` ends the program instead.
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
