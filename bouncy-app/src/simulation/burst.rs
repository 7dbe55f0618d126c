//! Placing all of a spawn's balls at once.

use std::f64::consts::PI;

use bouncy_core::{Ball, Error, SeededRng, vec2};

use super::cover::leaves_less_than;
use super::space::{Scatter, Space};
use super::{Simulation, refusal};
use crate::SceneError;
use crate::scene::recipe::{Arrange, Recipe};

/// Equal discs dropped at random jam when they cover 54.7% of the plane, and slow down well before.
const EASY_TO_SCATTER: f64 = 0.45;
/// Discs of mixed sizes, the largest first, get further, but not this far.
const HOPELESS_TO_SCATTER: f64 = 0.8;
/// The height of a hexagonal lattice's rows, in pitches.
const HEX_ROW: f64 = 0.866_025_403_784_438_7;

/// Sites that a lattice may pass over besides its budget, as when it starts under a pile.
const TAKEN_SITES: usize = 2_000_000;

/// The spots to try for `count` balls before giving up.
fn budget(count: usize) -> usize {
    20_000 + 30 * count
}

impl Simulation {
    pub(super) fn burst(
        &mut self,
        recipe: &Recipe,
        count: usize,
        arrange: Arrange,
    ) -> Result<(), SceneError> {
        let (recipe, mut balls) = (&self.once_round(recipe), Vec::new());
        // Placing them takes as much again, in allocations that would abort and not fail.
        balls.try_reserve_exact(2 * count).map_err(|_| refusal(Error::Full))?;
        balls.shrink_to(count);
        balls.extend((0..count).map(|_| recipe.sample(&mut self.rng)));
        let space = Space::new(&self.world, Space::reach(recipe, self.size()), count, true);
        if count > 0
            && !(Layout { space, recipe, balls: &mut balls }).arrange(arrange, &mut self.rng)
        {
            return Err(SceneError::new(format!(
                "cannot fit {count} without overlap; use fewer or smaller balls, or a larger region"
            )));
        }
        balls
            .into_iter()
            .try_for_each(|ball| self.add_placed(recipe, ball).map(drop))
            .map_err(refusal)
    }
}

/// Balls in need of positions. Each way to give them says whether it found room for all.
struct Layout<'a> {
    space: Space,
    recipe: &'a Recipe,
    balls: &'a mut [Ball],
}

impl Layout<'_> {
    fn arrange(&mut self, arrange: Arrange, rng: &mut SeededRng) -> bool {
        let discs: f64 = self.balls.iter().map(|ball| PI * f64::from(ball.radius).powi(2)).sum();
        if leaves_less_than(&self.space, Space::reach(self.recipe, self.space.size), discs) {
            return false;
        }
        match (arrange, discs / self.area()) {
            (Arrange::Grid | Arrange::Hex, _) => self.lattice(arrange, self.tightest_pitch()),
            (Arrange::Random, ..EASY_TO_SCATTER) => self.scatter(rng) || self.widest_lattice(),
            (Arrange::Random, ..HOPELESS_TO_SCATTER) => self.widest_lattice() || self.scatter(rng),
            (Arrange::Random, _) => self.widest_lattice(),
        }
    }

    fn area(&self) -> f64 {
        if let Some(polygon) = &self.recipe.polygon {
            return polygon.area();
        }
        let radius = self.recipe.radius.most();
        let sides = self.recipe.region.bounds(self.space.size, radius).size();
        f64::from(sides.x.max(2.0 * radius)) * f64::from(sides.y.max(2.0 * radius))
    }

    fn scatter(&mut self, rng: &mut SeededRng) -> bool {
        let count = self.balls.len();
        let mut scatter = Scatter::new(&self.space, self.recipe, count, budget(count));
        let mut largest_first: Vec<&mut Ball> = self.balls.iter_mut().collect();
        largest_first.sort_by(|a, b| b.radius.total_cmp(&a.radius));
        largest_first.into_iter().all(|ball| {
            let is_placed = scatter.place(ball, rng);
            scatter.claim(ball);
            is_placed
        })
    }

    /// A diameter, and enough more that rounding the positions leaves no overlap.
    fn tightest_pitch(&self) -> f64 {
        let radius = self.recipe.radius.most();
        let bounds = self.recipe.region.centers(self.space.size, radius);
        let corners = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
        let farthest = corners.into_iter().map(f32::abs).fold(radius, f32::max);
        2.0 * f64::from(radius) + 4.0 * f64::from(farthest * f32::EPSILON)
    }

    /// Spreads the balls over as much of the region as a hexagonal lattice can.
    fn widest_lattice(&mut self) -> bool {
        self.space.build_tree();
        let tightest = self.tightest_pitch();
        let slack = (self.area() / (HEX_ROW * self.balls.len() as f64)).sqrt() - tightest;
        let shares: &[f64] = if slack > 0.0 { &[0.95, 0.8, 0.6, 0.3, 0.0] } else { &[0.0] };
        shares.iter().any(|share| self.lattice(Arrange::Hex, tightest + share * slack))
    }

    /// Fills rows from the bottom up, passing over the sites that are taken.
    fn lattice(&mut self, arrange: Arrange, pitch: f64) -> bool {
        let centers = self.recipe.region.centers(self.space.size, self.recipe.radius.most());
        let [width, height] = [centers.size().x, centers.size().y].map(f64::from);
        let is_staggered = arrange == Arrange::Hex && width >= pitch / 2.0;
        let (shift, row_height) =
            if is_staggered { (pitch / 2.0, pitch * HEX_ROW) } else { (0.0, pitch) };
        let sites_in = |length: f64, spacing: f64| (length / spacing) as u64 + 1;
        let used = |shift: f64| shift + ((width - shift) / pitch).floor() * pitch;
        let left = f64::from(centers.min.x) + (width - used(0.0).max(used(shift))) / 2.0;
        let row = |row: u64| {
            let shift = shift * (row % 2) as f64;
            let y = f64::from(centers.max.y) - row as f64 * row_height;
            let x = move |column: u64| left + shift + column as f64 * pitch;
            let site = move |column| vec2((x(column) as f32).min(centers.max.x), y as f32);
            (0..sites_in(width - shift, pitch)).map(site)
        };
        let mut sites = (0..sites_in(height, row_height))
            .flat_map(row)
            .take(budget(self.balls.len()) + TAKEN_SITES);
        self.balls.iter_mut().all(|ball| {
            sites.any(|site| {
                ball.position = site;
                self.recipe.admits(ball) && self.space.is_free(ball)
            })
        })
    }
}
