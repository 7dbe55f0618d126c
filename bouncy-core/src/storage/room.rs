//! The optional part of a fixed world.

use super::ledger::FixedLedger;
use super::{
    Annex, AnnexBook, AnnexMemory, AnnexView, Fitting, LINKED_SCRATCH_ROWS, Needs, SCRATCH_ROWS,
};
use crate::bodies::PLAN_COLUMNS;
use crate::forces::Source;
use crate::links::{Bar, Group, NODES_A_LINK, Node, Strand, Welds};
use crate::simd::Row;
use crate::slots::Slot;
use crate::step::{FORCE_CODE, ForceCode, LINK_CODE, LinkCode, TOUCH_CODE, TouchCode};
use crate::touching::Ledger;
use sealed::{Arrays, Furnish};

/// Room in a [`FixedWorld`](crate::FixedWorld) for so many [links](crate::Link) and
/// [attractors](crate::Attractor). Any room also allows air resistance, table friction and steady
/// forces. A world without one refuses all these as [`Error::Full`](crate::Error::Full), and links
/// none of their code.
///
/// `TOUCHES` is how many touches it can [track](crate::World::set_touch_tracking), at 56 bytes each.
/// That counts those that last, and those that end in one step. Allow four for each ball of a pile.
///
/// ```
/// use bouncy_core::{FixedWorld, Room};
///
/// let mut table = FixedWorld::<16, 0, 16, 0, Room>::new();
/// table.set_table_friction(0.2)?;
/// # Ok::<(), bouncy_core::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Room<const LINKS: usize = 0, const ATTRACTORS: usize = 0, const TOUCHES: usize = 0>;

/// A [`Room`], or `()` for none. It is sealed.
pub trait Rooms: Furnish + 'static {}

impl Rooms for () {}
impl<const LINKS: usize, const ATTRACTORS: usize, const TOUCHES: usize> Rooms
    for Room<LINKS, ATTRACTORS, TOUCHES>
{
}

pub(super) mod sealed {
    use super::{Annex, Needs, Row};

    pub trait Furnish {
        type Arrays<const BALLS: usize>: Arrays;
    }

    /// The scratch rows, and whatever else a room adds.
    pub trait Arrays: Copy + Send + Sync {
        const BLANK: Self;

        fn annex(&self) -> Option<&(dyn Annex + 'static)>;
        fn plans(&self) -> &[f32];
        /// The rows, the plans and the annex.
        fn lend(&mut self) -> (&mut [Row], &mut [f32], Option<&mut (dyn Annex + 'static)>);
        fn open(&mut self, needs: Needs) -> bool;
    }
}

#[derive(Clone, Copy)]
pub struct Bare<const BALLS: usize>([[Row; SCRATCH_ROWS]; BALLS]);

impl Furnish for () {
    type Arrays<const BALLS: usize> = Bare<BALLS>;
}

impl<const BALLS: usize> Arrays for Bare<BALLS> {
    const BLANK: Self = Self([[[0.0; 4]; SCRATCH_ROWS]; BALLS]);

    fn annex(&self) -> Option<&(dyn Annex + 'static)> {
        None
    }

    fn plans(&self) -> &[f32] {
        &[]
    }

    #[inline(always)]
    fn lend(&mut self) -> (&mut [Row], &mut [f32], Option<&mut (dyn Annex + 'static)>) {
        (self.0.as_flattened_mut(), &mut [], None)
    }

    fn open(&mut self, _: Needs) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub struct Furnished<const BALLS: usize, A> {
    rows: [[Row; LINKED_SCRATCH_ROWS]; BALLS],
    plans: [[f32; PLAN_COLUMNS]; BALLS],
    annex: A,
}

#[derive(Clone, Copy)]
pub struct FixedAnnex<
    const BALLS: usize,
    const LINKS: usize,
    const ATTRACTORS: usize,
    const TOUCHES: usize,
> {
    book: AnnexBook,
    fittings: [Fitting; BALLS],
    sources: [Source; ATTRACTORS],
    source_slots: [Slot; ATTRACTORS],
    strands: [Strand; LINKS],
    link_slots: [Slot; LINKS],
    groups: [Group; LINKS],
    nodes: [[Node; NODES_A_LINK]; LINKS],
    bars: [Bar; LINKS],
    ledger: FixedLedger<BALLS, TOUCHES>,
}

impl<const LINKS: usize, const ATTRACTORS: usize, const TOUCHES: usize> Furnish
    for Room<LINKS, ATTRACTORS, TOUCHES>
{
    type Arrays<const BALLS: usize> =
        Furnished<BALLS, FixedAnnex<BALLS, LINKS, ATTRACTORS, TOUCHES>>;
}

impl<const BALLS: usize, const LINKS: usize, const ATTRACTORS: usize, const TOUCHES: usize> Arrays
    for Furnished<BALLS, FixedAnnex<BALLS, LINKS, ATTRACTORS, TOUCHES>>
{
    const BLANK: Self = Self {
        rows: [[[0.0; 4]; LINKED_SCRATCH_ROWS]; BALLS],
        plans: [[0.0; PLAN_COLUMNS]; BALLS],
        annex: FixedAnnex {
            book: AnnexBook::EMPTY,
            fittings: [Fitting::BLANK; BALLS],
            sources: [Source::BLANK; ATTRACTORS],
            source_slots: [Slot::BLANK; ATTRACTORS],
            strands: [Strand::BLANK; LINKS],
            link_slots: [Slot::BLANK; LINKS],
            groups: [Group::BLANK; LINKS],
            nodes: [[Node::BLANK; NODES_A_LINK]; LINKS],
            bars: [Bar::BLANK; LINKS],
            ledger: FixedLedger::BLANK,
        },
    };

    fn annex(&self) -> Option<&(dyn Annex + 'static)> {
        self.annex.book.is_open.then_some(&self.annex)
    }

    fn plans(&self) -> &[f32] {
        self.plans.as_flattened()
    }

    fn lend(&mut self) -> (&mut [Row], &mut [f32], Option<&mut (dyn Annex + 'static)>) {
        let annex = self.annex.book.is_open.then_some(&mut self.annex as _);
        (self.rows.as_flattened_mut(), self.plans.as_flattened_mut(), annex)
    }

    fn open(&mut self, needs: Needs) -> bool {
        crate::linkage::ROOMS.note_use();
        self.annex.book.is_open = true;
        needs.links <= LINKS && needs.attractors <= ATTRACTORS && needs.touches <= TOUCHES
    }
}

impl<const BALLS: usize, const LINKS: usize, const ATTRACTORS: usize, const TOUCHES: usize> Annex
    for FixedAnnex<BALLS, LINKS, ATTRACTORS, TOUCHES>
{
    fn view(&self) -> AnnexView<'_> {
        let Self { book, fittings, sources, source_slots, strands, link_slots, .. } = self;
        AnnexView {
            book,
            fittings,
            sources,
            source_slots,
            strands,
            link_slots,
            ledger: self.ledger.view(),
        }
    }

    fn memory(&mut self) -> AnnexMemory<'_> {
        let Self {
            book,
            fittings,
            sources,
            source_slots,
            strands,
            link_slots,
            groups,
            nodes,
            bars,
            ..
        } = self;
        let nodes = nodes.as_flattened_mut();
        AnnexMemory {
            book,
            fittings,
            sources,
            source_slots,
            strands,
            link_slots,
            groups,
            nodes,
            bars,
        }
    }

    fn force_code(&self) -> &'static ForceCode {
        &FORCE_CODE
    }

    fn link_code(&self) -> Option<&'static LinkCode> {
        const { if LINKS > 0 { Some(&LINK_CODE) } else { None } }
            .filter(|_| self.book.links.len() > 0)
    }

    fn ledger(&mut self) -> (Ledger<'_>, Welds<'_>) {
        (self.ledger.lend(), Welds { strands: &self.strands, fittings: &self.fittings })
    }

    fn touch_code(&self) -> Option<&'static TouchCode> {
        const { if TOUCHES > 0 { Some(&TOUCH_CODE) } else { None } }
            .filter(|_| self.ledger.book.is_on)
    }
}
