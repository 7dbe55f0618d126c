//! Machines that turn, shake, kick and carry.

use super::{Shop, shapes, still};
use crate::machine::{Control, Machine};
use crate::scene::{Matter, Scene};
use bouncy_core::limits::{MAX_FREQUENCY, MAX_OBSTACLE_SPIN};
use bouncy_core::{Boundary, Edge, Obstacle, Shake, Surface, Vec2, vec2};
use std::f32::consts::{PI, TAU};

/// Between elastic surfaces, anything violent would speed a ball up without end.
const MOST_VIOLENT_RESTITUTION: f32 = 0.6;

fn set_turning(shop: &mut Shop, machine: &mut Machine, spin: f32) {
    machine.obstacle.spin = shop.sign() * spin.min(MAX_OBSTACLE_SPIN);
    if shop.dice.chance(0.25) {
        machine.control = Control::Reversing { period: shop.seconds * shop.dice.between(0.2, 1.0) };
    }
}

/// Mostly up and down, with a peak of 0.3 to 8 times gravity.
fn shake(shop: &mut Shop) -> Shake {
    let gravity = shop.plan.fall_speed / shop.plan.fall_time();
    let amplitude = shop.plan.largest * shop.dice.magnitude(0.1, 2.0);
    let pulse = (gravity * shop.dice.magnitude(0.3, 8.0) / amplitude).sqrt();
    let any = shop.dice.direction();
    let direction = shop.dice.pick(&[vec2(0.0, 1.0), vec2(0.0, 1.0), vec2(1.0, 0.0), any]);
    Shake::new(direction * amplitude, (pulse / TAU).min(MAX_FREQUENCY))
}

fn lossy(shop: &mut Shop) -> Surface {
    Surface::new().with_restitution(shop.dice.between(0.0, MOST_VIOLENT_RESTITUTION))
}

/// From a slow tumble to a centrifuge, and now and then off its centre.
pub fn drum(shop: &mut Shop) -> Vec<Machine> {
    let (center, reach) = (shop.plan.size / 2.0, shop.side() * shop.dice.between(0.2, 0.42));
    let mut drum = shapes::closed(shop, center, reach);
    let fastest = if shop.matter == Matter::Elastic { 0.5 } else { 2.5 };
    let spin = shop.speed(0.03, fastest) / reach;
    set_turning(shop, &mut drum, spin);
    if shop.dice.chance(0.15) {
        drum.obstacle.pivot = Some(center + shop.dice.direction() * (0.15 * reach));
    }
    vec![drum]
}

pub fn shaken_cage(shop: &mut Shop) -> Vec<Machine> {
    let mut cage = still::cage(shop);
    cage[0].obstacle.shake = shake(shop);
    cage
}

fn turning(shop: &mut Shop, [slowest, fastest]: [f32; 2]) -> Machine {
    let center = shop.spot([0.25, 0.75], [0.2, 0.6]);
    let reach = shop.side() * shop.dice.between(0.06, 0.28);
    let mut rotor = shapes::any(shop, center, reach);
    let spin = shop.speed(slowest, fastest) / reach;
    set_turning(shop, &mut rotor, spin);
    if shop.dice.chance(0.3) {
        rotor.obstacle.pivot = Some(center + shop.dice.direction() * (0.5 * reach));
    }
    rotor
}

pub fn rotor(shop: &mut Shop) -> Vec<Machine> {
    let mut rotor = turning(shop, [0.03, 1.0]);
    match shop.dice.count(0, 7) {
        0 => rotor.obstacle.shake = shake(shop),
        1 => rotor.obstacle.velocity = shop.dice.direction() * (0.1 * shop.side() / shop.seconds),
        _ => {}
    }
    vec![rotor]
}

/// It may turn several times in a step. A hollow one would be a centrifuge of thousands of g.
pub fn fast_rotor(shop: &mut Shop) -> Vec<Machine> {
    let mut rotor = turning(shop, [1.0, 15.0]);
    rotor.obstacle.surface = lossy(shop);
    let is_fair = shop.matter != Matter::Elastic && !super::outline(&rotor).is_closed;
    if is_fair { vec![rotor] } else { Vec::new() }
}

/// A pair at the feet of two lanes, as on a pinball table.
pub fn flippers(shop: &mut Shop) -> Vec<Machine> {
    let (middle, radius) = (shop.spot([0.45, 0.55], [0.3, 0.45]), shop.half_thickness());
    let length = shop.plan.largest * shop.dice.between(3.0, 7.0);
    let (droop, gap) =
        (shop.dice.between(0.3, 0.6), shop.plan.largest * shop.dice.between(1.2, 3.0));
    let fastest = shop.speed(0.3, 3.0) / length;
    let mut machines = Vec::new();
    for (side, angles) in [(-1.0, [-droop, droop]), (1.0, [PI + droop, PI - droop])] {
        let pivot = middle + vec2(side * (length + gap + radius), 0.0);
        let along = Vec2::from_angle(angles[0]);
        let flipper = Obstacle::segment(pivot, pivot + along * length, radius).with_pivot(pivot);
        let period = shop.plan.fall_time() * shop.dice.between(0.4, 2.0);
        let control = Control::Flipper { angles, fastest: fastest.min(MAX_OBSTACLE_SPIN), period };
        machines.push(Machine { control, ..flipper.into() });
        machines.push(Obstacle::segment(pivot - along * shop.plan.size.x, pivot, radius).into());
    }
    machines
}

/// A plate, a box without a lid, or a dish.
pub fn shaken_tray(shop: &mut Shop) -> Vec<Machine> {
    let (base, radius) = (shop.spot([0.4, 0.6], [0.15, 0.4]), shop.half_thickness());
    let half = shop.side() * shop.dice.between(0.15, 0.4);
    let corners = [(-1.0, 1.0), (-1.0, 0.0), (1.0, 0.0), (1.0, 1.0)];
    let corners = corners.map(|(x, y)| base + vec2(x, y) * half);
    let mut tray = match shop.dice.count(0, 2) {
        0 => Obstacle::segment(corners[1], corners[2], radius).into(),
        1 => Obstacle::arc(base + vec2(0.0, half), half, PI, PI, 2.0 * radius).into(),
        _ => shapes::polyline(Obstacle::polyline(radius), corners),
    };
    tray.obstacle.shake = shake(shop);
    vec![tray]
}

pub fn one_way_lift(shop: &mut Shop) -> Vec<Machine> {
    let center = shop.spot([0.4, 0.6], [0.25, 0.5]);
    let reach = shop.side() * shop.dice.between(0.15, 0.35);
    let mut lift = shapes::shelf(shop, center, reach);
    let stroke = shop.side() * shop.dice.between(0.02, 0.1);
    lift.obstacle.shake = Shake::new(vec2(0.0, stroke), shop.speed(0.05, 0.5) / (TAU * stroke));
    vec![lift]
}

pub fn bumpers(shop: &mut Shop) -> Vec<Machine> {
    let center = shop.spot([0.2, 0.8], [0.2, 0.6]);
    let reach = shop.side() * shop.dice.between(0.05, 0.2);
    let peg = |_: &mut Shop, center, reach: f32| Obstacle::peg(center, reach / 2.0).into();
    let mut bumper = shop.dice.pick(&[peg, peg, shapes::bar, shapes::arc])(shop, center, reach);
    bumper.obstacle.surface = lossy(shop).with_kick(shop.speed(0.1, 1.0));
    if shop.matter == Matter::Elastic { Vec::new() } else { vec![bumper] }
}

pub fn belts(shop: &mut Shop) -> Vec<Machine> {
    shop.some(3, |shop| {
        let center = shop.spot([0.2, 0.8], [0.1, 0.6]);
        let reach = shop.side() * shop.dice.between(0.15, 0.45);
        let mut belt = shop.dice.pick(&[shapes::bar, shapes::any])(shop, center, reach);
        belt.obstacle.surface.belt = shop.sign() * shop.speed(0.03, 0.7);
        belt
    })
}

pub fn moving_sensors(shop: &mut Shop) -> Vec<Machine> {
    shop.some(2, |shop| {
        let mut sensor = still::sensor(shop);
        let (spin, pace) = (shop.speed(0.1, 20.0) / shop.side(), shop.side() / shop.seconds);
        match shop.dice.count(0, 3) {
            0 => sensor.obstacle.shake = shake(shop),
            1 => sensor.obstacle.velocity = shop.dice.direction() * pace,
            _ => set_turning(shop, &mut sensor, spin),
        }
        sensor
    })
}

/// Now and then, makes the floor a belt or a side wall a kicker.
pub fn edges(scene: &mut Scene, shop: &mut Shop) {
    if let (true, (_, Boundary::Wall(floor))) = (shop.dice.chance(0.15), &mut scene.edges[0]) {
        floor.belt = shop.sign() * shop.speed(0.03, 0.7);
        scene.features.push("belt floor");
    }
    if shop.matter != Matter::Elastic && shop.dice.chance(0.08) {
        let wall = lossy(shop).with_kick(shop.speed(0.05, 0.5));
        scene.edges.push((shop.dice.pick(&[Edge::MinX, Edge::MaxX]), Boundary::Wall(wall)));
        scene.features.push("kicking wall");
    }
}
