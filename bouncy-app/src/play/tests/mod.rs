//! The playground worked as a user would, on a made-up clock.

mod hands;
mod inspecting;
mod keeping;
mod links;
mod machines;
mod measuring;
mod running;
mod seeing;
mod shaping;
mod undoing;

use std::fs;
use std::time::{Duration, Instant};

use bouncy_core::{Ball, Vec2, vec2};
use tempfile::TempDir;

use super::{Button, Input, Key, Playground, Subject};
use crate::picture::{Picture, Rect, Screen, Shape};
use crate::{Color, Scene, Source};

const RED: Color = Color::rgb(255, 0, 0);

/// One red ball at rest in the middle of the box.
const STILL: &str = "
title = 'Still'
world = { size = [400, 400], gravity = [0, 0] }
click = { radius = 5, speed = 0 }
[[ball]]
position = [200, 200]
radius = 20
color = 'red'
";

struct User {
    playground: Playground,
    folder: TempDir,
    now: Instant,
}

fn screen(width: f32, height: f32) -> Input {
    Input::Resize(Screen::new(vec2(width, height), vec2(8.0, 16.0)))
}

impl User {
    fn opening(scene: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scene.toml");
        fs::write(&path, scene).unwrap();
        let mut playground = Playground::new(Source::File(path)).unwrap();
        playground.folder = folder.path().into();
        playground.input(screen(800.0, 608.0));
        let now = Instant::now();
        playground.advance(now);
        Self { playground, folder, now }
    }

    /// With the inspector in sight, and time standing still.
    fn in_window(scene: &str) -> Self {
        let mut user = Self::opening(scene);
        let screen = user.playground.view.screen;
        user.playground.input(Input::Stage(screen, Rect { min: Vec2::ZERO, max: screen.size }));
        user.types(" ");
        user
    }

    /// Frames are short enough to hold one step at most, so a busy machine drops none.
    fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds * 100.0).round() as u32 {
            self.now += Duration::from_millis(10);
            self.playground.advance(self.now);
        }
    }

    fn press(&mut self, key: Key) {
        self.playground.input(Input::Key(key));
    }

    fn types(&mut self, letters: &str) {
        for letter in letters.chars() {
            self.press(if letter == '\n' { Key::Enter } else { Key::Char(letter) });
        }
    }

    /// Moves the mouse over a point of the world.
    fn point_at(&mut self, x: f32, y: f32) {
        self.playground.input(Input::Point(self.playground.view.camera.pixel(vec2(x, y))));
    }

    fn press_at(&mut self, button: Button, x: f32, y: f32) {
        self.point_at(x, y);
        self.playground.input(Input::Press(button));
    }

    fn release(&mut self) {
        self.playground.input(Input::Release);
    }

    fn click(&mut self, x: f32, y: f32) {
        self.press_at(Button::Left, x, y);
        self.release();
    }

    fn drag(&mut self, [x, y]: [f32; 2], [to_x, to_y]: [f32; 2]) {
        self.press_at(Button::Left, x, y);
        self.point_at(x.midpoint(to_x), y.midpoint(to_y));
        self.point_at(to_x, to_y);
        self.release();
    }

    fn steps(&mut self, count: usize) {
        self.types(&".".repeat(count));
    }

    /// Types into the chosen thing's first row of this name.
    fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let subject = self.playground.chosen();
        let row = self.playground.properties(subject).into_iter().find(|it| it.name == name);
        let outcome = self.playground.set(subject, &row.expect(name), text);
        self.playground.end_stroke();
        outcome
    }

    /// What the chosen thing's first row of this name shows.
    fn value(&self, name: &str) -> String {
        let rows = self.playground.properties(self.playground.chosen());
        rows.iter().find(|it| it.name == name).expect(name).field.text()
    }

    fn subjects(&self) -> Vec<Subject> {
        Subject::all(self.playground.simulation()).collect()
    }

    /// What saving would write.
    fn scene(&self) -> Scene {
        self.playground.simulation().to_scene()
    }

    fn balls(&self) -> Vec<Ball> {
        self.playground.simulation().world().iter().map(|(_, ball)| ball).collect()
    }

    fn picture(&mut self) -> Picture {
        let mut picture = Picture::default();
        self.playground.stale = true;
        self.playground.paint(&mut picture);
        picture
    }

    /// All the text on the screen.
    fn reads(&mut self) -> String {
        let labels = self.picture().layers.into_iter().flat_map(|layer| layer.labels);
        labels.map(|label| label.text + " ").collect()
    }

    /// The centre and radius of the red ball, in pixels.
    fn red_disc(&mut self) -> (Vec2, f32) {
        let found = self.picture().layers[0].shapes.iter().find_map(|shape| match *shape {
            Shape::Disc { center, radius, color: RED } => Some((center, radius)),
            _ => None,
        });
        found.expect("no red ball is drawn")
    }
}

#[track_caller]
fn assert_near(found: Vec2, x: f32, y: f32, tolerance: f32) {
    assert!((found - vec2(x, y)).length() <= tolerance, "{found:?} is not near ({x}, {y})");
}
