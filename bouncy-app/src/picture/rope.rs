//! The curve that a slack rope is shown in. The physics knows only its ends.

use bouncy_core::{Link, LinkKind, Vec2, vec2};

/// A rope this near its length, as a share of that, is taut. Sag grows as the root of the slack, so
/// rounding alone would make a taut one quiver.
const TAUT: f32 = 0.002;
/// The lines that a curve is measured by, and the steps of Newton's method that fit its length.
const MEASURED_LINES: u8 = 12;
const FITTING_STEPS: u8 = 6;

/// A parabola between two points.
#[derive(Clone, Copy)]
pub(crate) struct Sag {
    ends: [Vec2; 2],
    /// From the middle of the straight line to the middle of the curve.
    drop: Vec2,
}

impl Sag {
    /// How much longer a link is than its line, if it is a rope that hangs loose.
    pub fn slack(link: &Link, [from, to]: [Vec2; 2]) -> Option<f32> {
        let slack = (link.kind == LinkKind::Rope)
            .then(|| link.length * (1.0 - TAUT) - (to - from).length());
        slack.filter(|&slack| slack > 0.0)
    }

    /// Longer by `slack` than the straight line. Without gravity it bows to one side.
    pub fn new(ends @ [from, to]: [Vec2; 2], slack: f32, gravity: Vec2) -> Self {
        let chord = to - from;
        let down =
            gravity.try_normalize().or(chord.perp().try_normalize()).unwrap_or(vec2(0.0, 1.0));
        // Length is convex in depth, so from too deep each step comes nearer and none overshoots.
        let length = chord.length() + slack;
        let mut depth = length;
        for _ in 0..FITTING_STEPS {
            let (mut measured, mut slope) = (0.0, 0.0);
            for line in 0..MEASURED_LINES {
                let lean = 4.0 - 8.0 * (f32::from(line) + 0.5) / f32::from(MEASURED_LINES);
                let tangent = (chord + down * (lean * depth)) / f32::from(MEASURED_LINES);
                let stride = tangent.length().max(f32::MIN_POSITIVE);
                measured += stride;
                slope += tangent.dot(down) / stride * lean / f32::from(MEASURED_LINES);
            }
            if slope > 0.0 {
                depth = (depth - (measured - length) / slope).clamp(0.0, depth);
            }
        }
        Self { ends, drop: down * depth }
    }

    pub fn depth(self) -> f32 {
        self.drop.length()
    }

    /// The ends of so many lines along it.
    pub fn points(self, lines: u16) -> impl Iterator<Item = Vec2> + Clone {
        let [from, to] = self.ends;
        (0..=lines).map(move |index| {
            let share = f32::from(index) / f32::from(lines);
            from + (to - from) * share + self.drop * (4.0 * share * (1.0 - share))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slack_rope_is_drawn_at_its_length_whichever_way_its_ends_lie() {
        for end in [vec2(100.0, 0.0), vec2(-60.0, 80.0), vec2(0.0, 100.0), Vec2::ZERO] {
            for gravity in [vec2(0.0, 9.0), Vec2::ZERO] {
                for slack in [0.1, 5.0, 300.0] {
                    let points = Sag::new([Vec2::ZERO, end], slack, gravity).points(200);
                    let lines = points.clone().zip(points.skip(1));
                    let length: f32 = lines.map(|(from, to)| (to - from).length()).sum();
                    let ratio = length / (end.length() + slack);
                    assert!((ratio - 1.0).abs() < 0.01, "{end:?}, {gravity:?}, {slack}: {ratio}");
                }
            }
        }
    }
}
