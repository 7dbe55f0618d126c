//! A machine as plain data, and the calls that work it.

use bouncy_core::{Obstacle, Shake, Shape, Surface, Vec2, World};

/// An obstacle that the laws of machines watch. Belts and bumpers count, though a world needs no
/// room for them.
#[derive(Clone, Debug)]
pub struct Machine {
    pub obstacle: Obstacle,
    /// Of a polyline.
    pub points: Vec<Vec2>,
    pub control: Control,
}

/// What is done to a machine between steps. Each repeats with a period, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    None,
    /// It is turned to one angle and then to the other, at no more than the fastest spin.
    Flipper {
        angles: [f32; 2],
        fastest: f32,
        period: f32,
    },
    /// It turns one way, stops, and turns back.
    Reversing {
        period: f32,
    },
}

impl From<Obstacle> for Machine {
    fn from(obstacle: Obstacle) -> Self {
        Self { obstacle, points: Vec::new(), control: Control::None }
    }
}

impl Machine {
    pub fn add_to(&self, world: &mut World) {
        match self.points[..] {
            [] => world.add_obstacle(self.obstacle).unwrap(),
            _ => world.add_polyline(self.obstacle, &self.points).unwrap(),
        };
    }

    pub fn is_zone(&self) -> bool {
        self.obstacle.sensor || self.obstacle.pocket
    }

    /// Whether its outline moves. A wheel's does not.
    pub fn moves(&self) -> bool {
        let Obstacle { shape, spin, pivot, velocity, shake, .. } = self.obstacle;
        let is_round = match shape {
            Shape::Arc { sweep, .. } => sweep >= std::f32::consts::TAU,
            shape => matches!(shape, Shape::Peg { .. }),
        };
        (spin != 0.0 && (pivot.is_some() || !is_round))
            || velocity != Vec2::ZERO
            || shake != Shake::NONE
            || matches!(self.control, Control::Flipper { .. })
    }

    /// Whether it can give energy to balls. A wheel or a belt needs friction for that.
    pub fn works(&self, is_smooth: bool) -> bool {
        let Obstacle { spin, surface, .. } = self.obstacle;
        !self.is_zone()
            && (self.moves() || works(surface, is_smooth) || (spin != 0.0 && !is_smooth))
    }

    /// The obstacle as it should be for the step from `time`.
    pub fn driven(&self, mut now: Obstacle, time: f32, dt: f32) -> Obstacle {
        match self.control {
            Control::None => {}
            Control::Flipper { angles, fastest, period } => {
                now.turn_towards(angles[(2.0 * time / period) as usize % 2], fastest, dt);
            }
            Control::Reversing { period } => {
                let sense = [1.0, 0.0, -1.0][(3.0 * time / period) as usize % 3];
                now.spin = sense * self.obstacle.spin;
            }
        }
        now
    }
}

pub fn works(surface: Surface, is_smooth: bool) -> bool {
    surface.kick != 0.0 || (surface.belt != 0.0 && !is_smooth)
}

pub fn switched_off(surface: Surface) -> Surface {
    surface.with_kick(0.0).with_belt(0.0)
}

pub fn stopped(obstacle: Obstacle) -> Obstacle {
    let still = obstacle.with_spin(0.0).with_velocity(Vec2::ZERO).with_shake(Shake::NONE);
    still.with_surface(switched_off(obstacle.surface))
}
