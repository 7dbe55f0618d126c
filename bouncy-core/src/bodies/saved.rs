//! The balls in a snapshot. Their order, flags and accelerations are the solver's memory.

use super::{Bodies, BodyBook, COLUMNS, Changes, Details, PLAN_COLUMNS, WORK_COLUMNS, flags};
use crate::forces::Holds;
use crate::limits::{MAX_RESTITUTION, MAX_SPEED, MAX_SPIN};
use crate::snapshot::{BallRow, Reader, Roll, Writer, cell, fields, require};
use crate::storage::{Kept, View};
use crate::{Ball, Vec2, vec2};
use core::array::from_fn;

/// The work columns but for the clocks, which are zero between steps.
type Acceleration = [f32; WORK_COLUMNS - 1];
type Plan = [f32; PLAN_COLUMNS];

/// No ball has these between steps.
const PASSING: u32 = flags::DRAINED | flags::MARKED | flags::STALLED;
/// The index of a ball that has yet to be given its place.
const UNSEATED: u32 = u32::MAX;
/// No kick leaves a ball or its rim faster than this.
const FASTEST: f32 = MAX_RESTITUTION * MAX_SPEED;

/// Who is at an index.
struct Seat {
    slot: u32,
    word: u32,
    next_sleeper: u32,
}

struct Overrun {
    index: u32,
    velocity: Vec2,
    spin: f32,
}

fields!(Overrun { index, velocity, spin });
fields!(Seat { slot, word, next_sleeper });
fields!(Changes { layout, company, sleepers, contacts });

/// A ball's motion, if that is beyond the limits within which the caller reads it.
fn overrun(view: &View, index: usize) -> Option<Overrun> {
    let [_, _, vx, vy, _, _, spin, _, _, _]: [f32; COLUMNS] =
        from_fn(|column| cell(view.columns, COLUMNS, column, index));
    let velocity = vec2(vx, vy);
    let is_within = velocity.is_within(MAX_SPEED) && spin.abs() <= MAX_SPIN;
    (!is_within).then_some(Overrun { index: index as u32, velocity, spin })
}

impl BodyBook {
    /// With no balls, and what the project's own tests have chosen.
    pub fn emptied(&self) -> Self {
        Self { backend: self.backend, trials: self.trials, ..Self::EMPTY }
    }

    /// Whether the broad phase has caught up with the layout.
    pub fn is_boxed(&self) -> bool {
        !self.changes.layout
    }

    pub fn save(
        &self,
        out: &mut Writer,
        view: &View,
        kept: &Kept,
        has_work: bool,
        has_plans: bool,
    ) {
        let Self {
            slots,
            asleep: _,
            awake,
            census,
            changes,
            has_marks,
            has_slept_in_part,
            backend: _,
            trials: _,
        } = self;
        out.put(awake);
        out.put(census);
        out.put(changes);
        out.put(&[*has_marks, *has_slept_in_part, has_work]);
        out.table((0..slots.len()).map(|index| {
            let Details {
                slot,
                next_sleeper,
                tag: _,
                layers: _,
                friction: _,
                rolling_resistance: _,
            } = view.details[index];
            let word = view.flags[index];
            Seat {
                slot,
                word,
                next_sleeper: if word & flags::ASLEEP != 0 { next_sleeper } else { 0 },
            }
        }));
        out.table((0..slots.len()).filter_map(|index| overrun(view, index)));
        let balls = |has_any: bool| 0..if has_any { slots.len() } else { 0 };
        out.table::<Acceleration>(
            balls(has_work)
                .map(|at| from_fn(|column| cell(kept.work_columns, WORK_COLUMNS, column + 1, at))),
        );
        out.table::<Plan>(
            balls(has_plans)
                .map(|at| from_fn(|column| cell(kept.plans, 1, 0, PLAN_COLUMNS * at + column))),
        );
    }
}

impl Bodies<'_> {
    /// Fills a blank table, in order of slot.
    pub fn restore(&mut self, balls: &Roll<BallRow>) {
        self.book.slots = balls.restore(self.slots);
        for (index, (slot, row)) in balls.iter().enumerate() {
            self.seat(index, slot, &row.ball);
        }
        self.note_layout();
    }

    fn seat(&mut self, index: usize, slot: usize, ball: &Ball) {
        (self.slots[slot].index, self.details[index].slot) = (index as u32, slot as u32);
        self.flags[index] = 0;
        self.write(index, ball);
    }

    /// Says whether the last step used the work columns.
    pub fn recall(
        &mut self,
        input: &mut Reader,
        balls: &Roll<BallRow>,
        holds: &Holds,
    ) -> Option<bool> {
        let (awake, census, changes) = (input.take()?, input.take()?, input.take()?);
        let [has_marks, has_slept_in_part, has_work] = input.take::<[bool; 3]>()?;
        let (seats, len) = (input.table::<Seat>()?, self.len());
        require(seats.len() == len)?;
        for index in 0..len {
            self.slots[self.details[index].slot as usize].index = UNSEATED;
        }
        let mut asleep = 0;
        for (index, Seat { slot, word, next_sleeper }) in seats.iter().enumerate() {
            let ball = balls.get(slot as usize)?.ball;
            require(self.slots[slot as usize].index == UNSEATED)?;
            self.seat(index, slot as usize, &ball);
            (self.flags[index], self.details[index].next_sleeper) = (word, next_sleeper);
            require(self.is(index, flags::HELD) == holds.has(slot))?;
            require(has_work || !self.is(index, flags::BOUND | flags::SOLVED | flags::NUDGED))?;
            asleep += u32::from(self.is(index, flags::ASLEEP));
        }
        *self.book =
            BodyBook { asleep, awake, census, changes, has_marks, has_slept_in_part, ..*self.book };

        for Overrun { index, velocity, spin } in input.table()?.iter() {
            let index = index as usize;
            require(index < len && velocity.is_within(FASTEST))?;
            require((spin * self.radius(index)).abs() <= FASTEST || spin.abs() <= MAX_SPIN)?;
            self.set_velocity(index, velocity);
            self.spin[index] = spin;
        }
        let (accelerations, plans) = (input.table::<Acceleration>()?, input.table::<Plan>()?);
        require(accelerations.len() == if has_work { len } else { 0 })?;
        require(accelerations.len() <= self.ax.len())?;
        for (index, [x, y, rim]) in accelerations.iter().enumerate() {
            self.set_acceleration(index, vec2(x, y), rim);
        }
        self.plans.iter_mut().zip(plans.iter()).for_each(|(place, plan)| *place = plan);
        self.check_flags()?;
        self.check_rings()?;
        Some(has_work)
    }

    fn check_flags(&self) -> Option<()> {
        let (awake, Changes { layout, company, sleepers, .. }) = (self.awake(), self.changes());
        require(awake.start <= awake.end && awake.end <= self.len())?;
        require((!layout || awake.len() == self.len()) && (company || !sleepers))?;
        require(self.census().is_sound())?;
        let banned = PASSING | if self.has_marks() { 0 } else { flags::FOR_A_STEP };
        for index in 0..self.len() {
            let is_asleep = self.is(index, flags::ASLEEP);
            let is_still = !self.is(index, flags::HELD) && self.velocity(index) == Vec2::ZERO;
            require(!self.is(index, banned) && (is_still || !is_asleep))?;
            require(self.is(index, flags::BOUND) || !self.is(index, flags::SOLVED))?;
            require(awake.contains(&index) || (is_asleep && !self.is(index, flags::SOLVED)))?;
        }
        Some(())
    }

    /// Sleepers form rings if each follows one other, and no two follow the same.
    fn check_rings(&mut self) -> Option<()> {
        let len = self.len();
        for index in 0..len {
            if self.is(index, flags::ASLEEP) {
                let slot = self.details[index].next_sleeper;
                require(self.has_slot(slot))?;
                let next = self.index_of(slot)?;
                require(self.word(next) & (flags::ASLEEP | flags::MARKED) == flags::ASLEEP)?;
                self.raise(next, flags::MARKED);
            }
        }
        self.flags[..len].iter_mut().for_each(|word| *word &= !flags::MARKED);
        Some(())
    }

    /// Whether a slot has been in use, though it may be free now.
    pub fn has_slot(&self, slot: u32) -> bool {
        self.book.slots.used().contains(&(slot as usize))
    }
}
