//! The solver's passes over walls and obstacles. They are rigid and come last, so that no load
//! pushes a ball through one, and a ball at rest on one is exactly at rest.

use crate::obstacle::Proximity;
use crate::simd::Lanes;
use crate::step::Engine;
use crate::step::forces::decay;
use crate::step::jam::LONGEST_SHIFT;
use crate::store::{ContactColumns, Other, SURFACES, flags};
use crate::{Vec2, vec2};
use core::mem::take;

/// One contact with a surface. Its impulses are changes of the ball's velocity.
#[derive(Clone, Copy)]
struct Touch {
    ball: usize,
    other: Other,
    normal: Vec2,
    gap: f32,
    excess: f32,
    push: f32,
    slide: f32,
    roll: f32,
}

impl Touch {
    /// What the impulses add to the ball's velocity and rim speed.
    fn effect(&self) -> [f32; 3] {
        let Vec2 { x, y } = self.normal * self.push + self.normal.perp() * self.slide;
        [x, y, self.roll - 2.0 * self.slide]
    }

    #[cfg_attr(small, inline(never))]
    fn let_go(&mut self) {
        (self.push, self.slide, self.roll) = (0.0, 0.0, 0.0);
    }
}

impl Engine<'_> {
    #[inline(always)]
    fn for_each_touch(&mut self, visit: impl FnMut(&mut Self, &mut Touch)) {
        // Behind a pointer, every visitor shares one loop.
        #[cfg(small)]
        let visit: &mut dyn FnMut(&mut Self, &mut Touch) = &mut { visit };
        self.visit_touches(visit);
    }

    #[cfg_attr(not(small), inline(always))]
    fn visit_touches(&mut self, mut visit: impl FnMut(&mut Self, &mut Touch)) {
        // The arrays are lent out, so that `visit` can have the whole engine.
        let (mut ends, mut values) =
            (take(&mut self.contacts.ends), take(&mut self.contacts.values));
        let (all, ContactColumns { ball, other, values: list }) =
            (self.contacts.book.group(SURFACES), ContactColumns::new(&mut ends, &mut values));
        let list = list.cut(all.end);
        for at in all {
            let mut touch = Touch {
                ball: ball[at] as usize,
                other: Other::unpack(other[at]),
                normal: vec2(list.normal_x[at], list.normal_y[at]),
                gap: list.gap[at],
                excess: list.excess[at],
                push: list.push[at],
                slide: list.slide[at],
                roll: list.roll[at],
            };
            visit(self, &mut touch);
            (list.normal_x[at], list.normal_y[at]) = touch.normal.into();
            (list.gap[at], list.excess[at]) = (touch.gap, touch.excess);
            (list.push[at], list.slide[at], list.roll[at]) = (touch.push, touch.slide, touch.roll);
        }
        (self.contacts.ends, self.contacts.values) = (ends, values);
    }

    #[cfg_attr(not(small), inline(always))]
    fn measure(&self, touch: &mut Touch) {
        let (position, radius) = (self.balls.position(touch.ball), self.balls.radius(touch.ball));
        match touch.other {
            Other::Edge(edge) => {
                (touch.normal, touch.gap) =
                    (edge.normal(), edge.clearance(&self.walls.room(radius), position));
            }
            Other::Obstacle(slot) => {
                let near @ Proximity { normal, distance, .. } =
                    self.capsule_at(slot, 0.0).proximity(position);
                (touch.normal, touch.gap) = (normal, distance - radius);
                if self.is_hidden(touch.ball, position, 0.0, slot, near) {
                    touch.gap = f32::INFINITY;
                    touch.let_go();
                }
            }
            _ => {}
        }
        let approach =
            (self.surface_of(touch.other).1 - self.balls.velocity(touch.ball)).dot(touch.normal);
        touch.excess = approach - self.surface_impact_speed(touch.ball, touch.normal);
    }

    fn add_to_body(&mut self, ball: usize, change: [f32; 3]) {
        for (value, change) in self.balls.bodies[ball].iter_mut().zip(change) {
            *value += change;
        }
    }

    fn add_to_warm_start(&mut self, ball: usize, [x, y, rim]: [f32; 3]) {
        self.balls.warm_x[ball] += x;
        self.balls.warm_y[ball] += y;
        self.balls.warm_rim[ball] += rim;
    }

    pub(super) fn prepare_surfaces(&mut self, scale: f32) {
        self.for_each_touch(|engine, touch| {
            engine.measure(touch);
            (touch.push, touch.slide, touch.roll) =
                (touch.push * scale, touch.slide * scale, touch.roll * scale);
            // A surface that the caller has jerked into the ball strikes it.
            if touch.excess > 0.0 {
                touch.let_go();
            }
            engine.add_to_body(touch.ball, touch.effect());
        });
    }

    #[inline(never)]
    pub(super) fn push_surfaces(&mut self, is_relaxing: bool) {
        self.for_each_touch(|engine, touch| engine.push_surface(touch, is_relaxing));
    }

    #[inline(always)]
    fn push_surface(&mut self, touch: &mut Touch, is_relaxing: bool) {
        let (old, ball, substep) = (*touch, touch.ball, self.frame.substep);
        let (surface, carried) = self.surface_of(touch.other);
        let [x, y, rim, weight] = self.balls.bodies[ball];
        let velocity = vec2(x, y) - carried;
        let approach = -velocity.dot(touch.normal);
        if old.push == 0.0 {
            // A ball that is not yet in lasting contact meets a surface as an impact, however slowly.
            let is_engaged = self.balls.is(ball, flags::ENGAGED) || weight < 0.0;
            if !is_engaged || touch.excess > 0.0 {
                if !is_relaxing && touch.gap <= (approach + self.frame.pull * substep) * substep {
                    self.balls.raise(ball, flags::ALERT);
                }
                return;
            }
        }
        let may_retract = !is_relaxing || weight < 0.0;
        let pushed = (approach - touch.gap.greater(0.0) / substep).greater(if may_retract {
            -old.push
        } else {
            0.0
        });
        touch.push += pushed;
        if old.push == 0.0 && pushed == 0.0 {
            return;
        }

        let details = &self.balls.details[ball];
        let grip = surface.friction.unwrap_or(details.friction) * touch.push;
        let brake = 2.0 * details.rolling_resistance * touch.push;
        let along = velocity.dot(touch.normal.perp());
        let (slide, roll) = crate::step::bounce::rub(
            along - old.slide,
            rim + 2.0 * old.slide - old.roll,
            grip,
            brake,
        );
        (touch.slide, touch.roll) = (slide, roll);

        self.add_to_body(
            ball,
            Touch { push: pushed, slide: slide - old.slide, roll: roll - old.roll, ..old }.effect(),
        );
        if touch.push > 0.0 && !is_relaxing {
            self.balls.raise(ball, flags::RESTING);
        }
    }

    /// After the balls have moved: measures each contact again, and lifts a ball out of an obstacle.
    pub(super) fn follow_surfaces(&mut self) {
        self.for_each_touch(|engine, touch| {
            let (ball, before) = (touch.ball, touch.effect());
            engine.measure(touch);
            let after = touch.effect();
            engine.add_to_warm_start(
                ball,
                [after[0] - before[0], after[1] - before[1], after[2] - before[2]],
            );
            if touch.gap < 0.0 && !engine.balls.is(ball, flags::INERT) {
                let lift = (-touch.gap).lesser(LONGEST_SHIFT * engine.balls.radius(ball));
                engine.move_within_walls(ball, engine.balls.position(ball) + touch.normal * lift);
                (engine.balls.places[ball][0], engine.balls.places[ball][1]) =
                    engine.balls.position(ball).into();
                engine.balls.slack[ball] -= lift;
            }
            if touch.push > 0.0 {
                engine.damp_rolling(touch);
            }
        });
    }

    fn damp_rolling(&mut self, touch: &Touch) {
        let (surface, carried) = self.surface_of(touch.other);
        if surface.roll_damping > 0.0 {
            let part = decay(surface.roll_damping * self.frame.substep) - 1.0;
            let ([x, y, rim, _], tangent) = (self.balls.bodies[touch.ball], touch.normal.perp());
            let change = tangent * ((vec2(x, y) - carried).dot(tangent) * part);
            self.add_to_body(touch.ball, [change.x, change.y, rim * part]);
            self.add_to_warm_start(touch.ball, [-change.x, -change.y, -rim * part]);
        }
    }
}
