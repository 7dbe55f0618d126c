//! The keys of `[[link]]` and `[[attractor]]`.

use bouncy_core::limits::{MAX_COORDINATE, MIN_RADIUS};
use bouncy_core::{Attractor, Ball, LinkKind};
use serde::{Deserialize, Serialize};

use super::numbers::{BallNumber, Boxes, Coordinate, Length, Stiffness, Strength};
use super::unless;
use super::values::{Css, Vector};
use crate::scene::fault::{Fault, Result};
use crate::seams::Seams;
use crate::{Color, OtherEnd, Paint, SceneAttractor, SceneLink};

#[derive(Deserialize, Serialize)]
pub struct LinkKeys {
    ball: BallNumber,
    other: Option<BallNumber>,
    anchor: Option<Vector<Coordinate>>,
    across: Option<Vector<Boxes>>,
    kind: Option<KindName>,
    length: Option<Length>,
    stiffness: Option<Stiffness>,
    damping: Option<Stiffness>,
    color: Option<Css>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum KindName {
    Rod,
    Rope,
    Spring,
}

impl LinkKeys {
    pub fn of(link: &SceneLink) -> Self {
        let (other, anchor) = match link.other {
            OtherEnd::Ball(other) => (Some(BallNumber(other as u64)), None),
            OtherEnd::Anchor(anchor) => (None, Some(anchor.into())),
        };
        Self {
            ball: BallNumber(link.ball as u64),
            other,
            anchor,
            across: link.across.map(|[x, y]| Vector(Boxes(x), Boxes(y))),
            kind: Some(match link.kind {
                LinkKind::Rope => KindName::Rope,
                LinkKind::Spring => KindName::Spring,
                _ => KindName::Rod,
            }),
            length: Some(link.length.into()),
            stiffness: (link.kind == LinkKind::Spring).then_some(link.stiffness.into()),
            damping: unless(0.0, link.damping).filter(|_| link.kind == LinkKind::Spring),
            color: link.color.map(Css::from),
        }
    }

    pub fn link(
        self,
        balls: &[(Ball, Paint)],
        seams: Seams,
        background: Color,
    ) -> Result<SceneLink> {
        let ball = listed(self.ball, balls.len()).map_err(|fault| fault.under("ball"))?;
        let (other, across) = (self.other_end(ball, balls.len())?, self.across(seams)?);
        let kind = self.kind()?;
        let end = match other {
            OtherEnd::Ball(other) => balls[other].0.position,
            OtherEnd::Anchor(anchor) => anchor,
        };
        let span = end + seams.shift(across.unwrap_or_default()) - balls[ball].0.position;
        Ok(SceneLink {
            ball,
            other,
            across,
            kind,
            length: self.length(kind, span.length())?,
            stiffness: self.stiffness.map_or(0.0, f32::from),
            damping: self.damping.map_or(0.0, f32::from),
            color: self.color.map(|color| color.over(background)),
        })
    }

    fn other_end(&self, ball: usize, count: usize) -> Result<OtherEnd> {
        match (self.other, self.anchor) {
            (Some(_), Some(_)) => Err(Fault::not_both("other", "anchor")),
            (None, None) => Err(Fault::new("give `other`, a second ball, or `anchor`, a point")),
            (None, Some(anchor)) => Ok(OtherEnd::Anchor(anchor.into())),
            (Some(other), None) => match listed(other, count) {
                Ok(other) if other != ball => Ok(OtherEnd::Ball(other)),
                Ok(_) => Err(Fault::new("a link cannot join a ball to itself").under("other")),
                Err(fault) => Err(fault.under("other")),
            },
        }
    }

    fn across(&self, seams: Seams) -> Result<Option<[i32; 2]>> {
        let Some(Vector(Boxes(x), Boxes(y))) = self.across else { return Ok(None) };
        let axes = [(x, seams.period.x, "left and right"), (y, seams.period.y, "top and bottom")];
        match axes.into_iter().find(|&(boxes, period, _)| boxes != 0 && period == 0.0) {
            Some((.., edges)) => {
                Err(Fault::new(format!("the {edges} edges are not periodic")).under("across"))
            }
            None => Ok(Some([x, y])),
        }
    }

    fn kind(&self) -> Result<LinkKind> {
        let only_springs = |key| {
            Err(Fault::new("only a spring has this; add kind = \"spring\", or drop it").under(key))
        };
        match (self.kind.unwrap_or(KindName::Rod), self.stiffness, self.damping) {
            (KindName::Spring, Some(_), _) => Ok(LinkKind::Spring),
            (KindName::Spring, None, _) => {
                Err(Fault::new("a spring needs this key, which is missing").under("stiffness"))
            }
            (_, Some(_), _) => only_springs("stiffness"),
            (_, _, Some(_)) => only_springs("damping"),
            (KindName::Rope, ..) => Ok(LinkKind::Rope),
            (KindName::Rod, ..) => Ok(LinkKind::Rod),
        }
    }

    fn length(&self, kind: LinkKind, distance: f32) -> Result<f32> {
        let length = self.length.map_or(distance, f32::from);
        let cause = match (length < MIN_RADIUS && kind != LinkKind::Spring, self.length) {
            (true, Some(_)) => format!("a rod or a rope must be at least {MIN_RADIUS:e} long"),
            (true, None) => "its ends start on one spot, so a rod or a rope needs this key".into(),
            _ if length > MAX_COORDINATE => {
                format!("its ends start further apart than the limit of {MAX_COORDINATE:e}")
            }
            _ => return Ok(length),
        };
        Err(Fault::new(cause).under("length"))
    }
}

/// The place of a ball among the `count` that are listed.
fn listed(BallNumber(number): BallNumber, count: usize) -> Result<usize> {
    let advice = match count {
        _ if number < count as u64 => return Ok(number as usize),
        0 => "a link needs [[ball]] tables, and cannot hold the balls of a spawn".to_owned(),
        _ => format!("[[ball]] tables are counted from 0, and the last is {}", count - 1),
    };
    Err(Fault::new(format!("there is no ball {number}; {advice}")))
}

#[derive(Deserialize, Serialize)]
pub struct AttractorKeys {
    position: Vector<Coordinate>,
    strength: Strength,
    color: Option<Css>,
}

impl AttractorKeys {
    pub fn of(SceneAttractor { attractor, color }: &SceneAttractor) -> Self {
        Self {
            position: attractor.position.into(),
            strength: attractor.strength.into(),
            color: color.map(Css::from),
        }
    }

    pub fn attractor(self, background: Color) -> SceneAttractor {
        SceneAttractor {
            attractor: Attractor::new(self.position.into(), self.strength.into()),
            color: self.color.map(|color| color.over(background)),
        }
    }
}
