//! A uniform grid of capsules, which keeps placing and checking linear in the number of balls.

use crate::geometry::Capsule;
use bouncy_core::{Bounds, Vec2, vec2};

const MOST_CELLS_A_SIDE: f32 = 64.0;

pub struct Grid {
    origin: Vec2,
    cell: f32,
    last: [usize; 2],
    cells: Vec<Vec<usize>>,
    capsules: Vec<Capsule>,
}

impl Grid {
    /// Whatever lies outside `bounds` belongs to the nearest cell.
    pub fn new(bounds: Bounds, least_cell: f32) -> Self {
        let size = bounds.size();
        let cell = least_cell.max(size.x.max(size.y) / MOST_CELLS_A_SIDE);
        let last = [size.x, size.y].map(|side| (side / cell) as usize);
        let cells = vec![Vec::new(); (last[0] + 1) * (last[1] + 1)];
        Self { origin: bounds.min, cell, last, cells, capsules: Vec::new() }
    }

    /// Capsules are numbered in the order of their insertion.
    pub fn insert(&mut self, capsule: Capsule) {
        let [[left, bottom], [right, top]] = self.span(capsule.bounds());
        for row in bottom..=top {
            for column in left..=right {
                // A slanted segment misses most of the cells in its box.
                let middle = self.origin + vec2(column as f32 + 0.5, row as f32 + 0.5) * self.cell;
                let is_rim = column % self.last[0].max(1) == 0 || row % self.last[1].max(1) == 0;
                if is_rim || capsule.distance(middle) <= self.cell {
                    self.cells[row * (self.last[0] + 1) + column].push(self.capsules.len());
                }
            }
        }
        self.capsules.push(capsule);
    }

    /// Visits every capsule that reaches into `area`, some more than once, and a few that do not.
    pub fn visit(&self, area: Bounds, mut visit: impl FnMut(usize, &Capsule)) {
        let [[left, bottom], [right, top]] = self.span(area);
        for row in bottom..top + 1 {
            for column in left..right + 1 {
                for &index in &self.cells[row * (self.last[0] + 1) + column] {
                    visit(index, &self.capsules[index]);
                }
            }
        }
    }

    pub fn is_clear_of(&self, disc: Capsule) -> bool {
        let mut is_clear = true;
        self.visit(disc.bounds(), |_, other| is_clear &= other.distance(disc.from) >= disc.radius);
        is_clear
    }

    fn span(&self, area: Bounds) -> [[usize; 2]; 2] {
        [area.min, area.max].map(|corner| {
            let [x, y]: [f32; 2] = ((corner - self.origin) / self.cell).into();
            [(x as usize).min(self.last[0]), (y as usize).min(self.last[1])]
        })
    }
}
