//! The buttons' pictures, drawn as lines so that they need no font and are sharp at any density.

use std::f32::consts::PI;

use bouncy_app::play::Tool;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Play,
    Pause,
    Step,
    Restart,
    Undo,
    Redo,
    Menu,
    Unfold,
    Eye,
    Plot,
    Sidebar,
    Close,
    Tool(Tool),
    /// Pointing along a unit vector.
    Arrow(Vec2),
}

/// Draws in a square that runs from -8 to 8 each way.
struct Pen<'a> {
    painter: &'a Painter,
    center: Pos2,
    unit: f32,
    color: Color32,
}

type Point = (f32, f32);

fn curve((x, y): Point, radius: f32, [from, to]: [f32; 2]) -> Vec<Point> {
    const LINES: u8 = 12;
    let angles = (0..=LINES).map(|at| PI * (from + (to - from) * f32::from(at) / f32::from(LINES)));
    angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())).collect()
}

impl Pen<'_> {
    fn at(&self, (x, y): Point) -> Pos2 {
        self.center + vec2(x, y) * self.unit
    }

    fn places(&self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|&point| self.at(point)).collect()
    }

    fn stroke(&self) -> Stroke {
        Stroke::new(1.4 * self.unit, self.color)
    }

    fn line(&self, points: &[Point]) {
        self.painter.add(Shape::line(self.places(points), self.stroke()));
    }

    fn outline(&self, points: &[Point]) {
        self.painter.add(Shape::closed_line(self.places(points), self.stroke()));
    }

    /// Convex, and clockwise.
    fn fill(&self, points: &[Point]) {
        self.painter.add(Shape::convex_polygon(self.places(points), self.color, Stroke::NONE));
    }

    fn bar(&self, left: f32, right: f32) {
        self.fill(&[(left, -6.0), (right, -6.0), (right, 6.0), (left, 6.0)]);
    }

    fn disc(&self, center: Point, radius: f32) {
        self.painter.circle_filled(self.at(center), radius * self.unit, self.color);
    }

    fn ring(&self, radius: f32) {
        self.painter.circle_stroke(self.center, radius * self.unit, self.stroke());
    }

    fn head(&self, tip: Vec2, way: Vec2) {
        let corners = [tip - (way + way.rot90()) * 2.6, tip, tip - (way - way.rot90()) * 2.6];
        self.line(&corners.map(Point::from));
    }

    fn arrow(&self, tail: Vec2, tip: Vec2) {
        self.line(&[tail.into(), tip.into()]);
        self.head(tip, (tip - tail).normalized());
    }

    fn icon(&self, icon: Icon) {
        match icon {
            Icon::Play => self.fill(&[(-4.5, -6.5), (6.5, 0.0), (-4.5, 6.5)]),
            Icon::Pause => [-5.0, 1.5].into_iter().for_each(|left| self.bar(left, left + 3.5)),
            Icon::Step => {
                self.fill(&[(-6.0, -6.0), (3.0, 0.0), (-6.0, 6.0)]);
                self.bar(3.5, 6.0);
            }
            Icon::Restart => {
                self.fill(&[(6.0, 6.0), (-3.0, 0.0), (6.0, -6.0)]);
                self.bar(-6.0, -3.5);
            }
            Icon::Undo | Icon::Redo => {
                let side = if icon == Icon::Undo { 1.0 } else { -1.0 };
                let bend = curve((2.0, 1.5), 4.2, [-0.5, 0.5]);
                let path = [vec![(-6.0, -2.7)], bend, vec![(-2.0, 5.7)]].concat();
                self.line(&path.into_iter().map(|(x, y)| (side * x, y)).collect::<Vec<_>>());
                self.head(vec2(-6.0 * side, -2.7), vec2(-side, 0.0));
            }
            Icon::Menu => {
                [-5.0, 0.0, 5.0].into_iter().for_each(|y| self.line(&[(-7.0, y), (7.0, y)]))
            }
            Icon::Unfold => self.line(&[(-4.0, -2.0), (0.0, 2.0), (4.0, -2.0)]),
            Icon::Eye => {
                self.line(&curve((0.0, 4.5), 9.0, [-0.83, -0.17]));
                self.line(&curve((0.0, -4.5), 9.0, [0.17, 0.83]));
                self.disc((0.0, 0.0), 2.4);
            }
            Icon::Plot => {
                self.line(&[(-7.0, -7.0), (-7.0, 6.5), (7.0, 6.5)]);
                self.line(&[(-4.5, 3.0), (-1.0, -3.0), (2.0, 1.0), (6.5, -5.5)]);
            }
            Icon::Sidebar => {
                self.outline(&[(-7.0, -6.0), (7.0, -6.0), (7.0, 6.0), (-7.0, 6.0)]);
                self.bar(2.0, 7.0);
            }
            Icon::Close => [-4.0, 4.0].into_iter().for_each(|x| self.line(&[(x, -4.0), (-x, 4.0)])),
            Icon::Arrow(way) => self.arrow(way * -6.0, way * 6.0),
            Icon::Tool(tool) => self.tool(tool),
        }
    }

    fn tool(&self, tool: Tool) {
        let diagonals = [0.25, 0.75, 1.25, 1.75].map(|half_turns| Vec2::angled(half_turns * PI));
        match tool {
            Tool::Select => {
                self.fill(&[(-4.5, -7.5), (6.0, 2.0), (-4.5, 6.0)]);
                self.line(&[(0.0, 2.0), (3.0, 8.0)]);
            }
            Tool::Ball => self.disc((0.0, 0.0), 6.5),
            Tool::Segment => self.fill(&[(-7.0, -5.5), (8.0, 3.0), (7.0, 5.5), (-8.0, -3.0)]),
            Tool::Peg => {
                [(0.0, -4.0), (-5.0, 4.0), (5.0, 4.0)]
                    .into_iter()
                    .for_each(|it| self.disc(it, 2.3));
            }
            Tool::Arc => self.line(&curve((0.0, -3.0), 7.5, [0.0, 1.0])),
            Tool::Rod | Tool::Rope | Tool::Spring => {
                let coils =
                    [(-7.0, 0.0), (-5.5, -4.0), (-3.0, 4.0), (-0.5, -4.0), (2.0, 4.0), (3.5, 0.0)];
                match tool {
                    Tool::Rod => self.line(&[(-8.0, 0.0), (6.0, 0.0)]),
                    Tool::Rope => self.line(&curve((-0.8, -2.5), 7.5, [0.1, 0.9])),
                    _ => coils.windows(2).for_each(|ends| self.line(ends)),
                }
                self.disc((-8.0, 0.0), 1.7);
                self.disc((6.5, 0.0), 3.2);
            }
            Tool::Attractor => {
                self.disc((0.0, 0.0), 2.4);
                self.ring(6.8);
                self.disc((4.8, -4.8), 2.2);
            }
            Tool::Erase => {
                self.outline(&[(2.0, -7.0), (7.5, -1.5), (-0.5, 6.5), (-3.5, 6.5), (-7.5, 2.5)]);
                self.line(&[(-3.0, -2.0), (2.5, 3.5)]);
                self.line(&[(-0.5, 6.5), (7.5, 6.5)]);
            }
            Tool::Push => diagonals.into_iter().for_each(|way| self.arrow(way * 2.5, way * 9.5)),
            Tool::Pull => diagonals.into_iter().for_each(|way| self.arrow(way * 10.0, way * 3.0)),
            Tool::Ruler => {
                self.outline(&[(-8.5, -3.5), (8.5, -3.5), (8.5, 3.5), (-8.5, 3.5)]);
                [-4.2, 0.0, 4.2].into_iter().for_each(|x| self.line(&[(x, -3.5), (x, 0.5)]));
            }
            Tool::Pan => {
                let ways = [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT];
                ways.into_iter().for_each(|way| self.arrow(Vec2::ZERO, way * 8.0));
            }
        }
    }
}

impl Icon {
    pub fn paint(self, painter: &Painter, area: Rect, color: Color32) {
        Pen { painter, center: area.center(), unit: area.height() / 16.0, color }.icon(self);
    }
}
