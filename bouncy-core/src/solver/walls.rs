//! Most of the balls that touch any surface touch one wall and nothing else. Lanes take those
//! together, and reach the bits that the general pass would.

use super::surfaces::{SurfacePass, by_ball};
use crate::bodies::{Bodies, flags};
use crate::contacts::{LoneWalls, TouchColumns};
use crate::frame::Frame;
use crate::geometry::skin;
use crate::pool::Origin;
use crate::simd::{Job, Kernel, Lanes, Picks, Row, Wide, rarely, set_bits};
use crate::surfaces::{Other, rub};

/// Finds the balls whose only touch is a plain wall.
pub(super) fn note_lone_walls(pass: &SurfacePass, touches: &mut TouchColumns) {
    let SurfacePass { bodies, surfaces, origin, .. } = pass;
    let TouchColumns { ball: balls, surface, walls, .. } = touches;
    walls.normal_x.fill(0.0);
    walls.normal_y.fill(0.0);
    for (ball, at, others) in by_ball(balls, surface) {
        let material = surfaces.material(Other::unpack(others[0]));
        if let ([_], Other::Edge(edge)) = (others, Other::unpack(others[0]))
            && material.roll_damping == 0.0
            && material.belt == 0.0
        {
            let ball = origin.local(ball);
            let details = bodies.details(ball);
            (walls.normal_x[at], walls.normal_y[at]) = edge.normal().into();
            walls.line[at] = surfaces.edges.walls().room(bodies.radius(ball)).line(edge);
            walls.friction[at] = material.friction.or(details.friction);
            walls.rolling_resistance[at] = details.rolling_resistance;
        }
    }
}

#[inline(always)]
pub(super) fn solve_lone_walls(
    pass: &mut SurfacePass,
    touches: &mut TouchColumns,
    motions: &mut [Row],
) {
    let SurfacePass { bodies, frame, substep, origin, .. } = pass;
    bodies.backend().run(WallPass {
        bodies,
        touches,
        motions,
        frame,
        substep: *substep,
        origin: *origin,
    });
}

struct WallPass<'s, 'c, 'a> {
    bodies: &'s mut Bodies<'a>,
    touches: &'s mut TouchColumns<'c>,
    motions: &'s mut [Row],
    frame: &'s Frame,
    substep: f32,
    origin: Origin,
}

impl Job for WallPass<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let len = self.touches.ball.len();
        self.sweep::<L>(&mut (), 0..len, len);
    }
}

impl Kernel<()> for WallPass<'_, '_, '_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, _: &mut (), at: usize) {
        let TouchColumns { ball: balls, reaction: [xs, ys, rims], walls, .. } = self.touches;
        let LoneWalls { normal_x, normal_y, line, friction, rolling_resistance } = walls;
        let (zero, substep) = (L::zero(), L::splat(self.substep));
        let normal = Wide::<L>::load(normal_x, normal_y, at);
        let is_lone = zero.below(normal.taxicab());
        if L::bits(is_lone) == 0 {
            return;
        }
        let mut indices = [0; 8];
        for (index, ball) in indices.iter_mut().zip(&balls[at..at + L::WIDTH]) {
            *index = self.origin.local(*ball as usize) as u32;
        }
        let (picks, bodies) =
            (Picks::<L>::new(&indices, 0, self.bodies.x.len()), &mut *self.bodies);
        let position = Wide { x: picks.pick(bodies.x), y: picks.pick(bodies.y) };
        let seen = Wide { x: picks.pick(bodies.vx), y: picks.pick(bodies.vy) };
        let [x, y, old_rim, weight] = picks.gather(self.motions);
        let (before, rim_before) = (Wide::<L>::load(xs, ys, at), L::load(rims, at));
        let (wanted, rim) = (Wide { x, y } - before * substep, old_rim - rim_before * substep);

        let (radius, line) = (picks.pick(bodies.radius), L::load(line, at));
        let gap = (position - Wide { x: line, y: line }).dot(normal);
        let skin = skin(radius, position.taxicab());
        let is_near = is_lone & gap.at_most(wanted.taxicab() * substep + skin);
        let is_impact = self.frame.settling_speed(normal, radius).below(zero - seen.dot(normal))
            & (skin.below(gap) | before.dot(normal).at_most(zero));
        let least = zero - gap.greater(zero) / substep;
        let pushes = L::without(is_near, is_impact) & normal.dot(wanted).below(least);

        let (push, tangent) =
            (least - normal.dot(wanted), Wide { x: normal.y * L::splat(-1.0), y: normal.x });
        let stopped = wanted + normal * push;
        let brake = L::splat(2.0) * L::load(rolling_resistance, at) * push;
        let (slide, roll) = rub(stopped.dot(tangent), rim, L::load(friction, at) * push, brake);
        let velocity = Wide::select(pushes, stopped + tangent * slide, wanted);
        let new_rim = L::select(pushes, rim + (roll - L::splat(2.0) * slide), rim);

        let rate = L::splat(1.0 / self.substep);
        Wide::select(is_lone, (velocity - wanted) * rate, before).store(xs, ys, at);
        L::select(is_lone, (new_rim - rim) * rate, rim_before).store(rims, at);
        let Wide { x, y } = Wide::select(is_lone, velocity, Wide { x, y });
        picks.scatter([x, y, L::select(is_lone, new_rim, old_rim), weight], self.motions);
        if L::bits(new_rim.below(rim) | rim.below(new_rim)) != 0 {
            bodies.note_spin();
        }
        let looking = L::bits(is_near & is_impact);
        if rarely(looking != 0) {
            set_bits(looking)
                .for_each(|lane| bodies.raise(indices[lane % 8] as usize, flags::NEAR_SURFACE));
        }
    }
}
