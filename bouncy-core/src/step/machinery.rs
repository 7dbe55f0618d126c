//! The code for machines. A storage that has room for one lends this table, so the linker drops it
//! from firmware whose world has none.

use super::Engine;
use crate::bodies::flags;
use crate::broadphase::LEASH;
use crate::contacts::TouchColumns;
use crate::events::Sightings;
use crate::frame::Frame;
use crate::impacts::{Bearing, Bouncer, Impacts};
use crate::simd::Row;
use crate::solver::SurfacePass;
use crate::surfaces::{
    AtThroat, Disc, Obstacles, Part, Piece, Rig, Rigged, Support, Surfaces, Touch, Touches,
    original,
};
use crate::{Bounds, Obstacle, Vec2};

pub(crate) struct Machinery {
    pub read: fn(&Rig, &Piece) -> Obstacle,
    pub(super) refit: fn(&mut Obstacles, slot: usize, &Obstacle, &mut Sightings),
    pub(super) disturb: fn(&mut Engine, slot: usize),
    pub advance: fn(&mut Obstacles, slot: usize, duration: f32, &mut Sightings) -> bool,
    pub bounds: fn(&Obstacles, slot: usize, duration: f32) -> Bounds,
    pub clearance: fn(&Obstacles, slot: usize, Vec2, radius: f32, duration: f32) -> f32,
    pub touch: fn(&Obstacles, slot: usize, Vec2, radius: f32, time: f32) -> Touch,
    pub bearing: fn(&Bouncer, ball: usize, slot: usize, &Touch, time: f32) -> Bearing,
    pub support:
        fn(&Surfaces, &mut Touches, &mut Disc, pull: Vec2, times: [f32; 2], AtThroat) -> Support,
    pub hold_piles: fn(&mut SurfacePass, &mut TouchColumns, motions: Option<&mut [Row]>),
    pub foresee: fn(&Bouncer, ball: usize, slot: usize, horizon: f32) -> Option<f32>,
    pub meet: fn(&mut Impacts, ball: usize, slot: usize, time: f32) -> bool,
    pub(super) leave_sensors: fn(&mut Bouncer, ball: usize, time: f32),
    pub(super) review_zones: fn(&mut Engine, &Frame),
    /// How fast a piece's motion changes, and its greatest acceleration.
    pub(super) violence: fn(&Obstacles, slot: usize) -> (f32, f32),
}

pub(crate) static MACHINERY: Machinery = Machinery {
    read: Rig::obstacle,
    refit: |obstacles, slot, new, sightings| obstacles.refit(slot, new, sightings),
    disturb,
    advance: |obstacles, slot, duration, sightings| {
        obstacles.advance_machine(slot, duration, sightings)
    },
    bounds: |obstacles, slot, duration| obstacles.part(slot).bounds(duration),
    clearance: |obstacles, slot, point, radius, duration| {
        obstacles.part(slot).clearance(point, radius, duration)
    },
    touch: |obstacles, slot, point, radius, time| {
        obstacles.touch_machine(slot, point, radius, time)
    },
    bearing: |bouncer, ball, slot, touch, time| bouncer.bearing_of_machine(ball, slot, touch, time),
    support: |surfaces, touches, disc, pull, times, at_throat| {
        surfaces.support::<Rigged>(touches, disc, pull, times, at_throat)
    },
    hold_piles: |pass, list, motions| pass.run_among_machines(list, motions),
    foresee: |bouncer, ball, slot, horizon| bouncer.foresee_machine(ball, slot, horizon),
    meet: |impacts, ball, slot, time| impacts.meet_machine(ball, slot, time),
    leave_sensors: |bouncer, ball, time| bouncer.leave_sensors(ball, time),
    review_zones: |Engine { bodies, surfaces, log, budget, broadphase, .. }, frame| {
        Bouncer { bodies, surfaces, log, budget, frame }.review_zones(broadphase.tree());
    },
    violence: |obstacles, slot| {
        let part = obstacles.part(slot);
        (part.rate(), part.peak_acceleration())
    },
};

/// Wakes the balls that touch a machine, and has them look to their support.
fn disturb(Engine { bodies, surfaces, .. }: &mut Engine, head: usize) {
    bodies.note_company();
    let obstacles = &mut surfaces.obstacles;
    let is_whole = obstacles.get(head).next().is_none();
    if !is_whole && bodies.len() > 0 {
        obstacles.tidy();
    }
    let shift = obstacles.shift(head).unwrap_or_default();
    let boxes =
        obstacles.pieces_of(head).map(|slot| obstacles.bounds(original(slot), 0.0).shifted(shift));
    let (area, first) = (boxes.reduce(Bounds::union), obstacles.part(head));
    for ball in 0..bodies.len() {
        let (position, reach) = (bodies.position(ball), (1.0 + LEASH) * bodies.radius(ball));
        let touches = |part: Part| {
            part.piece.rig() == first.piece.rig()
                && part.outline(0.0).proximity(position).0.distance < reach
        };
        if area.is_some_and(|area| area.meets(Bounds::around(position, reach)))
            && first.piece.layers.meets(bodies.details(ball).layers)
            && if is_whole {
                touches(first)
            } else {
                obstacles.parts_near(position, reach).any(touches)
            }
        {
            bodies.wake(ball);
            bodies.raise(ball, flags::LYING);
        }
    }
}
