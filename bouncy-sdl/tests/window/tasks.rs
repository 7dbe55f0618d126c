//! Whole tasks in the real window, judged by the files that they leave.

use std::fs;

use bouncy_app::picture::Screen;
use bouncy_app::play::Playground;
use bouncy_app::{Scene, Source};
use bouncy_core::{LinkKind, Shape, vec2};
use bouncy_lab::Atlas;
use bouncy_lab::Rehearsal;
use egui::Pos2;

use crate::STILL;
use crate::display::{HEIGHT, WIDTH, Window, eventually};

/// Does everything in the window and in a twin without one, which knows where the buttons are.
struct User {
    window: Window,
    twin: Rehearsal<'static>,
}

impl User {
    fn opening(scene: &str) -> Self {
        let window = Window::open(&["scene.toml"], scene);
        let mut playground = Playground::new(Source::File(window.path("scene.toml"))).unwrap();
        // Not where the window saves, so that every file there is the window's.
        playground.save_in(env!("CARGO_TARGET_TMPDIR").as_ref());
        let screen = Screen::new(vec2(WIDTH as f32, HEIGHT as f32), Atlas::new(16.0).cell());
        let twin = Rehearsal::new(Box::leak(Box::new(playground)), screen, 1.0);
        let mut user = Self { window, twin };
        user.press("Pause");
        user
    }

    fn click(&mut self, at: Pos2) {
        self.window.xdotool(&format!("mousemove {:.0} {:.0} click 1", at.x, at.y));
        self.twin.click(at);
    }

    fn press(&mut self, label: &str) {
        self.click(self.twin.find(label));
    }

    fn click_in_box(&mut self, x: f32, y: f32) {
        self.click(self.twin.place(x, y));
    }

    fn drag_in_box(&mut self, from: [f32; 2], to: [f32; 2]) {
        let [from, to] = [from, to].map(|[x, y]| self.twin.place(x, y));
        let [start, end] = [from, to].map(|at| format!("mousemove {:.0} {:.0}", at.x, at.y));
        self.window.xdotool(&format!("{start} mousedown 1 {end} mouseup 1"));
        self.twin.drag(from, to);
    }

    fn enter(&mut self, label: &str, text: &str) {
        self.click(self.twin.value(label).1);
        self.types(text);
    }

    /// With Enter after it.
    fn types(&mut self, text: &str) {
        self.window.xdotool(&format!("type -- {text}"));
        self.window.xdotool("key Return");
        self.twin.types(&format!("{text}\n"));
    }

    fn file(&self, name: &str) -> String {
        eventually(name, || fs::read_to_string(self.window.path(name)).ok())
    }

    fn scene(&self, name: &str) -> Scene {
        Scene::parse(&self.file(name)).unwrap()
    }

    /// Takes the name that the dialog proposes, or types another over it.
    fn answer_dialog(&self, name: Option<&str>) {
        // The dialog dims all that is behind it.
        self.window.wait_for_still("the dialog", |shot| shot.at(2, 2) != crate::PANEL);
        if let Some(name) = name {
            self.window.xdotool(&format!("key ctrl+a type {name}"));
        }
        self.window.xdotool("key Return");
    }
}

#[test]
fn a_mass_of_two_at_speed_three_meets_a_mass_of_one() {
    let mut user = User::opening(STILL);
    user.press("New");
    user.enter("gravity", "0");
    user.click_in_box(1.0, 3.0);
    user.enter("mass", "-2");
    user.types("2");
    user.enter("speed", "3");
    user.click_in_box(3.0, 3.0);
    user.press("World");
    user.enter("restitution", "1");
    user.press("Measure");
    user.press("Momentum");
    user.press("Measure");
    user.window.xdotool("key --repeat 60 --delay 1 period");
    user.twin.types(&".".repeat(60));
    user.press("CSV");
    user.answer_dialog(None);
    let table = user.file("untitled-momentum-1.csv");
    let momenta: Vec<f32> =
        table.lines().filter_map(|row| row.split(',').nth(1)?.parse().ok()).collect();
    assert!(momenta.len() == 31 && momenta.iter().all(|it| (it - 6.0).abs() < 1e-5), "{table}");

    user.window.wait_for("no dialog", |shot| shot.at(2, 2) == crate::PANEL);
    user.press("Save");
    user.press("This moment");
    user.answer_dialog(Some("lesson"));
    let balls = user.scene("lesson.toml").balls;
    for ((ball, _), [mass, x, speed]) in balls.iter().zip([[2.0, 3.0, 1.0], [1.0, 5.0, 4.0]]) {
        assert_eq!(ball.mass, mass);
        assert!((ball.position - vec2(x, 3.0)).length() < 1e-4, "{ball:?}");
        assert!((ball.velocity - vec2(speed, 0.0)).length() < 1e-4, "{ball:?}");
    }
    assert_eq!(balls.len(), 2);
}

#[test]
fn a_pendulum_over_a_bowl_is_drawn_and_survives_undo_and_a_change_of_scene() {
    let mut user = User::opening(STILL);
    user.press("New");
    user.click_in_box(2.0, 1.0);
    user.press("Rope");
    user.drag_in_box([2.0, 1.0], [4.0, 1.0]);
    user.press("Arc");
    user.drag_in_box([3.0, 4.0], [5.0, 4.0]);
    user.press("Attractor");
    user.click_in_box(7.0, 1.0);
    user.window.xdotool("key ctrl+z ctrl+z ctrl+z ctrl+y ctrl+shift+z Tab u ctrl+s");
    let scene = user.scene("untitled-1.toml");
    let counts = [scene.balls.len(), scene.links.len(), scene.obstacles.len()];
    assert!(counts == [1; 3] && scene.attractors.is_empty());
    let simulation = bouncy_app::Simulation::new(&scene).unwrap();
    let (_, link) = simulation.world().links().next().unwrap();
    assert_eq!((link.kind, link.length), (LinkKind::Rope, 2.0));
    let (_, bowl) = simulation.world().obstacles().next().unwrap();
    let Shape::Arc { center, radius, .. } = bowl.shape else { panic!("{bowl:?}") };
    assert!((center - vec2(4.0, 4.0)).length() < 1e-4 && (radius - 1.0).abs() < 1e-4);
}

#[test]
fn unsaved_work_is_marked_and_outlives_a_quit_or_a_signal() {
    for is_asked in [true, false] {
        let mut user = User::opening(STILL);
        user.click_in_box(50.0, 350.0);
        let is_marked = || user.window.xdotool("getwindowname WINDOW") == "Still* - bouncy";
        eventually("the mark", || is_marked().then_some(()));
        if is_asked {
            user.window.xdotool("key q");
            user.twin.types("q");
            user.press("Save and quit");
        } else {
            user.window.terminate();
        }
        assert!(user.window.exit_status().success());
        assert_eq!(user.scene("scene-1.toml").balls.len(), 3);
    }
}
