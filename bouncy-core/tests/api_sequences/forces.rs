//! Calls about attractors, air, the table and steady forces, and a record of what they should leave.

use crate::call::Pick;
use crate::ledger::Ids;
use crate::links::in_range;
use crate::obstacles::Places;
use crate::values::Values;
use bouncy_core::limits::*;
use bouncy_core::*;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub enum ForceCall {
    AddAttractor(Attractor),
    SetAttractor(Pick, Attractor),
    RemoveAttractor(Pick),
    ClearAttractors,
    SetAir(f32),
    SetTableFriction(f32),
    SetForce(Pick, Vec2),
}

impl ForceCall {
    pub fn new(values: &mut Values) -> Self {
        let (pick, strongest) = (values.below(64), 200.0 * values.scale().powi(3));
        let strength = values.number(-0.25 * strongest, strongest, MAX_STRENGTH);
        let attractor = Attractor::new(values.point(), strength).with_tag(values.bits());
        match values.below(20) {
            0..5 => Self::AddAttractor(attractor),
            5 => Self::SetAttractor(pick, attractor),
            6 => Self::RemoveAttractor(pick),
            7 => Self::ClearAttractors,
            8..11 => Self::SetAir(values.number(0.0, 2.0, MAX_AIR)),
            11..14 => Self::SetTableFriction(values.length(0.0, 16.0, MAX_GRAVITY)),
            _ => Self::SetForce(pick, values.vector(100.0, MAX_FORCE)),
        }
    }
}

pub struct Forces {
    ids: Ids<AttractorId>,
    attractors: BTreeMap<AttractorId, Attractor>,
    /// Those of removed balls stay, since no id comes twice.
    steady: BTreeMap<BallId, Vec2>,
    air: f32,
    table_friction: f32,
    room: Option<Places>,
}

impl Forces {
    pub fn new(foreign: AttractorId, room: Option<Places>) -> Self {
        let (attractors, steady) = Default::default();
        Self { ids: Ids::new(foreign), attractors, steady, air: 0.0, table_friction: 0.0, room }
    }

    pub fn apply(
        &mut self,
        call: ForceCall,
        world: &mut World,
        balls: &Ids<BallId>,
    ) -> Result<(), Error> {
        let unless_full = |fits: bool| if fits { Ok(()) } else { Err(Error::Full) };
        // A zero needs no room.
        let fits = |is_zero: bool| unless_full(is_zero || self.room.is_some());
        match call {
            ForceCall::AddAttractor(new) => {
                let fits = self.attractors.len() < self.room.unwrap_or_default().attractors;
                let outcome = world.add_attractor(new);
                expect(outcome.map(drop), answer(&new).and(unless_full(fits)))?;
                self.ids.note(outcome?);
                self.attractors.insert(outcome?, new);
            }
            ForceCall::SetAttractor(pick, new) => {
                let outcome = self.ids.call(pick, |id| world.set_attractor(id, new));
                expect(outcome, unless_stale(outcome, answer(&new)))?;
                self.attractors.insert(self.ids.pick(pick), new);
            }
            ForceCall::RemoveAttractor(pick) => {
                let kept = self.attractors.remove(&self.ids.pick(pick));
                let remove = |id| world.remove_attractor(id).filter(|&it| Some(it) == kept);
                self.ids.remove(pick, remove)?;
            }
            ForceCall::ClearAttractors => {
                world.clear_attractors();
                self.attractors.clear();
                self.ids.live.clear();
            }
            ForceCall::SetAir(air) => {
                let range = in_range(Quantity::Air, [air], MAX_AIR);
                expect(world.set_air(air), range.and(fits(air == 0.0)))?;
                self.air = air;
            }
            ForceCall::SetTableFriction(friction) => {
                let range = in_range(Quantity::TableFriction, [friction], MAX_GRAVITY);
                expect(world.set_table_friction(friction), range.and(fits(friction == 0.0)))?;
                self.table_friction = friction;
            }
            ForceCall::SetForce(pick, force) => {
                let range = in_range(Quantity::Force, [force.x.abs(), force.y.abs()], MAX_FORCE);
                let outcome = balls.call(pick, |id| world.set_force(id, force));
                expect(outcome, unless_stale(outcome, range.and(fits(force == Vec2::ZERO))))?;
                self.steady.insert(balls.pick(pick), force);
            }
        }
        Ok(())
    }

    pub fn assert_agrees<S: Storage>(&self, world: &World<S>) {
        assert_eq!(world.attractors().collect::<BTreeMap<_, _>>(), self.attractors, "attractors");
        assert_eq!(world.attractor_count(), self.attractors.len(), "attractor count");
        for id in self.ids.seen() {
            assert_eq!(world.get_attractor(id).as_ref(), self.attractors.get(&id), "by its id");
        }
        assert_eq!([world.air(), world.table_friction()], [self.air, self.table_friction]);
        for id in world.iter().map(|(id, _)| id).chain(self.steady.keys().copied()) {
            let force = self.steady.get(&id).copied().unwrap_or_default();
            assert_eq!(world.force(id), world.contains(id).then_some(force), "a steady force");
        }
    }
}

fn answer(attractor: &Attractor) -> Result<(), Error> {
    let Attractor { position, strength, .. } = *attractor;
    in_range(Quantity::Position, [position.x.abs(), position.y.abs()], MAX_COORDINATE)?;
    in_range(Quantity::Strength, [strength.abs()], MAX_STRENGTH)
}

/// [`Ids::call`] checks staleness, which comes before any other refusal.
fn unless_stale(outcome: Result<(), Error>, owed: Result<(), Error>) -> Result<(), Error> {
    if outcome == Err(Error::StaleId) { outcome } else { owed }
}

#[track_caller]
pub fn expect(outcome: Result<(), Error>, owed: Result<(), Error>) -> Result<(), Error> {
    assert_eq!(outcome, owed, "the answer");
    outcome
}
