//! The pointer, moved by a mouse or by keys, and the gesture that it is in the middle of.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use bouncy_core::{BallId, Obstacle, SeededRng, Vec2, vec2};

use super::tools;
use crate::picture::{Layer, Shape, View};
use crate::{Color, Simulation};

/// A press held longer than this many seconds is no longer a click.
const CLICK_TIME: f32 = 0.3;
/// Balls a second.
const POUR_RATE: f32 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Tool {
    #[default]
    Ball,
    Segment,
    Peg,
    Erase,
    Push,
    Pull,
    Pan,
}

impl Tool {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Ball => "click to add a ball, hold to pour, drag a ball to throw it",
            Self::Segment => "drag to draw a segment",
            Self::Peg => "click to add a peg, drag to lay a row",
            Self::Erase => "click or drag to erase balls, links and obstacles",
            Self::Push => "hold to push balls away",
            Self::Pull => "hold to pull balls in",
            Self::Pan => "drag to pan",
        }
    }
}

/// A press that has not been released.
struct Gesture {
    tool: Tool,
    /// In the world: where it began or, for a row of pegs, the last peg.
    anchor: Vec2,
    /// In real seconds.
    age: f32,
    moved: bool,
    /// The ball in hand, and its centre as seen from the pointer.
    held: Option<(BallId, Vec2)>,
    /// The pointer's recent places in the world, with the age at each.
    track: VecDeque<(f32, Vec2)>,
}

pub(super) struct Pointer {
    pub tool: Tool,
    /// In the middle of the screen until it is first moved.
    pixel: Option<Vec2>,
    /// Keys have no cursor of their own, so one is drawn.
    pub by_keys: bool,
    gesture: Option<Gesture>,
    scatter: SeededRng,
}

impl Pointer {
    pub fn new() -> Self {
        Self {
            tool: Tool::Ball,
            pixel: None,
            by_keys: false,
            gesture: None,
            scatter: SeededRng::new(0),
        }
    }

    pub fn pixel(&self, view: &View) -> Vec2 {
        let area = view.free_area();
        self.pixel.map_or(area.center(), |pixel| view.screen.area().nearest(pixel))
    }

    fn point(&self, view: &View) -> Vec2 {
        view.camera.point(self.pixel(view))
    }

    pub fn is_down(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether the gesture would come to nothing if it ended at once.
    pub fn needs_drag(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| {
            gesture.held.is_some()
                || matches!(gesture.tool, Tool::Segment | Tool::Push | Tool::Pull)
        })
    }

    pub fn press(&mut self, tool: Tool, simulation: &mut Simulation, view: &View) {
        self.cancel(simulation);
        let (anchor, sizes) = (self.point(view), Sizes::of(view));
        let mut held = None;
        match tool {
            Tool::Ball => {
                let world = simulation.world();
                let id = tools::ball_near(world, anchor, sizes.reach / 2.0);
                held = id.and_then(|id| Some((id, tools::offset(world, anchor, &world.get(id)?))));
                if held.is_none() {
                    tools::add_ball(simulation, anchor);
                }
            }
            Tool::Peg => tools::build(simulation, Obstacle::peg(anchor, sizes.peg)),
            Tool::Erase => tools::erase(simulation.world_mut(), anchor, sizes.reach),
            _ => {}
        }
        let track = [(0.0, anchor)].into();
        self.gesture = Some(Gesture { tool, anchor, age: 0.0, moved: false, held, track });
    }

    pub fn move_to(
        &mut self,
        pixel: Vec2,
        simulation: &mut Simulation,
        view: &mut View,
        paused: bool,
    ) {
        let (old_pixel, from) = (self.pixel(view), self.point(view));
        self.pixel = Some(pixel);
        let (slide, to, sizes) = (self.pixel(view) - old_pixel, self.point(view), Sizes::of(view));
        let Some(gesture) = &mut self.gesture else { return };
        gesture.moved |= (to - gesture.anchor).length() > sizes.reach / 2.0;
        gesture.track.push_back((gesture.age, to));
        match gesture.tool {
            Tool::Pan => view.camera.drag(slide),
            Tool::Peg => {
                let spacing =
                    2.0 * sizes.peg + (3.0 * simulation.click_radius()).max(2.0 * sizes.peg);
                for next in spaced(gesture.anchor, to, spacing) {
                    tools::build(simulation, Obstacle::peg(next, sizes.peg));
                    gesture.anchor = next;
                }
            }
            Tool::Erase if gesture.moved => {
                for point in spaced(from, to, sizes.reach).chain([to]) {
                    tools::erase_all(simulation.world_mut(), point, sizes.reach);
                }
            }
            _ => {}
        }
        // No step will carry the ball while time stands still.
        if paused && let Some((id, offset)) = gesture.held {
            tools::carry(simulation.world_mut(), id, to + offset);
        }
    }

    /// Lets real time pass: a long press on empty space pours.
    pub fn wait(&mut self, seconds: f32, simulation: &mut Simulation, view: &View, paused: bool) {
        let (point, memory) = (self.point(view), self.throw_time());
        let Some(gesture) = &mut self.gesture else { return };
        let poured = |age: f32| ((age - CLICK_TIME) * POUR_RATE) as u32;
        let due = poured(gesture.age + seconds) - poured(gesture.age);
        gesture.age += seconds;
        gesture.track.push_back((gesture.age, point));
        gesture.track.retain(|&(age, _)| gesture.age - age <= memory.max(1.5 * seconds));
        let is_blocked = || paused && tools::ball_near(simulation.world(), point, 0.0).is_some();
        if gesture.tool == Tool::Ball && gesture.held.is_none() && !is_blocked() {
            for _ in 0..due.min(if paused { 1 } else { 8 }) {
                // Balls poured on one spot would stand on each other in a tower.
                let aside = self.scatter.uniform(-0.5, 0.5) * simulation.click_radius();
                simulation.click(point + vec2(aside, 0.0));
            }
        }
    }

    /// Call before each step.
    pub fn exert(&self, simulation: &mut Simulation, view: &View) {
        let (point, ring) = (self.point(view), Sizes::of(view).ring);
        match self.gesture {
            Some(Gesture { tool: Tool::Push, .. }) => tools::blow(simulation, point, ring, 1.0),
            Some(Gesture { tool: Tool::Pull, .. }) => tools::blow(simulation, point, ring, -1.0),
            // It fails if the ball has been drained or pocketed, which leaves nothing to do.
            Some(Gesture { held: Some((id, offset)), .. }) => {
                simulation.world_mut().hold(id, point + offset).ok();
            }
            _ => {}
        }
    }

    /// A throw has the pointer's mean velocity over this many seconds. Fingers on keys need longer.
    fn throw_time(&self) -> f32 {
        if self.by_keys { 0.5 } else { 0.1 }
    }

    pub fn release(&mut self, simulation: &mut Simulation, view: &View, paused: bool) {
        let (point, sizes) = (self.point(view), Sizes::of(view));
        let Some(gesture) = self.cancel(simulation) else { return };
        match gesture.held {
            // In a crowd every click lands on a ball, and must still add one.
            Some(_) if !gesture.moved && gesture.age < CLICK_TIME && !self.by_keys => {
                tools::add_ball(simulation, point);
            }
            Some((id, _)) if !paused => {
                let (then, from) = gesture.track.front().copied().unwrap_or((0.0, point));
                let velocity = (point - from) / (gesture.age - then).max(self.throw_time() / 2.0);
                simulation.world_mut().update(id, |ball| ball.velocity = velocity).ok();
            }
            None if gesture.tool == Tool::Segment && gesture.moved => {
                tools::build(simulation, Obstacle::segment(gesture.anchor, point, sizes.segment));
            }
            _ => {}
        }
    }

    pub fn let_go(&mut self, simulation: &mut Simulation) {
        self.cancel(simulation);
    }

    fn cancel(&mut self, simulation: &mut Simulation) -> Option<Gesture> {
        let gesture = self.gesture.take()?;
        if let Some((id, _)) = gesture.held {
            simulation.world_mut().release(id);
        }
        Some(gesture)
    }

    pub fn draw(&self, view: &View, color: Color, layer: &mut Layer) {
        let (at, sizes, scale) = (self.pixel(view), Sizes::of(view), view.camera.scale());
        let pen = view.screen.pen();
        match self.gesture {
            Some(Gesture { tool: Tool::Segment, anchor, .. }) => {
                let (from, radius) = (view.camera.pixel(anchor), sizes.segment * scale);
                layer.shapes.push(Shape::Line { from, to: at, radius, color });
            }
            Some(Gesture { tool: Tool::Push | Tool::Pull, .. }) => {
                let rim = |side: u8| {
                    at + Vec2::from_angle(TAU * f32::from(side) / 64.0) * (sizes.ring * scale)
                };
                layer.path((0..=64).map(rim), pen, color);
            }
            _ => {}
        }
        if self.by_keys {
            let cell = view.screen.cell.x;
            for arm in [vec2(cell, 0.0), vec2(-cell, 0.0), vec2(0.0, cell), vec2(0.0, -cell)] {
                layer.path([at + arm, at + arm * 2.0].into_iter(), pen, color);
            }
        }
    }
}

/// The tools' sizes in the world. They are fixed on the screen, so zooming in gives finer ones.
struct Sizes {
    /// How near counts as pointing at something.
    reach: f32,
    peg: f32,
    segment: f32,
    ring: f32,
}

impl Sizes {
    fn of(view: &View) -> Self {
        let size = view.screen.size;
        let (side, per_pixel) = (size.x.min(size.y), 1.0 / view.camera.scale());
        let reach = view.screen.grain.y.max(view.screen.cell.x / 2.0) * 1.2 * per_pixel;
        let side = side * per_pixel;
        Self { reach, peg: side / 70.0, segment: side / 220.0, ring: side / 5.0 }
    }
}

/// The points that follow `from` towards `to`, `spacing` apart.
fn spaced(from: Vec2, to: Vec2, spacing: f32) -> impl Iterator<Item = Vec2> {
    let count = (to - from).length() / spacing;
    (1..=(count as u32).min(1000)).map(move |index| from + (to - from) * (index as f32 / count))
}
