//! A scene with links, forces and periodic edges, which is asked questions and saved as it runs.

use bouncy_core::{Attractor, Ball, Boundary, Bounds, Edge, Error, FixedWorld, Link, LinkEnd};
use bouncy_core::{Continuation, Obstacle, Ray, Room, SeededRng, Spawn, Vec2, World, vec2};

use crate::absorb;

/// As many balls as a micro:bit holds beside the links.
pub const FEW: usize = 10;
/// Enough balls to fill the widest lanes many times over.
pub const MANY: usize = 80;

/// A world with room for the scene.
pub type Stage<const BALLS: usize> = FixedWorld<BALLS, 1, BALLS, 0, Room<6, 1, TOUCHES>>;

/// Too few for the larger scene, whose touches then run out in the same way everywhere.
const TOUCHES: usize = 24;
const SIZE: Vec2 = vec2(12.0, 16.0);
const LINKED_BALLS: usize = 6;

/// Plays the scene in an empty world, taking each step with `step`, and gives the hash. The larger
/// scene is also saved and loaded, for which a micro:bit has no room.
///
/// # Panics
/// If it did not exercise all that it is meant to.
pub fn play(world: &mut World, balls: usize, mut step: impl FnMut(&mut World)) -> u64 {
    furnish(world, balls).expect("a valid scene");
    let (mut hash, mut seen) = (0, [false; 3]);
    for n in 0..1200 {
        let changed = match n {
            300 => world.add_attractor(Attractor::new(SIZE * 0.5, 200.0)).map(drop),
            500 => world.set_air(0.05),
            700 => world.set_table_friction(3.0),
            _ => Ok(()),
        };
        changed.expect("valid changes");
        step(world);
        absorb(&mut hash, world.state_hash());
        observe(world, &mut hash, &mut seen);
        if balls > FEW && n % 100 == 99 {
            reload(world, &mut hash);
        }
    }
    assert!(seen == [true; 3], "there were touches, contacts and hits");
    hash
}

#[inline(never)]
fn furnish(world: &mut World, balls: usize) -> Result<(), Error> {
    let bounds = Bounds::new(Vec2::ZERO, SIZE);
    world.set_bounds(bounds)?;
    world.set_gravity(vec2(0.0, -10.0))?;
    world.set_edge_pair(Edge::MinX, Boundary::Periodic)?;
    world.set_touch_tracking(true)?;
    world.add_obstacle(Obstacle::peg(vec2(0.2, 5.0), 0.8))?;

    let ball = Ball::new(Vec2::ZERO, 0.4).with_restitution(0.6).with_friction(0.3);
    let mut at = |x, y| world.add(ball.with_position(vec2(x, y)));
    let chain = [at(10.0, 12.0)?, at(9.0, 12.0)?, at(8.0, 12.0)?];
    let triangle = [at(2.0, 9.0)?, at(3.2, 9.0)?, at(2.6, 9.8)?];
    world.add_link(Link::rod(chain[0], LinkEnd::Anchor(vec2(11.0, 12.0)), 1.0))?;
    world.add_link(Link::rope(chain[1], chain[0], 1.5))?;
    world.add_link(Link::spring(chain[2], chain[1], 1.0, 40.0))?;
    for (from, to, length) in [(0, 1, 1.2), (1, 2, 1.0), (2, 0, 1.0)] {
        world.add_link(Link::rod(triangle[from], triangle[to], length))?;
    }
    world.set_force(triangle[0], vec2(4.0, 0.0))?;

    let spawn = Spawn::new(ball, bounds).with_radius(0.3..=0.4).with_speed(2.0..=10.0);
    let mut rng = SeededRng::new(4);
    (LINKED_BALLS..balls).try_for_each(|_| spawn.place(world, &mut rng).map(drop))
}

#[inline(never)]
fn observe(world: &World, hash: &mut u64, [has_touched, has_pressed, has_hit]: &mut [bool; 3]) {
    for event in world.touch_events() {
        absorb(hash, event.ball.to_bits() ^ u64::from(event.began));
        *has_touched = true;
    }
    for contact in world.contacts() {
        absorb(hash, contact.force.to_bits().into());
        *has_pressed = true;
    }
    for tension in world.links().filter_map(|(id, _)| world.link_tension(id)) {
        absorb(hash, tension.to_bits().into());
    }
    if let Some(hit) = world.cast_circle(Ray::new(vec2(6.0, 15.0), vec2(1.0, -2.0)), 0.3) {
        absorb(hash, hit.distance.to_bits().into());
        *has_hit = true;
    }
}

/// The bytes themselves are the same on every target.
#[inline(never)]
fn reload(world: &mut World, hash: &mut u64) {
    let mut bytes = [0; 32 * 1024];
    let len = world.save(&mut bytes).expect("room for the snapshot");
    bytes[..len].iter().for_each(|&byte| absorb(hash, byte.into()));
    assert!(world.load(&bytes) == Ok(Continuation::Exact), "the snapshot loads");
}
