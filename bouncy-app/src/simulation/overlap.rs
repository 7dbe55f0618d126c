//! Measuring how far balls have sunk into each other.

use bouncy_core::{Layers, Vec2};
use rstar::{AABB, RTree, RTreeObject};

use super::Simulation;
use super::solid::envelope;

/// The neighbours looked at for each ball, so that a crowd on one spot takes linear time. A pair
/// is missed only if both its balls have more.
const NEIGHBOURS: usize = 128;

struct Disc {
    center: Vec2,
    radius: f32,
    layers: Layers,
}

impl RTreeObject for Disc {
    type Envelope = AABB<[f32; 2]>;

    fn envelope(&self) -> Self::Envelope {
        envelope(self.center, self.center, self.radius)
    }
}

impl Simulation {
    /// The deepest overlap of two balls that collide, as a share of the smaller radius.
    pub fn max_overlap(&self) -> f32 {
        if !self.world.collisions_enabled() {
            return 0.0;
        }
        let discs = self.world.iter().map(|(_, ball)| Disc {
            center: ball.position,
            radius: ball.radius,
            layers: ball.layers,
        });
        let tree = RTree::bulk_load(discs.collect());
        let overlaps = tree.iter().flat_map(|a| {
            let near = tree.locate_in_envelope_intersecting(&a.envelope()).take(NEIGHBOURS);
            near.filter(move |&b| !std::ptr::eq(a, b) && a.layers.meets(b.layers)).map(move |b| {
                (a.radius + b.radius - (a.center - b.center).length()) / a.radius.min(b.radius)
            })
        });
        overlaps.fold(0.0, f32::max)
    }
}
