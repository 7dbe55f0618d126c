//! Walls and obstacles, as a ball sees them. No other part knows one shape from another.

mod edges;
mod ground;
mod machines;
mod material;
mod movement;
mod obstacles;
mod piece;
mod reaction;
mod support;
mod touches;

pub(crate) use edges::{EdgeKind, Edges, Fence, Give, Margins};
pub(crate) use ground::{Ground, Reaction};
pub(crate) use machines::{Encounter, Moment, Part, Rig, Rigged, rigs_in_use, sensors_in_use};
pub(crate) use material::Material;
pub(crate) use movement::{Movement, Plain};
#[cfg(feature = "alloc")]
pub(crate) use obstacles::widen_tree;
pub(crate) use obstacles::{ObstacleBook, ObstacleMemory, Obstacles, SavedObstacles, original};
pub(crate) use piece::Piece;
#[cfg(not(small))]
pub(crate) use reaction::rub;
pub(crate) use support::{AtThroat, Disc, Support};
pub(crate) use touches::{Touch, Touches};

use crate::geometry::{Motion, NOISE, skin};
use crate::simd::Lanes;
use crate::step::Machinery;
use crate::{Bounds, Edge, Vec2};

/// A ball touches a surface when it is within this many skins of it.
pub(crate) const TOUCHING: f32 = 5.0;

/// What rounding may leave of a ball's velocity along a normal.
#[inline]
pub(crate) fn rounded_speed(velocity: Vec2, radius: f32) -> f32 {
    /// Of its speed, and of a radius a second.
    const PART: f32 = 1e-5;
    PART * (velocity.taxicab() + radius)
}

/// What a ball touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Other {
    /// By index.
    Ball(usize),
    /// By slot.
    Obstacle(usize),
    Edge(Edge),
    /// The end of the stretch of path that has been searched. The number counts such ends since
    /// the ball's last impact.
    Lookout(u32),
}

impl Other {
    /// Low enough that the packed bits, kept in a float, are never a NaN.
    const KIND_SHIFT: u32 = 28;

    /// A ball packs to its own index.
    #[inline]
    pub fn pack(self) -> u32 {
        let (kind, value) = match self {
            Self::Ball(index) => (0, index as u32),
            Self::Obstacle(slot) => (1, slot as u32),
            Self::Edge(edge) => (2, edge as u32),
            Self::Lookout(count) => (3, count),
        };
        kind << Self::KIND_SHIFT | value
    }

    #[inline]
    pub fn unpack(bits: u32) -> Self {
        let value = bits & ((1 << Self::KIND_SHIFT) - 1);
        match bits >> Self::KIND_SHIFT {
            0 => Self::Ball(value as usize),
            1 => Self::Obstacle(value as usize),
            2 => Self::Edge(Edge::ALL[value as usize % 4]),
            _ => Self::Lookout(value),
        }
    }
}

pub(crate) struct Surfaces<'a> {
    pub edges: Edges<'a>,
    pub obstacles: Obstacles<'a>,
}

impl Surfaces<'_> {
    /// What a wall or an obstacle is made of.
    #[cfg_attr(not(small), inline(always))]
    pub fn material(&self, other: Other) -> &Material {
        match other {
            Other::Obstacle(slot) => &self.obstacles.get(slot).material,
            Other::Edge(edge) => self.edges.material(edge),
            _ => &Material::PLAIN,
        }
    }

    /// The code for a machine's piece, and its slot.
    #[cfg_attr(not(small), inline(always))]
    pub fn machine(&self, other: Other) -> Option<(&'static Machinery, usize)> {
        let Other::Obstacle(slot) = other else { return None };
        Some((self.obstacles.machinery_of(slot)?, slot))
    }

    /// The velocity of a surface that is no machine.
    #[cfg_attr(not(small), inline(always))]
    pub fn velocity(&self, other: Other) -> Vec2 {
        if let Other::Obstacle(slot) = other {
            self.obstacles.get(slot).velocity
        } else {
            Vec2::ZERO
        }
    }

    /// How a ball stands to a wall or an obstacle at a time in the frame.
    #[cfg_attr(not(small), inline(always))]
    pub fn touch(&self, other: Other, position: Vec2, radius: f32, time: f32) -> Touch {
        match self.machine(other) {
            Some((machinery, slot)) => {
                (machinery.touch)(&self.obstacles, slot, position, radius, time)
            }
            None => self.touch_plain(other, position, radius, time),
        }
    }

    /// The same for a surface that is no machine.
    #[inline(always)]
    pub fn touch_plain(&self, other: Other, position: Vec2, radius: f32, time: f32) -> Touch {
        let mut touch = Touch { other: other.pack(), ..Touch::default() };
        match other {
            Other::Obstacle(slot) => {
                let capsule = self.obstacles.capsule_at(slot, time);
                let near = capsule.proximity(position);
                touch.skin = skin(radius, position.taxicab() + (position - capsule.from).taxicab());
                (touch.normal, touch.gap) = (near.normal, near.distance - radius);
                if near.on_end {
                    touch.bend = 1.0 / (near.distance + capsule.radius).greater(radius);
                    touch.gap += if capsule.has_sides() { touch.skin } else { 0.0 };
                }
            }
            Other::Edge(edge) => {
                touch.skin = skin(radius, position.taxicab());
                touch.gap = edge.clearance(&self.edges.walls().room(radius), position);
                touch.normal = edge.normal();
            }
            _ => {}
        }
        touch
    }

    /// Adds the surfaces that a ball touches, or is within `margin` of.
    pub fn gather(&self, touches: &mut Touches, disc: &Disc, margin: f32) {
        self.gather_with_hidden(touches, disc, margin);
        touches.drop_hidden(disc.radius);
    }

    pub fn gather_with_hidden(&self, touches: &mut Touches, disc: &Disc, margin: f32) {
        /// So that a ball among countless obstacles takes bounded work.
        const MOST_VISITS: u32 = 256;
        let Disc { position, radius, layers, time, .. } = *disc;
        let mut add = |other| {
            let touch = self.touch(other, position, radius, time);
            // A ball that is outside a wall is being let in.
            let is_inside = touch.gap >= 0.0 || matches!(other, Other::Obstacle(_));
            if touch.gap <= TOUCHING * touch.skin + margin && is_inside {
                touches.add(touch);
            }
        };
        let reach = radius + margin + 2.0 * TOUCHING * skin(radius, position.taxicab());
        let (area, walls) = (Bounds::around(position, reach), self.edges.walls());
        Edge::those(|edge| walls.is_reached(edge, area)).for_each(|edge| add(Other::Edge(edge)));
        let mut walk = self.obstacles.search(area);
        while let Some(slot) = self.obstacles.next_near(&mut walk, layers)
            && walk.visits < MOST_VISITS
        {
            add(Other::Obstacle(slot));
        }
    }

    /// The shift nearest to `wanted` that takes a ball into no surface.
    pub fn admit(&self, disc: &Disc, wanted: Vec2) -> Vec2 {
        let mut touches = Touches::default();
        self.gather(&mut touches, disc, wanted.length());
        touches.admit(wanted, disc.radius)
    }

    /// Whether there is any surface or edge in an area.
    pub fn is_any_in(&self, area: Bounds, radius: f32) -> bool {
        !self.edges.lines(radius).contains(area.padded(-radius)) || self.obstacles.is_any_in(area)
    }

    /// How long after `time` a ball meets an obstacle that is no machine, within `horizon`.
    /// If the ball `is_held_up`,
    /// one that it is sliding along is met only a skin further in, so that rounding makes no events.
    pub fn obstacle_time(
        &self,
        slot: usize,
        motion: &Motion,
        mut radius: f32,
        time: f32,
        horizon: f32,
        is_held_up: bool,
    ) -> Option<f32> {
        let capsule = self.obstacles.capsule_at(slot, time);
        let recess =
            skin(radius, motion.position.taxicab() + (motion.position - capsule.from).taxicab());
        let carried = self.obstacles.get(slot).velocity;
        if is_held_up {
            let near = capsule.proximity(motion.position);
            let (gap, closing) = (near.distance - radius, carried - motion.velocity);
            let (approach, slack) = (closing.dot(near.normal), TOUCHING * recess);
            // An end that it only grazes may be a joint, which the side that it lies on hides.
            let grazes = near.on_end
                && approach * approach * radius <= 2.0 * slack * closing.length_squared();
            if gap <= slack && (grazes || approach <= rounded_speed(motion.velocity, radius)) {
                radius += gap.lesser(0.0) - recess;
            }
        }
        let relative = Motion { velocity: motion.velocity - carried, ..*motion };
        let noise = NOISE * (motion.velocity.taxicab() + carried.taxicab());
        // A ball whose centre is on the line has no side to be kept on.
        let has_side = radius + capsule.radius > 2.0 * recess;
        capsule.meeting_time(&relative, radius, recess, horizon, noise).filter(|_| has_side)
    }
}
