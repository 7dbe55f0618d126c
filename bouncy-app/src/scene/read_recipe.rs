//! Reading `[[spawn]]` and `[click]`.

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use bouncy_core::limits::{MAX_RADIUS, MAX_SPEED, MIN_RADIUS};
use bouncy_core::{Ball, Vec2};

use super::read::{BALL_KEYS, COORDINATE, DEGREES, MASS, PROPERTIES, RADIUS, check_launch, layers};
use super::recipe::{ColorBy, Flow, Launch, Line, Recipe, Region, Spawn, Spread, Timing};
use super::sections::too_many;
use super::value::{Result, Table, Value, within};
use crate::color::PALETTE;
use crate::limits::{MAX_BALLS, MAX_COLORS, MAX_SPAWNS, MAX_START, PER_SECOND};
use crate::{Color, Paint};

const SPAWN_KEYS: &[&str] = &["count", "region", "arrange", "per_second", "start"];

/// What a recipe's defaults depend on.
pub struct Context<'a> {
    pub size: Vec2,
    pub background: Color,
    pub balls: &'a [(Ball, Paint)],
}

pub fn spawns(root: &Table, context: &Context) -> Result<Vec<Spawn>> {
    let mut tables = Vec::new();
    let mut balls = context.balls.len();
    for value in root.list("spawn")? {
        if tables.len() == MAX_SPAWNS {
            return Err(value.error(too_many(MAX_SPAWNS, "spawns")));
        }
        let table = value.table(&[SPAWN_KEYS, BALL_KEYS])?;
        let timing = timing(&table)?;
        if let Timing::Burst { count, .. } = timing {
            balls += count;
            if balls > MAX_BALLS {
                return Err(table.required("count")?.error(too_many(MAX_BALLS, "balls in all")));
            }
        }
        tables.push((table, timing));
    }
    let spawn = |(table, timing): &(Table, Timing)| {
        let region = region(table, &Region::NAMED[..2])?.unwrap_or(Region::BOX);
        let crowd = if matches!(timing, Timing::Burst { .. }) { balls } else { 1 };
        let recipe = recipe(table, context, region, fitting_radius(region, crowd, context.size))?;
        Ok(Spawn { recipe, timing: *timing, line: Line(table.value.line()) })
    };
    tables.iter().map(spawn).collect()
}

/// Unless it says otherwise, a click adds a ball the size of the scene's own.
pub fn click(root: &Table, context: &Context, spawns: &[Spawn]) -> Result<Recipe> {
    let table = root.table("click", &[&["region"], BALL_KEYS])?;
    let region = region(&table, &Region::NAMED)?.unwrap_or(Region::Pointer);
    let spawned = spawns.first().map(|spawn| spawn.recipe.radius);
    let listed = context.balls.first().map(|(ball, _)| Spread::exactly(ball.radius));
    let radius = spawned.or(listed).unwrap_or(fitting_radius(region, 1, context.size));
    recipe(&table, context, region, radius)
}

fn timing(table: &Table) -> Result<Timing> {
    table.not_both("per_second", "arrange")?;
    if let Some(per_second) = table.get("per_second") {
        return Ok(Timing::Stream(Flow {
            count: table.optional("count", |value| value.whole(0..=MAX_BALLS as u64))?,
            per_second: per_second.precise(PER_SECOND)?,
            start: table.optional("start", |value| value.precise(0.0..=MAX_START))?.unwrap_or(0.0),
        }));
    }
    if let Some(start) = table.get("start") {
        return Err(start.error("only a stream has a start, and `per_second` is missing"));
    }
    Ok(Timing::Burst {
        count: table.required("count")?.whole(0..=MAX_BALLS as u64)? as usize,
        arrange: table.optional("arrange", |value| value.choice())?.unwrap_or_default(),
    })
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

fn region(table: &Table, named: &[(&str, Region)]) -> Result<Option<Region>> {
    table.not_both("position", "region")?;
    if let Some(point) = table.optional("position", |value| value.vector(COORDINATE))? {
        return Ok(Some(Region::Area([Some([point.x; 2]), Some([point.y; 2])])));
    }
    table.optional("region", |value| {
        if value.is_list() {
            return Err(value.expected("{ x = [left, right], y = [top, bottom] }"));
        } else if !value.is_table() {
            return value.keyword(named);
        }
        let axes = value.table(&[&["x", "y"]])?;
        let span = |value: Value| range(value, COORDINATE).map(|span| span.ends);
        Ok(Region::Area([axes.optional("x", span)?, axes.optional("y", span)?]))
    })
}

fn recipe(table: &Table, context: &Context, region: Region, radius: Spread) -> Result<Recipe> {
    let mut properties = PROPERTIES.map(|property| Spread::exactly(property.default()));
    for (slot, property) in properties.iter_mut().zip(PROPERTIES) {
        *slot =
            table.optional(property.key, |value| spread(value, property.range))?.unwrap_or(*slot);
    }
    let colors = table.optional("color", |value| colors(value, context.background))?;
    let (colors, color_by) = colors.unwrap_or((PALETTE.to_vec(), ColorBy::Chance));
    Ok(Recipe {
        region,
        radius: table.optional("radius", |value| range(value, RADIUS))?.unwrap_or(radius),
        launch: launch(table)?,
        mass: table.optional("mass", |value| spread(value, MASS))?,
        properties,
        layers: layers(table)?,
        colors,
        color_by,
        outline: table.optional("outline", |value| value.color(context.background))?,
    })
}

fn launch(table: &Table) -> Result<Launch> {
    check_launch(table)?;
    if let Some(speed) = table.get("speed") {
        let degrees = table.optional("angle", |value| spread(value, DEGREES))?;
        let degrees = degrees.unwrap_or(Spread::between(0.0, 360.0));
        return Ok(Launch::Aimed { speed: spread(speed, 0.0..=MAX_SPEED)?, degrees });
    }
    let velocity = table.optional("velocity", |value| {
        let [x, y] = value.pair("[x, y], each a number or a range")?;
        Ok([spread(x, within(MAX_SPEED))?, spread(y, within(MAX_SPEED))?])
    })?;
    Ok(Launch::Velocity(velocity.unwrap_or([Spread::exactly(0.0); 2])))
}

/// A number, or two in either order.
fn range(value: Value, limits: RangeInclusive<f32>) -> Result<Spread> {
    if !value.is_list() {
        return value.number(limits).map(Spread::exactly);
    }
    let given = two_numbers(value, limits)?;
    Ok(Spread::between(given.least(), given.most()))
}

fn two_numbers(value: Value, limits: RangeInclusive<f32>) -> Result<Spread> {
    let [first, second] = value.pair("a range of two numbers")?;
    Ok(Spread::between(first.number(limits.clone())?, second.number(limits)?))
}

/// A [`range`], or one that follows the radius.
fn spread(value: Value, limits: RangeInclusive<f32>) -> Result<Spread> {
    if !value.is_table() {
        return range(value, limits);
    }
    let table = value.table(&[&["by_radius"]])?;
    Ok(Spread { by_radius: true, ..two_numbers(table.required("by_radius")?, limits)? })
}

fn colors(value: Value, background: Color) -> Result<(Vec<Color>, ColorBy)> {
    let list = |value: Value| match value.items().len() {
        0 => Err(value.expected("at least one colour")),
        1..=MAX_COLORS => value.items().map(|item| item.color(background)).collect(),
        _ => Err(value.error(too_many(MAX_COLORS, "colours"))),
    };
    if !value.is_table() {
        return Ok((list(value)?, ColorBy::Chance));
    }
    let table = value.table(&[&ColorBy::GRADIENTS.map(|(key, _)| key)])?;
    let mut given = ColorBy::GRADIENTS.iter().filter_map(|&(key, by)| Some((table.get(key)?, by)));
    match (given.next(), given.next()) {
        (Some((stops, by)), None) => Ok((list(stops)?, by)),
        _ => Err(value.error("give just one of by_x, by_y and by_radius")),
    }
}
