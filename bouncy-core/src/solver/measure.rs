//! The passes that look at where balls are: measuring contacts, warm-starting them, bouncing a
//! crowd's knocks, and parting balls that are too deep in each other.

use super::news::{Listener, News};
use super::pass::{Ends, Pairs, Pass};
use crate::Vec2;
use crate::frame::Frame;
use crate::geometry::Period;
use crate::simd::{Lanes, Wide, rarely, set_bits};

/// The overlap, in radii of the smaller ball, that needs no force to explain it.
pub(crate) const SLOP: f32 = 0.007;
/// A contact is a spring while its overlap is within this factor of what its force explains. That is
/// less than one rung of stiffness, so stiffening a pile that friction has locked adds no stress.
const BAND: f32 = 1.25;

/// A spring takes in no more than this part of that overlap at once. More would jolt a still pile.
const UPTAKE: f32 = 0.03;
/// No contact yields beyond this overlap, whatever its force, and one beyond `DEEPEST` is parted.
const YIELDING: f32 = 0.06;
const DEEPEST: f32 = 0.075;
/// Beyond this much too deep, the line between two balls means little.
const BURIED: f32 = 0.2;
/// The part of an excess that is undone at once. A ball has many neighbours, so all would overshoot.
const PARTING: f32 = 0.8;
/// The upper of two balls that push each other takes this much more of a shift, and the lower less.
/// A pile then makes room by rising, and not only by slow diffusion.
const LIFT: f32 = 0.9;

/// Balls this much too deep give up the `SIDEWAYS` part of their rise, so that a heap on one spot
/// spreads, and has little height to fall from.
const HEAPED: f32 = 0.6;
const SIDEWAYS: f32 = 0.98;
/// Other balls share a shift by their masses, but each takes this much, in case the other is blocked.
const LEAST_SHARE: f32 = 0.1;
/// Parting goes this part of the allowed overlap further than it must, so that it ends.
const CLEARANCE: f32 = 0.08;

/// Where two balls stand.
struct Spacing<L> {
    places: [[L; 4]; 2],
    normal: Wide<L>,
    gap: L,
    /// The smaller ball's.
    radius: L,
    restitution: L,
    /// The overlap that the contact's force explains.
    explained: L,
    /// The overlap that its spring has taken in.
    sprung: L,
}

impl<L: Lanes> Spacing<L> {
    #[cfg_attr(not(small), inline(always))]
    fn measure(ends: &Ends<L>, pairs: &Pairs, at: usize, spring: f32, period: Period) -> Self {
        let (places, push) = (&*pairs.places, L::load(pairs.contacts.push, at));
        let places @ [[ax, ay, a_radius, a_bounce], [bx, by, b_radius, b_bounce]] =
            [ends.picks[0].gather(places), ends.picks[1].gather(places)];
        let (mut offset, radius) = (Wide { x: ax - bx, y: ay - by }, a_radius.lesser(b_radius));
        if rarely(period.repeats()) {
            offset = period.nearest(offset);
        }
        let distance = offset.length().greater(radius * L::splat(f32::EPSILON));
        let (wa, wb) = ends.inverse_masses();
        Self {
            places,
            normal: offset * (L::splat(1.0) / distance),
            gap: distance - (a_radius + b_radius),
            radius,
            restitution: a_bounce.lesser(b_bounce),
            explained: push * wa.greater(wb) * L::splat(1.0 / spring),
            sprung: L::zero() - L::load(pairs.contacts.gap, at),
        }
    }

    /// The overlap that is let be.
    #[inline(always)]
    fn allowed(&self) -> L {
        (self.explained * L::splat(BAND))
            .greater(self.radius * L::splat(SLOP))
            .lesser(self.radius * L::splat(DEEPEST))
    }

    /// How much deeper than that the balls are.
    #[inline(always)]
    fn excess(&self) -> L {
        L::zero() - self.gap - self.allowed()
    }

    /// A spring that took in more overlap than its force explains would fling the balls apart. It
    /// holds them where they are, and they are parted by position.
    #[cfg_attr(not(small), inline(always))]
    fn store(&self, normal: Wide<L>, frame: &Frame, pairs: &mut Pairs, at: usize) -> L {
        let limit = frame.settling_speed(normal, self.radius)
            + frame.knock_speed(self.radius, self.restitution);
        normal.store(pairs.contacts.normal_x, pairs.contacts.normal_y, at);

        let (overlap, yielding) = (L::zero() - self.gap, self.radius * L::splat(YIELDING));
        let most = (self.explained * L::splat(BAND))
            .lesser(self.sprung.greater(L::zero()) + self.explained * L::splat(UPTAKE));
        let is_held = most.greater(self.explained).lesser(yielding).below(overlap);
        let gap = L::select(is_held, L::zero() - self.explained, self.gap);
        // Following the rounding of positions would shake a still pile, and make it creep.
        let [x, y, ..] = self.places[0];
        let rounding = Wide { x, y }.taxicab() * L::splat(2.0 * f32::EPSILON);
        let is_same = (gap + self.sprung).magnitude().below(rounding);
        L::select(is_same, L::zero() - self.sprung, gap).store(pairs.contacts.gap, at);
        limit.store(pairs.contacts.limit, at);
        limit
    }
}

/// Measures each contact, and adds its forces to rows of zeros, which then hold accelerations.
#[derive(Clone, Copy)]
pub(super) struct WarmStart<'s> {
    pub frame: &'s Frame,
    pub period: Period,
    pub spring: f32,
    /// The part of a force that is kept where no overlap explains it. The force that stops a knock
    /// in a short substep would throw the balls if it lasted for a long one.
    pub kept: f32,
    pub too_deep: usize,
    pub buried: usize,
}

impl Pass for WarmStart<'_> {
    fn join(&mut self, copy: &Self) {
        self.too_deep += copy.too_deep;
        self.buried += copy.buried;
    }

    #[inline(always)]
    fn apply<L: Lanes>(
        &mut self,
        ends: &mut Ends<L>,
        pairs: &mut Pairs,
        at: usize,
        listener: &mut impl Listener,
    ) -> bool {
        let spacing = Spacing::measure(ends, pairs, at, self.spring, self.period);
        let contacts = &mut pairs.contacts;
        let (mut push, mut slide, mut roll) =
            (L::load(contacts.push, at), L::load(contacts.slide, at), L::load(contacts.roll, at));
        if rarely(self.kept < 1.0) {
            let (wa, wb) = ends.inverse_masses();
            let explained = (L::splat(SLOP) * spacing.radius - spacing.gap) * L::splat(self.spring)
                / (push * wa.greater(wb));
            let kept = explained.greater(L::splat(self.kept)).lesser(L::splat(1.0));
            (push, slide, roll) = (push * kept, slide * kept, roll * kept);
            push.store(contacts.push, at);
            slide.store(contacts.slide, at);
            roll.store(contacts.roll, at);
        }
        spacing.store(spacing.normal, self.frame, pairs, at);
        ends.shove(spacing.normal.frame(push, slide));
        ends.turn(slide, roll);

        let too_deep = L::bits(L::zero().below(spacing.excess()));
        if rarely(too_deep != 0) {
            self.too_deep += too_deep.count_ones() as usize;

            for lane in
                set_bits(L::bits((spacing.radius * L::splat(BURIED)).below(spacing.excess())))
            {
                listener.hear(News::Buried, pairs, at + lane);
                self.buried += 1;
            }
        }
        true
    }
}

/// Measures each contact again, and bounces the knocks that are due before it is next measured.
/// Each is one impact of two balls, so together they gain no energy.
#[derive(Clone, Copy)]
pub(super) struct Knock<'s> {
    pub frame: &'s Frame,
    pub period: Period,
    /// The slowest knock that is news.
    pub faintest: f32,
    pub spring: f32,
    /// Seconds until the next such pass.
    pub ahead: f32,
    pub has_bounced: bool,
}

impl Pass for Knock<'_> {
    fn join(&mut self, copy: &Self) {
        self.has_bounced |= copy.has_bounced;
    }

    #[inline(always)]
    fn apply<L: Lanes>(
        &mut self,
        ends: &mut Ends<L>,
        pairs: &mut Pairs,
        at: usize,
        listener: &mut impl Listener,
    ) -> bool {
        let push = L::load(pairs.contacts.push, at);
        let (spacing, is_idle) =
            (Spacing::measure(ends, pairs, at, self.spring, self.period), push.at_most(L::zero()));
        // A contact that pushes keeps its normal, on which its balls' accelerations depend.
        let normal = Wide::select(
            is_idle,
            spacing.normal,
            Wide::load(pairs.contacts.normal_x, pairs.contacts.normal_y, at),
        );
        let limit = spacing.store(normal, self.frame, pairs, at);

        let approach = ends.closing().dot(normal);
        let rebound = approach * spacing.restitution;
        let is_due =
            is_idle & spacing.gap.below(approach * L::splat(self.ahead)) & approach.at_most(limit);
        let bounces = is_due & self.frame.settling_speed(normal, spacing.radius).below(rebound);
        if L::bits(bounces) == 0 {
            return false;
        }
        let ((wa, wb), before) = (ends.inverse_masses(), [ends.a, ends.b]);
        let mass = L::splat(1.0) / (wa + wb);
        let impulse = mass * (approach + rebound);
        let slip = normal.cross(ends.closing()) + ends.a[2] + ends.b[2];
        let slide = (slip * mass * L::splat(1.0 / 3.0))
            .within(L::load(pairs.contacts.friction, at) * impulse);
        ends.shove(normal.frame(impulse, slide));
        ends.turn(slide, L::zero());
        // Adding a zero may change a zero's sign, which would then depend on the other lanes.
        for at in (0..3).filter(|_| L::WIDTH > 1) {
            ends.a[at] = L::select(bounces, ends.a[at], before[0][at]);
            ends.b[at] = L::select(bounces, ends.b[at], before[1][at]);
        }
        self.has_bounced = true;
        let heard = L::bits(bounces & L::splat(self.faintest).below(approach));
        if rarely(heard != 0) {
            listener.hear_lanes([heard, 0], [approach, impulse], pairs, at);
        }
        true
    }
}

/// Moves apart the places of balls that have an excess. It changes no velocity, so an overlap that
/// the caller or a wrapping edge made flings nothing.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub spring: f32,
    pub down: Vec2,
    pub period: Period,
}

impl Pass for Part {
    fn join(&mut self, _: &Self) {}

    #[inline(always)]
    fn apply<L: Lanes>(
        &mut self,
        ends: &mut Ends<L>,
        pairs: &mut Pairs,
        at: usize,
        _: &mut impl Listener,
    ) -> bool {
        let push = L::load(pairs.contacts.push, at);
        let spacing = Spacing::measure(ends, pairs, at, self.spring, self.period);
        let is_too_deep = L::zero().below(spacing.excess());
        if L::bits(is_too_deep) == 0 {
            return false;
        }
        let ((wa, wb), half) = (ends.inverse_masses(), L::splat(0.5));
        let by_mass = half + (wa / (wa + wb) - half).within(L::splat(0.5 - LEAST_SHARE));
        let by_height = half - spacing.normal.dot(Wide::splat(self.down)) * L::splat(0.5 * LIFT);
        let share = L::select(L::zero().below(push), by_height, by_mass);
        let shift = spacing.normal
            * (spacing.excess() * L::splat(PARTING) + spacing.allowed() * L::splat(CLEARANCE));
        let (down, is_heaped) =
            (Wide::splat(self.down), (spacing.radius * L::splat(HEAPED)).below(spacing.excess()));
        let shift = shift - down * (shift.dot(down) * L::splat(SIDEWAYS)).only(is_heaped);
        for end in 0..2 {
            let (pick, [x, y, radius, restitution]) = (ends.picks[end], spacing.places[end]);
            let share = share - L::splat(end as f32);
            let Wide { x, y } =
                Wide::select(is_too_deep, Wide { x, y } + shift * share, Wide { x, y });
            pick.scatter([x, y, radius, restitution], pairs.places);
        }
        false
    }
}
