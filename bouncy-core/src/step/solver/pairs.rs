//! The solver's passes over pairs of balls.

use super::pace::Overlap;
use super::pass::{Ends, Pairs, Pass};
use super::threshold::Threshold;
use crate::simd::{Lanes, Row, Tally, Wide, set_bits};
use crate::step::Engine;
use crate::store::flags;

/// A lasting force F sinks a contact by F × substep² / (STIFFNESS × mass).
const STIFFNESS: f32 = 2.5;
/// A contact that already pushes over-corrects by this much. Under a heavy load each pass does
/// little, and the load rings unless twice this exceeds the stiffness.
const EAGERNESS: f32 = 1.5;
/// The fastest that an overlap is undone, in radii per second.
const FASTEST_PARTING: f32 = 6.0;

/// Where two balls stand.
struct Spacing<L> {
    normal: Wide<L>,
    /// No deeper than the solver should act on, and for jammed balls never negative.
    gap: L,
    /// The same, however deep.
    true_gap: L,
    smaller_radius: L,
    allowance: L,
}

impl<L: Lanes> Spacing<L> {
    #[cfg_attr(not(small), inline(always))]
    fn measure(ends: &Ends<L>, places: &[Row], deepest: f32) -> Self {
        let [ax, ay, a_radius, a_allowance] = ends.picks[0].gather(places);
        let [bx, by, b_radius, b_allowance] = ends.picks[1].gather(places);
        let offset = Wide { x: ax - bx, y: ay - by };
        let distance = offset.length().greater(L::splat(1e-18));
        let gap = distance - (a_radius.magnitude() + b_radius.magnitude());
        let is_jammed = a_radius.lesser(b_radius).below(L::zero());
        let true_gap = L::select(is_jammed, gap.greater(L::zero()), gap);
        let smaller_radius = a_radius.magnitude().lesser(b_radius.magnitude());
        Self {
            normal: offset * (L::splat(1.0) / distance),
            gap: true_gap.greater(smaller_radius * L::splat(-deepest)),
            true_gap,
            smaller_radius,
            allowance: a_allowance.lesser(b_allowance),
        }
    }
}

/// Measures each contact for a new frame.
struct Measure {
    threshold: Threshold,
    deepest: f32,
    depths: Tally,
    burdens: Tally,
}

impl Pass for Measure {
    const CHANGES_BODIES: bool = false;

    #[inline(always)]
    fn apply<L: Lanes>(&mut self, ends: &mut Ends<L>, pairs: &mut Pairs, at: usize) {
        let spacing = Spacing::measure(ends, pairs.places, self.deepest);
        let (approach, (wa, wb)) = (ends.closing().dot(spacing.normal), ends.inverse_masses());
        let contacts = &mut pairs.contacts;
        spacing.normal.store(contacts.normal_x, contacts.normal_y, at);
        spacing.gap.store(contacts.gap, at);
        (approach
            - self.threshold.speed(spacing.normal, spacing.smaller_radius, spacing.allowance))
        .store(contacts.excess, at);

        let depth = (L::zero() - spacing.true_gap / spacing.smaller_radius).greater(L::zero());
        self.depths.add(depth);

        let rise = spacing.normal.dot(Wide::splat(self.threshold.down));
        let is_a_below = L::zero().below(rise);
        let ratio = L::select(is_a_below, wa, wb)
            / (L::select(is_a_below, wb, wa) * spacing.smaller_radius);
        let touches = spacing.true_gap.below(spacing.smaller_radius * L::splat(0.01));
        self.burdens.add((ratio * rise.magnitude()).only(touches));
    }
}

/// Scales each contact's impulses, and adds them to the bodies.
struct WarmStart(f32);

impl Pass for WarmStart {
    #[inline(always)]
    fn apply<L: Lanes>(&mut self, ends: &mut Ends<L>, pairs: &mut Pairs, at: usize) {
        let (contacts, scale) = (&mut pairs.contacts, L::splat(self.0));
        let push = L::load(contacts.push, at) * scale;
        let (slide, roll) =
            (L::load(contacts.slide, at) * scale, L::load(contacts.roll, at) * scale);
        push.store(contacts.push, at);
        slide.store(contacts.slide, at);
        roll.store(contacts.roll, at);
        let normal = Wide::<L>::load(contacts.normal_x, contacts.normal_y, at);
        ends.shove(normal.frame(push, slide));
        ends.turn(slide, roll);
    }
}

/// The impulse that stops an approach at the end of the gap, for a contact of effective `mass`.
#[inline(always)]
fn stopping<L: Lanes>(mass: L, is_idle: L::Mask, approach: L, gap: L, substep: f32) -> L {
    L::select(is_idle, mass, mass * L::splat(EAGERNESS))
        * (approach - gap.greater(L::zero()) * L::splat(1.0 / substep))
}

/// The soft Gauss-Seidel pass before the balls move, which parts those that overlap.
struct Push {
    substep: f32,
    give: f32,
    stiffness: f32,
    /// How far the field can bend a path in a substep.
    sag: f32,
}

impl Pass for Push {
    #[inline(always)]
    fn apply<L: Lanes>(&mut self, ends: &mut Ends<L>, pairs: &mut Pairs, at: usize) {
        let (zero, contacts) = (L::zero(), &mut pairs.contacts);
        let (push, gap) = (L::load(contacts.push, at), L::load(contacts.gap, at));
        let normal = Wide::<L>::load(contacts.normal_x, contacts.normal_y, at);
        let (approach, (wa, wb)) = (ends.closing().dot(normal), ends.inverse_masses());
        let (mass, is_idle) = (L::splat(1.0) / (wa + wb), push.at_most(zero));

        let spring = (mass * gap * L::splat(self.give * self.stiffness / self.substep)
            + push * L::splat(self.give))
        .only(gap.below(zero));
        let is_impact = is_idle & zero.below(L::load(contacts.excess, at));
        let new_push = (push - spring + stopping(mass, is_idle, approach, gap, self.substep))
            .greater(zero)
            .unless(is_impact);
        new_push.store(contacts.push, at);

        ends.shove(normal * (new_push - push));
        let is_pushing = zero.below(new_push);
        (ends.a[3], ends.b[3]) = (
            L::select(is_pushing, zero - wa, ends.a[3]),
            L::select(is_pushing, zero - wb, ends.b[3]),
        );
        let may_meet = gap.at_most(approach * L::splat(self.substep) + L::splat(self.sag));
        for lane in set_bits(L::bits(is_impact & may_meet)) {
            pairs.flags[pairs.ball[at + lane] as usize] |= flags::ALERT;
        }
    }
}

/// The rigid pass after the balls have moved, which takes back the speed that parted them, and
/// applies friction. Unless it is `MEASURING`, it takes the change in each gap from the velocities.
struct Relax<const MEASURING: bool> {
    threshold: Threshold,
    substep: f32,
    deepest: f32,
    has_friction: bool,
    has_rolling: bool,
    is_measuring: bool,
}

impl<const MEASURING: bool> Pass for Relax<MEASURING> {
    #[inline(always)]
    fn apply<L: Lanes>(&mut self, ends: &mut Ends<L>, pairs: &mut Pairs, at: usize) {
        let (zero, contacts) = (L::zero(), &mut pairs.contacts);
        let (push, closing) = (L::load(contacts.push, at), ends.closing());
        let is_idle = push.at_most(zero);
        let mut normal = Wide::<L>::load(contacts.normal_x, contacts.normal_y, at);
        let gap = if MEASURING && (!cfg!(small) || self.is_measuring) {
            // A contact that pushes keeps its normal, which the warm start depends on.
            let spacing = Spacing::measure(ends, pairs.places, self.deepest);
            normal = Wide::select(is_idle, spacing.normal, normal);
            normal.store(contacts.normal_x, contacts.normal_y, at);
            // Half way through pushing, a squeezed ball's velocity means nothing, so impacts are
            // told apart here.
            (closing.dot(normal)
                - self.threshold.speed(normal, spacing.smaller_radius, spacing.allowance))
            .store(contacts.excess, at);
            spacing.gap
        } else {
            L::load(contacts.gap, at) - closing.dot(normal) * L::splat(self.substep)
        };
        gap.store(contacts.gap, at);

        // Relaxing would take from a ball in flight a push that has already acted.
        let (wa, wb) = ends.inverse_masses();
        let mass = (L::splat(1.0) / (wa + wb)).only(ends.a[3].greater(ends.b[3]).below(zero));
        let is_impact = is_idle & zero.below(L::load(contacts.excess, at));
        let new_push = (push + stopping(mass, is_idle, closing.dot(normal), gap, self.substep))
            .greater(zero)
            .unless(is_impact);
        new_push.store(contacts.push, at);

        let (mut slid, mut rolled) = (zero, zero);
        if self.has_friction {
            let mut drag = normal.cross(closing) + ends.a[2] + ends.b[2];
            if self.has_rolling {
                let (roll, limit) = (
                    L::load(contacts.roll, at),
                    L::load(contacts.rolling_resistance, at) * new_push,
                );
                let new_roll =
                    (roll + (ends.b[2] - ends.a[2]) * mass * L::splat(0.5)).within(limit);
                new_roll.store(contacts.roll, at);
                rolled = new_roll - roll;
                drag = drag + (rolled + rolled) * (wa - wb);
            }
            let (slide, limit) =
                (L::load(contacts.slide, at), L::load(contacts.friction, at) * new_push);
            let new_slide = (slide + drag * mass * L::splat(1.0 / 3.0)).within(limit);
            new_slide.store(contacts.slide, at);
            slid = new_slide - slide;
            ends.turn(slid, rolled);
        }
        ends.shove(normal.frame(new_push - push, slid));
    }
}

impl Engine<'_> {
    /// The most that an overlap counts for, in radii.
    fn deepest(&self) -> f32 {
        FASTEST_PARTING * self.frame.substep / (STIFFNESS * self.contacts.book.pace.give())
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn measure_pairs(&mut self) -> Overlap {
        let (threshold, substep) = (Threshold::of(&self.frame), self.frame.substep);
        let measure = Measure {
            threshold,
            deepest: self.deepest(),
            depths: Tally::default(),
            burdens: Tally::default(),
        };
        let Measure { depths, burdens, .. } = self.run_pass(measure);
        let foreseen = burdens.largest() * self.frame.pull * substep * substep;
        Overlap { mean: depths.mean(), worst: depths.largest(), foreseen }
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn warm_pairs(&mut self, scale: f32) {
        self.run_pass(WarmStart(scale));
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn push_pairs(&mut self) {
        let (substep, give) = (self.frame.substep, self.contacts.book.pace.give());
        self.run_pass(Push {
            substep,
            give,
            stiffness: STIFFNESS * self.contacts.book.pace.firmness(self.frame.length),
            sag: self.frame.pull * substep * substep,
        });
    }

    pub(super) fn relax_pairs(&mut self, is_measuring: bool) {
        // A small build has one kernel for both.
        if is_measuring || cfg!(small) {
            self.relax::<true>(is_measuring)
        } else {
            self.relax::<false>(false)
        }
    }

    #[cfg_attr(small, inline(never))]
    fn relax<const MEASURING: bool>(&mut self, is_measuring: bool) {
        let (threshold, substep) = (Threshold::of(&self.frame), self.frame.substep);
        let (has_friction, has_rolling) = (self.census.spinning, self.census.rolling);
        let deepest = self.deepest();
        self.run_pass(Relax::<MEASURING> {
            threshold,
            substep,
            deepest,
            has_friction,
            has_rolling,
            is_measuring,
        });
    }
}
