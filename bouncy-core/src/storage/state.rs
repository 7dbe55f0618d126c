//! The part of a world whose size does not depend on its storage. A new one is all zeros.

use crate::bodies::BodyBook;
use crate::broadphase::BroadphaseBook;
use crate::contacts::ContactBook;
use crate::events::LogBook;
use crate::forces::Holds;
use crate::islands::Islands;
use crate::solver::SolverBook;
use crate::step::{Clock, EXTRAS, Extras, MOVERS, Movers};
use crate::surfaces::ObstacleBook;
use crate::{Boundary, Bounds, Edge, Integrator, Obstacle, Surface, Vec2};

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
            bounds: None,
            edges: [Boundary::WALL; 4],
            gravity: Vec2::ZERO,
            wind: Vec2::ZERO,
            drag: 0.0,
            seed: 0,
            integrator: Integrator::Exact,
            no_collisions: false,
            no_sleep: false,
            one_by_one: false,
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
        !self.settings.no_collisions || self.obstacles.slots().len() > 0
    }
}

/// What the caller has chosen. It is packed because a fixed world has no room for padding.
#[derive(Clone)]
#[repr(Rust, packed(4))]
pub(crate) struct Settings {
    pub bounds: Option<Bounds>,
    pub edges: [Boundary; 4],
    pub gravity: Vec2,
    pub wind: Vec2,
    pub drag: f32,
    pub seed: u64,
    pub integrator: Integrator,
    pub no_collisions: bool,
    pub no_sleep: bool,
    /// Set only by the project's own tests.
    pub one_by_one: bool,
    pub extras: Option<&'static Extras>,
    pub movers: Option<&'static Movers>,
}

impl Settings {
    /// Call it before choosing anything that [`Extras`] carries out.
    pub fn link_extras(&mut self) {
        self.extras = Some(&EXTRAS);
    }

    /// Call it before changing a ball.
    pub fn link_movers(&mut self) {
        self.movers = Some(&MOVERS);
    }

    /// Inlined, so that the optimiser can see when no obstacle ever needs more.
    #[inline(always)]
    pub fn link_for_obstacle(&mut self, obstacle: &Obstacle) {
        if obstacle.velocity != Vec2::ZERO {
            self.link_movers();
        }
        self.link_for_surface(&obstacle.surface);
    }

    #[inline(always)]
    pub fn link_for_surface(&mut self, surface: &Surface) {
        if surface.jitter > 0.0 || surface.roll_damping > 0.0 {
            self.link_extras();
        }
    }

    /// What an edge does, which is nothing until there is a box.
    #[inline]
    pub fn boundary(&self, edge: Edge) -> &Boundary {
        if self.bounds.is_some() { &self.edges[edge as usize] } else { &Boundary::Open }
    }
}
