//! Worlds that between them use all that a snapshot holds.

use crate::support::*;

pub type Scene = fn(&mut World, balls: usize) -> Result<(), Error>;

pub const ALL: [Scene; 5] = [landing, linked_landing, machines, periodic, flight];

pub fn built(scene: Scene, balls: usize) -> HeapWorld {
    let mut world = HeapWorld::new();
    scene(&mut world, balls).unwrap();
    world
}

pub fn ids(world: &World) -> Vec<BallId> {
    world.iter().map(|(id, _)| id).collect()
}

/// Rough balls of mixed sizes, about to fall into a pile. Some ids have been given out twice.
pub fn landing(world: &mut World, balls: usize) -> Result<(), Error> {
    let (columns, mut rng) = (balls.isqrt() + 1, SeededRng::new(1));
    let size = 1.1 * columns as f32;
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(size, 2.0 * size + 4.0)))?;
    world.set_gravity(vec2(0.0, -10.0))?;
    world.set_seed(5);
    for number in 0..balls {
        let cell = vec2((number % columns) as f32 + 0.5, (number / columns) as f32 + 2.0);
        let ball =
            Ball::new(cell * 1.1 + Vec2::X * rng.uniform(-0.04, 0.04), rng.uniform(0.4, 0.5));
        let ball = ball.with_restitution(0.3).with_friction(0.4).with_rolling_resistance(0.05);
        let id = world.add(ball.with_tag(number as u64))?;
        if number % 7 == 3 {
            world.remove(id);
            world.add(ball)?;
        }
    }
    world.retain(|id, _| id.index() % 9 != 8);
    Ok(())
}

pub fn linked_landing(world: &mut World, balls: usize) -> Result<(), Error> {
    landing(world, balls)?;
    let ids = ids(world);
    let place = |world: &World, id| world.get(id).map_or(Vec2::ZERO, |ball| ball.position);
    for (pair, kind) in ids.windows(2).zip([LinkKind::Rod, LinkKind::Rope, LinkKind::Spring]) {
        let length = place(world, pair[0]).distance(place(world, pair[1]));
        let link = Link::spring(pair[0], pair[1], length, 40.0).with_damping(0.5);
        world.add_link(link.with_kind(kind))?;
    }
    let top = world.bounds().map_or(Vec2::ZERO, |bounds| bounds.max);
    let bob = world.add(Ball::new(top - vec2(0.5, 0.5), 0.3))?;
    let cut = world.add_link(Link::rope(bob, ids[0], 50.0))?;
    world.add_link(Link::rod(bob, top - vec2(1.5, 0.5), 1.0))?;
    world.remove_link(cut);
    let gone = world.add_attractor(Attractor::new(top, 9.0))?;
    world.add_attractor(Attractor::new(vec2(2.0, -3.0), 20.0))?;
    world.remove_attractor(gone);
    world.set_force(ids[5], vec2(2.0, -1.0))?;
    world.set_wind(vec2(0.5, 0.0))?;
    world.set_air(0.05)
}

pub fn machines(world: &mut World, balls: usize) -> Result<(), Error> {
    landing(world, balls)?;
    let rough = Surface::new().with_friction(0.8);
    world.set_edge(Edge::MinY, Boundary::Wall(rough.with_belt(0.3).with_jitter(0.1)))?;
    let gone = world.add_obstacle(Obstacle::arc(vec2(9.0, 9.0), 1.0, 0.0, 1.0, 0.1))?;
    let cross = [vec2(1.0, 1.0), vec2(2.0, 1.2), vec2(1.5, 0.6)];
    world.add_polyline(Obstacle::polygon(0.05).with_spin(1.0).with_surface(rough), &cross)?;
    for obstacle in [
        Obstacle::peg(vec2(3.0, 1.0), 0.2),
        Obstacle::segment(vec2(0.0, 0.2), vec2(0.0, 0.8), 0.1).with_velocity(vec2(0.05, 0.0)),
        Obstacle::arc(vec2(3.5, 1.5), 0.8, 3.5, 2.0, 0.1)
            .with_shake(Shake::new(Vec2::Y * 0.05, 3.0)),
        Obstacle::segment(vec2(0.0, 1.6), vec2(1.0, 1.6), 0.0).with_one_way(-Vec2::Y),
        Obstacle::peg(vec2(2.0, 2.0), 1.5).with_sensor(true),
        Obstacle::peg(vec2(0.5, 0.5), 0.1).with_pocket(true),
        Obstacle::ring(vec2(3.0, 1.0), 1.0, 0.1)
            .with_sensor(true)
            .with_pivot(Vec2::X)
            .with_spin(0.2),
    ] {
        world.add_obstacle(obstacle)?;
    }
    world.remove_obstacle(gone);
    world.set_touch_tracking(true)?;
    world.hold(ids(world)[2], vec2(2.0, 4.0))
}

pub fn periodic(world: &mut World, balls: usize) -> Result<(), Error> {
    linked_landing(world, balls)?;
    world.set_edge_pair(Edge::MinX, Boundary::Periodic)?;
    world.add_obstacle(Obstacle::peg(vec2(0.1, 0.5), 0.3))?;
    world.update_each(|_, ball| ball.velocity.x = -3.0);
    world.set_touch_tracking(true)?;
    world.set_table_friction(0.1)
}

/// Balls that meet nothing but the edges.
pub fn flight(world: &mut World, balls: usize) -> Result<(), Error> {
    landing(world, balls)?;
    world.set_collisions(false);
    world.set_edge_pair(Edge::MinX, Boundary::Wrap)?;
    world.set_edge(Edge::MaxY, Boundary::Drain)?;
    world.update_each(|id, ball| ball.velocity = Vec2::from_angle(id.index() as f32) * 9.0);
    world.set_drag(0.2)
}

/// One change of the kind that a game makes between steps. Gives the bits of any id that it is given.
pub fn edit(world: &mut World, seed: u64) -> Option<u64> {
    let (mut rng, balls) = (SeededRng::new(seed), ids(world));
    let mut pick = |count: usize| rng.uniform(0.0, count as f32) as usize;
    let (ball, other) = (*balls.get(pick(balls.len()))?, *balls.get(pick(balls.len()))?);
    let obstacle = world.obstacles().nth(pick(world.obstacle_count())).map(|(id, _)| id);
    let spot = vec2(pick(40) as f32, pick(40) as f32) * 0.1;
    match pick(12) {
        0 | 1 => return world.add(Ball::new(spot + Vec2::Y * 6.0, 0.4)).ok().map(BallId::to_bits),
        2 => return world.add_link(Link::rope(ball, other, 30.0)).ok().map(LinkId::to_bits),
        3 => {
            let flap = Obstacle::segment(spot, spot + Vec2::X * 0.2, 0.05).with_velocity(Vec2::X);
            return world.add_obstacle(flap).ok().map(ObstacleId::to_bits);
        }
        4 | 5 => _ = world.remove(ball),
        6 => _ = world.remove_obstacle(obstacle?),
        7 => _ = world.update_obstacle(obstacle?, |it| it.velocity = -it.velocity),
        8 => _ = world.apply_impulse(ball, spot * 0.1),
        9 => _ = world.update(ball, |ball| ball.mass *= 1.5),
        10 => _ = world.hold(ball, spot),
        _ => balls.iter().for_each(|&ball| world.release(ball)),
    }
    None
}
