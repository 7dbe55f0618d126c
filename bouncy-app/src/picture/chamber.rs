//! The part of the box that the balls can reach, where its shape is simple enough to know.

use std::f64::consts::PI;

use bouncy_core::{Boundary, Edge, Shape, Vec2, World, vec2};

use super::Rect;

/// Obstacles are compared in pairs, so more would slow each frame.
const MAX_OBSTACLES: usize = 256;

/// The box, cut short by segments that cross it with every ball on one side, such as a piston, and
/// less the obstacles that stand free in what is left.
pub(super) struct Chamber {
    /// Convex, and clockwise on screen.
    sides: Vec<Side>,
    islands_area: f64,
}

#[derive(Clone, Copy)]
struct Side {
    start: Vec2,
    inward: Vec2,
    /// Whether it is one of the box's walls.
    is_wall: bool,
}

impl Side {
    fn depth(&self, point: Vec2) -> f32 {
        (point - self.start).dot(self.inward)
    }
}

/// A peg or a segment.
struct Solid {
    from: Vec2,
    to: Vec2,
    radius: f32,
}

impl Chamber {
    /// The whole box, whatever is in it.
    pub fn of_box(world: &World) -> Option<Self> {
        let (min, max) = world.bounds().map(|bounds| (bounds.min, bounds.max))?;
        let starts = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        let edges = [Edge::MinY, Edge::MaxX, Edge::MaxY, Edge::MinX];
        let side = |(start, edge): (Vec2, Edge)| Side {
            start,
            inward: edge.normal(),
            is_wall: matches!(world.edge(edge), Boundary::Wall(_)),
        };
        Some(Self { sides: starts.into_iter().zip(edges).map(side).collect(), islands_area: 0.0 })
    }

    /// `None` if balls can leave, or if obstacles may shut off room in some other way.
    pub fn of(world: &World) -> Option<Self> {
        let has_edge = |kind| Edge::ALL.into_iter().any(|edge| world.edge(edge) == kind);
        if has_edge(Boundary::Open) || has_edge(Boundary::Drain) {
            return None;
        }
        let (mut chamber, mut solids) = (Self::of_box(world)?, solids(world)?);
        if solids.is_empty() {
            return Some(chamber);
        }
        let radii = || world.iter().map(|(_, ball)| ball.radius);
        let (smallest, largest) = (radii().reduce(f32::min)?, radii().reduce(f32::max)?);
        // Where the box wraps or repeats, balls get round a partition.
        let repeats = has_edge(Boundary::Periodic);
        if !has_edge(Boundary::Wrap) && !repeats {
            solids.retain(|solid| chamber.cut(solid, world, smallest).is_none());
        }
        solids.retain(|solid| repeats || !chamber.is_clear_of(solid));
        let berth = |it: &Solid| Rect::spanning(it.from, it.to).grown(it.radius + largest);
        for (index, solid) in solids.iter().enumerate() {
            let is_alone = !solids[..index].iter().any(|it| berth(it).overlaps(berth(solid)));
            (is_alone && chamber.surrounds(solid, 2.0 * largest)).then_some(())?;
            let (radius, length) = (f64::from(solid.radius), (solid.to - solid.from).length());
            chamber.islands_area += radius * (PI * radius + 2.0 * f64::from(length));
        }
        Some(chamber).filter(|chamber| chamber.area() > 0.0)
    }

    pub fn area(&self) -> f64 {
        let cross =
            |a: Vec2, b: Vec2| f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x);
        self.outline().map(|(side, end)| cross(side.start, end) / 2.0).sum::<f64>()
            - self.islands_area
    }

    /// How much of the box's walls it touches.
    pub fn wall_length(&self) -> f64 {
        let walls = self.outline().filter(|(side, _)| side.is_wall);
        walls.map(|(side, end)| f64::from((end - side.start).length())).sum()
    }

    /// Each side, and where it ends.
    fn outline(&self) -> impl Iterator<Item = (Side, Vec2)> {
        let ends = self.sides.iter().cycle().skip(1).map(|next| next.start);
        self.sides.iter().copied().zip(ends)
    }

    /// Gives up what is behind `solid`, if it is a partition whose ends leave gaps under `slack`.
    fn cut(&mut self, solid: &Solid, world: &World, slack: f32) -> Option<()> {
        let length = Some((solid.to - solid.from).length()).filter(|&length| length > 0.0)?;
        let along = (solid.to - solid.from) / length;
        let side_of = |point: Vec2| along.cross(point - solid.from).signum();
        let gas = side_of(world.iter().next()?.1.position);
        let inward = vec2(-along.y, along.x) * gas;
        let face = Side { start: solid.from + inward * solid.radius, inward, is_wall: false };
        let reach = -(solid.radius + slack)..=length + solid.radius + slack;

        let (mut sides, mut crosses) = (Vec::new(), false);
        for (side, end) in self.outline() {
            let (first, last) = (face.depth(side.start), face.depth(end));
            sides.extend((first > 0.0).then_some(side));
            if (first > 0.0) != (last > 0.0) {
                let start = side.start + (end - side.start) * (first / (first - last));
                crosses = true;
                reach.contains(&along.dot(start - solid.from)).then_some(())?;
                sides.push(Side { start, ..if first > 0.0 { face } else { side } });
            }
        }
        let confines = crosses && world.iter().all(|(_, ball)| side_of(ball.position) == gas);
        confines.then(|| self.sides = sides)
    }

    fn is_clear_of(&self, solid: &Solid) -> bool {
        let depth = |side: &Side| side.depth(solid.from).max(side.depth(solid.to));
        self.sides.iter().any(|side| depth(side) <= -solid.radius)
    }

    fn surrounds(&self, solid: &Solid, gap: f32) -> bool {
        let depth = |side: &Side| side.depth(solid.from).min(side.depth(solid.to));
        self.sides.iter().all(|side| depth(side) >= solid.radius + gap)
    }
}

/// The obstacles that stop balls, unless they are too many, one stops only some, or one is a pocket.
fn solids(world: &World) -> Option<Vec<Solid>> {
    (world.obstacle_count() <= MAX_OBSTACLES).then_some(())?;
    let mut solids = Vec::new();
    for (_, obstacle) in world.obstacles().filter(|(_, it)| it.pocket || !it.sensor) {
        (!obstacle.pocket && obstacle.one_way.is_none()).then_some(())?;
        let mut stops = world.iter().map(|(_, ball)| ball.layers.meets(obstacle.layers));
        let stops_first = stops.next()?;
        stops.all(|stops| stops == stops_first).then_some(())?;
        let solid = match obstacle.shape {
            Shape::Segment { from, to, radius, .. } => Solid { from, to, radius },
            Shape::Peg { center, radius, .. } => Solid { from: center, to: center, radius },
            _ => return None,
        };
        solids.extend(stops_first.then_some(solid));
    }
    Some(solids)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Scene, Simulation};

    /// The area and wall length for two balls low on the right of a box of 1,000 by 600.
    fn measured(furniture: &str) -> Option<[f64; 2]> {
        let gas = "world.size = [1000, 600]
            ball = [{ position = [900, 500], radius = 2 }, { position = [950, 300], radius = 2 }]";
        let simulation = Simulation::new(&Scene::parse(&format!("{gas}\n{furniture}")).unwrap());
        let chamber = Chamber::of(simulation.unwrap().world())?;
        Some([chamber.area().round(), chamber.wall_length().round()])
    }

    #[test]
    fn partitions_and_free_obstacles_take_their_room() {
        let piston = "[[segment]]\nfrom = [740, 600]\nto = [740, 0]\nradius = 10\n";
        let cases = [
            ("edges.left = 'wrap'\nedges.right = 'wrap'", [600_000.0, 2000.0]),
            (piston, [150_000.0, 1100.0]),
            (&format!("{piston}layers = []"), [600_000.0, 3200.0]),
            (&format!("{piston}sensor = true"), [600_000.0, 3200.0]),
            (&format!("{piston}[[peg]]\nposition = [99, 99]\nradius = 50"), [150_000.0, 1100.0]),
            ("[[segment]]\nfrom = [0, -20]\nto = [0, 620]", [600_000.0, 2600.0]),
            ("[[segment]]\nfrom = [0, 400]\nto = [300, 0]", [540_000.0, 2500.0]),
            ("[[peg]]\nposition = [300, 300]\nradius = 100", [568_584.0, 3200.0]),
        ];
        for (furniture, expected) in cases {
            assert_eq!(measured(furniture), Some(expected), "{furniture}");
        }
    }

    #[test]
    fn other_shapes_are_unknown() {
        let cases = [
            "edges.top = 'open'",
            "[[peg]]\nposition = [300, 300]\nradius = 100\npocket = true",
            "[[segment]]\nfrom = [500, 0]\nto = [500, 600]\none_way = [-1, 0]",
            "[[arc]]\ncenter = [300, 300]\nradius = 100",
            "[[segment]]\nfrom = [925, 0]\nto = [925, 600]",
            "[[segment]]\nfrom = [500, 0]\nto = [500, 300]",
            "edges.left = 'wrap'\n[[segment]]\nfrom = [500, 0]\nto = [500, 600]",
            "edges = { left = 'periodic', right = 'periodic' }\npeg = [{ position = [-99, 99], radius = 9 }]",
            "peg = [{ position = [99, 99], radius = 9 }, { position = [99, 105], radius = 9 }]",
        ];
        cases
            .into_iter()
            .for_each(|furniture| assert_eq!(measured(furniture), None, "{furniture}"));
    }
}
