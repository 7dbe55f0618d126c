//! The solver's passes over pairs of balls, a colour at a time so that no two lanes share a ball.

use super::Overlap;
use super::threshold::Threshold;
use crate::simd::{Job, Kernel, Lanes, Row, Tally, Wide, set_bits};
use crate::step::Engine;
use crate::store::{COLOURS, ContactColumns, UNCOLOURED, flags};

/// The part of an overlap that a substep aims to undo, and the part of its impulse that an
/// overlapping contact forgets in a substep. Their ratio is the contact's stiffness: a force F
/// sinks it by F × substep² × GIVE / (BIAS × mass).
const BIAS: f32 = 0.1;
const GIVE: f32 = 0.04;
/// A contact that already pushes over-corrects by this much. Under a heavy load each pass does
/// little, and the load rings unless twice this exceeds the stiffness.
const EAGERNESS: f32 = 1.5;
/// The fastest that an overlap is undone, in radii per second.
const FASTEST_PARTING: f32 = 6.0;

struct Pairs<'p> {
    contacts: ContactColumns<'p>,
    bodies: &'p mut [Row],
    places: &'p [Row],
    flags: &'p mut [u32],
}

/// The bodies at both ends of some contacts.
struct Ends<L> {
    a: [L; 4],
    b: [L; 4],
}

impl<L: Lanes> Ends<L> {
    #[inline(always)]
    fn gather(pairs: &Pairs, at: usize) -> Self {
        Self {
            a: L::gather(pairs.bodies, pairs.contacts.ball, at),
            b: L::gather(pairs.bodies, pairs.contacts.other, at),
        }
    }

    /// Gives the first ball a momentum and the second its opposite, and changes their rim speeds.
    #[inline(always)]
    fn apply(self, momentum: Wide<L>, slide: L, roll: L, pairs: &mut Pairs, at: usize) {
        let Self { a: [ax, ay, a_rim, a_weight], b: [bx, by, b_rim, b_weight] } = self;
        let (wa, wb) = (a_weight.magnitude(), b_weight.magnitude());
        let (a_turn, b_turn) = (roll - slide, roll + slide);
        let a =
            [ax + momentum.x * wa, ay + momentum.y * wa, a_rim + (a_turn + a_turn) * wa, a_weight];
        let b =
            [bx - momentum.x * wb, by - momentum.y * wb, b_rim - (b_turn + b_turn) * wb, b_weight];
        L::scatter(a, pairs.bodies, pairs.contacts.ball, at);
        L::scatter(b, pairs.bodies, pairs.contacts.other, at);
    }
}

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
    #[inline(always)]
    fn measure(pairs: &Pairs, at: usize, substep: f32) -> Self {
        let [ax, ay, a_radius, a_allowance] = L::gather(pairs.places, pairs.contacts.ball, at);
        let [bx, by, b_radius, b_allowance] = L::gather(pairs.places, pairs.contacts.other, at);
        let offset = Wide { x: ax - bx, y: ay - by };
        let distance = offset.length().greater(L::splat(1e-18));
        let gap = distance - (a_radius.magnitude() + b_radius.magnitude());
        let is_jammed = a_radius.lesser(b_radius).below(L::zero());
        let true_gap = L::select(is_jammed, gap.greater(L::zero()), gap);
        let smaller_radius = a_radius.magnitude().lesser(b_radius.magnitude());
        Self {
            normal: offset * (L::splat(1.0) / distance),
            gap: true_gap.greater(smaller_radius * L::splat(-FASTEST_PARTING * substep / BIAS)),
            true_gap,
            smaller_radius,
            allowance: a_allowance.lesser(b_allowance),
        }
    }
}

/// Measures each contact for a new frame.
struct Measure {
    threshold: Threshold,
    substep: f32,
    depths: Tally,
    burdens: Tally,
}

impl Kernel<Pairs<'_>> for Measure {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, pairs: &mut Pairs, at: usize) {
        let spacing = Spacing::<L>::measure(pairs, at, self.substep);
        let Ends { a: [ax, ay, _, wa], b: [bx, by, _, wb] } = Ends::<L>::gather(pairs, at);
        let approach = Wide { x: bx - ax, y: by - ay }.dot(spacing.normal);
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

    #[inline(always)]
    fn restart(&mut self) {
        self.depths.restart();
        self.burdens.restart();
    }
}

/// Scales each contact's impulses, and adds them to the bodies.
struct WarmStart(f32);

impl Kernel<Pairs<'_>> for WarmStart {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, pairs: &mut Pairs, at: usize) {
        let (contacts, scale) = (&mut pairs.contacts, L::splat(self.0));
        let push = L::load(contacts.push, at) * scale;
        let (slide, roll) =
            (L::load(contacts.slide, at) * scale, L::load(contacts.roll, at) * scale);
        push.store(contacts.push, at);
        slide.store(contacts.slide, at);
        roll.store(contacts.roll, at);
        let normal = Wide::<L>::load(contacts.normal_x, contacts.normal_y, at);
        Ends::gather(pairs, at).apply(normal.frame(push, slide), slide, roll, pairs, at);
    }
}

/// One Gauss-Seidel pass. The pushing pass is soft, and parts overlapping balls. The relaxing pass,
/// after they have moved, is rigid, takes back the speed that parted them, and applies friction.
#[derive(Clone, Copy)]
struct Solve<const RELAXING: bool> {
    threshold: Threshold,
    substep: f32,
    /// How far the field can bend a path in a substep.
    sag: f32,
    has_friction: bool,
    has_rolling: bool,
}

impl<const RELAXING: bool> Kernel<Pairs<'_>> for Solve<RELAXING> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, pairs: &mut Pairs, at: usize) {
        let (zero, rate) = (L::zero(), 1.0 / self.substep);
        let push = L::load(pairs.contacts.push, at);
        let is_idle = push.at_most(zero);
        let mut normal = Wide::<L>::load(pairs.contacts.normal_x, pairs.contacts.normal_y, at);
        let mut impact_speed = zero;
        let gap = if RELAXING {
            // A contact that pushes keeps its normal, which the warm start depends on.
            let spacing = Spacing::<L>::measure(pairs, at, self.substep);
            normal = Wide::select(is_idle, spacing.normal, normal);
            normal.store(pairs.contacts.normal_x, pairs.contacts.normal_y, at);
            spacing.gap.store(pairs.contacts.gap, at);
            impact_speed = self.threshold.speed(normal, spacing.smaller_radius, spacing.allowance);
            spacing.gap
        } else {
            L::load(pairs.contacts.gap, at)
        };

        let mut ends = Ends::<L>::gather(pairs, at);
        let ([ax, ay, a_rim, a_weight], [bx, by, b_rim, b_weight]) = (ends.a, ends.b);
        let (wa, wb) = (a_weight.magnitude(), b_weight.magnitude());
        // Relaxing would take from a ball in flight a push that has already acted.
        let mass = L::splat(1.0) / (wa + wb);
        let mass = if RELAXING { mass.only(a_weight.greater(b_weight).below(zero)) } else { mass };
        let closing = Wide { x: bx - ax, y: by - ay };
        let approach = closing.dot(normal);
        // Half way through pushing, a squeezed ball's velocity means nothing, so impacts are told
        // apart beforehand.
        if RELAXING {
            (approach - impact_speed).store(pairs.contacts.excess, at);
        }
        let is_impact = is_idle & zero.below(L::load(pairs.contacts.excess, at));

        let eager = L::select(is_idle, mass, mass * L::splat(EAGERNESS));
        let mut change = eager * (approach - gap.greater(zero) * L::splat(rate));
        if !RELAXING {
            let soft =
                eager * approach - mass * gap * L::splat(BIAS * rate) - push * L::splat(GIVE);
            change = L::select(gap.below(zero), soft, change);
        }
        let new_push = (push + change).greater(zero).unless(is_impact);
        new_push.store(pairs.contacts.push, at);

        let (mut slid, mut rolled) = (zero, zero);
        if RELAXING && self.has_rolling {
            let roll = L::load(pairs.contacts.roll, at);
            let limit = L::load(pairs.contacts.rolling_resistance, at) * new_push;
            let new_roll = (roll + (b_rim - a_rim) * mass * L::splat(0.5)).within(limit);
            new_roll.store(pairs.contacts.roll, at);
            rolled = new_roll - roll;
        }
        if RELAXING && self.has_friction {
            let slide = L::load(pairs.contacts.slide, at);
            let drag = normal.cross(closing) + a_rim + b_rim + (rolled + rolled) * (wa - wb);
            let limit = L::load(pairs.contacts.friction, at) * new_push;
            let new_slide = (slide + drag * mass * L::splat(1.0 / 3.0)).within(limit);
            new_slide.store(pairs.contacts.slide, at);
            slid = new_slide - slide;
        }

        if !RELAXING {
            let is_pushing = zero.below(new_push);
            ends.a[3] = L::select(is_pushing, zero - wa, a_weight);
            ends.b[3] = L::select(is_pushing, zero - wb, b_weight);
            let may_meet = gap.at_most(approach * L::splat(self.substep) + L::splat(self.sag));
            for lane in set_bits(L::bits(is_impact & may_meet)) {
                pairs.flags[pairs.contacts.ball[at + lane] as usize] |= flags::ALERT;
            }
        }
        ends.apply(normal.frame(new_push - push, slid), slid, rolled, pairs, at);
    }
}

struct Pass<'e, 'a, K>(&'e mut Engine<'a>, K);

impl<K: for<'p> Kernel<Pairs<'p>>> Job for Pass<'_, '_, K> {
    type Output = K;

    #[inline(always)]
    fn run<L: Lanes>(self) -> K {
        let Self(engine, mut kernel) = self;
        let (ends, all) = (engine.contacts.book.group_ends, engine.contacts.book.pairs());
        let mut contacts = engine.contacts.columns();
        let (mut start, mut group) = (all.start, COLOURS.start);
        while start < all.end {
            // Uncoloured contacts may share balls, so each is a run of its own.
            let end = if group < UNCOLOURED { ends[group] as usize } else { start + 1 };
            let balls = &mut engine.balls;
            let mut pairs = Pairs {
                contacts: contacts.cut(end),
                bodies: balls.bodies,
                places: balls.places,
                flags: balls.flags,
            };
            kernel.sweep::<L>(&mut pairs, start..end);
            (start, group) = (end, group + 1);
        }
        kernel
    }
}

impl Engine<'_> {
    pub(super) fn measure_pairs(&mut self) -> Overlap {
        let (threshold, substep) = (Threshold::of(&self.frame), self.frame.substep);
        let measure =
            Measure { threshold, substep, depths: Tally::default(), burdens: Tally::default() };
        let Measure { depths, burdens, .. } = self.settings.backend.run(Pass(self, measure));
        let foreseen = burdens.largest() * self.frame.pull * substep * substep;
        Overlap { mean: depths.mean(), worst: depths.largest(), foreseen }
    }

    pub(super) fn warm_pairs(&mut self, scale: f32) {
        self.settings.backend.run(Pass(self, WarmStart(scale)));
    }

    pub(super) fn push_pairs(&mut self) {
        self.solve_pairs::<false>();
    }

    pub(super) fn relax_pairs(&mut self) {
        self.solve_pairs::<true>();
    }

    fn solve_pairs<const RELAXING: bool>(&mut self) {
        let substep = self.frame.substep;
        let (has_friction, has_rolling) = (self.census.spinning, self.census.rolling);
        let solve = Solve::<RELAXING> {
            threshold: Threshold::of(&self.frame),
            substep,
            sag: self.frame.pull * substep * substep,
            has_friction,
            has_rolling,
        };
        self.settings.backend.run(Pass(self, solve));
    }
}
