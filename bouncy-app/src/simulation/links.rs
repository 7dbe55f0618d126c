//! Links and attractors: from a scene's numbered balls to a world's ids, and back.

use bouncy_core::limits::MAX_COORDINATE;
use bouncy_core::{AttractorId, BallId, Error, Link, LinkEnd, LinkId, Vec2, vec2};

use super::{Simulation, store};
use crate::limits::MAX_ACROSS;
use crate::seams::Seams;
use crate::{Color, OtherEnd, Scene, SceneAttractor, SceneLink};

/// More than `across` needs, unless an end is written far outside the box.
const MOST_LAPS: i32 = 2 * MAX_ACROSS;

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
        let link = Link::rod(id, other, listed.length)
            .with_kind(listed.kind)
            .with_stiffness(listed.stiffness)
            .with_damping(listed.damping);
        let id = match listed.across {
            Some(across) => {
                self.add_link_along(link, end + scene.settings.seams().shift(across) - start)?
            }
            None => self.world.add_link(link)?,
        };
        store(&mut self.link_colors, id.index(), listed.color);
        Ok(())
    }

    /// Adds a link whose other end is to be `span` from its ball. The world picks an image by the
    /// length, but a link keeps hold of a ball that is led round the box, and so takes another.
    fn add_link_along(&mut self, link: Link, span: Vec2) -> Result<LinkId, Error> {
        let id = self.world.add_link(link)?;
        let [from, to] = self.world.link_line(id).ok_or(Error::StaleId)?;
        let [x, y] = Seams::of(&self.world).count(span - (to - from));
        if [x, y] == [0, 0] {
            return Ok(id);
        }
        // There without it and back with it, which leaves the ball's other links as they were.
        self.world.remove_link(id);
        self.lead_round(link.ball, [x, y])?;
        let id = self.world.add_link(link)?;
        self.lead_round(link.ball, [-x, -y]).map(|()| id)
    }

    /// Takes a ball so many times round a periodic box, to the very place where it was.
    fn lead_round(&mut self, id: BallId, laps: [i32; 2]) -> Result<(), Error> {
        /// Each move is under half a lap, since the world takes it to have gone the shorter way.
        const STOPS: [f32; 3] = [1.0 / 3.0, 2.0 / 3.0, 0.0];
        let (seams, home) =
            (Seams::of(&self.world), self.world.get(id).ok_or(Error::StaleId)?.position);
        let [x, y] = laps.map(|laps| laps.clamp(-MOST_LAPS, MOST_LAPS));
        for (way, laps) in [([x.signum(), 0], x.abs()), ([0, y.signum()], y.abs())] {
            for share in (0..laps).flat_map(|_| STOPS) {
                self.world.update(id, |ball| ball.position = home + seams.shift(way) * share)?;
            }
        }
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
            // No key says that a link has gone by a wrapping edge, but an anchor can go with it.
            let other = match (other, seams.along(shift, |_, _| 0.0)) {
                (OtherEnd::Anchor(anchor), wrapped) if self.is_wrap(wrapped) => {
                    let limit = vec2(MAX_COORDINATE, MAX_COORDINATE);
                    OtherEnd::Anchor((anchor + wrapped).min(limit).max(-limit))
                }
                _ => other,
            };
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

    /// Whether a shift is a trip round the box, and not just rounding.
    fn is_wrap(&self, shift: Vec2) -> bool {
        shift.x.abs() > self.size().x / 2.0 || shift.y.abs() > self.size().y / 2.0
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
