//! Finding free spots for new balls.

use bouncy_core::{Ball, Boundary, Bounds, Edge, HeapWorld, SeededRng, Vec2, vec2};
use rstar::{AABB, RTree, RTreeObject};

use super::solid::{Solid, envelope};
use crate::scene::recipe::Recipe;
use crate::seams::Seams;

/// Below this many new balls, scanning what is near beats building a tree of it.
const WORTH_A_TREE: usize = 8;

/// What a world already has in the way of new balls.
pub struct Space {
    /// One of these two is empty.
    scanned: Vec<Solid>,
    indexed: RTree<Solid>,
    pub size: Vec2,
    gravity: Vec2,
    walls: Vec<Edge>,
    seams: Seams,
}

impl Space {
    /// The space for `count` balls within `area`. Other balls count only if `among_balls`.
    pub fn new(world: &HeapWorld, area: AABB<[f32; 2]>, count: usize, among_balls: bool) -> Self {
        use rstar::Envelope;
        let balls = among_balls.then(|| world.iter()).into_iter().flatten();
        let balls = balls.map(|(_, ball)| Solid::disc(ball.position, ball.radius));
        // A pocket stops nothing either, but a ball put there would be gone at once.
        let obstacles = world.obstacles().filter(|(_, it)| it.pocket || !it.sensor);
        let obstacles = obstacles.flat_map(|(id, it)| Solid::of_obstacle(world, id, it.shape));
        let seams = Seams::of(world);
        let area = with_images(area, seams);
        let images = |solid: Solid| seams.neighbours().map(move |shift| solid.shifted(shift));
        let near = balls
            .chain(obstacles)
            .flat_map(images)
            .filter(|it| it.envelope().intersects(&area))
            .collect();
        let (scanned, indexed) = match count < WORTH_A_TREE {
            true => (near, RTree::new()),
            false => (Vec::new(), RTree::bulk_load(near)),
        };
        let is_wall = |edge: &Edge| matches!(world.edge(*edge), Boundary::Wall(_));
        Self {
            scanned,
            indexed,
            size: world.bounds().map_or(Vec2::ZERO, |bounds| bounds.max),
            gravity: world.gravity(),
            walls: Edge::ALL.into_iter().filter(is_wall).collect(),
            seams,
        }
    }

    /// Everywhere that a recipe's balls can reach as they are placed.
    pub fn reach(recipe: &Recipe, size: Vec2) -> AABB<[f32; 2]> {
        let radius = recipe.radius.most();
        let bounds = recipe.region.bounds(size, radius);
        envelope(bounds.min, bounds.max, 2.0 * radius)
    }

    pub fn solids(&self) -> impl Iterator<Item = &Solid> {
        self.indexed.iter().chain(&self.scanned)
    }

    /// For when many spots are to be tried after all.
    pub fn build_tree(&mut self) {
        if !self.scanned.is_empty() {
            self.indexed = RTree::bulk_load(std::mem::take(&mut self.scanned));
        }
    }

    pub fn is_free(&self, ball: &Ball) -> bool {
        let ball = &ball.with_position(self.seams.fold(ball.position));
        let around = envelope(ball.position, ball.position, ball.radius);
        let mut near = self.indexed.locate_in_envelope_intersecting(&around).chain(&self.scanned);
        self.walls.iter().all(|&wall| self.stays_put(ball, wall))
            && !near.any(|it| it.overlaps(ball))
    }

    /// Whether the world would leave a ball where it is, being inside the wall or on its way in.
    fn stays_put(&self, ball: &Ball, wall: Edge) -> bool {
        let normal = wall.normal();
        let corner = if normal.x + normal.y > 0.0 { Vec2::ZERO } else { self.size };
        ball.position.dot(normal) >= corner.dot(normal) + ball.radius
            || ball.velocity.dot(normal) > 0.0
            || self.gravity.dot(normal) * ball.gravity_scale > 0.0
    }
}

/// `area`, or where it goes over a seam, all that a ball anywhere along that axis can touch.
fn with_images(area: AABB<[f32; 2]>, seams: Seams) -> AABB<[f32; 2]> {
    let (mut lower, mut upper, margin) = (area.lower(), area.upper(), seams.radius_limit());
    for (axis, period) in [seams.period.x, seams.period.y].into_iter().enumerate() {
        if period > 0.0 && (lower[axis] < 0.0 || upper[axis] > period) {
            (lower[axis], upper[axis]) = (-margin, period + margin);
        }
    }
    AABB::from_corners(lower, upper)
}

/// Throws balls at random into a region, keeping those that land clear of everything.
pub struct Scatter<'a> {
    space: &'a Space,
    recipe: &'a Recipe,
    /// Tries left for all the balls together, which keeps the time linear.
    tries: usize,
    /// A grid over the region, with cells at least one diameter wide.
    bounds: Bounds,
    cells: [usize; 2],
    /// For each cell, the last ball to land in it.
    last: Vec<Option<u32>>,
    landed: Vec<Landed>,
}

struct Landed {
    center: Vec2,
    radius: f32,
    /// The ball before it in the same cell.
    previous: Option<u32>,
}

impl<'a> Scatter<'a> {
    pub fn new(space: &'a Space, recipe: &'a Recipe, count: usize, tries: usize) -> Self {
        let radius = recipe.radius.most();
        let bounds = recipe.region.bounds(space.size, radius);
        let sides = bounds.size();
        let cell = (2.0 * radius).max((sides.x * sides.y / count.max(1) as f32).sqrt());
        let cells = [sides.x, sides.y].map(|side| ((side / cell) as usize).min(count).max(1));
        let last = vec![None; cells[0] * cells[1]];
        Self { space, recipe, tries, bounds, cells, last, landed: Vec::new() }
    }

    /// Moves `ball` to a free spot, unless the tries run out first.
    pub fn place(&mut self, ball: &mut Ball, rng: &mut SeededRng) -> bool {
        let Bounds { min, max, .. } = self.recipe.region.centers(self.space.size, ball.radius);
        while self.tries > 0 {
            self.tries -= 1;
            let mut between = |low, high| rng.uniform(low, high).min(high);
            ball.position = vec2(between(min.x, max.x), between(min.y, max.y));
            if !self.is_taken(ball) && self.recipe.admits(ball) && self.space.is_free(ball) {
                return true;
            }
        }
        false
    }

    /// Keeps later balls clear of this one.
    pub fn claim(&mut self, ball: &Ball) {
        let [column, row] = self.cell_of(ball.position);
        let previous = self.last[row * self.cells[0] + column].replace(self.landed.len() as u32);
        self.landed.push(Landed { center: ball.position, radius: ball.radius, previous });
    }

    fn cell_of(&self, point: Vec2) -> [usize; 2] {
        let (offset, sides) = (point - self.bounds.min, self.bounds.size());
        let index = |share: f32, cells: usize| ((share * cells as f32) as usize).min(cells - 1);
        [index(offset.x / sides.x, self.cells[0]), index(offset.y / sides.y, self.cells[1])]
    }

    fn is_taken(&self, ball: &Ball) -> bool {
        let [column, row] = self.cell_of(ball.position);
        let around = |index: usize, cells: usize| index.saturating_sub(1)..cells.min(index + 2);
        let landed = |index: Option<u32>| index.map(|index| &self.landed[index as usize]);
        around(row, self.cells[1])
            .flat_map(|row| &self.last[row * self.cells[0]..][around(column, self.cells[0])])
            .flat_map(|&last| std::iter::successors(landed(last), |it| landed(it.previous)))
            .any(|other| (other.center - ball.position).length() < other.radius + ball.radius)
    }
}
