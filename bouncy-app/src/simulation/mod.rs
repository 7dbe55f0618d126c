//! A scene, running.

mod burst;
mod cover;
mod editing;
mod flippers;
mod links;
mod obstacles;
mod overlap;
mod solid;
mod space;
mod trickle;

use bouncy_core::limits::{MAX_BOUND, MIN_RADIUS};
use bouncy_core::{
    Ball, BallId, Boundary, Bounds, Edge, Error, HeapWorld, Report, SeededRng, Vec2, vec2,
};

use self::flippers::Flippers;
pub(crate) use self::solid::{Solid, polyline_segments};
use crate::limits::MAX_BALLS;
use crate::scene::Kind;
use crate::scene::recipe::{Recipe, Spawn, Timing};
use crate::seams::Seams;
use crate::{Color, Hand, Look, Paint, Scene, SceneError, Settings};

/// A world, with the colours, streams and click that its scene gave it. A clone continues bit for
/// bit.
///
/// A ball's tag counts balls from 0 in the order they were added. An obstacle's tag does the same
/// among those of its kind.
#[derive(Clone, Debug)]
pub struct Simulation {
    world: HeapWorld,
    look: Look,
    rate: f32,
    rng: SeededRng,
    /// The spawns that have balls still to come.
    streams: Vec<Spawn>,
    click: Recipe,
    /// By [`BallId::index`].
    paints: Vec<Paint>,
    /// By [`ObstacleId::index`](bouncy_core::ObstacleId::index).
    obstacle_colors: Vec<Color>,
    /// By [`LinkId::index`](bouncy_core::LinkId::index).
    link_colors: Vec<Option<Color>>,
    /// By [`AttractorId::index`](bouncy_core::AttractorId::index).
    attractor_colors: Vec<Option<Color>>,
    flippers: Flippers,
    added: Added,
    impact_count: u64,
    /// See [`supplied_energy`](Self::supplied_energy).
    supplied: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Added {
    balls: u64,
    /// By [`Kind`].
    obstacles: [u64; Kind::COUNT],
    /// The segments of each polyline after its first, which count towards the limit too.
    joints: usize,
}

impl Simulation {
    /// The scene at step 0: its listed balls, then those of each spawn that is not a stream.
    pub fn new(scene: &Scene) -> Result<Self, SceneError> {
        let mut simulation = Self {
            world: empty_world(&scene.settings).map_err(refusal)?,
            look: scene.look.clone(),
            rate: scene.settings.rate,
            rng: SeededRng::new(scene.settings.seed),
            streams: Vec::new(),
            click: scene.click.clone(),
            paints: Vec::new(),
            obstacle_colors: Vec::new(),
            link_colors: Vec::new(),
            attractor_colors: Vec::new(),
            flippers: Flippers::default(),
            added: Added::default(),
            impact_count: 0,
            supplied: 0.0,
        };
        simulation.add_all_listed(scene).map_err(refusal)?;
        for spawn in &scene.spawns {
            match spawn.timing {
                Timing::Burst { count, arrange } => simulation
                    .burst(&spawn.recipe, count, arrange)
                    .map_err(|error| error.at_line(spawn.line.0).for_key("spawn.count"))?,
                Timing::Stream(flow) if flow.count == Some(0) => {}
                Timing::Stream(flow) => {
                    simulation
                        .check_stream(&spawn.recipe, flow)
                        .map_err(|error| error.at_line(spawn.line.0).for_key("spawn.per_second"))?;
                    simulation.streams.push(spawn.clone());
                }
            }
        }
        Ok(simulation)
    }

    fn add_all_listed(&mut self, scene: &Scene) -> Result<(), Error> {
        scene.obstacles.iter().try_for_each(|obstacle| self.add_listed(obstacle).map(drop))?;
        scene.attractors.iter().try_for_each(|attractor| self.add_attractor(attractor))?;
        let ids = scene.balls.iter().map(|&(ball, paint)| self.add_ball(ball, paint));
        let ids = ids.collect::<Result<Vec<_>, _>>()?;
        for (&number, &force) in &scene.forces {
            self.world.set_force(*ids.get(number).ok_or(Error::StaleId)?, force)?;
        }
        scene.links.iter().try_for_each(|link| self.add_link(link, scene, &ids))
    }

    /// The present state, with every ball listed and what is left of each stream.
    pub fn to_scene(&self) -> Scene {
        let world = &self.world;
        let untagged = |(id, ball): (_, Ball)| (id, (ball.with_tag(0), self.paint(id)));
        let (ids, balls): (Vec<_>, _) = self.balls_in_order().map(untagged).unzip();
        let forces = ids.iter().map(|&id| world.force(id).unwrap_or_default()).enumerate();
        Scene {
            look: self.look.clone(),
            settings: self.settings(),
            balls,
            forces: forces.filter(|&(_, force)| force != Vec2::ZERO).collect(),
            links: self.listed_links(&ids),
            attractors: self.listed_attractors(),
            obstacles: self.listed_obstacles(),
            spawns: self.streams.clone(),
            click: self.click.clone(),
        }
    }

    /// Adds the balls that streams have due, works the flippers, and steps the world.
    pub fn step(&mut self) -> Report {
        self.step_with(crate::step_world)
    }

    /// As [`step`](Self::step), through a function that may time the world's own part.
    pub fn step_with(&mut self, step: impl FnOnce(&mut HeapWorld, f32) -> Report) -> Report {
        self.run_streams();
        let dt = self.dt();
        let report = match self.flippers.drive(&mut self.world, dt) {
            true => self.supply(|it| step(&mut it.world, dt)),
            false => step(&mut self.world, dt),
        };
        self.impact_count += u64::from(report.impacts);
        report
    }

    /// Steps per second.
    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// Seconds per step.
    pub fn dt(&self) -> f32 {
        1.0 / self.rate
    }

    pub fn steps(&self) -> u64 {
        self.world.steps()
    }

    /// Seconds since the start, free of the rounding in [`dt`](Self::dt).
    pub fn time(&self) -> f64 {
        self.steps() as f64 / f64::from(self.rate)
    }

    /// Impacts since the start.
    pub fn impact_count(&self) -> u64 {
        self.impact_count
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    pub(crate) fn look_mut(&mut self) -> &mut Look {
        &mut self.look
    }

    pub fn world(&self) -> &HeapWorld {
        &self.world
    }

    /// For changing and removing things. What is added here has no colour or number.
    pub fn world_mut(&mut self) -> &mut HeapWorld {
        &mut self.world
    }

    /// The box reaches from the origin to this corner.
    pub fn size(&self) -> Vec2 {
        self.world.bounds().map_or(Vec2::ZERO, |bounds| bounds.max)
    }

    /// Resizes the box as far as the limits allow, and the balls if it is periodic. NaN leaves it
    /// alone.
    pub fn resize(&mut self, mut size: Vec2) {
        let seams = Seams::of(&self.world);
        if seams.exist() && !(size.x + size.y).is_nan() {
            size = seams.fitting(size, self.largest_radius());
        }
        let side = |side: f32| side.clamp(MIN_RADIUS, MAX_BOUND);
        let _ = self.world.set_bounds(Bounds::new(Vec2::ZERO, vec2(side(size.x), side(size.y))));
    }

    /// The balls in the order they were added.
    pub fn balls_in_order(&self) -> impl Iterator<Item = (BallId, Ball)> {
        let mut order: Vec<_> = self.world.iter().map(|(id, ball)| (ball.tag, id)).collect();
        order.sort_unstable();
        order.into_iter().filter_map(|(_, id)| Some((id, self.world.get(id)?)))
    }

    pub fn paint(&self, id: BallId) -> Paint {
        self.paints.get(id.index()).copied().unwrap_or_default()
    }

    pub(crate) fn add_ball(&mut self, ball: Ball, paint: Paint) -> Result<BallId, Error> {
        if self.world.len() >= MAX_BALLS || self.paints.try_reserve(1).is_err() {
            return Err(Error::Full);
        }
        let id = self.world.add(ball.with_tag(self.added.balls))?;
        self.added.balls += 1;
        store(&mut self.paints, id.index(), paint);
        Ok(id)
    }

    /// Raises or drops the flippers of one key, from the next step on.
    pub fn raise_flippers(&mut self, hand: Hand, raised: bool) {
        self.flippers.raise(hand, raised);
    }

    pub fn has_flippers(&self) -> bool {
        !self.flippers.is_empty()
    }

    /// The typical radius of the ball that a click adds.
    pub(crate) fn click_radius(&self) -> f32 {
        self.click.radius.least().midpoint(self.click.radius.most())
    }

    /// Of the balls that are here, and those that clicks and streams may add.
    pub(crate) fn largest_radius(&self) -> f32 {
        let coming = self.streams.iter().map(|stream| stream.recipe.radius.most());
        let radii = self.world.iter().map(|(_, ball)| ball.radius).chain(coming);
        radii.fold(self.click.radius.most(), f32::max)
    }

    /// Scales the balls that clicks and streams have yet to add.
    pub fn scale_new_balls(&mut self, factor: f32) {
        self.recipes().for_each(|recipe| recipe.scale(factor));
    }

    /// Changes the restitution of the balls that clicks and streams have yet to add.
    pub(crate) fn change_new_restitution(&mut self, change: impl Fn(f32) -> f32) {
        self.recipes().for_each(|recipe| recipe.change_restitution(&change));
    }

    /// Whether there is nothing to see, now or later.
    pub fn is_empty(&self) -> bool {
        let furniture = self.world.obstacle_count() + self.world.attractor_count();
        self.world.is_empty() && furniture == 0 && !self.is_streaming()
    }

    /// Whether a stream has balls still to come.
    pub fn is_streaming(&self) -> bool {
        !self.streams.is_empty()
    }

    /// Nearly all the heap memory that this holds.
    pub fn allocated_bytes(&self) -> usize {
        self.world.allocated_bytes()
            + self.paints.capacity() * size_of::<Paint>()
            + self.obstacle_colors.capacity() * size_of::<Color>()
            + self.link_colors.capacity() * size_of::<Option<Color>>()
            + self.streams.capacity() * size_of::<Spawn>()
    }

    fn recipes(&mut self) -> impl Iterator<Item = &mut Recipe> {
        self.streams.iter_mut().map(|stream| &mut stream.recipe).chain([&mut self.click])
    }

    /// Adds a ball made from `recipe`, with the recipe's colours and force.
    fn add_placed(&mut self, recipe: &Recipe, ball: Ball) -> Result<BallId, Error> {
        let paint = recipe.paint(&ball, self.size(), &mut self.rng);
        let id = self.add_ball(ball, paint)?;
        if let Some(force) = recipe.force(&ball, &mut self.rng) {
            self.world.set_force(id, force)?;
        }
        Ok(id)
    }

    /// `recipe`, with no more of its region than the box has room for.
    fn once_round(&self, recipe: &Recipe) -> Recipe {
        Recipe { region: recipe.region.once_round(Seams::of(&self.world)), ..recipe.clone() }
    }
}

fn empty_world(settings: &Settings) -> Result<HeapWorld, Error> {
    let mut world = HeapWorld::new();
    world.set_bounds(Bounds::new(Vec2::ZERO, settings.size))?;
    for (edge, boundary) in Edge::ALL.into_iter().zip(settings.edges) {
        match boundary {
            Boundary::Periodic => world.set_edge_pair(edge, boundary)?,
            _ => world.set_edge(edge, boundary)?,
        }
    }
    world.set_gravity(settings.gravity)?;
    world.set_drag(settings.drag)?;
    world.set_wind(settings.wind)?;
    world.set_air(settings.air)?;
    world.set_table_friction(settings.table_friction)?;
    world.set_integrator(settings.integrator);
    world.set_collisions(settings.collisions);
    world.set_sleep(settings.sleep);
    world.set_seed(settings.seed);
    Ok(world)
}

/// A scene is within the limits once it is read, so only memory can make its world full.
fn refusal(error: Error) -> SceneError {
    match error {
        Error::Full => SceneError::new("there is not enough memory for this scene"),
        other => SceneError::new(other),
    }
}

fn store<T: Clone>(table: &mut Vec<T>, index: usize, value: T) {
    match table.get_mut(index) {
        Some(slot) => *slot = value,
        None => table.resize(index + 1, value),
    }
}
