//! Where the edges are, when a ball reaches one, and what happens then.

use super::bounce::Rule;
use super::{Engine, Motion, fall_time};
use crate::event::count;
use crate::limits::MAX_COORDINATE;
use crate::simd::{Lanes, Wide};
use crate::store::{Other, Settings, flags};
use crate::{Boundary, Bounds, Edge, Vec2, vec2};

const ROUNDING: f32 = 2.0 * f32::EPSILON;
const EVERYWHERE: Bounds =
    Bounds::new(vec2(-MAX_COORDINATE, -MAX_COORDINATE), vec2(MAX_COORDINATE, MAX_COORDINATE));

/// Some of the box's edges. The limit of coordinates stands in for the others.
#[derive(Clone, Copy)]
pub(crate) struct Fence {
    lines: Bounds,
    /// How far in a line can hold a centre: a ball too big for the box is held at its middle.
    holds: Bounds,
}

impl Fence {
    pub fn walls(settings: &Settings) -> Self {
        Self::of(settings, &|boundary| matches!(boundary, Boundary::Wall(_)))
    }

    /// Every edge that does anything.
    pub(super) fn edges(settings: &Settings) -> Self {
        Self::of(settings, &|boundary| !matches!(boundary, Boundary::Open))
    }

    fn of(settings: &Settings, counts: &dyn Fn(&Boundary) -> bool) -> Self {
        let mut fence = Self { lines: EVERYWHERE, holds: EVERYWHERE };
        let Some(bounds) = settings.bounds else { return fence };
        for edge in Edge::ALL.into_iter().filter(|&edge| counts(settings.boundary(edge))) {
            let far = edge.opposite();
            let middle = 0.5 * (bounds.line(edge) + bounds.line(far));
            fence.lines.set_line(edge, bounds.line(edge));
            fence.holds.set_line(
                edge,
                if counts(settings.boundary(far)) { middle } else { EVERYWHERE.line(far) },
            );
        }
        fence
    }

    pub(super) fn has(&self, edge: Edge) -> bool {
        self.lines.line(edge) != EVERYWHERE.line(edge)
    }

    /// Its lines, drawn in by `inset`.
    pub(super) fn margins(&self, inset: f32) -> Margins {
        let Bounds { min, max } = self.lines;
        let rounding =
            |corner: Vec2| vec2(corner.x.abs(), corner.y.abs()) * ROUNDING + vec2(inset, inset);
        Margins(Bounds::new(min + rounding(min), max - rounding(max)))
    }

    #[cfg_attr(not(small), inline(always))]
    fn corners<L: Lanes>(&self, radius: L) -> (Wide<L>, Wide<L>) {
        let rim = Wide { x: radius, y: radius };
        let low = (Wide::splat(self.lines.min) + rim).lesser(Wide::splat(self.holds.min));
        (low, (Wide::splat(self.lines.max) - rim).greater(Wide::splat(self.holds.max)))
    }

    /// Where the centre of a ball that is inside can be.
    #[inline]
    pub(super) fn room(&self, radius: f32) -> Bounds {
        let (low, high) = self.corners(radius);
        Bounds::new(low.into(), high.into())
    }

    /// `to`, kept inside each line that `from` is inside, so that rounding lets no ball out.
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn confine<L: Lanes>(&self, from: Wide<L>, to: Wide<L>, radius: L) -> Wide<L> {
        let (low, high) = self.corners(radius);
        let (lowest, highest) = (L::splat(-MAX_COORDINATE), L::splat(MAX_COORDINATE));
        let low = Wide {
            x: L::select(low.x.at_most(from.x), low.x, lowest),
            y: L::select(low.y.at_most(from.y), low.y, lowest),
        };
        let high = Wide {
            x: L::select(from.x.at_most(high.x), high.x, highest),
            y: L::select(from.y.at_most(high.y), high.y, highest),
        };
        to.greater(low).lesser(high)
    }
}

/// A fence's lines, drawn in so that rounding hides no ball that is on one.
#[derive(Clone, Copy)]
pub(super) struct Margins(Bounds);

impl Margins {
    /// The lanes in which a ball whose centre stays between `low` and `high` may touch an edge.
    #[inline(always)]
    pub fn is_near<L: Lanes>(&self, low: Wide<L>, high: Wide<L>, radius: L) -> L::Mask {
        let gaps = (low - Wide::splat(self.0.min)).lesser(Wide::splat(self.0.max) - high);
        gaps.x.lesser(gaps.y).at_most(radius * L::splat(1.0 + ROUNDING))
    }
}

impl Engine<'_> {
    /// Moves a ball, but not out through a wall.
    pub(super) fn move_within_walls(&mut self, ball: usize, to: Vec2) {
        let to = self.walls.confine(
            self.balls.positions(ball),
            Wide::splat(to),
            self.balls.radius(ball),
        );
        self.balls.set_position(ball, to.into());
    }

    /// Where a ball's centre is when each edge acts on it.
    pub(super) fn edge_lines(&self, ball: usize) -> Bounds {
        let radius = self.balls.radius(ball);
        let mut lines = self.walls.room(radius);
        if let Some(bounds) = self.settings.bounds {
            for edge in Edge::ALL {
                if matches!(self.settings.boundary(edge), Boundary::Wrap | Boundary::Drain) {
                    lines.set_line(edge, bounds.padded(radius).line(edge));
                }
            }
        }
        lines
    }

    /// Whether a wall lets in a ball that is outside it.
    pub(super) fn lets_in(&self, edge: Edge, ball: usize) -> bool {
        let is_heading_in =
            edge.inward(self.balls.velocity(ball)) > 0.0 || edge.inward(self.pull(ball)) > 0.0;
        is_heading_in && self.walls.has(edge)
    }

    /// The first edge to act on a ball within `horizon`, and when. Walls that it meets slower than
    /// `too_slow` says are left out.
    pub(super) fn next_edge(
        &self,
        ball: usize,
        motion: &Motion,
        horizon: f32,
        too_slow: impl Fn(Edge, f32) -> bool,
    ) -> Option<(f32, Edge)> {
        let (lines, hull) = (self.edge_lines(ball), motion.hull(horizon));
        let mut first: Option<(f32, Edge)> = None;
        let reached = |edge: Edge| {
            edge.clearance(&lines, if edge.is_min() { hull.min } else { hull.max }) <= 0.0
        };
        for edge in Edge::those(reached) {
            let gap = edge.clearance(&lines, motion.position);
            let time = if gap < 0.0 && !self.lets_in(edge, ball) {
                Some(0.0)
            } else {
                fall_time(gap, edge.inward(motion.velocity), edge.inward(motion.acceleration))
                    .filter(|&time| {
                        !(self.walls.has(edge)
                            && too_slow(edge, -edge.inward(motion.velocity_at(time))))
                    })
            };
            if let Some(time) = time
                && time <= first.map_or(horizon, |(time, _)| time)
            {
                first = Some((time, edge));
            }
        }
        first
    }

    /// Does what an edge does to a ball that has reached it, and says whether the ball stuck to it.
    pub(super) fn cross_edge(&mut self, ball: usize, edge: Edge, time: f32, rule: Rule) -> bool {
        let (lines, radius) = (self.edge_lines(ball), self.balls.radius(ball));
        let position = self.balls.position(ball);
        self.balls.set_position(ball, edge.with_component(position, lines.line(edge)));
        match self.settings.boundary(edge) {
            Boundary::Wall(_) => {
                if edge.clearance(&lines, position) < -0.01 * radius {
                    self.jam(ball, time);
                }
                let is_wedged = edge.along_axis(lines.size()) < 1e-3 * radius;
                return self.bounce_off(
                    ball,
                    Other::Edge(edge),
                    edge.normal(),
                    time,
                    if is_wedged { Rule::Dead } else { rule },
                );
            }
            Boundary::Wrap => {
                let beyond =
                    self.settings.bounds.unwrap_or(lines).padded(radius).line(edge.opposite());
                self.balls.set_position(ball, edge.with_component(position, beyond));
            }
            Boundary::Drain => {
                self.balls.raise(ball, flags::DRAINED);
                self.stall(ball);
                count(&mut self.report.drained);
            }
            Boundary::Open => {
                self.stall(ball);
                count(&mut self.report.out_of_range);
            }
        }
        false
    }
}
