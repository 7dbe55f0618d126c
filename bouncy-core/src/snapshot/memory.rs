//! The solver's memory: all that only decides which of many right continuations a world takes.
//! `Engine::recall` reads it back.

use super::{Reader, Saved, Writer, fields, require};
use crate::contacts::CONTACT_BYTES;
use crate::storage::{Settings, State};

/// Any release may change the memory's layout or its meaning, so each reads only its own.
const TAG: &str = env!("CARGO_PKG_VERSION");

/// What the memory asks of a world beyond what the lasting section does.
#[derive(Clone, Copy, Default)]
pub(super) struct Demands {
    pub contacts: u32,
    /// The work columns and the balls' tree.
    pub has_work: bool,
    pub has_plans: bool,
    /// The code tables, which outlast the settings that installed them.
    has_extras: bool,
    has_movers: bool,
}

fields!(Demands { contacts, has_work, has_plans, has_extras, has_movers });

impl Demands {
    /// `None` if the memory is another release's.
    pub fn read(input: &mut Reader) -> Option<Self> {
        require(input.table::<u8>()?.iter().eq(TAG.bytes()))?;
        let demands: Self = input.take()?;
        (demands.contacts as usize <= input.0.len() / CONTACT_BYTES).then_some(demands)
    }

    pub fn link(&self, settings: &mut Settings) {
        if self.has_extras {
            settings.link_extras();
        }
        if self.has_movers {
            settings.link_movers();
        }
    }
}

pub(super) fn write(out: &mut Writer, Saved { state, view, kept, annex }: &Saved) {
    let State {
        settings,
        clock: _,
        bodies,
        holds: _,
        obstacles,
        broadphase,
        contacts,
        islands,
        solver,
        // The last step's events belong to whoever took that step.
        log: _,
    } = state;
    let (has_work, last_pull) = (contacts.is_in_use(), annex.book.forces.last_pull);
    let has_plans = last_pull != 0.0 || kept.plans.iter().any(|plan| plan.to_bits() != 0);
    out.table(TAG.bytes());
    out.put(&Demands {
        contacts: contacts.saved_len() as u32,
        has_work,
        has_plans,
        has_extras: settings.extras().is_some(),
        has_movers: settings.movers().is_some(),
    });
    out.put(islands);
    out.put(solver);
    out.put(&last_pull);
    bodies.save(out, view, kept, has_work, has_plans);
    obstacles.save(out, view, kept);
    annex.book.links.save(out, annex);
    annex.ledger.save(out, bodies.slots().used().end);
    contacts.save(out, kept);
    broadphase.save(
        out,
        kept,
        if has_work && bodies.is_boxed() { bodies.slots().len() } else { 0 },
    );
}
