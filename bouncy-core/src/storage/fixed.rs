//! Inline storage.

use super::{Memory, Pool, SCRATCH_ROWS, State, Storage, View, sealed::Lend};
use crate::World;
use crate::bodies::{COLUMNS, Details, WORK_COLUMNS};
use crate::broadphase::TREE_FLOATS;
use crate::events::Record;
use crate::impacts::{Agenda, Due};
use crate::islands::LargeIslands;
use crate::simd::Row;
use crate::slots::Slot;
use crate::surfaces::Placed;

/// A world of at most `BALLS` balls and `OBSTACLES` obstacles, held inline with no allocator.
///
/// It records `EVENTS` + 8 impacts and drained balls a step, and has contacts enough for any pile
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
pub type FixedWorld<const BALLS: usize, const OBSTACLES: usize = 0, const EVENTS: usize = BALLS> =
    World<Fixed<BALLS, OBSTACLES, EVENTS>>;

/// The storage of a [`FixedWorld`].
pub struct Fixed<const BALLS: usize, const OBSTACLES: usize = 0, const EVENTS: usize = BALLS> {
    columns: [[f32; COLUMNS]; BALLS],
    flags: [u32; BALLS],
    details: [Details; BALLS],
    ball_slots: [Slot; BALLS],
    work_columns: [[f32; WORK_COLUMNS]; BALLS],
    rows: [[Row; SCRATCH_ROWS]; BALLS],
    ball_boxes: [[f32; TREE_FLOATS]; BALLS],
    agendas: [Agenda; BALLS],
    dues: [Due; BALLS],
    // 3.5 contacts a ball. Equal balls near enough to be listed form a planar graph, which has
    // fewer than three edges a vertex.
    contact_ends: [[u32; 7]; BALLS],
    contact_values: [[f32; 32]; BALLS],
    obstacles: [Placed; OBSTACLES],
    obstacle_slots: [Slot; OBSTACLES],
    obstacle_order: [Row; OBSTACLES],
    obstacle_boxes: [[f32; TREE_FLOATS]; OBSTACLES],
    records: [Record; EVENTS],
}

/// Array by array, so that `clone_from` between two statics puts no world on the stack.
macro_rules! clone_arrays {
    ($($array:ident)*) => {
        impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> Clone for Fixed<BALLS, OBSTACLES, EVENTS> {
            fn clone(&self) -> Self {
                Self { $($array: self.$array,)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$array.copy_from_slice(&source.$array);)*
            }
        }
    };
}

clone_arrays! {
    columns flags details ball_slots work_columns rows ball_boxes agendas dues
    contact_ends contact_values obstacles obstacle_slots obstacle_order obstacle_boxes records
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize>
    FixedWorld<BALLS, OBSTACLES, EVENTS>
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
                rows: [[[0.0; 4]; SCRATCH_ROWS]; BALLS],
                ball_boxes: [[0.0; TREE_FLOATS]; BALLS],
                agendas: [Agenda::BLANK; BALLS],
                dues: [Due::BLANK; BALLS],
                contact_ends: [[0; 7]; BALLS],
                contact_values: [[0.0; 32]; BALLS],
                obstacles: [Placed::BLANK; OBSTACLES],
                obstacle_slots: [Slot::BLANK; OBSTACLES],
                obstacle_order: [[0.0; 4]; OBSTACLES],
                obstacle_boxes: [[0.0; TREE_FLOATS]; OBSTACLES],
                records: [Record::BLANK; EVENTS],
            },
        }
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> Default
    for FixedWorld<BALLS, OBSTACLES, EVENTS>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> core::fmt::Debug
    for Fixed<BALLS, OBSTACLES, EVENTS>
{
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Fixed<{BALLS}, {OBSTACLES}, {EVENTS}>")
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> Storage
    for Fixed<BALLS, OBSTACLES, EVENTS>
{
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> Lend
    for Fixed<BALLS, OBSTACLES, EVENTS>
{
    #[inline]
    fn view(&self) -> View<'_> {
        View {
            columns: self.columns.as_flattened(),
            flags: &self.flags,
            details: &self.details,
            ball_slots: &self.ball_slots,
            obstacles: &self.obstacles,
            obstacle_slots: &self.obstacle_slots,
            records: &self.records,
        }
    }

    fn memory(&mut self) -> Memory<'_> {
        Memory {
            columns: self.columns.as_flattened_mut(),
            flags: &mut self.flags,
            details: &mut self.details,
            ball_slots: &mut self.ball_slots,
            work_columns: self.work_columns.as_flattened_mut(),
            rows: self.rows.as_flattened_mut(),
            ball_boxes: self.ball_boxes.as_flattened_mut(),
            agendas: &mut self.agendas,
            dues: &mut self.dues,
            contact_ends: Pool::Fixed(self.contact_ends.as_flattened_mut()),
            contact_values: Pool::Fixed(self.contact_values.as_flattened_mut()),
            obstacles: &mut self.obstacles,
            obstacle_slots: &mut self.obstacle_slots,
            obstacle_order: &mut self.obstacle_order,
            obstacle_boxes: self.obstacle_boxes.as_flattened_mut(),
            records: Pool::Fixed(&mut self.records),
            large_islands: const { LargeIslands::for_capacity(BALLS) },
        }
    }

    fn reserve_balls(&mut self, count: usize) -> bool {
        count <= BALLS
    }

    fn reserve_obstacles(&mut self, count: usize) -> bool {
        count <= OBSTACLES
    }

    fn reserve_for_step(&mut self, _colliding: bool) -> bool {
        true
    }
}
