//! Outlines for machines.

use super::Shop;
use crate::machine::{Control, Machine};
use bouncy_core::{Obstacle, Shape, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, TAU};

pub fn polyline(obstacle: Obstacle, points: impl IntoIterator<Item = Vec2>) -> Machine {
    Machine { points: points.into_iter().collect(), ..obstacle.into() }
}

pub fn center(machine: &Machine) -> Vec2 {
    match machine.points.len() {
        0 => machine.obstacle.shape.center(),
        count => machine.points.iter().fold(Vec2::ZERO, |sum, &it| sum + it) / count as f32,
    }
}

/// A ring, a regular polygon or a star, wound either way.
pub fn closed(shop: &mut Shop, center: Vec2, reach: f32) -> Machine {
    let radius = shop.half_thickness();
    if shop.dice.chance(0.4) {
        return Obstacle::ring(center, reach, 2.0 * radius).into();
    }
    let (sides, is_star) = (shop.dice.count(3, 12), shop.dice.chance(0.35));
    let (count, dent) =
        if is_star { (2 * sides, shop.dice.between(0.5, 0.9)) } else { (sides, 1.0) };
    let first = if shop.dice.chance(0.5) { 0.0 } else { shop.dice.between(0.0, TAU) };
    let turn = shop.sign() * TAU / count as f32;
    let corner = |n: usize| {
        center + Vec2::from_angle(first + turn * n as f32) * (reach * [1.0, dent][n % 2])
    };
    polyline(Obstacle::polygon(radius), (0..count).map(corner))
}

pub fn arc(shop: &mut Shop, center: Vec2, reach: f32) -> Machine {
    let (start, sweep) = (shop.dice.between(-TAU, TAU), shop.dice.between(0.5, 5.8));
    Obstacle::arc(center, reach, start, sweep, 2.0 * shop.half_thickness()).into()
}

pub fn bar(shop: &mut Shop, center: Vec2, reach: f32) -> Machine {
    let direction = if shop.dice.chance(0.3) { vec2(1.0, 0.0) } else { shop.dice.direction() };
    let half = direction * reach;
    Obstacle::segment(center - half, center + half, shop.half_thickness()).into()
}

pub fn zigzag(shop: &mut Shop, center: Vec2, reach: f32) -> Machine {
    let (count, along) = (shop.dice.count(2, 6), shop.dice.direction() * (0.8 * reach));
    let obstacle = Obstacle::polyline(shop.half_thickness());
    let corner = |n: usize| {
        let aside = vec2(-along.y, along.x) * shop.dice.between(-0.6, 0.6);
        center + along * (2.0 * n as f32 / count as f32 - 1.0) + aside
    };
    polyline(obstacle, (0..=count).map(corner))
}

pub fn any(shop: &mut Shop, center: Vec2, reach: f32) -> Machine {
    let peg = |_: &mut Shop, center, reach: f32| Obstacle::peg(center, reach / 2.0).into();
    shop.dice.pick(&[bar, bar, arc, zigzag, closed, peg])(shop, center, reach)
}

/// A one-way line that is nearly straight: a segment, a shallow arc or a few joined segments.
pub fn shelf(shop: &mut Shop, center: Vec2, reach: f32) -> Machine {
    let tilt = shop.dice.weighted(&[(5.0, 0.0), (3.0, 0.4), (2.0, TAU)]);
    let angle = FRAC_PI_2 + shop.dice.between(-tilt, tilt);
    let (up, radius) = (Vec2::from_angle(angle), shop.half_thickness());
    let half = vec2(up.y, -up.x) * reach;
    let mut shelf: Machine = match shop.dice.count(0, 3) {
        0 => {
            let (curve, side) = (reach * shop.dice.between(2.0, 5.0), shop.sign());
            let (middle, sweep) = (angle + (1.0 - side) * FRAC_PI_2, 2.0 * reach / curve);
            let hub = center - up * (side * curve);
            Obstacle::arc(hub, curve, middle - sweep / 2.0, sweep, 2.0 * radius).into()
        }
        1 => {
            let (count, roughness) = (shop.dice.count(2, 6), shop.dice.pick(&[0.0, 0.3]));
            let corner = |n: usize| {
                let rise = shop.dice.between(-roughness, roughness) * reach / count as f32;
                center + half * (2.0 * n as f32 / count as f32 - 1.0) + up * rise
            };
            polyline(Obstacle::polyline(radius), (0..=count).map(corner))
        }
        _ => Obstacle::segment(center - half, center + half, radius).into(),
    };
    shelf.obstacle.one_way = Some(up * shop.dice.pick(&[1.0, 1.0, 1.0, 5.0, -1.0]));
    shelf
}

/// Multiplies every y by `y_sign`, and then shifts the machine.
pub fn transform(Machine { obstacle, points, control }: &mut Machine, y_sign: f32, shift: Vec2) {
    let turn = |vector: Vec2| vec2(vector.x, y_sign * vector.y);
    let place = |point: Vec2| turn(point) + shift;
    match &mut obstacle.shape {
        Shape::Segment { from, to, .. } => (*from, *to) = (place(*from), place(*to)),
        Shape::Peg { center, .. } => *center = place(*center),
        Shape::Arc { center, start, sweep, .. } => {
            *center = place(*center);
            *start = if y_sign < 0.0 { -*start - *sweep } else { *start };
        }
        _ => points.iter_mut().for_each(|point| *point = place(*point)),
    }
    obstacle.pivot = obstacle.pivot.map(place);
    obstacle.one_way = obstacle.one_way.map(turn);
    obstacle.velocity = turn(obstacle.velocity);
    obstacle.shake.amplitude = turn(obstacle.shake.amplitude);
    obstacle.spin *= y_sign;
    obstacle.surface.belt *= y_sign;
    if let Control::Flipper { angles, .. } = control {
        *angles = angles.map(|angle| y_sign * angle);
    }
}
