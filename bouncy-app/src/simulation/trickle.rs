//! Adding balls while the scene runs: streams and clicks.
//!
//! With collisions off, these need no room among the other balls.

use bouncy_core::{Ball, BallId, Vec2, vec2};

use super::Simulation;
use super::solid::envelope;
use super::space::{Scatter, Space};
use crate::SceneError;
use crate::limits::{MAX_BALLS, too_many};
use crate::scene::recipe::{Flow, Recipe, Region, Timing};
use crate::seams::Seams;

/// The spots to try for each ball.
const TRIES: usize = 24;
/// π (3 - √5), the turn between the seeds of a sunflower, which spreads tries evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

impl Simulation {
    /// Adds the scene's `[click]` ball, at or near `at` unless the scene has a place for it. Gives
    /// `None` if there is no room.
    pub fn click(&mut self, at: Vec2) -> Option<BallId> {
        let recipe = self.click.clone();
        if recipe.region != Region::Pointer {
            return self.trickle(&recipe, 1).pop();
        }
        let ball = recipe.sample(&mut self.rng);
        let ball = self.near(at, ball)?;
        self.add_placed(&recipe, ball).ok()
    }

    /// `ball` at the first free spot on a spiral out from `at`, inside the box.
    fn near(&mut self, at: Vec2, ball: Ball) -> Option<Ball> {
        let (inside, seams) =
            (Region::BOX.centers(self.size(), ball.radius), Seams::of(&self.world));
        // A ball may lie on a seam.
        let (min, max) =
            (seams.along(inside.min, |_, _| 0.0), seams.along(inside.max, |_, side| side));
        let clamp = |point: Vec2| vec2(point.x.clamp(min.x, max.x), point.y.clamp(min.y, max.y));
        let at = clamp(at);
        let distance = |turn: usize| ball.radius * (turn as f32).sqrt();
        let area = envelope(at, at, distance(TRIES) + ball.radius);
        let space = Space::new(&self.world, area, 1, self.world.collisions_enabled());
        let start = self.rng.uniform(0.0, std::f32::consts::TAU);
        let spot =
            |turn| at + Vec2::from_angle(start + GOLDEN_ANGLE * turn as f32) * distance(turn);
        (0..TRIES)
            .map(|turn| ball.with_position(clamp(spot(turn))))
            .find(|ball| space.is_free(ball))
    }

    /// Refuses an endless stream that would fill the world to its limit within one step, with
    /// balls that then all meet. One whose region is too small for that waits for room instead.
    pub(super) fn check_stream(&self, recipe: &Recipe, flow: Flow) -> Result<(), SceneError> {
        let due = flow.per_second / f64::from(self.rate);
        let diameter = 2.0 * recipe.radius.most();
        let sides = recipe.region.bounds(self.size(), recipe.radius.most()).size();
        let room = f64::from((sides.x / diameter).max(1.0) * (sides.y / diameter).max(1.0));
        if flow.count.is_none()
            && self.world.collisions_enabled()
            && due.min(room) > MAX_BALLS as f64
        {
            let limit = too_many(MAX_BALLS, "balls in a single step");
            return Err(SceneError::new(limit + "; lower it, raise world.rate, or give a count"));
        }
        Ok(())
    }

    pub(super) fn run_streams(&mut self) {
        let mut streams = std::mem::take(&mut self.streams);
        streams.retain_mut(|stream| match &mut stream.timing {
            Timing::Stream(flow) => {
                self.run_stream(&stream.recipe, flow);
                flow.count != Some(0)
            }
            Timing::Burst { .. } => false,
        });
        self.streams = streams;
    }

    /// Adds the balls that fall due during the coming step. A blocked stream waits, and does not
    /// hurry afterwards.
    fn run_stream(&mut self, recipe: &Recipe, flow: &mut Flow) {
        let dt = 1.0 / f64::from(self.rate);
        // Rounding must not bring a ball forward that is due just as the step ends.
        let due = ((dt * (1.0 - 1e-6) - flow.start) * flow.per_second).ceil() as u64;
        let due = due.min(flow.count.unwrap_or(u64::MAX));
        let room = MAX_BALLS.saturating_sub(self.world.len()) as u64;
        let added = match due.min(room) as usize {
            0 => 0,
            count => self.supply(|it| it.trickle(recipe, count)).len() as u64,
        };
        flow.count = flow.count.map(|count| count - added);
        flow.start = (flow.start + added as f64 / flow.per_second - dt).max(0.0);
    }

    /// Adds up to `count` balls in the recipe's region.
    fn trickle(&mut self, recipe: &Recipe, count: usize) -> Vec<BallId> {
        let (recipe, collisions) = (&self.once_round(recipe), self.world.collisions_enabled());
        let space = Space::new(&self.world, Space::reach(recipe, self.size()), count, collisions);
        let mut scatter = Scatter::new(&space, recipe, count, TRIES * count.min(1 << 16) + count);
        let add = |_| {
            let mut ball = recipe.sample(&mut self.rng);
            scatter.place(&mut ball, &mut self.rng).then_some(())?;
            if collisions {
                scatter.claim(&ball);
            }
            self.add_placed(recipe, ball).ok()
        };
        (0..count).map_while(add).collect()
    }
}
