//! Gravity, drag and wind, and the turning of spinning balls.

use super::Engine;
use crate::Vec2;
use crate::limits::MAX_SPIN;
use crate::simd::{Kernel, Lanes, Wide, rarely};
use crate::store::{Balls, Census, Settings, flags};
use core::f32::consts::{PI, TAU};

/// The acceleration of a ball in flight.
#[derive(Clone, Copy)]
pub(super) struct Field {
    /// The part that a ball's gravity scale multiplies.
    pub gravity: Vec2,
    pub wind: Vec2,
    /// Whether the balls' gravity scales need reading.
    is_scaled: bool,
}

impl Field {
    pub fn of(settings: &Settings, census: &Census) -> Self {
        let is_scaled = census.has_scaled_gravity;
        Self { gravity: settings.gravity, wind: settings.wind * settings.drag, is_scaled }
    }

    #[inline(always)]
    pub fn times(self, factor: f32) -> Self {
        Self { gravity: self.gravity * factor, wind: self.wind * factor, ..self }
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn on<L: Lanes>(&self, balls: &Balls, at: usize) -> Wide<L> {
        if rarely(self.is_scaled) {
            Wide::splat(self.gravity) * L::load(balls.gravity_scale, at) + Wide::splat(self.wind)
        } else {
            Wide::splat(self.gravity + self.wind)
        }
    }

    /// Zero for balls with any of the flags in `exempt`.
    #[cfg_attr(not(small), inline(always))]
    pub fn on_all_but<L: Lanes>(&self, exempt: u32, balls: &Balls, at: usize) -> Wide<L> {
        self.on(balls, at).only(L::lacks(balls.flags, at, exempt))
    }
}

/// e⁻ˣ, for `x` that is not negative, in a quarter of the flash that libm's takes.
pub(super) fn decay(x: f32) -> f32 {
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
pub(super) struct Drag {
    /// The parabola's first velocity over the ball's.
    launch: f32,
    /// The parabola's acceleration over the field's.
    bend: f32,
    /// The ball's last velocity is `keep` × the parabola's + `gain` × the field.
    keep: f32,
    gain: f32,
}

impl Drag {
    #[cfg_attr(small, inline(never))]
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
}

/// Scales every velocity and adds to it, except where a surface holds the ball.
struct Damp {
    keep: f32,
    gain: Field,
}

impl Kernel<Balls<'_>> for Damp {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let velocity = balls.velocities::<L>(at);
        let gain =
            self.gain.on_all_but::<L>(flags::ASLEEP | flags::LOADED | flags::HELD, balls, at);
        let gain = Wide {
            x: gain.x.only(L::zero().below(velocity.x.magnitude())),
            y: gain.y.only(L::zero().below(velocity.y.magnitude())),
        };
        let velocity = velocity * L::splat(self.keep) + gain;
        // Decay would end in denormal numbers, which some processors take a hundred times longer over.
        let is_moving = L::splat(1e-18).below(velocity.taxicab());
        velocity.only(is_moving).store(balls.vx, balls.vy, at);
    }
}

struct Turn(f32);

impl Kernel<Balls<'_>> for Turn {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        // Adding and taking away 1.5 × 2²³ rounds to a whole number.
        let rounder = L::splat(12_582_912.0);
        let spin = L::load(balls.spin, at).within(L::splat(MAX_SPIN));
        let angle = L::load(balls.angle, at) + spin * L::splat(self.0);
        let turns = angle * L::splat(1.0 / TAU) + rounder - rounder;
        (angle - turns * L::splat(TAU)).within(L::splat(PI)).store(balls.angle, at);
        spin.store(balls.spin, at);
    }
}

impl Engine<'_> {
    /// The acceleration that a ball would have if nothing held it up.
    #[inline]
    pub(super) fn pull(&self, ball: usize) -> Vec2 {
        self.field.on_all_but::<f32>(flags::HELD, &self.balls, ball).into()
    }

    /// No ball's pull is stronger than this.
    pub(super) fn strongest_pull(&self) -> f32 {
        self.field.gravity.length() * self.census.largest_gravity_scale + self.field.wind.length()
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn begin_drag(&mut self, drag: Option<Drag>) {
        if let Some(drag) = drag {
            self.field = Field::of(self.settings, self.census).times(drag.bend);
            self.damp(drag.launch, 0.0);
        }
    }

    pub(super) fn end_drag(&mut self, drag: Option<Drag>) {
        if let Some(drag) = drag {
            self.damp(drag.keep, drag.gain);
        }
    }

    #[cfg_attr(small, inline(never))]
    fn damp(&mut self, keep: f32, gain: f32) {
        self.sweep(
            self.census.awake.clone(),
            Damp { keep, gain: Field::of(self.settings, self.census).times(gain) },
        );
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn turn_balls(&mut self, dt: f32) {
        if self.census.spinning {
            self.sweep(self.census.awake.clone(), Turn(dt));
        }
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
