//! What balls and surfaces are made of.

use crate::dice::Dice;
use crate::scene::Matter;
use bouncy_core::{Ball, Surface, Vec2};

/// Bounces die away within a time that grows without bound as restitution nears 1.
const MOST_SETTLING_RESTITUTION: f32 = 0.9;
/// Rolling resistance stops only a ball that friction makes roll.
const LEAST_SETTLING_FRICTION: f32 = 0.1;

pub struct Materials {
    matter: Matter,
    /// Restitution and friction, if all balls share them.
    shared: Option<(f32, f32)>,
    /// Otherwise mass follows area.
    is_equal_mass: bool,
    pub rolling_resistance: f32,
}

impl Materials {
    pub fn new(dice: &mut Dice, matter: Matter) -> Self {
        let shared = dice.chance(0.75).then(|| restitution_and_friction(dice, matter));
        let rolling_resistance = match matter {
            Matter::Settling => dice.magnitude(0.01, 0.2),
            Matter::Any if dice.chance(0.2) => dice.magnitude(0.001, 0.1),
            _ => 0.0,
        };
        Self { matter, shared, is_equal_mass: dice.chance(0.15), rolling_resistance }
    }

    pub fn ball(&self, dice: &mut Dice, radius: f32) -> Ball {
        let (restitution, friction) =
            self.shared.unwrap_or_else(|| restitution_and_friction(dice, self.matter));
        let ball = Ball::new(Vec2::ZERO, radius)
            .with_restitution(restitution)
            .with_friction(friction)
            .with_rolling_resistance(self.rolling_resistance);
        if self.is_equal_mass { ball.with_mass(1.0) } else { ball }
    }

    pub fn surface(&self, dice: &mut Dice) -> Surface {
        if dice.chance(0.8) {
            return Surface::new();
        }
        let (restitution, friction) = restitution_and_friction(dice, self.matter);
        Surface::new().with_restitution(restitution).with_friction(friction)
    }
}

fn restitution_and_friction(dice: &mut Dice, matter: Matter) -> (f32, f32) {
    // People often keep the default or choose an extreme.
    let mut choose = |low: f32, high: f32, favourites: &[f32]| {
        if dice.chance(0.4) { dice.pick(favourites) } else { dice.between(low, high) }
    };
    match matter {
        Matter::Elastic => (1.0, 0.0),
        Matter::Settling => (
            choose(0.0, MOST_SETTLING_RESTITUTION, &[0.0, 0.8]),
            choose(LEAST_SETTLING_FRICTION, 1.0, &[0.3, 0.5, 1.0]),
        ),
        Matter::Any => (choose(0.0, 1.0, &[0.0, 0.8, 0.99, 1.0]), choose(0.0, 1.5, &[0.0])),
    }
}
