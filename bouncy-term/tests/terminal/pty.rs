//! A program in a real pseudo-terminal, and an emulator that says what its user would see.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};
use std::{fs, io, iter, thread};

use bouncy_app::Scene;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub const VIEWER: &str = env!("CARGO_BIN_EXE_bouncy-term");
pub const BEGIN_FRAME: &str = "\x1b[?2026h";
pub const END_FRAME: &str = "\x1b[?2026l";
/// Reached only by a test that fails.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    pub folder: TempDir,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    received: Vec<u8>,
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "never saw {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

pub fn command(program: &str, arguments: &[&str], folder: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    command.cwd(folder);
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env_remove("NO_COLOR");
    command
}

/// When frames follow each other without a gap, a read seldom ends between two by itself.
fn cut_after_frames(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    iter::from_fn(move || {
        let found = bytes.windows(END_FRAME.len()).position(|at| at == END_FRAME.as_bytes());
        let length = found.map_or(bytes.len(), |start| start + END_FRAME.len());
        bytes.split_off(..length).filter(|part| !part.is_empty())
    })
}

impl Terminal {
    /// The viewer on 80 × 24 cells of true colour, once it shows `scene`, the text of a file.
    pub fn showing(scene: &str) -> Self {
        let mut terminal = Self::start(VIEWER, &["scene.toml"], scene, size(80, 24), &[]);
        terminal.wait_for_text("? keys");
        terminal
    }

    pub fn start(
        program: &str,
        arguments: &[&str],
        scene: &str,
        size: PtySize,
        env: &[(&str, &str)],
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("scene.toml"), scene).unwrap();
        let mut command = command(program, arguments, folder.path());
        for (name, value) in env {
            command.env(name, value);
        }
        let pair = native_pty_system().openpty(size).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        // No queue: while the test is not looking, the link is stalled.
        let (sender, output) = sync_channel(0);
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut chunk)
                && cut_after_frames(&chunk[..count]).all(|part| sender.send(part.to_vec()).is_ok())
            {
            }
        });
        let emulator = vt100::Parser::new(size.rows.max(2), size.cols.max(2), 0);
        let keyboard = pair.master.take_writer().unwrap();
        Self { master: pair.master, folder, child, keyboard, output, emulator, received: vec![] }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Presses and releases button 0 (left) or 2 (right) on a cell counted from 0.
    pub fn click(&mut self, button: u8, column: u16, row: u16) {
        let report = format!("\x1b[<{button};{};{}", column + 1, row + 1);
        self.send(&format!("{report}M{report}m"));
    }

    /// Drags with the left button from one column and row to another.
    pub fn drag(&mut self, from: (u16, u16), to: (u16, u16)) {
        for (code, (column, row), end) in [(0, from, 'M'), (32, to, 'M'), (0, to, 'm')] {
            self.send(&format!("\x1b[<{code};{};{}{end}", column + 1, row + 1));
        }
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.emulator.screen_mut().set_size(rows.max(2), cols.max(2));
        self.master.resize(size(cols, rows)).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        let pid = Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        kill_process(pid, signal).unwrap();
    }

    /// Closes the terminal, as closing its window does, and waits for the program to end. The
    /// program must be sending, since the reading thread lets go only after a read.
    pub fn hang_up(&mut self) {
        self.keyboard = Box::new(io::sink());
        self.output = sync_channel(0).1;
        self.master = native_pty_system().openpty(size(1, 1)).unwrap().master;
        eventually("the exit", || self.child.try_wait().unwrap().is_some());
    }

    /// The seconds in the status line.
    pub fn clock(&self) -> f64 {
        let status = self.screen().rows(0, self.screen().size().1).last().unwrap();
        status.split("  ").find_map(|part| part.strip_suffix(" s")?.parse().ok()).unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Everything that the program has sent.
    pub fn received(&self) -> String {
        String::from_utf8_lossy(&self.received).into_owned()
    }

    /// Takes in one chunk, and returns whether there was any within `time`.
    pub fn receive(&mut self, time: Duration) -> Result<(), RecvTimeoutError> {
        let chunk = self.output.recv_timeout(time)?;
        self.emulator.process(&chunk);
        self.received.extend(chunk);
        Ok(())
    }

    /// Waits until `condition` holds between two frames.
    pub fn wait_for(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while self.is_in_mid_frame() || !condition(self) {
            assert!(start.elapsed() < PATIENCE, "never saw {what}:\n{}", self.screen().contents());
            self.receive(Duration::from_millis(20)).ok();
        }
    }

    fn is_in_mid_frame(&self) -> bool {
        let last =
            |code: &str| self.received.windows(code.len()).rposition(|at| at == code.as_bytes());
        last(BEGIN_FRAME) > last(END_FRAME)
    }

    pub fn wait_for_text(&mut self, text: &str) {
        self.wait_for(text, |terminal| terminal.screen().contents().contains(text));
    }

    pub fn wait_for_no_text(&mut self, text: &str) {
        let what = format!("the end of {text}");
        self.wait_for(&what, |terminal| !terminal.screen().contents().contains(text));
    }

    /// The names of the files in the program's folder, in order.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A scene file in the program's folder.
    pub fn scene(&self, name: &str) -> Scene {
        Scene::parse(&fs::read_to_string(self.folder.path().join(name)).unwrap()).unwrap()
    }

    /// Presses Ctrl-S, which is to save as `name`, and reads that.
    pub fn save(&mut self, name: &str) -> Scene {
        // Two presses in a row could be taken for a held key. This one is bound to nothing.
        self.send("~\x13");
        self.wait_for_text(&format!("saved {name}"));
        self.scene(name)
    }

    /// Reads to the end of the output, and returns the exit status.
    pub fn finish(&mut self) -> u32 {
        let start = Instant::now();
        while self.receive(Duration::from_millis(20)) != Err(RecvTimeoutError::Disconnected) {
            assert!(start.elapsed() < PATIENCE, "never ended:\n{}", self.screen().contents());
        }
        self.child.wait().unwrap().exit_code()
    }

    /// The column and row of each cell for which `wanted` holds.
    pub fn cells(&self, wanted: impl Fn(&vt100::Cell) -> bool) -> Vec<(u16, u16)> {
        let (rows, columns) = self.screen().size();
        let all = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        all.filter(|&(column, row)| self.screen().cell(row, column).is_some_and(&wanted)).collect()
    }

    /// Whether lines are edited and echoed, as in a shell.
    pub fn is_cooked(&self) -> bool {
        let flags = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        flags.contains("ICANON") && flags.contains("ISIG")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL);
            self.child.wait().ok();
        }
    }
}
