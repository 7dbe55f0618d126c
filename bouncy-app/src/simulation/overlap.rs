//! Measuring how far balls have sunk into each other.

use bouncy_core::{BallId, Layers, LinkKind, Vec2};
use rstar::{AABB, RTree, RTreeObject};

use super::Simulation;
use super::solid::envelope;
use crate::seams::Seams;

/// The neighbours looked at for each ball, so that a crowd on one spot takes linear time. A pair
/// is missed only if both its balls have more.
const NEIGHBOURS: usize = 128;

struct Disc {
    id: BallId,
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
        let seams = Seams::of(&self.world);
        let discs = self.world.iter().flat_map(|(id, ball)| {
            let (center, radius, layers) = (ball.position, ball.radius, ball.layers);
            let images = seams.images([center; 2], radius);
            images.map(move |shift| Disc { id, center: center + shift, radius, layers })
        });
        let tree = RTree::bulk_load(discs.collect());
        let overlaps = tree.iter().flat_map(|a| {
            let near = tree.locate_in_envelope_intersecting(&a.envelope()).take(NEIGHBOURS);
            near.filter(move |&b| a.id != b.id && a.layers.meets(b.layers)).map(move |b| {
                let depth = a.radius + b.radius - (a.center - b.center).length();
                (depth / a.radius.min(b.radius), a.id, b.id)
            })
        });
        overlaps.fold(0.0, |deepest, (overlap, a, b)| {
            if overlap > deepest && !self.share_a_rod(a, b) { overlap } else { deepest }
        })
    }

    fn share_a_rod(&self, a: BallId, b: BallId) -> bool {
        let mut links = self.world.links_of(a).filter_map(|id| self.world.get_link(id));
        links.any(|link| link.kind == LinkKind::Rod && (link.ball == b || link.other == b.into()))
    }
}
