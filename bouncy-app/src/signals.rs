//! Which signals a program should clean up after.

use std::ffi::c_int;
use std::{mem, ptr};

use libc::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

/// Those that are sent to end a process, less any that its parent chose to ignore, as `nohup` and
/// a script's `&` do. Call it before catching any.
pub fn ending_signals() -> Vec<c_int> {
    let all = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
    all.into_iter().filter(|&signal| !is_ignored(signal)).collect()
}

#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: All zeros is a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
