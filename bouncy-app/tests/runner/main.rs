//! `bouncy-run`, run as a user would.
#![cfg(feature = "run")]

mod failures;
mod forces;
mod numbers;
mod pictures;
#[cfg(unix)]
mod unix;

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bouncy-run");

/// An empty folder to run in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `text` in `scene.toml`.
    fn with_scene(text: &str) -> Self {
        let folder = Self::new();
        folder.write("scene.toml", text);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    /// The standard output of a run that must succeed without a word on standard error.
    #[track_caller]
    fn bytes(&self, arguments: &str) -> Vec<u8> {
        let output = self.command(arguments).output().unwrap();
        assert_quiet_success(&output);
        output.stdout
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        String::from_utf8(self.bytes(arguments)).unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> serde_json::Value {
        self.run(&format!("{arguments} --json")).parse().unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, arguments: &str, status: i32, message: &str) {
        assert_failure(&self.command(arguments).output().unwrap(), status, message);
    }
}

/// The cells of a table, below its heading.
fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

#[track_caller]
fn assert_quiet_success(output: &Output) {
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[track_caller]
fn assert_failure(output: &Output, status: i32, message: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains(message), "{said}");
    assert_eq!((output.status.code(), &*output.stdout), (Some(status), &[][..]), "{said}");
}
