//! Links and attractors: from a scene's numbered balls to a world's ids, and back.

use bouncy_core::limits::{MAX_COORDINATE, MIN_RADIUS};
use bouncy_core::{AttractorId, BallId, Error, Link, LinkEnd, LinkId, Vec2};

use super::{Simulation, store};
use crate::limits::MAX_ACROSS;
use crate::seams::Seams;
use crate::{Color, OtherEnd, Scene, SceneAttractor, SceneLink};

impl Simulation {
    /// `ids` are those of the scene's listed balls.
    pub(super) fn add_link(
        &mut self,
        listed: &SceneLink,
        scene: &Scene,
        ids: &[BallId],
    ) -> Result<(), Error> {
        let ball = |number: usize| {
            let id = ids.get(number).ok_or(Error::StaleId)?;
            Ok((*id, scene.balls[number].0.position))
        };
        let (id, start) = ball(listed.ball)?;
        let (other, end) = match listed.other {
            OtherEnd::Ball(other) => ball(other).map(|(id, end)| (LinkEnd::Ball(id), end))?,
            OtherEnd::Anchor(anchor) => (LinkEnd::Anchor(anchor), anchor),
        };
        // The world takes the image that suits a new link's length, and then keeps to it.
        let to_image = |across| {
            let span = end + scene.settings.seams().shift(across) - start;
            span.length().clamp(MIN_RADIUS, MAX_COORDINATE)
        };
        let link = Link::rod(id, other, listed.across.map_or(listed.length, to_image))
            .with_kind(listed.kind)
            .with_stiffness(listed.stiffness)
            .with_damping(listed.damping);
        let id = self.world.add_link(link)?;
        if link.length != listed.length {
            self.world.set_link(id, link.with_length(listed.length))?;
        }
        store(&mut self.link_colors, id.index(), listed.color);
        Ok(())
    }

    pub(super) fn add_attractor(&mut self, listed: &SceneAttractor) -> Result<(), Error> {
        let id = self.world.add_attractor(listed.attractor)?;
        store(&mut self.attractor_colors, id.index(), listed.color);
        Ok(())
    }

    /// The links as they are now, between balls that are listed in the order of `ids`.
    pub(super) fn listed_links(&self, ids: &[BallId]) -> Vec<SceneLink> {
        let mut numbers = Vec::new();
        ids.iter().enumerate().for_each(|(number, id)| store(&mut numbers, id.index(), number));
        let seams = Seams::of(&self.world);
        let listed = |(id, link): (LinkId, Link)| {
            let (other, end) = match link.other {
                LinkEnd::Ball(other) => {
                    (OtherEnd::Ball(numbers[other.index()]), self.world.get(other)?.position)
                }
                LinkEnd::Anchor(anchor) => (OtherEnd::Anchor(anchor), anchor),
                _ => return None,
            };
            let shift: Vec2 = self.world.link_line(id)?[1] - end;
            let across = seams.count(shift).map(|boxes| boxes.clamp(-MAX_ACROSS, MAX_ACROSS));
            let Link { kind, length, stiffness, damping, .. } = link;
            Some(SceneLink {
                ball: numbers[link.ball.index()],
                other,
                across: seams.exist().then_some(across),
                kind,
                length,
                stiffness,
                damping,
                color: self.link_color(id),
            })
        };
        self.world.links().filter_map(listed).collect()
    }

    pub(super) fn listed_attractors(&self) -> Vec<SceneAttractor> {
        let listed =
            |(id, attractor)| SceneAttractor { attractor, color: self.attractor_color(id) };
        self.world.attractors().map(listed).collect()
    }

    pub(crate) fn link_color(&self, id: LinkId) -> Option<Color> {
        *self.link_colors.get(id.index())?
    }

    pub(crate) fn attractor_color(&self, id: AttractorId) -> Option<Color> {
        *self.attractor_colors.get(id.index())?
    }
}
