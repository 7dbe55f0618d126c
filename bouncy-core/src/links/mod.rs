//! Rods, ropes and springs.
//!
//! Linked balls form a *group*. One that touches nothing, and whose rods and ropes form trees with
//! an anchor each at most, *flies*: its true path is worked out for the whole frame, and each ball
//! takes the parabola with the same ends. Any other goes to the solver, where its rods and ropes
//! are as soft as contacts.

mod blow;
mod flight;
mod groups;
mod path;
mod saved;
mod soft;
mod strand;
mod table;
mod tree;
#[cfg(feature = "lane-choice")]
mod validate;

pub(crate) use blow::Blow;
pub(crate) use groups::{Bar, Group, NODES_A_LINK, Node};
pub(crate) use saved::Pull;
pub(crate) use strand::{Strand, strands_of};
pub(crate) use table::{Welds, are_welded};

use crate::bodies::Bodies;
use crate::forces::{ForceBook, Source};
use crate::slots::{Slot, SlotBook};
use crate::storage::{AnnexMemory, Fitting};

#[derive(Clone, Copy)]
pub(crate) struct LinkBook {
    pub slots: SlotBook,
    /// Zero until the groups, nodes and bars have been worked out from the links as they are.
    groups: u32,
    /// It is false between frames.
    is_hurried: bool,
}

impl LinkBook {
    pub const EMPTY: Self = Self { slots: SlotBook::EMPTY, groups: 0, is_hurried: false };

    pub fn len(&self) -> usize {
        self.slots.len()
    }
}

/// The links, and the balls that they join.
pub(crate) struct Links<'s, 'a> {
    bodies: &'s mut Bodies<'a>,
    book: &'s mut LinkBook,
    fittings: &'s mut [Fitting],
    forces: &'s ForceBook,
    sources: &'s [Source],
    strands: &'s mut [Strand],
    slots: &'s mut [Slot],
    groups: &'s mut [Group],
    nodes: &'s mut [Node],
    bars: &'s mut [Bar],
}

impl<'a> Links<'_, 'a> {
    #[inline]
    pub fn of<R: Default>(bodies: &mut Bodies<'a>, run: impl FnOnce(&mut Links<'_, 'a>) -> R) -> R {
        bodies.with_annex(|bodies, annex| {
            let AnnexMemory {
                book,
                fittings,
                sources,
                strands,
                link_slots: slots,
                groups,
                nodes,
                bars,
                ..
            } = annex;
            run(&mut Links {
                bodies,
                book: &mut book.links,
                forces: &book.forces,
                sources,
                fittings,
                strands,
                slots,
                groups,
                nodes,
                bars,
            })
        })
    }
}
