//! The pass of every substep, which corrects each pair's forces by how its balls are moving.
//!
//! A contact is a spring and a dashpot, both in real time: at rest its force is mass × spring ×
//! overlap whatever the substep, so a change of `dt` disturbs nothing. It is the soft constraint of
//! Catto's "Solver2D" (2024), taken once a substep, with the last forces as a warm start.

use super::news::Listener;
use super::pass::{Ends, Pairs, Pass};

use crate::simd::{Lanes, Wide, rarely};

/// A contact that already pushes over-corrects by this much. One alone would ring above 4/3.
const EAGERNESS: f32 = 1.2;

/// A tier's contacts, for one length of substep.
#[derive(Clone, Copy)]
pub(crate) struct Softness {
    pub substep: f32,
    /// One over the substep.
    pub rate: f32,
    /// The change of force for each unit of mass × approach.
    pub gain: f32,
    /// The part of the way to its spring's force that a contact goes in a substep.
    pub leak: f32,
    pub spring: f32,
}

impl Softness {
    /// `give` is the leak of a substep as long as the frequency allows.
    pub fn new(substep: f32, frequency: f32, spring: f32, give: f32) -> Self {
        let leak = give / (frequency * substep);
        Self {
            substep,
            rate: 1.0 / substep,
            gain: 1.0 / (substep * (1.0 + leak)),
            leak: leak / (1.0 + leak),
            spring,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Solve {
    pub softness: Softness,
    /// The slowest knock that is news.
    pub faintest: f32,
    pub has_friction: bool,
    pub has_rolling: bool,
    /// The seconds by which gaps move on: the substep in its last pass, and zero in any before.
    pub advance: f32,
    /// The energy of a correction that needs no further pass.
    pub negligible: f32,
    /// Not zero once there has been a larger one.
    pub unsettled: u32,
}

impl Pass for Solve {
    const IS_HOT: bool = true;

    fn join(&mut self, copy: &Self) {
        self.unsettled |= copy.unsettled;
    }

    #[inline(always)]
    fn apply<L: Lanes>(
        &mut self,
        ends: &mut Ends<L>,
        pairs: &mut Pairs,
        at: usize,
        listener: &mut impl Listener,
    ) -> bool {
        let (zero, contacts, softness) = (L::zero(), &mut pairs.contacts, self.softness);
        let (push, gap) = (L::load(contacts.push, at), L::load(contacts.gap, at));
        let normal = Wide::<L>::load(contacts.normal_x, contacts.normal_y, at);
        let (closing, (wa, wb)) = (ends.closing(), ends.inverse_masses());
        let (approach, is_idle, substep) =
            (closing.dot(normal), push.at_most(zero), L::splat(softness.substep));
        let mass = L::splat(1.0) / (wa + wb);
        let gain = mass * L::splat(softness.gain);
        // An open gap may close within the substep, but no more.
        let overrun = approach - gap.greater(zero) * L::splat(softness.rate);
        let relaxing = ((gap * L::splat(softness.spring) / wa.greater(wb) + push)
            * L::splat(softness.leak))
        .only(gap.at_most(zero));
        let eagerness =
            L::select(is_idle, L::splat(softness.gain), L::splat(softness.gain * EAGERNESS));
        let is_impact = is_idle & L::load(contacts.limit, at).below(approach);
        let new_push = (overrun * (mass * eagerness) + (push - relaxing).unless(is_idle))
            .greater(zero)
            .unless(is_impact);
        new_push.store(contacts.push, at);
        let pushed = (new_push - push) * substep;
        let stopped = pushed * (wa + wb);
        (gap - (approach - stopped) * L::splat(self.advance)).store(contacts.gap, at);
        self.unsettled |= L::bits(L::splat(self.negligible).below(pushed * stopped));

        let (mut slid, mut rolled) = (zero, zero);
        if self.has_friction {
            let mut slip = normal.cross(closing) + ends.a[2] + ends.b[2];
            if self.has_rolling {
                let (roll, most) = (
                    L::load(contacts.roll, at),
                    L::load(contacts.rolling_resistance, at) * new_push,
                );
                let new_roll = (roll + (ends.b[2] - ends.a[2]) * gain * L::splat(0.5)).within(most);
                new_roll.store(contacts.roll, at);
                rolled = (new_roll - roll) * substep;
                slip = slip + (rolled + rolled) * (wa - wb);
            }
            let (slide, most) =
                (L::load(contacts.slide, at), L::load(contacts.friction, at) * new_push);
            let new_slide = (slide + slip * (gain * L::splat(1.0 / 3.0))).within(most);
            new_slide.store(contacts.slide, at);
            slid = (new_slide - slide) * substep;
            ends.turn(slid, rolled);
        }
        ends.shove(normal.frame(pushed, slid));

        let is_loud =
            is_idle & zero.below(overrun) & (is_impact | L::splat(self.faintest).below(approach));
        if rarely(L::bits(is_loud) != 0) {
            let lanes = [L::bits(is_loud), L::bits(is_impact)];
            listener.hear_lanes(lanes, [approach, mass * approach], pairs, at);
        }
        true
    }
}
