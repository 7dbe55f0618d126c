//! Links, signals, resource limits and terminals.

use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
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
fn a_terminated_run_leaves_no_file() {
    let folder = Folder::new();
    let mut child = folder.command("gas --seconds 1e9 --save end.toml").spawn().unwrap();
    while folder.names().is_empty() {
        std::thread::sleep(Duration::from_millis(10));
    }
    folder.shell(&format!("kill -TERM {}", child.id()));
    assert_eq!((child.wait().unwrap().signal(), folder.names()), (Some(15), vec![]));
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
