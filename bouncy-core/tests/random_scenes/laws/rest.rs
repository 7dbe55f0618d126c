//! Scenes come to rest, and are in bounds when they do.

use super::{Law, Record, Wall, linked};
use crate::geometry::Capsule;
use crate::grid::Grid;
use crate::scene::Scene;
use bouncy_core::{Ball, World};

/// In radii of the smaller ball, over the contacts that overlap.
const MOST_MEAN_OVERLAP: f32 = 0.01;
const MOST_OVERLAP: f32 = 0.1;
/// In radii a second.
const STILL: f32 = 0.05;

fn radii_a_second(ball: &Ball) -> f32 {
    ball.velocity.length() / ball.radius
}

pub fn is_still(world: &World) -> bool {
    world.iter().all(|(_, ball)| radii_a_second(&ball) < STILL)
}

pub fn check_asleep(world: &World, record: &mut Record) {
    let awake = world.iter().filter(|&(id, _)| !world.is_asleep(id));
    let motion = |ball: &Ball| radii_a_second(ball) + ball.spin.abs();
    if let Some((id, ball)) = awake.max_by(|a, b| motion(&a.1).total_cmp(&motion(&b.1))) {
        let (count, speed) = (world.len() - world.asleep_count(), radii_a_second(&ball));
        let detail = format!("{speed:.4} radii a second, spin {:.4}", ball.spin);
        record
            .note(Law::ComesToRest, format_args!("{count} awake, ball {} at {detail}", id.index()));
    }
}

pub fn check_overlaps(scene: &Scene, world: &World, record: &mut Record) {
    let mut overlaps = overlaps(scene, world);
    if scene.rigging.is_some() {
        let pairs = linked::overlaps(scene, world);
        overlaps.extend(pairs.into_iter().map(|(depth, [ball, _])| (depth, ball.index())));
    }
    let Some(&(worst, ball)) = overlaps.iter().max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    let mean = overlaps.iter().map(|overlap| overlap.0).sum::<f32>() / overlaps.len() as f32;
    if mean > MOST_MEAN_OVERLAP || worst > MOST_OVERLAP {
        let [mean, worst] = [mean, worst].map(|depth| 100.0 * depth);
        let detail = format!("mean overlap {mean:.2}%, worst {worst:.1}% on ball {ball}");
        record.note(Law::InBoundsAtRest, format_args!("{detail}"));
    }
}

/// The depth of each overlap with a ball, an obstacle or a wall, and the index of a ball in it.
fn overlaps(scene: &Scene, world: &World) -> Vec<(f32, usize)> {
    let (mut grid, walls) = (Grid::new(scene.bounds, 2.0 * scene.radii()[0]), Wall::all(world));
    // A ball may rest in a sensor or halfway through a one-way surface, so machines have laws of
    // their own.
    let plain = scene.obstacles.len() + scene.paddles.len();
    for (_, obstacle) in world.obstacles().take(plain) {
        grid.insert(obstacle.shape.into());
    }
    let (mut overlaps, mut met) = (Vec::new(), Vec::new());
    for (id, ball) in world.iter() {
        met.clear();
        grid.visit(Capsule::from(&ball).bounds(), |index, other| {
            let is_ball = index >= plain;
            let smaller = if is_ball { ball.radius.min(other.radius) } else { ball.radius };
            met.push((index, (ball.radius - other.distance(ball.position)) / smaller));
        });
        met.sort_by_key(|other| other.0);
        met.dedup_by_key(|other| other.0);
        let in_walls = walls.iter().map(|wall| 1.0 - wall.distance(ball.position) / ball.radius);
        let depths = met.iter().map(|other| other.1).chain(in_walls);
        overlaps.extend(depths.filter(|&depth| depth > 0.0).map(|depth| (depth, id.index())));
        // The grid knows nothing of seams and rods.
        if scene.rigging.is_none() {
            grid.insert(Capsule::from(&ball));
        }
    }
    overlaps
}
