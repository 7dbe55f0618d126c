//! The pointer, moved by a mouse or by keys, and what it draws while it works.

use std::f32::consts::PI;

use bouncy_core::{SeededRng, Vec2, vec2};

use super::desk::Desk;
use super::gesture::{Bench, Gesture, Grip, bowl_ends};
use super::handles;
use super::tool::{Sizes, Tool};
use crate::picture::{Curve, Label, Layer, Shape, View, rounded, theme, width};

pub(super) struct Pointer {
    pub tool: Tool,
    /// In the middle of the screen until it is first moved.
    pixel: Option<Vec2>,
    /// Keys have no cursor of their own, so one is drawn.
    pub by_keys: bool,
    gesture: Option<Gesture>,
    /// Its ends, in the world.
    pub ruler: Option<[Vec2; 2]>,
    scatter: SeededRng,
}

impl Pointer {
    pub fn new() -> Self {
        let (tool, scatter) = (Tool::default(), SeededRng::new(0));
        Self { tool, pixel: None, by_keys: false, gesture: None, ruler: None, scatter }
    }

    pub fn pixel(&self, view: &View) -> Vec2 {
        let area = view.free_area();
        self.pixel.map_or(area.center(), |pixel| view.screen.area().nearest(pixel))
    }

    pub fn point(&self, view: &View) -> Vec2 {
        view.camera.point(self.pixel(view))
    }

    pub fn has_moved(&self) -> bool {
        self.pixel.is_some()
    }

    pub fn is_down(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether it has only just gone down.
    pub fn is_fresh(&self) -> bool {
        self.gesture.as_ref().is_some_and(Gesture::is_fresh)
    }

    /// Whether the gesture would come to nothing if it ended at once.
    pub fn needs_drag(&self) -> bool {
        self.gesture.as_ref().is_some_and(Gesture::needs_drag)
    }

    /// Whether it is at work on something that would run away from it.
    pub fn stops_time(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| match gesture.grip {
            Grip::Handle(handle) => handle == handles::Handle::Velocity,
            Grip::Tool(tool) => tool.link().is_some(),
            _ => false,
        })
    }

    /// The error is why the tool did nothing.
    pub fn press(&mut self, tool: Tool, bench: &mut Bench) -> Result<(), String> {
        self.let_go(bench.desk);
        self.ruler.take_if(|_| tool == Tool::Ruler);
        let (gesture, outcome) = Gesture::begin(tool, self.point(bench.view), bench);
        self.gesture = Some(gesture);
        outcome.map_err(|error| error.to_string())
    }

    pub fn move_to(&mut self, pixel: Vec2, bench: &mut Bench) {
        let (old_pixel, from) = (self.pixel(bench.view), self.point(bench.view));
        self.pixel = Some(pixel);
        let (slide, to) = (self.pixel(bench.view) - old_pixel, self.point(bench.view));
        let Some(gesture) = &mut self.gesture else { return };
        gesture.drag([from, to], bench);
        match gesture.grip {
            Grip::Tool(Tool::Pan) => bench.view.camera.drag(slide),
            Grip::Tool(Tool::Ruler) if gesture.moved => {
                self.ruler = Some([gesture.anchor, to].map(|end| bench.view.snapped(end)));
            }
            _ => {}
        }
    }

    pub fn wait(&mut self, seconds: f32, bench: &mut Bench) {
        let (point, memory) = (self.point(bench.view), self.throw_time());
        if let Some(gesture) = &mut self.gesture {
            gesture.wait([seconds, memory], point, &mut self.scatter, bench);
        }
    }

    /// Call before each step. Says whether a hand will be at work during it.
    pub fn exert(&self, bench: &mut Bench) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| gesture.exert(self.point(bench.view), bench))
    }

    /// A throw has the pointer's mean velocity over this many seconds. Fingers on keys need longer.
    fn throw_time(&self) -> f32 {
        if self.by_keys { 0.5 } else { 0.1 }
    }

    pub fn release(&mut self, bench: &mut Bench) -> Result<(), String> {
        let Some(gesture) = self.gesture.take() else { return Ok(()) };
        gesture.let_go(bench.desk);
        let outcome = gesture.end(self.point(bench.view), self.throw_time(), self.by_keys, bench);
        bench.desk.end_stroke();
        outcome
    }

    /// Ends the gesture without finishing it.
    pub fn let_go(&mut self, desk: &mut Desk) {
        self.gesture.take().inspect(|gesture| gesture.let_go(desk));
        desk.end_stroke();
    }

    pub fn draw(&self, bench: &Bench, layer: &mut Layer) {
        let (view, simulation) = (&*bench.view, bench.desk.simulation());
        let (at, pen) = (self.pixel(view), view.screen.pen());
        let color = theme::ink_on(simulation.look().background);
        if bench.inspects || matches!(self.tool, Tool::Select | Tool::Arc) {
            handles::draw(*bench.chosen, &bench.handles(self.tool), simulation, view, layer);
        }
        if let Some(Gesture { grip: Grip::Tool(tool), anchor, origin, .. }) = self.gesture {
            let (sizes, scale) = (Sizes::of(view), view.camera.scale());
            let start = origin.and_then(|id| simulation.world().get(id)).map(|ball| ball.position);
            let ends = [start.unwrap_or(view.snapped(anchor)), view.snapped(self.point(view))];
            let ([from, to], radius) =
                (ends.map(|it| view.camera.pixel(it)), sizes.segment * scale);
            match tool {
                Tool::Segment => layer.shapes.push(Shape::Line { from, to, radius, color }),
                Tool::Push | Tool::Pull => layer.ring(at, sizes.ring * scale, pen, color),
                Tool::Arc if layer.area.contains(from) => {
                    let center = (from + to) / 2.0;
                    let arm = bowl_ends([from, to])[0] - center;
                    let start = arm.y.atan2(arm.x);
                    let curve = Curve { center, radius: arm.length(), start, sweep: PI };
                    layer.shapes.push(Shape::Arc { curve, radius, color });
                }
                _ if tool.link().is_some() => layer.path([from, to].into_iter(), pen, color),
                _ => {}
            }
        }
        if let Some(ends) = self.ruler {
            draw_ruler(ends, view, theme::bumper(simulation.look().background), layer);
        }
        if self.by_keys {
            let cell = view.screen.cell.x;
            for arm in [vec2(cell, 0.0), vec2(-cell, 0.0), vec2(0.0, cell), vec2(0.0, -cell)] {
                layer.path([at + arm, at + arm * 2.0].into_iter(), pen, color);
            }
        }
    }
}

/// A line with a bar across each end, and its length and slope beside it.
fn draw_ruler(ends: [Vec2; 2], view: &View, color: crate::Color, layer: &mut Layer) {
    let (screen, span) = (view.screen, ends[1] - ends[0]);
    let [from, to] = ends.map(|end| view.camera.pixel(end));
    let Some([first, last]) = view.free_area().clip([from, to]).filter(|_| from != to) else {
        return;
    };
    let bar = vec2(span.y, -span.x) * (screen.cell.x / span.length());
    for line in [[first, last], [first - bar, first + bar], [last - bar, last + bar]] {
        layer.path(line.into_iter(), screen.pen(), color);
    }
    let slope = span.y.abs().atan2(span.x.abs()).to_degrees();
    let text = format!("{} at {slope:.0} deg", rounded(span.length().into()));
    let (size, mut room) = (screen.cells(width(&text), 1), view.free_area());
    room.max -= size;
    // Above the line, and far enough to its side that the two do not cross.
    let aside = if bar.y > 0.0 { -bar } else { bar } / screen.cell.x;
    let clear = (aside.x.abs() * size.x + aside.y.abs() * size.y) / 2.0 + screen.cell.x / 2.0;
    let position = room.nearest((first + last) / 2.0 + aside * clear - size / 2.0);
    if !screen.is_coarse() {
        let area = crate::picture::Rect { min: position, max: position + size }.grown(2.0);
        layer.shapes.push(Shape::Rect { area, color: theme::PANEL });
    }
    layer.labels.push(Label { position, text, color: theme::ACCENT });
}
