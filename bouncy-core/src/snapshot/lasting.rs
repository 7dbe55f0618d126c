//! The section that every later release must load. It is checked whole where it lies, since a world
//! has no room for a second copy and must not change before then.

use super::{Reader, Roll, Saved, Table, Writer, fields, require};
use crate::events::Sightings;
use crate::forces::{ForceBook, Holds, Source};
use crate::limits::*;
use crate::slots::SlotBook;
use crate::step::Clock;
use crate::storage::{AnnexBook, AnnexView, Choices, Fitting, Settings};
use crate::surfaces::{SavedObstacles, sensors_in_use};
use crate::touching::SavedTouches;
use crate::{Attractor, Ball, Link, LinkEnd, Vec2};

pub(crate) struct BallRow {
    /// Where it is kept, which may be just outside a periodic box.
    pub ball: Ball,
    pub force: Vec2,
}

pub(crate) struct LinkRow {
    pub link: Link,
    pub wraps: Vec2,
}

fields!(BallRow { ball, force });
fields!(LinkRow { link, wraps });

pub(crate) struct Lasting<'a> {
    pub settings: Settings,
    pub air: f32,
    pub table_friction: f32,
    pub clock: Clock,
    pub holds: Holds,
    pub balls: Roll<'a, BallRow>,
    pub obstacles: SavedObstacles<'a>,
    pub links: Roll<'a, LinkRow>,
    pub attractors: Roll<'a, Attractor>,
    /// A sensor's number, and the slot of a ball in it.
    pub sightings: Table<'a, [u32; 2]>,
    pub touches: SavedTouches<'a>,
}

impl<'a> Lasting<'a> {
    pub fn write(out: &mut Writer, saved: &Saved) {
        let Saved { state, view, kept, annex } = saved;
        let AnnexView { book, fittings, sources, source_slots, strands, link_slots, ledger } =
            annex;
        let AnnexBook { is_open: _, forces, links } = book;
        let ForceBook { air, table_friction, sources: attractors, pushed: _, last_pull: _ } =
            forces;
        let balls: &SlotBook = state.bodies.slots();

        out.put(&state.settings.choices());
        out.put(&[*air, *table_friction]);
        out.put(&state.clock);
        out.put(&state.holds);
        Roll::write(out, balls, view.ball_slots, |slot| {
            let Fitting { force, first_link: _, node: _ } =
                fittings.get(slot).copied().unwrap_or_default();
            BallRow { ball: view.ball(view.ball_slots[slot].index as usize), force }
        });
        SavedObstacles::write(out, &state.obstacles, view);
        Roll::write(out, &links.slots, link_slots, |slot| strands[slot].row(view.ball_slots));
        Roll::write(out, attractors, source_slots, |slot| {
            let Source(attractor) = sources[slot];
            attractor
        });
        let (sensors, slots) = (sensors_in_use(view.rigs), view.ball_slots.len());
        out.table(Sightings::list(kept.sightings, slots, sensors, balls.used().end));
        SavedTouches::write(out, *ledger);
    }

    pub fn read(input: &mut Reader<'a>) -> Option<Self> {
        let lasting = Self {
            settings: input.take::<Choices>()?.settings()?,
            air: input.take()?,
            table_friction: input.take()?,
            clock: input.take()?,
            holds: input.take()?,
            balls: Roll::read(input, MAX_BALLS)?,
            obstacles: SavedObstacles::read(input)?,
            links: Roll::read(input, MAX_LINKS)?,
            attractors: Roll::read(input, MAX_ATTRACTORS)?,
            sightings: input.table()?,
            touches: SavedTouches::read(input)?,
        };
        lasting.check()?;
        Some(lasting)
    }

    fn check(&self) -> Option<()> {
        let has_ball = |slot: u32| self.balls.get(slot as usize).is_some();
        require((0.0..=MAX_AIR).contains(&self.air))?;
        require((0.0..=MAX_GRAVITY).contains(&self.table_friction))?;
        require(self.clock.is_sound() && self.holds.is_sound(has_ball))?;
        for (_, BallRow { ball, force }) in self.balls.iter() {
            ball.validate().ok()?;
            require(self.settings.fits(ball.radius) && force.is_within(MAX_FORCE))?;
        }
        for (_, LinkRow { link, wraps: _ }) in self.links.iter() {
            link.validate().ok()?;
            let other = if let LinkEnd::Ball(other) = link.other { other } else { link.ball };
            require(self.balls.contains(link.ball.0) && self.balls.contains(other.0))?;
        }
        require(self.attractors.iter().all(|(_, attractor)| attractor.validate().is_ok()))?;
        self.touches.check(&self.balls)?;
        let sensors = self.obstacles.sensors as u32;
        require(self.sightings.iter().all(|[sensor, slot]| sensor < sensors && has_ball(slot)))
    }

    pub fn needs_annex(&self) -> bool {
        self.air > 0.0
            || self.table_friction > 0.0
            || self.links.used() + self.attractors.used() + self.touches.needs() > 0
            || self.balls.iter().any(|(_, row)| row.force != Vec2::ZERO)
    }
}
