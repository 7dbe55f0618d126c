//! What the surfaces under a ball bear, asked between steps.

use super::touches::MOST_TOUCHES;
use super::{Disc, Edges, Fence, Other, Part, TOUCHING, Touch, Touches, original, rounded_speed};
use crate::frame::GLANCE;
use crate::geometry::{Period, Plane, project, skin};
use crate::limits::MAX_OBSTACLES;
use crate::queries::Atlas;
use crate::slots::key_of;
use crate::storage::{State, View};
use crate::{Ball, Bounds, Edge, ObstacleId, Party, Vec2};
use core::iter::once;

/// The walls and obstacles of a world that is only being read.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    state: &'a State,
    view: View<'a>,
    atlas: Atlas<'a>,
    walls: Fence,
    period: Period,
}

/// What a surface does to a ball.
#[derive(Clone, Copy)]
pub(crate) struct Reaction {
    pub surface: Party,
    pub normal: Vec2,
    /// Along the normal.
    pub acceleration: f32,
}

impl<'a> Ground<'a> {
    pub fn new(state: &'a State, view: View<'a>, atlas: Atlas<'a>) -> Self {
        let (walls, period) = (*Edges::of(&state.settings).walls(), state.settings.period());
        Self { state, view, atlas, walls, period }
    }

    pub fn is_touched(&self, ball: &Ball) -> bool {
        !self.touches(ball).is_empty()
    }

    /// The surfaces that push a ball whose acceleration would otherwise be `wanted`. As in the step,
    /// at most two do, and their friction changes neither push.
    pub fn reactions(&self, ball: &Ball, wanted: Vec2) -> [Option<Reaction>; 2] {
        let mut touches = self.touches(ball);
        touches.retain(|_, touch| {
            let (parting, least) = self.course(ball, touch);
            let settling = (wanted.length() + least.abs()) * GLANCE;
            parting.abs() <= settling + rounded_speed(ball.velocity, ball.radius)
        });
        touches.drop_hidden(ball.radius);
        let mut planes = [Plane::default(); MOST_TOUCHES];
        for (plane, touch) in planes.iter_mut().zip(touches.iter()) {
            *plane = Plane { normal: touch.normal, least: self.course(ball, touch).1 };
        }
        let pushes = project(&planes[..touches.len()], wanted).map_or([None; 2], |it| it.pushes);
        pushes.map(|push| {
            let (at, acceleration) = push.filter(|&(_, push)| push * ball.mass > 0.0)?;
            let touch = &touches[at];
            Some(Reaction { surface: self.party(touch)?, normal: touch.normal, acceleration })
        })
    }

    /// How fast a ball is leaving a surface, and the acceleration along the normal that would just
    /// keep it on.
    fn course(&self, ball: &Ball, touch: &Touch) -> (f32, f32) {
        let Other::Obstacle(slot) = touch.other() else {
            return (ball.velocity.dot(touch.normal), 0.0);
        };
        let Ball { position, velocity, radius, friction, rolling_resistance, layers, .. } = *ball;
        let rim = ball.spin * radius;
        let disc = Disc {
            position,
            velocity,
            rim,
            radius,
            friction,
            rolling_resistance,
            layers,
            time: 0.0,
        };
        let drift = self.part(slot).drift(0.0);
        let parting = (velocity - drift.velocity_at(position)).dot(touch.normal);
        (parting, drift.pressed(touch, &disc, Vec2::ZERO).0)
    }

    /// The surfaces that a ball touches, hidden or not.
    fn touches(&self, ball: &Ball) -> Touches {
        let (mut touches, Ball { position, radius, layers, .. }) = (Touches::default(), *ball);
        let (skin, room) = (skin(radius, position.taxicab()), self.walls.room(radius));
        for &edge in &Edge::ALL {
            // A ball that is outside a wall is being let in.
            let gap = edge.clearance(&room, position);
            if (0.0..=TOUCHING * skin).contains(&gap) && self.walls.has(edge) {
                touches.add(Touch { gap, skin, ..Touch::of_wall(edge) });
            }
        }
        let reach = radius + 2.0 * TOUCHING * skin;
        self.for_pieces_near(position, reach, |slot| {
            if self.part(slot).piece.layers.meets(layers)
                && let Some(touch) = self.touch(slot, position, radius)
            {
                touches.add(touch);
            }
        });
        touches
    }

    /// How a ball stands to a piece that it touches and is stopped by, measured as the step would.
    fn touch(&self, slot: usize, position: Vec2, radius: f32) -> Option<Touch> {
        let part = self.part(slot);
        let (mut touch, is_on_end) = part.measure(position, radius, 0.0);
        if part.piece.rig().is_none() {
            let from = part.piece.capsule.from + part.shift;
            touch.skin = skin(radius, position.taxicab() + (position - from).taxicab());
        }
        let is_any_near = |test: &dyn Fn(Part) -> bool| {
            let mut is_any = false;
            self.for_pieces_near(position, radius, |slot| is_any |= test(self.part(slot)));
            is_any
        };
        let gap = touch.gap + if is_on_end { touch.skin } else { 0.0 };
        let stops = gap <= TOUCHING * touch.skin
            && !part.rig.is_zone()
            && !part.lets_through((touch, is_on_end), position, radius, 0.0, is_any_near);
        stops.then_some(Touch { other: Other::Obstacle(slot).pack(), gap, ..touch })
    }

    /// Visits the pieces, and their images, that may be within `reach` of a point.
    fn for_pieces_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        if self.state.obstacles.pieces() == 0 {
            return;
        }
        for image in once(0).chain(self.period.images()) {
            let point = point - self.period.shift(image);
            self.atlas.pieces_near(point, reach, |slot| {
                // Until a step has laid out their tree, every piece comes here.
                let piece = &self.view.pieces[slot];
                if piece.rig().is_some()
                    || piece.capsule.bounds().meets(Bounds::around(point, reach))
                {
                    visit(slot + image * MAX_OBSTACLES);
                }
                true
            });
        }
    }

    fn part(&self, slot: usize) -> Part<'a> {
        let shift = self.period.shift(slot / MAX_OBSTACLES);
        Part { shift, ..Part::of(&self.view.pieces[original(slot)], self.view.rigs) }
    }

    fn party(&self, touch: &Touch) -> Option<Party> {
        let View { pieces, obstacle_slots: slots, .. } = self.view;
        match touch.other() {
            Other::Edge(edge) => Some(Party::Edge(edge)),
            Other::Obstacle(slot) => {
                let slot = original(slot);
                let id = ObstacleId(key_of(slots, slots[slot].index as usize));
                Some(Party::Obstacle { id, tag: pieces[slot].tag })
            }
            _ => None,
        }
    }
}
