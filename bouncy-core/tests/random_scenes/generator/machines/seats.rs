//! Balls put in a vessel, or laid on a machine.

use super::outline;
use crate::dice::Dice;
use crate::generator::{Plan, balls};
use crate::geometry::Capsule;
use crate::outline::{Outline, Point};
use crate::scene::Scene;
use bouncy_core::{Ball, Vec2};

const TRIES: usize = 100;

/// Whether a ball overlaps nothing but the one numbered `own`, by more than rounding.
fn fits(scene: &Scene, outlines: &[Outline], ball: &Ball, own: usize) -> bool {
    let (center, least) = (ball.position, 0.9999 * ball.radius);
    let [low, high] = [center - scene.bounds.min, scene.bounds.max - center];
    let others = scene.balls.iter().enumerate().filter(|&(n, _)| n != own).map(|it| it.1.into());
    let paddles = scene.paddles.iter().map(|paddle| &paddle.obstacle);
    let obstacles = scene.obstacles.iter().chain(paddles).map(|it| Capsule::from(it.shape));
    [low.x, low.y, high.x, high.y].into_iter().all(|room| room >= least)
        && others.chain(obstacles).all(|other| other.distance(center) >= least)
        && outlines.iter().all(|it| it.nearest(center.into()).distance >= least.into())
}

fn solids(scene: &Scene) -> Vec<Outline> {
    scene.machines.iter().filter(|machine| !machine.is_zone()).map(outline).collect()
}

/// The vessel is the first machine.
pub fn fill_vessel(scene: &mut Scene, plan: &Plan, dice: &mut Dice) {
    let outlines = solids(scene);
    for ball in balls::launched(scene, plan, dice) {
        let mut tries = (0..TRIES).map(|_| ball.with_position(dice.point(Vec2::ZERO, plan.size)));
        let is_inside = |ball: &Ball| outlines[0].parts(Point(-1.0, -1.0), ball.position.into());
        let placed = tries.find(|it| is_inside(it) && fits(scene, &outlines, it, usize::MAX));
        scene.balls.extend(placed);
    }
    scene.features.push("inside");
}

/// Moves each ball that finds room to touch a machine, at rest or sliding along it.
pub fn lay(scene: &mut Scene, dice: &mut Dice) {
    let (outlines, is_sliding) = (solids(scene), dice.chance(0.5));
    if outlines.is_empty() || scene.balls.is_empty() {
        return;
    }
    for n in 0..scene.balls.len() {
        let ball = scene.balls[n];
        let near = outlines[dice.count(0, outlines.len() - 1)].nearest(ball.position.into());
        let gap = near.distance - f64::from(ball.radius);
        let along = Vec2::from(near.normal.perp());
        let laid = ball
            .with_position((Point::from(ball.position) - near.normal * gap).into())
            .with_velocity(if is_sliding { along * along.dot(ball.velocity) } else { Vec2::ZERO });
        if fits(scene, &outlines, &laid, n) {
            scene.balls[n] = laid;
        }
    }
    scene.features.push("laid");
}
