//! From text to a [`Scene`].

use std::ops::RangeInclusive;

use bouncy_core::limits::*;
use bouncy_core::{Ball, Boundary, Integrator, Layers, Obstacle, Shape, Surface, Vec2, vec2};

use super::read_recipe::{self, Context};
use super::sections::{List, Sections, too_many};
use super::value::{Result, Table, Value, within};
use super::{EDGE_NAMES, FORMAT, Scene, Settings};
use crate::color::PALETTE;
use crate::{Color, Look, Paint, limits};

const HEAD_KEYS: &[&str] = &["format", "title", "about", "seed", "show"];
const TABLES: &[&str] = &["world", "edges", "ball", "segment", "peg", "spawn", "click"];
const WORLD_KEYS: &[&str] = &[
    "size",
    "gravity",
    "rate",
    "integrator",
    "collisions",
    "sleep",
    "drag",
    "wind",
    "background",
    "border",
    "fit",
];
const SURFACE_KEYS: &[&str] = &["restitution", "friction", "rest_speed", "roll_damping", "jitter"];
const OBSTACLE_KEYS: &[&str] = &["radius", "velocity", "color", "layers", "meets"];
/// The keys that `[[ball]]`, `[[spawn]]` and `[click]` share.
pub const BALL_KEYS: &[&str] = &[
    "position",
    "velocity",
    "speed",
    "angle",
    "radius",
    "mass",
    "spin",
    "restitution",
    "friction",
    "rolling_resistance",
    "gravity_scale",
    "color",
    "outline",
    "layers",
    "meets",
];

pub const INTEGRATORS: [(&str, Integrator); 2] =
    [("exact", Integrator::Exact), ("euler", Integrator::Euler)];
pub const BOUNDARIES: [(&str, Boundary); 4] = [
    ("wall", Boundary::WALL),
    ("wrap", Boundary::Wrap),
    ("open", Boundary::Open),
    ("drain", Boundary::Drain),
];

pub const COORDINATE: RangeInclusive<f32> = -MAX_COORDINATE..=MAX_COORDINATE;
pub const RADIUS: RangeInclusive<f32> = MIN_RADIUS..=MAX_RADIUS;
pub const MASS: RangeInclusive<f32> = MIN_MASS..=MAX_MASS;
pub const DEGREES: RangeInclusive<f32> = -1e9..=1e9;

/// A number that every ball has, with a plain default.
pub struct Property {
    pub key: &'static str,
    pub range: RangeInclusive<f32>,
    pub field: fn(&mut Ball) -> &mut f32,
}

pub const PROPERTIES: [Property; 5] = [
    Property { key: "restitution", range: 0.0..=MAX_RESTITUTION, field: |b| &mut b.restitution },
    Property { key: "friction", range: 0.0..=MAX_FRICTION, field: |b| &mut b.friction },
    Property {
        key: "rolling_resistance",
        range: 0.0..=MAX_FRICTION,
        field: |b| &mut b.rolling_resistance,
    },
    Property {
        key: "gravity_scale",
        range: -MAX_GRAVITY_SCALE..=MAX_GRAVITY_SCALE,
        field: |b| &mut b.gravity_scale,
    },
    Property { key: "spin", range: -MAX_SPIN..=MAX_SPIN, field: |b| &mut b.spin },
];

impl Property {
    pub fn of(&self, mut ball: Ball) -> f32 {
        *(self.field)(&mut ball)
    }

    pub fn default(&self) -> f32 {
        self.of(Ball::new(Vec2::ZERO, 1.0))
    }
}

/// Where a key should have been, if it has only one place.
pub fn home_of(key: &str) -> Option<&'static str> {
    let homes = [
        (HEAD_KEYS, "at the top of the file, before any table"),
        (WORLD_KEYS, "under [world]"),
        (&EDGE_NAMES[..], "under [edges]"),
    ];
    homes.into_iter().find(|(keys, _)| keys.contains(&key)).map(|(_, home)| home)
}

pub fn scene(text: &str) -> Result<Scene> {
    let sections = Sections::cut(text)?;
    let rest = sections.rest();
    let tree = rest.parse()?;
    let root = Value::root(&rest, &tree);
    // A newer format may have keys that this one lacks, so it is checked before them.
    root.any_table()?.optional("format", check_format)?;
    let root = root.table(&[HEAD_KEYS, TABLES])?;
    let world = root.table("world", &[WORLD_KEYS])?;
    let (look, settings) = (look(&root, &world)?, settings(&root, &world)?);

    let (mut balls, mut obstacles) = (Vec::new(), Vec::new());
    for list in List::ALL {
        for_each_table(&sections, &root, list, |value| match list {
            List::Ball => {
                let ball = ball(value, balls.len(), look.background)?;
                push(&mut balls, ball, limits::MAX_BALLS, "balls").map_err(|why| value.error(why))
            }
            List::Segment | List::Peg => {
                let obstacle = obstacle(value, list, &look)?;
                push(&mut obstacles, obstacle, limits::MAX_OBSTACLES, "obstacles")
                    .map_err(|why| value.error(why))
            }
        })?;
    }

    let context = Context { size: settings.size, background: look.background, balls: &balls };
    let spawns = read_recipe::spawns(&root, &context)?;
    let click = read_recipe::click(&root, &context, &spawns)?;
    Ok(Scene { look, settings, balls, obstacles, spawns, click })
}

fn check_format(value: Value) -> Result<()> {
    match value.whole(1..=u64::MAX)? {
        FORMAT => Ok(()),
        newer => Err(value.error(format!(
            "format {newer} is newer than this version of bouncy, which reads format {FORMAT}"
        ))),
    }
}

/// Visits the tables of a list, whether they have headers or are written inline.
fn for_each_table(
    sections: &Sections,
    root: &Table,
    list: List,
    mut visit: impl FnMut(Value) -> Result<()>,
) -> Result<()> {
    let key = list.key();
    root.list(key)?.try_for_each(&mut visit)?;
    for piece in sections.pieces(list) {
        if let Some(inline) = root.get(key) {
            return Err(inline.error(format!("give this list or [[{key}]] tables, not both")));
        }
        let tree = piece.parse()?;
        Value::root(&piece, &tree).any_table()?.list(key)?.try_for_each(&mut visit)?;
    }
    Ok(())
}

fn push<T>(
    items: &mut Vec<T>,
    item: T,
    limit: usize,
    things: &str,
) -> std::result::Result<(), String> {
    if items.len() == limit {
        return Err(too_many(limit, things));
    }
    items.try_reserve(1).map_err(|_| "out of memory")?;
    items.push(item);
    Ok(())
}

fn look(root: &Table, world: &Table) -> Result<Look> {
    let background = world.optional("background", |value| value.color(Look::BACKGROUND))?;
    let background = background.unwrap_or(Look::BACKGROUND);
    let show = root.get("show").into_iter().flat_map(Value::items).map(Value::choice);
    let show: std::collections::BTreeSet<_> = show.collect::<Result<_>>()?;
    Ok(Look {
        title: root.optional("title", |value| value.text())?.unwrap_or_default(),
        about: root.optional("about", |value| value.text())?.unwrap_or_default(),
        background,
        border: world.optional("border", |value| value.color(background))?,
        fit: world.optional("fit", |value| value.choice())?.unwrap_or_default(),
        show: show.into_iter().collect(),
    })
}

fn settings(root: &Table, world: &Table) -> Result<Settings> {
    let named = root.table("edges", &[&EDGE_NAMES])?;
    let mut edges = [Boundary::WALL; 4];
    for (edge, name) in edges.iter_mut().zip(EDGE_NAMES) {
        *edge = named.optional(name, boundary)?.unwrap_or_default();
    }
    let integrator = world.optional("integrator", |value| value.keyword(&INTEGRATORS))?;
    Ok(Settings {
        seed: root.optional("seed", |value| value.whole(0..=u64::MAX))?.unwrap_or(0),
        size: world.vector("size", MIN_RADIUS..=MAX_BOUND, vec2(800.0, 600.0))?,
        gravity: world.vector("gravity", within(MAX_GRAVITY), vec2(0.0, 980.0))?,
        rate: world.number("rate", limits::RATE, 60.0)?,
        integrator: integrator.unwrap_or_default(),
        collisions: world.optional("collisions", |value| value.boolean())?.unwrap_or(true),
        sleep: world.optional("sleep", |value| value.boolean())?.unwrap_or(true),
        drag: world.number("drag", 0.0..=MAX_DAMPING, 0.0)?,
        wind: world.vector("wind", within(MAX_SURFACE_SPEED), Vec2::ZERO)?,
        edges,
    })
}

fn boundary(value: Value) -> Result<Boundary> {
    if value.is_table() {
        surface(&value.table(&[SURFACE_KEYS])?).map(Boundary::Wall)
    } else {
        value.keyword(&BOUNDARIES)
    }
}

fn surface(table: &Table) -> Result<Surface> {
    let mut surface = Surface::new()
        .with_rest_speed(table.number("rest_speed", 0.0..=MAX_SURFACE_SPEED, 0.0)?)
        .with_roll_damping(table.number("roll_damping", 0.0..=MAX_DAMPING, 0.0)?)
        .with_jitter(table.number("jitter", 0.0..=MAX_SURFACE_SPEED, 0.0)?);
    surface.restitution = table.optional("restitution", |v| v.number(0.0..=MAX_RESTITUTION))?;
    surface.friction = table.optional("friction", |v| v.number(0.0..=MAX_FRICTION))?;
    Ok(surface)
}

fn ball(value: Value, number: usize, background: Color) -> Result<(Ball, Paint)> {
    let table = value.table(&[BALL_KEYS, &["rotation"]])?;
    let position = table.required("position")?.vector(COORDINATE)?;
    let mut ball = Ball::new(position, table.required("radius")?.number(RADIUS)?);
    check_launch(&table)?;
    ball.velocity = match table.optional("speed", |value| value.number(0.0..=MAX_SPEED))? {
        Some(speed) => launch(speed, table.number("angle", DEGREES, 0.0)?),
        None => table.vector("velocity", within(MAX_SPEED), Vec2::ZERO)?,
    };
    ball.mass = table.number("mass", MASS, ball.mass)?;
    let rotation = table.optional("rotation", |value| value.precise(DEGREES))?;
    ball.angle = rotation.unwrap_or(0.0).to_radians() as f32;
    for property in PROPERTIES {
        *(property.field)(&mut ball) =
            table.number(property.key, property.range.clone(), property.default())?;
    }
    ball.layers = layers(&table)?;
    let fill = table.optional("color", |value| value.color(background))?;
    let outline = table.optional("outline", |value| value.color(background))?;
    Ok((ball, Paint { fill: fill.unwrap_or(PALETTE[number % PALETTE.len()]), outline }))
}

pub fn check_launch(table: &Table) -> Result<()> {
    table.not_both("velocity", "speed")?;
    match (table.get("angle"), table.get("speed")) {
        (Some(angle), None) => {
            Err(angle.error("this is the direction of `speed`, which is missing"))
        }
        _ => Ok(()),
    }
}

/// Whole quarter turns are taken apart, so that 90° is straight down to the last bit.
pub fn launch(speed: f32, degrees: f32) -> Vec2 {
    let quarters = (f64::from(degrees) / 90.0).round();
    let rest = (f64::from(degrees) - 90.0 * quarters).to_radians();
    let turn = |v: Vec2, _| vec2(0.0 - v.y, v.x);
    (0..quarters.rem_euclid(4.0) as u8).fold(Vec2::from_angle(rest as f32) * speed, turn)
}

pub fn layers(table: &Table) -> Result<Layers> {
    let bits = |value: Value| {
        value.items().try_fold(0, |bits, layer| Ok(bits | 1_u32 << (layer.whole(1..=32)? - 1)))
    };
    let member = table.optional("layers", bits)?.unwrap_or(u32::MAX);
    Ok(Layers::new(member, table.optional("meets", bits)?.unwrap_or(member)))
}

fn obstacle(value: Value, list: List, look: &Look) -> Result<(Obstacle, Color)> {
    let geometry: &[&str] = if list == List::Peg { &["position"] } else { &["from", "to"] };
    let table = value.table(&[geometry, OBSTACLE_KEYS, SURFACE_KEYS])?;
    let point = |key| table.required(key)?.vector(COORDINATE);
    let shape = if list == List::Peg {
        Shape::peg(point("position")?, table.required("radius")?.number(0.0..=MAX_RADIUS)?)
    } else {
        Shape::segment(point("from")?, point("to")?, table.number("radius", 0.0..=MAX_RADIUS, 0.0)?)
    };
    let obstacle = Obstacle::new(shape)
        .with_velocity(table.vector("velocity", within(MAX_SURFACE_SPEED), Vec2::ZERO)?)
        .with_surface(surface(&table)?)
        .with_layers(layers(&table)?);
    let color = table.optional("color", |value| value.color(look.background))?;
    Ok((obstacle, color.unwrap_or(look.obstacle_color())))
}
