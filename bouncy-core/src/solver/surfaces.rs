//! The solver's passes over walls and obstacles. They are rigid and come last, and all of one ball's
//! are solved at once, so that no load pushes a ball through one.

#[cfg(not(small))]
use super::walls::{note_lone_walls, solve_lone_walls};
use crate::bodies::{Bodies, flags};
use crate::contacts::TouchColumns;
use crate::events::note_pinch;
use crate::frame::Frame;
use crate::pool::{Divisible, Origin, Patches};
use crate::simd::{Lanes, Row, Wide};
use crate::surfaces::{Disc, Movement, Other, Plain, Surfaces, Touch, Touches};
use crate::{Vec2, vec2};

/// A ball that passes an obstacle faster than this, in radii a substep, could reach a side of it
/// that is still hidden, and so looks ahead as a free ball does.
const PASSING: f32 = 0.1;

/// The touches of each ball in turn: the ball, where they start, and their packed surfaces.
pub(super) fn by_ball<'c>(
    balls: &'c [u32],
    surfaces: &'c [u32],
) -> impl Iterator<Item = (usize, usize, &'c [u32])> {
    let mut next = 0;
    balls.chunk_by(|a, b| a == b).map(move |run| {
        next += run.len();
        (run[0] as usize, next - run.len(), &surfaces[next - run.len()..next])
    })
}

pub(crate) struct SurfacePass<'s, 'a> {
    pub bodies: &'s mut Bodies<'a>,
    pub surfaces: &'s Surfaces<'s>,
    /// Counts the balls that are pinched.
    pub pinched: &'s mut u32,
    /// Where `bodies` start among all, if they are one patch.
    pub origin: Origin,
    pub frame: &'s Frame,
    pub time: f32,
    pub substep: f32,
}

/// A ball that its surfaces are to hold for a substep.
#[derive(Clone, Copy)]
pub(super) struct Case {
    /// With the velocity that it would have without them, until they change that.
    pub disc: Disc,
    /// The velocity with which it has come.
    seen: Vec2,
    /// The acceleration that they have given it so far.
    reaction: Vec2,
    looks_ahead: bool,
    is_pinched: bool,
}

impl SurfacePass<'_, '_> {
    /// Corrects the balls' `motions`. With none, it adds to each ball's acceleration what its
    /// surfaces will give it. They are solved exactly, so they need no memory of the last frame.
    pub fn run(&mut self, list: &mut TouchColumns, mut motions: Option<&mut [Row]>) {
        #[cfg(not(small))]
        match &mut motions {
            Some(motions) => solve_lone_walls(self, list, motions),
            None => note_lone_walls(self, list),
        }
        if let Some(machinery) = self.surfaces.obstacles.machinery_in_use() {
            return (machinery.hold_piles)(self, list, motions);
        }
        let mut touches = Touches::default();
        self.for_each_ball(
            list,
            &mut motions,
            #[inline(always)]
            |pass, others, case| pass.hold(others, case, &mut touches),
        );
    }

    /// The same for each patch at once.
    #[inline(never)]
    pub fn share(
        &mut self,
        patches: Patches,
        mut list: TouchColumns,
        mut motions: Option<&mut [Row]>,
    ) {
        let Self { bodies, surfaces, pinched, frame, time, substep, .. } = self;
        let (surfaces, frame, time, substep) = (*surfaces, *frame, *time, *substep);
        let parts = patches.all().filter_map(|balls| {
            let list =
                list.take_front(list.ball.partition_point(|&ball| (ball as usize) < balls.end));
            let motions = motions.as_mut().map(|rows| rows.take_front(balls.len()));
            (!list.ball.is_empty()).then_some((balls, (list, motions)))
        });
        bodies.share_spans(
            usize::MAX,
            parts,
            |bodies, first, (mut list, motions)| {
                let (pinched, origin) = (&mut 0, Origin::new(first));
                SurfacePass { bodies, surfaces, pinched, origin, frame, time, substep }
                    .run(&mut list, motions);
                *pinched
            },
            |more| **pinched = pinched.saturating_add(more),
        );
    }

    #[inline(always)]
    pub(super) fn for_each_ball(
        &mut self,
        list: &mut TouchColumns,
        motions: &mut Option<&mut [Row]>,
        mut hold: impl FnMut(&Self, &[u32], &mut Case),
    ) {
        let TouchColumns { ball, surface, reaction: [xs, ys, rims], .. } = list;
        let (substep, rate) = (self.substep, 1.0 / self.substep);
        for (ball, at, others) in by_ball(ball, surface) {
            #[cfg(not(small))]
            if motions.is_some() && list.walls.has(at) {
                continue;
            }
            let ball = self.origin.local(ball);
            let disc = Disc::of(self.bodies, ball, self.time);
            let (velocity, rim, reaction, rim_reaction) = match motions {
                Some(motions) => {
                    let [x, y, rim, _] = motions[ball];
                    (vec2(x, y), rim, vec2(xs[at], ys[at]), rims[at])
                }
                None => (
                    disc.velocity,
                    disc.rim,
                    -self.bodies.acceleration(ball),
                    -self.bodies.a_rim[ball],
                ),
            };
            let (wanted, rim) = (velocity - reaction * substep, rim - rim_reaction * substep);
            let case = &mut Case {
                disc: Disc { velocity: wanted, rim, ..disc },
                seen: disc.velocity,
                reaction,
                looks_ahead: false,
                is_pinched: false,
            };
            hold(self, others, case);
            if case.is_pinched {
                note_pinch(self.bodies, ball, self.pinched);
            }
            self.bodies.raise(ball, if case.looks_ahead { flags::NEAR_SURFACE } else { 0 });
            let Disc { velocity, rim: new_rim, .. } = case.disc;
            if new_rim != rim {
                self.bodies.note_spin();
            }
            let (change, rim_change) = ((velocity - wanted) * rate, (new_rim - rim) * rate);
            (xs[at], ys[at], rims[at]) = (change.x, change.y, rim_change);
            match motions {
                Some(motions) => {
                    motions[ball] = [velocity.x, velocity.y, new_rim, motions[ball][3]]
                }
                None => {
                    self.bodies.set_acceleration(ball, change - reaction, rim_change - rim_reaction)
                }
            }
        }
    }

    /// Keeps a ball out of surfaces that are no machines.
    #[inline(always)]
    pub(super) fn hold(&self, others: &[u32], case: &mut Case, touches: &mut Touches) {
        // Nearly every ball has one, and this is much quicker where that stays in registers.
        if let (&[other], false) = (others, cfg!(small)) {
            return self
                .holding(Other::unpack(other), case)
                .map_or((), |touch| self.hold_by_plain(&touch, case));
        }
        touches.clear();
        for &other in others {
            if let Some(touch) = self.holding(Other::unpack(other), case) {
                touches.add(touch);
            }
        }
        touches.drop_hidden(case.disc.radius);
        match &mut **touches {
            [] => {}
            [one] if !cfg!(small) => self.hold_by_plain(one, case),
            many => {
                many.iter_mut().for_each(|touch| touch.gap = touch.gap.greater(0.0));
                self.react::<Plain>(many, case);
            }
        }
    }

    #[inline(always)]
    fn hold_by_plain(&self, touch: &Touch, case: &mut Case) {
        let carried = self.surfaces.velocity(touch.other());
        let passing = |disc: &Disc| (disc.velocity - carried).dot(touch.normal.perp());
        self.hold_by_one(touch, carried, touch.gap.greater(0.0), passing, &mut case.disc);
    }

    /// Does what [`react`](Self::react) would for one touch, which leaves the ball some `room`.
    #[inline(always)]
    pub(super) fn hold_by_one(
        &self,
        touch: &Touch,
        carried: Vec2,
        room: f32,
        passing: impl Fn(&Disc) -> f32,
        disc: &mut Disc,
    ) {
        let (normal, material) = (touch.normal, self.surfaces.material(touch.other()));
        let push = carried.dot(normal) - room / self.substep - normal.dot(disc.velocity);
        if push > 0.0 {
            disc.velocity += normal * push;
            self.surfaces.slide(material, normal, [passing(disc), push], disc, self.substep);
        }
    }

    #[inline(always)]
    pub(super) fn react<M: Movement>(&self, touches: &[Touch], case: &mut Case) {
        case.is_pinched = self.surfaces.react::<M>(touches, &mut case.disc, self.substep);
    }

    /// A listed surface that is no machine, if it [`holds`](Self::holds) a ball.
    #[inline(always)]
    pub(super) fn holding(&self, other: Other, case: &mut Case) -> Option<Touch> {
        let touch = if cfg!(small) { Surfaces::touch } else { Surfaces::touch_plain };
        let touch = touch(self.surfaces, other, case.disc.position, case.disc.radius, self.time);
        self.holds(&touch, self.surfaces.velocity(other), None, case).then_some(touch)
    }

    /// Whether a listed surface is in reach in this substep, and not left to an impact. That is
    /// one which the ball has been approaching fast, and which has no part in its reaction.
    /// A machine closes the gap with an acceleration of `press`.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn holds(
        &self,
        touch: &Touch,
        carried: Vec2,
        press: Option<f32>,
        case: &mut Case,
    ) -> bool {
        let Case { disc, seen, reaction, .. } = case;
        let speed = disc.velocity.taxicab() + carried.taxicab();
        let speed = press.map_or(speed, |press| speed + press.abs() * self.substep);
        if touch.gap > speed * self.substep + touch.skin {
            return false;
        }
        let settling = self.frame.settling_speed(Wide::splat(touch.normal), disc.radius);
        let lasting = press.map_or(settling, |press| settling + press.abs() * self.frame.length);
        let is_impact = (carried - *seen).dot(touch.normal) > lasting
            && (touch.gap > touch.skin || reaction.dot(touch.normal) <= 0.0);
        let is_passing = matches!(touch.other(), Other::Obstacle(_))
            && (*seen - carried).taxicab() * self.substep > PASSING * disc.radius;
        case.looks_ahead |= is_impact | is_passing;
        !is_impact
    }
}

/// Keeps the balls' shifted `places` out of their surfaces, and lifts out any that has sunk in.
pub(super) fn admit_places(
    bodies: &Bodies,
    surfaces: &Surfaces,
    list: TouchColumns,
    places: &mut [Row],
    time: f32,
) {
    let mut touches = Touches::default();
    for (ball, _, others) in by_ball(list.ball, list.surface) {
        let (start, radius, place) =
            (bodies.position(ball), bodies.radius(ball), &mut places[ball]);
        touches.clear();
        others.iter().for_each(|&other| {
            touches.add(surfaces.touch(Other::unpack(other), start, radius, time))
        });
        touches.drop_hidden(radius);
        (place[0], place[1]) =
            (start + touches.admit(vec2(place[0], place[1]) - start, radius)).into();
    }
}

/// Whether any ball has sunk into an obstacle.
pub(super) fn is_any_sunk(
    bodies: &Bodies,
    surfaces: &Surfaces,
    list: TouchColumns,
    time: f32,
) -> bool {
    /// In skins. Lifting a ball out of less would only stir its pile.
    const SUNK: f32 = 10.0;
    list.ball.iter().zip(list.surface).any(|(&ball, &other)| {
        let (ball, other) = (ball as usize, Other::unpack(other));
        matches!(other, Other::Obstacle(_)) && {
            let touch = surfaces.touch(other, bodies.position(ball), bodies.radius(ball), time);
            touch.gap < -SUNK * touch.skin
        }
    })
}
