//! Growing storage.

use super::array::Array;
use super::heap_annex::HeapAnnex;
use super::{
    Annex, AnnexView, Growable, Kept, LINKED_SCRATCH_ROWS, Memory, Needs, SCRATCH_ROWS, State,
    Storage, View, sealed::Lend,
};
use crate::World;
use crate::bodies::{COLUMNS, Details, PLAN_COLUMNS, WORK_COLUMNS};
use crate::broadphase::TREE_FLOATS;
use crate::contacts::{CONTACT_ENDS, CONTACT_VALUES};
use crate::events::{Record, Sightings};
use crate::impacts::{Agenda, Due};
use crate::islands::LargeIslands;
use crate::simd::Row;
use crate::slots::Slot;
use crate::step::MACHINERY;
use crate::surfaces::{ObstacleMemory, Piece, Rig, widen_tree};

/// A world that grows as things are added. It needs the `alloc` feature.
///
/// It never runs out of contacts or event records. The first step after it has grown reserves
/// 3.5 contacts and one event a ball; later steps allocate only if they need more than that.
/// Running out of memory is [`Error::Full`](crate::Error::Full) or a refused step, not an abort.
///
/// ```
/// use bouncy_core::{Ball, HeapWorld, vec2};
///
/// let mut world = HeapWorld::new();
/// for n in 0..1000 {
///     world.add(Ball::new(vec2(n as f32, 0.0), 0.4))?;
/// }
/// assert_eq!(world.len(), 1000);
/// # Ok::<(), bouncy_core::Error>(())
/// ```
pub type HeapWorld = World<Heap>;

macro_rules! heap {
    (lasting { $($kept:ident: $kept_type:ty,)* } scratch { $($scratch:ident: $scratch_type:ty,)* }) => {
        /// The storage of a [`HeapWorld`].
        pub struct Heap {
            $($kept: Array<$kept_type>,)*
            $($scratch: Array<$scratch_type>,)*
            annex: HeapAnnex,
        }

        impl Heap {
            const EMPTY: Self = Self { annex: HeapAnnex::EMPTY, $($kept: Array::EMPTY,)* $($scratch: Array::EMPTY,)* };

            fn allocated_bytes(&self) -> usize {
                self.annex.allocated_bytes() $(+ self.$kept.allocated_bytes())*
                    $(+ self.$scratch.allocated_bytes())*
            }
        }

        /// Scratch holds nothing between steps, so a clone leaves it out.
        impl Clone for Heap {
            fn clone(&self) -> Self {
                Self { annex: self.annex.clone(), $($kept: self.$kept.clone(),)* $($scratch: Array::EMPTY,)* }
            }

            fn clone_from(&mut self, source: &Self) {
                self.annex.clone_from(&source.annex);
                $(self.$kept.clone_from(&source.$kept);)*
            }
        }
    };
}

heap! {
    lasting {
        columns: f32,
        flags: u32,
        details: Details,
        ball_slots: Slot,
        work_columns: f32,
        plans: f32,
        ball_boxes: f32,
        contact_ends: u32,
        contact_values: f32,
        pieces: Piece,
        obstacle_slots: Slot,
        obstacle_order: Row,
        obstacle_boxes: f32,
        rigs: Rig,
        sightings: u8,
        records: Record,
    }
    scratch {
        rows: Row,
        agendas: Agenda,
        dues: Due,
    }
}

impl HeapWorld {
    /// An empty world with no gravity and no box. It allocates nothing yet.
    #[must_use]
    pub const fn new() -> Self {
        Self { state: State::NEW, storage: Heap::EMPTY }
    }

    /// The heap memory that the world holds, in bytes.
    #[must_use]
    pub fn allocated_bytes(&self) -> usize {
        self.storage.allocated_bytes()
    }
}

impl Default for HeapWorld {
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for Heap {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Heap").field("allocated_bytes", &self.allocated_bytes()).finish()
    }
}

/// A quarter more than `count`, rounded to an odd number of cache lines of floats so that columns
/// fall in different cache sets.
pub(super) fn roomy(count: usize) -> usize {
    (((count + count / 4) / 16 + 1) | 1) * 16
}

impl Heap {
    fn reserve_fittings(&mut self, capacity: usize) -> bool {
        self.plans.lengthen(1, PLAN_COLUMNS * capacity) && self.annex.reserve_balls(capacity)
    }
}

impl Storage for Heap {}

impl Lend for Heap {
    #[inline]
    fn view(&self) -> View<'_> {
        View {
            columns: &self.columns,
            flags: &self.flags,
            details: &self.details,
            ball_slots: &self.ball_slots,
            pieces: &self.pieces,
            rigs: &self.rigs,
            machinery: Some(&MACHINERY),
            obstacle_slots: &self.obstacle_slots,
            records: &self.records,
        }
    }

    #[cfg(not(small))]
    #[inline]
    fn trees(&self) -> crate::queries::Trees<'_> {
        crate::queries::Trees {
            ball_boxes: &self.ball_boxes,
            obstacle_boxes: &self.obstacle_boxes,
            obstacle_order: &self.obstacle_order,
        }
    }

    fn annex(&self) -> Option<AnnexView<'_>> {
        self.annex.book.is_open.then(|| self.annex.view())
    }

    fn contact_list(&self) -> (&[u32], &[f32]) {
        (&self.contact_ends, &self.contact_values)
    }

    fn kept(&self) -> Option<Kept<'_>> {
        crate::linkage::ROOMS.is_used().then(|| Kept {
            work_columns: &self.work_columns,
            plans: &self.plans,
            ball_boxes: &self.ball_boxes,
            contact_ends: &self.contact_ends,
            contact_values: &self.contact_values,
            obstacle_boxes: &self.obstacle_boxes,
            sightings: &self.sightings,
        })
    }

    fn memory(&mut self) -> Memory<'_> {
        crate::linkage::PATCHES.note_use();
        Memory {
            columns: &mut self.columns,
            flags: &mut self.flags,
            details: &mut self.details,
            ball_slots: &mut self.ball_slots,
            work_columns: &mut self.work_columns,
            rows: &mut self.rows,
            plans: &mut self.plans,
            annex: self.annex.book.is_open.then_some(&mut self.annex),
            ball_boxes: &mut self.ball_boxes,
            agendas: &mut self.agendas,
            dues: &mut self.dues,
            contact_ends: Growable::Heap(&mut self.contact_ends),
            contact_values: Growable::Heap(&mut self.contact_values),
            obstacles: ObstacleMemory {
                pieces: &mut self.pieces,
                slots: &mut self.obstacle_slots,
                order: &mut self.obstacle_order,
                boxes: &mut self.obstacle_boxes,
                rigs: &mut self.rigs,
                machinery: Some(&MACHINERY),
            },
            sightings: &mut self.sightings,
            records: Growable::Heap(&mut self.records),
            large_islands: LargeIslands::for_capacity(usize::MAX),
        }
    }

    fn reserve_balls(&mut self, count: usize) -> bool {
        let capacity = roomy(count);
        // The sightings' columns are as long as the slots, so the two grow together or not at all.
        let columns = self.sightings.len().checked_div(self.ball_slots.len()).unwrap_or(0);
        // The flags grow last, so their length is a capacity that every other array has.
        count <= self.flags.len()
            || self.columns.lengthen(COLUMNS, capacity)
                && self.details.lengthen(1, capacity)
                && self.sightings.reserve(columns.saturating_mul(capacity))
                && self.ball_slots.lengthen(1, capacity)
                && (columns == 0 || self.sightings.lengthen(columns, capacity))
                && (!self.annex.book.is_open || self.reserve_fittings(capacity))
                && self.flags.lengthen(1, capacity)
    }

    fn reserve_obstacles(&mut self, count: usize) -> bool {
        let (old, capacity) = (self.obstacle_slots.len(), roomy(count));
        let has_grown = count > old
            && self.pieces.lengthen(1, capacity)
            && self.obstacle_order.lengthen(1, capacity)
            && self.obstacle_boxes.lengthen(4, capacity * TREE_FLOATS / 4)
            && self.obstacle_slots.lengthen(1, capacity);
        if has_grown {
            widen_tree(&mut self.obstacle_boxes, old, capacity);
        }
        has_grown || count <= old
    }

    fn reserve_machines(&mut self, count: usize, sensors: usize) -> bool {
        crate::linkage::MACHINES.note_use();
        let columns = sensors.div_ceil(Sightings::SENSORS_A_COLUMN);
        (count <= self.rigs.len() || self.rigs.lengthen(1, roomy(count)))
            && (sensors == 0
                || self.reserve_balls(1)
                    && self.sightings.lengthen(1, columns.saturating_mul(self.ball_slots.len())))
    }

    fn open_annex(&mut self, needs: Needs) -> bool {
        crate::linkage::ROOMS.note_use();
        self.annex.book.is_open |= self.reserve_fittings(self.flags.len());
        self.annex.book.is_open && self.annex.reserve(needs)
    }

    fn reserve_for_step(&mut self, colliding: bool) -> bool {
        let balls = self.flags.len();
        let contacts = balls * 7 / 2;
        let rows = if self.annex.book.links.len() > 0 { LINKED_SCRATCH_ROWS } else { SCRATCH_ROWS };
        self.records.reserve(balls + 256)
            && (!colliding
                || self.work_columns.lengthen(WORK_COLUMNS, balls)
                    && self.rows.lengthen(1, rows * balls)
                    && self.ball_boxes.lengthen(4, balls * TREE_FLOATS / 4)
                    && self.agendas.lengthen(1, balls)
                    && self.dues.lengthen(1, balls)
                    && self.contact_ends.lengthen(CONTACT_ENDS, contacts)
                    && self.contact_values.lengthen(CONTACT_VALUES, contacts))
    }
}
