//! The settings in a snapshot, and blanking a storage for one.

use super::{AnnexBook, AnnexMemory, Fitting, Memory, Settings, State};
use crate::forces::Source;
use crate::limits::{MAX_DAMPING, MAX_GRAVITY, MAX_SURFACE_SPEED};
use crate::slots::Slot;
use crate::snapshot::{fields, require};
use crate::surfaces::{ObstacleMemory, Piece, Rig};
use crate::{Boundary, Bounds, Edge, Integrator, Vec2};

/// The [`Settings`], as the caller gave them.
pub(crate) struct Choices {
    bounds: Option<Bounds>,
    edges: [Boundary; 4],
    gravity: Vec2,
    wind: Vec2,
    drag: f32,
    seed: u64,
    integrator: Integrator,
    collisions: bool,
    sleep: bool,
}

fields!(Choices { bounds, edges, gravity, wind, drag, seed, integrator, collisions, sleep });

impl Settings {
    pub fn choices(&self) -> Choices {
        let Self {
            bounds,
            has_box,
            edges: _,
            walls: _,
            gravity,
            wind,
            drag,
            seed,
            integrator,
            no_collisions,
            no_sleep,
            extras: _,
            movers: _,
        } = *self;
        let (bounds, edges) = (has_box.then_some(bounds), Edge::ALL.map(|it| self.boundary(it)));
        let (collisions, sleep) = (!no_collisions, !no_sleep);
        Choices { bounds, edges, gravity, wind, drag, seed, integrator, collisions, sleep }
    }
}

impl Choices {
    /// With the code that they need. `None` if a world would refuse any.
    pub fn settings(self) -> Option<Settings> {
        let Self { bounds, edges, gravity, wind, drag, seed, integrator, collisions, sleep } = self;
        require(bounds.is_none_or(|bounds| bounds.validate().is_ok()))?;
        require(gravity.is_within(MAX_GRAVITY) && wind.is_within(MAX_SURFACE_SPEED))?;
        require((0.0..=MAX_DAMPING).contains(&drag))?;
        let mut settings = Settings {
            bounds: bounds.unwrap_or(State::NEW.settings.bounds),
            has_box: bounds.is_some(),
            gravity,
            wind,
            drag,
            seed,
            integrator,
            no_collisions: !collisions,
            no_sleep: !sleep,
            ..State::NEW.settings
        };
        if drag > 0.0 || integrator != Integrator::Exact || !collisions {
            settings.link_extras();
        }
        for (edge, boundary) in Edge::ALL.into_iter().zip(edges) {
            match boundary {
                Boundary::Wall(surface) => {
                    surface.validate().ok()?;
                    settings.link_for_surface(&surface);
                }
                Boundary::Wrap | Boundary::Drain => settings.link_extras(),
                Boundary::Periodic => {
                    require(edges[edge.opposite() as usize] == Boundary::Periodic)?;
                    settings.link_seams();
                }
                Boundary::Open => {}
            }
            settings.set_boundary(edge, boundary);
        }
        Some(settings)
    }
}

impl Memory<'_> {
    /// Blanks all that a world with a new [`State`] would read before writing.
    pub(crate) fn wipe(self) {
        let Self {
            ball_slots,
            work_columns,
            plans,
            annex,
            ball_boxes,
            obstacles,
            sightings,
            // These are read only as far as a book says.
            columns: _,
            flags: _,
            details: _,
            contact_ends: _,
            contact_values: _,
            records: _,
            // These hold nothing between steps.
            rows: _,
            agendas: _,
            dues: _,
            large_islands: _,
        } = self;
        let ObstacleMemory { pieces, slots, rigs, order: _, boxes: _, machinery: _ } = obstacles;
        ball_slots.fill(Slot::BLANK);
        work_columns.fill(0.0);
        plans.fill(0.0);
        ball_boxes.fill(0.0);
        sightings.fill(0);
        pieces.fill(Piece::BLANK);
        slots.fill(Slot::BLANK);
        rigs.fill(Rig::BLANK);
        let Some(annex) = annex else { return };
        let AnnexMemory {
            book,
            fittings,
            sources,
            source_slots,
            link_slots,
            strands: _,
            groups: _,
            nodes: _,
            bars: _,
        } = annex.memory();
        *book = AnnexBook { is_open: true, ..AnnexBook::EMPTY };
        fittings.fill(Fitting::BLANK);
        sources.fill(Source::BLANK);
        source_slots.fill(Slot::BLANK);
        link_slots.fill(Slot::BLANK);
    }
}
