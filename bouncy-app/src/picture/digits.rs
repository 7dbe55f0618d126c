//! Digits made of lines and curves, which unlike the font's can take any size and angle.

use bouncy_core::{Vec2, vec2};

use super::stretch::{Stretch, quarter_turned};
use super::{Curve, Layer};
use crate::Color;

/// Half the thickness of a stroke, and the distance from one digit to the next, in half heights.
const PEN: f32 = 0.2;
const ADVANCE: f32 = 1.55;

/// Part of a digit that reaches from y = -1 at its top to 1 at its foot.
enum Stroke {
    Path(&'static [[f32; 2]]),
    /// The y of its centre and its radius, then its start and its sweep in degrees.
    Bow(f32, f32, f32, f32),
}

use Stroke::{Bow, Path};

const DIGITS: [&[Stroke]; 10] = [
    &[
        Bow(-0.48, 0.52, 180.0, 180.0),
        Bow(0.48, 0.52, 0.0, 180.0),
        Path(&[[-0.52, -0.48], [-0.52, 0.48]]),
        Path(&[[0.52, -0.48], [0.52, 0.48]]),
    ],
    &[Path(&[[-0.35, -0.65], [0.1, -1.0], [0.1, 1.0]])],
    &[Bow(-0.47, 0.53, 190.0, 205.0), Path(&[[0.434, -0.166], [-0.55, 1.0], [0.55, 1.0]])],
    &[Bow(-0.53, 0.47, 200.0, 250.0), Bow(0.47, 0.53, 270.0, 250.0)],
    &[Path(&[[0.3, 1.0], [0.3, -1.0], [-0.6, 0.45], [0.6, 0.45]])],
    &[Path(&[[0.45, -1.0], [-0.33, -1.0], [-0.386, -0.06]]), Bow(0.4, 0.6, 230.0, 275.0)],
    &[Bow(0.43, 0.57, 0.0, 360.0), Path(&[[-0.49, 0.145], [0.2, -1.0]])],
    &[Path(&[[-0.55, -1.0], [0.55, -1.0], [-0.15, 1.0]])],
    &[Bow(-0.54, 0.46, 0.0, 360.0), Bow(0.46, 0.54, 0.0, 360.0)],
    &[Bow(-0.43, 0.57, 0.0, 360.0), Path(&[[0.49, -0.145], [-0.2, 1.0]])],
];

/// Draws a number under 100 about `center`, turned by `angle`.
pub(super) fn draw_number(
    number: u8,
    (center, angle): (Vec2, f32),
    half_height: f32,
    color: Color,
    layer: &mut Layer,
) {
    let right = Vec2::from_angle(angle) * half_height;
    let digits: &[_] = match number {
        ..10 => &[(number, 0.0)],
        _ => &[(number / 10 % 10, -ADVANCE / 2.0), (number % 10, ADVANCE / 2.0)],
    };
    for &(digit, shift) in digits {
        let place = |at: Vec2| center + right * (at.x + shift) + quarter_turned(right) * at.y;
        for stroke in DIGITS[usize::from(digit)] {
            match *stroke {
                Path(points) => {
                    layer.path(points.iter().map(|&it| place(it.into())), PEN * half_height, color);
                }
                Bow(y, radius, start, sweep) => Stretch::Curve(Curve {
                    center: place(vec2(0.0, y)),
                    radius: radius * half_height,
                    start: angle + start.to_radians(),
                    sweep: sweep.to_radians(),
                })
                .draw(PEN * half_height, color, layer),
            }
        }
    }
}
