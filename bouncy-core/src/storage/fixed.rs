//! Inline storage.

use super::room::sealed::Arrays;
use super::{
    Annex, AnnexView, Growable, Kept, Memory, Needs, Rooms, State, Storage, View, sealed::Lend,
};
use crate::World;
use crate::bodies::{COLUMNS, Details, WORK_COLUMNS};
use crate::broadphase::TREE_FLOATS;
use crate::events::Record;
use crate::impacts::{Agenda, Due};
use crate::islands::LargeIslands;
use crate::simd::Row;
use crate::slots::Slot;
use crate::step::{MACHINERY, Machinery};
use crate::surfaces::{ObstacleMemory, Piece, Rig};

/// A world of at most `BALLS` balls and `OBSTACLES` obstacles, held inline with no allocator.
///
/// Each segment of a polyline takes one of the `OBSTACLES`, and an arc that is not a ring takes two.
/// Up to `MACHINES` of the obstacles may be [machines](crate::Obstacle::is_machine), which take 116
/// bytes more each, and one for each ball. With none, their code is not linked. Links and forces
/// other than gravity and drag need a [`Room`](crate::Room) as the last parameter.
///
/// It records `EVENTS` + 8 impacts, crossings and drained balls a step, and has contacts enough for any pile
/// of equal balls. With the default `EVENTS` it takes 384 bytes a ball, 132 an obstacle and under
/// 1 KiB besides. A new one is all zeros, so as a `static` it costs no flash. As a local it
/// lies on the stack, so for more than about a thousand balls use a `HeapWorld`.
///
/// ```
/// use bouncy_core::{Ball, Error, FixedWorld, vec2};
///
/// let mut world = FixedWorld::<1>::new();
/// world.add(Ball::new(vec2(0.0, 0.0), 0.5))?;
/// assert_eq!(world.add(Ball::new(vec2(2.0, 0.0), 0.5)), Err(Error::Full));
/// # Ok::<(), Error>(())
/// ```
pub type FixedWorld<
    const BALLS: usize,
    const OBSTACLES: usize = 0,
    const EVENTS: usize = BALLS,
    const MACHINES: usize = 0,
    R = (),
> = World<Fixed<BALLS, OBSTACLES, EVENTS, MACHINES, R>>;

/// The storage of a [`FixedWorld`].
pub struct Fixed<
    const BALLS: usize,
    const OBSTACLES: usize = 0,
    const EVENTS: usize = BALLS,
    const MACHINES: usize = 0,
    R: Rooms = (),
> {
    columns: [[f32; COLUMNS]; BALLS],
    flags: [u32; BALLS],
    details: [Details; BALLS],
    ball_slots: [Slot; BALLS],
    work_columns: [[f32; WORK_COLUMNS]; BALLS],
    room: R::Arrays<BALLS>,
    ball_boxes: [[f32; TREE_FLOATS]; BALLS],
    agendas: [Agenda; BALLS],
    dues: [Due; BALLS],
    // 3.5 contacts a ball. Equal balls near enough to be listed form a planar graph, which has
    // fewer than three edges a vertex.
    contact_ends: [[u32; 7]; BALLS],
    contact_values: [[f32; 32]; BALLS],
    pieces: [Piece; OBSTACLES],
    obstacle_slots: [Slot; OBSTACLES],
    obstacle_order: [Row; OBSTACLES],
    obstacle_boxes: [[f32; TREE_FLOATS]; OBSTACLES],
    rigs: [Rig; MACHINES],
    sightings: [[u8; BALLS]; MACHINES],
    records: [Record; EVENTS],
}

impl<
    const BALLS: usize,
    const OBSTACLES: usize,
    const EVENTS: usize,
    const MACHINES: usize,
    R: Rooms,
> Fixed<BALLS, OBSTACLES, EVENTS, MACHINES, R>
{
    const MACHINERY: Option<&'static Machinery> =
        if MACHINES > 0 { Some(&MACHINERY) } else { None };
}

/// Array by array, so that `clone_from` between two statics puts no world on the stack.
macro_rules! clone_arrays {
    ($($array:ident)*) => {
        impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize, const MACHINES: usize, R: Rooms> Clone for Fixed<BALLS, OBSTACLES, EVENTS, MACHINES, R> {
            fn clone(&self) -> Self {
                Self { room: self.room, $($array: self.$array,)* }
            }

            fn clone_from(&mut self, source: &Self) {
                self.room = source.room;
                $(self.$array.copy_from_slice(&source.$array);)*
            }
        }
    };
}

clone_arrays! {
    columns flags details ball_slots work_columns ball_boxes agendas dues
    contact_ends contact_values pieces obstacle_slots obstacle_order obstacle_boxes rigs sightings
    records
}

impl<
    const BALLS: usize,
    const OBSTACLES: usize,
    const EVENTS: usize,
    const MACHINES: usize,
    R: Rooms,
> FixedWorld<BALLS, OBSTACLES, EVENTS, MACHINES, R>
{
    /// The most balls that this world can hold.
    #[must_use]
    pub const fn capacity(&self) -> usize {
        BALLS
    }

    /// An empty world with no gravity and no box.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            state: State::NEW,
            storage: Fixed {
                columns: [[0.0; COLUMNS]; BALLS],
                flags: [0; BALLS],
                details: [Details::BLANK; BALLS],
                ball_slots: [Slot::BLANK; BALLS],
                work_columns: [[0.0; WORK_COLUMNS]; BALLS],
                room: Arrays::BLANK,
                ball_boxes: [[0.0; TREE_FLOATS]; BALLS],
                agendas: [Agenda::BLANK; BALLS],
                dues: [Due::BLANK; BALLS],
                contact_ends: [[0; 7]; BALLS],
                contact_values: [[0.0; 32]; BALLS],
                pieces: [Piece::BLANK; OBSTACLES],
                obstacle_slots: [Slot::BLANK; OBSTACLES],
                obstacle_order: [[0.0; 4]; OBSTACLES],
                obstacle_boxes: [[0.0; TREE_FLOATS]; OBSTACLES],
                rigs: [Rig::BLANK; MACHINES],
                sightings: [[0; BALLS]; MACHINES],
                records: [Record::BLANK; EVENTS],
            },
        }
    }
}

impl<
    const BALLS: usize,
    const OBSTACLES: usize,
    const EVENTS: usize,
    const MACHINES: usize,
    R: Rooms,
> Default for FixedWorld<BALLS, OBSTACLES, EVENTS, MACHINES, R>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<
    const BALLS: usize,
    const OBSTACLES: usize,
    const EVENTS: usize,
    const MACHINES: usize,
    R: Rooms,
> core::fmt::Debug for Fixed<BALLS, OBSTACLES, EVENTS, MACHINES, R>
{
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Fixed<{BALLS}, {OBSTACLES}, {EVENTS}, {MACHINES}>")
    }
}

impl<
    const BALLS: usize,
    const OBSTACLES: usize,
    const EVENTS: usize,
    const MACHINES: usize,
    R: Rooms,
> Storage for Fixed<BALLS, OBSTACLES, EVENTS, MACHINES, R>
{
}

impl<
    const BALLS: usize,
    const OBSTACLES: usize,
    const EVENTS: usize,
    const MACHINES: usize,
    R: Rooms,
> Lend for Fixed<BALLS, OBSTACLES, EVENTS, MACHINES, R>
{
    #[inline]
    fn view(&self) -> View<'_> {
        View {
            columns: self.columns.as_flattened(),
            flags: &self.flags,
            details: &self.details,
            ball_slots: &self.ball_slots,
            pieces: &self.pieces,
            rigs: &self.rigs,
            machinery: Self::MACHINERY,
            obstacle_slots: &self.obstacle_slots,
            records: &self.records,
        }
    }

    #[cfg(not(small))]
    #[inline]
    fn trees(&self) -> crate::queries::Trees<'_> {
        crate::queries::Trees {
            ball_boxes: self.ball_boxes.as_flattened(),
            obstacle_boxes: self.obstacle_boxes.as_flattened(),
            obstacle_order: &self.obstacle_order,
        }
    }

    fn annex(&self) -> Option<AnnexView<'_>> {
        self.room.annex().map(Annex::view)
    }

    fn contact_list(&self) -> (&[u32], &[f32]) {
        (self.contact_ends.as_flattened(), self.contact_values.as_flattened())
    }

    fn kept(&self) -> Option<Kept<'_>> {
        crate::linkage::ROOMS.is_used().then(|| Kept {
            work_columns: self.work_columns.as_flattened(),
            plans: self.room.plans(),
            ball_boxes: self.ball_boxes.as_flattened(),
            contact_ends: self.contact_ends.as_flattened(),
            contact_values: self.contact_values.as_flattened(),
            obstacle_boxes: self.obstacle_boxes.as_flattened(),
            sightings: self.sightings.as_flattened(),
        })
    }

    fn memory(&mut self) -> Memory<'_> {
        if BALLS >= crate::pool::Patches::FEWEST_BALLS {
            crate::linkage::PATCHES.note_use();
        }
        let (rows, plans, annex) = self.room.lend();
        Memory {
            columns: self.columns.as_flattened_mut(),
            flags: &mut self.flags,
            details: &mut self.details,
            ball_slots: &mut self.ball_slots,
            work_columns: self.work_columns.as_flattened_mut(),
            rows,
            plans,
            annex,
            ball_boxes: self.ball_boxes.as_flattened_mut(),
            agendas: &mut self.agendas,
            dues: &mut self.dues,
            contact_ends: Growable::Fixed(self.contact_ends.as_flattened_mut()),
            contact_values: Growable::Fixed(self.contact_values.as_flattened_mut()),
            obstacles: ObstacleMemory {
                pieces: &mut self.pieces,
                slots: &mut self.obstacle_slots,
                order: &mut self.obstacle_order,
                boxes: self.obstacle_boxes.as_flattened_mut(),
                rigs: &mut self.rigs,
                machinery: Self::MACHINERY,
            },
            sightings: self.sightings.as_flattened_mut(),
            records: Growable::Fixed(&mut self.records),
            large_islands: const { LargeIslands::for_capacity(BALLS) },
        }
    }

    fn reserve_balls(&mut self, count: usize) -> bool {
        count <= BALLS
    }

    fn reserve_obstacles(&mut self, count: usize) -> bool {
        count <= OBSTACLES
    }

    fn reserve_machines(&mut self, count: usize, _sensors: usize) -> bool {
        if MACHINES > 0 {
            crate::linkage::MACHINES.note_use();
        }
        count <= MACHINES
    }

    fn open_annex(&mut self, needs: Needs) -> bool {
        self.room.open(needs)
    }

    fn reserve_for_step(&mut self, _colliding: bool) -> bool {
        true
    }
}
