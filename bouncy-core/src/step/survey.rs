//! Starting each ball's frame, and finding out what the frame needs.

use crate::bodies::{Bodies, Columns, flags};
use crate::events::capped;
use crate::forces::Field;
use crate::frame::Frame;
use crate::islands::{LargeIslands, Stillness};
use crate::simd::{Kernel, Lanes, Wide};
use crate::storage::Settings;
use core::ops::Range;

/// What kinds of waking ball there are.
#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    pub has_free: bool,
    pub has_solved: bool,
    pub has_lying: bool,
    pub has_stalled: bool,

    /// The balls that were slowed to the speed cap.
    pub capped: u32,
    /// As in the frame.
    pub vigour: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Surveyor {
    field: Field,
    stillness: Stillness,
    survey: Survey,
    first: usize,
    /// A sum for every eighth ball, so that all lane widths add in one order.
    vigours: [f32; 8],
}

impl Kernel<Columns<'_>> for Surveyor {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let (radius, survey) = (L::load(balls.radius, at), &mut self.survey);
        let (velocity, capped) = capped(balls.velocities::<L>(at), radius);
        if capped != 0 {
            velocity.store(balls.vx, balls.vy, at);
            survey.capped = survey.capped.saturating_add(capped.count_ones());
        }
        let is_solved = L::matches(balls.flags, at, flags::BOUND | flags::ASLEEP, flags::BOUND)
            | L::has(balls.flags, at, flags::SOLVED);
        L::mark(balls.flags, at, flags::FOR_A_FRAME | flags::SOLVED, flags::SOLVED, is_solved);
        let pull = self.field.on_all_but::<L>(flags::HELD | flags::ASLEEP, balls, at);
        Wide::select(is_solved, balls.accelerations(at), pull).store(balls.ax, balls.ay, at);
        L::load(balls.a_rim, at).only(is_solved).store(balls.a_rim, at);

        let (lane, fall) = ((at - self.first) % 8, radius * pull.taxicab());
        let vigour = L::load(balls.mass, at) * (velocity.dot(velocity) + fall + fall);
        (L::load(&self.vigours, lane) + vigour).store(&mut self.vigours, lane);

        survey.has_free |= L::bits(L::matches(balls.flags, at, flags::STEADY, 0)) != 0;
        survey.has_lying |=
            L::bits(L::matches(balls.flags, at, flags::LYING | flags::STEADY, flags::LYING)) != 0;
        survey.has_stalled |=
            L::bits(L::matches(balls.flags, at, flags::STALLED, flags::STALLED)) != 0;
        if L::bits(is_solved) != 0 {
            survey.has_solved = true;
            let rim = L::load(balls.spin, at) * radius;
            let is_astir = self.stillness.is_astir(
                velocity.dot(velocity) + rim * rim,
                balls.positions(at),
                radius,
            );
            L::mark(balls.flags, at, 0, flags::MOVED, is_solved & is_astir);
            // The solver has its own way with surfaces.
            let is_lying = L::without(L::has(balls.flags, at, flags::LYING), is_solved);
            L::mark(balls.flags, at, flags::LYING, flags::LYING, is_lying);
        }
    }
}

#[inline(never)]
pub(super) fn survey(
    bodies: &mut Bodies,
    frame: &Frame,
    settings: &Settings,
    large: Option<&LargeIslands>,
) -> Survey {
    let (field, stillness) = (frame.field, Stillness::under(frame, settings));
    let (awake, survey) = (bodies.awake(), Survey::default());
    let surveyor = Surveyor { field, stillness, survey, first: awake.start, vigours: [0.0; 8] };
    let by_patches =
        LargeIslands::patch_code(large).and_then(|code| (code.survey)(bodies, surveyor));
    by_patches.unwrap_or_else(|| surveyor.over(bodies, awake))
}

impl Surveyor {
    #[inline(always)]
    fn over(self, bodies: &mut Bodies, balls: Range<usize>) -> Survey {
        let Self { survey, vigours, .. } = bodies.sweep(balls, self);
        Survey { vigour: vigours.iter().sum(), ..survey }
    }
}

pub(super) fn survey_by_patches(bodies: &mut Bodies, surveyor: Surveyor) -> Option<Survey> {
    let (spans, mut all) = (bodies.patches()?.within(bodies.awake()), Survey::default());
    bodies.share_spans(
        bodies.awake().len(),
        spans.map(|balls| (balls.clone(), balls.len())),
        |patch, _, len| Surveyor { first: 0, ..surveyor }.over(patch, 0..len),
        |part| {
            all = Survey {
                has_free: all.has_free | part.has_free,
                has_solved: all.has_solved | part.has_solved,
                has_lying: all.has_lying | part.has_lying,
                has_stalled: all.has_stalled | part.has_stalled,
                capped: all.capped.saturating_add(part.capped),
                vigour: all.vigour + part.vigour,
            }
        },
    );
    Some(all)
}
