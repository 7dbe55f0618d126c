//! Machines that stand still.

use super::{Shop, shapes};
use crate::machine::Machine;
use bouncy_core::{Obstacle, vec2};
use std::f32::consts::{FRAC_PI_2, PI};

pub fn cage(shop: &mut Shop) -> Vec<Machine> {
    let reach = shop.side() * shop.dice.between(0.25, 0.48);
    vec![shapes::closed(shop, shop.plan.size / 2.0, reach)]
}

/// Now and then it stands on the floor, or is upside down.
pub fn bowl(shop: &mut Shop) -> Vec<Machine> {
    let reach = shop.side() * shop.dice.between(0.25, 0.5);
    let lift = shop.dice.pick(&[0.0, 0.2, 0.2]);
    let center = shop.spot([0.45, 0.55], [0.0, lift]) + vec2(0.0, reach);
    let middle = if shop.dice.chance(0.15) { FRAC_PI_2 } else { -FRAC_PI_2 };
    let sweep = if shop.dice.chance(0.6) { PI } else { shop.dice.between(1.0, 4.5) };
    let thickness = 2.0 * shop.half_thickness();
    vec![Obstacle::arc(center, reach, middle - sweep / 2.0, sweep, thickness).into()]
}

/// Loose arcs and rings, which may cross each other and the walls.
pub fn arcs(shop: &mut Shop) -> Vec<Machine> {
    shop.some(4, |shop| {
        let center = shop.spot([0.1, 0.9], [0.05, 0.7]);
        let reach = shop.side() * shop.dice.magnitude(0.04, 0.35);
        if shop.dice.chance(0.3) {
            Obstacle::ring(center, reach, 2.0 * shop.half_thickness()).into()
        } else {
            shapes::arc(shop, center, reach)
        }
    })
}

/// Hills or rubble from wall to wall.
pub fn terrain(shop: &mut Shop) -> Vec<Machine> {
    let (size, count) = (shop.plan.size, shop.dice.magnitude(3.0, 80.0) as usize);
    let (hills, height) = (shop.dice.between(0.5, 4.0), shop.dice.between(0.0, 0.12));
    let rubble = shop.dice.pick(&[0.0, 0.0, 0.5]) * size.x.min(size.y) / count.max(8) as f32;
    let obstacle = Obstacle::polyline(shop.half_thickness());
    let corner = |n: usize| {
        let x = n as f32 / count as f32;
        let y = 0.2 + height * libm::cosf(2.0 * PI * hills * x);
        vec2(x * size.x, y * size.y + shop.dice.between(-rubble, rubble))
    };
    vec![shapes::polyline(obstacle, (0..=count).map(corner))]
}

pub fn polylines(shop: &mut Shop) -> Vec<Machine> {
    shop.some(3, |shop| {
        let center = shop.spot([0.1, 0.9], [0.1, 0.7]);
        let reach = shop.side() * shop.dice.between(0.1, 0.4);
        shop.dice.pick(&[shapes::zigzag, shapes::closed])(shop, center, reach)
    })
}

pub fn one_way_shelves(shop: &mut Shop) -> Vec<Machine> {
    shop.some(3, |shop| {
        let center = shop.spot([0.3, 0.7], [0.05, 0.6]);
        let reach = shop.plan.size.x * shop.dice.between(0.15, 0.7);
        shapes::shelf(shop, center, reach)
    })
}

/// Some lie on the floor, where balls roll and pile up.
pub fn sensor(shop: &mut Shop) -> Machine {
    let top = shop.dice.pick(&[0.0, 0.7, 0.7]);
    let center = shop.spot([0.1, 0.9], [0.0, top]);
    let reach = shop.side() * shop.dice.between(0.05, 0.5);
    let mut sensor = shapes::any(shop, center, reach);
    sensor.obstacle.sensor = true;
    sensor
}

pub fn sensors(shop: &mut Shop) -> Vec<Machine> {
    shop.some(4, sensor)
}

/// Holes and troughs, in the corners, in the floor or in the open.
pub fn pockets(shop: &mut Shop) -> Vec<Machine> {
    shop.some(4, |shop| {
        let x = shop.dice.pick(&[[0.0, 0.0], [1.0, 1.0], [0.1, 0.9], [0.1, 0.9]]);
        let top = shop.dice.pick(&[0.0, 0.6]);
        let center = shop.spot(x, [0.0, top]);
        let radius = shop.plan.largest * shop.dice.between(0.5, 3.0);
        let half = vec2(shop.side() * shop.dice.between(0.05, 0.2), 0.0);
        let trough = Obstacle::segment(center - half, center + half, radius);
        let hole = Obstacle::peg(center, radius);
        let pocket = shop.dice.pick(&[hole, hole, trough]).with_pocket(true);
        pocket.with_sensor(shop.dice.chance(0.2)).into()
    })
}
