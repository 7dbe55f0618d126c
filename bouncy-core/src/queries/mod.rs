//! Finding what is where between steps. The trees only propose, and one exact test decides with
//! them or without, so a scan gives the same bits.

mod cast;
mod near;
mod sweep;

pub(crate) use cast::cast;
pub(crate) use near::{BallsNear, InOrder, ObstaclesNear};

use crate::broadphase::{Reader, Seeker, item_of};
use crate::geometry::Period;
use crate::simd::Row;
use crate::storage::{Settings, View};
use crate::surfaces::Part;
use crate::{Bounds, Storage, Vec2, World, vec2};

/// A box is taken to be larger by this part of the coordinates involved, so that rounding hides
/// nothing from an exact test.
const ROUNDING: f32 = 2e-6;
/// While all balls are within this part of a period of the box, the images next to it suffice.
const NEXT_DOOR: f32 = 2.0 * Period::OVERHANG;

/// The arrays of a world's two trees.
#[derive(Clone, Copy)]
pub struct Trees<'a> {
    pub(crate) ball_boxes: &'a [f32],
    pub(crate) obstacle_boxes: &'a [f32],
    pub(crate) obstacle_order: &'a [Row],
}

/// A world, as queries read it.
#[derive(Clone, Copy)]
pub(crate) struct Atlas<'a> {
    view: View<'a>,
    settings: &'a Settings,
    period: Period,
    balls: usize,
    /// The slots from these on have never been taken.
    ball_slots: usize,
    piece_slots: usize,
    is_laid_out: bool,
    #[cfg(not(small))]
    trees: Trees<'a>,
}

/// A box, as large as rounding may make it for a test with coordinates up to `scale`.
#[inline(always)]
pub(crate) fn blurred(area: Bounds, reach: f32, scale: f32) -> Bounds {
    // An empty box, whose corners are the wrong way round, stays empty.
    let far = area.max.greater(-area.min).greater(Vec2::ZERO);
    area.padded(reach + ROUNDING * (far.x + far.y + scale))
}

impl<'a> Atlas<'a> {
    #[inline]
    pub fn of<S: Storage + ?Sized>(World { state, storage }: &'a World<S>) -> Self {
        let view = storage.view();
        Self {
            view,
            settings: &state.settings,
            period: state.settings.period(),
            balls: state.bodies.slots().len(),
            ball_slots: state.bodies.slots().used().end,
            piece_slots: state.obstacles.slots_used(),
            is_laid_out: state.obstacles.is_laid_out(),
            #[cfg(not(small))]
            trees: storage.trees(),
        }
    }

    #[inline(always)]
    fn trees(&self) -> Option<Trees<'a>> {
        #[cfg(small)]
        return None;
        #[cfg(not(small))]
        Some(self.trees)
    }

    /// It has a box for each of the first balls, or for none.
    fn ball_tree(&self) -> Option<Reader<'a>> {
        let tree = Reader::charted(self.trees()?.ball_boxes);
        let (period, Bounds { min, max }) = (self.period.0, self.settings.bounds);
        let is_next_door = |area: Bounds| {
            let beyond = (min - area.min).greater(area.max - max) - period * NEXT_DOOR;
            (period.x == 0.0 || beyond.x <= 0.0) && (period.y == 0.0 || beyond.y <= 0.0)
        };
        (!self.period.repeats() || tree.is_all(is_next_door)).then_some(tree)
    }

    /// The balls that a query tests one by one wherever it is, and the same for pieces.
    #[cfg(feature = "lane-choice")]
    pub fn scanned(&self) -> [usize; 2] {
        let boxed = self.ball_tree().map_or(0, |tree| tree.count());
        [
            self.balls.saturating_sub(boxed),
            self.obstacle_tree().map_or(self.pieces().count(), |_| 0),
        ]
    }

    fn obstacle_tree(&self) -> Option<Reader<'a>> {
        let boxes = self.trees().filter(|_| self.is_laid_out)?.obstacle_boxes;
        Some(Reader::new(boxes, self.view.obstacle_slots.len()))
    }

    /// The slot at an item of the obstacles' tree, if it has a piece.
    fn piece_at(&self, item: usize) -> Option<usize> {
        let slot = item_of(self.trees()?.obstacle_order[..self.piece_slots].get(item)?);
        self.view.obstacle_slots[slot].is_taken().then_some(slot)
    }

    fn pieces(&self) -> impl Iterator<Item = usize> {
        (0..self.piece_slots).filter(|&slot| self.view.obstacle_slots[slot].is_taken())
    }

    fn part(&self, slot: usize) -> Part<'a> {
        Part::of(&self.view.pieces[slot], self.view.rigs)
    }

    /// The slot of the obstacle that a piece belongs to.
    fn owner(&self, slot: usize) -> usize {
        self.view.obstacle_slots[slot].index as usize
    }

    /// From a point in the box to the nearest image of a ball's centre.
    #[inline(always)]
    fn offset(&self, point: Vec2, kept: Vec2) -> Vec2 {
        if !self.period.repeats() {
            return kept - point;
        }
        let offset = self.settings.fold(kept) - point;
        offset - self.period.whole(offset)
    }

    /// The box and the images next to it, as numbers of periods.
    fn laps(&self) -> impl Iterator<Item = Vec2> + Clone + use<> {
        let images = self.period.repeats().then(|| self.period.images()).into_iter().flatten();
        core::iter::once(Vec2::ZERO).chain(images.map(|image| Period(vec2(1.0, 1.0)).shift(image)))
    }

    /// A point as the image so many periods away sees it.
    #[inline]
    fn seen_from(&self, laps: Vec2, point: Vec2) -> Vec2 {
        point - vec2(laps.x * self.period.0.x, laps.y * self.period.0.y)
    }

    /// Visits at least the slots of the pieces within `reach` of a point, and none of their images,
    /// until `visit` gives false.
    pub fn pieces_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(usize) -> bool) {
        match self.obstacle_tree() {
            Some(tree) => {
                let visit = |item| self.piece_at(item).is_none_or(&mut visit);
                tree.search(&mut Around::new(self, point, reach, visit));
            }
            None => _ = self.pieces().all(visit),
        }
    }
}

/// Seeks the items within a distance of a point, until `visit` gives false.
struct Around<F> {
    point: Vec2,
    reach: f32,
    scale: f32,
    visit: F,
    goes_on: bool,
}

impl<F: FnMut(usize) -> bool> Around<F> {
    fn new(atlas: &Atlas, point: Vec2, reach: f32, visit: F) -> Self {
        let reach = reach.max(0.0);
        let scale = point.taxicab() + reach + atlas.period.0.taxicab();
        Self { point, reach, scale, visit, goes_on: true }
    }
}

impl<F: FnMut(usize) -> bool> Seeker for Around<F> {
    #[inline(always)]
    fn distance(&self, area: Bounds) -> Option<f32> {
        let point = Bounds::new(self.point, self.point);
        blurred(area, self.reach, self.scale).contains(point).then_some(0.0)
    }

    fn horizon(&self) -> f32 {
        if self.goes_on { 0.0 } else { f32::NEG_INFINITY }
    }

    fn visit(&mut self, item: usize) {
        self.goes_on = (self.visit)(item);
    }
}
