//! Proving that large obstacles leave a spawn no room, which saves trying millions of spots.

use bouncy_core::{Vec2, vec2};
use rstar::AABB;

use super::solid::Solid;
use super::space::Space;

/// Only the largest are looked at, since a small one covers no whole cell.
const MOST_SOLIDS: usize = 64;
/// With more cells than this undecided, the proof is given up.
const MOST_CELLS: usize = 4096;
const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];

/// Whether less than `needed` of the area of `region` is free. It may miss that, but never errs
/// the other way. Cells are quartered until they lie within one solid or clear of all.
pub fn leaves_less_than(space: &Space, region: AABB<[f32; 2]>, needed: f64) -> bool {
    let mut solids: Vec<&Solid> = space.solids().filter(|solid| solid.is_convex()).collect();
    if solids.len() > MOST_SOLIDS {
        solids.select_nth_unstable_by(MOST_SOLIDS, |a, b| b.radius.total_cmp(&a.radius));
        solids.truncate(MOST_SOLIDS);
    }
    let (min, max) = (Vec2::from(region.lower()), Vec2::from(region.upper()));
    let (mut cells, mut half, mut clear) = (vec![(min + max) / 2.0], (max - min) / 2.0, 0.0);
    while clear < needed && cells.len() <= MOST_CELLS {
        let corners =
            |at: Vec2, half: Vec2| CORNERS.map(|it| at + vec2(it.x * half.x, it.y * half.y));
        // The solid is convex, so it holds a cell if it holds the corners.
        let holds = |solid: &Solid, center| {
            let inner = solid.radius - solid.rounding();
            corners(center, half).into_iter().all(|corner| solid.distance(corner) < inner)
        };
        let nears = |solid: &Solid, center| solid.distance(center) < solid.radius + half.length();
        let cell_area = 4.0 * f64::from(half.x) * f64::from(half.y);
        cells.retain(|&center| !solids.iter().any(|solid| holds(solid, center)));
        if clear + cell_area * (cells.len() as f64) < needed {
            return true;
        }
        let uncovered = cells.len();
        cells.retain(|&center| solids.iter().any(|solid| nears(solid, center)));
        if cells.is_empty() {
            break;
        }
        clear += cell_area * (uncovered - cells.len()) as f64;
        half /= 2.0;
        cells = cells.into_iter().flat_map(|center| corners(center, half)).collect();
    }
    false
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use bouncy_core::{HeapWorld, Obstacle};

    use super::*;

    #[test]
    fn the_room_round_pegs_is_known_to_a_few_percent_and_never_too_small() {
        let region = AABB::from_corners([0.0, 0.0], [800.0, 600.0]);
        let is_short = |pegs: &[(f32, f32)], needed| {
            let mut world = HeapWorld::new();
            for &(x, radius) in pegs {
                world.add_obstacle(Obstacle::peg(vec2(x, 300.0), radius)).unwrap();
            }
            leaves_less_than(&Space::new(&world, region, 1, true), region, needed)
        };
        let free = 800.0 * 600.0 - PI * 300.0 * 300.0;
        assert!(is_short(&[(400.0, 300.0)], 1.05 * free) && !is_short(&[(400.0, 300.0)], free));
        assert!(is_short(&[(400.0, 1000.0)], 1e-9));
        assert!(is_short(&[(200.0, 400.0), (600.0, 400.0)], 1e-9));
        assert!(!is_short(&[], 800.0 * 600.0));
    }
}
