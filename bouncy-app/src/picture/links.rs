//! Draws rods, ropes, springs and their anchors.

use bouncy_core::{BallId, Boundary, Edge, Link, LinkEnd, LinkId, LinkKind, Vec2, World};

use super::stretch::quarter_turned;
use super::{Layer, Rect, Sag, Shape, View, theme};
use crate::seams::Seams;
use crate::{Color, Simulation};

/// The lines that the coils and sags on the screen share, which keeps a net of them cheap.
const DETAIL_LINES: usize = 24_000;
/// A sag or a coil of fewer lines is drawn straight.
const FEWEST_LINES: usize = 4;
const MOST_SAG_LINES: usize = 32;
/// A coil's strokes from one side to the other.
const MOST_STROKES: usize = 24;
/// Shares of the smaller ball's radius: half the thickness of a rod, and half the width of a coil.
const ROD_SHARE: f32 = 0.12;
const COIL_SHARE: f32 = 0.55;
/// The share of a spring that is straight wire, at each end.
const LEAD_SHARE: f32 = 0.1;

/// One image of a link, in pixels.
#[derive(Clone, Copy)]
struct Tie {
    ends: [Vec2; 2],
    /// Of the ball at each end, or `None` for an anchor.
    radii: [Option<f32>; 2],
    kind: LinkKind,
    length: f32,
    slack: Option<f32>,
    color: Color,
}

impl Tie {
    /// The radius of the smaller ball.
    fn girth(&self) -> f32 {
        self.radii.into_iter().flatten().fold(f32::MAX, f32::min)
    }

    /// The part of the straight line that its balls leave showing.
    fn between_rims(&self) -> Option<[Vec2; 2]> {
        let ([from, to], [near, far]) = (self.ends, self.radii.map(|it| it.unwrap_or(0.0)));
        let distance = (to - from).length();
        let along = (to - from) / distance;
        (distance > near + far).then(|| [from + along * near, to - along * far])
    }
}

impl View {
    pub(super) fn draw_links(&self, simulation: &Simulation, layer: &mut Layer) {
        let ties = self.ties(simulation, layer.area);
        let detailed = ties.iter().filter(|it| it.kind == LinkKind::Spring || it.slack.is_some());
        let lines = DETAIL_LINES / detailed.count().max(1);
        for tie in &ties {
            match (tie.kind, tie.slack) {
                (LinkKind::Spring, _) => self.draw_spring(tie, lines, layer),
                (_, Some(slack)) if lines >= FEWEST_LINES => {
                    let sag = Sag::new(tie.ends, slack, simulation.world().gravity());
                    let smooth = (2.0 * (sag.depth() / self.screen.grain.x).sqrt()) as usize + 1;
                    let lines = smooth.next_multiple_of(2).min(lines).min(MOST_SAG_LINES);
                    layer.path(sag.points(lines as u16), self.wire(), tie.color);
                }
                _ => self.draw_straight(tie, layer),
            }
        }
        for tie in ties.iter().filter(|tie| tie.radii[1].is_none()) {
            self.draw_anchor(tie, simulation.look().background, layer);
        }
    }

    /// Those that may show in `area`, at the moment that is shown.
    fn ties(&self, simulation: &Simulation, area: Rect) -> Vec<Tie> {
        let (world, scale) = (simulation.world(), self.camera.scale());
        let (seams, mut ties) = (Seams::of(world), Vec::new());
        let wraps = Edge::ALL.into_iter().any(|edge| world.edge(edge) == Boundary::Wrap);
        let background = simulation.look().background;
        for (id, link) in world.links() {
            let Some((line, ends)) = self.link_ends(world, id, &link) else { continue };
            let slack = Sag::slack(&link, line);
            let shown = [line[0] + ends[0].lag, line[1] + ends[1].lag];
            let reach = if slack.is_some() { link.length } else { ends[0].radius.unwrap_or(0.0) };
            // A link that has gone out by a wrapping edge comes in by the other.
            let wrapped = ends[1].position - line[1];
            let wrapped =
                (wraps && seams.nearest(wrapped).length() > 1.0 / scale).then_some(wrapped);
            let color = simulation.link_color(id).unwrap_or(theme::link(link.kind, background));
            let images = seams.images(shown, reach).chain(wrapped).map(|shift| Tie {
                ends: shown.map(|end| self.camera.pixel(end + shift)),
                radii: ends.map(|end| end.radius.map(|radius| radius * scale)),
                kind: link.kind,
                length: link.length * scale,
                slack: slack.map(|slack| slack * scale),
                color,
            });
            let near = area.grown(reach * scale + self.screen.cell.y);
            ties.extend(
                images.filter(|tie| Rect::spanning(tie.ends[0], tie.ends[1]).overlaps(near)),
            );
        }
        ties
    }

    fn link_ends(&self, world: &World, id: LinkId, link: &Link) -> Option<([Vec2; 2], [End; 2])> {
        let ball = |id: BallId| {
            let ball = world.get(id)?;
            let lag = self.motion.ball(world, id, ball).position - ball.position;
            Some(End { position: ball.position, lag, radius: Some(ball.radius) })
        };
        let other = match link.other {
            LinkEnd::Ball(other) => ball(other)?,
            LinkEnd::Anchor(position) => End { position, lag: Vec2::ZERO, radius: None },
            _ => return None,
        };
        Some((world.link_line(id)?, [ball(link.ball)?, other]))
    }

    /// Half the thickness of a rope, a trail or a spring's wire. In a terminal they are hairlines.
    pub(crate) fn wire(&self) -> f32 {
        if self.screen.is_coarse() { 0.0 } else { self.screen.pen() }
    }

    fn draw_straight(&self, tie: &Tie, layer: &mut Layer) {
        let radius = match tie.kind {
            LinkKind::Rod => (ROD_SHARE * tie.girth()).clamp(0.5 * self.wire(), 2.0 * self.wire()),
            _ => self.wire(),
        };
        if let Some([from, to]) = tie.between_rims() {
            layer.shapes.push(Shape::Line { from, to, radius, color: tie.color });
        }
    }

    /// A zigzag whose strokes are counted at its length at rest, so that they part as it stretches.
    fn draw_spring(&self, tie: &Tie, lines: usize, layer: &mut Layer) {
        let Some([from, to]) = tie.between_rims() else { return };
        let (grain, span) = (self.screen.grain.x, to - from);
        let width = (COIL_SHARE * tie.girth()).min(self.screen.cell.y).max(1.5 * grain);
        let at_rest = tie.length - tie.radii.into_iter().flatten().sum::<f32>();
        let pitch = (0.6 * width).max(2.5 * grain);
        let strokes = ((at_rest / pitch) as usize).clamp(FEWEST_LINES, MOST_STROKES);
        let strokes = strokes.min(lines);
        if strokes < FEWEST_LINES || span.length() < grain * FEWEST_LINES as f32 {
            return self.draw_straight(tie, layer);
        }
        let aside = quarter_turned(span) * (width / span.length());
        let at = |share: f32| from + span * (LEAD_SHARE + (1.0 - 2.0 * LEAD_SHARE) * share);
        let turn = |index: usize| {
            at((index as f32 + 0.5) / strokes as f32)
                + if index.is_multiple_of(2) { aside } else { -aside }
        };
        let points = [from, at(0.0)].into_iter().chain((0..strokes).map(turn)).chain([at(1.0), to]);
        layer.path(points, self.wire(), tie.color);
    }

    /// An eye that the link is tied to.
    fn draw_anchor(&self, tie: &Tie, background: Color, layer: &mut Layer) {
        let (center, color) = (tie.ends[1], tie.color.mix(theme::ink_on(background), 0.5));
        if !layer.area.contains(center) {
            return;
        }
        let radius = (0.8 * tie.girth()).clamp(2.0 * self.wire(), 5.5 * self.wire());
        layer.shapes.push(Shape::Disc { center, radius, color });
        if radius > 3.0 * self.wire() {
            layer.shapes.push(Shape::Disc { center, radius: 0.45 * radius, color: background });
        }
    }
}

/// A ball or an anchor, in the world.
#[derive(Clone, Copy)]
struct End {
    position: Vec2,
    /// From there to where it is shown.
    lag: Vec2,
    radius: Option<f32>,
}
