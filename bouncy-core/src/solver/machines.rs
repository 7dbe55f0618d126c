//! The pass over surfaces in a world that has machines. A whole pile may lie on a few pieces, so
//! each piece is placed once for all its balls.

use super::surfaces::{Case, SurfacePass};
use crate::Vec2;
use crate::contacts::TouchColumns;
use crate::simd::{Lanes, Row};
use crate::surfaces::{Disc, Moment, Movement, Other, Rigged, Touch, Touches};

/// The pieces that are remembered.
const MOMENTS: usize = if cfg!(small) { 1 } else { 8 };

impl<'s> SurfacePass<'s, '_> {
    pub fn run_among_machines(&mut self, list: &mut TouchColumns, mut motions: Option<&mut [Row]>) {
        let (mut touches, mut moments) = (Touches::default(), [None; MOMENTS]);
        self.for_each_ball(
            list,
            &mut motions,
            #[inline(always)]
            |pass, others, case| pass.hold_among_machines(others, case, &mut touches, &mut moments),
        );
    }

    #[inline(always)]
    fn hold_among_machines(
        &self,
        others: &[u32],
        case: &mut Case,
        touches: &mut Touches,
        moments: &mut [Option<Moment<'s>>; MOMENTS],
    ) {
        let surfaces = self.surfaces;
        touches.clear();
        for other in others.iter().map(|&other| Other::unpack(other)) {
            let Some((_, slot)) = surfaces.machine(other) else {
                self.holding(other, case).into_iter().for_each(|touch| touches.add(touch));
                continue;
            };
            let moment = match &mut moments[slot % MOMENTS] {
                Some(moment) if moment.slot == slot => moment,
                stale => stale.insert(Moment::new(&surfaces.obstacles, slot, self.time)),
            };
            let touch = moment.touch(&surfaces.obstacles, case.disc.position, case.disc.radius);
            let carried = moment.drift.velocity_at(case.disc.position);
            let press = moment.drift.pressed(&touch, &case.disc, Vec2::ZERO).0;
            if !self.holds(&touch, carried, Some(press), case) {
                continue;
            }
            if others.len() > 1 {
                touches.add(touch);
                continue;
            }
            let passing = |disc: &Disc| moment.material_drift.passing(disc, touch.normal);
            return self.hold_by_one(
                &touch,
                carried,
                self.room(&touch, press),
                passing,
                &mut case.disc,
            );
        }
        if !touches.is_empty() {
            // A copy, so that the other cases stay in registers.
            let mut copy = *case;
            self.hold_by_many(touches, &mut copy);
            *case = copy;
        }
    }

    #[inline(never)]
    fn hold_by_many(&self, touches: &mut Touches, case: &mut Case) {
        touches.drop_hidden(case.disc.radius);
        for touch in touches.iter_mut() {
            touch.gap = self
                .room(touch, Rigged::pressed(self.surfaces, touch, &case.disc, Vec2::ZERO, 0.0));
        }
        self.react::<Rigged>(touches, case);
    }

    /// The gap that a ball may close in this substep, on its straight way.
    #[inline(always)]
    fn room(&self, touch: &Touch, press: f32) -> f32 {
        let sag = 0.5 * self.substep * self.substep * press;
        // A ball that passes a whole curve in a substep would be flung by the square of its speed.
        touch.gap.greater(0.0)
            - if sag * touch.bend.abs() > 1.0 { 1.0 / touch.bend.abs() } else { sag }
    }
}
