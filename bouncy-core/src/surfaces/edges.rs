//! Where the edges of the box are, and when a ball reaches one.

use super::Material;
use crate::bodies::Columns;
use crate::geometry::{Motion, Period, fall_time};
use crate::limits::MAX_COORDINATE;
use crate::simd::{Lanes, Wide};
use crate::step::{Extras, Movers, Seams};
use crate::storage::Settings;
use crate::{Bounds, Edge, Vec2, linkage, vec2};

const ROUNDING: f32 = 2.0 * f32::EPSILON;
const EVERYWHERE: Bounds =
    Bounds::new(vec2(-MAX_COORDINATE, -MAX_COORDINATE), vec2(MAX_COORDINATE, MAX_COORDINATE));

/// A [`Boundary`](crate::Boundary), without a wall's surface.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum EdgeKind {
    Wall,
    Wrap,
    Drain,
    Periodic,
    Open,
}

/// Some of the box's edges. The limit of coordinates stands in for the others.
#[derive(Clone, Copy)]
pub(crate) struct Fence {
    lines: Bounds,
    /// How far in a line can hold a centre: a ball too big for the box is held at its middle.
    holds: Bounds,
}

impl Fence {
    fn walls(settings: &Settings) -> Self {
        Self::of(settings, EdgeKind::Wall)
    }

    /// Every edge that does anything.
    fn acting(settings: &Settings) -> Self {
        Self::of(settings, EdgeKind::Drain)
    }

    /// The edges of the kinds up to `last`.
    fn of(settings: &Settings, last: EdgeKind) -> Self {
        let counts = |edge| settings.edge_kind(edge) <= last;
        let mut fence = Self { lines: EVERYWHERE, holds: EVERYWHERE };
        let bounds = settings.bounds;
        for &edge in Edge::ALL.iter().filter(|&&edge| counts(edge)) {
            let far = edge.opposite();
            let middle = 0.5 * (bounds.line(edge) + bounds.line(far));
            fence.lines.set_line(edge, bounds.line(edge));
            fence.holds.set_line(edge, if counts(far) { middle } else { EVERYWHERE.line(far) });
        }
        fence
    }

    pub fn has(&self, edge: Edge) -> bool {
        self.lines.line(edge) != EVERYWHERE.line(edge)
    }

    /// Whether it has an edge, and an area reaches that.
    #[inline]
    pub fn is_reached(&self, edge: Edge, area: Bounds) -> bool {
        let corner = if edge.is_min() { area.min } else { area.max };
        (edge.clearance(&self.lines, corner) <= 0.0) & self.has(edge)
    }

    /// Its lines, drawn in by `inset`.
    pub fn margins(&self, inset: f32) -> Margins {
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
    pub fn room(&self, radius: f32) -> Bounds {
        let (low, high) = self.corners(radius);
        Bounds::new(low.into(), high.into())
    }

    /// `to`, kept inside each line that `from` is inside, so that rounding lets no ball out.
    #[cfg_attr(not(small), inline(always))]
    pub fn confine<L: Lanes>(&self, from: Wide<L>, to: Wide<L>, radius: L) -> Wide<L> {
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
pub(crate) struct Margins(Bounds);

impl Margins {
    /// The lanes in which a ball whose centre stays between `low` and `high` may touch an edge.
    #[inline(always)]
    pub fn is_near<L: Lanes>(&self, low: Wide<L>, high: Wide<L>, radius: L) -> L::Mask {
        let gaps = (low - Wide::splat(self.0.min)).lesser(Wide::splat(self.0.max) - high);
        gaps.x.lesser(gaps.y).at_most(radius * L::splat(1.0 + ROUNDING))
    }
}

/// A ball that is within `skin` of a wall, and approaches at `speed` or less, meets it only as far
/// beyond. Rounding then makes no events for a ball that the wall already holds.
#[derive(Clone, Copy)]
pub(crate) struct Give {
    pub skin: f32,
    pub speed: f32,
}

impl Give {
    pub const NONE: Self = Self { skin: 0.0, speed: 0.0 };
}

pub(crate) struct Edges<'a> {
    settings: &'a Settings,
    walls: Fence,
}

impl<'a> Edges<'a> {
    pub fn of(settings: &'a Settings) -> Self {
        Self { settings, walls: Fence::walls(settings) }
    }

    #[inline]
    pub fn walls(&self) -> &Fence {
        &self.walls
    }

    #[inline]
    pub fn kind(&self, edge: Edge) -> EdgeKind {
        self.settings.edge_kind(edge)
    }

    #[inline]
    pub fn material(&self, edge: Edge) -> &Material {
        &self.settings.walls[edge as usize]
    }

    /// They are linked if any edge or surface needs them.
    #[inline]
    pub fn extras(&self) -> Option<&'static Extras> {
        self.settings.extras()
    }

    /// They are linked if any surface moves.
    #[inline]
    pub fn movers(&self) -> Option<&'static Movers> {
        self.settings.movers()
    }

    /// The lines of every edge that does anything, drawn in by `inset`.
    pub fn margins(&self, inset: f32) -> Margins {
        let mut fence = Fence::acting(self.settings);
        self.overhang(&mut fence.lines);
        fence.margins(inset)
    }

    /// Moves a ball, but not out through a wall.
    pub fn move_within(&self, balls: &mut Columns, ball: usize, to: Vec2) {
        let to = self.walls.confine(balls.positions(ball), Wide::splat(to), balls.radius(ball));
        balls.set_position(ball, to.into());
    }

    /// Where a ball's centre is when each edge acts on it.
    pub fn lines(&self, radius: f32) -> Bounds {
        let mut lines = self.walls.room(radius);
        for &edge in &Edge::ALL {
            if matches!(self.kind(edge), EdgeKind::Wrap | EdgeKind::Drain) {
                lines.set_line(edge, self.settings.bounds.padded(radius).line(edge));
            }
        }
        self.overhang(&mut lines);
        lines
    }

    /// Sets the lines of the periodic edges, at which a ball must go to its image in the box.
    #[inline(always)]
    fn overhang(&self, lines: &mut Bounds) {
        if self.seams().is_some() {
            let Bounds { min, max } = self.settings.bounds;
            let overhang = (max - min) * Period::OVERHANG;
            for edge in Edge::those(|edge| self.is_periodic(edge)) {
                lines.set_line(edge, Bounds::new(min - overhang, max + overhang).line(edge));
            }
        }
    }

    #[inline(always)]
    pub fn is_periodic(&self, edge: Edge) -> bool {
        linkage::ROOMS.is_used() && self.kind(edge) == EdgeKind::Periodic
    }

    /// The code for a periodic box, if this is one.
    #[inline(always)]
    pub fn seams(&self) -> Option<&'static Seams> {
        if self.is_periodic(Edge::MinX) || self.is_periodic(Edge::MinY) {
            self.extras()?.seams
        } else {
            None
        }
    }

    pub fn settings(&self) -> &'a Settings {
        self.settings
    }

    /// A point's image in a periodic box.
    pub fn fold(&self, point: Vec2) -> Vec2 {
        self.settings.fold(point)
    }

    /// Where a ball's centre comes back in when it wraps at an edge.
    pub fn reentry(&self, edge: Edge, radius: f32) -> f32 {
        self.settings.bounds.padded(radius).line(edge.opposite())
    }

    /// Whether a wall lets in a ball that is outside it.
    pub fn lets_in(&self, edge: Edge, velocity: Vec2, pull: Vec2) -> bool {
        (edge.inward(velocity) > 0.0 || edge.inward(pull) > 0.0) && self.walls.has(edge)
    }

    /// The first edge to act on a ball within `horizon`, and when.
    pub fn next(
        &self,
        motion: &Motion,
        radius: f32,
        pull: Vec2,
        horizon: f32,
        give: Give,
    ) -> Option<(f32, Edge)> {
        let (lines, hull) = (self.lines(radius), motion.hull(horizon));
        let mut first: Option<(f32, Edge)> = None;
        let reached = |edge: Edge| {
            edge.clearance(&lines, if edge.is_min() { hull.min } else { hull.max }) <= 0.0
        };
        for edge in Edge::those(reached) {
            let gap = edge.clearance(&lines, motion.position);
            let time = if gap < 0.0 && !self.lets_in(edge, motion.velocity, pull) {
                Some(0.0)
            } else {
                let speed = edge.inward(motion.velocity);
                let gives = (0.0..give.skin).contains(&gap) && -speed <= give.speed;
                fall_time(
                    if gives { gap + give.skin } else { gap },
                    speed,
                    edge.inward(motion.acceleration),
                )
            };
            if let Some(time) = time
                && time <= first.map_or(horizon, |(time, _)| time)
            {
                first = Some((time, edge));
            }
        }
        first
    }

    /// The drain that a ball went down.
    pub fn drain_at(&self, position: Vec2, radius: f32) -> Edge {
        let (lines, mut nearest, mut least) = (self.lines(radius), Edge::MinX, f32::INFINITY);
        for &edge in &Edge::ALL {
            let clearance = edge.clearance(&lines, position);
            if self.kind(edge) == EdgeKind::Drain && clearance < least {
                (nearest, least) = (edge, clearance);
            }
        }
        nearest
    }
}
