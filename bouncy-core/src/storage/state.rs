//! The part of a world whose size does not depend on its storage. A new one is all zeros.

use crate::bodies::BodyBook;
use crate::broadphase::BroadphaseBook;
use crate::contacts::ContactBook;
use crate::events::LogBook;
use crate::forces::Holds;
use crate::geometry::Period;
use crate::islands::Islands;
use crate::solver::SolverBook;
use crate::step::{Clock, EXTRAS, EXTRAS_AND_SEAMS, Extras, MOVERS, Movers};
use crate::surfaces::{EdgeKind, Material, ObstacleBook};
use crate::{Boundary, Bounds, Edge, Integrator, Obstacle, Surface, Vec2, linkage, vec2};

/// Each part's book is private to it.
#[derive(Clone)]
pub(crate) struct State {
    pub settings: Settings,
    pub clock: Clock,
    pub bodies: BodyBook,
    pub holds: Holds,
    pub obstacles: ObstacleBook,
    pub broadphase: BroadphaseBook,
    pub contacts: ContactBook,
    pub islands: Islands,
    pub solver: SolverBook,
    pub log: LogBook,
}

impl State {
    pub const NEW: Self = Self {
        settings: Settings {
            bounds: Bounds::new(Vec2::ZERO, Vec2::ZERO),
            has_box: false,
            edges: [EdgeKind::Wall; 4],
            walls: [Material::PLAIN; 4],
            gravity: Vec2::ZERO,
            wind: Vec2::ZERO,
            drag: 0.0,
            seed: 0,
            integrator: Integrator::Exact,
            no_collisions: false,
            no_sleep: false,
            extras: None,
            movers: None,
        },
        clock: Clock::ZERO,
        bodies: BodyBook::EMPTY,
        holds: Holds::NONE,
        obstacles: ObstacleBook::EMPTY,
        broadphase: BroadphaseBook::EMPTY,
        contacts: ContactBook::EMPTY,
        islands: Islands::NEW,
        solver: SolverBook::NEW,
        log: LogBook::EMPTY,
    };

    /// Whether a ball can meet anything but the edges.
    pub fn is_colliding(&self) -> bool {
        !self.settings.no_collisions || self.obstacles.pieces() > 0
    }
}

/// What the caller has chosen. It is packed because a fixed world has no room for padding.
#[derive(Clone)]
#[repr(Rust, packed(4))]
pub(crate) struct Settings {
    pub bounds: Bounds,
    pub has_box: bool,
    pub(super) edges: [EdgeKind; 4],
    pub walls: [Material; 4],
    pub gravity: Vec2,
    pub wind: Vec2,
    pub drag: f32,
    pub seed: u64,
    pub integrator: Integrator,
    pub no_collisions: bool,
    pub no_sleep: bool,
    pub(super) extras: Option<&'static Extras>,
    pub(super) movers: Option<&'static Movers>,
}

impl Settings {
    #[inline(always)]
    pub fn extras(&self) -> Option<&'static Extras> {
        if linkage::EXTRAS.is_used() { self.extras } else { None }
    }

    #[inline(always)]
    pub fn movers(&self) -> Option<&'static Movers> {
        if linkage::MOVERS.is_used() { self.movers } else { None }
    }

    /// Call it before choosing anything that [`Extras`] carries out.
    pub fn link_extras(&mut self) {
        linkage::EXTRAS.note_use();
        self.extras = { self.extras }.or(Some(&EXTRAS));
    }

    /// Call it before making an edge periodic.
    pub fn link_seams(&mut self) {
        linkage::EXTRAS.note_use();
        linkage::ROOMS.note_use();
        self.extras = Some(&EXTRAS_AND_SEAMS);
    }

    /// Call it before changing a ball.
    pub fn link_movers(&mut self) {
        linkage::MOVERS.note_use();
        self.movers = Some(&MOVERS);
    }

    /// Inlined, so that the optimiser can see when no obstacle ever needs more.
    #[inline(always)]
    pub fn link_for_obstacle(&mut self, obstacle: &Obstacle) {
        if !obstacle.is_fixture() {
            self.link_movers();
        }
        if obstacle.sensor || obstacle.pocket {
            self.link_extras();
        }
        self.link_for_surface(&obstacle.surface);
    }

    #[inline(always)]
    pub fn link_for_surface(&mut self, surface: &Surface) {
        if surface.jitter > 0.0 || surface.roll_damping > 0.0 {
            self.link_extras();
        }
        if surface.belt != 0.0 || surface.kick > 0.0 {
            self.link_movers();
        }
    }

    /// What an edge does, which is nothing until there is a box.
    #[inline]
    pub fn edge_kind(&self, edge: Edge) -> EdgeKind {
        if self.has_box { self.edges[edge as usize] } else { EdgeKind::Open }
    }

    #[inline(always)]
    pub fn period(&self) -> Period {
        if !linkage::ROOMS.is_used() {
            return Period::NONE;
        }
        let along = |edge: Edge| {
            let repeats = self.edge_kind(edge) == EdgeKind::Periodic;
            if repeats { edge.along_axis(self.bounds.size()) } else { 0.0 }
        };
        Period(vec2(along(Edge::MinX), along(Edge::MinY)))
    }

    /// Whether a ball is small enough for each periodic axis.
    #[inline(always)]
    pub fn fits(&self, radius: f32) -> bool {
        let fits = |edge: Edge| {
            self.edge_kind(edge) != EdgeKind::Periodic
                || radius < Period::OVERHANG * edge.along_axis(self.bounds.size())
        };
        !linkage::ROOMS.is_used() || (fits(Edge::MinX) && fits(Edge::MinY))
    }

    /// A point that the step keeps, as the caller sees it.
    #[inline(always)]
    pub fn fold(&self, point: Vec2) -> Vec2 {
        let period = self.period();
        if period.repeats() { period.fold(point, self.bounds) } else { point }
    }

    /// What an edge has been told to do.
    pub fn boundary(&self, edge: Edge) -> Boundary {
        match self.edges[edge as usize] {
            EdgeKind::Wall => Boundary::Wall(self.walls[edge as usize].surface()),
            EdgeKind::Wrap => Boundary::Wrap,
            EdgeKind::Drain => Boundary::Drain,
            EdgeKind::Open => Boundary::Open,
            EdgeKind::Periodic => Boundary::Periodic,
        }
    }

    pub fn set_boundary(&mut self, edge: Edge, boundary: Boundary) {
        (self.edges[edge as usize], self.walls[edge as usize]) = match boundary {
            Boundary::Wall(surface) => (EdgeKind::Wall, Material::of(&surface)),
            Boundary::Wrap => (EdgeKind::Wrap, Material::PLAIN),
            Boundary::Drain => (EdgeKind::Drain, Material::PLAIN),
            Boundary::Open => (EdgeKind::Open, Material::PLAIN),
            Boundary::Periodic => (EdgeKind::Periodic, Material::PLAIN),
        };
    }
}
