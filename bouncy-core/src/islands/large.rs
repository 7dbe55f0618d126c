//! The rules that only a large island needs, which a world too small for one does not link.

use super::depths::{put_to_sleep, wake_unsupported};
use super::forest::Forest;

use super::stiffness::Stiffness;
use crate::bodies::Bodies;
use crate::contacts::Contacts;
use crate::pool::Patches;
use crate::step::{PATCH_CODE, PatchCode};
use crate::storage::Scratch;

/// The balls of a large island.
pub(super) const FEWEST_BALLS: usize = 128;
/// The lead that is nearly all, as a part of the votes.
const LANDSLIDE: f32 = 0.97;

pub(crate) struct LargeIslands {
    pub(super) put_to_sleep: fn(&mut Bodies, &mut Contacts, &mut Scratch),
    /// For the start of each frame.
    pub wake_unsupported: fn(&mut Bodies, &mut Contacts),
    pub(super) overrule_few: fn(&mut Bodies, &mut Forest, &mut [f32]),
    /// Only a world with room for several patches links this.
    patched: Option<&'static PatchCode>,
}

impl LargeIslands {
    #[inline(always)]
    pub fn patch_code(large: Option<&Self>) -> Option<&'static PatchCode> {
        if crate::linkage::PATCHES.is_used() { large?.patched } else { None }
    }

    pub const fn for_capacity(balls: usize) -> Option<&'static Self> {
        const ONE_PATCH: LargeIslands =
            LargeIslands { put_to_sleep, wake_unsupported, overrule_few, patched: None };
        match balls {
            ..FEWEST_BALLS => None,
            FEWEST_BALLS..Patches::FEWEST_BALLS => Some(&ONE_PATCH),
            _ => Some(&Self { patched: Some(&PATCH_CODE), ..ONE_PATCH }),
        }
    }
}

/// Where nearly all the balls of an island have one stiffness, gives it to the rest. A boulder that
/// has struck a pebble in the air would otherwise stiffen the pile that they land on.
///
/// It counts as Boyer and Moore's majority vote does.
fn overrule_few(bodies: &mut Bodies, forest: &mut Forest, scratch: &mut [f32]) {
    let tallies = scratch.as_chunks_mut().0;
    // A root comes before the rest of its island.
    for ball in bodies.awake() {
        tallies[ball] = [0.0; 3];
        let [votes, leader, lead] = &mut tallies[forest.root(ball)];
        if *lead == 0.0 {
            *leader = f32::from_bits(ball as u32);
        }
        let agrees =
            Stiffness::of(bodies, leader.to_bits() as usize) == Stiffness::of(bodies, ball);
        (*votes, *lead) = (*votes + 1.0, *lead + if agrees { 1.0 } else { -1.0 });
    }
    for ball in bodies.awake() {
        let [votes, leader, lead] = tallies[forest.root(ball)];
        if votes >= FEWEST_BALLS as f32 && lead > LANDSLIDE * votes {
            Stiffness::of(bodies, leader.to_bits() as usize).give_to(bodies, ball);
        }
    }
}
