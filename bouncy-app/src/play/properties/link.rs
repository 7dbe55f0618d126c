//! The properties of links and attractors.

use bouncy_core::limits::*;
use bouncy_core::{AttractorId, Error, LinkEnd, LinkId, LinkKind};

use super::ball::POSITION;
use super::form::{Form, either_way};
use super::{Draft, Subject};
use crate::Simulation;
use crate::play::tools::{tethered, usual_stiffness, usual_strength};

const KINDS: [LinkKind; 3] = [LinkKind::Rod, LinkKind::Rope, LinkKind::Spring];
const NAMES: [&str; 3] = ["rod", "rope", "spring"];

pub(super) fn name(kind: LinkKind) -> &'static str {
    KINDS.iter().position(|&it| it == kind).map_or("link", |index| NAMES[index])
}

pub(super) fn fill(id: LinkId, simulation: &Simulation, form: &mut Form) -> Option<Draft> {
    let world = simulation.world();
    let (mut link, [from, to]) = (world.get_link(id)?, world.link_line(id)?);
    let (mass, is_spring) = (world.get(link.ball)?.mass, link.kind == LinkKind::Spring);
    let stiffness = usual_stiffness(mass);

    form.choice(["kind", "A rope only pulls"], &mut link.kind, &NAMES, &KINDS);
    let lengths = if is_spring { 0.0 } else { MIN_RADIUS }..=MAX_COORDINATE;
    let length = ["length", "Between centres; a spring's at rest"];
    form.slider(length, &mut link.length, lengths, 0.0..=form.usual.length);
    if is_spring {
        let words = ["stiffness", "Force for each unit of stretch"];
        form.slider(words, &mut link.stiffness, 0.0..=MAX_STIFFNESS, 0.0..=10.0 * stiffness);
        let critical = 2.0 * stiffness.sqrt() * mass.sqrt();
        let words = ["damping", "Force for each unit of speed"];
        form.slider(words, &mut link.damping, 0.0..=MAX_STIFFNESS, 0.0..=critical);
    } else if link.kind == LinkKind::Spring && link.stiffness == 0.0 {
        link.stiffness = stiffness;
    }
    if let LinkEnd::Anchor(anchor) = &mut link.other {
        form.pair(["anchor x", "anchor y", POSITION[2]], anchor, either_way(MAX_COORDINATE));
    }
    form.reading(["distance", "Between its ends now"], (to - from).length().into());
    form.reading(["tension", "Negative while it pushes"], world.link_tension(id)?.into());

    Some(Box::new(move |simulation| {
        let world = simulation.world_mut();
        world.set_link(id, link)?;
        // At once, or the first step would pull it there and give it energy.
        let [from, to] = world.link_line(id).ok_or(Error::StaleId)?;
        if let Some(place) = tethered(from, &link, to) {
            world.update(link.ball, |ball| ball.position = place).ok();
        }
        Ok(Subject::Link(id))
    }))
}

pub(super) fn fill_attractor(
    id: AttractorId,
    simulation: &Simulation,
    form: &mut Form,
) -> Option<Draft> {
    let mut attractor = simulation.world().get_attractor(id)?;
    let words = ["strength", "Acceleration × distance²; a negative one repels"];
    let span = either_way(4.0 * usual_strength(form.usual));
    form.slider(words, &mut attractor.strength, either_way(MAX_STRENGTH), span);
    form.pair(POSITION, &mut attractor.position, either_way(MAX_COORDINATE));
    Some(Box::new(move |simulation| {
        simulation.world_mut().set_attractor(id, attractor).map(|()| Subject::Attractor(id))
    }))
}
