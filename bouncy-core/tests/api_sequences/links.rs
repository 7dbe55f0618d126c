//! Calls about links, and an independent record of the links that there should be.

use crate::call::Pick;
use crate::ledger::Ids;
use crate::obstacles::Places;
use crate::values::Values;
use bouncy_core::limits::*;
use bouncy_core::*;
use std::collections::{BTreeMap, BTreeSet};

/// A link, before its balls have ids.
#[derive(Clone, Copy, Debug)]
pub struct Sketch {
    pub ball: Pick,
    pub other: Pick,
    /// It takes the place of the other ball.
    pub anchor: Option<Vec2>,
    pub kind: LinkKind,
    /// Without one, it fits its ends as they are.
    pub length: Option<f32>,
    pub stiffness: f32,
    pub damping: f32,
    pub tag: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum LinkCall {
    Add(Sketch),
    /// Copies of a link along the balls in the order of their adding, which make chains and loops.
    AddMany {
        sketch: Sketch,
        stride: usize,
        count: usize,
    },
    Set(Pick, Sketch),
    Reel(Pick, f32),
    /// Reads a link, and writes it back with another tag.
    Retag(Pick, u64),
    Remove(Pick),
    Clear,
}

impl Sketch {
    fn new(values: &mut Values) -> Self {
        let limit = values.one_of([MIN_RADIUS, MAX_COORDINATE]);
        let stiffest = values.one_of([10.0, 1e3, 1e6]);
        Self {
            ball: values.below(64),
            other: values.below(64),
            anchor: values.chance(0.3).then(|| values.point()),
            kind: values.one_of([LinkKind::Rod, LinkKind::Rope, LinkKind::Spring]),
            length: values.chance(0.5).then(|| values.length(0.0, 4.0, limit)),
            stiffness: values.number(0.0, stiffest, MAX_STIFFNESS),
            damping: values.optional(0.0, 10.0, MAX_STIFFNESS),
            tag: values.bits(),
        }
    }

    fn link(self, world: &World, balls: &Ids<BallId>) -> Link {
        let (ball, other) = (balls.pick(self.ball), balls.pick(self.other));
        let place = |id| world.get(id).map_or(Vec2::ZERO, |ball| ball.position);
        let distance = (place(ball) - self.anchor.unwrap_or(place(other))).length();
        let other = self.anchor.map_or(other.into(), LinkEnd::Anchor);
        Link::spring(ball, other, self.length.unwrap_or(distance), self.stiffness)
            .with_kind(self.kind)
            .with_damping(self.damping)
            .with_tag(self.tag)
    }
}

impl LinkCall {
    pub fn new(values: &mut Values) -> Self {
        let (pick, sketch) = (values.below(64), Sketch::new(values));
        match values.below(30) {
            0..12 => Self::Add(sketch),
            12..21 => {
                let (stride, count) = (values.one_of([0, 1, 1, 1, 3]), 2 + values.below(11));
                Self::AddMany { sketch, stride, count }
            }
            21..23 => Self::Set(pick, sketch),
            23..25 => Self::Reel(pick, values.length(0.0, 4.0, MAX_COORDINATE)),
            25 => Self::Retag(pick, sketch.tag),
            26..29 => Self::Remove(pick),
            _ => Self::Clear,
        }
    }

    pub fn parts(self) -> Vec<Self> {
        let Self::AddMany { sketch, stride, count } = self else { return vec![self] };
        let nth = |n: usize| {
            // With no stride they all meet at a hub.
            let other = if stride == 0 { sketch.other } else { sketch.ball + n + stride };
            Self::Add(Sketch { ball: sketch.ball + n, other, ..sketch })
        };
        (0..count).map(nth).collect()
    }
}

pub struct Links {
    ids: Ids<LinkId>,
    links: BTreeMap<LinkId, Link>,
    most: usize,
}

impl Links {
    pub fn new(foreign: LinkId, room: Option<Places>) -> Self {
        Self {
            ids: Ids::new(foreign),
            links: BTreeMap::new(),
            most: room.unwrap_or_default().links,
        }
    }

    pub fn apply(
        &mut self,
        call: LinkCall,
        world: &mut World,
        balls: &Ids<BallId>,
    ) -> Result<(), Error> {
        match call {
            LinkCall::Add(sketch) => {
                let link = sketch.link(world, balls);
                let room = if self.links.len() < self.most { Ok(()) } else { Err(Error::Full) };
                let outcome = world.add_link(link);
                assert_eq!(outcome.map(drop), answer(&link, balls).and(room), "{link:?}");
                self.ids.note(outcome?);
                self.links.insert(outcome?, link);
            }
            LinkCall::Set(pick, sketch) => {
                let link = sketch.link(world, balls);
                self.change(pick, world, balls, |_| link)?;
            }
            LinkCall::Reel(pick, to) => self.change(pick, world, balls, |it| it.with_length(to))?,
            LinkCall::Retag(pick, tag) => {
                let asleep = world.asleep_count();
                self.change(pick, world, balls, |it| it.with_tag(tag))?;
                assert_eq!(world.asleep_count(), asleep, "a link's tag woke a ball");
            }
            LinkCall::Remove(pick) => {
                let kept = self.links.remove(&self.ids.pick(pick));
                self.ids.remove(pick, |id| world.remove_link(id).filter(|&it| Some(it) == kept))?;
            }
            LinkCall::Clear => {
                world.clear_links();
                self.links.clear();
            }
            LinkCall::AddMany { .. } => unreachable!(),
        }
        Ok(())
    }

    fn change(
        &mut self,
        pick: Pick,
        world: &mut World,
        balls: &Ids<BallId>,
        change: impl Fn(Link) -> Link,
    ) -> Result<(), Error> {
        let id = self.ids.pick(pick);
        let outcome = world.update_link(id, |link| *link = change(*link));
        let new = self.links.get(&id).map(|&old| change(old)).ok_or(Error::StaleId);
        assert_eq!(outcome, new.and_then(|new| answer(&new, balls)), "{new:?}");
        outcome?;
        self.links.insert(id, new?);
        Ok(())
    }

    /// A link goes with either of its balls.
    pub fn forget_the_gone(&mut self, balls: &Ids<BallId>) {
        self.links.retain(|_, link| ends(link).all(|ball| balls.live.contains(&ball)));
        self.ids.live.retain(|id| self.links.contains_key(id));
    }

    pub fn assert_agrees<S: Storage>(&self, world: &World<S>) {
        assert_eq!(world.links().collect::<BTreeMap<_, _>>(), self.links, "links");
        assert_eq!([world.link_count(), world.links().len()], [self.links.len(); 2], "link count");
        for id in self.ids.seen() {
            let is_live = self.links.contains_key(&id);
            assert_eq!(world.get_link(id).as_ref(), self.links.get(&id), "a link by its id");
            assert_eq!(world.link_line(id).is_some(), is_live, "a stale link's line");
            assert_eq!(world.link_tension(id).is_some(), is_live, "a stale link's tension");
        }
        let mut at_balls = BTreeSet::new();
        for (&id, link) in &self.links {
            at_balls.extend(ends(link).map(|ball| (ball, id)));
            let is_alike = |ball| world.is_asleep(ball) == world.is_asleep(link.ball);
            assert!(ends(link).all(is_alike), "one end of {link:?} sleeps");
            let pushes = world.link_tension(id).is_some_and(|tension| tension < 0.0);
            assert!(!(pushes && link.kind == LinkKind::Rope), "a rope pushes");
        }
        let listed = |(ball, _)| world.links_of(ball).map(move |link| (ball, link));
        let mut listed: Vec<_> = world.iter().flat_map(listed).collect();
        listed.sort();
        assert!(listed.iter().eq(&at_balls), "the links at each ball");
    }
}

/// Whether two balls do not meet, because a rod joins them or a rope that leaves them no room.
pub fn are_welded(world: &World, a: BallId, b: BallId) -> bool {
    let mut links = world.links_of(a).filter_map(|id| world.get_link(id));
    let snug = 1.01 * (world.get(a).unwrap().radius + world.get(b).unwrap().radius);
    let is_rigid = |link: &Link| {
        link.kind == LinkKind::Rod || (link.kind == LinkKind::Rope && link.length <= snug)
    };
    links.any(|link| is_rigid(&link) && ends(&link).any(|end| end == b))
}

fn ends(link: &Link) -> impl Iterator<Item = BallId> + use<> {
    let other = if let LinkEnd::Ball(other) = link.other { Some(other) } else { None };
    other.into_iter().chain([link.ball])
}

/// What a world with room owes to a link.
fn answer(link: &Link, balls: &Ids<BallId>) -> Result<(), Error> {
    if !ends(link).all(|ball| balls.live.contains(&ball)) {
        return Err(Error::StaleId);
    }
    let shortest = if link.kind == LinkKind::Spring { 0.0 } else { MIN_RADIUS };
    let anchor = if let LinkEnd::Anchor(anchor) = link.other { anchor } else { Vec2::ZERO };
    if link.other == link.ball.into() {
        return Err(Error::SelfLink);
    }
    in_range(Quantity::Anchor, [anchor.x.abs(), anchor.y.abs()], MAX_COORDINATE)?;
    in_range(Quantity::Length, [link.length, link.length - shortest], MAX_COORDINATE)?;
    in_range(Quantity::Stiffness, [link.stiffness], MAX_STIFFNESS)?;
    in_range(Quantity::Damping, [link.damping], MAX_STIFFNESS)
}

/// The answer to values that must each be from zero to `most`.
pub fn in_range<const N: usize>(name: Quantity, values: [f32; N], most: f32) -> Result<(), Error> {
    let is_in_range = values.iter().all(|value| (0.0..=most).contains(value));
    if is_in_range { Ok(()) } else { Err(Error::OutOfRange(name)) }
}
