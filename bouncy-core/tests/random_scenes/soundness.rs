//! The generator makes fair scenes, and the laws catch worlds that are rigged to break them.

use crate::geometry::Capsule;
use crate::laws::Law;
use crate::scene::{Matter, Paddle, Scene};
use crate::{generator, trial};
use bouncy_core::*;

#[test]
fn no_ball_starts_in_another_or_in_an_obstacle_or_a_wall() {
    for seed in 0..500 {
        let scene = generator::scene(seed);
        assert!((1..=2000).contains(&scene.all_balls().count()), "seed {seed}");
        let shapes = scene.obstacles.iter().chain(scene.paddles.iter().map(|it| &it.obstacle));
        let mut placed: Vec<Capsule> = shapes.map(|obstacle| obstacle.shape.into()).collect();
        for (n, ball) in scene.all_balls().enumerate() {
            let [low, high] = [ball.position - scene.bounds.min, scene.bounds.max - ball.position];
            let distances = placed.iter().map(|other| other.distance(ball.position));
            let room = distances.chain([low.x, low.y, high.x, high.y]).fold(f32::MAX, f32::min);
            assert!(room >= 0.999 * ball.radius, "seed {seed}: ball {n} has {room}");
            if n < scene.balls.len() {
                placed.push(ball.into());
            }
        }
    }
}

/// One ball dropped on a shelf.
pub fn shelf(matter: Matter, restitution: f32) -> Scene {
    Scene {
        unit: "m",
        features: vec!["shelf"],
        matter,
        bounds: Bounds::new(Vec2::ZERO, vec2(10.0, 10.0)),
        edges: Vec::new(),
        gravity: vec2(0.0, -10.0),
        sleep: true,
        rate: 60.0,
        busy_until: 0.0,
        driven_until: 0.0,
        may_pinch: false,
        seconds: 10.0,
        obstacles: vec![Obstacle::segment(vec2(3.0, 4.0), vec2(7.0, 4.0), 0.0)],
        paddles: Vec::new(),
        machines: Vec::new(),
        balls: vec![Ball::new(vec2(5.0, 8.0), 0.5).with_restitution(restitution)],
        stream: Vec::new(),
        rigging: None,
    }
}

/// Checks that a scene keeps every law until its world is rigged, and then breaks these.
#[track_caller]
fn assert_catches(scene: &Scene, laws: &[Law], rig: impl FnOnce(&mut World)) {
    let broken = |world| trial::run_in(world, scene).iter().map(|it| it.law).collect::<Vec<_>>();
    assert_eq!(broken(scene.world()), []);
    let mut world = scene.world();
    rig(&mut world);
    assert_eq!(broken(world), laws);
}

fn change_obstacle(world: &mut World, change: impl FnOnce(&mut Obstacle)) {
    let (id, _) = world.obstacles().last().unwrap();
    world.update_obstacle(id, change).unwrap();
}

fn set_restitution(world: &mut World, restitution: f32) {
    world.update_each(|_, ball| ball.restitution = restitution);
}

#[test]
fn a_ball_that_falls_through_a_shelf_is_caught() {
    assert_catches(&shelf(Matter::Any, 0.5), &[Law::NoSinking, Law::NoCrossing], |world| {
        world.clear_obstacles();
    });
}

#[test]
fn a_ball_that_falls_through_a_moving_paddle_is_caught() {
    let mut scene = shelf(Matter::Any, 0.5);
    let obstacle = scene.obstacles.remove(0);
    scene.paddles.push(Paddle { obstacle, swing: vec2(0.0, 1.0), period: 2.0 });
    (scene.busy_until, scene.seconds) = (2.0, 2.0);
    assert_catches(&scene, &[Law::NoCrossing], |world| {
        change_obstacle(world, |paddle| paddle.layers = Layers::NONE);
    });
}

#[test]
fn a_ball_that_rests_sunk_in_a_shelf_is_caught() {
    let mut scene = shelf(Matter::Settling, 0.0);
    scene.balls[0].position.y = 4.5;
    assert_catches(&scene, &[Law::NoSinking], |world| {
        change_obstacle(world, |shelf| shelf.shape = shelf.shape.translated(vec2(0.0, -0.06)));
    });
}

#[test]
fn balls_that_rest_in_each_other_are_caught() {
    assert_catches(&shelf(Matter::Settling, 0.0), &[Law::InBoundsAtRest], |world| {
        world.set_collisions(false);
        world.add(Ball::new(vec2(5.95, 8.0), 0.5).with_restitution(0.0)).unwrap();
    });
}

#[test]
fn a_gain_of_energy_is_caught() {
    assert_catches(&shelf(Matter::Any, 1.0), &[Law::NoEnergyGain], |world| {
        set_restitution(world, 1.005);
    });
}

#[test]
fn a_loss_in_an_elastic_scene_is_caught() {
    assert_catches(&shelf(Matter::Elastic, 1.0), &[Law::EnergyKept], |world| {
        set_restitution(world, 0.999);
    });
}

#[test]
fn a_scene_that_never_rests_is_caught() {
    assert_catches(&shelf(Matter::Settling, 0.5), &[Law::ComesToRest], |world| {
        set_restitution(world, 1.0);
    });
}
