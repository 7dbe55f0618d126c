//! Gravity, drag and wind, the forces that differ from ball to ball, the pointer's pull, and the turning of spinning balls.

mod fields;
mod hold;
mod plan;
mod sources;

pub(crate) use fields::Fields;
pub(crate) use hold::Holds;
pub(crate) use plan::{Plan, Pulls, SMOOTH, arrive, hardest, plan_all};
pub(crate) use sources::{ForceBook, Source};

use crate::Vec2;
use crate::bodies::{Bodies, Census, Columns, Shared, flags};
use crate::limits::MAX_SPIN;
use crate::pool::divisible;
use crate::simd::{Kernel, Lanes, Wide, rarely};
use crate::storage::Settings;
use core::f32::consts::{PI, TAU};

/// The acceleration of a ball in flight.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    /// The part that a ball's gravity scale multiplies.
    gravity: Vec2,
    wind: Vec2,
    /// Whether the balls' gravity scales need reading.
    is_scaled: bool,
    /// Each ball's acceleration is in its plan instead.
    is_planned: bool,
}

impl Field {
    #[cfg_attr(small, inline(never))]
    pub fn of(settings: &Settings, census: &Census) -> Self {
        let is_scaled = census.has_scaled_gravity;
        Self {
            gravity: settings.gravity,
            wind: settings.wind * settings.drag,
            is_scaled,
            is_planned: false,
        }
    }

    pub fn planned(self) -> Self {
        Self { is_scaled: true, is_planned: true, ..self }
    }

    #[inline(always)]
    pub fn is_planned(&self) -> bool {
        crate::linkage::ROOMS.is_used() && self.is_planned
    }

    #[inline(always)]
    pub fn times(self, factor: f32) -> Self {
        Self { gravity: self.gravity * factor, wind: self.wind * factor, ..self }
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn on<L: Lanes>(&self, balls: &Columns, at: usize) -> Wide<L> {
        if rarely(self.is_scaled) {
            if self.is_planned() {
                return balls.plan(at).acceleration;
            }
            Wide::splat(self.gravity) * L::load(balls.gravity_scale, at) + Wide::splat(self.wind)
        } else {
            Wide::splat(self.gravity + self.wind)
        }
    }

    /// The acceleration that a ball would have if nothing held it up.
    #[inline]
    pub fn pull(&self, balls: &Columns, ball: usize) -> Vec2 {
        self.on_all_but::<f32>(flags::HELD, balls, ball).into()
    }

    /// No ball's pull is stronger than this.
    pub fn strongest(&self, census: &Census) -> f32 {
        self.gravity.length() * census.largest_gravity_scale + self.wind.length()
    }

    pub fn direction(&self) -> Vec2 {
        (self.gravity + self.wind).direction().unwrap_or_default().0
    }

    /// Zero for balls with any of the flags in `exempt`.
    #[cfg_attr(not(small), inline(always))]
    pub fn on_all_but<L: Lanes>(&self, exempt: u32, balls: &Columns, at: usize) -> Wide<L> {
        // A held ball's plan has no weight in it, but may have the pull of its links.
        let exempt = if self.is_planned() { exempt & !flags::HELD } else { exempt };
        self.on(balls, at).only(L::lacks(balls.flags, at, exempt))
    }
}

/// e⁻ˣ, for `x` that is not negative, in a quarter of the flash that libm's takes.
pub(crate) fn decay(x: f32) -> f32 {
    let (mut x, mut halvings) = (x.lesser(128.0), 0);
    while x > 0.25 {
        (x, halvings) = (0.5 * x, halvings + 1);
    }
    let series = (1..8u8).rev().fold(1.0, |sum, n| 1.0 - x / f32::from(n) * sum);
    (0..halvings).fold(series, |root, _| root * root)
}

/// Drag bends a parabola into an exponential. Each slice flies the parabola that has the same two
/// ends, so that no other phase need know of drag, and then takes the exponential's last velocity.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    /// The parabola's first velocity over the ball's.
    launch: f32,
    /// The parabola's acceleration over the field's.
    bend: f32,
    /// The ball's last velocity is `keep` × the parabola's + `gain` × the field.
    keep: f32,
    gain: f32,
}

impl Drag {
    pub fn over(slice: f32, settings: &Settings) -> Option<Self> {
        let x = settings.drag * slice;
        (x > 0.0).then(|| {
            let decay = decay(x);
            // 2(e⁻ˣ - 1 + x) / x² cancels for small x, where its series does not.
            let series = 1.0
                - x / 3.0 * (1.0 - x / 4.0 * (1.0 - x / 5.0 * (1.0 - x / 6.0 * (1.0 - x / 7.0))));
            let (launch, bend) = if x < 0.3 {
                (1.0 - x * series / 2.0, series)
            } else {
                ((1.0 - decay) / x, 2.0 * (decay - 1.0 + x) / (x * x))
            };
            let keep = decay / launch;
            Self { launch, bend, keep, gain: slice * (launch - keep * bend) }
        })
    }

    /// Puts the balls on their parabolas, and gives the field that bends those.
    pub fn begin(&self, bodies: &mut Bodies, field: Field) -> Field {
        damp(bodies, self.launch, field.times(0.0));
        field.times(self.bend)
    }

    pub fn end(&self, bodies: &mut Bodies, field: Field) {
        damp(bodies, self.keep, field.times(self.gain));
    }
}

fn damp(bodies: &mut Bodies, keep: f32, gain: Field) {
    bodies.share_sweep(bodies.awake(), Damp { keep, gain });
}

/// Decay would end in denormal numbers, which some processors take a hundred times longer over.
pub(crate) const SLOWEST: f32 = 1e-18;

/// A speed, or zero if it is below `least`.
#[cfg_attr(not(small), inline(always))]
pub(crate) fn flushed<L: Lanes>(speed: L, least: f32) -> L {
    speed.only(L::splat(least).below(speed.magnitude()))
}

/// Scales every velocity and adds to it, except where a surface holds the ball.
struct Damp {
    keep: f32,
    gain: Field,
}

divisible!(Damp:);

impl Shared for Damp {
    const WORKS: bool = false;
}

impl Kernel<Columns<'_>> for Damp {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let velocity = balls.velocities::<L>(at);
        let gain = self.gain.on_all_but::<L>(
            flags::ASLEEP | flags::BOUND | flags::LYING | flags::HELD,
            balls,
            at,
        );
        let gain = Wide {
            x: gain.x.only(L::zero().below(velocity.x.magnitude())),
            y: gain.y.only(L::zero().below(velocity.y.magnitude())),
        };
        let Wide { x, y } = velocity * L::splat(self.keep) + gain;
        Wide { x: flushed(x, SLOWEST), y: flushed(y, SLOWEST) }.store(balls.vx, balls.vy, at);
    }
}

struct Turn(f32);

divisible!(Turn:);

impl Shared for Turn {
    const WORKS: bool = false;
}

impl Kernel<Columns<'_>> for Turn {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        // Adding and taking away 1.5 × 2²³ rounds to a whole number.
        let rounder = L::splat(12_582_912.0);
        let spin = L::load(balls.spin, at).within(L::splat(MAX_SPIN));
        let angle = L::load(balls.angle, at) + spin * L::splat(self.0);
        let turns = angle * L::splat(1.0 / TAU) + rounder - rounder;
        (angle - turns * L::splat(TAU)).within(L::splat(PI)).store(balls.angle, at);
        spin.store(balls.spin, at);
    }
}

/// Turns each ball by its spin.
pub(crate) fn turn(bodies: &mut Bodies, dt: f32) {
    if bodies.census().spinning {
        bodies.share_sweep(bodies.awake(), Turn(dt));
    }
}

#[test]
fn decay_is_the_exponential() {
    for x in (0..2000).map(|n| (n as f32 / 200.0).powi(3)) {
        let error = f64::from(decay(x)) - f64::from(-x).exp();
        assert!(error.abs() < 2.0 * f64::from(f32::EPSILON), "{error} at {x}");
    }
    assert_eq!([decay(0.0), decay(1e9)], [1.0, 0.0]);
}
