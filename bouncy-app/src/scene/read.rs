//! From text to a [`Scene`]: the tables in the order that their defaults need, within the limits.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use bouncy_core::Vec2;
use bouncy_core::limits::{MAX_ATTRACTORS, MAX_RADIUS, MIN_RADIUS};

use super::document::Document;
use super::fault::{self, Fault};
use super::forms::Both;
use super::keys::{Defaults, FileKeys, HeadKeys, ObstacleKeys, ShapeKeys, SpawnKeys, Tables};
use super::recipe::{Line, Recipe, Region, Spawn, Spread, Timing};
use super::sections::{List, Sections};
use super::{Scene, SceneError, SceneObstacle};
use crate::limits::{MAX_BALLS, MAX_LABELS, MAX_LINKS, MAX_OBSTACLES, MAX_SPAWNS, too_many};
use crate::seams::Seams;
use crate::{Color, Look, Settings};

pub fn scene(text: &str) -> Result<Scene, SceneError> {
    let sections = Sections::cut(text)?;
    let rest = sections.rest();
    let document = Document::parse(&rest)?;
    // A newer format may have keys that this one lacks, so it is checked before them.
    document.read_part::<HeadKeys>()?;
    for (key, limit, things) in [("spawn", MAX_SPAWNS, "spawns"), ("label", MAX_LABELS, "labels")] {
        if document.has(&[key.into(), limit.into()]) {
            let fault = Fault::new(too_many(limit, things));
            return Err(document.explain(fault.under(limit).under(key)));
        }
    }
    let FileKeys { own: head, shared: tables } = document.read()?;
    let Tables {
        world,
        edges,
        ball,
        segment,
        peg,
        arc,
        polyline,
        link,
        attractor,
        label,
        spawn,
        click,
    } = tables;
    let (mut look, settings) = head
        .with(world.unwrap_or_default(), edges.unwrap_or_default())
        .map_err(|fault| document.explain(fault))?;
    let (size, seams, background) = (settings.size, settings.seams(), look.background);
    look.labels.extend(label.into_iter().flatten().map(|keys| keys.label(background)));

    let (mut balls, mut forces) = (Vec::new(), BTreeMap::new());
    let file = File { sections: &sections, rest: &document };
    file.for_each(List::Ball, (ball, |tables| tables.ball), |keys| {
        let (ball, paint, force) = keys.ball(balls.len(), background)?;
        check_fit(ball.radius, seams)?;
        forces.extend((force != Vec2::ZERO).then_some((balls.len(), force)));
        push(&mut balls, (ball, paint), MAX_BALLS, "balls")
    })?;
    let (mut links, mut attractors) = (Vec::new(), Vec::new());
    file.for_each(List::Link, (link, |tables| tables.link), |keys| {
        push(&mut links, keys.link(&balls, seams, background)?, MAX_LINKS, "links")
    })?;
    file.for_each(List::Attractor, (attractor, |tables| tables.attractor), |keys| {
        push(&mut attractors, keys.attractor(background), MAX_ATTRACTORS, "attractors")
    })?;
    let mut obstacles = Obstacles { look: &look, listed: Vec::new(), pieces: 0 };
    file.for_each(List::Segment, (segment, |tables| tables.segment), |keys| obstacles.add(keys))?;
    file.for_each(List::Peg, (peg, |tables| tables.peg), |keys| obstacles.add(keys))?;
    file.for_each(List::Arc, (arc, |tables| tables.arc), |keys| obstacles.add(keys))?;
    file.for_each(List::Polyline, (polyline, |tables| tables.polyline), |keys| {
        obstacles.add(keys)
    })?;
    let obstacles = obstacles.listed;

    let spawns = spawns(spawn.unwrap_or_default(), &document, balls.len(), &settings, background)
        .map_err(|fault| document.explain(fault.under("spawn")))?;

    // Unless it says otherwise, a click adds a ball the size of the scene's own.
    let spawned = spawns.first().map(|spawn| spawn.recipe.radius);
    let listed = balls.first().map(|(ball, _)| Spread::exactly(ball.radius));
    let radius = |region| spawned.or(listed).unwrap_or(fitting_radius(region, 1, size));
    let defaults = Defaults { region: Region::Pointer, radius, background };
    let click = click.unwrap_or_default().recipe(&defaults).and_then(|it| fitted(it, seams));
    let click = click.map_err(|fault| document.explain(fault.under("click")))?;
    Ok(Scene { look, settings, balls, forces, links, attractors, obstacles, spawns, click })
}

fn check_fit(radius: f32, seams: Seams) -> fault::Result<()> {
    let limit = seams.radius_limit();
    if radius < limit {
        return Ok(());
    }
    let advice = format!("it must be under {limit}, a quarter of the box");
    Err(Fault::new(format!("{radius} is too large for a periodic box; {advice}")).under("radius"))
}

fn fitted(recipe: Recipe, seams: Seams) -> fault::Result<Recipe> {
    check_fit(recipe.radius.most(), seams).map(|()| recipe)
}

struct File<'a> {
    sections: &'a Sections<'a>,
    rest: &'a Document<'a>,
}

/// The tables of a list that were written inline, and the way to those of a piece.
type Listed<Keys> = (Option<Vec<Keys>>, fn(Tables) -> Option<Vec<Keys>>);

impl File<'_> {
    /// Visits the tables of a list, whether they have headers or are written inline.
    fn for_each<Keys>(
        &self,
        list: List,
        (inline, select): Listed<Keys>,
        mut visit: impl FnMut(Keys) -> fault::Result<()>,
    ) -> Result<(), SceneError> {
        let key = list.key();
        let mut visit_all = |tables: Option<Vec<Keys>>, document: &Document| {
            tables.into_iter().flatten().enumerate().try_for_each(|(index, keys)| {
                visit(keys).map_err(|fault| document.explain(fault.under(index).under(key)))
            })
        };
        let is_inline = inline.is_some();
        visit_all(inline, self.rest)?;
        for piece in self.sections.pieces(list) {
            if is_inline {
                let fault = Fault::new(format!("give this list or [[{key}]] tables, not both"));
                return Err(self.rest.explain(fault.under(key)));
            }
            let document = Document::parse(&piece)?;
            visit_all(select(document.read()?), &document)?;
        }
        Ok(())
    }
}

/// The obstacles so far.
struct Obstacles<'a> {
    look: &'a Look,
    listed: Vec<SceneObstacle>,
    pieces: usize,
}

impl Obstacles<'_> {
    fn add(&mut self, keys: Both<impl ShapeKeys, ObstacleKeys>) -> fault::Result<()> {
        let obstacle = keys.shared.obstacle(keys.own, self.look)?;
        self.pieces += obstacle.pieces();
        if self.pieces > MAX_OBSTACLES && self.pieces > self.listed.len() + 1 {
            let things = "obstacles, of which each segment of a polyline is one, and an arc two";
            let fault = Fault::new(too_many(MAX_OBSTACLES, things));
            return Err(if obstacle.points.is_empty() { fault } else { fault.under("points") });
        }
        push(&mut self.listed, obstacle, MAX_OBSTACLES, "obstacles")
    }
}

fn push<T>(items: &mut Vec<T>, item: T, limit: usize, things: &str) -> fault::Result<()> {
    if items.len() == limit {
        return Err(Fault::new(too_many(limit, things)));
    }
    items.try_reserve(1).map_err(|_| Fault::new("out of memory"))?;
    items.push(item);
    Ok(())
}

fn spawns(
    tables: Vec<SpawnKeys>,
    document: &Document,
    mut balls: usize,
    settings: &Settings,
    background: Color,
) -> fault::Result<Vec<Spawn>> {
    let mut timings = Vec::new();
    for (index, keys) in tables.iter().enumerate() {
        let timing = keys.own.timing().map_err(|fault| fault.under(index))?;
        if let Timing::Burst { count, .. } = timing {
            balls += count;
        }
        if balls > MAX_BALLS {
            return Err(Fault::new(too_many(MAX_BALLS, "balls in all"))
                .under("count")
                .under(index));
        }
        timings.push(timing);
    }
    let spawn = |(index, (keys, timing)): (usize, (SpawnKeys, Timing))| {
        let crowd = if matches!(timing, Timing::Burst { .. }) { balls } else { 1 };
        let radius = |region| fitting_radius(region, crowd, settings.size);
        let recipe = keys.shared.recipe(&Defaults { region: Region::BOX, radius, background });
        let recipe = recipe.and_then(|recipe| fitted(recipe, settings.seams()));
        let line = Line(document.line(&["spawn".into(), index.into()]));
        Ok(Spawn { recipe: recipe.map_err(|fault| fault.under(index))?, timing, line })
    };
    tables.into_iter().zip(timings).enumerate().map(spawn).collect()
}

/// Radii that are easy to see, or as much smaller as lets `count` balls fit with room to spare.
fn fitting_radius(region: Region, count: usize, size: Vec2) -> Spread {
    let count = count.max(1) as f32;
    let sides = region.bounds(size, 0.0).size();
    let roomy = match (sides.x > 0.0, sides.y > 0.0) {
        (false, false) => f32::INFINITY,
        _ => (sides.x.max(sides.y) / (4.0 * count))
            .max((0.3 * sides.x * sides.y / (PI * count)).sqrt()),
    };
    let most = (size.x.min(size.y) / 40.0).min(roomy).clamp(2.0 * MIN_RADIUS, MAX_RADIUS);
    Spread::between(0.6 * most, most)
}
