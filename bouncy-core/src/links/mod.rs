//! Rods, ropes and springs.

mod groups;
mod strand;
mod table;

pub(crate) use groups::{Bar, Group, NODES_A_LINK, Node};
pub(crate) use strand::{Strand, strands_of};

use crate::bodies::Bodies;
use crate::slots::{Slot, SlotBook};
use crate::storage::{AnnexMemory, Fitting};

#[derive(Clone, Copy)]
pub(crate) struct LinkBook {
    pub slots: SlotBook,
    /// Zero until the groups, nodes and bars have been worked out from the links as they are.
    groups: u32,
}

impl LinkBook {
    pub const EMPTY: Self = Self { slots: SlotBook::EMPTY, groups: 0 };

    pub fn len(&self) -> usize {
        self.slots.len()
    }
}

/// The links, and the balls that they join.
pub(crate) struct Links<'s, 'a> {
    bodies: &'s mut Bodies<'a>,
    book: &'s mut LinkBook,
    fittings: &'s mut [Fitting],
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
                book, fittings, strands, link_slots: slots, groups, nodes, bars, ..
            } = annex;
            run(&mut Links {
                bodies,
                book: &mut book.links,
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
