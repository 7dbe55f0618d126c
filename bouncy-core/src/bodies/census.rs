//! What is known about the balls as a whole, so that a step can skip what none of them needs.

use crate::limits::{MAX_GRAVITY_SCALE, MAX_RADIUS};
use crate::simd::Lanes;
use crate::snapshot::fields;
use crate::{Ball, Layers};

#[derive(Clone, Copy)]
pub(crate) struct Census {
    /// Some ball has had spin, friction or rolling resistance.
    pub spinning: bool,
    /// Some ball has had rolling resistance.
    pub rolling: bool,
    /// Some ball has had layers other than the default, or a link.
    pub layered: bool,
    /// Some ball has had a gravity scale other than one.
    pub has_scaled_gravity: bool,
    has_mixed_grip: bool,
    /// The depth of the deepest waking island, when they were last reviewed.
    pub most_rows: u8,
    grip: [f32; 2],
    pub mean_radius: f32,
    pub largest_gravity_scale: f32,
}

fields!(Census {
    spinning,
    rolling,
    layered,
    has_scaled_gravity,
    has_mixed_grip,
    most_rows,
    grip,
    mean_radius,
    largest_gravity_scale
});

impl Census {
    pub(super) const EMPTY: Self = Self {
        spinning: false,
        rolling: false,
        layered: false,
        has_scaled_gravity: false,
        has_mixed_grip: false,
        most_rows: 0,
        grip: [0.0; 2],
        mean_radius: 0.0,
        largest_gravity_scale: 0.0,
    };

    pub(super) fn include(&mut self, ball: &Ball, is_alone: bool) {
        let grip = [ball.friction, ball.rolling_resistance];
        self.spinning |= ball.spin != 0.0 || ball.angle != 0.0 || grip != [0.0; 2];
        self.rolling |= ball.rolling_resistance > 0.0;
        self.layered |= ball.layers != Layers::ALL;
        self.has_scaled_gravity |= ball.gravity_scale != 1.0;
        self.largest_gravity_scale = ball.gravity_scale.abs().greater(self.largest_gravity_scale);
        self.has_mixed_grip |= !is_alone && grip != self.grip;
        self.grip = grip;
    }

    pub(super) fn is_sound(&self) -> bool {
        /// For the rounding of a long sum.
        const LARGEST_MEAN: f32 = 2.0 * MAX_RADIUS;
        (0.0..=LARGEST_MEAN).contains(&self.mean_radius)
            && (0.0..=MAX_GRAVITY_SCALE).contains(&self.largest_gravity_scale)
    }

    /// The friction and rolling resistance of every ball, unless they differ.
    pub fn common_grip(&self) -> Option<[f32; 2]> {
        (!self.has_mixed_grip).then_some(self.grip)
    }
}
