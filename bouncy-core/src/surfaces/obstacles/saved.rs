//! The obstacles in a snapshot. Their tree, and the order of the movers, are the solver's memory.

use super::{NOWHERE, ObstacleBook, Obstacles};
use crate::broadphase::{box_in, item, item_of};
use crate::geometry::{Capsule, Period};
use crate::limits::{MAX_COORDINATE, MAX_OBSTACLES};
use crate::snapshot::{Reader, Roll, Table, Writer, fields, require};
use crate::storage::{Kept, Settings, View};
use crate::surfaces::machines::Stance;
use crate::surfaces::{Piece, rigs_in_use};
use crate::{Bounds, Layers, Obstacle, Shape, Surface, Vec2};

pub(crate) struct PieceRow {
    /// The number of its obstacle's row, and one more than the slot of the next piece.
    row: u32,
    next: u32,
    /// A polyline's segment, at rest.
    ends: [Vec2; 2],
}

struct ObstacleRow {
    slot: u32,
    /// A machine's is at rest.
    shape: Shape,
    velocity: Vec2,
    surface: Surface,
    layers: Layers,
    tag: u64,
    stance: Option<Stance>,
}

/// What the solver remembers of a slot that has been used.
struct Place {
    item: u32,
    next_mover: u32,
    path: Bounds,
    /// Even a free slot is sorted by these.
    ends: [Vec2; 2],
}

fields!(PieceRow { row, next, ends });
fields!(ObstacleRow { slot, shape, velocity, surface, layers, tag, stance });
fields!(Place { item, next_mover, path, ends });

impl ObstacleRow {
    fn at_rest(&self) -> Obstacle {
        let Self { shape, velocity, surface, layers, tag, .. } = *self;
        let plain = Obstacle { velocity, surface, layers, tag, ..Obstacle::new(shape) };
        self.stance.map_or(plain, |stance| stance.drive(plain))
    }
}

fn are_in_range(ends: [Vec2; 2]) -> bool {
    ends.iter().all(|end| end.is_within(MAX_COORDINATE))
}

pub(crate) struct SavedObstacles<'a> {
    pub pieces: Roll<'a, PieceRow>,
    /// The sensors, then the other machines, and then the rest by slot.
    rows: Table<'a, ObstacleRow>,
    pub sensors: usize,
    pub machines: usize,
}

impl<'a> SavedObstacles<'a> {
    pub fn write(out: &mut Writer, book: &ObstacleBook, view: &View) {
        let View { pieces, rigs, obstacle_slots: slots, .. } = *view;
        let rigged = rigs[..rigs_in_use(rigs)].iter().filter_map(|rig| rig.slot());
        let plain = book.slots.taken(slots).map(|(key, _)| key.slot as usize);
        let heads = rigged.chain(plain.filter(|&slot| pieces[slot].rig().is_none()));

        let mut plain_rows = rigs_in_use(rigs)..;
        Roll::write(out, &book.slots, slots, |slot| {
            let Piece { capsule: Capsule { from, to, .. }, next_piece: next, .. } = pieces[slot];
            let row = pieces[slot].rig().or_else(|| plain_rows.next()).unwrap_or_default();
            PieceRow { row: row as u32, next, ends: [from, to] }
        });
        out.table(heads.map(|slot| {
            let piece @ Piece {
                velocity,
                material,
                layers,
                tag,
                capsule: _,
                role: _,
                next_piece: _,
                item: _,
                next_mover: _,
            } = pieces[slot];
            let (shape, stance) = piece.rig().map(|rig| rigs[rig].saved()).unzip();
            let (shape, surface) = (shape.unwrap_or(piece.obstacle().shape), material.surface());
            ObstacleRow { slot: slot as u32, shape, velocity, surface, layers, tag, stance }
        }));
    }

    pub fn read(input: &mut Reader<'a>) -> Option<Self> {
        let pieces = Roll::<PieceRow>::read(input, MAX_OBSTACLES)?;
        let rows = input.table::<ObstacleRow>()?;
        let (mut sensors, mut machines, mut left) = (0, 0, pieces.len());
        for (number, row) in rows.iter().enumerate() {
            let obstacle = row.at_rest();
            obstacle.validate().ok()?;
            require(row.stance.map_or(!obstacle.is_machine(), |stance| stance.is_sound()))?;
            require(!obstacle.sensor || sensors == number)?;
            require(row.stance.is_none() || machines == number)?;
            sensors += usize::from(obstacle.sensor);
            machines += usize::from(row.stance.is_some());

            // A chain that goes round for ever runs out of pieces.
            let (mut next, before) = (Some(row.slot), left);
            while let Some(slot) = next {
                let piece = pieces.get(slot as usize)?;
                require(piece.row as usize == number && are_in_range(piece.ends))?;
                (next, left) = (piece.next.checked_sub(1), left.checked_sub(1)?);
            }
            require(match row.shape {
                Shape::Polyline { closed, .. } => before - left > usize::from(closed),
                shape => before - left == 1 + usize::from(shape.is_halved()),
            })?;
        }
        (left == 0).then_some(Self { pieces, rows, sensors, machines })
    }

    /// Installs the code that they need.
    pub fn link(&self, settings: &mut Settings) {
        if self.machines > 0 {
            settings.link_movers();
        }
        self.rows.iter().for_each(|row| settings.link_for_obstacle(&row.at_rest()));
    }
}

impl ObstacleBook {
    pub fn save(&self, out: &mut Writer, view: &View, kept: &Kept) {
        let Self { slots, followers: _, first_mover, is_laid_out, misplaced } = *self;
        out.put(&(is_laid_out, [first_mover, misplaced]));
        out.table(view.pieces[slots.used()].iter().map(|piece| {
            let Piece { item, next_mover, capsule: Capsule { from, to, .. }, .. } = *piece;
            let path =
                if is_laid_out { box_in(kept.obstacle_boxes, item as usize) } else { NOWHERE };
            Place { item, next_mover, path, ends: [from, to] }
        }));
    }
}

impl Obstacles<'_> {
    /// Fills a blank table.
    pub fn restore(&mut self, saved: &SavedObstacles) {
        self.book.slots = saved.pieces.restore(self.slots);
        self.book.followers = (saved.pieces.len() - saved.rows.len()) as u32;
        for (number, row) in saved.rows.iter().enumerate() {
            let (head, obstacle) = (row.slot as usize, row.at_rest());
            let mut model = Piece::of(&obstacle);
            if let Some(stance) = row.stance {
                self.rigs[number] = stance.rig(head, row.shape);
                model.role = model.role.with_rig(number, self.rigs[number].is_zone());
            }
            let mut next = Some(head);
            while let Some((slot, piece)) = next.and_then(|at| Some((at, saved.pieces.get(at)?))) {
                if row.shape.is_polyline() {
                    [model.capsule.from, model.capsule.to] = piece.ends;
                }
                self.pieces[slot] = Piece { next_piece: piece.next, ..model };
                self.slots[slot].index = row.slot;
                next = self.get(slot).next();
            }
            if self.is_mover(head) {
                self.start_mover(head);
            }
        }
        for slot in self.book.slots.used() {
            (self.pieces[slot].item, self.order[slot]) = (slot as u32, item(Vec2::ZERO, slot));
            self.book.misplaced += 1;
        }
    }

    pub fn recall(&mut self, input: &mut Reader) -> Option<()> {
        let (is_laid_out, [first_mover, misplaced]) = input.take::<(bool, [u32; 2])>()?;
        let (places, used) = (input.table::<Place>()?, self.book.slots.used());
        require(places.len() == used.len())?;
        let (misplaced, movers) = (misplaced.min(MAX_OBSTACLES as u32), self.count_movers()?);
        *self.book = ObstacleBook { is_laid_out, first_mover, misplaced, ..*self.book };
        (0..self.slots.len()).for_each(|at| self.tree.set(at, NOWHERE));
        for (slot, Place { item: at, next_mover, path, ends }) in places.iter().enumerate() {
            require(used.contains(&(at as usize)) && are_in_range(ends))?;
            let (piece, is_taken) = (&mut self.pieces[slot], self.slots[slot].is_taken());
            (piece.item, piece.next_mover) = (at, next_mover);
            if !is_taken {
                [piece.capsule.from, piece.capsule.to] = ends;
            }
            self.order[at as usize] = item(Vec2::ZERO, slot);
            // Only a mover's box is more than its shape gives.
            let is_moving = is_taken && self.is_mover(slot);
            self.tree.set(at as usize, if is_moving { path } else { self.bounds(slot, 0.0) });
        }
        self.tree.refit(0..self.slots.len());
        let has_own_item =
            |slot: usize| item_of(&self.order[self.pieces[slot].item as usize]) == slot;
        require(used.clone().all(has_own_item) && self.count_movers()? == movers)
    }

    /// The length of the list of movers, unless it has anything else or never ends.
    fn count_movers(&self) -> Option<usize> {
        let mut mover = None;
        for count in 0..=self.book.pieces() {
            let Some(slot) = self.next_mover(mover) else { return Some(count) };
            let is_head =
                self.slots.get(slot).is_some_and(|it| it.is_taken() && it.index as usize == slot);
            require(is_head && self.is_mover(slot))?;
            mover = Some(slot);
        }
        None
    }

    /// Whether a contact may name this: a piece that stops balls, or an image of one.
    pub fn can_be_touched(&self, name: usize, period: Period) -> bool {
        let (image, slot) = (name / MAX_OBSTACLES, name % MAX_OBSTACLES);
        (image == 0 || period.images().any(|it| it == image))
            && self.slots.get(slot).is_some_and(|it| it.is_taken())
            && !self.get(slot).is_zone()
    }
}
