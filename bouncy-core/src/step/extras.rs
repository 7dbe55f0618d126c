//! The parts of the step that a world needs only after some setter has asked for one. The step
//! reaches them through a pointer which those setters install, so the linker drops them from
//! firmware that calls none.

use super::Engine;
use super::seams::{SEAMS, Seams, transport};
use crate::bodies::flags;
use crate::events::count;
use crate::flight::Flight;
use crate::forces::{Drag, Field, decay};
use crate::frame::Frame;
use crate::impacts::Bouncer;
use crate::rng::{mix, signed_unit};
use crate::surfaces::{Disc, EdgeKind};
use crate::{Edge, Integrator, Vec2};

pub(crate) struct Extras {
    pub(super) steer_held: fn(&mut Engine, dt: f32),
    /// Gives the field that bends a ball's path as the field and drag do together.
    pub(super) begin_drag: fn(&mut Engine, slice: f32) -> Field,
    pub(super) end_drag: fn(&mut Engine, slice: f32),
    /// Moves the balls that meet nothing but the edges, where a rule of their own applies.
    pub(super) fly: fn(&mut Engine, &Frame, colliding: bool),
    /// Removes the balls that have drained or been pocketed.
    pub(super) remove_gone: fn(&mut Engine, dt: f32),
    pub wrap_or_drain: fn(&mut Bouncer, ball: usize, Edge, time: f32),
    pub jitter: fn(&mut Bouncer, ball: usize, most: Vec2, time: f32),
    pub damp_roll: fn(&mut Disc, tangent: Vec2, speed: f32, exponent: f32),
    pub seams: Option<&'static Seams>,
}

const PLAIN: Extras = Extras {
    steer_held,
    begin_drag,
    end_drag,
    fly,
    remove_gone,
    wrap_or_drain,
    jitter,
    damp_roll,
    seams: None,
};
pub(crate) static EXTRAS: Extras = PLAIN;
pub(crate) static EXTRAS_AND_SEAMS: Extras = Extras { seams: Some(&SEAMS), ..PLAIN };

fn steer_held(engine: &mut Engine, dt: f32) {
    engine.holds.steer(&mut engine.bodies, dt);
}

fn begin_drag(Engine { settings, bodies, .. }: &mut Engine, slice: f32) -> Field {
    let field = Field::of(settings, bodies.census());
    Drag::over(slice, settings).map_or(field, |drag| drag.begin(bodies, field))
}

fn end_drag(Engine { settings, bodies, .. }: &mut Engine, slice: f32) {
    if let Some(drag) = Drag::over(slice, settings) {
        drag.end(bodies, Field::of(settings, bodies.census()));
    }
}

fn fly(engine: &mut Engine, frame: &Frame, colliding: bool) {
    let Engine { bodies, surfaces, log, budget, settings, broadphase, holds, .. } = engine;
    if colliding && settings.integrator == Integrator::Exact {
        return;
    }
    if colliding {
        surfaces.obstacles.tidy();
        surfaces.obstacles.bound_paths(frame.length);
    }
    let mut flight = Flight::new(Bouncer { bodies, surfaces, log, budget, frame }, settings);
    if colliding {
        flight.fly_loners_by_euler(broadphase)
    } else {
        flight.fly_all(!holds.is_empty())
    }
}

fn remove_gone(engine: &mut Engine, dt: f32) {
    engine.log.part_crossings(dt);
    if engine.log.report.drained == 0 && engine.log.report.pocketed == 0 {
        return;
    }
    engine.log.start_drained();
    // Backwards, because a removal fills the hole with the last ball.
    for ball in (0..engine.bodies.len()).rev() {
        let Engine { bodies, surfaces, log, .. } = engine;
        if bodies.is(ball, flags::DRAINED) {
            if !bodies.take_pocketed(ball) {
                let edge = surfaces.edges.drain_at(bodies.position(ball), bodies.radius(ball));
                log.record_drained(bodies, ball, edge);
            }
            engine.remove_ball(ball);
        }
    }
}

fn wrap_or_drain(bouncer: &mut Bouncer, ball: usize, edge: Edge, time: f32) {
    if bouncer.surfaces.edges.is_periodic(edge) {
        let image = bouncer.surfaces.edges.fold(bouncer.bodies.position(ball));
        return transport(bouncer.bodies, ball, image);
    }
    bouncer
        .surfaces
        .obstacles
        .machinery
        .inspect(|machinery| (machinery.leave_sensors)(bouncer, ball, time));
    let Bouncer { bodies, surfaces, log, .. } = bouncer;
    if surfaces.edges.kind(edge) == EdgeKind::Wrap {
        let line = surfaces.edges.reentry(edge, bodies.radius(ball));
        let position = edge.with_component(bodies.position(ball), line);
        transport(bodies, ball, position);
    } else {
        bodies.mark(ball, flags::DRAINED | flags::STALLED);
        count(&mut log.report.drained);
    }
}

fn jitter(Bouncer { bodies, frame, .. }: &mut Bouncer, ball: usize, most: Vec2, time: f32) {
    let luck = mix(frame.luck_of(bodies, ball), time.to_bits().into());
    let velocity = bodies.velocity(ball) + most * signed_unit(luck);
    bodies.set_velocity(ball, velocity);
}

fn damp_roll(disc: &mut Disc, tangent: Vec2, speed: f32, exponent: f32) {
    let kept = decay(exponent);
    disc.velocity += tangent * (speed * (kept - 1.0));
    disc.rim *= kept;
}
