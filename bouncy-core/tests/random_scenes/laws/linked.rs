//! The laws of links, of forces other than gravity, and of periodic boxes.

use super::{Law, Record};
use crate::scene::{Matter, Scene};
use bouncy_core::{BallId, LinkEnd, LinkKind, Vec2, World};

/// As parts of the most kinetic energy so far. A pendulum's height above the floor is no measure.
const MOST_RISE: f64 = 0.01;
const MOST_ELASTIC_LOSS: f64 = 0.05;
/// Energy that would lift every ball by this many radii cannot be seen.
const UNSEEN_LIFT: f32 = 0.1;
/// Nor can this speed, in radii a second. Rounding in a stiff spring gives less.
const UNSEEN_SPEED: f32 = 0.01;
/// As parts of a link's length.
const MOST_STRETCH: f32 = 0.05;
const MOST_STRETCH_AT_REST: f32 = 0.01;
/// As a part of the most that the balls' momenta have added up to, whatever their directions.
const MOST_MOMENTUM_DRIFT: f32 = 1e-3;
/// In radii of the smaller ball.
const MOST_ELASTIC_OVERLAP: f32 = 0.1;
const MOST_OVERLAP: f32 = 0.5;

pub struct Watch<'a> {
    scene: &'a Scene,
    /// Elastic and smooth, with no loop of rods. Those are solved as contacts are, and lose energy.
    is_lossless: bool,
    first_energy: f64,
    lowest_energy: f64,
    most_kinetic: f64,
    /// Only where nothing acts from outside.
    momentum: Option<Vec2>,
    most_momenta: f32,
}

/// With that of the steady forces, which the world leaves out.
fn energy(world: &World) -> f64 {
    let work =
        world.iter().map(|(id, ball)| f64::from(world.force(id).unwrap().dot(ball.position)));
    world.kinetic_energy() + world.potential_energy() - work.sum::<f64>()
}

fn unseen_energy(world: &World) -> f64 {
    let lift = world.iter().map(|(id, ball)| {
        let pulls = world.attractors().map(|(_, it)| {
            it.strength.abs() / (ball.position - it.position).length().max(ball.radius).powi(2)
        });
        let weight = ball.mass * (world.gravity().length() + pulls.sum::<f32>());
        let lift = (weight + world.force(id).unwrap().length()) * UNSEEN_LIFT * ball.radius;
        f64::from(lift + 0.5 * ball.mass * (UNSEEN_SPEED * ball.radius).powi(2))
    });
    lift.sum()
}

impl<'a> Watch<'a> {
    pub fn new(scene: &'a Scene, world: &World) -> Option<Self> {
        let (rigging, period) = (scene.rigging.as_ref()?, scene.period());
        let is_closed = period.x > 0.0
            && period.y > 0.0
            && scene.obstacles.is_empty()
            && scene.gravity == Vec2::ZERO
            && rigging.is_closed();
        Some(Self {
            scene,
            is_lossless: scene.matter == Matter::Elastic && !rigging.has_loop(),
            first_energy: energy(world),
            lowest_energy: energy(world),
            most_kinetic: world.kinetic_energy(),
            momentum: is_closed.then(|| world.momentum()),
            most_momenta: 0.0,
        })
    }

    pub fn after_step(&mut self, world: &World, record: &mut Record) {
        if world.wind() == Vec2::ZERO {
            self.check_energy(world, record);
        }
        self.check_momentum(world, record);
        check_links(world, record);
        let most = if self.is_lossless { MOST_ELASTIC_OVERLAP } else { MOST_OVERLAP };
        for (depth, [a, b]) in overlaps(self.scene, world).into_iter().filter(|it| it.0 > most) {
            let detail = format!("{} and {} by {:.0}%", a.index(), b.index(), 100.0 * depth);
            record.note(Law::NoOverlap, format_args!("balls {detail}"));
        }
    }

    fn check_energy(&mut self, world: &World, record: &mut Record) {
        self.most_kinetic = self.most_kinetic.max(world.kinetic_energy());
        let (now, unseen, scale) = (energy(world), unseen_energy(world), self.most_kinetic);
        let (rise, loss) = (now - self.lowest_energy, self.first_energy - now);
        if !now.is_finite() || rise > MOST_RISE * scale + unseen {
            record.note(Law::NoEnergyGain, format_args!("up by {:.2}%", 100.0 * rise / scale));
        }
        if self.is_lossless && loss > MOST_ELASTIC_LOSS * scale + unseen {
            record.note(Law::EnergyKept, format_args!("down by {:.2}%", 100.0 * loss / scale));
        }
        // What cannot be seen now may have been much more, as beside an attractor.
        self.lowest_energy = self.lowest_energy.min(now + unseen);
    }

    fn check_momentum(&mut self, world: &World, record: &mut Record) {
        let Some(first) = self.momentum else { return };
        let momenta = world.iter().map(|(_, ball)| ball.mass * ball.velocity.length()).sum();
        self.most_momenta = self.most_momenta.max(momenta);
        let drift = (world.momentum() - first).length() / self.most_momenta;
        if drift > MOST_MOMENTUM_DRIFT {
            record.note(Law::MomentumKept, format_args!("off by {:.2}%", 100.0 * drift));
        }
    }
}

fn check_links(world: &World, record: &mut Record) {
    for (id, link) in world.links() {
        let ([from, to], index) = (world.link_line(id).unwrap(), id.index());
        let is_asleep = world.is_asleep(link.ball);
        if matches!(link.other, LinkEnd::Ball(other) if world.is_asleep(other) != is_asleep) {
            record.note(Law::SleepTogether, format_args!("one end of link {index} sleeps"));
        }
        let stretch = (to - from).length() / link.length - 1.0;
        let error = match link.kind {
            LinkKind::Rod => stretch.abs(),
            LinkKind::Rope => stretch,
            _ => 0.0,
        };
        let (law, most) = if is_asleep {
            (Law::LengthsAtRest, MOST_STRETCH_AT_REST)
        } else {
            (Law::LengthsHeld, MOST_STRETCH)
        };
        if error > most {
            record.note(
                law,
                format_args!("{:?} {index} is off by {:.1}%", link.kind, 100.0 * stretch),
            );
        }
    }
}

/// The depth of each overlap of two balls that no rod joins, over the seams too.
pub fn overlaps(scene: &Scene, world: &World) -> Vec<(f32, [BallId; 2])> {
    let (balls, period): (Vec<_>, _) = (world.iter().collect(), scene.period());
    let are_welded = |a: BallId, b: BallId| {
        let mut links = world.links_of(a).filter_map(|id| world.get_link(id));
        links.any(|it| it.kind == LinkKind::Rod && (it.ball == b || it.other == b.into()))
    };
    let mut overlaps = Vec::new();
    for (at, (a, first)) in balls.iter().enumerate() {
        for (b, second) in &balls[at + 1..] {
            let offset = crate::geometry::nearest(first.position - second.position, period);
            let radii = first.radius + second.radius;
            if offset.length_squared() < radii * radii && !are_welded(*a, *b) {
                let depth = (radii - offset.length()) / first.radius.min(second.radius);
                overlaps.push((depth, [*a, *b]));
            }
        }
    }
    overlaps
}
