//! Between a file's degrees and a world's radians.

use std::f32::consts::TAU;

/// More than any angle that a person has typed.
const MOST_DECIMALS: i32 = 6;

/// Whole turns are taken off first, so that they cost no digits.
pub fn radians(degrees: f64) -> f32 {
    (degrees % 360.0).to_radians() as f32 % TAU
}

/// The shortest number that [`radians`] turns back into `angle`.
pub fn degrees(angle: f32) -> f64 {
    shortest([f64::from(angle).to_degrees()], |[degrees]| radians(degrees) == angle)[0]
}

/// Rounds as far as still `reads_back`, so that 180 is not saved as 180.000005.
pub fn shortest<const N: usize>(
    exact: [f64; N],
    reads_back: impl Fn([f64; N]) -> bool,
) -> [f64; N] {
    let scales = (0..=MOST_DECIMALS).map(|decimals| 10_f64.powi(decimals));
    let mut rounded = scales.map(|scale| exact.map(|value| (value * scale).round() / scale));
    rounded.find(|&values| reads_back(values)).unwrap_or(exact)
}
