//! The random choices that a generator makes.

use bouncy_core::{SeededRng, Vec2, vec2};
use std::f32::consts::TAU;

pub struct Dice(SeededRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SeededRng::new(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.uniform(low, high)
    }

    /// Every doubling is as likely as any other. `libm` makes a seed the same on every platform.
    pub fn magnitude(&mut self, low: f32, high: f32) -> f32 {
        low * libm::powf(high / low, self.between(0.0, 1.0))
    }

    /// From `low` to `high`, both included.
    pub fn count(&mut self, low: usize, high: usize) -> usize {
        (self.between(low as f32, high as f32 + 1.0) as usize).min(high)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.count(0, choices.len() - 1)]
    }

    pub fn weighted<T: Copy>(&mut self, choices: &[(f32, T)]) -> T {
        let mut left = self.between(0.0, choices.iter().map(|choice| choice.0).sum());
        let chosen = choices.iter().find(|choice| {
            left -= choice.0;
            left < 0.0
        });
        chosen.unwrap_or(&choices[0]).1
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    pub fn point(&mut self, min: Vec2, max: Vec2) -> Vec2 {
        vec2(self.between(min.x, max.x), self.between(min.y, max.y))
    }
}
