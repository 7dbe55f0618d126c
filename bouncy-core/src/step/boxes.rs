//! Keeping the balls in spatial order, with a box in the tree around each one's path.

use super::edges::Margins;
use super::forces::Field;
use super::foresight::LOOKOUT;
use super::motion::hull;
use super::{Engine, Fence, sweep};
use crate::simd::{Kernel, Lanes, Wide};
use crate::store::{Balls, flags, item, item_of, sort_in_space};

/// What a sort costs for each ball, in visits to a leaf.
const SORT_COST: f32 = 2.5;

/// Boxes each ball's path. Those near an edge become alert, and those too fast to box become rovers.
struct BoundPaths<'t> {
    boxes: [&'t mut [f32]; 4],
    field: Field,
    edges: Margins,
    duration: f32,
    leash: f32,
}

impl Kernel<Balls<'_>> for BoundPaths<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let (start, radius) = (balls.positions::<L>(at), L::load(balls.radius, at));
        let velocity = balls.velocities::<L>(at).only(L::lacks(balls.flags, at, flags::INERT));
        let is_fast =
            (radius * L::splat(LOOKOUT)).below(velocity.taxicab() * L::splat(self.duration));
        let time = L::splat(self.duration).unless(is_fast);
        let acceleration = self.field.on_all_but::<L>(flags::STEADY, balls, at);
        let end = start + (velocity + acceleration * (time * L::splat(0.5))) * time;
        let (low, high) = hull(start, velocity, end, time);

        let reach = radius * L::splat(1.001 + self.leash);
        let [min_x, min_y, max_x, max_y] = &mut self.boxes;
        (low - Wide { x: reach, y: reach }).store(min_x, min_y, at);
        (high + Wide { x: reach, y: reach }).store(max_x, max_y, at);
        (radius * L::splat(self.leash)).store(balls.slack, at);
        L::mark(balls.flags, at, flags::ROVING | flags::ALERT, flags::ROVING, is_fast);
        L::mark(balls.flags, at, 0, flags::ALERT, self.edges.is_near(low, high, reach));
    }
}

impl Engine<'_> {
    /// Boxes the next `duration` of each path, and `leash` radii around it.
    pub(super) fn bound_paths(&mut self, duration: f32, leash: f32) {
        let (tree, awake) = (&mut self.tree, self.census.awake.clone());
        let boxes = [&mut *tree.min_x, tree.min_y, tree.max_x, tree.max_y];
        let kernel = BoundPaths {
            boxes,
            field: self.field,
            edges: Fence::edges(self.settings).margins(0.0),
            duration,
            leash,
        };
        sweep::working(self.settings.backend, &mut self.balls, awake.clone(), kernel);
        self.tree.refit(awake);
    }

    /// Makes the tree whole after the caller's edits, and sorts the balls when that would pay.
    #[cfg_attr(small, inline(never))]
    pub(super) fn tidy(&mut self) {
        let len = self.len();
        if self.census.misplaced > (len / 8).min(128)
            || self.census.wasted_visits > SORT_COST * len as f32
        {
            self.sort_balls();
        } else if !self.census.reshaped {
            return;
        }
        self.reshape();
        self.bound_paths(0.0, 0.0);
        let Balls { radius, gravity_scale, flags, .. } = &self.balls;
        self.census.mean_radius =
            radius[..len].iter().fold(0.0, |sum, radius| sum + radius) / len.max(1) as f32;
        self.census.largest_gravity_scale =
            gravity_scale[..len].iter().fold(0.0, |most, scale| scale.abs().greater(most));
        let is_awake = |word: &u32| word & flags::ASLEEP == 0;
        let end = flags[..len].iter().rposition(is_awake).map_or(0, |last| last + 1);
        self.census.awake = flags[..end].iter().position(is_awake).unwrap_or(0)..end;
        self.census.reshaped = false;
    }

    fn sort_balls(&mut self) {
        let len = self.len();
        self.contacts.name_by_slot(self.balls.details);
        for ball in 0..len {
            self.balls.places[ball] = item(self.balls.position(ball), ball);
        }
        sort_in_space(&mut self.balls.places[..len]);
        let (sources, spare) = self.queue.scratch()[..2 * len].split_at_mut(len);
        for (source, row) in sources.iter_mut().zip(&*self.balls.places) {
            *source = item_of(row) as u32;
        }
        self.balls.permute(sources, spare);
        (self.census.misplaced, self.census.sorted_visits, self.census.wasted_visits) =
            (0, 0.0, 0.0);
    }

    /// Counts the visits beyond what the same search took just after the last sort.
    pub(super) fn note_visits(&mut self, visits: usize, leaves: usize) {
        let each = visits as f32 / leaves.max(1) as f32;
        if self.census.sorted_visits == 0.0 {
            self.census.sorted_visits = each;
        }
        self.census.wasted_visits +=
            (each - self.census.sorted_visits).greater(0.0) * leaves as f32;
    }
}
