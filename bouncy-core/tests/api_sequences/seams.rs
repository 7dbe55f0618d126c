//! What a world owes to a call that may bear on a periodic box.

use crate::call::Call;
use crate::forces::expect;
use crate::values::Values;
use bouncy_core::limits::MAX_BOUND;
use bouncy_core::*;

/// Mostly a step towards a periodic box that ordinary balls fit.
pub fn call(values: &mut Values) -> Call {
    let edge = values.one_of(Edge::ALL);
    let mut half = || values.length(2.0, 6.0, MAX_BOUND);
    let corner = vec2(half(), half());
    match values.below(12) {
        0..4 => Call::SetBounds(Bounds::new(-corner, corner)),
        4..10 => Call::SetEdgePair(edge, Boundary::Periodic),
        10 => Call::SetEdgePair(edge, values.boundary()),
        _ => Call::SetEdge(edge, Boundary::Periodic),
    }
}

fn repeats<S: Storage + ?Sized>(world: &World<S>) -> [bool; 2] {
    [Edge::MinX, Edge::MinY].map(|edge| world.edge(edge) == Boundary::Periodic)
}

fn answer(bounds: Option<Bounds>, repeats: [bool; 2], radius: Option<f32>) -> Result<(), Error> {
    let (Some(bounds), Some(radius)) = (bounds, radius) else { return Ok(()) };
    let size: [f32; 2] = bounds.size().into();
    let is_too_large = (0..2).any(|axis| repeats[axis] && 4.0 * radius >= size[axis]);
    if is_too_large { Err(Error::BallTooLarge) } else { Ok(()) }
}

fn largest(world: &World) -> Option<f32> {
    world.iter().map(|(_, ball)| ball.radius).reduce(f32::max)
}

fn in_range(boundary: Boundary) -> Result<(), Error> {
    if let Boundary::Wall(surface) = boundary { surface.validate() } else { Ok(()) }
}

/// Makes a call that adds or sets a ball.
pub fn with_ball<T>(
    world: &mut World,
    ball: &Ball,
    call: impl FnOnce(&mut World) -> Result<T, Error>,
) -> Result<T, Error> {
    let owed = ball.validate().and(answer(world.bounds(), repeats(world), Some(ball.radius)));
    let outcome = call(world);
    match outcome {
        Err(Error::StaleId) => {}
        Ok(_) | Err(Error::Full) => assert_eq!(owed, Ok(()), "{ball:?} was let in"),
        Err(error) => assert_eq!(owed, Err(error), "{ball:?}"),
    }
    outcome
}

pub fn set_bounds(world: &mut World, bounds: Bounds) -> Result<(), Error> {
    let owed = HeapWorld::new().set_bounds(bounds);
    let owed = owed.and(answer(Some(bounds), repeats(world), largest(world)));
    expect(world.set_bounds(bounds), owed)
}

pub fn set_edge(world: &mut World, edge: Edge, boundary: Boundary) -> Result<(), Error> {
    let is_paired = (boundary == Boundary::Periodic) == (world.edge(edge) == Boundary::Periodic);
    let owed = in_range(boundary).and(if is_paired { Ok(()) } else { Err(Error::UnpairedEdge) });
    expect(world.set_edge(edge, boundary), owed)
}

pub fn set_edge_pair(world: &mut World, edge: Edge, boundary: Boundary) -> Result<(), Error> {
    let mut repeats = repeats(world);
    repeats[usize::from(edge.normal().x == 0.0)] = boundary == Boundary::Periodic;
    let owed = in_range(boundary).and(answer(world.bounds(), repeats, largest(world)));
    expect(world.set_edge_pair(edge, boundary), owed)?;
    let is_on_axis = |other: &Edge| other.normal().cross(edge.normal()) == 0.0;
    assert!(Edge::ALL.into_iter().filter(is_on_axis).all(|edge| world.edge(edge) == boundary));
    Ok(())
}

/// The shortest way from one point to any image of another.
pub fn between(world: &World, from: Vec2, to: Vec2) -> Vec2 {
    let size = world.bounds().map_or(Vec2::ZERO, |bounds| bounds.size());
    let along = |offset: f32, side: f32, repeats: bool| {
        if repeats && side > 0.0 { offset - side * (offset / side).round() } else { offset }
    };
    let [in_x, in_y] = repeats(world);
    vec2(along(to.x - from.x, size.x, in_x), along(to.y - from.y, size.y, in_y))
}

/// What folding may hide of a gap, in a periodic box that reaches further from the origin than
/// contacts of this radius are said to hold.
pub fn blur(world: &World, radius: f32) -> f32 {
    const PRECISE_RADII: f32 = 10_000.0;
    let Some(Bounds { min, max, .. }) = world.bounds() else { return 0.0 };
    let along = |min: f32, max: f32, repeats: bool| {
        let reach = min.abs().max(max.abs());
        if repeats && reach > PRECISE_RADII * radius { 2.0 * f32::EPSILON * reach } else { 0.0 }
    };
    let [in_x, in_y] = repeats(world);
    along(min.x, max.x, in_x) + along(min.y, max.y, in_y)
}

/// The caller sees each ball's image in the box.
pub fn assert_balls_within<S: Storage>(world: &World<S>) {
    let Some(Bounds { min, max, .. }) = world.bounds() else { return };
    let [in_x, in_y] = repeats(world);
    for (_, Ball { position, .. }) in world.iter() {
        let is_within = (!in_x || (min.x..=max.x).contains(&position.x))
            && (!in_y || (min.y..=max.y).contains(&position.y));
        assert!(is_within, "{position:?} is outside its periodic box");
    }
}
