//! A press that has not been released, and what each tool makes of it.

use std::collections::VecDeque;
use std::f32::consts::PI;

use bouncy_core::{Attractor, BallId, Error, Obstacle, SeededRng, Vec2, vec2};

use super::desk::{Desk, Edit};
use super::handles::{self, Handle};
use super::tool::{Sizes, Tool};
use super::{Subject, pick, tools};
use crate::picture::View;

/// A press held longer than this many seconds is no longer a click.
const CLICK_TIME: f32 = 0.3;
/// Balls a second.
const POUR_RATE: f32 = 30.0;
const ADDING: Edit = Edit::work("adding balls");
const LAYING: Edit = Edit::work("the pegs");
const ERASING: Edit = Edit::work("erasing");
const THROWING: Edit = Edit::play("the throw");

/// All that a gesture works on.
pub(super) struct Bench<'a> {
    pub desk: &'a mut Desk,
    pub view: &'a mut View,
    pub chosen: &'a mut Subject,
    pub paused: bool,
    /// Whether the chosen thing's properties are in sight, so that a click on a thing chooses it.
    pub inspects: bool,
}

/// What the pointer has hold of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    /// Nothing: the tool does its own work.
    Tool(Tool),
    /// A ball, with its centre as seen from the pointer.
    Ball(BallId, Vec2),
    /// The chosen obstacle or attractor, with its centre as seen from the pointer.
    Body(Vec2),
    Handle(Handle),
}

pub(super) struct Gesture {
    pub grip: Grip,
    /// In the world: where it began or, for a row of pegs, the last peg.
    pub anchor: Vec2,
    /// The ball that a link is being drawn from.
    pub origin: Option<BallId>,
    /// In real seconds.
    age: f32,
    pub moved: bool,
    /// Whether a click is only to choose, and must disturb nothing.
    is_gentle: bool,
    /// The pointer's recent places in the world, with the age at each.
    track: VecDeque<(f32, Vec2)>,
}

impl Bench<'_> {
    /// The chosen thing's handles that a tool can drag.
    pub fn handles(&self, tool: Tool) -> Vec<(Handle, Vec2)> {
        let mut handles = handles::of(*self.chosen, self.desk.simulation(), self.view);
        handles.retain(|&(handle, _)| match tool {
            Tool::Select => true,
            Tool::Ball => self.inspects,
            _ => tool == Tool::Arc && handle == Handle::Bend,
        });
        handles
    }

    fn grip(&mut self, tool: Tool, point: Vec2) -> Grip {
        let (simulation, reach) = (self.desk.simulation(), Sizes::of(self.view).reach);
        let (world, chooses) = (simulation.world(), tool == Tool::Select || self.inspects);
        let is_near = |&(_, at): &(Handle, Vec2)| (at - point).length() <= 2.0 * reach;
        if let Some((handle, _)) = self.handles(tool).into_iter().find(is_near) {
            return Grip::Handle(handle);
        }
        let found = match tool {
            Tool::Select => pick::thing_at(world, point, reach, true),
            Tool::Ball if chooses => pick::thing_at(world, point, reach / 2.0, false),
            Tool::Ball => pick::ball_near(world, point, reach / 2.0).map(Subject::Ball),
            _ => return Grip::Tool(tool),
        };
        *self.chosen = if chooses { found.unwrap_or_default() } else { *self.chosen };
        let grip = match found {
            None => Some(Grip::Tool(if tool == Tool::Select { Tool::Pan } else { tool })),
            Some(Subject::Ball(id)) => {
                world.get(id).map(|ball| Grip::Ball(id, pick::offset(world, point, &ball)))
            }
            Some(thing) => tools::center(world, thing).map(|center| Grip::Body(center - point)),
        };
        grip.unwrap_or(Grip::Tool(Tool::Select))
    }

    /// Makes something new, which is then the chosen thing.
    fn make(
        &mut self,
        name: &'static str,
        make: impl FnOnce(&mut crate::Simulation) -> Result<Subject, Error>,
    ) -> Result<(), Error> {
        *self.chosen = self.desk.edit(Edit::work(name), make)?;
        Ok(())
    }

    fn add_ball(&mut self, point: Vec2) {
        let point = self.view.snapped(point);
        let added = self.desk.edit(ADDING, |it| tools::add_ball(it, point).ok_or(()));
        // One that is off at once is not there to be looked at.
        if let (Ok(id), true) = (added, self.paused && self.inspects) {
            *self.chosen = Subject::Ball(id);
        }
    }

    fn add_peg(&mut self, point: Vec2) -> Result<(), Error> {
        let peg = Obstacle::peg(self.view.snapped(point), Sizes::of(self.view).peg);
        self.make(LAYING.name, |it| it.add_obstacle(peg, None).map(Subject::Obstacle))
    }

    fn erase(&mut self, things: Vec<Subject>) {
        if !things.is_empty() {
            self.desk.edit(ERASING, |it| tools::remove(it, &things)).ok();
        }
    }
}

impl Gesture {
    /// The error is why the tool did nothing.
    pub fn begin(tool: Tool, point: Vec2, bench: &mut Bench) -> (Self, Result<(), Error>) {
        let (grip, reach) = (bench.grip(tool, point), Sizes::of(bench.view).reach);
        let (world, mut outcome) = (bench.desk.simulation().world(), Ok(()));
        let origin = tool.link().and_then(|_| pick::ball_near(world, point, reach));
        match grip {
            Grip::Tool(Tool::Ball) => bench.add_ball(point),
            Grip::Tool(Tool::Peg) => outcome = bench.add_peg(point),
            Grip::Tool(Tool::Erase) => {
                bench.erase(pick::thing_at(world, point, reach, true).into_iter().collect());
            }
            Grip::Tool(Tool::Attractor) => {
                let strength = tools::usual_strength(bench.desk.work.usual);
                let new = Attractor::new(bench.view.snapped(point), strength);
                outcome = bench.make("the attractor", |it| it.attract(new).map(Subject::Attractor));
            }
            _ => {}
        }
        let (track, is_gentle) = ([(0.0, point)].into(), tool == Tool::Select || bench.inspects);
        (Self { grip, anchor: point, origin, age: 0.0, moved: false, is_gentle, track }, outcome)
    }

    /// Whether it may yet be a click.
    pub fn is_fresh(&self) -> bool {
        self.age < CLICK_TIME
    }

    /// Whether it would come to nothing if it ended at once.
    pub fn needs_drag(&self) -> bool {
        use Tool::*;
        !matches!(self.grip, Grip::Tool(Ball | Peg | Erase | Attractor | Select | Pan))
    }

    /// The ball in hand, with its centre as seen from the pointer.
    fn held(&self) -> Option<(BallId, Vec2)> {
        let Grip::Ball(id, offset) = self.grip else { return None };
        (self.moved || !self.is_gentle).then_some((id, offset))
    }

    /// What cannot be done, such as a move out of range, is simply not done.
    pub fn drag(&mut self, [from, to]: [Vec2; 2], bench: &mut Bench) {
        let sizes = Sizes::of(bench.view);
        self.moved |= (to - self.anchor).length() > sizes.slack;
        self.track.push_back((self.age, to));
        let (chosen, view) = (*bench.chosen, &*bench.view);
        match self.grip {
            Grip::Tool(Tool::Peg) => {
                let gap = (3.0 * bench.desk.simulation().click_radius()).max(2.0 * sizes.peg);
                for next in spaced(self.anchor, to, 2.0 * sizes.peg + gap) {
                    bench.add_peg(next).ok();
                    self.anchor = next;
                }
            }
            Grip::Tool(Tool::Erase) if self.moved => {
                let (world, swept) =
                    (bench.desk.simulation().world(), spaced(from, to, sizes.reach));
                let things =
                    swept.chain([to]).flat_map(|at| pick::things_in(world, at, sizes.reach));
                bench.erase(things.collect());
            }
            Grip::Handle(handle) if self.moved => {
                let name =
                    if handle == Handle::Velocity { "the velocity" } else { "the reshaping" };
                let drag = |it: &mut _| handles::drag(chosen, handle, to, it, view);
                *bench.chosen = bench.desk.edit(Edit::work(name), drag).unwrap_or(chosen);
            }
            Grip::Body(offset) if self.moved => {
                let place = view.snapped(to + offset);
                bench.desk.edit(Edit::work("the move"), |it| tools::put(it, chosen, place)).ok();
            }
            // No step will carry the ball while time stands still.
            _ => {
                if let Some((id, offset)) = self.held().filter(|_| bench.paused && from != to) {
                    let place = view.snapped(to + offset);
                    let carry =
                        |it: &mut crate::Simulation| tools::carry(it.world_mut(), id, place);
                    bench.desk.edit(Edit::work("the move"), carry).ok();
                }
            }
        }
    }

    /// Lets real time pass: a long press on empty space pours. A throw is made of the last
    /// `memory` seconds.
    pub fn wait(
        &mut self,
        [seconds, memory]: [f32; 2],
        point: Vec2,
        scatter: &mut SeededRng,
        bench: &mut Bench,
    ) {
        let poured = |age: f32| ((age - CLICK_TIME) * POUR_RATE) as u32;
        let due = poured(self.age + seconds) - poured(self.age);
        self.age += seconds;
        self.track.push_back((self.age, point));
        self.track.retain(|&(age, _)| self.age - age <= memory.max(1.5 * seconds));
        let world = bench.desk.simulation().world();
        let is_blocked = || bench.paused && pick::ball_near(world, point, 0.0).is_some();
        if self.grip == Grip::Tool(Tool::Ball) && !is_blocked() {
            for _ in 0..due.min(if bench.paused { 1 } else { 8 }) {
                // Balls poured on one spot would stand on each other in a tower.
                let aside = scatter.uniform(-0.5, 0.5) * bench.desk.simulation().click_radius();
                bench.desk.edit(ADDING, |it| it.click(point + vec2(aside, 0.0)).ok_or(())).ok();
            }
        }
    }

    /// Call before each step. Says whether a hand will be at work during it.
    pub fn exert(&self, point: Vec2, bench: &mut Bench) -> bool {
        if let Grip::Tool(tool @ (Tool::Push | Tool::Pull)) = self.grip {
            let (ring, pushes) = (Sizes::of(bench.view).ring, tool == Tool::Push);
            let edit = Edit::play(if pushes { "the push" } else { "the pull" });
            bench.desk.edit(edit, |it| tools::blow(it, point, ring, pushes)).ok();
        }
        // It fails if the ball has been drained or pocketed, which leaves nothing to do.
        self.held().is_some_and(|(id, offset)| {
            bench.desk.edit(THROWING, |it| it.world_mut().hold(id, point + offset)).is_ok()
        })
    }

    pub fn let_go(&self, desk: &mut Desk) {
        if let Grip::Ball(id, _) = self.grip {
            desk.work.simulation.world_mut().release(id);
        }
    }

    /// Finishes what the tool was making, or says why it cannot.
    pub fn end(
        &self,
        point: Vec2,
        memory: f32,
        by_keys: bool,
        bench: &mut Bench,
    ) -> Result<(), String> {
        let sizes = Sizes::of(bench.view);
        let ends = [self.anchor, point].map(|end| bench.view.snapped(end));
        let build = |obstacle| {
            move |it: &mut crate::Simulation| it.add_obstacle(obstacle, None).map(Subject::Obstacle)
        };
        let outcome = match (self.held(), self.grip) {
            // In a crowd every click lands on a ball, and must still add one.
            (Some(_), _) if !self.moved && self.is_fresh() && !by_keys => {
                bench.add_ball(point);
                Ok(())
            }
            (Some((id, _)), _) if !bench.paused => {
                let (then, from) = self.track.front().copied().unwrap_or((0.0, point));
                let velocity = (point - from) / (self.age - then).max(memory / 2.0);
                let throw = |ball: &mut bouncy_core::Ball| ball.velocity = velocity;
                bench.desk.edit(THROWING, |it| it.world_mut().update(id, throw)).or(Ok(()))
            }
            (_, Grip::Tool(tool)) if tool.link().is_some() => return self.link(tool, point, bench),
            (_, Grip::Tool(tool @ (Tool::Segment | Tool::Arc)))
                if !self.moved || ends[0] == ends[1] =>
            {
                return Err(tool.hint().to_owned());
            }
            (_, Grip::Tool(Tool::Segment)) => {
                bench.make("the segment", build(Obstacle::segment(ends[0], ends[1], sizes.segment)))
            }
            (_, Grip::Tool(Tool::Arc)) => {
                let bowl = handles::arc_between(bowl_ends(ends), PI, 2.0 * sizes.segment);
                bench.make("the arc", build(Obstacle::new(bowl)))
            }
            _ => Ok(()),
        };
        outcome.map_err(|error| error.to_string())
    }

    fn link(&self, tool: Tool, point: Vec2, bench: &mut Bench) -> Result<(), String> {
        let (world, reach) = (bench.desk.simulation().world(), Sizes::of(bench.view).reach);
        let target = pick::ball_near(world, point, reach);
        let (ball, other) = match (self.origin, target) {
            (Some(ball), Some(other)) if ball != other => (ball, other.into()),
            (Some(ball), None) if self.moved => (ball, bench.view.snapped(point).into()),
            (None, Some(ball)) if self.moved => (ball, bench.view.snapped(self.anchor).into()),
            _ => return Err(tool.hint().to_owned()),
        };
        let kind = tool.link().unwrap_or_default();
        let linked = bench.make("the link", |it| tools::link(it, ball, other, kind));
        linked.map_err(|error| error.to_string())
    }
}

/// In the order that makes the clockwise arc between them hang down.
pub(super) fn bowl_ends([a, b]: [Vec2; 2]) -> [Vec2; 2] {
    if a.x < b.x { [b, a] } else { [a, b] }
}

/// The points that follow `from` towards `to`, `spacing` apart.
fn spaced(from: Vec2, to: Vec2, spacing: f32) -> impl Iterator<Item = Vec2> {
    let count = (to - from).length() / spacing;
    (1..=(count as u32).min(1000)).map(move |index| from + (to - from) * (index as f32 / count))
}
