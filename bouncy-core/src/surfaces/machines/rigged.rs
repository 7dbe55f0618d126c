//! How surfaces move against a ball, where any of them may be a machine's.

use super::Part;
use super::glide::glide;
use crate::Vec2;
use crate::simd::Lanes;
use crate::surfaces::{Disc, Movement, Other, Plain, Support, Surfaces, Touch};

pub(crate) struct Rigged;

#[inline]
fn part<'s>(surfaces: &'s Surfaces, other: Other) -> Option<Part<'s>> {
    surfaces.machine(other).map(|(_, slot)| surfaces.obstacles.part(slot))
}

impl Movement for Rigged {
    fn carried(surfaces: &Surfaces, other: Other, disc: &Disc) -> Vec2 {
        match part(surfaces, other) {
            Some(part) => part.carried(disc.position, disc.time),
            None => Plain::carried(surfaces, other, disc),
        }
    }

    fn passing(surfaces: &Surfaces, other: Other, normal: Vec2, disc: &Disc) -> f32 {
        match part(surfaces, other) {
            Some(part) => part.material_drift(disc.time).passing(disc, normal),
            None => Plain::passing(surfaces, other, normal, disc),
        }
    }

    fn pressed(surfaces: &Surfaces, touch: &Touch, disc: &Disc, pull: Vec2, duration: f32) -> f32 {
        match part(surfaces, touch.other()) {
            Some(part) => part.pressed(touch, disc, pull, duration),
            None => Plain::pressed(surfaces, touch, disc, pull, duration),
        }
    }

    fn hardest(
        surfaces: &Surfaces,
        touches: &[Touch],
        disc: &Disc,
        pull: Vec2,
        duration: f32,
    ) -> f32 {
        let pressed = |touch: &Touch| {
            Some(part(surfaces, touch.other())?.pressed(touch, disc, pull, duration))
        };
        touches.iter().filter_map(pressed).fold(pull.length(), f32::greater)
    }

    fn go_on(
        surfaces: &Surfaces,
        touches: &[Touch],
        disc: &Disc,
        pull: Vec2,
        times: [f32; 2],
        support: &mut Support,
    ) {
        if touches.iter().any(|touch| surfaces.machine(touch.other()).is_some()) {
            glide(surfaces, touches, disc, pull, times, support);
        } else {
            Plain::go_on(surfaces, touches, disc, pull, times, support);
        }
    }
}
