//! Spatial order: any aligned run of 2ⁿ items is a compact piece of the plane.
//!
//! Splitting by count and not by distance makes the order indifferent to outsized and far-away
//! items. The selection is our own because the order must not vary with the target or compiler.

use super::FAN;
use crate::pool::{Crew, MOST_PATCHES};
use crate::simd::Row;
use crate::{Bounds, Vec2, vec2};

/// A point to be sorted, and the number that says whose it is.
#[inline]
pub(crate) fn item(point: Vec2, number: usize) -> Row {
    [point.x, point.y, f32::from_bits(number as u32), 0.0]
}

#[inline]
pub(crate) fn item_of(row: &Row) -> usize {
    row[2].to_bits() as usize
}

/// Halves the items across their longer side, again and again, down to the tree's leaves.
pub(crate) fn sort_in_space(items: &mut [Row]) {
    let mut half = items.len().next_power_of_two() / 2;
    while half >= FAN {
        items.chunks_mut(2 * half).for_each(|run| halve(run, half));
        half /= 2;
    }
}

/// The same, with the halves shared as soon as there are any.
#[inline(never)]
pub(super) fn share_sort(items: &mut [Row], crew: Crew) {
    let mut half = items.len().next_power_of_two() / 2;
    while half >= FAN && items.len().div_ceil(half) <= MOST_PATCHES {
        crew.for_each(items.chunks_mut(2 * half), |run| halve(run, half));
        half /= 2;
    }
    crew.for_each(items.chunks_mut((2 * half).max(1)), sort_in_space);
}

#[inline(always)]
fn halve(run: &mut [Row], half: usize) {
    if run.len() > half {
        let point = |row: &Row| vec2(row[0], row[1]);
        let first = Bounds::around(point(&run[0]), 0.0);
        let size = run.iter().fold(first, |extent, row| extent.including(point(row))).size();
        select(run, half, usize::from(size.y > size.x));
    }
}

/// Quickselect: brings the `count` items lowest on `axis` to the front.
fn select(mut items: &mut [Row], mut count: usize, axis: usize) {
    // Pivots come from a generator, so that no regular pattern of items makes this quadratic.
    let mut random = items.len() as u32;
    while count > 0 && count < items.len() {
        random = random.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let pivot = items[((u64::from(random) * items.len() as u64) >> 32) as usize][axis];
        let mut split = partition(items, axis, pivot);
        if split == 0 {
            split = partition(items, axis, pivot.next_up());
            if count <= split {
                return;
            }
        }
        if count < split {
            items = &mut items[..split];
        } else {
            items = &mut items[split..];
            count -= split;
        }
    }
}

/// Brings the items below `pivot` to the front, without a branch, and counts them.
fn partition(items: &mut [Row], axis: usize, pivot: f32) -> usize {
    let mut below = 0;
    for at in 0..items.len() {
        let is_below = items[at][axis] < pivot;
        // Copying whole rows would bring `memmove` into firmware.
        let ([x, y, number, _], [other_x, other_y, other, _]) = (items[at], items[below]);
        (items[below], items[at]) = ([x, y, number, 0.0], [other_x, other_y, other, 0.0]);
        below += usize::from(is_below);
    }
    below
}
