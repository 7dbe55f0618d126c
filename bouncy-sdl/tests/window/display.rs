//! The viewer on an X server of its own, worked with xdotool and seen through the framebuffer.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

pub const VIEWER: &str = env!("CARGO_BIN_EXE_bouncy-sdl");
pub const WIDTH: usize = 1100;
pub const HEIGHT: usize = 720;
const FOOTER_HEIGHT: usize = 54;
/// Reached only by a test that fails.
const PATIENCE: Duration = Duration::from_secs(90);

pub type Rgb = [u8; 3];

/// Ends with the test, whether that passes or not.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Window {
    viewer: Process,
    _server: Process,
    display: String,
    id: String,
    folder: TempDir,
}

#[derive(PartialEq)]
pub struct Shot(pub Vec<Rgb>);

impl Shot {
    pub fn at(&self, x: usize, y: usize) -> Rgb {
        self.0[y * WIDTH + x]
    }

    /// All that holds still in a still scene while time runs.
    fn above_clock(&self) -> &[Rgb] {
        &self.0[..WIDTH * (HEIGHT - FOOTER_HEIGHT)]
    }

    pub fn count(&self, color: Rgb) -> usize {
        self.0.iter().filter(|&&pixel| pixel == color).count()
    }

    /// The left, top, width and height of all that has this colour.
    pub fn extent(&self, color: Rgb) -> Option<[usize; 4]> {
        let found = || (0..self.0.len()).filter(|&index| self.0[index] == color);
        let columns = || found().map(|index| index % WIDTH);
        let (left, top) = (columns().min()?, found().next()? / WIDTH);
        Some([left, top, columns().max()? + 1 - left, found().next_back()? / WIDTH + 1 - top])
    }
}

pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "never saw {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

impl Window {
    /// Runs the viewer beside a `scene.toml` that holds `scene`. Its window fills the screen.
    pub fn open(arguments: &[&str], scene: &str) -> Self {
        Self::open_with(arguments, scene, &[])
    }

    pub fn open_with(arguments: &[&str], scene: &str, env: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("scene.toml"), scene).unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-screen", "0"])
            .args([&format!("{WIDTH}x{HEIGHT}x24"), "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("these tests need Xvfb; scripts/test installs it");
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());
        let viewer = Command::new(VIEWER)
            .args(arguments)
            .current_dir(&folder)
            .envs([("DISPLAY", display.as_str()), ("SDL_VIDEODRIVER", "x11")])
            .envs(env.iter().copied())
            .spawn()
            .map(Process)
            .unwrap();
        let mut window = Self { viewer, _server: server, display, id: String::new(), folder };
        window.id =
            eventually("a window", || window.try_xdotool("search --onlyvisible --name .bouncy"));
        window.xdotool("windowfocus --sync WINDOW");
        window
    }

    fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .args(arguments.replace("WINDOW", &self.id).split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("these tests need xdotool; scripts/test installs it");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// `WINDOW` in the arguments stands for the viewer's.
    pub fn xdotool(&self, arguments: &str) -> String {
        self.try_xdotool(arguments).unwrap_or_else(|| panic!("xdotool {arguments} failed"))
    }

    /// What the window tells a window manager, as xprop lists it.
    pub fn properties(&self) -> String {
        let output = Command::new("xprop")
            .args(["-display", &self.display, "-id", &self.id])
            .output()
            .expect("this test needs xprop; scripts/test installs it");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// A file in the viewer's current folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn terminate(&self) {
        assert!(
            Command::new("kill").arg(self.viewer.0.id().to_string()).status().unwrap().success()
        );
    }

    /// How many scenes the viewer has saved.
    pub fn saves(&self) -> usize {
        (1..).take_while(|number| self.path(&format!("scene-{number}.toml")).exists()).count()
    }

    /// Reads the XWD file that Xvfb keeps its screen in, whose pixels come last.
    pub fn shot(&self) -> Shot {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 4 * WIDTH * HEIGHT..].chunks(4);
        Shot(pixels.map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect())
    }

    pub fn wait_for(&self, what: &str, condition: impl Fn(&Shot) -> bool) -> Shot {
        eventually(what, || Some(self.shot()).filter(&condition))
    }

    /// Like `wait_for`, but never catches a frame half copied to the screen.
    pub fn wait_for_still(&self, what: &str, condition: impl Fn(&Shot) -> bool) -> Shot {
        self.wait_for(what, |shot| {
            // The server answers only between one request and the next.
            condition(shot)
                && self.try_xdotool("getmouselocation").is_some()
                && shot.above_clock() == self.shot().above_clock()
        })
    }

    /// How often the viewer's main thread has gone to sleep, which is at least once a frame.
    pub fn sleeps(&self) -> u32 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.viewer.0.id())).unwrap();
        let count = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        count.unwrap().trim().parse().unwrap()
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        eventually("the exit", || self.viewer.0.try_wait().unwrap())
    }
}
