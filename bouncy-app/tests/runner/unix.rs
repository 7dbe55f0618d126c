//! Links, signals, resource limits and terminals.

use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::*;

impl Folder {
    /// Runs a shell script in which `$0` is the program.
    fn shell(&self, script: &str) -> Output {
        Command::new("sh").args(["-c", script, PROGRAM]).current_dir(&self.0).output().unwrap()
    }
}

#[test]
fn a_write_that_fails_midway_keeps_the_old_file() {
    let folder = Folder::new();
    folder.write("old", "old");
    for flag in ["--csv", "--impacts", "--save", "--png", "--gif"] {
        let output = folder.shell(&format!("ulimit -f 4; exec \"$0\" gas --steps 60 {flag} old"));
        assert_failure(&output, 1, "cannot write old: ");
        assert_eq!((folder.names(), folder.read("old")), (vec!["old".into()], "old".into()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for flags in ["--csv -", "--impacts -", "--save -", "--png -", "--gif -", "--json"] {
        let output = Folder::new().shell(&format!("exec \"$0\" pi --steps 1 {flags} >/dev/full"));
        assert_failure(&output, 1, "No space left on device");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn scenes_past_the_limits_are_refused_in_little_memory() {
    let scenes = [
        ("[[spawn]]\ncount = 1000000000".to_owned(), "spawn.count"),
        ("[[spawn]]\ncount = 2000000".to_owned(), "not enough memory"),
        ("[[ball]]\n".repeat(2_000_001), "ball: over the limit"),
    ];
    for (scene, message) in scenes {
        let script = "ulimit -v 200000; exec \"$0\" scene.toml --steps 1";
        assert_failure(&Folder::with_scene(&scene).shell(script), 2, message);
    }
}

#[test]
fn links_are_followed_and_permissions_kept() {
    let folder = Folder::with_scene("");
    let path = |name| folder.0.path().join(name);
    symlink("scene.toml", path("soft")).unwrap();
    fs::hard_link(path("scene.toml"), path("hard")).unwrap();
    folder.assert_fails("scene.toml --steps 0 --save soft", 2, "would overwrite");
    folder.assert_fails("scene.toml --steps 0 --save hard", 2, "would overwrite");

    fs::set_permissions(path("scene.toml"), fs::Permissions::from_mode(0o640)).unwrap();
    folder.run("pi --steps 0 --save soft");
    assert!(path("soft").is_symlink() && folder.read("scene.toml").contains("Counting pi"));
    assert_eq!(path("scene.toml").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_scene_can_come_from_a_pipe_and_rows_be_appended_to_a_log() {
    let folder = Folder::new();
    folder.write("log", "first\n");
    let script = "\"$0\" --print-scene pi | \"$0\" /dev/stdin --steps 0 --csv /dev/stdout >>log";
    assert_quiet_success(&folder.shell(script));
    assert!(folder.read("log").starts_with("first\nstep,time,"));
}

#[test]
fn a_named_descriptor_is_written_through() {
    let mut names = vec![("/dev/fd/3", 3), ("/dev/stderr", 2), ("link", 3)];
    if cfg!(target_os = "linux") {
        names.push(("/proc/self/fd/3", 3));
    }
    for ((name, number), opening) in names.into_iter().flat_map(|it| [(it, ">"), (it, ">>")]) {
        let folder = Folder::new();
        symlink("/dev/fd/3", folder.0.path().join("link")).unwrap();
        let run = format!("\"$0\" pi --steps 0 --csv {name}");
        let script =
            format!("(echo first >&{number}; {run}; echo last >&{number}) {number}{opening}log");
        assert_quiet_success(&folder.shell(&script));
        let rows = folder.run("pi --steps 0 --csv -");
        assert_eq!(folder.read("log"), format!("first\n{rows}last\n"), "{script}");
    }
}

#[test]
fn a_descriptor_that_is_closed_or_in_use_is_refused() {
    let folder = Folder::new();
    let output = folder.shell("\"$0\" pi --steps 0 --csv rows --save /dev/fd/3 3>&-");
    assert_failure(&output, 1, "cannot write /dev/fd/3: that descriptor is not open");
    assert!(folder.names().is_empty());
    let output = folder.shell("\"$0\" pi --steps 0 --csv log --save /dev/fd/3 3>>log");
    assert_failure(&output, 2, "cannot both write");
}

#[test]
fn a_link_to_a_file_yet_to_be_made_is_followed_and_a_circle_refused() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    fs::create_dir(path("runs")).unwrap();
    for (link, target) in [("latest", "runs/next"), ("runs/next", "1.csv"), ("circle", "circle")] {
        symlink(target, path(link)).unwrap();
    }
    folder.assert_fails("pi --steps 0 --csv latest --save runs/1.csv", 2, "cannot both write");
    folder.assert_fails("pi --steps 0 --csv circle", 1, "in a circle");
    folder.run("pi --steps 0 --csv latest");
    assert!(folder.read("runs/1.csv").starts_with("step,"));
    assert!(["latest", "runs/next", "circle"].iter().all(|&link| path(link).is_symlink()));
}

/// Runs a script until it has made a temporary file, and sends it `signal`. Gives the name of the
/// one that ended it, and the files that are left.
fn signalled(script: &str, signal: &str) -> (String, Vec<String>) {
    let folder = Folder::new();
    // In a new terminal no signal is ignored, however the tests were started.
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script, PROGRAM]);
    command.cwd(folder.0.path());
    let mut child = terminal.slave.spawn_command(command).unwrap();
    while !folder.names().iter().any(|name| name.starts_with(".bouncy-")) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    folder.shell(&format!("kill -{signal} {}", child.process_id().unwrap()));
    (child.wait().unwrap().signal().unwrap().to_owned(), folder.names())
}

const ENDLESS: &str = "exec \"$0\" gas --seconds 1e9 --save end.toml 2>/dev/null";

#[test]
fn a_run_that_a_signal_ends_leaves_no_file() {
    for (signal, name) in [("TERM", "Terminated"), ("HUP", "Hangup"), ("INT", "Interrupt")] {
        let (ending, left) = signalled(ENDLESS, signal);
        assert!(ending.starts_with(name) && left.is_empty(), "{ending} {left:?}");
    }
}

#[test]
fn a_signal_ends_a_run_that_is_stuck_between_steps() {
    // Nothing ever opens the pipe to read it.
    let script = "mkfifo pipe; exec \"$0\" gas --steps 1 --csv rows --png pipe";
    let (ending, left) = signalled(script, "TERM");
    assert!(ending.starts_with("Terminated") && left == ["pipe"], "{ending} {left:?}");
}

#[test]
fn a_signal_that_the_parent_ignores_is_ignored() {
    // The run cannot end before the pipe is read, which is after the signals.
    let script = "trap '' INT HUP; mkfifo pipe
        \"$0\" pi --steps 1 --csv rows --save pipe &
        until ls .bouncy-* >/dev/null 2>&1; do sleep 0.01; done
        kill -INT $!; kill -HUP $!; exec 3<>pipe; wait $!";
    let folder = Folder::new();
    assert_quiet_success(&folder.shell(script));
    assert_eq!(folder.names(), ["pipe", "rows"]);
}

#[test]
fn a_long_run_shows_progress_on_a_terminal() {
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(["gas", "--steps", "1000000"]);
    command.env("TERM", "xterm");
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let mut shown = Vec::new();
    terminal.master.try_clone_reader().unwrap().take(600).read_to_end(&mut shown).unwrap();
    child.kill().unwrap();
    assert!(String::from_utf8_lossy(&shown).contains("% of 1000000 steps"));
}
