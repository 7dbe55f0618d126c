//! What a frame does for the things that the caller moves: obstacles, belts and nudged balls. Like
//! the [extras](super::extras), it is linked only into programs that may have them.

use super::Engine;
use super::frame::{SHORTEST_FRAME, longest_frame};
use crate::bodies::{Bodies, flags};
use crate::broadphase::{LEASH, TETHER};
use crate::events::parts;
use crate::frame::Frame;
use crate::impacts::Bouncer;
use crate::simd::Lanes;
use crate::solver::{SpreadNudges, spread_nudges};
use crate::surfaces::Touch;
use crate::{Bounds, Edge, Vec2};

/// The furthest that a machine turns or shakes in a frame while it carries a pile, in radians.
const LONGEST_TURN: f32 = 0.25;
/// A solved ball can go this many radii, to a corner of its tether, and trust its listed surfaces.
const ROAMING: f32 = 1.5 * (2.0 * LEASH + TETHER);

pub(crate) struct Movers {
    /// It may shorten the frame.
    pub(super) make_way: fn(&mut Engine, &mut Frame),
    pub(super) advance: fn(&mut Engine, &Frame),
    pub(super) has_nudges: fn(&Bodies) -> bool,
    pub(super) spread_nudges: SpreadNudges,
    pub forces_in: fn(&Bouncer, ball: usize, &Touch, &Touch, time: f32, is_opposed: bool) -> bool,
    pub is_passed_over: fn(&Bouncer, ball: usize, slot: usize) -> bool,
}

pub(crate) static MOVERS: Movers = Movers {
    make_way,
    advance,
    has_nudges,
    spread_nudges,
    forces_in: |bouncer, ball, struck, other, time, is_opposed| {
        bouncer.forces_in(ball, struck, other, time, is_opposed)
    },
    is_passed_over: |bouncer, ball, slot| bouncer.is_passed_over(ball, slot),
};

fn make_way(engine: &mut Engine, frame: &mut Frame) {
    engine.surfaces.obstacles.bound_paths(frame.length);
    if engine.bodies.has_sleepers() || engine.contacts.tier_count() > 0 {
        rouse_on_belts(engine);
        let longest = rouse_near_obstacles(engine, frame.length).greater(SHORTEST_FRAME);
        // A frame that is overlong already has had its share of work.
        if frame.length <= super::LONGEST_SLICE {
            frame.length /= parts(frame.length, longest, usize::MAX) as f32;
        }
    }
    if frame.start == 0.0 {
        review_zones(engine, frame);
    }
}

fn review_zones(engine: &mut Engine, frame: &Frame) {
    if let Some(machinery) = engine.surfaces.obstacles.machinery_in_use() {
        (machinery.review_zones)(engine, frame);
    }
}

/// Keeps the balls in the way of moving obstacles awake, and has the solved ones listed again.
/// Gives the longest frame in which the solver can follow those obstacles.
fn rouse_near_obstacles(
    Engine { surfaces, broadphase, bodies, .. }: &mut Engine,
    duration: f32,
) -> f32 {
    let (obstacles, tree, mut longest) = (&surfaces.obstacles, broadphase.tree(), f32::INFINITY);
    let movers = core::iter::successors(obstacles.next_mover(None), |&slot| {
        obstacles.next_mover(Some(slot))
    });
    for slot in
        movers.flat_map(|head| obstacles.pieces_of(head)).flat_map(|slot| obstacles.images_of(slot))
    {
        let (piece, mean_radius) = (obstacles.get(slot), bodies.census().mean_radius);
        let mut walk = tree.search(obstacles.path(slot).padded(ROAMING * mean_radius));
        let mut has_solved = false;
        while let Some(ball) = tree.next(&mut walk) {
            let is_solved = bodies.is(ball, flags::SOLVED);
            let may_rest =
                bodies.is(ball, flags::ASLEEP) || (is_solved && !bodies.is(ball, flags::MOVED));
            if (may_rest || (is_solved && !has_solved))
                && piece.layers.meets(bodies.details(ball).layers)
            {
                let radius = bodies.radius(ball);
                let gap = obstacles.clearance(slot, bodies.position(ball), radius, duration);
                has_solved |= is_solved && gap < ROAMING * radius;
                if gap < LEASH * radius {
                    bodies.wake(ball);
                }
            }
        }
        let machinery = obstacles.machinery_of(slot);
        if has_solved && (piece.velocity != Vec2::ZERO || machinery.is_some()) {
            bodies.note_company();
        }
        if let Some(machinery) = machinery.filter(|_| has_solved && !piece.is_zone()) {
            let (rate, acceleration) = (machinery.violence)(obstacles, slot);
            longest = longest
                .lesser(LONGEST_TURN / rate)
                .lesser(longest_frame(mean_radius, acceleration));
        }
    }
    longest
}

/// However slowly a wall's belt carries a pile, that must not sleep.
fn rouse_on_belts(Engine { surfaces, broadphase, bodies, settings, .. }: &mut Engine) {
    let (edges, tree) = (&surfaces.edges, broadphase.tree());
    for edge in Edge::those(|edge| edges.material(edge).belt != 0.0 && edges.walls().has(edge)) {
        let mut strip: Bounds = settings.bounds;
        strip.set_line(edge.opposite(), strip.line(edge));
        let mut walk = tree.search(strip.padded(LEASH * bodies.census().mean_radius));
        while let Some(ball) = tree.next_repeating(&mut walk, bodies.period) {
            if edges.material(edge).friction.or(bodies.details(ball).friction) > 0.0 {
                bodies.wake(ball);
            }
        }
    }
}

fn advance(engine: &mut Engine, frame: &Frame) {
    let Engine { surfaces, bodies, log, .. } = engine;
    let stopped = surfaces.obstacles.advance(frame.length, &mut log.sightings);
    if stopped > 0 {
        log.report.out_of_range = log.report.out_of_range.saturating_add(stopped);
        bodies.note_company();
    }
    review_zones(engine, &Frame { start: frame.start + frame.length, ..*frame });
}

fn has_nudges(bodies: &Bodies) -> bool {
    bodies.has_marks() && bodies.next_with(flags::NUDGED, &mut bodies.awake()).is_some()
}
