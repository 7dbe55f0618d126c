//! A scene's links, and its forces other than gravity. Balls are named by their tags, so that any
//! can be left out.

use bouncy_core::{Attractor, Link, LinkEnd, LinkKind, Vec2, World};
use std::collections::BTreeMap;
use std::iter::successors;

#[derive(Clone, Debug, Default)]
pub struct Rigging {
    pub joins: Vec<Join>,
    pub attractors: Vec<Attractor>,
    /// Steady forces.
    pub pushes: Vec<(u64, Vec2)>,
    pub drag: f32,
    pub air: f32,
    pub wind: Vec2,
    pub table_friction: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Join {
    pub ball: u64,
    pub other: End,
    pub kind: LinkKind,
    pub length: f32,
    pub stiffness: f32,
    pub damping: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum End {
    Ball(u64),
    Anchor(Vec2),
}

impl Rigging {
    /// The balls must be there already.
    pub fn add_to(&self, world: &mut World) {
        let find = |world: &World, tag| world.iter().find(|it| it.1.tag == tag).map(|it| it.0);
        for &Join { ball, other, kind, length, stiffness, damping } in &self.joins {
            let other = match other {
                End::Ball(tag) => find(world, tag).map(LinkEnd::Ball),
                End::Anchor(point) => Some(point.into()),
            };
            if let (Some(ball), Some(other)) = (find(world, ball), other) {
                let link = Link::spring(ball, other, length, stiffness).with_damping(damping);
                world.add_link(link.with_kind(kind)).unwrap();
            }
        }
        for &(tag, force) in &self.pushes {
            find(world, tag).inspect(|&id| world.set_force(id, force).unwrap());
        }
        for &attractor in &self.attractors {
            world.add_attractor(attractor).unwrap();
        }
        world.set_drag(self.drag).unwrap();
        world.set_air(self.air).unwrap();
        world.set_wind(self.wind).unwrap();
        world.set_table_friction(self.table_friction).unwrap();
    }

    pub fn transform(&mut self, turn: impl Fn(Vec2) -> Vec2, shift: Vec2) {
        for join in &mut self.joins {
            if let End::Anchor(point) = &mut join.other {
                *point = turn(*point) + shift;
            }
        }
        self.attractors.iter_mut().for_each(|it| it.position = turn(it.position) + shift);
        self.pushes.iter_mut().for_each(|push| push.1 = turn(push.1));
        self.wind = turn(self.wind);
    }

    /// Whether its rods and ropes close a loop, even through two anchors.
    pub fn has_loop(&self) -> bool {
        let mut leaders = BTreeMap::new();
        let root = |leaders: &BTreeMap<_, _>, end| {
            successors(Some(end), |end| leaders.get(end).copied()).last().unwrap()
        };
        self.joins.iter().filter(|join| join.kind != LinkKind::Spring).any(|join| {
            let other = if let End::Ball(tag) = join.other { Some(tag) } else { None };
            let [a, b] = [Some(join.ball), other].map(|end| root(&leaders, end));
            a == b || leaders.insert(a, b).is_some()
        })
    }

    /// Whether nothing in it acts on the balls from outside.
    pub fn is_closed(&self) -> bool {
        self.joins.iter().all(|join| matches!(join.other, End::Ball(_)))
            && self.attractors.is_empty()
            && self.pushes.is_empty()
            && self.drag + self.air + self.table_friction == 0.0
    }
}
