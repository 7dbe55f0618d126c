//! Samples of the past, for plots and their CSV.

use std::collections::{BTreeMap, VecDeque};

use bouncy_core::{
    Ball, BallId, Boundary, Edge, Error, HeapWorld, LinkEnd, LinkKind, Party, Vec2, World, vec2,
};

use super::kinetic_energy;
use crate::Simulation;

/// Samples in time order. Those after the present are a future that was rewound, and stay until
/// time goes on.
pub(super) struct Log<T>(VecDeque<(f64, T)>);

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T: Copy> Log<T> {
    /// In seconds: every other step, at the usual rate.
    const INTERVAL: f64 = 0.03;
    /// Over ten minutes of them.
    const MOST_SAMPLES: usize = 20_000;

    pub fn push(&mut self, time: f64, sample: T) {
        self.forget_from(time);
        if self.0.len() == Self::MOST_SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back((time, sample));
    }

    /// Whether that many intervals have passed.
    fn is_due(&mut self, time: f64, intervals: f64) -> bool {
        self.forget_from(time);
        self.0.back().is_none_or(|&(last, _)| time - last >= intervals * Self::INTERVAL)
    }

    pub fn sample_if_due(&mut self, time: f64, intervals: f64, sample: impl FnOnce() -> T) {
        if self.is_due(time, intervals) {
            self.push(time, sample());
        }
    }

    pub fn forget_from(&mut self, time: f64) {
        self.0.truncate(self.0.partition_point(|&(at, _)| at < time));
    }

    /// From `start` on, and before `end`.
    pub fn between(&self, start: f64, end: f64) -> impl DoubleEndedIterator<Item = (f64, T)> {
        let [first, last] = [start, end].map(|time| self.0.partition_point(|&(at, _)| at < time));
        self.0.range(first.min(last)..last).copied()
    }
}

/// Sums over the whole world.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub kinetic: f64,
    pub potential: f64,
    pub supplied: f64,
    pub momentum: Vec2,
}

impl Totals {
    pub fn of(simulation: &Simulation) -> Self {
        let world = simulation.world();
        // In one pass, where the core's own sums would take three.
        let [kinetic, x, y] = world.iter().fold([0.0; 3], |[kinetic, x, y], (_, ball)| {
            let [mass, vx, vy] = [ball.mass, ball.velocity.x, ball.velocity.y].map(f64::from);
            [kinetic + kinetic_energy(&ball), x + mass * vx, y + mass * vy]
        });
        Self {
            kinetic,
            potential: world.potential_energy(),
            supplied: simulation.supplied_energy(),
            momentum: vec2(x as f32, y as f32),
        }
    }

    pub fn energy(&self) -> f64 {
        self.kinetic + self.potential
    }

    /// The energy gained since `first` that was not supplied, as a share of what there was to lose.
    pub fn change_since(&self, first: &Self) -> f64 {
        let supplied = self.supplied - first.supplied;
        (self.energy() - first.energy() - supplied) / (first.energy().abs() + supplied.max(0.0))
    }
}

/// One ball at one moment. Its potential energy has all of an anchored spring's, and half of a shared one's.
#[derive(Clone, Copy)]
pub(super) struct Fix {
    pub position: Vec2,
    /// Above the bottom of the box.
    pub height: f32,
    pub velocity: Vec2,
    pub kinetic: f64,
    pub potential: f64,
}

impl Fix {
    /// The ball is weighed alone in the same fields, so the energies are the core's own.
    pub fn of(world: &World, id: BallId) -> Result<Self, Error> {
        let ball = world.get(id).ok_or(Error::StaleId)?;
        let springs = world.links_of(id).filter_map(|id| {
            let (link, [from, to]) = (world.get_link(id)?, world.link_line(id)?);
            let stretch = f64::from((to - from).length() - link.length);
            let share = if let LinkEnd::Anchor(_) = link.other { 1.0 } else { 0.5 };
            let energy = f64::from(link.stiffness) * stretch * stretch / 2.0;
            (link.kind == LinkKind::Spring).then_some(share * energy)
        });
        let (mut alone, bounds) = (HeapWorld::new(), world.bounds().ok_or(Error::StaleId)?);
        alone.set_bounds(bounds)?;
        for edge in [Edge::MinX, Edge::MinY] {
            let repeats = world.edge(edge) == Boundary::Periodic;
            alone.set_edge_pair(edge, if repeats { Boundary::Periodic } else { Boundary::Open })?;
        }
        alone.set_gravity(world.gravity())?;
        world.attractors().try_for_each(|(_, it)| alone.add_attractor(it).map(drop))?;
        alone.add(ball)?;
        Ok(Self {
            position: ball.position,
            height: bounds.max.y - ball.position.y,
            velocity: ball.velocity,
            kinetic: alone.kinetic_energy(),
            potential: alone.potential_energy() + springs.sum::<f64>(),
        })
    }
}

/// The logs of single balls.
#[derive(Default)]
pub(super) struct Tracks(BTreeMap<BallId, Log<Fix>>);

impl Tracks {
    /// Up to this many are all followed, so that one which is chosen later has a past.
    const FEW: usize = 8;

    pub fn note(&mut self, simulation: &Simulation, chosen: Option<BallId>) {
        let (world, now) = (simulation.world(), simulation.time());
        let few = world.iter().take(if world.len() <= Self::FEW { Self::FEW } else { 0 });
        let followed: Vec<_> = few.map(|(id, _)| id).chain(chosen).collect();
        self.0.retain(|id, _| followed.contains(id));
        for id in followed {
            let log = self.0.entry(id).or_default();
            if log.is_due(now, 1.0)
                && let Ok(fix) = Fix::of(world, id)
            {
                log.push(now, fix);
            }
        }
    }

    pub fn of(&self, id: BallId) -> Option<&Log<Fix>> {
        self.0.get(&id)
    }
}

/// Two balls at the start and at the end of the step in which they met.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub ids: [BallId; 2],
    pub before: [Ball; 2],
    pub after: [Ball; 2],
}

#[derive(Default)]
pub(super) struct Meetings {
    /// The balls before the step, in the order of their ids' indices.
    before: Vec<(BallId, Ball)>,
    pub log: Log<Meeting>,
}

impl Meetings {
    /// Every ball is copied before every step.
    pub const MOST_BALLS: usize = 2000;

    pub fn note(&mut self, world: &World) {
        self.before.clear();
        if world.len() <= Self::MOST_BALLS {
            self.before.extend(world.iter());
        }
    }

    /// Logs the step's last impact between two balls; of the `chosen` ball, if there is one.
    pub fn observe(&mut self, simulation: &Simulation, chosen: Option<BallId>) {
        let (world, now) = (simulation.world(), simulation.time());
        if self.before.is_empty() {
            return self.log.forget_from(now);
        }
        let before = |id: BallId| {
            let place = self.before.binary_search_by_key(&id.index(), |(id, _)| id.index()).ok()?;
            Some(self.before[place]).filter(|it| it.0 == id).map(|it| it.1)
        };
        let meetings = world.impacts().filter_map(|impact| {
            let Party::Ball { id: other, .. } = impact.other else { return None };
            let ids = [impact.ball, other];
            chosen.is_none_or(|chosen| ids.contains(&chosen)).then_some(())?;
            let after = [world.get(impact.ball)?, world.get(other)?];
            Some(Meeting { ids, before: [before(impact.ball)?, before(other)?], after })
        });
        match meetings.last() {
            Some(meeting) => self.log.push(now, meeting),
            None => self.log.forget_from(now),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rewound_future_stays_until_time_goes_on() {
        let mut log = Log::default();
        (0..8).for_each(|step| log.sample_if_due(f64::from(step), 1.0, || step));
        assert!(log.between(2.0, 5.0).map(|it| it.1).eq(2..5));
        log.sample_if_due(3.0, 1.0, || 30);
        assert!(log.between(0.0, 99.0).map(|it| it.1).eq([0, 1, 2, 30]));
    }
}
