//! Draws the stripe and the number of a billiard ball.

use std::f32::consts::PI;

use bouncy_core::Vec2;

use super::digits::draw_number;
use super::stretch::{Stretch, quarter_turned};
use super::{Curve, Layer, Shape, View, theme};
use crate::{Color, Paint};

const IVORY: Color = Color::rgb(255, 253, 242);
const NUMERAL: Color = Color::rgb(17, 17, 17);

/// Shares of the ball's radius: half the width of the stripe, and the radius of the spot.
const STRIPE_SHARE: f32 = 0.62;
const SPOT_SHARE: f32 = 0.52;
/// Half the height of one digit, and of two side by side.
const DIGIT_SHARES: [f32; 2] = [0.3, 0.245];
/// The ever finer pens that work the stripe into its corners, since shapes cannot be clipped.
const CORNER_PENS: [f32; 2] = [0.22, 0.06];
/// In pixels: the radius of the smallest ball whose number can be read.
const LEAST_NUMBERED: f32 = 8.0;
/// In dots: the radius of the smallest ball that has room for white beside its stripe.
const LEAST_STRIPED: f32 = 1.0;

impl View {
    /// Over a disc of the ball's fill.
    #[cold]
    pub(super) fn draw_markings(
        &self,
        (center, angle): (Vec2, f32),
        radius: f32,
        paint: Paint,
        layer: &mut Layer,
    ) {
        if paint.stripe && radius > LEAST_STRIPED * self.screen.grain.y {
            self.draw_stripe((center, angle), radius, paint.fill, layer);
        }
        let Some(number) = paint.number else { return };
        if self.screen.is_coarse() {
            self.type_number(number, center, radius, paint.fill, layer);
        } else if radius >= LEAST_NUMBERED {
            layer.shapes.push(Shape::Disc { center, radius: SPOT_SHARE * radius, color: IVORY });
            let half_height = DIGIT_SHARES[usize::from(number >= 10)] * radius;
            draw_number(number, (center, angle), half_height, NUMERAL, layer);
        }
    }

    fn draw_stripe(
        &self,
        (center, angle): (Vec2, f32),
        radius: f32,
        color: Color,
        layer: &mut Layer,
    ) {
        layer.shapes.push(Shape::Disc { center, radius, color: IVORY });
        let along = Vec2::from_angle(angle) * radius;
        // A pen that touches both the stripe's side and the rim has its centre here.
        let corner = |pen: f32| ((STRIPE_SHARE - pen) / (1.0 - pen)).asin();
        let line = |pen: f32, side: f32, layer: &mut Layer| {
            let offset = Vec2::from_angle(corner(pen)) * (1.0 - pen);
            let middle = center + quarter_turned(along) * (side * offset.y);
            let (from, to) = (middle - along * offset.x, middle + along * offset.x);
            Stretch::Line { from, to }.draw(pen * radius, color, layer);
        };
        line(STRIPE_SHARE, 0.0, layer);
        if self.screen.is_coarse() {
            return;
        }
        for pen in CORNER_PENS {
            for (side, end) in [(-1.0, 0.0), (1.0, PI)] {
                line(pen, side, layer);
                let (start, sweep) = (angle + end - corner(pen), 2.0 * corner(pen));
                let curve = Curve { center, radius: (1.0 - pen) * radius, start, sweep };
                Stretch::Curve(curve).draw(pen * radius, color, layer);
            }
        }
    }

    /// In a terminal's own letters, on the ball's colour: a spot would leave little of that.
    fn type_number(&self, number: u8, center: Vec2, radius: f32, fill: Color, layer: &mut Layer) {
        if radius >= self.screen.cell.y
            && let Some((label, area)) =
                self.sign_at(center, &number.to_string(), theme::ink_on(fill))
        {
            layer.shapes.push(Shape::Rect { area, color: fill });
            layer.labels.push(label);
        }
    }
}
