//! What people build of links. Each starts with its links at their lengths, or its ropes slack.

use crate::dice::Dice;
use crate::generator::{Plan, obstacles};
use crate::rigging::{End, Join};
use crate::scene::Matter;
use bouncy_core::{Ball, LinkKind, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, TAU};

type Build = fn(&mut Workshop);

pub const STRUCTURES: [(&str, Build); 10] = [
    ("pendulum", pendulum),
    ("chain", chain),
    ("cradle", cradle),
    ("dumbbells", dumbbells),
    ("jelly", jelly),
    ("truss", truss),
    ("bridge", bridge),
    ("net", net),
    ("tethers", tethers),
    ("necklace", necklace),
];

/// The distance of neighbours that all but touch, in radii.
const CLOSE: f32 = 2.004;

#[derive(Default)]
pub struct Structure {
    pub balls: Vec<Ball>,
    pub joins: Vec<Join>,
}

pub struct Workshop<'a> {
    pub dice: &'a mut Dice,
    plan: &'a Plan,
    matter: Matter,
    /// The unit's, even if the scene has none.
    gravity: f32,
    has_weight: bool,
    first_tag: u64,
    /// These are of the structure in hand.
    template: Ball,
    strain: f32,
    damping_ratio: f32,
    made: Structure,
}

impl<'a> Workshop<'a> {
    pub fn new(
        plan: &'a Plan,
        dice: &'a mut Dice,
        matter: Matter,
        gravity: f32,
        has_weight: bool,
    ) -> Self {
        let (template, made) = (Ball::new(Vec2::ZERO, plan.smallest), Structure::default());
        let (first_tag, strain, damping_ratio) = (0, 0.0, 0.0);
        Self {
            dice,
            plan,
            matter,
            gravity,
            has_weight,
            first_tag,
            template,
            strain,
            damping_ratio,
            made,
        }
    }

    /// Its balls are tagged in order from `first_tag`.
    pub fn make(&mut self, build: Build, first_tag: u64) -> Structure {
        let radius = self.dice.pick(&self.plan.radii);
        (self.first_tag, self.template) = (first_tag, self.plan.materials.ball(self.dice, radius));
        self.strain = self.dice.magnitude(0.01, 0.3);
        let is_damped = self.matter != Matter::Elastic && self.dice.chance(0.8);
        self.damping_ratio = if is_damped { self.dice.magnitude(0.02, 0.7) } else { 0.0 };
        build(self);
        let is_anchored = self.made.joins.iter().any(|join| matches!(join.other, End::Anchor(_)));
        if !is_anchored && (!self.has_weight || self.dice.chance(0.5)) {
            self.throw();
        }
        std::mem::take(&mut self.made)
    }

    /// Gives it the motion of a rigid body.
    fn throw(&mut self) {
        let (balls, speed) = (&mut self.made.balls, self.plan.fall_speed);
        let pivot = balls[0].position;
        let reach = balls.iter().map(|it| (it.position - pivot).length()).fold(0.0, f32::max);
        let velocity = self.dice.direction() * (speed * self.dice.magnitude(0.05, 0.7));
        let spin = speed * self.dice.between(-0.4, 0.4) / reach;
        balls
            .iter_mut()
            .for_each(|it| it.velocity = velocity + (it.position - pivot).perp() * spin);
    }

    fn radii(&mut self, low: f32, high: f32) -> f32 {
        self.template.radius * self.dice.magnitude(low, high)
    }

    fn spot(&mut self, x: [f32; 2], y: [f32; 2]) -> Vec2 {
        obstacles::spot(self.plan, self.dice, x, y)
    }

    /// A way that is up to `angle` from straight down.
    fn hanging(&mut self, angle: f32) -> Vec2 {
        let any = self.dice.between(-angle, angle);
        Vec2::from_angle(self.dice.pick(&[any, any, any, 0.0, angle]) - FRAC_PI_2)
    }

    /// A rope loses energy as it comes taut, so an elastic scene has a rod in its place.
    fn kind(&mut self, choices: &[LinkKind]) -> LinkKind {
        match self.dice.pick(choices) {
            LinkKind::Rope if self.matter == Matter::Elastic => LinkKind::Rod,
            kind => kind,
        }
    }

    fn any_kind(&mut self) -> LinkKind {
        self.kind(&[LinkKind::Rod, LinkKind::Rod, LinkKind::Rope, LinkKind::Spring])
    }

    fn ball(&mut self, position: Vec2) -> End {
        let tag = self.first_tag + self.made.balls.len() as u64;
        self.made.balls.push(self.template.with_position(position).with_tag(tag));
        End::Ball(tag)
    }

    fn last_ball(&mut self) -> &mut Ball {
        self.made.balls.last_mut().unwrap()
    }

    /// A spring is stiff enough to bear the weight of `load` balls.
    fn join(&mut self, kind: LinkKind, ends: [End; 2], load: usize) {
        let (ball, other) = match ends {
            [End::Ball(ball), other] | [other, End::Ball(ball)] => (ball, other),
            _ => return,
        };
        let [from, to] = ends.map(|end| match end {
            End::Ball(tag) => self.made.balls[(tag - self.first_tag) as usize].position,
            End::Anchor(point) => point,
        });
        let (length, mass) = ((to - from).length(), self.template.mass);
        let weight = if kind == LinkKind::Spring { load as f32 * mass * self.gravity } else { 0.0 };
        let stiffness = weight / (self.strain * length);
        let damping = self.damping_ratio * (2.0 * stiffness * mass).sqrt();
        self.made.joins.push(Join { ball, other, kind, length, stiffness, damping });
    }

    fn string(&mut self, kind: LinkKind, ends: &[End]) {
        ends.windows(2).for_each(|pair| self.join(kind, [pair[1], pair[0]], ends.len()));
    }

    /// Joins each knot of a grid to those at some offsets from it.
    fn weave(&mut self, kind: LinkKind, knots: &[Vec<End>], offsets: &[(usize, isize)]) {
        for (row, line) in knots.iter().enumerate() {
            for (column, &knot) in line.iter().enumerate() {
                for &(down, across) in offsets {
                    let other = || knots.get(row + down)?.get(column.checked_add_signed(across)?);
                    other().inspect(|&&other| self.join(kind, [knot, other], knots.len()));
                }
            }
        }
    }

    /// The knots that `is_pinned` picks, by row and column, are anchors.
    fn grid(
        &mut self,
        [rows, columns]: [usize; 2],
        stride: Vec2,
        is_pinned: impl Fn(usize, usize) -> bool,
    ) -> Vec<Vec<End>> {
        let corner = self.spot([0.05, 0.6], [0.5, 0.95]);
        let mut knot = |row: usize, column: usize| {
            let place = corner + stride * column as f32 - stride.perp() * row as f32;
            if is_pinned(row, column) { End::Anchor(place) } else { self.ball(place) }
        };
        (0..rows).map(|row| (0..columns).map(|column| knot(row, column)).collect()).collect()
    }
}

/// Single, double or triple.
fn pendulum(shop: &mut Workshop) {
    let mut place = shop.spot([0.3, 0.7], [0.5, 0.9]);
    let (mut last, kind) = (End::Anchor(place), shop.any_kind());
    for _ in 0..shop.dice.pick(&[1, 1, 2, 2, 3]) {
        place += shop.hanging(2.5) * shop.radii(4.0, 20.0);
        let bob = shop.ball(place);
        shop.last_ball().mass *= shop.dice.pick(&[1.0, 1.0, 0.5, 3.0]);
        shop.join(kind, [bob, last], 3);
        last = bob;
    }
}

/// It may have a weight at its end, or no anchor.
fn chain(shop: &mut Workshop) {
    let (top, kind) = (shop.spot([0.2, 0.8], [0.6, 0.95]), shop.any_kind());
    let loose = shop.radii(2.2, 4.0);
    let stride = shop.hanging(FRAC_PI_2) * shop.dice.pick(&[loose, CLOSE * shop.template.radius]);
    let mut ends = vec![if shop.dice.chance(0.8) { End::Anchor(top) } else { shop.ball(top) }];
    for n in 1..=shop.dice.magnitude(3.0, 25.0) as usize {
        ends.push(shop.ball(top + stride * n as f32));
    }
    shop.last_ball().mass *= shop.dice.pick(&[1.0, 1.0, 5.0, 20.0]);
    shop.string(kind, &ends);
}

fn cradle(shop: &mut Workshop) {
    let (first, length) = (shop.spot([0.3, 0.6], [0.6, 0.95]), shop.radii(6.0, 16.0));
    let (kind, lifted) = (shop.kind(&[LinkKind::Rod, LinkKind::Rope]), shop.dice.count(1, 2));
    let lift = shop.dice.between(0.2, FRAC_PI_2);
    for n in 0..shop.dice.count(3, 7) {
        let anchor = first + vec2(CLOSE * shop.template.radius * n as f32, 0.0);
        let angle = if n < lifted { -lift } else { 0.0 } - FRAC_PI_2;
        let bob = shop.ball(anchor + Vec2::from_angle(angle) * length);
        shop.join(kind, [bob, End::Anchor(anchor)], 1);
    }
}

fn dumbbells(shop: &mut Workshop) {
    let kind = shop.any_kind();
    for _ in 0..shop.dice.count(1, 6) {
        let place = shop.spot([0.0, 1.0], [0.0, 1.0]);
        let other = place + shop.dice.direction() * shop.radii(CLOSE, 6.0);
        let ends = [shop.ball(place), shop.ball(other)];
        shop.join(kind, ends, 4);
    }
}

/// A lattice of springs, braced both ways.
fn jelly(shop: &mut Workshop) {
    let size = [shop.dice.count(2, 5), shop.dice.count(2, 5)];
    let stride = shop.hanging(0.6).perp() * shop.radii(2.5, 4.0);
    let knots = shop.grid(size, stride, |_, _| false);
    shop.weave(LinkKind::Spring, &knots, &[(0, 1), (1, 0), (1, 1), (1, -1)]);
}

/// Triangles of rods: loose, held at one end, or held at both.
fn truss(shop: &mut Workshop) {
    let (columns, held_ends) = (shop.dice.count(2, 7), shop.dice.count(0, 2));
    let stride = vec2(shop.radii(3.0, 6.0), 0.0);
    let is_pinned = |row, column| match held_ends {
        0 => false,
        1 => column == 0,
        _ => row == 1 && (column == 0 || column == columns - 1),
    };
    let knots = shop.grid([2, columns], stride, is_pinned);
    shop.weave(LinkKind::Rod, &knots, &[(0, 1), (1, 0), (1, 1)]);
}

/// A chain that sags between two anchors.
fn bridge(shop: &mut Workshop) {
    let (left, kind) = (shop.spot([0.02, 0.4], [0.3, 0.7]), shop.any_kind());
    let (count, stride) = (shop.dice.count(4, 20), shop.radii(CLOSE, 3.0));
    let (slope, mut place) = (shop.dice.between(0.2, 0.9), left);
    let mut ends = vec![End::Anchor(left)];
    for n in 0..=count {
        place += Vec2::from_angle(slope * (2.0 * n as f32 / count as f32 - 1.0)) * stride;
        ends.push(if n < count { shop.ball(place) } else { End::Anchor(place) });
    }
    shop.string(kind, &ends);
}

/// Cloth, hung by its top edge or by two corners.
fn net(shop: &mut Workshop) {
    let (rows, columns) = (shop.dice.count(3, 6), shop.dice.count(3, 7));
    let (stride, kind) = (vec2(shop.radii(2.5, 4.0), 0.0), shop.any_kind());
    let every = shop.dice.pick(&[1, columns - 1]);
    let knots = shop.grid([rows, columns], stride, |row, column| row == 0 && column % every == 0);
    shop.weave(kind, &knots, &[(0, 1), (1, 0)]);
}

/// Balls that are thrown on slack ropes, or round one post.
fn tethers(shop: &mut Workshop) {
    let (post, kind) = (shop.spot([0.3, 0.7], [0.3, 0.8]), shop.kind(&[LinkKind::Rope]));
    for _ in 0..shop.dice.count(1, 4) {
        let (way, length) = (shop.dice.direction(), shop.radii(4.0, 15.0));
        let ball = shop.ball(post + way * length);
        shop.last_ball().velocity =
            way.perp() * (shop.plan.fall_speed * shop.dice.between(-1.0, 1.0));
        shop.join(kind, [ball, End::Anchor(post)], 1);
        if kind == LinkKind::Rope {
            shop.made.joins.last_mut().unwrap().length *= shop.dice.between(1.0, 1.6);
        }
    }
}

/// A closed loop.
fn necklace(shop: &mut Workshop) {
    let (center, kind) = (shop.spot([0.0, 1.0], [0.3, 0.9]), shop.any_kind());
    let count = shop.dice.count(3, 16);
    let angle = TAU / count as f32;
    let radius = shop.radii(2.1, 4.0) / (Vec2::from_angle(angle) - vec2(1.0, 0.0)).length();
    let bead = |n| shop.ball(center + Vec2::from_angle(angle * n as f32) * radius);
    let mut ends: Vec<End> = (0..count).map(bead).collect();
    ends.push(ends[0]);
    shop.string(kind, &ends);
}
