//! A stand-in for a display, which QEMU's boards lack: a frame buffer that prints as text.

use core::fmt::{self, Write};
use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::pixelcolor::raw::{BigEndian, RawU1};
use embedded_graphics::prelude::*;

pub const WIDTH: usize = 96;
pub const HEIGHT: usize = 48;
const BYTES: usize = buffer_size::<BinaryColor>(WIDTH, HEIGHT);

pub type Display = Framebuffer<BinaryColor, RawU1, BigEndian, WIDTH, HEIGHT, BYTES>;

/// Prints a display at two pixels a character.
pub struct AsText<'a>(pub &'a Display);

impl fmt::Display for AsText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lit = |x, y| usize::from(self.0.pixel(Point::new(x, y)) == Some(BinaryColor::On));
        for y in (0..HEIGHT as i32).step_by(2) {
            f.write_char('│')?;
            for x in 0..WIDTH as i32 {
                f.write_char([' ', '▀', '▄', '█'][lit(x, y) + 2 * lit(x, y + 1)])?;
            }
            f.write_str("│\n")?;
        }
        Ok(())
    }
}
