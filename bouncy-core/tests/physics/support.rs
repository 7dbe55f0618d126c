//! Worlds to start from, and measures to judge them by.

pub use bouncy_core::*;

pub const DT: f32 = 1.0 / 60.0;

pub trait CheckedStep {
    /// Takes a step, and checks the world's tables against each other.
    fn checked_step(&mut self, dt: f32) -> Report;
}

impl<S: Storage + ?Sized> CheckedStep for World<S> {
    fn checked_step(&mut self, dt: f32) -> Report {
        let report = self.step(dt);
        unstable::validate(self);
        report
    }
}

pub fn ball(x: f32, y: f32) -> Ball {
    Ball::new(vec2(x, y), 0.5).with_mass(1.0).with_restitution(1.0)
}

pub fn moving(x: f32, y: f32, vx: f32, vy: f32) -> Ball {
    ball(x, y).with_velocity(vec2(vx, vy))
}

/// No box at all.
pub fn space(gravity: f32) -> HeapWorld {
    let mut world = HeapWorld::new();
    world.set_gravity(vec2(0.0, -gravity)).unwrap();
    world
}

pub fn closed_box(width: f32, height: f32, gravity: f32) -> HeapWorld {
    let mut world = space(gravity);
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(width, height))).unwrap();
    world
}

pub fn lidless_box(width: f32, gravity: f32) -> HeapWorld {
    let mut world = closed_box(width, width, gravity);
    world.set_edge(Edge::MaxY, Boundary::Open).unwrap();
    world
}

/// An endless floor at y = 0.
pub fn floor(gravity: f32) -> HeapWorld {
    let mut world = lidless_box(10.0, gravity);
    world.set_edge(Edge::MinX, Boundary::Open).unwrap();
    world.set_edge(Edge::MaxX, Boundary::Open).unwrap();
    world
}

/// A lone ball takes one path with collisions on and another with them off.
pub fn both_ways(world: HeapWorld) -> [HeapWorld; 2] {
    let mut other = world.clone();
    other.set_collisions(false);
    [world, other]
}

/// Runs for some seconds, and gives the impacts with their times since the world began.
pub fn run(world: &mut World, seconds: f32) -> Vec<(f64, Impact)> {
    let mut impacts = Vec::new();
    for _ in 0..(seconds / DT).round() as usize {
        let start = world.time();
        let report = world.checked_step(DT);
        assert!(report.is_complete(), "{report:?} at {start}");
        impacts.extend(world.impacts().map(|impact| (start + f64::from(impact.time), impact)));
    }
    impacts
}

pub fn get(world: &World, id: BallId) -> Ball {
    world.get(id).unwrap()
}

pub fn energy(world: &World) -> f64 {
    world.kinetic_energy() + world.potential_energy()
}

pub fn top_speed(world: &World) -> f32 {
    world.iter().map(|(_, ball)| ball.velocity.length()).fold(0.0, f32::max)
}

pub fn rms_speed(world: &World) -> f32 {
    (world.iter().map(|(_, ball)| ball.velocity.length_squared()).sum::<f32>() / world.len() as f32)
        .sqrt()
}

/// The mean and the worst overlap of the pairs that overlap, in radii of the smaller ball.
pub fn overlap(world: &World) -> (f32, f32) {
    let mut balls: Vec<Ball> = world.iter().map(|(_, ball)| ball).collect();
    balls.sort_by(|a, b| (a.position.x - a.radius).total_cmp(&(b.position.x - b.radius)));
    let mut depths = Vec::new();
    for (at, a) in balls.iter().enumerate() {
        for b in
            balls[at + 1..].iter().take_while(|b| b.position.x - b.radius < a.position.x + a.radius)
        {
            let depth =
                (a.radius + b.radius - (a.position - b.position).length()) / a.radius.min(b.radius);
            depths.extend((depth > 0.0).then_some(depth));
        }
    }
    (
        depths.iter().sum::<f32>() / depths.len().max(1) as f32,
        depths.iter().copied().fold(0.0, f32::max),
    )
}

#[track_caller]
pub fn assert_finite_and_inside(world: &World) {
    for (_, ball) in world.iter() {
        assert_eq!(ball.validate(), Ok(()), "{ball:?}");
        let Some(Bounds { min, max, .. }) = world.bounds() else { continue };
        for edge in
            Edge::ALL.into_iter().filter(|&edge| matches!(world.edge(edge), Boundary::Wall(_)))
        {
            let corner = if matches!(edge, Edge::MinX | Edge::MinY) { min } else { max };
            let room = ball.radius.min((max - min).dot(edge.normal()).abs() / 2.0);
            assert!(
                (ball.position - corner).dot(edge.normal()) >= 0.999 * room,
                "{ball:?} is past {edge:?}"
            );
        }
    }
}

#[track_caller]
pub fn assert_within(actual: impl Into<f64>, expected: impl Into<f64>, tolerance: f64) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(
        (actual - expected).abs() <= tolerance * expected.abs(),
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Within 0.1%.
#[track_caller]
pub fn assert_close(actual: impl Into<f64>, expected: impl Into<f64>) {
    assert_within(actual, expected, 1e-3);
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: (f32, f32)) {
    let expected = Vec2::from(expected);
    assert!(
        (actual - expected).length() <= 1e-3 * expected.length(),
        "{actual:?} is not {expected:?}"
    );
}

/// Balls at speed 10 on a square lattice that covers a part of a closed square box.
pub fn gas(count: usize, cover: f32, gravity: f32) -> HeapWorld {
    let side = (count as f32 * std::f32::consts::FRAC_PI_4 / cover).sqrt();
    let columns = (count as f32).sqrt().ceil() as usize;
    let (mut world, mut rng) = (closed_box(side, side, gravity), SeededRng::new(1));
    for n in 0..count {
        let [x, y] =
            [n % columns, n / columns].map(|cell| (cell as f32 + 0.5) * side / columns as f32);
        world.add(ball(x, y).with_launch(10.0, rng.uniform(0.0, std::f32::consts::TAU))).unwrap();
    }
    world
}

/// Rough, dead balls of radius 0.4 to 0.5, at rest on a loose lattice twice as wide as it is high.
pub fn fill_with_pile(world: &mut World, count: usize) {
    let columns = (2.0 * (count as f32).sqrt()).ceil() as usize;
    let (width, mut rng) = (1.05 * columns as f32, SeededRng::new(1));
    world.set_gravity(vec2(0.0, -10.0)).unwrap();
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(width, width))).unwrap();
    world.set_edge(Edge::MaxY, Boundary::Open).unwrap();
    for n in 0..count {
        let place = [n % columns, n / columns]
            .map(|cell| (cell as f32 + 0.5) * 1.05 + rng.uniform(-0.02, 0.02));
        world
            .add(
                Ball::new(place.into(), rng.uniform(0.4, 0.5))
                    .with_friction(0.3)
                    .with_restitution(0.1),
            )
            .unwrap();
    }
}

pub fn pile(count: usize) -> HeapWorld {
    let mut world = HeapWorld::new();
    fill_with_pile(&mut world, count);
    world
}

pub fn dead(x: f32, y: f32) -> Ball {
    ball(x, y).with_restitution(0.0)
}

/// The corners of a regular polygon about the origin.
pub fn corners(count: usize, radius: f32) -> Vec<Vec2> {
    let angle = |n| n as f32 * std::f32::consts::TAU / count as f32;
    (0..count).map(|n| Vec2::from_angle(angle(n)) * radius).collect()
}

/// The mean time between the upward zero crossings of a measure, over so many of them.
pub fn period(world: &mut World, cycles: usize, mut measure: impl FnMut(&World) -> f32) -> f64 {
    let (mut crossings, mut last) = (Vec::new(), measure(world));
    while crossings.len() <= cycles {
        assert!(world.steps() < 200_000, "it has stopped after {} cycles", crossings.len());
        run(world, DT);
        let now = measure(world);
        if last < 0.0 && now >= 0.0 {
            crossings.push(world.time() - f64::from(DT * now / (now - last)));
        }
        last = now;
    }
    (crossings[cycles] - crossings[0]) / cycles as f64
}

/// Runs until every ball sleeps, which must be within so many seconds.
#[track_caller]
pub fn run_to_sleep(world: &mut World, seconds: f64) {
    let end = world.time() + seconds;
    while world.asleep_count() < world.len() {
        assert!(
            world.time() < end,
            "{} asleep, at up to {}",
            world.asleep_count(),
            top_speed(world)
        );
        run(world, DT);
    }
}

/// Joins a ball to another or to a point, at the distance that they have.
pub fn join(world: &mut World, kind: LinkKind, ball: BallId, other: impl Into<LinkEnd>) -> LinkId {
    let other = other.into();
    let far = match other {
        LinkEnd::Ball(id) => get(world, id).position,
        LinkEnd::Anchor(point) => point,
        _ => unreachable!(),
    };
    let length = (get(world, ball).position - far).length();
    world.add_link(Link::rod(ball, other, length).with_kind(kind)).unwrap()
}

/// Hangs balls in a line from a point, each a `stride` on from the last.
pub fn chain(
    world: &mut World,
    kind: LinkKind,
    from: Vec2,
    stride: Vec2,
    balls: impl IntoIterator<Item = Ball>,
) -> Vec<BallId> {
    let mut ids: Vec<BallId> = Vec::new();
    for (n, ball) in balls.into_iter().enumerate() {
        let id = world.add(ball.with_position(from + stride * (n + 1) as f32)).unwrap();
        join(world, kind, id, ids.last().map_or(LinkEnd::Anchor(from), |&last| last.into()));
        ids.push(id);
    }
    ids
}

/// The worst error of a rod or a taut rope, as a part of its length.
pub fn stretch(world: &World) -> f32 {
    let error = |(id, link): (LinkId, Link)| {
        let [from, to] = world.link_line(id).unwrap();
        let error = (to - from).length() / link.length - 1.0;
        match link.kind {
            LinkKind::Rod => error.abs(),
            LinkKind::Rope => error,
            _ => 0.0,
        }
    };
    world.links().map(error).fold(0.0, f32::max)
}
