//! A frame: the stretch of a step for which pairs are found once, and what holds throughout it.

use crate::Vec2;
use crate::bodies::{Bodies, Census};
use crate::forces::{Field, Pulls};
use crate::rng::mix;
use crate::simd::{Lanes, Wide};
use crate::storage::Settings;

/// Motion briefer than this is too quick to see, in seconds.
pub(crate) const GLANCE: f32 = 1.0 / 60.0;

/// An approach that is always lasting contact, in radii a glance.
const CREEP: f32 = 1e-3;
/// How much of gravity counts across a level normal, where a cradle on a floor must still work.
const LEVEL_STEEPNESS: f32 = 0.05;
/// The fastest knock that any pile takes together, in radii a frame. It leaves an overlap of a few
/// substeps' travel. A crowd hides more, up to a whole radius a frame, and soon parts it if no pile
/// is deeper than `SHALLOW` rows.
const FASTEST_KNOCK: f32 = 0.6;
const SHALLOW: f32 = 30.0;
/// Fewer balls than this take more of their knocks one by one.
const CROWD: f32 = 200.0;
/// The knock that a crowd takes together, in radii a frame, over (1 - restitution)².
const KNOCK_PER_LOSS: f32 = 25.0;
/// A knock is noticed if it would lift a ball by its radius, but that speed is kept within these
/// bounds, in radii a glance.
const AUDIBLE: [f32; 2] = [0.02, 0.25];

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// Seconds from the start of the step to the zero of the balls' clocks.
    pub start: f32,
    pub length: f32,
    /// Until this time, it ends as soon as a ball is waiting for the solver.
    pub ends_early_until: f32,
    /// The step's length, or a [`GLANCE`] if that is shorter.
    pub glance: f32,
    pub field: Field,
    /// The largest acceleration that the field gives any ball or, if that is planned, any in lasting
    /// contact.
    pub pull: f32,
    /// The field's direction.
    pub down: Vec2,
    /// How much of the pull counts across a normal that is level.
    pub level: f32,
    /// One over the time in which a crowd's knocks are measured; zero to take them one by one.
    pub knock_rate: f32,
    /// In radii a frame.
    pub fastest_knock: f32,
    /// The part of a knock's speed up to which balls do not look for each other. The list may
    /// lack such a pair, which then overlaps; only a crowd hides that.
    pub crowding: f32,
    /// Twice the kinetic energy of the waking balls, and of each one's fall through its radius.
    pub vigour: f32,
    /// The slowest knock within a crowd that a player would notice.
    pub audible: f32,
    /// Whether balls meet each other.
    pub has_pairs: bool,
    /// Random bits for this step.
    pub luck: u64,
}

#[inline(always)]
fn audible(pull: f32, radius: f32) -> f32 {
    let (quietest, loudest) = (AUDIBLE[0] * radius / GLANCE, AUDIBLE[1] * radius / GLANCE);
    (2.0 * pull * radius).root().greater(quietest).lesser(loudest)
}

impl Frame {
    pub fn new(settings: &Settings, census: &Census, field: Field, dt: f32, step: u64) -> Self {
        let pull = field.strongest(census);
        Self {
            start: 0.0,
            length: dt,
            ends_early_until: -1.0,
            glance: dt.lesser(GLANCE),
            field,
            pull,
            down: field.direction(),
            level: LEVEL_STEEPNESS,
            knock_rate: 0.0,
            fastest_knock: 0.0,
            crowding: 0.0,
            vigour: 0.0,
            audible: audible(pull, census.mean_radius),
            has_pairs: !settings.no_collisions,
            luck: mix(settings.seed, step),
        }
    }

    /// Takes its measures from planned forces. One ball that grazes an attractor sets none.
    pub fn follow_plans(&mut self, census: &Census, Pulls { held, aside, mean }: Pulls) {
        self.pull = self.field.strongest(census).greater(held).greater(mean);
        self.level =
            LEVEL_STEEPNESS + if aside > 0.0 { (aside / self.pull).lesser(1.0) } else { 0.0 };
        self.audible = audible(self.pull, census.mean_radius);
    }

    /// Chooses how knocks are taken, once the frame has its length.
    pub fn allow_knocks(&mut self, bodies: &Bodies) {
        let fullness = (bodies.awake().len() as f32 / CROWD).lesser(1.0);
        self.crowding = fullness * fullness;
        let shallowness = SHALLOW / f32::from(bodies.census().most_rows);
        self.fastest_knock = shallowness.lesser(self.crowding).greater(FASTEST_KNOCK);
        self.knock_rate =
            if bodies.takes_impacts_one_by_one() { 0.0 } else { 1.0 / self.length.greater(GLANCE) };
    }

    /// The seconds that rounding may hide in a time within it.
    #[inline]
    pub fn instant(&self) -> f32 {
        4.0 * f32::EPSILON * self.length
    }

    /// Random bits for a ball in this step.
    pub fn luck_of(&self, bodies: &Bodies, ball: usize) -> u64 {
        mix(self.luck, bodies.slot(ball).into())
    }

    /// The approach that is lasting contact for any ball: what gravity gives along the normal in a
    /// frame.
    #[cfg_attr(not(small), inline(always))]
    pub fn settling_speed<L: Lanes>(&self, normal: Wide<L>, radius: L) -> L {
        let steepness = normal.dot(Wide::splat(self.down)).magnitude()
            + L::splat(if crate::linkage::ROOMS.is_used() { self.level } else { LEVEL_STEEPNESS });
        steepness * L::splat(self.pull * self.length.greater(self.glance)) + self.creep(radius)
    }

    /// The approach that is lasting contact even without gravity.
    #[inline(always)]
    pub fn creep<L: Lanes>(&self, radius: L) -> L {
        radius * L::splat(CREEP / GLANCE)
    }

    /// What a lossy crowd adds to that. It spends a knock's energy within a frame in any
    /// case, so the order and the instants of its slow knocks do not matter.
    #[cfg_attr(not(small), inline(always))]
    pub fn knock_speed<L: Lanes>(&self, radius: L, restitution: L) -> L {
        let loss = (L::splat(1.0) - restitution).greater(L::zero());
        (loss * loss * L::splat(KNOCK_PER_LOSS)).lesser(L::splat(self.fastest_knock))
            * radius
            * L::splat(self.knock_rate)
    }
}
