//! An island's stiffness: a frequency in real time, which takes as many substeps as a frame needs.
//!
//! A contact is a spring of [`SPRING`] × frequency² for each unit of its lighter ball's mass. Its
//! *load* is its force over that mass and the smaller radius, so it sinks by load / spring radii.

use crate::bodies::{Bodies, Columns, flags};
use crate::frame::GLANCE;
use crate::simd::Lanes;
use crate::snapshot::{Field, Reader, Writer};

/// The stiffest spring that one pass a substep holds steady, over the frequency squared.
const SPRING: f32 = 0.7;

/// A rung on a ladder of frequencies, four to an octave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stiffness(u8);

impl Stiffness {
    pub const SOFTEST: Self = Self(0);
    const STIFFEST: Self = Self((flags::STIFFNESS / flags::STIFFNESS_UNIT) as u8);

    #[inline(always)]
    pub fn of(balls: &Columns, ball: usize) -> Self {
        Self::from_bits(balls.word(ball))
    }

    #[inline]
    pub fn from_bits(word: u32) -> Self {
        Self(((word & flags::STIFFNESS) / flags::STIFFNESS_UNIT) as u8)
    }

    /// As it stands in a flag word.
    #[inline]
    pub fn bits(self) -> u32 {
        u32::from(self.0) * flags::STIFFNESS_UNIT
    }

    #[inline]
    pub fn give_to(self, bodies: &mut Bodies, ball: usize) {
        bodies.flags[ball] = bodies.word(ball) & !flags::STIFFNESS | self.bits();
    }

    /// In hertz. They are whole numbers of substeps at the usual rates of 60, 120 and 240 Hz, or
    /// nearly. Five in a glance is left out, as it would take eight at 240 Hz.
    pub fn frequency(self) -> f32 {
        let rung = self.0 + u8::from(self.0 > 0);
        (u32::from(4 + rung % 4) << (rung / 4)) as f32 / GLANCE
    }

    /// The spring of contacts that are solved at a frequency, for each unit of mass.
    pub fn spring(frequency: f32) -> f32 {
        SPRING * frequency * frequency
    }

    /// The softest whose spring is at least this.
    pub fn at_least(spring: f32) -> Self {
        let frequency = (spring / SPRING).root();
        (0..Self::STIFFEST.0)
            .map(Self)
            .find(|it| it.frequency() >= frequency)
            .unwrap_or(Self::STIFFEST)
    }

    /// Half way from this down to a softer one, and at least one rung.
    pub fn towards(self, softer: Self) -> Self {
        Self((self.0 + softer.0) / 2)
    }
}

impl Field for Stiffness {
    const WIDTH: usize = u8::WIDTH;

    fn put(&self, out: &mut Writer) {
        out.put(&self.0);
    }

    fn take(input: &mut Reader) -> Option<Self> {
        input.take().map(Self).filter(|&it| it <= Self::STIFFEST)
    }
}

/// A set of them.
#[derive(Clone, Copy)]
pub(crate) struct Stiffnesses(u32);

impl Stiffnesses {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn insert(&mut self, stiffness: Stiffness) {
        self.0 |= 1 << stiffness.0;
    }

    pub fn len(self) -> usize {
        self.iter().count()
    }

    /// Softest first.
    pub fn iter(self) -> impl Iterator<Item = Stiffness> {
        crate::simd::set_bits(self.0).map(|rung| Stiffness(rung as u8))
    }
}
