//! The lasting contacts and their forces, read between steps.
//!
//! Pairs keep their forces. Walls and obstacles keep none for a ball that lies or sleeps, but they
//! are rigid, so theirs follow from all the other forces on it.

mod batch;

use crate::bodies::flags;
use crate::contacts::{Listed, Pushing};
use crate::forces::{Fields, ForceBook};
use crate::links::strands_of;
use crate::simd::{Lanes, Wide};
use crate::slots::key_of;
use crate::storage::{AnnexView, State, View};
use crate::surfaces::{Ground, Reaction};
use crate::touching::PARTED;
use crate::{Ball, BallId, Party, Vec2};
use batch::Batches;

/// A ball that presses on something, and goes on doing so. See
/// [`World::contacts`](crate::World::contacts).
///
/// ```
/// use bouncy_core::{Ball, FixedWorld, Obstacle, vec2};
///
/// let mut world = FixedWorld::<1, 1>::new();
/// world.set_gravity(vec2(0.0, -10.0))?;
/// world.add_obstacle(Obstacle::segment(vec2(-1.0, 0.0), vec2(1.0, 0.0), 0.0))?;
/// let player = world.add(Ball::new(vec2(0.0, 0.5), 0.5))?;
/// world.step(1.0 / 60.0);
/// let can_jump = world.contacts().any(|it| it.ball == player && it.normal.y > 0.7);
/// assert!(can_jump);
/// # Ok::<(), bouncy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Contact {
    /// The ball; of two, the one with the smaller [`index`](BallId::index).
    pub ball: BallId,
    /// That ball's tag.
    pub tag: u64,
    /// What it presses on.
    pub other: Party,
    /// The point of contact, in lengths.
    pub point: Vec2,
    /// The unit vector from `other` towards `ball`.
    pub normal: Vec2,
    /// The force on `ball` along `normal`, in mass × length per second². It is above zero.
    pub force: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Loads<'a> {
    pub state: &'a State,
    pub view: View<'a>,
    pub annex: Option<AnnexView<'a>>,
    pub listed: Listed<'a>,
    pub ground: Ground<'a>,
}

impl<'a> Loads<'a> {
    pub fn contacts(self) -> impl Iterator<Item = Contact> + Clone + use<'a> {
        let (mut unread, mut batches, mut second) = (0..self.listed.len(), Batches::NEW, None);
        core::iter::from_fn(move || {
            let pair = unread.find_map(|at| self.pair(self.listed.get(at)?));
            pair.or(second.take()).or_else(|| {
                loop {
                    let (ball, pushed) = batches.next(&self)?;
                    let mut touches = self.touches(ball, pushed).into_iter().flatten();
                    if let Some(first) = touches.next() {
                        second = touches.next();
                        return Some(first);
                    }
                }
            })
        })
    }

    fn pair(&self, Pushing { mut balls, push, .. }: Pushing) -> Option<Contact> {
        if self.id(balls[1]) < self.id(balls[0]) {
            balls.swap(0, 1);
        }
        let other = Party::Ball { id: self.id(balls[1]), tag: self.view.details[balls[1]].tag };
        Some(self.contact(balls[0], other, self.normal(balls)?, push))
    }

    /// From the second ball towards the first, unless a blow has just parted them.
    fn normal(&self, balls: [usize; 2]) -> Option<Vec2> {
        let [ball, other] = balls.map(|ball| self.view.ball(ball));
        let offset = Wide::<f32>::splat(ball.position - other.position);
        let (normal, distance) =
            Vec2::from(self.state.settings.period().nearest(offset)).direction()?;
        let gap = distance - (ball.radius + other.radius);
        (gap <= PARTED * ball.radius.lesser(other.radius)).then_some(normal)
    }

    /// The force of a pair on its first ball.
    fn force(&self, Pushing { balls, push, slide }: Pushing) -> Vec2 {
        self.normal(balls).map_or(Vec2::ZERO, |normal| normal * push + normal.perp() * slide)
    }

    /// A ball's contacts with surfaces, given the force with which other balls have `pushed` it.
    fn touches(&self, index: usize, pushed: Vec2) -> [Option<Contact>; 2] {
        let ball = self.view.ball(index);
        let wanted = self.pull(index, &ball) + (pushed + self.tension(index)) / ball.mass;
        self.ground.reactions(&ball, wanted).map(|reaction| {
            let Reaction { surface, normal, acceleration } = reaction?;
            Some(self.contact(index, surface, normal, ball.mass * acceleration))
        })
    }

    /// A ball's acceleration from the fields. A table's friction takes no share of what a
    /// surface bears.
    fn pull(&self, index: usize, ball: &Ball) -> Vec2 {
        let settings = &self.state.settings;
        if self.view.flags[index] & flags::HELD != 0 {
            return Vec2::ZERO;
        }
        let Some(annex) = self.annex else {
            return Fields::new(settings, &ForceBook::EMPTY, &[]).pull_on(ball, Vec2::ZERO);
        };
        let force = annex.fittings[self.view.details[index].slot() as usize].force;
        Fields::new(settings, &annex.book.forces, annex.sources).pull_on(ball, force)
    }

    /// The force of a ball's links on it.
    fn tension(&self, ball: usize) -> Vec2 {
        let Some(AnnexView { strands, fittings, .. }) = self.annex else { return Vec2::ZERO };
        let slot = self.view.details[ball].slot();
        strands_of(strands, slot, fittings[slot as usize].first_link).fold(Vec2::ZERO, |sum, at| {
            let pull = strands[at].direction * strands[at].tension;
            if strands[at].ends[0] == slot { sum - pull } else { sum + pull }
        })
    }

    fn contact(&self, index: usize, other: Party, normal: Vec2, force: f32) -> Contact {
        let Ball { position, radius, tag, .. } = self.view.ball(index);
        let point = self.state.settings.fold(position - normal * radius);
        Contact { ball: self.id(index), tag, other, point, normal, force: force.lesser(f32::MAX) }
    }

    fn id(&self, ball: usize) -> BallId {
        BallId(key_of(self.view.ball_slots, self.view.details[ball].slot() as usize))
    }
}
