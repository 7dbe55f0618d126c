//! Circles and rays find machines where they now are.

use super::{Step, is_zone};
use crate::laws::{Law, Record};
use crate::outline::Point;
use bouncy_core::{Ball, Party, Ray, Vec2, World};

/// In radii of the ball that asks.
const BLUR: f64 = 0.02;
const CIRCLE: f32 = 4.0;

/// One ball asks after each step, along a direction that changes every time.
pub fn check(step: &Step, world: &World, record: &mut Record) {
    let turn = world.steps() as usize;
    if let Some((_, ball)) = world.iter().nth(turn % world.len().max(1)) {
        check_circle(step, world, &ball, record);
        check_ray(step, world, &ball, Vec2::from_angle((turn % 710) as f32), record);
    }
}

fn check_circle(step: &Step, world: &World, ball: &Ball, record: &mut Record) {
    let found: Vec<_> = world.obstacles_in_circle(ball.position, CIRCLE * ball.radius).collect();
    for (id, course) in &step.courses {
        let distance = course.nearest(ball.position.into(), step.dt).distance;
        let gap = distance / f64::from(ball.radius) - f64::from(CIRCLE);
        if gap.abs() > BLUR && found.contains(id) != (gap < 0.0) {
            let detail = format!("obstacle {} is {gap:.3} radii outside a circle", id.index());
            record.note(Law::QueriesAgree, format_args!("{detail} that finds {found:?}"));
        }
    }
}

fn check_ray(step: &Step, world: &World, ball: &Ball, direction: Vec2, record: &mut Record) {
    let ray = Ray::new(ball.position, direction);
    let Some(hit) = world.cast_ray(ray) else { return };
    let (origin, blur) = (Point::from(ray.origin), BLUR * f64::from(ball.radius));
    let short_of_hit = origin + Point::from(direction) * (f64::from(hit.distance) - blur).max(0.0);
    for (&id, course) in &step.courses {
        let is_open = is_zone(course)
            || course.lean(direction.into(), step.dt).is_some_and(|lean| lean > 1e-3);
        let is_wrong = if matches!(hit.other, Party::Obstacle { id: met, .. } if met == id) {
            let is_off = course.nearest(hit.point.into(), step.dt).distance.abs() > blur;
            is_open || is_off || hit.normal.dot(direction) > 1e-3
        } else {
            let [from, to] = [origin, short_of_hit].map(|it| course.carried_back(it, step.dt));
            // A ray ignores what it starts inside, and may pass either side of what it grazes.
            let aside = (to - from).unit().perp() * blur;
            let is_cut = |shift: Point| course.outline.parts(from + shift, to + shift);
            !is_zone(course)
                && course.lean(direction.into(), step.dt).is_none_or(|lean| lean < -1e-3)
                && course.outline.nearest(from).distance > blur
                && [aside, Point::default(), aside * -1.0].into_iter().all(is_cut)
        };
        if is_wrong {
            record
                .note(Law::QueriesAgree, format_args!("obstacle {}, {ray:?}, {hit:?}", id.index()));
        }
    }
}
