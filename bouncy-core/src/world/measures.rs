//! Sums over the whole world.

use crate::forces::Fields;
use crate::rng::mix;
use crate::{Ball, LinkKind, Obstacle, Shape, Storage, Vec2, World, vec2};

/// # Measures
impl<S: Storage + ?Sized> World<S> {
    /// The energy of motion and spin, in mass × length² per second².
    #[must_use]
    pub fn kinetic_energy(&self) -> f64 {
        self.sum_by_mass(|ball| {
            let [vx, vy] = widen(ball.velocity);
            let rim = f64::from(ball.spin) * f64::from(ball.radius);
            (vx * vx + vy * vy) / 2.0 + rim * rim / 4.0
        })
    }

    /// The energy of height, of springs and of attractors, in mass × length² per second². An
    /// attractor's is zero far from it, and that of height is zero for a centre at the corner
    /// of the box that gravity pulls it towards, or at the origin if there is no box.
    #[must_use]
    pub fn potential_energy(&self) -> f64 {
        let [min, max] =
            self.bounds().map_or([[0.0; 2]; 2], |bounds| [bounds.min, bounds.max].map(widen));
        let annex = self.storage.annex();
        let fields =
            annex.map(|annex| Fields::new(&self.state.settings, &annex.book.forces, annex.sources));
        let springs =
            self.links().filter(|(_, link)| link.kind == LinkKind::Spring).map(|(id, link)| {
                let [from, to] = self.link_line(id).unwrap_or_default();
                let stretch = f64::from((to - from).length() - link.length);
                0.5 * f64::from(link.stiffness) * stretch * stretch
            });
        springs.fold(0.0, |sum, energy| sum + energy)
            + self.sum_by_mass(|ball| {
                let (pull, position) =
                    (widen(self.gravity() * ball.gravity_scale), widen(ball.position));
                let along = |axis: usize| {
                    pull[axis] * (if pull[axis] > 0.0 { max } else { min }[axis] - position[axis])
                };
                along(0) + along(1) + fields.map_or(0.0, |fields| fields.potential(ball))
            })
    }

    /// The total momentum, in mass × length per second.
    #[must_use]
    pub fn momentum(&self) -> Vec2 {
        let along = |axis: usize| self.sum_by_mass(|ball| widen(ball.velocity)[axis]) as f32;
        vec2(along(0), along(1))
    }

    /// A hash of the place and motion of every ball and obstacle, for checking that two
    /// simulations are in step. It is the same on every target, within one version of this crate.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        let pack = |pair: Vec2| u64::from(pair.x.to_bits()) << 32 | u64::from(pair.y.to_bits());
        let fold = |hash, index: usize, pairs: [Vec2; 4]| {
            pairs.map(pack).into_iter().fold(mix(hash, index as u64), mix)
        };
        let balls = self.iter().fold(0, |hash, (id, ball)| {
            let rest = [vec2(ball.spin, ball.angle), vec2(ball.radius, ball.mass)];
            fold(hash, id.index(), [ball.position, ball.velocity, rest[0], rest[1]])
        });
        self.obstacles().fold(balls, |hash, (id, obstacle)| {
            let capsule = obstacle.shape.capsule();
            let place =
                [capsule.from, capsule.to, obstacle.velocity, vec2(capsule.radius, obstacle.spin)];
            let hash = fold(hash, id.index(), place);
            if !obstacle.is_machine() {
                return hash;
            }
            let Obstacle { shape, pivot, shake, .. } = obstacle;
            let (curve, angle) = match shape {
                Shape::Arc { radius, sweep, start, .. } => (vec2(radius, sweep), start),
                _ => (vec2(shake.frequency, 0.0), 0.0),
            };
            let motion =
                [pivot.unwrap_or_default(), shake.amplitude, vec2(shake.phase, angle), curve];
            self.polyline_points(id).map(pack).fold(fold(hash, id.index(), motion), mix)
        })
    }

    fn sum_by_mass(&self, per_mass: impl Fn(&Ball) -> f64) -> f64 {
        self.iter().fold(0.0, |sum, (_, ball)| sum + f64::from(ball.mass) * per_mass(&ball))
    }
}

fn widen(vector: Vec2) -> [f64; 2] {
    [vector.x.into(), vector.y.into()]
}
