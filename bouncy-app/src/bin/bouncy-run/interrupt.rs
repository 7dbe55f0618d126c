//! Deleting the unfinished files when a signal ends the run.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io, process, thread};

use bouncy_app::{AtomicFile, Overwrite};
use signal_hook::{flag, low_level};

/// How often to look for a signal. Windows has no way to wait for one.
const WATCH_PERIOD: Duration = Duration::from_millis(20);

/// Watches from a thread of its own, since one step, picture or write may take any time.
#[derive(Clone, Default)]
pub struct Interrupt {
    signal: Arc<AtomicUsize>,
    unfinished: Arc<Mutex<Vec<PathBuf>>>,
}

impl Interrupt {
    pub fn watch(&self) -> io::Result<()> {
        #[cfg(unix)]
        let signals = bouncy_app::ending_signals();
        #[cfg(not(unix))]
        let signals = [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM];
        for signal in signals {
            flag::register_usize(signal, self.signal.clone(), signal as usize)?;
        }
        // Once this is caught, a write past the file size limit is an error like a full disk.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let watcher = self.clone();
        let watch = move || {
            loop {
                thread::sleep(WATCH_PERIOD);
                drop(watcher.hold_back());
            }
        };
        thread::Builder::new().spawn(watch).map(drop)
    }

    /// A file that a signal does not leave behind.
    pub fn create(&self, path: &Path) -> io::Result<AtomicFile> {
        let mut unfinished = self.hold_back();
        let file = AtomicFile::create(path, Overwrite::Allow)?;
        unfinished.push(file.temporary_path().to_owned());
        Ok(file)
    }

    /// Ends the process if a signal has come. A later one waits until the guard is dropped.
    pub fn hold_back(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        let unfinished = self.unfinished.lock().unwrap_or_else(PoisonError::into_inner);
        if let signal @ 1.. = self.signal.load(Ordering::Relaxed) as i32 {
            for path in unfinished.iter() {
                fs::remove_file(path).ok();
            }
            low_level::emulate_default_handler(signal).ok();
            // If that failed, this is the status that a shell would have reported.
            process::exit(128 + signal);
        }
        unfinished
    }
}

/// A signal decides the exit status, even if the run ended before the watcher saw it.
impl Drop for Interrupt {
    fn drop(&mut self) {
        drop(self.hold_back());
    }
}
