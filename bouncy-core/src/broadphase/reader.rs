//! Searching a [`Tree`] through a shared borrow, nearest box first.

use super::tree::LEVELS;
use super::{Chart, FAN, Tree};
use crate::{Bounds, vec2};

/// What a [`Reader`] is searched for.
pub(crate) trait Seeker {
    /// How far away a box is, unless nothing in it can matter.
    fn distance(&self, area: Bounds) -> Option<f32>;
    /// The distance beyond which nothing matters any longer.
    fn horizon(&self) -> f32;
    fn visit(&mut self, item: usize);
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    columns: [&'a [f32]; 4],
    /// How far an item may reach out of its box.
    slack: f32,
    starts: [u32; LEVELS + 1],
    top: usize,
}

impl<'a> Reader<'a> {
    /// The balls' tree, as far as its [`Chart`] vouches for it.
    pub fn charted(floats: &'a [f32]) -> Self {
        let Chart { count, slack } = Chart::read(Self::columns(floats)[3]);
        Self { slack, ..Self::new(floats, count) }
    }

    pub fn new(floats: &'a [f32], count: usize) -> Self {
        let Tree { starts, top, .. } = Tree::new(&mut [], count);
        Self { columns: Self::columns(floats), slack: 0.0, starts, top }
    }

    fn columns(floats: &[f32]) -> [&[f32]; 4] {
        let length = floats.len() / 4;
        core::array::from_fn(|column| &floats[column * length..][..length])
    }

    pub fn count(&self) -> usize {
        self.starts[1] as usize
    }

    /// Whether `holds` is true of boxes that cover every item.
    pub fn is_all(&self, holds: impl Fn(Bounds) -> bool) -> bool {
        (self.starts[self.top]..self.starts[self.top + 1]).all(|at| holds(self.get(at as usize)))
    }

    #[inline]
    fn get(&self, at: usize) -> Bounds {
        let [min_x, min_y, max_x, max_y] = self.columns.map(|column| column[at]);
        Bounds::new(vec2(min_x, min_y), vec2(max_x, max_y)).padded(self.slack)
    }

    pub fn search(&self, seeker: &mut impl Seeker) {
        self.search_group(self.top, 0, seeker);
    }

    fn search_group(&self, level: usize, group: usize, seeker: &mut impl Seeker) {
        let start = self.starts[level] as usize + group * FAN;
        let (mut found, mut count) = ([(0.0, 0); FAN], 0);
        for (child, at) in (start..(start + FAN).min(self.starts[level + 1] as usize)).enumerate() {
            let Some(distance) = seeker.distance(self.get(at)) else { continue };
            let mut place = count;
            while place > 0 && distance < found[place - 1].0 {
                found[place] = found[place - 1];
                place -= 1;
            }
            (found[place], count) = ((distance, group * FAN + child), count + 1);
        }
        for &(distance, child) in &found[..count] {
            if distance > seeker.horizon() {
                return;
            }
            match level.checked_sub(1) {
                Some(below) => self.search_group(below, child, seeker),
                None => seeker.visit(child),
            }
        }
    }
}
