//! A world as bytes: a header, the [`Lasting`] section, and the solver's memory.
//!
//! Each part writes and checks what is private to it, in its own `saved.rs`. Structs are taken apart
//! whole, so a new field does not compile until it is saved or named as needing no saving.

mod codec;
mod envelope;
mod lasting;
mod memory;
mod roll;
mod values;

pub(crate) use codec::{Field, Reader, Table, Writer, cell, fields, require, width_of};
pub(crate) use lasting::{BallRow, Lasting, LinkRow};
pub(crate) use roll::Roll;

use crate::storage::{AnnexView, Kept, Needs, State, View};
use crate::{Continuation, Error, Storage, World, linkage};
use memory::Demands;

/// All of a world that lasts from one step to the next.
pub(crate) struct Saved<'a> {
    pub state: &'a State,
    pub view: View<'a>,
    pub kept: Kept<'a>,
    pub annex: AnnexView<'a>,
}

impl<'a> Saved<'a> {
    pub fn of<S: Storage + ?Sized>(World { state, storage }: &'a World<S>) -> Self {
        linkage::ROOMS.note_use();
        let (kept, annex) = (storage.kept(), storage.annex().unwrap_or(AnnexView::EMPTY));
        Self { state, view: storage.view(), kept: kept.unwrap_or_default(), annex }
    }

    pub fn len(&self) -> usize {
        self.write(&mut [])
    }

    /// There must be just [`len`](Self::len) bytes.
    pub fn save(&self, bytes: &mut [u8]) {
        self.write(bytes);
        envelope::seal(bytes);
    }

    fn write(&self, bytes: &mut [u8]) -> usize {
        let out = &mut Writer::new(bytes);
        out.pad(0, envelope::HEADER);
        Lasting::write(out, self);
        memory::write(out, self);
        out.written()
    }
}

pub(crate) fn load<S: Storage + ?Sized>(
    world: &mut World<S>,
    bytes: &[u8],
) -> Result<Continuation, Error> {
    // Whether a ball fits a periodic box is asked only after this.
    linkage::ROOMS.note_use();
    let mut input = envelope::open(bytes)?;
    let lasting = &Lasting::read(&mut input).ok_or(Error::SnapshotCorrupt)?;
    let demands = Demands::read(&mut input);
    reserve(world, lasting, demands.unwrap_or_default()).ok_or(Error::Full)?;

    restore(world, lasting);
    let Some(demands) = demands else { return Ok(Continuation::Approximate) };
    // The memory is checked in place, where the tables that it must agree with are.
    demands.link(&mut world.state.settings);
    if world.engine().recall(lasting, &mut input).is_some() && input.0.is_empty() {
        return Ok(Continuation::Exact);
    }
    restore(world, lasting);
    Ok(Continuation::Approximate)
}

/// Makes all the room that loading takes, which changes nothing that a caller can see.
fn reserve<S: Storage + ?Sized>(
    world: &mut World<S>,
    lasting: &Lasting,
    demands: Demands,
) -> Option<()> {
    let (Lasting { balls, obstacles, links, attractors, touches, .. }, storage) =
        (lasting, &mut world.storage);
    require(storage.reserve_balls(balls.used()))?;
    require(storage.reserve_obstacles(obstacles.pieces.used()))?;
    require(storage.reserve_machines(obstacles.machines, obstacles.sensors))?;
    let needs =
        Needs { links: links.used(), attractors: attractors.used(), touches: touches.needs() };
    require(!lasting.needs_annex() || storage.open_annex(needs))?;

    // A world with no room for these could never have a use for them.
    storage.reserve_balls(balls.extent());
    storage.reserve_obstacles(obstacles.pieces.extent());
    if demands.has_plans || links.extent() + attractors.extent() > 0 {
        storage.open_annex(Needs {
            links: links.extent(),
            attractors: attractors.extent(),
            ..needs
        });
    }

    require(storage.reserve_for_step(demands.has_work))?;
    require(world.engine().reserve_contacts(demands.contacts as usize))
}

/// Leaves a sound world, with every ball awake and no forces remembered.
fn restore<S: Storage + ?Sized>(world: &mut World<S>, lasting: &Lasting) {
    let bodies = world.state.bodies.emptied();
    world.state = State::NEW;
    (world.state.bodies, world.state.settings) = (bodies, lasting.settings.clone());
    lasting.obstacles.link(&mut world.state.settings);
    if !lasting.holds.is_empty() {
        world.state.settings.link_extras();
    }
    world.storage.memory().wipe();
    world.engine().restore(lasting);
}
