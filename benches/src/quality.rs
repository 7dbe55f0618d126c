//! How good a state is, measured in the same way for every engine.

use serde::{Deserialize, Serialize};

use crate::setup::{Disc, Rod, RodEnd, Setup};

/// What a run has come to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Quality {
    /// The mean depth of the overlaps between balls, as a fraction of the smaller radius.
    pub mean_overlap: f64,
    /// The deepest of those overlaps.
    pub worst_overlap: f64,
    /// The root mean square of the balls' speeds.
    pub rms_speed: f64,
    /// Kinetic energy over its initial value, where nothing should change it.
    pub energy_kept: Option<f64>,
    /// The number of balls whose centres are beyond a wall, outside the drum at the last step, or nowhere.
    pub escapes: usize,
}

impl Quality {
    /// Measures `discs`, which started as `setup`.
    pub fn of(discs: &[Disc], setup: &Setup) -> Self {
        let mut overlaps = if setup.collisions { overlaps(discs) } else { Vec::new() };
        if setup.periodic {
            overlaps.extend(overlaps_across_seams(discs, setup));
        }
        let ceiling = if setup.lid { setup.height } else { f32::MAX };
        let is_inside = |disc: &&Disc| {
            let end = setup.steps as f32 * setup.dt;
            setup.drum.is_none_or(|drum| drum.depth([disc.x, disc.y], end) > 0.0)
                && (0.0..=setup.width).contains(&disc.x)
                && (0.0..=ceiling).contains(&disc.y)
        };
        let is_elastic = setup.restitution == 1.0 && setup.gravity == 0.0 && setup.edit.is_none();
        Self {
            mean_overlap: overlaps.iter().fold(0.0, |sum, depth| sum + depth)
                / overlaps.len().max(1) as f64,
            worst_overlap: overlaps.iter().copied().fold(0.0, f64::max),
            rms_speed: (discs.iter().map(speed_squared).sum::<f64>() / discs.len() as f64).sqrt(),
            energy_kept: is_elastic.then(|| kinetic_energy(discs) / kinetic_energy(&setup.discs)),
            escapes: discs.len() - discs.iter().filter(is_inside).count(),
        }
    }
}

/// How far rods are from their lengths, either way, as a fraction of those.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Stretch {
    pub mean: f64,
    pub worst: f64,
}

impl Stretch {
    /// Measures `rods` between `discs`.
    pub fn of(discs: &[Disc], rods: &[Rod]) -> Self {
        let stretches = rods.iter().map(|rod| {
            let [x, y] = match rod.other {
                RodEnd::Ball(other) => [discs[other].x, discs[other].y],
                RodEnd::Anchor(point) => point,
            };
            let length = f64::from(discs[rod.ball].x - x).hypot(f64::from(discs[rod.ball].y - y));
            (length / f64::from(rod.length) - 1.0).abs()
        });
        Self {
            mean: stretches.clone().sum::<f64>() / rods.len().max(1) as f64,
            worst: stretches.fold(0.0, f64::max),
        }
    }
}

fn speed_squared(disc: &Disc) -> f64 {
    f64::from(disc.vx).powi(2) + f64::from(disc.vy).powi(2)
}

fn kinetic_energy(discs: &[Disc]) -> f64 {
    discs.iter().map(|disc| 0.5 * f64::from(disc.mass) * speed_squared(disc)).sum()
}

/// The depth of every overlap, found by a sweep along x that shares nothing with any engine.
fn overlaps(discs: &[Disc]) -> Vec<f64> {
    let left = |disc: &Disc| disc.x - disc.radius;
    let mut sorted = discs.to_vec();
    sorted.sort_by(|a, b| left(a).total_cmp(&left(b)));
    let mut depths = Vec::new();
    for (i, a) in sorted.iter().enumerate() {
        for b in sorted[i + 1..].iter().take_while(|b| left(b) <= a.x + a.radius) {
            depths.extend(overlap(a, b, [0.0; 2]));
        }
    }
    depths
}

fn overlaps_across_seams(discs: &[Disc], &Setup { width, height, .. }: &Setup) -> Vec<f64> {
    let reach = 2.0 * discs.iter().map(|disc| disc.radius).fold(0.0, f32::max);
    let is_near = |it: &&Disc| it.x.min(width - it.x).min(it.y).min(height - it.y) < reach;
    let near: Vec<_> = discs.iter().filter(is_near).collect();
    // The opposite shifts would give each pair again.
    let shifts = [[width, 0.0], [0.0, height], [width, height], [width, -height]];
    let pairs = near.iter().flat_map(|a| near.iter().map(move |b| (a, b)));
    pairs.flat_map(|(a, b)| shifts.map(|shift| overlap(a, b, shift))).flatten().collect()
}

/// With `b` moved by `shift`.
fn overlap(a: &Disc, b: &Disc, shift: [f32; 2]) -> Option<f64> {
    let dx = f64::from(a.x) - f64::from(b.x) - f64::from(shift[0]);
    let dy = f64::from(a.y) - f64::from(b.y) - f64::from(shift[1]);
    let depth = f64::from(a.radius + b.radius) - (dx * dx + dy * dy).sqrt();
    (depth > 0.0).then(|| depth / f64::from(a.radius.min(b.radius)))
}
