//! What a scene is made of, in terms that belong to no engine.

use std::f32::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use crate::{DT, STEPS};

/// The radius, in metres, that Box2D's and Rapier's tolerances are made for.
pub const PEER_RADIUS: f32 = 0.5;

/// One ball.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Disc {
    pub x: f32,
    pub y: f32,
    pub vx: f32,
    pub vy: f32,
    pub radius: f32,
    pub mass: f32,
}

impl Disc {
    /// A ball at rest whose mass is its area.
    pub fn still(x: f32, y: f32, radius: f32) -> Self {
        Self { x, y, vx: 0.0, vy: 0.0, radius, mass: PI * radius * radius }
    }

    /// The same ball, of the same density, with every length multiplied by `scale`.
    pub fn scaled(self, scale: f32) -> Self {
        let [x, y, vx, vy, radius] =
            [self.x, self.y, self.vx, self.vy, self.radius].map(|length| length * scale);
        Self { x, y, vx, vy, radius, mass: self.mass * scale * scale }
    }
}

/// An obstacle: the points within `radius` of a line. A peg's ends coincide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Capsule {
    pub from: [f32; 2],
    pub to: [f32; 2],
    pub radius: f32,
}

impl Capsule {
    /// A disc.
    pub fn peg(centre: [f32; 2], radius: f32) -> Self {
        Self { from: centre, to: centre, radius }
    }

    /// Whether it is a disc.
    pub fn is_peg(self) -> bool {
        self.from == self.to
    }

    fn scaled(self, scale: f32) -> Self {
        let [from, to] = [self.from, self.to].map(|point| point.map(|length| length * scale));
        Self { from, to, radius: self.radius * scale }
    }
}

/// An obstacle that swings from side to side about where it starts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Paddle {
    /// Where it starts.
    pub shape: Capsule,
    /// Its speed in the middle of a swing.
    pub peak_speed: f32,
    /// The seconds that it takes there and back.
    pub period: f32,
}

impl Paddle {
    /// Its velocity along x.
    pub fn velocity_at(self, time: f32) -> f32 {
        self.peak_speed * (TAU * time / self.period).cos()
    }
}

/// A hollow regular polygon that turns about its centre, and holds all the balls.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Drum {
    pub centre: [f32; 2],
    /// From the centre to a corner.
    pub radius: f32,
    pub sides: usize,
    pub half_thickness: f32,
    /// In radians per second.
    pub spin: f32,
}

impl Drum {
    /// Its sides at a time, as seen from its centre.
    pub fn sides_at(self, time: f32) -> impl Iterator<Item = Capsule> {
        let corner = move |number: usize| {
            let (sin, cos) = (self.spin * time + TAU * number as f32 / self.sides as f32).sin_cos();
            [self.radius * cos, self.radius * sin]
        };
        (0..self.sides).map(move |n| Capsule {
            from: corner(n),
            to: corner(n + 1),
            radius: self.half_thickness,
        })
    }

    /// How far a point is inside the middle of its nearest side at a time.
    pub fn depth(self, [x, y]: [f32; 2], time: f32) -> f32 {
        let (x, y) = (x - self.centre[0], y - self.centre[1]);
        let inside = |Capsule { from, to, .. }| {
            let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
            (dx * (y - from[1]) - dy * (x - from[0])) / dx.hypot(dy)
        };
        self.sides_at(time).map(inside).fold(f32::INFINITY, f32::min)
    }
}

/// What a rod joins its ball to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum RodEnd {
    /// A ball, by its place in [`Setup::discs`].
    Ball(usize),
    /// A fixed point.
    Anchor([f32; 2]),
}

/// A weightless rod from a ball's centre.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Rod {
    /// Its place in [`Setup::discs`].
    pub ball: usize,
    pub other: RodEnd,
    pub length: f32,
}

impl Rod {
    fn scaled(self, scale: f32) -> Self {
        let other = match self.other {
            RodEnd::Anchor(point) => RodEnd::Anchor(point.map(|length| length * scale)),
            ball => ball,
        };
        Self { other, length: self.length * scale, ..self }
    }
}

/// What happens before the timing starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prelude {
    /// Nothing.
    None,
    /// The scene runs for this long.
    Seconds(f32),
    /// The scene runs until every ball sleeps.
    UntilAsleep,
}

/// A change to the world after the prelude. One made before each step is timed with that step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// One ball is thrown, once, so as to stay above the rest.
    ThrowBall,
    /// Before each step, a ball is dropped on the rest.
    DropBall,
    /// Before each step, a peg is added.
    AddPeg,
    /// Before each step, a peg is moved to anywhere in the box.
    MovePeg,
    /// Before each step, a peg is removed.
    RemovePeg,
    /// Before each step, every obstacle is removed and added again.
    RebuildPegs,
}

/// Balls in a box that reaches from the origin to (`width`, `height`).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// The balls that are there from the start, in the order in which they are added.
    pub discs: Vec<Disc>,
    /// The balls that are added before the first step, before the second, and so on.
    pub arrivals: Vec<Vec<Disc>>,
    /// The rods, which join balls that are there from the start.
    pub rods: Vec<Rod>,
    /// The obstacles that stand still.
    pub obstacles: Vec<Capsule>,
    /// The obstacle that moves.
    pub paddle: Option<Paddle>,
    /// The obstacle that turns.
    pub drum: Option<Drum>,
    /// The box's width.
    pub width: f32,
    /// The box's height.
    pub height: f32,
    /// Whether the box's edge at `height` is a wall.
    pub lid: bool,
    /// Whether all four edges are periodic, and not walls.
    pub periodic: bool,
    /// The acceleration towards y = 0.
    pub gravity: f32,
    /// Of every ball and surface.
    pub restitution: f32,
    /// Of every ball and surface.
    pub friction: f32,
    /// Of every ball.
    pub rolling_resistance: f32,
    /// Whether balls meet each other.
    pub collisions: bool,
    /// Whether still balls may fall asleep.
    pub sleep: bool,
    /// The peers get the scene scaled so that this becomes [`PEER_RADIUS`].
    pub typical_radius: f32,
    /// The length of a step, in seconds.
    pub dt: f32,
    /// The number of timed steps.
    pub steps: usize,
    /// What comes before them.
    pub prelude: Prelude,
    /// What is done to the world meanwhile.
    pub edit: Option<Edit>,
}

impl Setup {
    /// An empty box with no gravity, no losses and no sleep.
    pub fn closed_box(width: f32, height: f32) -> Self {
        Self {
            discs: Vec::new(),
            arrivals: Vec::new(),
            rods: Vec::new(),
            obstacles: Vec::new(),
            paddle: None,
            drum: None,
            width,
            height,
            lid: true,
            periodic: false,
            gravity: 0.0,
            restitution: 1.0,
            friction: 0.0,
            rolling_resistance: 0.0,
            collisions: true,
            sleep: false,
            typical_radius: PEER_RADIUS,
            dt: DT,
            steps: STEPS,
            prelude: Prelude::None,
            edit: None,
        }
    }

    /// The balls that are there from the start, and then those that arrive.
    pub fn all_discs(&self) -> impl Iterator<Item = &Disc> {
        self.discs.iter().chain(self.arrivals.iter().flatten())
    }

    /// Whether it keeps to what every engine here is wired up for.
    pub fn is_for_any_engine(&self) -> bool {
        self.prelude == Prelude::None
            && self.edit.is_none()
            && self.rolling_resistance == 0.0
            && !self.periodic
    }

    /// The same motion in the same time, with every length multiplied by `scale`.
    pub fn scaled(&self, scale: f32) -> Self {
        let discs = |discs: &Vec<Disc>| discs.iter().map(|disc| disc.scaled(scale)).collect();
        Self {
            discs: discs(&self.discs),
            arrivals: self.arrivals.iter().map(discs).collect(),
            rods: self.rods.iter().map(|rod| rod.scaled(scale)).collect(),
            obstacles: self.obstacles.iter().map(|shape| shape.scaled(scale)).collect(),
            paddle: self.paddle.map(|paddle| Paddle {
                shape: paddle.shape.scaled(scale),
                peak_speed: paddle.peak_speed * scale,
                ..paddle
            }),
            drum: self.drum.map(|drum| Drum {
                centre: drum.centre.map(|length| length * scale),
                radius: drum.radius * scale,
                half_thickness: drum.half_thickness * scale,
                ..drum
            }),
            width: self.width * scale,
            height: self.height * scale,
            gravity: self.gravity * scale,
            typical_radius: self.typical_radius * scale,
            ..*self
        }
    }
}
