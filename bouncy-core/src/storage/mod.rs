//! Where a world's arrays live. Both storages lend plain slices to one non-generic engine.

mod annex;
#[cfg(feature = "alloc")]
mod array;
mod fixed;
#[cfg(feature = "alloc")]
mod heap;
#[cfg(feature = "alloc")]
mod heap_annex;
mod ledger;
mod room;
mod saved;
mod scratch;
mod state;

pub(crate) use annex::{Annex, AnnexBook, AnnexMemory, AnnexView, Fitting, Needs};
pub use fixed::{Fixed, FixedWorld};
#[cfg(feature = "alloc")]
pub use heap::{Heap, HeapWorld};
pub use room::{Room, Rooms};
pub(crate) use saved::Choices;
pub(crate) use scratch::{
    ENTRIES_A_BALL, Entry, LINKED_SCRATCH_ROWS, SCRATCH_ROWS, Scratch, Words,
};
pub(crate) use state::{Settings, State};

use crate::bodies::Details;
use crate::events::Record;
use crate::impacts::{Agenda, Due};
use crate::islands::LargeIslands;
use crate::simd::Row;
use crate::slots::Slot;
use crate::step::Machinery;
use crate::surfaces::{ObstacleMemory, Piece, Rig};
use core::ops::{Deref, DerefMut};

/// The memory behind a [`World`](crate::World). It is sealed: name it only to write code that
/// takes a world of any storage by value. By reference, `&mut World` already takes both.
pub trait Storage: sealed::Lend + Send + Sync + 'static {}

pub(crate) mod sealed {
    pub trait Lend {
        fn view(&self) -> super::View<'_>;
        fn memory(&mut self) -> super::Memory<'_>;
        #[cfg(not(small))]
        fn trees(&self) -> crate::queries::Trees<'_>;
        /// The annex, if it is open.
        fn annex(&self) -> Option<super::AnnexView<'_>>;
        /// The contact list's ends and values.
        fn contact_list(&self) -> (&[u32], &[f32]);
        /// `None` until `linkage::ROOMS` is used, so that firmware which never saves links only that.
        fn kept(&self) -> Option<super::Kept<'_>>;
        /// Each of these makes room if it can, and says whether there is room.
        fn reserve_balls(&mut self, count: usize) -> bool;
        fn reserve_obstacles(&mut self, count: usize) -> bool;
        fn reserve_machines(&mut self, count: usize, sensors: usize) -> bool;
        fn open_annex(&mut self, needs: super::Needs) -> bool;
        fn reserve_for_step(&mut self, colliding: bool) -> bool;
    }
}

/// The arrays that reading a world needs.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) columns: &'a [f32],
    pub(crate) flags: &'a [u32],
    pub(crate) details: &'a [Details],
    pub(crate) ball_slots: &'a [Slot],
    pub(crate) pieces: &'a [Piece],
    pub(crate) rigs: &'a [Rig],
    pub(crate) machinery: Option<&'static Machinery>,
    pub(crate) obstacle_slots: &'a [Slot],
    pub(crate) records: &'a [Record],
}

/// The further arrays that saving a world needs.
#[derive(Clone, Copy, Default)]
pub struct Kept<'a> {
    pub(crate) work_columns: &'a [f32],
    pub(crate) plans: &'a [f32],
    pub(crate) ball_boxes: &'a [f32],
    pub(crate) contact_ends: &'a [u32],
    pub(crate) contact_values: &'a [f32],
    pub(crate) obstacle_boxes: &'a [f32],
    pub(crate) sightings: &'a [u8],
}

/// Every array. Those that only collisions use are sized by `reserve_for_step`.
pub struct Memory<'a> {
    pub(crate) columns: &'a mut [f32],
    pub(crate) flags: &'a mut [u32],
    pub(crate) details: &'a mut [Details],
    pub(crate) ball_slots: &'a mut [Slot],
    pub(crate) work_columns: &'a mut [f32],
    pub(crate) rows: &'a mut [Row],
    /// These two are there only once the annex is open.
    pub(crate) plans: &'a mut [f32],
    pub(crate) annex: Option<&'a mut (dyn Annex + 'static)>,
    pub(crate) ball_boxes: &'a mut [f32],
    pub(crate) agendas: &'a mut [Agenda],
    pub(crate) dues: &'a mut [Due],
    pub(crate) contact_ends: Growable<'a, u32>,
    pub(crate) contact_values: Growable<'a, f32>,
    pub(crate) obstacles: ObstacleMemory<'a>,
    pub(crate) sightings: &'a mut [u8],
    pub(crate) records: Growable<'a, Record>,
    /// Only a world with room for a large island links this.
    pub(crate) large_islands: Option<&'static LargeIslands>,
}

/// An array that may have to grow in the middle of a step.
pub(crate) enum Growable<'a, T> {
    Fixed(&'a mut [T]),
    #[cfg(feature = "alloc")]
    Heap(&'a mut array::Array<T>),
}

impl<T: Copy + Default> Growable<'_, T> {
    /// Lengthens each of its `columns` to `length`, and says whether that was possible.
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub fn grow(&mut self, columns: usize, length: usize) -> bool {
        match self {
            Self::Fixed(_) => false,
            #[cfg(feature = "alloc")]
            Self::Heap(items) => items.lengthen(columns, length),
        }
    }
}

impl<T> Deref for Growable<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Fixed(items) => items,
            #[cfg(feature = "alloc")]
            Self::Heap(items) => items,
        }
    }
}

impl<T> DerefMut for Growable<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Fixed(items) => items,
            #[cfg(feature = "alloc")]
            Self::Heap(items) => items,
        }
    }
}

/// Cuts an array into columns of equal length, and gives them out in turn.
pub(crate) struct Cutter<'a, T> {
    rest: &'a mut [T],
    length: usize,
}

impl<'a, T> Cutter<'a, T> {
    #[inline]
    pub fn new(items: &'a mut [T], columns: usize) -> Self {
        Self { length: items.len() / columns, rest: items }
    }

    #[inline]
    pub fn whole(&mut self) -> &'a mut [T] {
        self.rest.split_off_mut(..self.length).unwrap_or_default()
    }

    /// Columns of one known length need no bounds checks in a loop.
    #[cfg_attr(not(small), inline(always))]
    pub fn first(&mut self, count: usize) -> &'a mut [T] {
        &mut self.whole()[..count]
    }
}

/// All `N` columns at once.
#[inline]
pub(crate) fn columns<T, const N: usize>(items: &mut [T]) -> [&mut [T]; N] {
    let mut cutter = Cutter::new(items, N);
    core::array::from_fn(|_| cutter.whole())
}
