//! The first thing that a ray or a circle meets.

use super::sweep::{Meeting, Sweep, stops};
use super::{Atlas, blurred};
use crate::broadphase::Seeker;
use crate::limits::MAX_CAST_PERIODS;
use crate::simd::Lanes;
use crate::slots::key_of;
use crate::surfaces::{EdgeKind, Part};
use crate::{BallId, Bounds, CircleHit, Edge, Layers, ObstacleId, Party, Ray, Vec2, vec2};

/// A ball rests no deeper than this in a surface, in radii.
const DEEPEST_REST: f32 = 0.05;
/// The stretches of a cast through two periodic cells overlap by this part of their distance.
const SEAM_OVERLAP: f32 = 1e-3;

/// Of those at one distance, the least is met.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Thing {
    Ball { slot: usize },
    Piece { owner: usize, slot: usize },
    Wall(usize),
}

struct Cast<'s, 'a> {
    atlas: &'s Atlas<'a>,
    sweep: Sweep,
    layers: Layers,
    /// The stretch that is being searched.
    from: f32,
    to: f32,
    best: Option<(Meeting, Thing)>,
    /// The last obstacle that was asked about, and whether the origin is inside it.
    last_cover: Option<(usize, bool)>,
}

/// Casts a circle, or with a radius of zero a ray.
pub(crate) fn cast(atlas: &Atlas, ray: Ray, radius: f32) -> Option<CircleHit> {
    let direction = ray.direction.heading()?;
    if !ray.origin.is_within(f32::MAX) || ray.length.is_nan() {
        return None;
    }
    let sweep = Sweep { origin: atlas.settings.fold(ray.origin), direction, radius, sunk: 0.0 };
    let (layers, to) = (ray.layers, ray.length);
    let mut cast = Cast { atlas, sweep, layers, from: 0.0, to, best: None, last_cover: None };
    if radius > 0.0 {
        cast.sweep.sunk = cast.sunk();
    }
    if atlas.period.repeats() {
        cast.through_cells();
    } else {
        cast.search(Vec2::ZERO);
    }
    let ((distance, normal), thing) = cast.best?;
    let center = sweep.at(distance);
    let point = if radius > 0.0 { center - normal * radius } else { center };
    let [center, point] = [center, point].map(|place| atlas.settings.fold(place));
    Some(CircleHit { other: party(atlas, thing), distance, center, point, normal })
}

fn party(Atlas { view, .. }: &Atlas, thing: Thing) -> Party {
    match thing {
        Thing::Ball { slot } => Party::Ball {
            id: BallId(key_of(view.ball_slots, slot)),
            tag: view.details[view.ball_slots[slot].index as usize].tag,
        },
        Thing::Piece { owner, slot } => Party::Obstacle {
            id: ObstacleId(key_of(view.obstacle_slots, owner)),
            tag: view.pieces[slot].tag,
        },
        Thing::Wall(number) => Party::Edge(Edge::ALL[number]),
    }
}

impl Cast<'_, '_> {
    /// Searches each periodic cell that the cast goes through, until it meets something.
    fn through_cells(&mut self) {
        let (Sweep { origin, direction, .. }, period) = (self.sweep, self.atlas.period.0);
        let bounds = self.atlas.settings.bounds;
        // The distance to the next seam along an axis, and from one to the next.
        let seams = |edge: Edge| {
            let (speed, period) = (edge.along_axis(direction), edge.along_axis(period));
            let ahead = if speed < 0.0 { edge } else { edge.opposite() };
            if period == 0.0 || speed == 0.0 {
                return (f32::INFINITY, f32::INFINITY);
            }
            (ahead.clearance(&bounds, origin) / speed.abs(), period / speed.abs())
        };
        let (mut x, mut y, mut cell) = (seams(Edge::MinX), seams(Edge::MinY), Vec2::ZERO);
        let end = self.to.lesser(MAX_CAST_PERIODS * x.1.lesser(y.1));
        loop {
            self.to = end.lesser(x.0.lesser(y.0));
            self.search(cell);
            if self.best.is_some() || self.to >= end {
                return;
            }
            self.from = self.to * (1.0 - SEAM_OVERLAP);
            if x.0 <= y.0 {
                (cell.x, x.0) = (cell.x + direction.x.signum(), x.0 + x.1);
            } else {
                (cell.y, y.0) = (cell.y + direction.y.signum(), y.0 + y.1);
            }
            // A box too thin to measure has seams that are no distance apart.
            if !cell.is_within(MAX_CAST_PERIODS + 1.0) {
                return;
            }
        }
    }

    /// Searches the walls, and all that is in a cell and those next to it.
    fn search(&mut self, cell: Vec2) {
        let atlas = self.atlas;
        for (number, edge) in Edge::ALL.into_iter().enumerate() {
            if atlas.settings.edge_kind(edge) == EdgeKind::Wall {
                self.offer(self.sweep.wall(edge, &{ atlas.settings.bounds }), Thing::Wall(number));
            }
        }
        let (ball_tree, obstacle_tree) = (atlas.ball_tree(), atlas.obstacle_tree());
        for laps in atlas.laps().map(|laps| cell + laps) {
            if let Some(tree) = &ball_tree {
                tree.search(&mut Along::new(self, laps, |cast, ball| {
                    if ball < atlas.balls {
                        cast.try_ball(ball, laps, true);
                    }
                }));
            }
            for ball in ball_tree.map_or(0, |tree| tree.count())..atlas.balls {
                self.try_ball(ball, laps, false);
            }
            match &obstacle_tree {
                Some(tree) => tree.search(&mut Along::new(self, laps, |cast, item| {
                    atlas.piece_at(item).inspect(|&slot| cast.try_piece(slot, laps));
                })),
                None => atlas.pieces().for_each(|slot| self.try_piece(slot, laps)),
            }
        }
    }

    #[inline]
    fn seen_from(&self, laps: Vec2) -> Sweep {
        Sweep { origin: self.atlas.seen_from(laps, self.sweep.origin), ..self.sweep }
    }

    /// `laps` counts from the ball as the step keeps it if that `is_kept`, or else from the box.
    #[inline]
    fn try_ball(&mut self, ball: usize, mut laps: Vec2, is_kept: bool) {
        let (atlas, (kept, radius)) = (self.atlas, self.atlas.view.disc(ball));
        let center = atlas.settings.fold(kept);
        if is_kept && center != kept {
            let count = |jump: f32| if jump == 0.0 { 0.0 } else { jump.signum() };
            let jump = atlas.period.whole(kept - center);
            laps += vec2(count(jump.x), count(jump.y));
        }
        let (meeting, details) = (self.seen_from(laps).ball(center, radius), &atlas.view.details);
        if meeting.is_some()
            && details[ball].layers.meets(self.layers)
            && atlas.offset(self.sweep.origin, kept).length() >= radius
        {
            self.offer(meeting, Thing::Ball { slot: details[ball].slot() as usize });
        }
    }

    fn is_solid(&self, part: Part) -> bool {
        part.piece.layers.meets(self.layers) && !part.rig.is_zone()
    }

    fn try_piece(&mut self, slot: usize, laps: Vec2) {
        let (part, owner) = (self.atlas.part(slot), self.atlas.owner(slot));
        if self.is_solid(part)
            && let Some(meeting) = self.seen_from(laps).part(self.atlas, part)
            && meeting.0 <= self.horizon()
            && !self.starts_inside(owner)
        {
            self.offer(Some(meeting), Thing::Piece { owner, slot });
        }
    }

    fn starts_inside(&mut self, owner: usize) -> bool {
        if let Some((_, is_inside)) = self.last_cover.filter(|&(last, _)| last == owner) {
            return is_inside;
        }
        let atlas = self.atlas;
        let has_many_pieces = atlas.view.pieces[owner].next().is_some();
        let is_inside = atlas.laps().any(|laps| {
            let origin = self.seen_from(laps).origin;
            let covers = |part: Part| part.outline(0.0).proximity(origin).0.distance < 0.0;
            if !has_many_pieces || atlas.obstacle_tree().is_none() {
                return atlas.view.parts(owner).any(covers);
            }
            let mut is_found = false;
            atlas.pieces_near(origin, 0.0, |slot| {
                is_found = atlas.owner(slot) == owner && covers(atlas.part(slot));
                !is_found
            });
            is_found
        });
        self.last_cover = Some((owner, is_inside));
        is_inside
    }

    /// How deep the circle starts in the obstacles that it may be resting on.
    fn sunk(&self) -> f32 {
        let (atlas, radius, mut deepest) = (self.atlas, self.sweep.radius, 0.0);
        for origin in atlas.laps().map(|laps| self.seen_from(laps).origin) {
            atlas.pieces_near(origin, radius, |slot| {
                let part = atlas.part(slot);
                let depth = radius - part.outline(0.0).proximity(origin).0.distance;
                if (deepest..=DEEPEST_REST * radius).contains(&depth)
                    && self.is_solid(part)
                    && stops(atlas, part, origin, radius)
                {
                    deepest = depth;
                }
                true
            });
        }
        deepest
    }

    fn horizon(&self) -> f32 {
        self.best.map_or(self.to, |((distance, _), _)| distance)
    }

    fn offer(&mut self, meeting: Option<Meeting>, thing: Thing) {
        let Some(meeting @ (distance, _)) = meeting else { return };
        let is_first = |(best, other): (Meeting, Thing)| {
            distance.total_cmp(&best.0).is_lt()
                || (distance.total_cmp(&best.0).is_eq() && self.comes_before(thing, other))
        };
        if (self.from..=self.to).contains(&distance)
            && self.sweep.at(distance).is_within(f32::MAX)
            && self.best.is_none_or(is_first)
        {
            self.best = Some((meeting, thing));
        }
    }

    /// An obstacle's pieces are in the order of its chain, whatever their slots.
    fn comes_before(&self, thing: Thing, other: Thing) -> bool {
        match (thing, other) {
            (Thing::Piece { owner, slot }, Thing::Piece { owner: its_owner, slot: other })
                if owner == its_owner =>
            {
                // Pieces that tie are mostly neighbours, so both chains are followed at once.
                let next = |slot: usize| self.atlas.view.pieces[slot].next();
                let (mut after, mut after_other) = (next(slot), next(other));
                while let (Some(a), Some(b)) = (after, after_other)
                    && a != other
                    && b != slot
                {
                    (after, after_other) = (next(a), next(b));
                }
                after == Some(other) || (after.is_some() && after_other.is_none())
            }
            _ => thing < other,
        }
    }
}

/// Seeks the boxes that a cast goes through, in one image of a tree.
struct Along<'c, 's, 'a, F> {
    cast: &'c mut Cast<'s, 'a>,
    origin: Vec2,
    /// One over each component of the direction, kept finite.
    slowness: Vec2,
    scale: f32,
    visit: F,
}

impl<'c, 's, 'a, F: FnMut(&mut Cast<'s, 'a>, usize)> Along<'c, 's, 'a, F> {
    fn new(cast: &'c mut Cast<'s, 'a>, laps: Vec2, visit: F) -> Self {
        let Sweep { origin, direction, radius, .. } = cast.seen_from(laps);
        let slowness = vec2(1.0 / direction.x, 1.0 / direction.y);
        Self {
            origin,
            slowness: vec2(slowness.x.within(f32::MAX), slowness.y.within(f32::MAX)),
            scale: origin.taxicab() + radius + cast.atlas.period.0.taxicab(),
            cast,
            visit,
        }
    }
}

impl<'s, 'a, F: FnMut(&mut Cast<'s, 'a>, usize)> Seeker for Along<'_, 's, 'a, F> {
    #[inline(always)]
    fn distance(&self, area: Bounds) -> Option<f32> {
        let Bounds { min, max } = blurred(area, self.cast.sweep.reach(), self.scale);
        let [low, high] = [min - self.origin, max - self.origin]
            .map(|offset| vec2(offset.x * self.slowness.x, offset.y * self.slowness.y));
        let (enters, leaves) = (low.lesser(high), low.greater(high));
        let (enters, leaves) = (enters.x.greater(enters.y), leaves.x.lesser(leaves.y));
        (area.min.x <= area.max.x && enters.greater(self.cast.from) <= leaves).then_some(enters)
    }

    fn horizon(&self) -> f32 {
        self.cast.horizon()
    }

    fn visit(&mut self, item: usize) {
        (self.visit)(self.cast, item);
    }
}
